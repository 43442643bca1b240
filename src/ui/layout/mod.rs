//! Fits a screen that has a board into a terminal of any size.
//!
//! A screen describes what it shows as a [`Scene`]: boards, and the text that goes with them (panels, key hints, a
//! note and the log). Under a header of one row, [`Scene::draw`] chooses among three layouts:
//!
//! ```text
//!        sidebar                   stacked                   short
//! ┌─────────┬────────┐      ┌──────────────────┐      ┌────────┬─────────┐
//! │ boards  │ panels │      │      boards      │      │ boards │ all the │
//! │         │ keys   │      ├────────┬─────────┤      │        │ text    │
//! ├─────────┴────────┤      │ panels │ keys,   │      └────────┴─────────┘
//! │ note, log        │      │        │note, log│
//! └──────────────────┘      └────────┴─────────┘
//! ```
//!
//! This file chooses the layout and divides the screen. `panes.rs` arranges the boards within their area, and
//! `column.rs` shares the rows of a column among the pieces of text.

mod column;
mod panes;

use column::Section;
use ratatui::layout::Rect;

use super::framed::{FRAME_ROWS, FramedBoard, Heading};
use super::paint::{KeyHint, Painter, columns, padded, rows};
use super::panel::Panel;
use crate::words::log::Log;

/// The usual width of the column of panels.
const SIDEBAR_WIDTH: u16 = 33;

/// The text may be squeezed down to these sizes, if that gives a painted board larger tiles.
const MIN_SIDEBAR_WIDTH: u16 = 25;
const MIN_LOG_HEIGHT: u16 = 6;
const MIN_STACKED_TEXT_HEIGHT: u16 = 8;

/// The text that follows the panels when they share a column.
const KEYS_NOTE_AND_LOG: [Section; 3] = [Section::Keys { has_heading: false }, Section::Note, Section::Log];

/// Returns whether a terminal of this size is large enough for the game.
pub fn is_large_enough(area: Rect) -> bool {
    (area.width >= 40 && area.height >= 24) || (area.width >= 80 && area.height >= 12)
}

/// Everything on a screen that has a board.
pub struct Scene<'a> {
    /// The word at the left of the header, which is left out if the screen is narrow.
    pub brand: &'static str,
    /// The title in the header.
    pub title: String,
    /// The text at the right of the header.
    pub status: String,
    /// The boards. There is at least one.
    pub panes: Vec<FramedBoard<'a>>,
    /// The index of the pane that has the keyboard focus.
    pub focus: usize,
    pub panels: Vec<Panel>,
    pub key_hints: Vec<KeyHint>,
    /// A paragraph that is shown in italics, such as the level's note. It may be empty.
    pub note: &'a str,
    pub log: &'a Log,
}

