//! Random burrs with colours, ranges of copies, limits on holes and groups, against brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Parting;
use super::groups::can_be_grouped;
use crate::format::read_piece_list;
use crate::grid::Cell;
use crate::run::{Outcome, Random, Run};
use crate::testing::seeds;
use crate::tiles::colours::{Colour, ColourConstraints};
use crate::tiles::count::shard::{Shard, Share, combined};
use crate::tiles::lattice::{Equivalence, Motion, Spot, minus, plus};
use crate::tiles::shape::Shape;
use crate::tiles::*;

const MOST_ASSEMBLIES: usize = 600;

/// A piece in its place: its cells in reading order, each with the piece's own colour.
type Place = Vec<(Cell, Colour)>;
type Assembly = BTreeSet<Place>;

/// Its pieces are cut from its own board, so it mostly has an assembly. They need not be connected, so many interlock.
fn random_burr(random: &mut Random) -> Puzzle {
    let mut board = Board::cuboid(3, random.between(2, 3), random.between(1, 3)).unwrap();
    let cells = Vec::from_iter(board.cells());
    let colours = random.pick(&[1, 1, 2, 3]);
    let is_symmetric = random.percent(60);
    let optional = random.pick(&[0, 30, 100]);
    let mut of_cells = board.free.map(|_| 0);
    let mut cut = vec![Vec::new(); random.between(2, 4)];
    for &cell in &cells {
        let is_in_the_middle = cell.row() % 3 == 1;
        let is_optional =
            if is_symmetric { optional == 100 || (optional > 0 && is_in_the_middle) } else { random.percent(optional) };
        board.optional.extend(is_optional.then_some(cell));
        of_cells[cell] =
            if is_symmetric { u8::from(colours > 1 && is_in_the_middle) } else { random.below(colours) as u8 };
        if !is_optional || random.percent(70) {
            let piece = random.below(cut.len());
            let colour = if random.percent(30) { random.below(colours) as u8 } else { 0 };
            cut[piece].push((board.space.spot(cell), colour));
        }
    }
    if colours > 1 {
        board.colours = Some(Arc::new(ColourConstraints { of_cells, pairs: vec![[1, 1], [2, 1], [2, 2]] }));
    }
    let mut shapes = Vec::from_iter(cut.into_iter().filter_map(|spots| Shape::coloured(Lattice::Cube, spots)));
    let has_ranges = random.percent(40);
    if has_ranges && let Some(first) = shapes.first() {
        let mirroring = Motion::all(Lattice::Cube).iter().find(|motion| !motion.is_turn()).unwrap();
        shapes.push(first.moved(*mirroring));
        shapes.extend(Shape::coloured(Lattice::Cube, [([0, 0, 0], 0), ([0, 1, 0], random.below(colours) as u8)]));
        board.most_holes = random.percent(60).then(|| random.below(7));
    }
    let mut pieces = Pieces::on_lattice(Lattice::Cube, Moves::All);
    for shape in shapes {
        let copies = if has_ranges { Copies::between(0, random.between(1, 2)).unwrap() } else { Copies::exactly(1) };
        pieces = pieces.with_shape("piece", shape, copies).unwrap();
    }
    for piece in &mut pieces.kinds {
        if random.percent(30) {
            piece.join(Membership { group: 1, copies: piece.copies.max.unwrap() });
        }
    }
    pieces.must_come_apart = true;
    Puzzle { follows_burrtools: true, ..Puzzle::new(board, pieces) }
}

fn places(puzzle: &Puzzle) -> BTreeMap<Place, usize> {
    let board = puzzle.board();
    let mut places = BTreeMap::new();
    for (kind, shape) in puzzle.pieces().shapes() {
        for first in board.cells() {
            let shift = minus(board.space.spot(first), shape.spots().next().unwrap());
            let cells = shape.spots().filter_map(|spot| board.space.cell(&board.free, plus(spot, shift)));
            let place = Place::from_iter(cells.zip(shape.colours.iter().copied().chain(std::iter::repeat(0))));
            let is_allowed = |&(cell, own): &(Cell, Colour)| [own, board.colour(cell)] != [1, 2];
            if place.len() == shape.cells.len() && place.iter().all(is_allowed) {
                places.insert(place, kind);
            }
        }
    }
    places
}

/// `None` if there are too many.
fn assemblies(puzzle: &Puzzle, places: &BTreeMap<Place, usize>) -> Option<BTreeSet<Assembly>> {
    let board = puzzle.board();
    let mut found = BTreeSet::new();
    let mut positions = vec![(Vec::<&Place>::new(), Vec::from_iter(board.cells()), 0)];
    for _ in 0..100 * MOST_ASSEMBLIES {
        let Some((laid, bare, holes)) = positions.pop() else {
            return (found.len() <= MOST_ASSEMBLIES).then_some(found);
        };
        let used = |kind: usize| laid.iter().filter(|&&place| places[place] == kind).count();
        let Some(&first) = bare.first() else {
            if puzzle.pieces().iter().enumerate().all(|(kind, piece)| used(kind) >= piece.copies.min) {
                found.insert(laid.iter().copied().cloned().collect());
            }
            continue;
        };
        let most_holes = board.most_holes.unwrap_or(board.area() - puzzle.pieces().least_area());
        if board.is_optional(first) && holes < most_holes {
            positions.push((laid.clone(), bare[1..].to_vec(), holes + 1));
        }
        for (place, &kind) in places.range(vec![(first, 0)]..).take_while(|(place, _)| place[0].0 == first) {
            let rest = Vec::from_iter(bare.iter().copied().filter(|cell| place.iter().all(|(own, _)| own != cell)));
            if rest.len() + place.len() == bare.len() && Some(used(kind)) < puzzle.pieces().kinds[kind].copies.max {
                positions.push(([&laid[..], &[place]].concat(), rest, holes));
            }
        }
    }
    None
}

