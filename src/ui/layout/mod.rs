//! The one layout of every screen that has a board.
//!
//! ```text
//! 1-5 Out of Step                              2 acts · par 5     the title row
//!       ┌───────────────────────┐      After a load
//!       │                       │        ┌─────┐
//!       │         board         │        └─────┘                  miniatures, where there is room
//!       └───────────────────────┘
//!             Saved: your place and the red things.               the message row
//!      ←↑↓→ walk  E use  C save  V load  / peek  ? help           the key row
//! ```
//!
//! A screen describes what it shows as a [`Scene`]. This file draws it, `arrange.rs` decides where its boards go, and
//! `message.rs` decides what the message row says.

mod arrange;
mod message;

pub use message::Message;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::board::{self, DrawableBoard, Placement};
use super::paint::{ClickTarget, KeyHint, Painter, columns, padded, rows, wrap_lines};
use super::panel::Panel;
use crate::settings::action::Action;

/// On a narrower screen, a panel goes below the boards and not beside them.
const MIN_WIDTH_FOR_PANEL_BESIDE: u16 = 70;

/// Returns whether a terminal of this size is large enough for the game.
pub fn is_large_enough(area: Rect) -> bool {
    (area.width >= 40 && area.height >= 24) || (area.width >= 80 && area.height >= 12)
}

/// Everything on a screen that has a board.
pub struct Scene<'a> {
    pub title: TitleRow,
    /// The boards. There is at least one, and all have the same bounds.
    pub panes: Vec<Pane<'a>>,
    /// The index of the pane that has the keyboard focus.
    pub focus: usize,
    /// The picture of what a load would do, which is shown only where there is room.
    pub load_preview: Option<LoadPreview<'a>>,
    /// During a peek or after a win the preview has nothing to add, so only its place is kept.
    pub shows_load_preview: bool,
    /// What the pocket holds, while it is chosen. It goes under the title row, and the board then has coordinates.
    pub pocket: Option<String>,
    /// A list that the player is choosing from, such as the editor's brushes.
    pub panel: Option<Panel>,
    pub message: Message,
    /// The keys, from the most useful down. The last is always shown, and the others as far as they fit.
    pub key_hints: Vec<KeyHint>,
}

/// A board, with the caption that names it when there are several.
pub struct Pane<'a> {
    pub board: Box<dyn DrawableBoard + 'a>,
    pub caption: String,
}

/// The miniature of the room as a load would leave it. It is there even while the slot is empty, so that the first
/// save moves nothing.
pub struct LoadPreview<'a> {
    pub caption: String,
    pub style: Style,
    pub board: Box<dyn DrawableBoard + 'a>,
}

/// The top row. What does not fit is left out a whole phrase at a time, from the end of each list.
#[derive(Default)]
pub struct TitleRow {
    pub name: String,
    /// Phrases that follow the name, such as "Side 1 of 2".
    pub details: Vec<String>,
    /// Phrases at the right, such as "2 acts" and "par 5".
    pub status: Vec<String>,
}

