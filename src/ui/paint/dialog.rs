//! Boxes that are drawn over a screen. A *popup* is an empty box anywhere on it. A *dialog* is a popup at the foot of
//! the screen, which holds some text and the keys that answer it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{KeyHint, Painter, centered, padded, rows, wrap_lines};

const MAX_DIALOG_WIDTH: u16 = 80;

/// Returns how many columns a dialog in `area` has for its text.
pub fn dialog_text_width(area: Rect) -> u16 {
    // Each side has a border and a space.
    area.width.min(MAX_DIALOG_WIDTH).saturating_sub(4)
}

impl Painter<'_> {
    /// Draws an empty box with a title, and returns the area for its contents.
    /// Nothing that was drawn before it can be clicked, even outside the box.
    pub fn draw_popup(&mut self, area: Rect, title: &str) -> Rect {
        self.click_targets.clear();
        if let Some(hints) = &mut self.button_hints {
            hints.clear();
        }
        self.clear(area);
        padded(self.draw_box(area, title, true))
    }

    /// Draws a dialog at the foot of `area`, wrapping each of its `paragraphs` to fit.
    pub fn draw_dialog(&mut self, area: Rect, title: &str, paragraphs: &[(String, Style)], keys: &[KeyHint]) {
        self.draw_dialog_with_banner(Vec::new(), area, title, paragraphs, keys);
    }

    /// Draws a dialog that begins with the lines of `banner`, which are centered and never wrapped.
    pub fn draw_dialog_with_banner(
        &mut self,
        banner: Vec<Line<'static>>,
        area: Rect,
        title: &str,
        paragraphs: &[(String, Style)],
        keys: &[KeyHint],
    ) {
        let mut lines: Vec<Line> = banner.into_iter().map(Line::centered).collect();
        for (text, style) in paragraphs {
            lines.extend(wrap_lines(text, dialog_text_width(area), *style));
        }
        self.draw_dialog_lines(area, title, lines, keys);
    }

    /// Draws a dialog whose `lines` are already wrapped to [`dialog_text_width`].
    pub fn draw_dialog_lines(
        &mut self,
        area: Rect,
        title: &str,
        lines: Vec<Line<'static>>,
        keys: &[KeyHint],
    ) {
        const BORDER_ROWS: u16 = 2;

        let keys_height = self.key_hints_height(keys, dialog_text_width(area));
        let height = (lines.len() as u16).saturating_add(keys_height + BORDER_ROWS).min(area.height);

        // Clear the full width, or the ends of the log's lines would stick out on both sides of the box.
        let band = rows(area, area.height - height, height);
        self.clear(band);

        let inside = self.draw_popup(centered(band, MAX_DIALOG_WIDTH, height), title);
        let text_height = inside.height.saturating_sub(keys_height);
        self.draw_lines(rows(inside, 0, text_height), lines);
        self.draw_key_hints(rows(inside, text_height, keys_height), keys);
    }
}
