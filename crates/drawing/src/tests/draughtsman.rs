//! Draws a [`Building`] on a sheet, in one of the ways that people do.

use std::fmt::Write;

use gridcover_base::run::Random;
use kurbo::{Affine, Arc, BezPath, Circle, Line, ParamCurve, Point, Rect, Shape, Size, Vec2};

use super::building::{Building, Filling, Opening, Wall, between};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Style {
    Solid,
    Hollow,
    Hatched,
    Grey,
    SingleLines,
}

pub const STYLES: [Style; 5] = [Style::Solid, Style::Hollow, Style::Hatched, Style::Grey, Style::SingleLines];

/// In metres, at the building's size.
const PEN: f64 = 0.018;

pub struct Drawn {
    pub page: Size,
    /// Takes the building's points to the page's.
    pub place: Affine,
    /// Each with its layer, and its fill or else its pen.
    shapes: Vec<(&'static str, BezPath, Result<&'static str, f64>)>,
    texts: Vec<(Point, &'static str)>,
}

impl Drawn {
    pub fn new(building: &Building, style: Style, random: &mut Random) -> Self {
        let turn = Affine::rotate(if random.percent(25) { between(random, -0.7, 0.7) } else { 0.0 });
        let bounds = turn.transform_rect_bbox(Rect::from_origin_size(Point::ZERO, building.size.to_size()));
        let has_frame = random.percent(60);
        let margin = between(random, 3.0, 4.0);
        let page = bounds.inflate(margin, margin).size() + Size::new(if has_frame { 4.0 } else { 0.0 }, 0.0);
        let place = turn.then_translate(Vec2::new(margin, margin) - bounds.origin().to_vec2());
        let mut drawn = Self { page, place, shapes: Vec::new(), texts: Vec::new() };
        drawn.walls(building, style, random);
        for opening in &building.openings {
            drawn.opening(opening, style);
        }
        for room in &building.rooms {
            drawn.texts.push((place * (room.center() - (0.4, 0.3)), random.pick(&["HALL", "Office", "STORE"])));
        }
        // Among single lines, nothing tells a table or a dimension from a wall.
        if style != Style::SingleLines {
            for table in &building.tables {
                drawn.stroke("furniture", table, PEN);
            }
            drawn.dimensions(building);
        }
        if has_frame {
            drawn.frame(random);
        }
        drawn
    }

    fn stroke(&mut self, layer: &'static str, shape: &impl Shape, pen: f64) {
        self.shapes.push((layer, self.place * shape.to_path(0.001), Err(pen)));
    }

    fn fill(&mut self, shape: &impl Shape, colour: &'static str) {
        self.shapes.push(("walls", self.place * shape.to_path(0.001), Ok(colour)));
    }

    fn walls(&mut self, building: &Building, style: Style, random: &mut Random) {
        let pen = random.pick(&[PEN, 2.0 * PEN]);
        let is_round = random.percent(50);
        let fill = match style {
            Style::Solid => Some("black"),
            Style::Grey => Some(random.pick(&["#aaa", "#ccc"])),
            _ => None,
        };
        for column in &building.columns {
            let shape = if is_round {
                Circle::new(column.center(), column.width() / 2.0).to_path(0.001)
            } else {
                column.to_path(0.0)
            };
            if let Some(colour) = fill {
                self.fill(&shape, colour);
            }
            self.stroke("walls", &shape, pen);
        }
        for wall in building.walls.iter().filter(|_| fill.is_some()) {
            let corners = wall.corners();
            let mut outline = BezPath::new();
            outline.move_to(corners[3]);
            for corner in corners {
                outline.line_to(corner);
            }
            self.fill(&outline, fill.unwrap());
        }
        for (number, wall) in building.walls.iter().enumerate() {
            if style == Style::SingleLines {
                self.lines_where(wall.line, pen, |point| building.depth(point) > -0.006);
                continue;
            }
            let is_face = |point: Point| {
                building.walls.iter().enumerate().all(|(other, wall)| other == number || wall.clearance(point) > -0.001)
            };
            let corners = wall.corners();
            for side in 0..4 {
                self.lines_where(Line::new(corners[side], corners[(side + 1) % 4]), pen, is_face);
            }
            let slant = (wall.way() + wall.way().turn_90()) * wall.thickness;
            for step in (0..(wall.line.length() / 0.15) as usize).filter(|_| style == Style::Hatched) {
                let middle = wall.line.p0 + wall.way() * (0.15 * step as f64);
                self.lines_where(Line::new(middle - slant, middle + slant), PEN, |point| wall.clearance(point) < 0.0);
            }
        }
    }

