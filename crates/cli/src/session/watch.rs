//! The thread that watches a command: it shows progress, keeps streamed output moving, and backs up the limits.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridcover_core::run::Run;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::memory::resident_bytes;
use crate::console::{Console, lock};
use crate::failure::{Exit, Failure};

const TICK: Duration = Duration::from_millis(5);

/// Output is flushed and progress is drawn once in this many ticks.
const TICKS_A_FRAME: u64 = 10;

/// The solvers are stopped once the process holds this percentage of the memory limit.
const MEMORY_ALARM: u64 = 96;

#[derive(Default)]
pub struct Watch {
    /// Readers do not look at the run, so until solving begins it is the watch that stops the process.
    pub is_solving: AtomicBool,
    /// Once an answer is on its way out, nothing may cut it off.
    pub is_answering: AtomicBool,
    pub is_interrupted: Arc<AtomicBool>,
    is_terminated: Arc<AtomicBool>,
    /// A stream's work is for its reader alone, so it ends once nothing more can be written.
    pub is_streaming: AtomicBool,
    pub stream_error: Mutex<Option<io::Error>>,
    is_patrolled: AtomicBool,
}

impl Watch {
    /// Without a thread, a signal still ends the process, and the solvers still keep to the limits.
    pub fn start(console: Arc<Console>, run: Run, memory_limit: u64) -> Arc<Self> {
        let watch = Arc::new(Self::default());
        let patrolling = watch.clone();
        if std::thread::Builder::new().spawn(move || patrolling.patrol(&console, &run, memory_limit)).is_ok() {
            watch.is_patrolled.store(true, Ordering::SeqCst);
            // The first Ctrl-C sets the flag, and the second finds it set.
            let exit = Exit::INTERRUPTED.0.into();
            let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, exit, watch.is_interrupted.clone());
            let _ = signal_hook::flag::register(SIGINT, watch.is_interrupted.clone());
        }
        watch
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

    fn patrol(&self, console: &Console, run: &Run, memory_limit: u64) {
        let started = Instant::now();
        for tick in 1u64.. {
            std::thread::sleep(TICK);
            if self.is_interrupted.load(Ordering::SeqCst) || self.is_terminated.load(Ordering::SeqCst) {
                run.cancel();
            }
            let resident = resident_bytes();
            if resident > memory_limit / 100 * MEMORY_ALARM {
                run.run_out_of_memory();
            }
            let is_solving = self.is_solving.load(Ordering::SeqCst);
            let cannot_wait = !is_solving || resident > memory_limit;
            if let Err(stop) = run.check()
                && cannot_wait
                && !self.is_answering.swap(true, Ordering::SeqCst)
            {
                let _ = console.print(&stop);
                let _ = lock(&console.out).flush();
                std::process::exit(Failure::from(stop).explain().0.into());
            }
            if tick % TICKS_A_FRAME == 0 {
                self.keep_output_moving(console, run);
                if is_solving {
                    lock(&console.meter).draw(started.elapsed());
                }
            }
        }
    }

    /// Flushes the output, unless the command is writing just now.
    fn keep_output_moving(&self, console: &Console, run: &Run) {
        let Ok(mut out) = console.out.try_lock() else { return };
        let error = match out.flush() {
            Err(error) => error,
            Ok(()) if has_lost_reader() => io::ErrorKind::BrokenPipe.into(),
            Ok(()) => return,
        };
        // Any other command meets the error at its own next write.
        if self.is_streaming.load(Ordering::SeqCst) {
            lock(&self.stream_error).get_or_insert(error);
            run.cancel();
        }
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
