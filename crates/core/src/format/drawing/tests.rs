//! One house, drawn in each way and in each format, must always give the same floor.

use std::fmt::Write;

use crate::cameras::{Camera, Lens, Plan};
use crate::format::{Parsed, PlanOptions, read_plan};
use crate::grid::{Cell, Grid};
use crate::run::{InputError, Random, Run};

/// In metres, on a page of 20 by 14 with y downward. Each wall is a left, a top, a width and a height. There is a window
/// at the top, a front door at the bottom, and a doorway between the two rooms.
const WALLS: [[f64; 4]; 8] = [
    [4.0, 3.0, 2.0, 0.3],
    [8.0, 3.0, 8.0, 0.3],
    [4.0, 3.3, 0.3, 7.4],
    [15.7, 3.3, 0.3, 7.4],
    [4.0, 10.7, 3.0, 0.3],
    [8.0, 10.7, 8.0, 0.3],
    [11.0, 3.3, 0.15, 3.2],
    [11.0, 7.4, 0.15, 3.3],
];
const FLOOR_AREA: f64 = 11.4 * 7.4 - 0.15 * 6.5;

/// A window, two door swings, a table, a dimension line, a label and the page's frame.
const CLUTTER: &str = r#"<g fill="none" stroke="black" stroke-width="0.015">
    <path d="M6,3.1h2M6,3.2h2 M7,10.7v-1a1,1 0 0 1 1,1 M11.15,6.5h0.9a0.9,0.9 0 0 1 -0.9,0.9"/>
    <rect x="5.5" y="5" width="2.2" height="1"/>
    <path d="M4,3v-1.2M16,3v-1.2M3.8,2h12.4"/>
    </g><text x="12" y="9" font-size="0.35">STOCK 35 m2</text>"#;
const FRAME: &str =
    r#"<rect x="0.4" y="0.4" width="19.2" height="13.2" fill="none" stroke="black" stroke-width="0.1"/>"#;

fn walls_in_svg(paint: &str) -> String {
    let rectangles =
        WALLS.map(|[x, y, width, height]| format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#));
    format!("<g {paint}>{}</g>", rectangles.concat())
}

/// At 1:100.
fn page(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="200mm" height="140mm" viewBox="0 0 20 14">{content}</svg>"#
    )
}

fn wide() -> PlanOptions {
    PlanOptions::new().width("20m".parse().unwrap())
}

fn cell_at(plan: &Plan, [x, y]: [f64; 2]) -> Cell {
    let scale = plan.scale().unwrap();
    Cell::new((y / scale) as usize, (x / scale) as usize)
}

/// `place` takes a point of the house to where it lies on the plan.
fn assert_is_the_house(read: Result<Parsed<Plan>, InputError>, place: impl Fn([f64; 2]) -> [f64; 2]) {
    let read = read.unwrap();
    assert_eq!(read.warnings(), [""; 0]);
    assert_eq!(read.value.building.as_ref().unwrap().parts.len(), 1);
    let plan = read.value.with_doors_open();
    let area = plan.floor.area() as f64 * plan.scale().unwrap().powi(2);
    assert!((0.95..1.03).contains(&(area / FLOOR_AREA)), "{area} of {FLOOR_AREA}");
    let sees = |from: [f64; 2], to: [f64; 2]| {
        let camera = Camera::new(cell_at(&plan, place(from)), Lens::new(360.0, None).unwrap()).facing(0.0);
        let target = cell_at(&plan, place(to));
        plan.is_floor(target) && !plan.show(&[camera], &Run::new()).unwrap().is_blind(target)
    };
    assert!(sees([5.0, 5.5], [10.5, 5.5]), "the table is erased");
    assert!(sees([11.6, 8.9], [15.3, 8.9]), "the label is erased");
    assert!(sees([9.0, 7.0], [14.0, 7.0]), "the inner doorway is open");
    assert!(!sees([9.0, 5.0], [14.0, 5.0]) && !sees([9.0, 9.0], [14.0, 9.0]), "the partition stands");
    for outside in
        [[10.0, 2.5], [7.5, 11.5], [2.0, 7.0]].map(place).into_iter().filter(|point| point[0] > 0.0 && point[1] > 0.0)
    {
        assert!(!plan.is_floor(cell_at(&plan, outside)), "{outside:?} is outside");
    }
}

