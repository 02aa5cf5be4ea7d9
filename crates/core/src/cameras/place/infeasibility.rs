//! Why a quote has no answer.

use super::blame::Blame;
use super::{Brief, Goal, Shortfall};
use crate::cameras::quote::{Currency, Fixture, Job, Kind, Price, Zone};
use crate::run::Proof;
use crate::text::quoted;
use crate::words::{counted, listed};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Infeasibility {
    pub cause: Cause,
    /// The numbers of the zones at fault.
    pub zones: Vec<usize>,
    pub proof: Proof,
    /// The required places that nothing on offer covers, in order, and why, if there was time to find out.
    pub missed: Vec<usize>,
    pub blamed: Vec<Blame>,
}

impl Infeasibility {
    pub(super) fn new(cause: Cause, zones: Vec<usize>, is_checked: bool) -> Self {
        let proof = if is_checked { Proof::Checked } else { Proof::Search };
        Self { cause, zones, proof, missed: Vec::new(), blamed: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// This installed camera stands where none may.
    Misplaced(usize),
    /// This one sees something private however it may face.
    Intrusive(usize),
    /// All the cameras on offer together leave this many required cells uncovered.
    Unreachable(usize),
    /// The required zones cost at least this much, in the offers' units.
    TooDear(u64),
    /// They are left to installed cameras, which cannot face them all.
    Conflict,
    /// The coverage needs more cells than can be covered at once.
    Shortfall { need: usize, most: usize },
}

impl Infeasibility {
    pub fn reason(&self, job: &Job, brief: &Brief, currency: &Currency) -> String {
        let zones: Vec<&Zone> = self.zones.iter().map(|&number| &job.zones[number]).collect();
        let names = listed(zones.iter().map(|zone| quoted(&zone.name)));
        let named = format!("{} {names}", if zones.len() == 1 { "zone" } else { "zones" });
        let camera = |number: usize| camera_called(&brief.installed[number], number);
        match self.cause {
            Cause::Misplaced(number) => format!("{} stands in the {named}, where no camera may.", camera(number)),
            Cause::Intrusive(number) if brief.installed[number].camera.is_fixed() => {
                format!("{} is fixed, and sees into the private {named}.", camera(number))
            }
            Cause::Intrusive(number) => {
                format!("{} sees into the private {named} at every heading on offer.", camera(number))
            }
            Cause::Unreachable(cells) => {
                let need = match zones[..] {
                    [Zone { kind: Kind::Watch(need), .. }] => format!("at {}", need.worded()),
                    _ => "as they need".to_owned(),
                };
                let cells = counted(cells, "cell");
                let blamed: String = self.blamed.iter().map(|&blame| format!(" {}", advice(blame))).collect();
                format!(
                    "The required {named} cannot be met: the cameras on offer cannot see {cells} there {need}.{blamed}"
                )
            }
            Cause::TooDear(least) => match (brief.goal, brief.price_unit()) {
                (Goal::Money(money), Some(unit)) => {
                    let least = currency.show(Price(least * unit.0));
                    let money = currency.show(money);
                    format!("The required {named} cannot be met for {money}: that takes at least {least}.")
                }
                _ => {
                    let least = counted(least, "new camera");
                    format!("The required {named} cannot be met within the budget: that takes at least {least}.")
                }
            },
            Cause::Conflict => {
                format!("The required {named} cannot be met: the installed cameras cannot face all of that at once.")
            }
            Cause::Shortfall { need, most } => Shortfall { need, most, proof: self.proof }.to_string(),
        }
    }
}

fn advice(blame: Blame) -> &'static str {
    match blame {
        Blame::Privacy => {
            "Privacy is to blame: the cameras that could do it would have a private zone in their picture."
        }
        Blame::Angle => {
            "The angle is to blame: the cameras that are near enough are too high above it, or not in front of it."
        }
        Blame::Density => "The density is to blame: it takes more pixels, a narrower lens or a nearer site.",
        Blame::Cable => "The cable is to blame: it does not reach the sites that could do it from the recorder.",
        Blame::Reach => {
            "Reach is to blame: some of it is hidden from the sites, beyond their range or under their pictures."
        }
    }
}

fn camera_called(fixture: &Fixture, number: usize) -> String {
    match fixture.camera.name() {
        "" => format!("Camera {} of the list", number + 1),
        name => format!("The camera {}", quoted(name)),
    }
}
