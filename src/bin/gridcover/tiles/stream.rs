//! Prints tilings as they come, and keeps the first few for a contact sheet.

use std::ops::ControlFlow;

use gridcover::draw::Scene;
use gridcover::run::{Error, Outcome};
use gridcover::tiles::{Obstacle, Puzzle, Tiling};

use super::setting::{echo, report_obstacle};
use super::tiling_json;
use crate::failure::{Ended, Exit};
use crate::report::{Status, counted};
use crate::session::Session;

/// A contact sheet holds at most this many tilings, and about this many cells.
const SHEET_TILINGS: usize = 60;
const SHEET_CELLS: usize = 250_000;

pub type Sink<'a> = &'a mut dyn FnMut(Tiling) -> ControlFlow<()>;

/// Prints what `produce` hands its sink, up to `limit` tilings.
pub fn stream(
    session: &Session,
    puzzle: &Puzzle,
    limit: u64,
    produce: impl FnOnce(Sink) -> Result<Outcome<u64, Obstacle>, Error>,
) -> Ended {
    let cells = puzzle.board().rows() * puzzle.board().cols();
    let room = if session.wants_image() { (SHEET_CELLS / cells).clamp(1, SHEET_TILINGS) } else { 0 };
    let (mut sheet, mut count, mut printed) = (Vec::new(), 0, Ok(()));
    session.begin_stream();
    let outcome = produce(&mut |tiling| {
        if count == 0 && !session.is_json() {
            echo(puzzle).iter().for_each(|line| session.note(line));
        }
        count += 1;
        let scene = || Scene::of_tilings(std::slice::from_ref(&tiling));
        printed = match () {
            () if session.is_json() => session.print_json(Status::Solved, tiling_json(&tiling)),
            () if session.is_coloured() => session.print(|out| writeln!(out, "{}", session.coloured(&scene()))),
            () => session.print(|out| writeln!(out, "{}", scene().plain().trim_end().replace('\n', "/"))),
        };
        if sheet.len() < room {
            sheet.push(tiling);
        }
        if printed.is_ok() && count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if !sheet.is_empty() {
        let title = if sheet.len() as u64 == count {
            counted(count, "tiling")
        } else {
            format!("The first {} of {count} tilings", sheet.len())
        };
        session.save_image(&title, || Scene::of_tilings(&sheet));
    }
    printed?;
    match outcome? {
        Outcome::Solved(_) => Ok(Exit::ANSWERED),
        Outcome::Infeasible(obstacle) => report_obstacle(session, puzzle, &obstacle),
    }
}
