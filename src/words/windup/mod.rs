//! Windup Wizards in words.

mod blow;
pub mod board;
pub mod lesson;

use blow::toward;
use board::signed;

use super::log::{Log, Tone};
use super::voice::Voice;
use super::{HINT_GAVE_UP, Lesson, Narrated, nudge, wins};
use crate::games::Game;
use crate::games::windup::level::Level;
use crate::games::windup::moves::{Ending, Replay};
use crate::games::windup::rules::{Illegal, MAX_EFFORT};
use crate::play::hint::Grade;
use crate::play::windup::WindupPlay;
use crate::play::windup::event::Event;
use crate::play::windup::hint::Hint;
use crate::settings::action::Action;
use crate::text::{capitalize, count};
pub use blow::story;

impl Narrated for WindupPlay {
    fn tell(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            let (tone, text) = sentence(&event, &self.level, voice);
            log.say(tone, text);
        }
    }

    fn survey(&self) -> Vec<String> {
        let mut lines = board::survey(&self.level, &self.now().state);
        lines.push(format!("{}.", clock(self)));
        lines
    }

    fn lesson(&self) -> Lesson {
        let legend = lesson::legend(&self.level)
            .into_iter()
            .map(|(_, text)| format!("{}.", capitalize(text.trim_end_matches('.'))));
        Lesson { rules: &lesson::RULES, legend: legend.collect(), words: lesson::WORDS }
    }

    fn whereabouts(&self) -> String {
        let wind = self.now().state.wind;
        format!("You are at ({}, {}), with {}.", wind.x, wind.y, clock(self))
    }
}

/// "3 moves left", or the moves made if there is no limit.
pub fn clock(play: &WindupPlay) -> String {
    match play.moves_left() {
        Some(left) => format!("{} left", count(left, "move")),
        None => format!("{} made", count(play.now().moves, "move")),
    }
}

pub fn loss(now: &Replay) -> Option<String> {
    match (now.ending?, now.state.bunnies()) {
        (Ending::Won, _) => None,
        (Ending::WindDestroyed, _) => Some("Lost: a bomb destroyed the wind".to_owned()),
        (Ending::OutOfMoves, 1) => Some("Lost: out of moves, with 1 bunny left".to_owned()),
        (Ending::OutOfMoves, left) => Some(format!("Lost: out of moves, with {left} bunnies left")),
    }
}

fn sentence(event: &Event, level: &Level, voice: &Voice) -> (Tone, String) {
    let plain = |text: &str| (Tone::Plain, text.to_owned());
    match event {
        Event::Blew(blow) => (Tone::Plain, story(blow, level)),
        Event::Restarted => plain("Restarted."),
        Event::Undid => plain("Undid a move."),
        Event::Won(score) => (Tone::Good, wins::solved(Game::Windup, *score)),
        Event::Lost(now) => {
            let (undo, restart) = (voice.press(Action::Undo), voice.press(Action::Restart));
            (
                Tone::Warning,
                format!("{}. To undo, {undo}; to restart, {restart}.", loss(now).unwrap_or_default()),
            )
        }
        Event::Nudge => (Tone::Hint, nudge(&level.about, voice)),
        Event::Hint(hint, grade) => (Tone::Hint, hint_sentence(hint, *grade, level, voice)),
        Event::Continued => plain("The board is as it was left."),
        Event::Illegal(Illegal::Blocked) => plain("The wind cannot go that way. No move is spent."),
        Event::Illegal(Illegal::Endless) => (
            Tone::Warning,
            format!("That move would run for over {MAX_EFFORT} steps and pulses, so it is not allowed."),
        ),
        Event::NothingToUndo => plain("There is nothing to undo."),
        Event::NothingToRedo => plain("There is nothing to redo."),
        Event::WindowIsFull => (Tone::Plain, super::window_is_full(&voice.press(Action::Restart))),
        Event::NotThisGame => plain("That is for Salo. The wind can only blow up, down, left or right."),
        Event::WinNotWritten(error) => (Tone::Warning, wins::not_written(error)),
    }
}

fn hint_sentence(hint: &Hint, grade: Grade, level: &Level, voice: &Voice) -> String {
    match (hint, grade) {
        (Hint::Plan { moves, .. }, Grade::Distance) => {
            format!(
                "Hint 1 of 3: it can be won from here in {}. For more, {}.",
                count(*moves, "move"),
                voice.press(Action::Hint)
            )
        }
        (Hint::Plan { piece: Some((index, piece)), wind, .. }, Grade::Aim) => format!(
            "Hint 2 of 3: the next piece to put to work is {} ({}), with a charge of {}.",
            board::the_name(level, *index, piece),
            piece.at.seen_from(*wind),
            signed(piece.charge)
        ),
        (Hint::Plan { piece: None, .. }, Grade::Aim) => "Hint 2 of 3: keep moving.".to_owned(),
        (Hint::Plan { first, .. }, Grade::NextMove) if matches!(voice, Voice::Words) => {
            format!("Hint 3 of 3: blow {}.", first.name())
        }
        (Hint::Plan { first, .. }, Grade::NextMove) => format!("Hint 3 of 3: blow {}.", toward(*first)),
        (Hint::Undo(moves), _) => {
            format!(
                "Hint: this cannot be won in time. Undo {} ({}), and ask again.",
                count(*moves, "move"),
                voice.press(Action::Undo)
            )
        }
        (Hint::Restart, _) => {
            format!("Hint: this cannot be won in time. To restart, {}.", voice.press(Action::Restart))
        }
        (Hint::Unsolvable, _) => "No hint: this level cannot be won within its move limit.".to_owned(),
        (Hint::GaveUp, _) => HINT_GAVE_UP.to_owned(),
    }
}
