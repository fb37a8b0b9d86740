"""A growing build: its temperature, and its fusion zone from outside and in a section."""

from typing import Optional

import numpy as np

from panels import Panel, Section, temperature_scale
from solved_case import SolvedCase
from view import View


class Wall(View):
    name = "wall"
    fields = ["T", "Tpeak"]
    size = (1500, 520)

    def __init__(self, case: SolvedCase, time: Optional[float]) -> None:
        super().__init__(case, time)
        last = self.times[-1]
        lowest, hottest = self.range_of("Tpeak", last)
        peaks = temperature_scale("Tpeak", lowest, hottest, self.isotherm)
        ranges = np.array([self.range_of("T", t) for t in self.times])
        colours = temperature_scale(self.name, ranges.min(), ranges.max(), self.isotherm)

        low, high = self.hot_box("Tpeak", last, 0.1)
        travel = self.longer_side(low, high)
        self._now = Panel(self.part, "T", colours)
        self._zone = Panel(self.part, "Tpeak", peaks)
        section = Section(self.part, travel, "Tpeak", peaks)
        self.arrange([[self._now], [self._zone], [section.panel]], [0.37, 0.37, 0.26])
        for panel, title in ((self._now, "T (K)"), (self._zone, "Tpeak (K)")):
            panel.show_legend(title)
            panel.look_from_above(low, high, travel)
        self._zone.caption(f"Fusion zone: red has been above {self.isotherm:g} K")
        position = section.move_to(low, high)
        section.panel.caption(f"Section at {'xy'[travel]} = {position:.3g} mm")

    def best_time(self) -> float:
        return self.times[-1]

    def follow(self, time: float) -> None:
        self._now.caption(f"Simulated build at {time:g} s")
