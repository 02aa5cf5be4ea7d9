//! What a camera's picture will show: the walls, the zones, and a person in each zone.
//!
//! Each pixel is a ray. Rays of one bearing cross the same cells, so those are walked once for each of some thousands of
//! bearings, and a pixel only compares its slope with what stands there. Lengths are in metres.

mod rays;
mod stage;

use super::cameras::LONGEST_NAME;
use super::lettering::as_label;
use super::palette::{self, Colour, mixed};
use super::png::data_url;
use crate::cameras::quote::{Fixture, Job, Kind};
use crate::grid::{Cell, Grid};
use rays::{Ray, Rays};
use stage::Stage;

/// More people than this would hide the room.
const MOST_PEOPLE: usize = 24;

pub(crate) struct SimulatedView {
    /// As a data URL.
    pub picture: String,
    pub labels: Vec<Label>,
    /// What had to be assumed to draw it, as the end of a sentence.
    pub caveat: &'static str,
}

pub(crate) struct Label {
    pub text: String,
    /// The top of its person's head, as shares of the picture from its left and its top.
    pub at: [f64; 2],
}

/// Stands in the middle of a zone, and faces the camera.
struct Person {
    zone: usize,
    east: f64,
    north: f64,
    colour: Colour,
}

impl Person {
    /// How far off the ray meets the person, and in what colour.
    fn meet(&self, ray: Ray, eye: f64) -> Option<(f64, Colour)> {
        const SKIN: Colour = [226, 180, 146];
        let away = self.east * ray.east + self.north * ray.north;
        let aside = (self.east * ray.north - self.north * ray.east).abs();
        let up = eye + away * ray.slope;
        let colour = match up {
            _ if away <= 0.0 => None,
            0.0..0.85 => (0.02..0.18).contains(&aside).then_some(palette::WALL),
            0.85..1.42 => (aside < 0.25).then_some(self.colour),
            1.42..1.52 => (aside < 0.25 - 2.0 * (up - 1.42)).then_some(self.colour),
            _ => ((aside / 0.09).powi(2) + ((up - 1.63) / 0.12).powi(2) < 1.0).then_some(SKIN),
        };
        Some((away, colour?))
    }
}

impl SimulatedView {
    pub fn new(job: &Job, fixture: &Fixture) -> Self {
        let pose = job.pose_of(fixture);
        let rays = Rays::new(pose, fixture.camera.heading().unwrap_or(0.0));
        let eye = pose.height.unwrap_or(job.target);
        let from = fixture.camera.cell();
        let mut stage = Stage::new(job, from, eye);
        let people = people(job, from, &mut stage);
        let mut heads: Vec<Option<Cell>> = vec![None; people.len()];
        let mut pixels = Grid::filled(rays.rows, rays.cols, palette::INK);
        for place in 0..pixels.values().len() {
            let pixel = pixels.cell_at(place);
            let Some(ray) = rays.through(pixel) else { continue };
            let (mut nearest, mut colour) = stage.meet(ray);
            let mut met = None;
            for (number, person) in people.iter().enumerate() {
                if let Some(meeting) = person.meet(ray, eye).filter(|&(away, _)| away < nearest) {
                    (nearest, colour) = meeting;
                    met = Some(number);
                }
            }
            if let Some(number) = met {
                heads[number].get_or_insert(pixel);
            }
            // A little haze gives depth.
            pixels[pixel] = mixed(colour, [225, 228, 232], (nearest.min(40.0) as f32).round() / 100.0);
        }
        let mut labels = Vec::new();
        for (person, head) in people.iter().zip(heads) {
            let Some(head) = head else { continue };
            let at = [head.col() as f64 / rays.cols as f64, (head.row() as f64 / rays.rows as f64).max(0.08)];
            labels.push(Label { text: as_label(&job.zones[person.zone].name, LONGEST_NAME), at });
        }
        Self { picture: data_url(&pixels), labels, caveat: rays.caveat }
    }
}

/// Those of the nearest zones that no wall hides.
fn people(job: &Job, from: Cell, stage: &mut Stage) -> Vec<Person> {
    let mut people = Vec::new();
    for (number, zone) in job.zones.iter().enumerate() {
        let colour = match zone.kind {
            Kind::Watch(_) => palette::BLUE,
            Kind::Private => palette::ALARM,
            Kind::Mask => palette::OBSTACLE,
            _ => continue,
        };
        let middle = &zone.runs[zone.runs.len() / 2];
        let cell = job.grounds.cell_at(middle.start.midpoint(middle.end - 1));
        let (down, across) = from.offset_to(cell);
        let person = Person { zone: number, east: across as f64 * job.scale, north: -down as f64 * job.scale, colour };
        if job.plan.floor[cell] && cell != from && stage.is_before_the_wall(person.east, person.north) {
            people.push(person);
        }
    }
    people.sort_by(|a, b| libm::hypot(a.east, a.north).total_cmp(&libm::hypot(b.east, b.north)));
    people.truncate(MOST_PEOPLE);
    people
}
