//! Aims cone cameras: cells that the same turns see merge into one clause of a choice model.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::camera::{check_cameras, headings};
use super::sight::Sight;
use super::{Camera, Coverage, Plan};
use crate::engine::choice::{self, Literal, MAX_VALUES, Model};
use crate::run::{Error, Run, Stop};

/// Rechecked headings for cone cameras.
#[derive(Clone, Debug, PartialEq)]
pub struct ConeAiming {
    coverage: Coverage,
    bound: usize,
}

impl ConeAiming {
    /// The cameras with their headings, and what they see.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// No choice among the offered headings leaves fewer blind cells than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// Whether it is proven that no such choice does better.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.coverage.blind()
    }
}

/// For each heading that a camera may take, the places that it then sees.
type Cones = Vec<Vec<Range<usize>>>;

impl Plan {
    /// Turns each camera that is not fixed to one of the multiples of 360 / `offered` degrees, so that the
    /// fewest watched cells are blind. If the run is cut short, the best so far with a true bound.
    ///
    /// ```
    /// use gridcover::cameras::{Camera, Lens, Plan};
    /// use gridcover::grid::Cell;
    ///
    /// let plan = Plan::from_fn(5, 5, |_| true)?;
    /// let aiming = plan.aim(&[Camera::new(Cell::new(0, 0), Lens::default())], 16, &Default::default())?;
    /// assert_eq!(aiming.coverage().views()[0].camera().heading(), Some(135.0));
    /// assert!(aiming.is_optimal());
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn aim(&self, cameras: &[Camera], offered: usize, run: &Run) -> Result<ConeAiming, Error> {
        check_cameras(self, cameras, Camera::is_fixed)?;
        let (offered, sight) = (headings(offered)?, Sight::new(self));
        run.afford(0, 20 * self.floor.values().len())?;
        let search = &run.reserving(2 * Coverage::time_to_measure(self, cameras.iter().map(Camera::lens), run));
        let cones = run.map(cameras, |camera| {
            search.check().map(|()| sight.cones(self, camera.cell(), camera.lens(), &camera.choices(&offered)))
        });
        let cones = cones.into_iter().collect::<Result<Vec<Cones>, Stop>>()?;

        let translation = Translation::new(self, &cones, search)?;
        let best = choice::minimise(&translation.model, search)?;
        let mut turns = translation.turns(&cones, &best.values);
        let given: Vec<Option<usize>> = cameras
            .iter()
            .map(|camera| offered.iter().position(|&heading| Some(heading) == camera.heading()))
            .collect();
        self.settle_ties(&cones, &given, &mut turns);

        let aimed =
            cameras.iter().zip(turns).map(|(camera, turn)| camera.clone().facing(camera.choices(&offered)[turn]));
        let coverage = Coverage::measure(self, aimed.collect(), translation.unreachable, run);
        if !(best.bound..=best.cost).contains(&(coverage.blind() as u64)) {
            return Err(Error::Fault(format!(
                "{} cells are blind, not from {} to {}",
                coverage.blind(),
                best.bound,
                best.cost
            )));
        }
        Ok(ConeAiming { coverage, bound: best.bound as usize })
    }

    /// Where several turns are equally good, a camera keeps its `given` one, or else sees the most that it can.
    fn settle_ties(&self, cones: &[Cones], given: &[Option<usize>], turns: &mut [usize]) {
        let mut depths: Vec<u32> = self.watched.values().iter().map(|&is_watched| u32::from(!is_watched)).collect();
        let shift = |depths: &mut [u32], cone: &[Range<usize>], change: i32| {
            cone.iter().for_each(|places| {
                depths[places.clone()].iter_mut().for_each(|depth| *depth = depth.wrapping_add_signed(change))
            });
        };
        cones.iter().zip(&*turns).for_each(|(cones, &turn)| shift(&mut depths, &cones[turn], 1));
        for ((cones, &given), turn) in cones.iter().zip(given).zip(turns) {
            shift(&mut depths, &cones[*turn], -1);
            let merit = |turn: &usize| {
                let alone = |places: &Range<usize>| {
                    depths[places.clone()].iter().map(|&depth| u32::from(depth == 0)).sum::<u32>()
                };
                (
                    cones[*turn].iter().map(alone).sum::<u32>(),
                    given == Some(*turn),
                    cones[*turn].iter().map(Range::len).sum::<usize>(),
                )
            };
            *turn = (0..cones.len()).rev().max_by_key(merit).unwrap_or(0);
            shift(&mut depths, &cones[*turn], 1);
        }
    }
}

struct Translation {
    model: Model,
    unreachable: usize,
}

/// A camera with more headings than a variable has values is several variables, each with one more value
/// for "none of these", and a clause for each pair of them that is too dear to break.
fn groups(cones: &Cones) -> std::slice::Chunks<'_, Vec<Range<usize>>> {
    cones.chunks(if cones.len() <= MAX_VALUES { MAX_VALUES } else { MAX_VALUES - 1 })
}

impl Translation {
    fn new(plan: &Plan, cones: &[Cones], run: &Run) -> Result<Self, Stop> {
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
                run.afford(0, 16 * lineage.len())?;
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

        let (mut cells, mut afforded) = (vec![0u32; lineage.len()], 0);
        classes.into_iter().for_each(|class| cells[class as usize] += 1);
        for (class, &count) in (0..).zip(&cells).filter(|&(class, &count)| class != SETTLED && count > 0) {
            let ancestors = std::iter::successors(Some(class), |&class| Some(lineage[class as usize].0))
                .take_while(|&class| class > UNSEEN);
            model.add_clause(count.into(), ancestors.map(|class| lineage[class as usize].1));
            model.afford_growth(&mut afforded, run)?;
        }
        Ok(Self { model, unreachable: cells[UNSEEN as usize] as usize })
    }

    fn turns(&self, cones: &[Cones], values: &[u8]) -> Vec<usize> {
        let mut values = values.iter().map(|&value| usize::from(value));
        let turn = |cones: &Cones| {
            let chosen: Vec<usize> = values.by_ref().take(groups(cones).len()).collect();
            let mut turns = groups(cones).zip(chosen).enumerate().filter(|(_, (group, value))| *value < group.len());
            turns.next().map_or(0, |(index, (_, value))| index * (MAX_VALUES - 1) + value)
        };
        cones.iter().map(turn).collect()
    }
}