    /// Draws the stretches of `line` that are `wanted`.
    fn lines_where(&mut self, line: Line, pen: f64, is_wanted: impl Fn(Point) -> bool) {
        let steps = (line.length() / 0.005) as usize;
        let points = Vec::from_iter((0..=steps).map(|step| line.eval(step as f64 / steps as f64)));
        for stretch in points.split(|&point| !is_wanted(point)).filter(|stretch| stretch.len() > 1) {
            self.stroke("walls", &Line::new(stretch[0], stretch[stretch.len() - 1]), pen);
        }
    }

    fn opening(&mut self, &Opening { gap, filling }: &Opening, style: Style) {
        let Wall { line, thickness } = gap;
        let thickness = if style == Style::SingleLines { 0.0 } else { thickness };
        let across = gap.way().turn_90();
        let mut leaf = |hinge: Point, way: Vec2, width: f64, side: f64| {
            let hinge = hinge + across * (side * thickness / 2.0);
            self.stroke("doors", &Line::new(hinge, hinge + across * (side * width)), PEN);
            let sweep = std::f64::consts::FRAC_PI_2 * way.cross(across * side);
            self.stroke("doors", &Arc::new(hinge, (width, width), way.atan2(), sweep, 0.0), PEN);
        };
        match filling {
            Filling::Nothing => {}
            Filling::Door(side) => leaf(line.p0, gap.way(), line.length(), side),
            Filling::DoubleDoor(side) => {
                leaf(line.p0, gap.way(), line.length() / 2.0, side);
                leaf(line.p1, -gap.way(), line.length() / 2.0, side);
            }
            Filling::Window => {
                for share in [-0.5, 0.0, 0.5] {
                    self.stroke("windows", &(line + across * (share * thickness)), PEN);
                }
            }
        }
    }

    /// Two rows above the building.
    fn dimensions(&mut self, building: &Building) {
        let width = building.size.x;
        for height in [-1.4, -1.9] {
            self.stroke("dimensions", &Line::new((-0.15, height), (width + 0.15, height)), PEN);
            self.texts.push((self.place * Point::new(width / 3.0, height - 0.1), "4200"));
        }
        for across in [0.0, width] {
            self.stroke("dimensions", &Line::new((across, -0.45), (across, -2.05)), PEN);
        }
    }

    fn frame(&mut self, random: &mut Random) {
        let pen = random.pick(&[PEN, 0.05, 0.07]);
        let border = Rect::from_origin_size(Point::ZERO, self.page).inflate(-0.5, -0.5);
        let inset = random.pick(&[0.0, 0.3]);
        let top = random.pick(&[border.y0 + inset, border.y1 - 5.0]);
        let block = Rect::new(border.x1 - 4.0, top, border.x1 - inset, border.y1 - inset);
        let mut rules = vec![border.to_path(0.0), block.to_path(0.0)];
        for (row, text) in ["PROJECT: Workshop", "Ground floor plan", "Scale 1:100  A101"].into_iter().enumerate() {
            let y = block.y1 - 1.2 * (row + 1) as f64;
            rules.push(Line::new((block.x0, y), (block.x1, y)).to_path(0.0));
            self.texts.push((Point::new(block.x0 + 0.2, y + 0.7), text));
        }
        self.shapes.extend(rules.into_iter().map(|rule| ("sheet", rule, Err(pen))));
    }

    /// With a unit of a metre.
    pub fn to_svg(&self, has_layers: bool) -> String {
        let Size { width, height } = self.page;
        let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">"#);
        for (layer, path, paint) in &self.shapes {
            let name = if has_layers { format!(r#" id="{layer}""#) } else { String::new() };
            let paint = match paint {
                Ok(colour) => format!(r#"fill="{colour}""#),
                Err(pen) => format!(r#"fill="none" stroke="black" stroke-width="{pen}""#),
            };
            write!(svg, r#"<g{name}><path d="{}" {paint}/></g>"#, path.to_svg()).unwrap();
        }
        for (at, text) in &self.texts {
            write!(svg, r#"<text x="{}" y="{}" font-size="0.3">{text}</text>"#, at.x, at.y).unwrap();
        }
        svg + "</svg>"
    }
}
