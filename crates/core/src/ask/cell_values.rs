//! An answer as a number for each cell.

use crate::cameras::{Coverage, Plan};
use crate::grid::Cell;
use crate::tiles::Tiling;

/// A cell that is bare, or floor that need not be seen.
const LEFT_OUT: i32 = -1;
/// A blocked cell, or a wall.
const BLOCKED: i32 = -2;

/// A number for each cell of a board or a plan.
///
/// In a tiling it is the place of the cell's piece among the JSON's `pieces`, or -1 if the cell is bare. On a plan it is
/// how many cameras see the cell, 0 if it is blind, or -1 if it need not be seen. A blocked cell or a wall has -2.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::ask::tiles::{Find, Setting};
/// use gridcover::ask::{Answer, File, Question};
///
/// let found = Find::new(Setting::new().board(File::new("board", ".#\n.."))).ask(&Default::default(), &())?;
/// assert_eq!(found.cell_values().unwrap().values(), [0, -2, 0, 0]);
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellValues {
    shape: Vec<usize>,
    values: Vec<i32>,
}

impl CellValues {
    /// The rows and the columns and, in a solid, the layers.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// In the order in which the last of those changes fastest.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    pub(super) fn of_tiling(tiling: &Tiling) -> Self {
        let board = &tiling.instance.board;
        let [rows, cols, layers] = board.space.size(&board.free);
        let place = |cell: Cell| {
            let [row, col, layer] = board.space.spot(cell).map(|along| along as usize);
            (row * cols + col) * layers + layer
        };
        let mut values = vec![BLOCKED; rows * cols * layers];
        for cell in board.free.find(|is_free| is_free) {
            values[place(cell)] = LEFT_OUT;
        }
        for (piece, number) in tiling.pieces().zip(0..) {
            for &cell in piece.cells() {
                values[place(cell)] = number;
            }
        }
        let shape = if board.lattice().is_solid() { vec![rows, cols, layers] } else { vec![rows, cols] };
        Self { shape, values }
    }

    pub(super) fn of_coverage(plan: &Plan, coverage: &Coverage) -> Self {
        let value = |place: usize| match coverage.depths.values()[place] {
            _ if coverage.is_blind.values()[place] => 0,
            0 if plan.floor.values()[place] => LEFT_OUT,
            0 => BLOCKED,
            cameras => i32::from(cameras),
        };
        Self { shape: vec![plan.rows(), plan.cols()], values: (0..plan.floor.values().len()).map(value).collect() }
    }
}
