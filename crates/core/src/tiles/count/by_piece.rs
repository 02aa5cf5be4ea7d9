//! The counts for each number of copies of one piece. A sweep gives them all, by carrying that number in its states.

use num_bigint::BigUint;

use super::attempt::FEW_STATES;
use super::classes;
use super::wide::WideSweep;
use crate::engine::Halt;
use crate::engine::exact_cover::{Cover, sweep};
use crate::grid::Cell;
use crate::run::{Error, InputError, Run, Stop};
use crate::tiles::lattice::{Allowance, Equivalence, Group};
use crate::tiles::memory::Purpose;
use crate::tiles::problem::Problem;
use crate::tiles::{Copies, Instance, Puzzle};

impl Puzzle {
    /// The numbers of tilings with 0, 1, 2 and so on of the piece `kind`, up to the most that any has.
    pub(crate) fn count_by_piece(
        &self,
        kind: usize,
        equivalence: Equivalence,
        run: &Run,
    ) -> Result<Vec<BigUint>, Error> {
        let residual = &*self.residual;
        let run = &residual.holding_cells_to_sweep(Purpose::Count, &residual.started(run)?)?;
        let group = self.group(equivalence, run)?;
        self.require_well_defined(kind, &group)?;
        if let Some(obstacle) = residual.short_obstacle(run)? {
            return residual.rechecked(obstacle, run).map(|_| vec![BigUint::ZERO]);
        }
        let is_a_set = residual.suits_search() && residual.pieces.are_a_set();
        let mut counts = if is_a_set {
            residual.search_each_number(kind, run)?
        } else {
            residual.without_implied_limits().sweep_with_tally(kind, run)?
        };
        if group.size() > 1 {
            let cells = residual.sweep_order(run)?.cells;
            let problem =
                Problem::new(residual.tallied_cover(&cells, kind, run)?, group.permutations(residual, &cells));
            for symmetry in &problem.symmetries[1..] {
                let fixed =
                    sweep::count_by_copies(&problem.fixed_by(symmetry), residual.quota_of(kind), usize::MAX, run);
                for (count, fixed) in counts.iter_mut().zip(fixed.map_err(Halt::into_stop)?) {
                    *count += fixed;
                }
            }
        }
        let most = counts.iter().rposition(|count| *count != BigUint::ZERO).unwrap_or(0);
        counts.resize(most + 1, BigUint::ZERO);
        let laid = self.laid.iter().flat_map(|given| given.pieces()).filter(|piece| piece.kind == kind).count();
        let fewer_than_laid = std::iter::repeat_n(BigUint::ZERO, if counts[most] == BigUint::ZERO { 0 } else { laid });
        fewer_than_laid.chain(counts).map(|sum| classes(sum, &group)).collect()
    }

    fn require_well_defined(&self, kind: usize, group: &Group) -> Result<(), InputError> {
        let name = |kind: usize| self.residual.pieces.kinds[kind].name();
        if group.has_partial_mirrorings() {
            let cause = "mirror images use other pieces here, so a class of tilings has no one number of each";
            return Err(InputError::new(cause, "count every tiling, or use `up_to_rotation`"));
        }
        if let Some(image) = group.images_of(kind).find(|&image| image != kind) {
            let cause = format!(
                "a symmetry turns {} into {}, so a class of tilings has no one number of it",
                name(kind),
                name(image)
            );
            return Err(InputError::new(cause, "count every tiling, or use `up_to_rotation`"));
        }
        self.whole().require_told_apart(|other| other == kind)
    }
}

impl Instance {
    /// A search visits each tiling once, so it loses nothing by taking the numbers in turn.
    fn search_each_number(&self, kind: usize, run: &Run) -> Result<Vec<BigUint>, Error> {
        let Copies { min, max } = self.pieces.kinds[kind].copies;
        let most = max.unwrap_or(usize::MAX).min(self.board.area());
        let mut counts = vec![BigUint::ZERO; min];
        for copies in min..=most {
            let mut instance = self.clone();
            instance.pieces.kinds[kind].copies = Copies::exactly(copies);
            counts.push(instance.count_regions(None, &run.during_step(copies - min, most + 1 - min))?);
        }
        Ok(counts)
    }

    fn quota_of(&self, kind: usize) -> usize {
        let (_, claims) = Allowance::of(self).tallying(Some(kind)).quotas(&self.pieces, self.board.area());
        claims[kind].expect("a tallied piece has a quota").quota as usize
    }

    fn tallied_cover(&self, cells: &[Cell], kind: usize, run: &Run) -> Result<Cover, Stop> {
        self.cover_within(cells, &Allowance::of(self).tallying(Some(kind)), run)
    }

    fn sweep_with_tally(&self, kind: usize, run: &Run) -> Result<Vec<BigUint>, Error> {
        let quota = self.quota_of(kind);
        let cover = self.tallied_cover(&self.sweep_order(run)?.cells, kind, run)?;
        let densely = |_| WideSweep::tallying(self, Some(kind)).ok_or(Halt::Unsuited)?.count_by_copies(quota, run);
        let counts = match sweep::count_by_copies(&cover, quota, 100 * FEW_STATES, run).or_else(densely) {
            Err(Halt::Unsuited) => sweep::count_by_copies(&cover, quota, usize::MAX, run),
            counts => counts,
        };
        Ok(counts.map_err(Halt::into_stop)?)
    }
}
