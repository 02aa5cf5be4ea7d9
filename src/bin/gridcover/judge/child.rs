//! Runs a contestant's program so that, whatever it does, it neither hangs gridcover nor outlives its run.
//!
//! Each pipe has a thread of its own, which is abandoned if something keeps the pipe open. The program
//! leads a process group, which is killed when it ends. On Linux, processes that leave the group are adopted and killed too.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridcover::format::printable;
use gridcover::judge::{Failure, Reply};
use gridcover::run::Run;

use crate::watch::lock;

/// A hundred times the longest right output.
const MOST_OUTPUT: usize = 1 << 20;

/// How often a wait looks for Ctrl-C, and how long pipes may stay open once the program has ended.
const PATIENCE: Duration = Duration::from_millis(50);

enum Event {
    Ended(io::Result<ExitStatus>),
    Closed,
    Flooded,
}

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    /// The programs that are running now, which are no strays.
    running: Mutex<Vec<u32>>,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Self {
        platform::adopt_orphans();
        Self { command, timeout, running: Mutex::default() }
    }

    /// An error means that the program could not be started. If `run` ends first, the reply is a time-out.
    pub fn reply(&self, input: &str, run: &Run) -> io::Result<Reply> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        platform::isolate(&mut command);
        let (started, mut running) = (Instant::now(), lock(&self.running));
        let mut child = command.spawn()?;
        let id = child.id();
        running.push(id);
        drop(running);

        let (events, inbox) = mpsc::channel();
        let (stdout, stderr, input) = (child.stdout.take(), child.stderr.take(), input.to_owned());
        let attend = || {
            let pipes = (collect(stdout, true, events.clone())?, collect(stderr, false, events.clone())?);
            std::thread::Builder::new().spawn(move || {
                // A program need not read its input.
                let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
                let _ = events.send(Event::Ended(child.wait()));
            })?;
            Ok(pipes)
        };
        let (output, errors) = attend().inspect_err(|_: &io::Error| {
            platform::kill_group(id, false);
            self.retire(id);
        })?;

        let (mut status, mut failure, mut open_pipes) = (None, None, 2);
        while status.is_none() && failure.is_none() {
            match inbox.recv_timeout(self.timeout.saturating_sub(started.elapsed()).min(PATIENCE)) {
                Ok(Event::Ended(ended)) => status = Some(ended),
                Ok(Event::Closed) => open_pipes -= 1,
                Ok(Event::Flooded) => {
                    failure = Some((Failure::Wrong, format!("it printed more than {MOST_OUTPUT} bytes")))
                }
                Err(_) if started.elapsed() < self.timeout && run.check().is_ok() => {}
                Err(_) => {
                    failure =
                        Some((Failure::Timeout, format!("it did not end within {} s", self.timeout.as_secs_f64())))
                }
            }
        }
        let elapsed = started.elapsed();
        platform::kill_group(id, status.is_some());
        while status.is_none() {
            match inbox.recv_timeout(20 * PATIENCE) {
                Ok(Event::Ended(ended)) => status = Some(ended),
                Ok(_) => open_pipes -= 1,
                Err(_) => break,
            }
        }
        self.retire(id);
        (0..open_pipes).try_for_each(|_| inbox.recv_timeout(10 * PATIENCE).map(drop)).ok();

        if let Some(status) = status.transpose()?.filter(|status| !status.success() && failure.is_none()) {
            let errors = String::from_utf8_lossy(&lock(&errors)).into_owned();
            let last = errors
                .lines()
                .rfind(|line| !line.trim().is_empty())
                .map(|line| printable(line).chars().take(200).collect::<String>());
            failure = Some((
                Failure::Crash,
                format!("it ended with {status}{}", last.map_or(String::new(), |line| format!(", saying: {line}"))),
            ));
        }
        Ok(Reply { output: std::mem::take(&mut lock(&output)), failure, elapsed })
    }

    /// Forgets a program. Strays are killed once none is running, since one might belong to a program that is.
    fn retire(&self, id: u32) {
        let mut running = lock(&self.running);
        running.retain(|&other| other != id);
        if running.is_empty() {
            platform::kill_orphans();
        }
    }
}

/// Gathers a pipe on a thread. Too much is a flood if it `is_answer`; otherwise only the latest is kept.
fn collect(
    pipe: Option<impl Read + Send + 'static>,
    is_answer: bool,
    events: Sender<Event>,
) -> io::Result<Arc<Mutex<Vec<u8>>>> {
    let shared = Arc::new(Mutex::new(Vec::new()));
    let gathered = shared.clone();
    std::thread::Builder::new().spawn(move || {
        let (mut buffer, mut pipe) = ([0; 1 << 14], pipe?);
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            let mut gathered = lock(&gathered);
            if gathered.len() > MOST_OUTPUT {
                if is_answer {
                    return events.send(Event::Flooded).ok();
                }
                gathered.clear();
            }
            gathered.extend_from_slice(&buffer[..length]);
        }
        events.send(Event::Closed).ok()
    })?;
    Ok(shared)
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    pub fn isolate(command: &mut std::process::Command) {
        command.process_group(0);
    }

    /// Errors only say that nothing was left to kill.
    pub fn kill_group(leader: u32, has_ended: bool) {
        if let Some(leader) = Pid::from_raw(leader as i32) {
            let _ = kill_process_group(leader, Signal::KILL);
            let _ = (!has_ended).then(|| kill_process(leader, Signal::KILL));
        }
    }

    pub fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }

    /// Kills and reaps every child, and then the children that this orphans. No program may be running.
    pub fn kill_orphans() {
        #[cfg(target_os = "linux")]
        for _ in 0..1000 {
            use rustix::process::{WaitOptions, getpid, wait, waitpid};
            match wait(WaitOptions::NOHANG) {
                Err(_) => return,
                Ok(Some(_)) => while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {},
                Ok(None) => {
                    let parent = getpid().as_raw_nonzero().to_string();
                    let child = |entry: std::fs::DirEntry| {
                        let status = std::fs::read_to_string(entry.path().join("stat")).ok()?;
                        let is_ours = status.rsplit_once(')')?.1.split_whitespace().nth(1)? == parent;
                        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?).filter(|_| is_ours)
                    };
                    let children: Vec<Pid> =
                        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect();
                    let killed: Vec<Pid> =
                        children.into_iter().filter(|&child| kill_process(child, Signal::KILL).is_ok()).collect();
                    if killed.into_iter().filter(|&child| waitpid(Some(child), WaitOptions::empty()).is_ok()).count()
                        == 0
                    {
                        return;
                    }
                }
            }
        }
    }
}

#[cfg(not(unix))]
mod platform {
    pub fn isolate(_: &mut std::process::Command) {}

    pub fn kill_group(leader: u32, has_ended: bool) {
        if !has_ended {
            let _ = std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
        }
    }

    pub fn adopt_orphans() {}

    pub fn kill_orphans() {}
}
