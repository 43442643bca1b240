//! The solver's hints for a Windup level, in words.

use super::blow::blow_direction;
use super::board::{definite_name, format_charge};
use crate::games::windup::level::WindupLevel;
use crate::play::hint::Grade;
use crate::play::windup::hint::Hint;
use crate::settings::action::Action;
use crate::text::pluralize;
use crate::words::HINT_GAVE_UP;
use crate::words::voice::Voice;

/// Returns the text of a hint. If the level can still be won, `grade` says how much of the solution to give away.
pub fn describe_hint(hint: &Hint, grade: Grade, level: &WindupLevel, voice: &Voice) -> String {
    match (hint, grade) {
        (Hint::Plan { moves, .. }, Grade::Distance) => format!(
            "Hint 1 of 3: it can be won from here in {}. For more, {}.",
            pluralize(*moves, "move"),
            voice.press(Action::Hint)
        ),
        (Hint::Plan { piece: Some((index, piece)), wind, .. }, Grade::Aim) => format!(
            "Hint 2 of 3: the next piece to put to work is {} ({}), with a charge of {}.",
            definite_name(level, *index, piece),
            piece.at.describe_offset_from(*wind),
            format_charge(piece.charge)
        ),
        (Hint::Plan { piece: None, .. }, Grade::Aim) => "Hint 2 of 3: keep moving.".to_owned(),
        (Hint::Plan { first, .. }, Grade::NextMove) => {
            // A player who types words needs the exact word to type.
            let direction = if matches!(voice, Voice::Words) { first.name() } else { blow_direction(*first) };
            format!("Hint 3 of 3: blow {direction}.")
        }
        (Hint::Undo(moves), _) => format!(
            "Hint: this cannot be won in time. Undo {} ({}), and ask again.",
            pluralize(*moves, "move"),
            voice.press(Action::Undo)
        ),
        (Hint::Restart, _) => {
            format!("Hint: this cannot be won in time. To restart, {}.", voice.press(Action::Restart))
        }
        (Hint::Unsolvable, _) => "No hint: this level cannot be won within its move limit.".to_owned(),
        (Hint::GaveUp, _) => HINT_GAVE_UP.to_owned(),
    }
}
