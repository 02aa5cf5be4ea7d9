//! The turns and mirrorings of a puzzle.

use super::{Motion, Spot, minus, plus};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::problem::Permutation;
use crate::tiles::{Board, Pieces, Puzzle, Tiling};

/// Which tilings count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Equivalence {
    #[default]
    None,
    Turns,
    TurnsAndMirrorings,
}

/// Motions that map the free cells, the optional ones, the piece set and any laid pieces each to themselves.
pub(in crate::tiles) struct Group {
    /// The identity comes first.
    members: Vec<Member>,
}

struct Member {
    motion: Motion,
    /// What then brings the board back to its place.
    shift: Spot,
    /// The piece that each piece becomes.
    pieces: Vec<usize>,
}

impl Group {
    pub fn of(puzzle: &Puzzle, equivalence: Equivalence, run: &Run) -> Result<Self, Stop> {
        let whole = puzzle.whole();
        let pieces = Vec::from_iter(0..whole.pieces.kinds.len());
        let mut members = vec![Member { motion: Motion::IDENTITY, shift: [0; 3], pieces }];
        for &motion in &Motion::all(whole.board.lattice())[1..] {
            let is_wanted = match equivalence {
                Equivalence::None => false,
                Equivalence::Turns => motion.is_turn(),
                Equivalence::TurnsAndMirrorings => true,
            };
            if is_wanted
                && !whole.is_wrapped()
                && let Some(member) = Member::of(whole, motion, run)?
            {
                members.push(member);
            }
        }
        members.retain(|member| puzzle.given.as_ref().is_none_or(|given| member.keeps_laid(given)));
        // A solver may have narrowed the copies of one piece, and not those of its mirror image.
        members.retain(|member| member.keeps_copies(&puzzle.pieces));
        Ok(Self { members })
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Whether it is still a group of symmetries once the copies are those of `pieces`.
    pub fn keeps_copies(&self, pieces: &Pieces) -> bool {
        self.members.iter().all(|member| member.keeps_copies(pieces))
    }

    /// What the members turn the piece `kind` into.
    pub fn images_of(&self, kind: usize) -> impl Iterator<Item = usize> {
        self.members.iter().map(move |member| member.pieces[kind])
    }

    /// The members as they act on `cells`, which are the free cells in some order.
    pub fn permutations(&self, puzzle: &Puzzle, cells: &[Cell]) -> Vec<Permutation> {
        let numbers = puzzle.numbers_of(cells);
        let permutation = |member: &Member| {
            let image = |&cell: &Cell| member.image(&puzzle.board, cell).expect("a member keeps the board");
            Permutation {
                cells: cells.iter().map(|cell| numbers[image(cell)]).collect(),
                pieces: member.pieces.clone(),
            }
        };
        self.members.iter().map(permutation).collect()
    }
}

impl Member {
    /// `None` if `motion` is no symmetry.
    fn of(puzzle: &Puzzle, motion: Motion, run: &Run) -> Result<Option<Self>, Stop> {
        let board = &puzzle.board;
        let lattice = board.lattice();
        let Some(pieces) = puzzle.pieces.permutation(motion) else { return Ok(None) };
        // A shift keeps the order of spots, so the least must land on the least.
        let mut least = [i64::MAX; 3];
        let mut least_moved = least;
        for (step, spot) in (1..).zip(board.cells().map(|cell| board.space.spot(cell))) {
            run.check_sometimes(step)?;
            least = least.min(spot);
            least_moved = least_moved.min(lattice.moved(spot, motion));
        }
        let member = Self { motion, shift: minus(least, least_moved), pieces };
        if !lattice.allows_shift(member.shift) {
            return Ok(None);
        }
        for (step, cell) in (1..).zip(board.cells()) {
            run.check_sometimes(step)?;
            let is_alike = |image: Cell| board.is_free(image) && puzzle.may_leave(image) == puzzle.may_leave(cell);
            if !member.image(board, cell).is_some_and(is_alike) {
                return Ok(None);
            }
        }
        Ok(Some(member))
    }

    fn image(&self, board: &Board, cell: Cell) -> Option<Cell> {
        let moved = board.lattice().moved(board.space.spot(cell), self.motion);
        board.space.cell(&board.free, plus(moved, self.shift))
    }

    fn keeps_copies(&self, pieces: &Pieces) -> bool {
        pieces.iter().zip(&self.pieces).all(|(piece, &image)| pieces.kinds[image].copies == piece.copies)
    }

    fn keeps_laid(&self, given: &Tiling) -> bool {
        let pieces: Vec<&[Cell]> = given.pieces().map(|piece| piece.cells()).collect();
        pieces.iter().all(|cells| {
            let mut image: Vec<Cell> = cells.iter().filter_map(|&cell| self.image(&given.puzzle.board, cell)).collect();
            image.sort_unstable();
            pieces.binary_search(&&image[..]).is_ok()
        })
    }
}

impl Puzzle {
    /// Each cell's place in `cells`.
    pub(in crate::tiles) fn numbers_of(&self, cells: &[Cell]) -> Grid<u32> {
        let mut numbers = self.board.free.map(|_| 0);
        for (&cell, number) in cells.iter().zip(0..) {
            numbers[cell] = number;
        }
        numbers
    }
}
