"""Shows a solved single track: the solver's field beside the network's, each with its melt pool.

In the case's folder:

    paraview --script=singleTrack.py           opens the views
    pvbatch singleTrack.py picture.png         saves them as a picture

The pool's edge is the solidus stored with the case's model.
"""

import json
import sys
from pathlib import Path
from typing import Any

from paraview import simple

VIEW_SIZE = (800, 520)


def read_case(folder: Path) -> Any:
    """The last time's cells that hold metal."""
    marker = folder / f"{folder.name}.foam"
    marker.touch()
    reader = simple.OpenFOAMReader(registrationName=folder.name, FileName=str(marker))
    reader.UpdatePipelineInformation()
    reader.CellArrays = ["T", "Tpinn", "alpha.metal"]
    reader.Createcelltopointfiltereddata = 0
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    scene.GoToLast()

    metal = simple.Threshold(registrationName="metal", Input=reader)
    metal.Scalars = ["CELLS", "alpha.metal"]
    metal.ThresholdMethod = "Above Upper Threshold"
    metal.UpperThreshold = 0.5
    return metal


def whole_part(metal: Any, case: dict[str, Any]) -> Any:
    """Mirrors a half model, and gives it point values from the metal alone."""
    for side, plane in (("-x", "X Min"), ("+x", "X Max"), ("-y", "Y Min"), ("+y", "Y Max")):
        if f"area {side} symmetry" in case["boundaries"]:
            metal = simple.Reflect(registrationName=f"mirrored {side}", Input=metal, Plane=plane)
    merged = simple.MergeBlocks(registrationName="merged", Input=metal)
    return simple.CellDatatoPointData(registrationName="part", Input=merged)


def show_field(view: Any, part: Any, field: str, title: str, case: dict[str, Any]) -> None:
    solidus = case["properties"]["material"]["solidus"]
    display = simple.Show(part, view)
    simple.ColorBy(display, ("POINTS", field))
    display.Ambient = 0.35
    display.Diffuse = 0.7
    colours = simple.GetColorTransferFunction(field)
    colours.ApplyPreset("Viridis (matplotlib)", True)
    colours.AutomaticRescaleRangeMode = "Never"
    colours.RescaleTransferFunction(case["initialTemperature"]["lowest"], solidus)
    display.SetScalarBarVisibility(view, True)
    bar = simple.GetScalarBar(colours, view)
    bar.Title = f"{field} (K)"
    bar.ComponentTitle = ""
    bar.RangeLabelFormat = "%.0f"

    pool = simple.Clip(registrationName=f"{title} pool", Input=part, ClipType="Scalar")
    pool.Scalars = ["POINTS", field]
    pool.Value = solidus
    pool.Invert = 0
    pool_display = simple.Show(pool, view)
    pool_display.ColorArrayName = ["POINTS", ""]
    pool_display.DiffuseColor = pool_display.AmbientColor = [0.9, 0.1, 0.1]
    pool_display.Ambient = 0.3
    # Lifts the pool clear of the surface that it shares with the part.
    pool_display.Position = [0, 0, 1e-3 * extent(case)]

    caption = simple.Text(registrationName=title, Text=f"{title} (simulated; melt pool in red)")
    simple.Show(caption, view).FontSize = 20


def extent(case: dict[str, Any]) -> float:
    bounds = case["bounds"]
    return float(max(b - a for a, b in zip(bounds["lowCorner"], bounds["highCorner"])))


def aim(view: Any, case: dict[str, Any]) -> None:
    """Looks at the track from the side, ahead and above."""
    path = next(iter(case["properties"]["sources"].values()))["path"]
    size = extent(case)
    focus = [s + 0.3 * size * d for s, d in zip(path["start"], path["direction"])]
    view.CameraFocalPoint = view.CenterOfRotation = focus
    view.CameraPosition = [f + size * step for f, step in zip(focus, (0.55, -0.8, 0.6))]
    view.CameraViewUp = [0, 0, 1]


def main() -> None:
    folder = Path.cwd()
    model = folder / "constant" / "pinn" / "model.json"
    if not model.exists():
        sys.exit(f"{model} is missing: run ./Allrun in the case, then start this script there.")
    case = json.loads(model.read_text(encoding="utf-8"))["case"]

    simple._DisableFirstRenderCameraReset()
    part = whole_part(read_case(folder), case)
    layout = simple.CreateLayout("Solver and network")
    layout.SplitHorizontal(0, 0.5)
    views = []
    for cell, field, title in ((1, "T", "Solver"), (2, "Tpinn", "Network")):
        view = simple.CreateView("RenderView")
        layout.AssignView(cell, view)
        view.ViewSize = VIEW_SIZE
        view.OrientationAxesVisibility = 0
        show_field(view, part, field, title, case)
        aim(view, case)
        views.append(view)
    simple.AddCameraLink(views[0], views[1], "together")
    simple.RenderAllViews()

    pictures = [argument for argument in getattr(sys, "argv", []) if argument.endswith(".png")]
    if pictures:
        simple.SaveScreenshot(pictures[0], layout)


main()
