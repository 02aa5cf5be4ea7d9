//! Questions about cameras.

mod aim;
mod impossible;
mod measures;
mod place;
mod project;
mod quoting;
mod rays;
mod setting;
mod show;
mod survey;
mod system;

pub use aim::{Aim, Aimed};
pub use impossible::Impossible;
pub use place::Place;
#[doc(hidden)]
pub use project::Project;
pub use rays::TurnedRays;
pub(super) use rays::write_turn;
pub use setting::{Doors, Setting};
pub use show::Show;
pub use survey::{Survey, ZoneVerdict};

/// A cone camera is offered this many headings unless the question says otherwise.
const USUAL_HEADINGS: usize = 16;
