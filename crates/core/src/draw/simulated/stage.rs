//! The floor, the walls and the obstacles round a camera, as its rays meet them. Lengths are in metres.

use std::f64::consts::TAU;

use super::rays::Ray;
use crate::cameras::quote::{Ground, Job};
use crate::draw::palette::{self, Colour, mixed};
use crate::grid::Cell;

/// So many bearings are walked. That is finer than a pixel of any but the narrowest lens.
const BEARINGS: usize = 16_384;

/// A plan gives no heights for these, so they are only drawn so.
const LOWEST_CEILING: f64 = 2.7;
const DOOR_HEIGHT: f64 = 2.05;

const SKY: Colour = [244, 246, 249];
const PLASTER: Colour = [214, 208, 198];
const WOOD: Colour = [170, 120, 84];

/// Something that stands across a bearing, from `near` to `far`.
#[derive(Clone, Copy)]
struct Block {
    near: f64,
    far: f64,
    top: f64,
    colour: Colour,
    /// Its face looks north or south, and is drawn darker.
    is_shaded: bool,
}

pub(super) struct Stage<'a> {
    job: &'a Job,
    from: Cell,
    eye: f64,
    /// What stands along each bearing that has been walked, nearest first.
    blocks: Vec<Option<Vec<Block>>>,
}

impl<'a> Stage<'a> {
    pub fn new(job: &'a Job, from: Cell, eye: f64) -> Self {
        Self { job, from, eye, blocks: vec![None; BEARINGS] }
    }

    pub fn is_before_the_wall(&mut self, east: f64, north: f64) -> bool {
        let away = libm::hypot(east, north);
        self.along(east, north).iter().all(|block| block.top.is_finite() || block.near > away)
    }

    fn along(&mut self, east: f64, north: f64) -> &[Block] {
        let bearing = (libm::atan2(east, north).rem_euclid(TAU) / TAU * BEARINGS as f64) as usize % BEARINGS;
        let (job, from) = (self.job, self.from);
        self.blocks[bearing].get_or_insert_with(|| walk(job, from, (bearing as f64 + 0.5) / BEARINGS as f64 * TAU))
    }

    /// How far off the ray meets something, and in what colour.
    pub fn meet(&mut self, ray: Ray) -> (f64, Colour) {
        let eye = self.eye;
        let ceiling = LOWEST_CEILING.max(eye + 0.2);
        let to_floor = if ray.slope < 0.0 { -eye / ray.slope } else { f64::INFINITY };
        for block in self.along(ray.east, ray.north).iter().take_while(|block| block.near < to_floor) {
            let up = eye + block.near * ray.slope;
            if up <= block.top {
                let face = match block.colour {
                    _ if up > ceiling && block.top.is_infinite() => return (f64::INFINITY, SKY),
                    WOOD if up > DOOR_HEIGHT => PLASTER,
                    colour => colour,
                };
                return (block.near, mixed(face, palette::INK, if block.is_shaded { 0.22 } else { 0.08 }));
            }
            if eye + block.far * ray.slope <= block.top {
                return ((block.top - eye) / ray.slope, mixed(block.colour, palette::WHITE, 0.25));
            }
        }
        if to_floor.is_finite() {
            (to_floor, self.floor_at(ray.east * to_floor, ray.north * to_floor))
        } else {
            (to_floor, SKY)
        }
    }

    /// Chequered in squares of a metre.
    fn floor_at(&self, east: f64, north: f64) -> Colour {
        let job = self.job;
        let step = [-north, east].map(|metres| (metres / job.scale).round().clamp(-1e9, 1e9) as i64);
        let Some(cell) = job.grounds.shifted(self.from, (step[0], step[1])) else { return palette::BEYOND };
        let colour = match job.grounds[cell] {
            Ground::Watched(1..) => palette::OVERLAP,
            Ground::Private => palette::PRIVATE,
            Ground::Masked => palette::GRID,
            Ground::Glass => palette::GLASS,
            _ => [236, 234, 228],
        };
        let squares = |line: usize, own: f64| ((line as f64 + 0.5) * job.scale + own).floor() as i64;
        let is_dark = (squares(self.from.row(), -north) + squares(self.from.col(), east)) % 2 == 0;
        mixed(colour, palette::INK, if is_dark { 0.06 } else { 0.0 })
    }
}

/// From cell to cell along a `bearing` in radians, up to the first wall or the plan's edge.
fn walk(job: &Job, from: Cell, bearing: f64) -> Vec<Block> {
    let (east, north) = libm::sincos(bearing);
    let steps = [(if north > 0.0 { -1 } else { 1 }, 0), (0, if east > 0.0 { 1 } else { -1 })];
    let pitches = [north, east].map(|part| job.scale / part.abs());
    let mut crossings = pitches.map(|pitch| pitch / 2.0);
    let mut blocks: Vec<Block> = Vec::new();
    let mut cell = from;
    loop {
        let axis = usize::from(crossings[1] < crossings[0]);
        let near = crossings[axis];
        crossings[axis] += pitches[axis];
        let far = crossings[0].min(crossings[1]);
        let next = job.grounds.shifted(cell, steps[axis]);
        let (top, colour) = match next.map(|next| (job.grounds[next], job.plan.is_shut_door(next))) {
            None if !job.plan.is_edge_a_wall() => return blocks,
            None | Some((Ground::Wall, _)) => (f64::INFINITY, PLASTER),
            Some((ground @ Ground::Obstacle(_), _)) => (job.top(ground), palette::OBSTACLE),
            Some((_, true)) => (f64::INFINITY, WOOD),
            Some(_) => (0.0, PLASTER),
        };
        match blocks.last_mut() {
            Some(last) if last.far == near && last.top == top => last.far = far,
            _ if top > 0.0 => blocks.push(Block { near, far, top, colour, is_shaded: axis == 0 }),
            _ => {}
        }
        match next {
            Some(next) if top.is_finite() => cell = next,
            _ => return blocks,
        }
    }
}
