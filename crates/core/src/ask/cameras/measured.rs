use crate::cameras::Coverage;
use crate::cameras::quote::Assessment;

/// What the cameras see, by the plain rules or by those of a quote.
#[derive(Clone, Debug)]
pub(super) enum Measured {
    Plain(Coverage),
    Quote(Assessment),
}

impl Measured {
    pub fn coverage(&self) -> &Coverage {
        match self {
            Self::Plain(coverage) | Self::Quote(Assessment { coverage, .. }) => coverage,
        }
    }
}
