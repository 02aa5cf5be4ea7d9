use gridcover_base::collections::ones;
use gridcover_base::run::Random;
use gridcover_base::seeds::seeds;

use super::*;

/// Half of them have costs and duties.
fn random_problem(random: &mut Random) -> Problem {
    let is_plain = random.percent(50);
    let elements = random.between(5, 40);
    let density = random.between(10, 45);
    let costs: &[u64] = if is_plain { &[1] } else { random.pick(&[&[1][..], &[2, 3], &[3, 4, 9], &[5, 6, 7, 8, 11]]) };
    let mut problem =
        Problem { weights: vec![1; elements], free_groups: random.pick(&[0, 0, 1, 2]), ..Problem::default() };
    for _ in 0..if is_plain { 0 } else { random.below(elements) } {
        problem.duties.push(Duty { demand: random.pick(&[1, 1, 2, 2, 3]), is_required: random.percent(12) });
    }
    let budgeted = random.pick(&[65, 65, 65, 0]);
    for _ in 0..random.between(3, 12) {
        let group = if random.percent(budgeted) { BUDGETED } else { random.below(problem.free_groups + 1) as u32 };
        let terms = match group {
            BUDGETED => Terms { group: BUDGETED, source: random.below(7) as u32, cost: random.pick(costs) },
            group => Terms { group, source: group, cost: 1 },
        };
        let members: Vec<u32> = (0..elements as u32).filter(|_| random.percent(density)).collect();
        problem.push(terms, members.into_iter().map(|element| (element, element + 1)));
    }
    problem.weights = (0..elements).map(|_| random.pick(&[1, 1, 3])).collect();
    let plain = problem.plain();
    for element in problem.unreachable() {
        problem.weights[element] = 0;
        if let Some(place) = element.checked_sub(plain) {
            problem.duties[place].is_required = false;
        }
    }
    problem
}

/// The weight that `sets` cover, by the plain rules, if they are an answer at some budget.
fn covered_by(problem: &Problem, sets: &[u32]) -> Option<u64> {
    if (1..=problem.free_groups).any(|group| sets.iter().filter(|&&set| problem.group(set) == group).count() > 1) {
        return None;
    }
    let mut sources = vec![0u32; problem.weights.len()];
    for &set in sets {
        for element in problem.elements(set) {
            sources[element] |= 1 << problem.source(set);
        }
    }
    let mut covered = 0;
    for (element, sources) in sources.into_iter().enumerate() {
        if sources.count_ones() >= problem.duty(element).demand {
            covered += u64::from(problem.weights[element]);
        } else if problem.duty(element).is_required {
            return None;
        }
    }
    Some(covered)
}

/// What each answer costs and covers.
fn brute_force(problem: &Problem) -> Vec<(u64, u64)> {
    let selections = (0..1u64 << problem.len()).map(|chosen| Vec::from_iter(ones(chosen).map(|set| set as u32)));
    selections.filter_map(|sets| Some((problem.spent(&sets), covered_by(problem, &sets)?))).collect()
}

fn most_within(answers: &[(u64, u64)], budget: u64) -> Option<u64> {
    answers.iter().filter(|&&(spent, _)| spent <= budget).map(|&(_, covered)| covered).max()
}

fn random_budget(problem: &Problem, random: &mut Random) -> u64 {
    random.below(4 * problem.all().map(|set| problem.cost(set)).max().unwrap() as usize + 1) as u64
}

#[test]
fn both_goals_are_met_and_proven() {
    let mut causes = Vec::new();
    for seed in seeds(500) {
        let random = &mut Random::new(seed, 0);
        let problem = random_problem(random);
        let answers = brute_force(&problem);
        let total = problem.total();
        let budget = random_budget(&problem, random);
        let need = total - random.pick(&[0, 0, 1, 4, 15]).min(total);
        let least = answers.iter().filter(|&&(_, covered)| covered >= need).map(|&(spent, _)| spent).min();
        let fewest_left = most_within(&answers, budget).map(|most| total - most);
        for (goal, optimum) in [(Goal::Budget(budget), fewest_left), (Goal::Need(need), least)] {
            let [one, two] = [1, 2].map(|threads| {
                choose(&problem, goal, Sampling::default(), &|_| Duration::ZERO, &Run::new().threads(threads)).unwrap()
            });
            match one {
                Outcome::Solved(choice) => {
                    assert_eq!([Some(choice.cost), Some(choice.bound)], [optimum; 2], "{goal:?}, seed {seed}");
                    assert_eq!(covered_by(&problem, &choice.sets), Some(choice.covered), "{goal:?}, seed {seed}");
                    assert!(goal == Goal::Need(need) || problem.spent(&choice.sets) <= budget, "seed {seed}");
                    assert_eq!(Some(choice.sets), two.solved().map(|choice| choice.sets));
                }
                Outcome::Infeasible(Infeasibility { cause, .. }) => {
                    let is_true = |&(spent, covered): &(u64, u64)| match cause {
                        Cause::Need { most } => covered <= most,
                        Cause::Budget { least } => spent >= least,
                        Cause::Required => false,
                    };
                    assert!(optimum.is_none() && answers.iter().all(is_true), "{goal:?}, {cause:?}, seed {seed}");
                    causes.push(std::mem::discriminant(&cause));
                }
            }
        }
    }
    // That cause comes about once in 500, so other seeds than the usual ones may lack it.
    let rarest = (gridcover_base::seeds::seed() == 0).then_some(Cause::Required);
    for cause in [Cause::Need { most: 0 }, Cause::Budget { least: 0 }].into_iter().chain(rarest) {
        assert!(causes.contains(&std::mem::discriminant(&cause)), "{cause:?} should occur");
    }
}

