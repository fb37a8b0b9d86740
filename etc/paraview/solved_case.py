"""A solved case as a ParaView pipeline: metal only, mirrored, and in millimetres."""

import re
from pathlib import Path
from typing import Any, Optional

import numpy as np
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy

Vector = Any  # numpy's, of x, y and z


class CaseError(Exception):
    """The case cannot be drawn as asked; the text says why."""


def corners(source: Any, time: float) -> Optional[tuple[Vector, Vector]]:
    """The lowest and highest corner of what a source holds, if it holds anything."""
    source.UpdatePipeline(time)
    information = source.GetDataInformation()
    if information.GetNumberOfPoints() == 0:
        return None
    bounds = np.array(information.GetBounds())
    return bounds[0::2], bounds[1::2]


def between(source: Any, field: list[str], lowest: float, highest: float = 1e30) -> Any:
    """The cells with any value of a field in a range."""
    return simple.Threshold(
        Input=source, Scalars=field, LowerThreshold=lowest, UpperThreshold=highest, AllScalars=0
    )


class SolvedCase:
    def __init__(self, folder: Path, isotherm: Optional[float]) -> None:
        self.folder = folder
        is_decomposed = not self._solved_times(folder)
        self._times = self._solved_times(folder / "processor0" if is_decomposed else folder)
        if not self._times:
            raise CaseError(f"{folder} has no results; run meltTrackFoam first")
        self.isotherm = isotherm or self._recorded_solidus()

        marker = folder / f"{folder.name}.foam"
        if not marker.exists():
            marker.touch()
        self._file = {
            "FileName": str(marker),
            "CaseType": "Decomposed Case" if is_decomposed else "Reconstructed Case",
        }
        self._mirrors = self._find_mirrors()

    @staticmethod
    def _solved_times(folder: Path) -> dict[float, Path]:
        folders = [file.parent for file in folder.glob("[0-9]*/alpha.metal*")]
        times = {float(f.name): f for f in folders if re.fullmatch(r"[\d.]+(e[-+]\d+)?", f.name)}
        return {time: times[time] for time in sorted(times) if time > 0}

    def _recorded_solidus(self) -> float:
        record = self._times[max(self._times)] / "uniform" / "meltTrackRecord"
        text = record.read_text(errors="replace") if record.exists() else ""
        found = re.search(r"^solidus\s+(\S+);", text, re.MULTILINE)
        if not found:
            raise CaseError(f"{record} names no solidus; give it with -isotherm")
        return float(found[1])

    def _reader(self) -> Any:
        reader = simple.OpenFOAMReader(**self._file, Createcelltopointfiltereddata=0)
        reader.UpdatePipelineInformation()
        return reader

    def _find_mirrors(self) -> list[str]:
        """The sides of the mesh that are symmetry patches, at most one for x and one for y."""
        reader = self._reader()
        time = max(self._times)
        reader.CellArrays = []
        box = corners(reader, time)
        groups = [g for g in reader.MeshRegions.Available if g.startswith("group/symmetry")]
        mirrors = []
        if box and groups:
            reader.MeshRegions = groups
            faces = simple.MergeBlocks(Input=reader)
            centres = simple.CellCenters(Input=faces)
            centres.UpdatePipeline(time)
            points = vtk_to_numpy(servermanager.Fetch(centres).GetPoints().GetData())
            tolerance = 1e-5 * max(box[1] - box[0])
            for axis, name in enumerate("XY"):
                for side, corner in zip(("Min", "Max"), box):
                    if np.any(abs(points[:, axis] - corner[axis]) < tolerance):
                        mirrors.append(f"{name} {side}")
                        break
            simple.Delete(centres)
            simple.Delete(faces)
        simple.Delete(reader)
        return mirrors

    def times_with(self, fields: list[str]) -> list[float]:
        return [
            time
            for time, folder in self._times.items()
            if all((folder / f).exists() or (folder / f"{f}.gz").exists() for f in fields)
        ]

    def smooth_metal(self) -> Any:
        """The metal of the mesh, not mirrored, up to where the cells are half full."""
        reader = self._reader()
        reader.CellArrays = ["T", "alpha.metal"]
        # Weighted by the fill, so that the gas's zeros don't cool the surface.
        cells = simple.Calculator(
            Input=simple.MergeBlocks(Input=reader),
            AttributeType="Cell Data",
            ResultArrayName="heat",
            Function='T*"alpha.metal"',
        )
        points = simple.CellDatatoPointData(Input=simple.CleantoGrid(Input=cells))
        # Clip drops the array that was made last.
        for name, function in (("T", 'heat/max("alpha.metal", 1e-6)'), ("fill", '"alpha.metal"')):
            points = simple.Calculator(
                Input=points, AttributeType="Point Data", ResultArrayName=name, Function=function
            )
        metal = simple.Clip(
            Input=points, ClipType="Scalar", Scalars=["POINTS", "fill"], Value=0.5, Invert=0
        )
        scaled = simple.Transform(Input=metal)
        scaled.Transform.Scale = [1e3] * 3
        return scaled

    def part(self, fields: list[str]) -> Any:
        """The whole part, with point values that come from metal alone."""
        reader = self._reader()
        reader.CellArrays = [*fields, "alpha.metal"]
        metal = between(reader, ["CELLS", "alpha.metal"], 0.5)
        for field in fields:
            metal = between(metal, ["CELLS", field], 1)  # 0 stands for no value
        for plane in self._mirrors:
            metal = simple.Reflect(Input=metal, Plane=plane)
        scaled = simple.Transform(Input=metal)
        scaled.Transform.Scale = [1e3] * 3
        merged = simple.CleantoGrid(Input=simple.MergeBlocks(Input=scaled))  # heals ranks' seams
        return simple.CellDatatoPointData(registrationName="part", Input=merged, PassCellData=1)
