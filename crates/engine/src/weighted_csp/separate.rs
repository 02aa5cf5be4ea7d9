//! Finds the cuts that a point of the relaxation breaks, by elimination modulo 2 (Koster, Zymolka and Kutschka).
//!
//! Half a sum of clauses cuts the point off if its right side is odd, and if it loses less than one to the clauses'
//! slack and to rounding. So tight clauses are added to one another until every fractional value occurs an even number
//! of times. The lightest sum is always the next pivot, which keeps the cuts short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridcover_base::collections::ones;
use gridcover_base::run::{Random, Run};

use super::cut::Cut;
use super::model::Model;
use super::relax::Point;

/// A share this small is taken for 0.
const NEGLIGIBLE: f32 = 0.02;

/// A sum with more terms, or more odd values, is given up.
const LONGEST: usize = 24;

/// A clause that loses more is left out.
const LOOSEST: f32 = 0.6;

/// A cut must be broken by this much.
const LEAST_DEPTH: f32 = 0.05;

/// A clause, or the plain fact that a share is not negative.
struct Term {
    clause: Option<u32>,
    /// What a sum loses by it at the point.
    loss: f32,
    /// Its loss, and a little for making the sum longer.
    burden: f32,
}

/// Terms added up modulo 2. Each variable's largest value is written as one less its others.
#[derive(Default)]
struct Sum {
    /// The slots of the fractional values that occur an odd number of times, in order.
    odd_values: Vec<u32>,
    is_right_side_odd: bool,
    terms: Vec<u32>,
    /// That of its terms, in thousandths.
    burden: u32,
}

/// Drops the cuts that `point` has left behind, and adds those that it breaks.
pub(super) fn renew_cuts(model: &Model, point: &mut Point, random: &mut Random, run: &Run) {
    let mut cuts = std::mem::take(&mut point.cuts);
    cuts.retain(|(cut, dual)| *dual > 0.0 || point.slack(model, cut) < LEAST_DEPTH);
    cuts.extend(broken_cuts(model, point, random, run).into_iter().map(|cut| (cut, 0.0)));
    point.cuts = cuts;
}

fn broken_cuts(model: &Model, point: &Point, random: &mut Random, run: &Run) -> Vec<Cut> {
    let mut system = System::new(model, point, random);
    let mut closed = system.eliminate(run);
    closed.sort_by_key(|sum| sum.burden);
    // A clause's weight is all that its cuts can earn together, so many cuts through one clause add little.
    const CUTS_A_WEIGHT: i64 = 3;
    let mut room: Vec<i64> = model.weights.iter().map(|weight| CUTS_A_WEIGHT * weight).collect();
    let mut cuts = Vec::new();
    for sum in closed {
        let clauses: Vec<u32> = sum.terms.iter().filter_map(|&term| system.terms[term as usize].clause).collect();
        if clauses.iter().any(|&clause| room[clause as usize] == 0) {
            continue;
        }
        let cut = Cut::half_sum(model, clauses, &point.shares);
        if let Some(cut) = cut.filter(|cut| point.slack(model, cut) < -LEAST_DEPTH) {
            for &clause in &cut.clauses {
                room[clause as usize] -= 1;
            }
            cuts.push(cut);
        }
    }
    cuts
}

struct System {
    terms: Vec<Term>,
    /// A sum that is finished with is left empty.
    sums: Vec<Sum>,
    /// For each slot, the sums in which it is odd or once was.
    sums_with: Vec<Vec<u32>>,
}

impl System {
    fn new(model: &Model, point: &Point, random: &mut Random) -> Self {
        let mut system = Self { terms: Vec::new(), sums: Vec::new(), sums_with: vec![Vec::new(); model.costs.len()] };
        let largest = point.rounded(model);
        let mut fractional = vec![0u64; model.variables()];
        for (variable, &largest) in largest.iter().enumerate() {
            for (value, slot) in model.slots(variable).enumerate() {
                let share = point.shares[slot];
                if value != usize::from(largest) && share > NEGLIGIBLE {
                    fractional[variable] |= 1 << value;
                    system.add(Term { clause: None, loss: share, burden: share }, vec![slot as u32], false);
                }
            }
        }
        for (clause, literals) in model.clauses.iter().enumerate() {
            // Being unmet is counted once in the slack, and once more when its half is rounded up.
            let loss = (point.truth(model, literals) + 2.0 * point.unmet[clause] - 1.0).max(0.0);
            if loss > LOOSEST {
                continue;
            }
            let mut odd_values = Vec::new();
            let mut is_right_side_odd = true;
            for literal in literals {
                let variable = literal.variable();
                let has_largest = literal.holds(&largest);
                is_right_side_odd ^= has_largest;
                let values = if has_largest { !literal.values() } else { literal.values() };
                let first = model.slots(variable).start;
                odd_values.extend(ones(values & fractional[variable]).map(|value| (first + value) as u32));
            }
            if !odd_values.is_empty() {
                odd_values.sort_unstable();
                let burden = loss + handicap(model.weights[clause], random);
                system.add(Term { clause: Some(clause as u32), loss, burden }, odd_values, is_right_side_odd);
            }
        }
        system
    }

