//! A field in which the player types one line of text. It wraps on the screen, and has a shell's editing keys.

use std::cell::Cell;
use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::paint::{Painter, dialog_text_width, scroll_offset, wrap_lines};
use crate::games::grid::Dir;
use crate::settings::keys::Key;
use crate::text::is_control;

/// A text that wraps to more rows than this scrolls.
const MAX_VISIBLE_ROWS: u16 = 6;

/// The slashes are here so that the caret can move through a path one folder at a time.
const WORD_SEPARATORS: [char; 3] = [' ', '/', '\\'];

/// A text that is being edited, and the caret in it.
pub struct TextField {
    text: String,
    /// The caret's byte offset in `text`. It is always on a character boundary.
    caret: usize,
    max_chars: usize,
    /// The width at which the field was last drawn. Up and Down need it, because they move by rows on the screen.
    width: Cell<u16>,
}

impl TextField {
    /// Makes a field that holds `text`, with the caret at its end.
    pub fn new(text: &str, max_chars: usize) -> Self {
        Self { text: text.to_owned(), caret: text.len(), max_chars, width: Cell::new(u16::MAX) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn text_before_caret(&self) -> &str {
        &self.text[..self.caret]
    }

    fn text_after_caret(&self) -> &str {
        &self.text[self.caret..]
    }

    /// Inserts as much of `typed` as fits at the caret. Line breaks and other control characters become spaces.
    pub fn insert(&mut self, typed: &str) {
        let spare_chars = self.max_chars.saturating_sub(self.text.chars().count());
        let inserted: String = typed
            .replace("\r\n", " ")
            .chars()
            .map(|c| if is_control(c) { ' ' } else { c })
            .take(spare_chars)
            .collect();
        self.text.insert_str(self.caret, &inserted);
        self.caret += inserted.len();
    }

    /// Handles a key that moves the caret or deletes text, and ignores any other.
    pub fn handle_key(&mut self, key: Key) {
        match key {
            Key::Arrow(Dir::Left) | Key::Ctrl('b') => self.caret = self.previous_grapheme(),
            Key::Arrow(Dir::Right) | Key::Ctrl('f') => self.caret = self.next_grapheme(),
            Key::WordArrow(Dir::Left) | Key::Alt('b') => self.caret = self.previous_word_start(),
            Key::WordArrow(Dir::Right) | Key::Alt('f') => self.caret = self.next_word_end(),
            Key::Arrow(Dir::Up) => self.move_by_rows(-1),
            Key::Arrow(Dir::Down) => self.move_by_rows(1),
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = self.text.len(),
            Key::Backspace => self.remove(self.previous_grapheme()..self.caret),
            Key::Delete | Key::Ctrl('d') => self.remove(self.caret..self.next_grapheme()),
            Key::Ctrl('k') => self.remove(self.caret..self.text.len()),
            Key::Ctrl('w') => self.remove(self.previous_word_start()..self.caret),
            Key::Ctrl('u') => self.remove(0..self.text.len()),
            _ => {}
        }
    }

    /// Draws the field in a dialog at the foot of `area`, with `help` under the text.
    pub fn draw(&self, painter: &mut Painter, area: Rect, title: &str, help: &str) {
        self.width.set(dialog_text_width(area));
        let rows = self.wrap_rows();
        let caret_row = self.caret_row(&rows);
        let first = scroll_offset(caret_row, rows.len(), MAX_VISIBLE_ROWS);

        let mut lines = Vec::new();
        for (index, row) in rows.into_iter().enumerate().skip(first).take(MAX_VISIBLE_ROWS.into()) {
            lines.push(if index == caret_row { self.line_with_caret(row) } else { self.span(row).into() });
        }
        lines.extend(wrap_lines(help, self.width.get(), Style::new().italic()));
        painter.draw_dialog_lines(area, title, lines, &[]);
    }

    /// Returns the whole text with its caret, for a field that is drawn in one row and not in a dialog.
    pub fn to_line(&self) -> Line<'static> {
        self.line_with_caret(0..self.text.len())
    }

    fn line_with_caret(&self, row: Range<usize>) -> Line<'static> {
        let under_caret = self.text[self.caret..row.end].graphemes(true).next().unwrap_or_default();
        let caret_symbol = if under_caret.is_empty() { " " } else { under_caret };
        Line::from(vec![
            self.span(row.start..self.caret),
            Span::styled(caret_symbol.to_owned(), Style::new().reversed()),
            self.span(self.caret + under_caret.len()..row.end),
        ])
    }

