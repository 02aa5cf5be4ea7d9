//! Cone cameras as a weighted CSP: cells that the same turns see merge into one clause.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::cameras::Plan;
use crate::cameras::sight::Cones;
use crate::engine::weighted_csp::{Literal, MAX_VALUES, Model};
use crate::run::{Run, Stop};

pub(in crate::cameras) struct ConeModel {
    pub model: Model,
}

/// A camera with more headings than a variable has values is several variables, each with one more value
/// for "none of these", and a clause for each pair of them that is too dear to break.
fn groups(cones: &Cones) -> std::slice::Chunks<'_, Vec<Range<usize>>> {
    cones.chunks(if cones.len() <= MAX_VALUES { MAX_VALUES } else { MAX_VALUES - 1 })
}

impl ConeModel {
    pub fn new(plan: &Plan, cones: &[Cones], run: &Run) -> Result<Self, Stop> {
        /// Cells that need no watching, and those that nothing sees so far.
        const SETTLED: u32 = 0;
        const UNSEEN: u32 = 1;
        let mut model = Model::default();
        let mut classes: Vec<u32> =
            plan.watched.values().iter().map(|&is_watched| if is_watched { UNSEEN } else { SETTLED }).collect();
        // Each later class is an earlier one with one more literal.
        let mut lineage = vec![(SETTLED, Literal::new(0, 0)); 2];
        let (mut masks, mut children) = (vec![0u64; classes.len()], FxHashMap::default());
        for cones in cones {
            let (first, is_split) = (model.variables(), groups(cones).len() > 1);
            for group in groups(cones) {
                run.check()?;
                run.afford(0, 20 * lineage.len())?;
                let variable = model.add_variable(group.len() + usize::from(is_split));
                for (value, cone) in group.iter().enumerate() {
                    cone.iter()
                        .for_each(|places| masks[places.clone()].iter_mut().for_each(|mask| *mask |= 1 << value));
                }
                let always = if is_split { 0 } else { u64::MAX >> (64 - group.len()) };
                let mut latest = ((SETTLED, 0), SETTLED);
                children.clear();
                for place in group.iter().flatten().flat_map(Range::clone) {
                    let (class, mask) = (classes[place], std::mem::take(&mut masks[place]));
                    if mask == 0 || class == SETTLED {
                        continue;
                    }
                    if latest.0 != (class, mask) {
                        let child = || {
                            lineage.push((class, Literal::new(variable, mask)));
                            lineage.len() as u32 - 1
                        };
                        latest = (
                            (class, mask),
                            if mask == always { SETTLED } else { *children.entry((class, mask)).or_insert_with(child) },
                        );
                    }
                    classes[place] = latest.1;
                }
            }
            let dear = 1 + cones.iter().flatten().map(|places| places.len() as i64).sum::<i64>();
            let idle: Vec<Literal> = (first..)
                .zip(groups(cones))
                .map(|(variable, group)| Literal::new(variable, 1 << (group.len() % 64)))
                .collect();
            for (index, &a) in idle.iter().enumerate() {
                idle[..index].iter().for_each(|&b| model.add_clause(dear, [b, a]));
            }
        }

        let run = &run.holding(20 * lineage.len());
        let (mut cells, mut afforded) = (vec![0u32; lineage.len()], 0);
        classes.into_iter().for_each(|class| cells[class as usize] += 1);
        for (class, &count) in (0..).zip(&cells).filter(|&(class, &count)| class != SETTLED && count > 0) {
            let ancestors = std::iter::successors(Some(class), |&class| Some(lineage[class as usize].0))
                .take_while(|&class| class > UNSEEN);
            model.add_clause(count.into(), ancestors.map(|class| lineage[class as usize].1));
            model.afford_growth(&mut afforded, run)?;
        }
        Ok(Self { model })
    }

    /// The number of each camera's heading.
    pub fn turns(&self, cones: &[Cones], values: &[u8]) -> Vec<usize> {
        let mut values = values.iter().map(|&value| usize::from(value));
        let turn = |cones: &Cones| {
            let chosen: Vec<usize> = values.by_ref().take(groups(cones).len()).collect();
            let mut turns = groups(cones).zip(chosen).enumerate().filter(|(_, (group, value))| *value < group.len());
            turns.next().map_or(0, |(index, (_, value))| index * (MAX_VALUES - 1) + value)
        };
        cones.iter().map(turn).collect()
    }
}
