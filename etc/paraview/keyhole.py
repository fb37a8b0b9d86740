"""The flow solver's bed and melt, cut open along the track, and the fusion zone in that cut."""

from typing import Optional

import numpy as np
from paraview import simple

from panels import MELT_COLOUR, Panel, Section, colour_scale, temperature_scale
from solved_case import SolvedCase, corners
from view import View


class Keyhole(View):
    name = "keyhole"
    fields = ["T", "Tpeak"]
    witnesses = ["Ufaces"]

    def __init__(self, case: SolvedCase, time: Optional[float]) -> None:
        super().__init__(case, time)
        metal = case.smooth_metal()
        box = corners(metal, self.still_time)
        assert box is not None
        low, high = box
        travel = self.longer_side(low, high)
        across = 1 - travel

        # The eye is at low y, or at high x. A half model already ends at the track.
        middle = np.mean(self.hot_box("T", self.still_time, 1), axis=0)
        near = simple.Clip(Input=metal, ClipType="Plane", Invert=0)
        if low[across] + 1e-6 < middle[across] < high[across] - 1e-6:
            (low if travel == 0 else high)[across] = middle[across]
        near.ClipType.Origin = (low if travel == 0 else high).tolist()
        near.ClipType.Normal = [0, 1, 0] if travel == 0 else [-1, 0, 0]

        lowest, highest = self.range_of("T", self.still_time)
        heat = colour_scale(self.name, lowest, highest, "Grayscale")
        heat.RGBPoints = [
            *(lowest - 1, 0.7, 0.7, 0.75),
            *(self.isotherm, 0.35, 0.35, 0.55),
            *(self.isotherm + 1, *MELT_COLOUR),
            *(max(highest, self.isotherm + 2), 1.0, 0.95, 0.3),
        ]
        self._whole = Panel(near, "T", heat)
        self._whole.show_legend("T (K)")
        fused = temperature_scale("fusion", lowest, 2 * self.isotherm, self.isotherm)
        self._along = Section(self.part, across, "Tpeak", fused)
        self.arrange([[self._whole], [self._along.panel]], [0.5, 0.5])
        self._whole.look_from_above(low, high, travel)

        low[across], high[across] = middle[across] - 0.1, middle[across] + 0.1
        self._along.move_to(low - 0.01, high + 0.01)
        self._along.panel.caption("Along the track; red has melted")

    def best_time(self) -> float:
        """That of the deepest pool, and the hottest among equals."""
        peaks = {t: self.range_of("T", t)[1] for t in self.times}
        molten = [t for t in self.times if peaks[t] > self.isotherm]
        return min(
            molten, key=lambda t: (self.hot_box("T", t, 1)[0][2], -peaks[t]), default=self.times[-1]
        )

    def follow(self, time: float) -> None:
        self._whole.caption(f"Simulated melt at {1e3 * time:g} ms")
