//! The editor's events in words.

use super::log::{Log, Tone};
use crate::editor::{Editor, Event, Refusal};
use crate::error::shown;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{MAX_SIDES, MAX_SWITCHES, MAX_WALLS};
use crate::games::windup::level::MAX_PIECES;
use crate::text::list;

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
            Event::Saved { path, has_claims, dropped_needs } => {
                let claims = if has_claims { "with its par and solution" } else { "with no par or solution" };
                log.say(Tone::Good, format!("Saved {claims}: {}", shown(&path)));
                if !dropped_needs.is_empty() {
                    let dropped = list(dropped_needs, "and");
                    log.say(
                        Tone::Warning,
                        format!("Left out of `needs`, since it is not proved: {dropped}."),
                    );
                }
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
        Refusal::TooManyCrates => format!("A map holds at most {MAX_CRATES} crates of each color."),
        Refusal::NoKeyLeft => "There is no key left to write it with. Erase something first.".to_owned(),
        Refusal::TooManySides => format!("A room has at most {MAX_SIDES} sides."),
        Refusal::NeedsASide => "This is the only side, so it stays.".to_owned(),
        Refusal::SidesAreForSalo => "Only a Salo room can have sides.".to_owned(),
        Refusal::WallNeedsSwitch => "A wall needs a switch to be wired to. Paint one first.".to_owned(),
        Refusal::NeedsBunny => "A level needs a bunny. Paint another one first.".to_owned(),
        Refusal::TooManyPieces => format!("A level holds at most {MAX_PIECES} pieces."),
        Refusal::WindNeedsCell => "The wind needs a cell. Move it first.".to_owned(),
    }
}
