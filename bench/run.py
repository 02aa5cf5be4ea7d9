#!/usr/bin/env python3
"""Makes the inputs, installs the peers, checks that all answers agree, and prints the performance page's tables."""

import argparse
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field

import inputs
import measure
from measure import Result

Maker = Callable[[int], inputs.Rows]


@dataclass
class Case:
    name: str
    make: Maker
    pieces: list[str] = field(default_factory=list)
    is_seeded: bool = True


def cameras(side: int, count: int, walls: float, types: str = "12345") -> Case:
    kind = "" if types == "12345" else " of types 1 and 2"
    name = f"{side} x {side}, {walls:.0%} walls, {count:,} cameras{kind}"
    return Case(name, lambda seed: inputs.cameras(side, count, walls, types, seed))


def towers(across: int) -> Case:
    def block(seed: int) -> inputs.Rows:
        command = [str(measure.GRIDCOVER), "judge", "gen", "towers", "--kind", "hard", "--seed", str(seed)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[2:]

    def make(seed: int) -> inputs.Rows:
        return inputs.walled_blocks([block(100 * seed + 2 * index + 1) for index in range(8)], across, seed)

    return Case(f"towers, {101 * across - 1} x {101 * across - 1}", make)


def holed(side: int) -> Case:
    return Case(f"L-trominoes, {side} x {side}, 3% holes", lambda seed: inputs.holed(side, 0.03, seed))


def rectangle(height: int, width: int, pieces: str) -> Case:
    return Case(f"`{pieces}`, {height} x {width}", lambda _: inputs.rectangle(height, width), [pieces], False)


CAMERA_MAPS = [
    cameras(512, 10_000, 0.1),
    cameras(512, 3000, 0.02),
    cameras(256, 256, 0),
    cameras(256, 2000, 0.05, "12"),
    cameras(64, 60, 0, "12"),
]
RACES = [
    ("cameras aim", ["CP-SAT", "CP-SAT, all cores", "HiGHS"], CAMERA_MAPS),
    ("towers aim", ["CaDiCaL"], [towers(1), towers(10)]),
    ("tiles find", ["CaDiCaL"], [holed(30), holed(100)]),
    (
        "tiles count",
        ["xcover"],
        [
            rectangle(3, 4, "L3"),
            rectangle(9, 9, "L3"),
            rectangle(6, 6, "tetrominoes"),
            rectangle(10, 6, "pentominoes:1"),
        ],
    ),
]
GROWTH = [
    ("towers aim", towers(12), towers(38)),
    ("cameras aim", cameras(512, 10_000, 0.1), cameras(1620, 100_000, 0.1)),
    ("tiles find", holed(300), holed(950)),
]


def summary(results: list[Result]) -> str:
    times = [result.seconds for result in results if result.answer is not None]
    if not times:
        return "none proven"
    spread = f" ({min(times):.3g}-{max(times):.3g})" if len(times) > 1 else ""
    missed = f", {len(results) - len(times)} unproven" if len(times) < len(results) else ""
    return f"{statistics.median(times):.3g} s{spread}, {max(result.megabytes for result in results):.0f} MB{missed}"


def contest(question: str, peers: list[str], case: Case, seeds: int, seconds: float) -> dict[str, list[Result]]:
    results: dict[str, list[Result]] = {name: [] for name in ["gridcover", *peers]}
    path = measure.WORK / "input.txt"
    for seed in range(1, 1 + (seeds if case.is_seeded else 1)):
        path.write_text(inputs.text(case.make(seed)))
        flags = ["--threads", "1", "--time-limit", str(seconds), *(f"--pieces={pieces}" for pieces in case.pieces)]
        results["gridcover"].append(measure.gridcover([*question.split(), str(path), *flags]))
        for name in peers:
            results[name].append(measure.peer(name, question, path, seconds, case.pieces))
        answers = {name: runs[-1].answer for name, runs in results.items() if runs[-1].answer is not None}
        if len(set(answers.values())) > 1:
            sys.exit(f"the answers differ on {case.name}, seed {seed}: {answers}")
    return results


def beats(theirs: Result, ours: Result) -> bool:
    return theirs.answer is not None and (ours.answer is None or theirs.seconds < ours.seconds)


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n" + "| --- " * len(columns) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="inputs of each random kind")
    parser.add_argument("--seconds", type=float, default=30, help="the limit for each solve")
    options = parser.parse_args()
    measure.install()
    losses = []
    for question, peers, cases in RACES:
        heading(f"`{question}`", "gridcover", *peers)
        for case in cases:
            results = contest(question, peers, case, options.seeds, options.seconds)
            print(f"| {case.name} | " + " | ".join(map(summary, results.values())) + " |", flush=True)
            for name in peers:
                if lost := sum(map(beats, results[name], results["gridcover"])):
                    losses.append(f"- {case.name}: to {name}, on {lost} of {len(results[name])}")
    heading("input", "gridcover", "ten times the cells")
    for question, *sizes in GROWTH:
        runs = [contest(question, [], case, options.seeds, options.seconds)["gridcover"] for case in sizes]
        print(f"| {sizes[0].name} | " + " | ".join(map(summary, runs)) + " |", flush=True)
    print("\nCases that gridcover loses:\n\n" + ("\n".join(losses) or "None."))


if __name__ == "__main__":
    main()
