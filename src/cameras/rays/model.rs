//! Ray cameras as a weighted CSP.
//!
//! Walls and cameras cut each row and column into stretches whose cells the same turns see. A cell's
//! clause joins its two stretches' literals. Cells that only one of them reaches merge into one clause.

use super::{RayCamera, RayMap, Rays, Spot};
use crate::collections::Lists;
use crate::engine::weighted_csp::{Literal, Model};
use crate::grid::{Cell, Direction};
use crate::run::{Run, Stop};

/// The stretches that need no list: no camera can see the one, and some camera always sees the other.
const UNSEEN: u32 = 0;
const SEEN: u32 = 1;

/// An abridged model keeps this many cameras on each side of a stretch.
const NEAREST: usize = 3;

#[derive(Clone, Copy)]
struct Mount {
    cell: Cell,
    rays: Rays,
    variable: usize,
}

impl Mount {
    /// When the camera looks in `direction`; `None` if it always does. A corner camera is two
    /// independent choices, up or down and right or left.
    fn literal(self, direction: Direction) -> Option<Literal> {
        let turn = direction as usize;
        Some(match self.rays {
            Rays::One => Literal::new(self.variable, 1 << turn),
            Rays::Opposite => Literal::new(self.variable, 1 << (turn % 2)),
            Rays::Corner => Literal::new(self.variable + turn % 2, 1 << (turn / 2)),
            Rays::Three => Literal::new(self.variable, 0b1111 ^ 1 << turn),
            Rays::Four => return None,
        })
    }
}

pub(in crate::cameras) struct RayModel {
    pub model: Model,
    mounts: Vec<Mount>,
    pub unreachable: usize,
    /// If not, the model overstates what is blind.
    pub is_exact: bool,
}

impl RayModel {
    pub fn full(map: &RayMap, run: &Run) -> Result<Self, Stop> {
        Self::new(map, usize::MAX, run)
    }

    /// A model with only the nearest cameras for each cell, if the map is crowded enough to call for it.
    pub fn abridged(map: &RayMap, run: &Run) -> Result<Option<Self>, Stop> {
        let count = |wanted: fn(Spot) -> bool| map.grid.count(wanted);
        let cameras = count(|spot| matches!(spot, Spot::Camera(_)));
        let lines = count(|spot| spot == Spot::Wall) + (map.rows() + map.cols()) / 2;
        (cameras > 4 * NEAREST * lines).then(|| Self::new(map, NEAREST, run)).transpose()
    }

