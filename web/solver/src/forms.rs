//! The forms of an answer that the page asks for.

use gridcover::ask::Answer;
use gridcover::format::write_plan;
use gridcover::run::{Error, Run};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// The picture as data.
    Sketch,
    Svg,
    Csv,
    Report,
    Plan,
    Project,
    /// The pieces to print, in base64, and their outlines to cut.
    #[cfg(feature = "puzzles")]
    Stl,
    #[cfg(feature = "puzzles")]
    Outlines,
}

/// An object with the answer's `json`, `headline` and `details`, and each of its `forms` as text. A form that it lacks is null.
pub fn forms_of(answer: &dyn Answer, forms: &[Form], run: &Run) -> Result<Value, Error> {
    let mut keys = json!({ "json": answer.to_json(), "headline": answer.headline(), "details": answer.details() });
    for &form in forms {
        let (name, text) = match form {
            Form::Sketch => ("sketch", answer.picture().map(|picture| picture.to_json())),
            Form::Svg => ("svg", answer.picture().map(|picture| picture.svg(run))),
            Form::Csv => ("csv", answer.to_file()),
            Form::Report => ("report", answer.report(run)),
            Form::Plan => ("plan", answer.plan().map(write_plan)),
            Form::Project => ("project", answer.project()),
            #[cfg(feature = "puzzles")]
            Form::Stl => {
                use base64::prelude::{BASE64_STANDARD, Engine};
                let stl = answer.piece_model().map(|model| model.stl()).transpose()?;
                ("stl", stl.map(|bytes| BASE64_STANDARD.encode(bytes)))
            }
            #[cfg(feature = "puzzles")]
            Form::Outlines => ("outlines", answer.piece_model().map(|model| model.svg()).transpose()?),
        };
        keys[name] = text.into();
    }
    Ok(keys)
}
