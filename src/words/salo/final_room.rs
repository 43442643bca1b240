//! The messages of the campaign's final room.
//!
//! No moves can win that room. The player must save, edit the slot's file in a text editor, and load. So the
//! message for a save gives the file's path, and the hints point to that file instead of saying "no solution".

use crate::error::display_path;
use crate::games::grid::Pos;
use crate::games::salo::level::{SaloLevel, Tile};
use crate::games::salo::rules::Move;
use crate::play::hint::Grade;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::SaloEvent;
use crate::play::salo::hint::Hint;
use crate::settings::action::Action;
use crate::text::join_list;
use crate::words::voice::Voice;

/// Returns the final room's own message for an event, or `None` if the usual message applies.
pub fn describe_event(event: &SaloEvent, play: &SaloPlay, voice: &Voice) -> Option<String> {
    match event {
        SaloEvent::Moved(moved) if moved.mv == Move::Save(0) => {
            Some(format!("Saved to {}", display_path(&play.slot_file()?)))
        }
        SaloEvent::Hint(hint, grade) if matches!(**hint, Hint::Unsolvable) => file_hint(*grade, play, voice),
        _ => None,
    }
}

/// Returns the second or third hint, both of which point to the slot's file.
fn file_hint(grade: Grade, play: &SaloPlay, voice: &Voice) -> Option<String> {
    let Some(path) = play.slot_file() else {
        return Some("No hint: slots are in memory only, so this one is no file. See --data-dir.".to_owned());
    };
    let file = display_path(&path);
    match grade {
        Grade::Distance | Grade::Aim => Some(format!(
            "Hint 2 of 3: save, and read the file. For the whole answer, {}. The file is {file}",
            voice.press(Action::Hint)
        )),
        Grade::NextMove => full_answer(play.level(), &file),
    }
}

/// Says exactly what to write in the file. Returns `None` if the room has no door with ground beside it.
fn full_answer(level: &SaloLevel, file: &str) -> Option<String> {
    let door = level.side(0).cells_of(Tile::Door).next()?;
    let Pos { x, y } = door.neighbors().into_iter().find(|at| level.is_ground(level.tile(0, *at)))?;
    let switches = join_list(level.switch_keys().map(|key| format!("{key:?}: on")), "and");
    Some(format!(
        "Hint 3 of 3: save. In a text editor, make it say at: ({x}, {y}) and {switches}, and write it. Then load, \
         and use the door. The file is {file}"
    ))
}
