//! The command's own questions about cameras. The page asks one for the contest's grid.

use gridcover::ask::cameras::{Aim, Place};
use gridcover::ask::{Answer, Question};
use gridcover::run::{Error, Run};
use serde::Deserialize;
use serde_json::Value;

use crate::forms::{Form, forms_of};
use crate::host::{Page, watched};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Ask { question: Box<Command>, forms: Vec<Form> },
}

#[derive(Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is one for each question")]
pub enum Command {
    #[serde(rename = "cameras aim")]
    Aim(Aim),
    #[serde(rename = "cameras place")]
    Place(Place),
}

impl Request {
    pub fn serve(self, run: &Run, page: &Page) -> Result<Value, Error> {
        let Self::Ask { question, forms } = self;
        match *question {
            Command::Aim(aim) => answer(aim, &forms, run, page),
            Command::Place(place) => answer(place, &forms, run, page),
        }
    }
}

fn answer(question: impl Question<Answer: Answer>, forms: &[Form], run: &Run, page: &Page) -> Result<Value, Error> {
    let solving = watched(run, question.usual_time_limit());
    forms_of(&question.ask(&solving, page)?, forms, run)
}
