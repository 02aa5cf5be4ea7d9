//! Streams of tilings: all of them, or uniform samples.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use crate::engine::exact_cover::backtrack::Backtrack;
use crate::engine::exact_cover::few::{count_few, sample_few};
use crate::engine::exact_cover::{Cover, trace};
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run, Stop};
use crate::tiles::Puzzle;
use crate::tiles::appetite::Purpose;
use crate::tiles::obstacle::{Cause, Obstacle};
use crate::tiles::square::GAP;
use crate::tiles::square::Group;
use crate::tiles::tiling::{Laid, Tiling};
use crate::tiles::verify::Verifier;

/// Boards with longer lines than this are listed toward a corner.
const WIDEST_SWEEP: usize = 12;

/// Rechecks each tiling on its way to the caller.
struct Stream<'a, F> {
    verifier: Verifier<'a>,
    sink: F,
    sent: Result<u64, Error>,
}

impl<'a, F: FnMut(Tiling) -> ControlFlow<()>> Stream<'a, F> {
    fn new(puzzle: &'a Puzzle, sink: F) -> Self {
        Self { verifier: Verifier::for_tilings(puzzle), sink, sent: Ok(0) }
    }

    fn send(&mut self, laid: Laid) -> ControlFlow<()> {
        match self.verifier.verify(laid) {
            Ok(tiling) => {
                self.sent.iter_mut().for_each(|sent| *sent += 1);
                (self.sink)(tiling)
            }
            Err(fault) => {
                self.sent = Err(fault);
                ControlFlow::Break(())
            }
        }
    }
}

impl Puzzle {
    /// Hands every tiling to `sink`, until it breaks off, and returns how many it got. Memory stays constant.
    ///
    /// ```
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    /// use std::ops::ControlFlow;
    ///
    /// let puzzle = Puzzle::new(Board::rectangle(2, 3)?, Pieces::default());
    /// let run = gridcover::run::Run::new();
    /// assert_eq!(puzzle.list(&run, |_| ControlFlow::Continue(()))?.solved(), Some(2));
    /// assert_eq!(puzzle.list_up_to_symmetry(&run, |_| ControlFlow::Continue(()))?.solved(), Some(1));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn list(
        &self,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        self.list_classes(1, run, sink)
    }

    /// As [`Puzzle::list`], with one tiling from each class under [`Puzzle::symmetries`].
    pub fn list_up_to_symmetry(
        &self,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        self.list_classes(usize::MAX, run, sink)
    }

    /// Hands `sink` independent tilings, each drawn exactly uniformly, and returns how many it got.
    ///
    /// It sweeps the board as a count does, and needs several times the memory. The run's seed fixes the draws.
    ///
    /// ```
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    /// use std::ops::ControlFlow;
    ///
    /// let mut tilings = Vec::new();
    /// let puzzle = Puzzle::new(Board::rectangle(9, 9)?, Pieces::default());
    /// puzzle.sample(3, &gridcover::run::Run::new().seed(7), |tiling| {
    ///     tilings.push(tiling);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(tilings.len(), 3);
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn sample(
        &self,
        samples: u64,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        let run = &self.holding_cells_to_sweep(Purpose::Sample, run)?;
        if let Some(obstacle) = self.short_obstacle(run)? {
            return self.rechecked(obstacle, run).map(Outcome::Infeasible);
        }
        let (cells, mut stream) = (self.sweep_order().0, Stream::new(self, sink));
        let advised = |stop| self.with_advice(stop, Purpose::Sample, run);
        let cover = self.without_implied_limits().cover(&cells, run).map_err(advised)?;
        let mut send = |options: &[u32]| stream.send(Laid::of_options(&cover, &cells, options));
        if sample_covers(&cover, samples, &mut send, run).map_err(advised)? {
            return stream.sent.map(Outcome::Solved);
        }
        Ok(Outcome::Infeasible(Obstacle::new(Cause::Exhausted, Vec::new())))
    }

    /// Lists the tilings that are least among their images under the first `symmetries` of the group.
    ///
    /// The search is steered to a tiling that is already known, so the first comes without backtracking,
    /// and the next ones rearrange only the end of the order. On a wide board that end is a corner.
    fn list_classes(
        &self,
        symmetries: usize,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        let run = &self.holding_cells(self.cover_bytes(), run)?;
        let known = match self.search(&run.silent())? {
            Outcome::Solved(laid) => laid,
            Outcome::Infeasible(obstacle) => return self.rechecked(obstacle, run).map(Outcome::Infeasible),
        };
        let (cells, width) = self.sweep_order();
        let cells = if width > WIDEST_SWEEP { self.shrinking_order() } else { cells };
        let cover = self.without_implied_limits().cover(&cells, run).map_err(|stop| match stop {
            Stop::MEMORY => run.needing(self.cover_bytes() as f64),
            other => other,
        })?;
        let group = Group::of(self);
        let permutations: Vec<Vec<u32>> =
            group.members.iter().take(symmetries).map(|member| member.permutation(self, &cells)).collect();
        let guide = self.least_form(&known, &cells, &permutations);

        let is_guided = |option: u32| {
            let items = &cover.options()[option as usize];
            let whole = signature(items, cover.label(option) == GAP);
            items.iter().all(|&item| guide[item as usize] == whole)
        };
        let mut stream = Stream::new(self, sink);
        let send = |options: &[u32]| {
            let form = |next: &Vec<u32>| form(pieces_of(&cover, options), next);
            if let [identity, others @ ..] = &permutations[..]
                && !others.is_empty()
                && let own = form(identity)
                && others.iter().any(|next| form(next) < own)
            {
                return ControlFlow::Continue(());
            }
            stream.send(Laid::of_options(&cover, &cells, options))
        };
        Backtrack::new(&cover, |option| !is_guided(option)).visit(u64::MAX, send, run)?;
        stream.sent.map(Outcome::Solved)
    }

    fn least_form(&self, laid: &Laid, cells: &[Cell], permutations: &[Vec<u32>]) -> Vec<Signature> {
        let mut numbers = self.board.free.map(|_| 0);
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell] = number);
        let pieces: Vec<Vec<u32>> =
            laid.iter().map(|(_, cells)| cells.iter().map(|&cell| numbers[cell]).collect()).collect();
        permutations.iter().map(|next| form(pieces.iter().map(Vec::as_slice), next)).min().unwrap_or_default()
    }
}

