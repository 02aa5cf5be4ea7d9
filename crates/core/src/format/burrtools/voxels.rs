//! One shape of a BurrTools file, as a piece or as a board. Its cells keep their handedness on each lattice.

use roxmltree::Node;

use super::xml::{SAVE_AGAIN, error_at, number_in};
use crate::format::text::quoted;
use crate::grid::Grid;
use crate::run::InputError;
use crate::tiles::colours::{Colour, NEUTRAL};
use crate::tiles::lattice::{Space, Spot, minus};
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Lattice};
use crate::words::counted;

const MEND_IT: &str = "mend it in BurrTools";

const EMPTY: char = '_';
const FILLED: char = '#';
const VARIABLE: char = '+';

struct Voxel {
    spot: Spot,
    is_variable: bool,
    colour: Colour,
}

pub(super) struct Voxels<'a, 'x> {
    pub name: String,
    node: Node<'a, 'x>,
    lattice: Lattice,
    /// Its x, y and z.
    size: [usize; 3],
    /// Those that are not empty.
    voxels: Vec<Voxel>,
}

impl<'a, 'x> Voxels<'a, 'x> {
    pub fn read(node: Node<'a, 'x>, name: String, lattice: Lattice) -> Result<Self, InputError> {
        let size = [number_in(node, "x")?, number_in(node, "y")?, number_in(node, "z")?];
        let mut shape = Self { name, node, lattice, size, voxels: Vec::new() };
        let symbols = shape.symbols()?;
        let [x, y, z] = size;
        if symbols.len() != x.saturating_mul(y).saturating_mul(z) || symbols.is_empty() {
            let fault = format!("of {x} x {y} x {z} has {}", counted(symbols.len(), "voxel"));
            return Err(shape.refusal(&fault, SAVE_AGAIN));
        }
        for (index, (state, colour)) in symbols.into_iter().enumerate().filter(|(_, (state, _))| *state != EMPTY) {
            let spot = shape.spot_of([index % x, index / x % y, index / x / y].map(|along| along as i64))?;
            shape.voxels.push(Voxel { spot, is_variable: state == VARIABLE, colour });
        }
        Ok(shape)
    }

    fn refusal(&self, fault: &str, remedy: &str) -> InputError {
        error_at(self.node, &format!("the shape {} {fault}", quoted(&self.name)), remedy)
    }

    /// Each voxel's state, and the colour that any digits after it give.
    fn symbols(&self) -> Result<Vec<(char, Colour)>, InputError> {
        let mut symbols: Vec<(char, Colour)> = Vec::new();
        for symbol in self.node.text().unwrap_or("").chars().filter(|symbol| !symbol.is_whitespace()) {
            match (symbol.to_digit(10), symbols.last_mut()) {
                (Some(digit), Some((_, colour))) => {
                    let longer = Colour::try_from(10 * u32::from(*colour) + digit);
                    *colour = longer.map_err(|_| self.refusal("has a colour past the limit of 255", SAVE_AGAIN))?;
                }
                _ if [EMPTY, FILLED, VARIABLE].contains(&symbol) => symbols.push((symbol, NEUTRAL)),
                _ => {
                    let fault = format!("has the unknown voxel {}", quoted(&symbol.to_string()));
                    return Err(self.refusal(&fault, SAVE_AGAIN));
                }
            }
        }
        Ok(symbols)
    }

    fn spot_of(&self, voxel: [i64; 3]) -> Result<Spot, InputError> {
        let [x, y, z] = voxel;
        match self.lattice {
            // There, y grows upwards, and a triangle points up where x + y is even.
            Lattice::Prism => Ok([-y, x, z]),
            Lattice::Sphere if (x + y + z) % 2 == 0 => Ok(Lattice::Sphere.spot_at(voxel)),
            Lattice::Sphere => {
                let fault = format!("has a voxel at x {x}, y {y}, z {z}, which is off the grid of spheres");
                Err(self.refusal(&fault, MEND_IT))
            }
            _ => Ok(voxel),
        }
    }

    pub fn piece(&self) -> Result<Shape, InputError> {
        if self.voxels.iter().any(|voxel| voxel.is_variable) {
            return Err(self.refusal("is a piece, but has variable voxels", MEND_IT));
        }
        let spots = self.voxels.iter().map(|voxel| (voxel.spot, voxel.colour));
        Shape::coloured(self.lattice, spots).ok_or_else(|| self.refusal("is a piece, but is empty", MEND_IT))
    }

    /// The first row, column and layer of its board, and how many of each that has. Cubes keep their x, y and z.
    fn frame(&self) -> (Spot, [usize; 3]) {
        if self.lattice == Lattice::Cube {
            return ([0; 3], self.size);
        }
        let along = |axis: usize| self.voxels.iter().map(move |voxel| voxel.spot[axis]);
        let mut low = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
        if !self.lattice.allows_shift(low) {
            low[1] -= 1;
        }
        (low, [0, 1, 2].map(|axis| (along(axis).max().unwrap_or(0) - low[axis] + 1) as usize))
    }

    /// With the colour of each cell.
    pub fn board(&self) -> Result<(Board, Grid<Colour>), InputError> {
        let (low, [rows, cols, layers]) = self.frame();
        let mut board = Board::new(Grid::checked(rows * layers, cols, |_| false)?, Space::new(self.lattice, rows));
        let mut colours = board.free.map(|_| NEUTRAL);
        for voxel in &self.voxels {
            let cell = board.space.cell(&board.free, minus(voxel.spot, low)).expect("the frame holds every voxel");
            board.free[cell] = true;
            board.optional.extend(voxel.is_variable.then_some(cell));
            colours[cell] = voxel.colour;
        }
        board.optional.sort_unstable();
        Ok((board, colours))
    }
}
