//! Annealing that swaps one set for another and, where costs differ, a few for a few.
//!
//! The state is a selection that keeps within its budget, with what each other set would gain if it were added. A move
//! takes a random set out and draws its replacement in proportion to `exp(gain / temperature)`, so it is never refused,
//! though it often draws the same set. Moves that change several sets are accepted by Metropolis's rule, or else undone.
//! The temperature falls geometrically with the work that is done.
//!
//! To find the cheapest selection that covers enough, the budget is cut below each one that does, and the search goes on
//! from there. A move scans every set, so the caller passes only a few hundred or thousand favoured ones. Nothing here
//! bears on the bound.

use gridcover_base::run::{Random, Run};

use super::gains::Gains;
use super::problem::{BUDGETED, Problem};

/// Annealing ends at this share of its first temperature.
const COOLING: f32 = 0.06;

/// Where costs differ, this percentage of the moves changes the mix of them.
const EXCHANGES: usize = 30;

/// Where elements are required, this percentage of the moves replaces several sets, the first at this much more heat.
const REBUILDS: usize = 40;
const REBUILDING_HEAT: f32 = 8.0;

pub(super) struct Swaps<'a> {
    problem: &'a Problem,
    state: Gains<'a>,
    budget: u64,
    /// The lowest cost of a budgeted set.
    cheapest: u64,
    temperature: f32,
    random: &'a mut Random,
}

impl<'a> Swaps<'a> {
    pub fn new(problem: &'a Problem, chosen: Vec<u32>, budget: u64, random: &'a mut Random, run: &Run) -> Self {
        let costs = problem.all().filter(|&set| problem.is_budgeted(set)).map(|set| problem.cost(set));
        let cheapest = costs.min().unwrap_or(u64::MAX);
        Self { problem, state: Gains::new(problem, chosen, run), budget, cheapest, temperature: 0.0, random }
    }

    /// Cools from `heat`, a share of a typical set's weight. Whenever at most `spare` is uncovered, the budget is cut.
    ///
    /// Returns the selections that are worth a look: the last that was good enough in that way, and the best since.
    pub fn anneal(mut self, spare: Option<i64>, heat: f32, work: usize, run: &Run) -> Vec<Vec<u32>> {
        let has_equal_costs = self.problem.has_equal_costs();
        let has_required = self.problem.has_required();
        let now = &self.state.now;
        let typical_weight = (self.problem.total() as i64 - now.uncovered) as f32 / now.chosen.len().max(1) as f32;
        let first_temperature = (heat * typical_weight).max(0.5);
        let mut good_enough = None;
        let mut best = now.chosen.clone();
        let mut least_missed = (now.unmet, now.uncovered);
        while self.state.work < work && !self.state.now.chosen.is_empty() && !run.is_over() {
            self.temperature = first_temperature * libm::powf(COOLING, self.state.work as f32 / work as f32);
            self.state.mark();
            let now = &self.state.now;
            if now.unmet == 0 && spare.is_some_and(|spare| now.uncovered <= spare) {
                good_enough = Some(now.chosen.clone());
                let Some(less) = now.spent.checked_sub(1) else { break };
                self.budget = less;
                self.shed(usize::MAX);
                self.refill();
                // The best of the dearer selections no longer counts.
                least_missed = (i64::MAX, i64::MAX);
            } else if has_required && self.random.percent(REBUILDS) {
                self.rebuild();
            } else if !has_equal_costs && self.random.percent(EXCHANGES) {
                self.exchange();
            } else {
                self.swap();
            }
            let now = &self.state.now;
            if (now.unmet, now.uncovered) < least_missed {
                least_missed = (now.unmet, now.uncovered);
                best.clone_from(&now.chosen);
            }
        }
        good_enough.into_iter().chain([best]).collect()
    }

    /// Replaces a random set by one of its group that can be afforded, which is often the same.
    fn swap(&mut self) {
        let removed = self.state.remove(self.random.below(self.state.now.chosen.len()));
        let group = self.problem.group(removed);
        let money = if group == BUDGETED as usize { self.budget - self.state.now.spent } else { 1 };
        let problem = self.problem;
        let may_replace = |set: u32| problem.group(set) == group && problem.cost(set) <= money;
        match self.draw(self.state.gain(removed), may_replace) {
            Some(added) if added != removed => {
                self.state.add(added);
                self.refill();
            }
            _ => self.state.undo(),
        }
    }

    /// Replaces a random set by one of another cost, and then spends or saves the difference elsewhere.
    fn exchange(&mut self) {
        let problem = self.problem;
        let place = self.random.below(self.state.now.chosen.len());
        let cost = problem.cost(self.random.below(problem.len()) as u32);
        if !problem.is_budgeted(self.state.now.chosen[place]) || cost > self.budget {
            self.state.work += 100;
            return;
        }
        let removed = self.state.remove(place);
        let mut change = -self.state.gain(removed);
        if cost != problem.cost(removed) {
            change += self.add_one(|set| problem.cost(set) == cost);
        }
        change -= self.shed(self.state.now.chosen.len().saturating_sub(1));
        change += self.refill();
        if !self.accepts(change) || self.state.now.spent > self.budget {
            self.state.undo();
        }
    }

