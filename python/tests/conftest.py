import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def command():
    """Runs the command that was installed with the package."""

    def run(*arguments, stdin=""):
        program = Path(sys.executable).with_name("gridcover")
        return subprocess.run(
            [program, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8", check=False
        )

    return run


@pytest.fixture
def command_json(command):
    return lambda *arguments, stdin="": json.loads(command(*arguments, "--json", stdin=stdin).stdout)


@pytest.fixture
def long_quote():
    """Keywords for a placement that stays unproven for far longer than any test."""
    return {"map": ROOT / "examples/office.png", "width": "24m", "min_wall": "3cells", "range": "3m", "budget": 40}
