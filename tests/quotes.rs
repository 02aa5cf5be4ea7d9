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

#[test]
fn one_workbook_holds_the_whole_job() {
    let sandbox = Sandbox::new();
    sandbox.write("job.xlsx", include_bytes!("data/job.xlsx"));
    let command = "cameras place --scale 1 --models job.xlsx --zones job.xlsx --extras job.xlsx --coverage 1 --json";
    let placed: Value = serde_json::from_str(&sandbox.run(command, ROOMS).stdout).unwrap();
    // The hidden sheet's model is cheaper, the second zone's needs are merged with the first's, and there are two disks.
    assert_eq!((&placed["price"], &placed["total"]), (&json!(239.8), &json!(339.8)));
    assert!(sandbox.run(&format!("{command} --sites job.xlsx"), ROOMS).stderr.contains("a formula on row 2"));
}

#[test]
fn a_revision_follows_the_new_heights_and_lenses_and_bills_no_camera_twice() {
    let sandbox = sandbox_with("room,watch,0,0,0,4,detect,yes");
    sandbox.write("given.csv", "row,col,model,installed\n0,8,cheap,no\n");
    let job = "place --cameras given.csv --coverage 50 --density detect";
    let (_, first) = quote(&sandbox, &format!("{job} --mount-height 3m --output old.csv"));
    let (_, again) = quote(&sandbox, &format!("{job} --mount-height 3m --revise old.csv"));
    assert_eq!((&again["price"], &again["changes"]["kept"]), (&first["price"], &json!(["C1", "C2"])));

    sandbox.write("models.csv", MODELS.replace("1600,10", "1600,8"));
    let (_, revised) = quote(&sandbox, &format!("{job} --mount-height 2.5m --revise old.csv"));
    let camera = &revised["cameras"][1];
    assert_eq!([&camera["name"], &camera["height_m"], &camera["range_m"]], [&json!("C2"), &json!(2.5), &json!(8.0)]);
    assert_eq!(revised["changes"]["adjusted"], json!(["C1", "C2"]));
}

/// Two blocks of 12 m and 6 m by 8 m, 3 m apart, in a DXF in metres.
fn house_and_neighbour() -> String {
    let mut dxf = "0\nSECTION\n2\nENTITIES\n".to_owned();
    for [left, right] in [[0.0, 12.0], [15.0, 21.0]] {
        for inset in [0.0, 0.2] {
            dxf += "0\nLWPOLYLINE\n8\nA-WALL\n90\n4\n70\n1\n";
            let [left, right, bottom, top] = [left + inset, right - inset, inset, 8.0 - inset];
            for [x, y] in [[left, bottom], [right, bottom], [right, top], [left, top]] {
                dxf += &format!("10\n{x}\n20\n{y}\n");
            }
        }
    }
    dxf + "0\nENDSEC\n0\nEOF\n"
}

#[test]
fn outdoors_a_neighbours_house_blocks_sight_holds_no_camera_and_can_be_private() {
    let sandbox = sandbox_with("");
    sandbox.write("plot.dxf", house_and_neighbour());
    let ask = |zone: &str, more: &str| {
        sandbox.write("zones.csv", format!("name,kind,x1,y1,x2,y2,required\n{zone}\n"));
        let plan = "plot.dxf --unit m --cell 20cm --part 1 --outdoors 11m --models models.csv --zones zones.csv --json";
        serde_json::from_str::<Value>(&sandbox.run(&format!("cameras {more} {plan}"), "").stdout).unwrap()
    };
    assert_eq!(ask("behind,watch,21.4,3,21.8,5,yes", "place")["blame"], json!(["reach"]));
    sandbox.write("given.csv", "x,y,heading,model\n12.5,4,90,cheap\n");
    assert_eq!(ask("house,private,15,1,20,7,", "show --cameras given.csv")["zones"][0]["met"], false);
}

#[test]
fn a_cable_is_blamed_where_it_does_not_reach() {
    let sandbox = sandbox_with("far,watch,0,9,0,10,detect,yes");
    let (code, refused) = quote(&sandbox, "place --recorder 0.5,0.5 --max-cable 4m");
    assert_eq!((code, &refused["blame"]), (1, &json!(["cable"])));
}

#[test]
fn a_narrow_picture_does_not_slip_between_the_heights_that_privacy_is_judged_at() {
    let sandbox = sandbox_with("cubicle,private,0,0,0,0,,");
    sandbox.write("models.csv", "name,price,fov,vfov,pixels,range\ntele,1,12,7,1920,30\n");
    sandbox.write("given.csv", "row,col,heading,model,height,tilt\n0,4,270,tele,2.8,18\n");
    assert_eq!(quote(&sandbox, "show --cameras given.csv").1["zones"][0]["met"], false);
}

#[test]
fn a_project_gives_its_quote_again_and_a_flag_wins_over_it() {
    let sandbox = sandbox_with("safe,watch,0,0,0,4,identify,yes");
    let (_, placed) = quote(&sandbox, "place --coverage 100 --density detect --save-project job.json");
    let ask = |arguments: &str| serde_json::from_str::<Value>(&sandbox.run(arguments, "").stdout).unwrap();
    assert_eq!(ask("cameras show job.json --json")["cameras"], placed["cameras"]);
    assert_eq!(ask("cameras place job.json --json")["price"], placed["price"]);
    assert_eq!(ask("cameras place job.json --money 0.29 --save-project job.json --json")["blind"], json!(5));
    assert_eq!(ask("cameras show job.json --json")["price"], json!(0.2));
    assert_eq!(sandbox.run("cameras show job.json --report job.json", "").code, 2);
}
