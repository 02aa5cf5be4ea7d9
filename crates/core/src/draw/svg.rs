//! A canvas as SVG.

use std::collections::BTreeMap;

use base64::Engine;

use super::canvas::{Canvas, Figure, Point};
use super::palette::Colour;
use crate::grid::Grid;
use crate::run::{Run, Stop};

/// Cells with more runs of colour than this are embedded as a PNG, which is far smaller.
const MOST_RUNS: usize = 20_000;

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn short(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

fn point([x, y]: Point) -> String {
    format!("{},{}", short(x), short(y))
}

fn escaped(text: &str) -> String {
    crate::text::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn render(canvas: &Canvas, run: &Run) -> Result<String, Stop> {
    let width = canvas.width;
    let height = canvas.height;
    let [shown_width, shown_height] = [width, height].map(|pixels| match canvas.pixels_a_millimetre {
        Some(density) => format!("{:.2}mm", pixels as f32 / density),
        None => pixels.to_string(),
    });
    let mut document = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"Noto Sans, Helvetica, Arial, sans-serif\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    for figure in &canvas.figures {
        document += &element(figure, run)?;
        document.push('\n');
    }
    Ok(document + "</svg>\n")
}

fn element(figure: &Figure, run: &Run) -> Result<String, Stop> {
    Ok(match figure {
        Figure::Cells { corner, side, colours } => {
            format!(
                "<g transform=\"translate({}) scale({side})\" shape-rendering=\"crispEdges\">{}</g>",
                point(*corner),
                cells(colours, run)?
            )
        }
        Figure::Lines { segments, width, colour, opacity } => {
            let path: String = segments
                .iter()
                .map(|&[from, to]| format!("M{}l{}", point(from), point([to[0] - from[0], to[1] - from[1]])))
                .collect();
            let colour = hex(*colour);
            let width = short(*width);
            format!(
                "<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-opacity=\"{opacity}\" stroke-linecap=\"square\"/>"
            )
        }
        Figure::Polygons { polygons, colour } => {
            let closed = |corners: &Vec<Point>| {
                format!("M{}z", corners.iter().copied().map(point).collect::<Vec<_>>().join(" "))
            };
            format!("<path d=\"{}\" fill=\"{}\"/>", polygons.iter().map(closed).collect::<String>(), hex(*colour))
        }
        Figure::Circle { centre: [x, y], radius, colour, rim } => {
            let colour = hex(*colour);
            let paint = rim.map_or(format!("fill=\"{colour}\""), |rim| {
                format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"", short(rim))
            });
            format!("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {paint}/>", short(*x), short(*y), short(*radius))
        }
        Figure::Text { at: [x, y], size, text, colour, is_centred } => {
            let anchor = if *is_centred { " text-anchor=\"middle\"" } else { "" };
            format!(
                "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{anchor}>{}</text>",
                short(*x),
                short(*y),
                short(*size),
                hex(*colour),
                escaped(text)
            )
        }
    })
}

/// One unit for each cell.
fn cells(colours: &Grid<Colour>, run: &Run) -> Result<String, Stop> {
    if colours.values().chunk_by(|a, b| a == b).nth(MOST_RUNS).is_some() {
        let cols = colours.cols();
        let rows = colours.rows();
        let file = super::png::encode(
            [cols as u32, rows as u32],
            None,
            |row, out| out.copy_from_slice(colours.row(row)),
            run,
        )?;
        let data = base64::engine::general_purpose::STANDARD.encode(file);
        return Ok(format!(
            "<image width=\"{cols}\" height=\"{rows}\" image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{data}\"/>"
        ));
    }
    let mut paths = BTreeMap::<Colour, String>::new();
    for row in 0..colours.rows() {
        let mut col = 0;
        for run in colours.row(row).chunk_by(|a, b| a == b) {
            *paths.entry(run[0]).or_default() += &format!("M{col},{row}h{0}v1h-{0}z", run.len());
            col += run.len();
        }
    }
    Ok(paths.into_iter().map(|(colour, path)| format!("<path d=\"{path}\" fill=\"{}\"/>", hex(colour))).collect())
}
