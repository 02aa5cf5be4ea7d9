//! Seeded buildings must read as their true floor, however they are drawn.

use gridcover_base::run::{Random, Run};
use gridcover_grid::Cell;
use kurbo::{ParamCurve, Point};

use super::building::{Building, Filling, between};
use super::draughtsman::{Drawn, STYLES, Style};
use crate::greys::resized;
use crate::{Drawing, Format, Options, PageSize, read_drawing};

/// In metres: how far a wall's face may be from where it was drawn.
const SLACK: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Medium {
    Vectors,
    Layers,
    Pixels,
}

fn read(drawn: &Drawn, medium: Medium, random: &mut Random) -> (Drawing, Vec<String>) {
    let scale = |page: PageSize| Ok(drawn.page.width / page.width);
    let options = Options { scale: Some(&scale), ..Options::default() };
    let svg = drawn.to_svg(medium == Medium::Layers);
    let (bytes, format) = if medium == Medium::Pixels {
        let sheet = crate::svg::read(svg.as_bytes(), None, &Run::new()).unwrap().value;
        let pixel = between(random, 0.012, 0.028);
        let [rows, cols] = [drawn.page.height, drawn.page.width].map(|length| (length / pixel) as usize);
        let finer = crate::render::Viewport { area: sheet.page, rows: 2 * rows, cols: 2 * cols };
        let greys = resized(&sheet.as_shown(finer, &Run::new()).unwrap().map(|[red, ..]| red), rows, cols);
        ([format!("P5 {cols} {rows} 255\n").as_bytes(), greys.values()].concat(), Format::Image)
    } else {
        (svg.into_bytes(), Format::Svg)
    };
    let parsed = read_drawing(&bytes, format, &options, &Run::new()).unwrap();
    (parsed.value, parsed.warnings.to_vec())
}

/// What is wrong with the reading.
fn faults(building: &Building, drawn: &Drawn, style: Style, reading: &Drawing) -> Vec<String> {
    let Drawing { floor, doors, cell: side, .. } = reading;
    let top = drawn.page.height - floor.rows() as f64 * side;
    let from_page = drawn.place.inverse();
    let point_of =
        |cell: Cell| from_page * Point::new((cell.col() as f64 + 0.5) * side, top + (cell.row() as f64 + 0.5) * side);
    let cells_round = |point: Point, reach: i64| {
        let at = drawn.place * point;
        let middle = Cell::new(((at.y - top) / side) as usize, (at.x / side) as usize);
        (-reach..=reach)
            .flat_map(move |down| (-reach..=reach).filter_map(move |across| floor.shifted(middle, (down, across))))
    };
    let is_surely_floor = |point: Point| {
        building.depth(point) > building.outer_thickness / 2.0 + SLACK
            && building.walls.iter().all(|wall| wall.clearance(point) > SLACK)
            && building.columns.iter().all(|column| !column.inflate(SLACK, SLACK).contains(point))
    };
    let is_surely_outside = |point: Point| building.depth(point) < -building.outer_thickness / 2.0 - SLACK;
    let lost = floor.find(|is_floor| !is_floor).filter(|&cell| is_surely_floor(point_of(cell))).count();
    let gained = floor.find(|is_floor| is_floor).filter(|&cell| is_surely_outside(point_of(cell))).count();
    let reach = if style == Style::SingleLines { 2 } else { 1 };
    let solids = building.points_in_walls().chain(building.columns.iter().map(|column| column.center()));
    let breaches = solids.filter(|&point| cells_round(point, reach).all(|cell| floor[cell])).count();
    let true_doors =
        building.openings.iter().filter(|opening| matches!(opening.filling, Filling::Door(_) | Filling::DoubleDoor(_)));
    let has_door = |point: Point| cells_round(point, 6).any(|cell| doors[cell]);
    let missed = true_doors
        .clone()
        .filter(|door| ![0.2, 0.8].into_iter().all(|share| has_door(door.gap.line.eval(share))))
        .count();
    let is_in_a_door = |cell: Cell| true_doors.clone().any(|door| door.gap.clearance(point_of(cell)) < 0.3);
    let false_doors = doors.find(|is_door| is_door).filter(|&cell| !is_in_a_door(cell)).count();
    let counts = [
        (lost, 12, "cells of floor lost"),
        (gained, 12, "cells of floor outside"),
        (breaches, 0, "points of wall missing"),
        (missed, 0, "doors missed"),
        (false_doors, 0, "cells of false doors"),
        (reading.parts.len(), 1, "parts"),
    ];
    counts.iter().filter(|(count, most, _)| count > most).map(|(count, _, what)| format!("{count} {what}")).collect()
}

/// The faults of those of so many buildings that are misread, or are read with a warning.
fn misreadings(buildings: u64) -> Vec<String> {
    let seed = gridcover_base::seeds::seed();
    let run = Run::new();
    let misreading = |number: u64| {
        let random = &mut Random::new(seed, number);
        let building = Building::new(random);
        let style = STYLES[number as usize % STYLES.len()];
        let medium = [Medium::Vectors, Medium::Layers, Medium::Pixels][number as usize % 3];
        let drawn = Drawn::new(&building, style, random);
        let (reading, warnings) = read(&drawn, medium, random);
        let faults = [faults(&building, &drawn, style, &reading), warnings].concat();
        (!faults.is_empty())
            .then(|| format!("building {number}, {style:?} in {medium:?}, {:.4} m wide: {faults:?}", drawn.page.width))
    };
    run.map(Vec::from_iter(0..buildings), misreading).into_iter().flatten().collect()
}

#[test]
fn buildings_are_read_in_every_style_and_medium() {
    // About one in ten has some flaw, so most seeds give a few.
    let misread = misreadings(15);
    assert!(misread.len() <= 5, "{misread:#?}");
}

#[test]
#[ignore = "it takes a minute or two"]
fn hundreds_of_buildings_are_read() {
    let misread = misreadings(300);
    println!("{} misread: {misread:#?}", misread.len());
    assert!(misread.len() <= 45);
}
