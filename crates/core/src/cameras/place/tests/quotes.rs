use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::cameras::building::Building;
use crate::cameras::place::infeasibility::Cause;
use crate::cameras::place::survey::Survey;
use crate::cameras::place::*;
use crate::cameras::quote::*;
use crate::cameras::verify::seen_for;
use crate::cameras::{Camera, Lens, Plan, camera};
use crate::grid::{Cell, Grid};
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
    let share = random.pick(&[0, 0, 8]);
    let doors = Grid::from_fn(plan.rows(), plan.cols(), |cell| plan.floor[cell] && random.percent(share));
    let building = Building::new(&plan.floor, &doors, Vec::new(), &[]);
    let plan = plan.with_building(building);
    let mut zones = Vec::new();
    for _ in 0..random.below(8) {
        let need = Need {
            density: random.pick(&[0.0, 125.0, 250.0]),
            views: random.pick(&[1, 1, 2, 3]),
            facing: random.pick(&[None, None, None, Some(0.0), Some(135.0), Some(200.0)]),
            max_angle: random.pick(&[90.0, 90.0, 30.0, 45.0]),
            is_required: random.percent(35),
            ..Need::of_density(0.0)
        };
        let low = Kind::Obstacle(random.pick(&[1.0, 1.6, 1.9, 2.3, 2.9, 3.0]));
        let ceiling = Kind::Ceiling(random.pick(&[1.2, 4.0]));
        let kinds = [
            Kind::Ignore,
            Kind::Private,
            Kind::Mask,
            Kind::NoMount,
            Kind::Glass,
            Kind::Obstacle(f64::INFINITY),
            ceiling,
        ];
        let kind = random.pick(&[&kinds[..], &[Kind::Watch(need), low].repeat(3)].concat());
        let corner = Cell::new(random.below(plan.rows()), random.below(plan.cols()));
        zones.push(rectangle(&plan, kind, corner, random.between(1, side / 3), random.between(1, side / 3)));
    }
    let (mount, target) =
        random.pick(&[(None, 1.6), (Some(3.0), 1.6), (Some(3.0), 0.0), (Some(2.0), 2.0), (Some(1.8), 1.6)]);
    let job = Job::new(&plan, zones, Rules { need: Need::of_density(random.pick(&[0.0, 62.5, 250.0])), mount, target });
    job.ok().filter(|job| !stands(job).is_empty()).unwrap_or_else(|| random_job(random, side))
}

/// Where a camera can be.
fn stands(job: &Job) -> Vec<Cell> {
    job.plan.floor.find(|is_floor| is_floor).filter(|&cell| !job.plan.is_shut_door(cell)).collect()
}

fn model(price: u64, fov: f64, metres: Option<f64>, pixels: u32, vfov: Option<f64>) -> Model {
    let lens = Lens::new(fov, metres.map(|metres| metres / SCALE)).unwrap();
    let projection = if fov > 180.0 { Projection::Ring } else { Projection::Equidistant };
    Model {
        name: format!("at {price}"),
        price: Price(price),
        optics: Optics { lens, pixels, vfov, projection, is_sideways: false },
        narrowest: None,
        aspect: None,
        may_lie_sideways: false,
        watts: None,
        mbps: None,
        extras: Vec::new(),
    }
}

fn random_model(random: &mut Random) -> Arc<Model> {
    let mut model = model(
        random.pick(&[990, 1200, 1700, 3901]),
        random.pick(&[50.0, 90.0, 110.0, 180.0, 270.0, 360.0]),
        random.pick(&[None, Some(2.5), Some(4.0), Some(9.0)]),
        random.pick(&[640, 1920, 4000]),
        random.pick(&[None, Some(40.0), Some(55.0), Some(120.0)]),
    );
    if random.percent(50) {
        model.optics.projection = match model.optics.lens.fov() {
            ..180.0 => Projection::Rectilinear,
            360.0 => Projection::Fisheye,
            _ => Projection::Equidistant,
        };
    }
    Arc::new(model)
}

pub(super) fn empty_survey(job: &Job) -> Survey<'_> {
    Survey::new(job, &Brief::to_aim(Vec::new(), Vec::new()), &Run::new()).unwrap()
}

fn random_fixture(random: &mut Random, floor: &[Cell]) -> Fixture {
    let model = random_model(random);
    let camera = Camera::new(random.pick(floor), model.optics.lens).facing(random.below(24) as f64 * 15.0);
    Fixture {
        height: random.pick(&[None, None, Some(1.0), Some(2.6), Some(5.0)]),
        tilt: random.pick(&[None, None, Some(-10.0), Some(20.0), Some(45.0), Some(90.0)]),
        is_sideways: model.optics.has_frame() && random.percent(20),
        model: Some(model),
        ..Fixture::of_no_model(camera.fixed(random.percent(30)))
    }
}

