//! Salo in words.

mod aims;
pub mod events;
mod final_room;
mod hints;
pub mod lesson;
mod moves;
mod phrases;
mod refusals;
pub mod room;

use room::{Narrator, sides_name, slot_name};

use super::log::Log;
use super::voice::Voice;
use super::{Lesson, Narrated, Phrase};
use crate::games::window::WindowNumber;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::Taught;
use crate::settings::action::Action;
use crate::text::{capitalize, pluralize};

/// It knows what the focused pane has seen.
pub fn narrator(play: &SaloPlay) -> Narrator<'_> {
    Narrator::new(play, play.pane().window.position(), &play.pane().sight)
}

/// " (Ann)" once there is a guest, and nothing before.
pub fn whose(play: &SaloPlay, number: WindowNumber) -> String {
    play.player_of(number).map_or(String::new(), |player| format!(" ({player})"))
}

pub fn window_name(play: &SaloPlay, number: WindowNumber) -> String {
    format!("window {number}{}", whose(play, number))
}

/// How to get another window. A guest's second terminal would only take the place of their first.
fn how_to_open(play: &SaloPlay, voice: &Voice) -> String {
    let first = if play.visit().store().policy.is_remote {
        "wait for a friend"
    } else {
        "run salo in another terminal"
    };
    format!("{first}, or {}", voice.press(Action::NewPane))
}

impl Narrated for SaloPlay {
    fn log_events(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            if let Some((tone, text)) = events::sentence(&event, self, voice) {
                log.push(tone, text);
            }
        }
    }

    fn describe_level(&self) -> Vec<String> {
        if self.is_spare() {
            return vec![events::EVERY_SIDE_IS_TAKEN.to_owned()];
        }
        let (number, narrator) = (self.pane().number(), narrator(self));
        let side = if self.level.has_several_sides() && Taught::in_play(self).sides {
            format!(", side {number} of {}", self.level.sides.len())
        } else {
            String::new()
        };
        let mut lines = vec![format!(
            "Window {number}{}{side}, {} so far.",
            whose(self, number),
            pluralize(self.acts(), "act")
        )];
        lines.push(capitalize(&narrator.describe_surroundings()));
        lines.extend(narrator.describe_room());
        lines.extend(shared(self, &narrator));
        lines
    }

    fn lesson(&self) -> Lesson {
        Lesson { rules: &lesson::RULES, legend: lesson::legend(&narrator(self)), words: lesson::INPUT_WORDS }
    }

    fn phrases(&self) -> Vec<Phrase> {
        phrases::room_phrases(self)
    }

    fn describe_position(&self) -> String {
        format!("Window {}: {}", self.pane().number(), narrator(self).describe_surroundings())
    }
}

/// What the slots hold, and which other windows are open.
pub fn shared(play: &SaloPlay, narrator: &Narrator) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, slot) in play.attempt.slots.iter().enumerate().take(play.level.slots) {
        let holds = match slot {
            Some(save) => {
                format!(
                    "was saved by {}. On load: {}",
                    window_name(play, save.number),
                    narrator.preview_load(&save.snapshot)
                )
            }
            None => "is empty".to_owned(),
        };
        lines.push(format!("{} {holds}.", capitalize(&slot_name(&play.level, index))));
    }
    lines.extend(play.others.iter().map(|other| {
        format!("{} is open in another terminal.", capitalize(&window_name(play, other.number)))
    }));
    let unopened = play.unopened_sides();
    lines.extend(
        unopened
            .first()
            .filter(|_| Taught::in_play(play).sides)
            .map(|_| format!("Nobody has {} open.", sides_name(&unopened))),
    );
    lines
}
