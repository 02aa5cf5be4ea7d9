//! A packing that is being changed, a piece at a time. Placements are never listed, so any board fits.

use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::label::kind_of;
use crate::tiles::lattice::{Layout, Space, Stance};
use crate::tiles::tiling::Laid;

const BARE: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;

/// A piece on the board: its stance, and the cell that it is held by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tiles) struct Laying {
    pub stance: usize,
    pub held: Cell,
}

pub(in crate::tiles) struct PartialTiling<'a> {
    pub layout: Layout<'a>,
    pub space: Space,
    /// For each covered cell, the stance in which its piece is held by that cell.
    stances: Grid<u32>,
    /// For each stance, the one that holds the same orientation by its first cell.
    firsts: Vec<usize>,
    pub used: Vec<usize>,
    pub covered: usize,
}

impl<'a> PartialTiling<'a> {
    pub fn new(instance: &'a Instance, run: &Run) -> Result<Self, Stop> {
        let layout = Layout::new(instance, run)?;
        let mut first = 0;
        let firsts = layout.stances.iter().enumerate().map(|(index, stance)| {
            first = if stance.is_held_by_first() { index } else { first };
            first
        });
        Ok(Self {
            firsts: firsts.collect(),
            layout,
            space: instance.board.space,
            stances: instance.board.free.map(|is_free| if is_free { BARE } else { BLOCKED }),
            used: vec![0; instance.pieces.kinds.len()],
            covered: 0,
        })
    }

    pub fn stance(&self, laying: Laying) -> &Stance {
        &self.layout.stances[laying.stance]
    }

    pub fn is_bare(&self, cell: Cell) -> bool {
        self.stances[cell] == BARE
    }

    pub fn bare_cells(&self) -> impl Iterator<Item = Cell> {
        self.stances.find(|stance| stance == BARE)
    }

    /// Whether the piece would lie on bare cells alone.
    pub fn fits(&self, laying: Laying) -> bool {
        self.stance(laying).fits(&self.stances, laying.held, |stance| stance == BARE)
    }

    /// Whether the piece would lie on the board, if other pieces made way.
    pub fn is_on_board(&self, laying: Laying) -> bool {
        self.stance(laying).fits(&self.stances, laying.held, |stance| stance != BLOCKED)
    }

    pub fn cells(&self, laying: Laying) -> impl Iterator<Item = Cell> {
        self.stance(laying).cells(&self.stances, laying.held)
    }

    /// The piece that covers `cell`, held by its first cell.
    pub fn piece_at(&self, cell: Cell) -> Option<Laying> {
        let stance = self.stances[cell] as usize;
        let held = self.stances.shifted(cell, self.layout.stances.get(stance)?.offsets().next()?)?;
        Some(Laying { stance: self.firsts[stance], held })
    }

    pub fn lay(&mut self, laying: Laying) {
        let first = self.firsts[laying.stance];
        let (kind, size) = self.paint(laying, |index| (first + index) as u32);
        self.used[kind] += 1;
        self.covered += size;
    }

    pub fn lift(&mut self, laying: Laying) {
        let (kind, size) = self.paint(laying, |_| BARE);
        self.used[kind] -= 1;
        self.covered -= size;
    }

    fn paint(&mut self, laying: Laying, value: impl Fn(usize) -> u32) -> (usize, usize) {
        let stance = &self.layout.stances[laying.stance];
        for (index, offset) in stance.offsets().enumerate() {
            let cell = self.stances.shifted(laying.held, offset).expect("the piece is on the board");
            self.stances[cell] = value(index);
        }
        (stance.kind, stance.size())
    }

    /// Lifts every piece.
    pub fn clear(&mut self) {
        self.stances = self.stances.map(|stance| if stance == BLOCKED { BLOCKED } else { BARE });
        self.used.fill(0);
        self.covered = 0;
    }

    /// Lays pieces that a solver chose, on bare cells.
    pub fn lay_all(&mut self, laid: &Laid) {
        let mut by_kind = vec![Vec::new(); self.used.len()];
        for (number, stance) in self.layout.stances.iter().enumerate() {
            if stance.is_held_by_first() {
                by_kind[stance.kind].push(number);
            }
        }
        for (label, cells) in laid.labelled() {
            let offsets = || cells.iter().map(|&cell| cells[0].offset_to(cell));
            let matches = |&&number: &&usize| {
                let stance = &self.layout.stances[number];
                stance.label == label && stance.can_stand_on(cells[0]) && stance.offsets().eq(offsets())
            };
            let stance = *by_kind[kind_of(label)].iter().find(matches).expect("the solver chose among the stances");
            self.lay(Laying { stance, held: cells[0] });
        }
    }

    /// Lays pieces wherever they fit, the largest first and in reading order, until each has its `wanted` copies.
    pub fn first_fit(&mut self, wanted: &[usize], run: &Run) {
        let mut stances: Vec<usize> = (0..self.firsts.len()).filter(|&stance| self.firsts[stance] == stance).collect();
        stances.sort_by_key(|&stance| std::cmp::Reverse(self.layout.stances[stance].size()));
        let sizes: Vec<Vec<usize>> = stances
            .chunk_by(|&a, &b| self.layout.stances[a].size() == self.layout.stances[b].size())
            .map(<[usize]>::to_vec)
            .collect();
        for mut stances in sizes {
            for index in (0..self.stances.values().len()).take_while(|&index| run.check_sometimes(index + 1).is_ok()) {
                let held = self.stances.cell_at(index);
                stances.retain(|&stance| {
                    self.used[self.layout.stances[stance].kind] < wanted[self.layout.stances[stance].kind]
                });
                if stances.is_empty() {
                    break;
                }
                let mut layings = stances.iter().map(|&stance| Laying { stance, held });
                if self.is_bare(held)
                    && let Some(laying) = layings.find(|&laying| self.fits(laying))
                {
                    self.lay(laying);
                }
            }
        }
    }

    pub fn laid(&self) -> Laid {
        let mut laid = Laid::default();
        for held in self.stances.find(|stance| self.firsts.get(stance as usize) == Some(&(stance as usize))) {
            let laying = Laying { stance: self.stances[held] as usize, held };
            laid.push(self.stance(laying).label, self.cells(laying));
        }
        laid
    }
}