/// Each class is an assembly with those of its images that are assemblies too.
fn classes(board: &Board, all: &BTreeSet<Assembly>) -> BTreeSet<BTreeSet<Assembly>> {
    let mut symmetries = Vec::new();
    for motion in Motion::all(Lattice::Cube) {
        let moved = |cell: Cell| motion.apply(board.space.spot(cell));
        let corner = board.cells().map(moved).min().unwrap();
        let image = |cell: Cell| {
            let image = board.space.cell(&board.free, minus(moved(cell), corner))?;
            let is_alike =
                (board.is_optional(image), board.colour(image)) == (board.is_optional(cell), board.colour(cell));
            is_alike.then_some((cell, image))
        };
        symmetries.extend(board.cells().map(image).collect::<Option<BTreeMap<Cell, Cell>>>());
    }
    let image = |assembly: &Assembly, symmetry: &BTreeMap<Cell, Cell>| {
        let moved =
            |place: &Place| Vec::from_iter(BTreeSet::from_iter(place.iter().map(|(cell, own)| (symmetry[cell], *own))));
        Some(Assembly::from_iter(assembly.iter().map(moved))).filter(|image| all.contains(image))
    };
    all.iter().map(|assembly| symmetries.iter().filter_map(|symmetry| image(assembly, symmetry)).collect()).collect()
}

/// A piece's cells, and whether it is in the group.
type Loose = (Vec<Spot>, bool);

fn shifted(pieces: &[Loose], set: usize, by: Spot) -> Option<Vec<Loose>> {
    let mut pieces = pieces.to_vec();
    for cell in pieces.iter_mut().enumerate().filter(|(piece, _)| set >> piece & 1 == 1).flat_map(|(_, own)| &mut own.0)
    {
        *cell = plus(*cell, by);
    }
    let cells = pieces.iter().flat_map(|(cells, _)| cells);
    (BTreeSet::from_iter(cells.clone()).len() == cells.count()).then_some(pieces)
}

/// Whether single steps of any sets split `pieces`, and then both parts down to single pieces or the group.
fn comes_apart(pieces: &[Loose]) -> bool {
    let mut seen = BTreeSet::from([pieces.to_vec()]);
    let mut waiting = vec![pieces.to_vec()];
    while let Some(position) = waiting.pop() {
        for set in (2..1 << pieces.len()).step_by(2) {
            for step in Lattice::Cube.steps([0; 3]) {
                if (1..10).all(|steps| shifted(&position, set, step.map(|unit| unit * steps)).is_some()) {
                    return [0, 1].into_iter().all(|side| {
                        let part = Vec::from_iter(
                            (0..pieces.len())
                                .filter(|piece| set >> piece & 1 == side)
                                .map(|piece| position[piece].clone()),
                        );
                        part.len() == 1 || part.iter().all(|&(_, is_grouped)| is_grouped) || comes_apart(&part)
                    });
                }
                waiting.extend(shifted(&position, set, *step).filter(|next| seen.insert(next.clone())));
            }
        }
    }
    false
}

fn plain(tiling: &Tiling) -> Assembly {
    let place = |piece: Placement| {
        let colours = piece.colours.iter().copied().chain(std::iter::repeat(0));
        Place::from_iter(piece.cells().iter().copied().zip(colours))
    };
    tiling.pieces().map(place).collect()
}

