use gridcover_base::run::{Random, Run};
use gridcover_base::seeds::seeds;
use num_bigint::BigUint;

use super::backtrack::Backtrack;
use super::steps::Steps;
use super::*;

/// Blocks of items that are scattered over the order, so that a frontier holds nearly all of them. A few
/// options take one block, and a few take two and use up a quota.
fn scattered_cover(items: usize, random: &mut Random) -> Cover {
    const BLOCKS: usize = 9;
    let mut order: Vec<u32> = (0..items as u32).collect();
    random.shuffle(&mut order);
    let blocks: Vec<&[u32]> = order.chunks(items.div_ceil(BLOCKS)).collect();
    let mut cover = Cover::new(items, items, vec![Quota { min: 1, max: 3 }]);
    for block in &blocks {
        cover.add(&mut block.to_vec(), &[], 0);
        for other in blocks.iter().filter(|&other| other > block && random.percent(50)) {
            cover.add(&mut [*block, *other].concat(), &[Claim { quota: 0, copies: 1 }], 1);
        }
    }
    cover
}

#[test]
fn sweeps_agree_with_backtracking_on_keys_of_every_width() {
    let run = Run::new();
    for (items, key_bits) in [(45, 1..=64), (110, 65..=128), (180, 129..=256), (370, 321..=384)] {
        for seed in seeds(10) {
            let cover = scattered_cover(items, &mut Random::new(seed, 0));
            assert!(key_bits.contains(&Steps::new(&cover).bits));
            let sorted = |options: &[u32]| {
                let mut options = options.to_vec();
                options.sort_unstable();
                options
            };
            let mut covers = Vec::new();
            let mut search = Backtrack::in_order(&cover);
            while search.find_next(u64::MAX, &run).unwrap() {
                covers.push(sorted(search.chosen()));
            }
            assert_eq!(sweep::count(&cover, None, usize::MAX, &run), Ok(BigUint::from(covers.len())));

            let mut sampler = sample::Sampler::new(cover.clone(), 5, &run).unwrap().unwrap();
            for _ in 0..5 {
                assert!(covers.contains(&sorted(&sampler.next(&run).unwrap().unwrap())));
            }
            assert_eq!(sampler.next(&run), Ok(None));
            let is_double = |option: u32| cover.label(option) == 1;
            let Verdict::Found(cheapest) = trace::cheapest(&cover, &is_double, 9, usize::MAX, &run) else { panic!() };
            assert_eq!(cheapest.into_iter().filter(|&option| is_double(option)).count(), 1);
        }
    }
}

#[test]
fn few_covers_are_sampled_uniformly() {
    let cover = scattered_cover(45, &mut Random::new(gridcover_base::seeds::seed(), 1));
    let run = Run::new();
    let count = few::count_few(&cover, &run).unwrap().unwrap();
    let mut tally = std::collections::BTreeMap::new();
    for options in few::sample_few(&cover, count, 0..50 * count, &run).unwrap() {
        *tally.entry(options).or_insert(0.0) += 1.0;
    }
    let chi_square: f64 = tally.values().map(|seen: &f64| (seen - 50.0).powi(2) / 50.0).sum();
    assert!(tally.len() as u64 == count && chi_square < count as f64 + 5.0 * (2.0 * count as f64).sqrt());
}

#[test]
fn an_option_strands_an_item_when_it_overlaps_all_of_that_items_options() {
    let mut stranding = 0;
    for seed in seeds(200) {
        let random = &mut Random::new(seed, 0);
        let mut cover = Cover::new(30, 30, Vec::new());
        let mut items: Vec<u32> = (0..30).collect();
        for _ in 0..random.pick(&[10, 40, 64, 70]) {
            random.shuffle(&mut items);
            cover.add(&mut items[..random.pick(&[1, 2, 4])].to_vec(), &[], 0);
        }
        let strands = |option: &[u32], item: u32| {
            let holders: Vec<&[u32]> = cover.options.iter().filter(|other| other.contains(&item)).collect();
            let overlaps = |other: &&[u32]| other.iter().any(|held| option.contains(held));
            !option.contains(&item) && !holders.is_empty() && holders.iter().all(overlaps)
        };
        let expected = Vec::from_iter(cover.options.iter().map(|option| (0..30).any(|item| strands(option, item))));
        assert_eq!(prune::stranding(&cover), expected, "seed {seed}");
        stranding += expected.iter().filter(|&&is_stranding| is_stranding).count();
    }
    assert!(stranding > 500, "only {stranding} options strand an item");
}

#[test]
fn both_searches_visit_the_same_covers() {
    use super::search::{Search, Strategy};
    const FILLER: u32 = u32::MAX;
    for seed in gridcover_base::seeds::seeds(300) {
        let random = &mut gridcover_base::run::Random::new(seed, 0);
        let items = random.between(4, 14);
        let quotas = [(1, 1), (0, 1), (random.below(3), 3), (0, random.between(1, 4))];
        let mut cover = Cover::new(items, items, quotas.map(|(min, max)| Quota { min, max }).to_vec());
        for label in 0..random.between(5, 90) as u32 {
            let mut own = Vec::from_iter((0..items as u32).filter(|_| random.percent(25)));
            let claim = random.percent(80).then(|| Claim { quota: random.below(3) as u32, copies: 1 });
            if !own.is_empty() {
                cover.add(&mut own, claim.as_slice(), label);
            }
        }
        let limit = random.percent(50).then_some(Claim { quota: 3, copies: 1 });
        for item in (0..items as u32).filter(|_| random.percent(40)) {
            cover.add(&mut [item], limit.as_slice(), FILLER);
        }
        let covers = |strategy| {
            let mut search = Search::new(&cover, strategy);
            search.start(&[], &Vec::from_iter(cover.all()));
            let mut covers = Vec::new();
            while search.find_next(u64::MAX, &gridcover_base::run::Run::new()).unwrap() {
                let mut chosen = search.chosen();
                chosen.retain(|&option| cover.label(option) != FILLER);
                chosen.sort_unstable();
                covers.push(chosen);
            }
            covers.sort_unstable();
            covers
        };
        assert_eq!(covers(Strategy::Conflicts { filler: FILLER }), covers(Strategy::Lists), "seed {seed}");
    }
}
