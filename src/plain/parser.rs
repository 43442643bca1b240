//! Turns a typed line into instructions.
//!
//! A line may hold several, as in `left left use up, then save 2`. They are parsed one at a time, because what a
//! word means can depend on the position that the earlier ones lead to.

use std::collections::VecDeque;

use crate::games::grid::Dir;
use crate::play::Play;
use crate::play::request::{Request, RequestKind};
use crate::settings::action::{ACTIONS, Action, ActionSpec, Scope};
use crate::text::closest_match;
use crate::words::NarratedPlay;
use crate::words::levels::FILTER_EXAMPLES;

/// Words that the parser ignores, so that a player can type a hint exactly as it was printed.
const FILLER_WORDS: [&str; 6] = ["blow", "walk", "push", "go", "then", "in"];

/// Characters that count as spaces. The last is the byte order mark that can start a script.
const SEPARATORS: [char; 7] = [',', '_', '-', '(', ')', '.', '\u{feff}'];

/// The words of plain mode that are not actions, for suggesting a correction to a typo.
const PLAIN_MODE_WORDS: [&str; 5] = ["look", "rules", "next", "levels", "play"];

/// The words of a line that have not been parsed yet.
pub struct Parser {
    words: VecDeque<String>,
}

/// One thing that the player has typed.
#[derive(Clone, PartialEq, Eq)]
pub enum Instruction {
    Request(Request),
    Look,
    Rules,
    Next,
    Levels,
    /// The words are understood, but cannot be carried out in this position, for the reason given.
    Impossible(String),
    /// `word` means nothing. `suggestion` is a known word that is spelled much like it.
    Unknown {
        word: String,
        suggestion: Option<&'static str>,
    },
}

impl Parser {
    pub fn new(line: &str) -> Self {
        Self { words: split_words(line) }
    }

    pub fn is_at_end(&self) -> bool {
        self.words.is_empty()
    }

    /// Reads the answer to a question, and returns whether it is yes.
    ///
    /// A word that is neither a yes nor a no counts as no, and is left to be parsed as an instruction.
    pub fn next_is_yes(&mut self) -> bool {
        let is_yes = match self.words.front().map(String::as_str) {
            Some("yes" | "y" | "confirm") => true,
            Some("no" | "n") => false,
            _ => return false,
        };
        self.words.pop_front();
        is_yes
    }

    /// Parses the next instruction, or returns `None` at the end of the line.
    ///
    /// It tries the game's own phrases first, such as "use lever A", then two words together, and then one word.
    pub fn next_instruction(&mut self, game: &dyn NarratedPlay) -> Option<Instruction> {
        for phrase in game.phrases() {
            let phrase_words = split_words(&phrase.words);
            if self.words.iter().take(phrase_words.len()).eq(&phrase_words) {
                self.words.drain(..phrase_words.len());
                return Some(phrase.request.map_or_else(Instruction::Impossible, Instruction::Request));
            }
        }

        let word = self.words.pop_front()?;
        if let Some(request) = self.words.front().and_then(|second| parse_word_pair(&word, second, game)) {
            self.words.pop_front();
            return Some(Instruction::Request(request));
        }
        Some(parse_word(word))
    }
}

/// Returns the rest of the line if its first word is `command`, as in `play LEVEL`. This bypasses [`Parser`], since an id,
/// a path, a share code or a filter needs its case and its punctuation.
pub fn argument_of<'a>(command: &str, line: &'a str) -> Option<&'a str> {
    let (word, argument) = line.trim().split_once(' ')?;
    word.eq_ignore_ascii_case(command).then(|| argument.trim())
}

/// Returns the reply to `help`. `game_words` is a sentence that lists the words of the game in play.
pub fn help_text(game_words: &str) -> String {
    format!(
        "Type one or more of these on a line. {game_words} To learn: rules, legend, look, hint, watch. \
         Others: follow, share, keep, next, map, levels, find red A, play LEVEL, hop, help, quit."
    )
}

/// Splits `text` into lowercase words in their usual spelling, without the filler words.
fn split_words(text: &str) -> VecDeque<String> {
    text.to_lowercase()
        .replace(SEPARATORS, " ")
        .split_whitespace()
        .filter(|word| !FILLER_WORDS.contains(word))
        .map(|word| usual_spelling(word).to_owned())
        .collect()
}

fn usual_spelling(word: &str) -> &str {
    match word {
        "colour" => "color",
        "upward" | "upwards" => "up",
        "downward" | "downwards" => "down",
        _ => word,
    }
}

fn parse_word(word: String) -> Instruction {
    if let Some(action) = find_action(&word) {
        return Instruction::Request(action.into());
    }
    match word.as_str() {
        "exit" => Instruction::Request(Action::Quit.into()),
        "look" => Instruction::Look,
        "rules" => Instruction::Rules,
        "next" => Instruction::Next,
        "levels" => Instruction::Levels,
        "find" => Instruction::Impossible(format!(
            "Start a line with find, and then something such as {FILTER_EXAMPLES}."
        )),
        _ => {
            // A typo must not give the pocket away.
            let actions = play_actions().filter(|spec| spec.action != Action::Pocket);
            let known_words = actions.map(|spec| spec.id).chain(PLAIN_MODE_WORDS);
            Instruction::Unknown { suggestion: closest_match(&word, known_words), word }
        }
    }
}

/// Parses two words as one request: an action such as "start over", or one with an argument, such as "save 2".
///
/// Returns `None` if the request does not apply to this game. In Windup Wizards, "use left" is two instructions.
fn parse_word_pair(first: &str, second: &str, game: &dyn Play) -> Option<Request> {
    if let Some(action) = find_action(&format!("{first} {second}")) {
        return Some(action.into());
    }
    let request = match find_action(first)? {
        Action::Use => Request::UseToward(Dir::ALL.into_iter().find(|dir| dir.name() == second)?),
        Action::Save => Request::SaveTo(second.parse().ok()?),
        Action::Load => Request::LoadFrom(second.parse().ok()?),
        _ => return None,
    };
    (game.classify(request) != RequestKind::Inapplicable).then_some(request)
}

fn find_action(name: &str) -> Option<Action> {
    play_actions().map(|spec| spec.action).find(|action| action.display_name() == name)
}

/// Returns the actions that can be typed, which are all but the editor's own.
fn play_actions() -> impl Iterator<Item = &'static ActionSpec> {
    ACTIONS.iter().filter(|spec| spec.scope != Scope::Editor)
}
