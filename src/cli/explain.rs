//! `salo explain`: tells a room's author which mechanics the room needs, which parts of it make no difference,
//! and the different ways to win at par.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::json::print_json;
use super::search::{SearchLimit, SearchStatus, describe_giving_up};
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::{Error, Result};
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{Explanation, MAX_WAYS, SolverQuery, explain};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::{moves, solve};
use crate::games::search::{BudgetMeter, Verdict};
use crate::games::{Game, Level, Score};
use crate::output::print_line;
use crate::text::{join_list, pluralize};

#[derive(Args)]
pub struct ExplainArgs {
    /// A Salo room: a built-in id, a level file or a share code
    #[arg(value_parser = path_argument::input())]
    level: PathBuf,
    #[command(flatten)]
    limit: SearchLimit,
}

impl ExplainArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let Level::Salo(room) = options.store().library.resolve(&self.level)?.level else {
            return Err(Error::new("explain is for Salo rooms; for a Windup level, use solve"));
        };
        let (verdict, states) = self.limit.with_meter(|meter| solve_and_explain(&room, meter));
        let status = match &verdict {
            Verdict::Solved(report) if report.unproved.is_empty() => SearchStatus::Solved,
            Verdict::Solved(_) | Verdict::GaveUp => SearchStatus::GaveUp,
            Verdict::Unsolvable => SearchStatus::Unsolvable,
        };

        if options.json {
            print_json(to_json(status, verdict.solved().as_ref()));
        } else {
            match verdict {
                Verdict::Solved(report) => report.print(),
                Verdict::Unsolvable => print_line("Unsolvable."),
                Verdict::GaveUp => print_line(describe_giving_up(states)),
            }
        }
        Ok(status.exit_status())
    }
}

fn solve_and_explain(room: &SaloLevel, meter: &mut BudgetMeter) -> Verdict<Report> {
    solve::solve(room, meter).map(|solution| {
        let explanation = explain(room, solution.score, meter.budget());
        Report::new(room, solution.score, &explanation)
    })
}

/// An [`Explanation`] converted to the strings that the text and JSON output share.
struct Report {
    par: Score,
    /// The mechanics without which the room cannot be won.
    needs: Vec<String>,
    /// The characters that stand for the idle things in the level's map. An idle thing makes no difference.
    idle_keys: Vec<char>,
    /// A description of each idle thing.
    idle_things: Vec<String>,
    /// Each distinct solution at par, in move notation.
    ways: Vec<String>,
    /// The queries on which the solver gave up.
    unproved: Vec<String>,
}

impl Report {
    fn new(room: &SaloLevel, par: Score, explanation: &Explanation) -> Self {
        let Explanation { needs, idle, ways, unproved } = explanation;
        let mut idle_keys: Vec<char> = idle.iter().filter_map(|part| part.key(room)).collect();
        // A thing is listed twice in a row if either floor or rock could take its place.
        idle_keys.dedup();

        Self {
            par,
            needs: needs.iter().map(Ban::to_string).collect(),
            idle_keys,
            idle_things: idle.iter().map(|part| part.describe(room)).collect(),
            ways: ways.iter().map(|way| moves::write(&way.turns)).collect(),
            unproved: unproved.iter().map(|query| describe_query(query, room)).collect(),
        }
    }

    fn print(&self) {
        print_line(format!("Par: {}.", Game::Salo.describe_score(self.par)));
        print_line(format!("Needs: {}.", list_or_nothing(&self.needs)));
        print_line(format!("Makes no difference: {}.", list_or_nothing(&self.idle_things)));

        let at_least = if self.ways.len() == MAX_WAYS { "At least " } else { "" };
        print_line(format!("{at_least}{} at par:", pluralize(self.ways.len(), "way")));
        for way in &self.ways {
            print_line(format!("  {way}"));
        }

        for query in &self.unproved {
            print_line(format!("Gave up on {query}. Try a larger --max-states."));
        }
    }
}

/// Returns the output of `--json`. Without a report, every value but `status` is null.
fn to_json(status: SearchStatus, report: Option<&Report>) -> Value {
    json!({
        "status": status.json_name(),
        "windows": report.map(|report| report.par.windows),
        "par": report.map(|report| report.par.acts),
        "needs": report.map(|report| &report.needs),
        "idle": report.map(|report| &report.idle_keys),
        "idle_things": report.map(|report| &report.idle_things),
        "ways": report.map(|report| &report.ways),
        "unproved": report.map(|report| &report.unproved),
    })
}

/// Returns the words that follow "Gave up on".
fn describe_query(query: &SolverQuery, room: &SaloLevel) -> String {
    match query {
        SolverQuery::Needs(ban) => format!("whether it needs {ban}"),
        SolverQuery::IsIdle(part) => format!("whether this is idle: {}", part.describe(room)),
        SolverQuery::Ways => "the ways".to_owned(),
    }
}

fn list_or_nothing(items: &[String]) -> String {
    if items.is_empty() { "nothing".to_owned() } else { join_list(items, "and") }
}
