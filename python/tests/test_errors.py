import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest
from gridcover import Fault, InputError, InputWarning, Stopped, _core, cameras, tiles


def refused(function, *arguments, **keywords):
    with pytest.raises(InputError) as caught:
        function(*arguments, **keywords)
    return caught.value


def test_an_error_has_its_place_and_pickles():
    error = pickle.loads(pickle.dumps(refused(tiles.count, "..\n.?")))
    assert isinstance(error, ValueError) and (error.file, error.line, error.column) == ("board", 2, 2)
    assert str(error).startswith("board, line 2, column 2: ")


def test_remedies_name_keywords():
    assert 'lattice="hex"' in str(refused(tiles.find, "hexagon:3"))
    assert "budget= or coverage=" in str(refused(cameras.place, "..", budget=1, coverage=50))


@pytest.mark.parametrize(
    "keywords",
    [
        {"budget": -1},
        {"budget": "two"},
        {"budget": 10**30},
        {"fov": float("nan")},
        {"fov": object()},
        {"range": "far"},
        {"clean": "yes"},
        {"inside": (1, 2, 3)},
        {"threshold": 256},
        {"models": 7},
        {"time_limit": 0},
        {"memory_limit": "lots"},
        {"threads": 0},
        {"seed": -1},
        {"progress": True},
        {"image": "plan.gif"},
    ],
)
def test_a_wrong_value_names_its_keyword(keywords):
    [keyword] = keywords
    error = refused(cameras.place, "..", **keywords)
    assert error.keyword == keyword and str(error).startswith(f"{keyword}=: ")


def test_numpys_numbers_are_numbers():
    keywords = {"budget": np.int64(1), "fov": np.float32(360), "clean": np.False_, "seed": np.uint8(3)}
    assert cameras.place("..", **keywords, time_limit=np.inf, memory_limit=1 << 30).blind == 0


def test_a_files_name_as_a_str_gets_a_hint(examples):
    assert "give Path(" in str(refused(tiles.count, str(examples / "board.txt")))
    assert "cannot read" in str(refused(tiles.count, Path("no such board.txt")))


def test_a_warning_points_at_the_caller_and_a_note_is_kept():
    with pytest.warns(InputWarning, match="give range=") as heard:
        cameras.place("..", scale=1)
    assert heard[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "My board" in tiles.count("My board\n...\n...").notes[0]


def test_a_limit_before_any_answer_raises_stopped():
    with pytest.raises(Stopped, match="memory_limit=") as caught:
        tiles.count("30x30", memory_limit="20M")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_panic_is_an_exception():
    with pytest.raises(Fault, match="a fault was asked for"):
        _core.provoke_fault().wait(60)
    assert tiles.count("2x3").count == 2


def test_no_output_is_written_over_an_input(tmp_path):
    plan = tmp_path / "plan.txt"
    plan.write_text("...\n...\n")
    (tmp_path / "link.txt").symlink_to(plan)
    listed = tmp_path / "cameras.csv"
    listed.write_text("row,col,heading\n0,0,0\n")
    assert "would destroy" in str(refused(cameras.show, plan, save_plan=tmp_path / "link.txt"))
    assert "would destroy" in str(refused(cameras.show, plan, cameras=listed, report=listed))
    aimed = cameras.aim(plan, cameras=listed, output=listed)
    assert "would destroy" in str(refused(aimed.save, plan))
    assert plan.read_text() == "...\n...\n" and "135" in listed.read_text()
