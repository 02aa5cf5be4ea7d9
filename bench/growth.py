#!/usr/bin/env python3
"""Times polycubes, plan cleaning and quotes at one size and at ten times that, and prints the table."""

import argparse
import json

import measure
from quotes import Wall

# In metres.
ROOM = (5.0, 4.0)
CORRIDOR = 2.0
WALL = 0.2

MODELS = """name,price,fov,vfov,pixels,range
dome,119.90,100,55,2560,12
bullet,169.00,50,28,2688,20
fisheye,389.00,360,,4000,8
"""


def offices(corridors: int, rooms: int) -> str:
    """A drawing at 1:100. A hall runs down its left side, past the end of each corridor."""
    depth = 2 * ROOM[1] + CORRIDOR
    width = CORRIDOR + rooms * ROOM[0]
    height = corridors * depth
    walls: list[Wall] = [(0, 0, width, WALL), (0, height, width, WALL), (0, 0, WALL, height)]
    walls.append((width, 0, WALL, height + WALL))
    for top in (corridor * depth for corridor in range(corridors)):
        walls.append((CORRIDOR, top, width - CORRIDOR, WALL))
        for left in (CORRIDOR + room * ROOM[0] for room in range(rooms)):
            walls += [(left, top, WALL, ROOM[1]), (left, top + depth - ROOM[1], WALL, ROOM[1])]
            for y in (top + ROOM[1] - WALL, top + depth - ROOM[1]):
                walls += [(left, y, 2, WALL), (left + 3, y, ROOM[0] - 3, WALL)]
    shapes = "".join(
        f'<rect x="{x + 1}" y="{y + 1}" width="{across}" height="{down}"/>' for x, y, across, down in walls
    )
    page = f'width="{10 * (width + 2)}mm" height="{10 * (height + 2)}mm" viewBox="0 0 {width + 2} {height + 2}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{shapes}</svg>'


def timed(arguments: list[str], seconds: str) -> str:
    result = measure.gridcover([*arguments, "--time-limit", seconds])
    report = json.loads((measure.WORK / "answer.json").read_text())
    verdict = "" if result.answer is not None else f", {report['status']}"
    if report["status"] == "feasible":
        verdict = f", a gap of {1 - report['bound'] / report['price']:.1%}"
    return f"{result.seconds:.2g} s, {result.megabytes:.0f} MB{verdict}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", default="9", help="the limit for each solve")
    seconds = parser.parse_args().seconds
    measure.WORK.mkdir(exist_ok=True)
    models = measure.WORK / "models.csv"
    models.write_text(MODELS)
    plans = []
    for name, drawing in (("small", offices(1, 3)), ("large", offices(3, 11))):
        path = measure.WORK / f"{name}.svg"
        path.write_text(drawing)
        plans.append([str(path), "--paper-scale", "1:100"])
    quote = ["--models", str(models), "--density", "observe", "--mount-height", "2.8m"]
    cases = {
        "Soma pieces, unlimited, in 21 x 21 x 21": [
            ["tiles", "find", "--box", box, "--pieces", "soma"] for box in ("21x21x21", "45x45x46")
        ],
        "clean a drawing of 170 m² of offices": [["cameras", "show", *plan] for plan in plans],
        "quote those offices, with 3 models": [["cameras", "place", *plan, *quote] for plan in plans],
    }
    print("| input | gridcover | ten times the size |\n| --- | --- | --- |")
    for name, commands in cases.items():
        print(f"| {name} | " + " | ".join(timed(command, seconds) for command in commands) + " |", flush=True)


if __name__ == "__main__":
    main()
