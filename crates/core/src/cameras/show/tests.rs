use std::collections::BTreeSet;

use super::blind_areas;
use crate::cameras::fan::Fan;
use crate::cameras::sight::Sight;
use crate::cameras::testing::*;
use crate::cameras::*;
use crate::grid::Cell;
use crate::run::{Random, Run};
use crate::testing::seeds;

fn cast(plan: &Plan, from: Cell, lens: Lens, heading: f64) -> Vec<Cell> {
    Sight::new(plan)
        .cones(plan, from, &Fan::new(plan, lens, &[heading]))
        .concat()
        .into_iter()
        .flatten()
        .map(|place| plan.floor.cell_at(place))
        .collect()
}

#[test]
fn shadowcasting_and_the_recheck_both_match_the_plain_walk() {
    for seed in seeds(1500) {
        let random = &mut Random::new(seed, 2);
        let (plan, floor) = random_plan(random, 30);
        let from = random.pick(&floor);
        let lens = random_lens(random);
        let heading = random.below(32) as f64 * random.pick(&[11.25, 11.25, 10.0]);
        let expected: Vec<Cell> = seen(&plan, from, lens, heading).into_iter().collect();
        assert_eq!(cast(&plan, from, lens, heading), expected, "seed {seed}");
        let walked = plan.show(&[Camera::new(from, lens).facing(heading)], &Run::new()).unwrap();
        let places = walked.views()[0].runs.iter().cloned().flatten();
        assert!(places.map(|place| plan.floor.cell_at(place)).eq(expected), "seed {seed}");
    }
}

#[test]
fn sight_is_symmetric_and_never_passes_a_diagonal_wall() {
    let all_round = Lens::new(360.0, None).unwrap();
    for seed in seeds(20) {
        let (plan, floor) = random_plan(&mut Random::new(seed, 3), 14);
        let pairs: BTreeSet<(Cell, Cell)> = floor
            .iter()
            .flat_map(|&from| cast(&plan, from, all_round, 0.0).into_iter().map(move |to| (from, to)))
            .collect();
        assert!(pairs.iter().all(|&(from, to)| plan.is_shut_door(to) || pairs.contains(&(to, from))), "seed {seed}");
    }
    let plan = Plan::from_fn(15, 15, |cell| cell.row() != cell.col()).unwrap();
    for from in plan.floor.find(|is_floor| is_floor) {
        assert!(cast(&plan, from, all_round, 0.0).iter().all(|to| (to.row() < to.col()) == (from.row() < from.col())));
    }
}

#[test]
fn the_report_tells_what_only_one_camera_sees_and_where_the_blind_areas_are() {
    let plan = Plan::from_fn(1, 12, |cell| cell.col() != 8).unwrap();
    let camera = |col, heading| Camera::new(Cell::new(0, col), Lens::new(90.0, Some(3.0)).unwrap()).facing(heading);
    let coverage = plan.show(&[camera(1, 90.0), camera(6, 270.0).named("C1")], &Run::new()).unwrap();
    let figures: Vec<_> =
        coverage.views().iter().map(|view| (view.camera().name(), view.sees(), view.sees_alone())).collect();
    assert_eq!(figures, [("C2", 4, 2), ("C1", 4, 2)]);
    assert_eq!((coverage.blind(), coverage.unreachable()), (5, 3));
    assert_eq!(
        coverage.blind_areas().iter().map(|area| (area.cells(), area.middle().col())).collect::<Vec<_>>(),
        [(3, 10), (1, 0), (1, 7)]
    );
}

#[test]
fn blind_areas_are_the_regions_of_a_flood_fill() {
    for seed in seeds(200) {
        let (plan, _) = random_plan(&mut Random::new(seed, 6), 25);
        let mut regions: Vec<Vec<Cell>> = plan.floor.clone().into_regions().collect();
        regions.sort_by_key(|region| std::cmp::Reverse(region.len()));
        let areas = blind_areas::blind_areas(&plan.floor);
        assert_eq!(areas.len(), regions.len(), "seed {seed}");
        for (area, region) in areas.iter().zip(regions) {
            assert!(area.cells() == region.len() && region.contains(&area.middle()), "seed {seed}");
        }
    }
}
