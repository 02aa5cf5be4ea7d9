//! Bytes to lines of text, however the file was saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::run::InputError;

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// The encoding that [`decode`] takes.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector reads some 10 MB a second past the first byte that is not ASCII, and a grid may be far longer.
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (1 << 16))];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    Encoding::for_bom(bytes).map_or_else(|| detector.guess(None, Utf8Detection::Allow), |(marked, _)| marked)
}

/// White space of any kind, and the invisible marks that editors and web pages leave.
#[inline]
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// The ASCII character that a full-width one stands for.
#[inline]
pub fn half_width(symbol: char) -> char {
    if ('！'..='～').contains(&symbol) { char::from((symbol as u32 - 0xfee0) as u8) } else { symbol }
}

/// The characters that an editor's ellipsis and full-width forms stand for, with their byte offsets.
pub fn plain_symbols(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    text.char_indices().flat_map(|(offset, symbol)| match symbol {
        '…' => std::iter::repeat_n((offset, '.'), 3),
        _ => std::iter::repeat_n((offset, half_width(symbol)), 1),
    })
}

/// A line without its ending.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// Some text, and the line that it is a part of.
pub type Part<'a> = (Line<'a>, &'a str);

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
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text;
    let mut number = 0;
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

/// `text` with control characters and direction overrides replaced, so that a terminal can only show it as text.
///
/// ```
/// assert_eq!(gridcover_base::text::printable("a\tb\x1b[2J"), "a b\u{fffd}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let harmless = |symbol: char| match symbol {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(harmless).collect()
}

/// `text` in printable ASCII, for readers that take nothing else. Other characters are written as their codes.
///
/// ```
/// assert_eq!(gridcover_base::text::ascii("1 m²"), "1 m<U+00B2>");
/// ```
pub fn ascii(text: &str) -> String {
    let plain =
        |symbol: char| if symbol.is_ascii() { symbol.to_string() } else { format!("<U+{:04X}>", symbol as u32) };
    printable(text).chars().map(plain).collect()
}

/// A user's text as a message cites it: printable, short and in quotes.
pub fn quoted(text: &str) -> String {
    let (shown, more) = text.char_indices().nth(40).map_or((text, ""), |(end, _)| (&text[..end], "..."));
    format!("'{}{more}'", printable(shown))
}
