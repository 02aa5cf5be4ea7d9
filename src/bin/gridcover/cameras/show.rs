use gridcover::format::{read_aimed_cameras, read_ray_map};

use super::setting::Setting;
use super::survey::Survey;
use crate::failure::{Ended, Failure};
use crate::flags::Common;
use crate::report::Status;
use crate::session::{Session, Work};

/// Show what cameras see as they are aimed now, or with none, the plan as it was read
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcover cameras show examples/office.png --width 24m --min-wall 3cells \\\n    --cameras examples/office.csv --image office.svg"
)]
pub struct Show {
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    common: Common,
}

impl Show {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let source = self.setting.open(session)?;
            if self.setting.cameras.is_none()
                && read_ray_map(&source.bytes).is_ok_and(|map| map.into_value().has_cameras())
            {
                return Err(Failure::usage(
                    format!("{}: ray cameras have no heading to show", source.name),
                    "use 'gridcover cameras aim' to turn them",
                ));
            }
            let loaded = self.setting.load(session, source, read_aimed_cameras)?;
            loaded.warn_of_endless_range(session, None);
            let coverage = loaded.plan.show(&loaded.cameras, session.run())?;
            Survey { status: Status::Solved, loaded: &loaded, coverage: &coverage, findings: (), verdict: Vec::new() }
                .report(session)
        })
    }
}
