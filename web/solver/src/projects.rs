//! Questions about a project of cameras.

use gridcover::ask::File;
use gridcover::ask::cameras::Project;
use gridcover::run::{Error, Run};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::forms::{Form, forms_of};
use crate::host::{Page, watched};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// The work that a file holds.
    Open { file: File },
    /// Its plan, for later requests to take as their `reading`.
    Read { work: Box<Project> },
    /// What its cameras see, with the view of one of them.
    Show { work: Box<Project>, reading: String, camera: Option<usize>, forms: Vec<Form> },
    #[cfg(feature = "cameras")]
    Place { work: Box<Project>, reading: String, seconds: u64, forms: Vec<Form> },
}

impl Request {
    pub fn serve(self, run: &Run, page: &Page) -> Result<Value, Error> {
        match self {
            Self::Open { file } => Ok(json!(Project::read(&file)?)),
            Self::Read { work } => {
                let survey = work.show(&watched(run, None), page)?;
                let mut keys = forms_of(&survey, &[Form::Plan, Form::Sketch], run)?;
                keys["reading"] = survey.reading();
                Ok(keys)
            }
            Self::Show { work, reading, camera, forms } => {
                let survey = work.already_read(&reading)?.show(&watched(run, None), page)?;
                let mut keys = forms_of(&survey, &forms, run)?;
                keys["alarms"] = survey.alarms();
                keys["view"] = camera.map(|camera| survey.view(camera)).into();
                Ok(keys)
            }
            #[cfg(feature = "cameras")]
            Self::Place { work, reading, seconds, forms } => {
                let solving = watched(run, Some(std::time::Duration::from_secs(seconds)));
                forms_of(&work.already_read(&reading)?.place(&solving, page)?, &forms, run)
            }
        }
    }
}
