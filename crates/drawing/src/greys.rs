//! Grids of grey levels, as pictures.

use gridcover_grid::Grid;
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Luma};

/// The most pixels along a side that are worth keeping of a page, for pictures to lie over.
pub const LARGEST_BACKDROP: usize = 2400;

/// The same picture on another number of cells: averaged if they are far fewer, and otherwise interpolated.
pub fn resized(greys: &Grid<u8>, rows: usize, cols: usize) -> Grid<u8> {
    let image: ImageBuffer<Luma<u8>, &[u8]> =
        ImageBuffer::from_raw(greys.cols() as u32, greys.rows() as u32, greys.values())
            .expect("a grid has all its cells");
    let resized = if 3 * cols <= 2 * greys.cols() && rows <= greys.rows() {
        imageops::thumbnail(&image, cols as u32, rows as u32)
    } else {
        imageops::resize(&image, cols as u32, rows as u32, FilterType::CatmullRom)
    };
    Grid::new(rows, cols, resized.into_raw())
}

#[cfg(feature = "cleaning")]
pub(crate) fn resized_colours(colours: &Grid<[u8; 3]>, rows: usize, cols: usize) -> Grid<[u8; 3]> {
    let is_grey = colours.values().iter().all(|&[red, green, blue]| red == green && green == blue);
    let channel = |number: usize| resized(&colours.map(|colour| colour[number]), rows, cols);
    if is_grey {
        return channel(0).map(|grey| [grey; 3]);
    }
    let channels = [0, 1, 2].map(channel);
    Grid::from_fn(rows, cols, |cell| channels.each_ref().map(|channel| channel[cell]))
}

/// `greys`, shrunk if it is larger than a backdrop need be.
pub fn backdrop(greys: Grid<u8>) -> Grid<u8> {
    let longest = greys.rows().max(greys.cols());
    if longest <= LARGEST_BACKDROP {
        return greys;
    }
    let shrunk = |side: usize| (side as u64 * LARGEST_BACKDROP as u64).div_ceil(longest as u64) as usize;
    resized(&greys, shrunk(greys.rows()), shrunk(greys.cols()))
}
