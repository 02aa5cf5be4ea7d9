use gridcover_base::run::Random;
use gridcover_base::seeds::seeds;

use super::unsat_core::Clauses;
use super::*;

#[test]
fn a_second_solution_is_found_exactly_if_there_is_one() {
    const VARIABLES: usize = 8;
    let mut unique = 0;
    for seed in seeds(3000) {
        let random = &mut Random::new(seed, 0);
        let planted: Vec<bool> = (0..VARIABLES).map(|_| random.percent(50)).collect();
        let holds = |clause: &[Literal; 2], values: &[bool]| {
            clause.iter().any(|literal| values[literal.variable()] == literal.value())
        };
        let count = random.between(5, 45);
        let drawn = (0..count).map(|_| [(); 2].map(|()| Literal::new(random.below(VARIABLES), random.percent(50))));
        let clauses: Vec<[Literal; 2]> = drawn.filter(|clause| holds(clause, &planted)).collect();
        let is_solution = |values: &[bool]| clauses.iter().all(|clause| holds(clause, values));
        let solutions = (0..1 << VARIABLES)
            .filter(|bits| is_solution(&Vec::from_iter((0..VARIABLES).map(|bit| bits >> bit & 1 == 1))))
            .count();

        let formula = Clauses::new(VARIABLES, &clauses, &Vec::from_iter(0..clauses.len()));
        let mut second = planted.clone();
        for variable in second::flips(&formula, &planted, &Run::new()).unwrap().unwrap_or_default() {
            second[variable] = !second[variable];
        }
        assert!(is_solution(&second) && (second == planted) == (solutions == 1), "seed {seed}");
        unique += usize::from(solutions == 1);
    }
    assert!(unique > 300, "{unique}");
}
