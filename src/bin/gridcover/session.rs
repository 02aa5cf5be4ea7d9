//! One command's run, its inputs and its outputs.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::ColorChoice;
use gridcover::draw::Scene;
use gridcover::format::{Parsed, printable};
use gridcover::run::Run;
use serde::Serialize;

use crate::failure::{Ended, Exit, Failure, tell};
use crate::files::{self, Source, Target};
use crate::flags::Common;
use crate::report::{Report, Status};
use crate::watch::{Watch, lock};

/// How long an optimiser works unless it is told otherwise.
const OPTIMISING_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Optimising,
    Exact,
}

pub struct Session {
    run: Run,
    watch: Arc<Watch>,
    flags: Common,
    image: Option<Target>,
    is_coloured: bool,
    /// A file that could not be written. The answer is still printed first.
    unwritten: RefCell<Option<Failure>>,
}

fn half_the_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let total = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory).min(system.total_memory());
    if total == 0 { u64::MAX } else { total / 2 }
}

impl Session {
    /// Runs `command` under the limits of `flags`, and settles its exit code.
    pub fn conduct(flags: &Common, work: Work, command: impl FnOnce(&Self) -> Ended) -> Ended {
        let session = Self::new(flags.clone(), work)?;
        let ended = command(&session);
        session.begin_answer();
        if let Err(Failure::Stopped(stop)) = &ended {
            session.watch.report_stop(*stop)?;
        }
        let flushed = lock(&session.watch.out).flush();
        if let Some(failure) = session.unwritten.take() {
            return Err(failure);
        }
        let exit = ended?;
        match flushed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(if session.watch.is_interrupted.load(Ordering::SeqCst) { Exit::INTERRUPTED } else { exit }),
        }
    }

    fn new(flags: Common, work: Work) -> Result<Self, Failure> {
        let Common { output, limits } = &flags;
        let time_limit =
            limits.time_limit.map_or((work == Work::Optimising).then_some(OPTIMISING_TIME), |limit| limit.0);
        // Printing and drawing come after the solvers, and belong within the limit too.
        let leeway = Duration::from_millis(if output.image.is_some() { 600 } else { 100 });
        let run = time_limit.into_iter().fold(Run::new(), |run, limit| run.time_limit(limit - leeway.min(limit / 40)));
        let memory_limit = limits.memory_limit.unwrap_or_else(half_the_memory);
        let threads =
            limits.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let watch = Watch::new(output.json, !limits.quiet && io::stderr().is_terminal());
        let listener = watch.clone();
        let run = run.process_memory_limit(memory_limit).threads(threads).seed(limits.seed);
        let run = run.on_progress(move |progress| listener.note_progress(progress));
        let image = output.image.as_deref().map(Target::new).transpose()?;
        watch.start(&run, memory_limit);

        let is_coloured = match output.color {
            ColorChoice::Auto => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        if is_coloured {
            // On Windows, this is what makes the console understand colours.
            let _ = anstream::AutoStream::always(io::stdout());
        }
        Ok(Self { run, watch, is_coloured: is_coloured && !output.json, image, flags, unwritten: RefCell::default() })
    }

    /// The run to solve under. Asking for it marks the end of reading.
    pub fn run(&self) -> &Run {
        self.watch.is_reading.store(false, Ordering::SeqCst);
        &self.run
    }

    pub fn is_json(&self) -> bool {
        self.flags.output.json
    }

    pub fn is_quiet(&self) -> bool {
        self.flags.limits.quiet
    }

    pub fn is_coloured(&self) -> bool {
        self.is_coloured
    }

    pub fn wants_image(&self) -> bool {
        self.image.is_some()
    }

    pub fn note(&self, note: &str) {
        if !self.is_quiet() {
            self.watch.clear_progress(false);
            tell(&format!("note: {}", printable(note)));
        }
    }

    /// Something that the user should hear even under `--quiet`.
    pub fn warn(&self, warning: &str) {
        self.watch.clear_progress(false);
        tell(&format!("warning: {}", printable(warning)));
    }

    pub fn open(&self, path: Option<&Path>) -> Result<Source, Failure> {
        if files::is_stdin(path) && io::stdin().is_terminal() {
            self.note("reading standard input; end it with Ctrl-D, or Ctrl-Z on Windows");
        }
        files::read(path)
    }

    /// Parses a source, names it in any error, and passes on the reader's notes.
    pub fn parse<T, E: Into<Failure>>(
        &self,
        source: &Source,
        reader: impl FnOnce(&[u8]) -> Result<Parsed<T>, E>,
    ) -> Result<T, Failure> {
        const MOST_NOTES: usize = 12;
        let parsed = reader(&source.bytes).map_err(|error| error.into().within(&source.name))?;
        parsed.notes().iter().take(MOST_NOTES).for_each(|note| self.note(&format!("{}: {note}", source.name)));
        if let Some(more @ 1..) = parsed.notes().len().checked_sub(MOST_NOTES) {
            self.note(&format!("{}: and {more} more notes", source.name));
        }
        Ok(parsed.into_value())
    }

    pub fn read<T, E: Into<Failure>>(
        &self,
        path: Option<&Path>,
        reader: impl FnOnce(&[u8]) -> Result<Parsed<T>, E>,
    ) -> Result<T, Failure> {
        self.parse(&self.open(path)?, reader)
    }

    fn begin_answer(&self) {
        self.watch.is_answering.store(true, Ordering::SeqCst);
        self.watch.clear_progress(true);
    }

    /// Writes to stdout, which is flushed within a moment. A stream may call this many times.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        self.watch.clear_progress(true);
        write(&mut *lock(&self.watch.out))
    }

    /// One JSON object, on one line.
    pub fn print_json(&self, status: Status, body: impl Serialize) -> io::Result<()> {
        self.watch.clear_progress(true);
        let mut out = lock(&self.watch.out);
        serde_json::to_writer(&mut *out, &Report::new(status, body))?;
        writeln!(out)
    }

    pub fn save(&self, target: &Target, bytes: &[u8]) {
        self.begin_answer();
        if let Err(failure) = target.write(bytes) {
            self.unwritten.replace(Some(failure));
        }
    }

    /// Writes the `--image`, if there is one.
    pub fn save_image(&self, title: &str, scene: impl FnOnce() -> Scene) {
        if let (Some(target), Some(path)) = (&self.image, &self.flags.output.image) {
            let (scene, is_svg) =
                (scene().titled(title), path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg")));
            self.save(target, &if is_svg { scene.svg().into_bytes() } else { scene.png() });
        }
    }

    /// A scene for the terminal, without its legend.
    pub fn coloured(&self, scene: &Scene) -> String {
        scene.coloured(terminal_size::terminal_size().map_or(160, |(width, _)| usize::from(width.0)))
    }

    /// Gives the one answer of a command: the image, and then either the JSON or the text.
    pub fn answer<T: Serialize>(&self, answer: Answer<T>) -> Ended {
        self.begin_answer();
        self.save_image(answer.title, answer.scene);
        let printed = if self.is_json() {
            self.print_json(answer.status, answer.json)
        } else {
            self.print(|out| {
                match answer.plain_map {
                    Some(_) if self.is_coloured => {
                        let scene = (answer.scene)();
                        write!(out, "{}{}", self.coloured(&scene), scene.coloured_legend())?;
                    }
                    Some(plain_map) => plain_map(out)?,
                    None => {}
                }
                (answer.text)(out)
            })
        };
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(answer.status.exit()),
        }
    }
}

pub type Writer<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Every form of one answer. Only those that are asked for are worked out.
pub struct Answer<'a, T> {
    pub status: Status,
    pub json: T,
    /// The line above the picture.
    pub title: &'a str,
    pub scene: &'a dyn Fn() -> Scene,
    /// What stands for the scene where there are no colours. `None` shows no map in colour either.
    pub plain_map: Option<Writer<'a>>,
    /// What follows the map.
    pub text: Writer<'a>,
}

/// For a map that is worth showing only in colour.
pub const NO_PLAIN_MAP: Option<Writer<'static>> = Some(&|_| Ok(()));
