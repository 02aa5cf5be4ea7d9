//! A shortcut for ordinary maps: 2-SAT's pure literals, 64 cells at a time.
//!
//! A tower with no live clone on one side loses nothing by firing the other way. That kills clones, which
//! frees more towers, and after a few rounds hardly any clones are left. Those go to 2-SAT as a short list
//! of clauses. Whenever that does not give an aiming, [`Shots`](super::shots::Shots) takes the whole map.

use fearless_simd::{Level, dispatch};

use super::plane::{Plane, Ranks};
use super::{Ground, Map, WAYS, digit_of};
use crate::collections::ones;
use crate::engine::two_sat::unsat_core::Clauses;
use crate::engine::two_sat::{self, Literal, Satisfiability};
use crate::grid::{Direction, Grid};
use crate::run::Run;

/// The axes. On each, a tower fires forward, which is right or down, or else backward.
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// How many planes peeling holds at once.
const PLANES: usize = 10;

/// The map in the judge's symbols with each tower's digit, if peeling finds an aiming that hits every clone.
pub(super) fn aimed(map: &Map, run: &Run) -> Option<Grid<u8>> {
    let cells = map.grid.values().len();
    let words = Plane::width_for(map.cols()) * map.rows();
    run.afford(0, PLANES * size_of::<u64>() * words + 2 * cells).ok()?;
    let towers = Plane::of(&map.grid, |ground| ground == Ground::Tower);
    let mut peeling = Peeling::new(&map.grid, &towers);

    run.check().ok()?;
    for axis in [ROWS, COLUMNS] {
        peeling.fire_away_from_towers(axis)?;
    }
    let mut alive = peeling.alive.count();
    loop {
        run.check().ok()?;
        for axis in [ROWS, COLUMNS] {
            peeling.fire_pure_literals(axis);
        }
        let killed = alive - peeling.alive.count();
        alive -= killed;
        if !is_another_round_worthwhile(killed, alive, words) {
            break;
        }
    }
    // Clauses take a few words each, which a map that is mostly live clones cannot afford.
    if alive > 1000 + cells / 16 {
        return None;
    }
    peeling.decide_the_rest(run)?;
    Some(peeling.into_symbols(&map.grid, &towers))
}

/// A round costs about as much as a clause for every four words, so it pays only while it kills more clones than that.
fn is_another_round_worthwhile(killed: usize, alive: usize, words: usize) -> bool {
    4 * killed > words && 4 * alive > words
}

/// Every decision so far is safe, and leaves an aiming for the undecided towers if there was one before.
struct Peeling {
    /// The cells that a shot flies through.
    open: Plane,
    /// The clones that no decided shot hits.
    alive: Plane,
    /// The towers of each axis that are undecided, and those that were decided to fire forward.
    undecided: [Plane; 2],
    forward: [Plane; 2],
    /// The towers that are about to fire backward and forward.
    firing: [Plane; 2],
    hit: Plane,
}

impl Peeling {
    fn new(grid: &Grid<Ground>, towers: &Plane) -> Self {
        Self {
            open: Plane::of(grid, |ground| (ground == Ground::Floor) | (ground == Ground::Clone)),
            alive: Plane::of(grid, |ground| ground == Ground::Clone),
            undecided: [towers.clone(), towers.clone()],
            forward: [towers.blank(), towers.blank()],
            firing: [towers.blank(), towers.blank()],
            hit: towers.blank(),
        }
    }

    /// A tower that faces another must fire the other way. `None` if one has towers on both sides.
    ///
    /// This comes first, while every tower is undecided. Those that it leaves can fire safely either way.
    fn fire_away_from_towers(&mut self, axis: usize) -> Option<()> {
        let towers = &self.undecided[axis];
        // A tower that a shot would reach must fire on in the same direction.
        for (firing, way) in self.firing.iter_mut().zip(WAYS[axis]) {
            firing.flood(towers, &self.open, way);
        }
        let [backward, forward] = &mut self.firing;
        let mut trapped = 0;
        for (index, towers) in towers.words.iter().enumerate() {
            backward.words[index] &= towers;
            forward.words[index] &= towers;
            trapped |= backward.words[index] & forward.words[index];
        }
        if trapped != 0 {
            return None;
        }
        self.fire(axis);
        Some(())
    }

    /// A tower with no live clone on one side fires the other way.
    fn fire_pure_literals(&mut self, axis: usize) {
        // A flood that runs backward from the clones reaches the towers that have one ahead. To spare two planes,
        // the floods go into `firing`, and are then turned into the towers that fire, word by word.
        for (reached, way) in self.firing.iter_mut().zip(WAYS[axis]) {
            reached.flood(&self.alive, &self.open, way);
        }
        let [backward, forward] = &mut self.firing;
        for (index, undecided) in self.undecided[axis].words.iter().enumerate() {
            let has_clone_ahead = backward.words[index];
            let has_clone_behind = forward.words[index];
            backward.words[index] = undecided & !has_clone_ahead;
            forward.words[index] = undecided & has_clone_ahead & !has_clone_behind;
        }
        self.fire(axis);
    }

