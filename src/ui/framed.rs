//! A board with its title and its footer: in a box, or if it is painted on a ground of its own.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::art::Size;
use super::board::{self, Board};
use super::paint::{Hit, Painter, columns, padded, rows};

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

/// What the top of a frame says.
#[derive(Clone, Copy)]
pub enum Heading<'a> {
    Title,
    /// It is the one of several that has the keys.
    FocusedTitle,
    /// It stands for all of these panes.
    Tabs(&'a [FramedBoard<'a>]),
}

impl FramedBoard<'_> {
    pub fn is_painted(&self) -> bool {
        self.board.palette().is_some()
    }

    /// The columns that the frame takes.
    pub fn rim(&self) -> u16 {
        if self.is_painted() { 0 } else { 2 }
    }

    /// What the frame leaves for the board. It gives up its foot to save scrolling, or for larger painted tiles.
    fn inside(&self, area: Rect) -> Rect {
        let inside = area.inner(Margin::new(self.rim() / 2, 1));
        let tile = |height| self.board.tile_size((inside.width, height));
        let needs_foot = self.board.extent((0, 0)).1 == inside.height + 1
            || self.is_painted() && tile(inside.height + 1) != tile(inside.height);
        Rect { height: inside.height + u16::from(needs_foot), ..inside }
    }

    /// How much the board takes up, when its frame has `area`.
    pub fn extent(&self, area: Rect) -> Size {
        let inside = self.inside(area);
        self.board.extent((inside.width, inside.height))
    }

    pub fn tile_size(&self, area: Rect) -> Size {
        let inside = self.inside(area);
        self.board.tile_size((inside.width, inside.height))
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, pane: usize, heading: Heading) {
        let (top, foot) = (rows(area, 0, 1), rows(area, area.height.saturating_sub(1), 1));
        let (inside, has_focus) = (self.inside(area), !matches!(heading, Heading::Title));
        let has_foot = inside.bottom() < area.bottom();
        let (top_style, foot_style) = match self.board.palette() {
            Some(palette) => {
                let night = palette.style(palette.iron.main, palette.night);
                let bar =
                    palette.style(palette.text, if has_focus { palette.gold.dark } else { palette.night });
                painter.fill(area, night);
                painter.fill(top, bar);
                (bar.bold(), night)
            }
            None => {
                painter.frame(area, "", has_focus);
                if !has_foot {
                    painter.clear(padded(foot));
                }
                (if has_focus { painter.theme.accent } else { Style::new() }, Style::new())
            }
        };
        let mut spare = padded(top);
        let mut caption = |painter: &mut Painter, text: &str| {
            let place = columns(spare, 0, text.width() as u16);
            painter.caption(place, text, top_style);
            spare = columns(spare, place.width, u16::MAX);
            place
        };
        if let Heading::Tabs(panes) = heading {
            for (index, other) in panes.iter().enumerate() {
                let Some(Tab { name, short_name }) = &other.tab else { continue };
                let name = if index == pane { format!("[{name}]") } else { format!(" {short_name} ") };
                let place = caption(painter, &name);
                painter.hit(place, Hit::Tab(index));
            }
        } else if !self.title.is_empty() {
            caption(painter, &format!(" {} ", self.title));
        }
        if has_foot {
            painter.caption(padded(foot), &self.footer_within(padded(foot).width), foot_style);
        } else if self.is_painted() {
            let footer = Span::styled(self.footer_within(spare.width), top_style.not_bold());
            painter.line(spare, Line::from(footer).right_aligned());
        }
        board::draw(painter, inside, &*self.board, pane);
    }

    fn footer_within(&self, width: u16) -> String {
        let mut footers =
            (1..=self.footer.len()).map(|parts| format!(" {} ", self.footer[..parts].join(", ")));
        footers.rfind(|footer| footer.width() <= width.into()).unwrap_or_default()
    }
}
