//! The program that towers and cameras share: make choices so that few target cells are missed.

use std::io::{self, Write};
use std::ops::Range;

use super::classes::Classes;
use super::mps::{Mps, Row, Sense};
use super::{Model, Text, label};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

/// What limits the choices that belong to no group.
pub(super) enum Goal {
    /// Miss the fewest cells, with at most this many of them if there are any.
    FewestMissed(Option<usize>),
    /// Make the fewest of them. Given how many cells can be covered at all, this says how many must be.
    FewestChosen(Box<dyn Fn(usize) -> usize>),
}

pub(super) struct Covering {
    legend: Vec<String>,
    /// What a missed cell is called.
    missed: &'static str,
    goal: Goal,
    /// Of each group's choices, exactly one is made.
    groups: Vec<String>,
    /// Each choice's name and group.
    choices: Vec<(String, Option<usize>)>,
    classes: Classes,
}

impl Covering {
    pub fn new(
        legend: &[&str],
        missed: &'static str,
        targets: &Grid<bool>,
        goal: Goal,
        run: &Run,
    ) -> Result<Self, Stop> {
        let mut legend: Vec<String> = legend.iter().map(|&line| line.to_owned()).collect();
        legend.push(format!("{missed}_ROW_COL is 1 if that cell, and those that the same choices cover, are missed."));
        legend.push(format!("The row cover_ROW_COL says that a choice covers them, or else {missed}_ROW_COL is 1."));
        Ok(Self { legend, missed, goal, groups: Vec::new(), choices: Vec::new(), classes: Classes::new(targets, run)? })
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
        self.choices.push((name, group));
        self.classes.add_choice(runs, run)
    }

    pub fn into_model(self) -> Model {
        Model(Box::new(self))
    }

    /// The classes' rows, then the groups', and then the goal's if it has one.
    fn rows(&self, classes: &[(Cell, usize)]) -> Vec<Row> {
        let row = |name, sense, side: usize| Row { name, sense, side: side as u64 };
        let mut rows: Vec<Row> =
            classes.iter().map(|&(first, _)| row(format!("cover_{}", label(first)), Sense::AtLeast, 1)).collect();
        rows.extend(self.groups.iter().map(|name| row(name.clone(), Sense::Exactly, 1)));
        match &self.goal {
            Goal::FewestMissed(None) => {}
            Goal::FewestMissed(Some(budget)) => {
                rows.push(row("budget".to_owned(), Sense::AtMost, self.choices.len().min(*budget)));
            }
            Goal::FewestChosen(need) => {
                let coverable: usize = classes.iter().map(|&(_, cells)| cells).sum();
                rows.push(row("coverage".to_owned(), Sense::AtMost, coverable - need(coverable)));
            }
        }
        rows
    }
}

impl Text for Covering {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let classes = self.classes.covered();
        let rows = self.rows(&classes);
        let goal_row = classes.len() + self.groups.len();
        let counts_missed = matches!(self.goal, Goal::FewestMissed(_));
        let mut mps = Mps::begin(out, &self.legend, &rows)?;

        for ((name, group), mut met) in self.choices.iter().zip(self.classes.by_choice()) {
            match group {
                Some(group) => met.push(classes.len() + group),
                None if counts_missed => met.push(goal_row),
                None => {}
            }
            mps.column(name.clone(), u8::from(group.is_none() && !counts_missed), met.into_iter().map(|row| (row, 1)))?;
        }

        for (row, &(first, cells)) in classes.iter().enumerate() {
            let name = format!("{}_{}", self.missed, label(first));
            if counts_missed {
                mps.column(name, cells, [(row, 1)])?;
            } else {
                mps.column(name, 0, [(row, 1), (goal_row, cells)])?;
            }
        }
        mps.end(if counts_missed { self.classes.uncovered() } else { 0 })
    }
}
