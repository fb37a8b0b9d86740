# gnuplot -c system/plot.gp LENGTH WIDTH DEPTH, with the measured sizes in micrometres
set encoding utf8
set terminal pngcairo size 700,420 font "sans,11"
set output "postProcessing/meltPool.png"
set title "Melt pool: simulated (solid) and measured by NIST (dashed)"
set xlabel "Time (ms)"
set ylabel "Size (µm)"
set grid
plot for [i = 1:3] "postProcessing/meltPool/0/meltPool.dat" using (1e3*$1):(1e6*column(i + 1)) \
         with lines linetype i linewidth 2 title word("Length Width Depth", i), \
     for [i = 1:3] ARGV[i] with lines linetype i dashtype 2 notitle
