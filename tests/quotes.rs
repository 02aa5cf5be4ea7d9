//! Quotes and drawings through the command line, on jobs whose answers can be worked out by hand.

#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::Sandbox;
use serde_json::{Value, json};

/// Two rooms of 1 m by 5 m. Either model sees a whole room, but only the dear one identifies beyond 1 m.
const ROOMS: &str = ".....#.....";
const MODELS: &str = "name,price,fov,pixels,range,sku\ncheap,$0.10,360,1600,10,A1\n<b>dear,$0.70,360,8000,10,B2\n";

fn sandbox_with(zones: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("models.csv", MODELS);
    sandbox.write("zones.csv", format!("name,kind,row1,col1,row2,col2,density,required\n{zones}\n"));
    sandbox
}

fn quote(sandbox: &Sandbox, arguments: &str) -> (i32, Value) {
    let ended =
        sandbox.run(&format!("cameras {arguments} --scale 1 --models models.csv --zones zones.csv --json"), ROOMS);
    (ended.code, serde_json::from_str(&ended.stdout).unwrap_or_else(|_| panic!("{arguments}: {}", ended.stderr)))
}

#[test]
fn the_lowest_price_adds_up_exactly_and_reads_back() {
    let sandbox = sandbox_with("<i>safe,watch,0,0,0,4,identify,yes");
    let (code, placed) = quote(&sandbox, "place --coverage 100 --density detect --output out.csv --report out.html");
    assert_eq!((code, &placed["status"], &placed["objective"]), (0, &json!("optimal"), &json!("price")));
    // Two cheap cameras identify all of the first room, and a third watches the other.
    assert_eq!((&placed["price"], &placed["bound"]), (&json!(0.3), &json!(0.3)));

    let (_, shown) = quote(&sandbox, "show --density detect --cameras out.csv");
    assert_eq!((&shown["price"], &shown["blind"], &shown["zones"]), (&placed["price"], &json!(0), &placed["zones"]));
    assert!(fs::read_to_string(sandbox.path("out.csv")).unwrap().contains("cheap,0.10,A1"));

    let report = fs::read_to_string(sandbox.path("out.html")).unwrap();
    assert!(report.contains("&lt;i&gt;safe") && !report.contains("<i>safe") && !report.contains("<b>dear"));
}

#[test]
fn a_required_zone_comes_before_the_rest_or_is_named() {
    let sandbox = sandbox_with("safe,watch,0,0,0,4,identify,yes");
    let (_, enough) = quote(&sandbox, "place --money 0.29 --density detect");
    assert_eq!((&enough["status"], &enough["blind"]), (&json!("optimal"), &json!(5)));
    let (code, too_little) = quote(&sandbox, "place --money 0.19 --density detect");
    assert_eq!((code, &too_little["unmet_zones"]), (1, &json!(["safe"])));
}

#[test]
fn a_private_zone_is_kept_by_a_placement_and_its_breach_is_shown() {
    let sandbox = sandbox_with("toilet,private,0,0,0,0,,");
    let (_, placed) = quote(&sandbox, "place --budget 2");
    assert_eq!((&placed["floor"], &placed["blind"], &placed["zones"][0]["met"]), (&json!(9), &json!(4), &json!(true)));

    sandbox.write("given.csv", "name,row,col,heading,model\nspy,0,3,0,cheap\n");
    let (code, shown) = quote(&sandbox, "show --cameras given.csv");
    assert_eq!((code, &shown["zones"][0]["met"], &shown["zones"][0]["cameras"]), (0, &json!(false), &json!(["spy"])));
}

#[test]
fn a_saved_drawing_reads_back_with_its_scale() {
    let sandbox = Sandbox::new();
    for name in ["plan.txt", "plan.png"] {
        let drawn = sandbox.run(&format!("cameras show examples/shop.svg --paper-scale 1:100 --save-plan {name}"), "");
        let saved = sandbox.run(&format!("cameras show {name}"), "");
        assert!(drawn.stdout.contains(" m² ") && drawn.stdout == saved.stdout, "{}{}", saved.stdout, saved.stderr);
    }
}

fn stderr_of(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("cameras {arguments} --scale 1 --models models.csv --zones zones.csv"), ROOMS).stderr
}

#[test]
fn a_camera_that_faces_a_private_zone_from_beyond_its_range_is_named() {
    let sandbox = sandbox_with("toilet,private,0,0,0,0,,");
    sandbox.write("given.csv", "name,row,col,heading,model,range\nnear,0,4,0,cheap,2\nwalled,0,6,0,cheap,2\n");
    let (_, shown) = quote(&sandbox, "show --cameras given.csv");
    assert_eq!((&shown["zones"][0]["met"], &shown["zones"][0]["cameras"]), (&json!(false), &json!(["near"])));
}

#[test]
fn overlapping_zones_never_ask_more_than_one_of_them_does() {
    let nested = sandbox_with("room,watch,0,0,0,4,detect,yes\nsafe,watch,0,0,0,0,identify,yes");
    assert_eq!(quote(&nested, "place --money 0.10").1["status"], "optimal");
    let crossed = sandbox_with("room,watch,0,0,0,4,detect,yes\nsafe,watch,0,0,0,0,identify,no");
    assert!(stderr_of(&crossed, "place").contains("'room' and 'safe' overlap"));
    let buried = sandbox_with("counter,obstacle,0,0,0,2,,\npad,private,0,1,0,1,,");
    assert!(stderr_of(&buried, "place").contains("'pad' lies wholly in obstacles"));
}

#[test]
fn likely_slips_earn_a_warning() {
    let sandbox = sandbox_with("room,watch,0,0,0,4,detect,no");
    let too_high = stderr_of(&sandbox, "place --density identify --mount-height 280");
    assert!(too_high.contains("write 280cm") && too_high.contains("no camera on offer reaches 100"), "{too_high}");
    sandbox.write("moved.csv", "row,col,x,y,heading,model\n0,0,3.5,0.5,0,cheap\n");
    assert!(stderr_of(&sandbox, "show --cameras moved.csv").contains("on line 2, x and y are not where"));
    sandbox.write("models.csv", "name,fov,fov (vertical),pixels,range,price,notes\na,90,50,1600,9,1,299\n");
    let misread = stderr_of(&sandbox, "place");
    assert!(misread.contains("is read as '1'") && misread.contains("'fov (vertical)' is not used"), "{misread}");
}
