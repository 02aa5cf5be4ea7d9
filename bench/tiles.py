#!/usr/bin/env python3
"""Times families, wrapped dominoes, lists, seeds, shards and burrs on one thread, and prints the table."""

import argparse
import subprocess
import time

import measure

BURR = measure.BENCH.parent / "examples/burr.xmpuzzle"

QUESTIONS = [
    "count --rect 12x12 --pieces rectangles",
    "count --rect 24x24 --pieces rectangles",
    "count --rect 24x24 --pieces rectangles --mod 1000000007",
    "count --rect 16x16 --pieces squares",
    "count --rect 20x20 --pieces squares",
    "count --rect 7x7 --pieces 7-ominoes",
    "count --rect 8x8 --pieces 8-ominoes",
    "count --rect 40x40 --pieces domino --wrap torus",
    "count --rect 15x15 --pieces Y5",
    "count --box 3x4x5 --pieces pentominoes:1",
]
SEEDS = 20
SHARDS = 8


def solve(question: str, *more: str) -> measure.Result:
    return measure.gridcover(["tiles", *question.split(), *more, "--threads", "1"])


def seconds_to_print(question: str) -> float:
    """For what does not print one answer as JSON."""
    start = time.perf_counter()
    command = [str(measure.GRIDCOVER), "tiles", *question.split(), "--threads", "1", "--quiet"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def print_row(work: str, result: measure.Result) -> None:
    print(f"| {work} | {result.seconds:.2g} s | {result.megabytes:.0f} MB |", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    measure.WORK.mkdir(exist_ok=True)
    print("| `gridcover tiles` | time | memory |\n| --- | --- | --- |")
    for question in QUESTIONS:
        print_row(f"`{question}`", solve(question))

    finding = "find --rect 15x15 --pieces Y5"
    results = [solve(finding, "--seed", str(seed)) for seed in range(SEEDS)]
    print_row(f"`{finding}`, the slowest of {SEEDS} seeds", max(results, key=lambda result: result.seconds))
    print_row("`disassemble examples/burr.xmpuzzle`", solve("disassemble", str(BURR)))

    listing = "list --rect 8x8 --pieces domino --limit 13000000"
    print(f"| `{listing}` | {seconds_to_print(listing):.2g} s | |", flush=True)

    for question in ("count --rect 24x24", "count --rect 12x12 --pieces tetrominoes"):
        whole = seconds_to_print(question)
        shards = sum(seconds_to_print(f"{question} --shard {shard + 1}/{SHARDS}") for shard in range(SHARDS))
        print(f"| `{question}`, whole and as {SHARDS} shards added up | {whole:.2g} and {shards:.2g} s | |", flush=True)


if __name__ == "__main__":
    main()
