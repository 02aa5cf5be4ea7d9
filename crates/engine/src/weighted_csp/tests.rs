use gridcover_base::run::Random;
use gridcover_base::seeds::seeds;

use super::count::Counter;
use super::cut::Cut;
use super::*;

const NO_EFFORT: Effort = Effort { narrow: 0, mixed: 0, patience: 0.0 };

/// Dense clauses on few variables, so that little is settled by reduction alone.
fn random_model(random: &mut Random, clauses: usize) -> Model {
    let mut model = Model::default();
    let variables = random.between(3, 8);
    for _ in 0..variables {
        model.add_variable(random.between(2, 4));
    }
    for _ in 0..random.between(1, clauses) {
        let mut members: Vec<usize> = (0..variables).collect();
        random.shuffle(&mut members);
        members.truncate(random.pick(&[1, 2, 2, 2, 2, 3, 3]));
        let literals: Vec<_> = members
            .into_iter()
            .map(|variable| Literal::new(variable, 1 + random.below(model.domain(variable) as usize - 1) as u64))
            .collect();
        model.add_clause(random.pick(&[1, 1, 2, 5]), literals);
    }
    model
}

fn all_assignments(model: &Model) -> impl Iterator<Item = Vec<u8>> {
    let sizes: Vec<usize> = (0..model.variables()).map(|variable| model.size(variable)).collect();
    (0..sizes.iter().product()).map(move |number: usize| {
        sizes.iter().scan(number, |rest, size| Some((std::mem::replace(rest, *rest / size) % size) as u8)).collect()
    })
}

fn all_costs(model: &Model) -> Vec<i64> {
    all_assignments(model).map(|values| model.cost(&values)).collect()
}

#[test]
fn every_assignment_meets_a_cut_from_any_clauses() {
    let mut cuts = 0;
    for seed in seeds(1500) {
        let random = &mut Random::new(seed, 5);
        let model = random_model(random, 12);
        let clauses = (0..model.clauses.len() as u32).filter(|_| random.percent(60)).collect();
        let shares: Vec<f32> = model.costs.iter().map(|_| random.fraction() / 2.0).collect();
        if let Some(cut) = Cut::half_sum(&model, clauses, &shares) {
            assert!(all_assignments(&model).all(|values| cut.surplus(&model, &values) >= 0), "seed {seed}");
            cuts += 1;
        }
    }
    assert!(cuts > 200, "only {cuts} sums gave a cut");
}

/// Odd rings of variables whose neighbours should differ. The relaxation sets all to a half, at no cost.
#[test]
fn cuts_alone_prove_that_each_odd_ring_costs_its_weight() {
    let mut model = Model::default();
    let mut planted = 0;
    for ring in 0..60 {
        let length = 3 + 2 * (ring % 4);
        let weight = 1 + ring as i64 % 5;
        let members: Vec<usize> = (0..length).map(|_| model.add_variable(2)).collect();
        for place in 0..length {
            for value in [0b01, 0b10] {
                let ends = [members[place], members[(place + 1) % length]];
                model.add_clause(weight, ends.map(|variable| Literal::new(variable, value)));
            }
        }
        planted += weight;
    }
    let run = Run::new();
    let values = model.cheapest();
    let mut incumbent = Incumbent { cost: model.cost(&values), values, bound: 0 };
    let mut point = Point::centre(&model);
    incumbent.relax(&model, &mut point, &run);
    assert_eq!(incumbent.bound, 0);
    incumbent.cut(&model, &mut point, i64::MAX, 1000.0, &run);
    assert_eq!(incumbent.bound, planted);
}

