use proptest::prelude::*;

use super::quotes::empty_survey;
use crate::cameras::place::cones::PreparedOffers;
use crate::cameras::place::survey::{Extent, Size, Survey};
use crate::cameras::quote::Job;
use crate::cameras::sight::Sight;
use crate::cameras::testing::*;
use crate::cameras::*;
use crate::grid::{Cell, Symmetry};
use crate::run::{Proof, Random, Run, Stop};
use crate::testing::{cases, seeds, symmetries};

#[test]
fn placing_agrees_with_brute_force() {
    for seed in seeds(80) {
        let random = &mut Random::new(seed, 5);
        let (plan, floor) = random_plan(random, 9);
        let lens = random_lens(random);
        let installed = random_cameras(random, &floor, 2);
        let sites: Vec<Cell> = (0..3).map(|_| random.pick(&floor)).collect();
        let candidates: Vec<_> = sites.iter().flat_map(|&site| views(&plan, &Camera::new(site, lens), 4)).collect();
        let blind_with = |budget: usize| {
            let new = std::iter::repeat_n(candidates.clone(), budget);
            fewest_left(
                plan.floor.find(|is_floor| is_floor).collect(),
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

        let percent = random.pick(&[50, 90, 100]);
        let unreachable = installation.coverage().unreachable();
        let is_enough = |&budget: &usize| {
            100 * (plan.floor.area() - blind_with(budget)) >= percent * (plan.floor.area() - unreachable)
        };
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
    let sites = plan.thinned(&plan.wall_side(), 10.0, &Sight::new(&plan), &Run::new()).unwrap();
    assert_eq!(
        sites,
        [(0, 0), (0, 10), (0, 20), (10, 0), (10, 20), (20, 0), (20, 10), (20, 20)]
            .map(|(row, col)| Cell::new(row, col))
    );
}

/// With so many `headings` of `lens` at each of `sites`.
fn surveyed<'a>(job: &'a Job, sites: &[Cell], lens: Lens, headings: usize, run: &Run) -> (Survey<'a>, Extent) {
    let offers = Placing::budget(1).lens(lens).headings(headings).brief(&job.plan).unwrap().offers(job);
    let mut survey = empty_survey(job);
    let extent = survey.add_sites(
        sites,
        &PreparedOffers::for_sites(job, &offers, sites, &Run::new()).unwrap(),
        Size::default(),
        run,
    );
    (survey, extent)
}

#[test]
fn a_representative_is_a_seen_cell_near_the_middle_of_its_square() {
    // The middle of the first square is walled in, so that no site sees it.
    let is_ring = |cell: Cell| cell.row().abs_diff(2).max(cell.col().abs_diff(2)) == 1;
    let job = Job::plain(&Plan::from_fn(5, 10, |cell| !is_ring(cell)).unwrap());
    let sites = [Cell::new(0, 0), Cell::new(4, 4), Cell::new(0, 9)];
    let (mut survey, _) = surveyed(&job, &sites, Lens::new(360.0, None).unwrap(), 1, &Run::new());
    assert_eq!(survey.drop_unreachable().len(), 1);
    let cells: Vec<Cell> = job.plan.floor.find(|is_floor| is_floor).collect();
    for (cell, representative) in cells.iter().zip(survey.elements.representatives(&job, &survey.problem.weights, 5)) {
        assert_eq!(cells[representative as usize], if cell.col() < 5 { Cell::new(0, 2) } else { Cell::new(2, 7) });
    }
}

#[test]
fn a_plan_that_is_searched_on_a_sample_gets_a_checked_bound() {
    let plan = rooms(230, 2, 2);
    let placing = Placing::budget(3).spacing(100.0).headings(8);
    let installation = plan.place(&placing, &Run::new()).unwrap().solved().unwrap();
    assert_eq!((installation.bound(), installation.proof()), (230 * 230, Proof::Checked));
    assert!(installation.is_optimal());
}

#[test]
fn a_survey_that_lacks_memory_still_knows_what_is_reachable() {
    let job = Job::plain(&rooms(60, 2, 2));
    let sites = job.plan.wall_side();
    let lens = Lens::new(90.0, Some(20.0)).unwrap();
    let (mut survey, extent) = surveyed(&job, &sites, lens, 360, &Run::new().memory_limit(2 << 20));
    assert_eq!(extent, Extent::AllThatIsReachable(Stop::MEMORY));
    assert!(survey.sites < sites.len() / 2);
    assert_eq!(survey.drop_unreachable().len(), 4 * 18 * 18);
}

#[test]
fn a_survey_that_is_cut_short_calls_no_floor_unreachable() {
    let plan = rooms(4, 12, 12);
    let job = Job::plain(&plan);
    let run = Run::new();
    run.cancel();
    let (mut survey, extent) = surveyed(&job, &plan.wall_side(), Lens::default(), 4, &run);
    assert!(extent == Extent::Partial(Stop::Cancelled) && survey.drop_unreachable().len() > 2000);

    let placing = Placing::budget(2).sites(plan.wall_side());
    let installation = plan.place(&placing, &run).unwrap().solved().unwrap();
    assert_eq!((installation.coverage().unreachable(), installation.is_optimal()), (0, false));
    assert!(plan.place(&Placing::coverage(50.0).sites(plan.wall_side()), &run).is_err());
}

/// The bound of a placement that has no limit, which is its optimum.
fn optimum(plan: &Plan, placing: &Placing) -> usize {
    let installation = plan.place(placing, &Run::new().threads(2)).unwrap().solved().unwrap();
    assert!(installation.is_optimal());
    installation.bound()
}

proptest! {
    #![proptest_config(cases(16))]

    /// One camera in a corner sees a whole room, and none sees two.
    #[test]
    fn shut_rooms_take_a_camera_each(side in 3..14usize, down in 1..5usize, across in 1..5usize, budget in 0..9usize) {
        let plan = rooms(side, down, across);
        let blind = (down * across).saturating_sub(budget) * side * side;
        for (placing, wanted) in [(Placing::coverage(100.0), down * across), (Placing::budget(budget), blind)] {
            let installation = plan.place(&placing, &Run::new()).unwrap().solved().unwrap();
            prop_assert!(installation.is_optimal());
            prop_assert_eq!((installation.bound(), installation.proof()), (wanted, Proof::Checked));
        }
    }

    #[test]
    fn turning_or_mirroring_a_plan_keeps_its_optima(seed: u64, symmetry in symmetries()) {
        let random = &mut Random::new(seed, 7);
        let plan = Plan::from_fn(12, 17, |_| !random.percent(6)).unwrap();
        let turned = Plan::new(plan.floor.transformed(symmetry));
        let lens = Lens::new(random.pick(&[70.0, 90.0, 360.0]), Some(7.3)).unwrap();
        for placing in [Placing::budget(3), Placing::coverage(60.0)] {
            let placing = placing.lens(lens).headings(8);
            prop_assert_eq!(optimum(&plan, &placing), optimum(&turned, &placing));
        }

        let floor: Vec<Cell> = plan.floor.find(|is_floor| is_floor).collect();
        let cells: Vec<Cell> = (0..9).map(|_| random.pick(&floor)).collect();
        let blind = |plan: &Plan, symmetry: Symmetry| {
            let cameras: Vec<_> = cells.iter().map(|&cell| Camera::new(symmetry.apply(cell, 12, 17), lens)).collect();
            plan.aim(&cameras, 8, &Run::new()).unwrap().bound()
        };
        prop_assert_eq!(blind(&plan, Symmetry::IDENTITY), blind(&turned, symmetry));
    }

    #[test]
    fn a_shut_room_adds_a_camera_to_a_full_cover(seed: u64) {
        let random = &mut Random::new(seed, 8);
        let plan = Plan::from_fn(9, 12, |_| !random.percent(10)).unwrap();
        let is_floor = |cell: Cell| plan.is_floor(cell) || (cell.row() > 9 && cell.col() < 4);
        let larger = Plan::from_fn(14, 12, is_floor).unwrap();
        let placing = Placing::coverage(100.0).lens(Lens::new(360.0, Some(6.0)).unwrap());
        prop_assert_eq!(optimum(&larger, &placing), optimum(&plan, &placing) + 1);
    }
}

#[test]
fn a_stop_for_memory_says_so_and_names_a_limit_that_is_enough() {
    let plan = rooms(100, 4, 4);
    let placing = Placing::coverage(100.0).spacing(30.0);
    let within =
        |bytes| plan.place(&placing, &Run::new().time_limit(std::time::Duration::from_secs(600)).memory_limit(bytes));
    let Err(crate::run::Error::Stopped(Stop::Memory { needed: Some(needed), .. })) = within(10 << 20) else { panic!() };
    assert_eq!(within(needed).unwrap().solved().unwrap().added(), 16);
}

#[test]
fn a_time_limit_that_has_not_come_is_not_blamed() {
    let run = Run::new().time_limit(std::time::Duration::from_secs(600));
    assert_eq!(run.cause_of_stop(), Stop::MEMORY);
    assert!(run.clone().time_limit(std::time::Duration::ZERO).is_over());
    assert_eq!(run.cause_of_stop(), Stop::Time);
}
