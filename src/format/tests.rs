use super::*;
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::{Cell, Grid};
use crate::run::{InputError, Random};
use crate::tiles::{Copies, Moves, Pieces};

const TOWERS: &str = "3 5\nT...n\n.#...\nn..T.\n";
const RAYS: &str = "3 4\n0 0 6 0\n0 2 0 0\n1 0 0 5\n";
const BOARD: &str = "3 7\n#.....#\n#.....#\n##..###\n";
const YAML: &str =
    "image: a.pgm\nresolution: 0.5\norigin: [1.0, 2.0, 0.0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.@GT\nSOW.\n";
const CAMERAS: &str = "name,x,y,heading,fov,range,fixed\nhall,0.25,1.25,100,70,2.5,yes\n";
const PIECES: &str = "hook:2\nXXX\nX..\n\ndomino:0-3\n";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// The ways that any text file gets saved.
fn savings(clean: &str) -> Vec<Vec<u8>> {
    let texts = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
        format!("```text\n{clean}```\n"),
        format!("\n\n{}\n", clean.replace('\n', " \t\n")),
    ];
    let marked = format!("\u{feff}{clean}");
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), utf16(clean, u16::to_le_bytes)])
        .collect()
}

fn grid_forms(clean: &str) -> Vec<Vec<u8>> {
    let (size, rows) = clean.split_once('\n').unwrap();
    let separated = |separator: &str| -> String {
        rows.lines()
            .map(|row| row.replace(' ', "").chars().map(String::from).collect::<Vec<_>>().join(separator) + "\n")
            .collect()
    };
    let texts = [
        clean.replace('\n', "\n\n  "),
        rows.to_owned(),
        clean.replace('\n', " "),
        format!("{size}\n{}", rows.replace('\n', " ")),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{3000}"),
        clean.replace("...", "…"),
        clean.replace('T', "t").replace('n', "N"),
        format!("# level one\nSample input 1\n{clean}"),
        format!("예제 입력 1\n{rows}"),
        format!("{},,,\n{}", size.replace(' ', ","), separated(",")),
        separated(";"),
        separated("\t"),
        separated(""),
    ];
    let korean = encoding_rs::EUC_KR.encode(&format!("예제 입력 1\n{clean}")).0.into_owned();
    texts.map(String::into_bytes).into_iter().chain([korean]).chain(savings(clean)).collect()
}

fn assert_all_read_alike<T: PartialEq + std::fmt::Debug>(
    clean: &str,
    forms: Vec<Vec<u8>>,
    read: impl Fn(&[u8]) -> Result<Parsed<T>, InputError>,
) {
    let expected = read(clean.as_bytes()).unwrap().into_value();
    for form in forms {
        assert_eq!(read(&form).map(Parsed::into_value).as_ref(), Ok(&expected), "{:?}", String::from_utf8_lossy(&form));
    }
}

fn room() -> Plan {
    Plan::from_fn(8, 10, |cell| cell.col() != 5).unwrap().with_scale(0.5).unwrap()
}

#[test]
fn every_saved_form_reads_like_the_clean_file() {
    assert_all_read_alike(TOWERS, grid_forms(TOWERS), read_towers);
    assert_all_read_alike(RAYS, grid_forms(RAYS), read_ray_map);
    assert_all_read_alike(BOARD, grid_forms(BOARD), read_board);
    let cases = format!("2\n{BOARD}1 2\n..\n");
    assert_all_read_alike(
        &cases,
        [savings(&cases), vec![cases.replace('\n', " ").into_bytes(), format!("Sample\n{cases}").into_bytes()]]
            .concat(),
        read_boards,
    );
    assert_all_read_alike(MOVING_AI, savings(MOVING_AI), |bytes| read_plan(bytes, &PlanOptions::new()));
    assert_all_read_alike(YAML, savings(YAML), |bytes| RosMap::read(bytes)?.plan(b"P2 1 1 255 254\n"));
    assert_all_read_alike(PIECES, savings(PIECES), |bytes| read_pieces_file(bytes, Pieces::new(Moves::All)));

    let spreadsheets = [
        "Site survey\n\nName;X;Y;Heading;FOV;Range;Fixed;Notes\nhall;0,25;1,25;100;70;2,5;TRUE;new\n;;;;;;;\n",
        "sep=;\nfixed;range (cm);fov (deg);heading;y_m;x_m;name\n1;250;70°;100,0;1.25;0.25;\"hall\"\n",
        "name\trow\tcol\tx\ty\theading\tfov\trange\tfixed\nhall\t5\t0\t9\t9\t-260\t70\t5cells\tyes\n",
        "name,x,y,\"heading\n(deg)\",fov,\"range\r\n(cm)\",fixed\nhall,0.25,1.25,100,70,250,yes\n",
        "name;x;y;heading;fov;range (cm);fixed\nhall;0,250;1,250;100;70;250,000;yes\n",
        "name  row  col  heading  fov  range  fixed\nhall  ５．０  0    100      70   2.5m   y\n",
    ];
    let forms = [savings(CAMERAS), spreadsheets.map(|text| text.as_bytes().to_vec()).to_vec()].concat();
    assert_all_read_alike(CAMERAS, forms, |bytes| read_cameras(bytes, &room(), Lens::default()));
}

