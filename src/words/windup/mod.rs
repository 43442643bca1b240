//! Windup Wizards in words, for the log, the help and plain mode.
//!
//! This file describes the events of a game in play. `blow.rs` describes what happened in one move, `board.rs`
//! describes pieces and the board, `hint.rs` has the solver's hints, and `lesson.rs` has the rules and the legend.

mod blow;
pub mod board;
mod hint;
pub mod lesson;

use blow::describe_blow;

use super::log::{Log, Tone};
use super::voice::Voice;
use super::{Lesson, NarratedPlay, describe_author_hint, wins};
use crate::games::Game;
use crate::games::windup::level::WindupLevel;
use crate::games::windup::moves::{GameEnd, Replay};
use crate::games::windup::rules::{IllegalMove, MAX_STEPS_AND_PULSES};
use crate::play::windup::WindupPlay;
use crate::play::windup::event::WindupEvent;
use crate::settings::action::Action;
use crate::text::{capitalize, pluralize};

impl NarratedPlay for WindupPlay {
    fn log_events(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            // The board shows a blow as it happens, so only the log has it in words.
            let brief = matches!(event, WindupEvent::Blew(_)).then(String::new);
            log.push_with_brief(event_tone(&event), describe_event(&event, &self.level, voice), brief);
        }
    }

    fn describe_level(&self) -> Vec<String> {
        let mut lines = board::describe_board(&self.level, &self.current().state);
        lines.push(format!("{}.", describe_move_count(self)));
        lines
    }

    fn lesson(&self) -> Lesson {
        let to_sentence = |text: &str| format!("{}.", capitalize(text.trim_end_matches('.')));
        let legend = lesson::legend(&self.level).iter().map(|(_, text)| to_sentence(text)).collect();
        Lesson { rules: lesson::RULES.into(), legend, input_words: lesson::INPUT_WORDS }
    }

    fn describe_position(&self) -> String {
        let wind = self.current().state.wind;
        format!("You are at ({}, {}), with {}.", wind.x, wind.y, describe_move_count(self))
    }
}

/// Returns "3 moves left", or "3 moves made" if the level has no move limit.
pub fn describe_move_count(play: &WindupPlay) -> String {
    match play.moves_left() {
        Some(left) => format!("{} left", pluralize(left, "move")),
        None => format!("{} made", pluralize(play.current().move_count, "move")),
    }
}

/// Says how the game was lost, or returns `None` if it has not been.
pub fn describe_loss(replay: &Replay) -> Option<String> {
    match replay.ending? {
        GameEnd::Won => None,
        GameEnd::WindDestroyed => Some("Lost: a bomb destroyed the wind".to_owned()),
        GameEnd::OutOfMoves => {
            let left = replay.state.bunny_count();
            let noun = if left == 1 { "bunny" } else { "bunnies" };
            Some(format!("Lost: out of moves, with {left} {noun} left"))
        }
    }
}

fn describe_event(event: &WindupEvent, level: &WindupLevel, voice: &Voice) -> String {
    match event {
        WindupEvent::Blew(blow) => describe_blow(blow, level),
        WindupEvent::Restarted => "Restarted.".to_owned(),
        WindupEvent::Undid => "Undid a move.".to_owned(),
        WindupEvent::Won(score) => wins::describe_score(Game::Windup, *score),
        WindupEvent::Lost(replay) => {
            let loss = describe_loss(replay).unwrap_or_default();
            let undo = voice.press(Action::Undo);
            let restart = voice.press(Action::Restart);
            format!("{loss}. To undo, {undo}; to restart, {restart}.")
        }
        WindupEvent::AuthorHint => describe_author_hint(&level.about, voice),
        WindupEvent::Hint(hint, grade) => hint::describe_hint(hint, *grade, level, voice),
        WindupEvent::Continued => "The board is as it was left.".to_owned(),
        WindupEvent::Illegal(IllegalMove::Blocked) => {
            "The wind cannot go that way. No move is spent.".to_owned()
        }
        WindupEvent::Illegal(IllegalMove::Endless) => {
            format!(
                "That move would run for over {MAX_STEPS_AND_PULSES} steps and pulses, so it is not allowed."
            )
        }
        WindupEvent::NothingToUndo => "There is nothing to undo.".to_owned(),
        WindupEvent::NothingToRedo => "There is nothing to redo.".to_owned(),
        WindupEvent::WindowIsFull => super::describe_full_window(&voice.press(Action::Restart)),
        WindupEvent::NotThisGame => {
            "That is for Salo. The wind can only blow up, down, left or right.".to_owned()
        }
        WindupEvent::WinNotWritten(error) => wins::describe_write_error(error),
    }
}

fn event_tone(event: &WindupEvent) -> Tone {
    match event {
        WindupEvent::Won(_) => Tone::Good,
        WindupEvent::Lost(_) | WindupEvent::Illegal(IllegalMove::Endless) | WindupEvent::WinNotWritten(_) => {
            Tone::Warning
        }
        WindupEvent::AuthorHint | WindupEvent::Hint(..) => Tone::Hint,
        _ => Tone::Plain,
    }
}
