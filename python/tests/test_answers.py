import copy
import inspect
import json
import pickle
import re
import sys
import typing
from pathlib import Path

import gridcover
import pytest
from gridcover import cameras, tiles, towers

FUNCTIONS = [(module, name) for module in (towers, cameras, tiles) for name in module.__all__]
SHOP = {"paper_scale": "1:100", "density": "detect", "cell": "20cm"}


def group(module):
    return module.__name__.removeprefix("gridcover.")


@pytest.mark.parametrize("module", [towers, cameras, tiles])
def test_each_command_has_a_function(module, command):
    listed = command(group(module), "--help").stdout.split("Commands:")[1].split("Options:")[0]
    assert set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"help"} == set(module.__all__)


@pytest.mark.parametrize(("module", "name"), FUNCTIONS)
def test_each_keyword_is_typed_and_explained(module, name):
    function = getattr(module, name)
    keywords = set(inspect.signature(function).parameters)
    assert set(typing.get_type_hints(function)) == keywords | {"return"}
    assert ">>>" in function.__doc__ and "time_limit: Stop after" in function.__doc__


def test_answers_are_the_commands(command, command_json, examples):
    cases = [
        (towers.aim(examples / "towers.txt"), ["towers", "aim", examples / "towers.txt"]),
        (towers.unique(examples / "impossible.txt"), ["towers", "unique", examples / "impossible.txt"]),
        (cameras.aim(examples / "cameras.txt"), ["cameras", "aim", examples / "cameras.txt"]),
        (
            tiles.find("3x3x3", pieces=["soma:1"], seed=4),
            ["tiles", "find", "--box", "3x3x3", "--pieces", "soma:1", "--seed", "4"],
        ),
        (
            tiles.count("6x6", wrap="torus", mod=1000),
            ["tiles", "count", "--rect", "6x6", "--wrap", "torus", "--mod", "1000"],
        ),
        (
            cameras.place(examples / "shop.svg", models=examples / "models.csv", money=300, **SHOP),
            ["cameras", "place", examples / "shop.svg", "--models", examples / "models.csv", "--money", 300]
            + ["--paper-scale", "1:100", "--density", "detect", "--cell", "20cm"],
        ),
    ]
    for answer, arguments in cases:
        assert json.loads(answer.to_json()) == command_json(*arguments)
        assert f"{answer}\n" == command(*arguments).stdout


def test_the_command_keeps_its_exit_codes(command):
    assert command("--version").stdout.split() == ["gridcover", gridcover.__version__]
    assert command("tiles", "find", "--rect", "2x2").returncode == 1
    assert command("tiles", "find", "--rect", "2").returncode == 2
    assert command("judge", "solve", "cctv", stdin="1 3\n0 1 0\n").stdout == "1\n"


def test_a_count_of_any_length_is_an_int():
    fibonacci = [1, 1]
    for _ in range(30_000):
        fibonacci = [fibonacci[1], sum(fibonacci)]
    answer = tiles.count("2x30000", pieces="domino")
    assert answer.count == fibonacci[0]
    assert len(repr(answer)) < 200
    assert tiles.count("3x3", pieces="monomino,O4", by="O4").counts == [1, 4]


def test_nested_keys_are_items_and_attributes():
    [piece] = tiles.find("..\n.#").pieces
    assert piece.cells == piece["cells"] == [[0, 0], [0, 1], [1, 0]]
    assert copy.deepcopy(piece) == pickle.loads(pickle.dumps(piece)) == piece


def test_an_infeasible_answer_says_why_it_lacks_a_key():
    answer = tiles.find("3x3", pieces="domino")
    assert answer.status == "infeasible" and "reason" in dir(answer)
    with pytest.raises(AttributeError, match=re.escape(answer.reason)):
        _ = answer.pieces
    with pytest.raises(ValueError, match="has no grid"):
        answer.to_array()


