//! The `.map` files of the Moving AI benchmarks.

use crate::format::Parsed;
use crate::format::grid_text::{Alphabet, Reader, integer};
use crate::grid::Grid;
use crate::run::InputError;
use crate::text::{Line, is_blank, lines};

static TERRAIN: Alphabet<bool> = Alphabet::new(
    &[(b".GSWgsw", true), (b"@OTot", false)],
    "'.', 'G', 'S' or 'W' for floor and '@', 'O' or 'T' for what blocks sight",
);

pub(super) fn first_word(line: Line) -> String {
    line.text
        .split(is_blank)
        .find(|word| !word.is_empty())
        .unwrap_or("")
        .chars()
        .take(8)
        .collect::<String>()
        .to_lowercase()
}

pub(super) fn read_moving_ai(text: &str) -> Result<Parsed<Grid<bool>>, InputError> {
    let mut rest = lines(text);
    let mut size = [None, None];
    let mut notes = Vec::new();
    let remedy = "start with the lines 'type octile', 'height H', 'width W' and 'map'";
    while let Some(line) = rest.next() {
        match first_word(line).as_str() {
            key @ ("height" | "width") => {
                let value = line.text.split(is_blank).filter(|word| !word.is_empty()).nth(1).and_then(integer);
                size[usize::from(key == "width")] =
                    Some((line, value.ok_or_else(|| line.error(0, format!("the {key} is not a number"), remedy))?));
            }
            "map" => {
                let [Some((heading, rows)), Some((_, cols))] = size else {
                    return Err(line.error(0, "the height or the width is missing", remedy));
                };
                crate::grid::check_size(rows, cols).map_err(|error| error.at(heading.number, heading.text, 0))?;
                let grid = Reader::of_lines(rest, &TERRAIN)?.rest_as_grid(heading, (rows, cols))?;
                return Ok(Parsed::new(grid, notes));
            }
            "" | "type" => {}
            _ => notes.push(line.skipped()),
        }
    }
    Err(InputError::new("the line 'map' is missing", remedy))
}
