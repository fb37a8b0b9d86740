# gnuplot -c system/plots.gp TIME
set encoding utf8
set terminal pngcairo size 1350,430 font "sans,11"
sizes = "Length Width Depth"

# The process map. A surface needs a blank line between the rows of one power and the next.
map = "< awk -F, 'NR > 2 && $1 != last { print \"\" } NR > 1 { print; last = $1 }' " \
    . "postProcessing/processMap.csv"
set datafile separator comma
set output "postProcessing/processMap.png"
set multiplot layout 1,3 margins 0.06, 0.94, 0.16, 0.82 spacing 0.11 \
    title sprintf("Simulated melt pool at %s s, from the network (mm)", ARG1)
set xlabel "Power (W)"
set ylabel "Speed (mm/s)"
set view map
set autoscale xfix
set autoscale yfix
set palette viridis
set pm3d interpolate 6,6 explicit
set contour base
set cntrparam levels auto 8
set cntrlabel onecolor font ",9" start 8 interval -1
set style textbox opaque noborder
unset key
do for [i = 1:3] {
    set title word(sizes, i)
    splot map using 1:(1e3*$2):(1e3*column(i + 3)) with pm3d nocontours, \
          map using 1:(1e3*$2):(1e3*column(i + 3)) with lines linecolor "white" nosurface, \
          map using 1:(1e3*$2):(1e3*column(i + 3)) with labels boxed nosurface
}
unset multiplot

reset
set output "postProcessing/solverVsNetwork.png"
set multiplot layout 1,2 title "Solver (lines) against network (points), at a setting without labels"
set grid
set for [i = 1:3] linetype i linewidth 2 pointtype 6
set datafile separator comma
set title sprintf("Temperature under the bead at %s s", ARG1)
set xlabel "x (mm)"
set ylabel "T (K)"
line = sprintf("postProcessing/centreline/%s/line_T_Tpinn.csv", ARG1)
plot line using (1e3*$1):2 with lines linetype 1 title "solver", \
     line using (1e3*$1):3 every 2 with points linetype 2 title "network"

set datafile separator whitespace
set title "Melt pool"
set xlabel "Time (s)"
set ylabel "Size (mm)"
set key center right
plot for [i = 1:3] "postProcessing/meltPool/0/meltPool.dat" \
         using 1:(1e3*column(i + 1)) with lines linetype i title word(sizes, i), \
     for [i = 1:3] system("ls -t postProcessing/networkPool/*/*.dat | head -n 1") \
         using 1:(1e3*column(i + 1)) with points linetype i notitle
unset multiplot
