//! Areas, lengths and shares of a plan, in words.

use crate::cameras::Plan;
use crate::words::counted;

pub(super) fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 100.0 } else { 100.0 * part as f64 / whole as f64 }
}

/// Rounded down, so that 100% always means all.
pub(super) fn shown_percent(part: usize, whole: usize) -> String {
    format!("{:.2}%", (percent(part, whole) * 100.0 + 1e-9).floor() / 100.0)
}

/// Square metres if the plan has a scale, and cells if not.
pub(super) fn area(plan: &Plan, cells: usize) -> String {
    match plan.scale() {
        Some(scale) => format!("{:.2} m²", cells as f64 * scale * scale),
        None => counted(cells, "cell"),
    }
}

/// Metres if the plan has a scale, and cells if not.
pub(super) fn length(plan: &Plan, cells: f64) -> String {
    let short = |number: f64| (number * 1000.0).round() / 1000.0;
    match plan.scale() {
        Some(scale) => format!("{} m", short(cells * scale)),
        None => counted(short(cells), "cell"),
    }
}
