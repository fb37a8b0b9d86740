set encoding utf8
set terminal pngcairo size 1200,430 font "sans,11"
set output "runs/beamShapes.png"
set multiplot layout 1,2 title "Gaussian against flat-top, at equal power (simulated)"
set grid
set ylabel "T (K)"
shapes = "gaussian flatTop"
profile(i) = sprintf("< awk '{ print -$1, $2; print $1, $2 }' runs/%s/postProcessing/profile/2/across_T.xy | sort -g", \
    word(shapes, i))

set title "Across the bead's top, under the beam at 2 s"
set xlabel "y (mm)"
set key bottom center
plot for [i = 1:2] profile(i) using (1e3*$1):2 with linespoints linewidth 2 title word(shapes, i)

set title "0.2 mm below the bead's top, at x = 20 mm"
set xlabel "Time (s)"
set key top right
plot for [i = 1:2] sprintf("runs/%s/history.dat", word(shapes, i)) with lines linewidth 2 title word(shapes, i)
unset multiplot
