//! Parts of a plan with rules of their own.

use std::ops::Range;

/// The densities of EN 62676-4, in pixels a metre.
pub(crate) const BANDS: [(&str, f64); 4] =
    [("detect", 25.0), ("observe", 62.5), ("recognise", 125.0), ("identify", 250.0)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Zone {
    pub name: String,
    pub kind: Kind,
    /// Its cells, as runs of places in reading order, each within a row.
    pub runs: Vec<Range<usize>>,
}

impl Zone {
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().flat_map(Range::clone)
    }

    /// Whether it holds any of `places`.
    pub fn meets(&self, places: Range<usize>) -> bool {
        let next = self.runs.partition_point(|run| run.end <= places.start);
        self.runs.get(next).is_some_and(|run| run.start < places.end)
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
    NoMount,
    Glass,
    /// With its height in metres, which is infinite if none is given.
    Obstacle(f64),
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Watch(_) => "watch",
            Self::Ignore => "ignore",
            Self::Private => "private",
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
    pub is_required: bool,
}

impl Need {
    /// In degrees.
    pub const FACING_LEEWAY: f64 = 45.0;

    pub fn of_density(density: f64) -> Self {
        Self { density, views: 1, facing: None, is_required: false }
    }

    /// Whether cameras that meet this need always meet `other`.
    pub(super) fn includes(self, other: Self) -> bool {
        self.density >= other.density
            && self.views >= other.views
            && (other.facing.is_none() || self.facing == other.facing)
            && (self.is_required || !other.is_required)
    }

    /// As in "125 px/m (recognise) from 2 sites".
    pub fn worded(self) -> String {
        let mut words = match BANDS.iter().find(|&&(_, density)| density == self.density) {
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
        words
    }
}
