//! A seeded building whose true floor is known. All sizes are in metres, with y downward.

use gridcover_base::run::Random;
use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

/// A straight piece of wall, by its centre line.
#[derive(Clone, Copy)]
pub struct Wall {
    pub line: Line,
    pub thickness: f64,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Filling {
    Nothing,
    Window,
    /// With the side that it opens to, as 1 or -1.
    Door(f64),
    DoubleDoor(f64),
}

#[derive(Clone, Copy)]
pub struct Opening {
    pub gap: Wall,
    pub filling: Filling,
}

pub struct Building {
    pub size: Vec2,
    /// The outer wall's centre line, clockwise.
    pub outline: Vec<Point>,
    pub outer_thickness: f64,
    pub walls: Vec<Wall>,
    pub openings: Vec<Opening>,
    pub rooms: Vec<Rect>,
    pub columns: Vec<Rect>,
    pub tables: Vec<Rect>,
}

pub fn between(random: &mut Random, least: f64, most: f64) -> f64 {
    least + (most - least) * random.below(1001) as f64 / 1000.0
}

impl Wall {
    pub fn way(&self) -> Vec2 {
        (self.line.p1 - self.line.p0).normalize()
    }

    pub fn corners(&self) -> [Point; 4] {
        let aside = self.way().turn_90() * (self.thickness / 2.0);
        [self.line.p0 - aside, self.line.p1 - aside, self.line.p1 + aside, self.line.p0 + aside]
    }

    /// How far `point` is outside it, along or across. It is negative within.
    pub fn clearance(&self, point: Point) -> f64 {
        let offset = point - self.line.midpoint();
        let along = self.way().dot(offset).abs() - self.line.length() / 2.0;
        along.max(self.way().cross(offset).abs() - self.thickness / 2.0)
    }

    fn part(&self, from: f64, to: f64) -> Self {
        Self { line: Line::new(self.line.p0 + self.way() * from, self.line.p0 + self.way() * to), ..*self }
    }
}

impl Building {
    pub fn new(random: &mut Random) -> Self {
        let size = Vec2::new(between(random, 8.0, 18.0), between(random, 6.0, 12.0));
        let mut outline = vec![Point::ZERO, Point::new(size.x, 0.0), size.to_point(), Point::new(0.0, size.y)];
        if random.percent(40) {
            let cut = Vec2::new(between(random, 1.0, 1.8), between(random, 1.0, 1.8));
            outline.splice(..1, [Point::new(0.0, cut.y), Point::new(cut.x, 0.0)]);
        }
        let mut building = Self {
            size,
            outline,
            outer_thickness: between(random, 0.22, 0.45),
            walls: Vec::new(),
            openings: Vec::new(),
            rooms: Vec::new(),
            columns: Vec::new(),
            tables: Vec::new(),
        };
        let mut partitions = Vec::new();
        building.divide(Rect::from_origin_size(Point::ZERO, size.to_size()), &mut partitions, random);
        let junctions: Vec<Point> = partitions.iter().flat_map(|wall| [wall.line.p0, wall.line.p1]).collect();
        for side in 0..building.outline.len() {
            let line = Line::new(building.outline[side], building.outline[(side + 1) % building.outline.len()]);
            let wall = Wall { line, thickness: building.outer_thickness };
            let is_square = line.p0.x == line.p1.x || line.p0.y == line.p1.y;
            let overlap = wall.thickness * if is_square { 0.5 } else { 0.2 };
            let mut fillings = vec![Filling::Window; (line.length() / 5.0) as usize];
            if side == building.outline.len() - 2 {
                fillings.insert(0, Filling::Door(random.pick(&[-1.0, 1.0])));
            }
            building.pierce(wall.part(-overlap, line.length() + overlap), &fillings, &junctions, random);
        }
        for partition in partitions {
            let side = random.pick(&[-1.0, 1.0]);
            let filling =
                random.pick(&[Filling::Door(side), Filling::Door(side), Filling::DoubleDoor(side), Filling::Nothing]);
            building.pierce(partition, &[filling], &junctions, random);
        }
        building.furnish(random);
        building
    }

    fn divide(&mut self, room: Rect, partitions: &mut Vec<Wall>, random: &mut Random) {
        const NARROWEST: f64 = 2.8;
        let longest = room.size().max_side();
        if longest < 2.0 * NARROWEST || (longest < 8.0 && random.percent(40)) {
            return self.rooms.push(room);
        }
        let cut = between(random, NARROWEST, longest - NARROWEST);
        let (first, second) = match room.width() > room.height() {
            true => (Rect { x1: room.x0 + cut, ..room }, Rect { x0: room.x0 + cut, ..room }),
            false => (Rect { y1: room.y0 + cut, ..room }, Rect { y0: room.y0 + cut, ..room }),
        };
        partitions.push(Wall {
            line: Line::new(second.origin(), (first.x1, first.y1)),
            thickness: between(random, 0.11, 0.2),
        });
        self.divide(first, partitions, random);
        self.divide(second, partitions, random);
    }

    /// Adds `wall`, with those of the openings that find room between the `junctions` and the other openings.
    fn pierce(&mut self, wall: Wall, fillings: &[Filling], junctions: &[Point], random: &mut Random) {
        let length = wall.line.length();
        let mut gaps: Vec<[f64; 2]> = Vec::new();
        for &filling in fillings {
            let width = match filling {
                Filling::Door(_) => between(random, 0.75, 1.05),
                Filling::Nothing => between(random, 0.9, 1.3),
                _ => between(random, 1.4, 1.8),
            };
            for _ in 0..20 {
                let start = between(random, 0.6, length - 0.6 - width);
                let gap = wall.part(start, start + width);
                let is_clear = junctions.iter().all(|&junction| gap.clearance(junction) > 0.3)
                    && self.openings.iter().all(|other| other.gap.line.midpoint().distance(gap.line.midpoint()) > 2.5);
                if is_clear && self.depth(gap.line.midpoint()) > -0.1 && gap.line.midpoint().distance(Point::ZERO) > 3.0
                {
                    gaps.push([start, start + width]);
                    self.openings.push(Opening { gap, filling });
                    break;
                }
            }
        }
        gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let ends: Vec<f64> = [0.0].into_iter().chain(gaps.concat()).chain([length]).collect();
        self.walls.extend(ends.as_chunks().0.iter().map(|&[from, to]| wall.part(from, to)));
    }

    fn furnish(&mut self, random: &mut Random) {
        let column = between(random, 0.3, 0.6);
        for room in self.rooms.iter().filter(|room| room.size().min_side() > 4.4) {
            let spot = room.center() + (0.0, 0.5);
            if random.percent(60) {
                self.columns.push(Rect::from_center_size(spot, (column, column)));
            } else {
                self.tables.push(Rect::from_center_size(spot, (1.6, 0.8)));
            }
        }
    }

    /// How far `point` is within the outer wall's centre line. It is negative outside.
    pub fn depth(&self, point: Point) -> f64 {
        let sides = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        sides.map(|(&from, &to)| (to - from).normalize().cross(point - from)).fold(f64::INFINITY, f64::min)
    }

    /// Points all along the walls' centre lines, but for their ends.
    pub fn points_in_walls(&self) -> impl Iterator<Item = Point> {
        self.walls.iter().flat_map(|wall| {
            let steps = (wall.line.length() / 0.25) as usize;
            (1..steps).map(move |step| wall.line.eval(step as f64 / steps as f64))
        })
    }
}
