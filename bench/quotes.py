#!/usr/bin/env python3
"""Quotes floors of 1,000 square metres, and of ten times that, with 20 models and ten zones, and prints the gaps."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A wall's x, y, width and height in metres, from the top left of a page of 42 x 27.
Wall = tuple[float, float, float, float]
OUTER: list[Wall] = [(0.8, 0.8, 40.4, 0.2), (0.8, 26, 40.4, 0.2), (0.8, 0.8, 0.2, 25.4), (41, 0.8, 0.2, 25.4)]


def models() -> str:
    """Twenty, of which seven are varifocal. Their prices rise with their pixels."""
    lenses = [("100", 15, 0), ("80", 18, 6), ("50", 25, 24), ("30-100", 25, 70)]
    sensors = [("1920x1080", 79), ("2560x1440", 112), ("2880x1620", 139), ("3840x2160", 205)]
    rows = [(fov, pixels, reach, base + more, "") for pixels, base in sensors for fov, reach, more in lenses]
    rows += [("12-40", pixels, 40, base + 125, "") for pixels, base in sensors[:3]]
    rows += [("", "4000", 8, 389, "fisheye")]
    lines = [f"model {number},{','.join(map(str, row))}\n" for number, row in enumerate(rows, 1)]
    return "name,fov,pixels,range,price,projection\n" + "".join(lines)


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


def drawing(walls: list[Wall], copies: int) -> str:
    """At 1:100, in two rows of copies if there are several. The zones lie in the one at the bottom left."""
    across = max(copies // 2, 1)
    corners = [(42 * (copy % across), 27 * (copy // across)) for copy in range(copies)]
    shapes = "".join(
        f'<rect x="{left + x}" y="{top + y}" width="{width}" height="{height}"/>'
        for left, top in corners
        for x, y, width, height in walls
    )
    width, height = 42 * across, 27 * (copies // across)
    page = f'xmlns="http://www.w3.org/2000/svg" width="{width}cm" height="{height}cm" viewBox="0 0 {width} {height}"'
    return f'<svg {page}><g id="walls">{shapes}</g></svg>'


def quote(binary: Path, folder: Path, seconds: float) -> str:
    command: list[str | Path] = [binary, "cameras", "place", folder / "plan.svg", "--paper-scale", "1:100"]
    command += ["--zones", folder / "zones.csv", "--models", folder / "models.csv", "--density", "observe"]
    command += ["--mount-height", "2.8m", "--time-limit", str(seconds), "--json", "--quiet"]
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        answer = json.load(process.stdout or sys.stdin)
        megabytes = os.wait4(process.pid, 0)[2].ru_maxrss // 1024
    cost = f"{time.monotonic() - start:.1f} s, {megabytes} MB"
    if "price" not in answer:
        return f"{answer['status']}, {cost}"
    gap = 1 - answer["bound"] / answer["price"]
    return f"price {answer['price']}, bound {answer['bound']}, gap {gap:.1%}, {answer['sites']} sites, {cost}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--seconds", nargs="+", type=float, default=[2.5, 30], help="the time limits to try")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "zones.csv").write_text(ZONES)
        (folder / "models.csv").write_text(models())
        for floor in (store, offices):
            trials = [(1, seconds) for seconds in arguments.seconds] + [(10, 10 * arguments.seconds[0])]
            for copies, seconds in trials:
                (folder / "plan.svg").write_text(drawing(floor(), copies))
                print(f"{copies} x {floor.__name__}, limit {seconds:g} s: {quote(arguments.binary, folder, seconds)}")


if __name__ == "__main__":
    main()
