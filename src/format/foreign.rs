//! Files of a kind that is known, but is not the text that was wanted.

use std::borrow::Cow;

use super::text::decode;
use crate::run::InputError;

/// Reads `bytes` as text. If that fails and they are some other kind of file, the error names the kind instead.
pub(super) fn read_text<T>(bytes: &[u8], read: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T, InputError> {
    let text: Cow<str> = decode(bytes);
    read(&text).map_err(|error| match kind_of(bytes) {
        Some(kind) => InputError::new(format!("this is {kind} file, which is not supported here"), remedy(&kind)),
        None => error,
    })
}

/// The kind of a file that is not plain text, as in "a ZIP".
pub(super) fn kind_of(bytes: &[u8]) -> Option<String> {
    let head = &bytes[..bytes.len().min(4096)];
    let text = decode(head);
    let mut words = text.split_whitespace();
    let name = match infer::get(bytes) {
        _ if text.contains("<svg") => "svg",
        _ if words.clone().zip(words.by_ref().skip(1)).any(|pair| pair == ("0", "SECTION")) => "dxf",
        _ if head.starts_with(b"AutoCAD Binary DXF") => "dxf",
        _ if head.starts_with(b"AC10") && head.contains(&0) => "dwg",
        // The marks of some formats, such as BM and MZ, could as well start a title.
        Some(kind) if head.contains(&0) || text.trim_start().starts_with(['<', '%', '{']) => kind.extension(),
        _ => return None,
    };
    let is_vowel_sound =
        matches!(name, "svg" | "html" | "rtf" | "mp3" | "mp4") || name.starts_with(['a', 'e', 'i', 'o', 'x']);
    Some(format!("{} {}", if is_vowel_sound { "an" } else { "a" }, name.to_uppercase()))
}

pub(super) fn remedy(kind: &str) -> &'static str {
    match kind.rsplit(' ').next().unwrap_or_default() {
        "XLS" | "XLSX" | "ODS" => "save the sheet as CSV",
        "ZIP" | "GZ" | "BZ2" | "XZ" | "ZST" | "7Z" | "RAR" | "TAR" => "unpack it first",
        _ => "save a grid or a list as plain text, or export a floor plan as a PNG",
    }
}