#[test]
fn what_is_ambiguous_is_refused_at_its_place() {
    let board = |text: &str| read_board(text.as_bytes()).unwrap_err();
    let rays = |text: &str| read_ray_map(text.as_bytes()).unwrap_err();
    let cameras = |text: &str| read_cameras(text.as_bytes(), &room(), Lens::default()).unwrap_err();
    let pieces = |text: &str| read_pieces_file(text.as_bytes(), Pieces::new(Moves::All)).unwrap_err();
    let refusals = [
        (board("...\n..\n"), (2, 3), "2 cells"),
        (board("...\n ...\n"), (2, 1), "indented"),
        (board("2 3\n...\n...\n...\n"), (4, 1), "too many"),
        (board("3 3\n...\n...\n"), (1, 1), "only 2"),
        (board("XXX.\n....\n"), (1, 1), "'X'"),
        (board("99999 99999\n.\n"), (1, 1), "limit"),
        (board("2 3 ... .."), (1, 9), "2 rows of 3"),
        (rays("0 10 0\n0 0 0 0\n"), (1, 3), "several cells"),
        (rays("0,,0,0\n0,0,0\n"), (1, 3), "empty"),
        (rays("0 7 0\n0 0 0\n"), (1, 3), "'7'"),
        (cameras("name,row,col\r\n\r\ndoor,2,5\r\n"), (3, 6), "'door' is in a wall"),
        (cameras("row,col\n-1,2\n"), (2, 1), "off the plan"),
        (cameras("x,y\n0,25,1,25\n"), (2, 1), "4 values"),
        (cameras("row,col,fov\n1,1,400\n"), (2, 5), "field of view"),
        (cameras("row,col,fixed\n1,1,yes\n"), (2, 1), "no heading"),
        (cameras("row,col,name\n1,1,\"a\n2,2,b\n"), (2, 1), "never closed"),
        (cameras("row,col,range (mm)\n1,1,\"3,500\"\n"), (2, 6), "ambiguous"),
        (cameras("row;col;range (mm)\n1;1;3.500\n"), (2, 5), "ambiguous"),
        (cameras("x (cm)\ty (cm)\n25\t1,250\n"), (2, 4), "ambiguous"),
        (cameras("row,col,range\n1,1,1.200 cm\n"), (2, 5), "ambiguous"),
        (cameras("row,col,\"name\n1,1,a\n"), (1, 1), "never closed"),
        (cameras("1,1\n"), (1, 1), "no header"),
        (pieces("domino\n\nhook\nXXX\n X\n"), (5, 1), "unclear"),
        (pieces("hook\nXXXO\n"), (2, 4), "'O'"),
        (pieces("dominos\n"), (1, 1), "unknown piece"),
        (read_piece_list("L3,T4:2-1", Pieces::new(Moves::All)).unwrap_err(), (1, 7), "copies"),
        (read_piece_list(&"X".repeat(65), Pieces::new(Moves::All)).unwrap_err(), (1, 1), "limit"),
        (RosMap::read(YAML.replace("0.5", "-1").as_bytes()).unwrap_err(), (2, 13), "resolution"),
    ];
    for (error, (line, column), mention) in refusals {
        assert!(
            error.cause().contains(mention) && (error.line(), error.column()) == (Some(line), Some(column)),
            "{error}"
        );
    }
    assert_eq!(cameras("row,col\n2,5\n").remedy(), "the nearest floor is at row,col = 2,4 (x,y = 2.250,2.750)");
}

