use proptest::prelude::*;

use super::*;
use crate::format::read_towers;
use crate::grid::Symmetry;
use crate::run::Random;
use crate::testing::{cases, seeds, symmetries};

fn random_map(random: &mut Random) -> Map {
    let mut grid = Grid::from_fn(random.between(1, 7), random.between(1, 7), |_| {
        if random.percent(12) { Ground::Wall } else { Ground::Floor }
    });
    let clones = random.below(9);
    let towers = random.between(1, 5);
    for ground in std::iter::repeat_n(Ground::Clone, clones).chain(std::iter::repeat_n(Ground::Tower, towers)) {
        let place = random.below(grid.values().len());
        grid.values_mut()[place] = ground;
    }
    Map { grid }
}

/// Towers on distinct rows and columns, with clones only where two of them cross: no shot is forced.
pub(super) fn crossing_map(random: &mut Random) -> Map {
    let mut cols: Vec<usize> = (0..random.between(6, 7)).collect();
    random.shuffle(&mut cols);
    let ground = |cell: Cell| match () {
        () if cols[cell.row()] == cell.col() => Ground::Tower,
        () if random.percent(97) => Ground::Clone,
        () => Ground::Floor,
    };
    Map::from_fn(cols.len(), cols.len(), ground).unwrap()
}

/// The clones that each safe aiming leaves alive.
fn brute_force(map: &Map) -> Vec<Vec<Cell>> {
    let grid = &map.grid;
    let mut outcomes = vec![grid.find(|ground| ground == Ground::Clone).collect::<Vec<_>>()];
    for tower in grid.find(|ground| ground == Ground::Tower) {
        let hit = |digit: &u8| -> Vec<Cell> {
            shots_of(*digit)
                .unwrap()
                .into_iter()
                .flat_map(|way| grid.ray(tower, way).take_while(|&cell| grid[cell] != Ground::Wall))
                .collect()
        };
        let safe: Vec<_> =
            b"1234".iter().map(hit).filter(|cells| cells.iter().all(|&cell| grid[cell] != Ground::Tower)).collect();
        let after =
            |alive: &Vec<Cell>, hit: &Vec<Cell>| alive.iter().copied().filter(|clone| !hit.contains(clone)).collect();
        outcomes = outcomes.iter().flat_map(|alive| safe.iter().map(move |hit| after(alive, hit))).collect();
    }
    outcomes
}

#[test]
fn every_question_agrees_with_brute_force() {
    let run = Run::new();
    let mut case_splits = 0;
    for seed in seeds(1200) {
        let random = &mut Random::new(seed, 0);
        let map = if seed % 20 == 0 { crossing_map(random) } else { random_map(random) };
        let outcomes = brute_force(&map);
        let count = outcomes.iter().filter(|alive| alive.is_empty()).count();
        assert_eq!(map.count(&run).unwrap().to_u128(), Some(count as u128), "seed {seed}");
        let aimings = map.aim_twice(&run).unwrap().solved();
        assert_eq!(
            aimings.as_ref().map_or(0, |(_, second)| 1 + usize::from(second.is_some())),
            count.min(2),
            "seed {seed}"
        );
        assert!(aimings.is_none_or(|(first, second)| second != Some(first)), "seed {seed}");

        let most = map.aim_most(&run).unwrap().solved().map(|aiming| (aiming.survivors().len(), aiming.bound()));
        assert_eq!(most, outcomes.iter().map(|alive| (alive.len(), alive.len())).min(), "seed {seed}");

        let peeled = peel::aimed(&map, &run).map(|symbols| verify::survivors(&map, &symbols));
        assert_eq!(peeled, (count > 0).then_some(Ok(Vec::new())), "seed {seed}");

        let Outcome::Infeasible(conflict) = map.aim(&run).unwrap() else {
            assert!(count > 0, "seed {seed}");
            continue;
        };
        let can_hit_all_but = |spared: Option<&Cell>| {
            outcomes
                .iter()
                .any(|alive| conflict.clones().iter().all(|clone| Some(clone) == spared || !alive.contains(clone)))
        };
        assert!(!can_hit_all_but(None), "seed {seed}: the conflict is none");
        assert!(conflict.clones().iter().all(|clone| can_hit_all_but(Some(clone))), "seed {seed}: not minimal");
        let reason = conflict.to_string();
        assert!(
            reason.contains("more clones") || conflict.towers().iter().all(|tower| reason.contains(&tower.to_string()))
        );
        case_splits += usize::from(reason.contains("Suppose"));
    }
    assert!(case_splits > 5, "the maps should include conflicts with no forced start");
}

