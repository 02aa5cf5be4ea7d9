//! The one question of the module that reads drawings. What it has read is solved by the other module.

use gridcover::ask::cameras::Show;
use gridcover::ask::{FrontEnd, Question, Reply};
use gridcover::run::{Error, Run};
use serde::Deserialize;

#[derive(Deserialize)]
pub enum Command {
    #[serde(rename = "cameras show")]
    Show(Show),
}

impl Question for Command {
    type Answer = Reply;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Reply, Error> {
        let Self::Show(show) = self;
        Ok(Reply::One(Box::new(show.ask(run, front_end)?)))
    }
}
