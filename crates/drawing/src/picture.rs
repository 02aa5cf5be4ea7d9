//! PNG, PNM, BMP and JPEG bytes to grey levels.

use std::io::Cursor;

use gridcover_base::foreign;
use gridcover_base::run::InputError;
use gridcover_base::text::printable;
use gridcover_grid::{Grid, check_size};
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

pub type Rgb = [u8; 3];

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

pub fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some() || bytes.starts_with(b"%PDF-")
}

/// A camera's picture may say which way up it should be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    AsShown,
    AsStored,
}

/// Whether a JPEG's scan is followed by its end marker. A phone may add a video or a second picture after that.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the scan are skipped by their lengths, since one may hold a whole thumbnail.
    let mut rest = &bytes[2..];
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => return memchr::memmem::find(rest, b"\xff\xd9").is_some(),
            [0xff, 0x01..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

/// About the memory that reading a picture as a plan takes, its file included. It is 0 for what is no picture.
pub fn bytes_to_read_picture(bytes: &[u8]) -> usize {
    /// Cleaning a drawing holds this many grids at once, of a byte a cell.
    const GRIDS: u64 = 8;
    let header =
        format_of(bytes).and_then(|format| ImageReader::with_format(Cursor::new(bytes), format).into_decoder().ok());
    let Some(decoder) = header else { return 0 };
    let (cols, rows) = decoder.dimensions();
    // The reader refuses it for its size.
    if check_size(rows as usize, cols as usize).is_err() {
        return 0;
    }
    let cells = u64::from(rows) * u64::from(cols);
    let converted =
        if matches!(decoder.color_type(), ColorType::L8 | ColorType::Rgb8 | ColorType::Rgba8) { 0 } else { 4 * cells };
    // A JPEG may be turned, and a progressive one is held as coefficients first.
    let copies = if format_of(bytes) == Some(ImageFormat::Jpeg) { 3 } else { 1 };
    let decoding = copies * decoder.total_bytes() + converted + 2 * cells;
    usize::try_from(bytes.len() as u64 + decoding.max(GRIDS * cells)).unwrap_or(usize::MAX)
}

/// The metres of paper in a pixel, if a PNG or a JPEG gives its resolution.
pub fn paper_pixel(bytes: &[u8]) -> Option<f64> {
    let pixels_a_metre = match *bytes {
        [0xff, 0xd8, 0xff, 0xe0, _, _, b'J', b'F', b'I', b'F', 0, _, _, unit, high, low, ..] => {
            let density = f64::from(u16::from_be_bytes([high, low]));
            match unit {
                1 => density / 0.0254,
                2 => density / 0.01,
                _ => return None,
            }
        }
        _ => {
            let size = png_codec::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().pixel_dims?;
            (size.unit == png_codec::Unit::Meter).then_some(f64::from(size.xppu))?
        }
    };
    (pixels_a_metre > 0.0).then(|| 1.0 / pixels_a_metre)
}

/// Decodes a picture, and turns each pixel into a value.
pub fn read_picture<T: Copy>(
    bytes: &[u8],
    orientation: Orientation,
    value: impl Fn(Pixel) -> T,
) -> Result<Grid<T>, InputError> {
    let supported = [ImageFormat::Png, ImageFormat::Pnm, ImageFormat::Bmp, ImageFormat::Jpeg];
    let format = format_of(bytes).filter(|format| supported.contains(format)).ok_or_else(|| {
        let cause = foreign::kind_of(bytes).map_or("this is not a PNG, PGM, BMP or JPEG image".to_owned(), |kind| {
            format!("this is {kind} file, which is not supported")
        });
        InputError::new(cause, "export the plan as a PNG")
    })?;
    let damaged = |detail: &dyn std::fmt::Display| {
        InputError::new(
            format!("the image is truncated or damaged ({})", printable(&detail.to_string())),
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
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(damaged(&"it has no end marker"));
    }
    let turn = decoder.orientation().map_err(|error| damaged(&error))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
    if orientation == Orientation::AsShown {
        picture.apply_orientation(turn);
    }
    let rows = picture.height() as usize;
    let cols = picture.width() as usize;
    let values = match picture {
        DynamicImage::ImageLuma8(greys) => greys.iter().map(|&grey| value([grey, grey, grey, u8::MAX])).collect(),
        DynamicImage::ImageRgb8(colours) => {
            colours.as_chunks().0.iter().map(|&[red, green, blue]| value([red, green, blue, u8::MAX])).collect()
        }
        other => other.into_rgba8().as_chunks().0.iter().map(|&pixel| value(pixel)).collect(),
    };
    Ok(Grid::new(rows, cols, values))
}

/// How light a colour is, by the weights of ITU-R BT.601.
pub fn luma([red, green, blue, _]: Pixel) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) + 500) / 1000) as u8
}

/// How light a pixel looks over white.
pub fn lightness(pixel: Pixel) -> u8 {
    let opacity = u32::from(pixel[3]);
    ((u32::from(luma(pixel)) * opacity + 255 * (255 - opacity) + 127) / 255) as u8
}

/// How a pixel looks over white.
pub fn over_white([red, green, blue, opacity]: Pixel) -> Rgb {
    [red, green, blue].map(|level| lightness([level, level, level, opacity]))
}
