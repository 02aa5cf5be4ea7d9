//! The report on a stress test.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::{Failure, Problem};
use crate::ask::answer::write_object;
use crate::ask::cameras::write_turn;
use crate::ask::{Answer, Picture, Status, TextStyle};
use crate::cameras::RayCamera;
use crate::draw::Scene;
use crate::format::{printable, read_ray_map};
use crate::judge::{Counterexample, Tested};
use crate::run::{Error, Run, Stop};
use crate::words::counted;

/// How much of a program's output is shown: in bytes, in lines, and in characters of a line.
const MOST_SHOWN: usize = 16 << 10;
const MOST_LINES: usize = 120;
const LONGEST_LINE: usize = 200;

const NO_PROOF: &str = "Passing these inputs is no proof that the program is right.";

/// What a stress test found.
pub struct Stressed {
    /// The inputs that were tried, and that were meant to be.
    runs: usize,
    planned_runs: usize,
    slowest: Duration,
    stop: Option<Stop>,
    finding: Option<Finding>,
}

/// A counterexample, with a right answer drawn.
struct Finding {
    problem: Problem,
    counterexample: Counterexample,
    caption: String,
    scene: Scene,
    turns: Vec<RayCamera>,
}

impl Stressed {
    pub(super) fn new(problem: Problem, planned_runs: usize, tested: Tested) -> Result<Self, Error> {
        let finding = tested.counterexample.map(|found| Finding::new(problem, found)).transpose()?;
        Ok(Self { runs: tested.runs, planned_runs, slowest: tested.slowest, stop: tested.stop, finding })
    }

    /// What cut the runs short before any failed.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.filter(|_| self.finding.is_none())
    }

    fn how_far(&self, stop: Stop) -> String {
        format!("{stop} after {} of {}, none of which failed", self.runs, counted(self.planned_runs, "run"))
    }

    fn write_finding(&self, finding: &Finding, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        let found = &finding.counterexample;
        writeln!(out, "{} on run {}: {}.", finding.headline(), self.runs, printable(&found.message))?;
        let shrunk = if self.stop.is_some() { "shrunk as far as the limits allowed" } else { "shrunk" };
        writeln!(out, "\nInput, {shrunk}:\n{}", found.input)?;
        let got = finding.got();
        writeln!(out, "Your program printed{}", if got.is_empty() { " nothing." } else { ":" })?;
        for line in got.lines().take(MOST_LINES) {
            writeln!(out, "{}", printable(line).chars().take(LONGEST_LINE).collect::<String>())?;
        }
        write!(out, "\nA right answer:\n{}", found.expected)?;
        // In plain text, the towers' answer is its own drawing.
        if style.colour_width.is_some() || finding.problem != Problem::Towers {
            writeln!(out, "\n{}:", finding.caption)?;
            if !style.write_coloured(out, || finding.scene.clone())? {
                write!(out, "{}", finding.scene.plain())?;
            }
        }
        for camera in &finding.turns {
            write_turn(out, camera)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Stressed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stressed").field("status", &self.status()).field("runs", &self.runs).finish_non_exhaustive()
    }
}

impl Finding {
    fn new(problem: Problem, counterexample: Counterexample) -> Result<Self, Error> {
        let input = counterexample.input.as_bytes();
        let has_cases = problem == Problem::Boardcover && counterexample.expected.lines().count() > 1;
        let case = if has_cases { counterexample.failing_case().unwrap_or(0) } else { 0 };
        let caption = if has_cases { format!("Case {}, drawn", case + 1) } else { "Drawn".to_owned() };
        let scene = problem.scene(input, case, &Run::new())?;
        let turns = match problem {
            Problem::Cctv => read_ray_map(input)?.into_value().aim(&Run::new())?.cameras().to_vec(),
            _ => Vec::new(),
        };
        Ok(Self { problem, counterexample, caption, scene, turns })
    }

    fn headline(&self) -> &'static str {
        match self.counterexample.failure {
            Failure::Wrong => "Wrong answer",
            Failure::Crash => "Crash",
            Failure::Timeout => "Time-out",
        }
    }

    fn got(&self) -> Cow<'_, str> {
        let got = &self.counterexample.got;
        String::from_utf8_lossy(&got[..got.len().min(MOST_SHOWN)])
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Keys<'a> {
    Failed { verdict: Failure, reason: &'a str, runs: usize, input: &'a str, expected: &'a str, got: Cow<'a, str> },
    Stopped { reason: String, runs: usize },
    Passed { runs: usize, slowest_seconds: f64, note: &'static str },
}

impl Answer for Stressed {
    fn status(&self) -> Status {
        match (&self.finding, self.stop) {
            (Some(_), _) => Status::Counterexample,
            (None, Some(_)) => Status::Stopped,
            (None, None) => Status::Passed,
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let runs = self.runs;
        let keys = match (&self.finding, self.stop) {
            (Some(finding), _) => {
                let Counterexample { failure, message, input, expected, .. } = &finding.counterexample;
                Keys::Failed { verdict: *failure, reason: message, runs, input, expected, got: finding.got() }
            }
            (None, Some(stop)) => Keys::Stopped { reason: self.how_far(stop), runs },
            (None, None) => Keys::Passed { runs, slowest_seconds: self.slowest.as_secs_f64(), note: NO_PROOF },
        };
        write_object(out, self.status(), keys)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        match (&self.finding, self.stop) {
            (Some(finding), _) => self.write_finding(finding, out, style),
            (None, Some(stop)) => writeln!(out, "Cut short: {}.", self.how_far(stop)),
            (None, None) => {
                let slowest = self.slowest.as_secs_f64();
                writeln!(out, "Passed {}; the slowest took {slowest:.3} s.\n{NO_PROOF}", counted(self.runs, "run"))
            }
        }
    }

    fn picture(&self) -> Option<Picture> {
        let finding = self.finding.as_ref()?;
        let fault = format!("{}: {}", finding.headline(), finding.counterexample.message);
        let title = format!("{}: a right answer to the counterexample. {fault}.", finding.caption);
        Some(Picture::new(finding.scene.clone(), &title))
    }

    fn to_file(&self) -> Option<String> {
        self.finding.as_ref().map(|finding| finding.counterexample.input.clone())
    }
}
