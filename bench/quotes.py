#!/usr/bin/env python3
"""Quotes two floors of 1,000 square metres, each with three models and ten zones, and prints the gaps that remain."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

# A wall's x, y, width and height in metres, from the top left of a page of 42 x 27.
Wall = tuple[float, float, float, float]
OUTER: list[Wall] = [(0.8, 0.8, 40.4, 0.2), (0.8, 26, 40.4, 0.2), (0.8, 0.8, 0.2, 25.4), (41, 0.8, 0.2, 25.4)]

MODELS = """name,price,fov,vfov,pixels,range
dome,119.90,100,55,2560,12
bullet,169.00,50,28,2688,20
fisheye,389.00,360,,4000,8
"""

ZONES = """name,kind,x1,y1,x2,y2,density,views,required,height
entrance,watch,19,1.2,22,2.7,identify,,yes,
till,watch,3,3,6,4.5,recognise,2,yes,
goods door,watch,38.5,22,40.5,24,recognise,,yes,
safe,watch,2,23,3.5,24.5,recognise,,,
toilet,private,38,1,41,4,,,,
front,no-mount,24,1,34,1.5,,,,
plant,ignore,10,24,13,26,,,,
counter,obstacle,3,5,7,5.8,,,,1
shelves A,obstacle,14,6,14.8,11,,,,1.9
shelves B,obstacle,26,17,26.8,22,,,,1.9
"""


def store() -> list[Wall]:
    """One hall with pillars, a stockroom and a toilet."""
    pillars = [(x, y, 0.4, 0.4) for x in (9, 17, 25, 33) for y in (9, 17)]
    rooms = [(34, 1, 0.2, 6), (34, 8.2, 0.2, 2), (34, 10, 7, 0.2), (37.8, 22.8, 0.2, 3.2), (37.8, 22.8, 3.2, 0.2)]
    return [*OUTER, *pillars, *rooms]


def offices() -> list[Wall]:
    """Five rooms on each side of a corridor, each with a doorway."""
    walls = store()[-2:]
    for left in range(1, 41, 8):
        walls += [(left + 7.8, 1, 0.2, 11), (left + 7.8, 15, 0.2, 11)]
        for y in (11.8, 15):
            walls += [(left, y, 3, 0.2), (left + 4, y, 4, 0.2)]
    return [*OUTER, *walls]


def drawing(walls: list[Wall]) -> str:
    """At 1:100."""
    shapes = "".join(f'<rect x="{x}" y="{y}" width="{width}" height="{height}"/>' for x, y, width, height in walls)
    page = 'xmlns="http://www.w3.org/2000/svg" width="420mm" height="270mm" viewBox="0 0 42 27"'
    return f'<svg {page}><g id="walls">{shapes}</g></svg>'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--seconds", nargs="+", default=["2", "30"], help="the time limits to try")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        plan = Path(folder, "plan.svg")
        zones = Path(folder, "zones.csv")
        zones.write_text(ZONES)
        models = Path(folder, "models.csv")
        models.write_text(MODELS)
        for floor in (store, offices):
            plan.write_text(drawing(floor()))
            for seconds in arguments.seconds:
                command = [arguments.binary, "cameras", "place", plan, "--paper-scale", "1:100", "--zones", zones]
                command += ["--models", models, "--density", "observe", "--mount-height", "2.8m"]
                command += ["--time-limit", seconds, "--json", "--quiet"]
                answer = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
                gap = 1 - answer["bound"] / answer["price"]
                print(f"{floor.__name__}, {seconds} s: price {answer['price']}, bound {answer['bound']}, gap {gap:.1%}")


if __name__ == "__main__":
    main()
