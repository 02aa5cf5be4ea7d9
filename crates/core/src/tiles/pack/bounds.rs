//! Short arguments that some of a region's cells stay bare: windows that nothing fills, and colourings.

use crate::grid::Cell;
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::find::repair::unfillable_near;
use crate::tiles::lattice::Layout;
use crate::tiles::obstacle::proportions;
use crate::tiles::pack::ceiling::{Argument, Bound};

/// A region this small is searched more quickly than it is coloured.
const SMALLEST_COLOURED: usize = 31;

/// Lowers the `bound` of `region`, an instance of its own. Windows are sought around the `bare` cells of a good packing.
pub(super) fn lower(bound: &mut Bound, region: &Instance, bare: &[Cell], effort: u32, run: &Run) -> Result<(), Stop> {
    let unit = region.pieces.unit();
    let windows = disjoint_windows(region, bare, effort, run)?;
    bound.lower((region.board.area() - windows.len()) / unit * unit, Argument::Windows(windows));

    if effort == 0 && region.board.area() >= SMALLEST_COLOURED && !run.is_over() {
        let (most, colouring) = proportions::packing_bound(region);
        bound.lower(most / unit * unit, Argument::Colouring(colouring));
    }
    Ok(())
}

fn disjoint_windows(region: &Instance, bare: &[Cell], effort: u32, run: &Run) -> Result<Vec<Vec<Cell>>, Stop> {
    let mut layout = Layout::new(region, run)?;
    let mut is_claimed = region.board.free.map(|_| false);
    let mut windows = Vec::new();
    let radius = 1 + effort as usize;
    for &centre in bare.iter().take(200 << (2 * effort)) {
        if is_claimed[centre] || run.is_over() {
            continue;
        }
        let Some(window) = unfillable_near(region, &mut layout, centre, radius, run) else { continue };
        if window.iter().all(|&cell| !is_claimed[cell]) {
            for &cell in &window {
                is_claimed[cell] = true;
            }
            windows.push(window);
        }
    }
    Ok(windows)
}
