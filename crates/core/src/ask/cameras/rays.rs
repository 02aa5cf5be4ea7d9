//! The report on the contest's ray cameras.

use std::io::{self, Write};

use serde::Serialize;

use crate::ask::answer::{Each, verdict, write_object};
use crate::ask::{Answer, Picture, Status, TextStyle};
use crate::cameras::{RayAiming, RayCamera, RayMap};
use crate::draw::{Scene, ray_symbols};
use crate::words::counted;

/// A map with its ray cameras turned.
#[derive(Clone, Debug)]
pub struct TurnedRays {
    pub(super) map: RayMap,
    pub(super) aiming: RayAiming,
}

impl TurnedRays {
    /// The way that each camera looks, with the bound.
    pub fn aiming(&self) -> &RayAiming {
        &self.aiming
    }

    fn summary(&self) -> String {
        let aiming = &self.aiming;
        let known = verdict(aiming.is_optimal(), &format!("no aiming leaves fewer than {}", aiming.bound()));
        format!("{} of {}, {known}.", counted(aiming.blind(), "blind cell"), aiming.floor())
    }

    fn scene(&self) -> Scene {
        Scene::of_rays(&self.map, &self.aiming)
    }
}

#[derive(Serialize)]
struct Keys<C> {
    objective: &'static str,
    floor: usize,
    blind: usize,
    unreachable: usize,
    bound: usize,
    proof: &'static str,
    cameras: C,
    map: Vec<String>,
}

#[derive(Serialize)]
struct CameraKeys<D> {
    row: usize,
    col: usize,
    directions: D,
    sees: usize,
}

impl Answer for TurnedRays {
    fn status(&self) -> Status {
        Status::of_optimiser(self.aiming.is_optimal())
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let aiming = &self.aiming;
        let camera_keys = |camera: &RayCamera| CameraKeys {
            row: camera.cell().row(),
            col: camera.cell().col(),
            directions: Each(camera.directions().map(|direction| direction.name())),
            sees: camera.sees(),
        };
        let keys = Keys {
            objective: "blind",
            floor: aiming.floor(),
            blind: aiming.blind(),
            unreachable: aiming.unreachable(),
            bound: aiming.bound(),
            proof: aiming.proof().name(),
            cameras: Each(aiming.cameras().iter().map(camera_keys)),
            map: ray_symbols(&self.map, aiming),
        };
        write_object(out, self.status(), keys)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        if !style.write_coloured(out, || self.scene())? {
            writeln!(out, "{}", ray_symbols(&self.map, &self.aiming).join("\n"))?;
            writeln!(out, "x blind, . seen, # wall, 1-5 camera")?;
        }
        for camera in self.aiming.cameras() {
            write_turn(out, camera)?;
        }
        writeln!(out, "{}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}

pub(in crate::ask) fn write_turn(out: &mut dyn Write, camera: &RayCamera) -> io::Result<()> {
    let ways: Vec<&str> = camera.directions().map(|direction| direction.name()).collect();
    let sees = counted(camera.sees(), "cell");
    writeln!(out, "The camera at {} looks {} and sees {sees}.", camera.cell(), ways.join(", "))
}
