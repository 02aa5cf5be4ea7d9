//! The page's solver. It takes one request at a time as JSON, which `web/src/solver/protocol.ts` describes.

#[cfg(feature = "drawings")]
mod drawings;
mod forms;
mod host;
mod maps;

use std::cell::RefCell;
use std::time::Duration;

#[cfg(not(feature = "drawings"))]
use gridcover::ask::Command;
use gridcover::ask::tiles::Stream;
use gridcover::ask::{Explanation, File, Question, Reply};
use gridcover::format::PlanFormat;
use gridcover::run::{Error, Run, Stop};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(feature = "drawings")]
use drawings::Command;
use forms::{Form, forms_of};
use host::Page;
use maps::MapKind;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// A stream gives its first tiling.
    Ask { question: Box<Command>, seed: Option<u64>, seconds: Option<u32>, forms: Vec<Form> },
    /// The next tiling of the latest stream, or null.
    Next { forms: Vec<Form> },
    /// The rows of a contest's map, however it was written.
    Read { kind: MapKind, text: String },
    /// The format of a plan.
    Format { file: File },
}

thread_local! {
    static STREAM: RefCell<Option<Stream>> = const { RefCell::new(None) };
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
        Request::Ask { question, seed, seconds, forms } => {
            STREAM.set(None);
            let mut solving = host::watched(run.clone()).seed(seed.unwrap_or_default());
            if let Some(limit) =
                seconds.map(|seconds| Duration::from_secs(seconds.into())).or(question.usual_time_limit())
            {
                solving = solving.time_limit(limit);
            }
            match question.ask(&solving, page)? {
                Reply::One(answer) => Ok(forms_of(&*answer, &forms, run)),
                Reply::Stream(stream) => {
                    STREAM.set(Some(stream));
                    next_tiling(&forms, run)
                }
                Reply::Sequence(_) => Err(Error::Fault("the page asks for no sequence".to_owned())),
            }
        }
        Request::Next { forms } => next_tiling(&forms, run),
        Request::Read { kind, text } => Ok(json!(maps::rows(kind, &text, page)?)),
        Request::Format { file } => Ok(json!(format!("{:?}", PlanFormat::of(&file.into_parts().1)).to_lowercase())),
    }
}

fn next_tiling(forms: &[Form], run: &Run) -> Result<Value, Error> {
    // A stream that is gone must never pass for one that is complete.
    let next = STREAM.with_borrow_mut(|stream| stream.as_mut().map(Stream::next));
    let tiling = next.ok_or_else(|| Error::Fault("the list of tilings is lost".to_owned()))?.transpose()?;
    Ok(tiling.map_or(Value::Null, |tiling| forms_of(&tiling, forms, run)))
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
            "file": input.file(),
            "line": input.line(),
            "settings": page.settings,
        });
    }
    keys
}
