use super::*;
use crate::cameras::{Camera, Lens, Plan};
use crate::format::read_piece_list;
use crate::run::Run;
use crate::tiles::{Board, Moves, Pieces, Puzzle};

#[test]
fn a_users_text_stays_text() {
    let plan = Plan::from_fn(30, 30, |_| true).unwrap();
    let name = "<b>&\x1b[2J";
    let coverage =
        plan.show(&[Camera::new(Cell::new(15, 15), Lens::default()).named(name).facing(0.0)], &Run::new()).unwrap();
    let svg = Scene::of_coverage(&plan, &coverage).titled(name).svg(&Run::new());
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\x1b'));
}

#[test]
fn touching_pieces_never_share_a_letter_or_a_colour() {
    for list in ["L3", "XXXXXXXXXXXXXXXXXXXX:6,monomino", "pentominoes"] {
        let puzzle =
            Puzzle::new(Board::rectangle(30, 25).unwrap(), read_piece_list(list, Pieces::new(Moves::All)).unwrap());
        let tiling = puzzle.find(&Run::new()).unwrap().solved().unwrap();
        let cells = &Scene::of_tilings(std::slice::from_ref(&tiling)).panels[0].cells;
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
#[cfg(feature = "png")]
fn any_shape_of_map_gets_a_picture_of_a_sensible_size() {
    for (rows, cols) in [(1, 1), (3, 3), (1000, 1000), (1, 9000), (9000, 2)] {
        let scene =
            Scene::of_board(&Board::from_fn(rows, cols, |cell| (cell.row() ^ cell.col()) % 7 != 0).unwrap(), None)
                .titled("A title");
        let picture = image::load_from_memory(&scene.png(&Run::new())).unwrap();
        assert!([picture.width(), picture.height()].iter().all(|side| (60..4400).contains(side)), "{rows} x {cols}");
        assert!(scene.svg(&Run::new()).len() < 2 << 20);
        assert!(scene.coloured(80).lines().all(|line| {
            line.split('\x1b')
                .map(|part| part.split_once('m').map_or(0, |(_, text)| text.chars().count()))
                .sum::<usize>()
                <= 80
        }));
    }
}

#[test]
#[cfg(feature = "png")]
fn a_large_picture_is_drawn_smaller_when_a_limit_calls_for_it() {
    let scene = Scene::of_board(&Board::rectangle(20, 3000).unwrap(), None);
    let width = |run: &Run| image::load_from_memory(&scene.png(run)).unwrap().width();
    let cancelled = Run::new();
    cancelled.cancel();
    assert!(width(&Run::new()) > 3000 && width(&cancelled) < 1300 && width(&Run::new().memory_limit(30 << 20)) < 1700);
}

#[test]
fn an_outline_of_runs_has_the_length_of_the_sides_between_cells() {
    for seed in 0..100 {
        let mut random = crate::run::Random::new(seed, 0);
        let grid = Grid::from_fn(7, 9, |_| random.percent(50));
        let places: Vec<_> =
            grid.find(|is_set| is_set).map(|cell| grid.index_of(cell)).map(|place| place..place + 1).collect();
        let length =
            |edges: Vec<[Corner; 2]>| edges.iter().map(|[from, to]| to[0] - from[0] + to[1] - from[1]).sum::<u32>();
        assert_eq!(length(outline::outline(&places, 9)), length(edges_between(&grid, false)), "seed {seed}");
    }
}
