//! A survey as one HTML page for the client. The template escapes all text, so users' names stay text.

mod assumptions;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Survey, zones};
use crate::ask::Status;
use crate::ask::cameras::measures::{area, shown_percent};
use crate::cameras::quote::BANDS;
use crate::run::Run;
use crate::text::printable;

const STYLE: &str = include_str!("style.css");

/// What each band of density is enough for.
const USES: [&str; 4] =
    ["tell that someone is there", "see what they wear and do", "know someone seen before", "identify a stranger"];

pub(super) fn page(survey: &Survey, run: &Run) -> String {
    let file = printable(survey.name.rsplit(['/', '\\']).next().unwrap_or_default());
    let title = if survey.has_models() { "Camera quote" } else { "Camera plan" };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content={ "gridcover " (env!("CARGO_PKG_VERSION")) ", format 1" };
                title { (title) ": " (file) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (title) }
                    p { (file) ", " (area(&survey.plan, survey.coverage().floor())) " to watch" }
                }
                (headline(survey))
                figure {
                    (PreEscaped(survey.scene().svg(run)))
                    @if survey.has_models() { (bands()) }
                }
                (tables::zones(survey))
                (tables::schedule(survey))
                (tables::bill(survey))
                (tables::steps(survey))
                (assumptions::sections(survey))
                @if survey.has_models() { (acceptance()) }
            }
        }
    };
    page.into_string() + "\n"
}

fn headline(survey: &Survey) -> Markup {
    let coverage = survey.coverage();
    let judged = || survey.zones().filter(|(zone, _)| zones::is_judged(zone));
    let met = judged().filter(|(_, verdict)| verdict.is_met).count();
    let cameras = survey.priced().len();
    let noun = if cameras == 1 { "camera" } else { "cameras" };
    html! {
        dl.headline {
            @if let Some(price) = survey.price() {
                div { dt { "for the cameras" } dd { (survey.shown(price)) } }
            }
            div { dt { @if survey.priced().start > 0 { "new " } (noun) } dd { (cameras) } }
            div { dt { "of the floor covered" } dd { (shown_percent(coverage.floor() - coverage.blind(), coverage.floor())) } }
            @if judged().next().is_some() {
                div.failed[met < judged().count()] { dt { "zone rules met" } dd { (met) " of " (judged().count()) } }
            }
        }
        @if let Some(sentence) = survey.findings.sentences.first() {
            p.verdict.proven[survey.findings.status == Status::Optimal] { (sentence) }
        }
    }
}

fn bands() -> Markup {
    html! {
        figcaption {
            @for ((band, density), enough_to) in BANDS.iter().zip(USES).rev() {
                div class=(band) { b { (band) } " " (density) " px/m" br; (enough_to) }
            }
        }
    }
}

fn acceptance() -> Markup {
    html! {
        section.acceptance {
            h2 { "Accepted" }
            div { span { "Name" } span { "Signature" } span { "Date" } }
        }
    }
}
