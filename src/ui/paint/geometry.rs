//! Cutting rectangles out of a screen area. Every result stays within the area that it was cut from.

use ratatui::layout::{Margin, Rect};

use crate::ui::art::Size;

/// Where on the screen one tile of a board goes.
#[derive(Clone, Copy)]
pub struct TilePlace {
    /// The size of the whole tile.
    pub size: Size,
    /// The area to draw in. It is smaller than `size` if the tile is cropped.
    pub area: Rect,
    /// How many columns are cropped from the tile's left, and how many rows from its top.
    pub cropped: Size,
}

/// Returns up to `count` rows of `area`, starting `offset` rows from its top. Pass `u16::MAX` for all the rest.
pub fn rows(area: Rect, offset: u16, count: u16) -> Rect {
    let offset = offset.min(area.height);
    Rect { y: area.y + offset, height: count.min(area.height - offset), ..area }
}

/// Returns up to `count` columns of `area`, starting `offset` columns from its left. Pass `u16::MAX` for all the rest.
pub fn columns(area: Rect, offset: u16, count: u16) -> Rect {
    let offset = offset.min(area.width);
    Rect { x: area.x + offset, width: count.min(area.width - offset), ..area }
}

/// Returns `area` without its first and its last column.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// Returns a rectangle of up to `width` by `height` in the middle of `area`.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let middle_columns = columns(area, area.width.saturating_sub(width) / 2, width);
    rows(middle_columns, area.height.saturating_sub(height) / 2, height)
}

/// Returns the first of `total` items to show in a view of `visible` items, so that item `focus` is near the middle.
pub fn scroll_offset(focus: usize, total: usize, visible: u16) -> usize {
    let max_offset = total.saturating_sub(visible.into());
    focus.saturating_sub(usize::from(visible) / 2).min(max_offset)
}
