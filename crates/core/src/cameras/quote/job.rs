//! A plan with its zones laid on it: what each cell is, and what it needs.

use super::{Kind, Need, Zone};
use crate::cameras::Plan;
use crate::cameras::camera::TOLERANCE;
use crate::grid::{Cell, Grid};
use crate::run::{InputError, InputErrorKind, Run, Stop};
use crate::text::quoted;

/// In metres. The cameras are no lower than their targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heights {
    pub mount: f64,
    pub target: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Wall,
    Glass,
    /// With its zone's number.
    Obstacle(u16),
    Private,
    Unwatched,
    /// With the number of its need.
    Watched(u16),
}

impl Ground {
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Private | Self::Unwatched | Self::Watched(_))
    }
}

/// The rules that cameras are judged by.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// Obstacles are not its floor, and it watches the cells that have a need.
    pub plan: Plan,
    /// Its floor is what sight may cross: glass and low obstacles too.
    pub see_through: Plan,
    pub grounds: Grid<Ground>,
    /// The first is that of floor in no zone.
    pub needs: Vec<Need>,
    pub zones: Vec<Zone>,
    pub heights: Option<Heights>,
    pub scale: f64,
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
            see_through: plan.with_same_doors(plan.floor.clone()),
            grounds: Grid::new(plan.rows(), plan.cols(), grounds.collect()),
            needs: vec![Need::of_density(0.0)],
            zones: Vec::new(),
            heights: None,
            scale: plan.scale().unwrap_or(Self::NOMINAL_SCALE),
            may_mount: plan.floor_without(plan.shut_doors()),
        }
    }

    /// The same, if `run` has the memory to measure cameras on it.
    pub fn afford_plain(plan: &Plan, run: &Run) -> Result<Self, Stop> {
        run.require(Self::BYTES_A_CELL_TO_SHOW * plan.rows() * plan.cols())?;
        Ok(Self::plain(plan))
    }

    /// Floor in no zone needs `density`. Where zones overlap, an obstacle comes first, then privacy, then watching.
    pub fn new(plan: &Plan, zones: Vec<Zone>, density: f64, heights: Option<Heights>) -> Result<Self, InputError> {
        Self::scale_of(plan)?;
        let mut job = Self { needs: vec![Need::of_density(density)], zones, heights, ..Self::plain(plan) };
        for number in job.order_of_laying() {
            job.lay(number)?;
        }
        job.plan.floor = job.grounds.map(Ground::is_floor);
        job.plan.watched = job.grounds.map(|ground| matches!(ground, Ground::Watched(_)));
        let highest_cleared = heights.map_or(0.0, |heights| heights.mount + TOLERANCE);
        job.see_through = plan.with_same_doors(job.grounds.map(|ground| job.top(ground) <= highest_cleared));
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
            Kind::Ignore | Kind::NoMount | Kind::Glass => 0,
            Kind::Watch(_) => 1,
            Kind::Private => 2,
            Kind::Obstacle(_) => 3,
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
            if matches!(kind, Kind::Private | Kind::NoMount | Kind::Obstacle(_)) {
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
            "part them, or give one at least the other's density, views, facing and 'required'",
        )
    }

    /// Such a zone would be met by any cameras, or by none at all.
    fn refuse_buried_zones(&self) -> Result<(), InputError> {
        for zone in &self.zones {
            let (showing, cover) = match zone.kind {
                Kind::Watch(_) => (&self.plan.watched, "obstacles or private zones"),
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

    /// The metres by which the cameras are above their targets.
    pub fn drop(&self) -> f64 {
        self.heights.map_or(0.0, |heights| heights.mount - heights.target)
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

    /// Whether some cell must be seen from several sites.
    pub fn needs_several_views(&self) -> bool {
        self.needs.iter().any(|need| need.views > 1)
    }

    /// Whether a camera must have a model to cover every kind of cell.
    pub fn needs_density(&self) -> bool {
        self.needs.iter().any(|need| need.density > 0.0)
    }
}
