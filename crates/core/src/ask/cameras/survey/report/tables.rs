//! The report's tables.

use maud::{Markup, html};

use super::degrees;
use crate::ask::cameras::measures::{area, percent, shown_percent};
use crate::ask::cameras::survey::{Survey, zones};
use crate::cameras::View;
use crate::cameras::quote::{Kind, Verdict, Zone};
use crate::text::printable;

/// Only what a client cares about: where the cameras look, and where they must not.
pub(super) fn zones(survey: &Survey) -> Markup {
    let is_listed = |(zone, verdict): &(&Zone, &Verdict)| {
        matches!(zone.kind, Kind::Watch(_) | Kind::Private | Kind::Mask) || !verdict.is_met
    };
    let listed: Vec<(&Zone, &Verdict)> = survey.zones().filter(is_listed).collect();
    html! {
        @if !listed.is_empty() {
            section {
                h2 { "What is covered" }
                table {
                    thead { tr { th { "Zone" } th { "Rule" } th colspan="2" { "Verdict" } } }
                    @for (zone, verdict) in listed {
                        @let is_optional = matches!(zone.kind, Kind::Watch(_)) && !zone.is_binding();
                        @let (met, all) = zones::share(verdict);
                        tr {
                            td.name { (printable(&zone.name)) }
                            td { (zones::rule(zone)) }
                            @if verdict.is_met {
                                td { span.badge { "met" } }
                                td { (printable(&survey.grounds_of(zone, verdict))) }
                            } @else if is_optional {
                                td { span.badge.share { (shown_percent(met, all)) } }
                                td { @if met > 0 { "covered by " (printable(&survey.named(&verdict.cameras))) } }
                            } @else {
                                td { span.badge.failed { "not met" } }
                                td { (printable(&survey.grounds_of(zone, verdict))) }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn changes(survey: &Survey) -> Markup {
    html! {
        @if let Some(changes) = &survey.findings.changes {
            section {
                h2 { "Changes from the earlier quote" }
                table {
                    @for (kind, names) in changes.by_kind() {
                        tr { td.name.kind { (kind) } td { (printable(&names.join(", "))) } }
                    }
                }
            }
        }
    }
}

pub(super) fn schedule(survey: &Survey) -> Markup {
    let axes = if survey.plan.scale().is_some() { ["x (m)", "y (m)"] } else { ["Row", "Column"] };
    let has_heights = survey.assessment.fixtures.iter().any(|fixture| fixture.height.is_some());
    html! {
        @if !survey.coverage().views().is_empty() {
            section {
                h2 { "Camera schedule" }
                table {
                    thead { tr {
                        th { "Camera" }
                        @if survey.has_models() { th { "Model" } }
                        @for heading in axes.into_iter().chain(["Heading", "Field"]) { th.figure { (heading) } }
                        @if has_heights { th.figure { "Height" } th.figure { "Tilt" } }
                        @if survey.job.cables.is_some() { th.figure { "Cable" } }
                        th.figure { "Covers" }
                    } }
                    @for (number, view) in survey.coverage().views().iter().enumerate() {
                        (camera(survey, number, view, has_heights))
                    }
                }
                p.aside {
                    "Positions are read off the plan's rulers. Headings are clockwise from the top of the plan."
                    @if has_heights { " Tilt is that of the picture's middle, below the level." }
                }
            }
        }
    }
}

fn camera(survey: &Survey, number: usize, view: &View, has_heights: bool) -> Markup {
    let plan = &survey.plan;
    let camera = view.camera();
    let cell = camera.cell();
    let mut figures = match plan.position(cell) {
        Some((x, y)) => vec![format!("{x:.2}"), format!("{y:.2}")],
        None => vec![cell.row().to_string(), cell.col().to_string()],
    };
    figures.push(camera.heading().filter(|_| camera.lens().fov() < 360.0).map_or("–".to_owned(), degrees));
    figures.push(degrees(camera.lens().fov()));
    let fixture = &survey.assessment.fixtures[number];
    if has_heights {
        figures.push(fixture.height.map_or("–".to_owned(), |metres| format!("{} m", metres as f32)));
        figures.push(survey.job.pose_of(fixture).tilt().map_or("–".to_owned(), degrees));
    }
    if survey.job.cables.is_some() {
        figures.push(survey.bill.cables[number].map_or("–".to_owned(), |metres| format!("{metres} m")));
    }
    figures.push(area(plan, view.sees()));
    html! {
        tr {
            td.name { (printable(camera.name())) @if fixture.is_installed { " " small { "installed" } } }
            @if survey.has_models() { td { (survey.model_of(number).map_or("–".to_owned(), |model| printable(&model.name))) } }
            @for figure in figures { td.figure { (figure) } }
        }
    }
}

pub(super) fn steps(survey: &Survey) -> Markup {
    let floor = survey.coverage().floor();
    let width = |cells: usize| format!("width:{:.2}%", percent(cells, floor));
    html! {
        @if survey.steps.len() > 1 {
            section {
                h2 { "What each further camera buys" }
                table {
                    thead { tr {
                        th { "Camera" } th.figure { "Adds" } th.figure { "Covered" } th.chart {}
                        @if survey.has_models() { th.figure { "Price so far" } }
                    } }
                    @for (step, price) in survey.priced_steps() {
                        tr {
                            td.name {
                                (printable(survey.name_of(step.camera)))
                                @if step.is_required { " " small { "for a required zone" } }
                            }
                            td.figure { (area(&survey.plan, step.adds)) }
                            td.figure { (shown_percent(step.covered, floor)) }
                            td { div.bar { i style=(width(step.covered - step.adds)) {} b style=(width(step.adds)) {} } }
                            @if let Some(price) = price { td.figure { (survey.shown(price)) } }
                        }
                    }
                }
                p.aside { "A plan that is made for a smaller sum may cover more than the same sum does here." }
            }
        }
    }
}
