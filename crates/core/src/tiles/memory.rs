//! Tells a user whose sweep does not fit what would do: a larger limit, or else a narrower board.
//!
//! A sweep's states grow by about a constant factor with each column of its width. That factor is measured on
//! strips that are narrow enough to sweep in a moment.

use super::{Board, Instance};
use crate::engine::Halt;
use crate::engine::exact_cover::{WIDEST_KEY, sweep};
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// The widest strip that is measured has at most this many states.
const MOST_MEASURED: usize = 60_000;

/// Allows for a growth that quickens with the width.
const MARGIN: f64 = 2.0;

/// What a sweep is for, which decides how much of it is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Count,
    CountModulo,
    Sample,
}

impl Purpose {
    pub fn of_count(has_modulus: bool) -> Self {
        if has_modulus { Self::CountModulo } else { Self::Count }
    }
}

/// The states on a strip of some width, and the factor for each further column.
struct Growth {
    width: usize,
    states: f64,
    factor: f64,
}

impl Growth {
    fn states_at(&self, width: usize) -> f64 {
        self.states * libm::pow(self.factor, width.saturating_sub(self.width) as f64)
    }
}

impl Instance {
    /// Every method holds a few words for each cell.
    pub(super) fn cell_bytes(&self) -> usize {
        32 * self.board.area() + 4 * self.board.free.values().len()
    }

    /// The run that is left once those words are held. `later` is enough for the rest of the job.
    pub(super) fn holding_cells(&self, later: usize, run: &Run) -> Result<Run, Stop> {
        let bytes = self.cell_bytes();
        run.afford(0, bytes).map_err(|_| run.needing(bytes as f64 + later as f64))?;
        Ok(run.holding(bytes))
    }

    /// The same for a job that may need a sweep, whose memory is told by other means.
    pub(super) fn holding_cells_to_sweep(&self, purpose: Purpose, run: &Run) -> Result<Run, Stop> {
        let holding = self.holding_cells(self.cell_bytes(), run);
        if self.has_determinant() || self.has_pfaffian() {
            return holding;
        }
        holding.map_err(|_| self.with_advice(Stop::MEMORY, purpose, &run.holding(self.cell_bytes())))
    }

    /// `stop`, with what would work if it is a lack of memory in a sweep.
    pub(super) fn with_advice(&self, stop: Stop, purpose: Purpose, run: &Run) -> Stop {
        let has_advice = matches!(stop, Stop::Memory { widest: Some(_), .. });
        let needs_advice =
            (stop == Stop::MEMORY || stop.is_hopeless()) && !has_advice && self.pieces.unlisted.is_none();
        let Some(growth) = needs_advice.then(|| self.growth(&run.silent())).flatten() else { return stop };
        let width = match self.sweep_order(run) {
            Ok(order) => order.width,
            Err(_) => return stop,
        };
        let estimate = run.needing(self.sweep_bytes(&growth, width, width, purpose));
        if stop.is_hopeless() || estimate.is_hopeless() {
            let fits = |&narrow: &usize| self.sweep_bytes(&growth, narrow, width, purpose) <= run.memory_left() as f64;
            let widest = (1..width).take_while(fits).last();
            return Stop::too_wide(widest);
        }
        // Limited copies multiply the states in ways that strips do not show.
        if self.without_implied_limits().pieces.are_unlimited() { estimate } else { stop }
    }

    /// Enough for the board if it had `width` in place of its `full_width`.
    fn sweep_bytes(&self, growth: &Growth, width: usize, full_width: usize, purpose: Purpose) -> f64 {
        let (rows, cols) = self.pieces.reach();
        let key_bits = width * (rows.max(cols) - 1) + cols + 1;
        if key_bits > WIDEST_KEY {
            return f64::INFINITY;
        }
        let area = (self.board.area() * width / full_width.max(1)) as f64;
        let choices = self.pieces.shapes().count() + usize::from(self.gaps);
        let smallest = if self.gaps { 1 } else { self.pieces.iter().map(|piece| piece.size()).min().unwrap_or(1) };
        let count_bits = area / smallest as f64 * libm::log2(choices as f64);
        let (layers, limbs) = match purpose {
            Purpose::Count => (2.5, count_bits / 64.0 + 1.0),
            Purpose::CountModulo => (2.5, 4.0),
            Purpose::Sample => (2.5 + 2.0 * area.sqrt(), count_bits / 64.0 + 1.0),
        };
        let key_words = if key_bits <= 128 { key_bits.div_ceil(64) } else { WIDEST_KEY / 64 };
        let cover = self.cover_bytes() as f64 * width as f64 / full_width.max(1) as f64;
        let kept_in_full = if purpose == Purpose::Sample { 5e7 } else { 0.0 };
        // Threads also hold some pieces of the layer that they are making.
        let in_flight = 4e5 * 8.0 * (key_words as f64 + limbs);
        cover + kept_in_full + in_flight + MARGIN * growth.states_at(width) * layers * 8.0 * (key_words as f64 + limbs)
    }

    fn growth(&self, run: &Run) -> Option<Growth> {
        if !self.has_plain_squares() {
            return None;
        }
        let reach = self.pieces.longest_side();
        let measuring = run.clone().memory_limit(u64::MAX);
        let mut peaks = Vec::new();
        for width in 1..=WIDEST_KEY / reach {
            let board = Board::rectangle(3 * reach + 2, width).ok()?;
            let strip = Self::new(board, self.pieces.without_minimums()).gaps(self.gaps);
            let cells: Vec<Cell> = strip.board.free.find(|is_free| is_free).collect();
            let cover = strip.cover(&cells, &measuring).ok()?;
            match sweep::peak_states(&cover, MOST_MEASURED, &measuring) {
                Ok(peak) => peaks.push(peak as f64),
                Err(Halt::Unsuited) => break,
                Err(Halt::Stopped(_)) => return None,
            }
        }
        // Several columns are taken together, since rigid pieces favour some widths.
        let columns = (peaks.len() / 2).clamp(1, 4);
        let states = *peaks.last()?;
        let earlier = peaks[peaks.len().checked_sub(columns + 1)?];
        Some(Growth {
            width: peaks.len(),
            states,
            factor: libm::pow((states / earlier).max(1.0), 1.0 / columns as f64),
        })
    }
}
