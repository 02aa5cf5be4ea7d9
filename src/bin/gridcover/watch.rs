//! The thread that watches a command: it shows progress, keeps streamed output moving, and backs up the limits.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridcover::run::{Progress, Run, Stop};

use crate::failure::{Exit, Failure};
use crate::report::{Reason, Report, Status};

const TICK: Duration = Duration::from_millis(5);

/// Output is flushed and progress is drawn once in this many ticks.
const TICKS_A_FRAME: u32 = 10;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bytes that the process has in memory, as the operating system counts them.
pub fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64)
}

#[derive(Default)]
struct Meter {
    latest: Option<Progress>,
    /// When the current piece of work was first seen, and how much of it was done by then.
    baseline: Option<(Instant, f64)>,
    is_drawn: bool,
    is_hidden: bool,
}

pub struct Watch {
    pub out: Mutex<BufWriter<Stdout>>,
    meter: Mutex<Meter>,
    /// Readers do not look at the run, so until they are done it is the watch that stops the process.
    pub is_reading: AtomicBool,
    /// Once an answer is on its way out, nothing may cut it off.
    pub is_answering: AtomicBool,
    pub is_interrupted: AtomicBool,
    is_json: bool,
}

impl Watch {
    pub fn new(is_json: bool, shows_progress: bool) -> Arc<Self> {
        Arc::new(Self {
            out: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
            meter: Mutex::new(Meter { is_hidden: !shows_progress, ..Meter::default() }),
            is_reading: AtomicBool::new(true),
            is_answering: AtomicBool::new(false),
            is_interrupted: AtomicBool::new(false),
            is_json,
        })
    }

    pub fn note_progress(&self, progress: Progress) {
        lock(&self.meter).latest = Some(progress);
    }

    /// Takes the progress line off the terminal, for good if `is_final`.
    pub fn clear_progress(&self, is_final: bool) {
        let mut meter = lock(&self.meter);
        meter.is_hidden |= is_final;
        if std::mem::take(&mut meter.is_drawn) {
            let _ = write!(io::stderr(), "\r{:78}\r", "");
        }
    }

    /// The last word of a command that was cut short.
    pub fn report_stop(&self, stop: Stop) -> io::Result<()> {
        let mut out = lock(&self.out);
        if self.is_json {
            serde_json::to_writer(&mut *out, &Report::new(Status::Stopped, Reason { reason: stop.to_string() }))?;
            writeln!(out)?;
        }
        out.flush()
    }

    pub fn start(self: &Arc<Self>, run: &Run, memory_limit: u64) {
        let (watch, interrupted) = (self.clone(), run.clone());
        // Without a handler or a thread, Ctrl-C still ends the process and the solvers still keep to the limits.
        let _ = ctrlc::set_handler(move || {
            if watch.is_interrupted.swap(true, Ordering::SeqCst) {
                std::process::exit(Exit::INTERRUPTED.0.into());
            }
            interrupted.cancel();
        });
        let (watch, run) = (self.clone(), run.clone());
        let _ = std::thread::Builder::new().spawn(move || watch.patrol(&run, memory_limit));
    }

    fn patrol(&self, run: &Run, memory_limit: u64) {
        let started = Instant::now();
        for tick in 1u32.. {
            std::thread::sleep(TICK);
            let resident = resident_bytes();
            if resident > memory_limit / 100 * 93 {
                run.run_out_of_memory();
            }
            if let Err(stop) = run.check()
                && (self.is_reading.load(Ordering::SeqCst) || resident > memory_limit)
                && !self.is_answering.swap(true, Ordering::SeqCst)
            {
                self.clear_progress(true);
                let _ = self.report_stop(stop);
                std::process::exit(Failure::Stopped(stop).explain().0.into());
            }
            if tick % TICKS_A_FRAME == 0 {
                // An error here will meet the command too, at its next write.
                let _ = self.out.try_lock().map(|mut out| out.flush());
                self.draw_progress(started.elapsed());
            }
        }
    }

    fn draw_progress(&self, elapsed: Duration) {
        let mut meter = lock(&self.meter);
        if meter.is_hidden || elapsed < Duration::from_secs(1) || self.is_reading.load(Ordering::SeqCst) {
            return;
        }
        let state = match meter.latest {
            Some(Progress::Gap { best, bound, .. }) => {
                format!(
                    "best {best}, bound {bound}, gap {:.2}%",
                    100.0 * best.abs_diff(bound) as f64 / best.max(1) as f64
                )
            }
            Some(Progress::Done(done)) => {
                let (since, before) =
                    meter.baseline.filter(|&(_, before)| before <= done).unwrap_or((Instant::now(), done));
                meter.baseline = Some((since, before));
                let left =
                    Duration::try_from_secs_f64(since.elapsed().as_secs_f64() * (1.0 - done) / (done - before)).ok();
                format!(
                    "{:.0}% done{}",
                    100.0 * done,
                    left.map_or(String::new(), |left| format!(", about {} left", clock(left)))
                )
            }
            _ => "working".to_owned(),
        };
        meter.is_drawn = true;
        let _ = write!(io::stderr(), "\r{:<78}", format!("[{}] {state}", clock(elapsed)));
    }
}

fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{seconds} s"),
        seconds @ ..6000 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    }
}