    /// Decides the towers that are about to fire, and kills the clones in their way.
    fn fire(&mut self, axis: usize) {
        let [_, firing_forward] = &self.firing;
        for (forward, firing) in self.forward[axis].words.iter_mut().zip(&firing_forward.words) {
            *forward |= firing;
        }
        for (firing, way) in self.firing.iter().zip(WAYS[axis]) {
            self.undecided[axis].remove(firing);
            self.hit.flood(firing, &self.open, way);
            self.alive.remove(&self.hit);
        }
    }

    /// Decides the remaining towers by 2-SAT. Its variables are those of the rows and then those of the columns.
    fn decide_the_rest(&mut self, run: &Run) -> Option<()> {
        let in_rows = Ranks::new(&self.undecided[ROWS], 0);
        let in_columns = Ranks::new(&self.undecided[COLUMNS], in_rows.end());
        let mut shooters = Shooters::new(&self.alive, &self.open, &mut self.hit);
        // Ranks count bits, which older processors have no instruction for.
        dispatch!(Level::new(), _ => {
            for way in WAYS[ROWS] {
                shooters.add_along_rows(&in_rows, way);
            }
            for way in WAYS[COLUMNS] {
                shooters.add_along_columns(&in_columns, way);
            }
        });
        let clauses = shooters.into_clauses()?;
        let formula = Clauses::new(in_columns.end(), &clauses, &Vec::from_iter(0..clauses.len()));
        let Ok(Satisfiability::Satisfied(values)) = two_sat::solve(&formula, run) else { return None };

        let mut values = values.into_iter();
        for axis in [ROWS, COLUMNS] {
            for (&undecided, forward) in self.undecided[axis].words.iter().zip(&mut self.forward[axis].words) {
                for (bit, fires_forward) in ones(undecided).zip(&mut values) {
                    *forward |= u64::from(fires_forward) << bit;
                }
            }
        }
        Some(())
    }

    fn into_symbols(self, grid: &Grid<Ground>, towers: &Plane) -> Grid<u8> {
        // The other planes go first, so that the symbols can have their memory.
        let Self { forward, .. } = { self };
        let mut symbols = grid.map(Ground::symbol);
        for row in towers.rows() {
            for (index, symbols) in symbols.row_mut(row).chunks_mut(64).enumerate() {
                let word = row * towers.width + index;
                let right = forward[ROWS].words[word];
                let down = forward[COLUMNS].words[word];
                for bit in ones(towers.words[word]) {
                    symbols[bit] = digit_of(right >> bit & 1 == 1, down >> bit & 1 == 1);
                }
            }
        }
        symbols
    }
}

/// For each live clone, the undecided shot on each axis that would hit it. No axis has two, since no undecided towers
/// face each other.
struct Shooters<'a> {
    clones: Ranks<'a>,
    open: &'a Plane,
    hit: &'a mut Plane,
    shots: Vec<[Option<Literal>; 2]>,
}

impl<'a> Shooters<'a> {
    fn new(alive: &'a Plane, open: &'a Plane, hit: &'a mut Plane) -> Self {
        let clones = Ranks::new(alive, 0);
        Self { shots: vec![[None; 2]; clones.end()], clones, open, hit }
    }

    /// A clone's shooter is its neighbour in reading order.
    #[inline(always)]
    fn add_along_rows(&mut self, towers: &Ranks, way: Direction) {
        let is_forward = way == Direction::Right;
        self.hit.flood(towers.plane, self.open, way);
        for (word, (alive, hit)) in self.clones.plane.words.iter().zip(&self.hit.words).enumerate() {
            for bit in ones(alive & hit) {
                let next_tower = towers.at(word, bit);
                let tower = if is_forward { next_tower - 1 } else { next_tower };
                self.shots[self.clones.at(word, bit)][ROWS] = Some(Literal::new(tower, is_forward));
            }
        }
    }

    /// The rows are visited the way that the shots fly, so a clone's shooter is the latest tower in its column.
    #[inline(always)]
    fn add_along_columns(&mut self, towers: &Ranks, way: Direction) {
        let is_forward = way == Direction::Down;
        self.hit.flood(towers.plane, self.open, way);
        let rows = self.hit.rows();
        let mut latest = vec![[0; 64]; self.hit.width];
        for step in rows.clone() {
            let row = if is_forward { step } else { rows.end - 1 - step };
            for (word, latest) in (row * self.hit.width..).zip(&mut latest) {
                for bit in ones(self.clones.plane.words[word] & self.hit.words[word]) {
                    self.shots[self.clones.at(word, bit)][COLUMNS] = Some(Literal::new(latest[bit], is_forward));
                }
                for (bit, tower) in ones(towers.plane.words[word]).zip(towers.at(word, 0)..) {
                    latest[bit] = tower;
                }
            }
        }
    }

    /// A clone with one shooter names it twice. `None` if some clone has none.
    fn into_clauses(self) -> Option<Vec<[Literal; 2]>> {
        let clause = |[in_row, in_column]: [Option<Literal>; 2]| Some([in_row.or(in_column)?, in_column.or(in_row)?]);
        self.shots.into_iter().map(clause).collect()
    }
}
