use std::collections::BTreeSet;

use proptest::prelude::*;

use super::sight::{Fan, Sight};
use super::survey::Survey;
use super::verify::Viewer;
use super::*;
use crate::grid::{Cell, Direction, Grid, Symmetry};
use crate::run::{Proof, Random, Run};
use crate::testing::{cases, symmetries};

fn random_ray_map(random: &mut Random, side: usize, cameras: usize) -> RayMap {
    let walls = random.pick(&[0, 10, 25]);
    let mut grid = Grid::from_fn(random.between(1, side), random.between(1, side), |_| {
        if random.percent(walls) { Spot::Wall } else { Spot::Floor }
    });
    for _ in 0..random.between(0, cameras) {
        let place = random.below(grid.values().len());
        grid.values_mut()[place] = Spot::Camera(random.pick(&[
            Rays::One,
            Rays::One,
            Rays::Opposite,
            Rays::Opposite,
            Rays::Corner,
            Rays::Three,
            Rays::Four,
        ]));
    }
    RayMap { grid }
}

/// The fewest of `cells` that are left by one choice from each list of views.
fn fewest_left(cells: BTreeSet<Cell>, views: impl Iterator<Item = Vec<BTreeSet<Cell>>>) -> usize {
    let narrow = |left: BTreeSet<BTreeSet<Cell>>, views: Vec<BTreeSet<Cell>>| {
        left.iter().flat_map(|left| views.iter().map(move |view| left - view)).collect()
    };
    views.fold(BTreeSet::from([cells]), narrow).iter().map(BTreeSet::len).min().unwrap()
}

#[test]
fn ray_cameras_agree_with_brute_force() {
    for seed in 0..300 {
        let map = random_ray_map(&mut Random::new(seed, 0), 7, 6);
        let grid = &map.grid;
        let views = grid.find(|spot| matches!(spot, Spot::Camera(_))).map(|from| {
            let Spot::Camera(rays) = grid[from] else { unreachable!() };
            let looks: &[usize] = [&[0][..], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 2, 3]][rays as usize - 1];
            let ray = |way: usize| grid.ray(from, Direction::ALL[way % 4]).take_while(|&cell| grid[cell] != Spot::Wall);
            (0..4).map(|turn| looks.iter().flat_map(|look| ray(look + turn)).collect()).collect()
        });
        let (optimum, aiming) =
            (fewest_left(grid.find(|spot| spot == Spot::Floor).collect(), views), map.aim(&Run::new()).unwrap());
        assert_eq!((aiming.blind(), aiming.bound()), (optimum, optimum), "seed {seed}");
    }
}

#[test]
fn turning_or_mirroring_a_ray_map_keeps_its_optimum() {
    for seed in 0..12 {
        let map = random_ray_map(&mut Random::new(seed, 1), 70, 200);
        let answer = |symmetry| {
            let aiming = RayMap { grid: map.grid.transformed(symmetry) }.aim(&Run::new().threads(2)).unwrap();
            (aiming.blind(), aiming.unreachable(), aiming.is_optimal())
        };
        let first = answer(Symmetry::IDENTITY);
        assert!(first.2 && Symmetry::all().all(|symmetry| answer(symmetry) == first), "seed {seed}");
    }
}

#[test]
fn a_crowded_map_is_solved_without_its_full_model() {
    let spot = |cell: Cell| {
        if (cell.row() * 7 + cell.col() * 3).is_multiple_of(5) { Spot::Camera(Rays::One) } else { Spot::Floor }
    };
    let aiming = RayMap::from_fn(120, 120, spot).unwrap().aim(&Run::new().memory_limit(20 << 20)).unwrap();
    assert_eq!((aiming.blind(), aiming.is_optimal()), (0, true));
}

fn random_plan(random: &mut Random, side: usize) -> (Plan, Vec<Cell>) {
    let walls = random.pick(&[1, 8, 20, 35]);
    let plan = Plan::from_fn(random.between(1, side), random.between(1, side), |cell| {
        cell == Cell::default() || !random.percent(walls)
    })
    .unwrap();
    let floor = plan.floor.find(|is_floor| is_floor).collect();
    (plan, floor)
}

fn random_lens(random: &mut Random) -> Lens {
    Lens::new(
        random.pick(&[1.0, 45.0, 70.0, 90.0, 180.0, 270.0, 359.0, 360.0]),
        random.pick(&[None, None, Some(0.5), Some(3.0), Some(5.0), Some(7.3)]),
    )
    .unwrap()
}

