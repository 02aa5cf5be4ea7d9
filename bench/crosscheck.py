#!/usr/bin/env python3
"""crosscheck.py BINARY [INSTANCES [SEED]]: holds gridcover's answers to what HiGHS makes of its exported models."""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import highspy

PIECES = ["L3", "domino", "T4", "S4,I3", "Y5", "O4,L3:0-2", "L4:2,I3,domino:1-3", "X.X,L3", "tetrominoes:0-1", "X5,X:3"]
DLX_PIECES = ["L3", "domino", "L3,I3", "T4,L4,O4:1", "tetrominoes:0-1,domino:1", "X.X,domino,I3:0"]


@dataclass
class Instance:
    arguments: list[str]
    grid: str
    extension: str


def grid(rng: random.Random, low: int, high: int, symbols: str, weights: list[int]) -> str:
    rows, cols = rng.randint(low, high), rng.randint(low, high)
    return f"{rows} {cols}\n" + "".join("".join(rng.choices(symbols, weights, k=cols)) + "\n" for _ in range(rows))


def towers(rng: random.Random, _: Path) -> Instance:
    return Instance(["towers", "aim"], grid(rng, 4, 9, ".#nT", [30, 4, 2, 5]), "cnf")


def most_clones(rng: random.Random, _: Path) -> Instance:
    return Instance(["towers", "aim", "--most"], grid(rng, 8, 20, ".#nT", [20, 12, 25, 3]), "mps")


def rays(rng: random.Random, _: Path) -> Instance:
    return Instance(["cameras", "aim"], grid(rng, 8, 22, "0612345", [150, 15, 4, 4, 3, 2, 1]), "mps")


def floor_cells(plan: str) -> list[tuple[int, int]]:
    rows = plan.splitlines()[1:]
    return [(row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line) if symbol == "."]


def cameras(rng: random.Random, plan: str, count: int, folder: Path) -> list[str]:
    lines = ["row,col,heading,fixed"]
    for row, col in rng.sample(floor_cells(plan), count):
        lines.append(f"{row},{col},{rng.randrange(360)},{int(rng.random() < 0.25)}")
    (folder / "cameras.csv").write_text("\n".join(lines))
    return ["--cameras", str(folder / "cameras.csv")]


def lens(rng: random.Random) -> list[str]:
    fov, reach, headings = rng.choice([50, 90, 200, 360]), rng.choice([3, 5, 7.5]), rng.choice([3, 4, 8])
    return ["--fov", str(fov), "--range", str(reach), "--headings", str(headings)]


def cones(rng: random.Random, folder: Path) -> Instance:
    plan = grid(rng, 8, 18, ".#", [10, 1])
    return Instance(["cameras", "aim", *cameras(rng, plan, 9, folder), *lens(rng)], plan, "mps")


def placement(rng: random.Random, folder: Path) -> Instance:
    plan = grid(rng, 6, 10, ".#", [12, 1])
    goal = rng.choice([["--budget", str(rng.randrange(5))], ["--coverage", rng.choice(["50", "87.5", "100"])]])
    options = [*goal, *lens(rng), "--spacing", rng.choice(["1", "2", "3"])]
    return Instance(["cameras", "place", *options, *cameras(rng, plan, rng.randrange(3), folder)], plan, "mps")


def zones(rng: random.Random, plan: str) -> str:
    """Zones that do not overlap, each on one cell of floor."""
    kinds = [
        f"watch,{rng.choice([60, 125])},{rng.randint(1, 2)},,{rng.choice(['yes', 'no'])},",
        f"watch,,,{rng.randrange(0, 360, 90)},{rng.choice(['yes', 'no'])},",
        f"obstacle,,,,,{rng.choice([1, 2, 2.5])}",
        "private,,,,,",
        "ignore,,,,,",
        "no-mount,,,,,",
    ]
    lines = ["name,row1,col1,row2,col2,kind,density,views,facing,required,height"]
    for (row, col), kind in zip(rng.sample(floor_cells(plan), 4), rng.sample(kinds, 4), strict=True):
        lines.append(f"zone {len(lines)},{row},{col},{row},{col},{kind}")
    return "\n".join(lines)


def quote(rng: random.Random, folder: Path) -> Instance:
    plan = grid(rng, 5, 8, ".#", [12, 1])
    models = ["name,price,fov,vfov,pixels,range"]
    for name, fov in [("wide", 110), ("narrow", 50), ("round", 360)]:
        models.append(f"{name},{rng.randint(80, 300)},{fov},{rng.choice(['', 40])},1920,{rng.choice([3, 5, 8])}")
    (folder / "models.csv").write_text("\n".join(models))
    (folder / "zones.csv").write_text(zones(rng, plan))
    goal = rng.choice([["--money", str(rng.randrange(200, 700))], ["--coverage", rng.choice(["60", "90", "100"])]])
    files = ["--models", str(folder / "models.csv"), "--zones", str(folder / "zones.csv")]
    rules = ["--scale", "1", "--density", "100", "--mount-height", "3", "--headings", "4", "--spacing", "2"]
    return Instance(["cameras", "place", *goal, *files, *rules], plan, "mps")