#[test]
fn solid_hollow_and_pale_walls_are_found_among_clutter() {
    let styles = [
        "",
        r#"fill="none" stroke="lime" stroke-width="0.002""#,
        r#"fill="silver" stroke="black" stroke-width="0.02""#,
    ];
    for paint in styles {
        let drawing = page(&format!("{}{CLUTTER}{FRAME}", walls_in_svg(paint)));
        assert_is_the_house(read_plan(drawing.as_bytes(), &wide()), |point| point);
    }
}

#[test]
fn a_house_has_named_rooms_and_doors_that_are_shut() {
    let plan = read_plan(page(&(walls_in_svg("") + CLUTTER)).as_bytes(), &wide()).unwrap().value;
    let building = plan.building.as_ref().unwrap();
    assert_eq!(Vec::from_iter(building.rooms.iter().map(|room| &room.name)), ["Room 1", "STOCK 35 m2"]);
    let widths = Vec::from_iter(building.doors.iter().map(|door| (door.width / 2.0).round()));
    assert_eq!((widths, plan.scale()), (vec![9.0, 10.0], Some(0.05)));

    let camera = [Camera::new(cell_at(&plan, [9.0, 7.0]), Lens::new(360.0, None).unwrap()).facing(0.0)];
    let coverage = plan.show(&camera, &Run::new()).unwrap();
    assert!(coverage.is_blind(cell_at(&plan, [14.0, 7.0])) && !coverage.is_blind(building.doors[0].cell));
    assert_eq!(coverage.blind(), building.rooms[1].floor);
}

