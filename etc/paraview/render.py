"""Draws the views that meltRender asks for, and saves their pictures."""

import math
import sys
import tempfile
from pathlib import Path
from typing import Optional

from paraview import simple
from PIL import Image

from keyhole import Keyhole
from network import Network
from options import option, positive_option
from solved_case import CaseError, SolvedCase
from track import Track
from view import View
from wall import Wall

MOST_FRAMES = 100
FRAME_MILLISECONDS = 250
MAKERS = {
    "Tpinn": "run pinnPredict",
    "Tpeak": "solve with #includeFunc fusionZone",
    "Ufaces": "run meltFlowFoam",
}


def chosen_views(case: SolvedCase) -> list[type[View]]:
    names = option("views").split()
    kinds: list[type[View]] = [Track, Network, Wall, Keyhole]
    fitting = [kind for kind in kinds if case.times_with(kind.fields + kind.witnesses)]
    for kind in kinds:
        if kind.name in names and kind not in fitting:
            field = (kind.fields + kind.witnesses)[-1]
            maker = MAKERS.get(field, "run meltTrackFoam")
            raise CaseError(f"the view {kind.name} needs the field {field}; {maker}")
    return [kind for kind in fitting if kind.name in names or not names]


def written_time(times: list[float]) -> Optional[float]:
    asked = positive_option("time")
    if asked is None:
        return None
    nearest = min(times, key=lambda time: abs(time - asked))
    if not math.isclose(nearest, asked, rel_tol=1e-5):
        raise CaseError(f"-time {asked:g} is no written time; the nearest is {nearest:g}")
    return nearest


def picture(view: View, time: float, scratch: Path) -> Image.Image:
    view.show(time)
    simple.SaveScreenshot(str(scratch / "frame.png"), view.layout, CompressionLevel="0")
    with Image.open(scratch / "frame.png") as frame:
        return frame.convert("RGB")


def save(view: View, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        picture(view, view.still_time, scratch).save(scratch / f"{view.name}.png", optimize=True)
        if option("mode") == "animations" and len(view.times) > 1:
            stride = math.ceil(len(view.times) / MOST_FRAMES)
            first, *rest = (picture(view, t, scratch) for t in view.times[::-stride][::-1])
            first.save(
                scratch / f"{view.name}.gif",
                save_all=True,
                append_images=rest,
                duration=FRAME_MILLISECONDS,
                loop=0,
            )
        for file in scratch.glob(f"{view.name}.*"):
            print(f"Wrote {file.replace(folder / file.name)}", flush=True)


def main() -> None:
    simple._DisableFirstRenderCameraReset()
    case = SolvedCase(Path(option("case")).resolve(), positive_option("isotherm"))
    for kind in chosen_views(case):
        view = kind(case, written_time(case.times_with(kind.fields)))
        if option("mode") == "open":
            simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
            view.show(view.still_time)
            simple.RenderAllViews()
        else:
            save(view, Path(option("output") or case.folder / "postProcessing" / "pictures"))
            # Views that stayed would be updated at each time of the next.
            for panel in simple.GetViews():
                simple.Delete(panel)


try:
    main()
except (CaseError, OSError) as error:
    sys.exit(f"meltRender: {error}")
