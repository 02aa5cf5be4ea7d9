//! Runs someone's program on generated inputs until it fails, and shrinks that input.

#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::check::{Standard, Verdict};
use super::generate::{EDGES, Kind};
use super::{Cases, Problem};
use crate::run::{Error, InputError, Outcome, Progress, Run, Stop};
use crate::text::decode;

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Failure {
    /// It ended well, with a wrong output.
    Wrong,
    /// It ended with an error or a signal.
    Crash,
    /// It did not end in time.
    Timeout,
}

/// What one run of a program came to.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub(super) output: Vec<u8>,
    pub(super) failure: Option<(Failure, String)>,
    pub(super) elapsed: Duration,
}

impl Reply {
    /// What the program printed, and how long it took.
    pub fn new(output: Vec<u8>, elapsed: Duration) -> Self {
        Self { output, failure: None, elapsed }
    }

    /// How and why it failed, if that is plain without reading the output.
    #[must_use]
    pub fn failed(self, failure: Failure, reason: String) -> Self {
        Self { failure: Some((failure, reason)), ..self }
    }
}

/// An input on which a program fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// How it fails.
    pub failure: Failure,
    /// The first fault, in words.
    pub message: String,
    /// The input.
    pub input: String,
    /// A right output.
    pub expected: String,
    /// The program's output.
    pub got: Vec<u8>,
}

impl Counterexample {
    /// For an input of several cases with an answer each: the first whose answer is wrong or missing, from 0.
    pub fn failing_case(&self) -> Option<usize> {
        let got = decode(&self.got);
        let mut answers = got.split_whitespace();
        self.expected.lines().position(|expected| answers.next() != Some(expected))
    }
}

/// What a stress test found.
#[derive(Clone, Debug)]
pub struct Tested {
    /// How many inputs were tried before any shrinking, a failing one included.
    pub runs: usize,
    /// The longest of the runs that passed.
    pub slowest: Duration,
    /// The smallest failing input found.
    pub counterexample: Option<Counterexample>,
    /// What cut the runs short, or the shrinking.
    pub stop: Option<Stop>,
}

/// A program under test.
pub struct Stress<'a> {
    /// The problem that it claims to solve.
    pub problem: Problem,
    /// Runs it on one input.
    pub program: &'a (dyn Fn(&str) -> Result<Reply, Error> + Sync),
    /// Its threads run several inputs at once, and its seed picks them.
    pub run: &'a Run,
}

/// Shrinking gives up after this many runs that did not fail.
const MOST_SHRINKING_RUNS: usize = 4000;

type Trial = Result<Duration, Counterexample>;

