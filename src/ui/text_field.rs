//! A line of text that is being typed, with a caret.

use std::cell::Cell;
use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::paint::{Painter, dialog_width, scroll, wrapped};
use crate::games::grid::Dir;
use crate::settings::keys::Key;
use crate::text::is_control;

const MOST_ROWS: u16 = 6;

/// The parts of a path are words too.
const BETWEEN_WORDS: [char; 3] = [' ', '/', '\\'];

pub struct TextField {
    text: String,
    /// A byte offset, which is never inside a character.
    caret: usize,
    /// The most characters that it takes.
    limit: usize,
    /// Of the last frame, since up and down go by its rows.
    width: Cell<u16>,
}

impl TextField {
    pub fn new(text: &str, limit: usize) -> Self {
        Self { text: text.to_owned(), caret: text.len(), limit, width: Cell::new(u16::MAX) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_the_caret(&self) -> &str {
        &self.text[..self.caret]
    }

    pub fn insert(&mut self, typed: &str) {
        let spare = self.limit.saturating_sub(self.text.chars().count());
        let typed = typed.replace("\r\n", " ");
        let typed: String = typed.chars().map(|c| if is_control(c) { ' ' } else { c }).take(spare).collect();
        self.text.insert_str(self.caret, &typed);
        self.caret += typed.len();
    }

    pub fn press(&mut self, key: Key) {
        let (before, after) = self.text.split_at(self.caret);
        let left = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let right = self.caret + after.graphemes(true).next().map_or(0, str::len);
        let word = before.trim_end_matches(BETWEEN_WORDS).rfind(BETWEEN_WORDS).map_or(0, |space| space + 1);
        let word_end = self.text.len()
            - after
                .trim_start_matches(BETWEEN_WORDS)
                .trim_start_matches(|c| !BETWEEN_WORDS.contains(&c))
                .len();
        match key {
            Key::Arrow(Dir::Left) | Key::Ctrl('b') => self.caret = left,
            Key::Arrow(Dir::Right) | Key::Ctrl('f') => self.caret = right,
            Key::WordArrow(Dir::Left) | Key::Alt('b') => self.caret = word,
            Key::WordArrow(Dir::Right) | Key::Alt('f') => self.caret = word_end,
            Key::Arrow(Dir::Up) => self.change_row(-1),
            Key::Arrow(Dir::Down) => self.change_row(1),
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = self.text.len(),
            Key::Backspace => self.remove(left..self.caret),
            Key::Delete | Key::Ctrl('d') => self.remove(self.caret..right),
            Key::Ctrl('k') => self.remove(self.caret..self.text.len()),
            Key::Ctrl('w') => self.remove(word..self.caret),
            Key::Ctrl('u') => self.remove(0..self.text.len()),
            _ => {}
        }
    }

    fn remove(&mut self, range: Range<usize>) {
        self.caret = range.start;
        self.text.replace_range(range, "");
    }

    /// The bytes of each row, and which row has the caret. A column is kept spare for a caret at the end.
    fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let width = usize::from(self.width.get().saturating_sub(1).max(2));
        let (mut rows, mut start, mut after_space, mut used) = (Vec::new(), 0, None, 0);
        for (offset, glyph) in self.text.grapheme_indices(true) {
            if used + glyph.width() > width {
                let end = after_space.take().unwrap_or(offset);
                rows.push(start..end);
                (start, used) = (end, self.text[end..offset].width());
            }
            used += glyph.width();
            after_space = if glyph == " " { Some(offset + 1) } else { after_space };
        }
        let row = rows.iter().filter(|row| row.end <= self.caret).count();
        rows.push(start..self.text.len());
        (rows, row)
    }

    fn change_row(&mut self, by: isize) {
        let (rows, row) = self.rows();
        let column = self.text[rows[row].start..self.caret].graphemes(true).count();
        self.caret = match row.checked_add_signed(by).map(|other| (other, rows.get(other))) {
            None => 0,
            Some((_, None)) => self.text.len(),
            Some((index, Some(other))) => {
                let starts =
                    self.text[other.clone()].grapheme_indices(true).map(|(offset, _)| other.start + offset);
                let end = (index + 1 == rows.len()).then_some(other.end);
                starts.chain(end).take(column + 1).last().unwrap_or(other.start)
            }
        };
    }

    /// In a box at the foot of `area`, over a line of advice.
    pub fn draw(&self, painter: &mut Painter, area: Rect, title: &str, advice: &str) {
        self.width.set(dialog_width(area));
        let (rows, caret_row) = self.rows();
        let line = |index: usize| {
            let (row, part) =
                (rows[index].clone(), |range: Range<usize>| Span::raw(self.text[range].to_owned()));
            if index != caret_row {
                return Line::from(part(row));
            }
            let under = self.text[self.caret..row.end].graphemes(true).next().unwrap_or_default();
            let caret =
                Span::styled(if under.is_empty() { " " } else { under }.to_owned(), Style::new().reversed());
            Line::from(vec![part(row.start..self.caret), caret, part(self.caret + under.len()..row.end)])
        };
        let shown = (scroll(caret_row, rows.len(), MOST_ROWS)..rows.len()).take(MOST_ROWS.into());
        let mut lines: Vec<Line> = shown.map(line).collect();
        lines.extend(wrapped(advice, self.width.get(), Style::new().italic()));
        painter.dialog_of(lines, area, title, &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, keys: &str) -> String {
        let mut field = TextField::new(text, 20);
        field.width.set(9);
        for name in keys.split(' ') {
            match Key::parse(name).unwrap() {
                Key::Char(c) => field.insert(&c.to_string()),
                key => field.press(key),
            }
        }
        format!("{}|{}", &field.text[..field.caret], &field.text[field.caret..])
    }

    #[test]
    fn the_caret_moves_by_whole_glyphs_and_by_rows() {
        assert_eq!(after("cafe\u{301}", "left x"), "cafx|e\u{301}");
        assert_eq!(after("a👩‍👩‍👧b", "left backspace home delete"), "|b");
        assert_eq!(after("one two three", "ctrl+w"), "one two |");
        assert_eq!(after("one two three", "left left up"), "one| two three");
        assert_eq!(after("one two three", "home right down"), "one two t|hree");
        assert_eq!(after(&"x".repeat(19), "home a b"), format!("a|{}", "x".repeat(19)));
    }
}
