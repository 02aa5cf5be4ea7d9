//! Rechecks an aiming by firing every shot.

use std::fmt;

use fearless_simd::{Level, Simd, dispatch};

use crate::grid::{Cell, Direction, Grid, word_by_simd};
use crate::towers::{Ground, Map, shots_of};

/// The first rule that an aimed map breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    Changed(Cell),
    Unaimed(Cell),
    FriendlyFire { tower: Cell, direction: Direction, victim: Cell },
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Changed(cell) => write!(f, "the map was changed at {cell}"),
            Self::Unaimed(cell) => write!(f, "the tower at {cell} has no digit from 1 to 4"),
            Self::FriendlyFire { tower, direction, victim } => {
                write!(f, "the tower at {tower} fires {} and hits the tower at {victim}", direction.name())
            }
        }
    }
}

/// Fires every shot of `aimed`, which has the map's size, and returns the clones that survive.
///
/// Shots advance together, 64 cells at a time, so that rechecking a huge map costs less than solving it.
pub(crate) fn survivors(map: &Map, aimed: &Grid<u8>) -> Result<Vec<Cell>, Breach> {
    let rows = aimed.rows();
    let cols = aimed.cols();
    let agrees = |(&ground, &symbol): (&Ground, &u8)| {
        ((ground == Ground::Tower) & is_tower(symbol)) | ((ground != Ground::Tower) & (symbol == ground.symbol()))
    };
    let pairs = || map.grid.values().iter().zip(aimed.values());
    if !pairs().fold(true, |all, pair| all & agrees(pair)) {
        let cell = aimed.cell_at(pairs().take_while(|&pair| agrees(pair)).count());
        return Err(if map.grid[cell] == Ground::Tower { Breach::Unaimed(cell) } else { Breach::Changed(cell) });
    }

    let width = cols.div_ceil(64);
    let mut stretches = Vec::with_capacity(rows * width);
    dispatch!(Level::new(), simd => {
        for row in 0..rows {
            for symbols in aimed.row(row).chunks(64) {
                stretches.push(Stretch::new(simd, symbols));
            }
        }
    });
    let mut flying = vec![0; width];
    for row in stretches.chunks_exact_mut(width) {
        for (stretch, flying) in row.iter_mut().zip(&mut flying) {
            stretch.pass_upright(flying, stretch.down);
        }
        row.iter_mut().fold(false, |enters, stretch| stretch.pass_level(enters, true));
    }
    flying.fill(0);
    for row in stretches.chunks_exact_mut(width).rev() {
        for (stretch, flying) in row.iter_mut().zip(&mut flying) {
            stretch.pass_upright(flying, stretch.towers & !stretch.down);
        }
        row.iter_mut().rev().fold(false, |enters, stretch| stretch.pass_level(enters, false));
    }

    let cells = |wanted: fn(&Stretch) -> u64| {
        let words = stretches.iter().map(wanted).enumerate().filter(|&(_, word)| word != 0);
        words.flat_map(move |(place, word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| Cell::new(place / width, place % width * 64 + bit))
        })
    };
    match cells(|stretch| stretch.towers & stretch.hit).next() {
        Some(victim) => Err(friendly_fire(aimed, victim)),
        None => Ok(cells(|stretch| stretch.clones & !stretch.hit).collect()),
    }
}

fn is_tower(symbol: u8) -> bool {
    symbol.wrapping_sub(b'1') < 4
}

/// Up to 64 cells of a row, a bit for each.
struct Stretch {
    walls: u64,
    clones: u64,
    towers: u64,
    /// The towers that fire that way. The others fire left, or up.
    right: u64,
    down: u64,
    hit: u64,
}

impl Stretch {
    #[inline(always)]
    fn new(simd: impl Simd, symbols: &[u8]) -> Self {
        Self {
            walls: word_by_simd(simd, symbols, |symbol| symbol == b'#'),
            clones: word_by_simd(simd, symbols, |symbol| symbol == b'n'),
            towers: word_by_simd(simd, symbols, is_tower),
            right: word_by_simd(simd, symbols, |symbol| (symbol == b'2') | (symbol == b'3')),
            down: word_by_simd(simd, symbols, |symbol| (symbol == b'1') | (symbol == b'2')),
            hit: 0,
        }
    }

    /// The shots `flying` along the columns arrive, walls stop them, and those `fired` here join them.
    fn pass_upright(&mut self, flying: &mut u64, fired: u64) {
        self.hit |= *flying;
        *flying = *flying & !self.walls | fired;
    }

    /// Moves the shots along the row, in strides that double. Tells whether one leaves at the far end.
    #[inline(always)]
    fn pass_level(&mut self, enters: bool, is_rightward: bool) -> bool {
        let onward = |cells: u64, stride: u32| if is_rightward { cells << stride } else { cells >> stride };
        let (fired, first) = if is_rightward { (self.right, 1) } else { (self.towers & !self.right, 1 << 63) };
        let mut clear = !self.walls;
        let mut shots = (onward(fired, 1) | (first * u64::from(enters))) & clear;
        for stride in [1, 2, 4, 8, 16, 32] {
            shots |= clear & onward(shots, stride);
            clear &= onward(clear, stride);
        }
        self.hit |= shots;
        (shots | fired) & onward(first, 63) != 0
    }
}

/// Names the tower whose shot reaches `victim`.
fn friendly_fire(aimed: &Grid<u8>, victim: Cell) -> Breach {
    let from = |(side, direction): (Direction, Direction)| {
        let mut in_line = aimed.ray(victim, side).take_while(|&cell| aimed[cell] != b'#');
        let tower = in_line.find(|&cell| shots_of(aimed[cell]).is_some_and(|shots| shots.contains(&direction)))?;
        Some(Breach::FriendlyFire { tower, direction, victim })
    };
    let opposites = Direction::ALL.into_iter().zip(Direction::ALL.into_iter().cycle().skip(2));
    opposites.filter_map(from).next().expect("a tower that is hit has a shooter")
}
