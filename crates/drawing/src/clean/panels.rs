//! Tells a title block, a legend or a schedule from a building. All sizes are in metres.
//!
//! Both are boxes within lines. But a panel has no way into any of its boxes, and is ruled with a pen and filled with
//! writing, where a building has doorways, and walls that are thicker than the sheet's rules.

/// What is measured of each thing on the sheet that encloses some paper.
#[derive(Clone, Copy)]
pub(super) struct Enclosure {
    /// In square metres.
    pub floor: f64,
    pub rooms: usize,
    /// The mean thickness of its walls.
    pub pen: f64,
    /// Whether a wall of it has a door, a window or a doorway.
    pub has_openings: bool,
    /// The share of its floor that lines of writing take up.
    pub writing: f64,
    /// Whether it lies along the page's margin.
    pub is_marginal: bool,
}

/// A room's name takes up less of its floor than this.
const MUCH_WRITING: f64 = 0.12;
const SOME_WRITING: f64 = 0.01;

/// No rule is drawn thicker than this, at the scale of a house.
const THICKEST_RULE: f64 = 0.11;

impl Enclosure {
    pub fn is_surely_a_building(&self) -> bool {
        self.writing < MUCH_WRITING && (self.has_openings || (self.pen > THICKEST_RULE && self.writing < SOME_WRITING))
    }

    fn is_a_panel_beside(&self, building: &Self) -> bool {
        let weight = self.pen / building.pen;
        let is_lettered = self.writing >= SOME_WRITING;
        let is_like_a_table = self.rooms > 1 && (self.is_marginal || building.has_openings);
        let is_sealed_panel = self.writing >= MUCH_WRITING
            || weight < 0.6
            || (is_lettered && (weight < 0.85 || is_like_a_table))
            || (building.has_openings && self.is_marginal && self.pen <= THICKEST_RULE);
        // A logo or a bold letter beside a rule can pass for a jamb.
        let heaviest_rule = if self.writing >= MUCH_WRITING { 0.85 } else { 0.6 };
        let is_panel_anyway =
            self.writing >= 2.0 * MUCH_WRITING || (is_lettered && self.is_marginal && weight < heaviest_rule);
        if self.has_openings { is_panel_anyway } else { is_sealed_panel }
    }
}

/// For each of the `enclosures`, whether it is a panel. The one that is most like a building never is.
pub(super) fn are_panels(enclosures: &[Enclosure]) -> Vec<bool> {
    let likeness = |one: &Enclosure| (one.writing < MUCH_WRITING, one.has_openings, one.floor * one.pen * one.pen);
    let numbers = 0..enclosures.len();
    let main = numbers
        .clone()
        .max_by(|&a, &b| likeness(&enclosures[a]).partial_cmp(&likeness(&enclosures[b])).unwrap_or(a.cmp(&b)));
    let is_panel = |number: usize| {
        main.is_some_and(|main| number != main && enclosures[number].is_a_panel_beside(&enclosures[main]))
    };
    numbers.map(is_panel).collect()
}
