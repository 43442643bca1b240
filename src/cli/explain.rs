//! `salo explain`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::json::say_json;
use super::solve::{Effort, gave_up};
use super::{Answer, Options, path_argument};
use crate::error::{Error, Result};
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{Explanation, MAX_WAYS, Question, explain};
use crate::games::salo::level::Level as Room;
use crate::games::salo::{moves, solve};
use crate::games::search::{Meter, Verdict};
use crate::games::{Game, Level, Score};
use crate::output::print_line;
use crate::text::{join_list, pluralize};

#[derive(Args)]
pub struct Explain {
    /// A Salo room: a built-in id, a level file or a share code
    #[arg(value_parser = path_argument::source())]
    level: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

/// An explanation as it is printed.
struct Told {
    score: Score,
    needs: Vec<String>,
    idle_keys: Vec<char>,
    idle_things: Vec<String>,
    ways: Vec<String>,
    unproved: Vec<String>,
}

impl Explain {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let Level::Salo(room) = options.store().library.resolve(&self.level)?.level else {
            return Err(Error::new("explain is for Salo rooms; for a Windup level, use solve"));
        };
        let (verdict, states) = self.effort.spend(|meter| tell(&room, meter));
        let (status, answer, lines) = match &verdict {
            Verdict::Solved(told) if !told.unproved.is_empty() => ("gave-up", Answer::GaveUp, told.lines()),
            Verdict::Solved(told) => ("solved", Answer::Yes, told.lines()),
            Verdict::Unsolvable => ("unsolvable", Answer::No, vec!["Unsolvable.".to_owned()]),
            Verdict::GaveUp => ("gave-up", Answer::GaveUp, vec![gave_up(states)]),
        };
        if options.json {
            let told = verdict.solved();
            let told = told.as_ref();
            say_json(json!({
                "status": status,
                "windows": told.map(|told| told.score.windows),
                "par": told.map(|told| told.score.acts),
                "needs": told.map(|told| &told.needs),
                "idle": told.map(|told| &told.idle_keys),
                "idle_things": told.map(|told| &told.idle_things),
                "ways": told.map(|told| &told.ways),
            "unproved": told.map(|told| &told.unproved),
            }));
        } else {
            lines.into_iter().for_each(print_line);
        }
        Ok(answer)
    }
}

fn tell(room: &Room, meter: &mut Meter) -> Verdict<Told> {
    let score = match solve::solve(room, meter) {
        Verdict::Solved(solution) => solution.score,
        Verdict::Unsolvable => return Verdict::Unsolvable,
        Verdict::GaveUp => return Verdict::GaveUp,
    };
    let Explanation { needs, idle, ways, unproved } = explain(room, score, meter.budget());
    let question = |question: &Question| match question {
        Question::Needs(ban) => format!("whether it needs {ban}"),
        Question::IsIdle(part) => format!("whether this is idle: {}", part.describe(room)),
        Question::Ways => "the ways".to_owned(),
    };
    let mut idle_keys: Vec<char> = idle.iter().filter_map(|part| part.key(room)).collect();
    // A key comes twice running if both floor and rock would do.
    idle_keys.dedup();
    Verdict::Solved(Told {
        score,
        unproved: unproved.iter().map(question).collect(),
        needs: needs.iter().map(Ban::to_string).collect(),
        idle_keys,
        idle_things: idle.iter().map(|part| part.describe(room)).collect(),
        ways: ways.iter().map(|way| moves::write(&way.turns)).collect(),
    })
}

impl Told {
    fn lines(&self) -> Vec<String> {
        let or_nothing =
            |items: &[String]| if items.is_empty() { "nothing".to_owned() } else { join_list(items, "and") };
        let at_least = if self.ways.len() == MAX_WAYS { "At least " } else { "" };
        let mut lines = vec![
            format!("Par: {}.", Game::Salo.describe_score(self.score)),
            format!("Needs: {}.", or_nothing(&self.needs)),
            format!("Makes no difference: {}.", or_nothing(&self.idle_things)),
            format!("{at_least}{} at par:", pluralize(self.ways.len(), "way")),
        ];
        lines.extend(self.ways.iter().map(|way| format!("  {way}")));
        lines.extend(
            self.unproved.iter().map(|question| format!("Gave up on {question}. Try a larger --max-states.")),
        );
        lines
    }
}
