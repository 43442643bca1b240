//! Fits boards, panels, keys, note and log into whatever size the terminal is.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::board::{self, Board, Size};
use super::paint::{Hit, KeyHint, Painter, columns, padded, rows, wrapped};
use super::panel::Panel;
use crate::text::wrap;
use crate::words::log::Log;

const SIDE_WIDTH: u16 = 33;

pub fn is_playable(area: Rect) -> bool {
    area.width >= 40 && area.height >= 24 || area.width >= 80 && area.height >= 12
}

pub struct FramedBoard<'a> {
    pub board: Box<dyn Board + 'a>,
    pub title: String,
    /// What stands for it when the panes do not all fit. A game with one pane needs none.
    pub tab: Option<Tab>,
    /// As many of these as fit go on the frame's foot.
    pub footer: Vec<String>,
}

pub struct Tab {
    pub name: String,
    /// For while another pane has the focus.
    pub short_name: String,
}

/// Everything on a screen that has a board.
pub struct Scene<'a> {
    pub brand: &'static str,
    pub name: String,
    pub status: String,
    pub panes: Vec<FramedBoard<'a>>,
    pub focus: usize,
    pub panels: Vec<Panel>,
    pub keys: Vec<KeyHint>,
    pub note: &'a str,
    pub log: &'a Log,
}

#[derive(Clone, Copy)]
struct Need {
    /// It gets this much before any other part gets anything.
    firm: u16,
    least: u16,
    most: u16,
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
enum Part {
    Panel(usize),
    Keys { heading: bool },
    Note,
    Log,
}

impl Scene<'_> {
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        painter.header(rows(area, 0, 1), self.brand, &self.name, &self.status);
        let body = rows(area, 1, u16::MAX);
        let panels = || (0..self.panels.len()).map(Part::Panel);
        let keys = Part::Keys { heading: false };
        let smallest = self.smallest_pane();
        let note_rows = self.need(painter, Part::Note, padded(body).width).most.min(3);
        let upper =
            rows(body, 0, body.height.saturating_sub((body.height / 4).clamp(6, 10).max(note_rows + 4)));
        let side_width = (body.width / 3).clamp(SIDE_WIDTH, 50);
        let beside = columns(upper, 0, body.width.saturating_sub(side_width + 1));
        let two_fit_across = self.panes.len() > 1 && 2 * smallest.0 <= body.width;

