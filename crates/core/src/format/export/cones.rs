//! The aiming or placing of cone cameras as an integer program.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use super::classes::Classes;
use super::mps::{Mps, Row, Sense};
use super::{Model, Text, label};
use crate::cameras::place::{Brief, Goal, Offer};
use crate::cameras::quote::{Fixture, Ground, Job, Need, Price, Tilt};
use crate::cameras::verify::{AimedOptics, Duals, Exposure, Lagrangian, Sighting, Witness, seen_for};
use crate::grid::Cell;
use crate::run::{Error, Run, Stop};

const LEGEND: [&str; 8] = [
    "mount_ROW_COL_HEADING is 1 if a new camera stands there, facing that many degrees clockwise from the top.",
    "Where there are models, it is mount_ROW_COL_MODEL_HEADING, with the model's number.",
    "MODEL ends in vK for another zoom or tilt of it, or on its side. keep_N is the Nth new camera of a quote that is revised.",
    "turn_N_HEADING is 1 if the Nth camera of the list takes that heading. The row camera_N gives it one.",
    "Cameras that would see a private zone, or stand where none may, have no variable.",
    "blind_ROW_COL is 1 if that cell, and those that the same choices serve, are not covered. Required cells have none.",
    "The row cover_ROW_COL says that they are seen from as many sites as they need, or else are blind.",
    "Where that is several, view_ROW_COL_from_ROW_COL may be 1 only if a camera at the second cell serves them.",
];

struct Choice {
    name: String,
    site: Cell,
    /// The installed camera that it turns, if it is not a new one.
    turns: Option<usize>,
    cost: u64,
}

struct Program {
    legend: Vec<String>,
    choices: Vec<Choice>,
    classes: Classes,
    /// Each class's first cell, how many it has, and their need.
    covered: Vec<(Cell, usize, Need)>,
    installed: usize,
    /// The most that the new cameras may cost, or else the most cells that may stay blind of those that need not.
    allowance: Option<u64>,
    may_stay_blind: usize,
    unreachable: usize,
    price_unit: Option<Price>,
}

/// An MPS program whose minimum is the fewest blind cells or, for a coverage, the lowest price or the fewest cameras.
pub fn cone_program(job: &Job, brief: &Brief, run: &Run) -> Result<Model, Error> {
    run.require((Job::BYTES_A_CELL + 30) * job.grounds.values().len())?;
    let sites = job.sites(brief, run)?;
    let mut unreachable = Lagrangian::new(job, brief, &sites.cells, &Duals::NONE, run)?.unreachable;
    let reachable = job.plan.watched.area() - unreachable.len();
    // A required cell keeps its row, which then cannot be met.
    unreachable.retain(|&place| job.need_at(place).is_some_and(|need| !need.is_required));
    let mut targets = job.plan.watched.clone();
    for &place in &unreachable {
        targets.values_mut()[place] = false;
    }
    let mut program = Program {
        legend: legend(job, brief, sites.spacing),
        choices: Vec::new(),
        classes: Classes::new(&targets, run)?,
        covered: Vec::new(),
        installed: brief.installed.len(),
        allowance: brief.allowance(),
        may_stay_blind: if let Goal::Coverage(percent) = brief.goal {
            reachable - seen_for(percent, reachable)
        } else {
            0
        },
        unreachable: unreachable.len(),
        price_unit: brief.price_unit(),
    };
    for need in 0..job.needs.len() {
        let cells = job.grounds.find(|ground| ground == Ground::Watched(need as u16));
        let places = cells.map(|cell| job.grounds.index_of(cell));
        program.classes.split(&Vec::from_iter(places.map(|place| place..place + 1)));
    }
    program.add_choices(job, brief, &sites.cells, run)?;
    let with_need = |(first, cells)| Some((first, cells, job.need_at(job.grounds.index_of(first))?));
    program.covered = program.classes.covered().into_iter().filter_map(with_need).collect();
    Ok(Model(Box::new(program)))
}

