//! `gridcover towers`.

mod aim;
mod count;

use crate::failure::Ended;

#[derive(clap::Subcommand)]
pub enum Command {
    Aim(aim::Aim),
    Count(count::Count),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Aim(command) => command.run(),
            Self::Count(command) => command.run(),
        }
    }
}