        if body.height < 19 {
            // Short: the board has the whole height, and all the words are beside it.
            let width =
                (self.panes[self.focus].board.extent((body.width / 2 - 2, body.height - 1)).0 + 2).max(26);
            let width = (width * self.panes.len() as u16).min(body.width - 40).max(width.min(body.width / 2));
            self.draw_panes(painter, columns(body, 0, width));
            self.column(
                painter,
                padded(columns(body, width, u16::MAX)),
                panels().chain([keys, Part::Note, Part::Log]),
            );
        } else if body.width >= 72 && (self.tiling(beside).is_some() || !two_fit_across) {
            self.draw_panes(painter, beside);
            let side = columns(upper, beside.width + 1, side_width - 1);
            let above_keys =
                side.height.saturating_sub(self.need(painter, Part::Keys { heading: true }, side.width).most);
            self.column(painter, rows(side, 0, above_keys), panels());
            self.column(painter, rows(side, above_keys, u16::MAX), [Part::Keys { heading: true }]);
            self.column(painter, padded(rows(body, upper.height, u16::MAX)), [Part::Note, Part::Log]);
        } else {
            // Tall, or several panes: boards on top.
            let across = if two_fit_across { body.width / 2 } else { body.width };
            let extent = self.panes[self.focus].board.extent((across - 2, body.height.saturating_sub(14)));
            let height = (extent.1 + 2).min(body.height.saturating_sub(11));
            self.draw_panes(painter, rows(body, 0, height));
            let below = padded(rows(body, height, u16::MAX));
            if below.width >= 70 {
                self.column(painter, columns(below, 0, SIDE_WIDTH), panels());
                self.column(painter, columns(below, SIDE_WIDTH + 2, u16::MAX), [keys, Part::Note, Part::Log]);
            } else {
                self.column(painter, below, panels().chain([keys, Part::Note, Part::Log]));
            }
        }
    }

    fn smallest_pane(&self) -> Size {
        // As wide as half of 80 columns allows, since the narrowest tiles are a last resort.
        let board = &self.panes[self.focus].board;
        let (width, height) = board.extent((38, board.extent((0, 0)).1));
        // A room too big to show whole scrolls, and then a pane of this size will do.
        ((width + 2).min(40), (height + 2).min(12))
    }

    /// A place for every pane, if they all fit: in a row, or else two by two.
    fn tiling(&self, area: Rect) -> Option<Vec<Rect>> {
        let (count, smallest) = (self.panes.len() as u16, self.smallest_pane());
        let fits = |across: &u16| {
            area.width / across >= smallest.0 && area.height / count.div_ceil(*across) >= smallest.1
        };
        let across = [count, 2].into_iter().find(|across| count == 1 || fits(across))?;
        let (width, height) = (area.width / across, area.height / count.div_ceil(across));
        Some(
            (0..count)
                .map(|index| {
                    columns(rows(area, index / across * height, height), index % across * width, width)
                })
                .collect(),
        )
    }

    fn draw_panes(&self, painter: &mut Painter, area: Rect) {
        let Some(places) = self.tiling(area) else {
            self.draw_pane(painter, area, self.focus);
            let mut tabs = columns(rows(area, 0, 1), 1, area.width.saturating_sub(2));
            painter.line(tabs, Line::styled("━".repeat(tabs.width.into()), painter.theme.accent));
            for (index, pane) in self.panes.iter().enumerate() {
                let Some(Tab { name, short_name }) = &pane.tab else { continue };
                let name = if index == self.focus { format!("[{name}]") } else { format!(" {short_name} ") };
                let tab = columns(tabs, 0, name.width() as u16);
                painter.line(tab, name);
                painter.hit(tab, Hit::Tab(index));
                tabs = columns(tabs, tab.width, u16::MAX);
            }
            return;
        };
        for (index, place) in places.into_iter().enumerate() {
            self.draw_pane(painter, place, index);
        }
    }

    fn draw_pane(&self, painter: &mut Painter, area: Rect, index: usize) {
        let pane = &self.panes[index];
        let mut inside = painter.frame(area, &pane.title, self.panes.len() > 1 && index == self.focus);
        let foot = rows(area, area.height.saturating_sub(1), 1);
        if pane.board.extent((0, 0)).1 == inside.height + 1 {
            // Better to lose the frame's foot than to scroll by one row.
            inside.height += 1;
            painter.clear(padded(foot));
        } else {
            let mut footers =
                (1..=pane.footer.len()).map(|parts| format!(" {} ", pane.footer[..parts].join(", ")));
            let footer =
                footers.rfind(|footer| footer.width() <= padded(foot).width.into()).unwrap_or_default();
            painter.line(padded(foot), Span::styled(footer, Style::new().not_dim()));
        }
        board::draw(painter, inside, &*pane.board, index);
    }

    fn need(&self, painter: &Painter, part: Part, width: u16) -> Need {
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
                let rows = wrap(self.note, width.into()).len().min(6) as u16;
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

    fn column(&self, painter: &mut Painter, area: Rect, parts: impl IntoIterator<Item = Part>) {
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

    /// The newest messages that fit whole. If even the newest does not, its start is shown.
    fn draw_log(&self, painter: &mut Painter, area: Rect) {
        let mut shown: Vec<Line> = Vec::new();
        for line in self.log.lines().rev() {
            let lines = wrapped(
                &line.text,
                area.width,
                if line.fresh { painter.theme.tone(line.tone) } else { painter.theme.ground },
            );
            if !shown.is_empty() && shown.len() + lines.len() > area.height.into() {
                break;
            }
            shown.splice(0..0, lines);
        }
        painter.lines(area, shown);
    }
}
