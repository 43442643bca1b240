//! A titled list of lines, beside a board or in help.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::paint::{Hit, Painter, rows, scroll};
use crate::settings::action::Action;
use crate::text::wrap;

/// A line of a panel: a mark, and text that wraps beside it.
pub struct PanelLine {
    mark: Line<'static>,
    text: String,
    pub hit: Option<Hit>,
    /// The panel scrolls to keep it in view.
    pub is_chosen: bool,
}

impl PanelLine {
    pub fn marked(mark: impl Into<Line<'static>>, text: impl Into<String>) -> Self {
        Self { mark: mark.into(), text: text.into(), hit: None, is_chosen: false }
    }

    pub fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let indent = self.mark.width() + usize::from(self.mark.width() > 0);
        let style = if self.is_chosen { Style::new().reversed() } else { Style::new() };
        let line = |(index, text)| {
            let mut line = if index == 0 { self.mark.clone() } else { Line::default() };
            line.spans.extend([Span::raw(" ".repeat(indent - line.width())), Span::styled(text, style)]);
            line
        };
        wrap(&self.text, usize::from(width).saturating_sub(indent).max(1))
            .into_iter()
            .enumerate()
            .map(line)
            .collect()
    }
}

pub struct Panel {
    pub title: String,
    pub entries: Vec<PanelLine>,
    /// The rows, heading included, that it gets before anything else gets more.
    pub least: u16,
}

impl Panel {
    pub fn of_paragraphs(title: &str, paragraphs: &[&str]) -> Self {
        let entries = paragraphs.iter().map(|text| PanelLine::marked(Span::raw("-"), *text)).collect();
        Self { title: title.to_owned(), entries, least: 0 }
    }

    pub fn is_clickable(&self) -> bool {
        self.entries.iter().any(|entry| entry.hit.is_some())
    }

    /// With its heading.
    pub fn height(&self, width: u16) -> u16 {
        let lines: usize = self.entries.iter().map(|entry| entry.lines(width).len()).sum();
        lines.min(200) as u16 + 1
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let entries = self.entries.iter();
        let lines: Vec<_> = entries
            .flat_map(|entry| entry.lines(area.width).into_iter().map(move |line| (line, entry)))
            .collect();
        let body = rows(area, 1, u16::MAX);
        if body.is_empty() {
            return;
        }
        let more = match self.is_clickable() {
            _ if lines.len() <= body.height.into() => String::new(),
            true => " ↓".to_owned(),
            false => format!(" · more: {}", painter.keys.label(Action::Help)),
        };
        let heading = format!("{}{more}", self.title);
        let fits = heading.width() + 2 <= area.width.into();
        painter.heading(rows(area, 0, 1), &if fits { heading } else { format!("{} ↓", self.title) });
        let first = scroll(
            lines.iter().position(|(_, entry)| entry.is_chosen).unwrap_or(0),
            lines.len(),
            body.height,
        );
        for (row, (line, entry)) in body.rows().zip(lines.into_iter().skip(first)) {
            painter.line(row, line);
            painter.hits.extend(entry.hit.map(|hit| (row, hit)));
        }
    }
}
