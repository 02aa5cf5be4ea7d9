//! A plan's parts, rooms and doors, in keys and in words.

use serde::Serialize;

use super::json::{Position, position, tidy};
use crate::cameras::Plan;
use crate::words::counted;

#[derive(Serialize)]
pub(super) struct BuildingKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<FloorKeys<'a>>>,
    rooms: Vec<FloorKeys<'a>>,
    doors: Vec<DoorKeys<'a>>,
}

#[derive(Serialize)]
struct FloorKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    floor_m2: f64,
    #[serde(flatten)]
    inside: Position,
}

#[derive(Serialize)]
struct DoorKeys<'a> {
    name: &'a str,
    width_m: f64,
    open: bool,
    #[serde(flatten)]
    middle: Position,
}

pub(super) fn keys(plan: &Plan) -> Option<BuildingKeys<'_>> {
    let building = plan.building.as_ref()?;
    let scale = plan.scale()?;
    let floor = |name, cells: usize, cell| FloorKeys {
        name,
        floor_m2: tidy(cells as f64 * scale * scale),
        inside: position(plan, cell),
    };
    let parts = building.parts.iter().map(|part| floor(None, part.floor, part.cell));
    let rooms = building.rooms.iter().map(|room| floor(Some(room.name.as_str()), room.floor, room.cell));
    let mut doors = Vec::new();
    for door in &building.doors {
        let width_m = (door.width * scale * 100.0).round() / 100.0;
        doors.push(DoorKeys {
            name: &door.name,
            width_m,
            open: !plan.is_shut_door(door.cell),
            middle: position(plan, door.cell),
        });
    }
    let is_from_a_drawing = !building.parts.is_empty() || building.rooms.is_empty();
    Some(BuildingKeys { parts: is_from_a_drawing.then(|| parts.collect()), rooms: rooms.collect(), doors })
}

/// As in "4 rooms and 5 doors, which are shut".
pub(super) fn summary(plan: &Plan) -> Option<String> {
    let building = plan.building.as_ref()?;
    let rooms = counted(building.rooms.len(), "room");
    let doors = building.doors.len();
    let open = building.doors.iter().filter(|door| !plan.is_shut_door(door.cell)).count();
    let state = if open > 0 { "open" } else { "shut" };
    Some(match doors {
        0 => format!("{rooms} and no doors"),
        1 => format!("{rooms} and 1 door, which is {state}"),
        _ if (1..doors).contains(&open) => format!("{rooms} and {doors} doors, with {open} open and the rest shut"),
        _ => format!("{rooms} and {doors} doors, which are {state}"),
    })
}