#[test]
fn burrs_agree_with_brute_force_in_every_question() {
    let mut met: BTreeMap<&str, usize> = BTreeMap::new();
    for seed in seeds(250) {
        let random = &mut Random::new(seed, 0);
        let puzzle = random_burr(random);
        let run = &Run::new().seed(seed).threads(random.between(1, 2));
        let places = places(&puzzle);
        let Some(all) = assemblies(&puzzle, &places) else { continue };
        let classes = classes(puzzle.board(), &all);
        assert_eq!(puzzle.count(run).unwrap().0, all.len().into(), "seed {seed}");
        let counted = puzzle.count_with(Counting::new().up_to_symmetry(true), run).unwrap();
        assert_eq!(counted.0, classes.len().into(), "seed {seed}");
        let shards = random.between(1, 3);
        let share = |index| puzzle.count_shard(Equivalence::TurnsAndMirrorings, Shard { index, shards }, run).unwrap();
        let shares: Vec<Share> = (0..shards).map(share).collect();
        assert_eq!(combined(&Vec::from_iter(&shares)), Some(counted.0), "seed {seed}");

        let listed = |tilings: Outcome<Tilings, _>| {
            Vec::from_iter(tilings.solved().into_iter().flatten().map(|tiling| plain(&tiling.unwrap())))
        };
        let every = listed(puzzle.tilings(run).unwrap());
        assert_eq!((every.len(), &BTreeSet::from_iter(every)), (all.len(), &all), "seed {seed}");
        let leaders = listed(puzzle.tilings_up_to_symmetry(run).unwrap());
        assert!(
            classes.iter().all(|class| leaders.iter().filter(|&leader| class.contains(leader)).count() == 1),
            "seed {seed}"
        );
        assert!(listed(puzzle.samples(3, run).unwrap()).iter().all(|sample| all.contains(sample)), "seed {seed}");
        assert_eq!(puzzle.challenge(run).unwrap().solved().is_some(), !all.is_empty(), "seed {seed}");
        let fullest = all.iter().map(|assembly| assembly.iter().map(Vec::len).sum::<usize>()).max();
        assert!(Some(puzzle.pack(run).unwrap().tiling().covered()) >= fullest, "seed {seed}");

        let loose = |place: &Place| {
            let spots = place.iter().map(|&(cell, _)| puzzle.board().space.spot(cell));
            (spots.collect(), !puzzle.pieces().kinds[places[place]].groups.is_empty())
        };
        let solutions =
            BTreeSet::from_iter(all.iter().filter(|assembly| comes_apart(&Vec::from_iter(assembly.iter().map(loose)))));
        let solved = classes.iter().filter(|class| class.iter().any(|assembly| solutions.contains(assembly))).count();
        let mut totals = [0, 0];
        for index in 0..shards {
            let survey = puzzle.disassemble(Some(Shard { index, shards }).filter(|_| shards > 1), run).unwrap();
            totals = [totals[0] + survey.assemblies as usize, totals[1] + survey.solutions as usize];
            assert!(survey.hardest.is_none_or(|hardest| solutions.contains(&plain(hardest.tiling()))), "seed {seed}");
        }
        assert_eq!(totals, [classes.len(), solved], "seed {seed}");
        if let Some(hint) = puzzle.hint(&[], run).unwrap().solved().filter(|hint| hint.parting == Parting::ComesApart) {
            let piece = plain(&hint.position).pop_first().unwrap();
            let forced = |piece: &Place| solutions.iter().all(|solution| solution.contains(piece));
            let solution = solutions.iter().find(|solution| solution.contains(&piece)).unwrap();
            assert_eq!([hint.is_forced; 2], [forced(&piece), solution.iter().any(forced)].map(Some), "seed {seed}");
        }

        let group = puzzle.group(Equivalence::TurnsAndMirrorings, run).unwrap();
        for (kind, is_met) in [
            ("some stuck", 0 < solved && solved < classes.len()),
            ("partial mirrorings", group.has_partial_mirrorings() && !all.is_empty()),
            ("colours", puzzle.pieces().iter().any(Piece::is_coloured) && classes.len() < all.len()),
            ("few holes", puzzle.board().most_holes.is_some() && !all.is_empty()),
        ] {
            *met.entry(kind).or_default() += usize::from(is_met);
        }
    }
    assert!(met.values().all(|&times| times > 0), "{met:?}");
}

#[test]
fn a_group_takes_only_as_many_copies_as_it_has_room_for() {
    let mut pieces = read_piece_list("domino:3,I3:1", Pieces::on_lattice(Lattice::Cube, Moves::All)).unwrap();
    for (kind, group, copies) in [(0, 1, 2), (0, 2, 1), (1, 1, 1), (1, 2, 1)] {
        pieces.kinds[kind].join(Membership { group, copies });
    }
    assert!(can_be_grouped(&pieces, &[vec![0, 1], vec![0, 0]]));
    assert!(!can_be_grouped(&pieces, &[vec![0, 0, 0]]));
}

#[test]
fn a_large_piece_does_not_stall_the_search() {
    let open_box = format!("XXXXX/XXXXX/XXXXX/XXXXX/XXXXX{}", "|XXXXX/X...X/X...X/X...X/XXXXX".repeat(3));
    let sealed = "XXX/XXX/XXX|XXX/X.X/XXX|XXX/XXX/XXX";
    for (list, size, count) in [
        (format!("soma:1,{open_box}:1"), [5, 5, 4], 23040),
        (format!("pentacubes:0-1,L3:0-3,{sealed}:1"), [5, 5, 5], 0),
    ] {
        let pieces = read_piece_list(&list, Pieces::on_lattice(Lattice::Cube, Moves::All)).unwrap();
        let puzzle = Puzzle::new(Board::cuboid(size[0], size[1], size[2]).unwrap(), pieces);
        assert_eq!(puzzle.count(&Run::new()).unwrap().to_u128(), Some(count));
        assert_eq!(puzzle.find(&Run::new()).unwrap().solved().is_some(), count > 0);
    }
}
