//! What each candidate camera of a quote serves, as the sets of a set cover problem.

use rustc_hash::FxHashMap;

use super::low_obstacles::{LowObstacles, Shade};
use super::scope::Scope;
use super::{Ground, Job, Need, Offer};
use crate::cameras::Lens;
use crate::cameras::fan::{Fan, Strip};
use crate::cameras::place::sites::evenly_spread;
use crate::cameras::sight::Sight;
use crate::collections::Lists;
use crate::collections::spans::{Span, is_subset, joined};
use crate::engine::set_cover::{BUDGETED, Duty, Problem, Terms};
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// A problem's lists are numbered in 32 bits.
const MOST_BYTES: u64 = 1 << 34;

/// A camera that could be chosen. For an installed one, `offer` is its number in their list.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: Cell,
    pub offer: usize,
    pub heading: f64,
}

/// The candidates at one cell that see nothing private, with the elements that each serves.
type Outlook = Vec<(Candidate, Vec<Span>)>;

/// Some offers, made ready to be tried at any cell.
pub(super) struct Lineup<'a> {
    offers: &'a [Offer],
    scopes: Vec<Scope>,
    /// The one that sees farthest.
    farthest: usize,
}

#[derive(Default)]
struct Scratch {
    view: Vec<Strip>,
    shade: Shade,
}

/// The problem's elements are the watched cells in reading order, first the plain ones and then those with a duty.
pub(super) struct Survey<'a> {
    job: &'a Job,
    pub sight: Sight,
    low_obstacles: LowObstacles,
    /// For each row, the first and last column of each run of one kind of watched or private floor.
    patches: Lists<(i64, i64, Ground)>,
    /// For each need with a facing, where cells lie that face the camera.
    facings: Vec<Option<Fan>>,
    /// Each watched place's element, and each element's place.
    elements: Vec<u32>,
    pub places: Vec<u32>,
    pub problem: Problem,
    pub candidates: Vec<Candidate>,
}

fn duty(need: Need) -> Duty {
    Duty { demand: need.views.into(), is_required: need.is_required }
}

impl<'a> Lineup<'a> {
    pub fn new(job: &Job, offers: &'a [Offer]) -> Self {
        let range = |number: &usize| offers[*number].optics.lens.range().unwrap_or(f64::INFINITY);
        let farthest = (0..offers.len()).max_by(|a, b| range(a).total_cmp(&range(b))).unwrap_or(0);
        Self { offers, scopes: offers.iter().map(|offer| Scope::new(job, offer)).collect(), farthest }
    }
}

impl<'a> Survey<'a> {
    pub fn new(job: &'a Job) -> Self {
        let has_duty = |place: &u32| job.need_at(*place as usize).is_some_and(|need| duty(need) != Duty::NONE);
        let watched = job.plan.watched.find(|is_watched| is_watched).map(|cell| job.grounds.index_of(cell) as u32);
        let (with_duties, mut places): (Vec<u32>, Vec<u32>) = watched.partition(has_duty);
        let duties = with_duties.iter().filter_map(|&place| job.need_at(place as usize)).map(duty).collect();
        places.extend(with_duties);
        let mut elements = vec![0; job.grounds.values().len()];
        for (element, &place) in (0..).zip(&places) {
            elements[place as usize] = element;
        }
        let facing_fan = |facing: f64| {
            let lens = Lens::new(2.0 * Need::FACING_LEEWAY, None).expect("that is a field of view");
            Fan::new(&job.plan, lens, &[facing + 180.0])
        };
        Self {
            job,
            sight: Sight::new(&job.see_through),
            low_obstacles: LowObstacles::new(job),
            patches: patches(job),
            facings: job.needs.iter().map(|need| need.facing.map(facing_fan)).collect(),
            elements,
            problem: Problem { weights: vec![1; places.len()], duties, ..Problem::default() },
            places,
            candidates: Vec::new(),
        }
    }

    /// The memory of the sets, with what a search needs for each.
    pub fn bytes(&self) -> usize {
        self.problem.sets.bytes() + 100 * self.problem.len()
    }

