//! What only the last room says. It is won by editing its slot's file.

use crate::error::shown;
use crate::games::grid::Pos;
use crate::games::salo::level::Tile;
use crate::games::salo::rules::Move;
use crate::play::hint::Grade;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::Event;
use crate::play::salo::hint::Hint;
use crate::settings::action::Action;
use crate::text::list;
use crate::words::voice::Voice;

/// `None` if the event is told as in any room.
pub fn sentence(event: &Event, play: &SaloPlay, voice: &Voice) -> Option<String> {
    let more = voice.press(Action::Hint);
    let file = play.slot_file().map(|path| shown(&path));
    Some(match (event, file) {
        (Event::Won(_), _) => "The door opens.".to_owned(),
        (Event::Nudge, _) => format!("Hint 1 of 3: {} For more, {more}.", play.level.about.hint),
        (Event::Moved(moved), Some(file)) if matches!(moved.mv, Move::Save(_)) => format!("Saved to {file}"),
        (Event::Hint(hint, grade), file) if matches!(**hint, Hint::Unsolvable) => match (grade, file) {
            (_, None) => {
                "No hint: slots are in memory only, so this one is no file. See --data-dir.".to_owned()
            }
            (Grade::NextMove, Some(file)) => answer(play, &file)?,
            (_, Some(file)) => {
                format!(
                    "Hint 2 of 3: save, and read the file. For the whole answer, {more}. The file is {file}"
                )
            }
        },
        _ => return None,
    })
}

fn answer(play: &SaloPlay, file: &str) -> Option<String> {
    let level = &*play.level;
    let door = level.side(0).cells_of(Tile::Door).next()?;
    let Pos { x, y } = door.neighbors().into_iter().find(|at| level.is_ground(level.tile(0, *at)))?;
    let switches = list(level.switch_keys().map(|key| format!("{key:?}: on")), "and");
    Some(format!(
        "Hint 3 of 3: save. In a text editor, make it say at: ({x}, {y}) and {switches}, and write it. Then load, \
         and use the door. The file is {file}"
    ))
}
