//! Placing cameras of one lens, as the library offers it.

use super::Placing;
use super::infeasibility::Cause;
use crate::cameras::quote::Job;
use crate::cameras::{Coverage, Plan};
use crate::run::{Error, Outcome, Proof, Run};
use crate::words::counted;

/// Rechecked places and headings for new cameras.
#[derive(Clone, Debug, PartialEq)]
pub struct Installation {
    coverage: Coverage,
    added: usize,
    bound: usize,
    proof: Proof,
    is_optimal: bool,
    sites: usize,
    spacing: Option<f64>,
}

impl Installation {
    /// The installed cameras and then the new ones, and what they see.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// How many cameras are new.
    pub fn added(&self) -> usize {
        self.added
    }

    /// With these sites and headings, no answer has fewer blind cells (for a budget) or new cameras (for a coverage).
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What the bound rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// Whether the answer meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// How many sites the bound holds for.
    pub fn sites(&self) -> usize {
        self.sites
    }

    /// The spacing in cells that they were thinned to, on request or because the plan is large.
    pub fn spacing(&self) -> Option<f64> {
        self.spacing
    }
}

/// Why no placement reaches a coverage: some cells can be seen only by installed cameras, which cannot face them all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "The coverage needs {} seen, but no more than {most} can be seen at once: the rest are in sight only of installed cameras, which each face one way.",
    counted(need, "cell")
)]
pub struct Shortfall {
    pub(super) need: usize,
    pub(super) most: usize,
    pub(super) proof: Proof,
}

impl Shortfall {
    /// The cells that the coverage needs seen.
    pub fn need(&self) -> usize {
        self.need
    }

    /// No placement sees more cells than this.
    pub fn most(&self) -> usize {
        self.most
    }

    /// What the reason rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }
}

impl Plan {
    /// Where to mount cameras and which way to point them.
    ///
    /// It has an answer early and improves it until it is proven best, which on a large plan may be
    /// never: give the run a time limit.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::cameras::{Placing, Plan};
    ///
    /// let two_rooms = Plan::from_fn(6, 13, |cell| cell.col() != 6)?;
    /// let installation = two_rooms.place(&Placing::coverage(100.0), &Default::default())?.solved().unwrap();
    /// assert_eq!((installation.added(), installation.is_optimal()), (2, true));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn place(&self, placing: &Placing, run: &Run) -> Result<Outcome<Installation, Shortfall>, Error> {
        let run = &run.started();
        let brief = placing.brief(self)?;
        match Job::plain(self).place(&brief, run)? {
            Outcome::Solved(quote) => Ok(Outcome::Solved(Installation {
                added: quote.assessment.fixtures.len() - brief.installed.len(),
                coverage: quote.assessment.coverage,
                bound: quote.bound as usize,
                proof: quote.proof,
                is_optimal: quote.is_optimal,
                sites: quote.sites.cells.len(),
                spacing: quote.sites.spacing,
            })),
            Outcome::Infeasible(why) => match why.cause {
                Cause::Shortfall { need, most } => Ok(Outcome::Infeasible(Shortfall { need, most, proof: why.proof })),
                _ => Err(Error::Fault("a placement with no zones missed one".to_owned())),
            },
        }
    }
}