    fn new(map: &RayMap, nearest: usize, run: &Run) -> Result<Self, Stop> {
        let grid = &map.grid;
        run.afford(0, 4 * grid.values().len())?;
        let (mut model, mut mounts) = (Model::default(), Vec::new());
        // Walls and cameras, in reading order: where each stands, and its camera's number.
        let mut marks: Vec<(Cell, u32)> = Vec::new();
        for cell in grid.find(|spot| spot != Spot::Floor) {
            let Spot::Camera(rays) = grid[cell] else {
                marks.push((cell, WALL));
                continue;
            };
            marks.push((cell, mounts.len() as u32));
            mounts.push(Mount { cell, rays, variable: model.variables() });
            let sizes: &[usize] = match rays {
                Rays::One | Rays::Three => &[4],
                Rays::Opposite => &[2],
                Rays::Corner => &[2, 2],
                Rays::Four => &[],
            };
            sizes.iter().for_each(|&size| _ = model.add_variable(size));
        }
        let by_row =
            Lists::grouped(grid.rows(), marks.iter().map(|&(cell, mount)| (cell.row(), (cell.col() as u32, mount))));
        let by_col =
            Lists::grouped(grid.cols(), marks.iter().map(|&(cell, mount)| (cell.col(), (cell.row() as u32, mount))));
        drop(marks);

        let mut stretches = Stretches { literals: Lists::default(), mounts: &mounts, nearest };
        [UNSEEN, SEEN].iter().for_each(|_| stretches.literals.push([]));
        let across = stretches.cut(&by_row, [Direction::Right, Direction::Left], run)?;
        let down = stretches.cut(&by_col, [Direction::Down, Direction::Up], run)?;
        let stretches = stretches.literals;

        let mut next: Vec<_> = down.iter().map(|column| column.iter().copied()).collect();
        let mut current: Vec<u32> = next.iter_mut().map(|column| column.next().unwrap_or(UNSEEN)).collect();
        let mut lone_cells = vec![0u32; stretches.len()];
        let mut afforded = 0;
        for row in 0..grid.rows() {
            run.check_sometimes(row + 1)?;
            let mut start = 0;
            let ends = by_row[row].iter().map(|&(col, _)| col as usize).chain([grid.cols()]);
            for (end, &level) in ends.zip(&across[row]) {
                let uprights = &current[start..end];
                match level {
                    SEEN => {}
                    UNSEEN => uprights.iter().for_each(|&upright| lone_cells[upright as usize] += 1),
                    _ => {
                        lone_cells[level as usize] +=
                            uprights.iter().filter(|&&upright| upright == UNSEEN).count() as u32;
                        for &upright in uprights.iter().filter(|&&upright| upright > SEEN) {
                            model.add_clause(
                                1,
                                stretches[level as usize].iter().chain(&stretches[upright as usize]).copied(),
                            );
                        }
                    }
                }
                if end < grid.cols() {
                    current[end] = next[end].next().unwrap_or(UNSEEN);
                }
                start = end + 1;
            }
            model.afford_growth(&mut afforded, run)?;
        }
        for (stretch, &cells) in
            lone_cells.iter().enumerate().filter(|&(stretch, &cells)| stretch != SEEN as usize && cells > 0)
        {
            model.add_clause(cells.into(), stretches[stretch].iter().copied());
        }
        Ok(Self { model, mounts, unreachable: lone_cells[UNSEEN as usize] as usize, is_exact: nearest == usize::MAX })
    }

    pub fn turned(&self, values: &[u8]) -> Vec<RayCamera> {
        let turn = |mount: &Mount| {
            let looks = |direction| mount.literal(direction).is_none_or(|literal| literal.holds(values));
            let looks = Direction::ALL
                .into_iter()
                .fold(0, |set, direction| set | u8::from(looks(direction)) << direction as u8);
            RayCamera { cell: mount.cell, looks, sees: 0 }
        };
        self.mounts.iter().map(turn).collect()
    }
}

/// Stands for a wall among the cameras' numbers.
const WALL: u32 = u32::MAX;

struct Stretches<'a> {
    literals: Lists<Literal>,
    mounts: &'a [Mount],
    nearest: usize,
}

impl Stretches<'_> {
    /// For each line, the stretch before each of its marks, and the one after the last.
    fn cut(
        &mut self,
        lines: &Lists<(u32, u32)>,
        [forward, back]: [Direction; 2],
        run: &Run,
    ) -> Result<Lists<u32>, Stop> {
        let (mut numbers, mut line_numbers, mut mounts) = (Lists::default(), Vec::new(), Vec::new());
        for line in lines.iter() {
            for cameras in line.split(|&(_, mount)| mount == WALL) {
                if cameras.is_empty() {
                    line_numbers.push(UNSEEN);
                    continue;
                }
                mounts.clear();
                mounts.extend(cameras.iter().map(|&(_, mount)| self.mounts[mount as usize]));
                if mounts.iter().any(|mount| mount.rays == Rays::Four) {
                    line_numbers.extend(std::iter::repeat_n(SEEN, mounts.len() + 1));
                    continue;
                }
                let entries = (mounts.len() + 1) * mounts.len().min(self.nearest.saturating_mul(2));
                if entries > 1 << 10 {
                    run.afford(0, Model::working_bytes(0, entries + self.literals.entries().len()))?;
                }
                for gap in 0..=mounts.len() {
                    let before =
                        mounts[gap.saturating_sub(self.nearest)..gap].iter().filter_map(|mount| mount.literal(forward));
                    let after = mounts[gap..].iter().take(self.nearest).filter_map(|mount| mount.literal(back));
                    line_numbers.push(self.literals.len() as u32);
                    self.literals.push(before.chain(after));
                }
            }
            numbers.push(line_numbers.drain(..));
        }
        Ok(numbers)
    }
}
