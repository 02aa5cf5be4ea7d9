//! The text grids of towers and ray cameras.

use super::Parsed;
use super::foreign::read_text;
use super::grid_text::{Alphabet, Reader};
use super::text::lines;
use crate::cameras::{RayMap, Rays, Spot};
use crate::grid::Grid;
use crate::run::InputError;
use crate::towers::{self, Ground};

static GROUNDS: Alphabet<Ground> = Alphabet::new(
    &[(b".", Ground::Floor), (b"#", Ground::Wall), (b"nN", Ground::Clone), (b"Tt", Ground::Tower)],
    "'.' for floor, '#' for a wall, 'n' for a clone and 'T' for a tower",
);

static SPOTS: Alphabet<Spot> = Alphabet::new(
    &[
        (b"0.", Spot::Floor),
        (b"6#", Spot::Wall),
        (b"1", Spot::Camera(Rays::One)),
        (b"2", Spot::Camera(Rays::Opposite)),
        (b"3", Spot::Camera(Rays::Corner)),
        (b"4", Spot::Camera(Rays::Three)),
        (b"5", Spot::Camera(Rays::Four)),
    ],
    "'0' or '.' for floor, '6' or '#' for a wall, and '1' to '5' for a camera",
);

pub(super) fn read_grid<T: Copy>(text: &str, alphabet: &Alphabet<T>) -> Result<Parsed<Grid<T>>, InputError> {
    let mut reader = Reader::new(text, alphabet)?;
    Ok(Parsed::new(reader.grid()?, reader.notes))
}

/// Reads rows of `.` floor, `#` wall, `n` clone and `T` tower.
///
/// ```
/// # use gridcover_core as gridcover;
/// assert_eq!(gridcover::format::read_towers(b"2 3\nT.n\n..#\n")?.into_value().cols(), 3);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_towers(bytes: &[u8]) -> Result<Parsed<towers::Map>, InputError> {
    Ok(read_text(bytes, |text| read_grid(text, &GROUNDS))?.map(|grid| towers::Map { grid }))
}

/// Reads rows of `0` or `.` floor, `6` or `#` wall, and cameras `1` to `5`.
///
/// ```
/// # use gridcover_core as gridcover;
/// assert_eq!(gridcover::format::read_ray_map(b"0,2,0\n6,0,0\n")?.into_value().rows(), 2);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_ray_map(bytes: &[u8]) -> Result<Parsed<RayMap>, InputError> {
    read_text(bytes, ray_map)
}

fn ray_map(text: &str) -> Result<Parsed<RayMap>, InputError> {
    let parsed = read_grid(text, &SPOTS)?;
    // Numbers saved as 0.0 would otherwise read as three cells each.
    if text.contains('.') {
        let mut rows = lines(text).filter(|line| !parsed.notes.contains(&line.skipped()));
        let decimal = rows.find_map(|line| Some((line, line.text.find(".0").filter(|_| line.text.len() > 2)?)));
        if let Some((line, offset)) = decimal {
            return Err(line.error(offset, "this looks like a decimal number", "write each cell as one digit"));
        }
    }
    Ok(parsed.map(|grid| RayMap { grid }))
}
