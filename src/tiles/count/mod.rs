//! Counting: the choice of engine, separate regions, Burnside's lemma and sequences.

#[cfg(test)]
mod tests;
mod wide;

use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::Count;
use crate::engine::exact_cover::bitboard::Bitboard;
use crate::engine::exact_cover::few::count_few;
use crate::engine::exact_cover::{Cover, sweep};
use crate::engine::product;
use crate::grid::{Cell, Symmetry};
use crate::run::{Error, Run, Stop};
use crate::tiles::appetite::Purpose;
use crate::tiles::dominoes::Chessboard;
use crate::tiles::obstacle::proportions;
use crate::tiles::square::Allowance;
use crate::tiles::square::Group;
use crate::tiles::{Board, Puzzle};
use wide::WideSweep;

/// A sweep with no more states than this is too quick for any other engine to be worth setting up.
const FEW_STATES: usize = 3000;

/// A search of up to this many positions is preferred to a sweep, whose states cost far more each.
const FEW_POSITIONS: f64 = 3e8;

/// What to count. The default is every tiling, exactly.
///
/// ```
/// use gridcover::format::read_piece_list;
/// use gridcover::tiles::{Board, Counting, Moves, Pieces, Puzzle};
///
/// let pieces = read_piece_list("domino", Pieces::new(Moves::All))?;
/// let puzzle = Puzzle::new(Board::rectangle(4, 4)?, pieces);
/// let classes = puzzle.count_with(Counting::new().up_to_symmetry(true), &Default::default())?;
/// assert_eq!((classes.to_u128(), puzzle.symmetries()), (Some(9), 8));
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counting {
    modulus: Option<NonZeroU64>,
    up_to_symmetry: bool,
}

impl Counting {
    /// Every tiling, exactly.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the remainder on division by `modulus`. A narrow board then takes time in step with its length.
    #[must_use]
    pub fn modulo(self, modulus: NonZeroU64) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Whether tilings that one of [`Puzzle::symmetries`] maps to each other count once.
    #[must_use]
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        Self { up_to_symmetry, ..self }
    }

    fn modulus_times(self, factor: usize) -> Option<u128> {
        self.modulus.map(|modulus| u128::from(modulus.get()) * factor as u128)
    }
}

fn reduced(count: BigUint, modulus: Option<u128>) -> BigUint {
    modulus.into_iter().fold(count, |count, modulus| count % modulus)
}

/// Turns running out of memory into `None`, so that another engine can try.
fn if_it_fits<T>(result: Result<T, Stop>, run: &Run) -> Result<Option<T>, Stop> {
    result.map(Some).or_else(|_| run.check().map(|()| None))
}

impl Puzzle {
    /// The number of tilings.
    ///
    /// The cost is exponential in the board's narrow side, except for dominoes, where it is polynomial.
    /// A count that cannot fit in the run's memory stops early, with an estimate of what it needs.
    pub fn count(&self, run: &Run) -> Result<Count, Error> {
        self.count_with(Counting::new(), run)
    }

    /// As [`Puzzle::count`], with options.
    pub fn count_with(&self, counting: Counting, run: &Run) -> Result<Count, Error> {
        run.check()?;
        let run = &self.holding_cells_to_sweep(Purpose::of_count(counting.modulus.is_some()), run)?;
        let group = counting.up_to_symmetry.then(|| Group::of(self)).filter(|group| group.members.len() > 1);
        let size = group.as_ref().map_or(1, |group| group.members.len());
        // Burnside's sum is divided by the group's size, so it is needed modulo that much more.
        let modulus = counting.modulus_times(size);
        let mut total = self.count_regions(modulus, run)?;
        if let Some(group) = group.filter(|_| modulus.is_some() || total != BigUint::ZERO) {
            let cells = self.sweep_order().0;
            let (cover, claims) = (self.cover(&cells, run)?, Allowance::of(self).quotas(&self.pieces, cells.len()).1);
            for member in &group.members[1..] {
                total += count_cover(&member.fixed_cover(self, &cells, &cover, &claims), modulus, run)?;
            }
        }
        if &total % size != BigUint::ZERO {
            return Err(Error::Fault("Burnside's sum is not a multiple of the group's size".to_owned()));
        }
        Ok(Count(reduced(total, modulus) / size))
    }

