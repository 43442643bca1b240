//! The messages of the campaign's final room.
//!
//! No moves can win that room. The player must bring a save in the pocket, or write one into the slot's file. So the
//! message for a save gives the file's path as a clue, and the hints point to both ways instead of saying "no solution".

use crate::error::display_path;
use crate::games::grid::Pos;
use crate::games::salo::level::{SaloLevel, Tile};
use crate::games::salo::rules::Move;
use crate::play::Play;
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
            Some(format!("Saved to {}", describe_slot_file(play, voice)?))
        }
        SaloEvent::Hint(hint, grade) if matches!(**hint, Hint::Unsolvable) => {
            describe_hint(*grade, play, voice)
        }
        _ => None,
    }
}

/// Returns the second hint, which says where a save can come from, or the third, which says what it must hold.
fn describe_hint(grade: Grade, play: &SaloPlay, voice: &Voice) -> Option<String> {
    let (by_pocket, by_file) = match grade {
        Grade::Distance | Grade::Aim => (
            "Hint 2 of 3: your pocket goes with you from room to room.".to_owned(),
            "And a slot is only a file:",
        ),
        Grade::NextMove => (
            format!(
                "Hint 3 of 3: load a save with {}. Make it in another room.",
                winning_save(play.level())?
            ),
            "Or save here, and edit",
        ),
    };
    Some(match describe_slot_file(play, voice) {
        Some(file) => format!("{by_pocket} {by_file} {file}"),
        None => by_pocket,
    })
}

/// Says where the slot's file is, if it has one. The page has no paths, so there a key opens the file.
fn describe_slot_file(play: &SaloPlay, voice: &Voice) -> Option<String> {
    let path = play.slot_file()?;
    if play.visit().store().policy.is_on_page() {
        Some(format!("{} ({})", path.file_name()?.display(), voice.press(Action::Edit)))
    } else {
        Some(display_path(&path))
    }
}

/// Describes the save that wins, as the slot's file would. Returns `None` if no door has ground beside it.
fn winning_save(level: &SaloLevel) -> Option<String> {
    let door = level.side(0).cells_of(Tile::Door).next()?;
    let Pos { x, y } = door.neighbors().into_iter().find(|at| level.is_ground(level.tile(0, *at)))?;
    let switches = join_list(level.switch_keys().map(|key| format!("{key:?}: on")), "and");
    Some(format!("at: ({x}, {y}) and {switches}"))
}
