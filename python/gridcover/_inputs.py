"""Python's values as a question's keys. The solver itself checks them."""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias

from . import _core
from ._answer import Answer
from ._errors import refusal
from ._pieces import is_numbers, piece_list


class Array(Protocol):
    def __array__(self) -> Any: ...


Text: TypeAlias = str | bytes | PathLike[str]
Grid: TypeAlias = Text | Array | Sequence[str] | Sequence[Sequence[Any]]
Length: TypeAlias = str | float
Names: TypeAlias = str | Sequence[str]
Size: TypeAlias = str | tuple[int, ...]
Board: TypeAlias = Grid | tuple[int, ...]
Pieces: TypeAlias = str | Array | Sequence[Any]

# A name for messages, and the contents.
File: TypeAlias = tuple[str, bytes]

SIDE = r"[\dNn][\dNn .=*+−-]*"
RECT = re.compile(rf"\s*{SIDE}[xX×] *{SIDE}\s*")
BOX = re.compile(rf"\s*{SIDE}[xX×] *{SIDE}[xX×] *{SIDE}\s*")
SHAPE = re.compile(rf"\s*[A-Za-z]+: *{SIDE}\s*")


def keys_of(command: str, given: dict[str, Any]) -> dict[str, Any]:
    """`given` has no limit, no output and no None."""
    keys: dict[str, Any] = {}
    for keyword, value in given.items():
        if keyword == "board":
            add_board(keys, value, given)
        elif keyword == "map":
            add_map(keys, value, command, given)
        else:
            convert = BY_KEYWORD.get(keyword) or BY_FORM.get(forms_of(command).get(keyword, ""))
            keys[keyword] = convert(value, keyword) if convert else value
    return keys


@functools.cache
def forms_of(command: str) -> dict[str, str]:
    return {key: form for key, form, _ in _core.options(command)}


def add_board(keys: dict[str, Any], board: Any, given: dict[str, Any]) -> None:
    if isinstance(board, tuple) and is_numbers(board):
        if len(board) not in (2, 3) or min(board) < 0:
            raise refusal("board", f"{board} is not a size", "give (rows, columns), or (rows, columns, layers)")
        board = size(board, "board")
    if isinstance(board, str):
        for figure, pattern in (("rect", RECT), ("box", BOX), ("shape", SHAPE)):
            if figure not in given and pattern.fullmatch(board):
                keys[figure] = board
                return
    keys["board"], dimensions = grid_file(board, "board", "board")
    if dimensions == 3:
        if given.get("lattice", "cube") != "cube":
            raise refusal("board", "an array of 3 dimensions is made of cubes", "leave out lattice=")
        keys["lattice"] = "cube"


def add_map(keys: dict[str, Any], map: Any, command: str, given: dict[str, Any]) -> None:
    if command.startswith("towers"):
        kind = "towers"
    elif command == "cameras aim" and "cameras" not in given:
        kind = "rays"
    else:
        kind = "plan"
    keys["map"], _ = grid_file(map, kind, "map")
    if kind != "towers" and isinstance(map, PathLike):
        keys["ros_image"] = _core.read_ros_image(keys["map"], map)


def grid_file(grid: Any, kind: str, keyword: str) -> tuple[File, int | None]:
    """With the dimensions, if it was an array."""
    if isinstance(grid, list | tuple) and grid and all(isinstance(row, str) for row in grid):
        grid = "\n".join(row.rstrip("\r\n") for row in grid)
    if isinstance(grid, str | bytes | PathLike):
        return text_file(grid, keyword), None
    from ._arrays import text_of

    text, dimensions = text_of(grid, kind, keyword)
    return (keyword, text), dimensions


def text_file(text: Any, keyword: str) -> File:
    if isinstance(text, str):
        return keyword, text.encode(errors="backslashreplace")
    if isinstance(text, bytes):
        return keyword, text
    if isinstance(text, PathLike):
        return _core.read(text)
    raise refusal(keyword, f"a {type(text).__name__} is not a file", "give a Path, or the text itself")


def cameras_file(cameras: Any, keyword: str) -> File:
    if not isinstance(cameras, Answer):
        return text_file(cameras, keyword)
    listed = cameras._form("cameras")
    if listed is None:
        raise refusal(keyword, "this answer has no cone cameras", "give one from show(), aim() or place()")
    return keyword, listed


def record_files(records: Any, keyword: str) -> list[File]:
    is_one = isinstance(records, str | bytes | PathLike) or not isinstance(records, Iterable)
    files = []
    for number, record in enumerate([records] if is_one else records, 1):
        files.append(text_file(record.to_json() if isinstance(record, Answer) else record, f"record {number}"))
    return files


def joined(names: Any, keyword: str) -> str:
    if isinstance(names, str):
        return names
    if isinstance(names, list | tuple):
        return ",".join(map(str, names))
    raise refusal(keyword, f"a {type(names).__name__} is not a list of names", "give a str or a list of them")


def size(sides: Any, keyword: str) -> Any:
    return "x".join(map(str, sides)) if isinstance(sides, list | tuple) else sides


def parted(names: Any, keyword: str) -> Any:
    return names.split(",") if isinstance(names, str) else names


def sizes(numbers: Any, keyword: str) -> str:
    if isinstance(numbers, str):
        return numbers
    if not isinstance(numbers, range) or numbers.step != 1:
        raise refusal(
            keyword, f"{numbers!r} is not a run of sizes", "give range(1, 21); to skip sizes, a side like 2N+1"
        )
    return f"{numbers.start}..{numbers.stop - 1}"


def shard(share: Any, keyword: str) -> Any:
    return "/".join(map(str, share)) if isinstance(share, list | tuple) else share


def modulus(number: Any, keyword: str) -> Any:
    if isinstance(number, int) and number >> 64 > 0:
        raise refusal(keyword, "it is past 2**64 - 1", "leave it out, and take the remainder of the count")
    return number


Conversion: TypeAlias = Callable[[Any, str], Any]

BY_FORM: dict[str, Conversion] = {
    "cell": lambda cell, _: cell.tolist() if hasattr(cell, "tolist") else cell,
    "file": text_file,
    "grid": lambda grid, keyword: grid_file(grid, "plan", keyword)[0],
    "names": joined,
}

# The keywords that take more in Python than their forms say.
BY_KEYWORD: dict[str, Conversion] = {
    "box": size,
    "cameras": cameras_file,
    "layers": parted,
    "mod": modulus,
    "pieces": lambda pieces, _: piece_list(pieces),
    "records": record_files,
    "rect": size,
    "revise": cameras_file,
    "shard": shard,
    "sizes": sizes,
}
