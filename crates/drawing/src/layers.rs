//! Which layers of a DXF or an SVG hold the walls.

use std::collections::BTreeSet;

use gridcover_base::Parsed;
use gridcover_base::WarningKind;
use gridcover_base::run::InputError;
use gridcover_base::text::quoted;
use gridcover_base::words::first_few;

use super::sheet::Sheet;

/// A name says wall if it holds one of these, or has one of the short words.
const WALL_STEMS: [&str; 13] =
    ["wall", "wand", "wänd", "mauer", "pared", "vägg", "ścian", "cloison", "стен", "墙", "牆", "壁", "벽"];
const WALL_WORDS: [&str; 7] = ["mur", "murs", "muro", "muros", "muri", "muur", "muren"];

/// The words that start the name of something else that blocks sight.
const BLOCKING: [&str; 7] = ["partition", "prtn", "column", "cols", "pillar", "pier", "stütze"];

/// Walls under the floor, walls that are to go, and what is written about walls.
const NOT_STANDING: [&str; 9] = ["stem", "found", "footing", "fndn", "demo", "text", "dims", "iden", "anno"];

/// A message lists this many layers.
const MOST_LISTED: usize = 40;

fn says_wall(name: &str) -> bool {
    let name = own_name(name).to_lowercase();
    let mut words = name.split(|symbol: char| !symbol.is_alphabetic());
    let is_wall =
        WALL_STEMS.iter().any(|stem| name.contains(stem)) || words.clone().any(|word| WALL_WORDS.contains(&word));
    is_wall && !words.any(|word| NOT_STANDING.iter().any(|start| word.starts_with(start)))
}

fn may_block_sight(name: &str) -> bool {
    let name = own_name(name).to_lowercase();
    let has_word = |starts: &[&str]| {
        name.split(|symbol: char| !symbol.is_alphabetic())
            .any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    has_word(&BLOCKING) && !has_word(&NOT_STANDING)
}

/// A layer from another drawing carries that drawing's name in front of its own.
fn own_name(name: &str) -> &str {
    name.rsplit(['$', '|']).next().unwrap_or(name)
}

fn is_called(name: &str, wanted: &str) -> bool {
    let wanted = wanted.trim().to_lowercase();
    name.to_lowercase() == wanted || own_name(name).to_lowercase() == wanted
}

/// Picks the layers that were asked for, or else those whose names say wall, and remembers the ones that it meets.
pub(crate) struct Layers<'a> {
    wanted: Option<&'a [String]>,
    met: BTreeSet<String>,
}

impl<'a> Layers<'a> {
    pub fn new(wanted: Option<&'a [String]>) -> Self {
        Self { wanted, met: BTreeSet::new() }
    }

    /// Whether the layer with this name is picked.
    pub fn meet(&mut self, name: &str) -> bool {
        if !self.met.contains(name) {
            self.met.insert(name.to_owned());
        }
        self.picks(name)
    }

    pub fn picks(&self, name: &str) -> bool {
        self.wanted.map_or_else(|| says_wall(name), |wanted| wanted.iter().any(|wanted| is_called(name, wanted)))
    }

    fn picked(&self) -> impl Iterator<Item = &String> {
        self.met.iter().filter(|name| self.picks(name))
    }

    pub fn has_picked(&self) -> bool {
        self.picked().next().is_some()
    }

    /// Whether everything on the picked layers can be taken for wall.
    pub fn are_only_walls(&self) -> bool {
        self.has_picked() && self.picked().all(|name| says_wall(name))
    }

    /// Refuses a layer that was asked for and is not there.
    pub fn check(&self) -> Result<(), InputError> {
        let is_missing = |wanted: &&String| !self.met.iter().any(|name| is_called(name, wanted));
        match self.wanted.unwrap_or_default().iter().find(is_missing) {
            Some(wanted) => Err(self.refusal(&format!("nothing is drawn on a layer called {}", quoted(wanted)))),
            None => Ok(()),
        }
    }

    pub fn refusal(&self, cause: &str) -> InputError {
        if self.met.is_empty() {
            return InputError::new(cause, "the drawing has no layers with anything on them");
        }
        InputError::new(cause, format!("name the walls' layers with `layers=A,B`, from {}", listed(self.met.iter())))
    }

    /// `sheet`, with what the user should hear if its layers were picked by their names.
    pub fn told(&self, sheet: Sheet, is_switched_off: impl Fn(&str) -> bool) -> Parsed<Sheet> {
        let mut parsed = Parsed::new(sheet, Vec::new());
        if self.wanted.is_some() || !self.has_picked() {
            return parsed;
        }
        parsed.notes.push(format!("took the walls from {}; `layers` picks others", listed(self.picked())));
        let left_out = listed(self.met.iter().filter(|name| !self.picks(name) && may_block_sight(name)));
        if !left_out.is_empty() {
            parsed.warnings.push(
                WarningKind::Drawing,
                format!("left out {left_out}, which may block sight; `layers` can list them too"),
            );
        }
        let hidden = listed(self.picked().filter(|name| is_switched_off(name)));
        if !hidden.is_empty() {
            parsed.warnings.push(
                WarningKind::Drawing,
                format!("took walls from {hidden}, though switched off; `layers` can leave them out"),
            );
        }
        parsed
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: BTreeSet<String> = names.map(|name| quoted(own_name(name))).collect();
    first_few(names.into_iter(), MOST_LISTED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layers_name_tells_whether_it_holds_walls() {
        for name in ["A-WALL", "Walls", "base$0$A-WALL-FULL", "Außenwände", "MURS_EXT", "Стены", "drywall system"]
        {
            assert!(says_wall(name), "{name}");
        }
        for name in ["0", "A-DOOR", "S-STEM-WALL", "A-WALL-DEMO", "wall street|A-FURN", "mural"] {
            assert!(!says_wall(name), "{name}");
        }
    }
}
