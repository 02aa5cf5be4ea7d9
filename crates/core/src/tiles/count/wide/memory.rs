//! Foresees the memory of a dense sweep, from its plans and from narrower strips.

use super::halves::Side;
use super::{Job, WideSweep, most_bits};
use crate::engine::Halt;
use crate::run::Run;
use crate::tiles::Board;

/// A forecast may be too high by this factor, so it refuses only what is that far past the limit.
const DOUBT: f64 = 3.0;

/// Past this many states, planning the board itself would take longer than a refusal should.
const MOST_PLANNED: f64 = 1e10;

/// With fewer, a sweep soon shows for itself whether it fits.
const FEWEST_PLANNED: f64 = 3e8;

/// The bytes that the allocator may keep from the methods which were tried before.
const LEFT_BY_OTHER_METHODS: f64 = 4e7;

fn table_bytes(states: f64, bits: f64) -> f64 {
    states * 4.0 * (bits / 32.0).ceil()
}

impl WideSweep {
    /// Stops at once if a nearly full rectangle is bound not to fit.
    pub fn forecast(&self, modulus: Option<u128>, run: &Run) -> Result<(), Halt> {
        let Some(strip) = self.strip(0) else { return Ok(()) };
        let mut frontier = strip.start(None);
        let job = Job { modulus: None, run: &run.silent(), last_row: strip.instance.board.rows(), progress: 0.0..1.0 };
        strip.sweep(&mut frontier, 0..self.depth + 1, &job)?;
        let covered = strip.instance.board.cols() * (self.depth + 2);
        // Rigid pieces, whose counts grow slowly, reach states too irregularly for strips to foretell.
        let are_rigid = 6 * frontier.bits() < covered;
        if are_rigid {
            return Ok(());
        }
        let Some(states) = self.states_by_strips(run) else { return Ok(()) };
        let bits = (frontier.bits() * self.swept_area() / covered).min(most_bits(modulus));
        run.foresee(table_bytes(states, bits as f64), DOUBT)?;
        // Filling a large memory takes far longer than planning the rows that would.
        let is_doubtful =
            states > FEWEST_PLANNED && run.foresee(table_bytes(states, bits as f64), 1.0 / DOUBT).is_err();
        match is_doubtful.then(|| self.planned_states(run)).flatten() {
            Some(planned) => Ok(run.foresee(table_bytes(planned, bits as f64), 1.0)?),
            None => Ok(()),
        }
    }

    /// The bytes that would be enough for the whole count, if they can be told.
    pub(super) fn enough_bytes(&self, modulus: Option<u128>, run: &Run) -> Option<f64> {
        let by_strips = self.states_by_strips(run).map(|states| 1.5 * states);
        let states = match by_strips {
            Some(states) if states > MOST_PLANNED => states,
            _ => self.planned_states(run).or(by_strips)?,
        };
        // No count is more than the number of shapes to the power of the pieces laid. Carries take one more limb.
        let smallest = self.shapes.iter().map(|(shape, _)| shape.cells.len()).min()?;
        let bits = (self.swept_area() / smallest) as f64 * libm::log2(self.shapes.len() as f64);
        let carries = if most_bits(modulus) > 32 { 32.0 } else { 0.0 };
        let bits = bits.min(most_bits(modulus) as f64) + carries;
        // Beside the two frontiers that the states count, there are plans, and perhaps the bottom's frontier.
        let margin = if self.meets_in_the_middle() { 1.5 } else { 1.25 };
        Some(margin * table_bytes(states, bits) + LEFT_BY_OTHER_METHODS)
    }

    /// A frontier goes on growing for a few rows.
    fn planned_states(&self, run: &Run) -> Option<f64> {
        self.peak_states(self.instance.board.rows().min(2 * self.depth + 2), run)
    }

    fn swept_area(&self) -> usize {
        self.instance.board.area() / if self.meets_in_the_middle() { 2 } else { 1 }
    }

    /// The most states on the way through the first `rows` rows, if those can be planned within the run.
    fn peak_states(&self, rows: usize, run: &Run) -> Option<f64> {
        let halves = (0..rows).flat_map(|row| Side::BOTH.map(|side| self.half(row, side)));
        self.start(None).peak_states(halves, run).map(|states| states as f64)
    }

    /// The same pieces on a rectangle that is narrow enough to plan at once, if the board is a much wider one.
    fn strip(&self, extra_cols: usize) -> Option<Self> {
        if self.depth < 2 || !self.counters.is_empty() {
            return None;
        }
        let board = &self.instance.board;
        let rows = 2 * self.depth + 1;
        let cols = 32 / self.depth;
        let is_nearly_full = 100 * board.area() >= 97 * board.rows() * board.cols();
        let is_much_larger = board.cols() >= cols + 6 && board.rows() >= rows;
        if !is_nearly_full || !is_much_larger {
            return None;
        }
        Self::along_rows(self.instance.on(Board::rectangle(rows, cols + extra_cols).ok()?), self.tallied)
    }

    /// The board's states, judging by the growth from one strip to another that is two columns wider.
    fn states_by_strips(&self, run: &Run) -> Option<f64> {
        let wider = self.strip(2)?;
        let fewer = self.strip(0)?.peak_states(self.depth + 1, run)?;
        let more = wider.peak_states(self.depth + 1, run)?;
        let free_cols = self.instance.board.area() as f64 / self.instance.board.rows() as f64;
        let further_cols = free_cols - wider.instance.board.cols() as f64;
        Some(more * libm::pow(more / fewer.max(1.0), further_cols / 2.0))
    }
}