impl Scene<'_> {
    /// Draws the scene in the layout that best suits `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        const MIN_HEIGHT_FOR_TEXT_BELOW: u16 = 19;
        const MIN_WIDTH_FOR_SIDEBAR: u16 = 72;

        let body = self.draw_header(painter, area);
        if body.height < MIN_HEIGHT_FOR_TEXT_BELOW {
            self.draw_short(painter, body);
            return;
        }

        let sidebar_boards = self.boards_area_with_sidebar(painter, body);
        let stacked_boards = self.boards_area_when_stacked(body);
        let stacking_enlarges_tiles = self.board_has_priority()
            && self.has_several_panes()
            && self.has_larger_tiles_in(stacked_boards, sidebar_boards);
        let sidebar_hides_panes = self.two_panes_fit_across(body) && !self.all_panes_fit(sidebar_boards);

        if body.width < MIN_WIDTH_FOR_SIDEBAR || stacking_enlarges_tiles || sidebar_hides_panes {
            self.draw_stacked(painter, body, stacked_boards);
        } else {
            self.draw_with_sidebar(painter, body, sidebar_boards);
        }
    }

    /// Draws the focused pane across the whole width, as the map needs. The note, the log and the key hints go under
    /// it, and there are no panels.
    pub fn draw_wide(&self, painter: &mut Painter, area: Rect) {
        let below_header = self.draw_header(painter, area);
        let body = painter.draw_footer(below_header, &self.key_hints);

        let min_text_height = if body.height < 14 { 1 } else { 4 };
        let available = shrink(body, 0, min_text_height);
        let (_, board_height) = self.focused_pane().extent(available);
        let board = rows(available, 0, board_height + FRAME_ROWS);

        let heading = if self.has_several_panes() { Heading::Tabs(&self.panes) } else { Heading::Title };
        self.focused_pane().draw(painter, board, self.focus, heading);
        self.draw_column(painter, padded(rows(body, board.height, u16::MAX)), [Section::Note, Section::Log]);
    }

    /// Draws the top row of `area`, and returns the rest.
    fn draw_header(&self, painter: &mut Painter, area: Rect) -> Rect {
        painter.draw_header(rows(area, 0, 1), self.brand, &self.title, &self.status);
        rows(area, 1, u16::MAX)
    }

    /// Draws the short layout, in which the boards have the whole height and all the text is beside them.
    fn draw_short(&self, painter: &mut Painter, body: Rect) {
        const MIN_PANE_WIDTH: u16 = 26;
        const TEXT_WIDTH: u16 = 40;
        const MIN_TEXT_WIDTH: u16 = 35;

        let pane = self.focused_pane();
        let max_pane_width =
            if self.board_has_priority() { body.width - MIN_TEXT_WIDTH } else { body.width / 2 };
        let (board_width, _) = pane.board.extent((max_pane_width - pane.frame_columns(), body.height - 1));
        let pane_width = (board_width + pane.frame_columns()).max(MIN_PANE_WIDTH);

        // The text gives up some of its width to show one pane whole, but not to show more panes.
        let width_for_one = pane_width.min(max_pane_width);
        let width_for_all = pane_width * self.panes.len() as u16;
        let width = width_for_all.min(body.width - TEXT_WIDTH).max(width_for_one);

        self.draw_panes(painter, columns(body, 0, width));
        let text = padded(columns(body, width, u16::MAX));
        self.draw_column(painter, text, self.panel_sections().chain(KEYS_NOTE_AND_LOG));
    }

    /// Returns where the boards go in the sidebar layout.
    fn boards_area_with_sidebar(&self, painter: &Painter, body: Rect) -> Rect {
        let note_height = self.wanted_rows(painter, Section::Note, padded(body).width).max.min(3);
        let height_below = (body.height / 4).clamp(MIN_LOG_HEIGHT, 10).max(note_height + 4);
        let sidebar_width = (body.width / 3).clamp(SIDEBAR_WIDTH, 50);

        // One more column separates the boards from the sidebar.
        let usual = shrink(body, sidebar_width + 1, height_below);
        let largest = shrink(body, MIN_SIDEBAR_WIDTH + 1, MIN_LOG_HEIGHT);
        if !self.board_has_priority() || !self.has_larger_tiles_in(largest, usual) {
            return usual;
        }
        if self.has_several_panes() {
            return largest;
        }

        // A single board takes from the text only as much as its larger tiles need.
        let (board_width, board_height) = self.focused_pane().extent(largest);
        let width = usual.width.max(board_width);
        let height = usual.height.max(board_height + FRAME_ROWS);
        columns(rows(largest, 0, height), 0, width)
    }

    fn draw_with_sidebar(&self, painter: &mut Painter, body: Rect, boards: Rect) {
        self.draw_panes(painter, boards);
        let sidebar = columns(rows(body, 0, boards.height), boards.width + 1, body.width - boards.width - 2);
        let below = rows(body, boards.height, u16::MAX);

        let is_squeezed = sidebar.width + 1 < SIDEBAR_WIDTH;
        if is_squeezed {
            // Large tiles have left little room below the boards, so the note moves into the sidebar.
            self.draw_column(painter, sidebar, [Section::Note].into_iter().chain(self.panel_sections()));
            let above_keys = painter.draw_footer(below, &self.key_hints);
            self.draw_column(painter, padded(above_keys), [Section::Log]);
        } else if self.has_interactive_panel() {
            // The panels need the whole sidebar, so the key hints move to the foot of the screen.
            self.draw_column(painter, sidebar, self.panel_sections());
            let above_keys = painter.draw_footer(below, &self.key_hints);
            self.draw_column(painter, padded(above_keys), [Section::Note, Section::Log]);
        } else {
            let keys = Section::Keys { has_heading: true };
            let keys_height = self.wanted_rows(painter, keys, sidebar.width).max;
            let panels = shrink(sidebar, 0, keys_height);
            self.draw_column(painter, panels, self.panel_sections());
            self.draw_column(painter, rows(sidebar, panels.height, u16::MAX), [keys]);
            self.draw_column(painter, padded(below), [Section::Note, Section::Log]);
        }
    }

    /// Returns where the boards go in the stacked layout, which suits a narrow terminal or several panes.
    fn boards_area_when_stacked(&self, body: Rect) -> Rect {
        let pane = self.focused_pane();
        let pane_width = if self.two_panes_fit_across(body) { body.width / 2 } else { body.width };

        if self.board_has_priority() {
            let largest = shrink(body, 0, MIN_STACKED_TEXT_HEIGHT);
            let rows_of_panes = if self.panes.len() > 2 && self.all_panes_fit(largest) { 2 } else { 1 };
            let pane_area = rows(columns(largest, 0, pane_width), 0, largest.height / rows_of_panes);
            let (_, board_height) = pane.extent(pane_area);
            return rows(largest, 0, rows_of_panes * (board_height + FRAME_ROWS));
        }

        // Choose tiles that leave `TEXT_HEIGHT` rows for the text. If even the smallest tiles are too tall for that,
        // the text gives up at most one row.
        const TEXT_HEIGHT: u16 = 12;
        let available = (pane_width - 2, body.height.saturating_sub(TEXT_HEIGHT + FRAME_ROWS));
        let (_, board_height) = pane.board.extent(available);
        let max_height = body.height.saturating_sub(TEXT_HEIGHT - 1);
        rows(body, 0, (board_height + FRAME_ROWS).min(max_height))
    }

    fn draw_stacked(&self, painter: &mut Painter, body: Rect, boards: Rect) {
        const MIN_WIDTH_FOR_TWO_COLUMNS: u16 = 70;

        self.draw_panes(painter, boards);
        let below = padded(rows(body, boards.height, u16::MAX));
        if below.width < MIN_WIDTH_FOR_TWO_COLUMNS {
            self.draw_column(painter, below, self.panel_sections().chain(KEYS_NOTE_AND_LOG));
            return;
        }

        // An interactive panel comes first, and needs a column to itself.
        let panels_on_left = if self.has_interactive_panel() { 1 } else { self.panels.len() };
        let left = self.panel_sections().take(panels_on_left);
        let right = self.panel_sections().skip(panels_on_left).chain(KEYS_NOTE_AND_LOG);
        self.draw_column(painter, columns(below, 0, SIDEBAR_WIDTH), left);
        self.draw_column(painter, columns(below, SIDEBAR_WIDTH + 2, u16::MAX), right);
    }

    fn focused_pane(&self) -> &FramedBoard<'_> {
        &self.panes[self.focus]
    }

    fn has_several_panes(&self) -> bool {
        self.panes.len() > 1
    }

    fn two_panes_fit_across(&self, area: Rect) -> bool {
        self.has_several_panes() && 2 * self.min_pane_size().0 <= area.width
    }

    /// Returns whether the text should shrink to give the board larger tiles. A painted board shows most of what the
    /// panels say, so they give way to it unless the player needs to click on them.
    fn board_has_priority(&self) -> bool {
        self.focused_pane().is_painted() && !self.has_interactive_panel()
    }

    fn has_interactive_panel(&self) -> bool {
        self.panels.iter().any(Panel::is_clickable)
    }

    fn panel_sections(&self) -> impl Iterator<Item = Section> + use<> {
        (0..self.panels.len()).map(Section::Panel)
    }
}

/// Returns `area` without `right` columns on its right and `bottom` rows at its foot.
fn shrink(area: Rect, right: u16, bottom: u16) -> Rect {
    Rect { width: area.width.saturating_sub(right), height: area.height.saturating_sub(bottom), ..area }
}
