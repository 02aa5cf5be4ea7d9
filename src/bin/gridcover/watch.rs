//! The thread that watches a command: it shows progress, keeps streamed output moving, and backs up the limits.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridcover::run::{Progress, Run, Stop};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Exit, Failure};
use crate::memory::resident_bytes;
use crate::report::{Reason, Report, Status};

const TICK: Duration = Duration::from_millis(5);

/// Output is flushed and progress is drawn once in this many ticks.
const TICKS_A_FRAME: u32 = 10;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
    pub is_interrupted: Arc<AtomicBool>,
    pub is_terminated: Arc<AtomicBool>,
    /// A stream's work is for its reader alone, so it ends once nothing more can be written.
    pub is_streaming: AtomicBool,
    pub stream_error: Mutex<Option<io::Error>>,
    is_patrolled: AtomicBool,
    is_json: bool,
}

impl Watch {
    pub fn new(is_json: bool, shows_progress: bool) -> Arc<Self> {
        Arc::new(Self {
            out: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
            meter: Mutex::new(Meter { is_hidden: !shows_progress, ..Meter::default() }),
            is_reading: AtomicBool::new(true),
            is_answering: AtomicBool::new(false),
            is_interrupted: Arc::default(),
            is_terminated: Arc::default(),
            is_streaming: AtomicBool::new(false),
            stream_error: Mutex::default(),
            is_patrolled: AtomicBool::new(false),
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

    /// Without a thread, a signal still ends the process, and the solvers still keep to the limits.
    pub fn start(self: &Arc<Self>, run: &Run, memory_limit: u64) {
        let (watch, run) = (self.clone(), run.clone());
        if std::thread::Builder::new().spawn(move || watch.patrol(&run, memory_limit)).is_ok() {
            self.is_patrolled.store(true, Ordering::SeqCst);
            // The first Ctrl-C sets the flag, and the second finds it set.
            let exit = Exit::INTERRUPTED.0.into();
            let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, exit, self.is_interrupted.clone());
            let _ = signal_hook::flag::register(SIGINT, self.is_interrupted.clone());
        }
    }

    /// Lets SIGTERM cancel the run instead of ending the process at once, for a command with children to end first.
    pub fn defer_termination(&self) {
        if self.is_patrolled.load(Ordering::SeqCst) {
            let _ = signal_hook::flag::register(SIGTERM, self.is_terminated.clone());
        }
    }

    /// Ends the process as SIGTERM would have, if one was deferred.
    pub fn obey_termination(&self) {
        if self.is_terminated.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(SIGTERM);
        }
    }

    /// Flushes the output, unless the command is writing just now.
    fn keep_output_moving(&self, run: &Run) {
        let Ok(mut out) = self.out.try_lock() else { return };
        let flushed =
            out.flush().and_then(|()| if has_lost_reader() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) });
        // Any other command meets the error at its own next write.
        if let Err(error) = flushed
            && self.is_streaming.load(Ordering::SeqCst)
        {
            lock(&self.stream_error).get_or_insert(error);
            run.cancel();
        }
    }

    fn patrol(&self, run: &Run, memory_limit: u64) {
        let started = Instant::now();
        for tick in 1u32.. {
            std::thread::sleep(TICK);
            if self.is_interrupted.load(Ordering::SeqCst) || self.is_terminated.load(Ordering::SeqCst) {
                run.cancel();
            }
            let resident = resident_bytes();
            if resident > memory_limit / 100 * 96 {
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
                self.keep_output_moving(run);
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

/// Whether standard output is a pipe that nobody reads any more. The next write may be hours away.
#[cfg(unix)]
fn has_lost_reader() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = io::stdout();
    let mut polled = [PollFd::new(&stdout, PollFlags::empty())];
    poll(&mut polled, Some(&Timespec::default())).is_ok()
        && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
fn has_lost_reader() -> bool {
    false
}

fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{seconds} s"),
        seconds @ ..6000 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    }
}
