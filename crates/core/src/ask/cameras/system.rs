//! The part of a setting that follows from the cameras, and the heading of the report.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gridcover_base::foreign::is_svg;

use crate::WarningKind;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting};
use crate::cameras::Plan;
use crate::cameras::quote::{Cables, Catalogue, Per, System};
use crate::format::{Length, read_extras, read_position_in_metres};
use crate::run::{Error, InputError};
use crate::text::quoted;

/// In metres: the most that Ethernet allows between two sockets.
const USUAL_LONGEST_CABLE: f64 = 90.0;

pub(super) fn load_cables(
    plan: &Plan,
    recorder: Option<&str>,
    longest: Option<Length>,
) -> Result<Option<Cables>, InputError> {
    let Some(recorder) = recorder else {
        let refusal = InputError::new("cables need a recorder to run to", "give `recorder`, or leave out `max_cable`");
        return if longest.is_some() { Err(refusal) } else { Ok(None) };
    };
    let in_metres = |length: Length| Ok(length.in_cells(plan)? * plan.scale().unwrap_or(1.0));
    let longest = longest.map_or(Ok(USUAL_LONGEST_CABLE), in_metres).map_err(in_setting("max_cable"))?;
    let cables = read_position_in_metres(recorder).and_then(|position| Cables::new(plan, position, longest));
    cables.map(Some).map_err(in_setting("recorder"))
}

/// What the user gave for a [`System`].
pub(super) struct Given {
    pub extras: Option<File>,
    pub days: Option<f64>,
    pub tax: Option<f64>,
    pub has_recorder: bool,
}

impl Given {
    pub fn load(self, catalogue: &mut Catalogue, asking: &Asking) -> Result<System, Error> {
        let Self { extras, days, tax, has_recorder } = self;
        let refusal =
            |setting, cause: String, remedy: &str| Err(in_setting(setting)(InputError::new(cause, remedy)).into());
        if let Some(days) = days.filter(|days| !(*days > 0.0 && *days <= 1e5)) {
            return refusal(
                "days",
                format!("{days} is not a number of days"),
                "give how long recordings are kept, as in 30",
            );
        }
        if let Some(tax) = tax.filter(|tax| !(0.0..=100.0).contains(tax)) {
            return refusal("tax", format!("{tax} is out of range"), "give a percentage from 0 to 100");
        }
        if catalogue.models.is_empty() && (extras.is_some() || days.is_some() || tax.is_some()) {
            return Err(InputError::new(
                "extras, tax and storage are worked out from the cameras' models",
                "give `models`",
            )
            .into());
        }
        if let Some(model) = catalogue.models.iter().find(|model| days.is_some() && model.mbps.is_none()) {
            let cause = format!("the model {} has no mbps, so its recordings have no size", quoted(&model.name));
            return refusal("days", cause, "give each model its megabits a second in a column 'mbps'");
        }
        if catalogue.models.iter().any(|model| model.watts.is_some())
            && let Some(model) = catalogue.models.iter().find(|model| model.watts.is_none())
        {
            let warning = format!("the model {} has no watts, so the power leaves it out", quoted(&model.name));
            asking.warn(WarningKind::Value, &warning);
        }
        let lack = |per: Per| match per {
            Per::Metre if !has_recorder => Some("give `recorder`, so that the cables can be measured"),
            Per::Terabyte if days.is_none() => Some("give `days`, so that the storage can be worked out"),
            _ => None,
        };
        let charges = extras.map(|file| asking.read(file, |bytes| read_extras(bytes, &mut catalogue.currency, lack)));
        Ok(System { charges: charges.transpose()?.unwrap_or_default(), days, tax })
    }
}

/// Who a report is from, and who it is for.
#[derive(Clone, Debug, Default)]
pub(super) struct Letterhead {
    pub company: Option<String>,
    pub client: Option<String>,
    pub reference: Option<String>,
    /// As a data URL.
    pub logo: Option<String>,
}

pub(super) fn read_logo(file: &File) -> Result<String, Error> {
    const MOST_BYTES: usize = 8 << 20;
    let kind = match &file.bytes[..] {
        bytes if bytes.len() > MOST_BYTES => {
            return Err(file.refusal("the logo is past the limit of 8 MB", "make it smaller"));
        }
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, ..] => "jpeg",
        bytes if is_svg(bytes) => "svg+xml",
        _ => return Err(file.refusal("the logo is not a PNG, a JPEG or an SVG", "save it as one of those")),
    };
    Ok(format!("data:image/{kind};base64,{}", STANDARD.encode(&file.bytes)))
}
