//! The two searches that branch on the item with the fewest options, behind one face.

use std::borrow::Borrow;

use gridcover_base::run::{Random, Run};

use super::{Cover, Verdict, conflicts, fewest};
use crate::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Lists of options, which suit small options that must cover every item.
    Lists,
    /// Rows of conflicts, which suit large options. One with the label `filler` only leaves its item bare, so it is
    /// never among a cover's options.
    Conflicts { filler: u32 },
}

/// A search that pauses at each cover. It may own its problem or borrow it.
#[allow(clippy::large_enum_variant, reason = "each thread has one")]
pub enum Search<P> {
    Lists(fewest::Search<P>),
    Conflicts(conflicts::Search<P>),
}

/// Calls the same method on either search.
macro_rules! either {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self {
            Self::Lists(search) => search.$method($($argument),*),
            Self::Conflicts(search) => search.$method($($argument),*),
        }
    };
}

impl<P: Borrow<Cover>> Search<P> {
    /// It has nothing to find until it is [started](Search::start).
    pub fn new(problem: P, strategy: Strategy) -> Self {
        match strategy {
            Strategy::Lists => Self::Lists(fewest::Search::new(problem)),
            Strategy::Conflicts { filler } => Self::Conflicts(conflicts::Search::new(problem, filler)),
        }
    }

    pub fn problem(&self) -> &P {
        either!(self.problem())
    }

    /// Begins anew, on the covers that hold `taken` and otherwise only `options`. These are tried in their order.
    pub fn start(&mut self, taken: &[u32], options: &[u32]) {
        either!(self.start(taken, options));
    }

    /// The options that may be in a cover, until the search moves on.
    pub fn fitting(&self) -> &[u32] {
        either!(self.fitting())
    }

    /// The work since the start. A step takes about as long in either search.
    pub fn steps(&self) -> u64 {
        either!(self.steps())
    }

    /// Searches on, and tells whether there was another cover. `budget` limits the steps since the start.
    pub fn find_next(&mut self, budget: u64, run: &Run) -> Result<bool, Halt> {
        either!(self.find_next(budget, run))
    }

    /// Puts the options of the cover that was found last in place of `chosen`.
    pub fn write_chosen(&mut self, chosen: &mut Vec<u32>) {
        chosen.clear();
        either!(self.write_chosen(chosen));
    }

    pub fn chosen(&mut self) -> Vec<u32> {
        let mut chosen = Vec::new();
        self.write_chosen(&mut chosen);
        chosen
    }

    /// The first cover, within `budget` steps.
    pub fn first(&mut self, budget: u64, run: &Run) -> Verdict {
        match self.find_next(budget, run) {
            Ok(true) => Verdict::Found(self.chosen()),
            Ok(false) => Verdict::Impossible,
            Err(_) => Verdict::Unknown,
        }
    }

    /// The sum of so many of Knuth's estimates of the steps that the search from this start takes.
    pub fn dives(&mut self, taken: &[u32], options: &[u32], dives: usize, random: &mut Random) -> f64 {
        let mut steps = 0.0;
        for dive in 0..dives {
            // The start of a search on conflicts is dear, and a dive leaves it as it was.
            if dive == 0 || matches!(self, Self::Lists(_)) {
                self.start(taken, options);
            }
            steps += either!(self.dive(random));
        }
        steps
    }
}
