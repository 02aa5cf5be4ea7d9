//! The board and the pieces, as the questions take them.

use super::echo::most_area;
use super::figure::Figure;
use super::stock::{Stock, Usage};
use crate::WarningKind;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting, one_at_most};
use crate::ask::options::options;
use crate::format::{
    Position, is_burrtools, read_board_on, read_burrtools, read_labels, read_position, suggesting_a_reading,
};
use crate::run::{Error, InputError};
use crate::tiles::family::Scope;
use crate::tiles::{Instance, Lattice, Moves, Puzzle, Wrap};

options! {
    /// A board, as a file or a figure, and the pieces. The default pieces are unlimited L-trominoes.
    #[derive(Default)]
    pub struct Setting {
        /// No board yet, and the default pieces.
        fn new();
        /// Rows of `.` for a cell to cover, `#` for a blocked one and `+` for one that may stay bare, or a BurrTools file.
        board: Option<File> => Input,
        /// Names, sets and drawings, each perhaps with its copies, as in `L3,T4:2,XXX/X..:0-1,pentominoes:1,-X5`, or the
        /// families `squares`, `rectangles`, `7-ominoes` and `N-ominoes`. The default is `L3`.
        pieces: Option<String> => Pieces,
        /// Blocks between blank lines, each a line `NAME` or `NAME:COPIES` and then its drawing, or a BurrTools file.
        pieces_file: Option<File> => File("FILE"),
        /// Whether pieces turn and flip (`all`), only turn (`rotate`), or stay as they are drawn (`none`). The default is `all`.
        moves: Moves => Choice(&["all", "rotate", "none"]),
        /// The shape of the cells. The default is squares, unless the board is a solid figure or a BurrTools file.
        lattice: Option<Lattice> => Choice(&["square", "cube", "hex", "triangle", "prism", "sphere"]),
        /// Which of a BurrTools file's problems to take. The default is 1, the first.
        problem: Option<usize> => Whole("N"),
        /// Use a rectangle for the board, as in `6x10`. A sequence or a recurrence takes a family, as in `6xN`.
        rect: Option<String> => Text("ROWSxCOLS"),
        /// Use a box of cubes, as in `3x4x5`.
        cuboid as "box": Option<String> => Text("ROWSxCOLSxLAYERS"),
        /// Use `triangle:SIDE` or `hexagon:SIDE`, on the hex or the triangle lattice; `pyramid:SIDE` or `tetrahedron:SIDE`,
        /// of spheres; or `aztec:ORDER`.
        shape: Option<String> => Text("NAME:SIDE"),
        /// Join the last column to the first, and on a torus the rows too. Packings, hints and challenges take none.
        pub(super) wrap: Option<Wrap> => Choice(&["cylinder", "torus"]),
        /// Read the board as labels, as on a calendar, and leave these showing, as in `dec,25`.
        leave: Option<String> => Words("WORD,..."),
        /// Read letters on the board as pieces that are down already.
        laid: bool => Switch,
    }
}

impl Setting {
    /// The figure that stands for the board, if one does, with its lattice.
    pub(super) fn read_figure(&self) -> Result<Option<(Figure, Lattice)>, InputError> {
        let boards = [
            ("board", self.board.is_some()),
            ("rect", self.rect.is_some()),
            ("box", self.cuboid.is_some()),
            ("shape", self.shape.is_some()),
        ];
        for (index, &first) in boards.iter().enumerate() {
            for &second in &boards[index + 1..] {
                one_at_most(first, second)?;
            }
        }
        let figure = match (&self.rect, &self.cuboid, &self.shape) {
            (Some(rect), _, _) => Figure::read_rect(rect)?,
            (_, Some(cuboid), _) => Figure::read_box(cuboid)?,
            (_, _, Some(shape)) => Figure::read_shape(shape)?,
            _ => return Ok(None),
        };
        one_at_most(("leave", self.leave.is_some()), (figure.kind.setting(), true))?;
        let lattice = figure.lattice(self.lattice)?;
        if lattice.has_triangles() && self.wrap.is_some() {
            return Err(InputError::new(
                "this figure's sloping sides cannot be joined",
                "draw the board's triangles in full rows",
            ));
        }
        Ok(Some((figure, lattice)))
    }

    /// Refuses joined edges, for a question that does not take them. It is `what` does not.
    pub(super) fn unwrapped(self, what: &str) -> Result<Self, InputError> {
        match self.wrap {
            Some(_) => Err(InputError::new(format!("{what} takes no wrapped board"), "leave out `wrap`")),
            None => Ok(self),
        }
    }

