//! The ground round a building, as a plan.

use std::sync::Arc;

use super::{Original, Plan};
use crate::grid::{Bounds, Cell, Grid, check_size};
use crate::run::InputError;

impl Plan {
    /// The plan on which all that is outside the building is floor, and what lies within `distance` cells of it is
    /// watched. It goes past the page where that does, but every x and y stays as it was. If this is only a part of its
    /// sheet, `whole` is all of that.
    pub(crate) fn outdoors(&self, distance: f64, whole: Option<&Self>) -> Result<Self, InputError> {
        let building = match self.dropped().filter(|dropped| self.building.is_some() || dropped.area() > 0) {
            Some(dropped) => dropped.inverted(),
            None => self.floor.inverted().filled_in(),
        };
        let is_whole_page = self.dropped().is_none() && building.area() == building.values().len();
        let Some(bounds) = Bounds::around(building.find(|is_building| is_building)).filter(|_| !is_whole_page) else {
            let remedy = "give the drawing itself, or a plan that was saved as a PNG";
            return Err(InputError::new("this plan does not tell a building from the ground round it", remedy));
        };
        let radius = (distance + 1e-9).min(u32::MAX.into()) as usize;
        let top = radius.saturating_sub(bounds.corner.row());
        let left = radius.saturating_sub(bounds.corner.col());
        let rows = top + self.rows().max(bounds.corner.row() + bounds.rows + radius);
        let cols = left + self.cols().max(bounds.corner.col() + bounds.cols + radius);
        check_size(rows, cols)?;
        let on_the_page = |cell: Cell| Some(Cell::new(cell.row().checked_sub(top)?, cell.col().checked_sub(left)?));
        let widened = |cells: &Grid<bool>| {
            Grid::from_fn(rows, cols, |cell| on_the_page(cell).and_then(|cell| cells.get(cell)) == Some(true))
        };
        let building = widened(&building);
        let all_buildings =
            whole.and_then(Self::dropped).filter(|all| [all.rows(), all.cols()] == [self.rows(), self.cols()]);
        // Two readings of one wall may differ by a cell.
        let neighbours = all_buildings.map(|all| widened(&all.inverted()).without(&building.clone().grown(2)));
        let blocked = neighbours.as_ref().map_or(building.clone(), |neighbours| building.with(neighbours));

        let [x, y, yaw] = self.origin;
        let scale = self.scale().unwrap_or(1.0);
        let across = left as f64 * scale;
        let up = (rows - top - self.rows()) as f64 * scale;
        let (sin, cos) = libm::sincos(yaw);
        let backdrop = |original: &Arc<Original>| {
            let greys = self.widened(&original.greys, [rows, cols], [top, left]);
            Arc::new(Original { greys, dropped: None })
        };
        let mut plan = self.clone();
        plan.floor = blocked.inverted();
        plan.watched = building.grown_by_disc(radius).without(&blocked);
        plan.neighbours = neighbours.map(Arc::new);
        plan.origin = [x - across * cos + up * sin, y - across * sin - up * cos, yaw];
        plan.original = self.original.as_ref().map(backdrop);
        plan.building = None;
        plan.is_outdoors = true;
        plan.page = Some(Bounds { corner: Cell::new(top, left), rows: self.rows(), cols: self.cols() });
        Ok(plan)
    }

    pub(crate) fn is_a_neighbour(&self, cell: Cell) -> bool {
        self.neighbours.as_ref().is_some_and(|neighbours| neighbours[cell])
    }

    /// The page's `greys` on a larger plan of this `size`, on which the page starts at `corner`. Both are in cells.
    fn widened(&self, greys: &Grid<u8>, size: [usize; 2], corner: [usize; 2]) -> Grid<u8> {
        const MOST_PIXELS: f64 = 2400.0;
        let density = (greys.cols() as f64 / self.cols() as f64).min(MOST_PIXELS / size[0].max(size[1]) as f64);
        let [rows, cols] = size.map(|cells| (cells as f64 * density).ceil() as usize);
        let [top, left] = corner.map(|cells| (cells as f64 * density).round() as usize);
        let [page_rows, page_cols] = [self.rows(), self.cols()].map(|cells| (cells as f64 * density).ceil() as usize);
        let page = gridcover_drawing::greys::resized(greys, page_rows, page_cols);
        let paper = page.values().iter().copied().max().unwrap_or(u8::MAX);
        let grey = |pixel: Cell| page.get(Cell::new(pixel.row().checked_sub(top)?, pixel.col().checked_sub(left)?));
        Grid::from_fn(rows, cols, |pixel| grey(pixel).unwrap_or(paper))
    }
}
