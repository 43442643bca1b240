//! The dialogs that ask the player to confirm something that cannot be undone.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::ScreenInput;
use crate::play::session::{Question, SessionReply};
use crate::settings::action::Action;
use crate::ui::game_display::GameDisplay;
use crate::ui::games::DrawnPlay;
use crate::ui::paint::{KeyHint, Painter};
use crate::ui::shell::Shell;

/// The key hints of a dialog that is answered with yes or no.
pub const YES_OR_NO_KEYS: [KeyHint; 2] = [(Action::Confirm, "yes"), (Action::Back, "no")];

/// Handles `input` as the answer to the session's open question. Any input but yes cancels the question, except for
/// the key that asked it.
/// Returns `None` if no question is open, in which case the caller handles the input.
pub fn answer_question(
    display: &mut GameDisplay<impl DrawnPlay + ?Sized>,
    input: &ScreenInput,
    shell: &Shell,
) -> Option<SessionReply> {
    let question = display.session.question()?;
    if input.is_yes(shell) {
        return Some(display.confirm(shell));
    }
    // The key that brought up the question may still be held down, so its repeats are not an answer.
    if input.action() != Some(question.action()) {
        display.session.cancel();
    }
    Some(SessionReply::Handled)
}

/// Draws the dialog for one of the session's questions. `has_score` says whether the level has one for help to mark.
pub fn draw_question(painter: &mut Painter, area: Rect, question: Question, has_score: bool) {
    let (title, text) = match question {
        Question::Watch if !has_score => ("Watch a solution?", "This gives the puzzle away."),
        Question::Watch => {
            ("Watch a solution?", "This gives the puzzle away, and your win will count as helped.")
        }
        Question::EditCopy => {
            ("Edit a copy?", "The editor shows the solution, so your next win here will count as helped.")
        }
        Question::StartOver => (
            "Wipe the saves?",
            "This empties the room's slots and restarts all its windows. It cannot be undone.",
        ),
    };
    draw_yes_or_no(painter, area, title, text);
}

/// Draws a dialog with any question that is answered with yes or no.
pub fn draw_yes_or_no(painter: &mut Painter, area: Rect, title: &str, text: &str) {
    painter.draw_dialog(area, title, &[(text.to_owned(), Style::new())], &YES_OR_NO_KEYS);
}