#[test]
fn the_exact_search_alone_finds_the_optimum_and_nothing_better() {
    for seed in seeds(600) {
        let random = &mut Random::new(seed, 1);
        let problem = random_problem(random);
        let budget = random_budget(&problem, random);
        let run = Run::new();
        let optimum = most_within(&brute_force(&problem), budget);
        let target = optimum.unwrap_or(0);
        let start = relax::Relaxation::new(&problem, &Vec::from_iter(problem.all()));
        let mut search = exact::BranchAndBound::new(&problem, start, budget, target, &run).unwrap();
        let found = search.resume(target, usize::MAX, &run);
        assert_eq!(found.as_ref().map(|sets| covered_by(&problem, sets).unwrap()), optimum, "seed {seed}");
        assert!(found.is_none_or(|sets| problem.spent(&sets) <= budget), "seed {seed}");
        assert!(search.resume(target + 1, usize::MAX, &run).is_none() && search.is_exhausted(), "seed {seed}");
    }
}

#[test]
fn ruling_out_mixes_never_passes_the_lowest_cost() {
    let mut reached = 0;
    for seed in seeds(400) {
        let random = &mut Random::new(seed, 5);
        let problem = random_problem(random);
        let need = problem.total() - random.pick(&[0, 1, 4, 15]).min(problem.total());
        let costs = brute_force(&problem).into_iter().filter(|&(_, covered)| covered >= need).map(|(spent, _)| spent);
        let Some(least) = costs.min() else { continue };
        let task = task::Task::new(&problem, Goal::Need(need), Run::new());
        let start = relax::Relaxation::new(&problem, &Vec::from_iter(problem.all()));
        let Some(mut prover) = mix_prover::MixProver::new(&task, &start) else { continue };
        let lagrangian = lagrangian::Lagrangian::new(&problem, &start.rates, problem.all());
        let bound = prover.advance(&task, &lagrangian, need, 0..least + 20, 300_000);
        assert!(bound <= least, "seed {seed}");
        reached += usize::from(least > 0 && bound == least);
    }
    assert!(reached > 15, "only {reached} bounds were tight");
}

#[test]
fn searching_a_sample_still_proves_the_whole() {
    for seed in seeds(80) {
        let random = &mut Random::new(seed, 2);
        let problem = random_problem(random);
        let budget = random_budget(&problem, random);
        let representative = |element: usize| if element < problem.plain() { element / 2 * 2 } else { element } as u32;
        let representatives = || (0..problem.weights.len()).map(representative).collect();
        let Outcome::Solved(start) =
            feasible::start(&problem, Goal::Budget(budget), &|_| Duration::ZERO, &Run::new()).unwrap()
        else {
            continue;
        };
        let rounds = Rounds {
            sampling: Sampling { fine: Some(&representatives), rough: Some(&representatives), watcher: None },
            start,
            ..Rounds::new(Goal::Budget(budget), &|_| Duration::ZERO)
        };
        let choice = rounds.solve(&problem, &Run::new()).unwrap();
        assert_eq!(
            (Some(choice.covered), choice.bound),
            (most_within(&brute_force(&problem), budget), choice.cost),
            "seed {seed}"
        );
    }
}

#[test]
fn levelled_duals_give_their_bound_on_the_original_sets() {
    let mut dualised = 0;
    for seed in seeds(300) {
        let random = &mut Random::new(seed, 3);
        let mut problem = random_problem(random);
        problem.duties.clear();
        // Copies of sets would weaken a bound that added up the dearest as they are.
        let copies = problem.clone();
        for set in copies.all() {
            problem.push(copies.terms[set as usize], copies.sets[set as usize].iter().copied());
        }
        let budget = random_budget(&problem, random);
        let choice =
            choose(&problem, Goal::Budget(budget), Sampling::default(), &|_| Duration::ZERO, &Run::new()).unwrap();
        let (duals, bound) = choice.solved().unwrap().duals(&problem);
        if bound > 0 {
            let best_pay = |(group, money): (usize, u64)| {
                let sets = problem.all().filter(|&set| problem.group(set) == group && problem.cost(set) <= money);
                let worth = |set: u32| problem.elements(set).map(|element| duals[element]).sum::<i64>();
                sets.map(|set| worth(set) * money as i64 / problem.cost(set) as i64).max().unwrap_or(0)
            };
            let paid: i64 = problem.capacities(budget).into_iter().enumerate().map(best_pay).sum();
            let most = (problem.total() as i64 * SCALE - duals.iter().sum::<i64>() + paid) / SCALE;
            assert!(problem.total() as i64 - most >= bound as i64, "seed {seed}");
            dualised += 1;
        }
    }
    assert!(dualised > 100);
}

