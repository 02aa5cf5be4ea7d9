//! A DXF's bytes as tags, each a group code and its value, in ASCII or in binary.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use gridcover_base::run::InputError;
use gridcover_base::text::{encoding_of, is_blank, lines, quoted};
use memchr::memmem;

const BINARY_SENTINEL: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

/// The code that starts a record, and that of a comment.
pub(super) const START: u16 = 0;
const COMMENT: u16 = 999;

pub(super) struct Tag<'a> {
    pub code: u16,
    value: Value<'a>,
}

enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

impl Tag<'_> {
    /// Empty for a number.
    pub fn text(&self) -> &str {
        match &self.value {
            Value::Text(text) => text,
            Value::Number(_) => "",
        }
    }

    /// It is 0 for a text.
    pub fn number(&self) -> f64 {
        match self.value {
            Value::Text(_) => 0.0,
            Value::Number(number) => number,
        }
    }
}

/// How a binary DXF holds a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text,
    Double,
    /// A signed integer of so many bytes.
    Integer(usize),
    /// A byte for its length, and then the bytes.
    Chunk,
}

/// By the table of group code value types in the DXF reference.
fn form_of(code: u16) -> Form {
    match code {
        10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059 => Form::Double,
        290..=299 => Form::Integer(1),
        60..=79 | 170..=179 | 270..=289 | 370..=389 | 400..=409 | 1060..=1070 => Form::Integer(2),
        90..=99 | 420..=429 | 440..=459 | 1071 => Form::Integer(4),
        160..=169 => Form::Integer(8),
        310..=319 | 1004 => Form::Chunk,
        _ => Form::Text,
    }
}

pub(super) fn damaged(detail: &str) -> InputError {
    InputError::new(format!("the DXF is truncated or damaged ({detail})"), "export or copy it again")
}

/// A DXF, ready to be split into tags.
pub(super) enum Source<'a> {
    Ascii(Cow<'a, str>),
    Binary(&'a [u8], &'static Encoding),
}

impl<'a> Source<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        match bytes.strip_prefix(BINARY_SENTINEL) {
            Some(body) => Self::Binary(body, code_page(body).unwrap_or(UTF_8)),
            None => Self::Ascii(match std::str::from_utf8(bytes) {
                // Many programs write UTF-8, whatever their header says.
                Ok(text) => text.into(),
                Err(_) => code_page(bytes).unwrap_or_else(|| encoding_of(bytes)).decode(bytes).0,
            }),
        }
    }

    /// All the tags before the end marker. `check` is called now and then, and may give the reading up.
    pub fn tags<E: From<InputError>>(&self, check: impl Fn() -> Result<(), E>) -> Result<Vec<Tag<'_>>, E> {
        const TAGS_A_CHECK: usize = 1 << 14;
        let source: Box<dyn Iterator<Item = Result<Tag, InputError>>> = match self {
            Self::Ascii(text) => Box::new(ascii_tags(text)),
            &Self::Binary(body, encoding) => Box::new(BinaryTags::new(body, encoding)),
        };
        let mut tags = Vec::new();
        for tag in source {
            let tag = tag?;
            if tag.code == START && tag.text().eq_ignore_ascii_case("EOF") {
                return Ok(tags);
            }
            if tags.len() % TAGS_A_CHECK == 0 {
                check()?;
            }
            if tag.code != COMMENT {
                tags.push(tag);
            }
        }
        Err(damaged("it has no end marker").into())
    }
}

/// The encoding that `$DWGCODEPAGE` names, as in `ANSI_1251`.
fn code_page(bytes: &[u8]) -> Option<&'static Encoding> {
    let after = &bytes[memmem::find(bytes, b"$DWGCODEPAGE")?..];
    let nearby = String::from_utf8_lossy(&after[..after.len().min(48)]).to_uppercase();
    let digits = nearby.split_once("ANSI_")?.1.split(|symbol: char| !symbol.is_ascii_digit()).next()?;
    let label = match digits {
        "932" => "shift_jis",
        "936" => "gbk",
        "950" => "big5",
        _ => &format!("windows-{digits}"),
    };
    Encoding::for_label(label.as_bytes())
}