#[test]
fn pieces_merge_under_the_first_name() {
    let listed = |list, moves| {
        let pieces = read_piece_list(list, Pieces::new(moves)).unwrap();
        pieces.iter().map(|piece| (piece.name().to_owned(), piece.copies())).collect::<Vec<_>>()
    };
    assert_eq!(listed("j4:2, L4:0-1", Moves::All), [("J4".to_owned(), Copies::between(2, 3).unwrap())]);
    assert_eq!(
        listed("#../###:1,X.X", Moves::Rotate),
        [("J4".to_owned(), Copies::exactly(1)), ("X.X".to_owned(), Copies::UNLIMITED)]
    );
}

#[test]
fn written_cameras_read_back_and_their_names_stay_text() {
    let names = ["=HYPERLINK(\"x\")", "'=already", "'plain", "-1", "a,b;c", "two\nlines", "정문", "#1"];
    let lens = |index: usize| Lens::new(33.3, [None, Some(7.0), Some(10.0 / 3.0)][index % 3]).unwrap();
    let camera = |(index, name): (usize, &&str)| {
        Camera::new(Cell::new(index, 1), lens(index)).named(name).facing(360.0 / 7.0).fixed(index == 2)
    };
    let cameras: Vec<Camera> = names.iter().enumerate().map(camera).collect();
    for plan in [room(), Plan::from_fn(8, 3, |_| true).unwrap()] {
        let written = write_cameras(&cameras, &plan);
        assert!(written.lines().all(|line| !line.trim_start_matches('"').starts_with(['=', '-'])), "{written}");
        assert_eq!(
            read_cameras(written.as_bytes(), &plan, Lens::new(10.0, Some(1.0)).unwrap()).unwrap().into_value(),
            cameras
        );
    }
}

#[test]
fn a_ros_map_follows_its_thresholds_mode_and_pose() {
    let read = |yaml: String| RosMap::read(yaml.as_bytes()).unwrap().plan(b"P2 4 1 255 0 100 205 254\n").unwrap();
    let floor = |yaml| read(yaml).into_value().floor.values().to_vec();
    assert_eq!(floor(YAML.to_owned()), [false, false, false, true]);
    assert_eq!(floor(YAML.replace("negate: 0", "negate: true")), [true, false, false, false]);
    assert_eq!(floor(format!("{YAML}mode: raw\n")), [true, false, false, false]);
    assert!(read(YAML.replace("0.196", "0.25")).notes()[0].contains("unknown grey"));

    let turned = read(YAML.replace("0.0]", "1.5707963267948966]")).into_value();
    let (x, y) = turned.position(Cell::new(0, 3)).unwrap();
    assert!((x - 0.75).abs() < 1e-9 && (y - 3.75).abs() < 1e-9 && turned.cell_at(x, y) == Some(Cell::new(0, 3)));
}

fn pgm(dark: &Grid<bool>) -> Vec<u8> {
    format!("P5 {} {} 255\n", dark.cols(), dark.rows())
        .into_bytes()
        .into_iter()
        .chain(dark.values().iter().map(|&dark| if dark { 0 } else { 255 }))
        .collect()
}

/// A room of 34 x 34 inside walls of 3, with a thin desk in it and a thin ring outside. `door` fills a gap in its wall.
fn drawing(door: impl Fn(Cell) -> bool) -> Vec<u8> {
    let within =
        |cell: Cell, low: usize, high: usize| (low..high).contains(&cell.row()) && (low..high).contains(&cell.col());
    let ring = |cell, low, high, thickness| within(cell, low, high) && !within(cell, low + thickness, high - thickness);
    let is_doorway = |cell: Cell| cell.row() < 13 && (28..34).contains(&cell.col());
    pgm(&Grid::from_fn(60, 60, |cell| {
        (ring(cell, 10, 50, 3) && (!is_doorway(cell) || door(cell))) || ring(cell, 20, 30, 1) || ring(cell, 52, 57, 1)
    }))
}