    fn outlook(&self, cell: Cell, lineup: &Lineup, scratch: &mut Scratch) -> Outlook {
        let radius = lineup.offers[lineup.farthest].optics.lens.radius(&self.job.plan);
        self.sight.cast(cell, &lineup.scopes[lineup.farthest].fan, &mut scratch.view);
        self.low_obstacles.hide(self.job, cell, radius, &mut scratch.view, &mut scratch.shade);
        let in_view = self.patches_in(cell, &scratch.view);
        let mut outlook = Vec::new();
        for (number, (offer, scope)) in lineup.offers.iter().zip(&lineup.scopes).enumerate() {
            for (&heading, cone) in offer.headings.iter().zip(self.cones(cell, scope, &in_view)) {
                outlook.extend(cone.map(|runs| (Candidate { cell, offer: number, heading }, runs)));
            }
        }
        outlook
    }

    /// The parts of `view` that are each of one kind of watched or private floor.
    fn patches_in(&self, from: Cell, view: &[Strip]) -> Vec<(Strip, Ground)> {
        let col = from.col() as i64;
        let mut parts = Vec::new();
        for &strip in view {
            let patches = &self.patches[(from.row() as i64 + strip.down) as usize];
            let passed = patches.partition_point(|&(_, last, _)| last - col < strip.first);
            for &(first, last, ground) in patches[passed..].iter().take_while(|(first, ..)| first - col <= strip.last) {
                let part = Strip { first: strip.first.max(first - col), last: strip.last.min(last - col), ..strip };
                parts.push((part, ground));
            }
        }
        parts
    }

    /// For each heading, the elements that are served, unless something private is in the picture.
    fn cones(&self, from: Cell, scope: &Scope, in_view: &[(Strip, Ground)]) -> Vec<Option<Vec<Span>>> {
        let mut private = Vec::new();
        let mut plain = Vec::new();
        let mut with_duties = Vec::new();
        for &(strip, ground) in in_view {
            let Ground::Watched(number) = ground else {
                scope.picture.cut(strip, |part| private.push(part));
                continue;
            };
            let number = usize::from(number);
            let served = if duty(self.job.needs[number]) == Duty::NONE { &mut plain } else { &mut with_duties };
            scope.rings[number].cut(strip, |part| match &self.facings[number] {
                Some(fan) => fan.cut(&[part], |_, part| served.push(part)),
                None => served.push(part),
            });
        }
        let mut cones = vec![Some(Vec::new()); scope.fan.headings];
        scope.fan.cut(&private, |turn, _| cones[turn] = None);
        plain.extend(with_duties);
        scope.fan.cut(&plain, |turn, strip| {
            let places = strip.places(from, self.job.plan.cols());
            let start = self.elements[places.start];
            if let Some(runs) = &mut cones[turn] {
                runs.push((start, start + places.len() as u32));
            }
        });
        cones.into_iter().map(|cone| cone.map(|runs| joined(runs).collect())).collect()
    }

    /// As [`Survey::outlook`], without the candidates that serve nothing, or no more than one beside them in the list.
    fn useful_outlook(&self, cell: Cell, lineup: &Lineup, scratch: &mut Scratch) -> Outlook {
        let mut outlook = self.outlook(cell, lineup, scratch);
        for of_an_offer in outlook.chunk_by_mut(|(a, _), (b, _)| a.offer == b.offer) {
            let turns = of_an_offer.len();
            for turn in 0..turns {
                let holds_it = |other: usize| other != turn && is_subset(&of_an_offer[turn].1, &of_an_offer[other].1);
                // Emptying a dropped cone keeps one of any that are equal.
                if holds_it((turn + 1) % turns) || holds_it((turn + turns - 1) % turns) {
                    of_an_offer[turn].1.clear();
                }
            }
        }
        outlook.retain(|(_, runs)| !runs.is_empty());
        outlook
    }

    fn add(&mut self, candidate: Candidate, runs: Vec<Span>, group: u32, cost: u64) {
        let source = self.job.grounds.index_of(candidate.cell) as u32;
        self.problem.sets.push(runs);
        self.problem.terms.push(Terms { group, source, cost });
        self.candidates.push(candidate);
    }

