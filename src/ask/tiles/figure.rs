//! A rectangle, a box or another regular board, or a family of them, as people write it.

use std::ops::RangeInclusive;

use crate::ask::asking::in_setting;
use crate::format::text::quoted;
use crate::run::InputError;
use crate::tiles::{Board, Lattice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Fixed(usize),
    /// This multiple of N.
    Growing(usize),
}

impl Side {
    pub fn at(self, n: usize) -> usize {
        match self {
            Self::Fixed(length) => length,
            Self::Growing(factor) => factor.saturating_mul(n),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Rect,
    Box,
    Triangle,
    Hexagon,
}

impl Kind {
    pub fn setting(self) -> &'static str {
        match self {
            Self::Rect => "rect",
            Self::Box => "box",
            Self::Triangle | Self::Hexagon => "shape",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub kind: Kind,
    pub sides: Vec<Side>,
    /// The values of N, if a side gave them as a range.
    pub sizes: Option<RangeInclusive<usize>>,
}

pub(super) fn read_sizes(text: &str) -> Result<RangeInclusive<usize>, InputError> {
    let ends = |(first, last): (&str, &str)| Some(first.parse().ok()?..=last.trim_start_matches('=').parse().ok()?);
    match text.split_once("..").and_then(ends) {
        Some(sizes) if !sizes.is_empty() => Ok(sizes),
        _ => Err(InputError::new(
            format!("{} is not a range of sizes", quoted(text)),
            "give a rising range, as in 1..20",
        )),
    }
}

impl Figure {
    pub fn read_rect(text: &str) -> Result<Self, InputError> {
        let remedy = "write ROWSxCOLS, as in 6x10; for a sequence, 6x1..500, or NxN with `sizes`";
        Self::read(Kind::Rect, text, 2, InputError::new(format!("{} is not a rectangle", quoted(text)), remedy))
    }

    pub fn read_box(text: &str) -> Result<Self, InputError> {
        let remedy = "write ROWSxCOLSxLAYERS, as in 3x4x5; for a sequence, 2x2x1..50";
        Self::read(Kind::Box, text, 3, InputError::new(format!("{} is not a box", quoted(text)), remedy))
    }

    pub fn read_shape(text: &str) -> Result<Self, InputError> {
        let remedy = "write triangle:7 or hexagon:4; for a sequence, hexagon:1..5";
        let refusal = InputError::new(format!("{} is not a shape", quoted(text)), remedy);
        let (name, side) = text.split_once(':').unwrap_or((text, ""));
        match name.trim().to_lowercase().as_str() {
            "triangle" => Self::read(Kind::Triangle, side, 1, refusal),
            "hexagon" => Self::read(Kind::Hexagon, side, 1, refusal),
            _ => Err(in_setting("shape")(refusal)),
        }
    }

    /// Reads `count` sides.
    fn read(kind: Kind, text: &str, count: usize, refusal: InputError) -> Result<Self, InputError> {
        let blamed = in_setting(kind.setting());
        let mut sizes = None;
        let mut sides = Vec::new();
        for text in text.split(['x', 'X', '×']).map(str::trim) {
            let side = match text.strip_suffix(['N', 'n']) {
                Some("") => Some(Side::Growing(1)),
                Some(factor) => factor.parse().ok().map(Side::Growing),
                None if text.contains("..") && sizes.is_none() => {
                    sizes = Some(read_sizes(text).map_err(&blamed)?);
                    Some(Side::Growing(1))
                }
                None => text.parse().ok().map(Side::Fixed),
            };
            sides.push(side.ok_or_else(|| blamed(refusal.clone()))?);
        }
        if sides.len() != count {
            return Err(blamed(refusal));
        }
        Ok(Self { kind, sides, sizes })
    }

    pub fn is_family(&self) -> bool {
        self.sides.iter().any(|side| matches!(side, Side::Growing(_)))
    }

    /// The lattice that it lies on, given the one that was asked for.
    pub fn lattice(&self, asked: Option<Lattice>) -> Result<Lattice, InputError> {
        let (cause, remedy) = match (self.kind, asked) {
            (Kind::Rect, _) => return Ok(asked.unwrap_or_default()),
            (Kind::Box, None | Some(Lattice::Cube)) => return Ok(Lattice::Cube),
            (Kind::Box, Some(_)) => ("a box is made of cubes", "leave out `lattice`, or use `rect`"),
            (_, Some(lattice @ (Lattice::Hex | Lattice::Triangle))) => return Ok(lattice),
            _ => ("this shape is made of hexagons or triangles", "give `lattice=hex` or `lattice=triangle`"),
        };
        Err(in_setting(self.kind.setting())(InputError::new(cause, remedy)))
    }

    /// The board for one value of N. A single figure is the same for any.
    pub fn board(&self, lattice: Lattice, n: usize) -> Result<Board, InputError> {
        if n == 0 && self.is_family() {
            return Ok(Board::empty(lattice));
        }
        let side = |index: usize| self.sides[index].at(n);
        let board = match self.kind {
            Kind::Rect => Board::parallelogram(lattice, side(0), side(1)),
            Kind::Box => Board::cuboid(side(0), side(1), side(2)),
            Kind::Triangle => Board::triangle(lattice, side(0)),
            Kind::Hexagon => Board::hexagon(lattice, side(0)),
        };
        board.map_err(in_setting(self.kind.setting()))
    }
}
