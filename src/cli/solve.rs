//! `salo solve`: finds a best solution to a level, or proves that there is none.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::json::print_json;
use super::search::{SearchLimit, SearchStatus, describe_giving_up};
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::{Error, Result};
use crate::games::Level;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{MAX_WINDOWS, SaloLevel};
use crate::games::salo::solve::{solve_for_fewest_acts, solve_without};
use crate::games::search::{Proof, Verdict};
use crate::output::print_line;
use crate::text::{join_list, pluralize};

#[derive(Args)]
pub struct SolveArgs {
    /// A built-in id, a level file or a share code
    #[arg(value_parser = path_argument::input())]
    level: PathBuf,
    /// Salo: find the fewest acts with at most this many windows
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_WINDOWS as i64))]
    windows: Option<u8>,
    /// Salo: ban restart, save, red-save, blue-save, push, or the use of a switch, given by its key
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',')]
    without: Vec<String>,
    #[command(flatten)]
    limit: SearchLimit,
}

impl SolveArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let level = options.store().library.resolve(&self.level)?.level;
        let (verdict, states) = self.search(&level)?;
        let status = match verdict {
            Verdict::Solved(_) => SearchStatus::Solved,
            Verdict::Unsolvable => SearchStatus::Unsolvable,
            Verdict::GaveUp => SearchStatus::GaveUp,
        };

        if options.json {
            let proof = verdict.solved();
            print_json(json!({
                "status": status.json_name(),
                "windows": proof.as_ref().map(|proof| proof.score.windows),
                "par": proof.as_ref().map(|proof| proof.score.acts),
                "solution": proof.as_ref().map(|proof| &proof.solution),
                "states": states,
            }));
        } else {
            print_line(match verdict {
                Verdict::Solved(proof) => {
                    format!("Solved in {}.\n{}", level.game().describe_score(proof.score), proof.solution)
                }
                Verdict::Unsolvable => self.describe_unsolvable(),
                Verdict::GaveUp => describe_giving_up(states),
            });
        }
        Ok(status.exit_status())
    }

    /// Runs the solver. Returns its verdict, and the number of states that it used.
    fn search(&self, level: &Level) -> Result<(Verdict<Proof>, u64)> {
        match level {
            Level::Salo(room) => self.search_room(room),
            Level::Windup(_) if self.windows.is_some() || !self.without.is_empty() => {
                Err(Error::new("--windows and --without are for Salo rooms"))
            }
            Level::Windup(_) => Ok(self.limit.with_meter(|meter| level.solve(meter))),
        }
    }

    fn search_room(&self, room: &SaloLevel) -> Result<(Verdict<Proof>, u64)> {
        let mut bans = Vec::new();
        for name in &self.without {
            let ban = Ban::parse(name, room.switch_keys())
                .map_err(|cause| Error::new(format!("--without: {cause}")))?;
            bans.push(ban);
        }

        let (verdict, states) = self.limit.with_meter(|meter| match self.windows {
            Some(windows) => solve_for_fewest_acts(room, windows.into(), &bans, meter).into(),
            None => solve_without(room, &bans, meter),
        });
        Ok((verdict.map(Proof::from), states))
    }

    /// Returns a sentence such as "Unsolvable with at most 1 window without save."
    fn describe_unsolvable(&self) -> String {
        let mut sentence = "Unsolvable".to_owned();
        if let Some(windows) = self.windows {
            sentence += &format!(" with at most {}", pluralize(windows, "window"));
        }
        if !self.without.is_empty() {
            sentence += &format!(" without {}", join_list(&self.without, "and"));
        }
        sentence + "."
    }
}
