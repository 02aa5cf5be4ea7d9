//! A plan with its zones laid on it: what each cell is, and what it needs.

use std::collections::BTreeMap;

use super::{Cables, Edition, Fixture, Kind, Need, Optics, Pose, Projection, Shape, Tilt, Zone};
use crate::cameras::Plan;
use crate::grid::{Cell, Grid};
use crate::run::{InputError, InputErrorKind, Run, Stop};
use crate::text::quoted;

/// What holds over the whole plan. Heights are in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    /// That of floor in no zone.
    pub need: Need,
    pub mount: Option<f64>,
    pub target: f64,
}

impl Default for Rules {
    /// The targets are about as high as a face.
    fn default() -> Self {
        Self { need: Need::of_density(0.0), mount: None, target: 1.6 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Wall,
    Glass,
    /// With its zone's number.
    Obstacle(u16),
    Private,
    Masked,
    Unwatched,
    /// With the number of its need.
    Watched(u16),
}

impl Ground {
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Private | Self::Masked | Self::Unwatched | Self::Watched(_))
    }
}

/// The rules that cameras are judged by.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// Obstacles are not its floor, and it watches the cells that have a need.
    pub plan: Plan,
    pub grounds: Grid<Ground>,
    /// The first is that of floor in no zone.
    pub needs: Vec<Need>,
    pub zones: Vec<Zone>,
    /// In metres: the height of a camera, unless it or its place has one of its own, and that of the targets.
    pub mount: Option<f64>,
    pub target: f64,
    pub site_heights: BTreeMap<Cell, f64>,
    pub cables: Option<Cables>,
    pub scale: f64,
    /// The heights that obstacles have, in order.
    pub(super) tops: Vec<f64>,
    /// How many heights above the floor privacy is judged at.
    pub(super) private_steps: usize,
    /// The numbers of the zones that are ceilings.
    ceilings: Vec<usize>,
    may_mount: Grid<bool>,
}

impl Job {
    pub const MOST_ZONES: usize = 10_000;
    pub const BYTES_A_CELL: usize = 10;
    pub const BYTES_A_CELL_TO_SHOW: usize = Self::BYTES_A_CELL + 8;

    /// A plan with no scale has no rule in metres either. Its cells are taken to have this side, for choosing its sites.
    const NOMINAL_SCALE: f64 = 0.05;

    /// With no rules but those of sight.
    pub fn plain(plan: &Plan) -> Self {
        let ground = |(&is_floor, &is_watched)| match (is_floor, is_watched) {
            (false, _) => Ground::Wall,
            (true, false) => Ground::Unwatched,
            (true, true) => Ground::Watched(0),
        };
        let grounds = plan.floor.values().iter().zip(plan.watched.values()).map(ground);
        Self {
            plan: plan.clone(),
            grounds: Grid::new(plan.rows(), plan.cols(), grounds.collect()),
            needs: vec![Need::of_density(0.0)],
            zones: Vec::new(),
            mount: None,
            target: Rules::default().target,
            site_heights: BTreeMap::new(),
            cables: None,
            tops: Vec::new(),
            private_steps: Self::PRIVATE_STEPS,
            ceilings: Vec::new(),
            scale: plan.scale().unwrap_or(Self::NOMINAL_SCALE),
            may_mount: plan.floor_without(plan.shut_doors()),
        }
    }

    /// The same, if `run` has the memory to measure cameras on it.
    pub fn afford_plain(plan: &Plan, run: &Run) -> Result<Self, Stop> {
        run.require(Self::BYTES_A_CELL_TO_SHOW * plan.rows() * plan.cols())?;
        Ok(Self::plain(plan))
    }

    /// Where zones overlap, an obstacle comes first, then privacy, then a mask, then watching.
    pub fn new(plan: &Plan, mut zones: Vec<Zone>, Rules { need, mount, target }: Rules) -> Result<Self, InputError> {
        // In metres. A rectangle that is drawn round a room stops about this short of its walls.
        const SLIVER: f64 = 0.3;
        let sliver = (SLIVER / Self::scale_of(plan)? + 1e-9) as usize;
        let mut tops = Vec::new();
        let mut ceilings = Vec::new();
        for (number, zone) in zones.iter_mut().enumerate() {
            match zone.kind {
                Kind::Private if sliver > 0 => zone.reach_to_the_walls(plan, sliver),
                Kind::Obstacle(top) if top.is_finite() => tops.push(top),
                Kind::Ceiling(_) => ceilings.push(number),
                _ => {}
            }
        }
        tops.sort_by(f64::total_cmp);
        tops.dedup();
        let mut job = Self { needs: vec![need], zones, mount, target, tops, ceilings, ..Self::plain(plan) };
        for number in job.order_of_laying() {
            job.lay(number)?;
        }
        job.plan.floor = job.grounds.map(Ground::is_floor);
        job.plan.has_obstacles = job.zones.iter().any(|zone| matches!(zone.kind, Kind::Obstacle(_)));
        job.plan.watched = job.grounds.map(|ground| matches!(ground, Ground::Watched(_)));
        job.refuse_buried_zones()?;
        Ok(job)
    }

