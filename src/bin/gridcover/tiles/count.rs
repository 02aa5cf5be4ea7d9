use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};

use gridcover::draw::Scene;
use gridcover::tiles::{Counting, Puzzle};
use serde::Serialize;

use super::rect::{self, Rect, Side};
use super::setting::{Setting, describe_pieces, rectangle, write_echo};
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
        let puzzle = self.setting.load(session)?.gaps(self.gaps);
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
        let pieces = self.setting.pieces.load(session)?;
        let puzzle = |n: usize| {
            Ok::<_, Failure>(Puzzle::new(rectangle(rect.rows.at(n), rect.cols.at(n))?, pieces.clone()).gaps(self.gaps))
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
        if let Some(strip) = growing_down {
            let mut printed = Ok(());
            strip.count_by_height(sizes, self.counting(), session.run(), |n, count| {
                printed = print(n, count, None);
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            printed?;
        } else {
            for n in sizes {
                let puzzle = puzzle(n)?;
                print(
                    n,
                    puzzle.count_with(self.counting(), session.run())?,
                    self.up_to_symmetry.then(|| puzzle.symmetries()),
                )?;
            }
        }
        Ok(Exit::ANSWERED)
    }
}
