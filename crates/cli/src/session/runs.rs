//! The limits that a command works under.

use std::sync::LazyLock;
use std::time::Duration;

use gridcover_core::run::Run;

use super::memory;
use crate::flags::Limits;

// Finding these out takes longer than a small solve.
static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
static USUAL_MEMORY: LazyLock<u64> = LazyLock::new(memory::default_limit);

impl Limits {
    pub fn memory(&self) -> u64 {
        self.memory_limit.unwrap_or_else(|| *USUAL_MEMORY)
    }

    /// With every limit but that of time.
    pub fn run(&self) -> Run {
        let threads = self.threads.map_or_else(|| *CORES, usize::from);
        Run::new().process_memory_limit(self.memory()).threads(threads).seed(self.seed)
    }
}

/// Printing and drawing come after the solvers, and belong within the time limit too. So the solvers end a little early.
pub struct Runs {
    pub solving: Run,
    pub drawing: Run,
    has_image: bool,
}

impl Runs {
    pub fn new(run: Run, has_image: bool) -> Self {
        Self { solving: run.clone(), drawing: run, has_image }
    }

    /// Counts `limit` from now, if there is one.
    pub fn limit_time(&mut self, limit: Option<Duration>) {
        let Some(limit) = limit else { return };
        let leeway = if self.has_image {
            Duration::from_secs(1).min(limit / 10)
        } else {
            Duration::from_millis(100).min(limit / 40)
        };
        self.solving = self.solving.clone().time_limit(limit - leeway);
        self.drawing = self.drawing.clone().time_limit(limit);
    }
}