/// Whether the line between two centres clears every cell that it touches, by trying each cell of their box.
fn is_clear(job: &Job, from: Cell, to: Cell, Heights { mount, target }: Heights, doors: &[Cell]) -> bool {
    let (down, across) = from.offset_to(to);
    if doors.contains(&to) {
        let in_front = [(-down.signum(), 0), (0, -across.signum())].map(|step| job.grounds.shifted(to, step).unwrap());
        return in_front
            .into_iter()
            .any(|cell| !doors.contains(&cell) && is_clear(job, from, cell, Heights { mount, target }, doors));
    }
    let rows = from.row().min(to.row())..=from.row().max(to.row());
    let cols = from.col().min(to.col())..=from.col().max(to.col());
    let blocks = |cell: Cell| {
        let (rows, cols) = from.offset_to(cell);
        let is_touched = 2 * (rows * across - cols * down).abs() <= down.abs() + across.abs();
        let along = (rows * down + cols * across) as f64 / (down * down + across * across) as f64;
        is_touched && (doors.contains(&cell) || mount + (target - mount) * along < job.top(job.grounds[cell]) - 1e-9)
    };
    !rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))).any(blocks)
}

/// For a point so many metres `away` and `drop` lower, at a bearing that is `off` the heading by so many degrees.
fn is_in_picture(pose: Pose, away: f64, off: f64, drop: f64) -> bool {
    let is_within = |radians: f64, fov: f64| radians.abs().to_degrees() <= fov / 2.0 + 1e-9;
    let width = pose.optics.wedge().fov();
    let tilt = match pose.shape {
        Shape::Hemisphere => return drop >= 0.0,
        Shape::Wedge { steepest } => {
            return (away == 0.0 || is_within(off.to_radians(), width))
                && libm::atan2(drop, away).to_degrees() <= steepest + 1e-9;
        }
        Shape::Frame { tilt } => tilt.to_radians(),
    };
    let [ahead, right] = [libm::cos, libm::sin].map(|part| away * part(off.to_radians()) + 0.0);
    let depth = ahead * libm::cos(tilt) + drop * libm::sin(tilt) + 0.0;
    let up = ahead * libm::sin(tilt) - drop * libm::cos(tilt);
    let [x, y] = match pose.optics.projection {
        Projection::Rectilinear => [right, up].map(|aside| libm::atan2(aside, depth)),
        _ => {
            let round = libm::atan2(up, right);
            [libm::cos(round), libm::sin(round)].map(|part| part * libm::atan2(libm::hypot(right, up), depth))
        }
    };
    is_within(x, width) && is_within(y, pose.optics.upright_fov().unwrap())
}

