//! Good assignments without proof: heat-bath sweeps at a falling temperature, and then plain descent.
//!
//! A sweep visits each variable, and draws its value in proportion to `exp(-cost / temperature)`, given all the others. The
//! number of true literals in each clause is kept up to date, so a visit costs only that variable's own literals.

use gridcover_base::collections::Lists;
use gridcover_base::collections::ones;
use gridcover_base::run::{Random, Run};

use super::model::{MAX_VALUES, Model, Occurrence, least};

pub(super) struct Annealer<'a> {
    model: &'a Model,
    occurrences: Lists<Occurrence>,
    /// The true literals of each clause.
    met: Vec<u32>,
}

impl<'a> Annealer<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, occurrences: model.occurrences(), met: Vec::new() }
    }

    /// Changes one variable at a time for as long as that helps.
    pub fn descend(&mut self, values: &mut [u8], run: &Run) {
        self.load(values);
        // The first sweep is always made, since it is what makes a guess usable.
        while self.sweep(values, |costs, current| Some(least(costs)).filter(|&best| costs[best] < costs[current]))
            && !run.is_over()
        {}
    }

    /// Cools from `heat` to a twentieth of it. The result may be worse than the start.
    pub fn anneal(&mut self, values: &mut [u8], sweeps: usize, heat: f32, random: &mut Random, run: &Run) {
        self.load(values);
        for sweep in (0..sweeps).take_while(|_| !run.is_over()) {
            let temperature = heat * libm::powf(0.05, sweep as f32 / sweeps as f32);
            self.sweep(values, |costs, _| {
                let lowest = costs[least(costs)];
                let odds = |&cost: &i64| match (cost - lowest) as f32 / temperature {
                    0.0 => 1.0,
                    excess if excess > 12.0 => 0.0,
                    excess => libm::expf(-excess),
                };
                let mut drawn = random.fraction() * costs.iter().map(odds).sum::<f32>();
                costs.iter().position(|cost| {
                    drawn -= odds(cost);
                    drawn < 0.0
                })
            });
        }
        self.descend(values, run);
    }

    fn load(&mut self, values: &[u8]) {
        self.met.clear();
        self.met.extend(
            self.model
                .clauses
                .iter()
                .map(|clause| clause.iter().filter(|literal| literal.holds(values)).count() as u32),
        );
    }

    /// Lets `choose` move each variable, given what each of its values would cost. Tells whether any moved.
    fn sweep(&mut self, values: &mut [u8], mut choose: impl FnMut(&[i64], usize) -> Option<usize>) -> bool {
        let mut moved = false;
        let mut buffer = [0; MAX_VALUES];
        for (variable, value) in values.iter_mut().enumerate() {
            let costs = &mut buffer[..self.model.size(variable)];
            costs.copy_from_slice(&self.model.costs[self.model.slots(variable)]);
            for at in &self.occurrences[variable] {
                if u64::from(self.met[at.clause as usize]) == at.values >> *value & 1 {
                    for other in ones(at.values) {
                        costs[other] -= self.model.weights[at.clause as usize];
                    }
                }
            }
            if let Some(chosen) = choose(costs, usize::from(*value)).filter(|&chosen| chosen != usize::from(*value)) {
                for at in &self.occurrences[variable] {
                    let met = &mut self.met[at.clause as usize];
                    *met = *met + (at.values >> chosen & 1) as u32 - (at.values >> *value & 1) as u32;
                }
                *value = chosen as u8;
                moved = true;
            }
        }
        moved
    }
}