    /// Replaces two or three random sets by others of the same costs. No single swap can pass a required element from
    /// one set to another.
    fn rebuild(&mut self) {
        let problem = self.problem;
        let mut change = 0;
        let mut costs = Vec::new();
        for _ in 0..self.random.between(2, 3).min(self.state.now.chosen.len()) {
            let place = self.random.below(self.state.now.chosen.len());
            if problem.is_budgeted(self.state.now.chosen[place]) {
                let removed = self.state.remove(place);
                change -= self.state.gain(removed);
                costs.push(problem.cost(removed));
            }
        }
        self.state.work += 100;
        let temperature = self.temperature;
        for (turn, cost) in costs.into_iter().enumerate() {
            self.temperature = if turn == 0 { REBUILDING_HEAT * temperature } else { temperature };
            change += self.add_one(|set| problem.cost(set) == cost);
        }
        self.temperature = temperature;
        if !self.accepts(change) {
            self.state.undo();
        }
    }

    /// Metropolis's rule.
    fn accepts(&mut self, change: i64) -> bool {
        change as f32 >= self.temperature * libm::logf(self.random.fraction())
    }

    /// Removes the budgeted sets that are missed least for their cost, among the first `places`, until the budget is
    /// kept. Returns what is lost.
    fn shed(&mut self, mut places: usize) -> i64 {
        let mut lost = 0;
        while self.state.now.spent > self.budget {
            let mut least: Option<(f32, usize, i64)> = None;
            for place in 0..places.min(self.state.now.chosen.len()) {
                let set = self.state.now.chosen[place];
                let loss = self.state.loss(place);
                let ratio = loss as f32 / self.problem.cost(set) as f32;
                if self.problem.is_budgeted(set) && least.is_none_or(|(least, ..)| ratio < least) {
                    least = Some((ratio, place, loss));
                }
            }
            let Some((_, place, loss)) = least else { break };
            self.state.remove(place);
            lost += loss;
            places = usize::MAX;
        }
        lost
    }

    /// Spends what is left of the budget on the sets that gain most for their cost. Returns what is gained.
    fn refill(&mut self) -> i64 {
        let problem = self.problem;
        let mut gained = 0;
        while let Some(money) = self.budget.checked_sub(self.state.now.spent).filter(|&money| money >= self.cheapest) {
            // Money that would be left over buys nothing, so a set is charged for it.
            let ratio = |set: u32| {
                let charge = if money - problem.cost(set) < self.cheapest { money } else { problem.cost(set) };
                self.state.now.gains[set as usize] as f32 / charge as f32
            };
            let affordable = problem.all().filter(|&set| problem.is_budgeted(set) && problem.cost(set) <= money);
            let Some(best) = affordable.max_by(|&a, &b| ratio(a).total_cmp(&ratio(b))) else { break };
            self.state.work += 4 * problem.len();
            match self.add_one(|set| problem.cost(set) == problem.cost(best)) {
                0 => break,
                gain => gained += gain,
            }
        }
        gained
    }

    /// Adds a good budgeted set among those that are `allowed`, and returns its gain, or 0 if none has any.
    fn add_one(&mut self, is_allowed: impl Fn(u32) -> bool) -> i64 {
        let problem = self.problem;
        let is_allowed = |set: u32| problem.is_budgeted(set) && is_allowed(set);
        let mut top_gain = 0;
        for (set, &gain) in (0..).zip(&self.state.now.gains) {
            if gain > top_gain && is_allowed(set) {
                top_gain = top_gain.max(self.state.gain(set));
            }
        }
        let Some(set) = self.draw(top_gain, is_allowed).filter(|&set| self.state.gain(set) > 0) else { return 0 };
        let gain = self.state.gain(set);
        self.state.add(set);
        gain
    }

    /// A heat-bath move: the highest gain under Gumbel noise is a draw in proportion to `exp(gain / temperature)`.
    /// Some allowed set has `known_gain`.
    fn draw(&mut self, known_gain: i64, is_allowed: impl Fn(u32) -> bool) -> Option<u32> {
        // A set below this has no chance to speak of.
        let least_gain = known_gain - (8.0 * self.temperature) as i64;
        let mut winner = None;
        let mut top_score = f32::NEG_INFINITY;
        let mut drawn = 0;
        for (set, &gain) in (0..).zip(&self.state.now.gains) {
            if gain < least_gain || !is_allowed(set) {
                continue;
            }
            let noise = self.temperature * self.random.gumbel();
            drawn += 1;
            // The exact gain takes longer to work out, and is never higher.
            if (gain - least_gain) as f32 + noise > top_score {
                let score = (self.state.gain(set) - least_gain) as f32 + noise;
                if score > top_score {
                    top_score = score;
                    winner = Some(set);
                }
            }
        }
        self.state.work += 24 * drawn + self.problem.len() + 100;
        winner
    }
}