#[test]
fn each_technique_alone_finds_the_optimum() {
    let efforts = [
        ("elimination", Effort { narrow: 1 << 20, ..NO_EFFORT }),
        ("the Lagrangian loop", Effort { mixed: 1 << 20, ..NO_EFFORT }),
        ("the loop after cuts", Effort { mixed: 1 << 20, patience: 20.0, ..NO_EFFORT }),
        ("branching", NO_EFFORT),
        ("branching with cuts", Effort { patience: 0.5, ..NO_EFFORT }),
    ];
    for seed in seeds(250) {
        let model = random_model(&mut Random::new(seed, 0), 90);
        let optimum = all_costs(&model).into_iter().min().unwrap() as u64;
        for (name, effort) in efforts {
            let [one, two] = [1, 2].map(|threads| minimise_with(&model, effort, &Run::new().threads(threads)));
            assert_eq!(
                (one.cost, one.bound, model.cost(&one.values) as u64),
                (optimum, optimum, optimum),
                "{name}, seed {seed}"
            );
            assert_eq!(one.values, two.values, "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_search_that_is_cut_short_keeps_a_true_bound() {
    let run = Run::new();
    let mut unfinished = 0;
    for seed in seeds(200) {
        let model = random_model(&mut Random::new(seed, 1), 120);
        let optimum = all_costs(&model).into_iter().min().unwrap();
        for nodes in [0, 1, 2, 5] {
            let values = model.cheapest();
            let mut incumbent = Incumbent { cost: model.cost(&values), values, bound: 0 };
            let mut point = Point::centre(&model);
            incumbent.relax(&model, &mut point, &run);
            Brancher::new(NO_EFFORT, nodes, &run).branch(&model, &point, &mut incumbent, optimum + seed as i64 % 3);
            assert!(incumbent.bound <= optimum && optimum <= incumbent.cost, "seed {seed}");
            unfinished += usize::from(incumbent.bound < optimum);
        }
    }
    assert!(unfinished > 50, "the models should be hard enough to cut short");
}

#[test]
fn a_cancelled_run_still_gives_an_assignment() {
    let model = random_model(&mut Random::new(gridcover_base::seeds::seed(), 2), 90);
    let run = Run::new();
    run.cancel();
    let best = minimise(&model, &run).unwrap();
    assert!(
        best.bound <= all_costs(&model).into_iter().min().unwrap() as u64
            && model.cost(&best.values) as u64 == best.cost
    );
}

#[test]
fn counting_by_elimination_or_by_branching_agrees_with_brute_force() {
    for seed in seeds(300) {
        let model = random_model(&mut Random::new(seed, 3), 12);
        let free = all_costs(&model).into_iter().filter(|&cost| cost == 0).count();
        for work_limit in [0, 1 << 20] {
            let count =
                Counter { work_limit, depth: 0, held: 0 }.count(&model, model.domains(), &Run::new().threads(2));
            assert_eq!(count, Ok(free.into()), "seed {seed}");
        }
    }
}

#[test]
fn a_count_past_128_bits_is_exact() {
    // No two neighbours on a path both take value 0: the Fibonacci numbers.
    let mut model = Model::default();
    for _ in 0..300 {
        model.add_variable(2);
    }
    for variable in 1..300 {
        model.add_clause(1, [Literal::new(variable - 1, 0b10), Literal::new(variable, 0b10)]);
    }
    let (_, fibonacci) =
        (0..300).fold((num_bigint::BigUint::from(1u8), num_bigint::BigUint::from(1u8)), |(a, b), _| (b.clone(), a + b));
    assert_eq!(count_free(&model, &Run::new()), Ok(fibonacci));
}

#[test]
fn elimination_is_exact_with_costs_past_32_bits() {
    for seed in seeds(60) {
        let mut model = random_model(&mut Random::new(seed, 4), 60);
        // Wrapped to 32 bits, every cost would be a small negative number, and the worst assignment would win.
        model.scale((1 << 33) - 1);
        let Ok(order) = order::min_fill(&model, u64::MAX, &Run::new()) else { panic!("the budget has no end") };
        let values = eliminate::best(&model, &order, &Run::new()).unwrap();
        assert_eq!(Some(model.cost(&values)), all_costs(&model).into_iter().min(), "seed {seed}");
    }
}
