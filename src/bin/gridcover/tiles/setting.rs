//! The board and the pieces, as the commands take them.

use std::io::{self, Write};
use std::path::PathBuf;

use gridcover::draw::Scene;
use gridcover::format::{printable, read_board, read_piece_list, read_pieces_file};
use gridcover::tiles::{Board, Moves, Obstacle, Piece, Pieces, Puzzle};
use serde::Serialize;

use super::rect::{Rect, Side};
use crate::failure::{Ended, Failure};
use crate::report::{Cells, Status, counted};
use crate::session::{Answer, Session};

#[derive(Clone, Copy, clap::ValueEnum)]
enum MovesFlag {
    /// Pieces turn and flip
    All,
    /// Pieces only turn
    Rotate,
    /// Pieces stay as they are drawn
    None,
}

#[derive(clap::Args)]
pub struct PieceFlags {
    /// Names, sets and drawings, each perhaps with its copies: L3,T4:2,XXX/X..:0-1,pentominoes:1 [default: L3]
    #[arg(long, value_name = "LIST")]
    pub pieces: Option<String>,
    /// Blocks between blank lines, each a line NAME or NAME:COPIES and then its drawing
    #[arg(long, value_name = "FILE")]
    pieces_file: Option<PathBuf>,
    /// What may be done to a piece
    #[arg(long, value_enum, default_value = "all")]
    moves: MovesFlag,
}

impl PieceFlags {
    pub fn load(&self, session: &Session) -> Result<Pieces, Failure> {
        let mut pieces = Pieces::new(match self.moves {
            MovesFlag::All => Moves::All,
            MovesFlag::Rotate => Moves::Rotate,
            MovesFlag::None => Moves::None,
        });
        if let Some(list) = self.pieces.as_deref().or(self.pieces_file.is_none().then_some("L3")) {
            pieces = read_piece_list(list, pieces).map_err(|error| Failure::from(error).within("--pieces"))?;
        }
        if let Some(path) = &self.pieces_file {
            pieces = session.read(Some(path), |bytes| read_pieces_file(bytes, pieces))?;
        }
        for piece in pieces.iter().filter(|piece| piece.is_kept_despite_zero()) {
            session.warn(&format!(
                "':0' does not take {} out: entries of one shape add up, to copies of {}; list just the pieces that you want",
                piece.name(),
                piece.copies()
            ));
        }
        Ok(pieces)
    }
}

#[derive(clap::Args)]
pub struct Setting {
    /// Rows of '.' for a cell to cover and '#' for a blocked one [default: standard input]
    board: Option<PathBuf>,
    /// Use a rectangle for the board
    #[arg(long, value_name = "ROWSxCOLS", conflicts_with = "board")]
    pub rect: Option<Rect>,
    #[command(flatten)]
    pub pieces: PieceFlags,
}

pub fn rectangle(rows: usize, cols: usize) -> Result<Board, Failure> {
    Board::rectangle(rows, cols).map_err(|error| Failure::from(error).within("--rect"))
}

impl Setting {
    pub fn load(&self, session: &Session) -> Result<Puzzle, Failure> {
        let pieces = self.pieces.load(session)?;
        let board = match &self.rect {
            None => session.read(self.board.as_deref(), read_board)?,
            Some(Rect { rows: Side::Fixed(rows), cols: Side::Fixed(cols), .. }) => rectangle(*rows, *cols)?,
            Some(_) => {
                return Err(Failure::usage(
                    "--rect gives a family of boards",
                    "give one size, or use 'tiles count' with a range or --sizes",
                ));
            }
        };
        if board.area() == 0 {
            session.warn("the board has no free cell: '.' is a cell to cover, and '#' is blocked");
        }
        Ok(Puzzle::new(board, pieces))
    }

    /// For the commands that cover every cell unless they are given `--gaps`.
    pub fn load_to_tile(&self, session: &Session, gaps: bool) -> Result<Puzzle, Failure> {
        let puzzle = self.load(session)?.gaps(gaps);
        if !gaps && most_area(puzzle.pieces()).is_some_and(|most| most < puzzle.board().area()) {
            session.note("the pieces are too few to fill the board; --gaps lets cells stay bare");
        }
        Ok(puzzle)
    }
}

/// The cells that all the copies cover, unless some are unlimited.
fn most_area(pieces: &Pieces) -> Option<usize> {
    pieces.iter().map(|piece| Some(piece.cells().len() * piece.copies().max()?)).sum()
}

/// The pieces, their copies and their area, in one line.
pub fn describe_pieces(pieces: &Pieces) -> String {
    const MOST_NAMED: usize = 20;
    let all: Vec<&Piece> = pieces.iter().collect();
    let group = |alike: &[&Piece]| {
        let mut names: Vec<String> = alike.iter().take(MOST_NAMED).map(|piece| printable(piece.name())).collect();
        names.extend((alike.len() > MOST_NAMED).then(|| format!("and {} more", alike.len() - MOST_NAMED)));
        let each = if alike.len() > 1 && alike[0].copies().max().is_some() { " of each" } else { "" };
        format!("{} ({}{each})", names.join(", "), alike[0].copies())
    };
    let groups: Vec<String> = all.chunk_by(|a, b| a.copies() == b.copies()).map(group).collect();
    let least: usize = all.iter().map(|piece| piece.cells().len() * piece.copies().min()).sum();
    let area = match most_area(pieces) {
        None if least == 0 => "any area".to_owned(),
        None => format!("{} or more", counted(least, "cell")),
        Some(most) if most == least => counted(least, "cell"),
        Some(most) => format!("{least} to {}", counted(most, "cell")),
    };
    let moves = match pieces.moves() {
        Moves::Rotate => "turned but not flipped",
        Moves::None => "as drawn",
        _ => "turned and flipped",
    };
    format!("Pieces: {}; {moves}; {area}", groups.join(", "))
}

/// What was asked, so that a misread board or list shows.
pub fn echo(puzzle: &Puzzle) -> [String; 2] {
    let board = puzzle.board();
    [
        format!("Board: {} x {}, {}", board.rows(), board.cols(), counted(board.area(), "free cell")),
        describe_pieces(puzzle.pieces()),
    ]
}

pub fn write_echo(session: &Session, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    echo(puzzle).iter().filter(|_| !session.is_quiet()).try_for_each(|line| writeln!(out, "{line}"))
}

pub fn report_obstacle(session: &Session, puzzle: &Puzzle, obstacle: &Obstacle) -> Ended {
    #[derive(Serialize)]
    struct Impossible<'a> {
        reason: &'a str,
        proof: &'static str,
        cells: Cells<'a>,
    }
    let (reason, scene) = (printable(&obstacle.to_string()), || Scene::of_board(puzzle.board(), Some(obstacle)));
    let title = format!("No tiling. {reason}");
    session.answer(Answer {
        status: Status::Infeasible,
        json: Impossible { reason: &reason, proof: obstacle.proof().name(), cells: Cells(obstacle.cells()) },
        title: &title,
        scene: &scene,
        plain_map: Some(&|out| {
            if obstacle.cells().is_empty() {
                Ok(())
            } else {
                writeln!(out, "{}! marked by the reason", scene().plain())
            }
        }),
        text: &|out| write_echo(session, puzzle, out).and_then(|()| writeln!(out, "{title}")),
    })
}
