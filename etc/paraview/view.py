"""What the views share: the part, its hot region, and a layout of panels."""

from abc import ABC, abstractmethod
from typing import ClassVar, Optional

import numpy as np
from paraview import simple

from options import option
from panels import Panel
from solved_case import SolvedCase, Vector, between, corners


class View(ABC):
    name: ClassVar[str]
    fields: ClassVar[list[str]]
    witnesses: ClassVar[list[str]] = []  # fields that are not shown, but mark a fitting run
    size: ClassVar[tuple[int, int]] = (1400, 560)

    def __init__(self, case: SolvedCase, time: Optional[float]) -> None:
        self.isotherm = case.isotherm
        self.times = case.times_with(self.fields)
        self.part = case.part(self.fields)
        self.layout = simple.CreateLayout(self.name)
        self._hot = between(self.part, ["CELLS", "T"], 0)
        self.still_time = time or self.best_time()

    def range_of(self, field: str, time: float) -> tuple[float, float]:
        self.part.UpdatePipeline(time)
        lowest, highest = self.part.CellData[field].GetRange()
        return lowest, highest

    def hot_box(self, field: str, time: float, share: float) -> tuple[Vector, Vector]:
        """The box round the cells that have gone this share of the way to melting."""
        lowest, highest = self.range_of(field, time)
        top = min(self.isotherm, lowest + 0.9 * (highest - lowest))
        self._hot.Scalars = ["CELLS", field]
        self._hot.LowerThreshold = lowest + share * (top - lowest)
        box = corners(self._hot, time)
        assert box is not None
        return box

    @staticmethod
    def longer_side(low: Vector, high: Vector) -> int:
        """The axis, x or y, that is taken as the direction of travel."""
        return int(np.argmax((high - low)[:2]))

    def best_time(self) -> float:
        """The last time with a pool, or else the last."""
        molten = (t for t in reversed(self.times) if self.range_of("T", t)[1] > self.isotherm)
        return next(molten, self.times[-1])

    def arrange(self, columns: list[list[Panel]], shares: list[float]) -> None:
        """Sets columns of one or two panels side by side, each with its share of the width."""
        rest = 0
        for i, column in enumerate(columns):
            cell = rest
            if i + 1 < len(columns):
                cell = self.layout.SplitHorizontal(rest, shares[i] / sum(shares[i:]))
                rest = cell + 1
            if len(column) > 1:
                cell = self.layout.SplitVertical(cell, 0.5)
            for row, panel in enumerate(column):
                self.layout.AssignView(cell + row, panel.view)
        if option("mode") != "open":  # a window would stretch its panels
            self.layout.SetSize(*self.size)

    def show(self, time: float) -> None:
        simple.GetAnimationScene().AnimationTime = simple.GetTimeKeeper().Time = time
        self.follow(time)

    @abstractmethod
    def follow(self, time: float) -> None:
        """Moves the captions and sections to a time."""
