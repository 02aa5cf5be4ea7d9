//! PNG, PNM and JPEG bytes to grey levels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::grid::{Grid, check_size};
use crate::run::InputError;

/// Red, green, blue and opacity.
pub(super) type Pixel = [u8; 4];

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let is_netpbm = bytes.get(2).is_some_and(|byte| byte.is_ascii_whitespace() || *byte == b'#');
    // The magic numbers of some formats, such as BM and P1, could as well start a title.
    let is_binary = || bytes.iter().take(64).any(|&byte| byte == 0);
    image::guess_format(bytes).ok().filter(|format| match format {
        ImageFormat::Pnm => is_netpbm,
        ImageFormat::Png | ImageFormat::Jpeg => true,
        _ => is_binary(),
    })
}

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some() || bytes.starts_with(b"%PDF-")
}

/// Decodes a picture, and turns each pixel into a value.
pub(super) fn read_picture<T: Copy>(bytes: &[u8], value: impl Fn(Pixel) -> T) -> Result<Grid<T>, InputError> {
    let format =
        format_of(bytes).filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Pnm | ImageFormat::Jpeg));
    let format =
        format.ok_or_else(|| InputError::new("this is not a PNG, PGM or JPEG image", "export the plan as a PNG"))?;
    let damaged = |detail: &dyn std::fmt::Display| {
        InputError::new(
            format!("the image is truncated or damaged ({})", super::printable(&detail.to_string())),
            "export or copy it again",
        )
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(1 << 32);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(|error| match error {
        image::ImageError::Limits(_) => InputError::new("the image's size is past the limit", "scale it down"),
        other => damaged(&other),
    })?;
    let (cols, rows) = decoder.dimensions();
    check_size(rows as usize, cols as usize)?;
    // The most pixels that a byte can stand for: one bit each, and in a PNG deflated 1032 to 1.
    let densest = if format == ImageFormat::Pnm { 8 } else { 8 * 1032 };
    if rows as usize * cols as usize > densest * bytes.len() {
        return Err(damaged(&format_args!("{} bytes cannot hold {cols} x {rows} pixels", bytes.len())));
    }
    // The JPEG decoder would fill the missing part with grey.
    let last = |marker: &[u8]| memchr::memmem::rfind(bytes, marker);
    if format == ImageFormat::Jpeg && last(b"\xff\xd9") < last(b"\xff\xda") {
        return Err(damaged(&"it has no end marker"));
    }
    let orientation = decoder.orientation().map_err(|error| damaged(&error))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
    picture.apply_orientation(orientation);
    let (rows, cols) = (picture.height() as usize, picture.width() as usize);
    let values = match picture {
        DynamicImage::ImageLuma8(greys) => greys.iter().map(|&grey| value([grey, grey, grey, u8::MAX])).collect(),
        DynamicImage::ImageRgb8(colours) => {
            colours.as_chunks().0.iter().map(|&[red, green, blue]| value([red, green, blue, u8::MAX])).collect()
        }
        other => other.into_rgba8().as_chunks().0.iter().map(|&pixel| value(pixel)).collect(),
    };
    Ok(Grid::new(rows, cols, values))
}

/// How light a pixel looks over white, by the weights of ITU-R BT.601.
pub(super) fn lightness([red, green, blue, opacity]: Pixel) -> u8 {
    let (grey, opacity) =
        ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) + 500) / 1000, u32::from(opacity));
    ((grey * opacity + 255 * (255 - opacity) + 127) / 255) as u8
}
