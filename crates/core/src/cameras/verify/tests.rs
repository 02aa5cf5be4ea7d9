//! Each recheck is shown a true claim, and then false ones.

use super::*;
use crate::cameras::quote::{Fixture, Job};
use crate::cameras::{Camera, Lens, Placing, Plan, RayCamera};
use crate::format::read_ray_map;
use crate::grid::Cell;
use crate::run::{Random, Run};
use crate::testing::seeds;

#[test]
fn ray_cameras_must_be_the_maps_and_legally_turned() {
    let map = read_ray_map(b"2 0 6 0\n0 3 0 6\n").unwrap().into_value();
    let accepts = |cameras: &[((usize, usize), u8)]| {
        let camera =
            |&((row, col), looks): &((usize, usize), u8)| RayCamera { cell: Cell::new(row, col), looks, sees: 0 };
        look_along_rays(&map, &mut cameras.iter().map(camera).collect::<Vec<_>>()).is_ok()
    };
    assert!(accepts(&[((0, 0), 0b0101), ((1, 1), 0b0011)]));
    assert!(!accepts(&[((0, 0), 0b0101)]), "a camera is missing");
    assert!(!accepts(&[((0, 0), 0b0101), ((0, 0), 0b0101)]), "a camera comes twice");
    assert!(!accepts(&[((0, 0), 0b0011), ((1, 1), 0b0011)]), "opposite ways are bent");
    assert!(!accepts(&[((0, 0), 0b0101), ((1, 1), 0b0111)]), "a way too many");
    assert!(!accepts(&[((0, 0), 0b0101), ((1, 2), 0b0011)]), "a camera has moved");
    assert!(!accepts(&[((0, 0), 0b0101), ((9, 9), 0)]), "a camera is off the map");
    assert_eq!(proof_of_none(&map), 1);
}

#[test]
fn a_placement_must_keep_to_its_question() {
    let plan = Plan::from_fn(7, 7, |_| true).unwrap();
    let at = |row, col, heading| Camera::new(Cell::new(row, col), Lens::default()).facing(heading);
    let accepts = |placing: &Placing, cameras: &[Camera], unreachable| {
        let job = Job::plain(&plan);
        let fixtures = cameras.iter().cloned().map(Fixture::of_no_model).collect();
        let assessment = job.assess(fixtures, unreachable, &Run::new()).unwrap();
        let sites: Vec<Cell> = plan.floor.find(|_| true).collect();
        recheck_placed(&job, &placing.clone().headings(8).brief(&plan).unwrap(), &sites, &assessment).is_ok()
    };
    let one = Placing::budget(1);
    assert!(accepts(&one, &[at(0, 0, 135.0)], 0));
    assert!(!accepts(&one, &[at(0, 0, 135.0), at(0, 1, 0.0)], 0), "over the budget");
    assert!(!accepts(&one, &[at(3, 3, 135.0)], 0), "not beside a wall");
    assert!(!accepts(&one.clone().sites(vec![Cell::new(3, 3)]), &[at(0, 0, 135.0)], 0), "not at a listed site");
    assert!(!accepts(&one, &[at(0, 0, 130.0)], 0), "a heading that was not offered");
    assert!(!accepts(&one.clone().lens(Lens::new(60.0, None).unwrap()), &[at(0, 0, 135.0)], 0), "another lens");
    assert!(!accepts(&one, &[at(0, 0, 135.0)], 1), "a seen cell is called unreachable");

    // Facing down from the corner, a camera sees 28 of the 49 cells, which is 57.14%.
    assert!(accepts(&Placing::coverage(57.14), &[at(0, 0, 180.0)], 0));
    assert!(!accepts(&Placing::coverage(57.15), &[at(0, 0, 180.0)], 0));

    let with = |installed: Camera| Placing::budget(0).installed(vec![installed]);
    assert!(accepts(&with(at(3, 3, 10.0)), &[at(3, 3, 180.0)], 0));
    assert!(!accepts(&with(at(3, 3, 10.0).fixed(true)), &[at(3, 3, 180.0)], 0), "a fixed camera is turned");
    assert!(!accepts(&with(at(3, 3, 10.0)), &[at(3, 4, 180.0)], 0), "an installed camera is moved");
    assert!(!accepts(&with(at(3, 3, 10.0)), &[], 0), "an installed camera is lost");
}

#[test]
fn no_duals_can_show_a_false_bound() {
    for seed in seeds(300) {
        let random = &mut Random::new(seed, 0);
        let plan = Plan::from_fn(7, 9, |cell| cell.row() == 0 || !random.percent(20)).unwrap();
        let plan = plan.with_area(|_| random.percent(90));
        let lens = Lens::new(random.pick(&[50.0, 90.0, 200.0]), Some(5.0)).unwrap();
        let sites = [0, 4, 8].map(|col| Cell::new(0, col));
        let offered = [0.0, 90.0, 180.0, 270.0];
        let installed = [Camera::new(Cell::new(0, 2), Lens::default())];
        let brief = Placing::budget(1).lens(lens).headings(4).installed(installed.to_vec()).brief(&plan).unwrap();
        let duals = Duals { unit: 8, duals: (0..63).map(|_| random.pick(&[0, 3, 8, 8, 1000])).collect() };
        let lagrangian = Lagrangian::new(&Job::plain(&plan), &brief, &sites, &duals, &Run::new()).unwrap();

        let new: Vec<Camera> =
            sites.iter().flat_map(|&site| offered.map(|way| Camera::new(site, lens).facing(way))).collect();
        let turned = offered.map(|heading| installed[0].clone().facing(heading));
        let seen = |cameras: Vec<Camera>| {
            let coverage = plan.show(&cameras, &Run::new()).unwrap();
            coverage.floor() - coverage.blind()
        };
        assert_eq!(lagrangian.reachable, seen([&new[..], &turned].concat()), "seed {seed}");
        for (camera, other) in new.iter().zip(turned.iter().cycle()) {
            let reached = seen(vec![camera.clone(), other.clone()]);
            assert!(reached <= lagrangian.most_covered(1), "seed {seed}");
            assert!(lagrangian.least_cost(reached) <= 1, "seed {seed}");
        }
    }
}
