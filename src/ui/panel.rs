//! A panel: a heading with a list of entries under it, such as the legend beside a board or a section of the help.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::paint::{ClickTarget, Painter, rows, scroll_offset};
use crate::settings::action::Action;
use crate::text::wrap;

/// The most rows that a panel asks for under its heading.
const MAX_BODY_HEIGHT: usize = 200;

/// A titled list of entries.
pub struct Panel {
    pub title: String,
    pub entries: Vec<PanelEntry>,
    /// The rows that the panel asks for as a minimum, including its heading. A column meets every section's
    /// minimum before it gives any section more.
    pub min_height: u16,
}

impl Panel {
    /// Makes a panel that is a bulleted list of `paragraphs`.
    pub fn from_paragraphs(title: &str, paragraphs: &[&str]) -> Self {
        let entries = paragraphs.iter().map(|text| PanelEntry::new(Span::raw("-"), *text)).collect();
        Self { title: title.to_owned(), entries, min_height: 0 }
    }

    pub fn is_clickable(&self) -> bool {
        self.entries.iter().any(|entry| entry.click_target.is_some())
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
        let heading = self.heading(painter, body, lines.len());
        painter.draw_heading(rows(area, 0, 1), &heading);

        let selected = lines.iter().position(|(_, entry)| entry.is_selected).unwrap_or(0);
        let first = scroll_offset(selected, lines.len(), body.height);
        for (row, (line, entry)) in body.rows().zip(lines.into_iter().skip(first)) {
            painter.draw_line(row, line);
            if let Some(target) = entry.click_target {
                painter.add_click_target(row, target);
            }
        }
    }

    /// Returns the title, followed by a sign that there is more if `line_count` lines do not fit in `body`.
    fn heading(&self, painter: &Painter, body: Rect, line_count: usize) -> String {
        let with_arrow = || format!("{} ↓", self.title);
        let heading = if line_count <= body.height.into() {
            self.title.clone()
        } else if self.is_clickable() {
            with_arrow()
        } else {
            // The player cannot scroll this panel, so point them to the help screen.
            format!("{} · more: {}", self.title, painter.keymap.label(Action::Help))
        };
        if heading.width() + 2 <= body.width.into() { heading } else { with_arrow() }
    }
}

/// One entry of a panel: a marker, such as a bullet or a small tile, and text that wraps beside it.
pub struct PanelEntry {
    marker: Line<'static>,
    text: String,
    /// What a click on the entry means, if it can be clicked.
    pub click_target: Option<ClickTarget>,
    /// Whether the entry is highlighted and kept in view.
    pub is_selected: bool,
}

impl PanelEntry {
    pub fn new(marker: impl Into<Line<'static>>, text: impl Into<String>) -> Self {
        Self { marker: marker.into(), text: text.into(), click_target: None, is_selected: false }
    }

    /// Wraps the entry to `width`. The marker is on the first line, and the other lines are indented to match.
    pub fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let marker_width = self.marker.width();
        let indent = if marker_width == 0 { 0 } else { marker_width + 1 };
        let text_width = usize::from(width).saturating_sub(indent).max(1);
        let style = if self.is_selected { Style::new().reversed() } else { Style::new() };

        let mut lines = Vec::new();
        for text in wrap(&self.text, text_width) {
            let mut line = if lines.is_empty() { self.marker.clone() } else { Line::default() };
            let padding = " ".repeat(indent - line.width());
            line.spans.extend([Span::raw(padding), Span::styled(text, style)]);
            lines.push(line);
        }
        lines
    }
}
