//! Bytes to lines of text, however the file was saved.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::run::InputError;

/// Decodes UTF-8 and UTF-16, with or without a byte-order mark, and otherwise CP949 or Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0;
    }
    // Text that is mostly ASCII has a zero in every other byte of its UTF-16.
    let head = &bytes[..bytes.len().min(4096)];
    let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    for (encoding, high, low) in [(UTF_16LE, zeros(1), zeros(0)), (UTF_16BE, zeros(0), zeros(1))] {
        if 4 * high > head.len() && high > 4 * low {
            return encoding.decode_without_bom_handling(bytes).0;
        }
    }
    if let Ok(text) = std::str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    // Western accents can pair up into valid CP949 by chance, but real Korean stays in the range of KS X 1001.
    let mut high_runs = bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    let looks_korean = high_runs
        .any(|run| run.len() >= 2 && run.len() % 2 == 0 && run.iter().all(|&byte| byte >= 0xa1))
        && !bytes.windows(2).any(|pair| pair == [0xa0, 0xa0]);
    let korean = looks_korean.then(|| EUC_KR.decode_without_bom_handling_and_without_replacement(bytes)).flatten();
    korean.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// White space of any kind, and the invisible marks that editors and web pages leave.
pub(crate) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// The ASCII character that a full-width one stands for.
pub(crate) fn half_width(symbol: char) -> char {
    if ('！'..='～').contains(&symbol) { char::from((symbol as u32 - 0xfee0) as u8) } else { symbol }
}

/// The characters that an editor's ellipsis and full-width forms stand for, with their byte offsets.
pub(crate) fn plain_symbols(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    text.char_indices().flat_map(|(offset, symbol)| match symbol {
        '…' => std::iter::repeat_n((offset, '.'), 3),
        _ => std::iter::repeat_n((offset, half_width(symbol)), 1),
    })
}

/// A line without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at byte `offset` of this line.
    pub fn error(&self, offset: usize, cause: impl Into<String>, remedy: impl Into<String>) -> InputError {
        InputError::new(cause, remedy).at(self.number, self.text, offset)
    }

    /// The byte offset of `part`, which is a slice of this line.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// A Markdown fence comes along when a sample is copied from a page's source.
    pub fn is_fence(&self) -> bool {
        self.text
            .trim_matches(is_blank)
            .strip_prefix("```")
            .is_some_and(|language| language.chars().all(char::is_alphabetic))
    }

    /// The note that this line was taken for a title or a comment.
    pub fn skipped(&self) -> String {
        format!("skipped line {} as a title: {}", self.number, quoted(self.text.trim_matches(is_blank)))
    }
}

/// Lines that end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut rest, mut number) = (text, 0);
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (text, ending) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len()));
        rest = ending.strip_prefix("\r\n").or(ending.get(1..)).unwrap_or("");
        number += 1;
        Some(Line { number, text })
    })
}

/// `text` with control characters and direction overrides replaced, so that it can only be read as text.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let harmless = |symbol: char| match symbol {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(harmless).collect()
}

/// A user's text as a message cites it: printable, short and in quotes.
pub(crate) fn quoted(text: &str) -> String {
    let (shown, more) = text.char_indices().nth(40).map_or((text, ""), |(end, _)| (&text[..end], "..."));
    format!("'{}{more}'", printable(shown))
}
