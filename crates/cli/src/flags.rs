//! The flags that many commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice};

#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop after this many seconds, or 'none' [default: 30 when optimising, otherwise none]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    pub time_limit: Option<TimeLimit>,
    /// Use at most this much memory, as in 500M or 8G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = memory_size)]
    pub memory_limit: Option<u64>,
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<u16>,
    /// Seed every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Leave out progress, notes and the echo of the input
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw the answer in FILE.svg or FILE.png; '-' is SVG on standard output
    #[arg(long, value_name = "FILE", value_parser = image_path)]
    pub image: Option<PathBuf>,
    /// Draw maps in colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

#[derive(Args, Clone, Default)]
pub struct Common {
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub limits: Limits,
}

impl From<Limits> for Common {
    fn from(limits: Limits) -> Self {
        Self { limits, output: Output::default() }
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(1e9)))
        .ok_or_else(|| "give a positive number of seconds".to_owned())
}

pub fn time_limit(text: &str) -> Result<TimeLimit, String> {
    if text.eq_ignore_ascii_case("none") {
        Ok(None)
    } else {
        seconds(text).map(Some).map_err(|remedy| remedy + ", or 'none'")
    }
    .map(TimeLimit)
}

pub fn threads(text: &str) -> Result<u16, String> {
    let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
    threads.ok_or_else(|| "give a whole number from 1 to 1024".to_owned())
}

pub fn memory_size(text: &str) -> Result<u64, String> {
    let upper = text.to_ascii_uppercase();
    let (digits, unit) = upper.split_at(upper.trim_end_matches(char::is_alphabetic).len());
    let power =
        ["", "K", "M", "G", "T"].iter().position(|&known| known == unit.trim_end_matches('B').trim_end_matches('I'));
    let bytes = digits.trim().parse::<f64>().ok().zip(power).map(|(amount, power)| amount * 1024f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 1024.0 * 1024.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "give a size of at least 1M, as in 500M or 8G".to_owned())
}

fn image_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_known =
        path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg") || kind.eq_ignore_ascii_case("png"));
    if is_known || text == "-" { Ok(path) } else { Err("the name must end in .svg or .png".to_owned()) }
}
