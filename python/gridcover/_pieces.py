"""Python's pieces as the list that the solver reads: names, arrays and lists of cells, each perhaps with its copies."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from ._errors import refusal

KEYWORD = "pieces"
REMEDY = "give a name, an array of booleans, a list of cells, or a list of those; a file goes in pieces_file="

# A drawing of more cells than this would be refused by the solver, after it had filled the memory.
MOST_DRAWN = 1 << 24


def piece_list(pieces: Any) -> str:
    is_several = isinstance(pieces, list | tuple) and not is_one_shape(pieces) and not has_copies(pieces)
    return ",".join(map(entry, pieces if is_several else [pieces]))


def is_numbers(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and all(isinstance(part, Integral) for part in value)


def is_one_shape(value: Any) -> bool:
    """Whether it is a list of cells or of rows, and not of pieces."""
    return isinstance(value, list | tuple | set | frozenset) and len(value) > 0 and all(map(is_numbers, value))


def has_copies(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], Integral | range)


def entry(piece: Any) -> str:
    if isinstance(piece, str):
        return piece
    if has_copies(piece):
        shape, copies = piece
        return (
            f"{entry(shape)}:{copies.start}-{copies.stop - 1}"
            if isinstance(copies, range)
            else f"{entry(shape)}:{copies}"
        )
    if hasattr(piece, "__array__"):
        return drawing(cells_of_array(piece))
    if is_one_shape(piece):
        return drawing(cells_of_list(list(piece)))
    raise refusal(KEYWORD, f"a {type(piece).__name__} is not a piece", REMEDY)


def cells_of_array(given: Any) -> list[tuple[int, ...]]:
    import numpy as np

    array = np.asarray(given)
    if array.ndim not in (2, 3) or array.dtype.kind not in "biu" or np.ma.is_masked(given):
        raise refusal(KEYWORD, f"an array of {array.dtype} in {array.ndim} dimensions is not a piece", REMEDY)
    if array.ndim == 2 and array.dtype.kind != "b":
        return cells_of_list(array.tolist())
    if not np.isin(array, (0, 1)).all():
        raise refusal(KEYWORD, "this array has other values than 0 and 1", REMEDY)
    return [tuple(cell) for cell in np.argwhere(array).tolist()]


def cells_of_list(items: list[Sequence[int]]) -> list[tuple[int, ...]]:
    """The items are cells, or else the rows of a drawing in 0 and 1."""
    cells = [tuple(map(int, item)) for item in items]
    widths = {len(cell) for cell in cells}
    may_be_cells = widths in ({2}, {3}) and len(set(cells)) == len(cells) and not isinstance(items[0][0], bool)
    may_be_rows = len(widths) == 1 and all(number in (0, 1) for cell in cells for number in cell)
    # Cells come as tuples, and nobody draws an empty row.
    if may_be_cells and (not may_be_rows or isinstance(items[0], tuple) or not all(map(any, cells))):
        return cells
    if may_be_cells:
        raise refusal(
            KEYWORD, f"{items} may be cells, or rows of 0 and 1", "give tuples for cells, or booleans for rows"
        )
    if not may_be_rows:
        raise refusal(KEYWORD, "these are not distinct cells of 2 numbers each, or of 3", REMEDY)
    return [(row, col) for row, numbers in enumerate(cells) for col, number in enumerate(numbers) if number]


def drawing(cells: list[tuple[int, ...]]) -> str:
    if not cells:
        raise refusal(KEYWORD, "a piece has no cells", REMEDY)
    spots = {(*cell, 0)[:3] for cell in cells}
    # Even shifts keep each triangle pointing the same way.
    rows, cols, layers = (range(min(axis) // 2 * 2, max(axis) + 1) for axis in zip(*spots, strict=True))
    if len(rows) * len(cols) * len(layers) > MOST_DRAWN:
        raise refusal(KEYWORD, "a piece's cells lie too far apart", "give a smaller piece")
    layers = range(min(layer for _, _, layer in spots), layers.stop)
    drawn = []
    for layer in layers:
        drawn.append("/".join("".join("#" if (row, col, layer) in spots else "." for col in cols) for row in rows))
    return "|".join(drawn)
