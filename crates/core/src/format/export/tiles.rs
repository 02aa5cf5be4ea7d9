//! Tiling questions for other solvers.

use std::io::{self, Write};

use super::dimacs::Formula;
use super::mps::{Mps, Row, Sense};
use super::{Model, Text};
use crate::grid::{Cell, Grid};
use crate::run::{Error, InputError, Run, Stop};
use crate::text::quoted;
use crate::tiles::verify::placements::{PieceCells, places_from};
use crate::tiles::{Board, Instance, Piece};

/// Knuth's program reads no longer names.
const LONGEST_DLX_NAME: usize = 8;

/// A puzzle with every place that a piece can take.
struct Layout {
    instance: Instance,
    cells: Vec<Cell>,
    /// Each free cell's place in `cells`.
    numbers: Grid<u32>,
    places: Vec<PieceCells>,
    bytes: usize,
}

impl Layout {
    fn new(instance: &Instance, run: &Run) -> Result<Self, Stop> {
        let free = &instance.board.free;
        let mut bytes = 6 * free.values().len() + 100 * instance.board.area();
        run.afford(0, bytes)?;
        let cells: Vec<Cell> = free.find(|is_free| is_free).collect();
        let mut numbers = free.map(|_| 0);
        let mut places = Vec::new();
        for (&cell, number) in cells.iter().zip(0..) {
            numbers[cell] = number;
            for place in places_from(instance, cell) {
                bytes += 120 + 20 * place.1.len();
                places.push(place);
            }
            run.check()?;
            run.afford(0, bytes)?;
        }
        Ok(Self { instance: instance.clone(), cells, numbers, places, bytes })
    }

    fn pieces(&self) -> &[Piece] {
        &self.instance.pieces.kinds
    }

    /// A cell's coordinates, with `separator` between them.
    fn name(&self, cell: Cell, separator: &str) -> String {
        name(&self.instance.board, cell, separator)
    }

    /// The piece and its cells, for a legend.
    fn describe(&self, (kind, cells): &PieceCells) -> String {
        let cells: Vec<String> = cells.iter().map(|&cell| self.name(cell, ",")).collect();
        format!("{} lies on {}", self.pieces()[*kind].name(), cells.join(" "))
    }
}

fn require_no_limit_on_holes(instance: &Instance) -> Result<(), InputError> {
    match instance.most_holes() {
        Some(_) => Err(InputError::new("a limit on the holes cannot be exported", "clear it in BurrTools")),
        None => Ok(()),
    }
}

/// DIMACS CNF that is satisfiable exactly when there is a tiling.
pub fn tiling_formula(instance: &Instance, run: &Run) -> Result<Model, Error> {
    require_no_limit_on_holes(instance)?;
    let layout = Layout::new(instance, run)?;
    let run = &run.holding(layout.bytes);
    let goal = match (instance.gaps, instance.board.optional.is_empty()) {
        (true, _) => "Cover each cell at most once",
        (false, true) => "Cover each cell exactly once",
        (false, false) => "Cover each optional cell at most once and each other cell exactly once",
    };
    let goal = format!("{goal}, within each piece's copies. Variables that are not listed here count the others.");
    let mut formula = Formula::new(&[&goal]);
    let mut by_cell = vec![Vec::new(); layout.cells.len()];
    let mut by_piece = vec![Vec::new(); layout.pieces().len()];
    for place in &layout.places {
        formula.afford(0, run)?;
        let variable = formula.variable(&layout.describe(place));
        by_piece[place.0].push(variable);
        for &cell in &place.1 {
            by_cell[layout.numbers[cell] as usize].push(variable);
        }
    }
    for (variables, &cell) in by_cell.iter().zip(&layout.cells) {
        formula.add_count(variables, usize::from(!instance.may_leave(cell)), 1, run)?;
    }
    for (variables, piece) in by_piece.iter().zip(layout.pieces()) {
        formula.add_count(variables, piece.copies().min(), piece.copies().max().unwrap_or(usize::MAX), run)?;
    }
    Ok(Model(Box::new(formula)))
}

struct Packing(Layout);

/// An MPS program whose minimum is minus the most cells that pieces can cover.
pub fn packing_program(instance: &Instance, run: &Run) -> Result<Model, Error> {
    Ok(Model(Box::new(Packing(Layout::new(instance, run)?))))
}

