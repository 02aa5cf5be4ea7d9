//! A scene's first map as data, for a front end that draws it on a board of its own.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::palette::ink_on;
use super::svg::hex;
use super::{Mark, Scene, Style, Token, png};
use crate::grid::Grid;
use crate::run::Run;

impl Scene {
    /// The keys are those of [`Picture::to_json`](crate::ask::Picture::to_json).
    pub(crate) fn json(&self) -> String {
        let Some(panel) = self.panels.first() else { return Value::Null.to_string() };
        let mut arrows = Vec::new();
        let mut names = Vec::new();
        for mark in &panel.marks {
            match mark {
                Mark::Arrow { from, to, colour } => {
                    arrows.push(json!({ "from": from, "to": to, "colour": hex(*colour) }))
                }
                Mark::Name { cells, text } => names.push(json!({ "cells": cells, "text": text })),
                _ => {}
            }
        }
        let cells: Vec<u8> = panel.cells.values().iter().map(|&(style, _)| style).collect();
        let keys = json!({
            "title": self.title.trim(),
            "rows": panel.cells.rows(),
            "cols": panel.cells.cols(),
            "styles": Vec::from_iter(self.styles.iter().map(style_keys)),
            "cells": STANDARD.encode(cells),
            "arrows": arrows,
            "names": names,
            "backdrop": panel.original.as_ref().and_then(|original| backdrop(&original.greys)),
        });
        keys.to_string()
    }
}

fn style_keys(style: &Style) -> Value {
    let token = style.token.map(|(token, _)| match token {
        Token::Disc => "disc",
        Token::Badge => "badge",
        Token::Cross => "cross",
    });
    json!({
        "label": style.label,
        "colour": hex(style.colour),
        "ink": hex(ink_on(style.colour)),
        "token": token,
        "ground": hex(style.token.map_or(style.colour, |(_, ground)| ground)),
    })
}

fn backdrop(greys: &Grid<u8>) -> Option<String> {
    let fill = |row: usize, colours: &mut [[u8; 3]]| {
        for (colour, &grey) in colours.iter_mut().zip(greys.row(row)) {
            *colour = [grey; 3];
        }
    };
    let png = png::encode([greys.cols() as u32, greys.rows() as u32], None, fill, &Run::new()).ok()?;
    Some(STANDARD.encode(png))
}
