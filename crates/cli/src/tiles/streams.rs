//! Answers that are printed as they come.

use std::ops::ControlFlow;

use gridcover_core::ask::Question;
use gridcover_core::ask::tiles::{Each, NoTiling, Sequence, Stream};
use gridcover_core::run::Outcome;

use crate::failure::{Ended, Exit, Failure};
use crate::session::Session;

pub fn print_sequence(session: &mut Session, sequence: &Sequence) -> Ended {
    session.refuse_image("a sequence")?;
    session.begin_stream();
    session.echo(&sequence.echo());
    let mut printed = Ok(());
    sequence.count(|term| {
        printed = session.console.print(term);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed?;
    Ok(Exit::ANSWERED)
}

pub fn print_each_board<Q>(session: &mut Session, question: Q) -> Ended
where
    Each<Q>: Question<Answer = Sequence>,
{
    let sequence = session.ask(Each(question))?;
    print_sequence(session, &sequence)
}

pub fn print_tilings(session: &mut Session, question: impl Question<Answer = Outcome<Stream, NoTiling>>) -> Ended {
    session.begin_stream();
    let mut stream = match session.ask(question)? {
        Outcome::Solved(stream) => stream,
        Outcome::Infeasible(reason) => return session.give(&reason),
    };
    if session.wants_image() {
        stream.keep_contact_sheet();
    }
    session.echo(&stream.echo());
    let ended = print_each(session, &mut stream);
    session.save_image(|| stream.contact_sheet());
    ended
}

fn print_each(session: &Session, stream: &mut Stream) -> Ended {
    if session.console.is_plain() {
        stream.write_lines::<Failure>(|line| Ok(session.console.print_plain(line)?))?;
        return Ok(Exit::ANSWERED);
    }
    for tiling in stream {
        session.console.print(&tiling?)?;
    }
    Ok(Exit::ANSWERED)
}
