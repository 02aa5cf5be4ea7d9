//! Images, and files of other kinds, as plans.

use crate::cameras::{Lens, Plan};
use crate::format::testing::*;
use crate::format::*;
use crate::grid::Cell;
use crate::tiles::{Moves, Pieces};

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
            read_area(bytes, room()).err(),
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
