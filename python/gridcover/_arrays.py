"""NumPy arrays as the text grids that the solver reads, and back. NumPy is slow to import, so this is imported late."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import refusal

WANTED = {
    "board": "booleans that are true for free cells, or single characters; in 2 dimensions, or 3 for a solid. "
    "A size is a str, as in '8x8'",
    "plan": "booleans that are true for floor, or single characters, in 2 dimensions",
    "rays": "the whole numbers from 0 to 6, or single characters, in 2 dimensions. A plan needs cameras=",
    "towers": "the single characters '.', '#', 'n' and 'T', in 2 dimensions",
}

# Other characters, such as a slash or a comma, would be read as the layout of the text.
IS_SYMBOL = np.array([chr(code).isalnum() or chr(code) in ".#+" for code in range(128)])


def text_of(given: ArrayLike, kind: str, keyword: str) -> tuple[bytes, int]:
    """The array as a grid of that `kind`, and how many dimensions it has."""
    remedy = f"give a Path, the text itself, or an array of {WANTED[kind]}"
    try:
        array = np.asarray(given)
    except ValueError:
        raise refusal(keyword, "the rows differ in length", remedy) from None
    if array.ndim == 0:
        raise refusal(keyword, f"a {type(given).__name__} is not a grid", remedy)
    if array.ndim not in ((2, 3) if kind == "board" else (2,)) or array.size == 0:
        raise refusal(keyword, f"an array of shape {array.shape} is not a grid", remedy)
    if np.ma.is_masked(given):
        raise refusal(keyword, "the array has masked cells", "say what they are with its filled()")
    symbols = symbols_of(array, kind)
    if symbols is None:
        raise refusal(keyword, f"the values of this array of {array.dtype} are not those of a grid", remedy)
    if array.ndim == 2:
        # Under a size, no row of characters can be taken for a title.
        size = f"{len(array)} {array.shape[1]}\n" if array.dtype.kind in "SU" else ""
        return size.encode() + with_ends(symbols, "\n").tobytes(), 2
    layers = with_ends(np.moveaxis(symbols, 2, 0), "/")
    layers[:, -1, -1] = ord("|")
    return layers.tobytes()[:-1], 3


def symbols_of(array: NDArray[Any], kind: str) -> NDArray[np.uint8] | None:
    is_whole = array.dtype.kind in "iu"
    if array.dtype.kind in "SU":
        return characters_of(array)
    if kind == "rays" and is_whole and array.min() >= 0 and array.max() <= 6:
        return array.astype(np.uint8) + np.uint8(ord("0"))
    # On a plan, 0 is the contest's floor, so numbers could be meant either way.
    is_binary = kind == "board" and is_whole and array.min() >= 0 and array.max() <= 1
    if is_binary or (array.dtype.kind == "b" and kind in ("board", "plan")):
        symbols: NDArray[np.uint8] = array.astype(np.uint8) * np.uint8(ord(".") - ord("#")) + np.uint8(ord("#"))
        return symbols
    return None


def characters_of(array: NDArray[Any]) -> NDArray[np.uint8] | None:
    """None unless each cell is one character of those that a map may have."""
    native = np.ascontiguousarray(array, array.dtype.newbyteorder("="))
    codes = native.view(np.uint32 if array.dtype.kind == "U" else np.uint8).reshape(*array.shape, -1)
    first = codes[..., 0]
    if codes[..., 1:].any() or first.max() >= len(IS_SYMBOL):
        return None
    symbols = first.astype(np.uint8)
    return symbols if IS_SYMBOL[symbols].all() else None


def with_ends(symbols: NDArray[np.uint8], end: str) -> NDArray[np.uint8]:
    """With `end` after each row."""
    ended = np.full((*symbols.shape[:-1], symbols.shape[-1] + 1), ord(end), np.uint8)
    ended[..., :-1] = symbols
    return ended


def array_of_rows(rows: list[str]) -> NDArray[np.str_]:
    return np.array(rows).view("U1").reshape(len(rows), -1)


def array_of_grid(grid: bytes) -> NDArray[np.int32]:
    """The grid is little-endian numbers: how many dimensions it has, its shape, and then its values."""
    numbers = np.frombuffer(grid, "<i4")
    first_value = 1 + numbers[0]
    return numbers[first_value:].reshape(numbers[1:first_value]).astype(np.int32)
