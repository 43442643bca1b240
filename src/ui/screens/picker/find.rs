//! The picker's filter: the row in which the player types what a room should have.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Mode, PickerScreen};
use crate::games::grid::Dir;
use crate::games::salo::filter::RoomFilter;
use crate::settings::keys::Key;
use crate::ui::paint::{Painter, padded};
use crate::ui::screens::{Nav, ScreenInput, TextOutcome};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words::levels::FILTER_EXAMPLES;

const MAX_FILTER_CHARS: usize = 60;

pub(super) fn empty_field() -> TextField {
    TextField::new("", MAX_FILTER_CHARS)
}

impl PickerScreen {
    /// Handles an input while the player is typing. Enter plays the selected room, and Esc drops the filter.
    pub(super) fn handle_typing(&mut self, input: &ScreenInput, shell: &mut Shell) -> Nav {
        // Letters and the keys that move the caret are the field's, even if they are bound to a direction.
        let is_for_list = match input {
            ScreenInput::Press(press) => {
                matches!(press.key, Key::Arrow(Dir::Up | Dir::Down) | Key::PageUp | Key::PageDown)
            }
            ScreenInput::Click(..) | ScreenInput::Scroll(_) => true,
            ScreenInput::Paste(_) => false,
        };
        let text_before = self.filter.text().to_owned();
        let outcome = input.apply_to_text_field(&mut self.filter);
        if outcome == TextOutcome::Cancelled {
            self.filter = empty_field();
        }
        if self.filter.text() != text_before {
            self.apply_filter();
        }

        let is_picked = match outcome {
            TextOutcome::Accepted => true,
            TextOutcome::Cancelled => {
                self.mode = Mode::Browsing;
                false
            }
            TextOutcome::Editing => is_for_list && self.navigate(input),
        };
        if is_picked { self.play_selected(shell) } else { Nav::Stay }
    }

    /// Lists only the levels that the filter accepts.
    pub(super) fn apply_filter(&mut self) {
        let is_empty = self.filter.text().trim().is_empty();
        let filter = RoomFilter::parse(self.filter.text());
        self.list.show_only(|entry| is_empty || filter.accepts(&entry.level, &entry.name()));
    }

    pub(super) fn shows_filter(&self) -> bool {
        self.mode == Mode::Typing || !self.filter.text().is_empty()
    }

    pub(super) fn draw_filter(&self, painter: &mut Painter, row: Rect) {
        let theme = painter.theme;
        let advice = match self.list.rows.len() {
            0 => "No room has that.".to_owned(),
            _ => format!("such as {FILTER_EXAMPLES}"),
        };
        let mut line = Line::from(Span::styled("Find: ", theme.accent));
        if self.mode == Mode::Typing {
            line.extend(self.filter.to_line());
        } else {
            line.push_span(format!("{} ", self.filter.text()));
        }
        line.push_span(Span::styled(format!("  {advice}"), theme.quiet));
        painter.draw_line(padded(row), line);
    }
}
