//! The line on the terminal that shows progress.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use gridcover_core::run::Progress;

const WIDTH: usize = 78;

pub struct Meter {
    pub latest: Option<Progress>,
    pace: Pace,
    is_drawn: bool,
    is_shown: bool,
}

impl Meter {
    pub fn new(is_shown: bool) -> Self {
        Self { latest: None, pace: Pace::default(), is_drawn: false, is_shown }
    }

    /// Takes the line off the terminal until it is next drawn.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = write!(io::stderr(), "\r{:WIDTH$}\r", "");
        }
    }

    /// Takes the line off for good.
    pub fn hide(&mut self) {
        self.is_shown = false;
        self.clear();
    }

    pub fn draw(&mut self, elapsed: Duration) {
        if !self.is_shown || elapsed < Duration::from_secs(1) {
            return;
        }
        let state = match self.latest {
            Some(Progress::Gap { best, bound, .. }) => {
                let gap = 100.0 * best.abs_diff(bound) as f64 / best.max(1) as f64;
                format!("best {best}, bound {bound}, gap {gap:.2}%")
            }
            Some(Progress::Done(done)) => match self.pace.time_left(done) {
                Some(left) => format!("{:.0}% done, about {} left", 100.0 * done, clock(left)),
                None => format!("{:.0}% done", 100.0 * done),
            },
            _ => "working".to_owned(),
        };
        self.is_drawn = true;
        let _ = write!(io::stderr(), "\r{:<WIDTH$}", format!("[{}] {state}", clock(elapsed)));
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
