//! Parts of a plan with rules of their own.

use std::ops::Range;

use crate::cameras::Plan;
use crate::collections::spans::{Span, united, without};

/// An edition of IEC 62676-4, which names bands of density.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    #[default]
    Of2014,
    Of2025,
}

impl Edition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Of2014 => "IEC 62676-4:2014",
            Self::Of2025 => "IEC 62676-4:2025",
        }
    }

    /// In pixels a metre, from the lowest up.
    pub fn bands(self) -> &'static [(&'static str, f64)] {
        match self {
            Self::Of2014 => &[("detect", 25.0), ("observe", 62.5), ("recognise", 125.0), ("identify", 250.0)],
            Self::Of2025 => &[
                ("overview", 20.0),
                ("outline", 40.0),
                ("discern", 80.0),
                ("perceive", 125.0),
                ("characterize", 250.0),
                ("validate", 500.0),
                ("scrutinize", 1500.0),
            ],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Zone {
    pub name: String,
    pub kind: Kind,
    /// Its cells, as runs of places in reading order, each within a row.
    pub runs: Vec<Range<usize>>,
}

impl Zone {
    /// Adds the floor beside any building that it holds. A camera that sees a house's front sees that floor too.
    pub fn take_in_the_ground_at_its_walls(&mut self, plan: &Plan) {
        let floor = &plan.floor;
        let walls = self.places().filter(|&place| !floor.values()[place]).map(|place| floor.cell_at(place));
        let beside = walls.flat_map(|wall| floor.neighbours(wall)).filter(|&cell| floor[cell]);
        let added = beside.map(|cell| floor.index_of(cell)).map(|place| place..place + 1);
        let spans = self.runs.iter().cloned().chain(added).map(|run| (run.start as u32, run.end as u32));
        // A run stays within its row.
        let cols = plan.cols();
        let mut runs = Vec::new();
        for (start, end) in crate::collections::spans::united(spans.collect()) {
            let [start, end] = [start as usize, end as usize];
            runs.extend((start / cols..end.div_ceil(cols)).map(|row| start.max(row * cols)..end.min((row + 1) * cols)));
        }
        self.runs = runs;
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().flat_map(Range::clone)
    }

    /// Whether it holds any of `places`.
    pub fn meets(&self, places: Range<usize>) -> bool {
        let next = self.runs.partition_point(|run| run.end <= places.start);
        self.runs.get(next).is_some_and(|run| run.start < places.end)
    }

    /// Takes in each strip of floor of up to `cells` that lies between it and a wall, a door or the plan's edge: first
    /// along the rows, and then along the columns, which fills the corners too.
    pub(super) fn reach_to_the_walls(&mut self, plan: &Plan, cells: usize) {
        let is_open = |cell| plan.floor[cell] && plan.door_cells().binary_search(&cell).is_err();
        for steps in [[(0, -1), (0, 1)], [(-1, 0), (1, 0)]] {
            let own: Vec<Span> = self.runs.iter().map(|run| (run.start as u32, run.end as u32)).collect();
            let mut spans = own.clone();
            for step @ (down, across) in steps {
                let back = -(down * plan.cols() as i64 + across);
                let moved = |place: u32| (i64::from(place) + back).max(0) as u32;
                let rim = without(&own, own.iter().map(|&(start, end)| (moved(start), moved(end))));
                let starts =
                    rim.into_iter().flat_map(|(start, end)| start..end).map(|place| plan.floor.cell_at(place as usize));
                for start in starts.filter(|&start| is_open(start)) {
                    let onward = std::iter::successors(Some(start), |&cell| plan.floor.shifted(cell, step)).skip(1);
                    let strip: Vec<_> = onward.take_while(|&cell| is_open(cell)).take(cells + 1).collect();
                    let places = strip.iter().map(|&cell| plan.floor.index_of(cell) as u32);
                    spans.extend(places.map(|place| (place, place + 1)).filter(|_| strip.len() <= cells));
                }
            }
            self.runs.clear();
            for (start, end) in united(spans) {
                let mut start = start as usize;
                while start < end as usize {
                    let end = (end as usize).min((start / plan.cols() + 1) * plan.cols());
                    self.runs.push(start..end);
                    start = end;
                }
            }
        }
    }

    /// Whether a design fails if it is not met.
    pub fn is_binding(&self) -> bool {
        self.is_required() || self.kind == Kind::Private
    }

    pub fn is_required(&self) -> bool {
        matches!(self.kind, Kind::Watch(need) if need.is_required)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Watch(Need),
    Ignore,
    Private,
    /// It may be in view, and is then blanked out of the picture.
    Mask,
    NoMount,
    Glass,
    /// With its height in metres, which is infinite if none is given.
    Obstacle(f64),
    /// With the height in metres at which cameras hang there.
    Ceiling(f64),
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Watch(_) => "watch",
            Self::Ignore => "ignore",
            Self::Private => "private",
            Self::Mask => "mask",
            Self::Ceiling(_) => "ceiling",
            Self::NoMount => "no-mount",
            Self::Glass => "glass",
            Self::Obstacle(_) => "obstacle",
        }
    }
}

/// What it takes to cover a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Need {
    /// In pixels a metre.
    pub density: f64,
    /// From how many different sites.
    pub views: u8,
    /// Only cameras within [`Need::FACING_LEEWAY`] of this heading, as seen from the cell, count.
    pub facing: Option<f64>,
    /// Only cameras at most so many degrees above the target count.
    pub max_angle: f64,
    pub is_required: bool,
    /// The one whose name for the density was used.
    pub edition: Edition,
}

impl Need {
    /// In degrees.
    pub const FACING_LEEWAY: f64 = 45.0;

    /// A face that is seen from higher up than this is mostly forehead.
    pub const FACE_ANGLE: f64 = 30.0;

    pub fn of_density(density: f64) -> Self {
        Self { density, views: 1, facing: None, max_angle: 90.0, is_required: false, edition: Edition::Of2014 }
    }

    pub fn is_for_faces(self) -> bool {
        self.facing.is_some() || self.density >= 250.0
    }

    /// Whether cameras that meet this need always meet `other`.
    pub(super) fn includes(self, other: Self) -> bool {
        self.density >= other.density
            && self.max_angle <= other.max_angle
            && self.views >= other.views
            && (other.facing.is_none() || self.facing == other.facing)
            && (self.is_required || !other.is_required)
    }

    /// As in "125 px/m (recognise) from 2 sites".
    pub fn worded(self) -> String {
        let mut words = match self.edition.bands().iter().find(|&&(_, density)| density == self.density) {
            Some((band, _)) => format!("{} px/m ({band})", self.density),
            None if self.density > 0.0 => format!("{} px/m", self.density),
            None => "any density".to_owned(),
        };
        if self.views > 1 {
            words += &format!(" from {} sites", self.views);
        }
        if let Some(facing) = self.facing {
            words += &format!(", facing {facing}°");
        }
        if self.max_angle < 90.0 {
            words += &format!(", up to {}° above", self.max_angle);
        }
        words
    }
}
