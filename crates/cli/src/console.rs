//! Standard output and standard error.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::ColorChoice;
use gridcover_core::ask::{Answer, FrontEnd, Mention, TextStyle};
use gridcover_core::format::printable;

use crate::flags::Common;
use crate::meter::Meter;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One message on stderr. If even that is closed, there is nobody left to tell.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr().lock(), "{message}");
}

/// The command line's words for what the library's messages name.
pub struct Flags;

impl FrontEnd for Flags {
    fn word(&self, mention: Mention) -> Option<String> {
        match mention {
            Mention::Setting(name, None) => Some(format!("--{}", name.replace('_', "-"))),
            Mention::Setting(name, Some(value)) => Some(format!("--{} {value}", name.replace('_', "-"))),
            Mention::Command(name) => Some(format!("'gridcover {name}'")),
            _ => None,
        }
    }
}

pub struct Console {
    /// The watch flushes this within a moment.
    pub out: Mutex<BufWriter<Stdout>>,
    pub meter: Mutex<Meter>,
    pub is_json: bool,
    is_quiet: bool,
    colour_width: Option<usize>,
    /// Whether a file goes to standard output as `-`. The report then goes to standard error.
    is_stdout_taken: AtomicBool,
    has_printed: AtomicBool,
}

impl Console {
    pub fn new(Common { output, limits }: &Common) -> Self {
        Self {
            out: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
            meter: Mutex::new(Meter::new(!limits.quiet && io::stderr().is_terminal())),
            is_json: output.json,
            is_quiet: limits.quiet,
            colour_width: colour_width(output.color),
            is_stdout_taken: AtomicBool::new(false),
            has_printed: AtomicBool::new(false),
        }
    }

    /// Gives standard output to a file, and tells whether it was free.
    pub fn take_stdout(&self) -> bool {
        !self.is_json && !self.is_stdout_taken.swap(true, Ordering::SeqCst)
    }

    pub fn note(&self, note: &str) {
        if !self.is_quiet {
            lock(&self.meter).make_way_for(|| tell(&format!("note: {}", printable(note))));
        }
    }

    /// Something that the user should hear even under `--quiet`.
    pub fn warn(&self, warning: &str) {
        lock(&self.meter).make_way_for(|| tell(&format!("warning: {}", printable(warning))));
    }

    fn hide_meter(&self) {
        // A list prints millions of lines.
        if !self.has_printed.load(Ordering::Relaxed) {
            self.has_printed.store(true, Ordering::Relaxed);
            lock(&self.meter).hide();
        }
    }

    /// Whether answers go to standard output as text without colours.
    pub fn is_plain(&self) -> bool {
        !self.is_json && self.colour_width.is_none() && !self.is_stdout_taken.load(Ordering::SeqCst)
    }

    pub fn print_plain(&self, text: &[u8]) -> io::Result<()> {
        self.hide_meter();
        lock(&self.out).write_all(text)
    }

    /// Prints an answer, or one of a stream's, as JSON or as text.
    pub fn print(&self, answer: &dyn Answer) -> io::Result<()> {
        self.hide_meter();
        let style = TextStyle::default().quiet(self.is_quiet);
        if self.is_json {
            answer.write_json(&mut *lock(&self.out))
        } else if !self.is_stdout_taken.load(Ordering::SeqCst) {
            answer.write_text(&mut *lock(&self.out), style.colour_width(self.colour_width))
        } else if !self.is_quiet {
            answer.write_text(&mut io::stderr().lock(), style)
        } else {
            Ok(())
        }
    }
}

/// The terminal's columns, if maps are to be drawn in colour.
fn colour_width(choice: ColorChoice) -> Option<usize> {
    let is_coloured = match choice {
        ColorChoice::Auto => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        choice => choice == ColorChoice::Always,
    };
    if !is_coloured {
        return None;
    }
    // On Windows, this is what makes the console understand colours.
    let _ = anstream::AutoStream::always(io::stdout());
    Some(terminal_size::terminal_size().map_or(160, |(width, _)| usize::from(width.0)))
}
