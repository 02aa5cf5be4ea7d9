"""Seeded maps and boards, as rows of symbols."""

import random

Rows = list[str]


def text(rows: Rows) -> str:
    return f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n"


def rectangle(height: int, width: int) -> Rows:
    return ["." * width] * height


def cameras(side: int, count: int, walls: float, types: str, seed: int) -> Rows:
    rng = random.Random(seed)
    cells = rng.choices("06", (1 - walls, walls), k=side * side)
    for place in rng.sample(range(len(cells)), count):
        cells[place] = rng.choice(types)
    return ["".join(cells[start : start + side]) for start in range(0, len(cells), side)]


def holed(side: int, share: float, seed: int) -> Rows:
    """Holes that keep apart from each other and the edge, so that L-trominoes can tile the rest."""
    spots = [(row, col) for row in range(3, side - 3, 3) for col in range(3, side - 3, 3)]
    count = round(share * side * side)
    holes = set(random.Random(seed).sample(spots, count + (side * side - count) % 3))
    return ["".join("#" if (row, col) in holes else "." for col in range(side)) for row in range(side)]


def walled_blocks(blocks: list[Rows], across: int, seed: int) -> Rows:
    """A square of `across` by `across` equal blocks, picked at random, with walls between them."""
    rng = random.Random(seed)
    rows: Rows = []
    for _ in range(across):
        rows += ["#".join(parts) for parts in zip(*rng.choices(blocks, k=across), strict=True)]
        rows.append("#" * len(rows[0]))
    return rows[:-1]
