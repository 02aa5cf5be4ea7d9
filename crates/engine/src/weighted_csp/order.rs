//! An elimination order, by the min-fill rule: next comes the variable whose neighbours lack the fewest links.
//!
//! Eliminating a variable joins all its neighbours to each other, and takes a table with an entry for each assignment of
//! them. The best order is NP-hard to find, but adding the fewest links at each step keeps later tables small. The work of
//! the tables is added up along the way, so a model that is too wide is given up before any table is made.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridcover_base::run::Run;

use super::model::Model;

/// No table over more variables than this fits any budget.
const WIDEST: usize = 30;

pub(super) struct Order {
    pub sequence: Vec<u32>,
    /// For each variable, its neighbours at the moment that it is eliminated.
    pub scopes: Vec<Vec<u32>>,
    /// The table entries that elimination will visit.
    pub work: u64,
}

/// The order would take too much work.
pub(super) struct TooWide {
    /// The variable with the most neighbours in what was left, and so a good one to branch on.
    pub hub: usize,
    /// How many variables were left.
    pub left: usize,
}

struct Graph<'a> {
    model: &'a Model,
    neighbours: Vec<Vec<u32>>,
    marks: Vec<u32>,
    stamp: u32,
}

impl<'a> Graph<'a> {
    fn new(model: &'a Model) -> Self {
        let occurrences = model.occurrences();
        let mut seen_by = vec![usize::MAX; model.variables()];
        let neighbours_of = |variable: usize| {
            seen_by[variable] = variable;
            let literals = occurrences[variable].iter().flat_map(|at| &model.clauses[at.clause as usize]);
            let others = literals.map(|literal| literal.variable());
            others
                .filter(|&other| std::mem::replace(&mut seen_by[other], variable) != variable)
                .map(|other| other as u32)
                .collect()
        };
        let neighbours = (0..model.variables()).map(neighbours_of).collect();
        Self { model, neighbours, marks: vec![0; model.variables()], stamp: 0 }
    }

    fn mark_neighbours(&mut self, variable: usize) {
        self.stamp += 1;
        for &other in &self.neighbours[variable] {
            self.marks[other as usize] = self.stamp;
        }
    }

    fn table_size(&self, variable: usize) -> u64 {
        let sizes = self.neighbours[variable].iter().map(|&other| self.model.size(other as usize) as u64);
        sizes.fold(self.model.size(variable) as u64, u64::saturating_mul)
    }

    /// The links missing among the neighbours, and then the table's size.
    fn score(&mut self, variable: usize) -> (u32, u64) {
        let degree = self.neighbours[variable].len();
        if degree > WIDEST {
            return (u32::MAX, u64::MAX);
        }
        self.mark_neighbours(variable);
        let linked = |&other: &u32| {
            self.neighbours[other as usize].iter().filter(|&&third| self.marks[third as usize] == self.stamp).count()
        };
        let links: usize = self.neighbours[variable].iter().map(linked).sum();
        ((degree * degree.saturating_sub(1) - links) as u32, self.table_size(variable))
    }

    fn eliminate(&mut self, variable: usize) -> Vec<u32> {
        let scope = std::mem::take(&mut self.neighbours[variable]);
        for &other in &scope {
            self.mark_neighbours(other as usize);
            let list = &mut self.neighbours[other as usize];
            list.retain(|&third| third as usize != variable);
            list.extend(scope.iter().filter(|&&third| third != other && self.marks[third as usize] != self.stamp));
        }
        scope
    }
}

/// An order that takes at most `budget` work. A run that is over counts as too little budget.
pub(super) fn min_fill(model: &Model, budget: u64, run: &Run) -> Result<Order, TooWide> {
    let variables = model.variables();
    let mut graph = Graph::new(model);
    let mut scores: Vec<_> = (0..variables).map(|variable| Some(graph.score(variable))).collect();
    let mut queue: BinaryHeap<_> = scores.iter().copied().zip(0u32..).map(Reverse).collect();
    let mut order = Order { sequence: Vec::with_capacity(variables), scopes: vec![Vec::new(); variables], work: 0 };
    while let Some(Reverse((score, variable))) = queue.pop() {
        if scores[variable as usize] != score {
            continue;
        }
        order.work = order.work.saturating_add(graph.table_size(variable as usize));
        order.sequence.push(variable);
        if order.work > budget || run.check_sometimes(order.sequence.len()).is_err() {
            return Err(TooWide {
                hub: (0..variables).max_by_key(|&other| graph.neighbours[other].len()).unwrap_or(0),
                left: variables - order.sequence.len(),
            });
        }
        scores[variable as usize] = None;
        let scope = graph.eliminate(variable as usize);
        for &other in &scope {
            let score = Some(graph.score(other as usize));
            if std::mem::replace(&mut scores[other as usize], score) != score {
                queue.push(Reverse((score, other)));
            }
        }
        order.scopes[variable as usize] = scope;
    }
    Ok(order)
}