#[test]
fn a_drawing_is_cleaned() {
    let read = |image: &[u8], options: PlanOptions| {
        read_plan(image, &options).map(|plan| (plan.value.floor.count(|is_floor| is_floor), plan.notes.join("\n")))
    };
    let erasing = || PlanOptions::new().min_wall("3cells".parse().unwrap());
    let (floor, notes) = read(&drawing(|_| true), PlanOptions::new()).unwrap();
    assert!(floor == 34 * 34 - 36 + 9 && notes.contains("dropped") && notes.contains("`min_wall="), "{floor} {notes}");
    assert_eq!(read(&drawing(|_| true), erasing()).unwrap().0, 34 * 34);
    assert_eq!(read(&drawing(|_| true), PlanOptions::new().inside(Cell::new(40, 40))).unwrap().0, 34 * 34 - 36);
    assert_eq!(read(&drawing(|_| true), erasing().keep_outside(true)).unwrap().0, 60 * 60 - (40 * 40 - 34 * 34));
    assert_eq!(
        read(&drawing(|cell| cell.row() == 10), erasing()).unwrap().0,
        34 * 34 + 3 * 6,
        "a thin front door still closes the room"
    );
    assert!(read(&drawing(|_| false), PlanOptions::new()).unwrap().1.contains("open door"));
    assert!(
        read(&drawing(|_| true), PlanOptions::new().min_wall("3".parse().unwrap()))
            .unwrap_err()
            .cause()
            .contains("no scale")
    );
}

