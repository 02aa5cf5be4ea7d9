//! The counts for each number of copies of one piece. A sweep gives them all, by carrying that number in its states.

use num_bigint::BigUint;

use super::attempt::FEW_STATES;
use super::classes;
use super::wide::WideSweep;
use crate::engine::Halt;
use crate::engine::exact_cover::sweep;
use crate::run::{Error, InputError, Run};
use crate::tiles::lattice::{Allowance, Equivalence, Group};
use crate::tiles::memory::Purpose;
use crate::tiles::{Copies, Puzzle};

impl Puzzle {
    /// The numbers of tilings with 0, 1, 2 and so on of the piece `kind`, up to the most that any has.
    pub(crate) fn count_by_piece(
        &self,
        kind: usize,
        equivalence: Equivalence,
        run: &Run,
    ) -> Result<Vec<BigUint>, Error> {
        let run = &self.holding_cells_to_sweep(Purpose::Count, &self.started(run)?)?;
        let group = Group::of(self, equivalence, run)?;
        self.require_well_defined(kind, &group)?;
        if let Some(obstacle) = self.short_obstacle(run)? {
            return self.rechecked(obstacle, run).map(|_| vec![BigUint::ZERO]);
        }
        let mut tallied = self.clone();
        tallied.pieces.kinds[kind].is_tallied = true;
        let is_a_set = self.suits_search() && self.pieces.are_a_set();
        let mut counts = if is_a_set {
            self.search_each_number(kind, run)?
        } else {
            tallied.without_implied_limits().sweep_with_tally(kind, run)?
        };
        if group.size() > 1 {
            let problem = tallied.problem(&self.sweep_order(run)?.cells, &group, run)?;
            for symmetry in &problem.symmetries[1..] {
                let fixed =
                    sweep::count_by_copies(&problem.fixed_by(symmetry), tallied.quota_of(kind), usize::MAX, run);
                for (count, fixed) in counts.iter_mut().zip(fixed.map_err(Halt::into_stop)?) {
                    *count += fixed;
                }
            }
        }
        let most = counts.iter().rposition(|count| *count != BigUint::ZERO).unwrap_or(0);
        counts.resize(most + 1, BigUint::ZERO);
        let laid = self.given.iter().flat_map(|given| given.pieces()).filter(|piece| piece.kind == kind).count();
        let fewer_than_laid = std::iter::repeat_n(BigUint::ZERO, if counts[most] == BigUint::ZERO { 0 } else { laid });
        fewer_than_laid.chain(counts).map(|sum| classes(sum, &group)).collect()
    }

    fn require_well_defined(&self, kind: usize, group: &Group) -> Result<(), InputError> {
        let name = |kind: usize| self.pieces.kinds[kind].name();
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

    /// A search visits each tiling once, so it loses nothing by taking the numbers in turn.
    fn search_each_number(&self, kind: usize, run: &Run) -> Result<Vec<BigUint>, Error> {
        let Copies { min, max } = self.pieces.kinds[kind].copies;
        let most = max.unwrap_or(usize::MAX).min(self.board.area());
        let mut counts = vec![BigUint::ZERO; min];
        for copies in min..=most {
            let mut puzzle = self.clone();
            puzzle.pieces.kinds[kind].copies = Copies::exactly(copies);
            counts.push(puzzle.count_regions(None, &run.during_step(copies - min, most + 1 - min))?);
        }
        Ok(counts)
    }

    fn quota_of(&self, kind: usize) -> usize {
        let (_, claims) = Allowance::of(self).quotas(&self.pieces, self.board.area());
        claims[kind].expect("a tallied piece has a quota").quota as usize
    }

    fn sweep_with_tally(&self, kind: usize, run: &Run) -> Result<Vec<BigUint>, Error> {
        let quota = self.quota_of(kind);
        let cover = self.cover(&self.sweep_order(run)?.cells, run)?;
        let densely = |_| WideSweep::new(self).ok_or(Halt::Unsuited)?.count_by_copies(quota, run);
        let counts = match sweep::count_by_copies(&cover, quota, 100 * FEW_STATES, run).or_else(densely) {
            Err(Halt::Unsuited) => sweep::count_by_copies(&cover, quota, usize::MAX, run),
            counts => counts,
        };
        Ok(counts.map_err(Halt::into_stop)?)
    }
}
