"""Count, find, sample and pack tilings, and play puzzles, with polyominoes and their kin.

A board is a size such as "6x10", (3, 4, 5) or "aztec:10"; a Path; the text itself; a list of rows; or an array whose true
cells are free. A piece is a name, an array or a list of cells, or a pair of one of those and its copies.
"""

# python/keywords.py writes the keywords of these functions.

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Literal

from ._answer import Answer, Destination
from ._asking import ask, ask_for_stream
from ._help import command
from ._inputs import Board, Length, Names, Pieces, Size, Text
from ._shards import ask_in_shards
from ._stream import Stream
from ._waiting import Listener

__all__ = [
    "challenge",
    "combine",
    "count",
    "disassemble",
    "find",
    "hint",
    "list",
    "pack",
    "pieces",
    "recurrence",
    "sample",
]


@command("tiles count")
def count(
    board: Board | None = None,
    *,
    gaps: bool = False,
    sizes: str | range | None = None,
    mod: int | None = None,
    up_to_symmetry: bool = False,
    up_to_rotation: bool = False,
    by: str | None = None,
    shard: str | tuple[int, int] | None = None,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    wrap: Literal["cylinder", "torus"] | None = None,
    leave: Names | None = None,
    laid: bool = False,
    shards: int | None = None,
    executor: Executor | None = None,
    checkpoint: Destination | None = None,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """The exact `count` of the tilings. A family of boards gives a Stream, with an answer for each size.

    `shards` splits the work into that many shares. They run on `executor` if there is one, and are kept in the folder
    `checkpoint`, so that a second run does only the rest.

    >>> from gridcover import tiles
    >>> tiles.count("6x10", pieces="pentominoes:1", up_to_symmetry=True).count
    2339
    >>> {term.n: term.count for term in tiles.count("2Nx2N", pieces="domino", sizes=range(1, 4))}
    {1: 2, 2: 36, 3: 6728}
    """
    return ask_in_shards("tiles count", locals())


@command("tiles find")
def find(
    board: Board | None = None,
    *,
    gaps: bool = False,
    sizes: str | range | None = None,
    cell: Length | None = None,
    clearance: Length | None = None,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    wrap: Literal["cylinder", "torus"] | None = None,
    leave: Names | None = None,
    laid: bool = False,
    model: Destination | None = None,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """One tiling, as its `pieces`, or else the `reason` why there is none.

    >>> from gridcover import tiles
    >>> tiles.find(["..", ".#"]).pieces
    [{'name': 'L3', 'cells': [[0, 0], [0, 1], [1, 0]]}]
    >>> tiles.find("10x10", pieces="T4").status
    'infeasible'
    """
    return ask("tiles find", locals())


@command("tiles list")
def list(
    board: Board | None = None,
    *,
    gaps: bool = False,
    limit: int | None = None,
    up_to_symmetry: bool = False,
    up_to_rotation: bool = False,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    wrap: Literal["cylinder", "torus"] | None = None,
    leave: Names | None = None,
    laid: bool = False,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Stream:
    """Every tiling, as it is found. `image` gets a contact sheet once the stream has ended.

    >>> from gridcover import tiles
    >>> sorted(str(tiling) for tiling in tiles.list("2x2", pieces="domino"))
    ['aa/bb', 'ab/ab']
    """
    return ask_for_stream("tiles list", locals())


@command("tiles sample")
def sample(
    board: Board | None = None,
    *,
    gaps: bool = False,
    samples: int | None = None,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    wrap: Literal["cylinder", "torus"] | None = None,
    leave: Names | None = None,
    laid: bool = False,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Stream:
    """Tilings that are drawn uniformly at random. The same seed gives the same ones.

    >>> from gridcover import tiles
    >>> [len(tiling.pieces) for tiling in tiles.sample("aztec:5", pieces="domino", samples=3)]
    [30, 30, 30]
    """
    return ask_for_stream("tiles sample", locals())


@command("tiles pack")
def pack(
    board: Board | None = None,
    *,
    sizes: str | range | None = None,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    leave: Names | None = None,
    laid: bool = False,
    export: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """Has as many cells `covered` as can be, with a proven `bound`.

    >>> from gridcover import tiles
    >>> tiles.pack("9x9", pieces="X5").covered
    50
    """
    return ask("tiles pack", locals())


@command("tiles hint")
def hint(
    board: Board | None = None,
    *,
    gaps: bool = False,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    leave: Names | None = None,
    laid: bool = False,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """The next piece for a half-solved position, or else which piece to `lift`.

    >>> from gridcover import tiles
    >>> tiles.hint(["AA.", "A.."]).pieces[0].cells
    [[0, 2], [1, 1], [1, 2]]
    """
    return ask("tiles hint", locals())


@command("tiles challenge")
def challenge(
    board: Board | None = None,
    *,
    gaps: bool = False,
    cell: Length | None = None,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    leave: Names | None = None,
    laid: bool = False,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """The `clues` to lay so that exactly one solution remains. Its picture is a sheet to print.

    >>> from gridcover import tiles
    >>> len(tiles.challenge("2x3").clues)
    1
    """
    return ask("tiles challenge", locals())


@command("tiles disassemble")
def disassemble(
    board: Board | None = None,
    *,
    gaps: bool = False,
    shard: str | tuple[int, int] | None = None,
    cell: Length | None = None,
    clearance: Length | None = None,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    leave: Names | None = None,
    laid: bool = False,
    shards: int | None = None,
    executor: Executor | None = None,
    checkpoint: Destination | None = None,
    model: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """How many `assemblies` of cubes there are, how many `solutions` come apart, and the `moves` of the hardest.

    It takes `shards` as `count` does.

    >>> from gridcover import tiles
    >>> soma = tiles.disassemble((3, 3, 3), pieces="soma:1")
    >>> soma.assemblies, soma.solutions, soma.level
    (240, 240, [1])
    """
    return ask_in_shards("tiles disassemble", locals())


@command("tiles recurrence")
def recurrence(
    board: str | None = None,
    *,
    gaps: bool = False,
    pieces: Pieces | None = None,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    rect: Size | None = None,
    box: Size | None = None,
    shape: str | None = None,
    wrap: Literal["cylinder", "torus"] | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """A strip's shortest linear recurrence, proven, as the `numerator` and `denominator` of its generating function.

    >>> from gridcover import tiles
    >>> tiles.recurrence("2xN", pieces="domino").denominator
    [1, -1, -1]
    """
    return ask("tiles recurrence", locals())


@command("tiles combine")
def combine(
    records: Iterable[Answer | Text] | Text,
    *,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """The `count` from the records of all its shards.

    >>> from gridcover import tiles
    >>> tiles.combine(tiles.count("9x9", shard=(shard, 3)) for shard in (1, 2, 3)).count
    1193600
    """
    return ask("tiles combine", locals())


@command("tiles pieces")
def pieces(
    pieces: Pieces | None = None,
    *,
    pieces_file: Text | None = None,
    moves: Literal["all", "rotate", "none"] | None = None,
    lattice: Literal["square", "cube", "hex", "triangle", "prism", "sphere"] | None = None,
    problem: int | None = None,
    cell: Length | None = None,
    clearance: Length | None = None,
    model: Destination | None = None,
    image: Destination | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    quiet: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """What a piece list means: the `pieces`, and their picture.

    >>> from gridcover import tiles
    >>> [piece.name for piece in tiles.pieces("tetrominoes").pieces]
    ['I4', 'O4', 'T4', 'L4', 'S4']
    """
    return ask("tiles pieces", locals())
