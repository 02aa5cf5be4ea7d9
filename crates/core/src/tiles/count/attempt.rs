//! Runs a count's methods in turn, until one has the answer.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::method::{Method, plan};
use super::wide::WideSweep;
use super::{family, passes, search, wrapped_dominoes};
use crate::engine::Halt;
use crate::engine::exact_cover::few::count_few;
use crate::engine::exact_cover::prune::pruned;
use crate::engine::exact_cover::transfer::ShortModulus;
use crate::engine::exact_cover::{Cover, sweep};
use crate::grid::Cell;
use crate::run::{Error, Run, Stop};
use crate::tiles::assemblies::Assemblies;
use crate::tiles::dominoes::Chessboard;
use crate::tiles::lattice::{Equivalence, Group, SweepOrder};
use crate::tiles::memory::Purpose;
use crate::tiles::problem::Tree;
use crate::tiles::{Instance, Obstacle};

/// The states at which a short sweep gives up.
pub(super) const FEW_STATES: usize = 3000;

/// The positions at which a short search gives up, and a last one. The first are about a second's work, which is little
/// to lose if a sweep would have been quicker.
const SHORT_SEARCH_POSITIONS: f64 = 3e8;
const LAST_POSITIONS: f64 = 1e14;

enum Answer {
    Count(BigUint),
    NoTiling(Obstacle),
    Fault(Error),
}

/// One count, with what its methods share.
pub(super) struct Attempt<'a> {
    instance: &'a Instance,
    modulus: Option<u128>,
    run: &'a Run,
    /// The free cells in sweep order, and the most in one line.
    cells: Vec<Cell>,
    width: usize,
    cover: OnceCell<Result<Cover, Stop>>,
    /// What a sweep would need, once one has found that it does not fit. Later methods are then long shots.
    known_need: Option<Stop>,
}

impl<'a> Attempt<'a> {
    pub fn new(instance: &'a Instance, modulus: Option<u128>, run: &'a Run) -> Result<Self, Stop> {
        let SweepOrder { cells, width } = instance.sweep_order(run)?;
        Ok(Self { instance, modulus, run, cells, width, cover: OnceCell::new(), known_need: None })
    }

    /// The count, or some number congruent to it if there is a modulus.
    pub fn count(self) -> Result<BigUint, Error> {
        let methods = plan(self.instance, self.width, self.modulus.is_some());
        self.count_by(&methods)
    }

    /// The same, by the first of `methods` that does not give up.
    pub fn count_by(mut self, methods: &[Method]) -> Result<BigUint, Error> {
        for &method in methods {
            match self.run_method(method) {
                Ok(Answer::Count(count)) => return Ok(count),
                Ok(Answer::NoTiling(obstacle)) => {
                    return self.instance.rechecked(obstacle, self.run).map(|_| BigUint::ZERO);
                }
                Ok(Answer::Fault(fault)) => return Err(fault),
                Err(Halt::Stopped(need @ Stop::Memory { needed: Some(_), .. })) => self.known_need = Some(need),
                Err(_) => {}
            }
            self.run.check()?;
        }
        // The sparse sweep suits every board, so only memory can have stopped it.
        let stop = self.known_need.unwrap_or(Stop::MEMORY);
        Err(self.instance.with_advice(stop, Purpose::of_count(self.modulus.is_some()), self.run).into())
    }