/// The segment, one crossing of a cell's side at a time. Through a corner, it touches both cells beside it.
fn is_in_sight(plan: &Plan, from: Cell, to: Cell) -> bool {
    let (down, across) = from.offset_to(to);
    let is_floor = |rows: i64, cols: i64| {
        plan.floor[plan.floor.shifted(from, (rows * down.signum(), cols * across.signum())).unwrap()]
    };
    let (mut rows, mut cols) = (0, 0);
    while (rows, cols) != (down.abs(), across.abs()) {
        let lead = (2 * cols + 1) * down.abs() - (2 * rows + 1) * across.abs();
        if lead == 0 && !(is_floor(rows + 1, cols) && is_floor(rows, cols + 1)) {
            return false;
        }
        (rows, cols) = (rows + i64::from(lead >= 0), cols + i64::from(lead <= 0));
        if !is_floor(rows, cols) {
            return false;
        }
    }
    true
}

fn seen(plan: &Plan, from: Cell, lens: Lens, heading: f64) -> BTreeSet<Cell> {
    let is_seen = |&to: &Cell| {
        let (down, across) = from.offset_to(to);
        let off = ((across as f64).atan2(-down as f64).to_degrees() - heading).rem_euclid(360.0);
        let is_in_range = lens.range().is_none_or(|range| (down as f64).hypot(across as f64) <= range + 1e-9);
        to == from || (is_in_range && off.min(360.0 - off) <= lens.fov() / 2.0 + 1e-9 && is_in_sight(plan, from, to))
    };
    plan.floor.find(|is_floor| is_floor).filter(is_seen).collect()
}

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
    for seed in 0..1500 {
        let random = &mut Random::new(seed, 2);
        let (plan, floor) = random_plan(random, 30);
        let (from, lens, heading) =
            (random.pick(&floor), random_lens(random), random.below(32) as f64 * random.pick(&[11.25, 11.25, 10.0]));
        let expected: Vec<Cell> = seen(&plan, from, lens, heading).into_iter().collect();
        assert_eq!(cast(&plan, from, lens, heading), expected, "seed {seed}");
        let walked = Viewer::new(&plan).seen(&Camera::new(from, lens), heading);
        assert!(walked.into_iter().flatten().map(|place| plan.floor.cell_at(place)).eq(expected), "seed {seed}");
    }
}

#[test]
fn sight_is_symmetric_and_never_passes_a_diagonal_wall() {
    let all_round = Lens::new(360.0, None).unwrap();
    for seed in 0..20 {
        let (plan, floor) = random_plan(&mut Random::new(seed, 3), 14);
        let pairs: BTreeSet<(Cell, Cell)> = floor
            .iter()
            .flat_map(|&from| cast(&plan, from, all_round, 0.0).into_iter().map(move |to| (from, to)))
            .collect();
        assert!(pairs.iter().all(|&(from, to)| pairs.contains(&(to, from))), "seed {seed}");
    }
    let plan = Plan::from_fn(15, 15, |cell| cell.row() != cell.col()).unwrap();
    for from in plan.floor.find(|is_floor| is_floor) {
        assert!(cast(&plan, from, all_round, 0.0).iter().all(|to| (to.row() < to.col()) == (from.row() < from.col())));
    }
}

fn random_cameras(random: &mut Random, floor: &[Cell], most: usize) -> Vec<Camera> {
    let camera = |random: &mut Random| {
        Camera::new(random.pick(floor), random_lens(random)).facing(random.below(360) as f64).fixed(random.percent(25))
    };
    (0..random.between(0, most)).map(|_| camera(random)).collect()
}

fn views(plan: &Plan, camera: &Camera, headings: usize) -> Vec<BTreeSet<Cell>> {
    let choices = camera.choices(&camera::headings(headings).unwrap());
    choices.into_iter().map(|heading| seen(plan, camera.cell(), camera.lens(), heading)).collect()
}