impl Stress<'_> {
    /// Tries `first` and then generated inputs, `runs` in all. A test that is cut short tells how far it got.
    pub fn test(&self, first: Option<&[u8]>, runs: usize) -> Result<Tested, Error> {
        let first = first.map(|input| self.given(input)).transpose()?;
        let mut tested = Tested { runs: 0, slowest: Duration::ZERO, counterexample: None, stop: None };
        let seed = self.run.random(0).bits() >> 1;
        let mut inputs = first.into_iter().chain((0..).map(|index| self.scheduled(index, seed))).take(runs.max(1));
        while let batch @ [_, ..] = &inputs.by_ref().take((4 * tested.runs).clamp(1, 64)).collect::<Vec<_>>()[..] {
            for (cases, trial) in batch.iter().zip(self.trials(batch, |_| true)) {
                let trial = match trial {
                    Err(Error::Stopped(stop)) => return Ok(Tested { stop: Some(stop), ..tested }),
                    other => other?,
                };
                tested.runs += 1;
                match trial {
                    Ok(elapsed) => tested.slowest = tested.slowest.max(elapsed),
                    Err(found) => {
                        let counterexample = Some(self.shrunk(cases.clone(), found));
                        return Ok(Tested { counterexample, stop: self.run.check().err(), ..tested });
                    }
                }
            }
            self.run.report(Progress::Done(tested.runs as f64 / runs as f64));
        }
        Ok(tested)
    }

    /// The user's own input, in whatever form it was saved. It must be within the statement.
    fn given(&self, input: &[u8]) -> Result<Cases, Error> {
        let digit = |spot| match spot {
            crate::cameras::Spot::Floor => b'0',
            crate::cameras::Spot::Wall => b'6',
            crate::cameras::Spot::Camera(rays) => b'0' + rays as u8,
        };
        let cases = match self.problem {
            Problem::Towers => vec![crate::format::read_towers(input)?.into_value().grid.map(|ground| ground.symbol())],
            Problem::Cctv => vec![crate::format::read_ray_map(input)?.into_value().grid.map(digit)],
            Problem::Boardcover => crate::format::read_boards(input)?
                .into_value()
                .iter()
                .map(|board| board.free.map(|is_free| if is_free { b'.' } else { b'#' }))
                .collect(),
        };
        self.problem.strict_cases(self.problem.write(&cases).as_bytes())
    }

    /// Tiny inputs come first, then the edge cases, and from then on every kind in turn, mostly small.
    fn scheduled(&self, index: u64, seed: u64) -> Cases {
        const TINY: u64 = 24;
        let longest = self.problem.longest_side();
        let (kind, side) = match index {
            _ if index < TINY => (Kind::Random, 2 + index as usize / 8),
            _ if index < TINY + EDGES => (Kind::Edge, longest),
            _ if index.is_multiple_of(7) => (Kind::Hard, longest),
            _ if index.is_multiple_of(31) => (Kind::Edge, longest),
            _ => (Kind::Random, [4, 5, 6, 8, 12, longest][index as usize % 6].min(longest)),
        };
        self.problem.generated(kind, seed + index, side)
    }

    /// The trials of `batch`, up to and including the first failure that `counts`, whatever the threads' timing.
    fn trials(&self, batch: &[Cases], counts: impl Fn(Failure) -> bool + Sync) -> Vec<Result<Trial, Error>> {
        let first_failure = AtomicUsize::new(usize::MAX);
        let trials = self.run.map(batch.iter().enumerate(), |(index, cases)| {
            (index < first_failure.load(Ordering::Relaxed)).then(|| {
                let trial = self.trial(cases);
                if trial.as_ref().map_or(true, |trial| trial.as_ref().is_err_and(|found| counts(found.failure))) {
                    first_failure.fetch_min(index, Ordering::Relaxed);
                }
                trial
            })
        });
        trials.into_iter().take(first_failure.into_inner().saturating_add(1)).flatten().collect()
    }

    fn trial(&self, cases: &Cases) -> Result<Trial, Error> {
        self.run.check()?;
        let input = self.problem.write(cases);
        let Outcome::Solved(expected) = self.problem.solve(input.as_bytes(), &self.run.single().silent())?.into_value()
        else {
            return Err(InputError::new("the input has no answer", "the statement promises one").into());
        };
        let reply = (self.program)(&input)?;
        let (failure, message) =
            match (reply.failure, Standard::new(self.problem, input.as_bytes(), &expected)?.judge(&reply.output)) {
                (Some(failure), _) => failure,
                (None, Verdict::Wrong(message) | Verdict::BadFormat(message)) => (Failure::Wrong, message),
                (None, Verdict::Accepted(_)) => return Ok(Ok(reply.elapsed)),
            };
        Ok(Err(Counterexample { failure, message, input, expected, got: reply.output }))
    }

    /// Goes round the edits, taking each that fails in the same way, until a whole round takes none.
    fn shrunk(&self, mut cases: Cases, mut found: Counterexample) -> Counterexample {
        const BATCH: usize = 8;
        let mut edits = self.problem.edits(&cases);
        let mut passed = FxHashSet::default();
        let mut next = 0;
        let mut fruitless = 0;
        while fruitless < edits.len() && passed.len() < MOST_SHRINKING_RUNS {
            let smaller = |place: usize| {
                Some((
                    place,
                    self.problem
                        .edited(&cases, &edits[place % edits.len()])
                        .filter(|smaller| !passed.contains(smaller))?,
                ))
            };
            let (places, batch): (Vec<usize>, Vec<Cases>) =
                (next..next + BATCH.min(edits.len())).filter_map(smaller).unzip();
            next += BATCH;
            fruitless += BATCH;
            let failure = found.failure;
            let trials: Result<Vec<Trial>, Error> = self.trials(&batch, |other| other == failure).into_iter().collect();
            let Ok(trials) = trials else { break };
            for ((place, smaller), trial) in places.into_iter().zip(batch).zip(trials) {
                match trial {
                    Err(again) if again.failure == failure => {
                        // The next edit of the same kind has moved to about this place.
                        next = (place % edits.len()).saturating_sub(2);
                        fruitless = 0;
                        edits = self.problem.edits(&smaller);
                        cases = smaller;
                        found = again;
                    }
                    _ => _ = passed.insert(smaller),
                }
            }
        }
        found
    }
}
