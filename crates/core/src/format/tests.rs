//! What must hold for every reader.

use super::testing::*;
use super::*;
use crate::cameras::Lens;
use crate::grid::Cell;
use crate::run::{InputError, Random};
use crate::testing::seeds;
use crate::tiles::{Moves, Pieces};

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
        .chain([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)])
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
        (
            read_piece_list(&"X".repeat(crate::tiles::MAX_PIECE_CELLS + 1), Pieces::new(Moves::All)).unwrap_err(),
            (1, 1),
            "limit",
        ),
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
    for seed in seeds(2000) {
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
    assert!(accepted > 150, "the mutations should leave some files readable");
}
