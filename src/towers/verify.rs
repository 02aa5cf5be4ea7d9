//! The towers' rules, restated plainly to recheck an aiming.

use std::fmt;

use super::{Ground, Map, shots_of};
use crate::grid::{Cell, Direction, Grid};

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
/// Shots advance together, a row at a time: first those that go down and right, then those that go up
/// and left. The loops have no branches, so that rechecking a huge map costs less than solving it.
pub(crate) fn survivors(map: &Map, aimed: &Grid<u8>) -> Result<Vec<Cell>, Breach> {
    let (rows, cols) = (aimed.rows(), aimed.cols());
    let agrees = |(&ground, &symbol): (&Ground, &u8)| {
        ((ground == Ground::Tower) & is_tower(symbol)) | ((ground != Ground::Tower) & (symbol == ground.symbol()))
    };
    let pairs = || map.grid.values().iter().zip(aimed.values());
    if !pairs().fold(true, |all, pair| all & agrees(pair)) {
        let cell = aimed.cell_at(pairs().take_while(|&pair| agrees(pair)).count());
        return Err(if map.grid[cell] == Ground::Tower { Breach::Unaimed(cell) } else { Breach::Changed(cell) });
    }

    let mut hit = Grid::filled(rows, cols, false);
    let mut flying = vec![false; cols];
    (0..rows).for_each(|row| advance(&mut flying, aimed.row(row), hit.row_mut(row), *b"12"));
    flying.fill(false);
    (0..rows).rev().for_each(|row| advance(&mut flying, aimed.row(row), hit.row_mut(row), *b"34"));
    for row in 0..rows {
        sweep(aimed.row(row).iter().zip(hit.row_mut(row)), Direction::Right);
        sweep(aimed.row(row).iter().zip(hit.row_mut(row)).rev(), Direction::Left);
    }

    let is_amiss = |(&symbol, &hit): (&u8, &bool)| (hit & is_tower(symbol)) | (!hit & (symbol == b'n'));
    let mut survivors = Vec::new();
    for row in 0..rows {
        let cells = || aimed.row(row).iter().zip(hit.row(row));
        if cells().fold(false, |any, cell| any | is_amiss(cell)) {
            for cell in cells().enumerate().filter(|&(_, cell)| is_amiss(cell)).map(|(col, _)| Cell::new(row, col)) {
                if hit[cell] {
                    return Err(friendly_fire(aimed, cell));
                }
                survivors.push(cell);
            }
        }
    }
    Ok(survivors)
}

fn is_tower(symbol: u8) -> bool {
    symbol.wrapping_sub(b'1') < 4
}

/// Moves the shots that fly along the columns through one row. Towers with one of the `digits` add theirs.
fn advance(flying: &mut [bool], symbols: &[u8], hit: &mut [bool], digits: [u8; 2]) {
    for ((flying, &symbol), hit) in flying.iter_mut().zip(symbols).zip(hit) {
        *hit |= *flying;
        *flying = (*flying & (symbol != b'#')) | (symbol == digits[0]) | (symbol == digits[1]);
    }
}

fn sweep<'a>(cells: impl Iterator<Item = (&'a u8, &'a mut bool)>, direction: Direction) {
    const fn effects(digits: &[u8; 2]) -> [(bool, bool); 256] {
        let mut passes_and_fires = [(true, false); 256];
        passes_and_fires[b'#' as usize].0 = false;
        passes_and_fires[digits[0] as usize].1 = true;
        passes_and_fires[digits[1] as usize].1 = true;
        passes_and_fires
    }
    let effects = if direction == Direction::Right { &const { effects(b"23") } } else { &const { effects(b"14") } };
    let mut flying = false;
    for (&symbol, hit) in cells {
        let (passes, fires) = effects[usize::from(symbol)];
        *hit |= flying;
        flying = (flying & passes) | fires;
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
