//! What the layers of a DXF, an SVG or a PDF hold.

mod names;

use std::collections::{BTreeMap, BTreeSet};

use gridcover_base::run::InputError;
use gridcover_base::text::quoted;
use gridcover_base::words::first_few;

pub(crate) use names::role_by_name;
use names::{is_low_wall, own_name, speaks_of_walls, storey_of};

/// A message lists this many layers.
const MOST_LISTED: usize = 40;

/// What a figure is known to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A wall or a column.
    Wall,
    /// Anything, and walls are looked for in it.
    Searched,
    /// Anything, but the walls are elsewhere. It may still shut the building, as a window does.
    Other,
    Door,
    Window,
    /// No part of the building, such as furniture or a dimension. It is only shown.
    Aside,
    Text,
}

impl Role {
    pub fn is_read_for_walls(self) -> bool {
        matches!(self, Self::Wall | Self::Searched)
    }

    pub fn may_be_wall(self) -> bool {
        self.is_read_for_walls() || self == Self::Other
    }
}

/// Gives each layer its role: by the user's list of those that hold the walls, or else by its name.
#[derive(Clone)]
pub(crate) struct Layers {
    wanted: Option<Vec<String>>,
    /// Those with anything on them. A name that says nothing has no role.
    met: BTreeMap<String, Option<Role>>,
    /// Those that are frozen or switched off.
    hidden: BTreeSet<String>,
}

fn is_called(name: &str, wanted: &str) -> bool {
    let wanted = wanted.trim().to_lowercase();
    name.to_lowercase() == wanted || own_name(name).to_lowercase() == wanted
}

impl Layers {
    pub fn new(wanted: Option<&[String]>) -> Self {
        Self { wanted: wanted.map(<[String]>::to_vec), met: BTreeMap::new(), hidden: BTreeSet::new() }
    }

    pub fn are_listed(&self) -> bool {
        self.wanted.is_some()
    }

    fn is_wanted(&self, name: &str) -> bool {
        self.wanted.iter().flatten().any(|wanted| is_called(name, wanted))
    }

    /// The role of the layer with this name, if it has one.
    pub fn meet(&mut self, name: &str) -> Option<Role> {
        if let Some(&role) = self.met.get(name) {
            return role;
        }
        let role = match role_by_name(name) {
            _ if self.is_wanted(name) => Some(if speaks_of_walls(name) { Role::Wall } else { Role::Searched }),
            Some(Role::Wall) if self.are_listed() => None,
            role => role,
        };
        self.met.insert(name.to_owned(), role);
        role
    }

    /// Whether a layer that the drawing hides is read all the same, since it was asked for.
    pub fn overrides_hiding(&mut self, name: &str) -> bool {
        let is_wanted = self.is_wanted(name);
        if !is_wanted && !self.hidden.contains(name) {
            self.hidden.insert(name.to_owned());
        }
        is_wanted
    }

    /// Refuses a layer that was asked for and is not there.
    pub fn check(&self) -> Result<(), InputError> {
        let is_missing = |wanted: &&String| !self.met.keys().any(|name| is_called(name, wanted));
        match self.wanted.iter().flatten().find(is_missing) {
            Some(wanted) => Err(self.refusal(&format!("nothing is drawn on a layer called {}", quoted(wanted)))),
            None => Ok(()),
        }
    }

    pub fn refusal(&self, cause: &str) -> InputError {
        if self.met.is_empty() && self.hidden.is_empty() {
            return InputError::new(cause, "the drawing has no layers with anything on them");
        }
        let names = listed(self.met.keys().chain(&self.hidden));
        InputError::new(cause, format!("name the walls' layers with `layers=A,B`, from {names}"))
    }

    /// The names of the layers that have this role, for a message.
    pub fn having(&self, role: Option<Role>) -> String {
        listed(self.met.iter().filter(|&(_, &own)| own == role).map(|(name, _)| name))
    }

    /// What the user should hear of the walls that were left out unasked.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.are_listed() {
            return doubts;
        }
        let low = listed(self.met.keys().filter(|name| is_low_wall(name)));
        if !low.is_empty() {
            doubts.push(format!(
                "left out the low walls on {low}; list them as obstacles in `zones`, or add them to `layers`"
            ));
        }
        let walls = self.met.iter().filter(|&(_, &role)| role == Some(Role::Wall)).map(|(name, _)| name);
        if BTreeSet::from_iter(walls.clone().filter_map(|name| storey_of(name))).len() > 1 {
            let names = listed(walls.filter(|name| storey_of(name).is_some()));
            doubts.push(format!(
                "{names} are of different storeys, and are read as one; pick one storey's with `layers`"
            ));
        }
        let hidden = listed(self.hidden.iter().filter(|name| role_by_name(name) == Some(Role::Wall)));
        if !hidden.is_empty() {
            doubts.push(format!("left out {hidden}, which the drawing hides; `layers` can list them"));
        }
        doubts
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: BTreeSet<String> = names.map(|name| quoted(own_name(name))).collect();
    first_few(names.into_iter(), MOST_LISTED)
}
