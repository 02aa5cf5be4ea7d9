//! The pieces of a puzzle, and how many copies of each it has.

use std::fmt;

use num_integer::Integer;

use super::family::Family;
use super::lattice::{Lattice, Motion};
use super::shape::{Moves, Shape};
use crate::grid::{Cell, Symmetry, check_size};
use crate::run::InputError;

/// The most cells that a piece may have.
pub const MAX_PIECE_CELLS: usize = 1024;

/// How many copies of a piece a tiling holds. A packing may hold fewer.
///
/// ```
/// # use gridcover_core as gridcover;
/// # use gridcover::tiles::Copies;
/// assert_eq!(Copies::between(0, 2).map(|copies| copies.to_string()), Some("0-2".to_owned()));
/// assert_eq!(Copies::UNLIMITED.max(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Copies {
    pub(super) min: usize,
    pub(super) max: Option<usize>,
}

impl Copies {
    /// Any number, or none.
    pub const UNLIMITED: Self = Self::at_least(0);

    /// Just this many.
    pub const fn exactly(copies: usize) -> Self {
        Self { min: copies, max: Some(copies) }
    }

    /// This many or more.
    pub const fn at_least(min: usize) -> Self {
        Self { min, max: None }
    }

    /// From `min` to `max`, both included; `None` if that range is empty.
    pub fn between(min: usize, max: usize) -> Option<Self> {
        (min <= max).then_some(Self { min, max: Some(max) })
    }

    /// The fewest.
    pub fn min(self) -> usize {
        self.min
    }

    /// The most, unless there is no limit.
    pub fn max(self) -> Option<usize> {
        self.max
    }

    /// Those that are left once one is laid.
    pub(super) fn less_one(self) -> Self {
        Self { min: self.min.saturating_sub(1), max: self.max.map(|max| max - 1) }
    }
}

impl fmt::Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (0, None) => f.write_str("unlimited"),
            (min, None) => write!(f, "{min} or more"),
            (min, Some(max)) if min == max => write!(f, "{min}"),
            (min, Some(max)) => write!(f, "{min}-{max}"),
        }
    }
}

/// One shape of a [`Pieces`], with its name and its copies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) name: String,
    pub(crate) shape: Shape,
    pub(super) orientations: Vec<Shape>,
    pub(super) copies: Copies,
    pub(crate) is_connected: bool,
    /// Whether one of the entries that were merged into it asked for no copies.
    has_empty_entry: bool,
    /// The other names that those entries had.
    pub(crate) merged_names: Vec<String>,
    pub(crate) groups: Vec<Membership>,
}

/// So many copies of a piece may stay together with the other members of a group, when the puzzle is taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Membership {
    pub group: usize,
    pub copies: usize,
}

impl Piece {
    /// The name that tilings call it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells as it was drawn, in reading order. A solid's layers lie one below the other.
    pub fn cells(&self) -> &[Cell] {
        &self.shape.cells
    }

    /// How many copies a tiling holds.
    pub fn copies(&self) -> Copies {
        self.copies
    }

    /// In how many distinct ways the moves let it lie.
    pub fn orientations(&self) -> usize {
        self.orientations.len()
    }

    /// Each way that it may lie, the one that it was drawn in first, with the numbers of those that a turn and a flip
    /// lead to. A move that is not allowed leads nowhere. A solid's flip lays it on its next side.
    pub(crate) fn poses(&self) -> Vec<(&Shape, [usize; 2])> {
        let lattice = self.shape.space().lattice;
        let mut shapes = Vec::from_iter(&self.orientations);
        shapes.sort_by_key(|&shape| *shape != self.shape);
        let after = |pose: usize, motion: Motion| {
            let moved = shapes[pose].moved(motion);
            shapes.iter().position(|&shape| *shape == moved).unwrap_or(pose)
        };
        let turned = Vec::from_iter((0..shapes.len()).map(|pose| after(pose, Motion::least_turn(lattice))));
        // The poses that turns lead to lie on one side, which the first of them stands for.
        let side_of = |pose: usize| std::iter::successors(Some(pose), |&own| Some(turned[own])).take(6).min();
        let flipped = |pose: usize| match lattice.is_solid() {
            true => (0..shapes.len()).find(|&other| side_of(other) > side_of(pose)).unwrap_or(0),
            false => after(pose, Motion::left_to_right(lattice)),
        };
        (0..shapes.len()).map(|pose| (shapes[pose], [turned[pose], flipped(pose)])).collect()
    }

    /// Takes in another entry of its shape.
    fn merge(&mut self, name: &str, copies: Copies) {
        let max = self.copies.max.zip(copies.max).map(|(own, other)| own.saturating_add(other));
        self.copies = Copies { min: self.copies.min.saturating_add(copies.min), max };
        self.has_empty_entry |= copies.max == Some(0);
        let is_known = self.merged_names.iter().chain([&self.name]).any(|known| known == name);
        if !is_known && self.is_named() && is_a_name(name, self.size()) {
            self.merged_names.push(name.to_owned());
        }
    }

