//! A shortcut for ordinary maps: 2-SAT's pure literals, 64 cells at a time.
//!
//! A tower with no live clone on one side loses nothing by firing the other way. That kills clones, which
//! frees more towers, and after a few rounds hardly any clones are left. Those go to 2-SAT as a short list
//! of clauses. Whenever that does not give an aiming, [`Shots`](super::shots::Shots) takes the whole map.

use super::{Ground, Map, WAYS, digit_of};
use crate::collections::{ones, running_totals};
use crate::engine::two_sat::unsat_core::Clauses;
use crate::engine::two_sat::{self, Literal};
use crate::grid::{Direction, Grid, flood_word, word_of};
use crate::run::Run;

/// One bit for each cell. Rows start on a new word, and end with at least one clear bit.
type Plane = Vec<u64>;

struct Peeling {
    /// The words in a row.
    width: usize,
    open: Plane,
    alive: Plane,
    /// For each axis: the towers that are undecided, and those that fire right or down.
    undecided: [Plane; 2],
    forward: [Plane; 2],
    /// Scratch for the two ways of an axis.
    reached: [Plane; 2],
}

fn plane(grid: &Grid<Ground>, width: usize, is_set: impl Fn(Ground) -> bool) -> Plane {
    let mut plane = vec![0; width * grid.rows()];
    for (row, words) in plane.chunks_exact_mut(width).enumerate() {
        words.iter_mut().zip(grid.row(row).chunks(64)).for_each(|(word, cells)| *word = word_of(cells, &is_set));
    }
    plane
}

/// Marks the cells after each source, up to and including the next that is not open.
fn flood(sources: &[u64], open: &[u64], width: usize, way: Direction, reached: &mut [u64]) {
    let mut flying = vec![0; width];
    let rows = reached.chunks_exact_mut(width).zip(sources.chunks_exact(width)).zip(open.chunks_exact(width));
    let pass_row = |((reached, sources), open): ((&mut [u64], &[u64]), &[u64])| {
        let (words, mut carry) = (reached.iter_mut().zip(sources).zip(open), false);
        match way {
            Direction::Right => {
                words.for_each(|((reached, &sources), &open)| *reached = flood_word(sources, open, &mut carry))
            }
            Direction::Left => words.rev().for_each(|((reached, sources), open)| {
                *reached = if *sources == 0 && !carry {
                    0
                } else {
                    flood_word(sources.reverse_bits(), open.reverse_bits(), &mut carry).reverse_bits()
                };
            }),
            Direction::Up | Direction::Down => {
                words.zip(&mut flying).for_each(|(((reached, sources), open), flying)| {
                    (*reached, *flying) = (*flying, *flying & open | sources);
                })
            }
        }
    };
    if way == Direction::Up { rows.rev().for_each(pass_row) } else { rows.for_each(pass_row) }
}

impl Peeling {
    /// Decides towers on one axis: `by_towers`, those that have a tower on one side, and otherwise those that
    /// have no live clone on one side. False if some tower has towers on both sides.
    fn decide(&mut self, axis: usize, by_towers: bool) -> bool {
        let sources = if by_towers { &self.undecided[axis] } else { &self.alive };
        for (reached, way) in self.reached.iter_mut().zip(WAYS[axis]) {
            flood(sources, &self.open, self.width, way, reached);
        }
        // A flood that runs backward tells of what lies ahead. Its plane then takes the towers that fire backward.
        let ([ahead, behind], mut trapped) = (&mut self.reached, 0);
        for (((undecided, forward), ahead), behind) in
            self.undecided[axis].iter_mut().zip(&mut self.forward[axis]).zip(ahead).zip(behind)
        {
            let (fires_back, fires_on) = if by_towers { (*ahead, *behind) } else { (!*ahead, *ahead & !*behind) };
            (*ahead, *behind) = (*undecided & fires_back, *undecided & fires_on);
            trapped |= *ahead & *behind;
            (*undecided, *forward) = (*undecided & !(*ahead | *behind), *forward | *behind);
        }
        trapped == 0
    }

    /// Kills the clones in the way of the shots that were just decided.
    fn fire(&mut self, axis: usize, hit: &mut [u64]) {
        for (shots, way) in self.reached.iter().zip(WAYS[axis]) {
            flood(shots, &self.open, self.width, way, hit);
            self.alive.iter_mut().zip(&*hit).for_each(|(alive, hit)| *alive &= !hit);
        }
    }

