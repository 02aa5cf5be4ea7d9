//! The cones of one lens, worked out once for all the places that it is tried at.

use super::cone::{Columns, Cone, reaches};
use crate::cameras::{Lens, Plan};
use crate::collections::Lists;
use crate::grid::quadtree::{Judge, cells_by_heading};

/// What one lens takes in at each of some headings, walls aside.
pub(super) struct Sectors {
    pub headings: Vec<f64>,
    pub reaches: Vec<i64>,
    /// For each row from the farthest above: a heading's number, with its first and last column.
    pub by_heading: Lists<(u32, i32, i32)>,
    /// For each such row, the first and last columns of what any heading takes in.
    pub by_any: Lists<(i32, i32)>,
}

impl Sectors {
    pub fn new(plan: &Plan, lens: Lens, headings: Vec<f64>) -> Self {
        let reaches = reaches(plan, lens);
        let cones: Vec<Cone> = headings.iter().map(|&heading| Cone::new(lens, heading)).collect();
        let mut columns: Vec<Columns> = Vec::new();
        let farthest = reaches.len() as i64 - 1;
        let mut rows = Vec::new();
        for down in -farthest..=farthest {
            let mut row = Vec::new();
            for (number, cone) in (0..).zip(&cones) {
                cone.add_columns(down, reaches[down.unsigned_abs() as usize], &mut columns);
                row.extend(columns.drain(..).map(|columns| (number, *columns.start() as i32, *columns.end() as i32)));
            }
            rows.push(row);
        }
        Self::of_rows(headings, reaches, rows)
    }

    /// Within the lens's range, each cone is the region of the judge for its heading.
    pub fn of_pictures<J: Judge>(plan: &Plan, lens: Lens, headings: Vec<f64>, judge_for: impl Fn(f64) -> J) -> Self {
        let reaches = reaches(plan, lens);
        let mut rows = vec![Vec::new(); 2 * reaches.len() - 1];
        for (number, strips) in (0..).zip(cells_by_heading(&reaches, &headings, judge_for)) {
            for strip in strips {
                rows[(reaches.len() as i64 - 1 + strip.down) as usize].push((
                    number,
                    strip.first as i32,
                    strip.last as i32,
                ));
            }
        }
        Self::of_rows(headings, reaches, rows)
    }

    fn of_rows(headings: Vec<f64>, reaches: Vec<i64>, rows: Vec<Vec<(u32, i32, i32)>>) -> Self {
        let mut by_heading = Lists::default();
        let mut by_any = Lists::default();
        for mut row in rows {
            row.sort_unstable_by_key(|&(_, first, _)| first);
            let mut united: Vec<(i32, i32)> = Vec::new();
            for &(_, first, last) in &row {
                match united.last_mut() {
                    Some((_, end)) if first <= *end + 1 => *end = last.max(*end),
                    _ => united.push((first, last)),
                }
            }
            by_heading.push(row);
            by_any.push(united);
        }
        Self { headings, reaches, by_heading, by_any }
    }
}
