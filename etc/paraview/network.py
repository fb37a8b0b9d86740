"""The solver's field, the network's, and their difference."""

from typing import Optional

from paraview import simple

from panels import Panel, colour_scale, temperature_scale
from solved_case import SolvedCase
from view import View


class Network(View):
    name = "network"
    fields = ["T", "Tpinn"]
    size = (1500, 420)

    def __init__(self, case: SolvedCase, time: Optional[float]) -> None:
        super().__init__(case, time)
        colours = temperature_scale(self.name, *self.range_of("T", self.still_time), self.isotherm)
        in_cells = simple.Calculator(
            Input=self.part,
            AttributeType="Cell Data",
            ResultArrayName="difference",
            Function="Tpinn-T",
        )
        self._difference = simple.CellDatatoPointData(Input=in_cells, PassCellData=1)
        reach = max(self._largest_difference(self.still_time), 1)
        self._panels = [
            Panel(self.part, "T", colours),
            Panel(self.part, "Tpinn", colours),
            Panel(
                self._difference,
                "difference",
                colour_scale("difference", -reach, reach, "Cool to Warm"),
            ),
        ]
        self.arrange([[panel] for panel in self._panels], [1, 1, 1])
        warm = self.hot_box("T", self.still_time, 0.05)
        for panel, title in zip(self._panels, ("T (K)", "Tpinn (K)", "Tpinn - T (K)")):
            panel.show_legend(title)
            panel.look_from_above(*warm, self.longer_side(*warm))

    def _largest_difference(self, time: float) -> float:
        self._difference.UpdatePipeline(time)
        return float(max(map(abs, self._difference.CellData["difference"].GetRange())))

    def follow(self, time: float) -> None:
        solver, network, difference = self._panels
        solver.caption(f"Solver at {time:g} s; red is above {self.isotherm:g} K")
        network.caption("Network")
        difference.caption(f"Difference: {self._largest_difference(time):.1f} K in the worst cell")
