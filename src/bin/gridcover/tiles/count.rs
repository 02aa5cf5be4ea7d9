use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use gridcover::draw::Scene;
use gridcover::format::export::tiling_cover;
use gridcover::tiles::{Board, Counting, Puzzle};
use serde::Serialize;

use super::rect::{self, Rect, Side};
use super::setting::{Setting, describe_pieces, rectangle, write_echo};
use crate::export::export;
use crate::failure::{Ended, Exit, Failure};
use crate::flags::Common;
use crate::report::{Status, counted};
use crate::session::{Answer, Session, Work};

/// Count the tilings exactly
///
/// A range of sizes streams a sequence, as the lines "n count" of an OEIS b-file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridcover tiles count examples/board.txt
  gridcover tiles count --rect 6x10 --pieces pentominoes:1 --up-to-symmetry
  gridcover tiles count --rect NxN --sizes 1..8 --pieces domino")]
pub struct Count {
    #[command(flatten)]
    setting: Setting,
    /// The values of N in --rect, as in 1..20
    #[arg(long, value_name = "FIRST..LAST", value_parser = rect::sizes, requires = "rect")]
    sizes: Option<RangeInclusive<usize>>,
    /// Give only the remainder on division by M
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<NonZeroU64>,
    /// Count tilings that are turns or mirror images of each other once
    #[arg(long)]
    up_to_symmetry: bool,
    /// Let cells stay bare
    #[arg(long)]
    gaps: bool,
    /// Write the question as FILE.dlx for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "sizes", "modulus", "up_to_symmetry"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Counted<'a> {
    #[serde(flatten)]
    term: Option<Term>,
    count: &'a str,
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modulus: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetries: Option<usize>,
}

#[derive(Serialize)]
struct Term {
    n: usize,
    rows: usize,
    cols: usize,
}

impl Count {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let family = self
                .setting
                .rect
                .as_ref()
                .filter(|rect| !matches!((rect.rows, rect.cols), (Side::Fixed(_), Side::Fixed(_))));
            match (family, family.and_then(|rect| rect.sizes.clone()), self.sizes.clone()) {
                (None, _, None) => self.count_one(session),
                (Some(rect), Some(sizes), None) | (Some(rect), None, Some(sizes)) => {
                    self.count_family(session, rect, sizes)
                }
                _ => Err(Failure::usage(
                    "a sequence needs one range of sizes",
                    "write --rect 6x1..500, or --rect NxN --sizes 1..20",
                )),
            }
        })
    }

    fn counting(&self) -> Counting {
        self.modulus.into_iter().fold(Counting::new().up_to_symmetry(self.up_to_symmetry), Counting::modulo)
    }

    fn json<'a>(&self, count: &'a str, term: Option<Term>, symmetries: Option<usize>) -> Counted<'a> {
        Counted { term, count, modulus: self.modulus.map(|modulus| modulus.to_string()), symmetries }
    }

    fn count_one(&self, session: &Session) -> Ended {
        let puzzle = self.setting.load_to_tile(session, self.gaps)?;
        if let Some(path) = &self.export {
            return export(session, path, &[("dlx", &|run| tiling_cover(&puzzle, run))]);
        }
        let count = puzzle.count_with(self.counting(), session.run())?.to_string();
        let symmetries = self.up_to_symmetry.then(|| puzzle.symmetries());
        let terms = [
            symmetries.map(|size| format!("up to symmetry, in a group of {size}")),
            self.modulus.map(|modulus| format!("modulo {modulus}")),
        ];
        let terms = terms.into_iter().flatten().collect::<Vec<_>>().join("; ");
        session.answer(Answer {
            status: Status::Solved,
            json: self.json(&count, None, symmetries),
            title: &format!("{} {terms}", counted(&count, "tiling")),
            scene: &|| Scene::of_board(puzzle.board(), None),
            plain_map: None,
            text: &|out| {
                write_echo(session, &puzzle, out)?;
                if !terms.is_empty() && !session.is_quiet() {
                    writeln!(out, "Counted: {terms}")?;
                }
                writeln!(out, "{count}")
            },
        })
    }

    fn count_family(&self, session: &Session, rect: &Rect, sizes: RangeInclusive<usize>) -> Ended {
        if session.wants_image() {
            return Err(Failure::usage("a sequence has no picture", "leave out --image"));
        }
        if self.export.is_some() {
            return Err(Failure::usage("a sequence cannot be exported", "give --rect one size"));
        }
        let pieces = self.setting.pieces.load(session)?;
        let puzzle = |n: usize| {
            // At size 0 a board has no cells, which one blocked cell stands for.
            let board =
                if n == 0 { Board::from_fn(1, 1, |_| false)? } else { rectangle(rect.rows.at(n), rect.cols.at(n))? };
            Ok::<_, Failure>(Puzzle::new(board, pieces.clone()).gaps(self.gaps))
        };
        let largest = puzzle(*sizes.end())?;
        if !session.is_json() {
            session.note(&describe_pieces(&pieces));
        }
        let print = |n: usize, count: gridcover::Count, symmetries| {
            let term = Term { n, rows: rect.rows.at(n), cols: rect.cols.at(n) };
            if session.is_json() {
                return session.print_json(Status::Solved, self.json(&count.to_string(), Some(term), symmetries));
            }
            session.print(|out| writeln!(out, "{n} {count}"))
        };
        let growing_down = match (rect.rows, rect.cols) {
            _ if self.up_to_symmetry => None,
            (Side::Growing(1), Side::Fixed(_)) => Some(largest),
            (Side::Fixed(_), Side::Growing(1)) => Some(largest.transposed()),
            _ => None,
        };
        session.begin_stream();
        let one_by_one = if growing_down.is_some() { *sizes.start()..=0 } else { sizes.clone() };
        for n in one_by_one {
            let puzzle = puzzle(n)?;
            let symmetries = self.up_to_symmetry.then(|| puzzle.symmetries());
            print(n, puzzle.count_with(self.counting(), session.run())?, symmetries)?;
        }
        if let Some(strip) = growing_down {
            let mut printed = Ok(());
            strip.count_by_height(sizes, self.counting(), session.run(), |n, count| {
                printed = print(n, count, None);
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            printed?;
        }
        Ok(Exit::ANSWERED)
    }
}