fn ascii_tags(text: &str) -> impl Iterator<Item = Result<Tag<'_>, InputError>> {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let first = lines.find(|line| !line.text.chars().all(is_blank))?;
        let Ok(code) = first.text.trim_matches(is_blank).parse() else {
            let detail = format!("{} is no group code", quoted(first.text));
            return Some(Err(damaged(&detail).at(first.number, first.text, 0)));
        };
        let second = lines.next()?;
        let text = second.text.trim_matches(is_blank);
        let value = match (form_of(code), text.parse()) {
            (Form::Text | Form::Chunk, _) => Value::Text(unescaped(text.into())),
            (_, Ok(number)) => Value::Number(number),
            // Some programs leave a value empty, or put a word under a code that gridcover has no use for.
            (Form::Integer(_), Err(_)) => Value::Number(0.0),
            (Form::Double, Err(_)) if text.is_empty() => Value::Number(0.0),
            (Form::Double, Err(_)) => {
                let detail = format!("{} is no number", quoted(text));
                return Some(Err(damaged(&detail).at(second.number, second.text, 0)));
            }
        };
        Some(Ok(Tag { code, value }))
    })
}

/// It ends where the bytes do, even within a tag.
struct BinaryTags<'a> {
    rest: &'a [u8],
    encoding: &'static Encoding,
    /// Up to release 12, a group code has one byte, unless that is 255.
    has_short_codes: bool,
}

impl<'a> BinaryTags<'a> {
    fn new(body: &'a [u8], encoding: &'static Encoding) -> Self {
        Self { rest: body, encoding, has_short_codes: body.get(1) != Some(&0) }
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    fn integer(&mut self, size: usize) -> Option<i64> {
        let mut bytes = [0; 8];
        bytes[8 - size..].copy_from_slice(self.take(size)?);
        Some(i64::from_le_bytes(bytes) >> (8 * (8 - size)))
    }

    fn code(&mut self) -> Option<u16> {
        if self.has_short_codes {
            let short = self.take(1)?[0];
            if short != u8::MAX {
                return Some(short.into());
            }
        }
        Some(self.integer(2)? as u16)
    }

    fn text(&mut self) -> Option<Cow<'a, str>> {
        let bytes = self.take(memchr::memchr(0, self.rest)?)?;
        self.take(1)?;
        // Since release 2007 all text is UTF-8, though the header still names a code page.
        Some(std::str::from_utf8(bytes).map_or_else(|_| self.encoding.decode(bytes).0, Cow::Borrowed))
    }
}

impl<'a> Iterator for BinaryTags<'a> {
    type Item = Result<Tag<'a>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let code = self.code()?;
        let value = match form_of(code) {
            Form::Text => Value::Text(unescaped(self.text()?)),
            Form::Double => Value::Number(f64::from_bits(self.integer(8)? as u64)),
            Form::Integer(size) => Value::Number(self.integer(size)? as f64),
            Form::Chunk => {
                let length = self.take(1)?[0];
                self.take(length.into())?;
                Value::Text("".into())
            }
        };
        Some(Ok(Tag { code, value }))
    }
}

/// A character that the code page lacks is written as in `\U+0421`.
fn unescaped(text: Cow<str>) -> Cow<str> {
    const ESCAPE: &str = "\\U+";
    if !text.contains(ESCAPE) {
        return text;
    }
    let mut parts = text.split(ESCAPE);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let symbol = part.get(..4).and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        match symbol {
            Some(symbol) => plain += &format!("{symbol}{}", &part[4..]),
            None => plain += &format!("{ESCAPE}{part}"),
        }
    }
    plain.into()
}
