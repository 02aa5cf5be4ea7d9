use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::cameras::place::infeasibility::Cause;
use crate::cameras::place::survey::Survey;
use crate::cameras::place::*;
use crate::cameras::quote::*;
use crate::cameras::verify::seen_for;
use crate::cameras::{Camera, Lens, Plan, camera};
use crate::grid::Cell;
use crate::run::{Outcome, Random, Run};
use crate::testing::seeds;

const SCALE: f64 = 0.5;

fn rectangle(plan: &Plan, kind: Kind, corner: Cell, rows: usize, cols: usize) -> Zone {
    let columns = corner.col()..plan.cols().min(corner.col() + cols);
    let rows = corner.row()..plan.rows().min(corner.row() + rows);
    let runs = rows.map(|row| row * plan.cols() + columns.start..row * plan.cols() + columns.end).collect();
    Zone { name: kind.name().to_owned(), kind, runs }
}

pub(super) fn random_job(random: &mut Random, side: usize) -> Job {
    let walls = random.pick(&[0, 5, 15]);
    let plan = Plan::from_fn(random.between(3, side), random.between(3, side), |_| !random.percent(walls)).unwrap();
    let plan = plan.with_scale(SCALE).unwrap();
    let mut zones = Vec::new();
    for _ in 0..random.below(7) {
        let need = Need {
            density: random.pick(&[0.0, 125.0, 250.0]),
            views: random.pick(&[1, 1, 2, 3]),
            facing: random.pick(&[None, None, None, Some(0.0), Some(135.0), Some(200.0)]),
            is_required: random.percent(35),
        };
        let low = Kind::Obstacle(random.pick(&[1.0, 1.6, 1.9, 2.3, 2.9, 3.0]));
        let kinds = [Kind::Ignore, Kind::Private, Kind::NoMount, Kind::Glass, Kind::Obstacle(f64::INFINITY)];
        let kind = random.pick(&[&kinds[..], &[Kind::Watch(need), low].repeat(3)].concat());
        let corner = Cell::new(random.below(plan.rows()), random.below(plan.cols()));
        zones.push(rectangle(&plan, kind, corner, random.between(1, side / 3), random.between(1, side / 3)));
    }
    let heights = random.pick(&[None, Some((3.0, 1.6)), Some((3.0, 0.0)), Some((2.0, 2.0)), Some((2.4, 1.6))]);
    let heights = heights.map(|(mount, target)| Heights { mount, target });
    let job = Job::new(&plan, zones, random.pick(&[0.0, 62.5, 250.0]), heights);
    job.ok().filter(|job| job.plan.floor.area() > 0).unwrap_or_else(|| random_job(random, side))
}

fn model(price: u64, fov: f64, metres: Option<f64>, pixels: u32, vfov: Option<f64>) -> Arc<Model> {
    let optics = Optics { lens: Lens::new(fov, metres.map(|metres| metres / SCALE)).unwrap(), pixels, vfov };
    Arc::new(Model { name: format!("at {price}"), price: Price(price), optics, extras: Vec::new() })
}

fn random_model(random: &mut Random) -> Arc<Model> {
    model(
        random.pick(&[990, 1200, 1700, 3901]),
        random.pick(&[50.0, 90.0, 180.0, 270.0, 360.0]),
        random.pick(&[None, Some(2.5), Some(4.0), Some(9.0)]),
        random.pick(&[640, 1920, 4000]),
        random.pick(&[None, None, Some(40.0), Some(55.0)]),
    )
}

pub(super) fn empty_survey(job: &Job) -> Survey<'_> {
    Survey::new(job, &Brief::to_aim(Vec::new(), Vec::new()), &Run::new()).unwrap()
}

fn random_fixture(random: &mut Random, floor: &[Cell]) -> Fixture {
    let model = random_model(random);
    let camera = Camera::new(random.pick(floor), model.optics.lens).facing(random.below(24) as f64 * 15.0);
    Fixture { camera: camera.fixed(random.percent(30)), model: Some(model), extras: Vec::new() }
}

