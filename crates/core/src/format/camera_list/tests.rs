use crate::cameras::{Camera, Lens, Plan};
use crate::format::testing::*;
use crate::format::*;
use crate::grid::Cell;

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
fn names_in_legacy_encodings_come_out_right() {
    let encodings = [
        (encoding_rs::WINDOWS_1252, &["Recepção", "Büro", "Entrée", "Größe", "Façade", "ÁREA TÉCNICA"][..]),
        (encoding_rs::EUC_KR, &["정문", "커피숖 입구 카메라"]),
        (encoding_rs::SHIFT_JIS, &["玄関カメラ"]),
        (encoding_rs::GBK, &["半球", "大门口摄像机"]),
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
