use std::collections::BTreeSet;

use super::sight::Sight;
use super::verify::Walker;
use super::*;
use crate::grid::{Cell, Direction, Grid, Symmetry};
use crate::run::{Random, Run};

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
        .cones(plan, from, lens, &[heading])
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
        let walked = Walker::new(&plan).seen(&Camera::new(from, lens), heading);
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
    let sites = plan.thinned(&plan.wall_side(), 10.0);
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
