//! An exactly uniform perfect matching of a graph on a grid, whose matchings a determinant counts.
//!
//! The edges across a line are decided one by one, each in proportion to the exact number of matchings that hold it.
//! The two sides are then apart, and are cut in turn. Halving makes each cut far cheaper than the one before, so a
//! matching costs little more than the count.

use gridcover_base::collections::Lists;
use gridcover_base::run::{Progress, Random, Run, Stop};
use num_bigint::BigUint;

use super::Entry;
use super::cut::{Cut, Shares};
use crate::modular::{Field, Remainders, primes_below};

const ABSENT: u32 = u32::MAX;

/// A part with fewer rows is not worth sharing among threads.
const FEWEST_SHARED: usize = 300;

/// A vertex's two coordinates. An edge changes each by at most one.
pub type Coordinates = [usize; 2];

pub struct Matchings {
    rows: Lists<Entry>,
    row_places: Vec<Coordinates>,
    col_places: Vec<Coordinates>,
    /// Enough for the whole graph, unless some divide a count.
    primes: Vec<Field>,
}

/// Some rows and as many columns, which are matched among themselves.
struct Part {
    rows: Vec<u32>,
    cols: Vec<u32>,
}

/// What lies before `at` along `axis` is on its near side.
#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    at: usize,
}

impl Line {
    fn is_near(self, place: Coordinates) -> bool {
        place[self.axis] < self.at
    }
}

impl Matchings {
    /// There must be a perfect matching, and all must have one sign. It works modulo primes below `limit`.
    pub fn new(rows: Lists<Entry>, [row_places, col_places]: [Vec<Coordinates>; 2], limit: u64) -> Self {
        let bits = super::signed_bits(rows.iter().map(<[Entry]>::len));
        let primes = primes_below(limit).take(bits.div_ceil(limit.ilog2() as usize - 1)).collect();
        Self { rows, row_places, col_places, primes }
    }

    /// Each row's column.
    pub fn draw(&self, random: &mut Random, run: &Run) -> Result<Vec<u32>, Stop> {
        let size = self.rows.len();
        let mut partners = vec![ABSENT; size];
        let mut numbers = vec![ABSENT; size];
        let mut parts = vec![Part { rows: (0..size as u32).collect(), cols: (0..size as u32).collect() }];
        while let Some(mut part) = parts.pop() {
            if part.rows.is_empty() {
                continue;
            }
            let line = self.halving_line(&part);
            let cut = self.cut(&mut part, line, &mut numbers);
            // The first cut is most of the work.
            let run = if part.rows.len() == size { run.during(0.0..0.7) } else { run.silent() };
            let run = if part.rows.len() < FEWEST_SHARED { run.single() } else { run };
            let mut is_matched = vec![false; part.cols.len()];
            for (row, entry) in self.draw_edges(&cut, random, &run)? {
                partners[part.rows[row as usize] as usize] = part.cols[entry.col as usize];
                is_matched[entry.col as usize] = true;
            }
            let rows = part.rows.into_iter().filter(|&row| partners[row as usize] == ABSENT);
            let cols = part.cols.into_iter().zip(is_matched).filter(|(_, is_matched)| !is_matched).map(|(col, _)| col);
            let (near_rows, far_rows) = rows.partition(|&row| line.is_near(self.row_places[row as usize]));
            let (near_cols, far_cols) = cols.partition(|&col| line.is_near(self.col_places[col as usize]));
            parts.extend([Part { rows: near_rows, cols: near_cols }, Part { rows: far_rows, cols: far_cols }]);
        }
        Ok(partners)
    }

    /// It crosses the longer way, and has a vertex on each side.
    fn halving_line(&self, part: &Part) -> Line {
        let [down, across] = [0, 1].map(|axis| {
            let rows = part.rows.iter().map(|&row| self.row_places[row as usize][axis]);
            let mut sorted: Vec<usize> =
                rows.chain(part.cols.iter().map(|&col| self.col_places[col as usize][axis])).collect();
            sorted.sort_unstable();
            sorted
        });
        let lines = |sorted: &[usize]| sorted.chunk_by(|a, b| a == b).count();
        let (axis, sorted) = if lines(&down) >= lines(&across) { (0, down) } else { (1, across) };
        Line { axis, at: sorted[sorted.len() / 2].max(sorted[0] + 1) }
    }

