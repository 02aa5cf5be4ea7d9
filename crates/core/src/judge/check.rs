//! Judges a contestant's output.

use super::Problem;
use crate::format::read_towers;
use crate::grid::Grid;
use crate::run::{Error, Outcome, Run};
use crate::text::{decode, is_blank, lines, quoted};
use crate::towers::{Map, verify};
use crate::words::counted;

/// What a checker finds, with a message that names the first fault and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The output is right.
    Accepted(String),
    /// It has the right form, but is wrong.
    Wrong(String),
    /// It is short, garbled, or goes on too long.
    BadFormat(String),
}

/// What an output is held to.
pub(super) enum Standard {
    /// Any safe aiming of this map that hits every clone.
    Aiming(Map),
    Numbers(Vec<String>),
}

impl Standard {
    /// `solution` is a right output for `input`.
    pub fn new(problem: Problem, input: &[u8], solution: &str) -> Result<Self, Error> {
        Ok(match problem {
            Problem::Towers => Self::Aiming(read_towers(input)?.into_value()),
            _ => Self::Numbers(solution.lines().map(str::to_owned).collect()),
        })
    }

    pub fn judge(&self, output: &[u8]) -> Verdict {
        let text = decode(output);
        let mut words = lines(&text).flat_map(|line| {
            line.text.split(is_blank).filter(|word| !word.is_empty()).map(move |word| (line.number, word))
        });
        let verdict = match self {
            Self::Aiming(map) => judge_aiming(map, &mut words),
            Self::Numbers(numbers) => judge_numbers(numbers, &mut words),
        };
        match (verdict, words.next()) {
            (Verdict::Accepted(_), Some((line, extra))) => {
                Verdict::BadFormat(format!("line {line}: extra output {}", quoted(extra)))
            }
            (verdict, _) => verdict,
        }
    }
}

fn judge_numbers<'a>(numbers: &[String], words: &mut impl Iterator<Item = (usize, &'a str)>) -> Verdict {
    for (expected, case) in numbers.iter().zip(1..) {
        let Some((line, word)) = words.next() else {
            return Verdict::BadFormat(format!("the output ends before answer {case} of {}", numbers.len()));
        };
        let digits = word.strip_prefix('-').unwrap_or(word);
        if digits.is_empty()
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
            || (digits.starts_with('0') && word != "0")
        {
            return Verdict::BadFormat(format!("line {line}: {} is not a plain integer", quoted(word)));
        }
        if word != expected {
            let place = if numbers.len() > 1 { format!("line {line}, case {case}") } else { format!("line {line}") };
            let got = if word.len() > 40 { quoted(word) } else { word.to_owned() };
            return Verdict::Wrong(format!("{place}: expected {expected}, got {got}"));
        }
    }
    Verdict::Accepted(if let [only] = numbers {
        format!("the answer is {only}")
    } else {
        format!("{} answers are right", numbers.len())
    })
}

fn judge_aiming<'a>(map: &Map, words: &mut impl Iterator<Item = (usize, &'a str)>) -> Verdict {
    let mut symbols = Vec::new();
    for row in 1..=map.rows() {
        let Some((line, word)) = words.next() else {
            return Verdict::BadFormat(format!("the output ends before row {row} of {}", map.rows()));
        };
        if word.len() != map.cols() || !word.is_ascii() {
            return Verdict::BadFormat(format!(
                "line {line}: {} is not a row of {}",
                quoted(word),
                counted(map.cols(), "cell")
            ));
        }
        symbols.extend_from_slice(word.as_bytes());
    }
    match verify::survivors(map, &Grid::new(map.rows(), map.cols(), symbols)).as_deref() {
        Ok([]) => Verdict::Accepted("every clone is hit, and no tower".to_owned()),
        Ok([clone, ..]) => Verdict::Wrong(format!("the clone at {clone} survives")),
        Err(breach) => Verdict::Wrong(breach.to_string()),
    }
}

impl Problem {
    /// The verdict on `output`, or else what is wrong on the jury's side. The jury's `answer` is checked too.
    pub(crate) fn check(self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Verdict, String> {
        let bad_input = |error: Error| format!("the input is bad: {error}");
        let Outcome::Solved(solution) = self.solve(input, &Run::new()).map_err(bad_input)?.into_value() else {
            return Err("the input has no answer".to_owned());
        };
        let standard = Standard::new(self, input, &solution).map_err(bad_input)?;
        match standard.judge(answer) {
            Verdict::Accepted(_) => Ok(standard.judge(output)),
            Verdict::Wrong(fault) | Verdict::BadFormat(fault) => Err(format!("the jury's answer is bad: {fault}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checker_tells_wrong_from_garbled_and_doubts_the_jury() {
        let check = |output: &[u8], answer: &str| Problem::Cctv.check(b"1 3\n0 1 0\n", output, answer.as_bytes());
        assert!(matches!(check(b"\xff\xfe1\0 \0\r\0\n\0", "1"), Ok(Verdict::Accepted(_))));
        assert!(matches!(check(b"2\n", "1"), Ok(Verdict::Wrong(_))));
        for garbled in [&b""[..], b"1 1", b"01", b"one", b"\xff\x00\xfe"] {
            assert!(matches!(check(garbled, "1"), Ok(Verdict::BadFormat(_))), "{garbled:?}");
        }
        assert!(check(b"1", "2").unwrap_err().contains("jury"));
    }
}