#[test]
fn turning_or_mirroring_a_large_map_keeps_its_answers() {
    for seed in seeds(6) {
        let text = crate::judge::Problem::Towers.generate(crate::judge::Kind::Random, seed);
        let mut map = read_towers(text.as_bytes()).unwrap().into_value();
        if seed % 2 == 1 {
            for ground in map.grid.values_mut().iter_mut().step_by(37).filter(|ground| **ground == Ground::Floor) {
                *ground = Ground::Clone;
            }
        }
        let answers = |symmetry| {
            let map = Map { grid: map.grid.transformed(symmetry) };
            let run = Run::new().threads(2);
            (
                map.aim(&run).unwrap().solved().is_some(),
                map.aim_most(&run).unwrap().solved().unwrap().survivors().len(),
                map.count(&run).unwrap(),
            )
        };
        assert!(Symmetry::all().all(|symmetry| answers(symmetry) == answers(Symmetry::IDENTITY)), "seed {seed}");
    }
}

#[test]
fn peeling_and_the_full_solver_both_aim_rows_of_several_words() {
    for (seed, kind) in (0..8).flat_map(|seed| [(seed, crate::judge::Kind::Hard), (seed, crate::judge::Kind::Edge)]) {
        let map = read_towers(crate::judge::Problem::Towers.generate(kind, seed).as_bytes()).unwrap().into_value();
        let run = Run::new();
        assert!(map.aim_in_full(&run).unwrap().solved().is_some(), "{kind:?} {seed}");
        // Peeling leaves a map that is crowded with clones to the full solver, so most are taken off.
        let mut sparse = map;
        for (number, clone) in sparse.grid.clone().find(|ground| ground == Ground::Clone).enumerate() {
            if number % 8 != 0 {
                sparse.grid[clone] = Ground::Floor;
            }
        }
        let peeled = peel::aimed(&sparse, &run).map(|symbols| verify::survivors(&sparse, &symbols));
        assert_eq!(peeled, Some(Ok(Vec::new())), "{kind:?} {seed}");
    }
}

#[test]
fn a_long_chain_is_one_minimal_conflict_told_briefly() {
    const TOWERS: usize = 901;
    let ground = |cell: Cell| match (cell.row(), cell.col()) {
        (row, col) if row == col && (1..=TOWERS).contains(&row) => Ground::Tower,
        (row, col) if row.abs_diff(col) == 1 && row % 2 == 1 => Ground::Clone,
        _ => Ground::Wall,
    };
    let map = Map::from_fn(TOWERS + 2, TOWERS + 2, ground).unwrap();
    let Outcome::Infeasible(conflict) = map.aim(&Run::new()).unwrap() else {
        panic!("the chain is forced from both ends")
    };
    assert_eq!((conflict.clones().len(), conflict.towers().len()), (TOWERS + 1, TOWERS));
    assert!(conflict.to_string().lines().count() < 20);
}

proptest! {
    #![proptest_config(cases(24))]

    /// Each island is a tower between two clones, of which one must survive.
    #[test]
    fn each_island_adds_a_survivor_to_a_planted_map(seed: u64, islands in 0..5usize, symmetry in symmetries()) {
        let text = crate::judge::Problem::Towers.generate(crate::judge::Kind::Hard, seed);
        let planted = read_towers(text.as_bytes()).unwrap().into_value();
        let ground = |cell: Cell| match planted.ground(cell) {
            Some(ground) => ground,
            None if cell.row() == planted.rows() || cell.col() >= 4 * islands => Ground::Wall,
            None => [Ground::Clone, Ground::Tower, Ground::Clone, Ground::Wall][cell.col() % 4],
        };
        let map = Map { grid: Grid::from_fn(planted.rows() + 2, planted.cols(), ground).transformed(symmetry) };
        let aiming = map.aim_most(&Run::new()).unwrap().solved().unwrap();
        prop_assert_eq!((aiming.survivors().len(), aiming.bound()), (islands, islands));
        prop_assert_eq!(aiming.proof() == Proof::Checked, islands <= 1);
    }
}
