//! `gridcover._core`: runs the questions of `ask` on threads of their own, for the Python package beside it.

mod errors;
mod forms;
mod job;
mod keys;
mod questions;

use pyo3::prelude::*;

// It serves only this module's own blocks, and gives large tables the speed that they have in the command.
#[global_allocator]
static ALLOCATOR: gridcover_cli::Allocator = gridcover_cli::Allocator;

#[pymodule(name = "_core")]
mod native {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use clap::CommandFactory;
    use gridcover::ask::File;
    use gridcover::ask::options::{Declaration, Form};
    use gridcover::run::Stop;
    use pyo3::prelude::*;

    use crate::errors::exception;
    #[pymodule_export]
    use crate::forms::Forms;
    #[pymodule_export]
    use crate::job::Job;
    #[pymodule_export]
    use crate::questions::{ask, export, range_of, record_heading};
    use gridcover_cli::failure::Failure;
    use gridcover_cli::target::Target;
    use gridcover_cli::{Arguments, files, target};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// A file's name and contents.
    type Contents = (String, Vec<u8>);

    /// To Python, `-` is a file like any other.
    fn ordinary(path: &Path) -> PathBuf {
        if files::is_dash(path) { Path::new(".").join(path) } else { path.to_owned() }
    }

    pub(crate) fn write_to(path: &Path, contents: target::Contents) -> Result<(), Failure> {
        Target::new(&ordinary(path))?.write(|contents| contents(&mut std::io::stdout()), contents)
    }

    #[pyfunction]
    fn read(py: Python, path: PathBuf) -> PyResult<Contents> {
        Ok(py.detach(|| files::read(Some(&ordinary(&path)))).map_err(exception)?.into_parts())
    }

    /// The image of a ROS map that was read from `path`. Its name is its path.
    #[pyfunction]
    fn read_ros_image(
        py: Python,
        plan: (String, pyo3::pybacked::PyBackedBytes),
        path: PathBuf,
    ) -> PyResult<Option<Contents>> {
        let map = File::new(plan.0, &*plan.1);
        let Some(path) = files::ros_image_path(&map, Some(&path)) else { return Ok(None) };
        Ok(Some(py.detach(|| files::blame_map(&map, files::read(Some(&path)))).map_err(exception)?.into_parts()))
    }

    #[pyfunction]
    fn is_project(file: (String, pyo3::pybacked::PyBackedBytes)) -> bool {
        File::new(file.0, &*file.1).is_project()
    }

    /// Fails if writing `output` would destroy one of the `inputs`.
    #[pyfunction]
    fn spare(inputs: Vec<PathBuf>, output: PathBuf) -> PyResult<()> {
        for input in inputs {
            gridcover_cli::inputs::spare(Some(&ordinary(&input)), &ordinary(&output)).map_err(exception)?;
        }
        Ok(())
    }

    #[pyfunction]
    fn check_writable(paths: Vec<PathBuf>) -> PyResult<()> {
        let mut targets = Vec::new();
        for path in paths {
            targets.push(Target::beside(&ordinary(&path), &targets).map_err(exception)?);
        }
        Ok(())
    }

    #[pyfunction]
    fn write(py: Python, path: PathBuf, contents: &[u8]) -> PyResult<()> {
        py.detach(|| write_to(&path, &|out| out.write_all(contents))).map_err(exception)
    }

    /// The exception for a count that its caller has stopped, by the `time` limit or otherwise.
    #[pyfunction]
    fn stopped(cause: &str) -> PyErr {
        exception(if cause == "time" { Stop::Time } else { Stop::Cancelled })
    }

    /// A job that panics, by which the tests see what a bug would do.
    #[pyfunction]
    fn provoke_fault() -> PyResult<Job> {
        Job::start(Default::default(), None, |_, _| panic!("a fault was asked for"))
    }

    /// Each flag of a command, with its help.
    #[pyfunction]
    fn flags(command: &str) -> Vec<(String, String)> {
        static COMMANDS: std::sync::LazyLock<clap::Command> = std::sync::LazyLock::new(Arguments::command);
        let command = command.split(' ').try_fold(&*COMMANDS, |group, name| group.find_subcommand(name));
        let flags = command.into_iter().flat_map(clap::Command::get_arguments);
        flags.filter_map(|flag| Some((flag.get_long()?.to_owned(), flag.get_help()?.to_string()))).collect()
    }

    /// Each option of a command: its key, its form, and its choices if it is one of a few.
    #[pyfunction]
    fn options(command: &str) -> Vec<(&'static str, &'static str, &'static [&'static str])> {
        let commands = gridcover::ask::Command::declarations().into_iter();
        let options = commands.filter(|&(name, _)| name == command).flat_map(|(_, options)| options);
        let described = |option: Declaration| {
            let form = match option.form {
                Form::Choice(choices) => return (option.key, "choice", choices),
                Form::Switch => "switch",
                Form::Input => "input",
                Form::File(_) | Form::Updated(_) => "file",
                Form::Grid(_) => "grid",
                Form::Whole(_) => "whole",
                Form::Number(_) | Form::Percentage => "number",
                Form::Length => "length",
                Form::Cell => "cell",
                Form::Text(_) => "text",
                Form::Amount(_) => "amount",
                Form::Words(_) | Form::Pieces => "names",
            };
            (option.key, form, &[][..])
        };
        options.map(described).collect()
    }

    /// Ends the process with the command's exit code.
    #[pyfunction]
    fn run_command(arguments: Vec<OsString>) {
        std::process::exit(gridcover_cli::run(arguments).0.into())
    }
}
