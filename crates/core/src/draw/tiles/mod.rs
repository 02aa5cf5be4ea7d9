//! Scenes of boards, tilings and piece sets.

mod disassembly;
mod line;
mod piece_styles;

use std::fmt;

use super::lettering::as_label;
use super::{CellSize, DETAILED, Mark, Owner, Panel, Scene, Style, Symbol, palette};
use crate::grid::Grid;
use crate::text::printable;
use crate::tiles::{Board, Instance, Lattice, Obstacle, Piece, Pieces, Placement, Puzzle, Tiling};
pub use disassembly::own_letter;
pub use line::{FirstFit, line_of};
pub use piece_styles::own_letters;
use piece_styles::{LONGEST_NAME, PieceStyles};

/// The style of what is no part of a board or a piece, where that is not drawn as a wall.
pub(super) const VOID: u8 = 0;

const OFF_PIECE: (u8, Symbol) = (VOID, Symbol(b'.'));
const OFF_BOARD: (u8, Symbol) = (VOID, Symbol(b'#'));
const BARE: (u8, Symbol) = (1, Symbol(b'.'));
const WALL: (u8, Symbol) = (2, Symbol(b'#'));
const MARKED: (u8, Symbol) = (3, Symbol(b'!'));
const OPTIONAL: (u8, Symbol) = (4, Symbol(b'+'));
const SHOWING: (u8, Symbol) = (5, Symbol(b'#'));
const FIRST_COLOUR: usize = 6;

/// A sheet to print has no more loose pieces than this.
const MOST_LOOSE: usize = 500;

/// The grounds, then the pieces' colours, and then those again but pale.
fn styles_with(colours: usize) -> Vec<Style> {
    let mut styles = vec![
        Style::flat(palette::WHITE, ""),
        Style::flat(palette::FLOOR, "not covered"),
        Style::flat(palette::WALL, "blocked"),
        Style::flat(palette::BLIND, "marked by the reason"),
        Style::flat(palette::BEYOND, "may stay bare"),
        Style::flat(palette::WHITE, "left showing"),
    ];
    let colours = (0..colours).map(palette::piece_colour);
    styles.extend(colours.clone().map(|colour| Style::flat(colour, "")));
    styles.extend(colours.map(|colour| Style::flat(palette::mixed(colour, palette::BEYOND, 0.82), "")));
    styles
}

fn styles(piece_styles: &PieceStyles) -> Vec<Style> {
    let mut styles = styles_with(piece_styles.colours);
    for (style, label) in styles[FIRST_COLOUR..].iter_mut().zip(piece_styles.labels()) {
        style.label = label;
    }
    styles
}

/// Whether so many `copies` of a map can be shown with each cell's shape.
fn is_detailed<T: Copy>(grid: &Grid<T>, lattice: Lattice, copies: usize) -> bool {
    match lattice {
        Lattice::Square => grid.rows().max(grid.cols()) * copies.isqrt() <= DETAILED,
        _ => grid.values().len() * copies <= DETAILED * DETAILED,
    }
}

fn owners(board: &Board) -> Grid<Owner> {
    let mut owners = board.free.map(|is_free| if is_free { Owner::Bare } else { Owner::Void });
    for &(cell, _) in board.labels.iter().filter(|(cell, _)| !board.is_free(*cell)) {
        owners[cell] = Owner::Marked;
    }
    owners
}

fn bare_panel(board: &Board) -> Panel {
    let blocked = if board.lattice() == Lattice::Square { WALL } else { OFF_BOARD };
    let mut cells = board.free.map(|is_free| if is_free { BARE } else { blocked });
    for &cell in &board.optional {
        cells[cell] = OPTIONAL;
    }
    for &(cell, _) in board.labels.iter().filter(|(cell, _)| !board.is_free(*cell)) {
        cells[cell] = SHOWING;
    }
    Panel { space: board.space.opened(), ..Panel::new(cells) }
}