/// Whether the line between two centres clears every cell that it touches, by trying each cell of their box.
fn is_clear(job: &Job, from: Cell, to: Cell) -> bool {
    let (down, across) = from.offset_to(to);
    let rows = from.row().min(to.row())..=from.row().max(to.row());
    let cols = from.col().min(to.col())..=from.col().max(to.col());
    let blocks = |cell: Cell| {
        let (rows, cols) = from.offset_to(cell);
        let is_touched = 2 * (rows * across - cols * down).abs() <= down.abs() + across.abs();
        let along = (rows * down + cols * across) as f64 / (down * down + across * across) as f64;
        let height = job.heights.map_or(0.0, |heights| heights.mount + (heights.target - heights.mount) * along);
        is_touched && height < job.top(job.grounds[cell]) - 1e-9
    };
    !rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))).any(blocks)
}

/// The cells that a camera serves, and whether it sees a private one.
fn view(job: &Job, fixture: &Fixture) -> (BTreeSet<Cell>, bool) {
    let from = fixture.camera.cell();
    let Optics { lens, pixels, vfov } = fixture.optics();
    let range = lens.range().map_or(f64::INFINITY, |cells| cells * SCALE);
    let steepest = libm::atan2(job.drop(), range) + vfov.unwrap_or(90.0).to_radians();
    let nearest = if steepest < std::f64::consts::FRAC_PI_2 { job.drop() / libm::tan(steepest) } else { 0.0 };
    let mut served = BTreeSet::new();
    let mut intrudes = false;
    for to in job.plan.floor.find(|is_floor| is_floor) {
        let (down, across) = from.offset_to(to);
        let away = libm::hypot(down as f64, across as f64) * SCALE;
        let off = |heading: f64| {
            libm::remainder(libm::atan2(across as f64, -down as f64).to_degrees() - heading, 360.0).abs()
        };
        let is_in_cone = to == from || off(fixture.camera.heading().unwrap()) <= lens.fov() / 2.0 + 1e-9;
        if !is_in_cone || away < nearest - 1e-9 || away > range + 1e-9 || !is_clear(job, from, to) {
            continue;
        }
        intrudes |= job.grounds[to] == Ground::Private;
        let is_met = |need: Need| {
            let faces = need.facing.is_none_or(|facing| to != from && off(facing + 180.0) <= 45.0 + 1e-9);
            faces && need.density * libm::hypot(away, job.drop()) * lens.fov().to_radians() <= f64::from(pixels) + 1e-9
        };
        served.extend(job.need_at(job.grounds.index_of(to)).is_some_and(is_met).then_some(to));
    }
    (served, intrudes)
}

/// A camera's site, with what it serves.
type Served = (Cell, BTreeSet<Cell>);

fn covered<'a>(job: &Job, views: impl IntoIterator<Item = &'a Served>) -> BTreeSet<Cell> {
    let mut sites: BTreeMap<Cell, BTreeSet<Cell>> = BTreeMap::new();
    for (site, cells) in views {
        for &cell in cells {
            sites.entry(cell).or_default().insert(*site);
        }
    }
    let needed = |cell: Cell| usize::from(job.need_at(job.grounds.index_of(cell)).unwrap().views);
    sites.into_iter().filter(|(cell, sites)| sites.len() >= needed(*cell)).map(|(cell, _)| cell).collect()
}