    /// Whether an entry asked for no copies, and another entry gave it some all the same.
    pub(crate) fn is_kept_despite_zero(&self) -> bool {
        self.has_empty_entry && self.copies.max != Some(0)
    }

    /// Whether its name says more than its drawing.
    pub(crate) fn is_named(&self) -> bool {
        is_a_name(&self.name, self.size())
    }

    pub(crate) fn size(&self) -> usize {
        self.shape.cells.len()
    }

    pub(crate) fn is_coloured(&self) -> bool {
        !self.shape.colours.is_empty()
    }

    /// Lets more of its copies belong to a group.
    pub(crate) fn join(&mut self, membership: Membership) {
        match self.groups.iter_mut().find(|known| known.group == membership.group) {
            Some(known) => known.copies += membership.copies,
            None => self.groups.push(membership),
        }
        self.groups.sort_unstable();
    }
}

/// Whether `name` says more than the drawing of a piece of so many `cells`.
fn is_a_name(name: &str, cells: usize) -> bool {
    !name.chars().all(|symbol| "X./|".contains(symbol)) || (name == "X" && cells > 1)
}

/// The pieces to tile with. The default is unlimited L-trominoes.
///
/// [`read_piece_list`](crate::format::read_piece_list) makes them from names and drawings.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::grid::Cell;
/// use gridcover::tiles::{Copies, Moves, Pieces};
///
/// let pieces = Pieces::new(Moves::All)
///     .with("flat", [Cell::new(0, 0), Cell::new(0, 1)], Copies::exactly(2))?
///     .with("upright", [Cell::new(0, 0), Cell::new(1, 0)], Copies::exactly(1))?;
/// assert_eq!(pieces.iter().map(|piece| piece.copies()).collect::<Vec<_>>(), [Copies::exactly(3)]);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces {
    lattice: Lattice,
    pub(super) moves: Moves,
    pub(crate) kinds: Vec<Piece>,
    /// The family that the one kind stands for, if it is [`Pieces::unlisted`].
    pub(crate) unlisted: Option<Family>,
    /// Whether they are from a BurrTools file, where an assembly of cubes is a solution only if it comes apart.
    pub(crate) must_come_apart: bool,
}

impl Default for Pieces {
    fn default() -> Self {
        let cells = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0)];
        Self::new(Moves::All).with("L3", cells, Copies::UNLIMITED).expect("L3 is a valid piece")
    }
}

impl Pieces {
    /// No pieces yet, for a board of squares.
    pub fn new(moves: Moves) -> Self {
        Self::on_lattice(Lattice::Square, moves)
    }

    /// No pieces yet, for a board on `lattice`.
    pub fn on_lattice(lattice: Lattice, moves: Moves) -> Self {
        Self { lattice, moves, kinds: Vec::new(), unlisted: None, must_come_apart: false }
    }

    /// Adds a flat piece of up to [`MAX_PIECE_CELLS`] cells, which need not be connected.
    /// If the moves make it an earlier piece, it adds its copies to that one.
    pub fn with(self, name: &str, cells: impl IntoIterator<Item = Cell>, copies: Copies) -> Result<Self, InputError> {
        let spots = cells.into_iter().map(|cell| [cell.row() as i64, cell.col() as i64, 0]);
        let shape = Shape::new(self.lattice, spots);
        self.with_shape(name, shape.ok_or_else(|| InputError::new("a piece has no cells", "draw it with 'X'"))?, copies)
    }

    pub(crate) fn with_shape(mut self, name: &str, shape: Shape, copies: Copies) -> Result<Self, InputError> {
        if shape.cells.len() > MAX_PIECE_CELLS {
            let cause = format!("a piece of {} cells is past the limit of {MAX_PIECE_CELLS}", shape.cells.len());
            return Err(InputError::new(cause, "draw a smaller piece"));
        }
        check_size(shape.rows.saturating_mul(shape.layers), shape.cols)?;
        let orientations = shape.orientations(self.moves);
        match self.kinds.iter_mut().find(|piece| piece.orientations[0] == orientations[0]) {
            Some(known) => known.merge(name, copies),
            None => {
                let has_empty_entry = copies.max == Some(0);
                let is_connected = shape.is_connected();
                let name = name.to_owned();
                self.kinds.push(Piece {
                    name,
                    shape,
                    orientations,
                    copies,
                    is_connected,
                    has_empty_entry,
                    merged_names: Vec::new(),
                    groups: Vec::new(),
                });
            }
        }
        Ok(self)
    }

    /// Adds a piece of a BurrTools file, as a member of these `groups`.
    pub(crate) fn with_burr_piece(
        self,
        name: &str,
        shape: Shape,
        copies: Copies,
        groups: &[Membership],
    ) -> Result<Self, InputError> {
        let kind = self.kind_of(&shape).unwrap_or(self.kinds.len());
        let mut pieces = self.with_shape(name, shape, copies)?;
        for &membership in groups {
            pieces.kinds[kind].join(membership);
        }
        pieces.must_come_apart = true;
        Ok(pieces)
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The number of the piece that can lie as `shape` does.
    pub(crate) fn kind_of(&self, shape: &Shape) -> Option<usize> {
        self.kinds.iter().position(|piece| piece.orientations.binary_search(shape).is_ok())
    }

    /// What may be done to each piece.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The distinct pieces, in the order that they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Piece> {
        self.kinds.iter()
    }

