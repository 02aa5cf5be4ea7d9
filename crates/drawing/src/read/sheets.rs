//! Which of a sheet's layers are read for walls, and where a DXF's page lies.

use gridcover_base::run::{Error, Run};
use gridcover_base::{Parsed, WarningKind};

use super::page::Reading;
use crate::Options;
use crate::dxf::extent::extent;
use crate::dxf::unit::doubt_about_unit;
use crate::layers::Role;
use crate::sheet::Sheet;
use crate::source::Source;

/// Layers that say wall hold the whole building if they span this share of the area that the unnamed ones do, or if
/// those add less than this factor to the floor.
const MOST_OF_THE_SHEET: f64 = 0.6;
const FAR_MORE_FLOOR: f64 = 2.0;

pub(super) fn read_sheet(parsed: Parsed<Sheet>, options: &Options, run: &Run) -> Result<Reading, Error> {
    let Parsed { value: mut sheet, mut notes, mut warnings } = parsed;
    warnings.extend(WarningKind::Drawing, sheet.layers.doubts());
    let walls = sheet.layers.having(Some(Role::Wall));
    let unnamed = sheet.layers.having(None);
    let mut reading = if sheet.layers.are_listed() {
        read_as_cast(&mut sheet, options, run)?
    } else if !sheet.has(Role::Wall) {
        notes.extend(
            sheet.is_cad.then(|| "no layer is named for walls, so all were searched; `layers` picks some".to_owned()),
        );
        sheet.recast(Role::Other, Role::Searched);
        read_as_cast(&mut sheet, options, run)?
    } else {
        let by_name = read_as_cast(&mut sheet, options, run);
        match read_all_if_better(&mut sheet, &by_name, options, run)? {
            Some(reading) => {
                let doubt = format!("{walls} holds too little to be the building, so all layers were searched");
                warnings.push(WarningKind::Drawing, format!("{doubt}; `layers` picks those of the walls"));
                reading
            }
            None => {
                notes.push(format!("took the walls from {walls}; `layers` picks others"));
                let reading = by_name?;
                if reading.found.value.may_lack_walls {
                    let place = if unnamed.is_empty() { "no named layer" } else { &unnamed };
                    let doubt = format!("left out what looks like more walls, on {place}");
                    warnings.push(WarningKind::Drawing, format!("{doubt}; `layers` can list all that hold walls"));
                }
                reading
            }
        }
    };
    reading.found.notes.splice(0..0, notes);
    warnings.append(std::mem::take(&mut reading.found.warnings));
    reading.found.warnings = warnings;
    Ok(reading)
}

fn read_all_if_better(
    sheet: &mut Sheet,
    by_name: &Result<Reading, Error>,
    options: &Options,
    run: &Run,
) -> Result<Option<Reading>, Error> {
    run.check()?;
    let area = |counts: fn(Role) -> bool| {
        extent(sheet.figures.iter().filter(|figure| counts(figure.role))).map_or(0.0, |extent| extent.page.area())
    };
    let floor = by_name.as_ref().map_or(0.0, Reading::floor);
    let is_whole = floor > 0.0 && area(Role::is_read_for_walls) >= MOST_OF_THE_SHEET * area(Role::may_be_wall);
    if is_whole || !sheet.has(Role::Other) {
        return Ok(None);
    }
    sheet.recast(Role::Other, Role::Searched);
    let of_all = read_as_cast(sheet, options, run);
    run.check()?;
    let is_better = |of_all: &Reading| match by_name {
        // A site's boundary or a frame would add floor too, but is drawn with one line.
        Ok(by_name) if floor > 0.0 => {
            let is_the_same_building = of_all.found.value.parts.len() <= by_name.found.value.parts.len();
            of_all.floor() > FAR_MORE_FLOOR * floor && is_the_same_building && of_all.found.value.has_thick_outer_walls
        }
        _ => of_all.floor() > 0.0,
    };
    Ok(of_all.ok().filter(is_better))
}

/// Reads the figures in the roles that they have now.
fn read_as_cast(sheet: &mut Sheet, options: &Options, run: &Run) -> Result<Reading, Error> {
    if !sheet.is_cad {
        if !sheet.figures.iter().any(|figure| figure.role.is_read_for_walls()) {
            return Err(sheet.layers.refusal("nothing on the page could be a wall").into());
        }
        return Reading::of(Source::Vectors(sheet), options, true, run);
    }
    let walls = sheet.figures.iter().filter(|figure| figure.role.is_read_for_walls());
    let whole = extent(walls).ok_or_else(|| sheet.layers.refusal("the DXF has no walls that enclose anything"))?;
    sheet.page = whole.page;
    let mut reading = if sheet.has(Role::Searched) {
        read_within_its_walls(sheet, options, run)?
    } else {
        Reading::of(Source::Vectors(sheet), options, false, run)?
    };
    reading.found.warnings.extend(WarningKind::Scale, doubt_about_unit(sheet, reading.unit));
    if whole.has_lost_much {
        let doubt = "left out walls that lie very far from the rest; if they are wanted, export them alone";
        reading.found.warnings.push(WarningKind::Drawing, doubt);
    }
    Ok(reading)
}

/// Where walls are searched for, the page is at first the box round a frame and dimensions too. It is then read again.
fn read_within_its_walls(sheet: &mut Sheet, options: &Options, run: &Run) -> Result<Reading, Error> {
    /// In metres: how far a line of a wall may lie from where the wall was found.
    const SLACK: f64 = 0.15;
    let whole = Reading::of(Source::Vectors(sheet), &Options { crop: None, ..*options }, true, run)?;
    let slack = SLACK / whole.unit;
    let within = whole.box_round_the_parts().and_then(|found| {
        let near = found.inflate(slack, slack);
        let walls = sheet.figures.iter().filter(|figure| figure.role.is_read_for_walls());
        let drawn = extent(walls.filter(|figure| near.contains_rect(figure.mark.bounds()))).map(|extent| extent.page);
        drawn.filter(|drawn| drawn.inflate(slack, slack).contains_rect(found)).or(Some(found))
    });
    let smaller = within.filter(|within| !within.inflate(slack, slack).contains_rect(sheet.page));
    if smaller.is_none() && options.crop.is_none() {
        return Ok(whole);
    }
    sheet.page = smaller.unwrap_or(sheet.page);
    Reading::of(Source::Vectors(sheet), options, smaller.is_none(), run)
}
