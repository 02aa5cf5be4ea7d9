//! Cuts rows and columns into stretches: the floor between one wall or camera and the next.

use super::Rays;
use super::mount::Mount;
use crate::collections::Lists;
use crate::engine::weighted_csp::{Literal, Model};
use crate::grid::Direction;
use crate::run::{Run, Stop};

/// The stretches that need no list: no camera can see the one, and some camera always sees the other.
pub(super) const UNSEEN: u32 = 0;
pub(super) const SEEN: u32 = 1;

/// What ends a stretch: a wall, or a camera by its number.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mark(u32);

impl Mark {
    pub const WALL: Self = Self(u32::MAX);

    pub fn camera(number: usize) -> Self {
        Self(number as u32)
    }
}

pub(super) struct Stretches<'a> {
    /// For each stretch, the turns that see it.
    pub literals: Lists<Literal>,
    mounts: &'a [Mount],
    /// How many cameras on each side of a stretch are taken into account.
    nearest: usize,
}

impl<'a> Stretches<'a> {
    pub fn new(mounts: &'a [Mount], nearest: usize) -> Self {
        let mut literals = Lists::default();
        for _ in [UNSEEN, SEEN] {
            literals.push([]);
        }
        Self { literals, mounts, nearest }
    }

    /// For each line, the stretch before each of its marks, and the one after the last. The lines run `forward`.
    pub fn cut(&mut self, lines: &Lists<Mark>, forward: Direction, run: &Run) -> Result<Lists<u32>, Stop> {
        let mut by_line = Lists::default();
        let mut stretches = Vec::new();
        let mut cameras = Vec::new();
        for line in lines.iter() {
            for between_walls in line.split(|&mark| mark == Mark::WALL) {
                cameras.clear();
                cameras.extend(between_walls.iter().map(|mark| self.mounts[mark.0 as usize]));
                if cameras.is_empty() {
                    stretches.push(UNSEEN);
                } else if cameras.iter().any(|camera| camera.rays == Rays::Four) {
                    stretches.extend(std::iter::repeat_n(SEEN, cameras.len() + 1));
                } else {
                    let first = self.literals.len() as u32;
                    self.add_gaps(&cameras, forward, run)?;
                    stretches.extend(first..self.literals.len() as u32);
                }
            }
            by_line.push(stretches.drain(..));
        }
        Ok(by_line)
    }

    /// Adds the stretches before, between and after `cameras`, which no wall parts.
    fn add_gaps(&mut self, cameras: &[Mount], forward: Direction, run: &Run) -> Result<(), Stop> {
        let entries = (cameras.len() + 1).saturating_mul(cameras.len().min(self.nearest.saturating_mul(2)));
        if entries > 1 << 10 {
            run.afford(0, Model::working_bytes(0, entries.saturating_add(self.literals.entries().len())))?;
        }
        for gap in 0..=cameras.len() {
            let before = &cameras[gap.saturating_sub(self.nearest)..gap];
            let after = cameras[gap..].iter().take(self.nearest);
            let looking_forward = before.iter().filter_map(|camera| camera.literal(forward));
            let looking_back = after.filter_map(|camera| camera.literal(forward.opposite()));
            self.literals.push(looking_forward.chain(looking_back));
        }
        Ok(())
    }
}
