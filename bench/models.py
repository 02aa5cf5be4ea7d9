"""The problems as a careful user would give them to a general solver."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from inputs import Rows

Cell = tuple[int, int]
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

# For each type of camera: its independent choices, and the directions that each option looks in.
CHOICES = {
    "1": [[{0}, {1}, {2}, {3}]],
    "2": [[{0, 2}, {1, 3}]],
    "3": [[{0}, {2}], [{1}, {3}]],
    "4": [[{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}]],
}
SHAPES = {
    "L3": "XX/X.",
    "tetrominoes": "XXXX XX/XX XXX/.X. XXX/X.. .XX/XX.",
    "pentominoes": ".XX/XX./.X. XXXXX XXXX/X... XXX./..XX XXX/XX. XXX/.X./.X. X.X/XXX X../X../XXX X../XX./.XX "
    ".X./XXX/.X. XXXX/.X.. XX./.X./.XX",
}


def find(rows: Rows, symbols: str) -> list[Cell]:
    return [(row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line) if symbol in symbols]


def ray(rows: Rows, start: Cell, direction: int, wall: str) -> Iterator[Cell]:
    (row, col), (down, across) = start, STEPS[direction]
    while 0 <= (row := row + down) < len(rows) and 0 <= (col := col + across) < len(rows[0]):
        if rows[row][col] == wall:
            return
        yield row, col


@dataclass
class Program:
    """Minimise `constant` plus the costs of the true variables, with one of each choice and one of each clause."""

    costs: list[int]
    choices: list[list[int]]
    clauses: list[list[int]]
    constant: int


def camera_program(rows: Rows) -> Program:
    """Cells that the same options see are merged, and those that one choice alone decides become its costs."""
    program = Program([], [], [], 0)
    seers: dict[Cell, list[int]] = {cell: [] for cell in find(rows, "0")}
    owners: list[int] = []
    for camera in find(rows, "5"):
        for cell in (cell for direction in range(4) for cell in ray(rows, camera, direction, "6")):
            seers.pop(cell, None)
    for camera in find(rows, "1234"):
        for options in CHOICES[rows[camera[0]][camera[1]]]:
            for looks in options:
                for cell in (cell for direction in looks for cell in ray(rows, camera, direction, "6")):
                    seers.get(cell, []).append(len(owners))
                owners.append(len(program.choices))
            program.choices.append(list(range(len(owners) - len(options), len(owners))))
    program.costs = [0] * len(owners)
    for seen_by, cells in Counter(map(tuple, seers.values())).items():
        if not seen_by:
            program.constant += cells
        elif owners[seen_by[0]] == owners[seen_by[-1]]:
            for option in set(program.choices[owners[seen_by[0]]]) - set(seen_by):
                program.costs[option] += cells
        else:
            program.clauses.append([*seen_by, len(program.costs)])
            program.costs.append(cells)
    return program


def tower_clauses(rows: Rows) -> list[list[int]]:
    """Two booleans for each tower: a clause for each clone, and one for each shot that would hit a tower."""
    clauses, shooters = [], defaultdict(list)
    for number, tower in enumerate(find(rows, "T")):
        for direction, shot in enumerate([2 * number + 1, 2 * number + 2, -2 * number - 1, -2 * number - 2]):
            for row, col in ray(rows, tower, direction, "#"):
                if rows[row][col] == "T":
                    clauses.append([-shot])
                    break
                shooters[row, col].append(shot)
    return clauses + [shooters[clone] for clone in find(rows, "n")]


def orientations(drawing: str) -> set[tuple[Cell, ...]]:
    cells, found = find(drawing.split("/"), "X"), set()
    for turn in range(8):
        cells = sorted((col, row if turn == 4 else -row) for row, col in cells)
        found.add(tuple((row - cells[0][0], col - cells[0][1]) for row, col in cells))
    return found


def placements(rows: Rows, pieces: str) -> list[list[int]]:
    """An exact cover. Its items are the free cells, and for a list that ends in ':1', the pieces."""
    items = {cell: item for item, cell in enumerate(find(rows, "."))}
    name, _, copies = pieces.partition(":")
    shapes = [(kind, shape) for kind, drawing in enumerate(SHAPES[name].split()) for shape in orientations(drawing)]
    options = []
    for top, left in items:
        for kind, shape in shapes:
            cells = [(top + row, left + col) for row, col in shape]
            if all(cell in items for cell in cells):
                options.append([items[cell] for cell in cells] + ([len(items) + kind] if copies else []))
    return options
