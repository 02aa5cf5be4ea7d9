//! The turns and mirrorings of an instance.

use super::{Motion, Spot, minus, plus};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::problem::Permutation;
use crate::tiles::{Board, Instance, Moves, Pieces, Tiling};

/// Which tilings count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Equivalence {
    #[default]
    None,
    Turns,
    TurnsAndMirrorings,
}

/// Motions that map the free cells, the optional ones, the colours and the pieces with their copies each to themselves.
pub(in crate::tiles) struct Group {
    /// The identity comes first.
    members: Vec<Member>,
    /// The board's mirrorings, if they are no members and yet turn some tilings into others.
    partial_mirrorings: Vec<Member>,
}

struct Member {
    motion: Motion,
    /// What then brings the board back to its place.
    shift: Spot,
    /// The piece that each piece becomes. Only a partial mirroring may lack one.
    pieces: Vec<Option<usize>>,
}

impl Group {
    pub fn of(instance: &Instance, equivalence: Equivalence, run: &Run) -> Result<Self, Stop> {
        let pieces = Vec::from_iter((0..instance.pieces.kinds.len()).map(Some));
        let mut members = vec![Member { motion: Motion::IDENTITY, shift: [0; 3], pieces }];
        for &motion in &Motion::all(instance.board.lattice())[1..] {
            let is_wanted = match equivalence {
                Equivalence::None => false,
                Equivalence::Turns => motion.is_turn(),
                Equivalence::TurnsAndMirrorings => true,
            };
            if is_wanted
                && !instance.is_wrapped()
                && let Some(member) = Member::of(instance, motion, Member::keeps_copies, run)?
            {
                members.push(member);
            }
        }
        Ok(Self { members, partial_mirrorings: Vec::new() })
    }

    /// The same as BurrTools has it, where a tiling and its mirror image are one if the stock has the pieces for both.
    pub fn with_partial_mirrorings(mut self, instance: &Instance, run: &Run) -> Result<Self, Stop> {
        let has_no_mirroring = self.members.iter().all(|member| member.motion.is_turn());
        if has_no_mirroring && instance.pieces.moves != Moves::None {
            for &motion in Motion::all(instance.board.lattice()).iter().filter(|motion| !motion.is_turn()) {
                self.partial_mirrorings.extend(Member::of(instance, motion, Member::keeps_some_copies, run)?);
            }
        }
        Ok(self)
    }

    pub fn has_partial_mirrorings(&self) -> bool {
        !self.partial_mirrorings.is_empty()
    }

    /// The members that keep the `laid` pieces, and the copies that are `left`.
    pub fn stabiliser(mut self, laid: &Tiling, left: &Pieces) -> Self {
        self.members.retain(|member| member.keeps_laid(laid) && member.keeps_copies(left));
        self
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
        self.members.iter().filter_map(move |member| member.pieces[kind])
    }

    /// The members as they act on `cells`, which are the free cells in some order.
    pub fn permutations(&self, instance: &Instance, cells: &[Cell]) -> Vec<Permutation> {
        permutations(&self.members, instance, cells)
    }

    /// The same for the partial mirrorings.
    pub fn partial_permutations(&self, instance: &Instance, cells: &[Cell]) -> Vec<Permutation> {
        if self.has_partial_mirrorings() { permutations(&self.partial_mirrorings, instance, cells) } else { Vec::new() }
    }
}

fn permutations(members: &[Member], instance: &Instance, cells: &[Cell]) -> Vec<Permutation> {
    let numbers = instance.numbers_of(cells);
    let permutation = |member: &Member| {
        let image = |&cell: &Cell| member.image(&instance.board, cell).expect("a member keeps the board");
        Permutation {
            cells: cells.iter().map(|cell| numbers[image(cell)]).collect(),
            pieces: member.pieces.clone(),
            orientations: member.orientations(&instance.pieces),
        }
    };
    members.iter().map(permutation).collect()
}

impl Member {
    /// `None` if `motion` is no symmetry of the board, or does not pass the test of what it does to the pieces.
    fn of(
        instance: &Instance,
        motion: Motion,
        suits_pieces: fn(&Self, &Pieces) -> bool,
        run: &Run,
    ) -> Result<Option<Self>, Stop> {
        let board = &instance.board;
        let lattice = board.lattice();
        let unshifted = Self { motion, shift: [0; 3], pieces: instance.pieces.images(motion) };
        if !suits_pieces(&unshifted, &instance.pieces) {
            return Ok(None);
        }
        // A shift keeps the order of spots, so the least must land on the least.
        let mut least = [i64::MAX; 3];
        let mut least_moved = least;
        for (step, spot) in (1..).zip(board.cells().map(|cell| board.space.spot(cell))) {
            run.check_sometimes(step)?;
            least = least.min(spot);
            least_moved = least_moved.min(lattice.moved(spot, motion));
        }
        let member = Self { shift: minus(least, least_moved), ..unshifted };
        if !lattice.allows_shift(member.shift) {
            return Ok(None);
        }
        for (step, cell) in (1..).zip(board.cells()) {
            run.check_sometimes(step)?;
            let is_alike = |image: Cell| {
                board.is_free(image)
                    && instance.may_leave(image) == instance.may_leave(cell)
                    && board.colour(image) == board.colour(cell)
            };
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
        pieces.are_kept_as(&self.pieces)
    }

    /// Whether some choice of copies that `pieces` allow becomes another that they allow.
    fn keeps_some_copies(&self, pieces: &Pieces) -> bool {
        let most_of = |image: Option<usize>| image.map_or(Some(0), |image| pieces.kinds[image].copies.max);
        pieces
            .iter()
            .zip(&self.pieces)
            .all(|(piece, &image)| most_of(image).is_none_or(|most| piece.copies.min <= most))
    }

    /// For each coloured piece, the orientation of its image that each of its own becomes.
    fn orientations(&self, pieces: &Pieces) -> Vec<Vec<usize>> {
        let mut all = vec![Vec::new(); pieces.kinds.len()];
        for (kind, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.is_coloured()) {
            let Some(image) = self.pieces[kind].filter(|_| piece.copies.max != Some(0)) else { continue };
            for shape in &piece.orientations {
                let moved = pieces.kinds[image].orientations.binary_search(&shape.moved(self.motion));
                all[kind].push(moved.expect("a piece's image has the image of each orientation"));
            }
        }
        all
    }

    fn keeps_laid(&self, laid: &Tiling) -> bool {
        let pieces: Vec<&[Cell]> = laid.pieces().map(|piece| piece.cells()).collect();
        pieces.iter().all(|cells| {
            let mut image: Vec<Cell> =
                cells.iter().filter_map(|&cell| self.image(&laid.instance.board, cell)).collect();
            image.sort_unstable();
            pieces.binary_search(&&image[..]).is_ok()
        })
    }
}

impl Instance {
    /// Each cell's place in `cells`.
    pub(in crate::tiles) fn numbers_of(&self, cells: &[Cell]) -> Grid<u32> {
        let mut numbers = self.board.free.map(|_| 0);
        for (&cell, number) in cells.iter().zip(0..) {
            numbers[cell] = number;
        }
        numbers
    }
}