fn encoded(format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::load_from_memory(&drawing(|_| true)).unwrap().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_damaged_or_lying_image_is_refused() {
    let cause = |bytes: &[u8]| read_plan(bytes, &PlanOptions::new()).unwrap_err().cause().to_owned();
    let formats = [image::ImageFormat::Png, image::ImageFormat::Jpeg, image::ImageFormat::Bmp];
    for whole in formats.map(encoded).into_iter().chain([drawing(|_| true)]) {
        assert!(
            read_plan(&whole, &PlanOptions::new()).is_ok()
                && cause(&whole[..whole.len() * 2 / 3]).contains("truncated")
        );
    }
    assert!(cause(b"P5 100000 100000 255\n").contains("limit"));
    assert!(cause(b"P5 16000 16000 255\n").contains("cannot hold"));
}

#[test]
fn no_reader_panics_on_mutated_or_arbitrary_bytes() {
    let texts = [
        TOWERS,
        RAYS,
        BOARD,
        "2\n1 2\n..\n2 1\n.\n#\n",
        YAML,
        MOVING_AI,
        CAMERAS,
        PIECES,
        "L3,T4:0-2,XXX/X..,trominoes:1",
    ];
    let images = [
        b"P2 3 3 255 0 0 0 0 255 0 0 0 0\n".to_vec(),
        encoded(image::ImageFormat::Png),
        encoded(image::ImageFormat::Jpeg),
    ];
    let samples: Vec<Vec<u8>> = texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(images).collect();
    let splices = [
        "\n",
        "\r",
        " ",
        ",",
        "\"",
        ":",
        "-",
        "…",
        "\u{feff}",
        "가",
        "0",
        "99999999999999999999999",
        "1e308",
        "nan",
        "[",
        "{",
        "&a ",
        "*a",
        "/",
        "\0",
    ];
    let plan = room();
    let mut accepted = 0;
    for seed in 0..4000 {
        let random = &mut Random::new(seed, 0);
        let mut bytes = if seed % 10 == 0 {
            Vec::from_iter((0..random.below(60)).map(|_| random.bits() as u8))
        } else {
            samples[random.below(samples.len())].clone()
        };
        for _ in 0..random.between(1, 4) {
            let start = random.below(bytes.len() + 1);
            let end = bytes.len().min(start + random.pick(&[0, 0, 1, 1, 5, 500]));
            let insert = if random.percent(25) {
                vec![random.bits() as u8]
            } else {
                random.pick(&splices).as_bytes().repeat(random.below(3))
            };
            bytes.splice(start..end, insert);
        }
        let options = if seed % 2 == 0 {
            PlanOptions::new()
        } else {
            PlanOptions::new().min_wall("2cells".parse().unwrap()).inside(Cell::new(1, 1))
        };
        let problem = random.pick(&[
            crate::judge::Problem::Towers,
            crate::judge::Problem::Cctv,
            crate::judge::Problem::Boardcover,
        ]);
        let errors = [
            read_towers(&bytes).err(),
            read_ray_map(&bytes).err(),
            read_board(&bytes).err(),
            read_boards(&bytes).err(),
            read_plan(&bytes, &options).err(),
            read_area(&bytes, plan.clone()).err(),
            RosMap::read(&bytes).err(),
            read_cameras(&bytes, &plan, Lens::default()).err(),
            read_sites(&bytes, &plan).err(),
            read_pieces_file(&bytes, Pieces::new(Moves::All)).err(),
            read_piece_list(&String::from_utf8_lossy(&bytes), Pieces::new(Moves::Rotate)).err(),
        ];
        accepted +=
            errors.iter().filter(|error| error.is_none()).count() + usize::from(problem.validate(&bytes).is_ok());
        assert!(
            errors
                .iter()
                .flatten()
                .all(|error| !error.to_string().contains(char::is_control) && !error.remedy().is_empty()),
            "seed {seed}"
        );
    }
    assert!(accepted > 300, "the mutations should leave some files readable");
}

#[test]
fn names_in_legacy_encodings_come_out_right() {
    let western = ["Recepção", "Büro", "Entrée", "Größe", "Baño", "m²", "Façade", "Gång", "SALÃO", "ÁREA TÉCNICA"];
    let korean = ["정문", "복도", "사무실", "문", "1층 로비", "커피숖 입구 카메라"];
    let encodings = [
        (encoding_rs::WINDOWS_1252, &western[..]),
        (encoding_rs::EUC_KR, &korean),
        (encoding_rs::SHIFT_JIS, &["玄関カメラ"]),
    ];
    for (encoding, names) in encodings {
        for name in names {
            let text = format!("name,row,col\n{name},0,0\n");
            let parsed = read_cameras(&encoding.encode(&text).0, &room(), Lens::default()).unwrap();
            assert!(parsed.notes()[0].contains(encoding.name()), "{name}");
            assert_eq!(parsed.into_value()[0].name(), *name);
        }
    }
    for text in [RAYS.replace(' ', "\u{a0}"), "#…#\n..…\n".to_owned()] {
        assert_eq!(read_ray_map(&encoding_rs::WINDOWS_1252.encode(&text).0), read_ray_map(text.as_bytes()));
    }
}

#[test]
fn a_written_list_is_marked_as_utf8_only_if_it_needs_to_be() {
    let written = |name| write_cameras(&[Camera::new(Cell::new(0, 0), Lens::default()).named(name)], &room());
    assert!(written("Recepção").starts_with("\u{feff}name,") && written("hall").starts_with("name,"));
}

#[test]
fn three_decimals_read_as_decimals_where_thousands_make_no_sense() {
    let range =
        |text: &str| read_cameras(text.as_bytes(), &room(), Lens::default()).unwrap().into_value()[0].lens().range();
    assert_eq!(range("row,col,range\n0,0,3.125m\n"), Some(6.25));
    assert_eq!(range("row,col,range\n0,0,3.125cells\n"), Some(3.125));
    assert_eq!(range("row;col;range\n0;0;3,125\n"), Some(6.25));
    for (text, cause) in
        [("row;col;heading;range (mm)\n0;0;22,5;3,500\n", "ambiguous"), ("row (m),col (m)\n1,1\n", "counts cells")]
    {
        assert!(read_cameras(text.as_bytes(), &room(), Lens::default()).unwrap_err().cause().contains(cause), "{text}");
    }
    assert!(
        "3,500mm".parse::<Length>().unwrap_err().cause().contains("ambiguous") && "3.500m".parse::<Length>().is_ok()
    );
}

#[test]
fn a_ros_yaml_reads_in_any_of_yamls_spellings() {
    let forms = [
        YAML.replace("negate: 0", "negate: off"),
        YAML.replace("0.0]", "-nan]"),
        YAML.replace("[1.0, 2.0, 0.0]", "[1.0, 2.0, &zero 0]").replace("negate: 0", "negate: *zero"),
        YAML.replace("[1.0, 2.0, 0.0]", "\n  - 1\n  - 2\n  - 0"),
        YAML.replace("resolution: 0.5", "Resolution:\t0,5\nsensors: {lidar: [1, 2]}"),
        format!("# {}\n---\n{YAML}", "about this map ".repeat(600)),
        format!("{{{}}}", YAML.trim_end().replace('\n', ", ")),
        format!("{{{}}}", YAML.trim_end().replace('\n', ", ").replace("negate", "Negate").replace("origin", "Origin")),
        YAML.replace("resolution: 0.5", "resolution: !!float 0.5").replace("negate: 0", "negate: !!int 0"),
        format!("{YAML}noise: .nan\nNoise: 2\n"),
        format!("{YAML}---\n- another document\n"),
    ];
    for form in forms {
        assert_eq!(PlanFormat::of(form.as_bytes()), PlanFormat::Ros, "{form}");
        assert_eq!(RosMap::read(form.as_bytes()), RosMap::read(YAML.as_bytes()), "{form}");
    }
    assert_eq!(RosMap::read(format!("{YAML}negate: 1\n").as_bytes()).unwrap_err().line(), Some(7));
}

#[test]
fn a_ros_map_goes_by_luma_and_includes_its_threshold() {
    let floor = |yaml: &str, image: &[u8]| {
        RosMap::read(yaml.as_bytes()).unwrap().plan(image).unwrap().value.floor.values().to_vec()
    };
    // Yellow and magenta have the same mean, but only yellow is light.
    assert_eq!(floor(YAML, b"P3 2 1 255 255 255 0 255 0 255\n"), [true, false]);
    assert_eq!(floor(&YAML.replace("0.196", "0"), b"P2 2 1 255 255 254\n"), [true, false]);
    assert_eq!(floor(&YAML.replace("0.196", "0.2"), b"P2 2 1 255 204 203\n"), [true, false]);
}

#[test]
fn a_photograph_is_turned_as_it_says_and_may_have_a_video_after_it() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::GrayImage::from_pixel(16, 8, image::Luma([255])).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let jpeg = jpeg.into_inner();
    let turned_a_quarter = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let photo = [&jpeg[..2], turned_a_quarter, &jpeg[2..], b"\0\0\0\x18ftypmp42\xff\xda\0\0"].concat();
    assert_eq!(read_plan(&photo, &PlanOptions::new().keep_outside(true)).unwrap().into_value().rows(), 16);
    assert_eq!(RosMap::read(YAML.as_bytes()).unwrap().plan(&photo).unwrap().into_value().rows(), 8);
}