def test_a_pickled_answer_keeps_every_form(tmp_path):
    answer = cameras.place(["....", "..#."], budget=1)
    restored = pickle.loads(pickle.dumps(answer))
    assert restored == answer and str(restored) == str(answer) and restored._repr_svg_() == answer._repr_svg_()
    assert (restored.to_array() == answer.to_array()).all()
    for suffix in ("svg", "png", "csv", "html", "json", "txt"):
        answer.save(tmp_path / f"first.{suffix}")
        restored.save(tmp_path / f"second.{suffix}")
        assert (tmp_path / f"first.{suffix}").read_bytes() == (tmp_path / f"second.{suffix}").read_bytes() != b""


def test_a_pickle_of_format_1_opens():
    answer = gridcover.Answer.__new__(gridcover.Answer)
    forms = {"text": b"2\n", "svg": None, "png": None, "cameras": None, "report": None, "grid": None}
    answer.__setstate__({"format": 1, "status": "solved", "notes": [], "json": '{"count":"2"}', **forms})
    assert (answer.count, str(answer)) == (2, "2")


def test_keywords_write_the_commands_files(tmp_path):
    plan = ["....", "..#."]
    names = {"image": "a.png", "output": "a.csv", "report": "a.html", "save_plan": "a.txt"}
    placed = cameras.place(plan, budget=1, **{keyword: tmp_path / name for keyword, name in names.items()})
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "<html" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert cameras.show(tmp_path / "a.txt", cameras=tmp_path / "a.csv").blind == placed.blind
    assert cameras.show(plan, cameras=placed).blind == placed.blind
    assert tiles.find("2x3", export=tmp_path / "a.cnf").status == "exported"
    assert "p cnf" in (tmp_path / "a.cnf").read_text()


def test_a_file_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    with pytest.raises(FileNotFoundError):
        tiles.count("30x30", image=tmp_path / "missing" / "a.svg")


def test_a_ros_map_finds_its_image(tmp_path):
    (tmp_path / "map.pgm").write_bytes(b"P5 4 3 255\n" + bytes(5) + b"\xfe\xfe" + bytes(5))
    yaml = "image: map.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.65\n"
    (tmp_path / "map.yaml").write_text(yaml)
    assert cameras.show(tmp_path / "map.yaml").floor_m2 == 0.5


def test_the_package_is_the_installed_one_and_is_typed():
    folder = Path(gridcover.__file__).parent
    assert folder.is_relative_to(sys.prefix) and (folder / "py.typed").exists()


def test_errors_and_warnings_have_kinds():
    with pytest.raises(gridcover.InputError) as in_a_wall:
        cameras.show([".#"], cameras="row,col,heading\n0,1,0")
    with pytest.raises(gridcover.InputError) as misspelt:
        tiles.count("2x3", moves="twirl")
    assert (in_a_wall.value.kind, misspelt.value.kind) == ("off_floor", "setting")
    with pytest.warns(gridcover.InputWarning) as warned:
        tiles.count(["##"])
    assert warned[0].message.kind == "empty"


def test_a_project_is_written_and_read_as_the_command_does(tmp_path, command_json):
    project = tmp_path / "job.json"
    models = "name,price,fov,pixels,range\ndome,10,360,1600,10"
    placed = cameras.place([".....#....."], scale=1, models=models, density=1, coverage=100, save_project=project)
    assert cameras.show(project).price == command_json("cameras", "show", project)["price"] == placed.price == 20
    assert cameras.place(project, budget=1, save_project=project).blind == cameras.show(project).blind == 5
    with pytest.raises(gridcover.InputError):
        cameras.show(project, report=project)


def test_find_and_pack_take_a_range():
    assert [term.n for term in tiles.find("3x1..4") if term.status == "solved"] == [2, 4]
    assert [term.covered for term in tiles.pack("NxN", pieces="X5", sizes=range(4, 7))] == [5, 10, 20]
