"""The panels that the views are made of, and their colours."""

from typing import Any

import numpy as np
from paraview import simple

from solved_case import Vector

MELT_COLOUR = [0.9, 0.1, 0.1]
BLACK = [0.0, 0.0, 0.0]
OPAQUE_WHITE = [1.0, 1.0, 1.0, 1.0]


def colour_scale(name: str, lowest: float, highest: float, preset: str) -> Any:
    """Scales of one name are the same scale, in all views."""
    colours = simple.GetColorTransferFunction(name)
    colours.ApplyPreset(preset, True)
    colours.AutomaticRescaleRangeMode = "Never"
    colours.RescaleTransferFunction(lowest, highest)
    return colours


def temperature_scale(name: str, lowest: float, highest: float, isotherm: float) -> Any:
    """Colours up to the isotherm, and red above it."""
    top = max(min(highest, isotherm), lowest + 1)
    colours = colour_scale(name, lowest, top, "Viridis (matplotlib)")
    colours.UseAboveRangeColor = int(highest > isotherm)
    colours.AboveRangeColor = MELT_COLOUR
    return colours


class Panel:
    """One field of one source, under a caption."""

    def __init__(self, source: Any, field: str, colours: Any) -> None:
        self.view = simple.CreateView("RenderView")
        self.view.UseColorPaletteForBackground = 0
        self.view.Background = [1, 1, 1]
        self.view.OrientationAxesVisibility = 0
        self.view.CameraParallelProjection = 1
        self._colours = colours
        self._display = simple.Show(source, self.view)
        self._display.ColorArrayName = ["POINTS", field]
        self._display.LookupTable = colours
        self._display.Ambient = 0.35
        self._display.Diffuse = 0.75
        self._caption = simple.Text(Text="")
        label = simple.Show(self._caption, self.view)
        label.FontSize = 17
        label.Color = BLACK
        label.BackgroundColor = OPAQUE_WHITE
        label.ShowBorder = "Always"  # without which there is no background
        label.BorderColor = OPAQUE_WHITE[:3]

    def caption(self, text: str) -> None:
        self._caption.Text = text

    def show_legend(self, title: str) -> None:
        bar = simple.GetScalarBar(self._colours, self.view)
        bar.Visibility = 1
        bar.Title = title
        bar.ComponentTitle = ""
        bar.AutoOrient = 0
        bar.Orientation = "Horizontal"
        bar.WindowLocation = "Lower Center"
        bar.ScalarBarLength = 0.6
        bar.ScalarBarThickness = 12
        bar.RangeLabelFormat = "%.0f"
        bar.DrawBackground = 1
        bar.BackgroundColor = OPAQUE_WHITE
        bar.BackgroundPadding = 6
        bar.TitleColor = bar.LabelColor = BLACK
        bar.TitleFontSize = bar.LabelFontSize = 14

    def _fit(self, low: Vector, high: Vector, towards_eye: Vector, margin: int) -> None:
        """Makes a box fill the panel, but for some pixels at each side and half as many above."""
        eye = towards_eye / np.linalg.norm(towards_eye)
        right = np.cross([0, 0, 1], eye)
        right /= np.linalg.norm(right)
        up = np.cross(eye, right)
        width, height = self.view.ViewSize
        size = high - low
        centre = (low + high) / 2
        self.view.CameraFocalPoint = self.view.CenterOfRotation = centre.tolist()
        self.view.CameraPosition = (centre + 100 * max(size) * eye).tolist()
        self.view.CameraViewUp = [0, 0, 1]
        pixel = max(
            abs(up) @ size / max(height - margin, 1), abs(right) @ size / max(width - 2 * margin, 1)
        )
        self.view.CameraParallelScale = pixel * height / 2

    def look_from_above(self, low: Vector, high: Vector, travel: int) -> None:
        """From the side, ahead and above."""
        towards_eye = [0.55, -0.8, 0.6] if travel == 0 else [0.8, 0.55, 0.6]
        self._fit(low, high, np.array(towards_eye), margin=60)

    def look_at_section(self, low: Vector, high: Vector, normal: int) -> None:
        """Square on, without shading and with scales in millimetres."""
        self._display.Ambient = 1
        self._display.Diffuse = 0
        self._fit(low, high, np.array([1, 0, 0] if normal == 0 else [0, -1, 0]), margin=110)
        grid = self.view.AxesGrid
        grid.Visibility = 1
        grid.GridColor = BLACK
        grid.UseCustomBounds = 1
        grid.CustomBounds = np.column_stack([low, high]).ravel().tolist()
        grid.AxesToLabel = 7
        for axis in "XYZ":
            setattr(grid, f"{axis}Title", f"  {axis.lower()} (mm)  ")
            for part in ("Title", "Label"):
                setattr(grid, f"{axis}{part}Color", BLACK)
                setattr(grid, f"{axis}{part}FontSize", 14)


class Section:
    """A panel with a cut across x or y, trimmed to a box."""

    def __init__(self, part: Any, normal: int, field: str, colours: Any) -> None:
        self._normal = normal
        self._cut = simple.Slice(Input=part)
        self._cut.SliceType.Normal = np.eye(3)[normal].tolist()
        self._trimmed = simple.Clip(Input=self._cut, ClipType="Box", Invert=1, Exact=1)
        self.panel = Panel(self._trimmed, field, colours)

    def move_to(self, low: Vector, high: Vector) -> float:
        """Cuts through the middle of the box, and returns where that is."""
        middle = (low + high) / 2
        # A cut that lies in the faces of cells may miss them.
        self._cut.SliceType.Origin = (middle + 1e-5 * (high - low)).tolist()
        self._trimmed.ClipType.Position = low.tolist()
        self._trimmed.ClipType.Length = (high - low).tolist()
        flat = np.arange(3) == self._normal
        self.panel.look_at_section(
            np.where(flat, middle, low), np.where(flat, middle, high), self._normal
        )
        return float(middle[self._normal])