    pub fn scale_of(plan: &Plan) -> Result<f64, InputError> {
        let cause = "models, zones, densities and heights need a plan with a scale";
        plan.scale().ok_or_else(|| {
            InputError::new(cause, "give `width`, `scale`, `paper_scale` or `measure`").of_kind(InputErrorKind::NoScale)
        })
    }

    /// The zones' numbers, with those that give way first.
    fn order_of_laying(&self) -> Vec<usize> {
        let mut numbers = Vec::from_iter(0..self.zones.len());
        numbers.sort_by_key(|&number| match self.zones[number].kind {
            Kind::Ignore | Kind::NoMount | Kind::Glass | Kind::Ceiling(_) => 0,
            Kind::Watch(_) => 1,
            Kind::Mask => 2,
            Kind::Private => 3,
            Kind::Obstacle(_) => 4,
        });
        numbers
    }

    fn lay(&mut self, number: usize) -> Result<(), InputError> {
        let kind = self.zones[number].kind;
        let mut latest = None;
        for place in self.zones[number].runs.clone().into_iter().flatten() {
            let before = self.grounds.values()[place];
            let after = match latest {
                Some((ground, after)) if ground == before => after,
                _ => self.overlaid(before, number, place)?,
            };
            latest = Some((before, after));
            self.grounds.values_mut()[place] = after;
            if matches!(kind, Kind::Private | Kind::Mask | Kind::NoMount | Kind::Obstacle(_)) {
                self.may_mount.values_mut()[place] = false;
            }
        }
        Ok(())
    }

    /// What the `ground` at `place` becomes under a zone.
    fn overlaid(&mut self, ground: Ground, number: usize, place: usize) -> Result<Ground, InputError> {
        let zone = &self.zones[number];
        Ok(match (zone.kind, ground) {
            (Kind::Ignore, Ground::Watched(_)) => Ground::Unwatched,
            (Kind::Glass, Ground::Wall) => Ground::Glass,
            (Kind::Watch(need), Ground::Unwatched | Ground::Watched(0)) => self.watched_for(need),
            (Kind::Watch(need), Ground::Watched(earlier)) => match self.needs[usize::from(earlier)] {
                earlier if earlier.includes(need) => ground,
                earlier if need.includes(earlier) => self.watched_for(need),
                earlier => return Err(self.clash(zone, earlier, place)),
            },
            (Kind::Mask, _) if ground.is_floor() => Ground::Masked,
            (Kind::Private, _) if ground.is_floor() => Ground::Private,
            (Kind::Obstacle(height), Ground::Obstacle(_)) if self.top(ground) >= height => ground,
            (Kind::Obstacle(_), _) => Ground::Obstacle(number as u16),
            _ => ground,
        })
    }

    fn watched_for(&mut self, need: Need) -> Ground {
        let known = (1..self.needs.len()).find(|&number| self.needs[number] == need);
        let number = known.unwrap_or(self.needs.len());
        self.needs.extend(known.is_none().then_some(need));
        Ground::Watched(number as u16)
    }

    /// A cell has one need. The most of both in each respect would ask more than either zone does.
    fn clash(&self, zone: &Zone, earlier: Need, place: usize) -> InputError {
        let is_the_other = |other: &&Zone| other.kind == Kind::Watch(earlier) && other.meets(place..place + 1);
        let other = self.zones.iter().find(is_the_other).unwrap_or(zone);
        let names = format!("{} and {}", quoted(&other.name), quoted(&zone.name));
        InputError::new(
            format!("the zones {names} overlap, and each asks something that the other does not"),
            "part them, or give one at least the other's density, views, facing, max_angle and 'required'",
        )
    }

