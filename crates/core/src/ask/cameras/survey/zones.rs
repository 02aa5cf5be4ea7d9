//! A zone's rule and its verdict, in words.

use super::Survey;
use crate::ask::cameras::measures::shown_percent;
use crate::cameras::quote::{Kind, Verdict, Zone};
use crate::words::listed;

/// More cameras than this are counted rather than named.
const MOST_NAMED: usize = 8;

pub(super) fn rule(zone: &Zone) -> String {
    match zone.kind {
        Kind::Watch(need) => format!("{}{}", need.worded(), if need.is_required { ", required" } else { "" }),
        Kind::Ignore => "need not be seen".to_owned(),
        Kind::Private => "must not be seen".to_owned(),
        Kind::Mask => "is masked where it is in view".to_owned(),
        Kind::Ceiling(height) => format!("cameras hang at {} m", height as f32),
        Kind::NoMount => "no camera may stand here".to_owned(),
        Kind::Glass => "lets sight through".to_owned(),
        Kind::Obstacle(height) if height.is_finite() => format!("blocks sight up to {} m", height as f32),
        Kind::Obstacle(_) => "blocks sight".to_owned(),
    }
}

/// Whether cameras can fail it.
pub(super) fn is_judged(zone: &Zone) -> bool {
    matches!(zone.kind, Kind::Watch(_) | Kind::Private | Kind::Mask | Kind::NoMount)
}

/// The cells of it that keep its rule, and all that have to.
pub(super) fn share(verdict: &Verdict) -> (usize, usize) {
    match verdict.cells {
        0 => (usize::from(verdict.is_met), 1),
        cells => (cells - verdict.failed, cells),
    }
}

impl Survey {
    pub(super) fn zones(&self) -> impl Iterator<Item = (&Zone, &Verdict)> {
        self.job.zones.iter().zip(&self.assessment.verdicts)
    }

    pub(super) fn named(&self, cameras: &[usize]) -> String {
        match cameras.len() {
            0..=MOST_NAMED => listed(cameras.iter().map(|&camera| self.name_of(camera).to_owned())),
            count => format!("{count} cameras"),
        }
    }

    /// What lies behind a verdict, as in "by C1 and C4".
    pub(super) fn grounds_of(&self, zone: &Zone, verdict: &Verdict) -> String {
        let named = |cameras: &[usize]| self.named(cameras);
        match zone.kind {
            Kind::Watch(_) if verdict.is_met => format!("covered by {}", named(&verdict.cameras)),
            Kind::Watch(_) => format!("{} covered", shown_percent(verdict.cells - verdict.failed, verdict.cells)),
            Kind::Private if verdict.is_met => "in no camera's picture".to_owned(),
            Kind::Mask if verdict.is_met && verdict.cameras.is_empty() => "in no camera's picture".to_owned(),
            Kind::Mask if verdict.is_met => format!("to be masked in {}", named(&verdict.cameras)),
            Kind::NoMount if verdict.is_met => "no camera stands there".to_owned(),
            Kind::Private | Kind::Mask | Kind::NoMount => format!("breached by {}", named(&verdict.offenders)),
            _ => String::new(),
        }
    }
}
