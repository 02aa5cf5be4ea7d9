"""Writes the keywords of the package's functions, from the options that the installed solver declares.

Run it after a change to an option. With --check it writes nothing, and fails if a function is out of date.
"""

import re
import sys
from pathlib import Path

from gridcover import _core

PACKAGE = Path(__file__).parent / "gridcover"
FUNCTION = re.compile(
    r'(?P<head>@command\("(?P<command>[^"]+)"\)\ndef \w+\(\n    (?P<first>\w+):.*\n    \*,\n)(?:    .*\n)*'
)

TYPE_OF_FORM = {
    "amount": "str | float",
    "cell": "tuple[int, int]",
    "file": "Text",
    "grid": "Grid",
    "length": "Length",
    "names": "Names",
    "number": "float",
    "text": "str",
    "whole": "int",
}

# The options that take more in Python than their forms say, or less.
OWN_TYPES = {
    "box": "Size",
    "cameras": "Text | Answer",
    "pieces": "Pieces",
    "rect": "Size",
    "revise": "Text | Answer",
    "shard": "str | tuple[int, int]",
    "sizes": "str | range",
    "unit": 'Literal["mm", "cm", "m", "in", "ft"]',
}

# The flags that a command has only to say why it refuses them.
REFUSED = {
    "tiles challenge": {"wrap"},
    "tiles combine": {"image"},
    "tiles disassemble": {"wrap"},
    "tiles hint": {"wrap"},
    "tiles pack": {"wrap"},
    "tiles recurrence": {"image", "laid", "leave"},
}

SHARDING = {"shards": "int", "executor": "Executor", "checkpoint": "Destination"}
OUTPUTS = ["output", "report", "save_plan", "save_project", "model", "export", "image"]
LIMITS = {
    "time_limit": "float",
    "memory_limit": "int | str",
    "threads": "int",
    "seed": "int",
    "quiet": "bool",
    "progress": "Listener",
}


def types_of(command: str) -> dict[str, str]:
    types = {}
    for key, form, choices in _core.options(command):
        if form == "switch":
            types[key] = "bool"
        elif form == "choice":
            types[key] = f"Literal{choices}".replace("'", '"')
        elif form != "input":
            types[key] = OWN_TYPES.get(key, TYPE_OF_FORM[form])
    if "shard" in types:
        types |= SHARDING
    flags = {flag.replace("-", "_") for flag, _ in _core.flags(command)}
    types |= {output: "Destination" for output in OUTPUTS if output in flags}
    return types | LIMITS


def with_keywords(function: re.Match[str]) -> str:
    left_out = REFUSED.get(function["command"], set()) | {function["first"]}
    text = function["head"]
    for keyword, kind in types_of(function["command"]).items():
        if keyword not in left_out:
            text += f"    {keyword}: bool = False,\n" if kind == "bool" else f"    {keyword}: {kind} | None = None,\n"
    return text


def main() -> None:
    for module in ("towers", "cameras", "tiles"):
        path = PACKAGE / f"{module}.py"
        source = path.read_text(encoding="utf-8")
        current = FUNCTION.sub(with_keywords, source)
        if "--check" not in sys.argv:
            path.write_text(current, encoding="utf-8")
        elif current != source:
            sys.exit(f"{path} is out of date; run python/keywords.py")


if __name__ == "__main__":
    main()