    /// Adds the next installed camera as a free group. Returns the headings at which it sees nothing private.
    pub fn add_installed(&mut self, cell: Cell, offer: Offer) -> Vec<f64> {
        let outlook = self.outlook(cell, &Lineup::new(self.job, &[offer]), &mut Scratch::default());
        let allowed = outlook.iter().map(|(candidate, _)| candidate.heading).collect();
        let number = self.problem.free_groups;
        self.problem.free_groups += 1;
        for (candidate, runs) in outlook.into_iter().filter(|(_, runs)| !runs.is_empty()) {
            self.add(Candidate { offer: number, ..candidate }, runs, number as u32 + 1, 1);
        }
        allowed
    }

    /// Roughly the runs that all of `sites` would add, and the cells that they would have in view.
    pub fn expected(&self, sites: &[Cell], lineup: &Lineup, run: &Run) -> Result<(usize, usize), Stop> {
        let step = sites.len() / 24 + 1;
        let mut scratch = Scratch::default();
        let mut runs = 0;
        let mut cells = 0;
        for &site in sites.iter().step_by(step) {
            run.check()?;
            runs += self.useful_outlook(site, lineup, &mut scratch).iter().map(|(_, runs)| runs.len()).sum::<usize>();
            cells += scratch.view.iter().map(|strip| (strip.last - strip.first + 1) as usize).sum::<usize>();
        }
        Ok((runs * step, cells * step))
    }

    /// Adds as many of `sites` as the run and most of its memory allow, evenly spread. Returns how many that is.
    pub fn add_sites(&mut self, sites: &[Cell], lineup: &Lineup, run: &Run) -> usize {
        let order = evenly_spread(sites);
        let mut added = 0;
        for batch in order.chunks(16 * run.thread_count()) {
            let of_site = |scratch: &mut Scratch, &site: &Cell| self.useful_outlook(site, lineup, scratch);
            for outlook in run.map_with(batch, Scratch::default, of_site) {
                for (candidate, runs) in outlook {
                    self.add(candidate, runs, BUDGETED, lineup.offers[candidate.offer].cost);
                }
                added += 1;
                let fits = run.afford(self.bytes(), self.bytes()).is_ok() && (self.bytes() as u64) < MOST_BYTES;
                if !fits || run.is_over() {
                    return added;
                }
            }
        }
        added
    }

    /// Gives no weight to the elements that all the candidates together do not cover, and returns their places.
    pub fn drop_unreachable(&mut self) -> Vec<usize> {
        let elements = self.problem.out_of_reach();
        for &element in &elements {
            self.problem.weights[element] = 0;
        }
        let mut places: Vec<usize> = elements.into_iter().map(|element| self.places[element] as usize).collect();
        places.sort_unstable();
        places
    }

    /// For each element, one of the same need near the middle of its square of `side` cells. The rim of a required zone
    /// stands for itself, since a selection that misses a single cell of it is worth nothing.
    pub fn representatives(&self, side: usize) -> Vec<u32> {
        let grounds = &self.job.grounds;
        let square_of = |place: u32| {
            let cell = grounds.cell_at(place as usize);
            let Ground::Watched(need) = grounds[cell] else { unreachable!("every element is watched") };
            let is_required_rim = self.job.needs[usize::from(need)].is_required
                && grounds.neighbours(cell).any(|beside| grounds[beside] != grounds[cell]);
            let side = if is_required_rim { 1 } else { side };
            let off_centre = |line: usize| (line % side).abs_diff(side / 2);
            let square = (cell.row() / side, cell.col() / side, need, is_required_rim);
            (square, off_centre(cell.row()) + off_centre(cell.col()))
        };
        let mut chosen = FxHashMap::default();
        for (element, &place) in (0u32..).zip(&self.places) {
            let (square, off_centre) = square_of(place);
            let rank = (self.problem.weights[element as usize] == 0, off_centre, element);
            let best = chosen.entry(square).or_insert(rank);
            *best = rank.min(*best);
        }
        self.places.iter().map(|&place| chosen[&square_of(place).0].2).collect()
    }
}

fn patches(job: &Job) -> Lists<(i64, i64, Ground)> {
    let mut patches = Lists::default();
    for row in 0..job.grounds.rows() {
        let mut end = 0;
        let runs = job.grounds.row(row).chunk_by(|a, b| a == b).map(|alike| {
            end += alike.len() as i64;
            (end - alike.len() as i64, end - 1, alike[0])
        });
        patches.push(runs.filter(|(_, _, ground)| matches!(ground, Ground::Private | Ground::Watched(_))));
    }
    patches
}
