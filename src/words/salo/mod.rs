//! Salo in words.

mod events;
mod hints;
pub mod room;

use room::{Narrator, slot_name};

use super::Narrated;
use super::log::Log;
use super::voice::Voice;
use crate::play::salo::SaloPlay;
use crate::text::capitalize;

/// It knows what the focused pane has seen.
pub fn narrator(play: &SaloPlay) -> Narrator<'_> {
    Narrator { level: &play.level, sight: &play.pane().sight }
}

impl Narrated for SaloPlay {
    fn tell(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            if let Some((tone, text)) = events::sentence(&event, self, voice) {
                log.say(tone, text);
            }
        }
    }

    fn survey(&self) -> Vec<String> {
        let (window, narrator) = (self.pane().window.position(), narrator(self));
        let mut lines = vec![format!("Window {}, {} acts so far.", self.pane().number(), self.acts())];
        lines.extend(narrator.survey(window));
        for (index, slot) in self.attempt.slots.iter().enumerate().take(self.level.slots) {
            let holds = match slot {
                Some(save) => format!(
                    "was saved by window {}. On load: {}",
                    save.number,
                    narrator.preview(window, &save.snapshot)
                ),
                None => "is empty".to_owned(),
            };
            lines.push(format!("{} {holds}.", capitalize(&slot_name(&self.level, index))));
        }
        lines.extend(
            self.others.iter().map(|other| format!("Window {} is open in another terminal.", other.number)),
        );
        lines
    }

    fn whereabouts(&self) -> String {
        format!(
            "Window {}: {}",
            self.pane().number(),
            narrator(self).whereabouts(self.pane().window.position())
        )
    }
}