#[test]
fn a_sheet_has_parts_and_one_can_be_kept_or_cropped() {
    let sheet = page(r#"<path d="M1 2h8v9H1Z M12 2h6v5h-6Z" fill="none" stroke="black" stroke-width="0.2"/>"#);
    let areas = |options: PlanOptions| {
        let plan = read_plan(sheet.as_bytes(), &options).unwrap().value;
        assert_eq!((plan.rows(), plan.cols()), (280, 400));
        Vec::from_iter(plan.building.unwrap().parts.iter().map(|part| (part.floor + 200) / 400))
    };
    assert_eq!(areas(wide()), [69, 28]);
    assert_eq!(areas(PlanOptions { part: Some(2), ..wide() }), [28]);
    assert_eq!(areas(PlanOptions { crop: super::read_crop("50,100,0,0").ok(), ..wide() }), [69]);
    assert!(read_plan(sheet.as_bytes(), &PlanOptions { part: Some(3), ..wide() }).is_err());
}

#[test]
fn a_house_may_stand_askew() {
    let (sin, cos) = libm::sincos(20f64.to_radians());
    for paint in ["", r#"fill="none" stroke="black" stroke-width="0.01""#] {
        let drawing = page(&format!(r#"<g transform="rotate(20 10 7)">{}{CLUTTER}</g>"#, walls_in_svg(paint)));
        let turned =
            |[x, y]: [f64; 2]| [10.0 + (x - 10.0) * cos - (y - 7.0) * sin, 7.0 + (x - 10.0) * sin + (y - 7.0) * cos];
        assert_is_the_house(read_plan(drawing.as_bytes(), &wide()), turned);
    }
}

#[test]
fn a_photograph_is_evened_out_and_a_negative_is_turned() {
    let drawing = page(&format!("{}{CLUTTER}{FRAME}", walls_in_svg("")));
    let greys = gridcover_drawing::greys::resized(
        &read_plan(drawing.as_bytes(), &wide()).unwrap().value.original.unwrap().greys,
        980,
        1400,
    );
    let mut random = Random::new(crate::testing::seed(), 1);
    let photograph = Grid::from_fn(980, 1400, |cell| {
        let light = 95 + cell.col() / 12;
        (usize::from(greys[cell]) * light / 255 + 20 + random.below(12)) as u8
    });
    for picture in [photograph, greys.map(|grey| 255 - grey)] {
        let pgm = [b"P5 1400 980 255\n", picture.values()].concat();
        assert_is_the_house(read_plan(&pgm, &wide().clean(true)), |point| point);
        assert!(read_plan(&pgm, &PlanOptions::new().clean(true)).unwrap_err().remedy().contains("`measure`"));
    }
}

#[test]
fn an_svgs_layers_are_picked_by_name_and_nothing_is_fetched() {
    let walls = walls_in_svg(r#"id="g1" data-name="Walls" fill="none" stroke="black" stroke-width="0.01""#);
    let rug =
        r#"<g id="rug"><rect x="5" y="4" width="5" height="3"/></g><image href="/etc/passwd" width="9" height="9"/>"#;
    let drawing = page(&format!("{walls}{CLUTTER}{rug}"));
    assert_is_the_house(read_plan(drawing.as_bytes(), &wide()), |point| point);
    let misspelt = PlanOptions { layers: Some(vec!["wals".to_owned()]), ..wide() };
    assert!(read_plan(drawing.as_bytes(), &misspelt).unwrap_err().remedy().contains("'Walls', 'rug'"));
}

/// Two pages at 1:100, of which the first is blank. `trailer` holds further entries.
fn pdf(trailer: &str) -> String {
    let mut content = "28.3465 0 0 -28.3465 0 396.85 cm 0 w 1 1 0 RG\n".to_owned();
    for [x, y, width, height] in WALLS {
        writeln!(content, "{x} {y} {width} {height} re S").unwrap();
    }
    content += "6 3.1 m 8 3.1 l S q 0 0 1 1 re W n 0 0 20 14 re f Q BT /F 1 Tf 5 6 Td (HALL HALL) Tj ET";
    format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[3 0 R 4 0 R]/Count 2/MediaBox[0 0 566.93 396.85]>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R>> endobj\n\
         4 0 obj <</Type/Page/Parent 2 0 R/Contents 5 0 R/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica-Bold>>>>>>>> endobj\n\
         5 0 obj <</Length {}>> stream\n{content}\nendstream endobj\n\
         trailer <</Root 1 0 R{trailer}>>\n%%EOF\n",
        content.len()
    )
}

#[test]
fn a_pdfs_page_is_read_without_its_text() {
    let on_page = |page| PlanOptions { page, scale: Some(crate::format::Scale::Paper(100.0)), ..PlanOptions::new() };
    assert_is_the_house(read_plan(pdf("").as_bytes(), &on_page(Some(2))), |point| point);
    let cause = |text: &str, page| read_plan(text.as_bytes(), &on_page(page)).unwrap_err().cause().to_owned();
    assert_is_the_house(read_plan(pdf("").as_bytes(), &on_page(None)), |point| point);
    assert!(cause(&pdf(""), Some(3)).contains("has 2 pages") && cause(&pdf(""), Some(0)).contains("no page 0"));
    assert!(cause(&pdf("")[..600], Some(2)).contains("truncated"));
    assert!(cause(&(pdf("") + "\n9 0 obj\n<</Length 99>>stream\n0 0 m"), Some(2)).contains("truncated"));
    let key = "ab".repeat(32);
    let locked = pdf(&format!("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"));
    assert!(cause(&locked, Some(2)).contains("encrypted"));
}

/// In millimetres, far from the origin. The walls are in a block that is drawn mirrored and at half its size.
fn dxf(unit: u8, layer: &str, in_block: &str) -> String {
    let mut words = format!("0 SECTION 2 HEADER 9 $ACADVER 1 AC1015 9 $INSUNITS 70 {unit} 0 ENDSEC ");
    words += "0 SECTION 2 BLOCKS 0 BLOCK 2 house 10 0 20 0 ";
    for [x, y, width, height] in WALLS {
        words += "0 LWPOLYLINE 8 0 90 4 70 1 ";
        for [x, y] in [[x, y], [x + width, y], [x + width, y + height], [x, y + height]] {
            write!(words, "10 {} 20 {} ", -500.0 * x, -500.0 * y).unwrap();
        }
    }
    words += "0 CIRCLE 8 FURNITURE 10 -3500 20 -2750 40 400 0 TEXT 8 0 10 -6500 20 -4500 40 200 1 STOCK ";
    write!(words, "{in_block} 0 ENDBLK 0 ENDSEC 0 SECTION 2 ENTITIES ").unwrap();
    write!(words, "0 INSERT 8 {layer} 2 HOUSE 10 500000000 20 4000000000 41 -2 42 2 0 ENDSEC 0 EOF").unwrap();
    words.split_whitespace().map(|word| format!("{word}\r\n")).collect()
}

#[test]
fn a_dxf_is_read_from_its_wall_layers() {
    let read = |text: String| read_plan(text.as_bytes(), &PlanOptions::new());
    let from_the_walls_corner = |[x, y]: [f64; 2]| [x - 4.0, y - 3.0];
    assert_is_the_house(read(dxf(4, "A-WALL", "")), from_the_walls_corner);
    let picked = PlanOptions { layers: Some(vec!["l1".to_owned()]), ..PlanOptions::new() };
    assert_is_the_house(read_plan(dxf(4, "L1", "").as_bytes(), &picked), from_the_walls_corner);

    assert_is_the_house(read(dxf(4, "L1", "")), from_the_walls_corner);
    for unit in [0, 6] {
        assert!(read(dxf(unit, "A-WALL", "")).unwrap_err().remedy().contains("12.0 m with `unit=mm`"));
    }
    assert!(read(dxf(4, "A-WALL", "0 INSERT 2 house")).unwrap_err().cause().contains("holds itself"));
    assert!(read(dxf(4, "A-WALL", "")[..700].to_owned()).unwrap_err().cause().contains("truncated"));
}

#[test]
fn a_drawing_that_cannot_be_a_plan_is_refused_or_doubted() {
    let cause = |text: &str| read_plan(text.as_bytes(), &wide()).unwrap_err().cause().to_owned();
    assert!(cause(&page("")).contains("empty") && cause(&page(CLUTTER)[..150]).contains("damaged"));
    for depth in [100, 100_000] {
        assert!(cause(&page(&format!("{}{FRAME}{}", "<g>".repeat(depth), "</g>".repeat(depth)))).contains("SVG"));
    }
    let house = page(&walls_in_svg(""));
    let at_width = |width: &str| read_plan(house.as_bytes(), &PlanOptions::new().width(width.parse().unwrap()));
    assert!(at_width("20cm").unwrap_err().cause().contains("no building's size"));
    assert!(at_width("3.5m").unwrap().warnings.concat().contains("check the scale"));
    let open_air = page(r#"<rect x="3" y="3" width="9" height="0.3"/>"#);
    assert!(read_plan(open_air.as_bytes(), &wide()).unwrap().warnings[0].contains("no floor"));
}

#[test]
fn a_partition_is_never_erased_without_a_word() {
    let warnings = |walls: &str, rest: &str| {
        read_plan(page(&(walls_in_svg(walls) + rest)).as_bytes(), &wide()).unwrap().warnings.concat()
    };
    let partition = |paint: &str| format!(r#"<path d="M4.3,7h3" {paint}/>"#);
    assert!(warnings("", &partition(r#"stroke="black" stroke-width="0.03""#)).contains("1 long thin line"));
    let floor = |walls: &str, rest: &str| {
        read_plan(page(&(walls_in_svg(walls) + rest)).as_bytes(), &wide()).unwrap().value.floor.area()
    };
    assert!(floor("", &partition(r##"stroke="#aaa" stroke-width="0.12""##)) < floor("", "") - 100);
    let on_its_own_layer = format!(r#"<g id="Partitions">{}</g>"#, partition(r#"stroke="black" stroke-width="0.1""#));
    assert!(floor(r#"id="Walls""#, &on_its_own_layer) < floor("", "") - 100);
}

#[test]
fn an_outer_wall_that_is_a_closed_rectangle_is_no_frame() {
    let doors_mid_wall = "M7 1v1m0 .9v3m0 .9v3m0 .9V13 M13 1v1m0 .9v3m0 .9v3m0 .9V13 \
                          M1 5h1m.9 0h5m.9 0h5m.9 0H19 M1 9h1m.9 0h5m.9 0h5m.9 0H19";
    let doors_at_the_outer_wall = "M7 2V12 M13 2V12 M2 7H18";
    let shelves = "M4 4H16 M4 7H16 M4 10H16";
    let core = "M6 5H14V9H8M7 9H6V5";
    let cases = [
        (doors_mid_wall, 0.2, 0.2),
        (doors_mid_wall, 0.01, 0.01),
        (doors_at_the_outer_wall, 0.1, 0.1),
        (shelves, 0.2, 0.4),
        (core, 0.3, 0.1),
    ];
    for (inner, outer_pen, inner_pen) in cases {
        let walls = format!(
            r#"<g fill="none" stroke="black"><path d="M1 1H19V13H1Z" stroke-width="{outer_pen}"/>
            <path d="{inner}" stroke-width="{inner_pen}"/></g>"#
        );
        let plan = read_plan(page(&walls).as_bytes(), &wide()).unwrap().value;
        let area = plan.floor.area() as f64 * plan.scale().unwrap().powi(2);
        assert!((180.0..216.0).contains(&area), "{area} within {inner}");
    }
}

#[test]
fn a_size_that_cannot_be_meant_is_refused() {
    let house = page(&walls_in_svg(""));
    let huge_cells = read_plan(house.as_bytes(), &PlanOptions { cell: "20".parse().ok(), ..wide() });
    assert!(huge_cells.unwrap_err().cause().contains("wider than a door"));
    let sizeless = house.replace(r#"width="200mm" height="140mm""#, "");
    let on_paper = PlanOptions { scale: Some(crate::format::Scale::Paper(100.0)), ..PlanOptions::new() };
    assert!(read_plan(sizeless.as_bytes(), &on_paper).unwrap_err().cause().contains("on paper"));
}

#[test]
fn far_coordinates_and_wide_pens_are_clipped() {
    let shapes = [
        r#"<path d="M-FAR,6.8H9v0.3H-FARz"/>"#,
        r#"<path d="M9,7H-FAR" stroke="black" stroke-width="0.3"/>"#,
        r#"<path d="M1,0.5HFAR" stroke="black" stroke-width="0.02" stroke-dasharray="0.2"/>"#,
        r#"<path d="M-FAR,-FARQFAR,-FAR FAR,FARL-FAR,FAR" fill="white"/>"#,
        r#"<path d="M9,7h0.3" stroke="black" stroke-width="FAR"/>"#,
    ];
    for shape in shapes {
        let floor = |far: &str| {
            let drawing = page(&(shape.replace("FAR", far) + &walls_in_svg("")));
            read_plan(drawing.as_bytes(), &wide()).unwrap().value.floor
        };
        let just_off_the_page = floor("40");
        assert!(floor("1e9") == just_off_the_page && floor("1e6") == just_off_the_page, "{shape}");
        assert!(floor("3e30").area() > 0, "{shape}");
    }
}

/// Each of so many forms draws the one before it twice, and the first has this `content`.
fn pdf_of_doubled_forms(content: &str, forms: usize) -> String {
    let mut pdf = "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
                   2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 560 400]>> endobj\n"
        .to_owned();
    let uses = |form: usize| format!("/Resources<</XObject<</F {form} 0 R>>>>");
    let last = 4 + forms;
    writeln!(pdf, "3 0 obj <</Type/Page/Parent 2 0 R/Contents {last} 0 R{}>> endobj", uses(last - 1)).unwrap();
    for form in 4..=last {
        let content = if form == 4 { content } else { "/F Do /F Do" };
        let keys = format!("/Subtype/Form/BBox[0 0 560 400]/Length {}{}", content.len(), uses((form - 1).max(4)));
        writeln!(pdf, "{form} 0 obj <<{keys}>> stream\n{content}\nendstream endobj").unwrap();
    }
    pdf + "trailer <</Root 1 0 R>>\n%%EOF\n"
}

#[test]
fn repeats_are_counted_before_they_are_expanded() {
    let cause = |text: &str| read_plan(text.as_bytes(), &wide()).unwrap_err().cause().to_owned();
    let doubled = |first: &str, times: usize| {
        let groups = (0..times).map(|n| format!(r##"<g id="a{}"><use href="#a{n}"/><use href="#a{n}"/></g>"##, n + 1));
        format!(r##"<defs>{first}{}</defs><use href="#a{times}"/>"##, groups.collect::<String>())
    };
    let squiggle = format!(r#"<path id="a0" stroke="black" d="M2 2{}"/>"#, " 1 1 2 1".repeat(5000));
    let marked = format!(r##"<marker id="m">{squiggle}</marker><g style="marker-mid: url(#m)">{squiggle}</g>"##);
    let inner = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, page(&doubled(&squiggle, 15)));
    let embedded = format!(r#"<image width="9" height="9" href="data:image/svg+xml;base64,{inner}"/>"#);
    for content in [doubled(&squiggle, 15), doubled(r#"<g id="a0"/>"#, 25), marked, embedded] {
        assert!(cause(&page(&content)).contains("past the limit"), "{}", &content[..60]);
    }
    for content in ["", "9 9 m 99 9 l S"] {
        assert!(cause(&pdf_of_doubled_forms(content, 40)).contains("past the limit"));
    }
    assert!(cause(&pdf_of_doubled_forms("", 70)).contains("deep"));
    let room = pdf_of_doubled_forms("6 w 100 100 300 200 re S", 4);
    assert!(read_plan(room.as_bytes(), &wide()).unwrap().value.floor.area() > 0);
}

#[test]
fn a_reading_ends_with_its_run() {
    let run = Run::new();
    run.cancel();
    for drawing in [page(&walls_in_svg("")), pdf_of_doubled_forms("9 9 m 99 9 l S", 2), dxf(4, "A-WALL", "")] {
        let read = crate::format::read_plan_within(drawing.as_bytes(), &wide(), &run);
        assert_eq!(read.err(), Some(crate::run::Stop::Cancelled.into()));
    }
}

#[test]
fn a_rectangle_is_read_by_its_sheet_and_a_guess_earns_a_warning() {
    const A4: [f64; 2] = [29.7, 21.0];
    const CROPPED: [f64; 2] = [20.0, 14.0];
    let small = "M10 8h6v3h-6Z";
    let gated = "M10 13H4V3H19V13H13";
    let core = "M9 10H6V4H14V10H9.9";
    let shelves = "M3 3H17M3 5H17M3 7H17M3 9H17M3 11H17";
    // The page, the rectangle's pen, the walls within it and their pen, the floor, and what a warning says was read.
    let cases = [
        (A4, 0.1, small, 0.1, 18.0, None),
        (A4, 0.07, gated, 0.07, 150.0, None),
        (A4, 0.2, gated, 0.2, 150.0, Some("taken for the page's frame")),
        (A4, 0.1, shelves, 0.1, 520.0, None),
        (A4, 0.2, core, 0.12, 520.0, Some("taken for the outer wall")),
        (CROPPED, 0.1, shelves, 0.4, 190.0, None),
        (CROPPED, 0.05, "M10 1.8L18.2 7L10 12.2L1.8 7Z", 0.2, 85.0, None),
        (CROPPED, 0.24, core, 0.2, 210.0, Some("taken for the outer wall")),
        (CROPPED, 0.1, core, 0.1, 210.0, Some("taken for the outer wall")),
        (A4, 0.2, core, 0.2, 45.0, Some("taken for the page's frame")),
    ];
    for ([width, height], outer_pen, inner, inner_pen, floor, warning) in cases {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"><g fill="none" stroke="black">
            <path d="M1 1H{}V{}H1Z" stroke-width="{outer_pen}"/><path d="{inner}" stroke-width="{inner_pen}"/></g></svg>"#,
            width - 1.0,
            height - 1.0
        );
        let options = PlanOptions::new().width(format!("{width}m").parse().unwrap());
        let Parsed { value: plan, warnings, .. } = read_plan(svg.as_bytes(), &options).unwrap();
        let area = plan.floor.area() as f64 * plan.scale().unwrap().powi(2);
        assert!((0.85 * floor..1.05 * floor).contains(&area), "{area} within {inner} on a page of {width} m");
        let said = warnings.concat();
        assert!(warning.map_or(!said.contains("taken for"), |words| said.contains(words)), "{inner}: {said}");
    }
}
