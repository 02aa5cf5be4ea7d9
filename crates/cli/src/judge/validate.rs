use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use gridcover_core::ask::{File, Question, explain, judge};
use gridcover_core::run::Run;

use super::ProblemName;
use super::call::Call;
use crate::console::{Flags, tell};
use crate::failure::{Ended, Exit, Failure};
use crate::files;
use crate::inputs::spare;
use crate::target::unwritable;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Exit 0 if valid, 3 if not
    Testlib,
    /// Exit 42 if valid, 43 if not
    Kattis,
    /// Exit 0 if valid, 3 if not
    Dmoj,
}

/// Hold an input to the statement's exact layout and limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover judge validate cctv examples/cameras.txt")]
pub struct Validate {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// The input [default: standard input], or whatever the style's judge passes
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
    /// Whose exit codes to use
    #[arg(long, value_enum, default_value = "testlib")]
    style: Style,
}

impl Validate {
    pub fn run(self) -> Ended {
        let misused = |cause| Failure::usage(cause, "see 'gridcover judge validate --help'");
        let mut call = Call(self.arguments);
        let style = call.take_style(self.style).map_err(misused)?;
        call.drop_test_groups().map_err(misused)?;
        let overview = call.take_value("--testOverviewLogFileName").map_err(misused)?.map(PathBuf::from);
        let words = call.into_paths();
        let input = read_input(style, &words)?;
        if let Some(path) = overview {
            spare(words.first().map(AsRef::as_ref), &path)?;
            // testlib lists there which of its named bounds a test hits, and gridcover names none.
            std::fs::write(&path, "").map_err(|error| unwritable(&path, error))?;
        }
        let breach = judge::Validate::new(self.problem.problem(), input).ask(&Run::new(), &Flags)?;
        let is_kattis = style == Style::Kattis;
        let Some(breach) = breach else { return Ok(Exit(if is_kattis { 42 } else { 0 })) };
        tell(&format!("FAIL {}", explain(&breach.into(), &Flags)));
        Ok(Exit(if is_kattis { 43 } else { 3 }))
    }
}

/// Kattis and DMOJ give the input on standard input, with words of their own that are no files.
fn read_input(style: Style, words: &[PathBuf]) -> Result<File, Failure> {
    let file = match words {
        [] => None,
        [only] if style == Style::Testlib || only.exists() || std::io::stdin().is_terminal() => Some(only.as_path()),
        [.., extra] if style == Style::Testlib => {
            return Err(Failure::usage(format!("{} is an argument too many", extra.display()), "give one input"));
        }
        _ => None,
    };
    let name = files::name_of(file);
    let input =
        files::read_head(file, judge::Validate::LONGEST_INPUT).map_err(|error| files::unreadable(&name, &error))?;
    // With nothing on standard input, a lone word was a file's name after all.
    if let [only] = words
        && file.is_none()
        && input.is_empty()
        && looks_like_a_file(only)
    {
        return Err(files::unreadable(&only.display().to_string(), &std::io::ErrorKind::NotFound.into()));
    }
    Ok(File::new(name, input))
}

fn looks_like_a_file(word: &Path) -> bool {
    word.extension().is_some() && !word.to_string_lossy().contains('=')
}
