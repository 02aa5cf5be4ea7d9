//! Burrs and their models, from the command line.

#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{Sandbox, answer};
use serde_json::json;

#[test]
fn a_burr_is_taken_apart_and_its_model_is_whole() {
    let sandbox = Sandbox::new();
    let (code, value) = answer(&sandbox, "tiles disassemble examples/burr.xmpuzzle --model burr.stl", "");
    assert_eq!((code, &value["level"]), (0, &json!([6])));
    // A binary STL has a header, a count of triangles, and 50 bytes for each.
    let model = fs::read(sandbox.path("burr.stl")).unwrap();
    let triangles = u32::from_le_bytes(model[80..84].try_into().unwrap()) as usize;
    assert!(triangles > 0 && model.len() == 84 + 50 * triangles);
}

#[test]
fn hints_and_challenges_lead_to_the_one_assembly_that_comes_apart() {
    let sandbox = Sandbox::new();
    let pieces = "--lattice cube --pieces-file examples/burr.xmpuzzle";
    let comes_apart = |position: &str| sandbox.run(&format!("tiles disassemble - --laid {pieces}"), position).code == 0;
    let mut position = sandbox.run("tiles hint examples/burr.xmpuzzle", "").stdout;
    for _ in 0..6 {
        position = sandbox.run(&format!("tiles hint - {pieces}"), &position).stdout;
        assert!(comes_apart(&position), "{position}");
    }
    assert!(position.contains("the puzzle is solved"));
    for seed in 0..4 {
        let challenge = sandbox.run(&format!("tiles challenge examples/burr.xmpuzzle --seed {seed}"), "").stdout;
        assert!(comes_apart(&challenge), "{challenge}");
    }
}

#[test]
fn a_piece_in_loose_parts_gets_no_model() {
    let sandbox = Sandbox::new();
    let ended = sandbox.run("tiles find --rect 1x4 --pieces X.X --model loose.svg", "");
    assert!(ended.code == 2 && ended.stderr.contains("not connected") && !sandbox.path("loose.svg").exists());
}
