//! A panel: a heading with a list of entries under it, such as the editor's brushes or a section of the help.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::paint::{ClickTarget, Painter, rows, scroll_offset};
use crate::text::wrap;

/// The most rows that a panel asks for under its heading.
const MAX_BODY_HEIGHT: usize = 200;

/// A titled list of entries.
pub struct Panel {
    pub title: String,
    pub entries: Vec<PanelEntry>,
    /// The columns that an entry needs to be read comfortably. A wide page has room for two abreast.
    pub entry_width: u16,
}

impl Panel {
    /// Makes a panel whose entries each take the whole width.
    pub fn new(title: impl Into<String>, entries: Vec<PanelEntry>) -> Self {
        Self { title: title.into(), entries, entry_width: u16::MAX }
    }

    /// Makes a panel with no title, whose entries stand in two columns on a screen of 80.
    pub fn in_columns(entries: Vec<PanelEntry>) -> Self {
        Self { entry_width: 38, ..Self::new("", entries) }
    }

    /// Makes a panel that is a bulleted list of `paragraphs`.
    pub fn from_paragraphs(title: &str, paragraphs: &[impl AsRef<str>]) -> Self {
        Self::new(
            title,
            paragraphs.iter().map(|text| PanelEntry::new(Span::raw("-"), text.as_ref())).collect(),
        )
    }

    /// Returns the columns that the panel asks for beside a board.
    pub fn width(&self) -> u16 {
        self.entry_width.max(self.title.width() as u16 + 2)
    }

    /// Returns how many rows the panel needs at `width`, including its heading.
    pub fn height(&self, width: u16) -> u16 {
        let body_height: usize = self.entries.iter().map(|entry| entry.lines(width).len()).sum();
        body_height.min(MAX_BODY_HEIGHT) as u16 + 1
    }

    /// Draws the panel, scrolled to keep its selected entry in view. Draws nothing if only the heading would fit.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let body = rows(area, 1, u16::MAX);
        if body.is_empty() {
            return;
        }

        let mut lines = Vec::new();
        for entry in &self.entries {
            lines.extend(entry.lines(area.width).into_iter().map(|line| (line, entry)));
        }
        let more = if lines.len() > body.height.into() { " ↓" } else { "" };
        painter.draw_heading(rows(area, 0, 1), &format!("{}{more}", self.title));

        let selected = lines.iter().position(|(_, entry)| entry.is_selected).unwrap_or(0);
        let first = scroll_offset(selected, lines.len(), body.height);
        for (row, (line, entry)) in body.rows().zip(lines.into_iter().skip(first)) {
            painter.draw_line(row, line);
            if let Some(target) = entry.click_target {
                painter.add_click_target(row, target);
            }
        }
    }

    /// Returns the entries as lines of a page, two abreast if `width` allows. Pictures get a blank line between them.
    pub fn page_lines(&self, width: u16) -> Vec<Line<'static>> {
        let abreast = (width / self.entry_width).clamp(1, 2);
        let column_width = width / abreast;
        let (left_entries, right_entries) =
            self.entries.split_at(self.entries.len().div_ceil(abreast.into()));

        let mut lines = Vec::new();
        for (index, left_entry) in left_entries.iter().enumerate() {
            let mut left = left_entry.lines(column_width - 2 * (abreast - 1));
            let right = right_entries.get(index).map_or(Vec::new(), |entry| entry.lines(column_width));
            let gap = usize::from(left_entry.picture.len() > 1);
            left.resize(left.len().max(right.len()) + gap, Line::default());
            for (line, right_line) in left.iter_mut().zip(right) {
                line.push_span(" ".repeat(usize::from(column_width).saturating_sub(line.width())));
                line.extend(right_line.spans);
            }
            lines.extend(left);
        }
        lines
    }
}

/// One entry of a panel: a bullet or a picture, and text that wraps beside it.
pub struct PanelEntry {
    picture: Vec<Line<'static>>,
    text: String,
    /// What a click on the entry means, if it can be clicked.
    pub click_target: Option<ClickTarget>,
    /// Whether the entry is highlighted and kept in view.
    pub is_selected: bool,
}

impl PanelEntry {
    pub fn new(marker: impl Into<Line<'static>>, text: impl Into<String>) -> Self {
        Self::with_picture(vec![marker.into()], text)
    }

    pub fn with_picture(picture: Vec<Line<'static>>, text: impl Into<String>) -> Self {
        Self { picture, text: text.into(), click_target: None, is_selected: false }
    }

    /// Wraps the entry to `width`, with the text to the right of the picture.
    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let picture_width = self.picture.iter().map(Line::width).max().unwrap_or(0);
        let indent = if picture_width == 0 { 0 } else { picture_width + 1 };
        let texts = wrap(&self.text, usize::from(width).saturating_sub(indent).max(1));
        let style = if self.is_selected { Style::new().reversed() } else { Style::new() };

        let mut lines = self.picture.clone();
        lines.resize(lines.len().max(texts.len()), Line::default());
        for (line, text) in lines.iter_mut().zip(texts) {
            let padding = " ".repeat(indent - line.width());
            line.spans.extend([Span::raw(padding), Span::styled(text, style)]);
        }
        lines
    }
}
