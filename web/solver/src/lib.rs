//! The page's solver. It takes one request at a time as JSON, which `web/src/solver/protocol.ts` describes.
//!
//! It is built once for each of its features, so that the page downloads only the solvers that it uses.

#[cfg(feature = "cameras")]
mod cameras;
mod forms;
mod host;
mod maps;
#[cfg(any(feature = "cameras", feature = "drawings"))]
mod projects;
#[cfg(feature = "puzzles")]
mod puzzles;

use gridcover::ask::{Explanation, File};
use gridcover::format::PlanFormat;
use gridcover::run::{Error, Run, Stop};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use host::Page;
use maps::MapKind;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    #[cfg(feature = "cameras")]
    Cameras(cameras::Request),
    #[cfg(any(feature = "cameras", feature = "drawings"))]
    Project(projects::Request),
    #[cfg(feature = "puzzles")]
    Puzzles(puzzles::Request),
    /// The rows of a contest's map, however it was written.
    Read { kind: MapKind, text: String },
    /// The format of a plan, or `project`.
    Format { file: File },
}

/// Gives `{"value": ...}` with the `notes` and `warnings`, or else `{"error": ...}`.
#[wasm_bindgen]
pub fn respond(request: &str, memory_limit: f64) -> String {
    host::report_panics();
    let page = Page::default();
    let run = Run::new().process_memory_limit(memory_limit as u64);
    let response = match serde_json::from_str(request).map(|request| value_of(request, &run, &page)) {
        Ok(Ok(value)) => json!({ "value": value, "notes": page.notes, "warnings": page.warnings }),
        Ok(Err(error)) => json!({ "error": error_keys(&error) }),
        Err(error) => json!({ "error": { "kind": "input", "cause": error.to_string() } }),
    };
    response.to_string()
}

fn value_of(request: Request, run: &Run, page: &Page) -> Result<Value, Error> {
    match request {
        #[cfg(feature = "cameras")]
        Request::Cameras(request) => request.serve(run, page),
        #[cfg(any(feature = "cameras", feature = "drawings"))]
        Request::Project(request) => request.serve(run, page),
        #[cfg(feature = "puzzles")]
        Request::Puzzles(request) => request.serve(run, page),
        Request::Read { kind, text } => Ok(json!(maps::rows(kind, &text, page)?)),
        Request::Format { file } if file.is_project() => Ok(json!("project")),
        Request::Format { file } => Ok(json!(format!("{:?}", PlanFormat::of(&file.into_parts().1)).to_lowercase())),
    }
}

fn error_keys(error: &Error) -> Value {
    // A page of its own hears only of the settings that this message names.
    let page = Page::default();
    let mut keys = json!(Explanation::of(error, &page));
    keys["kind"] = json!(match error {
        Error::Input(_) => "input",
        Error::Stopped(Stop::Cancelled) => "interrupted",
        Error::Stopped(_) => "stopped",
        _ => "fault",
    });
    if let Error::Input(input) = error {
        keys["input"] = json!({
            "kind": input.kind().name(),
            "cause": input.cause(),
            "settings": page.settings,
        });
    }
    keys
}
