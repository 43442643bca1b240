//! Showing and copying a share code, and typing one in.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Input, Nav, Screen, enter};
use crate::format::code;
use crate::games::Level;
use crate::settings::action::Action;
use crate::store::lookup;
use crate::ui::paint::{Painter, rows, wrapped};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;

/// Several times the code of the largest room.
const MAX_TYPED_CODE: usize = 200_000;

pub struct Share {
    title: &'static str,
    text: String,
}

impl Share {
    pub fn new(title: &'static str, text: String, shell: &mut Shell) -> Self {
        shell.clipboard = Some(text.clone());
        Self { title, text }
    }

    pub fn code(level: &Level, shell: &mut Shell) -> Self {
        Self::new("Share code", code::encode(level), shell)
    }
}

impl Screen for Share {
    /// With no frame around the text, so that selecting it by hand picks up nothing else.
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = painter.footer(area, &[(Action::Back, "back")]);
        painter.heading(rows(area, 0, 1), self.title);
        let text = wrapped(&self.text, area.width, Style::new());
        let advice = if text.len() + 4 > area.height.into() {
            "Copied. Too long to show whole here."
        } else {
            "Copied, if your terminal allows it. If not, select it with Shift held."
        };
        let mut lines = wrapped(advice, area.width, Style::new());
        lines.push(Default::default());
        painter.lines(rows(area, 1, u16::MAX), lines.into_iter().chain(text));
    }

    fn input(&mut self, input: Input, _: &mut Shell) -> Nav {
        if matches!(input.action(), Some(Action::Back | Action::Use | Action::Share)) {
            Nav::Back
        } else {
            Nav::Stay
        }
    }
}

/// For terminals whose pastes arrive as keys.
pub struct CodePrompt(TextField);

impl CodePrompt {
    pub fn new() -> Self {
        Self(TextField::new("", MAX_TYPED_CODE))
    }
}

impl Screen for CodePrompt {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        self.0.draw(painter, area, "Share code", "Paste a share code. Enter plays it, and Esc goes back.");
    }

    fn input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        match input.edit(&mut self.0) {
            Some(true) => enter(lookup::from_code(self.0.text()), shell).map_or(Nav::Stay, Nav::Replace),
            Some(false) => Nav::Back,
            None => Nav::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
