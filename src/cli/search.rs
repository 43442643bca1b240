//! What the commands that run the solver share: `--max-states`, and how a verdict is reported.

use clap::Args;

use super::{ExitStatus, progress_bar};
use crate::games::search::{Budget, BudgetMeter};
use crate::text::pluralize;

/// A larger `--max-states` is clamped to this, since the solvers number their states in 32 bits.
const MAX_STATES: u64 = 2_000_000_000;

// The `--max-states` option. A command takes it with `#[command(flatten)]`.
#[derive(Args)]
pub struct SearchLimit {
    /// Give up after this many states, of 64 bytes each
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_STATES)]
    max_states: u64,
}

impl SearchLimit {
    /// Calls `work` with the budget for each of its searches, and shows a progress bar if it is slow.
    pub fn with_budget<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        let budget = Budget::new(self.max_states.min(MAX_STATES));
        progress_bar::show_during_search(&budget, || work(&budget))
    }

    /// Runs one search within the budget. Returns its result, and the number of states that it used.
    pub fn with_meter<T>(&self, search: impl FnOnce(&mut BudgetMeter) -> T) -> (T, u64) {
        self.with_budget(|budget| {
            let mut meter = BudgetMeter::new(budget);
            let result = search(&mut meter);
            (result, meter.states())
        })
    }
}

/// How `solve` or `explain` ended.
#[derive(Clone, Copy)]
pub enum SearchStatus {
    Solved,
    Unsolvable,
    GaveUp,
}

impl SearchStatus {
    /// Returns the value of `status` in JSON output.
    pub fn json_name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::GaveUp => "gave-up",
        }
    }

    pub(super) fn exit_status(self) -> ExitStatus {
        match self {
            Self::Solved => ExitStatus::Success,
            Self::Unsolvable => ExitStatus::Negative,
            Self::GaveUp => ExitStatus::GaveUp,
        }
    }
}

/// Returns the message for a search that ran out of budget after `states` states.
pub fn describe_giving_up(states: u64) -> String {
    format!("Gave up after {}, so nothing is proved. Try a larger --max-states.", pluralize(states, "state"))
}
