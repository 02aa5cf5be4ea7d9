use super::*;
use crate::cameras::{Camera, Lens, Plan};
use crate::format::read_piece_list;
use crate::run::Run;
use crate::tiles::{Board, Moves, Pieces, Puzzle};

#[test]
fn a_users_text_stays_text() {
    let (plan, name) = (Plan::from_fn(30, 30, |_| true).unwrap(), "<b>&\x1b[2J");
    let coverage =
        plan.show(&[Camera::new(Cell::new(15, 15), Lens::default()).named(name).facing(0.0)], &Run::new()).unwrap();
    let svg = Scene::of_coverage(&plan, &coverage).titled(name).svg();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\x1b'));
}

#[test]
fn touching_pieces_never_share_a_letter_or_a_colour() {
    for list in ["L3", "XXXXXXXXXXXXXXXXXXXX:6,monomino", "pentominoes"] {
        let puzzle =
            Puzzle::new(Board::rectangle(30, 25).unwrap(), read_piece_list(list, Pieces::new(Moves::All)).unwrap());
        let tiling = puzzle.find(&Run::new()).unwrap().solved().unwrap();
        let cells = &Scene::of_tilings(&puzzle, std::slice::from_ref(&tiling)).panels[0].cells;
        for piece in tiling.pieces().map(|piece| piece.cells()) {
            let mut others = piece.iter().flat_map(|&cell| cells.neighbours(cell)).filter(|cell| !piece.contains(cell));
            assert!(
                others.all(|other| cells[other].0 != cells[piece[0]].0 && cells[other].1 != cells[piece[0]].1),
                "{list}"
            );
        }
    }
}

#[test]
fn any_shape_of_map_gets_a_picture_of_a_sensible_size() {
    for (rows, cols) in [(1, 1), (3, 3), (1000, 1000), (1, 9000), (9000, 2)] {
        let scene =
            Scene::of_board(&Board::from_fn(rows, cols, |cell| (cell.row() ^ cell.col()) % 7 != 0).unwrap(), None)
                .titled("A title");
        let picture = image::load_from_memory(&scene.png()).unwrap();
        assert!([picture.width(), picture.height()].iter().all(|side| (60..4400).contains(side)), "{rows} x {cols}");
        assert!(scene.svg().len() < 2 << 20);
        assert!(scene.coloured(80).lines().all(|line| {
            line.split('\x1b')
                .map(|part| part.split_once('m').map_or(0, |(_, text)| text.chars().count()))
                .sum::<usize>()
                <= 80
        }));
    }
}
