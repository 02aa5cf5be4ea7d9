import doctest
import os
import shutil
import subprocess
import sys

import pytest
from gridcover import __name__ as package

MODULES = ["", ".towers", ".cameras", ".tiles", "._answer", "._stream"]
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture(autouse=True)
def in_a_copy(examples, tmp_path, monkeypatch):
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def is_own(value):
    return callable(value) and getattr(value, "__module__", "").startswith(package)


def run(text, name):
    test = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=OPTIONS).run(test)
    assert tried and not failed


@pytest.mark.parametrize("module", MODULES)
def test_the_docstrings_examples_run(module):
    module = sys.modules[package + module]
    described = [module, *(value for value in vars(module).values() if is_own(value))]
    described += [method for value in described if isinstance(value, type) for method in vars(value).values()]
    texts = [text for value in described if ">>>" in (text := getattr(value, "__doc__", None) or "")]
    assert texts
    for text in texts:
        run(text, module.__name__)


def test_the_manuals_examples_run(examples):
    manual = (examples.parent / "docs/python.md").read_text(encoding="utf-8")
    run(manual.replace("```", "\n"), "python.md")


@pytest.mark.parametrize(("script", "printed"), [("quote.py", "648.6"), ("sequence.py", "4 2033502499954")])
def test_the_example_scripts_run(script, printed):
    environment = {**os.environ, "PYTHONUTF8": "1"}
    output = subprocess.check_output([sys.executable, f"examples/{script}"], encoding="utf-8", env=environment)
    assert printed in output
