//! Draws a column of text: some of the panels, the key hints, the note and the log, one above another.
//!
//! There is seldom room for everything. Each [`Section`] says how many rows it wants, and [`divide_rows`] shares out
//! the rows that there are.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::Scene;
use crate::text::wrap;
use crate::ui::paint::{Painter, rows, wrap_lines};
use crate::words::log::Tone;

/// The most rows that the log asks for. It also gets any rows that are left over, if it comes last.
const MAX_LOG_ROWS: usize = 6;

/// One of the things that a column can hold.
#[derive(Clone, Copy)]
pub enum Section {
    /// The panel with this index in [`Scene::panels`].
    Panel(usize),
    Keys {
        has_heading: bool,
    },
    Note,
    Log,
}

/// How many rows a section wants. Rows are granted in three rounds, one for each field.
#[derive(Clone, Copy, Default)]
pub struct WantedRows {
    /// These rows are granted before any section gets its `min`.
    reserved: u16,
    /// These rows are granted before any section grows towards its `max`.
    min: u16,
    pub max: u16,
}

impl Scene<'_> {
    /// Draws `sections` in `area`, from the top down.
    pub(super) fn draw_column(
        &self,
        painter: &mut Painter,
        area: Rect,
        sections: impl IntoIterator<Item = Section>,
    ) {
        let sections: Vec<Section> = sections.into_iter().collect();
        let mut wanted: Vec<WantedRows> =
            sections.iter().map(|section| self.wanted_rows(painter, *section, area.width)).collect();

        // A panel that would get only its heading is no use, so its row goes to another section.
        for (index, trial_area) in divide_rows(area, &wanted).into_iter().enumerate() {
            if matches!(sections[index], Section::Panel(_)) && trial_area.height == 1 {
                wanted[index].max = 0;
            }
        }

        for (section, section_area) in sections.into_iter().zip(divide_rows(area, &wanted)) {
            self.draw_section(painter, section_area, section);
        }
    }

    /// Returns how many rows `section` wants in a column of `width`.
    pub(super) fn wanted_rows(&self, painter: &Painter, section: Section, width: u16) -> WantedRows {
        match section {
            Section::Panel(index) => {
                let panel = &self.panels[index];
                WantedRows {
                    reserved: 0,
                    min: panel.min_height,
                    max: panel.height(width).max(panel.min_height),
                }
            }
            Section::Keys { has_heading } => {
                let height = painter.key_hints_height(&self.key_hints, width) + u16::from(has_heading);
                WantedRows { reserved: height, min: height, max: height }
            }
            Section::Note => self.wanted_note_rows(width),
            Section::Log => self.wanted_log_rows(width),
        }
    }

    fn wanted_note_rows(&self, width: u16) -> WantedRows {
        if self.note.is_empty() {
            return WantedRows::default();
        }
        let is_narrow = width < 30;
        let limit = if is_narrow { 9 } else { 6 };
        let max = wrap(self.note, width.into()).len().min(limit) as u16;

        // Messages in the log have priority. Once there is one, the note's minimum drops to a row for every 35 columns.
        let has_messages = self.log.lines().next().is_some();
        let min = if has_messages { max.min(width / 35) } else { max };
        WantedRows { reserved: 0, min, max }
    }

    /// Returns the rows that the log wants, which are enough for its newest message and any others that are fresh.
    fn wanted_log_rows(&self, width: u16) -> WantedRows {
        let mut height = 0;
        for (age, message) in self.log.lines().rev().take(MAX_LOG_ROWS).enumerate() {
            if age > 0 && !message.is_fresh {
                break;
            }
            height += wrap(&message.text, width.into()).len();
        }
        WantedRows { reserved: 0, min: height.min(4) as u16, max: height.clamp(2, MAX_LOG_ROWS) as u16 }
    }

    fn draw_section(&self, painter: &mut Painter, area: Rect, section: Section) {
        match section {
            Section::Panel(index) => self.panels[index].draw(painter, area),
            Section::Keys { has_heading } => {
                let heading_height = u16::from(has_heading);
                painter.draw_heading(rows(area, 0, heading_height), "Keys");
                painter.draw_key_hints(rows(area, heading_height, u16::MAX), &self.key_hints);
            }
            Section::Note => {
                painter.draw_lines(area, wrap_lines(self.note, area.width, Style::new().italic()))
            }
            Section::Log => self.draw_log(painter, area),
        }
    }

    /// Draws the newest messages that fit whole, with a marker in the left margin beside the fresh ones.
    /// If even the newest message does not fit, its beginning is shown.
    fn draw_log(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;

        // Each line comes with the style of its marker, if it has one.
        let mut visible: Vec<(Line, Option<Style>)> = Vec::new();
        for message in self.log.lines().rev() {
            let style = match message.tone {
                Tone::Warning if message.is_fresh => theme.warning,
                Tone::Good | Tone::Hint if message.is_fresh => theme.accent,
                _ => Style::new(),
            };
            let lines = wrap_lines(&message.text, area.width, style);
            if !visible.is_empty() && visible.len() + lines.len() > area.height.into() {
                break;
            }
            let marker = message.is_fresh.then(|| theme.marker_style(message.tone));
            visible.splice(0..0, lines.into_iter().map(|line| (line, marker)));
        }

        for (row, (line, marker)) in area.rows().zip(visible) {
            painter.draw_line(row, line);
            if let Some(style) = marker {
                let margin = Rect::new(row.x.saturating_sub(1), row.y, 1, 1);
                painter.draw_line(margin, Line::styled("▌", style));
            }
        }
    }
}

/// Cuts `area` into a band of rows for each section. Rows that no section wants go to the last.
fn divide_rows(area: Rect, wanted: &[WantedRows]) -> Vec<Rect> {
    let mut heights = vec![0; wanted.len()];
    let mut spare = area.height;
    distribute_rows(&mut heights, &mut spare, |index| wanted[index].reserved);
    distribute_rows(&mut heights, &mut spare, |index| wanted[index].min.min(wanted[index].max));
    distribute_rows(&mut heights, &mut spare, |index| wanted[index].max);
    if let Some(last) = heights.last_mut() {
        *last += spare;
    }

    let mut bands = Vec::with_capacity(heights.len());
    let mut top = 0;
    for height in heights {
        bands.push(rows(area, top, height));
        top += height;
    }
    bands
}

/// Hands `spare` rows to the sections one at a time, in turn, until each has `target(index)` or none are left.
fn distribute_rows(heights: &mut [u16], spare: &mut u16, target: impl Fn(usize) -> u16) {
    loop {
        let spare_before = *spare;
        for (index, height) in heights.iter_mut().enumerate() {
            if *spare > 0 && *height < target(index) {
                *height += 1;
                *spare -= 1;
            }
        }
        if *spare == spare_before {
            return;
        }
    }
}
