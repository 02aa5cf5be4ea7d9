//! Finds the zones that some runs of places meet, in time that goes with how many those are.

use std::ops::Range;

use super::Zone;

pub(super) struct ZoneIndex {
    /// Every zone's runs, by their first places, each with its zone's number.
    runs: Vec<(Range<u32>, u32)>,
    /// The furthest that any run ends, up to and including each.
    furthest_ends: Vec<u32>,
    zones: usize,
}

impl ZoneIndex {
    pub fn new(zones: &[Zone], is_wanted: impl Fn(&Zone) -> bool) -> Self {
        let mut runs = Vec::new();
        for (number, zone) in (0..).zip(zones).filter(|(_, zone)| is_wanted(zone)) {
            runs.extend(zone.runs.iter().map(|run| (run.start as u32..run.end as u32, number)));
        }
        runs.sort_unstable_by_key(|(run, _)| run.start);
        let mut furthest = 0;
        let mut furthest_ends = Vec::with_capacity(runs.len());
        for (run, _) in &runs {
            furthest = run.end.max(furthest);
            furthest_ends.push(furthest);
        }
        Self { runs, furthest_ends, zones: zones.len() }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The numbers of the zones that hold any of `places`, each once.
    pub fn meeting(&self, places: impl Iterator<Item = Range<usize>>) -> Vec<usize> {
        let mut met = Vec::new();
        if self.is_empty() {
            return met;
        }
        let mut is_met = vec![false; self.zones];
        for places in places {
            let passed = self.furthest_ends.partition_point(|&end| end as usize <= places.start);
            for (run, zone) in self.runs[passed..].iter().take_while(|(run, _)| (run.start as usize) < places.end) {
                if run.end as usize > places.start && !std::mem::replace(&mut is_met[*zone as usize], true) {
                    met.push(*zone as usize);
                }
            }
        }
        met
    }
}
