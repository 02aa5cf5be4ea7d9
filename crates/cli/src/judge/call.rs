//! The words that a judge passes to a checker or a validator, beyond their files.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueEnum;

/// A judge's words in order. They may look like flags, so they are taken as they come and sorted out here.
pub struct Call(pub Vec<OsString>);

impl Call {
    /// Takes out `name` wherever it stands, and tells whether it was there.
    pub fn take_flag(&mut self, name: &str) -> bool {
        let before = self.0.len();
        self.0.retain(|word| !word.eq_ignore_ascii_case(name));
        self.0.len() < before
    }

    /// Takes out `name VALUE` or `name=VALUE`.
    pub fn take_value(&mut self, name: &str) -> Result<Option<OsString>, String> {
        let joined = |word: &OsString| Some(word.to_str()?.strip_prefix(name)?.strip_prefix('=')?.into());
        let Some(place) = self.0.iter().position(|word| word == name || joined(word).is_some()) else {
            return Ok(None);
        };
        match joined(&self.0.remove(place)) {
            Some(value) => Ok(Some(value)),
            None if place < self.0.len() => Ok(Some(self.0.remove(place))),
            None => Err(format!("{name} needs a value")),
        }
    }

    /// Takes out a `--style` that comes after the first file, which wins over the `earlier` one.
    pub fn take_style<T: ValueEnum>(&mut self, earlier: T) -> Result<T, String> {
        let Some(name) = self.take_value("--style")? else { return Ok(earlier) };
        T::from_str(&name.to_string_lossy(), false).map_err(|_| format!("there is no style '{}'", name.display()))
    }

    /// Takes out testlib's names for where a test belongs. The statements' limits are the same for every test.
    pub fn drop_test_groups(&mut self) -> Result<(), String> {
        self.take_value("--testset")?;
        self.take_value("--group").map(drop)
    }

    /// What is left, which should be files. A `--` among them only ends gridcover's own flags.
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.0.into_iter().filter(|word| word != "--").map(PathBuf::from).collect()
    }
}