    fn run_method(&self, method: Method) -> Result<Answer, Halt> {
        let instance = self.instance;
        let run = self.run;
        let count = match method {
            Method::Determinant => Chessboard::in_order(instance, &self.cells, run)?.count(self.modulus, run)?,
            Method::Pfaffian => wrapped_dominoes::count(instance, &self.cells, self.modulus, run)?,
            Method::Family(own) => return family::count(instance, own, self.modulus, run).map(answer_of_passes),
            Method::Conflicts => return self.search_conflicts(),
            Method::ShortSweep => sweep::count(self.cover()?, self.modulus, FEW_STATES, run)?,
            Method::ShortArguments => {
                return instance.placement_obstacle(run)?.map(Answer::NoTiling).ok_or(Halt::Unsuited);
            }
            Method::Weights => return instance.weights_obstacle(0, run)?.map(Answer::NoTiling).ok_or(Halt::Unsuited),
            Method::ShortSearch => return self.search(SHORT_SEARCH_POSITIONS),
            Method::SearchOrSweep => return self.search(search::MOST_POSITIONS),
            Method::PrunedSweep => {
                let cover = self.cover()?;
                let left = pruned(cover, run)?;
                if 3 * left.options().len() > 2 * cover.options().len() {
                    return Err(Halt::Unsuited);
                }
                sweep::count(&left, self.modulus, usize::MAX, &run.holding(cover.working_bytes()))?
            }
            Method::Passes if self.is_one_pass() => return Err(Halt::Unsuited),
            Method::Passes => return self.in_passes(),
            Method::DenseSweep => {
                // A sweep that only just fits may take the process past its limit, where passes would not.
                let margin = if self.is_one_pass() { 0 } else { (run.memory_left() / 8) as usize };
                WideSweep::new(instance).ok_or(Halt::Unsuited)?.count(self.modulus, &run.holding(margin))?
            }
            Method::SparseSweep => {
                // Where dense blocks do not fit, this does only if the pieces leave nearly all of their states empty.
                let most_states = if self.known_need.is_some() { 100 * FEW_STATES } else { usize::MAX };
                sweep::count(self.cover()?, self.modulus, most_states, run)?
            }
            Method::FewTilings => count_few(self.cover()?, run)?.ok_or(Halt::Unsuited)?.into(),
            Method::LongSearch => return self.search(LAST_POSITIONS),
        };
        Ok(Answer::Count(count))
    }

    fn is_one_pass(&self) -> bool {
        self.modulus.and_then(ShortModulus::new).is_some()
    }

    /// Repeats the sweep that lacked memory, for one prime after another.
    fn in_passes(&self) -> Result<Answer, Halt> {
        let wide = self.known_need.and_then(|_| WideSweep::new(self.instance));
        let residue = |prime: u64, run: &Run| match &wide {
            Some(wide) => wide.count(Some(prime.into()), run),
            None => sweep::count(self.cover()?, Some(prime.into()), usize::MAX, run),
        };
        passes::count(self.instance, residue, self.run).map(answer_of_passes)
    }

    fn cover(&self) -> Result<&Cover, Stop> {
        self.cover.get_or_init(|| self.instance.cover(&self.cells, self.run)).as_ref().map_err(|&stop| stop)
    }

    /// It gives up if it would take longer than `most_positions` do.
    fn search(&self, most_positions: f64) -> Result<Answer, Halt> {
        let group = Group::of(self.instance, Equivalence::TurnsAndMirrorings, self.run)?;
        let problem = self.instance.problem(&self.cells, &group, self.run)?;
        answer_of(search::count(self.instance, &problem, self.modulus, most_positions, self.run))
    }

    fn search_conflicts(&self) -> Result<Answer, Halt> {
        let group = Group::of(self.instance, Equivalence::TurnsAndMirrorings, self.run)?;
        let assemblies = Assemblies::new(self.instance, &group, self.run)?;
        let steps = assemblies.steps_if_quickest(self.instance, self.run)?.ok_or(Halt::Unsuited)?;
        answer_of(Tree::new(&assemblies.problem, self.run)?.count(steps, self.run).map(Some))
    }
}

fn answer_of_passes(count: Option<BigUint>) -> Answer {
    let disagreement = || Answer::Fault(Error::Fault("the spare prime disagrees with the others".to_owned()));
    count.map_or_else(disagreement, Answer::Count)
}

/// `searched` has no count if the search gave up.
fn answer_of(searched: Result<Option<BigUint>, Error>) -> Result<Answer, Halt> {
    match searched {
        Ok(count) => count.map(Answer::Count).ok_or(Halt::Unsuited),
        Err(Error::Stopped(stop)) => Err(stop.into()),
        Err(fault) => Ok(Answer::Fault(fault)),
    }
}
