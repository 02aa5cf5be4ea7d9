//! `gridcover cameras`.

mod aim;
mod place;
mod setting;
mod show;
mod survey;

pub use aim::write_turn;

use crate::failure::Ended;

#[derive(clap::Subcommand)]
pub enum Command {
    Aim(aim::Aim),
    Show(show::Show),
    Place(place::Place),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Aim(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Place(command) => command.run(),
        }
    }
}
