//! Limits, cancellation, progress and outcomes.
//!
//! The library's only clock is here. It is read only under a time limit or after a cancellation, and in a browser it
//! is the page's own.

mod outcome;
mod parallel;
mod random;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

pub use outcome::Origin;
pub use outcome::{Error, InputError, InputErrorKind, Outcome, Proof, Stop};
pub use random::Random;

/// How far a solver has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The share of the work that is done, from 0 to 1.
    Done(f64),
    /// An optimiser's figures so far.
    #[non_exhaustive]
    Gap {
        /// The objective of the best answer found.
        best: u64,
        /// How good any answer could be.
        bound: u64,
    },
    /// How far the taking apart of a puzzle has got, once some assembly has come apart.
    Level {
        /// The share of the work that is done, from 0 to 1.
        done: f64,
        /// The most moves that any solution so far needs for its first removal.
        best: u64,
    },
}

/// The conditions that a solver works under.
///
/// The default has one thread, seed 0 and no limits. Unless a limit cuts the run short, an answer
/// depends on the input and the seed alone. Clones share their deadline and their cancellation.
///
/// ```
/// # use gridcover_base as gridcover;
/// use gridcover::run::{Run, Stop};
/// use std::time::Duration;
///
/// let run = Run::new().time_limit(Duration::from_secs(60)).threads(2);
/// assert_eq!(run.check(), Ok(()));
///
/// run.clone().cancel();
/// assert_eq!(run.check(), Err(Stop::Cancelled));
/// ```
#[derive(Clone)]
pub struct Run {
    deadline: Option<Instant>,
    /// Becomes a deadline when a solve starts.
    time_per_solve: Option<Duration>,
    memory_limit: u64,
    /// The bytes that callers further up hold, and the percentage of the limit that is kept for what nobody counts.
    memory_held: u64,
    memory_slack: u64,
    threads: usize,
    seed: u64,
    halted: Arc<OnceLock<Stop>>,
    /// Whether any part of the work has met its deadline, which may be earlier than the run's own.
    has_lacked_time: Arc<AtomicBool>,
    is_called_off: Option<fn() -> bool>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Run {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("threads", &self.threads).field("seed", &self.seed).finish_non_exhaustive()
    }
}

impl Run {
    /// One thread, seed 0 and no limits.
    pub fn new() -> Self {
        Self {
            deadline: None,
            time_per_solve: None,
            memory_limit: u64::MAX,
            memory_held: 0,
            memory_slack: 0,
            threads: 1,
            seed: 0,
            halted: Arc::default(),
            has_lacked_time: Arc::default(),
            is_called_off: None,
            listener: None,
        }
    }

    /// Stops solvers once `limit` has passed, counted from this call. Optimisers then return their best answer.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Gives each solve its own `limit`, counted from its start, so that one run can serve many.
    #[must_use]
    pub fn time_limit_per_solve(self, limit: Duration) -> Self {
        Self { time_per_solve: Some(limit), ..self }
    }

    /// Keeps the solvers' large tables within `bytes`.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Works on up to `threads` threads. With one, none is spawned.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Seeds every random choice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls `listener` as the work advances: often, and from any of the run's threads.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Stops every solver that uses this run or a clone of it, now and later.
    pub fn cancel(&self) {
        self.halted.get_or_init(|| Stop::Cancelled);
    }

    /// Cancels the run once `is_called_off()`, for a program with no other thread to do that, as in a browser. It is
    /// asked very often.
    #[must_use]
    pub fn cancel_when(self, is_called_off: fn() -> bool) -> Self {
        Self { is_called_off: Some(is_called_off), ..self }
    }

