use crate::format::testing::*;
use crate::format::*;
use crate::grid::Cell;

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
