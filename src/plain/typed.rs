//! Reads typed words.

use std::collections::VecDeque;

use crate::games::grid::Dir;
use crate::play::Play;
use crate::play::request::{Meaning, Request};
use crate::settings::action::{ACTIONS, Action, ActionSpec, Scope};
use crate::text::closest_match;
use crate::words::Narrated;

/// `words` are those of the game that is being played.
pub fn help(words: &str) -> String {
    format!(
        "Type one or more of these on a line. {words} To learn: rules, legend, look, hint, watch. \
         Others: follow, share, keep, next, map, levels, play LEVEL, help, quit."
    )
}

#[derive(Clone, PartialEq, Eq)]
pub enum Typed {
    Request(Request),
    Look,
    Rules,
    Legend,
    Next,
    Levels,
    /// It is understood, and cannot be done now for this reason.
    Impossible(String),
    Unknown {
        word: String,
        likely: Option<&'static str>,
    },
}

/// What follows `play`, which keeps its case and its hyphens.
pub fn level_to_play(line: &str) -> Option<&str> {
    let (word, level) = line.trim().split_once(' ')?;
    word.eq_ignore_ascii_case("play").then(|| level.trim())
}

/// Hints have these words, which add nothing to the ones beside them.
const FILLERS: [&str; 6] = ["blow", "walk", "push", "go", "then", "in"];

/// What is left of a line.
pub struct Words(VecDeque<String>);

impl Words {
    pub fn of(line: &str) -> Self {
        let line = line.to_lowercase().replace([',', '_', '-', '(', ')', '.', '\u{feff}'], " ");
        let usual_form = |word| match word {
            "colour" => "color",
            "upward" | "upwards" => "up",
            "downward" | "downwards" => "down",
            word => word,
        };
        let words = line.split_whitespace().filter(|word| !FILLERS.contains(word));
        Self(words.map(|word| usual_form(word).to_owned()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the next word if it is a yes or a no, and says whether it was a yes.
    pub fn answer(&mut self) -> bool {
        let answer =
            self.0.pop_front_if(|word| matches!(word.as_str(), "yes" | "y" | "confirm" | "no" | "n"));
        answer.is_some_and(|word| !matches!(word.as_str(), "no" | "n"))
    }

    /// Takes the words of one thing to do.
    pub fn take(&mut self, game: &dyn Narrated) -> Option<Typed> {
        for phrase in game.phrases() {
            let Self(words) = Self::of(&phrase.words);
            if self.0.iter().take(words.len()).eq(&words) {
                self.0.drain(..words.len());
                return Some(phrase.meaning.map_or_else(Typed::Impossible, Typed::Request));
            }
        }
        let word = self.0.pop_front()?;
        if let Some(request) = self.0.front().and_then(|next| pair(&word, next, game)) {
            self.0.pop_front();
            return Some(Typed::Request(request));
        }
        Some(match (action_named(&word), word.as_str()) {
            (Some(action), _) => Typed::Request(action.into()),
            (_, "exit") => Typed::Request(Action::Quit.into()),
            (_, "look") => Typed::Look,
            (_, "rules") => Typed::Rules,
            (_, "legend") => Typed::Legend,
            (_, "next") => Typed::Next,
            (_, "levels") => Typed::Levels,
            _ => {
                let known =
                    specs().map(|spec| spec.id).chain(["look", "rules", "legend", "next", "levels", "play"]);
                Typed::Unknown { likely: closest_match(&word, known), word }
            }
        })
    }
}

fn specs() -> impl Iterator<Item = &'static ActionSpec> {
    ACTIONS.iter().filter(|spec| spec.scope != Scope::Editor)
}

fn action_named(name: &str) -> Option<Action> {
    specs().map(|spec| spec.action).find(|action| action.word() == name)
}

/// What two words mean together. They are a pair only if the game has a use for it, so "use left" can be two moves.
fn pair(word: &str, next: &str, game: &dyn Play) -> Option<Request> {
    if let Some(action) = action_named(&format!("{word} {next}")) {
        return Some(action.into());
    }
    let request = match action_named(word)? {
        Action::Use => Request::UseToward(Dir::ALL.into_iter().find(|dir| dir.name() == next)?),
        Action::Save => Request::SaveTo(next.parse().ok()?),
        Action::Load => Request::LoadFrom(next.parse().ok()?),
        _ => return None,
    };
    (game.meaning(request) != Meaning::Nothing).then_some(request)
}
