//! A sheet for each camera: how to fit it, what it covers, and what its picture will show.

use maud::{Markup, html};

use super::degrees;
use crate::ask::cameras::measures::{area, length};
use crate::ask::cameras::survey::Survey;
use crate::cameras::quote::{Kind, Projection};
use crate::draw::{SimulatedView, camera_colour, footprint};
use crate::run::Run;
use crate::text::printable;
use crate::words::first_few;

/// More cameras than this have only their rows in the schedule.
const MOST_SHEETS: usize = 200;

pub(super) fn sheets(survey: &Survey, run: &Run) -> Markup {
    let cameras = survey.assessment.fixtures.len();
    let has_sheets = survey.is_quote && cameras <= MOST_SHEETS;
    let sheets = if has_sheets { run.map(0..cameras, |camera| sheet(survey, camera)) } else { Vec::new() };
    html! { @for sheet in sheets { (sheet) } }
}

fn sheet(survey: &Survey, camera: usize) -> Markup {
    let fixture = &survey.assessment.fixtures[camera];
    let view = SimulatedView::new(&survey.job, fixture);
    html! {
        section.sheet {
            h2 {
                i style={ "background:" (camera_colour(camera)) } {}
                (printable(fixture.camera.name()))
                @if let Some(model) = &fixture.model { " " span { (printable(&model.name)) } }
                @if fixture.is_installed { " " small { "installed" } }
            }
            div.pictures {
                figure.view {
                    div {
                        img src=(view.picture) alt="A simulated view";
                        @for label in &view.labels {
                            span style=(format!("left:{:.1}%;top:{:.1}%", 100.0 * label.at[0], 100.0 * label.at[1])) { (label.text) }
                        }
                    }
                    figcaption { "Its picture, with a person of 1.75 m in each zone" (view.caveat) }
                }
                figure.footprint {
                    img src=(footprint(&survey.job, &survey.assessment, camera)) alt="Its footprint";
                    figcaption { "What it covers" }
                }
            }
            dl.facts { @for (term, fact) in facts(survey, camera) { div { dt { (term) } dd { (fact) } } } }
        }
    }
}

fn facts(survey: &Survey, number: usize) -> Vec<(&'static str, String)> {
    let plan = &survey.plan;
    let fixture = &survey.assessment.fixtures[number];
    let camera = &fixture.camera;
    let pose = survey.job.pose_of(fixture);
    let optics = pose.optics;
    let mut facts = Vec::new();
    facts.extend(plan.position(camera.cell()).map(|(x, y)| ("Place", format!("x {x:.2} m, y {y:.2} m"))));
    facts.extend(pose.height.map(|metres| ("Height", format!("{} m", metres as f32))));
    facts.extend(camera.heading().filter(|_| optics.lens.fov() < 360.0).map(|heading| ("Heading", degrees(heading))));
    facts.extend(pose.tilt().map(|tilt| ("Tilt", degrees(tilt))));
    let lens = match optics.upright_fov() {
        _ if optics.projection == Projection::Fisheye => "fisheye".to_owned(),
        Some(upright) => format!("{} by {}", degrees(optics.wedge().fov()), degrees(upright)),
        None => degrees(optics.lens.fov()),
    };
    facts.push(("Lens", lens + if optics.is_sideways { ", on its side" } else { "" }));
    facts.push(("Range", camera.lens().range().map_or("unlimited".to_owned(), |cells| length(plan, cells))));
    facts.push(("Covers", area(plan, survey.coverage().views()[number].sees())));
    facts.extend(survey.bill.cables[number].map(|metres| ("Cable", format!("{metres} m"))));
    let zones_of = |is_wanted: fn(Kind) -> bool| {
        let zones = survey.zones().filter(|(zone, verdict)| is_wanted(zone.kind) && verdict.cameras.contains(&number));
        let names: Vec<String> = zones.map(|(zone, _)| printable(&zone.name)).collect();
        (!names.is_empty()).then(|| first_few(names.into_iter(), 20))
    };
    facts.extend(zones_of(|kind| matches!(kind, Kind::Watch(_))).map(|names| ("Watches", names)));
    facts.extend(zones_of(|kind| kind == Kind::Mask).map(|names| ("Must mask", names)));
    facts.extend(zones_of(|kind| kind == Kind::Private).map(|names| ("Sees into", names)));
    facts
}
