use crate::cameras::testing::*;
use crate::cameras::*;
use crate::grid::{Cell, Direction, Grid, Symmetry};
use crate::run::{Random, Run};
use crate::testing::seeds;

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

#[test]
fn ray_cameras_agree_with_brute_force() {
    for seed in seeds(300) {
        let map = random_ray_map(&mut Random::new(seed, 0), 7, 6);
        let grid = &map.grid;
        let views = grid.find(|spot| matches!(spot, Spot::Camera(_))).map(|from| {
            let Spot::Camera(rays) = grid[from] else { unreachable!() };
            let looks: &[usize] = [&[0][..], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 2, 3]][rays as usize - 1];
            let ray = |way: usize| grid.ray(from, Direction::ALL[way % 4]).take_while(|&cell| grid[cell] != Spot::Wall);
            (0..4).map(|turn| looks.iter().flat_map(|look| ray(look + turn)).collect()).collect()
        });
        let optimum = fewest_left(grid.find(|spot| spot == Spot::Floor).collect(), views);
        let aiming = map.aim(&Run::new()).unwrap();
        assert_eq!((aiming.blind(), aiming.bound()), (optimum, optimum), "seed {seed}");
    }
}

#[test]
fn turning_or_mirroring_a_ray_map_keeps_its_optimum() {
    for seed in seeds(12) {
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

#[test]
fn a_map_whose_model_does_not_fit_still_gets_an_answer_and_a_true_bound() {
    let random = &mut Random::new(crate::testing::seed(), 1);
    let kinds = [Rays::One, Rays::Opposite, Rays::Corner, Rays::Three, Rays::Four];
    let spot = |_| match random.below(100) {
        0..10 => Spot::Wall,
        10..16 => Spot::Camera(random.pick(&kinds)),
        _ => Spot::Floor,
    };
    let map = RayMap::from_fn(100, 100, spot).unwrap();
    let best = map.aim(&Run::new()).unwrap();
    let greedy = map.aim(&Run::new().memory_limit(80_000)).unwrap();
    assert!(best.is_optimal() && greedy.lacked_memory && !greedy.is_optimal());
    assert_eq!(greedy.bound(), best.unreachable());
    assert!((best.blind()..2 * best.blind()).contains(&greedy.blind()));
    let refusal = map.aim(&Run::new().memory_limit(30_000)).unwrap_err();
    let crate::run::Error::Stopped(crate::run::Stop::Memory { needed: Some(needed), .. }) = refusal else {
        panic!("{refusal}")
    };
    assert!(map.aim(&Run::new().memory_limit(needed)).is_ok());
}
