//! Showing a share code or a result, and offering it to the clipboard.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Input, Nav, PAGE, Screen};
use crate::error::display_path;
use crate::format::code;
use crate::games::Level;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::ui::paint::{Painter, rows, wrap_lines};
use crate::ui::shell::Shell;

/// The smallest terminal shows so much at once. A longer code is written to a file too.
const ALWAYS_FITS: usize = 480;

/// A terminal does not say whether it has copied, and tmux as it comes does not.
const ADVICE: &str = "If your terminal has not copied this, select it with the mouse.";

pub struct Share {
    title: &'static str,
    text: String,
    /// Says where else the text is.
    elsewhere: Option<String>,
    page: usize,
    /// Of the last frame.
    pages: Cell<usize>,
}

impl Share {
    pub fn new(title: &'static str, text: String, shell: &mut Shell) -> Self {
        shell.clipboard = Some(text.clone());
        Self { title, text, elsewhere: None, page: 0, pages: Cell::new(1) }
    }

    pub fn code(level: &Level, shell: &mut Shell) -> Self {
        let code = code::encode(level);
        let file =
            (code.len() > ALWAYS_FITS).then(|| shell.context.store.write_share_code(&code).ok()).flatten();
        let elsewhere = file.map(|file| {
            format!("If your terminal has not copied this, all of it is in {}", display_path(&file))
        });
        Self { elsewhere, ..Self::new("Share code", code, shell) }
    }
}

impl Screen for Share {
    /// With no frame around the text, so that selecting it by hand picks up nothing else.
    fn draw(&self, painter: &mut Painter, whole: Rect, _: &Shell) {
        let mut lines = wrap_lines(self.elsewhere.as_deref().unwrap_or(ADVICE), whole.width, Style::new());
        lines.push(Default::default());
        let text = wrap_lines(&self.text, whole.width, Style::new());
        // The heading and the keys take a row each.
        let height = usize::from(whole.height).saturating_sub(lines.len() + 2).max(1);
        let pages = text.len().div_ceil(height).max(1);
        let page = self.page.min(pages - 1);
        self.pages.set(pages);

        let turning = (pages > 1).then_some((Action::Go(Dir::Down), "other parts"));
        let area =
            painter.draw_footer(whole, &Vec::from_iter(turning.into_iter().chain([(Action::Back, "back")])));
        let part = if pages > 1 { format!(", part {} of {pages}", page + 1) } else { String::new() };
        painter.draw_heading(rows(area, 0, 1), &format!("{}{part}", self.title));
        lines.extend(text.into_iter().skip(page * height).take(height));
        painter.draw_lines(rows(area, 1, u16::MAX), lines);
    }

    fn handle_input(&mut self, input: Input, _: &mut Shell) -> Nav {
        let pages = if input.rows().abs() == PAGE { input.rows().signum() } else { input.rows() };
        self.page = self.page.saturating_add_signed(pages).min(self.pages.get() - 1);
        if input.goes_back() || matches!(input.action(), Some(Action::Use | Action::Share)) {
            Nav::Back
        } else {
            Nav::Stay
        }
    }

    fn has_text_to_select(&self) -> bool {
        true
    }
}