fn legend(job: &Job, brief: &Brief, spacing: Option<f64>) -> Vec<String> {
    let aim = match (brief.goal, brief.price_unit()) {
        (Goal::Coverage(_), Some(_)) => {
            "Minimise the price. The row goal limits the blind cells that can be seen.".to_owned()
        }
        (Goal::Coverage(_), None) => {
            "Minimise the new cameras. The row goal limits the blind cells that can be seen.".to_owned()
        }
        (_, Some(unit)) => {
            format!("Minimise the blind cells. The row goal limits the price, in units of {}.", unit.plain())
        }
        (_, None) => "Minimise the blind cells. The row goal limits the new cameras.".to_owned(),
    };
    let mut legend = vec![aim];
    legend.extend(LEGEND.map(str::to_owned));
    for (number, Fixture { camera, .. }) in (1..).zip(&brief.installed) {
        let line =
            format!("Camera {number} stands at {},{}. {}", camera.cell().row(), camera.cell().col(), camera.name());
        legend.push(line.trim_end().to_owned());
    }
    let offers = brief.offers(job);
    for (label, offer) in labels(&offers).iter().zip(&offers) {
        let Some(model) = &offer.model else { continue };
        let tilt = match offer.tilt {
            Tilt::USUAL => "the usual tilt".to_owned(),
            Tilt::Steeper(more) => format!("{} degrees steeper than usual", degrees(more)),
            Tilt::Of(tilt) => format!("a tilt of {tilt}"),
        };
        let side = if offer.optics.is_sideways { " on its side" } else { "" };
        let setting = format!("at a fov of {}{side} and {tilt}", degrees(offer.optics.lens.fov()));
        legend.push(format!("Model {label} costs {}, {setting}. {}", model.price.plain(), model.name));
    }
    legend.extend(spacing.map(|spacing| format!("The sites are thinned to a spacing, in cells, of {spacing}.")));
    legend
}

impl Program {
    fn add_choices(&mut self, job: &Job, brief: &Brief, sites: &[Cell], run: &Run) -> Result<(), Stop> {
        let witness = Witness::new(job);
        let installed =
            (0..).zip(&brief.installed).map(|(number, fixture)| (fixture, brief.offer_of(fixture), Ok(number)));
        let earlier =
            (0..).zip(&brief.earlier).map(|(number, fixture)| (fixture, brief.offer_to_keep(fixture), Err(number)));
        for (fixture, offer, number) in installed.chain(earlier) {
            let site = fixture.camera.cell();
            let aimed = [AimedOptics::new(job, job.pose_of(fixture), offer.headings)];
            let sightings = witness.sightings(site, &aimed).remove(0);
            let exposure = witness.private_in_sight(site, aimed[0].pose.height);
            for (heading, runs) in allowed(&aimed[0], &sightings, &exposure).filter(|_| job.may_mount(site)) {
                self.classes.add_choice(&runs, run)?;
                self.choices.push(match number {
                    Ok(number) => {
                        Choice { name: format!("turn_{}_{heading}", number + 1), site, turns: Some(number), cost: 0 }
                    }
                    Err(number) => Choice { name: format!("keep_{}", number + 1), site, turns: None, cost: offer.cost },
                });
            }
        }
        for height in job.heights_at(sites) {
            let sites = sites.iter().copied().filter(|&site| job.height_at(site) == height);
            self.add_new(job, &witness, &brief.offers(job), sites, height, run)?;
        }
        Ok(())
    }

    /// Adds each of the `offers` at each of some `sites` of one `height`.
    fn add_new(
        &mut self,
        job: &Job,
        witness: &Witness,
        offers: &[Offer],
        sites: impl Iterator<Item = Cell>,
        height: Option<f64>,
        run: &Run,
    ) -> Result<(), Stop> {
        let all_aimed = run.map(offers, |offer| AimedOptics::new(job, offer.pose(job, height), offer.headings.clone()));
        let labels = labels(offers);
        for site in sites {
            let exposure = witness.private_in_sight(site, height);
            for (number, sightings) in witness.sightings(site, &all_aimed).iter().enumerate() {
                let offer = &offers[number];
                if offer.is_for_privacy && exposure.is_empty() {
                    continue;
                }
                for (heading, runs) in allowed(&all_aimed[number], sightings, &exposure) {
                    self.classes.add_choice(&runs, run)?;
                    let model = if offer.model.is_some() { format!("_{}", labels[number]) } else { String::new() };
                    let name = format!("mount_{}{model}_{heading}", label(site));
                    self.choices.push(Choice { name, site, turns: None, cost: offer.cost });
                }
            }
        }
        Ok(())
    }

