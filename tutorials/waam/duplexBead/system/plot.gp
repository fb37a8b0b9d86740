# The one-factor studies of a run's folder:  gnuplot -c system/plot.gp runs/1
set terminal svg size 900,640 font "sans,12" background "white"
set output ARG1."/oneFactor.svg"
set datafile separator ","
set multiplot layout 3,3 title "Simulated ER2209 beads, one factor at a time"
set key off
array factors[3] = ["wire feed (cm/min)", "travel speed (cm/min)", "current (A)"]
array results[3] = ["width (mm)", "height (mm)", "1200 to 800 °C (s)"]
array columns[3] = [4, 5, 7]
do for [result = 1:3] {
    set autoscale y
    stats ARG1."/oneFactor.csv" skip 1 using columns[result] nooutput
    set yrange [0.97 * STATS_min:1.03 * STATS_max]
    do for [factor = 1:3] {
        set xlabel factors[factor]
        set ylabel results[result]
        plot ARG1."/oneFactor.csv" skip 1 every ::5 * factor - 5::5 * factor - 1 \
            using factor:columns[result] with linespoints pointtype 7 linecolor result
    }
}
unset multiplot
