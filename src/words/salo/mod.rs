//! Describes a Salo room in play, by implementing [`NarratedPlay`] for [`SaloPlay`].
//!
//! Anything that names the things in a room goes through a [`Narrator`], which knows what one window has seen, and
//! so gives away nothing that fog hides.
//!
//! | File | Job |
//! | --- | --- |
//! | `room.rs` | The [`Narrator`], and descriptions of the room and the things in it. |
//! | `events.rs` | The line of the log for each event. |
//! | `moves.rs` | What a move did. |
//! | `refusals.rs` | Why a move is impossible. |
//! | `hints.rs`, `aims.rs` | The solver's hints: which moves to make, and what they are for. |
//! | `lesson.rs` | The rules and the legend, for the help. |
//! | `phrases.rs` | What can be typed in plain mode, such as "use lever A". |
//! | `pocket.rs` | What the pocket holds, and the hints of a pocket room. |
//! | `final_room.rs` | The lines that are different in the final room. |

mod aims;
pub mod events;
mod final_room;
mod hints;
pub mod lesson;
mod moves;
mod phrases;
pub mod pocket;
mod refusals;
pub mod room;

use room::{Narrator, sides_name, slot_name};

use super::log::Log;
use super::voice::Voice;
use super::{Lesson, NarratedPlay, Phrase};
use crate::games::window::WindowNumber;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::settings::action::Action;
use crate::text::{capitalize, pluralize};
use crate::words::terminal_or_tab;

impl NarratedPlay for SaloPlay {
    fn log_events(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            events::log_event(&event, self, voice, log);
        }
    }

    fn describe_level(&self) -> Vec<String> {
        if self.is_spare() {
            return vec![events::EVERY_SIDE_IS_TAKEN.to_owned()];
        }
        let narrator = narrator(self);
        let mut lines = vec![describe_focused_window(self), capitalize(&narrator.describe_surroundings())];
        lines.extend(narrator.describe_room());
        lines.extend(describe_shared_state(self, &narrator));
        lines
    }

    fn describe_position(&self) -> String {
        format!("Window {}: {}", self.pane().number(), narrator(self).describe_surroundings())
    }

    fn lesson(&self) -> Lesson {
        Lesson {
            rules: lesson::RULES.into_iter().chain(lesson::pocket_rules(self.level())).collect(),
            legend: lesson::legend(&narrator(self)),
            input_words: lesson::INPUT_WORDS,
        }
    }

    fn phrases(&self) -> Vec<Phrase> {
        phrases::room_phrases(self)
    }
}

/// Returns a narrator for the window in the focused pane.
pub fn narrator(play: &SaloPlay) -> Narrator<'_> {
    Narrator::new(play, play.pane().window.state(), &play.pane().sight)
}

/// Returns a heading such as "Window 2, side 2 of 3, 4 acts so far."
fn describe_focused_window(play: &SaloPlay) -> String {
    let number = play.pane().number();
    let side = if play.level().has_several_sides() && TaughtIdeas::from_play(play).sides {
        format!(", side {number} of {}", play.level().sides.len())
    } else {
        String::new()
    };
    format!("Window {number}{}{side}, {} so far.", player_suffix(play, number), pluralize(play.acts(), "act"))
}

/// Describes what the windows of a room share: what each slot holds, and which windows and sides are open.
pub(super) fn describe_shared_state(play: &SaloPlay, narrator: &Narrator) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, slot) in play.attempt().slots.iter().enumerate().take(play.level().slots) {
        let name = capitalize(&slot_name(play.level(), index));
        match slot {
            Some(save) => {
                let saver = window_name(play, save.number);
                let preview = narrator.preview_load(&save.snapshot);
                lines.push(format!("{name} was saved by {saver}. On load: {preview}."));
            }
            None => lines.push(format!("{name} is empty.")),
        }
    }

    lines.extend(describe_pocket(play, narrator));

    for other in play.other_windows() {
        let name = capitalize(&window_name(play, other.number));
        lines.push(format!("{name} is open in another {}.", terminal_or_tab(play.visit())));
    }

    let unopened = play.unopened_sides();
    if !unopened.is_empty() && TaughtIdeas::from_play(play).sides {
        lines.push(format!("Nobody has {} open.", sides_name(&unopened)));
    }
    lines
}

/// Says what the pocket holds and what loading it would do, or returns `None` if the player does not know of it.
pub fn describe_pocket(play: &SaloPlay, narrator: &Narrator) -> Option<String> {
    let Some(save) = play.pocket_save() else {
        return TaughtIdeas::from_play(play).pocket.then(|| "The pocket is empty.".to_owned());
    };
    let preview = narrator.preview_load(&save.contents.to_snapshot(play.level()));
    Some(format!("{} On load: {preview}.", pocket::describe_save(save)))
}

/// Returns "window 2", or "window 2 (Ann)" if there are several players to tell apart.
pub fn window_name(play: &SaloPlay, number: WindowNumber) -> String {
    format!("window {number}{}", player_suffix(play, number))
}

/// Returns the player of a window as a suffix, such as " (Ann)". The suffix is empty while the host plays alone.
pub fn player_suffix(play: &SaloPlay, number: WindowNumber) -> String {
    play.player_of(number).map_or(String::new(), |player| format!(" ({player})"))
}

/// Returns the instruction for opening another window.
fn how_to_open_window(play: &SaloPlay, voice: &Voice) -> String {
    let policy = &play.visit().store().policy;
    let press_new_pane = voice.press(Action::NewPane);
    // A guest has only one connection, so a second terminal would replace their first.
    if policy.is_remote {
        format!("wait for a friend, or {press_new_pane}")
    } else if !policy.can_open_another_terminal() {
        press_new_pane
    } else if policy.is_on_page() {
        format!("open this page in another tab, or {press_new_pane}")
    } else {
        format!("run salo in another terminal, or {press_new_pane}")
    }
}
