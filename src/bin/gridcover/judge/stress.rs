use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use gridcover::format::{printable, read_ray_map};
use gridcover::judge::{self, Counterexample, Tested};
use gridcover::run::{Error, Run, Stop};
use serde::Serialize;

use super::ProblemName;
use super::child::Program;
use crate::cameras::write_turn;
use crate::failure::{Ended, Failure};
use crate::flags::{Common, seconds};
use crate::report::{Status, counted};
use crate::session::{Answer, Session, Work};

/// How much of a program's output is shown.
const MOST_SHOWN: usize = 16 << 10;

/// Run your own program on generated inputs until it fails, and shrink that input
///
/// The program reads standard input and writes standard output. Exit 1 means that a counterexample was found.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover judge stress cctv --runs 50 -- gridcover judge solve cctv")]
pub struct Stress {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroUsize,
    /// How long each run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Try this input first
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Save the counterexample's input
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Passed<'a> {
    runs: usize,
    slowest_seconds: f64,
    note: &'a str,
}

#[derive(Serialize)]
struct Stopped {
    reason: String,
    runs: usize,
}

#[derive(Serialize)]
struct Failed<'a> {
    verdict: &'static str,
    reason: &'a str,
    runs: usize,
    input: &'a str,
    expected: &'a str,
    got: &'a str,
}

impl Stress {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let first = self.input.as_deref().map(|path| session.open(Some(path))).transpose()?;
            let output = self.output.as_deref().map(|path| session.target(path)).transpose()?;
            session.defer_termination();
            let (program, run, unstartable) =
                (Program::new(&self.command, self.timeout), session.run(), OnceLock::new());
            let reply = |input: &str| {
                let reply = program
                    .reply(input, run)
                    .map_err(|error| Error::Fault(unstartable.get_or_init(|| error.to_string()).clone()))?;
                // A run that was cut off says nothing about the program.
                Ok(run.check().map(|()| reply)?)
            };
            let stress = judge::Stress { problem: self.problem.problem(), program: &reply, run };
            let tested =
                stress.test(first.as_ref().map(|source| &source.bytes[..]), self.runs.get()).map_err(|error| {
                    match unstartable.get() {
                        Some(cause) => Failure::usage(
                            format!("cannot start {}: {cause}", self.command[0].to_string_lossy()),
                            "give the command as separate words after --, as in -- python3 mine.py or -- ./a.out",
                        ),
                        None => Failure::from(error).within(first.as_ref().map_or("", |source| &source.name)),
                    }
                })?;
            match &tested.counterexample {
                Some(found) => {
                    if let Some(target) = &output {
                        session.save(target, found.input.as_bytes());
                    }
                    self.report_failure(session, &tested, found)
                }
                None => match tested.stop {
                    Some(stop) => self.report_stop(session, &tested, stop),
                    None => report_pass(session, &tested),
                },
            }
        })
    }

    fn report_stop(&self, session: &Session, tested: &Tested, stop: Stop) -> Ended {
        let reason = format!("{stop} after {} of {}, none of which failed", tested.runs, counted(self.runs, "run"));
        if session.is_json() {
            session.print_json(Status::Stopped, Stopped { reason, runs: tested.runs })?;
        } else {
            session.print(|out| writeln!(out, "Cut short: {reason}."))?;
        }
        Ok(Failure::Stopped(stop).explain())
    }

    fn report_failure(&self, session: &Session, tested: &Tested, found: &Counterexample) -> Ended {
        let (verdict, headline) = match found.failure {
            judge::Failure::Wrong => ("wrong", "Wrong answer"),
            judge::Failure::Crash => ("crash", "Crash"),
            judge::Failure::Timeout => ("timeout", "Time-out"),
        };
        let got = String::from_utf8_lossy(&found.got[..found.got.len().min(MOST_SHOWN)]);
        let problem = self.problem.problem();
        let has_cases = problem == judge::Problem::Boardcover && found.expected.lines().count() > 1;
        let case = if has_cases { found.failing_case().unwrap_or(0) } else { 0 };
        let scene = problem.scene(found.input.as_bytes(), case, &Run::new())?;
        let turns = match problem {
            judge::Problem::Cctv => {
                read_ray_map(found.input.as_bytes())?.into_value().aim(&Run::new())?.cameras().to_vec()
            }
            _ => Vec::new(),
        };
        let drawn = if has_cases { format!("Case {}, drawn", case + 1) } else { "Drawn".to_owned() };
        let shrunk = if tested.stop.is_some() { "shrunk as far as the limits allowed" } else { "shrunk" };
        let text = |out: &mut dyn Write| -> io::Result<()> {
            writeln!(out, "{headline} on run {}: {}.", tested.runs, printable(&found.message))?;
            writeln!(out, "\nInput, {shrunk}:\n{}", found.input)?;
            writeln!(out, "Your program printed{}", if got.is_empty() { " nothing." } else { ":" })?;
            got.lines()
                .take(120)
                .try_for_each(|line| writeln!(out, "{}", printable(line).chars().take(200).collect::<String>()))?;
            write!(out, "\nA right answer:\n{}", found.expected)?;
            if session.is_coloured() {
                write!(out, "\n{drawn}:\n{}{}", session.coloured(&scene), scene.coloured_legend())?;
            } else if problem != judge::Problem::Towers {
                write!(out, "\n{drawn}:\n{}", scene.plain())?;
            }
            turns.iter().try_for_each(|camera| write_turn(out, camera))
        };
        session.answer(Answer {
            status: Status::Counterexample,
            json: Failed {
                verdict,
                reason: &found.message,
                runs: tested.runs,
                input: &found.input,
                expected: &found.expected,
                got: &got,
            },
            title: &format!("{drawn}: a right answer to the counterexample. {headline}: {}.", found.message),
            scene: &|| scene.clone(),
            plain_map: None,
            text: &text,
        })
    }
}

fn report_pass(session: &Session, tested: &Tested) -> Ended {
    let (note, slowest_seconds) =
        ("Passing these inputs is no proof that the program is right.", tested.slowest.as_secs_f64());
    if session.is_json() {
        session.print_json(Status::Passed, Passed { runs: tested.runs, slowest_seconds, note })?;
    } else {
        session.print(|out| {
            writeln!(out, "Passed {}; the slowest took {slowest_seconds:.3} s.\n{note}", counted(tested.runs, "run"))
        })?;
    }
    Ok(Status::Passed.exit())
}
