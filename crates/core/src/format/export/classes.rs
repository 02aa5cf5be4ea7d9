//! Merges the target cells that the same choices cover.

use std::ops::Range;

use crate::collections::Lists;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

/// Target cells that the same choices cover.
#[derive(Clone, Copy)]
struct Class {
    cells: usize,
    /// For the latest choice: how many of the cells it covers, and the class that those move to.
    hits: usize,
    successor: Option<u32>,
}

/// Class 0 holds the cells that are no targets. Class 1 starts with the targets, and keeps those that nothing covers.
const IGNORED: u32 = 0;
const UNCOVERED: u32 = 1;
const FIRST_COVERED: usize = UNCOVERED as usize + 1;

/// Callers number only the classes that are covered, from 0.
pub(super) struct Classes {
    /// The runs of places that each choice covers.
    covers: Lists<(u32, u32)>,
    class_of: Grid<u32>,
    classes: Vec<Class>,
}

impl Classes {
    pub fn new(targets: &Grid<bool>, run: &Run) -> Result<Self, Stop> {
        run.afford(0, 8 * targets.values().len())?;
        let class = |cells| Class { cells, hits: 0, successor: None };
        Ok(Self {
            covers: Lists::default(),
            class_of: targets.map(|is_target| if is_target { UNCOVERED } else { IGNORED }),
            classes: vec![class(0), class(targets.count(|is_target| is_target))],
        })
    }

    /// `runs` are the disjoint runs of places that the next choice covers.
    pub fn add_choice(&mut self, runs: &[Range<usize>], run: &Run) -> Result<(), Stop> {
        run.check()?;
        let held = 8 * self.class_of.values().len() + 120 * self.classes.len() + 160 * self.covers.len();
        run.afford(held + self.covers.bytes(), 8 * runs.len())?;
        if !Lists::<u32>::can_hold(self.covers.entries().len() + runs.len()) {
            return Err(Stop::MEMORY);
        }
        self.covers.push(runs.iter().map(|places| (places.start as u32, places.end as u32)));
        self.split(runs);
        Ok(())
    }

    /// Moves the covered cells out of each class that is covered only in part.
    pub fn split(&mut self, runs: &[Range<usize>]) {
        let places = || runs.iter().flat_map(Range::clone);
        let class_of = self.class_of.values_mut();
        let mut touched = Vec::new();
        for class in places().map(|place| class_of[place]).filter(|&class| class != IGNORED) {
            if self.classes[class as usize].hits == 0 {
                touched.push(class as usize);
            }
            self.classes[class as usize].hits += 1;
        }
        for &class in &touched {
            let Class { cells, hits, .. } = self.classes[class];
            if hits < cells || class == UNCOVERED as usize {
                self.classes[class] = Class { cells: cells - hits, hits, successor: Some(self.classes.len() as u32) };
                self.classes.push(Class { cells: hits, hits: 0, successor: None });
            }
        }
        for place in places() {
            class_of[place] = self.classes[class_of[place] as usize].successor.unwrap_or(class_of[place]);
        }
        for class in touched {
            self.classes[class].hits = 0;
            self.classes[class].successor = None;
        }
    }

    /// How many target cells no choice covers.
    pub fn uncovered(&self) -> usize {
        self.classes[UNCOVERED as usize].cells
    }

    /// Each class's first cell, and how many it has.
    pub fn covered(&self) -> Vec<(Cell, usize)> {
        let mut firsts = vec![0; self.classes.len()];
        for (place, &class) in self.class_of.values().iter().enumerate().rev() {
            firsts[class as usize] = place;
        }
        let classes = firsts.into_iter().zip(&self.classes).skip(FIRST_COVERED);
        classes.map(|(first, class)| (self.class_of.cell_at(first), class.cells)).collect()
    }

    /// For each choice in turn, the classes that it covers.
    pub fn by_choice(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut last_met_by = vec![usize::MAX; self.classes.len()];
        self.covers.iter().enumerate().map(move |(number, runs)| {
            let mut classes = Vec::new();
            for &(start, end) in runs {
                for &class in &self.class_of.values()[start as usize..end as usize] {
                    if class != IGNORED && std::mem::replace(&mut last_met_by[class as usize], number) != number {
                        classes.push(class as usize - FIRST_COVERED);
                    }
                }
            }
            classes
        })
    }
}
