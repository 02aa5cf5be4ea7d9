//! The heights of a line of sight, and the obstacles that it may pass over.

use std::sync::{Arc, OnceLock};

use super::{Job, Model};
use crate::cameras::camera::TOLERANCE;
use crate::grid::Grid;

/// In metres: where a line of sight starts, and where it ends. Without heights it runs along the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heights {
    pub mount: f64,
    pub target: f64,
}

impl Heights {
    pub fn drop(self) -> f64 {
        self.mount - self.target
    }
}

impl Job {
    /// A private cell is seen if a point above it is: in so many even steps, up to this many metres.
    pub(super) const PRIVATE_STEPS: usize = 2;
    const PRIVATE_HEIGHT: f64 = 2.0;

    /// A picture that is lower than this many degrees could slip between those points, so it is judged at more of them.
    const NARROW_PICTURE: f64 = 10.0;
    const STEPS_FOR_NARROW_PICTURES: usize = 10;

    /// Makes sure that the pictures of these `models` are judged closely enough for privacy.
    pub fn heed(&mut self, models: &[Arc<Model>]) {
        let narrowest = models.iter().filter_map(|model| model.zooms(2)[0].vfov);
        if narrowest.fold(f64::INFINITY, f64::min) < Self::NARROW_PICTURE {
            self.private_steps = Self::STEPS_FOR_NARROW_PICTURES;
        }
    }

    /// From a camera of this `height` to the targets.
    pub fn sight_line(&self, height: Option<f64>) -> Heights {
        height.map_or(Heights { mount: 0.0, target: 0.0 }, |mount| Heights { mount, target: self.target })
    }

    /// From such a camera to the points that privacy is judged at.
    pub fn private_sight_lines(&self, height: Option<f64>) -> Vec<Heights> {
        let levels =
            (0..=self.private_steps).map(|step| Self::PRIVATE_HEIGHT * step as f64 / self.private_steps as f64);
        match height {
            Some(mount) => levels.map(|target| Heights { mount, target }).collect(),
            None => vec![self.sight_line(None)],
        }
    }

    /// How many of the obstacles' heights the line is above for some of its way.
    fn clearance(&self, heights: Heights) -> usize {
        self.tops.partition_point(|&top| top <= heights.mount.max(heights.target) + TOLERANCE)
    }

    /// The greatest of those heights, or else 0.
    pub fn highest_cleared(&self, heights: Heights) -> f64 {
        self.tops[..self.clearance(heights)].last().copied().unwrap_or(0.0)
    }

    /// The cells that the line may cross, doors aside.
    pub fn see_through(&self, heights: Heights) -> Grid<bool> {
        if self.zones.is_empty() {
            return self.plan.floor.clone();
        }
        let highest = self.highest_cleared(heights);
        self.grounds.map(|ground| self.top(ground) <= highest)
    }
}

/// A value for each set of obstacles that some line of sight clears, made when it is first needed.
pub(crate) struct ByClearance<T>(Vec<OnceLock<T>>);

impl<T> ByClearance<T> {
    pub fn new(job: &Job) -> Self {
        Self((0..=job.tops.len()).map(|_| OnceLock::new()).collect())
    }

    /// `make` gets the cells that the line may cross.
    pub fn get(&self, job: &Job, heights: Heights, make: impl FnOnce(Grid<bool>) -> T) -> &T {
        self.0[job.clearance(heights)].get_or_init(|| make(job.see_through(heights)))
    }
}
