//! The program that towers and cameras share: make choices so that few target cells are missed.

use std::io::{self, Write};
use std::ops::Range;

use super::mps::{Mps, Row, Sense};
use super::{Model, Text, label};
use crate::collections::Lists;
use crate::grid::Grid;
use crate::run::{Run, Stop};

/// What limits the choices that belong to no group.
pub(super) enum Goal {
    /// Miss the fewest cells, with at most this many of them if there are any.
    FewestMissed(Option<usize>),
    /// Make the fewest of them. Given how many cells can be covered at all, this says how many must be.
    FewestChosen(Box<dyn Fn(usize) -> usize>),
}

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

pub(super) struct Covering {
    legend: Vec<String>,
    /// What a missed cell is called.
    missed: &'static str,
    goal: Goal,
    /// Of each group's choices, exactly one is made.
    groups: Vec<String>,
    /// Each choice's name and group, and the runs of places that it covers.
    choices: Vec<(String, Option<usize>)>,
    covers: Lists<(u32, u32)>,
    class_of: Grid<u32>,
    classes: Vec<Class>,
}

impl Covering {
    pub fn new(
        legend: &[&str],
        missed: &'static str,
        targets: &Grid<bool>,
        goal: Goal,
        run: &Run,
    ) -> Result<Self, Stop> {
        run.afford(0, 8 * targets.values().len())?;
        let mut legend: Vec<String> = legend.iter().map(|&line| line.to_owned()).collect();
        legend.push(format!("{missed}_ROW_COL is 1 if that cell, and those that the same choices cover, are missed."));
        legend.push(format!("The row cover_ROW_COL says that a choice covers them, or else {missed}_ROW_COL is 1."));
        let class = |cells| Class { cells, hits: 0, successor: None };
        Ok(Self {
            legend,
            missed,
            goal,
            groups: Vec::new(),
            choices: Vec::new(),
            covers: Lists::default(),
            class_of: targets.map(|is_target| if is_target { UNCOVERED } else { IGNORED }),
            classes: vec![class(0), class(targets.count(|is_target| is_target))],
        })
    }

    pub fn explain(&mut self, line: String) {
        self.legend.push(line);
    }

    pub fn add_group(&mut self, name: String) -> usize {
        self.groups.push(name);
        self.groups.len() - 1
    }

    /// `runs` are the disjoint runs of places that the choice covers.
    pub fn add_choice(
        &mut self,
        name: String,
        group: Option<usize>,
        runs: &[Range<usize>],
        run: &Run,
    ) -> Result<(), Stop> {
        run.check()?;
        let held = 8 * self.class_of.values().len() + 120 * self.classes.len() + 160 * self.choices.len();
        run.afford(held + self.covers.bytes(), 8 * runs.len())?;
        if self.covers.entries().len() + runs.len() > Lists::<u32>::CAPACITY {
            return Err(Stop::MEMORY);
        }
        self.choices.push((name, group));
        self.covers.push(runs.iter().map(|places| (places.start as u32, places.end as u32)));
        self.split_classes(runs);
        Ok(())
    }

    /// Moves the covered cells out of each class that is covered only in part.
    fn split_classes(&mut self, runs: &[Range<usize>]) {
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

    pub fn into_model(self) -> Model {
        Model(Box::new(self))
    }

    /// Each class that some choice covers, by the label of its first cell.
    fn class_labels(&self) -> Vec<String> {
        let mut labels = vec![String::new(); self.classes.len()];
        for (place, &class) in self.class_of.values().iter().enumerate() {
            if labels[class as usize].is_empty() {
                labels[class as usize] = label(self.class_of.cell_at(place));
            }
        }
        labels.split_off(FIRST_COVERED)
    }

    /// The classes' rows, then the groups', and then the goal's if it has one.
    fn rows(&self, labels: &[String]) -> Vec<Row> {
        let row = |name, sense, side| Row { name, sense, side };
        let mut rows: Vec<Row> = labels.iter().map(|label| row(format!("cover_{label}"), Sense::AtLeast, 1)).collect();
        rows.extend(self.groups.iter().map(|name| row(name.clone(), Sense::Exactly, 1)));
        match &self.goal {
            Goal::FewestMissed(None) => {}
            Goal::FewestMissed(Some(budget)) => {
                rows.push(row("budget".to_owned(), Sense::AtMost, self.choices.len().min(*budget)));
            }
            Goal::FewestChosen(need) => {
                let coverable: usize = self.classes[FIRST_COVERED..].iter().map(|class| class.cells).sum();
                rows.push(row("coverage".to_owned(), Sense::AtMost, coverable - need(coverable)));
            }
        }
        rows
    }
}

const FIRST_COVERED: usize = UNCOVERED as usize + 1;

impl Text for Covering {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let labels = self.class_labels();
        let rows = self.rows(&labels);
        let goal_row = labels.len() + self.groups.len();
        let counts_missed = matches!(self.goal, Goal::FewestMissed(_));
        let mut mps = Mps::begin(out, &self.legend, &rows)?;

        let mut last_met_by = vec![usize::MAX; self.classes.len()];
        for (number, ((name, group), runs)) in self.choices.iter().zip(self.covers.iter()).enumerate() {
            let mut entries = Vec::new();
            for &(start, end) in runs {
                for &class in &self.class_of.values()[start as usize..end as usize] {
                    if class != IGNORED && std::mem::replace(&mut last_met_by[class as usize], number) != number {
                        entries.push((class as usize - FIRST_COVERED, 1));
                    }
                }
            }
            match group {
                Some(group) => entries.push((labels.len() + group, 1)),
                None if counts_missed => entries.push((goal_row, 1)),
                None => {}
            }
            mps.column(name.clone(), u8::from(group.is_none() && !counts_missed), entries)?;
        }

        for (row, (label, class)) in labels.iter().zip(&self.classes[FIRST_COVERED..]).enumerate() {
            let name = format!("{}_{label}", self.missed);
            if counts_missed {
                mps.column(name, class.cells, [(row, 1)])?;
            } else {
                mps.column(name, 0, [(row, 1), (goal_row, class.cells)])?;
            }
        }
        mps.end(if counts_missed { self.classes[UNCOVERED as usize].cells } else { 0 })
    }
}
