//! The editor's events in words.

use super::log::{Log, Tone};
use crate::editor::{Editor, Event, Refusal};
use crate::error::shown;
use crate::games::salo::level::{MAX_SWITCHES, MAX_WALLS};
use crate::games::windup::level::MAX_PIECES;

/// Takes the events that have not been told, and adds them to the log.
pub fn tell(editor: &mut Editor, log: &mut Log) {
    for event in editor.take_events() {
        match event {
            Event::Editing => *log = Log::default(),
            Event::Refused(why) => log.say(Tone::Warning, refusal(why)),
            Event::Recovered => log.say(Tone::Good, "An unsaved draft is back. Undo sets it aside."),
            Event::NothingToUndo => log.say(Tone::Plain, "There is nothing to undo."),
            Event::NothingToRedo => log.say(Tone::Plain, "There is nothing to redo."),
            Event::NotBackedUp(error) => {
                log.say(Tone::Warning, format!("The draft would not survive a crash: {error}"))
            }
            Event::Saved { path, has_claims } => {
                let claims = if has_claims { "with its par and solution" } else { "with no par or solution" };
                log.say(Tone::Good, format!("Saved {claims}: {}", shown(&path)));
            }
            Event::NotSaved(error) => log.say(Tone::Warning, format!("Not saved: {error}")),
        }
    }
}

fn refusal(why: Refusal) -> String {
    match why {
        Refusal::NeedsStartAndDoor => "A room needs its start and its door. Move it first.".to_owned(),
        Refusal::TooManySwitches => format!("A room holds at most {MAX_SWITCHES} switches."),
        Refusal::TooManyWalls => format!("A room holds at most {MAX_WALLS} different walls."),
        Refusal::WallNeedsSwitch => "A wall needs a switch to be wired to. Paint one first.".to_owned(),
        Refusal::NeedsBunny => "A level needs a bunny. Paint another one first.".to_owned(),
        Refusal::TooManyPieces => format!("A level holds at most {MAX_PIECES} pieces."),
        Refusal::WindNeedsCell => "The wind needs a cell. Move it first.".to_owned(),
    }
}
