//! Camera models as CSV.

use std::sync::Arc;

use gridcover_base::Warnings;

use super::Parsed;
use super::datasheet::datasheet;
use super::price::{read_price, refuse_other_currency};
use super::table::{Field, Numbers, Schema, Table, read_table, unescaped};
use super::text::quoted;
use crate::WarningKind;
use crate::cameras::Plan;
use crate::cameras::quote::{Catalogue, Currency, Model, Price};
use crate::run::InputError;

const MOST_MODELS: usize = 200;

const MODELS: Schema = Schema {
    subject: "model",
    pairs: &[["name", "price"], ["name", "pixels"], ["price", "pixels"], ["price", "range"]],
    known: &[
        "name",
        "price",
        "fov",
        "pixels",
        "range",
        "vfov",
        "focal",
        "sensor",
        "projection",
        "corridor",
        "watts",
        "mbps",
    ],
    aliases: &[
        ("model", "name"),
        ("price", "price"),
        ("unitprice", "price"),
        ("hfov", "fov"),
        ("pixels", "pixels"),
        ("pixelsacross", "pixels"),
        ("verticalfov", "vfov"),
        ("focallength", "focal"),
        ("sensorwidth", "sensor"),
        ("watts", "watts"),
        ("mbps", "mbps"),
    ],
    remedy: "start with a header that names the columns name, price, fov, pixels and range",
};

/// Reads models for `plan`, which has a scale.
pub(crate) fn read_models(bytes: &[u8], plan: &Plan) -> Result<Parsed<Catalogue>, InputError> {
    read_table(bytes, &MODELS, |table| {
        if table.rows.is_empty() {
            return Err(InputError::new("the list of models is empty", "add a row for each model"));
        }
        if let Some(row) = table.rows.get(MOST_MODELS) {
            return Err(row.error(format!("there are more than {MOST_MODELS} models"), "list those that suit the job"));
        }
        let numbers = Numbers::of(table, plan, &["price", "fov", "range", "vfov", "focal", "sensor"]);
        let mut catalogue = Catalogue::default();
        let mut warnings = Warnings::default();
        for row in &table.rows {
            let field = table.require(row, "name", "this model")?;
            let name = unescaped(field.text);
            let what = format!("the model {}", quoted(name));
            if catalogue.models.iter().any(|model| is_same_name(&model.name, name)) {
                return Err(field.blame(InputError::new(format!("{what} comes twice"), "give each its own name")));
            }
            let price_field = table.require(row, "price", &what)?;
            if table.may_be_split(price_field) {
                let remedy = "if it has a comma for thousands, put it in quotes";
                warnings.push(
                    WarningKind::Value,
                    format!("the price of {what} is read as {}; {remedy}", quoted(price_field.text)),
                );
            }
            let price = price(table, price_field, &mut catalogue.currency)?;
            if price == Price(0) {
                let remedy = "give its price; a camera that is there already belongs in `cameras`, where it is free";
                return Err(price_field.refusal("a price above 0", remedy));
            }
            let model =
                Model { name: name.to_owned(), price, extras: table.extras(row), ..datasheet(&numbers, row, &what)? };
            catalogue.models.push(Arc::new(model));
        }
        let extras = &catalogue.models[0].extras;
        if let Some((heading, _)) = extras.iter().find(|(heading, _)| heading.to_lowercase().contains("vertical"))
            && catalogue.models.iter().all(|model| model.optics.vfov.is_none())
        {
            warnings.push(
                WarningKind::Unused,
                format!("the column {} is not used: head a vertical field of view 'vfov'", quoted(heading)),
            );
        }
        let mut parsed = table.parsed(catalogue, &["vfov", "watts", "mbps"]);
        parsed.warnings.append(warnings);
        Ok(parsed)
    })
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// The model that a camera's row names.
pub(super) fn model_named(field: Field, catalogue: &Catalogue) -> Result<Arc<Model>, InputError> {
    const MOST_LISTED: usize = 8;
    let model = catalogue.models.iter().find(|model| is_same_name(&model.name, unescaped(field.text)));
    model.cloned().ok_or_else(|| {
        let names: Vec<String> = catalogue.models.iter().take(MOST_LISTED).map(|model| quoted(&model.name)).collect();
        field.refusal("a known model", &format!("add it to the `models`, or use one such as {}", names.join(", ")))
    })
}

/// `currency` is that of the prices so far, and takes this one in.
pub(super) fn price(table: &Table, field: Field, currency: &mut Currency) -> Result<Price, InputError> {
    let likely_decimal_mark = if table.separator == b';' { ',' } else { '.' };
    let (price, mut own) = read_price(field.text, likely_decimal_mark).map_err(|error| field.blame(error))?;
    refuse_other_currency(&own, currency).map_err(|error| field.blame(error))?;
    own.has_cents |= currency.has_cents;
    if own.sign.is_empty() {
        let in_heading = read_price(&format!("{}1", field.remark), '.').map(|(_, currency)| currency.sign);
        own.sign = if currency.sign.is_empty() { in_heading.unwrap_or_default() } else { currency.sign.clone() };
        own.is_sign_last = currency.is_sign_last;
    }
    *currency = own;
    Ok(price)
}
