//! Files of a kind that is known, but is not the text that was wanted.

use std::borrow::Cow;

use super::text::decode;
use crate::run::InputError;

/// Reads `bytes` as text. If that fails and they are some other kind of file, the error names the kind instead.
pub fn read_text<T>(bytes: &[u8], read: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T, InputError> {
    let text: Cow<str> = decode(bytes);
    read(&text).map_err(|error| match kind_of(bytes) {
        Some(kind) => InputError::new(format!("this is {kind} file, which is not supported here"), remedy(&kind)),
        None => error,
    })
}

/// An SVG may open with a long comment or document type.
pub fn is_svg(bytes: &[u8]) -> bool {
    let starts_with_a_tag = decode(&bytes[..bytes.len().min(256)]).trim_start().starts_with('<');
    starts_with_a_tag && decode(&bytes[..bytes.len().min(1 << 16)]).contains("<svg")
}

pub fn is_dxf(bytes: &[u8]) -> bool {
    let head = decode(&bytes[..bytes.len().min(4096)]);
    let words = head.split_whitespace();
    bytes.starts_with(b"AutoCAD Binary DXF") || words.clone().zip(words.skip(1)).any(|pair| pair == ("0", "SECTION"))
}

/// The kind of a file that is not plain text, as in "a ZIP".
pub fn kind_of(bytes: &[u8]) -> Option<String> {
    let head = &bytes[..bytes.len().min(4096)];
    let text = decode(head);
    let name = match infer::get(bytes) {
        _ if text.contains("<svg") => "svg",
        _ if is_dxf(bytes) => "dxf",
        _ if head.starts_with(b"AC10") && head.contains(&0) => "dwg",
        // The marks of some formats, such as BM and MZ, could as well start a title.
        Some(kind) if head.contains(&0) || text.trim_start().starts_with(['<', '%', '{']) => kind.extension(),
        _ => return None,
    };
    let is_vowel_sound =
        matches!(name, "svg" | "html" | "rtf" | "mp3" | "mp4") || name.starts_with(['a', 'e', 'i', 'o', 'x']);
    Some(format!("{} {}", if is_vowel_sound { "an" } else { "a" }, name.to_uppercase()))
}

pub fn remedy(kind: &str) -> &'static str {
    match kind.rsplit(' ').next().unwrap_or_default() {
        "XLS" | "XLSX" | "ODS" => "save the sheet as CSV",
        "DWG" => "save it as a DXF or a PDF",
        "ZIP" | "GZ" | "BZ2" | "XZ" | "ZST" | "7Z" | "RAR" | "TAR" => "unpack it first",
        _ => "save a grid or a list as plain text, or export a floor plan as a PNG",
    }
}
