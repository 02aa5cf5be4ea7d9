//! The letters and colours that tell pieces apart.

use crate::collections::Lists;
use crate::draw::Owner;
use crate::draw::lettering::as_label;
use crate::draw::palette;
use crate::grid::{Cell, Grid};
use crate::tiles::lattice::plus;
use crate::tiles::{Board, Lattice, Piece, Pieces, Tiling};

const LETTERS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// The colours that pieces share, as the countries of a map do.
const SHARED: usize = palette::PIECES.len();

/// Each of these has a pale twin, and a cell's style is a byte.
const MOST_COLOURS: usize = 120;

/// A name on a piece is cut to this many characters.
pub(super) const LONGEST_NAME: usize = 14;

/// A letter for each piece, if no tiling has two copies of one. It is the piece's initial where that is still free.
pub fn own_letters(pieces: &Pieces) -> Option<Vec<char>> {
    let is_single = |piece: &Piece| piece.copies().max().is_some_and(|most| most <= 1);
    if pieces.iter().len() > LETTERS.len() || !pieces.iter().all(is_single) {
        return None;
    }
    let mut letters: Vec<Option<char>> = Vec::new();
    for piece in pieces.iter() {
        let initial = piece.name().chars().next().filter(|initial| piece.is_named() && initial.is_ascii_alphanumeric());
        letters.push(initial.filter(|_| !letters.contains(&initial)));
    }
    let mut spare = LETTERS.iter().map(|&letter| char::from(letter)).filter(|&letter| !letters.contains(&Some(letter)));
    letters.iter().map(|letter| letter.or_else(|| spare.next())).collect()
}

/// How each kind of piece is shown.
pub(super) struct PieceStyles {
    letters: Option<Vec<char>>,
    /// For each kind, the number of a colour that no other has. The rest share the first few.
    own_colours: Vec<Option<usize>>,
    pub names: Vec<Option<String>>,
    pub colours: usize,
    /// For flat dominoes, which are coloured by the step from their dark cell to the other: how each such one lies.
    directions: Option<&'static [&'static str]>,
}

impl PieceStyles {
    /// For text, and for maps whose pieces are too small to have outlines.
    pub fn plain(pieces: &Pieces) -> Self {
        let kinds = pieces.iter().len();
        let directions: Option<&[&str]> = match pieces.lattice() {
            Lattice::Square if pieces.are_dominoes() => Some(&[
                "upright, dark end below",
                "across, dark end left",
                "upright, dark end above",
                "across, dark end right",
            ]),
            Lattice::Triangle if pieces.are_dominoes() => Some(&["leaning right", "upright", "leaning left"]),
            _ => None,
        };
        Self {
            letters: own_letters(pieces),
            own_colours: vec![None; kinds],
            names: vec![None; kinds],
            colours: SHARED,
            directions,
        }
    }

    /// Each limited piece has its name and a colour of its own, unless it is the only kind.
    pub fn full(pieces: &Pieces) -> Self {
        let mut piece_styles = Self::plain(pieces);
        let is_limited = |piece: &Piece| piece.copies().max().is_some();
        if pieces.iter().len() == 1 && piece_styles.letters.is_none() {
            return piece_styles;
        }
        let first = if pieces.iter().all(is_limited) && pieces.iter().len() <= MOST_COLOURS { 0 } else { SHARED };
        let mut spare = first..MOST_COLOURS;
        for (kind, piece) in pieces.iter().enumerate().filter(|(_, piece)| is_limited(piece)) {
            piece_styles.own_colours[kind] = spare.next();
            piece_styles.names[kind] = match &piece_styles.letters {
                _ if piece.is_named() => Some(as_label(piece.name(), LONGEST_NAME)),
                Some(letters) => Some(letters[kind].to_string()),
                None => None,
            };
        }
        piece_styles.colours = spare.start;
        piece_styles
    }