    /// How many turns and mirrorings, the identity included, map both the free cells and the piece set to themselves.
    pub fn symmetries(&self) -> usize {
        Group::of(self).members.len()
    }

    /// For each of `heights`, hands `sink` the count for that many of the board's top rows, as soon as it is known.
    ///
    /// On a long board one sweep gives the whole sequence. Heights outside the board's are left out.
    ///
    /// ```
    /// use gridcover::tiles::{Board, Counting, Pieces, Puzzle};
    /// use std::ops::ControlFlow;
    ///
    /// let mut terms = Vec::new();
    /// let strip = Puzzle::new(Board::rectangle(6, 3)?, Pieces::default());
    /// strip.count_by_height(1..=6, Counting::new(), &Default::default(), |_, count| {
    ///     terms.push(count.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(terms, ["0", "2", "0", "4", "0", "8"]);
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn count_by_height(
        &self,
        heights: RangeInclusive<usize>,
        counting: Counting,
        run: &Run,
        mut sink: impl FnMut(usize, Count) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (cols, last) = (self.board.cols(), self.board.rows().min(*heights.end()));
        let top = |rows| Board::from_fn(rows, cols, |cell| self.board.is_free(cell)).map(|board| self.on(board));
        let is_polynomial = self.pieces.are_dominoes() && !self.gaps && cols > 16;
        // On a wide board, the dense engine is so much faster that it pays to start afresh for each of a few hundred terms.
        let is_dense = last <= 200 && cols * (self.pieces.reach().0 - 1) > 18 && WideSweep::new(self).is_some();
        let sweeps_once = last > 2 * cols && !counting.up_to_symmetry && !is_polynomial && !is_dense;
        let first = (*heights.start()).max(1);
        // Boards that are wider than they are high are cheaper the other way round.
        let swept = if sweeps_once { first.max(cols) } else { last + 1 };
        for rows in first..swept.min(last + 1) {
            if sink(rows, top(rows)?.count_with(counting, run)?).is_break() {
                return Ok(());
            }
        }
        if swept <= last {
            let (puzzle, modulus) = (top(last)?, counting.modulus_times(1));
            let run = &puzzle.holding_cells_to_sweep(Purpose::of_count(modulus.is_some()), run)?;
            let cells: Vec<Cell> = puzzle.board.free.find(|is_free| is_free).collect();
            let mut ends = (swept..=last).map(|rows| cells.partition_point(|cell| cell.row() < rows));
            let mut rows = swept - 1;
            let mut emit = |_, count| {
                rows += 1;
                sink(rows, Count(reduced(count, modulus)))
            };
            puzzle
                .cover(&cells, run)
                .and_then(|cover| sweep::count_prefixes(&cover, modulus, usize::MAX, &mut ends, &mut emit, run))
                .map_err(|stop| puzzle.with_advice(stop, Purpose::of_count(modulus.is_some()), run))?;
        }
        Ok(())
    }