#[test]
fn row_weighting_shrinks_a_cover_to_the_planted_one() {
    const PLANTED: u32 = 12;
    for seed in seeds(10) {
        let random = &mut Random::new(seed, 4);
        // No set has more than ten elements, so no cover is smaller than the ten-element blocks.
        let mut problem = Problem { weights: vec![1; 10 * PLANTED as usize], ..Problem::default() };
        for element in 0..10 * PLANTED {
            let others = (0..6).map(|_| random.below(10 * PLANTED as usize) as u32);
            let elements: std::collections::BTreeSet<u32> = others.chain([element]).collect();
            problem.push(Terms::unit(BUDGETED), elements.into_iter().map(|element| (element, element + 1)));
        }
        let start: Vec<u32> = problem.all().collect();
        for block in 0..PLANTED {
            problem.push(Terms::unit(BUDGETED), [(10 * block, 10 * block + 10)]);
        }
        let cover = weighting::shrink_cover(&problem, &start, 2_000_000, random, &Run::new()).unwrap();
        assert_eq!((cover.len(), problem.covered(&cover)), (PLANTED as usize, Some(problem.total())), "seed {seed}");
    }
}

/// Sparse enough that some elements imply others. Half of them have demands.
fn random_full_cover(random: &mut Random) -> Problem {
    let elements = random.between(10, 30);
    let mut problem = Problem { weights: vec![1; elements], ..Problem::default() };
    for _ in 0..random.pick(&[0, elements / 2]) {
        problem.duties.push(Duty { demand: random.pick(&[1, 2]), is_required: false });
    }
    for source in 0..13 {
        let members: Vec<u32> = (0..elements as u32).filter(|_| random.percent(25)).collect();
        let terms = Terms { source: source / 2, ..Terms::unit(BUDGETED) };
        problem.push(terms, members.into_iter().map(|element| (element, element + 1)));
    }
    for element in problem.unreachable() {
        problem.weights[element] = 0;
    }
    problem
}

fn fewest_to_cover(problem: &Problem) -> u64 {
    let covers = brute_force(problem).into_iter().filter(|&(_, covered)| covered == problem.total());
    covers.map(|(spent, _)| spent).min().unwrap()
}

#[test]
fn a_kernel_needs_as_many_sets_and_its_covers_cover_the_whole() {
    let mut forgotten = 0;
    for seed in seeds(100) {
        let problem = random_full_cover(&mut Random::new(seed, 6));
        let kernel = problem.simplified(&[], &Run::new()).unwrap().kernel(&[], &Run::new());
        assert_eq!(fewest_to_cover(&kernel.problem), fewest_to_cover(&problem), "seed {seed}");
        for chosen in 0..1u64 << kernel.problem.len() {
            let sets = Vec::from_iter(ones(chosen).map(|set| set as u32));
            if covered_by(&kernel.problem, &sets) == Some(kernel.problem.total()) {
                let originals = Vec::from_iter(sets.iter().map(|&set| kernel.origins[set as usize]));
                assert_eq!(covered_by(&problem, &originals), Some(problem.total()), "seed {seed}");
            }
        }
        forgotten += kernel.numbers.iter().filter(|&&number| number == simplify::FORGOTTEN).count();
    }
    assert!(forgotten > 500, "only {forgotten} elements were implied");
}

#[test]
fn branch_and_cut_proves_what_rings_of_odd_length_need() {
    // A ring of 2k + 1 elements needs k + 1 neighbouring pairs, and its relaxation half a pair less.
    let lengths = [3, 5, 7, 9, 31, 101];
    let mut problem = Problem::default();
    for length in lengths {
        let first = problem.weights.len() as u32;
        problem.weights.resize((first + length) as usize, 1);
        for element in first..first + length - 1 {
            problem.push(Terms::unit(BUDGETED), [(element, element + 2)]);
        }
        problem.push(Terms::unit(BUDGETED), [(first, first + 1), (first + length - 1, first + length)]);
    }
    let fewest: u64 = lengths.iter().map(|&length| u64::from(length / 2 + 1)).sum();
    let task = task::Task::new(&problem, Goal::Need(problem.total()), Run::new());
    let all = Vec::from_iter(problem.all());
    for cutoff in [fewest - 1, fewest, fewest + 5] {
        let finding = cuts::BranchAndCut::new(&task).unwrap().advance(&problem, &all, cutoff, 1 << 30, &task.run);
        assert_eq!(finding.unwrap().bound, cutoff.min(fewest));
    }
}