    fn add(&mut self, term: Term, odd_values: Vec<u32>, is_right_side_odd: bool) {
        let number = self.terms.len() as u32;
        for &slot in &odd_values {
            self.sums_with[slot as usize].push(number);
        }
        self.sums.push(Sum { odd_values, is_right_side_odd, terms: vec![number], burden: thousandths(term.burden) });
        self.terms.push(term);
    }

    /// The sums that end with no odd value and an odd right side.
    fn eliminate(&mut self, run: &Run) -> Vec<Sum> {
        let mut closed = Vec::new();
        let mut queue: BinaryHeap<_> = self.sums.iter().map(|sum| sum.burden).zip(0..).map(Reverse).collect();
        let mut scratch = Vec::new();
        let mut steps = 0;
        while let Some(Reverse((burden, number))) = queue.pop() {
            steps += 1;
            if run.check_sometimes(steps).is_err() {
                break;
            }
            let is_stale = self.sums[number as usize].burden != burden;
            if is_stale {
                continue;
            }
            let pivot = std::mem::take(&mut self.sums[number as usize]);
            let rarest = pivot.odd_values.iter().min_by_key(|&&slot| self.sums_with[slot as usize].len());
            let Some(&slot) = rarest else { continue };
            for other in std::mem::take(&mut self.sums_with[slot as usize]) {
                let sum = &mut self.sums[other as usize];
                if !sum.odd_values.contains(&slot) {
                    continue;
                }
                toggle(&mut sum.odd_values, &pivot.odd_values, &mut scratch);
                toggle(&mut sum.terms, &pivot.terms, &mut scratch);
                sum.is_right_side_odd ^= pivot.is_right_side_odd;
                let terms = || sum.terms.iter().map(|&term| &self.terms[term as usize]);
                let loss: f32 = terms().map(|term| term.loss).sum();
                sum.burden = thousandths(terms().map(|term| term.burden).sum());
                let is_hopeless = loss > 1.0 - 2.0 * LEAST_DEPTH || sum.terms.len().max(sum.odd_values.len()) > LONGEST;
                if is_hopeless || sum.odd_values.is_empty() {
                    let sum = std::mem::take(sum);
                    if !is_hopeless && sum.is_right_side_odd {
                        closed.push(sum);
                    }
                    continue;
                }
                queue.push(Reverse((sum.burden, other)));
                for &gained in pivot.odd_values.iter().filter(|slot| sum.odd_values.contains(slot)) {
                    self.sums_with[gained as usize].push(other);
                }
            }
        }
        closed
    }
}

/// What a clause adds to a sum's burden beyond its loss. Cuts of heavy clauses earn more, and chance varies the rounds.
fn handicap(weight: i64, random: &mut Random) -> f32 {
    0.05 * (1.0 + random.fraction()) * (0.1 + 0.9 / weight as f32)
}

fn thousandths(burden: f32) -> u32 {
    (1000.0 * burden) as u32
}

/// Leaves in `set` what is in just one of it and `other`. Both are in order.
fn toggle(set: &mut Vec<u32>, other: &[u32], scratch: &mut Vec<u32>) {
    scratch.clear();
    let mut rest = &set[..];
    for member in other {
        while let Some((first, later)) = rest.split_first().filter(|&(first, _)| first < member) {
            scratch.push(*first);
            rest = later;
        }
        match rest.split_first() {
            Some((first, later)) if first == member => rest = later,
            _ => scratch.push(*member),
        }
    }
    scratch.extend_from_slice(rest);
    std::mem::swap(set, scratch);
}
