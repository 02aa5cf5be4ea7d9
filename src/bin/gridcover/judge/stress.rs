use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use gridcover::format::printable;
use gridcover::judge::{self, Counterexample, Tested};
use gridcover::run::{Error, Run};
use serde::Serialize;

use super::ProblemName;
use super::child::Program;
use crate::failure::{Ended, Failure};
use crate::files::Target;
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
            let output = self.output.as_deref().map(Target::new).transpose()?;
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
                None => report_pass(session, &tested),
            }
        })
    }

    fn report_failure(&self, session: &Session, tested: &Tested, found: &Counterexample) -> Ended {
        let (verdict, headline) = match found.failure {
            judge::Failure::Wrong => ("wrong", "Wrong answer"),
            judge::Failure::Crash => ("crash", "Crash"),
            judge::Failure::Timeout => ("timeout", "Time-out"),
        };
        let got = String::from_utf8_lossy(&found.got[..found.got.len().min(MOST_SHOWN)]);
        let problem = self.problem.problem();
        let scene = problem.scene(found.input.as_bytes(), &Run::new())?;
        let text = |out: &mut dyn Write| -> io::Result<()> {
            writeln!(
                out,
                "{headline} on run {}: {}.\n\nInput, shrunk:\n{}",
                tested.runs,
                printable(&found.message),
                found.input
            )?;
            writeln!(out, "Your program printed{}", if got.is_empty() { " nothing." } else { ":" })?;
            got.lines()
                .take(120)
                .try_for_each(|line| writeln!(out, "{}", printable(line).chars().take(200).collect::<String>()))?;
            write!(out, "\nA right answer:\n{}", found.expected)?;
            match &scene {
                scene if session.is_coloured() => {
                    write!(out, "\n{}{}", session.coloured(scene), scene.coloured_legend())
                }
                scene if problem != judge::Problem::Towers => write!(out, "\nDrawn:\n{}", scene.plain()),
                _ => Ok(()),
            }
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
            title: &format!("A right answer to the counterexample. {headline}: {}.", found.message),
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
