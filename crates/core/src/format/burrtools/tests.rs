use std::io::Write;

use super::*;
use crate::run::Run;

/// Two screws of opposite hands, which fill a cube only if neither is mirrored into the other.
const SCREWS: &str = r#"<?xml version="1.0"?>
<puzzle version="2"><gridType type="0"/><colors/>
<shapes>
<voxel x="2" y="2" z="2" type="0" name="Cube">########</voxel>
<voxel x="2" y="2" z="2" type="0" name="Left">###___#_</voxel>
<voxel x="2" y="2" z="2" type="0">###__#__</voxel>
<voxel x="3" y="1" z="1" type="0">#+#</voxel>
<voxel x="1" y="1" z="1" type="0">#</voxel>
</shapes>
<problems>
<problem name="Twins"><shapes><shape id="1" count="2"/></shapes><result id="0"/></problem>
<problem name="Hands"><shapes><shape id="1" count="1"/><shape id="2" count="1"/></shapes><result id="0"/></problem>
<problem name="Loose"><shapes><shape id="4" min="1" max="3"/></shapes><result id="3"/></problem>
</problems></puzzle>"#;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn refusal(bytes: &[u8], number: usize) -> String {
    read_burrtools(bytes, Some(number), Moves::All).unwrap_err().to_string()
}

#[test]
fn each_problem_is_read_with_its_hands_and_its_variable_voxels() {
    for bytes in [SCREWS.as_bytes(), &gzipped(SCREWS.as_bytes())] {
        assert!(is_burrtools(bytes));
        let count = |number| {
            let puzzle = read_burrtools(bytes, Some(number), Moves::All).unwrap().into_value();
            puzzle.count(&Run::new()).unwrap().to_u128().unwrap()
        };
        assert_eq!([1, 2, 3].map(count), [6, 0, 2]);
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    assert!(refusal(SCREWS.replace(r#"gridType type="0""#, r#"gridType type="2""#).as_bytes(), 1).contains("spheres"));
    assert!(refusal(SCREWS.replace("###___#_", "#1##___#_").as_bytes(), 1).contains("colour constraints"));
    assert!(refusal(SCREWS.as_bytes(), 4).contains("2 for 'Hands'"));
    assert!(refusal(SCREWS.replace("########", "#######").as_bytes(), 1).contains("has 7 voxels, at line 4"));
}

#[test]
fn a_damaged_or_enormous_file_is_refused() {
    let packed = gzipped(SCREWS.as_bytes());
    assert!(refusal(&packed[..packed.len() - 30], 1).contains("damaged"));
    assert!(refusal(format!("<puzzle>{}", "<a>".repeat(200_000)).as_bytes(), 1).contains("damaged"));
    let megabyte = gzipped(&vec![b' '; 1 << 20]);
    assert!(refusal(&[packed, megabyte.repeat(65)].concat(), 1).contains("limit of 64 MB"));
}
