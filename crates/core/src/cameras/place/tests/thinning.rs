//! Thinning that nobody asked for may cost a camera, and nothing else.

use super::quotes::{empty_survey, random_brief, random_job};
use crate::cameras::place::Brief;
use crate::cameras::place::cones::PreparedOffers;
use crate::cameras::place::infeasibility::Cause;
use crate::cameras::quote::Job;
use crate::cameras::testing::rooms;
use crate::cameras::verify::{Duals, Lagrangian};
use crate::cameras::{Lens, Placing};
use crate::run::{Outcome, Random, Run};
use crate::testing::seeds;

#[test]
fn unasked_thinning_is_never_why_there_is_no_answer() {
    let mut restored = 0;
    // The last 400 hold a quote whose levelled duals give a cent less than the solver's own.
    for seed in seeds(400).chain(3_603_600..3_604_000) {
        let random = &mut Random::new(seed, 3);
        let job = random_job(random, 9);
        let whole = Brief { sites: None, ..random_brief(&job, random) };
        let thinned = Brief { usual_spacing: random.pick(&[2.0, 4.0, 50.0]), ..whole.clone() };
        match [&whole, &thinned].map(|brief| job.place(brief, &Run::new()).unwrap()) {
            [Outcome::Solved(_), Outcome::Solved(quote)] => restored += usize::from(quote.sites.restored > 0),
            // A coverage is a share of what the sites can reach, so fewer sites may ask less of the installed cameras.
            [Outcome::Infeasible(why), Outcome::Solved(_)] => {
                assert!(matches!(why.cause, Cause::Shortfall { .. }), "seed {seed}");
            }
            [Outcome::Infeasible(_), Outcome::Infeasible(_)] => {}
            [Outcome::Solved(_), Outcome::Infeasible(why)] => panic!("seed {seed}: {why:?}"),
        }
    }
    assert!(restored > 5, "{restored}");
}

#[test]
fn the_widest_thinning_keeps_every_room_in_reach() {
    let job = Job::plain(&rooms(100, 3, 3).with_scale(0.1).unwrap());
    // From one corner, this lens reaches only half of a room.
    let brief = Placing::budget(1).lens(Lens::new(90.0, Some(80.0)).unwrap()).brief(&job.plan).unwrap();
    let offers = brief.offers(&job);
    let run = &Run::new();
    let sites = empty_survey(&job)
        .few_enough(
            &job.all_sites(&brief),
            1.0,
            1,
            &PreparedOffers::for_sites(&job, &offers, &job.all_sites(&brief), run).unwrap(),
            run,
        )
        .unwrap();
    assert!(sites.cells.len() == 9 + sites.restored && sites.restored < 9 * 8, "{}", sites.restored);
    let lagrangian = Lagrangian::new(&job, &brief, &sites.cells, &Duals::NONE, run).unwrap();
    assert!(100 * lagrangian.unreachable.len() < job.plan.floor.area());
}
