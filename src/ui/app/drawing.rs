//! Draws a frame: the visible screens from back to front, and any notices on top of them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::App;
use crate::games::grid::Dir;
use crate::settings::Glyphs;
use crate::settings::action::Action;
use crate::ui::layout;
use crate::ui::paint::{KeyButton, Painter, centered, rows, wrap_lines};
use crate::ui::theme::{self, Theme};
use crate::words::log::Tone;

impl App {
    /// Draws a frame into the empty `buffer`, and remembers what can be clicked in it.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let settings = &self.shell.settings;
        let theme = Theme::new(settings, self.shell.capabilities);
        if theme.base != Style::new() {
            // `Buffer::set_style` would look up each cell by its position, which takes four times as long.
            for cell in &mut buffer.content {
                cell.set_style(theme.base);
            }
        }

        let button_hints = self.shell.capabilities.has_buttons.then(Vec::new);
        let mut painter = Painter {
            buffer,
            theme: &theme,
            keymap: &settings.keys,
            click_targets: Vec::new(),
            button_hints,
        };
        if layout::is_large_enough(area) {
            let area = self.draw_memory_warning(&mut painter, area);
            self.draw_screens(&mut painter, area);
            self.draw_notices(&mut painter, area);
        } else {
            draw_too_small_message(&mut painter, area);
        }
        self.click_targets = painter.click_targets;
        self.button_hints = painter.button_hints;

        if theme.ascii {
            let preserve_wide_letters =
                settings.glyphs == Glyphs::Auto && self.shell.capabilities.has_unicode();
            theme::to_ascii(buffer, preserve_wide_letters);
        }
    }

    /// Returns the buttons for the latest frame. There are none unless the device shows key hints as buttons.
    pub fn buttons(&self) -> Vec<KeyButton> {
        let Some(key_row) = &self.button_hints else { return Vec::new() };
        // A key row may leave out the arrows and Esc, which every keyboard has. The arrows come first, so that they
        // are always in the same place. One `Go` hint stands for all four, and its word is not shown.
        let mut hints = vec![(Action::Go(Dir::Up), "")];
        hints.extend(key_row.iter().filter(|(action, _)| !matches!(action, Action::Go(_))));
        if self.screens.len() > 1 && hints.iter().all(|(action, _)| *action != Action::Back) {
            hints.push((Action::Back, "back"));
        }
        hints.into_iter().flat_map(|hint| KeyButton::for_hint(hint, &self.shell.settings.keys)).collect()
    }

    /// Draws a warning on the top row if the data directory cannot be used. Returns the area that is left.
    fn draw_memory_warning(&self, painter: &mut Painter, area: Rect) -> Rect {
        if self.shell.context.store.why_in_memory().is_none() {
            return area;
        }
        let warning = Line::styled(" WARNING: slots are in memory only ", painter.theme.warning.reversed());
        painter.draw_line(rows(area, 0, 1), warning.centered());
        rows(area, 1, u16::MAX)
    }

    /// Draws the frontmost screen that fills the terminal, and then the overlays in front of it.
    fn draw_screens(&self, painter: &mut Painter, area: Rect) {
        let first_visible = self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        for screen in &self.screens[first_visible..] {
            screen.draw(painter, area, &self.shell);
        }
    }

    fn draw_notices(&self, painter: &mut Painter, area: Rect) {
        if self.shell.notices.is_empty() {
            return;
        }
        let theme = painter.theme;
        let mut paragraphs = Vec::new();
        for (tone, text) in &self.shell.notices {
            let style = if *tone == Tone::Warning { theme.warning } else { theme.accent };
            paragraphs.push((text.clone(), style));
        }

        // A dialog removes the click targets behind it, but a notice must not block the screen.
        let click_targets = std::mem::take(&mut painter.click_targets);
        let button_hints = painter.button_hints.take();
        painter.draw_dialog(area, "Notice", &paragraphs, &[]);
        painter.button_hints = button_hints;
        painter.click_targets = click_targets;
    }
}

fn draw_too_small_message(painter: &mut Painter, area: Rect) {
    let text = format!("Terminal too small: {}x{}. Salo needs 40x24 or 80x12.", area.width, area.height);
    let lines = wrap_lines(&text, area.width, painter.theme.warning);
    let middle = centered(area, area.width, lines.len() as u16);
    painter.draw_lines(middle, lines.into_iter().map(Line::centered));
}
