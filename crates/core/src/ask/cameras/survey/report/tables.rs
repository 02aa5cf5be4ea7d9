//! The report's tables.

use maud::{Markup, html};

use crate::ask::cameras::measures::{area, length, percent, shown_percent};
use crate::ask::cameras::survey::{Survey, zones};
use crate::cameras::View;
use crate::cameras::quote::{Model, Price};
use crate::text::printable;

/// To a tenth.
fn degrees(angle: f64) -> String {
    format!("{}°", (10.0 * angle).round() / 10.0)
}

pub(super) fn zones(survey: &Survey) -> Markup {
    html! {
        @if survey.zones().next().is_some() {
            section {
                h2 { "Zones" }
                table {
                    thead { tr { th { "Zone" } th { "Kind" } th { "Rule" } th colspan="2" { "Verdict" } } }
                    @for (zone, verdict) in survey.zones() {
                        tr {
                            td.name { (printable(&zone.name)) }
                            td.whole { (zone.kind.name()) }
                            td { (zones::rule(zone)) }
                            td {
                                @if !verdict.is_met { span.badge.failed { "not met" } }
                                @else if zones::is_judged(zone) { span.badge { "met" } }
                            }
                            td { (printable(&survey.grounds_of(zone, verdict))) }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn schedule(survey: &Survey) -> Markup {
    let axes = if survey.plan.scale().is_some() { ["x (m)", "y (m)"] } else { ["Row", "Column"] };
    let has_heights = survey.job.heights.is_some();
    html! {
        @if !survey.coverage().views().is_empty() {
            section {
                h2 { "Camera schedule" }
                table {
                    thead { tr {
                        th { "Camera" }
                        @if survey.has_models() { th { "Model" } }
                        @for heading in axes.into_iter().chain(["Heading", "Field", "Range"]) { th.figure { (heading) } }
                        @if has_heights { th.figure { "Tilt" } th.figure { "Dead zone" } }
                        th.figure { "Covers" }
                    } }
                    @for (number, view) in survey.coverage().views().iter().enumerate() {
                        (camera(survey, number, view))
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

fn camera(survey: &Survey, number: usize, view: &View) -> Markup {
    let plan = &survey.plan;
    let camera = view.camera();
    let cell = camera.cell();
    let mut figures = match plan.position(cell) {
        Some((x, y)) => vec![format!("{x:.2}"), format!("{y:.2}")],
        None => vec![cell.row().to_string(), cell.col().to_string()],
    };
    figures.push(camera.heading().filter(|_| camera.lens().fov() < 360.0).map_or("–".to_owned(), degrees));
    figures.push(degrees(camera.lens().fov()));
    figures.push(camera.lens().range().map_or("unlimited".to_owned(), |cells| length(plan, cells)));
    let job = &survey.job;
    if job.heights.is_some() {
        let optics = survey.assessment.fixtures[number].optics();
        let tilt = optics.vfov.map(|vfov| (optics.top_of_picture(job.scale, job.drop()) + vfov / 2.0).min(90.0));
        figures.push(tilt.map_or("–".to_owned(), degrees));
        figures.push(format!("{:.1} m", optics.dead_zone(job.scale, job.drop())));
    }
    figures.push(area(plan, view.sees()));
    html! {
        tr {
            td.name { (printable(camera.name())) @if number < survey.priced().start { " " small { "installed" } } }
            @if survey.has_models() { td { (survey.model_of(number).map_or("–".to_owned(), |model| printable(&model.name))) } }
            @for figure in figures { td.figure { (figure) } }
        }
    }
}

pub(super) fn bill(survey: &Survey) -> Markup {
    let quantity = |model: &Model| survey.priced().filter(|&camera| survey.model_of(camera) == Some(model)).count();
    let items =
        survey.catalogue.models.iter().map(|model| (model, quantity(model))).filter(|&(_, quantity)| quantity > 0);
    html! {
        @if let Some(price) = survey.price().filter(|&price| price > Price(0)) {
            section {
                h2 { "Bill of materials" }
                table {
                    thead { tr {
                        th { "Model" } th { "Picture" }
                        th.figure { "Quantity" } th.figure { "Unit price" } th.figure { "Amount" }
                    } }
                    @for (model, quantity) in items {
                        tr {
                            td.name { (printable(&model.name)) }
                            td { (model.optics.pixels) " pixels across " (degrees(model.optics.lens.fov())) }
                            td.figure { (quantity) }
                            td.figure { (survey.shown(model.price)) }
                            td.figure { (survey.shown(Price(model.price.0 * quantity as u64))) }
                        }
                    }
                    tr.total { td colspan="4" { "Total" } td.figure { (survey.shown(price)) } }
                }
            }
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