fn tiling_panel(tiling: &Tiling, piece_styles: &PieceStyles, has_outlines: bool) -> Panel {
    let board = &tiling.instance.board;
    let mut panel = bare_panel(board);
    let mut owners = owners(board);
    for (piece, number) in tiling.pieces().zip(0..) {
        for &cell in piece.cells() {
            owners[cell] = Owner::Piece(number);
        }
    }
    let mut copies_met = vec![0; piece_styles.names.len()];
    for (piece, (colour, letter)) in tiling.pieces().zip(piece_styles.dress(tiling, &owners)) {
        for &cell in piece.cells() {
            panel.cells[cell] = ((FIRST_COLOUR + colour) as u8, Symbol(letter));
        }
        let mut name = piece_styles.names[piece.kind].clone();
        copies_met[piece.kind] += 1;
        // Copies share a colour, so only a number shows which cells of different layers are one piece.
        if board.layers() > 1 && tiling.instance.pieces.kinds[piece.kind].copies().max().is_some_and(|most| most > 1) {
            name = Some(format!("{}#{}", name.unwrap_or_default(), copies_met[piece.kind]));
        }
        panel.marks.extend(name.map(|text| Mark::Name { cells: piece.cells().to_vec(), text }));
    }
    if has_outlines {
        panel.outline(owners, board);
    }
    panel
}

/// `piece` as it was drawn, in one colour.
fn piece_panel(piece: &Piece, colour: usize) -> Panel {
    let shape = &piece.shape;
    let mut cells = Grid::filled(shape.rows * shape.layers, shape.cols, OFF_PIECE);
    for &cell in piece.cells() {
        cells[cell] = ((FIRST_COLOUR + colour) as u8, Symbol(b'X'));
    }
    let owners = is_detailed(&cells, shape.space().lattice, 1)
        .then(|| cells.map(|cell| if cell == OFF_PIECE { Owner::Void } else { Owner::Piece(0) }));
    Panel { space: shape.space(), owners, ..Panel::new(cells) }
}

impl Panel {
    /// Gives each piece its outline, and each uncovered cell its label.
    fn outline(&mut self, owners: Grid<Owner>, board: &Board) {
        for (cell, label) in board.labels.iter().filter(|(cell, _)| !matches!(owners[*cell], Owner::Piece(_))) {
            self.marks.push(Mark::Name { cells: vec![*cell], text: as_label(label, LONGEST_NAME) });
        }
        self.owners = Some(owners);
    }

    /// Shows the cells that `obstacle` speaks of.
    fn mark(&mut self, obstacle: Option<&Obstacle>) {
        let marked = obstacle.map_or(&[][..], Obstacle::cells);
        for &cell in marked {
            self.cells[cell] = MARKED;
            if let Some(owners) = &mut self.owners {
                owners[cell] = Owner::Marked;
            }
        }
        let (_, weights) = obstacle.and_then(Obstacle::weights).unwrap_or_default();
        for (&cell, &weight) in marked.iter().zip(weights) {
            if weight < 10 {
                self.cells[cell].1 = Symbol(b'0' + weight);
            }
            if self.owners.is_some() {
                self.marks.push(Mark::Name { cells: vec![cell], text: weight.to_string() });
            }
        }
        if marked.len() < 100 && self.cells.rows().max(self.cells.cols()) > 50 {
            self.marks.extend(marked.get(marked.len() / 2).map(|&cell| Mark::Ring(cell)));
        }
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Scene::text_of_tiling(self).plain())
    }
}

impl Scene {
    /// A board as it was given, with the cells that an obstacle speaks of.
    pub fn of_board(board: &Board, obstacle: Option<&Obstacle>) -> Self {
        let mut panel = bare_panel(board);
        if is_detailed(&board.free, board.lattice(), 1) {
            panel.outline(owners(board), board);
        }
        panel.mark(obstacle);
        Self::single(panel, styles(&PieceStyles::plain(&Pieces::default())))
    }

    /// As [`Scene::of_board`], with any pieces that are down.
    pub fn of_puzzle(puzzle: &Puzzle, obstacle: Option<&Obstacle>) -> Self {
        match &puzzle.laid {
            Some(given) => Self::of_position(given, &[], obstacle),
            None => Self::of_board(puzzle.board(), obstacle),
        }
    }

