//! A piece's rival is a solution that does not have that piece in that place. A piece with no rival is forced.
//!
//! Most rivals differ in only a few pieces near by, so those are lifted first. Only lifting all can show there is none.

use crate::engine::exact_cover::Verdict;
use crate::grid::Cell;
use crate::run::{Error, Run, Stop};
use crate::tiles::lattice::{Allowance, Layout, minus};
use crate::tiles::problem::Problem;
use crate::tiles::tiling::Laid;
use crate::tiles::verify::Verifier;
use crate::tiles::{Copies, Instance, Puzzle};

/// The pieces in the first window. Each later one has three times as many.
const FIRST_WINDOW: usize = 8;

pub(super) enum Rival {
    /// It has been rechecked.
    Found(Laid),
    None,
    Unknown,
}

pub(super) struct Rivals<'a> {
    instance: &'a Instance,
    layout: Layout<'a>,
    verifier: Verifier,
}

/// A solution, and the numbers of the pieces that a rival may move. The first of those must move.
struct Lifting<'a> {
    solution: &'a Laid,
    lifted: &'a [usize],
}

impl<'a> Rivals<'a> {
    pub fn new(puzzle: &'a Puzzle, run: &Run) -> Result<Self, Stop> {
        let instance = &*puzzle.residual;
        Ok(Self { instance, layout: Layout::new(instance, run)?, verifier: Verifier::for_tilings(puzzle) })
    }

    /// A rival of the piece `target` of `solution`, which otherwise moves only `loose` pieces. The budget grows fourfold
    /// with each step of `effort`.
    pub fn seek(
        &mut self,
        solution: &Laid,
        target: usize,
        loose: &[usize],
        effort: u32,
        run: &Run,
    ) -> Result<Rival, Error> {
        let nearest = self.nearest_first(solution, target, loose);
        let mut size = FIRST_WINDOW;
        while 2 * size <= nearest.len() && size <= FIRST_WINDOW << (2 + effort).min(20) {
            if let Rival::Found(rival) =
                self.within_window(Lifting { solution, lifted: &nearest[..size] }, effort, run)?
            {
                return Ok(Rival::Found(rival));
            }
            size *= 3;
        }
        self.relay(Lifting { solution, lifted: &nearest }, self.bare_cells(solution), effort, run)
    }

    /// Seeks with ever more effort, until it is known.
    pub fn exists(&mut self, solution: &Laid, target: usize, loose: &[usize], run: &Run) -> Result<bool, Error> {
        let mut effort = 0;
        loop {
            match self.seek(solution, target, loose, effort, run)? {
                Rival::Found(_) => return Ok(true),
                Rival::None => return Ok(false),
                Rival::Unknown => effort += 1,
            }
        }
    }

    /// A rival that differs only around `target`, if one is soon found.
    pub fn seek_near(&mut self, solution: &Laid, target: usize, run: &Run) -> Result<Rival, Error> {
        let mut nearest = self.nearest_first(solution, target, &Vec::from_iter(0..solution.len()));
        nearest.truncate(FIRST_WINDOW);
        self.within_window(Lifting { solution, lifted: &nearest }, 0, run)
    }

    fn distance(&self, from: Cell, to: Cell) -> i64 {
        let space = self.instance.board.space;
        minus(space.spot(from), space.spot(to)).iter().map(|step| step * step).sum()
    }

    /// `target`, and then the other `loose` pieces.
    fn nearest_first(&self, solution: &Laid, target: usize, loose: &[usize]) -> Vec<usize> {
        let mut nearest: Vec<usize> = loose.iter().copied().filter(|&piece| piece != target).collect();
        nearest.sort_by_cached_key(|&piece| self.distance(middle(solution, target), middle(solution, piece)));
        nearest.insert(0, target);
        nearest
    }

    fn bare_cells(&self, solution: &Laid) -> Vec<Cell> {
        let mut is_bare = self.instance.board.free.clone();
        for &cell in solution.iter().flat_map(|(_, cells)| cells) {
            is_bare[cell] = false;
        }
        is_bare.find(|is_bare| is_bare).collect()
    }

    fn within_window(&mut self, lifting: Lifting, effort: u32, run: &Run) -> Result<Rival, Error> {
        let centre = middle(lifting.solution, lifting.lifted[0]);
        let cells = lifting.lifted.iter().flat_map(|&piece| lifting.solution.get(piece).1);
        let reach = cells.map(|&cell| self.distance(centre, cell)).max().unwrap_or(0);
        let mut bare = self.bare_cells(lifting.solution);
        bare.retain(|&cell| self.distance(centre, cell) <= reach);
        Ok(match self.relay(lifting, bare, effort, run)? {
            Rival::Found(rival) => Rival::Found(rival),
            Rival::None | Rival::Unknown => Rival::Unknown,
        })
    }

    /// Lays the lifted pieces' cells again, and the `bare` ones.
    fn relay(
        &mut self,
        Lifting { solution, lifted }: Lifting,
        bare: Vec<Cell>,
        effort: u32,
        run: &Run,
    ) -> Result<Rival, Error> {
        run.check()?;
        let mut cells = bare;
        let mut stays = vec![true; solution.len()];
        for &piece in lifted {
            stays[piece] = false;
            cells.extend(solution.get(piece).1);
        }
        cells.sort_unstable();
        let mut rival = solution.only(|piece| stays[piece]);

        let (label, own_cells) = solution.get(lifted[0]);
        let own_items: Vec<u32> =
            own_cells.iter().map(|cell| cells.partition_point(|other| other < cell) as u32).collect();
        let cover = self.layout.cover(&cells, cells.len(), &self.allowance_beside(&rival, cells.len()), run)?;
        let problem = self.instance.to_decide(Problem::plain(cover.without(label, &own_items)));
        match self.instance.decide(&problem, effort, run)? {
            Verdict::Found(options) => rival.append(&Laid::of_options(&problem.cover, &cells, &options)),
            Verdict::Impossible => return Ok(Rival::None),
            Verdict::Unknown => return Ok(run.check().map(|()| Rival::Unknown)?),
        }
        let lacks_it = rival.labelled().all(|piece| piece != (label, own_cells));
        Error::unless(lacks_it, "a rival has the piece that it should lack")?;
        self.verifier.verify(rival.clone())?;
        Ok(Rival::Found(rival))
    }

    /// What `area` cells may take, beside the pieces that stay.
    fn allowance_beside(&self, staying: &Laid, area: usize) -> Allowance {
        let pieces = &self.instance.pieces;
        let mut copies: Vec<Copies> = pieces.iter().map(|piece| piece.copies).collect();
        for (kind, _) in staying.iter() {
            copies[kind] = copies[kind].less_one();
        }
        let owed: usize = pieces.iter().zip(&copies).map(|(piece, copies)| piece.size() * copies.min).sum();
        let mut gaps = if self.instance.may_leave_bare() { area - owed } else { 0 };
        if let Some(most_holes) = self.instance.most_holes() {
            let bare_elsewhere = self.instance.board.area() - staying.covered() - area;
            gaps = gaps.min(most_holes - bare_elsewhere);
        }
        Allowance { copies, gaps, are_gaps_anywhere: self.instance.gaps, further_cells: 0, tallied: None }
    }
}

fn middle(solution: &Laid, piece: usize) -> Cell {
    let (_, cells) = solution.get(piece);
    cells[cells.len() / 2]
}