/// By a sweep, or one cover at a time if the frontier is too wide but the covers are few. Tells whether there is any.
fn sample_covers(
    cover: &Cover,
    samples: u64,
    sink: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    run: &Run,
) -> Result<bool, Stop> {
    let mut sent = 0;
    let mut counting = |options: &[u32]| {
        sent += 1;
        sink(options)
    };
    let stop = match trace::sample(cover, samples, &mut counting, run) {
        Err(stop @ Stop::Memory { .. }) if sent == 0 => stop,
        ended => return ended,
    };
    match count_few(cover, run)?.ok_or(stop)? {
        0 => Ok(false),
        count => sample_few(cover, count, samples, sink, run).map(|()| true),
    }
}

/// A piece's first item and its size, which no other piece of the same tiling shares.
type Signature = (u32, u32);
const BARE: Signature = (u32::MAX, 0);

fn signature(items: &[u32], is_gap: bool) -> Signature {
    items.iter().min().filter(|_| !is_gap).map_or(BARE, |&first| (first, items.len() as u32))
}

fn pieces_of<'a>(cover: &'a Cover, options: &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
    options.iter().filter(|&&option| cover.label(option) != GAP).map(|&option| &cover.options()[option as usize])
}

/// Each item's piece, once every item has moved to its `next`. Distinct pieces have distinct shapes, so this is the whole tiling.
fn form<'a>(pieces: impl Iterator<Item = &'a [u32]>, next: &[u32]) -> Vec<Signature> {
    let (mut form, mut image) = (vec![BARE; next.len()], Vec::new());
    for items in pieces {
        image.clear();
        image.extend(items.iter().map(|&item| next[item as usize]));
        let whole = signature(&image, false);
        image.iter().for_each(|&item| form[item as usize] = whole);
    }
    form
}