    /// The matrix of `part`, whose columns it puts in order. `numbers` is room for their places in that.
    fn cut(&self, part: &mut Part, line: Line, numbers: &mut [u32]) -> Cut {
        let along = |&col: &u32| self.col_places[col as usize][line.axis];
        part.cols.sort_unstable_by_key(|col| (along(col), self.col_places[*col as usize]));
        for (&col, number) in part.cols.iter().zip(0..) {
            numbers[col as usize] = number;
        }
        let mut rows = Lists::default();
        let mut edges = Vec::new();
        for (&row, number) in part.rows.iter().zip(0..) {
            let entries = self.rows[row as usize].iter().filter(|entry| numbers[entry.col as usize] != ABSENT);
            let renumbered = |entry: &Entry| Entry { col: numbers[entry.col as usize], ..*entry };
            let is_near = line.is_near(self.row_places[row as usize]);
            let crossing = entries.clone().filter(|entry| line.is_near(self.col_places[entry.col as usize]) != is_near);
            edges.extend(crossing.map(|entry| (number, renumbered(entry))));
            rows.push(entries.map(renumbered));
        }
        for &col in &part.cols {
            numbers[col as usize] = ABSENT;
        }
        let start = part.cols.partition_point(|col| along(col) + 2 < line.at);
        let end = part.cols.partition_point(|col| along(col) < line.at + 2);
        Cut::new(rows, start..end, edges)
    }

    /// The edges of `cut` that a uniform matching holds.
    fn draw_edges(&self, cut: &Cut, random: &mut Random, run: &Run) -> Result<Vec<(u32, Entry)>, Stop> {
        let last = self.primes[self.primes.len() - 1];
        let mut primes = self.primes.iter().copied().chain(primes_below(last.modulus));
        let mut residues: Vec<Shares> = Vec::new();
        let mut decisions: Vec<bool> = Vec::new();
        let mut taken = Vec::new();
        for &edge in cut.edges.iter().rev() {
            replenish(&mut residues, cut, &decisions, &mut primes, run)?;
            let all = exact(&residues, Shares::matchings);
            let is_taken = random.below_big(&all) < exact(&residues, Shares::matchings_with_last);
            residues.retain_mut(|shares| shares.decide_last(is_taken));
            decisions.push(is_taken);
            taken.extend(is_taken.then_some(edge));
        }
        Ok(taken)
    }
}

/// Adds to `residues` until they tell any count of `cut`. A prime that divides one on the way is of no use.
fn replenish(
    residues: &mut Vec<Shares>,
    cut: &Cut,
    decisions: &[bool],
    primes: &mut impl Iterator<Item = Field>,
    run: &Run,
) -> Result<(), Stop> {
    let bits = |field: Field| field.modulus.ilog2() as usize;
    loop {
        run.check()?;
        let mut missing = cut.signed_bits().saturating_sub(residues.iter().map(|shares| bits(shares.field)).sum());
        let mut fields = Vec::new();
        while missing > 0 {
            let field = primes.next().expect("few primes divide a count");
            missing = missing.saturating_sub(bits(field));
            fields.push(field);
        }
        if fields.is_empty() {
            return Ok(());
        }
        run.require(cut.bytes(residues.len() + fields.len(), run.thread_count()))?;
        let fresh = run.map(fields.iter().enumerate(), |(index, &field)| {
            run.report(Progress::Done(index as f64 / fields.len() as f64));
            cut.shares(field, run)
        });
        for shares in fresh {
            let Some(mut shares) = shares? else { continue };
            if decisions.iter().all(|&is_taken| shares.decide_last(is_taken)) {
                residues.push(shares);
            }
        }
    }
}

fn exact(residues: &[Shares], count: fn(&Shares) -> u64) -> BigUint {
    let mut remainders = Remainders::new();
    for shares in residues {
        remainders.add(shares.field, count(shares));
    }
    remainders.signed().into_parts().1
}
