//! `salo solve`: finds a best solution to a level, or proves that there is none.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::json::print_json;
use super::search::{SearchLimit, SearchStatus, describe_giving_up};
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::{Error, Result};
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{MAX_WINDOWS, SaloLevel};
use crate::games::salo::moves::{self, RoomState};
use crate::games::salo::solve::{Bounds, solve_for_fewest_acts, solve_from};
use crate::games::search::{Proof, Verdict};
use crate::games::{Game, Level};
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

/// How a search ended.
struct Answer {
    verdict: Verdict<Proof>,
    /// What a search of a Salo room had learned, which matters if it gave up.
    bounds: Option<Bounds>,
    states: u64,
}

impl SolveArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let level = options.store().library.resolve(&self.level)?.level;
        let Answer { verdict, bounds, states } = self.search(&level)?;
        let status = match verdict {
            Verdict::Solved(_) => SearchStatus::Solved,
            Verdict::Unsolvable => SearchStatus::Unsolvable,
            Verdict::GaveUp => SearchStatus::GaveUp,
        };

        if options.json {
            let proof = verdict.solved();
            let mut answer = json!({
                "status": status.json_name(),
                "windows": proof.as_ref().map(|proof| proof.score.windows),
                "par": proof.as_ref().map(|proof| proof.score.acts),
                "solution": proof.as_ref().map(|proof| &proof.solution),
                "states": states,
            });
            if let SearchStatus::GaveUp = status {
                answer["best"] = bounds.as_ref().map_or(Value::Null, best_win_to_json);
                answer["lower_bound"] = bounds.as_ref().map_or(Value::Null, lower_bound_to_json);
            }
            print_json(answer);
        } else {
            print_line(match verdict {
                Verdict::Solved(proof) => {
                    format!("Solved in {}.\n{}", level.game().describe_score(proof.score), proof.solution)
                }
                Verdict::Unsolvable => self.describe_unsolvable(),
                Verdict::GaveUp => match bounds {
                    Some(bounds) => describe_bounds(&bounds, states),
                    None => describe_giving_up(states),
                },
            });
        }
        Ok(status.exit_status())
    }

    fn search(&self, level: &Level) -> Result<Answer> {
        match level {
            Level::Salo(room) => self.search_room(room),
            Level::Windup(_) if self.windows.is_some() || !self.without.is_empty() => {
                Err(Error::new("--windows and --without are for Salo rooms"))
            }
            Level::Windup(_) => {
                let (verdict, states) = self.limit.with_meter(|meter| level.solve(meter));
                Ok(Answer { verdict, bounds: None, states })
            }
        }
    }

    fn search_room(&self, room: &SaloLevel) -> Result<Answer> {
        let mut bans = Vec::new();
        for name in &self.without {
            let ban = Ban::parse(name, room.switch_keys())
                .map_err(|cause| Error::new(format!("--without: {cause}")))?;
            bans.push(ban);
        }

        let mut bounds = None;
        let mut remember = |latest: &Bounds| {
            bounds = Some(latest.clone());
            ControlFlow::Continue(())
        };
        let (verdict, states) = self.limit.with_meter(|meter| match self.windows {
            Some(windows) => solve_for_fewest_acts(room, windows.into(), &bans, meter, &mut remember).into(),
            None => solve_from(room, &RoomState::default(), 1, &bans, meter, &mut remember),
        });
        Ok(Answer { verdict: verdict.map(Proof::from), bounds, states })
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

/// The key is `acts` and not `par`, because there may be a shorter win.
fn best_win_to_json(bounds: &Bounds) -> Value {
    let Some(win) = &bounds.best_win else { return Value::Null };
    json!({ "windows": win.score.windows, "acts": win.score.acts, "solution": moves::write(&win.turns) })
}

fn lower_bound_to_json(bounds: &Bounds) -> Value {
    json!({ "windows": bounds.lower_bound.windows, "acts": bounds.lower_bound.acts })
}

/// Says what is known about a room on which the search gave up after `states` states.
fn describe_bounds(bounds: &Bounds, states: u64) -> String {
    let mut text = format!(
        "Gave up after {}, so there is no par. Try a larger --max-states.\nNo win beats {}.",
        pluralize(states, "state"),
        Game::Salo.describe_score(bounds.lower_bound)
    );
    if let Some(win) = &bounds.best_win {
        let score = Game::Salo.describe_score(win.score);
        text += &format!(" The best that was found takes {score}:\n{}", moves::write(&win.turns));
    }
    text
}
