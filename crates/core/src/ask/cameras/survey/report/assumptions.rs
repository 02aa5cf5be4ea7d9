//! What the report's figures take for granted, and what is proven of them.

use maud::{Markup, html};

use crate::ask::cameras::measures::{area, length};
use crate::ask::cameras::survey::{Keys, Survey};
use crate::cameras::quote::Heights;
use crate::run::Proof;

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
        sentences.push(format!("{blind} is not covered, of which {unreachable} is out of every camera's reach."));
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
    if survey.has_models() {
        sentences.push(format!("Floor in no zone needs {}.", survey.job.needs[0].worded()));
        sentences.push("A camera sees nothing beyond its range.".to_owned());
        sentences.push("Density is a camera's pixels over the arc that it sees at the slant distance.".to_owned());
    }
    sentences.push(match survey.job.heights {
        Some(Heights { mount, target }) => format!(
            "Cameras are {} m high, and look at targets {} m high. One with a vertical field of view is tilted so that the top of its picture meets those at its range.",
            mount as f32, target as f32
        ),
        None => "Sight is level, so there is no dead zone under a camera.".to_owned(),
    });
    sentences.push(
        "Light, glare, lens distortion, compression, and people or things in the way are not modelled.".to_owned(),
    );
    if survey.has_models() {
        sentences.push(
            "Prices are those of the list of models. Nothing is added for cabling, recording, labour or tax."
                .to_owned(),
        );
    }
    sentences
}
