//! Which methods to try for a count, and in what order. That is worked out from the instance alone.

use super::wide::WideSweep;
use crate::tiles::Instance;
use crate::tiles::family::Family;

/// A search in the cells' order takes on no more of them than this.
pub(super) const MOST_SEARCHED: usize = 256;

/// With this many distinct pieces, no sweep is short.
const FULL_SET: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Kasteleyn's, for dominoes.
    Determinant,
    /// The same for a cylinder or a torus.
    Pfaffian,
    /// A sweep over the cuts between the pieces of a whole family.
    Family(Family),
    /// A search of every tiling on rows of conflicts, for large pieces or a loose fit, if it is measured to be quickest.
    Conflicts,
    /// A sweep that gives up past a few thousand states. It is over before anything else could be set up.
    ShortSweep,
    /// A cell that nothing covers, or a colouring, which make the count 0.
    ShortArguments,
    /// A search of every tiling, if random dives find its tree small. Its positions cost far less than a sweep's states.
    ShortSearch,
    /// A sparse sweep of the placements that pruning leaves, if that strikes out many. It suits rigid pieces.
    PrunedSweep,
    /// A sweep that stores every state of a wide frontier in dense blocks.
    DenseSweep,
    /// A longer search, unless its tree is hopeless. A sweep gets a share of its time first.
    SearchOrSweep,
    /// A sweep that stores only the states that occur.
    SparseSweep,
    /// Backtracking, for a board too wide to sweep that has only a few tilings.
    FewTilings,
    /// Weights on the cells, which make the count 0.
    Weights,
    /// A sweep for each of several primes, in a fraction of the memory that whole counts take.
    Passes,
    /// The search again, if its tree is not hopeless. It needs next to no memory.
    LongSearch,
}

/// The methods for `instance`, whose sweeps have `width` cells in a line. The first that does not give up has the count.
pub(super) fn plan(instance: &Instance, width: usize, has_modulus: bool) -> Vec<Method> {
    let area = instance.board.area();
    if instance.has_determinant() && determinant_beats_sweep(area, width, has_modulus) {
        return vec![Method::Determinant];
    }
    if instance.has_pfaffian() && determinant_beats_sweep(area, width, has_modulus) {
        return vec![Method::Pfaffian];
    }
    let mut plan = Vec::new();
    if let Some(family) = instance.swept_family() {
        let is_full = instance.board.is_full();
        if instance.pieces.unlisted.is_some() || (is_full && !matches!(family, Family::Polyominoes(_))) {
            return vec![Method::Family(family)];
        }
        // A board with holes may have few states, however wide its frame is.
        plan.extend((!is_full).then_some(Method::ShortSweep));
        plan.push(Method::Family(family));
    }
    let is_searchable = instance.pieces.are_limited() && (area <= MOST_SEARCHED || instance.suits_search());
    let is_a_full_set = instance.pieces.are_a_set() && instance.pieces.iter().len() >= FULL_SET && is_searchable;
    let methods = [
        (Method::Conflicts, instance.may_suit_conflicts()),
        (Method::ShortSweep, !is_a_full_set),
        (Method::ShortArguments, !instance.gaps),
        (Method::ShortSearch, is_searchable),
        (Method::PrunedSweep, instance.is_worth_pruning(width)),
        (Method::DenseSweep, WideSweep::may_suit(instance)),
        (
            Method::SearchOrSweep,
            is_searchable || instance.suits_search() || (area <= MOST_SEARCHED && instance.is_searchable()),
        ),
        (Method::SparseSweep, true),
        (Method::FewTilings, true),
        (Method::Weights, !instance.gaps),
        (Method::Passes, !instance.pieces.are_a_set()),
        (Method::LongSearch, is_searchable),
    ];
    plan.extend(methods.into_iter().filter(|&(_, applies)| applies).map(|(method, _)| method));
    plan
}

/// The determinant's cost grows with the square of the board's length, and so does a sweep's, since its counts
/// grow longer. Under a modulus they do not, so on a long board the sweep wins up to a greater width.
fn determinant_beats_sweep(area: usize, width: usize, has_modulus: bool) -> bool {
    const ALWAYS_SWEPT: usize = 10;
    const NEVER_SWEPT: usize = 25;
    if width <= ALWAYS_SWEPT {
        return false;
    }
    if !has_modulus || width >= NEVER_SWEPT {
        return true;
    }
    let sweep_steps_a_cell = 1u64 << width;
    let determinant_steps_a_cell = area as u64 * (width * width) as u64 / 100;
    sweep_steps_a_cell > determinant_steps_a_cell
}

impl Instance {
    /// Whether a sweep with `width` cells in a line is long enough, and the pieces few enough, for pruning to pay.
    pub(in crate::tiles) fn is_worth_pruning(&self, width: usize) -> bool {
        const LEAST_FRONTIER: usize = 40;
        const MOST_CELLS: usize = 20_000;
        const MOST_PLACEMENTS_A_CELL: usize = 24;
        let placements_a_cell: usize = self.pieces.shapes().map(|(_, shape)| shape.cells.len()).sum();
        let is_wide = width * (self.pieces.longest_side() - 1) >= LEAST_FRONTIER;
        is_wide
            && self.board.area() <= MOST_CELLS
            && placements_a_cell <= MOST_PLACEMENTS_A_CELL
            && !self.may_leave_bare()
    }
}
