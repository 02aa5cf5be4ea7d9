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
    let on_grid = |number: u8| SCREWS.replace(r#"gridType type="0""#, &format!(r#"gridType type="{number}""#));
    assert!(refusal(on_grid(3).as_bytes(), 1).contains("rhombic tetrahedra"));
    assert!(refusal(on_grid(2).as_bytes(), 1).contains("'Left' has a voxel at x 1, y 0, z 0, which is off the grid"));
    assert!(refusal(SCREWS.replace("###___#_", "#300##___#_").as_bytes(), 1).contains("'Left' has a colour past"));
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

/// A file of one problem. Its first shape is the result, and each other one is a piece with one copy.
fn file(grid: u8, shapes: &[([usize; 3], &str)], rest: &str) -> Parsed<Puzzle> {
    let voxel =
        |([x, y, z], voxels): &([usize; 3], &str)| format!(r#"<voxel x="{x}" y="{y}" z="{z}">{voxels}</voxel>"#);
    let entries = String::from_iter((1..shapes.len()).map(|id| format!(r#"<shape id="{id}" count="1"/>"#)));
    let shapes = String::from_iter(shapes.iter().map(voxel));
    let xml = format!(
        r#"<puzzle><gridType type="{grid}"/><shapes>{shapes}</shapes><problems><problem><shapes>{entries}</shapes><result id="0"/>{rest}</problem></problems></puzzle>"#
    );
    read_burrtools(xml.as_bytes(), None, Moves::All).unwrap()
}

fn count(parsed: &Parsed<Puzzle>) -> u128 {
    parsed.value.count(&Run::new()).unwrap().to_u128().unwrap()
}

#[test]
fn a_pair_lets_one_colour_of_a_piece_lie_on_one_of_the_result() {
    let shapes = [([2, 1, 1], "#1#2"), ([1, 1, 1], "#1"), ([1, 1, 1], "#")];
    assert_eq!(count(&file(0, &shapes, r#"<bitmap><pair piece="0" result="1"/></bitmap>"#)), 1);
    let reversed = file(0, &shapes, r#"<bitmap><pair piece="1" result="0"/></bitmap>"#);
    assert_eq!(count(&reversed), 0);
    let warnings = Vec::from_iter(reversed.warnings.with_kinds().map(|(_, warning)| warning));
    assert!(warnings[0].contains("the colour 1 of 'S2'") && warnings[1].contains("'S2' fits nowhere"), "{warnings:?}");
}

#[test]
fn prisms_and_spheres_have_the_neighbours_that_burrtools_gives_them() {
    // A prism with an odd x + y touches the one above it, and one with an even sum does not.
    let domino = ([2, 1, 1], "##");
    assert_eq!(count(&file(1, &[([2, 2, 1], "_#_#"), domino], "")), 1);
    assert_eq!(count(&file(1, &[([2, 2, 1], "#_#_"), domino], "")), 0);
    // Spheres three steps apart in a row are as far apart as these two, which only a twist of the piece shows.
    let far_pair = ([4, 4, 1], "#______________#");
    assert_eq!(count(&file(2, &[([5, 2, 2], "#__________________#"), far_pair], "")), 1);
}
