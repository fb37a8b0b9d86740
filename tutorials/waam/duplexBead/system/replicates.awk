# Three simulated measurements of each bead of some sweeps, with normal noise of 1 %.
BEGIN { FS = OFS = ","; print "wire_cm_min,speed_cm_min,current_A,width_mm,height_mm,simulation" }

FNR > 1 {
    for (i = 0; i < 3; ++i) {
        width = $4 * (1 + 0.01 * normal())
        print $1, $2, $3, width, $5 * (1 + 0.01 * normal()), $8
    }
}
