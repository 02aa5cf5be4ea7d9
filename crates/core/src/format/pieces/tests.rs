use crate::format::*;
use crate::tiles::{Copies, Moves, Pieces};

#[test]
fn pieces_merge_under_the_first_name() {
    let listed = |list, moves| {
        let pieces = read_piece_list(list, Pieces::new(moves)).unwrap();
        pieces.iter().map(|piece| (piece.name().to_owned(), piece.copies())).collect::<Vec<_>>()
    };
    assert_eq!(listed("j4:2, L4:0-1", Moves::All), [("J4".to_owned(), Copies::between(2, 3).unwrap())]);
    assert_eq!(
        listed("#../###:1,X.X", Moves::Rotate),
        [("J4".to_owned(), Copies::exactly(1)), ("X.X".to_owned(), Copies::UNLIMITED)]
    );
}

#[test]
fn a_solids_layers_are_not_taken_for_two_pieces() {
    let read = |text: &str| {
        read_pieces_file(text.as_bytes(), Pieces::on_lattice(crate::tiles::Lattice::Cube, crate::tiles::Moves::All))
    };
    assert_eq!(read("screw:2\nXX\nX.\n\n.X\n..\n").unwrap_err().line(), Some(5));
    assert_eq!(read("screw:2\nXX|.X\nX.|..\n").unwrap().into_value().least_area(), 8);
}