def pieces(rng: random.Random, lists: list[str]) -> list[str]:
    return ["--pieces", rng.choice(lists), "--moves", rng.choice(["all", "all", "rotate"])]


def packing(rng: random.Random, _: Path) -> Instance:
    """A wall through the board makes separate regions, where a bound is most easily wrong."""
    size, *rows = grid(rng, 5, 9, ".#", [6, 1]).splitlines()
    if rng.random() < 0.6:
        rows[rng.randrange(len(rows))] = "#" * len(rows[0])
    return Instance(["tiles", "pack", *pieces(rng, PIECES)], "\n".join([size, *rows]), "mps")


def gaps(rng: random.Random) -> list[str]:
    return ["--gaps"] if rng.random() < 0.2 else []


def tiling(rng: random.Random, _: Path) -> Instance:
    return Instance(["tiles", "find", *pieces(rng, PIECES), *gaps(rng)], grid(rng, 3, 5, ".#", [15, 1]), "cnf")


def count(rng: random.Random, _: Path) -> Instance:
    return Instance(["tiles", "count", *pieces(rng, DLX_PIECES), *gaps(rng)], grid(rng, 2, 5, ".#", [15, 1]), "dlx")


def new_solver() -> highspy.Highs:
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("mip_rel_gap", 0)
    return solver


def minimum(solver: highspy.Highs) -> int | None:
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(f"HiGHS ended with {status}")
    return round(float(solver.getInfo().objective_function_value))


def solve_mps(path: Path) -> int | None:
    solver = new_solver()
    if solver.readModel(str(path)) != highspy.HighsStatus.kOk:
        raise RuntimeError("HiGHS complains of the file")
    return minimum(solver)


def solve_cnf(path: Path) -> bool:
    header, *clauses = [line.split() for line in path.read_text().splitlines() if not line.startswith("c")]
    if len(clauses) != int(header[3]):
        raise RuntimeError("the header miscounts the clauses")
    solver = new_solver()
    # Column 0 is idle, so that each variable has its own number.
    for _ in range(int(header[2]) + 1):
        solver.addBinary()
    for clause in clauses:
        signs: Counter[int] = Counter()
        for literal in map(int, clause[:-1]):
            signs[abs(literal)] += 1 if literal > 0 else -1
        negated = sum(word.startswith("-") for word in clause)
        solver.addRow(1 - negated, highspy.kHighsInf, len(signs), list(signs), list(signs.values()))
    return minimum(solver) is not None


def count_dlx(path: Path) -> int:
    items, *lines = [line for line in path.read_text().splitlines() if not line.startswith("|")]
    primary = items.split("|")[0].split()
    options = [frozenset(line.split()) for line in lines]

    @cache
    def covers(used: frozenset[str]) -> int:
        item = next((item for item in primary if item not in used), None)
        if item is None:
            return 1
        return sum(covers(used | option) for option in options if item in option and not used & option)

    return covers(frozenset())


def own_value(answer: dict[str, str], extension: str) -> int | None:
    """What the exported model's solution should come to."""
    if extension == "dlx":
        return int(answer["count"])
    if extension == "cnf":
        return answer["status"] == "solved"
    if answer["status"] == "infeasible":
        return None
    reached = int(answer["added" if answer["objective"] == "cameras" else answer["objective"]])
    if answer["status"] != "optimal" or reached != int(answer["bound"]):
        raise RuntimeError("gridcover did not prove its answer")
    return -reached if answer["objective"] == "covered" else reached


KINDS = [towers, most_clones, rays, cones, placement, quote, packing, tiling, count]
SOLVERS: dict[str, Callable[[Path], int | None]] = {"mps": solve_mps, "cnf": solve_cnf, "dlx": count_dlx}


def both_values(binary: str, instance: Instance, folder: Path) -> tuple[int | None, int | None]:
    def run(*more: str) -> str:
        command = [binary, *instance.arguments, "--json", *more]
        ended = subprocess.run(command, input=instance.grid, capture_output=True, text=True, check=False)
        if ended.returncode not in (0, 1):
            raise RuntimeError(ended.stderr)
        return ended.stdout

    model = folder / f"model.{instance.extension}"
    run("--export", str(model))
    return own_value(json.loads(run()), instance.extension), SOLVERS[instance.extension](model)


def main(binary: str, instances: str = "450", first_seed: str = "0") -> None:
    failures = 0
    solvable: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(first_seed), int(first_seed) + int(instances)):
            kind = KINDS[seed % len(KINDS)]
            instance = kind(random.Random(seed), Path(folder))
            try:
                own, theirs = both_values(binary, instance, Path(folder))
                if own != theirs:
                    raise RuntimeError(f"gridcover has {own}, and the model {theirs}")
                solvable[kind.__name__] += bool(own)
            except RuntimeError as error:
                failures += 1
                print(f"seed {seed}: {error}\n{' '.join(instance.arguments)}\n{instance.grid}")
    print(f"{instances} instances, {failures} failed; with an answer other than 0 or none: {dict(solvable)}")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
