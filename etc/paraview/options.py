"""meltRender's options, which come through the environment."""

import math
import os
from typing import Optional

from solved_case import CaseError


def option(name: str) -> str:
    return os.environ[f"MELTRENDER_{name.upper()}"]


def positive_option(name: str) -> Optional[float]:
    text = option(name)
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if text and not 0 < value < math.inf:
        raise CaseError(f"-{name} must be a number above zero, not {text}")
    return value if text else None
