//! Grids of grey levels, as pictures.

use image::imageops::{self, FilterType};
use image::{ImageBuffer, Luma};

use super::Grid;

impl Grid<u8> {
    pub fn as_image(&self) -> ImageBuffer<Luma<u8>, &[u8]> {
        ImageBuffer::from_raw(self.cols as u32, self.rows as u32, self.values()).expect("a grid has all its cells")
    }

    /// The same picture on another number of cells: averaged if they are far fewer, and otherwise interpolated.
    pub fn resized(&self, rows: usize, cols: usize) -> Self {
        let resized = if 3 * cols <= 2 * self.cols && rows <= self.rows {
            imageops::thumbnail(&self.as_image(), cols as u32, rows as u32)
        } else {
            imageops::resize(&self.as_image(), cols as u32, rows as u32, FilterType::CatmullRom)
        };
        Self::new(rows, cols, resized.into_raw())
    }
}
