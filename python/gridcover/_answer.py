"""An answer, in each of its forms."""

import json
from collections.abc import Iterator
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError
from ._sources import Sources
from ._waiting import next_event

if TYPE_CHECKING:
    from numpy.typing import NDArray

Destination = str | PathLike[str]

PICKLE_FORMAT = 1
FORMS = ("text", "svg", "png", "cameras", "report", "grid")
FORM_OF_SUFFIX = {".json": "json", ".txt": "text", ".svg": "svg", ".png": "png", ".csv": "cameras", ".html": "report"}

# JSON has these as decimal strings, alone or in lists.
WHOLE_NUMBERS = ("count", "counts", "mod", "numerator", "denominator", "assemblies", "solutions")

LONGEST_SHOWN = 60


class Keys(dict[str, Any]):
    """A JSON object within an answer. Its keys are attributes too."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(key) from None


# Through a function of Python's own, Ctrl-C is heard while a long answer is parsed.
DECODER = json.JSONDecoder(object_hook=lambda keys: Keys(keys))


def whole(written: Any) -> Any:
    if isinstance(written, list):
        return [whole(number) for number in written]
    # int() refuses a string of more than 4300 digits.
    return int(Decimal(written))


class Answer:
    """What a question gets back. The keys of the command's JSON are its attributes, with counts as ints.

    `str(answer)` is the command's text, and a notebook shows its picture.

    >>> from gridcover import tiles
    >>> answer = tiles.pack("4x4")
    >>> answer.status, answer.covered, answer.bound
    ('optimal', 15, 15)
    """

    __module__ = "gridcover"

    status: str
    """'solved', 'optimal', 'feasible', 'infeasible' or 'exported'."""
    notes: list[str]
    """What may surprise you in how the input was read, such as a line that was skipped."""
    count: int
    bound: int
    reason: str

    def __init__(self, forms: _core.Forms, notes: list[str], sources: Sources | None = None) -> None:
        self.status = forms.status
        self.notes = notes
        self._sources = sources or Sources()
        # Once it has been pickled, an answer has every form made, and nothing left to make them from.
        self._source: _core.Forms | None = forms
        self._made: dict[str, bytes | None] = {}
        self._json: str | None = None
        self._keys: Keys | None = None

    def to_json(self) -> str:
        """The line that the command prints as JSON."""
        if self._json is None:
            assert self._source is not None
            self._json = self._source.json()
        return self._json

    def to_array(self) -> "NDArray[Any]":
        """The answer's grid, indexed as its cells are: by row, column and, in a solid, layer.

        | answer | each cell holds |
        | --- | --- |
        | a tiling | the number of its piece in `pieces`; -1 if it is bare; -2 if it is blocked |
        | cone cameras | how many see it, or 0 if it is blind; -1 if it need not be seen; -2 for a wall |
        | towers, ray cameras | its character in `map` |

        >>> from gridcover import tiles
        >>> tiles.find(".#\\n..").to_array()
        array([[ 0, -2],
               [ 0,  0]], dtype=int32)
        """
        from ._arrays import array_of_grid, array_of_rows

        grid = self._form("grid")
        if grid is not None:
            return array_of_grid(grid)
        if "map" in self._parsed():
            return array_of_rows(self._parsed()["map"])
        raise ValueError(f"{self._described()} has no grid")

    def save(self, path: Destination) -> None:
        """Writes the form that the name ends in: .svg, .png, .json or .txt, and for cone cameras .csv or .html."""
        form = FORM_OF_SUFFIX.get(Path(path).suffix.lower())
        if form is None:
            raise InputError(f"cannot tell what to save in {path}\nhelp: end its name in {', '.join(FORM_OF_SUFFIX)}")
        self._sources.spare(path, form)
        contents = self.to_json().encode() if form == "json" else self._form(form)
        if contents is None:
            raise ValueError(f"{self._described()} has nothing to save as {Path(path).suffix}")
        _core.write(path, contents)

    def _form(self, form: str) -> bytes | None:
        if self._source is None:
            return self._made[form]
        contents: bytes | None = next_event(self._source.make(form), [])[1]
        return contents

    def _parsed(self) -> Keys:
        if self._keys is None:
            keys: Keys = DECODER.decode(self.to_json())
            for key in WHOLE_NUMBERS:
                if key in keys:
                    keys[key] = whole(keys[key])
            self._keys = keys
        return self._keys

    def _described(self) -> str:
        reason = self._parsed().get("reason")
        return f"this {self.status} answer" + (f" ({reason})" if reason else "")

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        keys = self._parsed()
        if key not in keys:
            raise AttributeError(f"{self._described()} has no {key!r}, only {', '.join(keys)}")
        return keys[key]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._parsed()})

    def __iter__(self) -> Iterator["Answer"]:
        """A lone answer gives itself, so that a count can be read as a sequence is."""
        if self.status != "infeasible":
            yield self

    def __eq__(self, other: object) -> bool:
        return type(other) is Answer and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __str__(self) -> str:
        return (self._form("text") or b"").decode().removesuffix("\n")

    def __repr__(self) -> str:
        keys = [f"{key}={shown(value)}" for key, value in self._parsed().items() if key != "format"]
        return f"{type(self).__name__}({', '.join(keys)})"

    def _repr_svg_(self) -> str | None:
        svg = self._form("svg")
        return None if svg is None else svg.decode()

    def __getstate__(self) -> dict[str, Any]:
        forms = {form: self._form(form) for form in FORMS}
        return {"format": PICKLE_FORMAT, "status": self.status, "notes": self.notes, "json": self.to_json(), **forms}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != PICKLE_FORMAT:
            raise InputError("this answer was pickled by a later gridcover\nhelp: upgrade gridcover")
        self.status = state["status"]
        self.notes = state["notes"]
        self._source = None
        self._sources = Sources()
        self._made = {form: state[form] for form in FORMS}
        self._json = state["json"]
        self._keys = None


def shown(value: object) -> str:
    if isinstance(value, list):
        items = ", ".join(map(shown, value[:LONGEST_SHOWN]))
        return f"[{items}]" if len(items) <= LONGEST_SHOWN else f"[{len(value)} items]"
    # repr() refuses a number of more than 4300 digits.
    text = str(Decimal(value)) if type(value) is int else repr(value)
    return text if len(text) <= LONGEST_SHOWN else f"{text[: LONGEST_SHOWN // 2]}...{text[-LONGEST_SHOWN // 2 :]}"
