//! What is charged beside the cameras, as CSV.

use super::Parsed;
use super::models::price;
use super::table::{Field, Schema, read_table, unescaped};
use super::text::quoted;
use crate::cameras::quote::{Charge, Currency, Per};
use crate::run::InputError;

const EXTRAS: Schema = Schema {
    subject: "extra",
    pairs: &[["name", "price"], ["price", "per"]],
    known: &["name", "price", "per", "quantity"],
    aliases: &[("item", "name"), ("price", "price"), ("unitprice", "price"), ("qty", "quantity")],
    remedy: "start with a header that names the columns name, price and per",
};

/// `currency` is that of the models, and takes these prices in. `lack` tells what is missing to charge by some measure.
pub(crate) fn read_extras(
    bytes: &[u8],
    currency: &mut Currency,
    lack: impl Fn(Per) -> Option<&'static str>,
) -> Result<Parsed<Vec<Charge>>, InputError> {
    read_table(bytes, &EXTRAS, |table| {
        let mut charges = Vec::new();
        for row in &table.rows {
            let name = unescaped(table.require(row, "name", "this extra")?.text);
            let what = format!("the extra {}", quoted(name));
            let field = table.require(row, "per", &what)?;
            let per = match field.text.to_lowercase().as_str() {
                "job" => Per::Job,
                "camera" => Per::Camera,
                "metre" | "meter" | "m" => Per::Metre,
                "tb" | "terabyte" => Per::Terabyte,
                _ => return Err(field.refusal("something to charge by", "write job, camera, metre or TB")),
            };
            if let Some(remedy) = lack(per) {
                return Err(field.blame(InputError::new(format!("{what} has no quantity"), remedy)));
            }
            let price = price(table, table.require(row, "price", &what)?, currency)?;
            let whole_number = |field: Field| {
                field
                    .text
                    .parse::<u32>()
                    .map_err(|_| field.refusal("a quantity", "write a whole number, or leave it empty for 1"))
            };
            let each = table.get(row, "quantity").map_or(Ok(1), whole_number)?.into();
            charges.push(Charge { name: name.to_owned(), price, per, each });
        }
        let mut parsed = table.parsed(charges, &[]);
        parsed.notes.extend(table.note_on_extras());
        Ok(parsed)
    })
}