    /// The colour of a piece that lies apart from the others.
    pub fn colour_alone(&self, kind: usize) -> usize {
        self.own_colours[kind].unwrap_or(kind % SHARED)
    }

    /// What the legend calls the first few colours.
    pub fn labels(&self) -> &'static [&'static str] {
        self.directions.unwrap_or(if self.shares_colours() { &["piece (neighbours differ in colour)"] } else { &[] })
    }

    fn shares_colours(&self) -> bool {
        self.own_colours.contains(&None)
    }

    /// The colour and the letter of each piece of `tiling`.
    pub fn dress(&self, tiling: &Tiling, owners: &Grid<Owner>) -> Vec<(usize, u8)> {
        let shades = match self.letters {
            Some(_) if !self.shares_colours() => vec![0; tiling.pieces().len()],
            // Only a letter of its own shows which cells make up a piece that is not connected.
            None if !tiling.instance.pieces.are_connected() && tiling.pieces().len() <= LETTERS.len() => {
                Vec::from_iter(0..tiling.pieces().len())
            }
            _ => shades(&neighbours(tiling, owners)),
        };
        let dressed = tiling.pieces().zip(shades).map(|(piece, shade)| {
            let letter =
                self.letters.as_ref().map_or(LETTERS[shade % LETTERS.len()], |letters| letters[piece.kind] as u8);
            let direction = self.directions.and_then(|_| direction(piece.cells(), &tiling.instance.board));
            (direction.or(self.own_colours[piece.kind]).unwrap_or(shade % SHARED), letter)
        });
        dressed.collect()
    }
}

/// The number of the step from a domino's dark cell to its other one.
fn direction(cells: &[Cell], board: &Board) -> Option<usize> {
    let space = board.space;
    let (dark, other) = if space.is_dark(cells[0]) { (cells[0], cells[1]) } else { (cells[1], cells[0]) };
    let spot = space.spot(dark);
    space.lattice.steps(spot).iter().position(|&step| space.cell(&board.free, plus(spot, step)) == Some(other))
}

/// For each piece, those that it touches.
fn neighbours(tiling: &Tiling, owners: &Grid<Owner>) -> Lists<u32> {
    let space = tiling.instance.board.space;
    let mut neighbours = Lists::default();
    let mut list = Vec::new();
    for (piece, own) in tiling.pieces().zip(0..) {
        for cell in piece.cells().iter().flat_map(|&cell| space.neighbours(owners, cell)) {
            match owners[cell] {
                Owner::Piece(other) if other != own => list.push(other),
                _ => {}
            }
        }
        list.sort_unstable();
        list.dedup();
        neighbours.push(list.drain(..));
    }
    neighbours
}

/// A number for each piece that none of its neighbours has. Pieces with fewer than [`SHARED`] neighbours are set aside
/// and numbered last. A flat map always has one, so only solids can need higher numbers.
fn shades(neighbours: &Lists<u32>) -> Vec<usize> {
    let mut degrees: Vec<usize> = neighbours.iter().map(<[u32]>::len).collect();
    let mut order: Vec<usize> = (0..degrees.len()).rev().filter(|&piece| degrees[piece] < SHARED).collect();
    let mut next = 0;
    while let Some(&piece) = order.get(next) {
        next += 1;
        for &other in &neighbours[piece] {
            degrees[other as usize] -= 1;
            order.extend((degrees[other as usize] == SHARED - 1).then_some(other as usize));
        }
    }
    order.extend((0..degrees.len()).filter(|&piece| degrees[piece] >= SHARED));
    let mut shades = vec![usize::MAX; degrees.len()];
    for piece in order.into_iter().rev() {
        let first = piece % SHARED;
        let is_free = |shade: &usize| neighbours[piece].iter().all(|&other| shades[other as usize] != *shade);
        shades[piece] = (first..SHARED).chain(0..first).chain(SHARED..).find(is_free).unwrap_or(first);
    }
    shades
}
