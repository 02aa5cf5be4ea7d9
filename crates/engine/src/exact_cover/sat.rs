//! Decides a cover by clause learning, which finds local contradictions that ordered search meets too late.
//!
//! Each option is a variable. An item gets a clause that some option covers it, unless it may stay uncovered, and clauses
//! that no two do. A quota is a totalizer over its options. The formula is linear in the cover but for the totalizers, and
//! the solver is stopped after a number of conflicts, so that its verdict does not depend on the clock.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use gridcover_base::run::Run;

use super::{Cover, Quota, Verdict};

/// Formulas with more literals than this are not tried.
const LARGEST: usize = 1 << 25;

struct Watch<'a> {
    conflicts_left: u64,
    run: &'a Run,
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(u64::from(matches!(kind, ClauseKind::Learnt)));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.run.is_over()
    }
}

struct Formula<'a> {
    solver: Solver<Watch<'a>>,
    clause: Vec<Lit>,
}

impl Formula<'_> {
    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Pairwise within small groups, each of which a fresh literal then stands for.
    fn at_most_one(&mut self, mut literals: Vec<Lit>) {
        // A group takes a clause for each pair, so six take 15, about what their own fresh literal costs.
        const GROUP: usize = 6;
        while literals.len() > 1 {
            let mut group: Vec<Lit> =
                literals.drain(..if literals.len() > 2 * GROUP { GROUP } else { literals.len() }).collect();
            if !literals.is_empty() {
                let any = self.fresh();
                group.push(!any);
                literals.push(any);
            }
            for (index, &a) in group.iter().enumerate() {
                for &b in &group[..index] {
                    self.add([!a, !b]);
                }
            }
        }
    }

    fn within_quota(&mut self, quota: &Quota, literals: Vec<Lit>) {
        if quota.max == 1 {
            if quota.min > 0 {
                self.add(literals.iter().copied());
            }
            self.at_most_one(literals);
            return;
        }
        let sum = self.unary_sum(&literals, quota.max + 1);
        if let Some(&too_many) = sum.get(quota.max) {
            self.add([!too_many]);
        }
        // With too few literals the clause is empty, which is false.
        if quota.min > 0 {
            self.add(sum.get(quota.min - 1).copied());
        }
    }

    /// A totalizer (Bailleux and Boufkhad): entry `k` is true exactly when more than `k` of the `literals` are.
    fn unary_sum(&mut self, literals: &[Lit], cap: usize) -> Vec<Lit> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let left = self.unary_sum(left, cap);
        let right = self.unary_sum(right, cap);
        let sum: Vec<Lit> = (0..cap.min(literals.len())).map(|_| self.fresh()).collect();
        let short_of = |side: &[Lit], count: usize| count.checked_sub(1).map(|index| !side[index]);
        for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
            if let Some(&reached) = sum.get((a + b).wrapping_sub(1)) {
                self.add([short_of(&left, a), short_of(&right, b), Some(reached)].into_iter().flatten());
            }
            if let Some(&passed) = sum.get(a + b) {
                self.add([left.get(a).copied(), right.get(b).copied(), Some(!passed)].into_iter().flatten());
            }
        }
        sum
    }
}

/// Roughly the literals that a cover's formula has.
fn formula_size(cover: &Cover) -> usize {
    let mut counter_entries = 0;
    for option in 0..cover.options.len() as u32 {
        for claim in cover.claims(option) {
            counter_entries += cover.quotas[claim.quota as usize].max + 1;
        }
    }
    (cover.options.entries().len() + counter_entries).saturating_mul(12)
}

/// Gives up after `conflicts` conflicts.
pub fn decide(cover: &Cover, conflicts: u64, run: &Run) -> Verdict {
    let size = formula_size(cover);
    if size > LARGEST || run.afford(0, 24 * size).is_err() {
        return Verdict::Unknown;
    }
    let solver = Solver::new(SolverOpts::default(), Watch { conflicts_left: conflicts, run });
    let mut formula = Formula { solver, clause: Vec::new() };
    let taken: Vec<Lit> = (0..cover.options.len()).map(|_| formula.fresh()).collect();
    for (item, options) in cover.options.transposed(cover.items).iter().enumerate() {
        if run.check_sometimes(item).is_err() {
            return Verdict::Unknown;
        }
        let literals: Vec<Lit> = options.iter().map(|&option| taken[option as usize]).collect();
        if item < cover.required {
            formula.add(literals.iter().copied());
        }
        formula.at_most_one(literals);
    }
    let mut claimants = vec![Vec::new(); cover.quotas.len()];
    for (&literal, option) in taken.iter().zip(0..) {
        for claim in cover.claims(option) {
            claimants[claim.quota as usize].extend(std::iter::repeat_n(literal, claim.copies as usize));
        }
    }
    for (quota, literals) in cover.quotas.iter().zip(claimants) {
        formula.within_quota(quota, literals);
    }
    let result = formula.solver.solve_limited(&[]);
    if result == lbool::TRUE {
        let is_taken = |&option: &u32| formula.solver.value_lit(taken[option as usize]) == lbool::TRUE;
        Verdict::Found((0..taken.len() as u32).filter(is_taken).collect())
    } else if result == lbool::FALSE {
        Verdict::Impossible
    } else {
        Verdict::Unknown
    }
}
