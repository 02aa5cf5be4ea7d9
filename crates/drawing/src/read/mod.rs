//! Drawings as people have them: photographs, scans, PDF, SVG and DXF.
//!
//! Each reader gives a [`Sheet`](crate::sheet::Sheet) of figures or a grid of colours. That is drawn again on pixels of
//! a known real size, in which [`clean`](crate::clean) finds the building.

mod page;
mod sheets;

use gridcover_base::Parsed;
use gridcover_base::run::{Error, Run};
use gridcover_grid::Grid;

use crate::clean::{Cleaning, Known, Page};
use crate::greys::backdrop;
use crate::picture::{Orientation, over_white, paper_pixel, read_picture};
use crate::source::Source;
use crate::{Drawing, Format, Options, dxf, pdf, svg};
use page::Reading;
use sheets::read_sheet;

/// So many of a PDF's pages are tried for one that has a building on it.
const MOST_PAGES_TRIED: usize = 6;

pub fn read_drawing(bytes: &[u8], format: Format, options: &Options, run: &Run) -> Result<Parsed<Drawing>, Error> {
    let reading = match format {
        Format::Pdf => read_pdf(&pdf::Document::open(bytes)?, options, run)?,
        Format::Svg => read_sheet(svg::read(bytes, options.layers, run)?, options, run)?,
        Format::Dxf => read_sheet(dxf::read(bytes, options.layers, run)?, options, run)?,
        Format::Image => {
            let colours = &read_picture(bytes, Orientation::AsShown, over_white)?;
            Reading::of(Source::Image { colours, paper_unit: paper_pixel(bytes) }, options, true, run)?
        }
    };
    Ok(reading.into_drawing(options)?)
}

/// Without a page's number, it passes over a cover or a page of notes.
fn read_pdf(document: &pdf::Document, options: &Options, run: &Run) -> Result<Reading, Error> {
    let read_page = |number: usize| read_sheet(document.page(number, options.layers, run)?, options, run);
    if options.page.is_some() || document.pages() <= 1 {
        return read_page(options.page.unwrap_or(1));
    }
    let merit = |reading: &Result<Reading, Error>| match reading {
        Ok(reading) => 1 + u8::from(reading.floor() > 0.0) + u8::from(reading.is_surely_a_building()),
        Err(_) => 0,
    };
    let mut best = read_page(1);
    let mut best_number = 1;
    for number in 2..=document.pages().min(MOST_PAGES_TRIED) {
        if best.as_ref().is_ok_and(Reading::is_surely_a_building) {
            break;
        }
        let next = read_page(number);
        run.check()?;
        if merit(&next) > merit(&best) {
            best = next;
            best_number = number;
        }
    }
    let mut reading = best?;
    let passed = if best_number > 1 { ", the first with a building on it" } else { "" };
    let note = format!("read page {best_number} of {}{passed}; `page` picks another", document.pages());
    reading.found.notes.insert(0, note);
    Ok(reading)
}

/// Shuts the gaps in the outer walls round `floor`, whose cells have this side in metres, and drops the outside.
pub fn enclose(floor: &Grid<bool>, cell: f64, run: &Run) -> Result<Parsed<Drawing>, Error> {
    let known = Known { walls: Some(floor.inverted()), ..Known::default() };
    let page = Page { searched: None, pixel: cell, grain: cell, known, may_have_frame: false };
    let cleaning = Cleaning { rows: floor.rows(), cols: floor.cols(), is_measured: true, ..Cleaning::default() };
    let greys = backdrop(floor.map(|is_floor| if is_floor { u8::MAX } else { 0 }));
    Ok(Reading::of_cells(cleaning.clean(&page, run)?, cell, greys).into_drawing(&Options::default())?)
}