    /// For each live clone, the shots of undecided towers that hit it. The towers of each axis are numbered by `ranks`.
    fn clauses(&self, ranks: &[Ranks; 2], hit: &mut [u64]) -> Option<Vec<[Literal; 2]>> {
        let clones = Ranks::new(&self.alive, 0);
        let (mut shots, mut nearest) = (vec![[None; 2]; clones.end], vec![0; 64 * self.width]);
        for (axis, is_forward) in [(0, false), (0, true), (1, false), (1, true)] {
            let (towers, words) = (&ranks[axis], hit.len());
            flood(towers.plane, &self.open, self.width, WAYS[axis][usize::from(is_forward)], hit);
            for word in (0..words).map(|step| if is_forward { step } else { words - 1 - step }) {
                let columns = &mut nearest[(word as u32 % self.width as u32) as usize * 64..][..64];
                for bit in ones(self.alive[word] & hit[word]) {
                    let tower = if axis == 0 { towers.at(word, bit) - usize::from(is_forward) } else { columns[bit] };
                    shots[clones.at(word, bit)][axis] = Some(Literal::new(tower, is_forward));
                }
                if axis == 1 {
                    ones(towers.plane[word]).zip(towers.at(word, 0)..).for_each(|(bit, tower)| columns[bit] = tower);
                }
            }
        }
        shots.into_iter().map(|[level, upright]| Some([level.or(upright)?, upright.or(level)?])).collect()
    }

    /// Decides the remaining towers by 2-SAT.
    fn finish(&mut self, hit: &mut [u64], run: &Run) -> Option<()> {
        let level = Ranks::new(&self.undecided[0], 0);
        let upright = Ranks::new(&self.undecided[1], level.end);
        let (variables, clauses) = (upright.end, self.clauses(&[level, upright], hit)?);
        let formula = Clauses::new(variables, &clauses, &Vec::from_iter(0..clauses.len()));
        let two_sat::Satisfiability::Satisfied(values) = two_sat::solve(&formula, run).ok()? else { return None };
        let mut values = values.into_iter();
        for (&undecided, forward) in self.undecided.iter().flatten().zip(self.forward.iter_mut().flatten()) {
            ones(undecided).zip(&mut values).for_each(|(bit, value)| *forward |= u64::from(value) << bit);
        }
        Some(())
    }
}

/// Numbers a plane's set bits in reading order.
struct Ranks<'a> {
    plane: &'a [u64],
    firsts: Vec<u32>,
    end: usize,
}

impl<'a> Ranks<'a> {
    fn new(plane: &'a [u64], first: usize) -> Self {
        let mut firsts =
            running_totals(std::iter::once(first as u32).chain(plane.iter().map(|word| word.count_ones())));
        firsts.remove(0);
        Self { plane, end: firsts[plane.len()] as usize, firsts }
    }

    /// The number of the first set bit from this place on.
    fn at(&self, word: usize, bit: usize) -> usize {
        (self.firsts[word] + (self.plane[word] & ((1 << bit) - 1)).count_ones()) as usize
    }
}

/// The map in the judge's symbols with each tower's digit, if peeling finds an aiming that hits every clone.
pub(super) fn aimed(map: &Map, run: &Run) -> Option<Grid<u8>> {
    let (grid, width) = (&map.grid, map.cols() / 64 + 1);
    run.afford(0, 80 * width * map.rows() + 2 * grid.values().len()).ok()?;
    let towers = plane(grid, width, |ground| ground == Ground::Tower);
    let clear = || vec![0; towers.len()];
    let mut peeling = Peeling {
        width,
        open: plane(grid, width, |ground| (ground == Ground::Floor) | (ground == Ground::Clone)),
        alive: plane(grid, width, |ground| ground == Ground::Clone),
        undecided: [towers.clone(), towers.clone()],
        forward: [clear(), clear()],
        reached: [clear(), clear()],
    };
    let (mut hit, mut alive) = (clear(), usize::MAX);
    for round in 0.. {
        run.check().ok()?;
        for axis in [0, 1] {
            peeling.decide(axis, round == 0).then(|| peeling.fire(axis, &mut hit))?;
        }
        // A round costs about as much as a clause for every few words, so it pays only while it kills more than that.
        let before = std::mem::replace(&mut alive, peeling.alive.iter().map(|word| word.count_ones() as usize).sum());
        if round > 0 && (before - alive).min(4 * alive) <= towers.len() {
            break;
        }
    }
    // Clauses take a few words each, which a map that is mostly live clones cannot afford.
    (alive <= 1000 + grid.values().len() / 16).then(|| peeling.finish(&mut hit, run))??;

    let mut symbols = grid.map(Ground::symbol);
    for (row, words) in towers.chunks_exact(width).enumerate() {
        for ((&towers, word), symbols) in words.iter().zip(row * width..).zip(symbols.row_mut(row).chunks_mut(64)) {
            let [right, down] = [0, 1].map(|axis| peeling.forward[axis][word]);
            ones(towers).for_each(|bit| symbols[bit] = digit_of(right >> bit & 1 == 1, down >> bit & 1 == 1));
        }
    }
    Some(symbols)
}
