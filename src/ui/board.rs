//! A board of either game, drawn with the largest tiles that fit.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::art::{Palette, Size};
use super::paint::{Hit, Painter, centered, columns, rows, scroll};
use crate::games::grid::Pos;

pub trait Board {
    /// In cells.
    fn size(&self) -> Size;
    /// From the smallest up.
    fn tile_sizes(&self) -> &'static [Size];
    /// The cell to keep in view if the board must scroll.
    fn focus(&self) -> Pos;
    /// `area` has one of the tile sizes.
    fn draw_tile(&self, painter: &mut Painter, area: Rect, at: Pos);
    /// Only a painted board has one.
    fn palette(&self) -> Option<&Palette>;

    /// The largest tile with which all of the board fits in `room`, or else the smallest.
    fn tile_size(&self, room: Size) -> Size {
        let (width, height) = self.size();
        let fits = |tile: &&Size| tile.0 * width <= room.0 && tile.1 * height <= room.1;
        *self.tile_sizes().iter().rfind(fits).unwrap_or(&self.tile_sizes()[0])
    }

    /// How much the board takes up, given `room`.
    fn extent(&self, room: Size) -> Size {
        let (size, tile) = (self.size(), self.tile_size(room));
        (size.0 * tile.0, size.1 * tile.1)
    }
}

pub fn draw(painter: &mut Painter, area: Rect, board: &dyn Board, pane: usize) {
    let (size, tile, focus) = (board.size(), board.tile_size((area.width, area.height)), board.focus());
    let shown = (size.0.min(area.width / tile.0), size.1.min(area.height / tile.1));
    let left = scroll(focus.x.into(), size.0.into(), shown.0) as u16;
    let top = scroll(focus.y.into(), size.1.into(), shown.1) as u16;
    let place = centered(area, shown.0 * tile.0, shown.1 * tile.1);
    for (x, y) in (0..shown.1).flat_map(|y| (0..shown.0).map(move |x| (x, y))) {
        let at = Pos::new((left + x) as u8, (top + y) as u8);
        let cell = columns(rows(place, y * tile.1, tile.1), x * tile.0, tile.0);
        board.draw_tile(painter, cell, at);
        painter.hit(cell, Hit::Cell { pane, at });
    }
    // Arrows say where the board goes on: on the frame, or on its own edge if it is painted and has none.
    let (edges, style) = match board.palette() {
        Some(palette) => (area, palette.style(palette.text, palette.night)),
        None => (Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area }, Style::new().not_dim()),
    };
    let (middle, last) = (area.y + area.height / 2, edges.right().saturating_sub(1));
    let arrows = [
        (left > 0, "←", (edges.x, middle)),
        (left + shown.0 < size.0, "→", (last, middle)),
        (top > 0, "↑", (last, area.y)),
        (top + shown.1 < size.1, "↓", (last, area.bottom().saturating_sub(1))),
    ];
    for (_, arrow, (x, y)) in arrows.into_iter().filter(|(goes_on, ..)| *goes_on) {
        painter.line(Rect::new(x, y, 1, 1), Line::styled(arrow, style.bold()));
    }
}

/// `text` in the middle of `width` columns of `fill`.
pub fn filled(text: &str, fill: char, width: u16) -> String {
    let spare = usize::from(width).saturating_sub(text.chars().count());
    let fill = fill.to_string();
    format!("{}{text}{}", fill.repeat(spare / 2), fill.repeat(spare - spare / 2))
}