    pub(super) fn stock(&mut self) -> Stock {
        Stock { list: self.pieces.take(), file: self.pieces_file.take(), problem: self.problem, moves: self.moves }
    }

    /// What is left to do, once any laid pieces are down.
    pub(super) fn load(self, gaps: bool, asking: &Asking) -> Result<Puzzle, Error> {
        self.load_for(Usage::Other, gaps, asking)
    }

    fn load_for(mut self, usage: Usage, gaps: bool, asking: &Asking) -> Result<Puzzle, Error> {
        let puzzle = match (self.read_figure()?, self.board.take()) {
            (Some((figure, _)), _) if figure.is_family() => {
                let remedy = "give one size; `tiles count`, `tiles find` and `tiles pack` take a range or `sizes`";
                return Err(
                    in_setting(figure.kind.setting())(InputError::new("this is a family of boards", remedy)).into()
                );
            }
            (Some((figure, lattice)), _) => {
                let board = figure.board(lattice, 1)?;
                let pieces = self.stock().load_for(&board, self.wrap, usage, Scope::default(), asking)?;
                Puzzle::new(board, pieces).gaps(gaps).wrapped(self.wrap)?
            }
            (None, Some(file)) if is_burrtools(&file.bytes) => self.load_burrtools(file, asking)?.gaps(gaps),
            (None, Some(file)) => self.load_drawn(file, usage, gaps, asking)?,
            (None, None) => {
                return Err(InputError::new("there is no board", "give `board`, `rect`, `box` or `shape`").into());
            }
        };
        if puzzle.board().area() == 0 {
            asking.warn(WarningKind::Empty, "the board has no free cell: '.' is a cell to cover, and '#' is blocked");
        }
        Ok(puzzle)
    }

    /// For the questions that cover every cell unless they allow gaps.
    pub(super) fn load_to_tile(self, gaps: bool, asking: &Asking) -> Result<Puzzle, Error> {
        self.load_to_tile_for(Usage::Other, gaps, asking)
    }

    pub(super) fn load_to_tile_for(self, usage: Usage, gaps: bool, asking: &Asking) -> Result<Puzzle, Error> {
        let puzzle = self.load_for(usage, gaps, asking)?;
        let Instance { board, pieces, .. } = &*puzzle.residual;
        let required = board.area() - board.optional.len();
        if !gaps && most_area(pieces).is_some_and(|most| most < required) {
            asking.note("the pieces are too few to fill the board; `gaps` lets cells stay bare");
        }
        Ok(puzzle)
    }

    fn load_burrtools(self, file: File, asking: &Asking) -> Result<Puzzle, Error> {
        let misplaced = [
            ("pieces", self.pieces.is_some()),
            ("pieces_file", self.pieces_file.is_some()),
            ("leave", self.leave.is_some()),
            ("wrap", self.wrap.is_some()),
        ];
        let origin = File::new(file.name(), []);
        let refusal = |name: &str| {
            origin.refusal("a BurrTools file has its own board and pieces", &format!("leave out `{name}`"))
        };
        if let Some((name, _)) = misplaced.into_iter().find(|&(_, is_given)| is_given) {
            return Err(refusal(name));
        }
        let puzzle = asking.read(file, |bytes| read_burrtools(bytes, self.problem, self.moves))?;
        if self.lattice.is_some_and(|lattice| lattice != puzzle.board().lattice()) {
            return Err(refusal("lattice"));
        }
        Ok(puzzle)
    }

    fn load_drawn(mut self, file: File, usage: Usage, gaps: bool, asking: &Asking) -> Result<Puzzle, Error> {
        let lattice = self.lattice.unwrap_or_default();
        let origin = File::new(file.name(), []);
        let position = asking.read(file, |bytes| match &self.leave {
            Some(leave) => read_labels(bytes, lattice, leave, self.laid),
            None if self.laid => read_position(bytes, lattice),
            None => match read_board_on(bytes, lattice) {
                Ok(parsed) => Ok(parsed.map(|board| Position { board, letters: Vec::new() })),
                Err(error) => Err(suggesting_a_reading(error, bytes, lattice)),
            },
        })?;
        let usage = if position.letters.is_empty() { usage } else { Usage::Other };
        let pieces = self.stock().load_for(&position.board, self.wrap, usage, Scope::default(), asking)?;
        Puzzle::new(position.board, pieces)
            .gaps(gaps)
            .wrapped(self.wrap)?
            .after_letters(&position.letters)
            .map_err(|error| origin.blamed(error))
    }
}
