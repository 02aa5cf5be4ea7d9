use super::project::{Project, open};
use super::setting::Purpose;
use super::survey::Findings;
use super::{Setting, Survey};
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{FrontEnd, Question};
use crate::format::{PlanFormat, read_ray_map};
use crate::run::{Error, Run};

options! {
    /// Shows what cameras see as they are aimed now, or with none, the plan as it was read.
    #[serde(deny_unknown_fields)]
    pub struct Show {
        /// For this plan and its cameras.
        fn new(#[serde(flatten)] setting: Setting);
    }
}

impl Question for Show {
    type Answer = Survey;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let (show, project) = open(self, |show| &show.setting)?;
        show.ask_in(project, run, front_end)
    }
}

impl Show {
    pub(super) fn ask_in(self, project: Project, run: &Run, front_end: &dyn FrontEnd) -> Result<Survey, Error> {
        let asking = Asking::new(run, front_end);
        let map = &self.setting.map;
        let is_text = PlanFormat::of(&map.bytes) == PlanFormat::Text;
        let has_rays = || read_ray_map(&map.bytes).is_ok_and(|map| map.into_value().has_cameras());
        if self.setting.cameras.is_none() && !project.has_cameras() && is_text && has_rays() {
            return Err(map.refusal("ray cameras have no heading to show", "use `cameras aim` to turn them"));
        }
        let loaded = self.setting.load(project, &asking, Purpose::Show)?;
        loaded.warn_of_odd_figures(&asking, None);
        let run = &asking.begin_solving();
        let assessment = loaded.job.show(&loaded.cameras, run)?;
        Ok(Survey::new(loaded, assessment, Findings::shown()).with_doubts_told(&asking))
    }
}
