//! What the report's figures take for granted, and what is proven of them.

use maud::{Markup, html};

use crate::ask::cameras::measures::{area, length};
use crate::ask::cameras::survey::{Keys, Survey};
use crate::cameras::quote::Kind;
use crate::run::Proof;
use crate::text::quoted;
use crate::words::listed;

pub(super) fn sections(survey: &Survey) -> Markup {
    html! {
        div.columns {
            section {
                h2 { "What is proven" }
                ul { @for sentence in proven(survey) { li { (sentence) } } }
            }
            section {
                h2 { "What was assumed" }
                ul { @for sentence in assumed(survey) { li { (sentence) } } }
            }
        }
    }
}

fn proven(survey: &Survey) -> Vec<String> {
    let mut sentences = survey.findings.sentences.clone();
    let proof = match &survey.findings.keys {
        Some(Keys::Aiming(keys)) => Some(keys.proof),
        Some(Keys::Placing(keys)) => Some(keys.proof),
        None => None,
    };
    let grounds = match proof {
        Some(proof) if proof == Proof::Checked.name() => {
            "The coverage and the bound were both rechecked, apart from the search."
        }
        Some(_) => "The coverage was rechecked apart from the search. The bound rests on the search itself.",
        None => "The cameras are measured as they were given. No claim is made that they are the best.",
    };
    sentences.push(grounds.to_owned());
    let coverage = survey.coverage();
    if coverage.blind() > 0 {
        let [blind, unreachable] = [coverage.blind(), coverage.unreachable()].map(|cells| area(&survey.plan, cells));
        sentences.push(format!("{blind} is not covered, of which {unreachable} is {}.", survey.out_of_reach()));
    }
    sentences
}

fn assumed(survey: &Survey) -> Vec<String> {
    let plan = &survey.plan;
    let doors = if plan.shut_doors().is_empty() {
        "every doorway is open"
    } else {
        "the doors are shut, except where privacy is judged"
    };
    let mut sentences = vec![format!("Walls are as the picture shows them, and {doors}.")];
    if plan.scale().is_some() {
        sentences.push(format!("The floor is judged at the centres of squares of {}.", length(plan, 1.0)));
    }
    let ignored = survey.job.zones.iter().filter(|zone| matches!(zone.kind, Kind::Ignore));
    let ignored = Vec::from_iter(ignored.map(|zone| quoted(&zone.name)));
    if !ignored.is_empty() {
        sentences.push(format!("The figures leave out {}, which need not be seen.", listed(ignored)));
    }
    if survey.has_models() {
        sentences.push(format!("Floor in no zone needs {}.", survey.job.needs[0].worded()));
        sentences.push("A camera covers nothing beyond its range.".to_owned());
        sentences.push("Density is a camera's pixels over the width that they span at the slant distance.".to_owned());
    }
    let has_heights = survey.assessment.fixtures.iter().any(|fixture| fixture.height.is_some());
    sentences.push(match has_heights {
        true => {
            format!("Floor is covered if a point {} m above it is in a camera's picture.", survey.job.target as f32)
        }
        false => "Sight is level, so there is no dead zone under a camera.".to_owned(),
    });
    if survey.job.has_private_zones() {
        let levels = if has_heights { ", at the floor or 1 or 2 m above it" } else { "" };
        sentences.push(format!("A private zone is seen if it is in a picture at any distance{levels}."));
    }
    sentences.push("Light, glare, focus, compression, and people or things in the way are not modelled.".to_owned());
    if survey.job.cables.is_some() {
        sentences.push(
            "A cable takes the shortest way along the plan's axes, through walls, and rises to its camera.".to_owned(),
        );
    }
    if survey.has_models() && survey.what_the_total_adds().is_none() {
        sentences.push("The total is that of the cameras alone, with no cabling, recording, labour or tax.".to_owned());
    }
    sentences
}
