//! The cells of a zone's rectangle, polygon or room.

use std::ops::Range;

use crate::cameras::Plan;
use crate::collections::spans::united;
use crate::format::camera_list::{metres, whole_cells};
use crate::format::length::{Length, grouping_mark};
use crate::format::table::{Field, Numbers, Row};
use crate::grid::{Bounds, Cell};
use crate::run::InputError;
use crate::words::counted;

const MOST_CORNERS: usize = 1000;

/// A centre that is this many cells outside a polygon is on its edge.
const LEEWAY: f64 = 1e-6;

/// A row and a column, where whole numbers are the cells' centres.
type Point = [f64; 2];

/// The runs of places, in reading order, of the cells whose centres lie within the row's shape or on its edge.
pub(super) fn cells(numbers: &Numbers, row: &Row, what: &str) -> Result<Vec<Range<usize>>, InputError> {
    let plan = numbers.plan;
    if is_a_room(numbers, row) {
        return room(numbers, row, what);
    }
    let (corners, overhang) = corners(numbers, row, what)?;
    let is_within = |at: f64, cells: usize| (-overhang..=cells as f64 - 1.0 + overhang).contains(&at);
    if !corners.iter().all(|&[down, across]| is_within(down, plan.rows()) && is_within(across, plan.cols())) {
        return Err(row.error(format!("{what} reaches off the plan"), &extent(plan)));
    }
    let runs = filled(&corners, plan);
    if runs.is_empty() {
        let remedy = format!("make it at least a cell, which is {} m, across", plan.scale().unwrap_or(1.0) as f32);
        return Err(row.error(format!("{what} is too thin to hold the centre of any cell"), &remedy));
    }
    Ok(runs)
}

fn is_a_room(numbers: &Numbers, row: &Row) -> bool {
    let has = |name| numbers.table.get(row, name).is_some();
    (has("x") || has("y")) && !["row1", "col1", "x1", "y1", "points"].into_iter().any(has)
}

/// A zone's shape, as it was given.
pub(crate) enum Outline {
    /// The one that holds this cell.
    Room(Cell),
    Rectangle(Bounds),
    Polygon(Vec<Point>),
}

pub(super) fn outline(numbers: &Numbers, row: &Row, what: &str) -> Result<Outline, InputError> {
    if is_a_room(numbers, row) {
        return cell_of_room(numbers, row, what).map(Outline::Room);
    }
    let [_, _, yaw] = numbers.plan.origin;
    let has = |name| numbers.table.get(row, name).is_some();
    if has("points") || (has("x1") && yaw != 0.0) {
        return corners(numbers, row, what).map(|(corners, _)| Outline::Polygon(corners));
    }
    let ends = cells(numbers, row, what)?.into_iter().flat_map(|run| [run.start, run.end - 1]);
    let bounds = Bounds::around(ends.map(|place| numbers.plan.floor.cell_at(place)));
    Ok(Outline::Rectangle(bounds.expect("a zone holds a cell")))
}

fn cell_of_room(numbers: &Numbers, row: &Row, what: &str) -> Result<Cell, InputError> {
    let plan = numbers.plan;
    let x = numbers.table.require(row, "x", what)?;
    let y = numbers.table.require(row, "y", what)?;
    let (down, across) = plan.coordinates(metres(numbers, x)?, metres(numbers, y)?).unwrap_or_default();
    plan.require_floor(&format!("the point of {what}"), down, across).map_err(|error| x.blame(error))
}

fn room(numbers: &Numbers, row: &Row, what: &str) -> Result<Vec<Range<usize>>, InputError> {
    let runs = numbers.plan.room_at(cell_of_room(numbers, row, what)?);
    if runs.is_empty() {
        let x = numbers.table.require(row, "x", what)?;
        return Err(x.blame(InputError::new(format!("the point of {what} is in a door"), "move it into the room")));
    }
    Ok(runs)
}

fn extent(plan: &Plan) -> String {
    let [left, bottom, yaw] = plan.origin;
    let cells =
        format!("it has {} and {}, counted from 0", counted(plan.rows(), "row"), counted(plan.cols(), "column"));
    match plan.scale() {
        Some(scale) if yaw == 0.0 => {
            let right = left + plan.cols() as f64 * scale;
            let top = bottom + plan.rows() as f64 * scale;
            format!("{cells}; x runs from {left:.2} to {right:.2} m, and y upward from {bottom:.2} to {top:.2} m")
        }
        _ => cells,
    }
}

