use std::path::PathBuf;

use gridcover::cameras::{Installation, Placing};
use gridcover::format::export::placing_program;
use gridcover::format::{Length, read_cameras, read_sites};
use gridcover::run::Outcome;
use serde::Serialize;

use super::setting::{Loaded, Setting};
use super::survey::{Survey, area, length, shown_percent};
use crate::export::export;
use crate::failure::{Ended, Failure};
use crate::flags::Common;
use crate::report::{Refutation, Status, counted, verdict};
use crate::session::{Session, Work};

const DEFAULT_COVERAGE: f64 = 95.0;

/// Choose where to mount cameras, and which way to point them
///
/// Cameras in --cameras are already installed: they are outside the budget, and turn unless they are fixed.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  gridcover cameras place examples/office.png --width 24m --min-wall 3cells \\
    --range 10m --budget 6 --time-limit 2 --output cameras.csv --image office.svg")]
pub struct Place {
    /// Leave the fewest blind cells with this many new cameras
    #[arg(long, value_name = "K", conflicts_with = "coverage")]
    budget: Option<usize>,
    /// Use the fewest cameras that see this share of the floor that can be seen [default: 95]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    coverage: Option<f64>,
    /// Mount cameras only at these places, a CSV with row,col or x,y [default: beside every wall]
    #[arg(long, value_name = "FILE.csv")]
    sites: Option<PathBuf>,
    /// Thin the sites to this distance apart, corners first
    #[arg(long, value_name = "LENGTH")]
    spacing: Option<Length>,
    /// Offer every multiple of 360/N degrees
    #[arg(long, value_name = "N", default_value_t = 16)]
    headings: usize,
    #[command(flatten)]
    setting: Setting,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "output"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|&percent| percent > 0.0 && percent <= 100.0)
        .ok_or("give a percentage above 0 and up to 100")
}

#[derive(Serialize)]
struct Findings {
    objective: &'static str,
    bound: usize,
    proof: &'static str,
    added: usize,
    sites: usize,
    spacing_cells: Option<f64>,
    headings: usize,
}

impl Place {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::optimising_unless(self.export.as_deref()), |session| {
            let loaded = self.setting.load(session, self.setting.open(session)?, read_cameras)?;
            let placing = self.placing(session, &loaded)?;
            loaded.warn_of_endless_range(session, Some(loaded.lens));
            if let Some(path) = &self.export {
                return export(session, path, &[("mps", &|run| placing_program(&loaded.plan, &placing, run))]);
            }
            match loaded.plan.place(&placing, session.run())? {
                Outcome::Solved(installation) => self.report(session, &loaded, &installation),
                Outcome::Infeasible(shortfall) => {
                    let reason = shortfall.to_string();
                    if session.is_json() {
                        session.print_json(Status::Infeasible, Refutation { reason, proof: shortfall.proof().name() })
                    } else {
                        session.print(|out| writeln!(out, "{reason}"))
                    }?;
                    Ok(Status::Infeasible.exit())
                }
            }
        })
    }

    fn placing(&self, session: &Session, loaded: &Loaded) -> Result<Placing, Failure> {
        let goal =
            self.budget.map_or_else(|| Placing::coverage(self.coverage.unwrap_or(DEFAULT_COVERAGE)), Placing::budget);
        let mut placing = goal.lens(loaded.lens).headings(self.headings).installed(loaded.cameras.clone());
        if let Some(sites) = &self.sites {
            placing = placing.sites(session.read(Some(sites), |bytes| read_sites(bytes, &loaded.plan))?);
        }
        if let Some(spacing) = self.spacing {
            placing = placing
                .spacing(spacing.in_cells(&loaded.plan).map_err(|error| Failure::from(error).within("--spacing"))?);
        }
        Ok(placing)
    }

    fn report(&self, session: &Session, loaded: &Loaded, installation: &Installation) -> Ended {
        let (plan, coverage, bound, added) =
            (&loaded.plan, installation.coverage(), installation.bound(), installation.added());
        let (goal, limit) = match self.budget {
            Some(budget) => {
                let (most, seen) = (coverage.floor() - bound, coverage.floor() - coverage.blind());
                let gap = 100.0 * (most - seen) as f64 / seen.max(1) as f64;
                (
                    format!("within a budget of {budget}"),
                    format!(
                        "no placement sees more than {} ({}), a gap of {gap:.2}%",
                        area(plan, most),
                        shown_percent(most, coverage.floor())
                    ),
                )
            }
            None => (
                format!("for {}% of what can be seen", self.coverage.unwrap_or(DEFAULT_COVERAGE)),
                format!("no placement needs fewer than {bound}"),
            ),
        };
        let thinning = installation
            .spacing()
            .map_or(String::new(), |cells| format!(", thinned to {} apart,", length(plan, cells)));
        let verdict = vec![
            format!("Placed {} {goal}: {}.", counted(added, "camera"), verdict(installation.is_optimal(), &limit)),
            format!(
                "That holds for {}{thinning} and {}.",
                counted(installation.sites(), "site"),
                counted(self.headings, "heading")
            ),
        ];
        let objective = if self.budget.is_some() { "blind" } else { "cameras" };
        let findings = Findings {
            objective,
            bound,
            proof: installation.proof().name(),
            added,
            sites: installation.sites(),
            spacing_cells: installation.spacing(),
            headings: self.headings,
        };
        Survey { status: Status::of_optimiser(installation.is_optimal()), loaded, coverage, findings, verdict }
            .report(session)
    }
}
