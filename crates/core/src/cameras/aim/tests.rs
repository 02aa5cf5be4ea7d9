use crate::cameras::testing::*;
use crate::cameras::*;
use crate::grid::Cell;
use crate::run::{Random, Run};
use crate::testing::seeds;

#[test]
fn aiming_cones_agrees_with_brute_force() {
    for seed in seeds(120) {
        let random = &mut Random::new(seed, 4);
        let (plan, floor) = random_plan(random, 10);
        let plan = plan.with_area(|_| random.percent(85));
        // More headings than a variable has values take another path.
        let (headings, most) = random.pick(&[(1, 4), (4, 5), (7, 4), (16, 3), (64, 2), (72, 2), (200, 2)]);
        let cameras = random_cameras(random, &floor, most);
        let optimum = fewest_left(
            plan.watched.find(|is_watched| is_watched).collect(),
            cameras.iter().map(|camera| views(&plan, camera, headings)),
        );
        let aiming = plan.aim(&cameras, headings, &Run::new().threads(2)).unwrap();
        assert_eq!((aiming.coverage().blind(), aiming.bound()), (optimum, optimum), "seed {seed}");
        let aimed = aiming.coverage().views().iter().map(View::camera);
        assert!(
            cameras.iter().zip(aimed).all(|(given, aimed)| !given.is_fixed() || given.heading() == aimed.heading())
        );
    }
}

#[test]
fn cones_that_are_cut_short_still_get_an_aiming() {
    let plan = rooms(9, 3, 3);
    let run = Run::new();
    run.cancel();
    let cameras = [Camera::new(Cell::new(0, 0), Lens::default()).facing(135.0)];
    let aiming = plan.aim(&cameras, 16, &run).unwrap();
    assert_eq!((aiming.coverage().blind(), aiming.bound(), aiming.coverage().unreachable()), (8 * 81, 0, 0));
}