impl Text for Packing {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let layout = &self.0;
        let mut legend = vec![
            "Minimise minus the cells that are covered.".to_owned(),
            "lay_P_N is 1 if piece P takes its Nth place, whose cells are the rows that the column is in.".to_owned(),
            "The row cell_ROW_COL lets one piece cover that cell, and copies_P limits the copies of piece P."
                .to_owned(),
        ];
        let at_most = |name, side: usize| Row { name, sense: Sense::AtMost, side: side as u64 };
        let mut rows: Vec<Row> =
            layout.cells.iter().map(|&cell| at_most(format!("cell_{}", layout.name(cell, "_")), 1)).collect();
        let mut copies_rows = Vec::new();
        for (number, piece) in (1..).zip(layout.pieces()) {
            legend.push(format!("Piece {number} is {}.", piece.name()));
            copies_rows.push(piece.copies().max().map(|_| rows.len()));
            rows.extend(piece.copies().max().map(|max| at_most(format!("copies_{number}"), max)));
        }

        let mut mps = Mps::begin(out, &legend, &rows)?;
        let mut laid = vec![0; copies_rows.len()];
        for (kind, cells) in &layout.places {
            laid[*kind] += 1;
            let in_rows = cells.iter().map(|&cell| layout.numbers[cell] as usize).chain(copies_rows[*kind]);
            mps.column(
                format!("lay_{}_{}", kind + 1, laid[*kind]),
                -(cells.len() as i64),
                in_rows.map(|row| (row, 1)),
            )?;
        }
        mps.end(0)
    }
}

struct Cover(Layout);

fn name(board: &Board, cell: Cell, separator: &str) -> String {
    board.space.coordinates(cell).map(|line| line.to_string()).collect::<Vec<_>>().join(separator)
}

/// Input for Knuth's DLX1, whose covers are the tilings. Each piece must be unlimited, or have at most one copy.
pub fn tiling_cover(instance: &Instance, run: &Run) -> Result<Model, Error> {
    require_no_limit_on_holes(instance)?;
    let is_expressible =
        |piece: &&Piece| matches!((piece.copies().min(), piece.copies().max()), (0, None) | (_, Some(0 | 1)));
    if let Some(piece) = instance.pieces.iter().find(|piece| !is_expressible(piece)) {
        let cause = format!("DLX cannot express {} copies of {}", piece.copies(), quoted(piece.name()));
        return Err(InputError::new(cause, "give each piece unlimited copies, 1 or 0-1; CNF takes any copies").into());
    }
    let last = Cell::new(instance.board.rows() - 1, instance.board.cols() - 1);
    if name(&instance.board, last, ",").len() > LONGEST_DLX_NAME {
        let cause = format!("the board is too large for DLX, whose names have at most {LONGEST_DLX_NAME} characters");
        return Err(InputError::new(cause, "use a smaller board, or CNF").into());
    }
    Ok(Model(Box::new(Cover(Layout::new(instance, run)?))))
}

impl Text for Cover {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let layout = &self.0;
        let item = |cell: Cell| layout.name(cell, ",");
        let form = if layout.instance.board.lattice().is_solid() { "ROW,COL,LAYER" } else { "ROW,COL" };
        let mut legend =
            vec![format!("Each cover is a tiling. The item {form} is a cell, and an option is a piece in one place.")];
        let mut primary: Vec<String> = layout.cells.iter().copied().map(item).collect();
        let mut secondary = Vec::new();
        let piece_item =
            |kind: usize| (layout.pieces()[kind].copies().max() == Some(1)).then(|| format!("p{}", kind + 1));
        for (kind, piece) in layout.pieces().iter().enumerate() {
            let Some(name) = piece_item(kind) else { continue };
            legend.push(format!("The item {name} is the one copy of {}.", piece.name()));
            if piece.copies().min() == 1 { &mut primary } else { &mut secondary }.push(name);
        }
        // The format needs a primary item.
        let is_empty = primary.is_empty();
        if is_empty {
            legend.push("The board has no free cell, so the item 'empty' stands for its one tiling.".to_owned());
            primary.push("empty".to_owned());
        }
        let spare: Vec<Cell> = layout.cells.iter().copied().filter(|&cell| layout.instance.may_leave(cell)).collect();
        if !spare.is_empty() {
            legend.push("Each of the last options, with one cell and no piece, leaves that cell bare.".to_owned());
        }

        super::write_legend(out, "|", &legend)?;
        let bar = if secondary.is_empty() { "" } else { " | " };
        writeln!(out, "{}{bar}{}", primary.join(" "), secondary.join(" "))?;
        for (kind, cells) in &layout.places {
            let items: Vec<String> = piece_item(*kind).into_iter().chain(cells.iter().copied().map(item)).collect();
            writeln!(out, "{}", items.join(" "))?;
        }
        for cell in spare {
            writeln!(out, "{}", item(cell))?;
        }
        if is_empty { writeln!(out, "empty") } else { Ok(()) }
    }
}