    fn count_regions(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Error> {
        let regions = self.regions();
        if let Some(obstacle) = self.area_obstacle(&regions) {
            return self.rechecked(obstacle, run).map(|_| BigUint::ZERO);
        }
        let puzzle = self.without_implied_limits();
        if !puzzle.pieces.are_unlimited() {
            return puzzle.count_whole(modulus, run);
        }
        // Small regions come first, since a zero among them spares the large ones.
        let mut regions = regions;
        regions.sort_by_key(Vec::len);
        let (mut known, mut factors) = (FxHashMap::<Board, BigUint>::default(), Vec::new());
        for region in regions {
            let part = puzzle.restricted_to(&region);
            let count = known.get(&part.board).cloned().map_or_else(|| part.count_whole(modulus, run), Ok)?;
            if count == BigUint::ZERO {
                return Ok(count);
            }
            factors.push(reduced(count.clone(), modulus));
            known.insert(part.board, count);
        }
        Ok(product(factors))
    }

    fn count_whole(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Error> {
        let (cells, width) = self.sweep_order();
        let is_matching = self.pieces.are_dominoes() && !self.gaps;
        // The determinant's cost grows with the square of the length, and a sweep's under a modulus only in step with it.
        if is_matching
            && width > 10
            && (modulus.is_none() || width > 24 || 1 << width > cells.len() * width * width / 100)
        {
            return Ok(Chessboard::new(self, run)?.count(run)?);
        }
        let cover = self.cover(&cells, run);
        if let Ok(cover) = &cover
            && let Some(count) = if_it_fits(sweep::count(cover, modulus, FEW_STATES, run), run)?
        {
            return Ok(count);
        }
        if !self.gaps
            && let Some(obstacle) = self.cell_obstacle(run)?.or_else(|| proportions::obstacle(self))
        {
            return self.rechecked(obstacle, run).map(|_| BigUint::ZERO);
        }
        let purpose = Purpose::of_count(modulus.is_some());
        let cover = cover.map_err(|stop| self.with_advice(stop, purpose, run))?;
        let searches = self.searches(&cells, &cover, run)?;
        let positions = searches.iter().flatten().map(|(search, _)| search.estimate(200)).sum::<f64>();
        if let Some(searches) = searches.as_ref().filter(|_| positions <= FEW_POSITIONS) {
            return Ok(count_searches(searches, run)?);
        }
        let wide = WideSweep::new(self).map(|wide| wide.count(modulus, run));
        let result = match wide {
            Some(Ok(count)) => Ok(count),
            // A failure that names the memory that it needs is final, unless the pieces leave most states empty.
            Some(Err(stop @ Stop::Memory { needed: Some(_), .. })) => {
                sweep::count(&cover, modulus, 100 * FEW_STATES, run).or(Err(stop))
            }
            _ => count_cover(&cover, modulus, run),
        };
        match (result, searches) {
            (Err(Stop::Memory { .. }), Some(searches)) if positions < 1e14 => Ok(count_searches(&searches, run)?),
            (result, _) => Ok(result.map_err(|stop| self.with_advice(stop, purpose, run))?),
        }
    }

    /// Searches whose weighted counts add up to the puzzle's, if every piece is limited and they can be set up.
    fn searches(&self, cells: &[Cell], cover: &Cover, run: &Run) -> Result<Option<Vec<(Bitboard, usize)>>, Stop> {
        if self.pieces.iter().any(|piece| piece.copies.max.is_none()) || cells.len() > 256 {
            return Ok(None);
        }
        let Some(pinned) = Group::of(self).pinned(self, cells, cover).filter(|pinned| pinned.len() <= 64) else {
            return Ok(Bitboard::new(cover).map(|search| vec![(search, 1)]));
        };
        let searches = run.map(pinned, |(rest, weight)| {
            let cells: Vec<Cell> = cells.iter().copied().filter(|&cell| rest.board.is_free(cell)).collect();
            Ok(Bitboard::new(&rest.cover(&cells, run)?).map(|search| (search, weight)))
        });
        searches.into_iter().collect()
    }

    /// The same puzzle, transposed.
    #[doc(hidden)]
    pub fn transposed(&self) -> Self {
        self.transformed(Symmetry::TRANSPOSE)
    }
}

fn count_searches(searches: &[(Bitboard, usize)], run: &Run) -> Result<BigUint, Stop> {
    let share = |index: usize| index as f64 / searches.len() as f64;
    let weighted = |(index, (search, weight)): (usize, &(Bitboard, usize))| {
        Ok(BigUint::from(search.count(share(index)..share(index + 1), run)?) * *weight)
    };
    searches.iter().enumerate().map(weighted).sum()
}

/// By a sweep, or one cover at a time if the frontier is too wide but the covers are few.
fn count_cover(cover: &Cover, modulus: Option<u128>, run: &Run) -> Result<BigUint, Stop> {
    sweep::count(cover, modulus, usize::MAX, run).or_else(|stop| count_few(cover, run)?.map(BigUint::from).ok_or(stop))
}
