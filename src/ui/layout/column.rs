//! Shares a column's rows among the panels, the keys, the note and the log, and draws them.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::Scene;
use crate::text::wrap;
use crate::ui::paint::{Painter, rows, wrapped};
use crate::words::log::Tone;

#[derive(Clone, Copy)]
pub struct Need {
    /// It gets this much before any other part gets anything.
    firm: u16,
    least: u16,
    pub most: u16,
}

/// Cuts `area` into rows: each part gets its least, and then all grow in turn. Spare rows go to the last part.
fn share(area: Rect, needs: &[Need]) -> Vec<Rect> {
    let mut heights = vec![0; needs.len()];
    let mut spare = area.height;
    for limit in [|need: &Need| need.firm, |need: &Need| need.least.min(need.most), |need: &Need| need.most] {
        while spare > 0 && heights.iter().zip(needs).any(|(height, need)| *height < limit(need)) {
            for (height, _) in heights.iter_mut().zip(needs).filter(|(height, need)| **height < limit(need)) {
                (*height, spare) = (*height + spare.min(1), spare.saturating_sub(1));
            }
        }
    }
    if let Some(last) = heights.last_mut() {
        *last += spare;
    }
    let cut = |top: &mut u16, height: u16| Some(rows(area, std::mem::replace(top, *top + height), height));
    heights.into_iter().scan(0, cut).collect()
}

#[derive(Clone, Copy)]
pub enum Part {
    Panel(usize),
    Keys { heading: bool },
    Note,
    Log,
}

impl Scene<'_> {
    pub(super) fn need(&self, painter: &Painter, part: Part, width: u16) -> Need {
        match part {
            Part::Panel(index) => {
                let panel = &self.panels[index];
                Need { firm: 0, least: panel.least, most: panel.height(width).max(panel.least) }
            }
            Part::Keys { heading } => {
                let rows = painter.key_rows(&self.keys, width) + u16::from(heading);
                Need { firm: rows, least: rows, most: rows }
            }
            Part::Note if self.note.is_empty() => Need { firm: 0, least: 0, most: 0 },
            Part::Note => {
                let rows = wrap(self.note, width.into()).len().min(if width < 30 { 9 } else { 6 }) as u16;
                // It comes first until there is news, which then matters more.
                Need {
                    firm: 0,
                    least: if self.log.lines().next().is_some() { rows.min(width / 35) } else { rows },
                    most: rows,
                }
            }
            Part::Log => {
                let fresh = self
                    .log
                    .lines()
                    .rev()
                    .enumerate()
                    .take_while(|(age, line)| *age == 0 || line.fresh)
                    .take(6);
                let rows: usize = fresh.map(|(_, line)| wrap(&line.text, width.into()).len()).sum();
                Need { firm: 0, least: rows.min(4) as u16, most: rows.clamp(2, 6) as u16 }
            }
        }
    }

    pub(super) fn column(&self, painter: &mut Painter, area: Rect, parts: impl IntoIterator<Item = Part>) {
        let parts: Vec<Part> = parts.into_iter().collect();
        let mut needs: Vec<Need> = parts.iter().map(|part| self.need(painter, *part, area.width)).collect();
        // A heading with nothing under it is no use, so its row goes to another part.
        for (index, place) in share(area, &needs).into_iter().enumerate() {
            if matches!(parts[index], Part::Panel(_)) && place.height == 1 {
                needs[index].most = 0;
            }
        }
        for (part, area) in parts.into_iter().zip(share(area, &needs)) {
            match part {
                Part::Panel(index) => self.panels[index].draw(painter, area),
                Part::Keys { heading } => {
                    painter.heading(rows(area, 0, heading.into()), "Keys");
                    painter.key_panel(rows(area, heading.into(), u16::MAX), &self.keys);
                }
                Part::Note => painter.lines(area, wrapped(self.note, area.width, Style::new().italic())),
                Part::Log => self.draw_log(painter, area),
            }
        }
    }

    /// The newest messages that fit whole, with a bar in the margin beside those that are new. If even the newest
    /// does not fit, its start is shown.
    fn draw_log(&self, painter: &mut Painter, area: Rect) {
        let theme = painter.theme;
        let mut shown: Vec<(Line, Option<Style>)> = Vec::new();
        for line in self.log.lines().rev() {
            let style = match line.tone {
                Tone::Warning if line.fresh => theme.warning,
                Tone::Good | Tone::Hint if line.fresh => theme.accent,
                _ => Style::new(),
            };
            let lines = wrapped(&line.text, area.width, style);
            if !shown.is_empty() && shown.len() + lines.len() > area.height.into() {
                break;
            }
            let bar = line.fresh.then(|| theme.tone(line.tone));
            shown.splice(0..0, lines.into_iter().map(|line| (line, bar)));
        }
        for (row, (line, bar)) in area.rows().zip(shown) {
            painter.line(row, line);
            if let Some(bar) = bar {
                painter.line(Rect::new(row.x.saturating_sub(1), row.y, 1, 1), Line::styled("▌", bar));
            }
        }
    }
}
