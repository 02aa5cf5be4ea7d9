import os

import numpy as np
import pytest
from gridcover import InputError, cameras, tiles, towers


def text_of(board):
    return "\n".join("".join("#."[int(free)] for free in row) for row in board)


@pytest.mark.parametrize("seed", range(10))
def test_any_stride_reads_as_its_text_does(seed):
    whole = np.random.default_rng([seed, int(os.environ.get("PROPTEST_RNG_SEED", "0"))]).random((12, 14)) < 0.9
    views = [whole[:5, :6], whole.T[::-2, 1::2], np.asfortranarray(whole)[::2, ::3], whole[:4].astype(">i2")]
    for board in [*views, np.broadcast_to(whole[0, :6], (4, 6))]:
        assert tiles.count(board, gaps=True) == tiles.count(text_of(board), gaps=True)


@pytest.mark.parametrize("shape", [(4, 5), (1, 6), (2, 3, 4), (1, 4, 3), (3, 1, 2), (4, 3, 1), (1, 1, 5)])
def test_an_answer_is_indexed_as_its_board_and_its_cells_are(shape):
    board = np.random.default_rng(1).random(shape) < 0.8
    board.flat[:2] = True
    answer = tiles.pack(board, pieces="domino")
    expected = np.where(board, -1, -2)
    for number, piece in enumerate(answer.pieces):
        for cell in piece.cells:
            assert board[tuple(cell)]
            expected[tuple(cell)] = number
    assert answer.pieces and np.array_equal(answer.to_array(), expected)


def test_laid_pieces_are_in_the_array():
    answer = tiles.find(["AA.", "A.."], laid=True)
    assert answer.to_array().tolist() == [[0, 0, 1], [0, 1, 1]] and len(answer.pieces) == 2


@pytest.mark.parametrize("dtype", ["U1", ">U3", "S1"])
def test_towers_are_characters(dtype):
    symbols = np.array([list("T.n"), list("..."), list("n..")], dtype).T
    assert towers.aim(symbols).to_array()[0].tolist() == ["2", ".", "n"]


def test_ray_cameras_are_the_contests_numbers():
    answer = cameras.aim(np.array([[0, 1, 0, 0], [0, 0, 6, 0]], np.int8))
    assert (answer.to_array() == "x").sum() == answer.blind == 4


def test_a_plan_gives_how_many_cameras_see_each_cell():
    floor = np.array([[1, 1, 1, 0, 1, 1]], bool)
    area = np.array([[1, 1, 1, 0, 1, 0]], bool)
    answer = cameras.show(floor, area=area, cameras="row,col,heading,fov\n0,0,0,360\n0,1,0,360")
    assert answer.to_array().tolist() == [[2, 2, 2, -2, 0, -1]]


@pytest.mark.parametrize(
    ("function", "grid", "wanted"),
    [
        (tiles.count, np.ones(6, bool), "2 dimensions"),
        (tiles.count, np.ones((2, 2, 2, 2), bool), "2 dimensions"),
        (tiles.count, np.ones((0, 3), bool), "shape"),
        (tiles.count, np.ones((2, 3)), "booleans"),
        (tiles.count, np.full((2, 3), 255, np.uint8), "booleans"),
        (tiles.count, np.array([["..", "."]]), "single characters"),
        (tiles.count, np.array([[".", " ", "."]]), "single characters"),
        (tiles.count, np.ma.masked_array(np.ones((2, 3), bool), np.eye(2, 3)), "masked"),
        (tiles.count, [[True], [True, True]], "differ in length"),
        (tiles.count, 7, "not a grid"),
        (towers.aim, np.ones((2, 3), bool), "'T'"),
        (cameras.aim, np.full((2, 3), 7), "from 0 to 6"),
        (cameras.place, np.zeros((2, 3), int), "true for floor"),
    ],
)
def test_a_wrong_array_is_told_what_is_wanted(function, grid, wanted):
    with pytest.raises(InputError, match=wanted):
        function(grid)


def test_rows_may_keep_their_line_ends():
    assert tiles.count([".\n", ".\r\n"], pieces="X/X", moves="none", lattice="cube").count == 1


@pytest.mark.parametrize("rows", [["../.."], [";;", "..", ".."], ["xy", "..", ".."]])
def test_characters_never_change_an_arrays_shape(rows):
    with pytest.raises(InputError):
        tiles.count(np.array([list(row) for row in rows]), pieces="domino")


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle", "cube"])
def test_characters_read_as_their_rows_do(lattice):
    rows = ["..+#", "....", "#+.."]
    keywords = {"lattice": lattice, "pieces": "domino,monomino"}
    assert tiles.count(np.array([list(row) for row in rows]), **keywords) == tiles.count(rows, **keywords)


def test_a_piece_may_be_an_array_or_its_cells_and_a_size_a_tuple():
    wanted = tiles.count("4x6", pieces="L3,O4:0-3").count
    corner = np.array([[True, True], [True, False]])
    square = [(5, -1), (5, 0), (6, -1), (6, 0)]
    assert tiles.count((4, 6), pieces=[corner, (square, range(4))]).count == wanted
    assert tiles.count(rect=(4, 6), pieces=[np.argwhere(corner), "O4:0-3"]).count == wanted
    assert tiles.count((4, 6), pieces=corner.tolist()).count == tiles.count("4x6").count
    screw = tiles.pieces("A4").pieces[0].cells
    assert [piece.name for piece in tiles.find((2, 2, 2), pieces=(screw, 2)).pieces] == ["A4", "A4"]
    with pytest.raises(InputError, match="may be cells, or rows"):
        tiles.count((4, 6), pieces=[[1, 1], [1, 0]])