    /// Laid pieces. If some are `stressed`, the others are pale.
    pub fn of_position(position: &Tiling, stressed: &[Placement], obstacle: Option<&Obstacle>) -> Self {
        let mut scene = Self::of_tiling(position);
        let colours = (scene.styles.len() - FIRST_COLOUR) as u8 / 2;
        let panel = &mut scene.panels[0];
        if !stressed.is_empty() {
            for &cell in position.pieces().flat_map(|piece| piece.cells()) {
                panel.cells[cell].0 += colours;
            }
            for &cell in stressed.iter().flat_map(Placement::cells) {
                panel.cells[cell].0 -= colours;
            }
        }
        panel.mark(obstacle);
        scene
    }

    pub fn of_tiling(tiling: &Tiling) -> Self {
        Self::of_tilings(std::slice::from_ref(tiling))
    }

    /// Only for its plain text.
    pub fn text_of_tiling(tiling: &Tiling) -> Self {
        Self::single(tiling_panel(tiling, &PieceStyles::plain(&tiling.instance.pieces), false), [])
    }

    /// One tiling, or a numbered contact sheet of several.
    pub fn of_tilings(tilings: &[Tiling]) -> Self {
        let Some(Instance { board, pieces, .. }) = tilings.first().map(|tiling| &*tiling.instance) else {
            return Self::of_panels(Vec::new(), Vec::new());
        };
        let has_outlines = is_detailed(&board.free, board.lattice(), tilings.len());
        let piece_styles = if has_outlines { PieceStyles::full(pieces) } else { PieceStyles::plain(pieces) };
        let panel = |(tiling, number): (&Tiling, usize)| Panel {
            caption: if tilings.len() > 1 { number.to_string() } else { String::new() },
            ..tiling_panel(tiling, &piece_styles, has_outlines)
        };
        let title =
            board.space.wrap.map(|wrap| format!("(Wrapped into a {}: pieces go on across the edges.)", wrap.name()));
        Self {
            title: title.unwrap_or_default(),
            ..Self::of_panels(tilings.iter().zip(1..).map(panel).collect(), styles(&piece_styles))
        }
    }

    /// Each piece as it was drawn, under its name and copies.
    pub fn of_pieces(pieces: &Pieces) -> Self {
        let piece_styles = PieceStyles::full(pieces);
        let panel = |(kind, piece): (usize, &Piece)| {
            let name: String = printable(piece.name()).chars().take(40).collect();
            Panel {
                caption: format!("{name}: {}", piece.copies()),
                ..piece_panel(piece, piece_styles.colour_alone(kind))
            }
        };
        Self::of_panels(pieces.iter().enumerate().map(panel).collect(), styles(&piece_styles)).without_legend()
    }

    /// A sheet to print: the tray with its `clues`, and the `loose` pieces as they were drawn, which gives nothing away.
    pub fn of_challenge(clues: &Tiling, loose: &[Placement], cell_millimetres: Option<f32>) -> Self {
        let mut scene = Self::of_tiling(clues);
        if scene.panels[0].owners.is_none() || loose.len() > MOST_LOOSE {
            return scene;
        }
        let pieces = &clues.instance.pieces;
        let piece_styles = PieceStyles::full(pieces);
        let mut kinds: Vec<usize> = loose.iter().map(|piece| piece.kind).collect();
        kinds.sort_unstable();
        for kind in kinds {
            let piece = &pieces.kinds[kind];
            let mut panel = piece_panel(piece, piece_styles.colour_alone(kind));
            panel.marks.extend(
                piece_styles.names[kind].clone().map(|text| Mark::Name { cells: piece.cells().to_vec(), text }),
            );
            scene.panels.push(panel);
        }
        scene.print = Some(cell_millimetres.map_or(CellSize::ToFitAPage, CellSize::Millimetres));
        scene
    }

    fn without_legend(mut self) -> Self {
        for style in &mut self.styles {
            style.label = "";
        }
        self
    }
}
