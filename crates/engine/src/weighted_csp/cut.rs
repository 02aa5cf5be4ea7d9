//! Zero-half cuts: inequalities that every assignment meets, but the linear relaxation need not.
//!
//! Each clause says that its true literals, plus one if it is unmet, come to at least one. Add some of those up, halve
//! the sum and round everything up: it still holds, since both sides are whole (Chvátal and Gomory). That is done in
//! integers, so a poor choice of clauses gives a useless cut, and never a false one.

use gridcover_base::collections::ones;

use super::model::{Literal, MAX_VALUES, Model};

/// The unmet ones of `clauses` and the true ones of `literals` come to at least `least`.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub clauses: Vec<u32>,
    /// A variable may have several.
    pub literals: Vec<Literal>,
    pub least: u32,
}

impl Cut {
    /// Half the sum of `clauses`, rounded so as to lose least at `shares`. `None` if that says nothing.
    pub fn half_sum(model: &Model, mut clauses: Vec<u32>, shares: &[f32]) -> Option<Self> {
        clauses.sort_unstable();
        clauses.dedup();
        let mut summed: Vec<Literal> =
            clauses.iter().flat_map(|&clause| &model.clauses[clause as usize]).copied().collect();
        summed.sort_unstable();
        let mut literals = Vec::new();
        let mut least = clauses.len() as i32;
        for of_variable in summed.chunk_by(|a, b| a.variable() == b.variable()) {
            let variable = of_variable[0].variable();
            let counts = &mut [0; MAX_VALUES][..model.size(variable)];
            for value in of_variable.iter().flat_map(|literal| ones(literal.values())) {
                counts[value] += 1;
            }
            // A variable has just one value, so the same may be taken from all of its counts and from the other side.
            let taken = best_to_take(counts, &shares[model.slots(variable)]);
            least -= taken;
            // Half a count, rounded up, is how many of 1, 3, 5 and so on it reaches.
            for odd in (1..).step_by(2) {
                let reaching = (0..counts.len()).filter(|&value| counts[value] - taken >= odd);
                match reaching.fold(0, |values, value| values | 1 << value) {
                    0 => break,
                    values => literals.push(Literal::new(variable, values)),
                }
            }
        }
        (least > 0 && least % 2 == 1).then(|| Self { clauses, literals, least: (least as u32).div_ceil(2) })
    }

    /// By how much `values` exceed the least.
    pub fn surplus(&self, model: &Model, values: &[u8]) -> i64 {
        let is_unmet = |&&clause: &&u32| !model.clauses[clause as usize].iter().any(|literal| literal.holds(values));
        let unmet = self.clauses.iter().filter(is_unmet).count();
        let true_literals = self.literals.iter().filter(|literal| literal.holds(values)).count();
        (unmet + true_literals) as i64 - i64::from(self.least)
    }
}

/// The lowest count, or one more: whichever leaves less of `shares` on odd counts, which rounding raises.
fn best_to_take(counts: &[i32], shares: &[f32]) -> i32 {
    let lowest = counts.iter().copied().min().unwrap_or(0);
    let mut on_odd = 0.0;
    for (count, share) in counts.iter().zip(shares) {
        if (count - lowest) % 2 == 1 {
            on_odd += share;
        }
    }
    lowest + i32::from(on_odd > 0.5)
}