    /// For each class that needs several views and each site that serves it, a row's number, from `first` on.
    fn view_rows(&self, first: usize) -> BTreeMap<(usize, Cell), usize> {
        let mut rows = BTreeMap::new();
        for (choice, classes) in self.choices.iter().zip(self.classes.by_choice()) {
            let needing_several = classes.into_iter().filter(|&class| self.covered[class].2.views > 1);
            rows.extend(needing_several.map(|class| ((class, choice.site), 0)));
        }
        for (row, number) in rows.values_mut().zip(first..) {
            *row = number;
        }
        rows
    }

    fn view_name(&self, (class, site): (usize, Cell)) -> String {
        format!("{}_from_{}", label(self.covered[class].0), label(site))
    }

    /// The classes' rows, then the installed cameras', the goal's, and those of the `views`.
    fn rows(&self, views: impl Iterator<Item = (usize, Cell)>) -> Vec<Row> {
        let row = |name, sense, side| Row { name, sense, side };
        let mut rows = Vec::new();
        for &(first, _, need) in &self.covered {
            rows.push(row(format!("cover_{}", label(first)), Sense::AtLeast, need.views.into()));
        }
        rows.extend((1..=self.installed).map(|number| row(format!("camera_{number}"), Sense::Exactly, 1)));
        rows.push(row("goal".to_owned(), Sense::AtMost, self.allowance.unwrap_or(self.may_stay_blind as u64)));
        rows.extend(views.map(|view| row(format!("serves_{}", self.view_name(view)), Sense::AtLeast, 0)));
        rows
    }
}

/// Short enough for a name, and long enough to tell any two offered headings apart.
fn degrees(heading: f64) -> f64 {
    (heading * 1e6).round() / 1e6
}

/// The headings at which nothing private is seen, each with the places that are served.
fn allowed(
    aimed: &AimedOptics,
    sightings: &[Sighting],
    exposure: &Exposure,
) -> impl Iterator<Item = (f64, Vec<Range<usize>>)> {
    let allowed =
        aimed.headings().iter().zip(sightings).filter(|(heading, _)| !exposure.is_in_picture(aimed.pose, **heading));
    allowed.map(|(&heading, sighting)| (degrees(heading), sighting.served().collect()))
}

/// For each offer, its model's number, and then which variant of that it is, unless it is the plainest.
fn labels(offers: &[Offer]) -> Vec<String> {
    let mut labels = Vec::new();
    for (model, variants) in (1..).zip(offers.chunk_by(|a, b| a.model == b.model)) {
        labels.extend((1..variants.len()).map(|variant| format!("{model}v{variant}")));
        labels.push(model.to_string());
    }
    labels
}

impl Text for Program {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let goal_row = self.covered.len() + self.installed;
        let views = self.view_rows(goal_row + 1);
        let rows = self.rows(views.keys().copied());
        let counts_blind = self.allowance.is_some();
        let mut mps = Mps::begin(out, &self.legend, &rows)?;

        for (choice, classes) in self.choices.iter().zip(self.classes.by_choice()) {
            let row_of = |class: usize| views.get(&(class, choice.site)).copied().unwrap_or(class);
            let mut entries: Vec<(usize, u64)> = classes.into_iter().map(|class| (row_of(class), 1)).collect();
            match choice.turns {
                Some(camera) => entries.push((self.covered.len() + camera, 1)),
                None if counts_blind => entries.push((goal_row, choice.cost)),
                None => {}
            }
            let cost = if counts_blind { 0 } else { choice.cost };
            let objective = self.price_unit.map_or(cost.to_string(), |unit| Price(cost * unit.0).plain());
            mps.column(choice.name.clone(), objective, entries)?;
        }
        for (&view, &row) in &views {
            mps.column(format!("view_{}", self.view_name(view)), 0, [(view.0, 1), (row, -1)])?;
        }
        for (row, &(first, cells, need)) in self.covered.iter().enumerate().filter(|(_, class)| !class.2.is_required) {
            let name = format!("blind_{}", label(first));
            if counts_blind {
                mps.column(name, cells, [(row, need.views)])?;
            } else {
                mps.column(name, 0, [(row, need.views.into()), (goal_row, cells)])?;
            }
        }
        mps.end(if counts_blind { self.unreachable } else { 0 })
    }
}
