//! Runs the real binary in a folder of its own, beside a copy of the examples.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

pub struct Ended {
    pub code: i32,
    pub stdout: String,
    #[allow(dead_code, reason = "not every test file reads it")]
    pub stderr: String,
}

impl From<Child> for Ended {
    fn from(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir(sandbox.path("examples")).unwrap();
        for example in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")).unwrap().map(Result::unwrap)
        {
            fs::copy(example.path(), sandbox.path("examples").join(example.file_name())).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[allow(dead_code, reason = "not every test file writes one")]
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn start<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcover"));
        command.args(arguments).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run_words<'a>(&self, arguments: impl IntoIterator<Item = &'a str>, stdin: &str) -> Ended {
        let mut child = self.start(arguments);
        // A command that fails early may not read its input.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        child.into()
    }

    pub fn run(&self, arguments: &str, stdin: &str) -> Ended {
        self.run_words(shlex::split(arguments).unwrap().iter().map(String::as_str), stdin)
    }
}

/// The exit code and the JSON.
#[allow(dead_code, reason = "not every test file asks for JSON this way")]
pub fn answer(sandbox: &Sandbox, arguments: &str, stdin: &str) -> (i32, Value) {
    let (own, program) = arguments.split_at(arguments.find(" -- ").unwrap_or(arguments.len()));
    let ended = sandbox.run(&format!("{own} --json{program}"), stdin);
    let value: Value = serde_json::from_str(&ended.stdout).unwrap_or_else(|_| panic!("{arguments}: {}", ended.stderr));
    assert_eq!(value["format"], 1);
    (ended.code, value)
}
