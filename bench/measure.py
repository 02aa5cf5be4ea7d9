"""Times gridcover and its peers as processes, with their peak memory. It needs a Unix."""

import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
WORK = BENCH / ".work"
GRIDCOVER = BENCH.parent / "target/release/gridcover"

# A child starts with its parent's peak memory, so a small process starts the one that is measured.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, _, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
"""


@dataclass
class Result:
    """`answer` is None unless it is proven."""

    answer: str | None
    seconds: float
    megabytes: float


def megabytes(peak: int) -> float:
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def install() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=BENCH.parent, check=True)
    if not (WORK / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", WORK], check=True)
        subprocess.run([WORK / "bin/pip", "install", "--quiet", "-r", BENCH / "requirements.txt"], check=True)
        (WORK / "ready").touch()


def gridcover(arguments: list[str]) -> Result:
    """The whole process, reading and printing included."""
    command = [sys.executable, "-S", "-c", LAUNCHER, str(GRIDCOVER), *arguments, "--json", "--quiet"]
    with (WORK / "answer.json").open("w") as sink:
        seconds, peak = subprocess.run(command, stdout=sink, stderr=subprocess.PIPE, check=True).stderr.split()[-2:]
    report = json.loads((WORK / "answer.json").read_text())
    is_proven = report["status"] not in ("feasible", "stopped")
    answer = str(report.get("count", report.get("blind", report["status"])))
    return Result(answer if is_proven else None, float(seconds), megabytes(int(peak)))


def peer(name: str, question: str, path: Path, seconds: float, pieces: list[str]) -> Result:
    """The solve call alone. A peer with no time limit of its own is killed."""
    command = [str(WORK / "bin/python"), str(BENCH / "peers.py"), name, question, str(path), str(seconds), *pieces]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        if process.stdout is None or process.stdout.readline() != "ready\n":
            sys.exit(f"{name} could not be set up")
        start, timer = time.perf_counter(), threading.Timer(seconds + 0.5, process.kill)
        timer.start()
        words = process.stdout.read().split() or ["-", str(time.perf_counter() - start)]
        timer.cancel()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss if process.returncode is None else 0
    return Result(None if words[0] == "-" else words[0], float(words[1]), megabytes(peak))
