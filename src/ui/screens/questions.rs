//! What the player is asked before an action that cannot be taken back.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Input;
use crate::play::session::{Question, Reply};
use crate::settings::action::Action;
use crate::ui::games::Drawn;
use crate::ui::paint::{KeyHint, Painter};
use crate::ui::shell::Shell;
use crate::ui::shown::ShownGame;

/// Takes `input` as the answer, if a question is open.
pub fn answer(shown: &mut ShownGame<impl Drawn + ?Sized>, input: &Input, shell: &Shell) -> Option<Reply> {
    let question = shown.session.question()?;
    if input.confirms(shell) {
        return Some(shown.say_yes(shell));
    }
    // The key that asked may still be down.
    if input.action() != Some(question.action()) {
        shown.session.say_no();
    }
    Some(Reply::Played)
}

pub fn ask(painter: &mut Painter, area: Rect, question: Question) {
    let (title, text) = match question {
        Question::Watch => {
            ("Watch a solution?", "This gives the puzzle away, and your win will count as helped.")
        }
        Question::EditCopy => {
            ("Edit a copy?", "The editor shows the solution, so your next win here will count as helped.")
        }
        Question::StartOver => (
            "Start over?",
            "This empties the room's slots and restarts all its windows. It cannot be undone.",
        ),
    };
    ask_yes_or_no(painter, area, title, text);
}

pub const YES_OR_NO: [KeyHint; 2] = [(Action::Confirm, "yes"), (Action::Back, "no")];

pub fn ask_yes_or_no(painter: &mut Painter, area: Rect, title: &str, text: &str) {
    painter.draw_dialog(area, title, &[(text.to_owned(), Style::new())], &YES_OR_NO);
}