    /// The cells that the copies which must be used cover.
    pub(crate) fn least_area(&self) -> usize {
        self.iter().map(|piece| piece.size().saturating_mul(piece.copies.min)).fold(0, usize::saturating_add)
    }

    pub(super) fn are_unlimited(&self) -> bool {
        self.kinds.iter().all(|piece| piece.copies == Copies::UNLIMITED)
    }

    pub(super) fn are_limited(&self) -> bool {
        self.kinds.iter().all(|piece| piece.copies.max.is_some())
    }

    pub(super) fn without_minimums(&self) -> Self {
        let mut pieces = self.clone();
        for piece in &mut pieces.kinds {
            piece.copies.min = 0;
        }
        pieces
    }

    /// Lifts the maximums that `area` cells have no room to exceed. A set stays one, unless all of its maximums go.
    pub(super) fn drop_idle_maximums(&mut self, area: usize) {
        let is_idle = |piece: &Piece| piece.copies.max.is_some_and(|max| max > 0 && max >= area / piece.size());
        if self.are_a_set() && !self.iter().all(is_idle) {
            return;
        }
        for piece in self.kinds.iter_mut().filter(|piece| is_idle(piece)) {
            piece.copies.max = None;
        }
    }

    /// Any copies cover a multiple of this many cells.
    pub(super) fn unit(&self) -> usize {
        let usable = self.iter().filter(|piece| piece.copies.max != Some(0));
        usable.fold(0, |unit, piece| piece.size().gcd(&unit)).max(1)
    }

    /// The most copies of each piece.
    pub(super) fn limits(&self) -> Vec<usize> {
        self.kinds.iter().map(|piece| piece.copies.max.unwrap_or(usize::MAX)).collect()
    }

    pub(crate) fn are_connected(&self) -> bool {
        self.kinds.iter().all(|piece| piece.is_connected)
    }

    /// Unlimited dominoes, lying every way, and nothing else, on a lattice where each covers both chessboard colours.
    pub(crate) fn are_dominoes(&self) -> bool {
        let directions = match self.lattice {
            Lattice::Square => 2,
            Lattice::Prism => 5,
            _ => 3,
        };
        self.lattice.has_chessboard()
            && self.are_unlimited()
            && self.are_connected()
            && self.kinds.iter().all(|piece| piece.size() == 2 && !piece.is_coloured())
            && self.shapes().count() == directions
    }

    /// Whether they are mostly distinct and each has a few copies, as in a puzzle that comes in a box.
    pub(super) fn are_a_set(&self) -> bool {
        let copies = self.limits().into_iter().fold(0, usize::saturating_add);
        self.kinds.len() > 1 && copies <= 4 * self.kinds.len()
    }

    /// Every orientation, with its piece's number.
    pub(super) fn shapes(&self) -> impl Iterator<Item = (usize, &Shape)> + Clone {
        self.kinds
            .iter()
            .enumerate()
            .flat_map(|(kind, piece)| piece.orientations.iter().map(move |shape| (kind, shape)))
    }

    /// The most rows, columns or layers that a piece spans.
    pub(super) fn longest_side(&self) -> usize {
        self.shapes().map(|(_, shape)| shape.rows.max(shape.cols).max(shape.layers)).max().unwrap_or(1)
    }

    /// The most rows and the most columns that a piece spans.
    pub(super) fn reach(&self) -> (usize, usize) {
        self.shapes().fold((1, 1), |(rows, cols), (_, shape)| (rows.max(shape.rows), cols.max(shape.cols)))
    }

    pub(super) fn transformed(&self, symmetry: Symmetry) -> Self {
        let transform = |piece: &Piece| {
            let shape = piece.shape.transformed(symmetry);
            Piece { orientations: shape.orientations(self.moves), shape, ..piece.clone() }
        };
        Self { kinds: self.kinds.iter().map(transform).collect(), ..*self }
    }

    /// Whether `motion` maps the set to itself, copies included.
    pub(super) fn are_kept_by(&self, motion: Motion) -> bool {
        self.are_kept_as(&self.images(motion))
    }

    /// Whether each piece has as many copies as the one of `images` that it becomes.
    pub(super) fn are_kept_as(&self, images: &[Option<usize>]) -> bool {
        self.iter()
            .zip(images)
            .all(|(piece, image)| image.is_some_and(|image| self.kinds[image].copies == piece.copies))
    }

    /// The piece that each piece becomes under `motion`, if there is one. A piece with no copies stays itself.
    pub(super) fn images(&self, motion: Motion) -> Vec<Option<usize>> {
        let image = |(kind, piece): (usize, &Piece)| match piece.copies.max {
            Some(0) => Some(kind),
            _ => self.kind_of(&piece.shape.moved(motion)).filter(|&image| self.kinds[image].copies.max != Some(0)),
        };
        self.kinds.iter().enumerate().map(image).collect()
    }
}
