//! A project's lists as the CSV files that a question takes, so that one reader checks both.

use std::collections::BTreeSet;

use super::marks::{cells_of, floor_near, in_metres};
use super::{Camera, Project, Row, Zone};
use crate::ask::File;
use crate::ask::cameras::setting::Purpose;
use crate::cameras::Plan;
use crate::format::protected;
use crate::run::{Error, InputError, Origin};
use crate::text::quoted;

const ZONES: &str = "the project's zones";
const MODELS: &str = "the project's models";
const CAMERAS: &str = "the project's cameras";

/// Each table's own name, and those of its rows.
pub(in crate::ask::cameras) struct RowNames([(&'static str, Vec<String>); 3]);

impl RowNames {
    /// The user never sees these tables, so an error in one names the row, and not its line and text.
    pub fn blamed(&self, error: Error) -> Error {
        let Error::Input(input) = &error else { return error };
        let Some((table, names)) = self.0.iter().find(|(table, _)| input.file() == Some(table)) else { return error };
        let cause = match input.line().and_then(|line| names.get(line.checked_sub(2)?)).map(|name| quoted(name)) {
            Some(name) if !input.cause().contains(&name) => format!("{name}: {}", input.cause()),
            _ => input.cause().to_owned(),
        };
        InputError::new(cause, input.remedy()).of_kind(input.kind()).within(Origin::File(table.to_string())).into()
    }
}

/// `None` if there are no rows. A column that is empty throughout is left out.
fn table(name: &str, rows: Vec<Row>) -> Option<File> {
    let filled = rows.iter().flatten().filter(|(_, text)| !text.is_empty());
    let others: BTreeSet<&str> = filled.map(|(heading, _)| heading.as_str()).filter(|&own| own != "name").collect();
    let headings = Vec::from_iter(["name"].into_iter().chain(others));
    // Each row stays one line, so that a line's number tells which it is.
    let in_quotes = |text: &str| format!("\"{}\"", text.replace('"', "\"\"").replace(char::is_control, " "));
    let mut text = Vec::from_iter(headings.iter().map(|heading| in_quotes(heading))).join(",");
    for row in &rows {
        let field = |&heading: &&str| {
            let text = row.get(heading).map_or("", String::as_str);
            in_quotes(&if ["name", "model"].contains(&heading) { protected(text) } else { text.to_owned() })
        };
        text += "\n";
        text += &Vec::from_iter(headings.iter().map(field)).join(",");
    }
    (!rows.is_empty()).then(|| File::new(name, text))
}

fn row<const N: usize>(fields: [(&str, &str); N]) -> Row {
    fields.into_iter().map(|(heading, text)| (heading.to_owned(), text.to_owned())).collect()
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

impl Zone {
    fn row(&self, plan: &Plan) -> Row {
        let mut own = row([("name", &self.name), ("kind", &self.kind)]);
        if let Some(points) = &self.points {
            let points = Vec::from_iter(points.iter().map(|&point| in_metres(point, ' ', plan)));
            own.extend(row([("points", &points.join("; "))]));
        } else if let Some(point) = self.room.map(|point| in_metres(point, ' ', plan)) {
            let (x, y) = point.split_once(' ').unwrap_or_default();
            own.extend(row([("x", x), ("y", y)]));
        } else if let Some([first, last]) = self.corners.map(|corners| cells_of(corners, plan)) {
            let [row1, col1, row2, col2] =
                [first.row(), first.col(), last.row(), last.col()].map(|line| line.to_string());
            own.extend(row([("row1", &row1), ("col1", &col1), ("row2", &row2), ("col2", &col2)]));
        }
        match self.kind.as_str() {
            "watch" => own.extend(row([
                ("density", &self.density),
                ("views", &self.views),
                ("facing", &self.facing),
                ("max_angle", &self.max_angle),
                ("required", yes_or_no(self.required)),
            ])),
            "obstacle" | "ceiling" => own.extend(row([("height", &self.height)])),
            _ => {}
        }
        own
    }
}

impl Camera {
    fn row(&self, plan: &Plan) -> Row {
        let cell = floor_near(self.at, plan);
        let mut own = self.columns.clone();
        own.extend(row([
            ("name", &self.name),
            ("model", &self.model),
            ("row", &cell.row().to_string()),
            ("col", &cell.col().to_string()),
            ("heading", &self.heading.to_string()),
        ]));
        own
    }
}

impl Project {
    pub(super) fn models_file(&self) -> Option<File> {
        table(MODELS, self.models.clone())
    }

    /// Whether anything is drawn on it that only a quote has a use for.
    pub(in crate::ask::cameras) fn is_for_a_quote(&self) -> bool {
        !self.zones.is_empty() || self.recorder.is_some()
    }

    pub(in crate::ask::cameras) fn has_cameras(&self) -> bool {
        !self.cameras.is_empty()
    }

    pub(in crate::ask::cameras) fn zones_file(&self, plan: &Plan) -> Option<File> {
        table(ZONES, self.zones.iter().map(|zone| zone.row(plan)).collect())
    }

    /// A placement starts from the installed cameras alone.
    fn cameras_for(&self, purpose: Purpose) -> impl Iterator<Item = &Camera> {
        self.cameras.iter().filter(move |camera| camera.installed || purpose != Purpose::Place)
    }

    /// How many cameras a placement replaces.
    pub(in crate::ask::cameras) fn planned_cameras(&self) -> usize {
        self.cameras.len() - self.cameras_for(Purpose::Place).count()
    }

    pub(in crate::ask::cameras) fn cameras_file(&self, plan: &Plan, purpose: Purpose) -> Option<File> {
        table(CAMERAS, self.cameras_for(purpose).map(|camera| camera.row(plan)).collect())
    }

    /// For each row of that file. A list of cameras has this column only in a quote.
    pub(in crate::ask::cameras) fn which_are_installed(&self, purpose: Purpose) -> Vec<bool> {
        self.cameras_for(purpose).map(|camera| camera.installed).collect()
    }

    pub(in crate::ask::cameras) fn row_names(&self, purpose: Purpose) -> RowNames {
        RowNames([
            (ZONES, self.zones.iter().map(|zone| zone.name.clone()).collect()),
            (MODELS, self.models.iter().map(|model| model.get("name").cloned().unwrap_or_default()).collect()),
            (CAMERAS, self.cameras_for(purpose).map(|camera| camera.name.clone()).collect()),
        ])
    }

    pub(in crate::ask::cameras) fn recorder_in_metres(&self, plan: &Plan) -> Option<String> {
        self.recorder.map(|position| in_metres(position, ',', plan))
    }
}
