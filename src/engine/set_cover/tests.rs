use super::*;
use crate::run::Random;

fn random_problem(random: &mut Random) -> Problem {
    let elements = random.between(5, 40) as u32;
    let density = random.between(10, 35);
    let mut problem =
        Problem { weights: vec![0; elements as usize], free_groups: random.pick(&[0, 0, 1, 2]), ..Problem::default() };
    for _ in 0..random.between(3, 13) {
        let group = if random.percent(65) { BUDGETED } else { random.below(problem.free_groups + 1) as u32 };
        problem.push(
            group,
            (0..elements).filter(|_| random.percent(density)).map(|element| (element, element + 1)).collect::<Vec<_>>(),
        );
    }
    problem.weights =
        problem.depths(problem.all()).into_iter().map(|depth| depth.min(1) * random.pick(&[1, 1, 3])).collect();
    problem
}

/// For each budget, the most that can be covered.
fn brute_force(problem: &Problem) -> Vec<u64> {
    let mut most = vec![0; problem.len() + 1];
    for chosen in 0..1u64 << problem.len() {
        let sets: Vec<u32> = crate::collections::ones(chosen).map(|set| set as u32).collect();
        if is_allowed(problem, &sets) {
            let covered = problem.covered(&sets);
            for most in &mut most[problem.spent(&sets)..] {
                *most = covered.max(*most);
            }
        }
    }
    most
}

fn is_allowed(problem: &Problem, sets: &[u32]) -> bool {
    (1..=problem.free_groups as u32)
        .all(|group| sets.iter().filter(|&&set| problem.groups[set as usize] == group).count() <= 1)
}

#[test]
fn both_goals_are_met_and_proven() {
    let mut shortfalls = 0;
    for seed in 0..150 {
        let random = &mut Random::new(seed, 0);
        let problem = random_problem(random);
        let most = brute_force(&problem);
        let total = problem.total();
        let budget = random.below(4);
        let need = total - random.pick(&[0, 0, 1, 4]).min(total);
        let least = most.iter().position(|&covered| covered >= need).map(|budget| budget as u64);
        for (goal, optimum) in [(Goal::Budget(budget), Some(total - most[budget])), (Goal::Need(need), least)] {
            let [one, two] = [1, 2].map(|threads| {
                choose(&problem, goal, None, &|_| Duration::ZERO, &Run::new().threads(threads)).unwrap().solved()
            });
            assert_eq!(
                one.as_ref().map(|choice| (choice.cost, choice.bound)),
                optimum.zip(optimum),
                "{goal:?}, seed {seed}"
            );
            assert!(one.iter().all(|choice| is_allowed(&problem, &choice.sets) && problem.covered(&choice.sets) == choice.covered));
            shortfalls += usize::from(one.is_none());
            assert_eq!(one.map(|choice| choice.sets), two.map(|choice| choice.sets));
        }
    }
    assert!(shortfalls > 0, "some needs should be out of reach");
}

#[test]
fn the_exact_search_alone_finds_the_optimum_and_nothing_better() {
    for seed in 0..200 {
        let problem = random_problem(&mut Random::new(seed, 1));
        let budget = 1 + seed as usize % 3;
        let run = Run::new();
        let optimum = brute_force(&problem)[budget];
        let mut search =
            exact::BranchAndBound::new(&problem, &problem.all().collect::<Vec<_>>(), budget, &run).unwrap();
        let found = search.resume(optimum, usize::MAX, &run).unwrap();
        assert!(
            problem.covered(&found) == optimum && problem.spent(&found) <= budget && is_allowed(&problem, &found),
            "seed {seed}"
        );
        assert!(search.resume(optimum + 1, usize::MAX, &run).is_none() && search.is_exhausted(), "seed {seed}");
    }
}

#[test]
fn searching_a_sample_still_proves_the_whole() {
    for seed in 0..40 {
        let problem = random_problem(&mut Random::new(seed, 2));
        let representatives: Vec<u32> = (0..problem.weights.len() as u32).map(|element| element / 2 * 2).collect();
        let rounds = Rounds {
            representatives: Some(&|| representatives.clone()),
            ..Rounds::new(Goal::Budget(2), &|_| Duration::ZERO)
        };
        let choice = rounds.solve(&problem, &Run::new()).unwrap();
        assert_eq!((choice.covered, choice.bound), (brute_force(&problem)[2], choice.cost), "seed {seed}");
    }
}

#[test]
fn levelled_prices_give_their_bound_on_the_original_sets() {
    let mut priced = 0;
    for seed in 0..150 {
        let mut problem = random_problem(&mut Random::new(seed, 3));
        // Copies of sets would weaken a bound that added up the dearest as they are.
        let copies = problem.clone();
        for set in copies.all() {
            problem.push(copies.groups[set as usize], copies.sets[set as usize].iter().copied());
        }
        let budget = 1 + seed as usize % 3;
        let choice = choose(&problem, Goal::Budget(budget), None, &|_| Duration::ZERO, &Run::new()).unwrap();
        let (prices, bound) = choice.solved().unwrap().prices(&problem);
        if bound > 0 {
            let dearest = |group: usize| {
                let sets = problem.all().filter(|&set| problem.groups[set as usize] as usize == group);
                sets.map(|set| problem.elements(set).map(|element| prices[element]).sum::<i64>()).max().unwrap_or(0)
            };
            let paid = budget as i64 * dearest(0) + (1..=problem.free_groups).map(dearest).sum::<i64>();
            let most = (problem.total() as i64 * SCALE - prices.iter().sum::<i64>() + paid) / SCALE;
            assert!(problem.total() as i64 - most >= bound as i64, "seed {seed}");
            priced += 1;
        }
    }
    assert!(priced > 100);
}

#[test]
fn row_weighting_shrinks_a_cover_to_the_planted_one() {
    const PLANTED: u32 = 12;
    for seed in 0..10 {
        let random = &mut Random::new(seed, 4);
        // No set has more than ten elements, so no cover is smaller than the ten-element blocks.
        let mut problem = Problem { weights: vec![1; 10 * PLANTED as usize], ..Problem::default() };
        for element in 0..10 * PLANTED {
            let others = (0..6).map(|_| random.below(10 * PLANTED as usize) as u32);
            let elements: std::collections::BTreeSet<u32> = others.chain([element]).collect();
            problem.push(BUDGETED, elements.into_iter().map(|element| (element, element + 1)));
        }
        let start: Vec<u32> = problem.all().collect();
        for block in 0..PLANTED {
            problem.push(BUDGETED, [(10 * block, 10 * block + 10)]);
        }
        let cover = weighting::shrink_cover(&problem, &start, 2_000_000, random, &Run::new()).unwrap();
        assert_eq!((cover.len(), problem.covered(&cover)), (PLANTED as usize, problem.total()), "seed {seed}");
    }
}
