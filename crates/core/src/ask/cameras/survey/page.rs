//! What the web page shows of a survey, beyond its JSON and its picture.

use std::ops::Range;

use serde_json::{Value, json};

use super::Survey;
use crate::cameras::quote::Kind;
use crate::draw::SimulatedView;
use crate::grid::Cell;
use crate::text::quoted;

#[doc(hidden)]
impl Survey {
    /// The plan for [`Project::already_read`](crate::ask::cameras::Project::already_read), where its page lies on it,
    /// and the cells of each of its rooms as runs.
    pub fn reading(&self) -> Value {
        let page = self.plan.page();
        let frame =
            json!({ "top": page.corner.row(), "left": page.corner.col(), "rows": page.rows, "cols": page.cols });
        let mut rooms = Vec::new();
        for mut cells in self.plan.floor_without(self.plan.door_cells()).into_regions() {
            cells.sort_unstable();
            let place = |cell: Cell| self.plan.floor.index_of(cell);
            let side_by_side = cells.chunk_by(|a, b| (a.row(), a.col() + 1) == (b.row(), b.col()));
            rooms.push(runs(side_by_side.map(|run| place(run[0])..place(run[0]) + run.len())));
        }
        json!({ "plan": self.plan.snapshot(), "page": frame, "rooms": rooms })
    }

    /// The zones that are not met, the worst first: breaches, then required zones, and then the rest.
    pub fn alarms(&self) -> Value {
        let mut alarms = Vec::new();
        for (zone, verdict) in self.zones().filter(|(_, verdict)| !verdict.is_met) {
            let name = quoted(&zone.name);
            let grounds = self.grounds_of(zone, verdict);
            alarms.push(match zone.kind {
                Kind::Watch(need) if need.is_required => {
                    (1, "unmet", format!("The required zone {name} is only {grounds}."))
                }
                Kind::Watch(_) => (2, "partial", format!("The zone {name} is only {grounds}.")),
                kind => (0, "breach", format!("The {} zone {name} is {grounds}.", kind.name())),
            });
        }
        alarms.sort_by_key(|&(rank, ..)| rank);
        alarms.into_iter().map(|(_, kind, words)| json!({ "kind": kind, "words": words })).collect()
    }

    /// What the camera of this `number` covers, as runs, and its simulated picture.
    pub fn view(&self, number: usize) -> Value {
        let Some(fixture) = self.assessment.fixtures.get(number).filter(|_| self.is_quote) else { return Value::Null };
        let view = SimulatedView::new(&self.job, fixture);
        let zoom = fixture.model.as_ref().and_then(|model| Some([model.narrowest?.0, model.optics.lens.fov()]));
        json!({
            "footprint": runs(self.assessment.sightings[number].served()),
            "picture": view.picture,
            "labels": Vec::from_iter(view.labels.iter().map(|label| json!({ "text": label.text, "at": label.at }))),
            "caveat": view.caveat,
            "zoom": zoom,
        })
    }
}

/// Each is its first place in reading order, and its length.
fn runs(places: impl Iterator<Item = Range<usize>>) -> Value {
    places.map(|run| json!([run.start, run.len()])).collect()
}