#[test]
fn a_file_of_another_kind_is_named() {
    let files: [(&[u8], &str); 7] = [
        (b"%PDF-1.7\n1 0 obj\n", "a PDF"),
        (b"GIF89a\x01\0\x01\0\0\0\0", "a GIF"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "a ZIP"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "a GZ"),
        (b"<?xml version=\"1.0\"?>\n<svg width=\"3\"></svg>\n", "an SVG"),
        (b"  0\nSECTION\n  2\nHEADER\n", "a DXF"),
        (b"{\\rtf1\\ansi ...}", "an RTF"),
    ];
    for (bytes, kind) in files {
        let errors = [
            read_plan(bytes, &PlanOptions::new()).err(),
            read_board(bytes).err(),
            read_towers(bytes).err(),
            read_cameras(bytes, &room(), Lens::default()).err(),
            read_pieces_file(bytes, Pieces::new(Moves::All)).err(),
        ];
        assert!(
            errors.iter().all(|error| error.as_ref().is_some_and(|error| error.cause().contains(kind))),
            "{errors:?}"
        );
    }
    assert!(read_board(b"BMW works\n..?\n").unwrap_err().cause().contains("unknown character"));
}

#[test]
fn a_reading_that_looks_wrong_earns_a_warning() {
    let warnings = |bytes: &[u8]| read_plan(bytes, &PlanOptions::new()).unwrap().warnings.join("\n");
    assert!(warnings(b"###\n").contains("no floor") && warnings(b"P2 2 1 255 205 205\n").contains("no floor"));
    assert!(warnings(&drawing(|_| false)).contains("`inside="));
    assert_eq!(warnings(&drawing(|_| true)), "");
    assert!(RosMap::read(YAML.as_bytes()).unwrap().plan(b"P2 1 1 255 205\n").unwrap().warnings[0].contains("no floor"));
    assert!(read_area(b"###", Plan::from_fn(1, 3, |_| true).unwrap()).unwrap().warnings[0].contains("no floor"));
    let cameras = read_cameras(b"row,col,range (km)\n0,0,1\n", &room(), Lens::default()).unwrap();
    assert!(cameras.warnings[0].contains("'range (km)'"));

    let notes = |text: &str| read_board(text.as_bytes()).unwrap().notes.join("\n");
    assert!(notes("6 2\n..\n..\n\n..\n.#\n\n..\n..\n\n").contains("3 equal blocks"));
    for flat in ["..\n\n..\n\n..\n", "2 2\n\n..\n..\n", "..\n\n..\n..\n"] {
        assert_eq!(notes(flat), "");
    }
}
