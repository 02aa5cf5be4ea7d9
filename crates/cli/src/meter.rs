//! The line on the terminal that shows progress.

use std::time::{Duration, Instant};

use gridcover_core::run::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub struct Meter {
    pub latest: Option<Progress>,
    pace: Pace,
    line: ProgressBar,
}

impl Meter {
    pub fn new(is_shown: bool) -> Self {
        let target = if is_shown { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        Self {
            latest: None,
            pace: Pace::default(),
            line: ProgressBar::with_draw_target(None, target).with_style(style),
        }
    }

    /// Takes the line off the terminal while `write` writes there.
    pub fn make_way_for(&self, write: impl FnOnce()) {
        self.line.suspend(write);
    }

    /// Takes the line off for good.
    pub fn hide(&mut self) {
        if !self.line.is_finished() {
            self.line.finish_and_clear();
        }
    }

    pub fn draw(&mut self, elapsed: Duration) {
        if self.line.is_finished() || elapsed < Duration::from_secs(1) {
            return;
        }
        let state = match self.latest {
            Some(Progress::Gap { best, bound, .. }) => {
                let gap = 100.0 * best.abs_diff(bound) as f64 / best.max(1) as f64;
                format!("best {best}, bound {bound}, gap {gap:.2}%")
            }
            Some(Progress::Done(done)) => self.share(done),
            Some(Progress::Level { done, best }) => format!("{}; best level {best}", self.share(done)),
            _ => "working".to_owned(),
        };
        self.line.set_message(format!("[{}] {state}", clock(elapsed)));
    }

    fn share(&mut self, done: f64) -> String {
        match self.pace.time_left(done) {
            Some(left) => format!("{:.0}% done, about {} left", 100.0 * done, clock(left)),
            None => format!("{:.0}% done", 100.0 * done),
        }
    }
}

/// When the current piece of work was first seen, and how much of it was done by then.
#[derive(Default)]
pub struct Pace {
    baseline: Option<(Instant, f64)>,
}

impl Pace {
    /// At the pace so far. A share that has gone down belongs to a new piece of work.
    pub fn time_left(&mut self, done: f64) -> Option<Duration> {
        self.baseline.take_if(|&mut (_, before)| before > done);
        let (since, before) = *self.baseline.get_or_insert((Instant::now(), done));
        Duration::try_from_secs_f64(since.elapsed().as_secs_f64() * (1.0 - done) / (done - before)).ok()
    }
}

fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{seconds} s"),
        seconds @ ..6000 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    }
}
