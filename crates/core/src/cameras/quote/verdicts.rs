//! How each zone fares.

use std::ops::Range;

use super::zone_index::ZoneIndex;
use super::{Fixture, Ground, Job, Kind, Zone};
use crate::cameras::Coverage;
use crate::cameras::verify::{Sighting, Witness};
use crate::collections::BitSet;
use crate::collections::spans::{Span, united};
use crate::run::{Run, Stop};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    pub is_met: bool,
    /// The numbers of the cameras that see some of the zone: if it is watched, as it needs.
    pub cameras: Vec<usize>,
    /// Those that stand in it or see it, and may not.
    pub offenders: Vec<usize>,
    /// How many of its cells are watched or private, and how many of those are blind or are seen, as the case may be.
    pub cells: usize,
    pub failed: usize,
}

/// The numbers of the zones that one camera has to do with.
struct Contacts {
    served: Vec<usize>,
    /// The other zones that it sees. It sees private and masked ones at any distance.
    seen: Vec<usize>,
    stood_in: Vec<usize>,
    /// The private and masked places that it sees.
    exposed: Vec<Range<usize>>,
}

impl Job {
    /// The verdicts, and the private and masked places that are seen. A limit gives none rather than one that lacks a
    /// camera.
    pub(super) fn verdicts(
        &self,
        witness: &Witness,
        fixtures: &[Fixture],
        sightings: &[Sighting],
        coverage: &Coverage,
        run: &Run,
    ) -> Result<(Vec<Verdict>, Vec<Span>), Stop> {
        let mut verdicts = vec![Verdict::default(); self.zones.len()];
        if verdicts.is_empty() {
            return Ok((verdicts, Vec::new()));
        }
        let is_watched = |zone: &Zone| matches!(zone.kind, Kind::Watch(_));
        let is_shunned = |zone: &Zone| matches!(zone.kind, Kind::Private | Kind::Mask);
        let watched = ZoneIndex::new(&self.zones, is_watched);
        let shunned = ZoneIndex::new(&self.zones, is_shunned);
        let others = ZoneIndex::new(&self.zones, |zone| !is_watched(zone) && !is_shunned(zone));
        let contacts_of = |number: usize| {
            let fixture = &fixtures[number];
            let place = self.grounds.index_of(fixture.camera.cell());
            let own_place = || std::iter::once(place..place + 1);
            let exposed = if shunned.is_empty() { Vec::new() } else { witness.shunned_in_picture(fixture) };
            Contacts {
                served: watched.meeting(sightings[number].served()),
                seen: [others.meeting(sightings[number].seen()), shunned.meeting(exposed.iter().cloned())].concat(),
                stood_in: [others.meeting(own_place()), shunned.meeting(own_place())].concat(),
                exposed,
            }
        };
        let mut exposed = Vec::new();
        let mut held = 0;
        for batch in Vec::from_iter(0..fixtures.len()).chunks(16 * run.thread_count()) {
            run.check()?;
            run.afford(held, 0)?;
            for (&camera, contacts) in batch.iter().zip(run.map(batch.iter().copied(), contacts_of)) {
                held += 16 * (contacts.served.len() + contacts.seen.len());
                exposed.extend(contacts.exposed.iter().map(|places| (places.start as u32, places.end as u32)));
                contacts.enter(camera, &self.zones, &mut verdicts);
            }
            exposed = united(exposed);
        }
        self.count_failures(&mut verdicts, coverage, &exposed);
        Ok((verdicts, exposed))
    }

    fn count_failures(&self, verdicts: &mut [Verdict], coverage: &Coverage, exposed: &[Span]) {
        let mut is_exposed = self.grounds.map(|_| false);
        for &(start, end) in exposed {
            is_exposed.values_mut()[start as usize..end as usize].fill(true);
        }
        let of_watching =
            [&self.plan.watched, &coverage.is_blind].map(|cells| BitSet::of(cells.values(), |is_set| is_set));
        let of_privacy = [
            BitSet::of(self.grounds.values(), |ground| ground == Ground::Private),
            BitSet::of(is_exposed.values(), |is_exposed| is_exposed),
        ];
        for (zone, verdict) in self.zones.iter().zip(verdicts) {
            let count = |cells: &BitSet| zone.runs.iter().map(|run| cells.count_in(run.clone())).sum();
            [verdict.cells, verdict.failed] = match zone.kind {
                Kind::Watch(_) => of_watching.each_ref().map(count),
                Kind::Private => of_privacy.each_ref().map(count),
                _ => [0, 0],
            };
            verdict.is_met = verdict.offenders.is_empty() && verdict.failed == 0;
        }
    }
}

impl Contacts {
    fn enter(self, camera: usize, zones: &[Zone], verdicts: &mut [Verdict]) {
        let add = |cameras: &mut Vec<usize>| {
            if cameras.last() != Some(&camera) {
                cameras.push(camera);
            }
        };
        for &zone in self.served.iter().chain(&self.seen) {
            add(&mut verdicts[zone].cameras);
        }
        for &zone in self.seen.iter().chain(&self.stood_in).filter(|&&zone| zones[zone].kind == Kind::Private) {
            add(&mut verdicts[zone].cameras);
            add(&mut verdicts[zone].offenders);
        }
        for zone in self.stood_in.into_iter().filter(|&zone| matches!(zones[zone].kind, Kind::NoMount | Kind::Mask)) {
            add(&mut verdicts[zone].offenders);
        }
    }
}
