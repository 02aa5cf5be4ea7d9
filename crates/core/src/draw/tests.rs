use super::*;
use crate::cameras::{Camera, Lens, Plan};
use crate::format::read_piece_list;
use crate::run::Run;
use crate::testing::seeds;
use crate::tiles::Outline;
use crate::tiles::{Board, Moves, Pieces, Puzzle, Tiling};

#[test]
fn a_users_text_stays_text() {
    let plan = Plan::from_fn(30, 30, |_| true).unwrap();
    let name = "<b>&\x1b[2J";
    let coverage =
        plan.show(&[Camera::new(Cell::new(15, 15), Lens::default()).named(name).facing(0.0)], &Run::new()).unwrap();
    let svg = Scene::of_coverage(&plan, &coverage).titled(name).svg(&Run::new());
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\x1b'));
}

fn tiled(board: Board, list: &str) -> Tiling {
    let pieces = read_piece_list(list, Pieces::on_lattice(board.lattice(), Moves::All)).unwrap();
    Puzzle::new(board, pieces).find(&Run::new()).unwrap().solved().unwrap()
}

#[test]
fn touching_pieces_never_share_a_letter_nor_on_a_flat_board_a_colour() {
    let puzzles = [
        (Board::rectangle(30, 25), "L3"),
        (Board::rectangle(30, 25), "XXXXXXXXXXXXXXXXXXXX:1,monomino"),
        (Board::rectangle(30, 25), "pentominoes"),
        (Outline::parallelogram(Lattice::Hex, 12, 12).board(), "tetrahexes"),
        (Outline::hexagon(Lattice::Triangle, 6).board(), "hexiamonds"),
        (Board::cuboid(6, 6, 5), "pentacubes"),
    ];
    for (board, list) in puzzles {
        let tiling = tiled(board.unwrap(), list);
        let Panel { cells, space, .. } = &Scene::of_tiling(&tiling).panels[0];
        for piece in tiling.pieces().map(|piece| piece.cells()) {
            let (style, symbol) = cells[piece[0]];
            for other in
                piece.iter().flat_map(|&cell| space.neighbours(cells, cell)).filter(|cell| !piece.contains(cell))
            {
                assert!(
                    cells[other].1 != symbol && (cells[other].0 != style || space.lattice == Lattice::Cube),
                    "{list}"
                );
            }
        }
    }
}

#[test]
fn each_piece_of_a_set_has_its_name_and_a_colour_of_its_own() {
    let tiling = tiled(Outline::parallelogram(Lattice::Triangle, 6, 6).board().unwrap(), "hexiamonds:1");
    let scene = Scene::of_tiling(&tiling);
    let colour = |cell: Cell| scene.styles[usize::from(scene.panels[0].cells[cell].0)].colour;
    let colours = std::collections::BTreeSet::from_iter(tiling.pieces().map(|piece| colour(piece.cells()[0])));
    let svg = scene.svg(&Run::new());
    assert!(colours.len() == 12 && tiling.pieces().all(|piece| svg.contains(&format!(">{}</text>", piece.name()))));
}

#[test]
fn a_sheet_to_print_has_its_cells_at_their_true_size() {
    let tiling = tiled(Board::rectangle(3, 20).unwrap(), "pentominoes:1");
    let svg = Scene::of_challenge(&tiling, &[], Some(20.0)).svg(&Run::new());
    assert!(svg.contains("width=\"404.00mm\""), "400 for the tray, and the margins");
}

#[test]
fn a_sampled_map_shows_the_cell_under_each_point() {
    for board in [
        Outline::hexagon(Lattice::Hex, 4).board(),
        Outline::hexagon(Lattice::Triangle, 3).board(),
        Board::cuboid(2, 3, 5),
    ] {
        let board = board.unwrap();
        let geometry = geometry::Geometry::of(&Scene::of_board(&board, None).panels[0]);
        assert!(board.cells().all(|cell| geometry.spot_under(geometry.middle(cell)) == board.space.spot(cell)));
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
    for seed in seeds(100) {
        let mut random = crate::run::Random::new(seed, 0);
        let grid = Grid::from_fn(7, 9, |_| random.percent(50));
        let places: Vec<_> =
            grid.find(|is_set| is_set).map(|cell| grid.index_of(cell)).map(|place| place..place + 1).collect();
        let length =
            |edges: Vec<[Corner; 2]>| edges.iter().map(|[from, to]| to[0] - from[0] + to[1] - from[1]).sum::<u32>();
        assert_eq!(length(outline::outline(&places, 9)), length(edges_between(&grid, false)), "seed {seed}");
    }
}
