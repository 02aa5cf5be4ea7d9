//! The program that towers and ray cameras share: make one choice of each group, so that few target cells are missed.

use std::io::{self, Write};
use std::ops::Range;

use super::classes::Classes;
use super::mps::{Mps, Row, Sense};
use super::{Model, Text, label};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

pub(super) struct Covering {
    legend: Vec<String>,
    /// What a missed cell is called.
    missed: &'static str,
    /// Of each group's choices, exactly one is made.
    groups: Vec<String>,
    /// Each choice's name and group.
    choices: Vec<(String, usize)>,
    classes: Classes,
}

impl Covering {
    pub fn new(legend: &[&str], missed: &'static str, targets: &Grid<bool>, run: &Run) -> Result<Self, Stop> {
        let mut legend: Vec<String> = legend.iter().map(|&line| line.to_owned()).collect();
        legend.push(format!("{missed}_ROW_COL is 1 if that cell, and those that the same choices cover, are missed."));
        legend.push(format!("The row cover_ROW_COL says that a choice covers them, or else {missed}_ROW_COL is 1."));
        Ok(Self { legend, missed, groups: Vec::new(), choices: Vec::new(), classes: Classes::new(targets, run)? })
    }

    pub fn add_group(&mut self, name: String) -> usize {
        self.groups.push(name);
        self.groups.len() - 1
    }

    /// `runs` are the disjoint runs of places that the choice covers.
    pub fn add_choice(&mut self, name: String, group: usize, runs: &[Range<usize>], run: &Run) -> Result<(), Stop> {
        self.choices.push((name, group));
        self.classes.add_choice(runs, run)
    }

    pub fn into_model(self) -> Model {
        Model(Box::new(self))
    }

    /// The classes' rows, and then the groups'.
    fn rows(&self, classes: &[(Cell, usize)]) -> Vec<Row> {
        let covers = classes.iter().map(|&(first, _)| (format!("cover_{}", label(first)), Sense::AtLeast));
        let groups = self.groups.iter().map(|name| (name.clone(), Sense::Exactly));
        covers.chain(groups).map(|(name, sense)| Row { name, sense, side: 1 }).collect()
    }
}

impl Text for Covering {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let classes = self.classes.covered();
        let rows = self.rows(&classes);
        let mut mps = Mps::begin(out, &self.legend, &rows)?;
        for ((name, group), mut met) in self.choices.iter().zip(self.classes.by_choice()) {
            met.push(classes.len() + group);
            mps.column(name.clone(), 0, met.into_iter().map(|row| (row, 1)))?;
        }
        for (row, &(first, cells)) in classes.iter().enumerate() {
            mps.column(format!("{}_{}", self.missed, label(first)), cells, [(row, 1)])?;
        }
        mps.end(self.classes.uncovered())
    }
}
