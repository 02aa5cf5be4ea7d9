use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gridcover_core::ask::judge::{self, Problem, Verdict};
use gridcover_core::ask::{File, Question};
use gridcover_core::format::{ascii, printable};
use gridcover_core::run::Run;

use super::call::Call;
use super::{ProblemName, jury_fault};
use crate::console::{Flags, tell};
use crate::failure::{Exit, Failure};
use crate::files;
use crate::inputs::spare;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// INPUT OUTPUT ANSWER [RESULT [-appes]]; exit 0 accepted, 1 wrong, 2 bad format
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on stdin; exit 42 accepted, 43 wrong
    Kattis,
    /// INPUT OUTPUT ANSWER; exit 0 accepted, 1 wrong; the message on stdout
    Dmoj,
    /// INPUT ANSWER OUTPUT, and more may follow; exit 0, the score on stdout and the message on stderr
    Cms,
    /// INPUT ANSWER OUTPUT, and more may follow; exit 0 accepted, 1 wrong
    Boj,
}

/// Judge a contestant's output, as a drop-in checker
///
/// For towers, every valid aiming is accepted. A fault on the checker's side exits 3 with FAIL in every style.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcover judge check towers examples/towers.txt examples/towers.out examples/towers.out"
)]
pub struct Check {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// Whose arguments and verdicts to use
    #[arg(long, value_enum, default_value = "testlib")]
    style: Style,
    /// The files in the style's own order, and whatever else its judge passes
    #[arg(required = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Check {
    pub fn run(self) -> Exit {
        let ended =
            Request::new(self.style, Call(self.arguments)).and_then(|request| request.answer(self.problem.problem()));
        ended.unwrap_or_else(|fault| jury_fault(&ascii(&fault)))
    }
}

/// A judge's call, sorted out.
struct Request {
    style: Style,
    input: PathBuf,
    /// `None` is standard input.
    output: Option<PathBuf>,
    answer: PathBuf,
    /// Where the message goes as well, and whether as testlib's XML.
    result: Option<PathBuf>,
    is_xml: bool,
}

impl Request {
    fn new(style: Style, mut call: Call) -> Result<Self, String> {
        let style = call.take_style(style)?;
        let mut is_xml = false;
        if style == Style::Testlib {
            call.drop_test_groups()?;
            is_xml = call.take_flag("-appes");
        }
        let paths = call.into_paths();
        let (input, output, answer, result) = match (style, &paths[..]) {
            (Style::Testlib | Style::Dmoj, [input, output, answer]) => (input, Some(output), answer, None),
            (Style::Testlib, [input, output, answer, result]) => (input, Some(output), answer, Some(result.clone())),
            (Style::Cms | Style::Boj, [input, answer, output, ..]) => (input, Some(output), answer, None),
            (Style::Kattis, [input, answer, folder, ..]) => {
                (input, None, answer, Some(folder.join("judgemessage.txt")))
            }
            _ => return Err("these are not the arguments of this style; see 'gridcover judge check --help'".to_owned()),
        };
        // A mistyped flag must not pass for a contestant's missing output.
        let is_flag = |path: &&PathBuf| path.to_string_lossy().starts_with("--") && !path.exists();
        if style != Style::Kattis
            && let Some(flag) = paths.iter().take(4).find(is_flag)
        {
            return Err(format!("there is no flag {}", flag.display()));
        }
        for read in [Some(input), output, Some(answer)] {
            if let Some(Err(Failure::Usage(cause, _))) =
                result.as_ref().map(|result| spare(read.map(AsRef::as_ref), result))
            {
                return Err(cause);
            }
        }
        Ok(Self { style, input: input.clone(), output: output.cloned(), answer: answer.clone(), result, is_xml })
    }

    fn answer(&self, problem: Problem) -> Result<Exit, String> {
        let verdict = self.judge(problem);
        if let (Err(fault), Style::Testlib) = (&verdict, self.style) {
            self.write_result("fail", fault)?;
        }
        self.announce(&verdict?)
    }

    fn judge(&self, problem: Problem) -> Result<Verdict, String> {
        let input = read(Some(&self.input), 1 << 31).map_err(|error| error.to_string())?;
        let longest = judge::Check::longest_output(&input);
        let answer = read(Some(&self.answer), longest).map_err(|error| error.to_string())?;
        let output = match read(self.output.as_deref(), longest) {
            Ok(output) => Some(output),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error.to_string()),
        };
        judge::Check::new(problem, input, output, answer).ask(&Run::new(), &Flags).map_err(|error| error.to_string())?
    }

    fn announce(&self, verdict: &Verdict) -> Result<Exit, String> {
        let (grade, words, outcome, detail) = match verdict {
            Verdict::Accepted(detail) => (0, "ok", "accepted", detail),
            Verdict::Wrong(detail) => (1, "wrong answer", "wrong-answer", detail),
            Verdict::BadFormat(detail) => (2, "wrong output format", "presentation-error", detail),
        };
        let message = printable(&format!("{words} {detail}"));
        let is_wrong = u8::from(grade > 0);
        let print =
            |line: &str| writeln!(io::stdout(), "{line}").map_err(|error| format!("cannot write the verdict: {error}"));
        match self.style {
            Style::Testlib => {
                self.write_result(outcome, detail)?;
                tell(&message);
                Ok(Exit(grade))
            }
            Style::Kattis => self.write_result(outcome, &message).map(|()| Exit(42 + is_wrong)),
            Style::Dmoj => print(&message).map(|()| Exit(is_wrong)),
            Style::Cms => {
                tell(&ascii(&message));
                print(if grade == 0 { "1.0" } else { "0.0" }).map(|()| Exit(0))
            }
            Style::Boj => {
                tell(&message);
                Ok(Exit(is_wrong))
            }
        }
    }

    fn write_result(&self, outcome: &str, message: &str) -> Result<(), String> {
        let Some(path) = &self.result else { return Ok(()) };
        let text = if self.is_xml {
            let escaped = ascii(message).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(
                "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{escaped}</result>\n"
            )
        } else {
            printable(message) + "\n"
        };
        std::fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

/// The start of a file. An error names it.
fn read(path: Option<&Path>, most: u64) -> io::Result<File> {
    let name = files::name_of(path);
    match files::read_head(path, most) {
        Ok(bytes) => Ok(File::new(name, bytes)),
        Err(error) => Err(io::Error::new(error.kind(), format!("cannot read {name}: {error}"))),
    }
}