#[test]
fn aiming_cones_agrees_with_brute_force() {
    for seed in 0..120 {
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
fn placing_agrees_with_brute_force() {
    for seed in 0..80 {
        let random = &mut Random::new(seed, 5);
        let (plan, floor) = random_plan(random, 9);
        let (lens, installed) = (random_lens(random), random_cameras(random, &floor, 2));
        let sites: Vec<Cell> = (0..3).map(|_| random.pick(&floor)).collect();
        let candidates: Vec<_> = sites.iter().flat_map(|&site| views(&plan, &Camera::new(site, lens), 4)).collect();
        let blind_with = |budget: usize| {
            let new = std::iter::repeat_n(candidates.clone(), budget);
            fewest_left(
                floor.iter().copied().collect(),
                installed.iter().map(|camera| views(&plan, camera, 4)).chain(new),
            )
        };
        let place = |placing: Placing| {
            plan.place(&placing.lens(lens).headings(4).sites(sites.clone()).installed(installed.clone()), &Run::new())
                .unwrap()
                .solved()
        };
        let budget = random.below(4);
        let installation = place(Placing::budget(budget)).unwrap();
        assert_eq!(
            (installation.coverage().blind(), installation.bound()),
            (blind_with(budget), blind_with(budget)),
            "seed {seed}"
        );
        assert!(installation.added() <= budget);

        let (percent, unreachable) = (random.pick(&[50, 90, 100]), installation.coverage().unreachable());
        let is_enough =
            |&budget: &usize| 100 * (floor.len() - blind_with(budget)) >= percent * (floor.len() - unreachable);
        let fewest = (0..=candidates.len()).find(is_enough);
        assert_eq!(
            place(Placing::coverage(percent as f64)).map(|found| (found.added(), found.bound())),
            fewest.zip(fewest),
            "seed {seed}"
        );
    }
}

#[test]
fn thinning_keeps_the_corners() {
    let plan = Plan::from_fn(21, 21, |_| true).unwrap();
    let sites = plan.thinned(&plan.wall_side(), 10.0, &Sight::new(&plan), &Run::new()).unwrap();
    assert_eq!(
        sites,
        [(0, 0), (0, 10), (0, 20), (10, 0), (10, 20), (20, 0), (20, 10), (20, 20)]
            .map(|(row, col)| Cell::new(row, col))
    );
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
    for seed in 0..200 {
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

#[test]
fn a_stand_in_is_a_seen_cell_near_the_middle_of_its_square() {
    // The middle of the first square is walled in, so that no site sees it.
    let is_ring = |cell: Cell| cell.row().abs_diff(2).max(cell.col().abs_diff(2)) == 1;
    let plan = Plan::from_fn(5, 10, |cell| !is_ring(cell)).unwrap();
    let (sight, run) = (Sight::new(&plan), Run::new());
    let mut survey = Survey::new(&plan, &sight, &[], &[0.0], &run).unwrap();
    let fan = Fan::new(&plan, Lens::new(360.0, None).unwrap(), &[0.0]);
    survey.add_sites(&[Cell::new(0, 0), Cell::new(4, 4), Cell::new(0, 9)], &fan, &run);
    assert_eq!(survey.drop_unseen(), 1);
    let cells: Vec<Cell> = plan.floor.find(|is_floor| is_floor).collect();
    for (cell, stand_in) in cells.iter().zip(survey.stand_ins(5)) {
        assert_eq!(cells[stand_in as usize], if cell.col() < 5 { Cell::new(0, 2) } else { Cell::new(2, 7) });
    }
}

/// Square rooms in a grid, each shut off from the rest.
fn rooms(side: usize, down: usize, across: usize) -> Plan {
    let is_floor = |cell: Cell| cell.row() % (side + 1) < side && cell.col() % (side + 1) < side;
    Plan::from_fn(down * (side + 1), across * (side + 1), is_floor).unwrap()
}

#[test]
fn a_plan_that_is_searched_on_a_sample_gets_a_checked_bound() {
    let plan = rooms(230, 2, 2);
    let placing = Placing::budget(3).spacing(100.0).headings(8);
    let installation = plan.place(&placing, &Run::new()).unwrap().solved().unwrap();
    assert_eq!((installation.bound(), installation.proof()), (230 * 230, Proof::Checked));
    assert!(installation.is_optimal());
}

#[test]
fn a_survey_that_lacks_memory_still_knows_what_is_reachable() {
    let plan = rooms(60, 2, 2);
    let placing = Placing::coverage(100.0).lens(Lens::new(90.0, Some(20.0)).unwrap()).headings(360);
    let sight = Sight::new(&plan);
    let offered = camera::headings(360).unwrap();
    let fan = Fan::new(&plan, placing.lens, &offered);
    let run = Run::new().memory_limit(2 << 20);
    let mut survey = Survey::new(&plan, &sight, &[], &offered, &run).unwrap();
    assert!(survey.add_sites(&plan.wall_side(), &fan, &run) == survey::Extent::AllThatIsReachable);
    assert!(survey.sites < plan.wall_side().len() / 2);
    assert_eq!(survey.drop_unseen(), 4 * 18 * 18);
}

#[test]
fn a_survey_that_is_cut_short_calls_no_floor_unreachable() {
    let plan = rooms(4, 12, 12);
    let run = Run::new();
    let (sight, offered) = (Sight::new(&plan), camera::headings(4).unwrap());
    let mut survey = Survey::new(&plan, &sight, &[], &offered, &run).unwrap();
    run.cancel();
    let extent = survey.add_sites(&plan.wall_side(), &Fan::new(&plan, Lens::default(), &offered), &run);
    assert!(matches!(extent, survey::Extent::Partial(_)) && survey.drop_unseen() > 2000);

    let placing = Placing::budget(2).sites(plan.wall_side());
    let installation = plan.place(&placing, &run).unwrap().solved().unwrap();
    assert_eq!((installation.coverage().unreachable(), installation.is_optimal()), (0, false));
    assert!(plan.place(&Placing::coverage(50.0).sites(plan.wall_side()), &run).is_err());
}

#[test]
fn cones_that_are_cut_short_still_get_an_aiming() {
    let (plan, run) = (rooms(9, 3, 3), Run::new());
    run.cancel();
    let cameras = [Camera::new(Cell::new(0, 0), Lens::default()).facing(135.0)];
    let aiming = plan.aim(&cameras, 16, &run).unwrap();
    assert_eq!((aiming.coverage().blind(), aiming.bound(), aiming.coverage().unreachable()), (8 * 81, 0, 0));
}

/// The bound of a placement that has no limit, which is its optimum.
fn optimum(plan: &Plan, placing: &Placing) -> usize {
    let installation = plan.place(placing, &Run::new().threads(2)).unwrap().solved().unwrap();
    assert!(installation.is_optimal());
    installation.bound()
}

proptest! {
    #![proptest_config(cases(16))]

    /// One camera in a corner sees a whole room, and none sees two.
    #[test]
    fn shut_rooms_take_a_camera_each(side in 3..14usize, down in 1..5usize, across in 1..5usize, budget in 0..9usize) {
        let plan = rooms(side, down, across);
        let blind = (down * across).saturating_sub(budget) * side * side;
        for (placing, wanted) in [(Placing::coverage(100.0), down * across), (Placing::budget(budget), blind)] {
            let installation = plan.place(&placing, &Run::new()).unwrap().solved().unwrap();
            prop_assert!(installation.is_optimal());
            prop_assert_eq!((installation.bound(), installation.proof()), (wanted, Proof::Checked));
        }
    }

    #[test]
    fn turning_or_mirroring_a_plan_keeps_its_optima(seed: u64, symmetry in symmetries()) {
        let random = &mut Random::new(seed, 7);
        let plan = Plan::from_fn(12, 17, |_| !random.percent(6)).unwrap();
        let turned = Plan::new(plan.floor.transformed(symmetry));
        let lens = Lens::new(random.pick(&[70.0, 90.0, 360.0]), Some(7.3)).unwrap();
        for placing in [Placing::budget(3), Placing::coverage(60.0)] {
            let placing = placing.lens(lens).headings(8);
            prop_assert_eq!(optimum(&plan, &placing), optimum(&turned, &placing));
        }

        let floor: Vec<Cell> = plan.floor.find(|is_floor| is_floor).collect();
        let cells: Vec<Cell> = (0..9).map(|_| random.pick(&floor)).collect();
        let blind = |plan: &Plan, symmetry: Symmetry| {
            let cameras: Vec<_> = cells.iter().map(|&cell| Camera::new(symmetry.apply(cell, 12, 17), lens)).collect();
            plan.aim(&cameras, 8, &Run::new()).unwrap().bound()
        };
        prop_assert_eq!(blind(&plan, Symmetry::IDENTITY), blind(&turned, symmetry));
    }

    #[test]
    fn a_shut_room_adds_a_camera_to_a_full_cover(seed: u64) {
        let random = &mut Random::new(seed, 8);
        let plan = Plan::from_fn(9, 12, |_| !random.percent(10)).unwrap();
        let is_floor = |cell: Cell| plan.is_floor(cell) || (cell.row() > 9 && cell.col() < 4);
        let larger = Plan::from_fn(14, 12, is_floor).unwrap();
        let placing = Placing::coverage(100.0).lens(Lens::new(360.0, Some(6.0)).unwrap());
        prop_assert_eq!(optimum(&larger, &placing), optimum(&plan, &placing) + 1);
    }
}
