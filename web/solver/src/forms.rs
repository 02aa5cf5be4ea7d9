//! The forms of an answer that the page asks for.

use gridcover::ask::{Answer, TextStyle};
use gridcover::format::write_plan;
use gridcover::run::Run;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Text,
    /// The picture as data.
    Sketch,
    Svg,
    Csv,
    Report,
    Plan,
}

/// An object with the answer's `json` and each of its `forms`, as text. A form that it lacks is null.
pub fn forms_of(answer: &dyn Answer, forms: &[Form], run: &Run) -> Value {
    let mut keys = json!({ "json": answer.to_json() });
    for &form in forms {
        let (name, text) = match form {
            Form::Text => ("text", text_of(answer)),
            Form::Sketch => ("sketch", answer.picture().map(|picture| picture.to_json())),
            Form::Svg => ("svg", answer.picture().map(|picture| picture.svg(run))),
            Form::Csv => ("csv", answer.to_file()),
            Form::Report => ("report", answer.report(run)),
            Form::Plan => ("plan", answer.plan().map(write_plan)),
        };
        keys[name] = text.into();
    }
    keys
}

fn text_of(answer: &dyn Answer) -> Option<String> {
    let mut text = Vec::new();
    answer.write_text(&mut text, TextStyle::default().quiet(true)).ok()?;
    String::from_utf8(text).ok()
}
