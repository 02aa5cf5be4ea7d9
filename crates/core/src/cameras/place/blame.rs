//! Which rule keeps a required zone out of reach, found by lifting each in turn.

use super::Brief;
use super::cones::PreparedOffers;
use super::lacks::Lacks;
use super::survey::Survey;
use crate::cameras::quote::{Job, Need};
use crate::run::{Run, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    Privacy,
    /// How far above the target the camera is, or which way the target faces.
    Angle,
    Density,
    /// How far a site is from the recorder.
    Cable,
    /// Walls, ranges and the edges of pictures.
    Reach,
}

impl Blame {
    pub fn name(self) -> &'static str {
        match self {
            Self::Privacy => "privacy",
            Self::Angle => "angle",
            Self::Density => "density",
            Self::Cable => "cable",
            Self::Reach => "reach",
        }
    }
}

impl Job {
    /// For the required places that are `missed`: each rule that alone bars some of them, or else the rules that do so
    /// together, and reach if some stay missed without any rule.
    pub(super) fn blame(&self, brief: &Brief, missed: &[usize], run: &Run) -> Result<Vec<Blame>, Stop> {
        let is_in_force = |rule: &Blame| match rule {
            Blame::Privacy => self.has_private_zones(),
            Blame::Angle => self.needs.iter().any(|need| need.facing.is_some() || need.max_angle < 90.0),
            Blame::Cable => self.cables.is_some(),
            _ => self.needs_density(),
        };
        let rules: Vec<Blame> =
            [Blame::Privacy, Blame::Angle, Blame::Density, Blame::Cable].into_iter().filter(is_in_force).collect();
        let out_of_reach = self.missed_without(&rules, brief, missed, run)?;
        let mut blamed = Vec::new();
        if out_of_reach < missed.len() {
            for &rule in &rules {
                if self.missed_without(&[rule], brief, missed, run)? < missed.len() {
                    blamed.push(rule);
                }
            }
            if blamed.is_empty() {
                blamed = rules;
            }
        }
        blamed.extend((out_of_reach > 0).then_some(Blame::Reach));
        Ok(blamed)
    }

    /// How many of those places stay missed once these `rules` are lifted.
    fn missed_without(&self, rules: &[Blame], brief: &Brief, missed: &[usize], run: &Run) -> Result<usize, Stop> {
        let offers = brief.offers(self);
        let mut job = self.clone();
        job.cables.take_if(|_| rules.contains(&Blame::Cable));
        for need in &mut job.needs {
            if rules.contains(&Blame::Angle) {
                *need = Need { facing: None, max_angle: 90.0, ..*need };
            }
            if rules.contains(&Blame::Density) {
                need.density = 0.0;
            }
        }
        let mut survey = Survey::new(&job, &Brief::to_aim(Vec::new(), Vec::new()), run)?;
        survey.privacy.take_if(|_| rules.contains(&Blame::Privacy));
        for (number, fixture) in brief.installed.iter().enumerate() {
            survey.add_installed(number, fixture, &brief.offer_of(fixture));
        }
        let mut lacks = survey.problem.lacks_of_all();
        for (element, _) in survey.elements.places().filter(|(_, place)| missed.binary_search(place).is_err()) {
            lacks[element] = 0;
        }
        let mut lacks = Lacks::new(lacks);
        let sites = job.all_sites(brief);
        survey.helpful_sites(&sites, &mut lacks, 1, &PreparedOffers::for_sites(&job, &offers, &sites, run)?, run)?;
        Ok(lacks.elements.len())
    }
}
