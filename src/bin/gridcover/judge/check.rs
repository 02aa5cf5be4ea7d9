use std::io::Write;
use std::path::{Path, PathBuf};

use gridcover::format::printable;
use gridcover::judge::Verdict;

use super::{ProblemName, jury_fault};
use crate::failure::{Exit, tell};
use crate::files;

/// An output may be this much longer than four times the input, which allows for any padding that a program could mean.
const OUTPUT_ALLOWANCE: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// INPUT OUTPUT ANSWER; exit 0 accepted, 1 wrong, 2 bad format
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on stdin; exit 42 accepted, 43 wrong
    Kattis,
    /// INPUT OUTPUT ANSWER; exit 0 accepted, 1 wrong; the message on stdout
    Dmoj,
    /// INPUT ANSWER OUTPUT; exit 0, the score on stdout and the message on stderr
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
    /// The files, in the style's own order
    #[arg(required = true, num_args = 3..)]
    arguments: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Exit {
        self.judge().and_then(|verdict| self.announce(&verdict)).unwrap_or_else(|fault| jury_fault(&printable(&fault)))
    }

    fn judge(&self) -> Result<Verdict, String> {
        let files: Vec<&Path> = self.arguments.iter().map(PathBuf::as_path).collect();
        let (input, output, answer) = match (self.style, &files[..]) {
            (Style::Testlib | Style::Dmoj, &[input, output, answer])
            | (Style::Cms, &[input, answer, output])
            | (Style::Boj, &[input, answer, output, ..]) => (input, Some(output), answer),
            (Style::Kattis, &[input, answer, _, ..]) => (input, None, answer),
            _ => return Err("this style takes exactly three files".to_owned()),
        };
        let read = |path: Option<&Path>, most| {
            files::read_head(path, most).map_err(|error| format!("cannot read {}: {error}", files::name_of(path)))
        };
        let input = read(Some(input), 1 << 31)?;
        let most = OUTPUT_ALLOWANCE + 4 * input.len() as u64;
        let (answer, output) = (read(Some(answer), most)?, read(output, most)?);
        Ok(match self.problem.problem().check(&input, &output, &answer)? {
            Verdict::Accepted(_) if output.len() as u64 == most => {
                Verdict::BadFormat(format!("the output goes on for more than {most} bytes"))
            }
            verdict => verdict,
        })
    }

    fn announce(&self, verdict: &Verdict) -> Result<Exit, String> {
        let (grade, message) = match verdict {
            Verdict::Accepted(message) => (0, format!("ok {message}")),
            Verdict::Wrong(message) => (1, format!("wrong answer {message}")),
            Verdict::BadFormat(message) => (2, format!("wrong output format {message}")),
        };
        let (message, is_wrong) = (printable(&message), u8::from(grade > 0));
        let print = |line: &str| {
            writeln!(std::io::stdout(), "{line}").map_err(|error| format!("cannot write the verdict: {error}"))
        };
        if matches!(self.style, Style::Testlib | Style::Cms | Style::Boj) {
            tell(&message);
        }
        match self.style {
            Style::Testlib => Ok(Exit(grade)),
            Style::Boj => Ok(Exit(is_wrong)),
            Style::Dmoj => print(&message).map(|()| Exit(is_wrong)),
            Style::Cms => print(if grade == 0 { "1.0" } else { "0.0" }).map(|()| Exit(0)),
            Style::Kattis => {
                let path = self.arguments[2].join("judgemessage.txt");
                std::fs::write(&path, message + "\n")
                    .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
                Ok(Exit(42 + is_wrong))
            }
        }
    }
}
