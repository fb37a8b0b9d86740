# A simulated scan of the bead in the solver's log: a cosine on a tilted plate, with normal noise of
# 1 % of its height.
/^The bead of/ {
    width = $6; height = $10
    print "x_mm,y_mm,z_mm"
    for (x = 0; x <= 40; x += 0.25)
        for (y = -12; y <= 12; y += 0.1) {
            z = y * y < width * width / 4 ? height * cos(3.14159265 * y / width) : 0
            printf "%.3f,%.3f,%.4f\n", x, y, z + 0.02 * x - 0.01 * y + 0.01 * height * normal()
        }
}
