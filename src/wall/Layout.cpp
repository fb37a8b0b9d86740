// SPDX-License-Identifier: GPL-3.0-or-later
#include "wall/Layout.hpp"

#include "io/Error.hpp"

#include <cmath>

namespace meltTrack
{

// A layer rises by all that was fed into it, over its width.
Layout::Layout(const Bead& laid, int beadsPerLayer, double targetHeight)
    : bead(laid),
      beads(beadsPerLayer),
      hatch(laid.flatHatch()),
      layerHeight(beads * laid.area() / width()),
      layers(static_cast<int>(std::ceil(targetHeight / layerHeight * (1 - 1e-9))))
{
    constexpr int mostPasses = 10'000;
    if (1.0 * beads * layers > mostPasses)
    {
        fail("the wall needs {} layers of {} beads, above the limit of {} passes", layers, beads,
             mostPasses);
    }
}

std::string Layout::gcode(double from, double to, double speed,
                          std::span<const double> dwells) const
{
    std::string text =
        "; Millimetres. Z is the surface that a bead stands on, and G4 is in seconds.\n"
        "G21 G90\n";
    for (int pass = 0; pass < passes(); ++pass)
    {
        const int layer = pass / beads;
        const int place = pass % beads;

        // Each place is run both ways in turn, so that starts and ends do not pile up.
        const bool isBackwards = (layer + place) % 2 == 1;
        text += fmt::format("; layer {}, bead {}\nG0 X{:.4f} Y{:.4f} Z{:.4f}\n", layer + 1,
                            place + 1, 1e3 * (isBackwards ? to : from),
                            1e3 * hatch * (place - (beads - 1) / 2.0), 1e3 * layer * layerHeight);
        text += dwells[pass] > 0 ? fmt::format("G4 S{:g}\n", dwells[pass]) : "";
        text += fmt::format("M3\nG1 X{:.4f} F{:.8g}\nM5\n", 1e3 * (isBackwards ? from : to),
                            60e3 * speed);
    }
    return text + "M2\n";
}

} // namespace meltTrack