    /// Keeps the whole process within `bytes`, by leaving room for the program itself and for the allocator's waste.
    #[must_use]
    pub fn process_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, memory_held: 12 << 20, memory_slack: 10, ..self }
    }

    /// Stops the solvers as [`Run::cancel`] does, for a caller that watches the memory and finds it short.
    pub fn run_out_of_memory(&self) {
        self.halted.get_or_init(|| Stop::MEMORY);
    }

    /// Fails once the run should stop: it is cancelled, out of memory, or past its [`Run::time_limit`].
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_called_off.is_some_and(|is_called_off| is_called_off()) {
            self.cancel();
        }
        match (self.halted.get(), self.deadline) {
            (Some(&stop), _) => Err(stop),
            (None, Some(deadline)) if Instant::now() >= deadline => {
                self.has_lacked_time.store(true, Ordering::Relaxed);
                Err(Stop::Time)
            }
            _ => Ok(()),
        }
    }

    /// This run, for a solve that starts now. Every public solver calls this first; a nested call changes nothing.
    #[doc(hidden)]
    pub fn started(&self) -> Self {
        let own_deadline = self.time_per_solve.and_then(|limit| Instant::now().checked_add(limit));
        let deadline = self.deadline.into_iter().chain(own_deadline).min();
        let has_lacked_time = if own_deadline.is_some() { Arc::default() } else { self.has_lacked_time.clone() };
        Self { deadline, time_per_solve: None, has_lacked_time, ..self.clone() }
    }

    /// For tight loops, where reading the clock at every `step` would show.
    #[doc(hidden)]
    #[inline]
    pub fn check_sometimes(&self, step: usize) -> Result<(), Stop> {
        if step.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// The same for steps that each take so many `units` of work, which may be few or many.
    #[doc(hidden)]
    #[inline]
    pub fn check_after(&self, step: usize, units: usize) -> Result<(), Stop> {
        if units > 64 { self.check() } else { self.check_sometimes(step) }
    }

    /// Why work that could only have been cut short was. It may have ended just ahead of the deadline, to leave a reserve.
    #[doc(hidden)]
    pub fn cause_of_stop(&self) -> Stop {
        self.check().err().unwrap_or(if self.has_lacked_time.load(Ordering::Relaxed) {
            Stop::Time
        } else {
            Stop::MEMORY
        })
    }

    #[doc(hidden)]
    pub fn is_over(&self) -> bool {
        self.check().is_err()
    }

    /// The limit under which a solver could take `bytes`.
    fn limit_for(&self, bytes: f64) -> f64 {
        (self.memory_held as f64 + bytes) * 100.0 / (100 - self.memory_slack) as f64
    }

    /// The bytes that a solver may take. Memory is reckoned from the input and never read from the system,
    /// so that a search goes the same way on every run.
    #[doc(hidden)]
    pub fn memory_left(&self) -> u64 {
        let usable = u128::from(self.memory_limit) * u128::from(100 - self.memory_slack) / 100;
        (usable as u64).min(isize::MAX as u64).saturating_sub(self.memory_held)
    }

    /// This run, for work that is done while the caller holds `bytes`.
    #[doc(hidden)]
    pub fn holding(&self, bytes: usize) -> Self {
        Self { memory_held: self.memory_held.saturating_add(bytes as u64), ..self.clone() }
    }

    /// Fails if a solver that holds `held` bytes may not take `more`. What its later steps would need is unknown.
    #[doc(hidden)]
    pub fn afford(&self, held: usize, more: usize) -> Result<(), Stop> {
        if (held as u64).saturating_add(more as u64) > self.memory_left() { Err(Stop::MEMORY) } else { Ok(()) }
    }

    /// Fails unless there is room for `bytes`, which are enough for the whole job.
    #[doc(hidden)]
    pub fn require(&self, bytes: usize) -> Result<(), Stop> {
        self.afford(0, bytes).map_err(|_| self.needing(bytes as f64))
    }

    /// The stop for a job that does not fit, and for which `bytes` would be enough.
    #[doc(hidden)]
    pub fn needing(&self, bytes: f64) -> Stop {
        // The cast saturates.
        let needed = self.limit_for(bytes).ceil() as u64;
        Stop::Memory { needed: (needed > self.memory_limit).then_some(needed), widest: None }
    }

    /// Fails if an estimate of the whole job's bytes, which may be out by a factor of `doubt`, cannot fit.
    #[doc(hidden)]
    pub fn foresee(&self, bytes: f64, doubt: f64) -> Result<(), Stop> {
        if bytes / doubt > self.memory_left() as f64 { Err(self.needing(bytes)) } else { Ok(()) }
    }

    #[doc(hidden)]
    pub fn has_time_for(&self, work: Duration) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() + work < deadline)
    }

    /// This run, for short work that an answer in hand cannot do without.
    #[doc(hidden)]
    pub fn unlimited(&self) -> Self {
        Self { deadline: None, time_per_solve: None, memory_limit: u64::MAX, ..self.unhalted() }
    }

    fn unhalted(&self) -> Self {
        Self { halted: Arc::default(), is_called_off: None, ..self.clone() }
    }

    /// This run, ending early enough to leave `reserve` for what follows, but no more than half the time left.
    #[doc(hidden)]
    pub fn reserving(&self, reserve: Duration) -> Self {
        let early = |deadline: Instant| deadline - reserve.min(deadline.saturating_duration_since(Instant::now()) / 2);
        Self { deadline: self.deadline.map(early), ..self.clone() }
    }

    /// This run, ending once half of the time left has passed.
    #[doc(hidden)]
    pub fn first_half(&self) -> Self {
        self.first_of(2)
    }

    /// This run, for the first of so many `parts` that share the time left evenly.
    #[doc(hidden)]
    pub fn first_of(&self, parts: u32) -> Self {
        let now = Instant::now();
        let early = |deadline: Instant| deadline.min(now + deadline.saturating_duration_since(now) / parts);
        Self { deadline: self.deadline.map(early), ..self.clone() }
    }

    /// This run, with a moment more for the recheck of an answer that is in hand.
    #[doc(hidden)]
    pub fn with_grace(&self) -> Self {
        const GRACE: Duration = Duration::from_millis(120);
        if self.is_over() {
            return Self { deadline: Some(Instant::now() + GRACE), ..self.unhalted() };
        }
        Self { deadline: self.deadline.map(|deadline| deadline + GRACE), ..self.clone() }
    }

    /// This run, for a part of the work whose progress would mislead.
    #[doc(hidden)]
    pub fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// This run, for tasks that are already spread over its threads.
    #[doc(hidden)]
    pub fn single(&self) -> Self {
        self.clone().threads(1)
    }

    /// This run, with an optimiser's figures put into the caller's terms.
    #[doc(hidden)]
    pub fn translating(&self, translate: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        let Some(listener) = self.listener.clone() else { return self.clone() };
        self.clone().on_progress(move |progress| match progress {
            Progress::Gap { best, bound } => listener(Progress::Gap { best: translate(best), bound: translate(bound) }),
            other => listener(other),
        })
    }

    /// For work that is this `share` of the whole.
    #[doc(hidden)]
    pub fn during(&self, share: std::ops::Range<f64>) -> Self {
        let Some(listener) = self.listener.clone() else { return self.clone() };
        self.clone().on_progress(move |progress| match progress {
            Progress::Done(done) => listener(Progress::Done(share.start + done * (share.end - share.start))),
            other => listener(other),
        })
    }

    /// For the step of that `number` among so many like `steps`.
    #[doc(hidden)]
    pub fn during_step(&self, number: usize, steps: usize) -> Self {
        self.during(number as f64 / steps as f64..(number + 1) as f64 / steps as f64)
    }

    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        self.threads
    }

    #[doc(hidden)]
    pub fn report(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }

    #[doc(hidden)]
    pub fn report_gap(&self, best: u64, bound: u64) {
        self.report(Progress::Gap { best, bound });
    }

    #[doc(hidden)]
    pub fn own_seed(&self) -> u64 {
        self.seed
    }

    #[doc(hidden)]
    pub fn random(&self, stream: u64) -> Random {
        Random::new(self.seed, stream)
    }
}
