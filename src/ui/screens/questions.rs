//! What the player is asked before an action that cannot be taken back.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::settings::action::Action;
use crate::ui::paint::Painter;

pub fn ask(painter: &mut Painter, area: Rect, action: Action) {
    let (title, question) = match action {
        Action::Watch => {
            ("Watch a solution?", "This gives the puzzle away, and your win will count as helped.")
        }
        Action::Edit => {
            ("Edit a copy?", "The editor shows the solution, so your next win here will count as helped.")
        }
        _ => (
            "Start over?",
            "This empties the room's slots and restarts all its windows. It cannot be undone.",
        ),
    };
    let keys = [(Action::Confirm, "yes"), (Action::Back, "no")];
    painter.dialog(area, title, &[(question.to_owned(), Style::new())], &keys);
}