    fn span(&self, range: Range<usize>) -> Span<'static> {
        Span::raw(self.text[range].to_owned())
    }

    fn previous_grapheme(&self) -> usize {
        self.caret - self.text_before_caret().graphemes(true).next_back().map_or(0, str::len)
    }

    fn next_grapheme(&self) -> usize {
        self.caret + self.text_after_caret().graphemes(true).next().map_or(0, str::len)
    }

    fn previous_word_start(&self) -> usize {
        let up_to_word_end = self.text_before_caret().trim_end_matches(WORD_SEPARATORS);
        up_to_word_end.rfind(WORD_SEPARATORS).map_or(0, |separator| separator + 1)
    }

    fn next_word_end(&self) -> usize {
        let from_word_start = self.text_after_caret().trim_start_matches(WORD_SEPARATORS);
        let after_word = from_word_start.trim_start_matches(|c| !WORD_SEPARATORS.contains(&c));
        self.text.len() - after_word.len()
    }

    fn remove(&mut self, range: Range<usize>) {
        self.caret = range.start;
        self.text.replace_range(range, "");
    }

    /// Moves the caret to the same column of another row. Past the first or the last row, it goes to that end of the text.
    fn move_by_rows(&mut self, delta: isize) {
        let rows = self.wrap_rows();
        let caret_row = self.caret_row(&rows);
        let column = self.text[rows[caret_row].start..self.caret].graphemes(true).count();

        let Some(target_index) = caret_row.checked_add_signed(delta) else {
            self.caret = 0;
            return;
        };
        let Some(target) = rows.get(target_index) else {
            self.caret = self.text.len();
            return;
        };

        let mut offsets = self.text[target.clone()].grapheme_indices(true).map(|(offset, _)| offset);
        let offset = if target_index + 1 == rows.len() {
            offsets.nth(column).unwrap_or(target.len())
        } else {
            // The end of this row is the start of the next, so the caret must stop before it.
            offsets.take(column + 1).last().unwrap_or(0)
        };
        self.caret = target.start + offset;
    }

    /// Wraps the text, after a space where it can, and returns the byte range of each row. There is at least one.
    fn wrap_rows(&self) -> Vec<Range<usize>> {
        // One column stays free for a caret at the end of the text.
        let max_width = usize::from(self.width.get().saturating_sub(1).max(2));

        let mut rows = Vec::new();
        let mut row_start = 0;
        let mut row_width = 0;
        let mut after_last_space = None;
        for (offset, grapheme) in self.text.grapheme_indices(true) {
            if row_width + grapheme.width() > max_width {
                let row_end = after_last_space.take().unwrap_or(offset);
                rows.push(row_start..row_end);
                row_start = row_end;
                row_width = self.text[row_start..offset].width();
            }
            row_width += grapheme.width();
            if grapheme == " " {
                after_last_space = Some(offset + 1);
            }
        }
        rows.push(row_start..self.text.len());
        rows
    }

    /// Returns the index of the row that has the caret.
    fn caret_row(&self, rows: &[Range<usize>]) -> usize {
        rows.iter().rposition(|row| row.start <= self.caret).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAX_CHARS: usize = 20;

    /// Presses the named keys in a narrow field that holds `text`, and returns the result with `|` for the caret.
    fn edit(text: &str, key_names: &str) -> String {
        let mut field = TextField::new(text, MAX_CHARS);
        field.width.set(9);
        for name in key_names.split(' ') {
            match Key::parse(name).unwrap() {
                Key::Char(c) => field.insert(&c.to_string()),
                key => field.handle_key(key),
            }
        }
        format!("{}|{}", field.text_before_caret(), field.text_after_caret())
    }

    #[test]
    fn the_caret_moves_by_whole_graphemes() {
        assert_eq!(edit("cafe\u{301}", "left x"), "cafx|e\u{301}");
        assert_eq!(edit("a👩‍👩‍👧b", "left backspace home delete"), "|b");
    }

    #[test]
    fn ctrl_w_deletes_a_word() {
        assert_eq!(edit("one two three", "ctrl+w"), "one two |");
    }

    #[test]
    fn up_and_down_move_between_wrapped_rows() {
        assert_eq!(edit("one two three", "left left up"), "one| two three");
        assert_eq!(edit("one two three", "home right down"), "one two t|hree");
    }

    #[test]
    fn a_full_field_takes_no_more() {
        let nearly_full = "x".repeat(MAX_CHARS - 1);
        assert_eq!(edit(&nearly_full, "home a b"), format!("a|{nearly_full}"));
    }
}