    /// Such a zone would be met by any cameras, or by none at all.
    fn refuse_buried_zones(&self) -> Result<(), InputError> {
        for zone in &self.zones {
            let (showing, cover) = match zone.kind {
                Kind::Watch(_) => (&self.plan.watched, "obstacles, masks or private zones"),
                Kind::Private => (&self.plan.floor, "obstacles"),
                _ => continue,
            };
            if !zone.places().any(|place| showing.values()[place]) {
                let cause = format!("the zone {} lies wholly in {cover}", quoted(&zone.name));
                return Err(InputError::new(cause, "move it, or make those smaller"));
            }
        }
        Ok(())
    }

    /// The height in metres up to which `ground` blocks sight.
    pub fn top(&self, ground: Ground) -> f64 {
        match ground {
            Ground::Wall => f64::INFINITY,
            Ground::Obstacle(zone) => match self.zones[usize::from(zone)].kind {
                Kind::Obstacle(height) => height,
                _ => f64::INFINITY,
            },
            _ => 0.0,
        }
    }

    /// The height at which a camera hangs at `cell`: the site's, the last ceiling's there, or else the usual one.
    pub fn height_at(&self, cell: Cell) -> Option<f64> {
        self.site_heights.get(&cell).copied().or_else(|| self.ceiling_at(cell)).or(self.mount)
    }

    pub fn ceiling_at(&self, cell: Cell) -> Option<f64> {
        let place = self.grounds.index_of(cell);
        self.ceilings().rev().find(|(zone, _)| zone.meets(place..place + 1)).map(|(_, height)| height)
    }

    pub fn ceilings(&self) -> impl DoubleEndedIterator<Item = (&Zone, f64)> {
        self.ceilings.iter().filter_map(|&number| match &self.zones[number] {
            zone @ Zone { kind: Kind::Ceiling(height), .. } => Some((zone, *height)),
            _ => None,
        })
    }

    /// Every height that a new camera has at some of these `sites`.
    pub fn heights_at(&self, sites: &[Cell]) -> Vec<Option<f64>> {
        let mut heights = Vec::new();
        for height in sites.iter().map(|&site| self.height_at(site)) {
            if !heights.contains(&height) {
                heights.push(height);
            }
        }
        heights
    }

    pub fn pose(&self, optics: Optics, height: Option<f64>, tilt: Tilt) -> Pose {
        let range = optics.lens.range().map_or(f64::INFINITY, |cells| cells * self.scale);
        let drop = self.sight_line(height).drop();
        let shape = match (height, optics.projection, tilt) {
            (None, ..) => Shape::Wedge { steepest: 90.0 },
            (_, Projection::Fisheye, _) => Shape::Hemisphere,
            _ if !optics.has_frame() => {
                let top = libm::atan2(drop, range).to_degrees();
                Shape::Wedge { steepest: optics.vfov.map_or(90.0, |vfov| (top + vfov).clamp(0.0, 90.0)) }
            }
            (_, _, Tilt::Of(tilt)) => Shape::Frame { tilt },
            (_, _, Tilt::Steeper(more)) => Shape::Frame { tilt: (optics.tilt_to_reach(range, drop) + more).min(90.0) },
        };
        Pose { optics, height, shape }
    }

    pub fn pose_of(&self, fixture: &Fixture) -> Pose {
        let height = fixture.height.or_else(|| self.height_at(fixture.camera.cell()));
        self.pose(fixture.optics(), height, fixture.tilt.map_or(Tilt::USUAL, Tilt::Of))
    }

    /// The latest one that any density was named by.
    pub fn edition(&self) -> Edition {
        self.needs.iter().map(|need| need.edition).max().unwrap_or_default()
    }

    pub fn has_private_zones(&self) -> bool {
        self.zones.iter().any(|zone| zone.kind == Kind::Private)
    }

    pub fn has_low_obstacles(&self) -> bool {
        !self.tops.is_empty()
    }

    pub fn need_at(&self, place: usize) -> Option<Need> {
        match self.grounds.values()[place] {
            Ground::Watched(need) => Some(self.needs[usize::from(need)]),
            _ => None,
        }
    }

    pub fn may_mount(&self, cell: Cell) -> bool {
        self.may_mount[cell]
    }

    /// Whether a new camera of this `height` may hang there, and be cabled.
    pub fn may_add(&self, cell: Cell, height: Option<f64>) -> bool {
        self.may_mount(cell) && self.cables.as_ref().is_none_or(|cables| cables.reach(cell, height))
    }

    /// Whether some cell must be seen from several sites.
    pub fn needs_several_views(&self) -> bool {
        self.needs.iter().any(|need| need.views > 1)
    }

    /// Whether a camera must have a model to cover every kind of cell.
    pub fn needs_density(&self) -> bool {
        self.needs.iter().any(|need| need.density > 0.0)
    }
}
