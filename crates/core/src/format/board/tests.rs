use super::*;

fn board(text: &str, lattice: Lattice) -> Board {
    read_board_on(text.as_bytes(), lattice).unwrap().into_value()
}

fn refusal(text: &str, lattice: Lattice) -> String {
    read_board_on(text.as_bytes(), lattice).unwrap_err().to_string()
}

#[test]
fn layers_read_alike_however_they_are_written() {
    let clean = board("..#\n+..\n\n#..\n...\n", Lattice::Cube);
    assert_eq!((clean.layers(), clean.area(), clean.optional.len()), (2, 10, 1));
    for text in [
        "..#/+..|#../...",
        "..#|#..\n+..|...",
        "Steps\r\n\r\n..#\r\n+..\r\n \r\n\r\n#..\r\n...",
        "..#\n\n+..\n\n\n\n#..\n\n...\n",
    ] {
        assert_eq!(board(text, Lattice::Cube), clean, "{text:?}");
    }
}

#[test]
fn a_honeycomb_is_the_board_that_it_looks_like() {
    assert_eq!(board(" . .\n. + .\n . .\n", Lattice::Hex), board("#..\n.+.\n..#\n", Lattice::Hex));
    assert!(refusal(" . .\n. . .\n.  .\n", Lattice::Hex).contains("off the honeycomb"));
}

#[test]
fn ragged_layers_and_layers_on_a_flat_board_are_refused() {
    let ragged = refusal("..\n..\n\n...\n...\n", Lattice::Cube);
    assert!(ragged.contains("line 4") && ragged.contains("layer 2 is 2 x 3, but the first is 2 x 2"), "{ragged}");
    assert!(refusal("..|..\n..|..\n", Lattice::Square).contains("the board is flat"));
}

#[test]
fn labels_are_left_showing_however_they_are_typed() {
    let calendar = b"Jan Feb #\n1 2 3\n";
    let left = |leave| read_labels(calendar, Lattice::Square, leave, false).map(|parsed| parsed.into_value().board);
    assert_eq!(left("FEB, 03").unwrap().free, board(".##\n..#\n", Lattice::Square).free);
    let missing = left("dec,1").unwrap_err().to_string();
    assert!(missing.contains("'dec' is not a label") && missing.contains("Jan, Feb, 1, 2, 3"), "{missing}");
}

#[test]
fn a_position_passes_over_what_is_printed_under_it() {
    let text = b"aab\na.b\nBoard: 2 x 3, 6 free cells\nHint: lay domino at row 1, column 3.\n";
    let position = read_position(text, Lattice::Square).unwrap().into_value();
    assert_eq!((position.board.area(), position.letters.len()), (6, 5));
}

#[test]
fn labels_take_a_size_line_or_a_honeycomb_but_no_run_of_symbols() {
    let free = |text: &str, lattice| {
        read_labels(text.as_bytes(), lattice, "d", false).map(|parsed| parsed.into_value().board.free)
    };
    assert_eq!(free("2 2\na b\nc d\n", Lattice::Square).unwrap(), board("..\n.#\n", Lattice::Square).free);
    assert_eq!(free("1 4\na b c d\n", Lattice::Square).unwrap(), board("...#\n", Lattice::Square).free);
    assert_eq!(
        free("# a b\n c d e\n# f g\n", Lattice::Hex).unwrap(),
        board("# . .\n . # .\n# . .\n", Lattice::Hex).free
    );
    assert!(free("a ##\nc d\n", Lattice::Square).unwrap_err().to_string().contains("neither a label nor one cell"));
}

#[test]
fn a_saved_position_is_not_read_on_another_lattice() {
    let saved = b"aa\n..\n\n..\n..\nBoard: 2 x 2 x 2 cubes, 8 free cells\n";
    assert!(read_position(saved, Lattice::Square).unwrap_err().remedy().contains("lattice=cube"));
    assert_eq!(read_position(saved, Lattice::Cube).unwrap().into_value().board.layers(), 2);
}

#[test]
fn a_row_of_letters_that_passes_for_a_title_is_warned_of() {
    let warnings = |title: &str| read_board(format!("{title}\n....\n....\n").as_bytes()).unwrap().warnings().len();
    assert_eq!(["AABB", "aaab", "Hall", "ROOM"].map(warnings), [1, 1, 0, 0]);
}