/// The shape's corners, and how many cells they may lie beyond the outermost centres.
fn corners(numbers: &Numbers, row: &Row, what: &str) -> Result<(Vec<Point>, f64), InputError> {
    // A page's size is rounded to whole cells, so a position on its edge may be a little off the plan.
    const OVERHANG: f64 = 1.5;
    let table = numbers.table;
    let in_cells = ["row1", "col1", "row2", "col2"].map(|name| table.get(row, name));
    let in_metres = ["x1", "y1", "x2", "y2"].map(|name| table.get(row, name));
    let rectangle = |[a1, b1, a2, b2]: [f64; 4]| [[a1, b1], [a1, b2], [a2, b2], [a2, b1]];
    let point = |[x, y]: Point| {
        let (up, across) = numbers.plan.offsets(x, y).unwrap_or_default();
        [numbers.plan.rows() as f64 - up - 0.5, across - 0.5]
    };
    match (in_cells, in_metres, table.get(row, "points")) {
        ([Some(row1), Some(col1), Some(row2), Some(col2)], [None, None, None, None], None) => {
            let sides = [whole_cells(row1)?, whole_cells(col1)?, whole_cells(row2)?, whole_cells(col2)?];
            Ok((rectangle(sides).to_vec(), 0.0))
        }
        ([None, None, None, None], [Some(x1), Some(y1), Some(x2), Some(y2)], None) => {
            let sides = [metres(numbers, x1)?, metres(numbers, y1)?, metres(numbers, x2)?, metres(numbers, y2)?];
            Ok((rectangle(sides).map(point).to_vec(), OVERHANG))
        }
        ([None, None, None, None], [None, None, None, None], Some(points)) => {
            Ok((positions(points)?.into_iter().map(point).collect(), OVERHANG))
        }
        _ => {
            let remedy = "give all of row1,col1,row2,col2, or all of x1,y1,x2,y2, or points, or a room's x and y, and nothing of the others";
            Err(row.error(format!("{what} does not have one whole shape"), remedy))
        }
    }
}

/// `1 2; 5 2; 5 6`, where a number may have a decimal comma, or `1,2 5,2 5,6`. Brackets are passed over.
fn positions(field: Field) -> Result<Vec<Point>, InputError> {
    let text = field.text.replace(['(', ')', '[', ']'], " ");
    let mut figures = Vec::new();
    let is_in_pairs = text.contains([';', '|']);
    for part in text.split([';', '|']).filter(|part| !part.trim().is_empty()) {
        let words: Vec<&str> = part.split_whitespace().map(|word| word.trim_matches(',')).collect();
        let has_decimal_commas = is_in_pairs && words.len() == 2;
        let split = words.into_iter().flat_map(|word| word.split(move |symbol| symbol == ',' && !has_decimal_commas));
        figures.push(Vec::from_iter(split.filter(|figure| !figure.is_empty())));
    }
    let in_metres = |figure: &str| {
        let length = Length::signed(figure).map(|length| Length { unit: length.unit.or(field.unit), ..length })?;
        length.in_metres().filter(|_| !(length.has_short_unit() && grouping_mark(figure).is_some()))
    };
    let are_paired = !is_in_pairs || figures.iter().all(|pair| pair.len() == 2);
    let numbers: Option<Vec<f64>> = figures.concat().into_iter().map(in_metres).collect();
    match numbers.as_deref().map(<[f64]>::as_chunks) {
        Some((corners, [])) if are_paired && (3..=MOST_CORNERS).contains(&corners.len()) => Ok(corners.to_vec()),
        _ => {
            Err(field
                .refusal("a polygon", &format!("give x and y of 3 to {MOST_CORNERS} corners, as in 1 2; 5 2; 5 6.5")))
        }
    }
}

fn filled(corners: &[Point], plan: &Plan) -> Vec<Range<usize>> {
    let top = corners.iter().map(|corner| corner[0]).fold(f64::MAX, f64::min);
    let bottom = corners.iter().map(|corner| corner[0]).fold(0.0, f64::max);
    let mut runs = Vec::new();
    for row in top as usize..plan.rows().min(bottom as usize + 2) {
        let columns = |[left, right]: Point| {
            let end = (right + LEEWAY + 1.0).min(plan.cols() as f64);
            ((left - LEEWAY).ceil() as u32, end as u32)
        };
        let start = row * plan.cols();
        let spans = united(
            stretches(corners, row as f64).into_iter().map(columns).filter(|(first, end)| first < end).collect(),
        );
        runs.extend(spans.into_iter().map(|(first, end)| start + first as usize..start + end as usize));
    }
    runs
}

/// Where the level line at `down` is inside the polygon, by the even-odd rule, or on a level edge of it.
fn stretches(corners: &[Point], down: f64) -> Vec<Point> {
    let mut crossings = Vec::new();
    let mut on_edges = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if (from[0] - down).abs() <= LEEWAY {
            let other = if (to[0] - down).abs() <= LEEWAY { to[1] } else { from[1] };
            on_edges.push([from[1].min(other), from[1].max(other)]);
        }
        if (from[0] < down) != (to[0] < down) {
            crossings.push(from[1] + (to[1] - from[1]) * (down - from[0]) / (to[0] - from[0]));
        }
    }
    crossings.sort_by(f64::total_cmp);
    on_edges.extend(crossings.as_chunks().0);
    on_edges
}
