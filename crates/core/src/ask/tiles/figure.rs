//! A rectangle, a box or another regular board, or a family of them, as people write it.

use std::ops::RangeInclusive;

use crate::ask::asking::in_setting;
use crate::run::InputError;
use crate::text::quoted;
use crate::tiles::{Board, Lattice, Outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Fixed(usize),
    /// As in 2N+1.
    Growing {
        factor: usize,
        offset: isize,
    },
}

impl Side {
    pub const N: Self = Self::Growing { factor: 1, offset: 0 };

    fn read(text: &str) -> Option<Self> {
        let Some((factor, offset)) = text.split_once(['N', 'n']) else { return text.parse().ok().map(Self::Fixed) };
        let factor = if factor.is_empty() {
            1
        } else {
            factor.trim_end_matches([' ', '*']).parse().ok().filter(|&factor| factor > 0)?
        };
        let offset = match offset.replace(' ', "").replace('−', "-") {
            signed if signed.starts_with(['+', '-']) => signed.parse().ok()?,
            unsigned => unsigned.is_empty().then_some(0)?,
        };
        Some(Self::Growing { factor, offset })
    }

    pub fn is_growing(self) -> bool {
        matches!(self, Self::Growing { .. })
    }

    pub fn at(self, n: usize) -> usize {
        match self {
            Self::Fixed(length) => length,
            Self::Growing { factor, offset } => factor.saturating_mul(n).saturating_add_signed(offset),
        }
    }

    fn is_negative_at(self, n: usize) -> bool {
        matches!(self, Self::Growing { factor, offset } if offset < 0 && factor.saturating_mul(n) < offset.unsigned_abs())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Rect,
    Box,
    Triangle,
    Hexagon,
    Aztec,
    Pyramid,
    Tetrahedron,
}

impl Kind {
    pub fn setting(self) -> &'static str {
        match self {
            Self::Rect => "rect",
            Self::Box => "box",
            Self::Triangle | Self::Hexagon | Self::Aztec | Self::Pyramid | Self::Tetrahedron => "shape",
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
        let remedy = "write triangle:7, hexagon:4, aztec:10, pyramid:5 or tetrahedron:4; for a sequence, hexagon:1..5";
        let refusal = InputError::new(format!("{} is not a shape", quoted(text)), remedy);
        let (name, side) = text.split_once(':').unwrap_or((text, ""));
        match name.trim().to_lowercase().as_str() {
            "triangle" => Self::read(Kind::Triangle, side, 1, refusal),
            "hexagon" => Self::read(Kind::Hexagon, side, 1, refusal),
            "aztec" => Self::read(Kind::Aztec, side, 1, refusal),
            "pyramid" => Self::read(Kind::Pyramid, side, 1, refusal),
            "tetrahedron" => Self::read(Kind::Tetrahedron, side, 1, refusal),
            _ => Err(in_setting("shape")(refusal)),
        }
    }

    /// Reads `count` sides.
    fn read(kind: Kind, text: &str, count: usize, refusal: InputError) -> Result<Self, InputError> {
        let blamed = in_setting(kind.setting());
        let mut sizes = None;
        let mut sides = Vec::new();
        for text in text.split(['x', 'X', '×']).map(str::trim) {
            let side = if text.contains("..") && sizes.is_none() {
                sizes = Some(read_sizes(text).map_err(&blamed)?);
                Some(Side::N)
            } else {
                Side::read(text)
            };
            sides.push(side.ok_or_else(|| blamed(refusal.clone()))?);
        }
        if sides.len() != count {
            return Err(blamed(refusal));
        }
        Ok(Self { kind, sides, sizes })
    }

    pub fn is_family(&self) -> bool {
        self.sides.iter().any(|side| side.is_growing())
    }

    /// Refuses a family that has no board for its `first` value of N.
    pub fn require_start_at(&self, first: usize) -> Result<(), InputError> {
        if self.sides.iter().any(|side| side.is_negative_at(first)) {
            let error = InputError::new(
                format!("a side is negative where N is {first}"),
                "start at a larger N, or write 2N+1 for 2N-1",
            );
            return Err(in_setting(self.kind.setting())(error));
        }
        Ok(())
    }

    /// The lattice that it lies on, given the one that was asked for.
    pub fn lattice(&self, asked: Option<Lattice>) -> Result<Lattice, InputError> {
        let (cause, remedy) = match (self.kind, asked) {
            (Kind::Rect, _) => return Ok(asked.unwrap_or_default()),
            (Kind::Box, None | Some(Lattice::Cube)) => return Ok(Lattice::Cube),
            (Kind::Box, Some(Lattice::Prism)) => return Ok(Lattice::Prism),
            (Kind::Box, Some(_)) => ("a box is made of cubes or prisms", "leave out `lattice`, or use `rect`"),
            (Kind::Pyramid | Kind::Tetrahedron, None | Some(Lattice::Sphere)) => return Ok(Lattice::Sphere),
            (Kind::Pyramid | Kind::Tetrahedron, Some(_)) => ("this shape is made of spheres", "leave out `lattice`"),
            (Kind::Aztec, None | Some(Lattice::Square)) => return Ok(Lattice::Square),
            (Kind::Aztec, Some(_)) => ("an Aztec diamond is made of squares", "leave out `lattice`"),
            (_, Some(lattice @ (Lattice::Hex | Lattice::Triangle | Lattice::Prism))) => return Ok(lattice),
            _ => ("this shape is made of hexagons or triangles", "give `lattice=hex` or `lattice=triangle`"),
        };
        Err(in_setting(self.kind.setting())(InputError::new(cause, remedy)))
    }

    fn outline(&self, lattice: Lattice, n: usize) -> Outline {
        if self.sides.iter().any(|side| side.is_growing() && side.at(n) == 0) {
            return Outline::empty(lattice);
        }
        let side = |index: usize| self.sides[index].at(n);
        match self.kind {
            Kind::Rect => Outline::parallelogram(lattice, side(0), side(1)),
            Kind::Box => Outline::parallelogram(lattice, side(0), side(1)).stacked(side(2)),
            Kind::Triangle => Outline::triangle(lattice, side(0)),
            Kind::Hexagon => Outline::hexagon(lattice, side(0)),
            Kind::Aztec => Outline::aztec(side(0)),
            Kind::Pyramid => Outline::pyramid(side(0)),
            Kind::Tetrahedron => Outline::tetrahedron(side(0)),
        }
    }

    /// Refuses a value of N whose board is past the limit, without making that board.
    pub fn require_room_at(&self, lattice: Lattice, n: usize) -> Result<(), InputError> {
        self.outline(lattice, n).check_size().map_err(in_setting(self.kind.setting()))
    }

    /// The board for one value of N. A single figure is the same for any.
    pub fn board(&self, lattice: Lattice, n: usize) -> Result<Board, InputError> {
        self.outline(lattice, n).board().map_err(in_setting(self.kind.setting()))
    }
}
