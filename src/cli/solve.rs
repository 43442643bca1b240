//! `salo solve`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::status::with_progress;
use super::{Answer, Options};
use crate::error::Result;
use crate::games::Level;
use crate::games::search::{Budget, Meter, Proof, Verdict};
use crate::output::say;
use crate::store::lookup;

#[derive(Args)]
pub struct Solve {
    /// A built-in id, a level file or a share code
    level: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
pub(super) struct Effort {
    /// Give up after this many states, of 64 bytes each
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_STATES)]
    max_states: u64,
}

impl Effort {
    /// The verdict, and the states that it took.
    pub(super) fn solve(&self, level: &Level) -> (Verdict<Proof>, u64) {
        // States are numbered in 32 bits.
        let budget = Budget::of(self.max_states.min(2_000_000_000));
        let mut meter = Meter::new(&budget);
        (with_progress(&budget, || level.solve(&mut meter)), meter.states())
    }
}

impl Solve {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let level = lookup::resolve(&self.level)?.level;
        let (verdict, states) = self.effort.solve(&level);
        let (status, answer, text) = match &verdict {
            Verdict::Solved(proof) => (
                "solved",
                Answer::Yes,
                format!("Solved in {}.\n{}", level.game().describe(proof.score), proof.solution),
            ),
            Verdict::Unsolvable => ("unsolvable", Answer::No, "Unsolvable.".to_owned()),
            Verdict::GaveUp => (
                "gave-up",
                Answer::GaveUp,
                format!("Gave up after {states} states, so nothing is proved. Try a larger --max-states."),
            ),
        };
        if options.json {
            let proof = verdict.solved();
            let (windows, par) = proof.as_ref().map(|proof| (proof.score.windows, proof.score.acts)).unzip();
            let solution = proof.map(|proof| proof.solution);
            say(
                json!({ "status": status, "windows": windows, "par": par, "solution": solution, "states": states }),
            );
        } else {
            say(text);
        }
        Ok(answer)
    }
}
