//! A survey as the installer's document, in HTML. The template escapes all text, so users' names stay text.
//!
//! It starts with what the client wants to know, goes on to what the fitter needs, and ends with what is proven.

mod assumptions;
mod bill;
mod sheets;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Survey;
use crate::ask::cameras::measures::{area, shown_percent};
use crate::cameras::quote::Edition;
use crate::draw::band_colours;
use crate::run::Run;
use crate::text::printable;

const STYLE: &str = include_str!("style.css");

/// What each band of density is enough for.
fn uses(edition: Edition) -> &'static [&'static str] {
    match edition {
        Edition::Of2014 => &[
            "tell that someone is there",
            "see what they wear and do",
            "know someone seen before",
            "identify a stranger",
        ],
        Edition::Of2025 => &[
            "see that something moves",
            "see its outline and its way",
            "tell a person from an animal",
            "follow what they do",
            "tell their build and dress",
            "confirm who they are",
            "match a passport",
        ],
    }
}

/// To a tenth.
fn degrees(angle: f64) -> String {
    format!("{}°", (10.0 * angle).round() / 10.0)
}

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
                title { (title) ": " (survey.letterhead.client.as_deref().map_or(file.clone(), printable)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                (letterhead(survey, title, &file))
                (headline(survey))
                figure.plan {
                    (PreEscaped(survey.scene().svg(run)))
                    @if survey.has_models() { (bands(survey.job.edition())) }
                }
                (tables::zones(survey))
                (tables::changes(survey))
                (bill::bill(survey))
                (bill::system(survey))
                @if survey.has_models() { (acceptance()) }
                (tables::schedule(survey))
                (sheets::sheets(survey, run))
                div.appendix {
                    (assumptions::sections(survey))
                    (tables::steps(survey))
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn letterhead(survey: &Survey, title: &str, file: &str) -> Markup {
    let head = &survey.letterhead;
    html! {
        header {
            div {
                h1 { (title) }
                @if let Some(client) = &head.client { p { "For " b { (printable(client)) } } }
                @if let Some(reference) = &head.reference { p { "Reference " (printable(reference)) } }
                p { (file) ", " (area(&survey.plan, survey.coverage().floor())) " to watch" }
            }
            div.company {
                @if let Some(logo) = &head.logo { img src=(logo) alt=""; }
                @if let Some(company) = &head.company { p { b { (printable(company)) } } }
            }
        }
    }
}

fn headline(survey: &Survey) -> Markup {
    let coverage = survey.coverage();
    let binding = || survey.zones().filter(|(zone, _)| zone.is_binding());
    let met = binding().filter(|(_, verdict)| verdict.is_met).count();
    let cameras = survey.billed().count();
    let installed = coverage.views().len() - cameras;
    html! {
        dl.headline {
            @if survey.has_models() {
                div {
                    dt { @if let Some(what) = survey.what_the_total_adds() { "with " (what) } @else { "for the cameras" } }
                    dd { (survey.shown(survey.bill.total)) }
                }
            }
            div {
                dt { (if cameras == 1 { "camera" } else { "cameras" }) @if installed > 0 { ", and " (installed) " there already" } }
                dd { (cameras) }
            }
            div {
                dt { "of the " (if survey.plan.is_outdoors { "ground" } else { "floor" }) " covered" }
                dd { (shown_percent(coverage.floor() - coverage.blind(), coverage.floor())) }
            }
            @if binding().next().is_some() {
                div.failed[met < binding().count()] { dt { "requirements met" } dd { (met) " of " (binding().count()) } }
            }
        }
    }
}

fn bands(edition: Edition) -> Markup {
    let bands = edition.bands().iter().zip(uses(edition)).zip(band_colours(edition));
    html! {
        figcaption {
            div.bands {
                @for (((band, density), enough_to), colour) in bands.rev() {
                    div style={ "border-color:" (colour) } { b { (band) } " " (density) " px/m" br; (enough_to) }
                }
            }
            p { "The bands are those of " (edition.name()) ". Each camera's view is outlined in its own colour." }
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