#[test]
fn the_survey_and_the_recheck_both_keep_the_rules() {
    for seed in seeds(400) {
        let random = &mut Random::new(seed, 0);
        let job = random_job(random, 21);
        let floor = Vec::from_iter(job.plan.floor.find(|is_floor| is_floor));
        let fixtures: Vec<Fixture> = (0..4).map(|_| random_fixture(random, &floor)).collect();
        let shown = job.show(&fixtures, &Run::new()).unwrap();
        let mut views = Vec::new();
        for (number, fixture) in fixtures.iter().enumerate() {
            let (served, intrudes) = view(&job, fixture);
            let places = shown.coverage.views()[number].runs.iter().flat_map(Clone::clone);
            assert_eq!(BTreeSet::from_iter(places.map(|place| job.grounds.cell_at(place))), served, "seed {seed}");

            let mut survey = empty_survey(&job);
            let fixed = Fixture { camera: fixture.camera.clone().fixed(true), ..fixture.clone() };
            let allowed =
                survey.add_installed(0, fixture.camera.cell(), Brief::to_aim(vec![], vec![]).offer_of(&fixed));
            assert_eq!(allowed.is_empty(), intrudes, "seed {seed}");
            let elements = survey.problem.sets.entries().iter().flat_map(|&(start, end)| start as usize..end as usize);
            let places: BTreeMap<usize, usize> = survey.elements.places().collect();
            let surveyed = BTreeSet::from_iter(elements.map(|element| job.grounds.cell_at(places[&element])));
            assert!(intrudes || surveyed == served, "seed {seed}");

            let offends = shown.verdicts.iter().any(|verdict| verdict.offenders.contains(&number));
            assert_eq!(offends, intrudes || !job.may_mount(fixture.camera.cell()), "seed {seed}");
            views.push((fixture.camera.cell(), served));
        }
        assert_eq!(shown.coverage.blind(), job.plan.watched.area() - covered(&job, &views).len(), "seed {seed}");
    }
}

pub(super) fn random_brief(job: &Job, random: &mut Random) -> Brief {
    let floor = Vec::from_iter(job.plan.floor.find(|is_floor| is_floor));
    let goals = [
        Goal::Cameras(random.below(4)),
        Goal::Money(Price(random.below(6000) as u64)),
        Goal::Coverage(random.pick(&[30.0, 80.0, 100.0])),
    ];
    let models = (0..random.between(1, 2)).map(|_| random_model(random)).collect();
    let sites = BTreeSet::from_iter((0..random.below(4)).map(|_| random.pick(&floor)));
    // An installed camera often shares its cell with a site, and then gives no second view.
    let stands = [floor, sites.iter().copied().cycle().take(30).collect()].concat();
    Brief {
        goal: random.pick(&goals),
        models,
        lens: Lens::default(),
        headings: camera::headings(if sites.len() > 2 { 2 } else { 3 }).unwrap(),
        sites: Some(Vec::from_iter(sites)),
        spacing: None,
        usual_spacing: 1.0,
        installed: (0..random.pick(&[0, 0, 1, 2])).map(|_| random_fixture(random, &stands)).collect(),
    }
}

