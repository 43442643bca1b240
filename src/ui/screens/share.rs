//! The screen that shows a share code or a result, and offers it to the terminal's clipboard.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Nav, Screen, ScreenInput};
use crate::error::display_path;
use crate::format::code;
use crate::games::Level;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::ui::paint::{Painter, rows, wrap_lines};
use crate::ui::shell::Shell;

/// A longer code is hard to select on the screen, so it is also written to a file.
const MAX_CODE_CHARS_WITHOUT_FILE: usize = 480;

/// A terminal does not report whether a clipboard request worked, and tmux ignores one by default, so the screen
/// always offers another way to copy.
const SELECT_ADVICE: &str = "If your terminal has not copied this, select it with the mouse.";
/// The web page needs no such advice. If the browser refuses to copy, the page shows the text in a dialog of its own.
const ADVICE_ON_PAGE: &str = "This is on your clipboard, ready to paste.";

/// A screen that shows a text for the player to copy. A long text is split into pages.
pub struct ShareScreen {
    title: &'static str,
    text: String,
    /// What to do if the text has not reached the clipboard.
    advice: String,
    /// The index of the page that is showing.
    page: usize,
    /// The number of pages in the last frame, which depends on the size of the terminal.
    page_count: Cell<usize>,
}

impl ShareScreen {
    /// Shows `text`, and sends it to the clipboard.
    pub fn new(title: &'static str, text: String, shell: &mut Shell) -> Self {
        shell.clipboard = Some(text.clone());
        let advice = if shell.policy().is_on_page() { ADVICE_ON_PAGE } else { SELECT_ADVICE };
        Self { title, text, advice: advice.to_owned(), page: 0, page_count: Cell::new(1) }
    }

    /// Shows the share code of `level`, and sends it to the clipboard. On the page, the code is part of a link.
    pub fn for_level(level: &Level, shell: &mut Shell) -> Self {
        if let Some(page) = &shell.policy().page {
            let link = format!("{}#{}", page.address, code::encode(level));
            return Self::new("Link to this level", link, shell);
        }
        let mut screen = Self::new("Share code", code::encode(level), shell);
        if screen.text.len() > MAX_CODE_CHARS_WITHOUT_FILE
            && let Ok(file) = shell.context.store.write_share_code(&screen.text)
        {
            screen.advice =
                format!("If your terminal has not copied this, all of it is in {}", display_path(&file));
        }
        screen
    }
}

impl Screen for ShareScreen {
    /// Draws the text with no border, so that selecting it with the mouse picks up nothing else.
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        const HEADING_AND_FOOTER_ROWS: usize = 2;

        let mut lines = wrap_lines(&self.advice, area.width, Style::new());
        lines.push(Line::default());
        let text_lines = wrap_lines(&self.text, area.width, Style::new());

        let page_height =
            usize::from(area.height).saturating_sub(lines.len() + HEADING_AND_FOOTER_ROWS).max(1);
        let page_count = text_lines.len().div_ceil(page_height).max(1);
        let page = self.page.min(page_count - 1);
        self.page_count.set(page_count);
        lines.extend(text_lines.into_iter().skip(page * page_height).take(page_height));

        let mut heading = self.title.to_owned();
        let mut hints = Vec::new();
        if page_count > 1 {
            heading += &format!(", part {} of {page_count}", page + 1);
            hints.push((Action::Go(Dir::Down), "other parts"));
        }
        hints.push((Action::Back, "back"));

        let body = painter.draw_footer(area, &hints);
        painter.draw_heading(rows(body, 0, 1), &heading);
        painter.draw_lines(rows(body, 1, u16::MAX), lines);
    }

    fn handle_input(&mut self, input: ScreenInput, _: &mut Shell) -> Nav {
        // Page Up and Page Down turn one page, as the arrows do.
        let step = if input.is_page_key() { input.row_delta().signum() } else { input.row_delta() };
        self.page = self.page.saturating_add_signed(step).min(self.page_count.get() - 1);

        if input.is_back() || matches!(input.action(), Some(Action::Use | Action::Share)) {
            Nav::Back
        } else {
            Nav::Stay
        }
    }

    fn has_text_to_select(&self) -> bool {
        true
    }
}