impl Scene<'_> {
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let title_row = rows(area, 0, 1);
        let key_row = rows(area, area.height.saturating_sub(1), 1);
        painter.fill(title_row, painter.theme.bar);
        painter.fill(key_row, painter.theme.bar);
        self.title.draw(painter, padded(title_row));
        painter.draw_key_row(padded(key_row), &self.key_hints);
        let body = self.draw_pocket(painter, rows(area, 1, area.height.saturating_sub(2)));

        // The boards keep clear of as many rows as a message usually needs, so that messages do not move them.
        let usual_rows = message::usual_rows(area.width);
        let lines = self.message.lines(padded(area).width, usual_rows, painter.theme);
        let message_rows = lines.len().min(body.height.into()) as u16;
        let above_message = rows(body, 0, body.height - message_rows);
        let reserved = rows(above_message, 0, body.height.saturating_sub(usual_rows));

        let boards_area = self.draw_panel(painter, reserved);
        let lent_rows =
            if boards_area.height == reserved.height { above_message.height - reserved.height } else { 0 };
        // One row is always left to the message, so that a board which fills its area does not grow and shrink.
        self.draw_boards(painter, boards_area, lent_rows.min(usual_rows - 1));
        painter.draw_lines(padded(rows(body, above_message.height, u16::MAX)), lines);
    }

    /// Draws what the pocket holds, if it is chosen, and returns what is left of `area`.
    fn draw_pocket(&self, painter: &mut Painter, area: Rect) -> Rect {
        let Some(text) = &self.pocket else { return area };
        let lines = wrap_lines(text, padded(area).width, painter.theme.preview);
        let band = rows(area, 0, (lines.len() as u16).min(area.height / 5).max(1));
        painter.fill(band, painter.theme.bar);
        painter.draw_lines(padded(band), lines);
        rows(area, band.height, u16::MAX)
    }

    /// Draws the panel, if there is one, and returns what is left of `area`.
    fn draw_panel(&self, painter: &mut Painter, area: Rect) -> Rect {
        let Some(panel) = &self.panel else { return area };
        if area.width < MIN_WIDTH_FOR_PANEL_BESIDE {
            let boards = rows(area, 0, area.height * 3 / 5);
            panel.draw(painter, padded(rows(area, boards.height, u16::MAX)));
            return boards;
        }
        let boards = columns(area, 0, area.width - panel.width().min(area.width / 2) - 2);
        let beside = padded(columns(area, boards.width, u16::MAX));
        let top = beside.height.saturating_sub(panel.height(beside.width)) / 2;
        panel.draw(painter, rows(beside, top, u16::MAX));
        boards
    }

    /// Draws the panes and the preview in `area`. A rim may use `lent_rows` more rows below it.
    fn draw_boards(&self, painter: &mut Painter, area: Rect, lent_rows: u16) {
        let board = &*self.panes[self.focus].board;
        let arrangement =
            arrange::arrange(area, board, self.panes.len(), self.focus, self.load_preview.is_some());

        for (index, (pane, mut placement)) in self.panes.iter().zip(arrangement.panes).enumerate() {
            let is_large = index == self.focus && !arrangement.are_panes_equal;
            if is_large && placement.clip.bottom() == area.bottom() {
                placement.clip.height += lent_rows;
            }
            if !is_large && !arrangement.are_panes_equal {
                draw_card(painter, placement, area);
            }
            let covered = board::draw(painter, &*pane.board, placement, Some(index));
            if self.pocket.is_some() && index == self.focus {
                board::draw_coordinates(painter, &*pane.board, placement);
            }
            // The title row names the large pane.
            if !is_large {
                let style = if index == self.focus { painter.theme.selected } else { painter.theme.quiet };
                let row = draw_caption(painter, placement, covered, &pane.caption, style);
                painter.add_click_target(row, ClickTarget::Tab(index));
            }
        }

        if let (Some(preview), Some(placement)) = (&self.load_preview, arrangement.extra)
            && self.shows_load_preview
        {
            draw_card(painter, placement, area);
            preview.draw(painter, placement);
        }
    }
}

impl LoadPreview<'_> {
    fn draw(&self, painter: &mut Painter, placement: Placement) {
        let covered = board::draw(painter, &*self.board, placement, None);
        draw_caption(painter, placement, covered, &self.caption, self.style);
        painter.add_click_target(covered, ClickTarget::Action(Action::Peek));
    }
}

/// Draws a card behind a miniature and its caption, as far as it is within `limit`, to set it apart from the board.
fn draw_card(painter: &mut Painter, placement: Placement, limit: Rect) {
    let Placement { area, .. } = placement;
    let card = Rect { y: area.y.saturating_sub(1), height: area.height + 2, ..area };
    painter.fill(card.intersection(limit), painter.theme.bar);
}

/// Draws `text` in the row above a board that has `covered` an area, and returns that row.
fn draw_caption(
    painter: &mut Painter,
    placement: Placement,
    covered: Rect,
    text: &str,
    style: Style,
) -> Rect {
    let row = Rect { y: covered.y.saturating_sub(1), height: 1, ..placement.area };
    painter.draw_line(row, Line::from(Span::styled(format!(" {text} "), style)).centered());
    row
}

impl TitleRow {
    fn draw(&self, painter: &mut Painter, row: Rect) {
        /// The score and the par matter more than any detail.
        const MAIN_STATUS_PHRASES: usize = 2;

        let mut details = &self.details[..];
        let mut status = &self.status[..];
        let width_of = |phrases: &[String]| phrases.iter().map(|phrase| phrase.width() + 3).sum::<usize>();
        while self.name.width() + width_of(details) + width_of(status) > row.width.into() {
            if status.len() <= MAIN_STATUS_PHRASES && details.split_off_last().is_some() {
                continue;
            }
            if status.len() <= 1 {
                break;
            }
            status.split_off_last();
        }

        let status = status.join(" · ");
        let left = columns(row, 0, row.width.saturating_sub(status.width() as u16 + 1));
        let name = Span::styled(self.name.clone(), painter.theme.accent);
        painter.draw_line(
            left,
            vec![name, Span::styled(format!("   {}", details.join(" · ")), painter.theme.quiet)],
        );
        painter.draw_line(columns(row, left.width, u16::MAX), Line::from(status).right_aligned());
    }
}
