"""The track and its pool, with a section along it and one across."""

from typing import Optional

import numpy as np

from panels import Panel, Section, temperature_scale
from solved_case import SolvedCase
from view import View


class Track(View):
    name = "track"
    fields = ["T"]

    def __init__(self, case: SolvedCase, time: Optional[float]) -> None:
        super().__init__(case, time)
        colours = temperature_scale(self.name, *self.range_of("T", self.still_time), self.isotherm)
        warm = self.hot_box("T", self.still_time, 0.05)
        self._travel = self.longer_side(*warm)
        self._whole = Panel(self.part, "T", colours)
        self._whole.show_legend("T (K)")
        self._along = Section(self.part, 1 - self._travel, "T", colours)
        self._across = Section(self.part, self._travel, "T", colours)
        self.arrange([[self._whole], [self._along.panel, self._across.panel]], [0.55, 0.45])
        self._whole.look_from_above(*warm, self._travel)

        # The sections keep one size and height, so that an animation's frames compare.
        low, high = self.hot_box("T", self.still_time, 1)
        self._reach = (high - low) * [1.2, 1.2, 0]
        self._room = np.array([[0, 0, -1.0], [0, 0, 0.2]]) * (high - low)

    def follow(self, time: float) -> None:
        self._whole.caption(f"Simulated track at {time:g} s; red is above {self.isotherm:g} K")
        low, high = self.hot_box("T", time, 1)
        middle = (low + high) / 2
        low[:2], high[:2] = (middle - self._reach)[:2], (middle + self._reach)[:2]
        for section, word, axis in (
            (self._along, "Along", 1 - self._travel),
            (self._across, "Across", self._travel),
        ):
            position = section.move_to(low + self._room[0], high + self._room[1])
            section.panel.caption(f"{word} the pool, at {'xy'[axis]} = {position:.3g} mm")
