//! Users' text as a CSV value that is safe to open in a spreadsheet.

/// Whether a spreadsheet would run `text` as a formula, or it is the escaped form of such a text.
fn needs_escape(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(in crate::format) fn unescaped(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(text)
}

/// With the apostrophe that keeps it from being a formula, if it needs one.
pub(crate) fn protected(text: &str) -> String {
    if needs_escape(text) { format!("'{text}") } else { text.to_owned() }
}

pub(in crate::format) fn escaped(text: &str) -> String {
    let text = protected(text);
    // Some spreadsheets split on semicolons and tabs whatever the file's own separator is.
    if text.contains([',', ';', '"', '\t', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
