//! The one strict reader: the statement's exact layout and limits.

use super::{Cases, MOST_CAMERAS, MOST_CASES, MOST_FREE_CELLS, Problem};
use crate::format::read_towers;
use crate::grid::Grid;
use crate::run::{Error, InputError, Outcome, Run};

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    fn error(&self, at: usize, cause: String, remedy: &str) -> InputError {
        let start = self.bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = self.bytes[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        let number = 1 + self.bytes[..start].iter().filter(|&&byte| byte == b'\n').count();
        InputError::new(cause, remedy).at(number, &String::from_utf8_lossy(&line[..line.len().min(1000)]), at - start)
    }

    fn unexpected(&self, expected: &str) -> InputError {
        let found = match self.bytes.get(self.at) {
            None => "the end of the file".to_owned(),
            Some(b'\n') => "the end of the line".to_owned(),
            Some(b'\r') => "a carriage return".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(byte) if byte.is_ascii_graphic() => format!("'{}'", char::from(*byte)),
            Some(byte) => format!("the byte 0x{byte:02X}"),
        };
        self.error(
            self.at,
            format!("expected {expected}, but found {found}"),
            "keep to the statement's layout, in ASCII with LF line ends",
        )
    }

    fn one_of(&mut self, symbols: &[u8], expected: &str) -> Result<u8, InputError> {
        let symbol = *self
            .bytes
            .get(self.at)
            .filter(|symbol| symbols.contains(symbol))
            .ok_or_else(|| self.unexpected(expected))?;
        self.at += 1;
        Ok(symbol)
    }

    fn line_end(&mut self) -> Result<u8, InputError> {
        self.one_of(b"\n", "the end of the line")
    }

    fn number(&mut self, what: &str, most: usize) -> Result<usize, InputError> {
        let digits = self.bytes[self.at..].iter().take_while(|byte| byte.is_ascii_digit()).take(20).count();
        if digits == 0 {
            return Err(self.unexpected(what));
        }
        let text = String::from_utf8_lossy(&self.bytes[self.at..self.at + digits]);
        let refusal = || {
            self.error(
                self.at,
                format!("{what} is {text}"),
                &format!("the limit is from 1 to {most}, with no leading zero"),
            )
        };
        let number =
            text.parse().ok().filter(|&number| number <= most && !text.starts_with('0')).ok_or_else(refusal)?;
        self.at += digits;
        Ok(number)
    }

    fn grid(&mut self, problem: Problem) -> Result<Grid<u8>, InputError> {
        let rows = self.number("the number of rows", problem.longest_side())?;
        self.one_of(b" ", "a space")?;
        let cols = self.number("the number of columns", problem.longest_side())?;
        self.line_end()?;
        let (rationed, most, what): (&[u8], _, _) = match problem {
            Problem::Towers => (b"", 0, ""),
            Problem::Cctv => (b"12345", MOST_CAMERAS, "cameras"),
            Problem::Boardcover => (b".", MOST_FREE_CELLS, "free cells"),
        };
        let expected = format!("one of {}", String::from_utf8_lossy(problem.symbols()));
        let mut symbols = Vec::new();
        let mut count = 0;
        for _ in 0..rows {
            for col in 0..cols {
                if problem == Problem::Cctv && col > 0 {
                    self.one_of(b" ", "a space")?;
                }
                let symbol = self.one_of(problem.symbols(), &expected)?;
                symbols.push(symbol);
                count += usize::from(rationed.contains(&symbol));
                if count > most {
                    return Err(self.error(
                        self.at - 1,
                        format!("this makes {count} {what}"),
                        &format!("the limit is {most}"),
                    ));
                }
            }
            self.line_end()?;
        }
        Ok(Grid::new(rows, cols, symbols))
    }
}

impl Problem {
    /// Fails with the first breach of the statement. For towers, that includes having no answer.
    pub(crate) fn validate(self, input: &[u8]) -> Result<(), Error> {
        self.strict_cases(input).map(drop)
    }

    pub(super) fn strict_cases(self, input: &[u8]) -> Result<Cases, Error> {
        let mut scanner = Scanner { bytes: input, at: 0 };
        let mut count = 1;
        if self == Self::Boardcover {
            count = scanner.number("the number of cases", MOST_CASES)?;
            scanner.line_end()?;
        }
        let cases = (0..count).map(|_| scanner.grid(self)).collect::<Result<Cases, _>>()?;
        if scanner.at < input.len() {
            return Err(scanner.unexpected("the end of the file").into());
        }
        if self == Self::Towers
            && let Outcome::Infeasible(conflict) = read_towers(input)?.into_value().aim(&Run::new())?
        {
            let cell = conflict.clones().iter().chain(conflict.towers()).next().copied().unwrap_or_default();
            let at = input.len() - (cases[0].rows() - cell.row()) * (cases[0].cols() + 1) + cell.col();
            let cause =
                format!("the map has no answer. {}", conflict.to_string().replace('\n', " ").trim_end_matches('.'));
            return Err(scanner.error(at, cause, "the statement promises one").into());
        }
        Ok(cases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_validator_names_the_first_breach() {
        let nine_cameras = "3 3\n1 1 1\n1 1 1\n1 1 1\n";
        let breaches = [
            (Problem::Cctv, "1 2\r\n0 0\r\n", (1, 4)),
            (Problem::Cctv, "1 2\n0 0", (2, 4)),
            (Problem::Cctv, "1 02\n0 0\n", (1, 3)),
            (Problem::Cctv, "9 1\n", (1, 1)),
            (Problem::Cctv, nine_cameras, (4, 5)),
            (Problem::Towers, "2 2\nT.\n.n\n", (3, 2)),
            (Problem::Towers, "1 1\nt\n", (2, 1)),
            (Problem::Boardcover, "1\n1 1\n.\n\n", (4, 1)),
            (Problem::Boardcover, &format!("1\n3 17\n{}", ".................\n".repeat(3)), (5, 17)),
        ];
        for (problem, input, (line, column)) in breaches {
            let Err(Error::Input(breach)) = problem.validate(input.as_bytes()) else { panic!("{input:?} is invalid") };
            assert_eq!((breach.line(), breach.column()), (Some(line), Some(column)), "{breach}");
        }
    }
}
