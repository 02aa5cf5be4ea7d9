//! The report's bill, and what the cameras need round them.

use maud::{Markup, html};

use super::degrees;
use crate::ask::cameras::survey::Survey;
use crate::cameras::quote::{Model, Per, Price, Projection};
use crate::text::printable;
use crate::words::counted;

struct Line {
    name: String,
    description: String,
    quantity: String,
    price: Price,
    amount: Price,
}

fn description(model: &Model) -> String {
    let own =
        model.extras.iter().find(|(heading, text)| heading.eq_ignore_ascii_case("description") && !text.is_empty());
    let pixels = model.optics.pixels;
    let widest = degrees(model.optics.lens.fov());
    match (own, model.narrowest) {
        (Some((_, text)), _) => printable(text),
        _ if model.optics.projection == Projection::Fisheye => format!("fisheye, {pixels} pixels across"),
        (_, Some((narrowest, _))) => format!("{pixels} pixels across {} to {widest}", degrees(narrowest)),
        _ => format!("{pixels} pixels across {widest}"),
    }
}

fn lines(survey: &Survey) -> Vec<Line> {
    let mut lines = Vec::new();
    for model in &survey.catalogue.models {
        let quantity = survey.billed().filter(|&camera| survey.model_of(camera) == Some(model)).count() as u64;
        if quantity > 0 {
            let amount = Price(model.price.0 * quantity);
            lines.push(Line {
                name: printable(&model.name),
                description: description(model),
                quantity: quantity.to_string(),
                price: model.price,
                amount,
            });
        }
    }
    for (charge, &(quantity, amount)) in survey.system.charges.iter().zip(&survey.bill.charges) {
        let unit = match charge.per {
            Per::Job | Per::Camera => "",
            Per::Metre => " m",
            Per::Terabyte => " TB",
        };
        let quantity = format!("{quantity}{unit}");
        lines.push(Line {
            name: printable(&charge.name),
            description: String::new(),
            quantity,
            price: charge.price,
            amount,
        });
    }
    lines
}

pub(super) fn bill(survey: &Survey) -> Markup {
    let lines = lines(survey);
    let bill = &survey.bill;
    html! {
        @if !lines.is_empty() {
            section {
                h2 { "Bill of materials" }
                table {
                    thead { tr {
                        th colspan="2" { "Item" }
                        th.figure { "Quantity" } th.figure { "Unit price" } th.figure { "Amount" }
                    } }
                    @for line in lines {
                        tr {
                            td.name { (line.name) }
                            td { (line.description) }
                            td.figure { (line.quantity) }
                            td.figure { (survey.shown(line.price)) }
                            td.figure { (survey.shown(line.amount)) }
                        }
                    }
                    @if let Some(rate) = survey.system.tax {
                        tr.subtotal { td colspan="4" { "Before tax" } td.figure { (survey.shown(Price(bill.total.0 - bill.tax.0))) } }
                        tr { td colspan="4" { "Tax at " (rate) "%" } td.figure { (survey.shown(bill.tax)) } }
                    }
                    tr.total { td colspan="4" { "Total" } td.figure { (survey.shown(bill.total)) } }
                }
            }
        }
    }
}

pub(super) fn system(survey: &Survey) -> Markup {
    let bill = &survey.bill;
    let mut sentences = Vec::new();
    if let Some((x, y)) = survey.job.cables.as_ref().and_then(|cables| survey.plan.position(cables.recorder)) {
        let metres: u64 = bill.cables.iter().flatten().sum();
        sentences.push(format!("The recorder stands at x {x:.1} m, y {y:.1} m. The cables to it come to {metres} m."));
        sentences.extend(
            survey.lack_of_cable().map(|lack| format!("{lack}, so that way must be surveyed and priced on site.")),
        );
    }
    sentences.extend(bill.watts.map(|watts| format!("The cameras draw {} W together.", (watts * 10.0).round() / 10.0)));
    if let Some((terabytes, days)) = bill.terabytes.zip(survey.system.days) {
        sentences.push(format!("Recording without a break for {} takes {terabytes:.2} TB.", counted(days, "day")));
    }
    html! {
        @if !sentences.is_empty() {
            section { h2 { "The system" } ul { @for sentence in sentences { li { (sentence) } } } }
        }
    }
}
