//! Runs a contestant's program so that, whatever it does, it neither hangs gridcover nor outlives its run.
//!
//! Each pipe has a thread of its own, which is abandoned if something keeps the pipe open.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridcover_core::ask::judge::{Failure, Reply};
use gridcover_core::format::printable;
use gridcover_core::run::Run;

use super::processes;
use crate::console::lock;

/// A hundred times the longest right output.
const MOST_OUTPUT: usize = 1 << 20;

/// How often a wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);

/// How long a killed program may take to end, and how long its pipes may then stay open.
const TIME_TO_END: Duration = Duration::from_secs(1);
const TIME_TO_CLOSE: Duration = Duration::from_millis(500);

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    /// The programs that are running now, which are no orphans.
    running: Mutex<Vec<u32>>,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Self {
        processes::adopt_orphans();
        Self { command, timeout, running: Mutex::default() }
    }

    /// An error means that the program could not be started. If `run` ends first, the reply is a time-out.
    pub fn reply(&self, input: &str, run: &Run) -> io::Result<Reply> {
        let started = Instant::now();
        let child = self.spawn()?;
        let id = child.id();
        let mut attended = Attended::new(child, input.to_owned()).inspect_err(|_| {
            processes::kill_group(id, false);
            self.retire(id);
        })?;
        let mut failure = self.wait_for(&mut attended, started, run);
        let elapsed = started.elapsed();

        processes::kill_group(id, attended.status.is_some());
        while attended.status.is_none() && attended.hear(TIME_TO_END) {}
        self.retire(id);
        while attended.open_pipes > 0 && attended.hear(TIME_TO_CLOSE) {}

        if let Some(status) = attended.status.transpose()?
            && !status.success()
        {
            failure.get_or_insert_with(|| (Failure::Crash, describe_crash(status, &lock(&attended.errors))));
        }
        let reply = Reply::new(std::mem::take(&mut *lock(&attended.output)), elapsed);
        Ok(match failure {
            Some((failure, message)) => reply.failed(failure, message),
            None => reply,
        })
    }

    fn spawn(&self) -> io::Result<Child> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        processes::isolate(&mut command);
        // Under the lock, so that no other thread takes the new child for an orphan.
        let mut running = lock(&self.running);
        let child = command.spawn()?;
        running.push(child.id());
        Ok(child)
    }

    /// Waits until the program ends, or fails by flooding its output or taking too long.
    fn wait_for(&self, attended: &mut Attended, started: Instant, run: &Run) -> Option<(Failure, String)> {
        while attended.status.is_none() {
            let has_news = attended.hear(self.timeout.saturating_sub(started.elapsed()).min(GLANCE));
            if attended.is_flooded {
                return Some((Failure::Wrong, format!("it printed more than {MOST_OUTPUT} bytes")));
            }
            if !has_news && (started.elapsed() >= self.timeout || run.check().is_err()) {
                return Some((Failure::Timeout, format!("it did not end within {} s", self.timeout.as_secs_f64())));
            }
        }
        None
    }

    /// Forgets a program. Orphans are killed once none is running, since one might belong to a program that is.
    fn retire(&self, id: u32) {
        let mut running = lock(&self.running);
        running.retain(|&other| other != id);
        if running.is_empty() {
            processes::kill_orphans();
        }
    }
}

fn describe_crash(status: ExitStatus, errors: &[u8]) -> String {
    match String::from_utf8_lossy(errors).lines().rfind(|line| !line.trim().is_empty()) {
        Some(line) => format!("it ended with {status}, saying: {:.200}", printable(line)),
        None => format!("it ended with {status}"),
    }
}

enum Event {
    Ended(io::Result<ExitStatus>),
    Closed,
    Flooded,
}

#[derive(PartialEq)]
enum OnFlood {
    Fail,
    KeepLatest,
}

/// A running program, and what its threads have reported so far.
struct Attended {
    inbox: Receiver<Event>,
    output: Arc<Mutex<Vec<u8>>>,
    errors: Arc<Mutex<Vec<u8>>>,
    status: Option<io::Result<ExitStatus>>,
    open_pipes: usize,
    is_flooded: bool,
}

impl Attended {
    fn new(mut child: Child, input: String) -> io::Result<Self> {
        let (events, inbox) = mpsc::channel();
        let output = gather(child.stdout.take().expect("it is piped"), OnFlood::Fail, events.clone())?;
        let errors = gather(child.stderr.take().expect("it is piped"), OnFlood::KeepLatest, events.clone())?;
        std::thread::Builder::new().spawn(move || {
            // A program need not read its input.
            let _ = child.stdin.take().expect("it is piped").write_all(input.as_bytes());
            let _ = events.send(Event::Ended(child.wait()));
        })?;
        Ok(Self { inbox, output, errors, status: None, open_pipes: 2, is_flooded: false })
    }

    /// Takes in the next event, and tells whether one came in time.
    fn hear(&mut self, patience: Duration) -> bool {
        match self.inbox.recv_timeout(patience) {
            Ok(Event::Ended(status)) => self.status = Some(status),
            Ok(Event::Closed) => self.open_pipes -= 1,
            Ok(Event::Flooded) => {
                self.open_pipes -= 1;
                self.is_flooded = true;
            }
            Err(_) => return false,
        }
        true
    }
}

/// Reads a pipe on a thread.
fn gather(
    mut pipe: impl Read + Send + 'static,
    on_flood: OnFlood,
    events: Sender<Event>,
) -> io::Result<Arc<Mutex<Vec<u8>>>> {
    let shared = Arc::new(Mutex::new(Vec::new()));
    let gathered = shared.clone();
    std::thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            let mut gathered = lock(&gathered);
            if gathered.len() > MOST_OUTPUT {
                if on_flood == OnFlood::Fail {
                    return events.send(Event::Flooded);
                }
                gathered.clear();
            }
            gathered.extend_from_slice(&buffer[..length]);
        }
        events.send(Event::Closed)
    })?;
    Ok(shared)
}
