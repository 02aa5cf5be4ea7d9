//! Each recheck is shown a true claim, and then false ones.

use super::*;
use crate::format::read_towers;
use crate::grid::{Cell, Grid};
use crate::run::{Outcome, Random, Run};
use crate::towers::conflict::Step;
use crate::towers::tests::crossing_map;
use crate::towers::{Conflict, Ground, Map};

#[test]
fn the_recheck_names_each_kind_of_breach() {
    let map = read_towers(b"T.T\nn..").unwrap().into_value();
    let recheck =
        |symbols: &[u8]| survivors(&map, &Grid::new(2, 3, symbols.to_vec())).map_err(|breach| breach.to_string());
    assert_eq!(recheck(b"1.2n.."), Ok(vec![]));
    assert_eq!(recheck(b"4.2n.."), Ok(vec![Cell::new(1, 0)]));
    assert_eq!(
        recheck(b"1.1n..").unwrap_err(),
        "the tower at row 1, column 3 fires left and hits the tower at row 1, column 1"
    );
    assert_eq!(recheck(b"1.Tn..").unwrap_err(), "the tower at row 1, column 3 has no digit from 1 to 4");
    assert_eq!(recheck(b"1.2...").unwrap_err(), "the map was changed at row 2, column 1");
}

fn conflicts() -> Vec<(Map, Conflict)> {
    let drawn = ["TTT", "T.n.T", "n#T", "nTn", "...#./nT.n./...../.#.T./...n."];
    let mut maps = drawn.map(|rows| read_towers(rows.replace('/', "\n").as_bytes()).unwrap().into_value()).to_vec();
    // Towers on rows and columns of their own, among clones: no shot is forced, so the reasoning needs two cases.
    let needs_cases = |map: &Map| match map.aim(&Run::new()).unwrap() {
        Outcome::Infeasible(conflict) => matches!(conflict.steps[0], Step::Suppose(_)),
        Outcome::Solved(_) => false,
    };
    maps.extend(crate::testing::seeds(100_000).map(|seed| crossing_map(&mut Random::new(seed, 0))).find(needs_cases));
    let with_conflict = |map: Map| match map.aim(&Run::new()).unwrap() {
        Outcome::Infeasible(conflict) => (map, conflict),
        Outcome::Solved(aiming) => panic!("there is an aiming:\n{aiming}"),
    };
    maps.into_iter().map(with_conflict).collect()
}

#[test]
fn a_conflict_with_a_step_missing_is_refused() {
    let conflicts = conflicts();
    assert!(conflicts.iter().any(|(_, conflict)| matches!(conflict.steps[0], Step::Suppose(_))));
    for (map, conflict) in conflicts {
        assert_eq!(recheck_conflict(&map, &conflict), Ok(()));
        for missing in 0..conflict.steps.len() {
            let mut steps = conflict.steps.clone();
            steps.remove(missing);
            assert!(recheck_conflict(&map, &Conflict::new(steps)).is_err(), "step {missing} of\n{conflict}");
        }
    }
}

#[test]
fn a_conflict_is_refused_on_any_similar_map_that_has_an_aiming() {
    let mut refused = 0;
    for (map, conflict) in conflicts() {
        for cell in map.grid.find(|_| true) {
            for ground in [Ground::Floor, Ground::Wall, Ground::Tower] {
                let mut changed = map.clone();
                changed.grid[cell] = ground;
                if changed.aim(&Run::new()).unwrap().solved().is_some() {
                    assert!(recheck_conflict(&changed, &conflict).is_err(), "{ground:?} at {cell}:\n{conflict}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 20);
}

#[test]
fn one_case_told_twice_is_no_conflict() {
    let (map, conflict) = conflicts().pop().unwrap();
    let second = conflict.steps.iter().rposition(|step| matches!(step, Step::Suppose(_))).unwrap();
    let first_case = &conflict.steps[..second];
    for steps in [first_case.to_vec(), [first_case, first_case].concat()] {
        assert!(recheck_conflict(&map, &Conflict::new(steps)).is_err());
    }
}
