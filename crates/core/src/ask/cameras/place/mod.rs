mod placed;
mod revision;

use std::time::Duration;

use super::project::{Project, cameras_so_far, open};
use super::setting::{Loaded, Purpose};
use super::survey::Findings;
use super::{Impossible, Setting, Survey, USUAL_HEADINGS};
use crate::WarningKind;
use crate::ask::asking::{Asking, in_setting, one_at_most};
use crate::ask::options::options;
use crate::ask::{Export, ExportFormat, File, FrontEnd, Question};
use crate::cameras::Placing;
use crate::cameras::place::{Brief, Goal, Offer};
use crate::cameras::quote::{Fixture, Tilt};
use crate::format::export::cone_program;
use crate::format::{Length, read_money, read_sites_with_heights, read_tilts};
use crate::grid::Cell;
use crate::run::{Error, InputError, Outcome, Run};
use crate::words::counted;
use placed::Placed;
pub(super) use revision::Changes;
use revision::Revision;

/// In percent.
pub(super) const USUAL_COVERAGE: f64 = 95.0;

const MOST_ZOOMS: usize = 32;

/// A quote's default sites are this many metres apart, which is as near as an installer keeps to a plan.
const USUAL_SPACING: f64 = 0.5;

options! {
    /// Chooses where to mount cameras, and which way to point them.
    ///
    /// The setting's cameras are already installed: they are outside the budget, and turn unless they are fixed.
    #[serde(deny_unknown_fields)]
    pub struct Place {
        /// For this plan and any cameras that it has already.
        fn new(#[serde(flatten)] setting: Setting);
        /// Leave the fewest blind cells with this many new cameras.
        budget: Option<usize> => Whole("K"),
        /// Leave the fewest blind cells for this sum, as in `1500` or `€1,499.90`, at the prices of `models`.
        money: Option<String> => Amount("SUM"),
        /// See this percentage of what can be seen with the fewest cameras, or with `models` at the lowest price.
        /// Without `budget` or `money`, the default is 95.
        coverage: Option<f64> => Percentage,
        /// Mount cameras only at these places, a CSV with row,col or x,y, and perhaps height. The default is beside every wall.
        sites: Option<File> => File("FILE.csv"),
        /// Thin the sites to this distance apart, corners first.
        spacing: Option<Length> => Length,
        /// Offer each cone camera this many headings, evenly spaced from 0 degrees. The default is 16.
        headings: Option<usize> => Whole("N"),
        /// Offer these tilts, in degrees below the level, as in `15,35` or `usual,45`. The default is the usual one, and
        /// steeper ones where they can help.
        tilts: Option<String> => Text("A,B") in "Quote",
        /// Offer a varifocal at this many even steps of its zoom. The default is 4.
        zooms: Option<usize> => Whole("N") in "Quote",
        /// Start from the cameras of an earlier quote, and change them only for a better answer or a broken rule.
        revise: Option<File> => Updated("OLD.csv") in "Quote",
    }
}

impl Place {
    fn goal(&self) -> Result<Placing, InputError> {
        one_at_most(("budget", self.budget.is_some()), ("coverage", self.coverage.is_some()))?;
        one_at_most(("money", self.money.is_some()), ("coverage", self.coverage.is_some()))?;
        one_at_most(("money", self.money.is_some()), ("budget", self.budget.is_some()))?;
        if self.money.is_some() && self.setting.models.is_none() {
            return Err(InputError::new(
                "there are no prices to spend money on",
                "give `models`, or count cameras with `budget`",
            ));
        }
        if let Some(budget) = self.budget {
            return Ok(Placing::budget(budget));
        }
        let percent = self.coverage.unwrap_or(USUAL_COVERAGE);
        if percent > 0.0 && percent <= 100.0 {
            return Ok(Placing::coverage(percent));
        }
        let refusal = InputError::new(format!("{percent} is out of range"), "give a percentage above 0 and up to 100");
        Err(in_setting("coverage")(refusal))
    }

    fn load(self, project: Project, asking: &Asking) -> Result<(Loaded, Brief, Option<Revision>), Error> {
        let goal = self.goal()?;
        let has_models = self.setting.models.is_some();
        if has_models && self.setting.has_own_lens() && self.setting.cameras.is_none() && !project.has_cameras() {
            asking.warn(
                WarningKind::Unused,
                "new cameras have the fov and the range of their `models`, so the ones given are not used",
            );
        }
        let tilts = self.tilts.as_deref().map(read_tilts).transpose().map_err(in_setting("tilts"))?;
        let zooms = self.zooms.unwrap_or(Brief::USUAL_ZOOMS);
        if !(2..=MOST_ZOOMS).contains(&zooms) {
            let refusal =
                InputError::new(format!("{zooms} is out of range"), format!("offer from 2 to {MOST_ZOOMS} steps"));
            return Err(in_setting("zooms")(refusal).into());
        }
        if project.planned_cameras() > 0 {
            let planned = counted(project.planned_cameras(), "camera");
            asking.note(&format!("this replaces {planned} of the project; only those that are installed are kept"));
        }
        let mut loaded = self.setting.load(project, asking, Purpose::Place)?;
        let headings = self.headings.unwrap_or(USUAL_HEADINGS);
        let mut placing = goal.lens(loaded.lens).headings(headings);
        if let Some(sites) = self.sites {
            let sites = asking.read(sites, |bytes| read_sites_with_heights(bytes, &loaded.plan))?;
            loaded.job.site_heights = sites.iter().filter_map(|&(cell, height)| Some((cell, height?))).collect();
            placing = placing.sites(sites.into_iter().map(|(cell, _)| cell).collect());
        }
        if let Some(spacing) = self.spacing {
            placing = placing.spacing(spacing.in_cells(&loaded.plan).map_err(in_setting("spacing"))?);
        }
        let revision = self.revise.map(|file| Revision::read(file, &mut loaded, asking)).transpose()?;
        loaded.warn_of_odd_figures(asking, (!has_models).then_some(loaded.lens));
        let mut brief = Brief { installed: loaded.cameras.clone(), tilts, zooms, ..placing.brief(&loaded.plan)? };
        if loaded.is_quote {
            brief = quoted(brief, &loaded, self.money.as_deref(), asking)?;
        }
        if let Some(revision) = &revision {
            revision.brief(&mut brief, &loaded.job);
        }
        let is_tilted = |offer: &Offer| offer.tilt != Tilt::USUAL;
        if brief.tilts.iter().flatten().any(|&tilt| tilt != Tilt::USUAL)
            && !brief.offers(&loaded.job).iter().any(is_tilted)
        {
            asking
                .warn(WarningKind::Unused, "the `tilts` are not used: a tilt takes a height, and a model with a vfov");
        }
        Ok((loaded, brief, revision))
    }
}

/// `brief` under the rules of a quote, with `money` for its goal if any is given.
fn quoted(brief: Brief, loaded: &Loaded, money: Option<&str>, asking: &Asking) -> Result<Brief, InputError> {
    let Loaded { job, catalogue, .. } = loaded;
    if catalogue.models.is_empty() && job.needs_density() {
        return Err(InputError::new("a density is needed, but the new cameras' pixels are unknown", "give `models`"));
    }
    let barred = brief.sites.iter().flatten().filter(|&&site| !job.may_mount(site)).count();
    if barred > 0 {
        asking.note(&format!("left out {} in zones where no camera may stand", counted(barred, "site")));
    }
    if let Some(cables) = &job.cables {
        let is_too_far = |&site: &Cell| job.may_mount(site) && !job.may_add(site, job.height_at(site));
        let too_far = match &brief.sites {
            Some(sites) => sites.iter().copied().any(|site| is_too_far(&site)),
            None => job.plan.watched.find(|is_watched| is_watched).any(|cell| is_too_far(&cell)),
        };
        if too_far {
            let longest = cables.longest;
            let warning = format!("no site is offered that {longest} m of cable cannot reach within the building");
            asking.warn(WarningKind::Outcome, &format!("{warning}, so the floor there may count as unreachable"));
        }
    }
    let money = money.map(|money| read_money(money, &catalogue.currency)).transpose().map_err(in_setting("money"))?;
    Ok(Brief {
        goal: money.map_or(brief.goal, Goal::Money),
        models: catalogue.models.clone(),
        usual_spacing: USUAL_SPACING / job.scale,
        ..brief
    })
}

impl Place {
    pub(super) fn ask_in(
        self,
        project: Project,
        run: &Run,
        front_end: &dyn FrontEnd,
    ) -> Result<Outcome<Survey, Impossible>, Error> {
        let asking = Asking::new(run, front_end);
        let (loaded, brief, revision) = self.load(project, &asking)?;
        let run = &asking.begin_solving();
        let watcher =
            |fixtures: &dyn Fn() -> Vec<Fixture>| front_end.see_cameras(&|| cameras_so_far(&fixtures(), &loaded.job));
        let quote = match loaded.job.place_watched(&brief, &watcher, run)? {
            Outcome::Solved(quote) => quote,
            Outcome::Infeasible(why) => {
                return Ok(Outcome::Infeasible(Impossible::new(&why, &loaded.job, &brief, &loaded.catalogue.currency)));
            }
        };
        let placed = Placed::new(&loaded.job, &brief, &quote);
        if let Some(note) = placed.note_on_sites() {
            asking.note(&note);
        }
        let changes = revision.map(|revision| revision.changes(&loaded.job, &quote.assessment.fixtures));
        let findings = Findings { changes, ..placed.findings(&loaded, &quote.assessment.coverage) };
        let survey =
            Survey::new(loaded, quote.assessment, findings).with_doubts_told(&asking).with_steps(&run.with_grace());
        if let Some(warning) = survey.warning_of_scraps() {
            asking.warn(WarningKind::Outcome, &warning);
        }
        Ok(Outcome::Solved(survey))
    }
}

impl Question for Place {
    type Answer = Outcome<Survey, Impossible>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let (place, project) = open(self, |place| &place.setting)?;
        place.ask_in(project, run, front_end)
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        Project::time_limit_of(&self.setting.map)
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Mps]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        let (place, project) = open(self, |place| &place.setting)?;
        let (loaded, brief, _) = place.load(project, &asking)?;
        let run = asking.begin_solving();
        let model = cone_program(&loaded.job, &brief, &run)?;
        Ok(Export::new(model, run))
    }
}
