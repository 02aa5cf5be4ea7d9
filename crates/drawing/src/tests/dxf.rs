//! DXF as its reference says, and as a damaged file has it.

use std::time::Duration;

use gridcover_base::Parsed;
use gridcover_base::run::{Error, Random, Run};

use crate::{Drawing, Format, Options, read_drawing};

/// A room of 12 by 8 m in single lines, with these further `entities`. Tags are given as words.
fn room(tables: &str, blocks: &str, entities: &str) -> String {
    format!(
        "0 SECTION 2 HEADER 9 $ACADVER 1 AC1015 9 $INSUNITS 70 6 0 ENDSEC \
         0 SECTION 2 TABLES 0 TABLE 2 LAYER {tables} 0 ENDTAB 0 ENDSEC 0 SECTION 2 BLOCKS {blocks} 0 ENDSEC \
         0 SECTION 2 ENTITIES 0 LWPOLYLINE 8 A-WALL 90 4 70 1 10 0 20 0 10 12 20 0 10 12 20 8 10 0 20 8 \
         {entities} 0 ENDSEC 0 EOF"
    )
}

fn read(words: &str, run: &Run) -> Result<Parsed<Drawing>, Error> {
    let text: String = words.split_whitespace().map(|word| format!("{word}\n")).collect();
    read_drawing(text.as_bytes(), Format::Dxf, &Options { cell: Some(0.1), ..Options::default() }, run)
}

fn rooms_in(words: &str) -> usize {
    let drawing = read(words, &Run::new()).unwrap().value;
    drawing.floor.without(&drawing.doors).into_regions().count()
}

/// Each is a partition from one side of the room to the other.
const PARTITIONS: [&str; 8] = [
    "0 LINE 8 A-WALL 10 6 20 0 11 6 21 8",
    "0 TRACE 8 A-WALL 10 6 20 0 11 6.2 21 0 12 6 22 8 13 6.2 23 8",
    "0 3DFACE 8 A-WALL 10 6 20 0 11 6.2 21 0 12 6.2 22 8 13 6 23 8",
    "0 LWPOLYLINE 8 A-WALL 90 2 10 6 20 0 40 0.1 41 0.4 10 6 20 8",
    "0 POLYLINE 8 A-WALL 66 1 0 VERTEX 10 6 20 0 42 0.2 0 VERTEX 10 6 20 8 0 SEQEND",
    "0 ARC 8 A-WALL 10 0 20 0 40 5 50 0 51 90",
    "0 SPLINE 8 A-WALL 71 1 40 0 40 0 40 1 40 1 10 6 20 0 10 7 20 8",
    "0 HATCH 8 A-WALL 2 SOLID 70 1 91 1 92 2 72 0 73 1 93 4 10 6 20 0 10 6.2 20 0 10 6.2 20 8 10 6 20 8 97 0 75 0",
];

#[test]
fn each_kind_of_entity_makes_a_wall() {
    assert_eq!(rooms_in(&room("", "", "")), 1);
    for partition in PARTITIONS {
        assert_eq!(rooms_in(&room("", "", partition)), 2, "{partition}");
    }
}

#[test]
fn a_layer_is_read_by_its_name_and_its_state() {
    let on_layer = |layer: &str| PARTITIONS[0].replace("A-WALL", layer);
    for layer in ["A-WALL-DEMOUNTABLE", "Wände", "MURS", r"\U+58C1", "S-COLS"] {
        assert_eq!(rooms_in(&room("", "", &on_layer(layer))), 2, "{layer}");
    }
    for layer in ["A-WALL-HEAD", "A-WALL-D", "A-FURN"] {
        assert_eq!(rooms_in(&room("", "", &on_layer(layer))), 1, "{layer}");
    }
    assert_eq!(rooms_in(&room("0 LAYER 2 WALLS2 70 1", "", &on_layer("WALLS2"))), 1, "it is frozen");
}

#[test]
fn a_stray_entity_is_left_out_and_what_is_unread_is_named() {
    let drawing = read(&room("", "", "0 LINE 8 A-WALL 10 9e5 20 9e5 11 900001 21 9e5"), &Run::new()).unwrap().value;
    assert_eq!((drawing.floor.rows(), drawing.floor.cols(), drawing.cell), (80, 120, 0.1));
    let unread = room("", "0 BLOCK 2 annexe 70 4 0 ENDBLK", "0 AEC_WALL 8 A-WALL 0 INSERT 8 0 2 annexe");
    let warnings = read(&unread, &Run::new()).unwrap().warnings.concat();
    assert!(warnings.contains("'AEC_WALL'") && warnings.contains("external reference 'annexe'"), "{warnings}");
}

/// Reads files in which a few values were changed, dropped or repeated. None may cause a panic, or outlast its limit.
fn fuzz(files: u64) {
    const VALUES: [&str; 14] =
        ["0", "-1", "1", "2", "7", "1e300", "-1e300", "1e-300", "nan", "inf", "32767", "2147483647", "1e7", "b"];
    let block = format!("0 BLOCK 2 b 10 0 20 0 {} 0 ENDBLK", PARTITIONS[4]);
    let others = r"0 INSERT 8 A-WALL 2 b 10 1 20 0 41 1 42 1 50 10 70 2 71 1 44 1 45 1 0 MTEXT 10 2 20 2 40 0.3 1 {\fA;a\Pb} \
        0 ELLIPSE 8 A-WALL 10 3 20 3 11 1 21 0 40 0.5 41 0 42 6 0 CIRCLE 8 A-DOOR 10 9 20 3 40 1 210 0 220 0 230 -1 \
        0 MLINE 8 A-WALL 40 1 71 1 72 2 73 2 11 3 21 0 12 0 22 1 13 1 23 0 74 2 41 0.1 41 0 75 0 74 2 41 0 41 0 75 0 \
        11 3 21 8 12 0 22 1 13 1 23 0 74 2 41 0.1 41 0 75 0 74 2 41 0 41 0 75 0 \
        0 HATCH 8 A-WALL 70 0 91 1 92 0 93 3 72 1 10 1 20 1 11 2 21 1 72 2 10 2 20 2 40 1 50 0 51 90 73 1 \
        72 4 94 1 95 4 96 2 40 0 40 0 40 1 40 1 10 2 20 3 10 1 20 1 97 0 75 0";
    let whole = room("0 LAYER 2 A-WALL 70 0 62 7", &block, &(PARTITIONS.join(" ") + " " + &others.replace("\\\n", "")));
    let words: Vec<&str> = whole.split_whitespace().collect();
    assert!(read(&whole, &Run::new()).is_ok());
    for file in 0..files {
        let mut random = Random::new(gridcover_base::seeds::seed(), file);
        let mut tags = words.as_chunks::<2>().0.to_vec();
        for _ in 0..random.between(1, 6) {
            let place = random.below(tags.len());
            match random.below(4) {
                0 => _ = tags.remove(place),
                1 => tags.insert(place, random.pick(&tags)),
                _ => tags[place][1] = random.pick(&VALUES),
            }
        }
        let text = tags.as_flattened().join(" ");
        let outcome = read(&text, &Run::new().time_limit(Duration::from_secs(120)));
        assert!(matches!(outcome, Ok(_) | Err(Error::Input(_))), "{text}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    fuzz(20);
}

#[test]
#[ignore = "it takes some minutes"]
fn thousands_of_damaged_files_are_read_or_refused() {
    fuzz(3000);
}
