//! Rows of colours as a PNG file.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::palette::Colour;
use crate::grid::Grid;
use crate::run::{Run, Stop};

/// Encodes a row at a time. `fill` gives the colours of the row with that number.
pub(super) fn encode(
    [width, height]: [u32; 2],
    pixels_a_millimetre: Option<f32>,
    fill: impl Fn(usize, &mut [Colour]),
    run: &Run,
) -> Result<Vec<u8>, Stop> {
    const IN_MEMORY: &str = "encoding into memory cannot fail";
    let mut file = Vec::new();
    let mut encoder = png_codec::Encoder::new(&mut file, width, height);
    encoder.set_color(png_codec::ColorType::Rgb);
    encoder.set_deflate_compression(png_codec::DeflateCompression::Level(4));
    encoder.set_filter(png_codec::Filter::Up);
    if let Some(density) = pixels_a_millimetre {
        let a_metre = (1000.0 * density).round() as u32;
        encoder.set_pixel_dims(Some(png_codec::PixelDimensions {
            xppu: a_metre,
            yppu: a_metre,
            unit: png_codec::Unit::Meter,
        }));
    }
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    let mut stream = writer.stream_writer_with_size(1 << 16).expect(IN_MEMORY);
    let mut colours = vec![[0; 3]; width as usize];
    for row in 0..height as usize {
        run.check()?;
        fill(row, &mut colours);
        stream.write_all(colours.as_flattened()).expect(IN_MEMORY);
    }
    stream.finish().expect(IN_MEMORY);
    writer.finish().expect(IN_MEMORY);
    Ok(file)
}

/// A small picture as a data URL.
pub(super) fn data_url(colours: &Grid<Colour>) -> String {
    let size = [colours.cols() as u32, colours.rows() as u32];
    let file = encode(size, None, |row, out| out.copy_from_slice(colours.row(row)), &Run::new());
    format!("data:image/png;base64,{}", STANDARD.encode(file.expect("a run with no limits is not stopped")))
}