/// The best figure for the brief's objective, over every selection, if there is an answer.
fn brute_force(job: &Job, brief: &Brief) -> Option<u64> {
    let allowed = |offer: &Offer, cell: Cell| -> Vec<Served> {
        let views = offer.headings.iter().map(|&heading| view(job, &offer.mounted(cell, heading)));
        views.filter(|(_, intrudes)| !intrudes && job.may_mount(cell)).map(|(served, _)| (cell, served)).collect()
    };
    let turns: Vec<_> = brief.installed.iter().map(|own| allowed(&brief.offer_of(own), own.camera.cell())).collect();
    let mut new = Vec::new();
    for (offer, &site) in
        brief.offers().iter().flat_map(|offer| brief.sites.iter().flatten().map(move |site| (offer, site)))
    {
        let cost = if matches!(brief.goal, Goal::Cameras(_)) { 1 } else { offer.model.as_ref().unwrap().price.0 };
        new.extend(allowed(offer, site).into_iter().map(|served| (cost, served)));
    }
    let reachable = covered(job, turns.iter().flatten().chain(new.iter().map(|(_, served)| served))).len();
    let is_required = |cell: &Cell| job.need_at(job.grounds.index_of(*cell)).unwrap().is_required;
    let required = BTreeSet::from_iter(job.plan.watched.find(|is_watched| is_watched).filter(is_required));

    // The cheapest way to each distinct outcome.
    let mut ways: BTreeMap<BTreeMap<Cell, BTreeSet<Cell>>, u64> = BTreeMap::from([(BTreeMap::new(), 0)]);
    let nothing = (Cell::default(), BTreeSet::new());
    let installed = turns.iter().map(|views| views.iter().map(|served| (0, served)).collect::<Vec<_>>());
    for options in installed.chain(new.iter().map(|(cost, served)| vec![(0, &nothing), (*cost, served)])) {
        for (way, spent) in std::mem::take(&mut ways) {
            for &(cost, (site, cells)) in &options {
                let mut longer = way.clone();
                longer.entry(*site).or_default().extend(cells);
                longer.retain(|_, cells| !cells.is_empty());
                let cheapest = ways.entry(longer).or_insert(u64::MAX);
                *cheapest = (*cheapest).min(spent + cost);
            }
        }
    }
    let figure = |(way, spent): (BTreeMap<Cell, BTreeSet<Cell>>, u64)| {
        let covered = Some(covered(job, &Vec::from_iter(way))).filter(|covered| covered.is_superset(&required))?.len();
        let blind = (job.plan.watched.area() - covered) as u64;
        match brief.goal {
            Goal::Cameras(budget) => (spent <= budget as u64).then_some(blind),
            Goal::Money(money) => (spent <= money.0).then_some(blind),
            Goal::Coverage(percent) => (covered >= seen_for(percent, reachable)).then_some(spent),
        }
    };
    ways.into_iter().filter_map(figure).min()
}

#[test]
fn quotes_agree_with_brute_force() {
    let mut causes = std::collections::HashSet::new();
    for seed in seeds(700) {
        let random = &mut Random::new(seed, 1);
        let job = random_job(random, 8);
        let brief = random_brief(&job, random);
        let optimum = brute_force(&job, &brief);
        match job.place(&brief, &Run::new()).unwrap() {
            Outcome::Solved(quote) => {
                let unit = if brief.allowance().is_none() { brief.price_unit().unwrap().0 } else { 1 };
                assert_eq!((Some(quote.bound * unit), quote.is_optimal), (optimum, true), "seed {seed}");
            }
            Outcome::Infeasible(infeasibility) => {
                assert_eq!(optimum, None, "seed {seed}");
                let names_a_zone = !infeasibility.zones.is_empty();
                assert!(names_a_zone || matches!(infeasibility.cause, Cause::Shortfall { .. }), "seed {seed}");
                causes.insert(std::mem::discriminant(&infeasibility.cause));
            }
        }
    }
    assert!(causes.len() >= 5, "{causes:?}");
}

/// Each shut room needs a camera, and the cheap model will do from a corner, except where a room needs more pixels.
#[test]
fn a_planted_price_is_found_and_proven_on_a_sampled_plan() {
    const SIDE: usize = 60;
    let plan = crate::cameras::testing::rooms(SIDE, 3, 4).with_scale(SCALE).unwrap();
    let sharp = Kind::Watch(Need { is_required: true, ..Need::of_density(50.0) });
    let zones = (0..3).map(|room| rectangle(&plan, sharp, Cell::new(0, room * (SIDE + 1)), SIDE, SIDE)).collect();
    let job = Job::new(&plan, zones, 25.0, None).unwrap();
    let is_corner =
        |cell: &Cell| [cell.row(), cell.col()].iter().all(|line| [0, SIDE - 1].contains(&(line % (SIDE + 1))));
    let brief = Brief {
        goal: Goal::Coverage(100.0),
        models: vec![model(10_010, 90.0, None, 1700, None), model(15_025, 90.0, None, 3400, None)],
        sites: Some(job.plan.floor.find(|is_floor| is_floor).filter(is_corner).collect()),
        ..Brief::to_aim(Vec::new(), camera::headings(8).unwrap())
    };
    let quote = job.place(&brief, &Run::new()).unwrap().solved().unwrap();
    let price: Price = quote.assessment.fixtures.iter().map(Fixture::price).sum();
    assert_eq!((price, quote.is_optimal), (Price(9 * 10_010 + 3 * 15_025), true));

    let survey = empty_survey(&job);
    let representatives = survey.elements.representatives(&job, &survey.problem.weights, 3);
    let duty = |element: usize| survey.problem.duty(element);
    assert!(representatives.iter().enumerate().all(|(element, &other)| duty(element) == duty(other as usize)));
    assert!(4 * BTreeSet::from_iter(&representatives).len() < representatives.len());
}