/// The cells that a camera serves, and whether it sees a private one.
fn view(job: &Job, fixture: &Fixture) -> (BTreeSet<Cell>, bool) {
    let from = fixture.camera.cell();
    let pose = job.pose_of(fixture);
    let range = pose.optics.lens.range().map_or(f64::INFINITY, |cells| cells * SCALE);
    let mut served = BTreeSet::new();
    let mut intrudes = false;
    for to in job.plan.floor.find(|is_floor| is_floor) {
        let (down, across) = from.offset_to(to);
        let away = libm::hypot(down as f64, across as f64) * SCALE;
        let off =
            |heading: f64| libm::remainder(libm::atan2(across as f64, -down as f64).to_degrees() - heading, 360.0);
        let sees = |heights: Heights, doors: &[Cell]| {
            is_in_picture(pose, away, off(fixture.camera.heading().unwrap()), heights.drop())
                && is_clear(job, from, to, heights, doors)
        };
        if job.grounds[to] == Ground::Private {
            intrudes |= job.private_sight_lines(pose.height).into_iter().any(|heights| sees(heights, &[]));
        }
        let heights = job.sight_line(pose.height);
        let is_met = |need: Need| {
            need.facing.is_none_or(|facing| to != from && off(facing + 180.0).abs() <= 45.0 + 1e-9)
                && libm::atan2(heights.drop(), away).to_degrees() <= need.max_angle + 1e-9
                && need.density * pose.optics.width(away, heights.drop()) <= f64::from(pose.optics.pixels) + 1e-9
        };
        if away <= range + 1e-9
            && job.need_at(job.grounds.index_of(to)).is_some_and(is_met)
            && sees(heights, job.plan.shut_doors())
        {
            served.insert(to);
        }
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
        let floor = stands(&job);
        let fixtures: Vec<Fixture> = (0..4).map(|_| random_fixture(random, &floor)).collect();
        let shown = job.show(&fixtures, &Run::new()).unwrap();
        let mut views = Vec::new();
        for (number, fixture) in fixtures.iter().enumerate() {
            let (served, intrudes) = view(&job, fixture);
            let places = shown.coverage.views()[number].runs.iter().flat_map(Clone::clone);
            assert_eq!(BTreeSet::from_iter(places.map(|place| job.grounds.cell_at(place))), served, "seed {seed}");

            let mut survey = empty_survey(&job);
            let fixed = Fixture { camera: fixture.camera.clone().fixed(true), ..fixture.clone() };
            let allowed = survey.add_installed(0, fixture, &Brief::to_aim(vec![], vec![]).offer_of(&fixed));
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
    let floor = stands(job);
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
        tilts: (sites.len() > 1).then(|| vec![random.pick(&[Tilt::USUAL, Tilt::Of(40.0)])]),
        sites: Some(Vec::from_iter(sites.iter().copied())),
        ..Brief::to_aim(
            (0..random.pick(&[0, 0, 1, 2])).map(|_| random_fixture(random, &stands)).collect(),
            camera::headings(if sites.len() > 2 { 2 } else { 3 }).unwrap(),
        )
    }
}

/// The best figure for the brief's objective, over every selection, if there is an answer.
fn brute_force(job: &Job, brief: &Brief) -> Option<u64> {
    let allowed = |turned: Vec<Fixture>| -> Vec<Served> {
        let views = turned.iter().map(|fixture| (fixture.camera.cell(), view(job, fixture)));
        views
            .filter(|(cell, (_, intrudes))| !intrudes && job.may_mount(*cell))
            .map(|(cell, (served, _))| (cell, served))
            .collect()
    };
    let turned =
        |own: &Fixture| own.camera.choices(&brief.headings).into_iter().map(|heading| own.facing(heading)).collect();
    let turns: Vec<_> = brief.installed.iter().map(|own| allowed(turned(own))).collect();
    let mut new = Vec::new();
    for (offer, &site) in
        brief.offers(job).iter().flat_map(|offer| brief.sites.iter().flatten().map(move |site| (offer, site)))
    {
        let is_exposed = |to: Cell| {
            job.private_sight_lines(job.height_at(site))
                .into_iter()
                .any(|heights| is_clear(job, site, to, heights, &[]))
        };
        if offer.is_for_privacy && !job.grounds.find(|ground| ground == Ground::Private).any(is_exposed) {
            continue;
        }
        let cost = if matches!(brief.goal, Goal::Cameras(_)) { 1 } else { offer.model.as_ref().unwrap().price.0 };
        let mounted = offer.headings.iter().map(|&heading| offer.mounted(job, site, heading));
        new.extend(allowed(mounted.collect()).into_iter().map(|served| (cost, served)));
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
    let job = Job::new(&plan, zones, Rules { need: Need::of_density(25.0), ..Rules::default() }).unwrap();
    let is_corner =
        |cell: &Cell| [cell.row(), cell.col()].iter().all(|line| [0, SIDE - 1].contains(&(line % (SIDE + 1))));
    let brief = Brief {
        goal: Goal::Coverage(100.0),
        models: [model(10_010, 90.0, None, 1700, None), model(15_025, 90.0, None, 3400, None)].map(Arc::new).to_vec(),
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
    let job = Job::new(&plan, vec![rectangle(&plan, twice, Cell::new(0, 0), 1, 2)], Rules::default()).unwrap();
    let offer =
        Brief { lens: Lens::new(360.0, None).unwrap(), ..Brief::to_aim(vec![], vec![0.0]) }.offers(&job).remove(0);
    let fixtures = [5, 0, 0, 1].map(|col| offer.mounted(&job, Cell::new(0, col), 0.0));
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
        let floor = stands(&job);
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
fn a_private_zone_is_seen_at_any_distance() {
    let plan = Plan::from_fn(6, 40, |_| true).unwrap().with_scale(SCALE).unwrap();
    let job = Job::new(&plan, vec![rectangle(&plan, Kind::Private, Cell::new(0, 38), 6, 2)], Rules::default()).unwrap();
    let lens = Lens::new(40.0, Some(5.0)).unwrap();
    let facing_it = |row| Fixture::of_no_model(Camera::new(Cell::new(row, 0), lens).facing(90.0).fixed(true));
    let shown = job.show(&Vec::from_iter((0..6).map(facing_it)), &Run::new()).unwrap();
    assert_eq!(shown.verdicts[0].offenders, [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_revision_is_as_good_as_a_new_quote_and_keeps_one_that_is() {
    let mut revised = 0;
    for seed in seeds(150) {
        let random = &mut Random::new(seed, 3);
        let job = random_job(random, 10);
        let mut brief = Brief { installed: Vec::new(), ..random_brief(&job, random) };
        let Some(first) = job.place(&brief, &Run::new()).unwrap().solved() else { continue };
        brief.earlier = first.assessment.fixtures.clone();
        brief.names_taken = brief.earlier.iter().map(|fixture| fixture.camera.name().to_owned()).collect();
        let second = job.place(&brief, &Run::new().seed(seed)).unwrap().solved().unwrap();
        assert_eq!(second.assessment.fixtures, first.assessment.fixtures, "seed {seed}");

        if brief.earlier.pop().is_some() {
            let third = job.place(&brief, &Run::new()).unwrap().solved().unwrap();
            assert_eq!((third.bound, third.is_optimal), (first.bound, true), "seed {seed}");
            assert!(brief.earlier.iter().all(|fixture| third.assessment.fixtures.contains(fixture)), "seed {seed}");
            revised += usize::from(!brief.earlier.is_empty());
        }
    }
    assert!(revised > 0);
}
