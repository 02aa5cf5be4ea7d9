//! The worker around the solver, and the page's words for what messages name.

use std::cell::RefCell;
use std::time::Duration;

use gridcover::ask::{FrontEnd, Mention};
use gridcover::run::{Progress, Run};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
    #[wasm_bindgen(js_name = reportGap)]
    fn report_gap(best: f64, bound: f64);
    #[wasm_bindgen(js_name = reportDone)]
    fn report_done(share: f64);
    #[wasm_bindgen(js_name = reportCameras)]
    fn report_cameras(json: &str);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// `run`, with the page's progress and its Stop button.
pub fn watched(run: &Run, time_limit: Option<Duration>) -> Run {
    let run = time_limit.map_or(run.clone(), |limit| run.clone().time_limit(limit));
    run.cancel_when(is_stopped).on_progress(|progress| match progress {
        Progress::Gap { best, bound, .. } => report_gap(best as f64, bound as f64),
        Progress::Done(done) | Progress::Level { done, .. } => report_done(done),
        _ => {}
    })
}

/// A panic and a lack of memory both end in a trap, which only this tells apart.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

#[derive(Default)]
pub struct Page {
    pub notes: RefCell<Vec<String>>,
    pub warnings: RefCell<Vec<String>>,
    /// The settings that messages have named, so that the page can offer them without reading a sentence.
    pub settings: RefCell<Vec<String>>,
}

impl FrontEnd for Page {
    fn word(&self, mention: Mention) -> Option<String> {
        let (name, value) = match mention {
            Mention::Setting(name, value) => (name, value),
            Mention::Command(name) => return Some(format!("the command 'gridcover {name}'")),
            _ => return None,
        };
        self.settings.borrow_mut().push(name.to_owned());
        let word = match name {
            "area" => "an ignored zone",
            "cell" => "the size of a cell",
            "clean" => "“Clean the drawing”",
            "crop" => "“Crop”",
            "days" => "“Days of recording”",
            "density" => "the detail",
            "doors" => "“Open or shut a door”",
            "gaps" => "“Let cells stay bare”",
            "layers" => "“Wall layers”",
            "measure" | "scale" | "width" | "paper_scale" | "unit" => return Some("“Set the scale”".to_owned()),
            "memory_limit" => "the memory, by using the gridcover command",
            "min_wall" => "“Thinnest wall”",
            "money" => "the sum",
            "mount_height" => "the mounting height",
            "moves" => "how they may move",
            "page" => "“Page”",
            "part" | "inside" => return Some("“Part”".to_owned()),
            "range" => "a range",
            "recorder" => "“Place the recorder”",
            "save_plan" => "here",
            // The page has no such control, but a project that the command saved may have the setting.
            _ => &format!("the {}", name.replace('_', " ")),
        };
        Some(value.map_or_else(|| word.to_owned(), |value| format!("{word} ({value})")))
    }

    fn see_cameras(&self, cameras: &dyn Fn() -> String) {
        report_cameras(&cameras());
    }

    fn note(&self, note: &str) {
        self.notes.borrow_mut().push(note.to_owned());
    }

    fn warn(&self, warning: &str) {
        self.warnings.borrow_mut().push(warning.to_owned());
    }
}
