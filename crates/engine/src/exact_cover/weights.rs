//! A colouring argument in general: weights on the items under which every option weighs nothing, modulo some number,
//! and yet all the items together weigh something. A quota with an exact number of copies may have a weight too.
//!
//! The items are taken in order, with generators of all the weightings that suit the options so far. Options soon tie
//! each item to earlier ones, so there are only a few generators at any time.

use gridcover_base::collections::Lists;
use gridcover_base::run::Run;
use num_integer::Integer;

use super::Cover;
use crate::Halt;

/// Primes, each with its highest power that is tried. That one finds whatever its lower powers would.
const MODULI: [[u8; 2]; 6] = [[2, 64], [3, 81], [5, 125], [7, 49], [11, 11], [13, 13]];

/// An option's items weigh as much as its claims do.
pub struct Weighing {
    pub modulus: u8,
    pub items: Vec<u8>,
    pub quotas: Vec<u8>,
}

/// Weights that show that there is no cover, if some are found within `budget` steps for each modulus.
pub fn refutation(cover: &Cover, budget: usize, run: &Run) -> Result<Option<Weighing>, Halt> {
    let last_items = cover.options.iter().zip(0..).map(|(items, option)| (items[items.len() - 1] as usize, option));
    let ending = Lists::grouped(cover.items, last_items);
    let search = |modulus: u8| Search { cover, modulus, generators: Vec::new(), steps: 0 }.run(&ending, budget, run);
    for [prime, highest] in MODULI {
        let Some(weighing) = search(highest)? else { continue };
        let lower =
            std::iter::successors(Some(prime), |power| power.checked_mul(prime)).take_while(|&power| power < highest);
        return Ok(lower.filter_map(|power| search(power).ok()?).next().or(Some(weighing)));
    }
    Ok(None)
}

/// Weights for the quotas and then the items, from the one numbered `first` on. The rest are 0.
struct Generator {
    first: usize,
    weights: Vec<u8>,
}

impl Generator {
    fn weight(&self, number: usize) -> usize {
        self.weights.get(number.wrapping_sub(self.first)).map_or(0, |&weight| weight.into())
    }

    fn end(&self) -> usize {
        self.first + self.weights.len()
    }

    fn add(&mut self, other: &Self, factor: usize, modulus: u8) {
        if other.first < self.first {
            self.weights.splice(..0, std::iter::repeat_n(0, self.first - other.first));
            self.first = other.first;
        }
        self.weights.resize(self.end().max(other.end()) - self.first, 0);
        for (weight, &added) in self.weights[other.first - self.first..].iter_mut().zip(&other.weights) {
            *weight = ((u32::from(*weight) + factor as u32 * u32::from(added)) % u32::from(modulus)) as u8;
        }
    }
}

struct Search<'a> {
    cover: &'a Cover,
    modulus: u8,
    generators: Vec<Generator>,
    steps: usize,
}

impl Search<'_> {
    /// `ending` has, for each item, the options whose last it is.
    fn run(mut self, ending: &Lists<u32>, budget: usize, run: &Run) -> Result<Option<Weighing>, Halt> {
        let quotas = &self.cover.quotas;
        let span = self.cover.span();
        let unit = |first| Generator { first, weights: vec![1] };
        self.generators.extend((0..quotas.len()).filter(|&quota| quotas[quota].min == quotas[quota].max).map(unit));
        for (item, options) in ending.iter().enumerate() {
            run.check_sometimes(16 * item)?;
            if self.steps > budget {
                return Err(Halt::Unsuited);
            }
            self.generators.push(unit(quotas.len() + item));
            for &option in options {
                self.heed(option);
            }
            // No later option reaches these.
            let is_settled = |generator: &mut Generator| {
                generator.first >= quotas.len() && generator.end() + span <= quotas.len() + item
            };
            let settled: Vec<Generator> = self.generators.extract_if(.., is_settled).collect();
            if let Some(weighing) = settled.iter().find_map(|generator| self.refuting(generator)) {
                return Ok(Some(weighing));
            }
        }
        Ok(self.generators.iter().rev().find_map(|generator| self.refuting(generator)))
    }

    /// By how much the items of `option` outweigh its claims.
    fn excess(&self, generator: &Generator, option: u32) -> usize {
        let modulus = usize::from(self.modulus);
        let items = self.cover.options[option as usize]
            .iter()
            .map(|&item| generator.weight(self.cover.quotas.len() + item as usize));
        let claims = self
            .cover
            .claims(option)
            .iter()
            .map(|claim| claim.copies as usize * (modulus - generator.weight(claim.quota as usize)));
        items.chain(claims).sum::<usize>() % modulus
    }

    /// Keeps only the weightings under which `option` has no excess.
    fn heed(&mut self, option: u32) {
        let modulus = usize::from(self.modulus);
        let mut excesses: Vec<usize> = self.generators.iter().map(|generator| self.excess(generator, option)).collect();
        self.steps += excesses.len() * self.cover.options[option as usize].len();
        // Modulo a prime's power, the excess with the fewest factors of the prime divides all the others.
        let unbalanced = (0..excesses.len()).filter(|&index| excesses[index] != 0);
        let Some(place) =
            unbalanced.min_by_key(|&index| (excesses[index].gcd(&modulus), self.generators[index].weights.len()))
        else {
            return;
        };
        let pivot = self.generators.remove(place);
        let own = excesses.remove(place);
        for (generator, excess) in self.generators.iter_mut().zip(excesses).filter(|&(_, excess)| excess != 0) {
            let factor = (1..modulus)
                .find(|factor| (excess + factor * own).is_multiple_of(modulus))
                .expect("the pivot's excess divides it");
            generator.add(&pivot, factor, self.modulus);
            self.steps += pivot.weights.len() + factor;
        }
        let mut multiple = Generator { first: pivot.first, weights: Vec::new() };
        if own.gcd(&modulus) > 1 {
            multiple.add(&pivot, modulus / own.gcd(&modulus), self.modulus);
            self.steps += pivot.weights.len();
        }
        if multiple.weights.iter().any(|&weight| weight != 0) {
            self.generators.push(multiple);
        }
    }

    fn refuting(&self, generator: &Generator) -> Option<Weighing> {
        let modulus = usize::from(self.modulus);
        let quotas = &self.cover.quotas;
        let of_items: usize =
            (generator.first.max(quotas.len())..generator.end()).map(|number| generator.weight(number)).sum();
        let of_copies: usize = quotas.iter().zip(0..).map(|(quota, number)| quota.min * generator.weight(number)).sum();
        let weights = |numbers: std::ops::Range<usize>| numbers.map(|number| generator.weight(number) as u8).collect();
        (of_items % modulus != of_copies % modulus).then(|| Weighing {
            modulus: self.modulus,
            items: weights(quotas.len()..quotas.len() + self.cover.items),
            quotas: weights(0..quotas.len()),
        })
    }
}
