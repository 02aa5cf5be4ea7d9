//! Dominoes on a cylinder, by one Pfaffian, and on a torus, by four. Sides may be odd, and cells may be blocked.
//!
//! Number the free cells in reading order. A tiling's term in the Pfaffian has a sign for each two dominoes whose pairs
//! of numbers interleave. Give an upright domino the sign of its upper cell's place in its row, and one across the
//! columns' seam the sign of the free cells above its row. What is left is (-1)^(xy + Σ k(r-1) k(r)), where x and y
//! dominoes cross the two seams, and k(r) go down from row r. Now k(r) has the parity of y plus the free cells so far,
//! so the sign depends on the parities of x and y alone. Pfaffians with the seams' signs flipped tell those apart.

use num_bigint::BigUint;

use crate::collections::Lists;
use crate::engine::determinant::pfaffian::pfaffian_modulo;
use crate::engine::determinant::{Entry, from_residues};
use crate::engine::modular::Field;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::Instance;

/// One choice for each seam: that of the columns, and that of the rows.
type Seams = [bool; 2];

struct Signs {
    /// Each free cell's place in reading order.
    numbers: Grid<u32>,
    /// The free cells above each row, and then all of them.
    above: Vec<usize>,
}

impl Signs {
    fn is_negative(&self, from: Cell, to: Cell, flipped: Seams) -> bool {
        let first = from.min(to);
        let second = from.max(to);
        let is_negative = if first.row() == second.row() {
            let crosses = second.col() > first.col() + 1;
            crosses && (flipped[0] ^ (self.above[first.row()] % 2 == 1))
        } else {
            let crosses = second.row() > first.row() + 1;
            let upper = if crosses { second } else { first };
            let place = self.numbers[upper] as usize - self.above[upper.row()];
            (place % 2 == 1) ^ (crosses && flipped[1])
        };
        is_negative ^ (from > to)
    }

    /// The sign of the tilings in which an odd number of dominoes cross just these seams.
    fn of_class(&self, [x, y]: Seams) -> i64 {
        let goes_down = |free_so_far: usize| (free_so_far % 2 == 1) ^ y;
        let meetings = self.above.windows(2).filter(|pair| goes_down(pair[0]) && goes_down(pair[1])).count();
        if (meetings % 2 == 1) ^ (x && y) { -1 } else { 1 }
    }

    /// The count is the sum of the Pfaffians, each times its weight, over the number of Pfaffians.
    fn weight(&self, flipped: Seams, classes: &[Seams]) -> i64 {
        let is_flipped = |class: Seams| (class[0] && flipped[0]) ^ (class[1] && flipped[1]);
        classes.iter().map(|&class| if is_flipped(class) { -self.of_class(class) } else { self.of_class(class) }).sum()
    }
}

/// The count, or some number congruent to it. `cells` are the free ones in sweep order.
pub(super) fn count(instance: &Instance, cells: &[Cell], modulus: Option<u128>, run: &Run) -> Result<BigUint, Stop> {
    let board = &instance.board;
    if cells.len() % 2 == 1 {
        return Ok(BigUint::ZERO);
    }
    let mut above = vec![0];
    for row in 0..board.rows() {
        above.push(above[row] + board.free.row(row).iter().filter(|&&is_free| is_free).count());
    }
    let signs = Signs { numbers: instance.numbers_of(&Vec::from_iter(board.cells())), above };
    let classes: &[Seams] = match board.space.wraps_along(0) {
        true => &[[false, false], [false, true], [true, false], [true, true]],
        false => &[[false, false]],
    };
    let places = instance.numbers_of(cells);
    let order: Vec<u32> = cells.iter().map(|&cell| signs.numbers[cell]).collect();
    let mut terms = Vec::new();
    for &flipped in classes {
        let mut rows = Lists::default();
        for &cell in cells {
            run.check_sometimes(rows.len() + 1)?;
            let entry = |other| Entry { col: places[other], is_negative: signs.is_negative(cell, other, flipped) };
            rows.push(board.neighbours(cell).map(entry));
        }
        terms.push((signs.weight(flipped, classes), rows));
    }

    let residue = |field: Field| {
        let mut sum = 0;
        for (weight, rows) in &terms {
            let pfaffian = field.encode(pfaffian_modulo(rows, &order, field, run)?);
            let term = field.multiply(pfaffian, field.encode(weight.unsigned_abs()));
            sum = field.add(sum, field.negate_if(*weight < 0, term));
        }
        Ok(field.decode(field.multiply(sum, field.reciprocal(field.encode(terms.len() as u64)))))
    };
    match modulus.and_then(|modulus| Field::of_prime(modulus.try_into().ok()?)) {
        Some(field) => residue(field).map(BigUint::from),
        None => Ok(from_residues(instance.bits_of_pfaffians() as usize, residue, run)?.value().clone()),
    }
}

impl Instance {
    /// Whether it has flat dominoes on a wrapped board, and no two cells are neighbours both ways round.
    pub(in crate::tiles) fn has_pfaffian(&self) -> bool {
        let has_dominoes = self.pieces.are_dominoes() && !self.may_leave_bare() && !self.board.lattice().is_solid();
        has_dominoes && self.is_wrapped() && self.circumferences().all(|length| length > 2)
    }

    /// By Hadamard's inequality a Pfaffian has half a bit for each cell, and the count is at most twice the largest.
    pub(super) fn bits_of_pfaffians(&self) -> u64 {
        self.board.area() as u64 / 2 + 3
    }
}
