//! Splits an assembly of polycubes in two, by straight slides.
//!
//! A slide moves any set of the pieces along one axis, and a removal is one that can go on for ever. The search is over the
//! pieces' positions relative to the first, each of which is stored whole. At a position, a piece that moves pushes those
//! that it touches, so the sets that can slide are those that are closed under pushing.

mod contacts;
mod maze;
mod pushes;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};
use gridcover_base::run::{Run, Stop};

use contacts::Contacts;
use maze::Maze;

/// A set of pieces is one word.
pub const MOST_PIECES: usize = 64;

/// The table for two solids this long takes 30 MB.
pub const LONGEST_SIDE: usize = 120;

pub type Point = [i16; 3];

/// Cells whose least coordinate on each axis is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solid {
    cells: Vec<Point>,
    size: Point,
}

impl Solid {
    /// The solid of `cells`, and where its corner lies.
    pub fn of(mut cells: Vec<Point>) -> (Self, Point) {
        let corner = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        for cell in &mut cells {
            *cell = [0, 1, 2].map(|axis| cell[axis] - corner[axis]);
        }
        cells.sort_unstable();
        let size = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0));
        (Self { cells, size }, corner)
    }

    pub fn size(&self) -> Point {
        self.size
    }
}

/// The solid of that number, with its corner `at` a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub solid: u32,
    pub at: Point,
}

/// The pieces whose bits are in `set` move so many `steps` along `axis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub set: u64,
    pub axis: usize,
    pub steps: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Any way to split. It takes single steps of the smallest sets, which reach every position with far fewer tries.
    AnySplit,
    /// The fewest slides.
    FewestSlides,
}

pub struct Split {
    /// Those before the removal, if the fewest were asked for.
    pub slides: Vec<Slide>,
    /// Its one step gives its direction.
    pub removal: Slide,
    /// Where the pieces lie before the removal, up to a shift of them all.
    pub pieces: Vec<Piece>,
}

/// It keeps what it learns of each pair of solids.
pub struct Splitter<'a> {
    contacts: Contacts<'a>,
    level: Level,
    small: Box<Maze<16>>,
    medium: Box<Maze<32>>,
    large: Box<Maze<MOST_PIECES>>,
}

impl<'a> Splitter<'a> {
    /// No solid may be longer than [`LONGEST_SIDE`].
    pub fn new(solids: &'a [Solid]) -> Self {
        let contacts = Contacts::new(solids);
        Self { contacts, level: Level::new(), small: Maze::new(), medium: Maze::new(), large: Maze::new() }
    }

    /// `None` if no slides split `pieces`, of which there are from 2 to [`MOST_PIECES`].
    pub fn split(&mut self, pieces: &[Piece], goal: Goal, run: &Run) -> Result<Option<Split>, Stop> {
        let contacts = &mut self.contacts;
        contacts.make_room(run);
        match pieces.len() {
            ..=16 => dispatch!(self.level, simd => self.small.split(simd, pieces, contacts, goal, run)),
            17..=32 => dispatch!(self.level, simd => self.medium.split(simd, pieces, contacts, goal, run)),
            _ => dispatch!(self.level, simd => self.large.split(simd, pieces, contacts, goal, run)),
        }
    }
}
