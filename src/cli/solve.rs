//! `salo solve`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::json::say_json;
use super::status::with_progress;
use super::{Answer, Options, path_argument};
use crate::error::{Error, Result};
use crate::games::Level;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::MAX_WINDOWS;
use crate::games::salo::solve::{solve_for_fewest_acts, solve_without};
use crate::games::search::{Budget, Meter, Proof, Verdict};
use crate::output::print_line;
use crate::text::{join_list, pluralize};

#[derive(Args)]
pub struct Solve {
    /// A built-in id, a level file or a share code
    #[arg(value_parser = path_argument::source())]
    level: PathBuf,
    /// Salo: find the fewest acts with at most this many windows
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_WINDOWS as i64))]
    windows: Option<u8>,
    /// Salo: ban restart, save, red-save, blue-save, push, or the use of a switch, given by its key
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',')]
    without: Vec<String>,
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
    pub(super) fn within<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        // States are numbered in 32 bits.
        let budget = Budget::new(self.max_states.min(2_000_000_000));
        with_progress(&budget, || work(&budget))
    }

    /// What a search finds within the budget, and the states that it took.
    pub(super) fn spend<T>(&self, search: impl FnOnce(&mut Meter) -> T) -> (T, u64) {
        self.within(|budget| {
            let mut meter = Meter::new(budget);
            (search(&mut meter), meter.states())
        })
    }
}

pub(super) fn gave_up(states: u64) -> String {
    format!("Gave up after {}, so nothing is proved. Try a larger --max-states.", pluralize(states, "state"))
}

impl Solve {
    fn search(&self, level: &Level) -> Result<(Verdict<Proof>, u64)> {
        let room = match level {
            Level::Salo(room) => room,
            Level::Windup(_) if self.windows.is_none() && self.without.is_empty() => {
                return Ok(self.effort.spend(|meter| level.solve(meter)));
            }
            Level::Windup(_) => return Err(Error::new("--windows and --without are for Salo rooms")),
        };
        let ban = |name: &String| {
            Ban::parse(name, room.switch_keys()).map_err(|cause| Error::new(format!("--without: {cause}")))
        };
        let bans: Vec<Ban> = self.without.iter().map(ban).collect::<Result<_>>()?;
        let (verdict, states) = self.effort.spend(|meter| match self.windows {
            Some(windows) => solve_for_fewest_acts(room, windows.into(), &bans, meter).into(),
            None => solve_without(room, &bans, meter),
        });
        Ok((verdict.map(Proof::from), states))
    }

    fn unsolvable(&self) -> String {
        let windows = self.windows.map(|windows| format!(" with at most {}", pluralize(windows, "window")));
        let bans =
            (!self.without.is_empty()).then(|| format!(" without {}", join_list(&self.without, "and")));
        format!("Unsolvable{}{}.", windows.unwrap_or_default(), bans.unwrap_or_default())
    }

    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let level = options.store().library.resolve(&self.level)?.level;
        let (verdict, states) = self.search(&level)?;
        let (status, answer, text) = match &verdict {
            Verdict::Solved(proof) => (
                "solved",
                Answer::Yes,
                format!("Solved in {}.\n{}", level.game().describe_score(proof.score), proof.solution),
            ),
            Verdict::Unsolvable => ("unsolvable", Answer::No, self.unsolvable()),
            Verdict::GaveUp => ("gave-up", Answer::GaveUp, gave_up(states)),
        };
        if options.json {
            let proof = verdict.solved();
            let (windows, par) = proof.as_ref().map(|proof| (proof.score.windows, proof.score.acts)).unzip();
            let solution = proof.map(|proof| proof.solution);
            say_json(
                json!({ "status": status, "windows": windows, "par": par, "solution": solution, "states": states }),
            );
        } else {
            print_line(text);
        }
        Ok(answer)
    }
}
