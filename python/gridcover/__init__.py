"""An exact solver for covering grids: with shots, with sight, or with pieces.

Each module has a function for each command, and each function a keyword for each flag.

>>> from gridcover import tiles
>>> tiles.count("8x8", pieces="domino").count
12988816
"""

from . import cameras, tiles, towers
from ._answer import Answer
from ._core import __version__
from ._errors import Fault, InputError, InputWarning, Stopped
from ._stream import Stream
from ._waiting import Progress

__all__ = [
    "Answer",
    "Fault",
    "InputError",
    "InputWarning",
    "Progress",
    "Stopped",
    "Stream",
    "__version__",
    "cameras",
    "tiles",
    "towers",
]
