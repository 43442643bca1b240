//! Fits boards, panels, keys, note and log into whatever size the terminal is.

mod column;

use column::Part;
use ratatui::layout::Rect;

use super::art::Size;
use super::framed::{FramedBoard, Heading};
use super::paint::{KeyHint, Painter, columns, padded, rows};
use super::panel::Panel;
use crate::words::log::Log;

const SIDE_WIDTH: u16 = 33;

/// How little the words may be left with, beside a painted board and under it, if that gives it larger tiles.
const LEAST_SIDE_WIDTH: u16 = 25;
const LEAST_LOG_ROWS: u16 = 6;
const LEAST_ROWS_BELOW: u16 = 8;

pub fn is_playable(area: Rect) -> bool {
    area.width >= 40 && area.height >= 24 || area.width >= 80 && area.height >= 12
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

const WORDS: [Part; 3] = [Part::Keys { heading: false }, Part::Note, Part::Log];

impl Scene<'_> {
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        painter.header(rows(area, 0, 1), self.brand, &self.name, &self.status);
        let body = rows(area, 1, u16::MAX);
        if body.height < 19 {
            return self.draw_short(painter, body);
        }
        let two_fit_across = self.panes.len() > 1 && 2 * self.smallest_pane().0 <= body.width;
        let (beside, on_top) = (self.place_beside(painter, body), self.place_on_top(body, two_fit_across));
        let is_larger_on_top =
            self.is_board_first() && self.panes.len() > 1 && self.tile_rank(on_top) > self.tile_rank(beside);
        if body.width >= 72 && !is_larger_on_top && (self.tiling(beside).is_some() || !two_fit_across) {
            self.draw_beside(painter, body, beside);
        } else {
            self.draw_on_top(painter, body, on_top);
        }
    }

    /// For the map, which needs the whole width: one pane on top, and all the words under it.
    pub fn draw_wide(&self, painter: &mut Painter, area: Rect) {
        painter.header(rows(area, 0, 1), self.brand, &self.name, &self.status);
        let body = painter.footer(rows(area, 1, u16::MAX), &self.keys);
        let largest = rows(body, 0, body.height.saturating_sub(if body.height < 14 { 1 } else { 4 }));
        let board = rows(largest, 0, self.pane().extent(largest).1 + 2);
        let heading = if self.panes.len() > 1 { Heading::Tabs(&self.panes) } else { Heading::Title };
        self.pane().draw(painter, board, self.focus, heading);
        self.column(painter, padded(rows(body, board.height, u16::MAX)), [Part::Note, Part::Log]);
    }

    fn pane(&self) -> &FramedBoard<'_> {
        &self.panes[self.focus]
    }

    /// A painted board says most of what the panels do, so they yield to it, unless they are there to be worked.
    fn is_board_first(&self) -> bool {
        self.pane().is_painted() && !self.has_panels_to_work()
    }

    fn has_panels_to_work(&self) -> bool {
        self.panels.iter().any(Panel::is_clickable)
    }

    fn panel_parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.panels.len()).map(Part::Panel)
    }

    /// The board has the whole height, and all the words are beside it.
    fn draw_short(&self, painter: &mut Painter, body: Rect) {
        let widest = if self.is_board_first() { body.width - 35 } else { body.width / 2 };
        let rim = self.pane().rim();
        let width = (self.pane().board.extent((widest - rim, body.height - 1)).0 + rim).max(26);
        let width = (width * self.panes.len() as u16).min(body.width - 40).max(width.min(widest));
        self.draw_panes(painter, columns(body, 0, width));
        self.column(painter, padded(columns(body, width, u16::MAX)), self.panel_parts().chain(WORDS));
    }

    /// Where the boards go if the panels are beside them, and the log under both.
    fn place_beside(&self, painter: &Painter, body: Rect) -> Rect {
        let note_rows = self.need(painter, Part::Note, padded(body).width).most.min(3);
        let leaving = |width: u16, height: u16| {
            columns(
                rows(body, 0, body.height.saturating_sub(height)),
                0,
                body.width.saturating_sub(width + 1),
            )
        };
        let log_rows = (body.height / 4).clamp(LEAST_LOG_ROWS, 10).max(note_rows + 4);
        let usual = leaving((body.width / 3).clamp(SIDE_WIDTH, 50), log_rows);
        let largest = leaving(LEAST_SIDE_WIDTH, LEAST_LOG_ROWS);
        if !self.is_board_first() || self.tile_rank(largest) <= self.tile_rank(usual) {
            usual
        } else if self.panes.len() > 1 {
            largest
        } else {
            let (width, height) = self.pane().extent(largest);
            columns(rows(largest, 0, usual.height.max(height + 2)), 0, usual.width.max(width))
        }
    }

    fn draw_beside(&self, painter: &mut Painter, body: Rect, boards: Rect) {
        self.draw_panes(painter, boards);
        let side = columns(rows(body, 0, boards.height), boards.width + 1, body.width - boards.width - 2);
        let below = padded(rows(body, boards.height, u16::MAX));
        if side.width + 1 < SIDE_WIDTH {
            self.column(painter, side, [Part::Note].into_iter().chain(self.panel_parts()));
            let above_keys = painter.footer(rows(body, boards.height, u16::MAX), &self.keys);
            return self.column(painter, padded(above_keys), [Part::Log]);
        }
        if self.has_panels_to_work() {
            self.column(painter, side, self.panel_parts());
            let above_keys = painter.footer(rows(body, boards.height, u16::MAX), &self.keys);
            return self.column(painter, padded(above_keys), [Part::Note, Part::Log]);
        }
        let keys = Part::Keys { heading: true };
        let above_keys = side.height.saturating_sub(self.need(painter, keys, side.width).most);
        self.column(painter, rows(side, 0, above_keys), self.panel_parts());
        self.column(painter, rows(side, above_keys, u16::MAX), [keys]);
        self.column(painter, below, [Part::Note, Part::Log]);
    }

    /// Where the boards go if all the words are under them: in a tall terminal, or with several panes.
    fn place_on_top(&self, body: Rect, two_fit_across: bool) -> Rect {
        let across = if two_fit_across { body.width / 2 } else { body.width };
        if self.is_board_first() {
            let largest = rows(body, 0, body.height - LEAST_ROWS_BELOW);
            let rows_of_panes = if self.panes.len() > 2 && self.tiling(largest).is_some() { 2 } else { 1 };
            let height =
                self.pane().extent(rows(columns(largest, 0, across), 0, largest.height / rows_of_panes)).1;
            return rows(largest, 0, rows_of_panes * (height + 2));
        }
        let extent = self.pane().board.extent((across - 2, body.height.saturating_sub(14)));
        rows(body, 0, (extent.1 + 2).min(body.height.saturating_sub(11)))
    }

    fn draw_on_top(&self, painter: &mut Painter, body: Rect, boards: Rect) {
        self.draw_panes(painter, boards);
        let below = padded(rows(body, boards.height, u16::MAX));
        if below.width >= 70 {
            // A list that is being worked needs a column to itself.
            let on_the_left = if self.has_panels_to_work() { 1 } else { self.panels.len() };
            let on_the_right = self.panel_parts().skip(on_the_left).chain(WORDS);
            self.column(painter, columns(below, 0, SIDE_WIDTH), self.panel_parts().take(on_the_left));
            self.column(painter, columns(below, SIDE_WIDTH + 2, u16::MAX), on_the_right);
        } else {
            self.column(painter, below, self.panel_parts().chain(WORDS));
        }
    }

    /// The rows and then the columns of a tile, since rows count for more. It is `None` unless every pane fits.
    fn tile_rank(&self, area: Rect) -> Option<(u16, u16)> {
        let (width, height) = self.pane().tile_size(*self.tiling(area)?.first()?);
        Some((height, width))
    }

    fn smallest_pane(&self) -> Size {
        // As wide as half of 80 columns allows, since the narrowest tiles are a last resort.
        let (board, rim) = (&self.pane().board, self.pane().rim());
        let (width, height) = board.extent((40 - rim, board.extent((0, 0)).1));
        // A room too big to show whole scrolls, and then a pane of this size will do.
        ((width + rim).min(40), (height + 2).min(12))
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
            return self.pane().draw(painter, area, self.focus, Heading::Tabs(&self.panes));
        };
        for (index, place) in places.into_iter().enumerate() {
            let has_focus = self.panes.len() > 1 && index == self.focus;
            let heading = if has_focus { Heading::FocusedTitle } else { Heading::Title };
            self.panes[index].draw(painter, place, index, heading);
        }
    }
}
