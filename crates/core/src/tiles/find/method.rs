//! Which methods to try for one tiling, and in what order. That is worked out from the instance and the effort alone.

use crate::run::{Run, Stop};
use crate::tiles::Instance;

/// Up to this many cells, methods that take the whole board soon outdo wide windows.
pub(super) const SMALL_AREA: usize = 400;

/// The steps of the fewest-first search at no effort.
const FIRST_BUDGET: u64 = 200_000;

/// That search is this many steps of effort ahead of the other methods. With a set of pieces, it takes those alone.
const LEAD: u32 = 2;

/// A method's budget grows fourfold with each step of effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// A maximum matching, for dominoes. It always has the answer.
    Matching,
    /// A search on the cell or piece with the fewest placements, for at most so many `steps`.
    FewestFirst { steps: u64 },
    /// Short tries at backtracking in order, and then the same, if the board is small and too wide to sweep. That is
    /// measured only once the cheap methods have failed.
    SearchIfWide { steps: u64 },
    /// A tiling of a wrapped board in which no piece crosses a seam.
    WithinSeams,
    /// Where cells may stay bare: a first fit, and then local search for the pieces that must be used.
    LooseFit,
    /// A small tiled block, repeated.
    RepeatedBlock,
    /// A tiling of the board without some of its optional cells.
    FewestCells,
    /// A frontier that repairs small windows where it is stuck. It may find a window that nothing fills.
    Repair,
    /// Weights on the cells, which show that there is no tiling.
    Weights,
    /// Bands of small rectangles that can each be tiled.
    Rectangles,
    /// Backtracking, a sweep and clause learning on the whole board.
    Whole,
}

/// The methods of one try, each with its effort. The first that does not give up has the answer. `relaxed` is the
/// instance without the limits on copies that its area implies.
pub(super) fn plan(instance: &Instance, relaxed: &Instance, effort: u32) -> Vec<(Method, u32)> {
    if relaxed.is_matching() {
        return vec![(Method::Matching, effort)];
    }
    let mut plan = Vec::new();
    if instance.suits_search() {
        plan.push((Method::FewestFirst { steps: search_budget(instance, effort) }, effort));
    }
    let Some(effort) = effort_of_other_methods(instance, effort) else { return plan };

    let is_wrapped = instance.is_wrapped();
    let is_built_up = !is_wrapped && !instance.gaps;
    let are_cells_alike = instance.board.colours.is_none();
    // On a large board, wider windows are a better bet than a first try at the whole.
    let is_large = instance.board.area() as u64 > 1000 << (2 * effort).min(40);
    let methods = [
        (Method::WithinSeams, is_wrapped),
        (Method::LooseFit, !is_wrapped && instance.gaps),
        (Method::RepeatedBlock, is_built_up && are_cells_alike),
        (Method::FewestCells, is_built_up && !instance.board.optional.is_empty()),
        (Method::Repair, is_built_up && instance.most_holes().is_none()),
        (Method::Weights, true),
        (Method::SearchIfWide { steps: search_budget(instance, effort) }, !instance.suits_search()),
        (Method::Rectangles, are_cells_alike),
        (Method::Whole, !is_large),
    ];
    plan.extend(methods.into_iter().filter(|&(_, applies)| applies).map(|(method, _)| (method, effort)));
    plan
}

pub(super) fn search_budget(instance: &Instance, effort: u32) -> u64 {
    let own_effort = if is_searched_first(instance) { effort } else { effort + LEAD };
    FIRST_BUDGET << (2 * own_effort).min(40)
}

/// `None` while the search has the field to itself.
pub(super) fn effort_of_other_methods(instance: &Instance, effort: u32) -> Option<u32> {
    if is_searched_first(instance) { effort.checked_sub(LEAD) } else { Some(effort) }
}

fn is_searched_first(instance: &Instance) -> bool {
    instance.suits_search() && instance.pieces.are_a_set()
}

/// Whether the pieces are better searched for than swept, once repair has failed and so shown them to be rigid.
pub(super) fn is_small_but_wide(instance: &Instance, run: &Run) -> Result<bool, Stop> {
    // A frontier of more cells may have 2^36 states, which no sweep's budget reaches.
    const WIDEST_FRONTIER: usize = 36;
    let is_small = instance.board.area() <= SMALL_AREA;
    Ok(is_small
        && instance.sweep_order(run)?.width * instance.pieces.longest_side().saturating_sub(1) > WIDEST_FRONTIER)
}