#[test]
fn steps_put_required_zones_first_and_count_a_site_once() {
    let plan = Plan::from_fn(1, 12, |cell| cell.col() != 2).unwrap().with_scale(SCALE).unwrap();
    let twice = Kind::Watch(Need { views: 2, is_required: true, ..Need::of_density(0.0) });
    let job = Job::new(&plan, vec![rectangle(&plan, twice, Cell::new(0, 0), 1, 2)], 0.0, None).unwrap();
    let offer = Brief { lens: Lens::new(360.0, None).unwrap(), ..Brief::to_aim(vec![], vec![0.0]) }.offers().remove(0);
    let fixtures = [5, 0, 0, 1].map(|col| offer.mounted(Cell::new(0, col), 0.0));
    let shown = job.show(&fixtures, &Run::new()).unwrap();
    let steps = job.tally().steps(shown.coverage.views(), 0, |_| 1, &Run::new()).unwrap();
    let summary: Vec<_> = steps.iter().map(|step| (step.adds, step.covered, step.is_required)).collect();
    assert_eq!(summary, [(0, 0, true), (2, 2, true), (9, 11, false), (0, 11, false)]);
}

#[test]
fn a_verdict_names_each_camera_that_serves_its_zone() {
    for seed in seeds(200) {
        let random = &mut Random::new(seed, 2);
        let job = random_job(random, 21);
        let floor = Vec::from_iter(job.plan.floor.find(|is_floor| is_floor));
        let fixtures: Vec<Fixture> = (0..6).map(|_| random_fixture(random, &floor)).collect();
        let shown = job.show(&fixtures, &Run::new()).unwrap();
        for (zone, verdict) in
            job.zones.iter().zip(&shown.verdicts).filter(|(zone, _)| matches!(zone.kind, Kind::Watch(_)))
        {
            let serves = |camera: &usize| {
                view(&job, &fixtures[*camera])
                    .0
                    .iter()
                    .any(|&cell| zone.places().any(|place| place == job.grounds.index_of(cell)))
            };
            assert_eq!(verdict.cameras, Vec::from_iter((0..6).filter(serves)), "seed {seed}");
        }
    }
}

#[test]
fn an_answer_itself_names_the_cameras_that_have_a_private_zone_in_line() {
    let plan = Plan::from_fn(6, 40, |_| true).unwrap().with_scale(SCALE).unwrap();
    let job = Job::new(&plan, vec![rectangle(&plan, Kind::Private, Cell::new(0, 38), 6, 2)], 0.0, None).unwrap();
    let lens = Lens::new(40.0, Some(5.0)).unwrap();
    let facing_it = |row| Fixture::of_no_model(Camera::new(Cell::new(row, 0), lens).facing(90.0).fixed(true));
    let quote = job.place(&Brief::to_aim((0..6).map(facing_it).collect(), vec![0.0]), &Run::new()).unwrap();
    assert_eq!(quote.solved().unwrap().assessment.verdicts[0].onlookers, [0, 1, 2, 3, 4, 5]);
}
