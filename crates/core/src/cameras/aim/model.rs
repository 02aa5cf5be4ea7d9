//! Cone cameras as a weighted CSP: cells that the same turns see merge into one clause.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::cameras::Plan;
use crate::cameras::sight::Cones;
use crate::engine::weighted_csp::{Literal, MAX_VALUES, Model};
use crate::run::{Run, Stop};

/// The runs of places that a camera sees under one heading.
type Cone = Vec<Range<usize>>;

/// The cones of each of a camera's variables. A camera with more headings than a variable has values is several
/// variables, each with one more value for "none of these".
fn groups(cones: &Cones) -> std::slice::Chunks<'_, Cone> {
    cones.chunks(if cones.len() <= MAX_VALUES { MAX_VALUES } else { MAX_VALUES - 1 })
}

/// The model for cameras with these `cones`. Its cost is the blind cells.
pub(super) fn model_of(plan: &Plan, cones: &[Cones], run: &Run) -> Result<Model, Stop> {
    let mut model = Model::default();
    let mut classes = Classes::new(plan);
    for cones in cones {
        let is_split = groups(cones).len() > 1;
        let mut idle = Vec::new();
        for group in groups(cones) {
            run.check()?;
            run.afford(0, classes.bytes())?;
            let variable = model.add_variable(group.len() + usize::from(is_split));
            let every_value = u64::MAX >> (64 - group.len());
            classes.refine(variable, group, (!is_split).then_some(every_value));
            if is_split {
                idle.push(Literal::new(variable, 1 << group.len()));
            }
        }
        // Of any two variables of a camera, one must be idle. Breaking that costs more than all that the camera sees.
        let penalty = 1 + cones.iter().flatten().map(|places| places.len() as i64).sum::<i64>();
        for (index, &later) in idle.iter().enumerate() {
            for &earlier in &idle[..index] {
                model.add_clause(penalty, [earlier, later]);
            }
        }
    }
    classes.add_clauses(&mut model, &run.holding(classes.bytes()))?;
    Ok(model)
}

/// The number of each camera's heading, from the model's `values`.
pub(super) fn turns_of(cones: &[Cones], values: &[u8]) -> Vec<usize> {
    let mut values = values.iter().map(|&value| usize::from(value));
    let mut turns = Vec::new();
    for cones in cones {
        let mut turn = None;
        let mut first_in_group = 0;
        for (group, value) in groups(cones).zip(&mut values) {
            if value < group.len() {
                turn.get_or_insert(first_in_group + value);
            }
            first_in_group += group.len();
        }
        turns.push(turn.unwrap_or(0));
    }
    turns
}

/// The class of the cells that need no watching or are always seen, and that of the cells that nothing sees so far.
const SETTLED: u32 = 0;
const UNSEEN: u32 = 1;

/// Partition refinement: two cells share a class as long as every variable so far sees both under the same values.
struct Classes {
    of_place: Vec<u32>,
    /// Each class but the first two is its parent with one more literal.
    parents: Vec<(u32, Literal)>,
    /// Scratch: the values of the current variable that see each place. It is all 0 between variables.
    seen_under: Vec<u64>,
    /// Scratch: the class that each class has split off for each set of values.
    children: FxHashMap<(u32, u64), u32>,
}

impl Classes {
    fn new(plan: &Plan) -> Self {
        let watched = plan.watched.values();
        Self {
            of_place: watched.iter().map(|&is_watched| if is_watched { UNSEEN } else { SETTLED }).collect(),
            parents: vec![(SETTLED, Literal::new(0, 0)); 2],
            seen_under: vec![0; watched.len()],
            children: FxHashMap::default(),
        }
    }

    fn bytes(&self) -> usize {
        20 * self.parents.len()
    }

    /// Splits the classes by which of a variable's `cones` hold their cells. Those that `always` holds are settled.
    fn refine(&mut self, variable: usize, cones: &[Cone], always: Option<u64>) {
        for (value, cone) in cones.iter().enumerate() {
            for places in cone {
                for values in &mut self.seen_under[places.clone()] {
                    *values |= 1 << value;
                }
            }
        }
        self.children.clear();
        // Neighbouring cells mostly go the same way, which saves looking it up.
        let mut latest_split = (SETTLED, 0);
        let mut latest_child = SETTLED;
        for places in cones.iter().flatten() {
            for place in places.clone() {
                let class = self.of_place[place];
                let values = std::mem::take(&mut self.seen_under[place]);
                let is_done = values == 0 || class == SETTLED;
                if is_done {
                    continue;
                }
                if latest_split != (class, values) {
                    latest_split = (class, values);
                    latest_child = if Some(values) == always {
                        SETTLED
                    } else {
                        self.child(class, Literal::new(variable, values))
                    };
                }
                self.of_place[place] = latest_child;
            }
        }
    }

    fn child(&mut self, class: u32, literal: Literal) -> u32 {
        *self.children.entry((class, literal.values())).or_insert_with(|| {
            self.parents.push((class, literal));
            self.parents.len() as u32 - 1
        })
    }

    /// A clause for each class, which weighs as much as the class has cells.
    fn add_clauses(&self, model: &mut Model, run: &Run) -> Result<(), Stop> {
        let mut sizes = vec![0u32; self.parents.len()];
        for &class in &self.of_place {
            sizes[class as usize] += 1;
        }
        let mut afforded = 0;
        for (class, &size) in (0..).zip(&sizes) {
            if class != SETTLED && size > 0 {
                model.add_clause(size.into(), self.literals(class));
                model.afford_growth(&mut afforded, run)?;
            }
        }
        Ok(())
    }

    fn literals(&self, mut class: u32) -> impl Iterator<Item = Literal> {
        std::iter::from_fn(move || {
            if class == UNSEEN {
                return None;
            }
            let (parent, literal) = self.parents[class as usize];
            class = parent;
            Some(literal)
        })
    }
}
