//! A board with a title above it and a footer below it.
//!
//! A bracket board is framed by a box of lines. A painted board has a dark background instead, with no sides.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::art::Size;
use super::board::{self, DrawableBoard};
use super::paint::{ClickTarget, Painter, columns, padded, rows};

/// The rows that a frame takes: one for the title, and one for the footer.
pub const FRAME_ROWS: u16 = 2;

/// A board and the text on its frame. Each pane of a screen is one of these.
pub struct FramedBoard<'a> {
    pub board: Box<dyn DrawableBoard + 'a>,
    pub title: String,
    /// The tab that stands for this pane when the panes do not all fit. A game with only one pane needs none.
    pub tab: Option<Tab>,
    /// Phrases for the bottom of the frame, the most important first. As many as fit are shown, joined by commas.
    pub footer: Vec<String>,
}

/// The labels of a pane's tab.
pub struct Tab {
    /// The label while the pane has the focus.
    pub name: String,
    /// The label while another pane has the focus.
    pub short_name: String,
}

/// What the top row of a frame shows.
#[derive(Clone, Copy)]
pub enum Heading<'a> {
    Title,
    /// The title, highlighted because this is the one pane of several that has the keyboard focus.
    FocusedTitle,
    /// A tab for each of these panes, because there is room to draw only one of them.
    Tabs(&'a [FramedBoard<'a>]),
}

/// The styles of the text on a frame.
struct FrameStyles {
    heading: Style,
    footer: Style,
}

impl FramedBoard<'_> {
    /// Draws the frame and the board in `area`. `pane` is this pane's index, which a click on it reports.
    pub fn draw(&self, painter: &mut Painter, area: Rect, pane: usize, heading: Heading) {
        let board_area = self.board_area(area);
        let has_focus = !matches!(heading, Heading::Title);
        let styles = self.draw_frame(painter, area, has_focus);

        let top = padded(rows(area, 0, 1));
        let rest_of_top = match heading {
            Heading::Tabs(panes) => draw_tabs(painter, top, panes, pane, styles.heading),
            Heading::Title | Heading::FocusedTitle => self.draw_title(painter, top, styles.heading),
        };

        let bottom = padded(rows(area, area.height.saturating_sub(1), 1));
        let has_footer_row = board_area.bottom() < area.bottom();
        if has_footer_row {
            painter.draw_caption(bottom, &self.footer_text(bottom.width), styles.footer);
        } else if self.is_painted() {
            // The board has taken the bottom row, so the footer moves up beside the title.
            let footer = Span::styled(self.footer_text(rest_of_top.width), styles.heading.not_bold());
            painter.draw_line(rest_of_top, Line::from(footer).right_aligned());
        } else {
            // The board has taken the bottom row, so erase the box's bottom line.
            painter.clear(bottom);
        }

        board::draw(painter, board_area, &*self.board, pane);
    }

    pub fn is_painted(&self) -> bool {
        self.board.palette().is_some()
    }

    /// Returns how many columns the two sides of the frame take together.
    pub fn frame_columns(&self) -> u16 {
        if self.is_painted() { 0 } else { 2 }
    }

    /// Returns the columns and rows that the board takes up when its frame fills `area`.
    pub fn extent(&self, area: Rect) -> Size {
        let inside = self.board_area(area);
        self.board.extent((inside.width, inside.height))
    }

    /// Returns the size of the board's tiles when its frame fills `area`.
    pub fn tile_size(&self, area: Rect) -> Size {
        let inside = self.board_area(area);
        self.board.tile_size((inside.width, inside.height))
    }

    /// Returns the part of `area` that the frame leaves for the board.
    /// The board gets the footer's row too, if that saves it from scrolling or gives it larger painted tiles.
    fn board_area(&self, area: Rect) -> Rect {
        let inside = area.inner(Margin::new(self.frame_columns() / 2, 1));
        let extended = Rect { height: inside.height + 1, ..inside };
        let tile_size = |area: Rect| self.board.tile_size((area.width, area.height));

        let (_, min_board_height) = self.board.extent((0, 0));
        let avoids_scrolling = min_board_height == extended.height;
        let enlarges_tiles = self.is_painted() && tile_size(extended) != tile_size(inside);
        if avoids_scrolling || enlarges_tiles { extended } else { inside }
    }

    /// Draws the box or the painted background, and returns the styles for text on it.
    fn draw_frame(&self, painter: &mut Painter, area: Rect, has_focus: bool) -> FrameStyles {
        let Some(palette) = self.board.palette() else {
            painter.draw_box(area, "", has_focus);
            let heading = if has_focus { painter.theme.accent } else { Style::new() };
            return FrameStyles { heading, footer: Style::new() };
        };

        let background = palette.text_style(palette.iron.main, palette.night);
        let title_bar =
            palette.text_style(palette.text, if has_focus { palette.gold.dark } else { palette.night });
        painter.fill(area, background);
        painter.fill(rows(area, 0, 1), title_bar);
        FrameStyles { heading: title_bar.bold(), footer: background }
    }

    /// Draws the title at the left of `row`, and returns the rest of the row.
    fn draw_title(&self, painter: &mut Painter, row: Rect, style: Style) -> Rect {
        if self.title.is_empty() {
            return row;
        }
        let label = format!(" {} ", self.title);
        painter.draw_caption(row, &label, style);
        columns(row, label.width() as u16, u16::MAX)
    }

    /// Joins as many of the footer's phrases as fit in `width`.
    fn footer_text(&self, width: u16) -> String {
        (1..=self.footer.len())
            .map(|count| format!(" {} ", self.footer[..count].join(", ")))
            .rfind(|text| text.width() <= width.into())
            .unwrap_or_default()
    }
}

/// Draws a clickable tab for each pane from the left of `row`, and returns the rest of the row.
fn draw_tabs(painter: &mut Painter, row: Rect, panes: &[FramedBoard], focus: usize, style: Style) -> Rect {
    let mut rest = row;
    for (index, pane) in panes.iter().enumerate() {
        let Some(Tab { name, short_name }) = &pane.tab else { continue };
        let label = if index == focus { format!("[{name}]") } else { format!(" {short_name} ") };
        let tab_area = columns(rest, 0, label.width() as u16);
        painter.draw_caption(tab_area, &label, style);
        painter.add_click_target(tab_area, ClickTarget::Tab(index));
        rest = columns(rest, tab_area.width, u16::MAX);
    }
    rest
}
