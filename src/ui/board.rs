//! Draws a board of either game with the largest tiles that fit, and scrolls it if even the smallest do not.
//!
//! A *cell* here is one square of the game's grid, and a *tile* is its picture, which covers several columns and rows
//! of the terminal. Each game implements [`DrawableBoard`] to draw a single tile, and [`draw`] decides where the tiles go.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::art::{Palette, Size};
use super::paint::{ClickTarget, Painter, centered, scroll_offset};
use crate::editor::geometry::Region;
use crate::games::grid::{Dir, Pos};

/// How many columns or rows of a tile must remain when a bare edge is cropped.
const MIN_EDGE_COLUMNS: u16 = 2;
const MIN_EDGE_ROWS: u16 = 1;

/// The state of a game, ready to be drawn in one style.
pub trait DrawableBoard {
    /// Returns the board's width and height in cells.
    fn size(&self) -> Size;

    /// Returns the sizes that a tile can be drawn at, smallest first.
    fn tile_sizes(&self) -> &'static [Size];

    /// Returns the cell to keep in view if the board must scroll.
    fn focus(&self) -> Pos;

    /// Draws the tile for the cell `at`.
    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos);

    /// Returns the board's colors if it is painted, or `None` if it is drawn in brackets.
    fn palette(&self) -> Option<&Palette>;

    /// Returns whether the outermost cells on this edge have nothing to show.
    /// The tiles of such a *bare edge* may be cropped, to make room for larger tiles.
    fn is_bare_edge(&self, _edge: Dir) -> bool {
        false
    }

    /// Returns the largest tile size at which the whole board fits in `available`, or else the smallest.
    fn tile_size(&self, available: Size) -> Size {
        let horizontal = Axis::horizontal(self);
        let vertical = Axis::vertical(self);
        let sizes = self.tile_sizes();
        let largest = sizes.iter().rfind(|(width, height)| {
            horizontal.fits(*width, available.0) && vertical.fits(*height, available.1)
        });
        *largest.unwrap_or(&sizes[0])
    }

    /// Returns the columns and rows that the board takes up. They exceed `available` if the board must scroll.
    fn extent(&self, available: Size) -> Size {
        let (tile_width, tile_height) = self.tile_size(available);
        let width = Axis::horizontal(self).extent(tile_width, available.0);
        let height = Axis::vertical(self).extent(tile_height, available.1);
        (width, height)
    }
}

/// Where on the screen a tile goes.
#[derive(Clone, Copy)]
pub struct TilePlace {
    /// The size of the whole tile, which is one of the board's [`DrawableBoard::tile_sizes`].
    pub size: Size,
    /// The area to draw in. It is smaller than `size` if the tile is cropped.
    pub area: Rect,
    /// How many columns are cropped from the tile's left, and how many rows from its top.
    pub cropped: Size,
}

/// The editor's cursor and selection, as a board shows them.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: Pos,
    pub selection: Option<Region>,
    /// The cell to keep in view. It does not follow the mouse, or a scrolling board would slide away under the pointer.
    pub in_view: Pos,
}

impl Cursor {
    /// Returns whether the cell is under the cursor or in the selection.
    pub fn highlights(&self, at: Pos) -> bool {
        self.at == at || self.selection.is_some_and(|region| region.contains(at))
    }
}

/// Draws `board` in the middle of `area`, and makes its cells clickable as cells of pane number `pane`.
pub fn draw(painter: &mut Painter, area: Rect, board: &dyn DrawableBoard, pane: usize) {
    let size = board.tile_size((area.width, area.height));
    let focus = board.focus();
    let columns = Axis::horizontal(board).visible_strips(size.0, area.width, focus.x);
    let rows = Axis::vertical(board).visible_strips(size.1, area.height, focus.y);
    let origin = centered(area, total_length(&columns), total_length(&rows));

    for row in &rows {
        for column in &columns {
            let at = Pos::new(column.cell as u8, row.cell as u8);
            let area = Rect::new(origin.x + column.start, origin.y + row.start, column.length, row.length);
            board.draw_tile(painter, TilePlace { size, area, cropped: (column.cropped, row.cropped) }, at);
            painter.add_click_target(area, ClickTarget::Cell { pane, at });
        }
    }
    draw_scroll_arrows(painter, area, board, &columns, &rows);
}

/// Draws an arrow for each direction in which part of the board is out of view.
fn draw_scroll_arrows(
    painter: &mut Painter,
    area: Rect,
    board: &dyn DrawableBoard,
    columns: &[Strip],
    rows: &[Strip],
) {
    // The arrows go on the sides of the frame. A painted board has no such sides, so they go on the board itself.
    let (bounds, style) = match board.palette() {
        Some(palette) => (area, palette.text_style(palette.text, palette.night)),
        None => (Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area }, Style::new().not_dim()),
    };
    let mut draw_arrow = |arrow: &'static str, x, y| {
        painter.draw_line(Rect::new(x, y, 1, 1), Line::styled(arrow, style.bold()))
    };

    let (width, height) = board.size();
    let middle = area.y + area.height / 2;
    let right = bounds.right().saturating_sub(1);
    if columns.first().is_some_and(|column| column.cell > 0) {
        draw_arrow("←", bounds.x, middle);
    }
    if columns.last().is_some_and(|column| column.cell + 1 < width) {
        draw_arrow("→", right, middle);
    }
    if rows.first().is_some_and(|row| row.cell > 0) {
        draw_arrow("↑", right, area.y);
    }
    if rows.last().is_some_and(|row| row.cell + 1 < height) {
        draw_arrow("↓", right, area.bottom().saturating_sub(1));
    }
}

/// Centers `text` in `width` columns, and pads it on both sides with `fill`.
pub fn pad_centered(text: &str, fill: char, width: u16) -> String {
    let padding = usize::from(width).saturating_sub(text.chars().count());
    let fill = fill.to_string();
    format!("{}{text}{}", fill.repeat(padding / 2), fill.repeat(padding - padding / 2))
}

/// One dimension of a board, so that the same arithmetic serves for its width and its height.
///
/// In the methods, `tile` is the length of a tile and `available` is the length of the space for the board.
/// Both are in terminal columns for the horizontal axis, and in terminal rows for the vertical one.
#[derive(Clone, Copy)]
struct Axis {
    cells: u16,
    /// Whether each end of the axis is a bare edge, as `[first, last]`.
    bare_ends: [bool; 2],
    /// How much of a tile must remain when it is cropped.
    min_edge_length: u16,
}

/// The visible part of one row or one column of tiles.
#[derive(Clone, Copy)]
struct Strip {
    /// The strip's coordinate on the game's grid.
    cell: u16,
    /// The distance on the screen from the start of the first visible strip.
    start: u16,
    length: u16,
    /// How much is cropped from the start of its tiles.
    cropped: u16,
}

impl Axis {
    fn horizontal(board: &(impl DrawableBoard + ?Sized)) -> Self {
        let bare_ends = [board.is_bare_edge(Dir::Left), board.is_bare_edge(Dir::Right)];
        Self { cells: board.size().0, bare_ends, min_edge_length: MIN_EDGE_COLUMNS }
    }

    fn vertical(board: &(impl DrawableBoard + ?Sized)) -> Self {
        let bare_ends = [board.is_bare_edge(Dir::Up), board.is_bare_edge(Dir::Down)];
        Self { cells: board.size().1, bare_ends, min_edge_length: MIN_EDGE_ROWS }
    }

    /// Returns how much may be cropped from the first tile and from the last.
    fn max_crops(self, tile: u16) -> [u16; 2] {
        self.bare_ends.map(|is_bare| if is_bare { tile.saturating_sub(self.min_edge_length) } else { 0 })
    }

    /// Returns whether every tile can be shown, with the bare edges cropped if need be.
    fn fits(self, tile: u16, available: u16) -> bool {
        let [first, last] = self.max_crops(tile);
        (self.cells * tile).saturating_sub(first + last) <= available
    }

    fn extent(self, tile: u16, available: u16) -> u16 {
        let full_length = self.cells * tile;
        if self.fits(tile, available) { full_length.min(available) } else { full_length }
    }

    /// Returns a strip for every cell if they all fit, or else for as many whole tiles as fit around `focus`.
    fn visible_strips(self, tile: u16, available: u16, focus: u8) -> Vec<Strip> {
        if self.fits(tile, available) {
            return self.cropped_strips(tile, available);
        }
        let count = available / tile;
        let first = scroll_offset(focus.into(), self.cells.into(), count) as u16;
        (0..count)
            .map(|index| Strip { cell: first + index, start: index * tile, length: tile, cropped: 0 })
            .collect()
    }

    /// Returns a strip for every cell. What does not fit is cropped from the two ends, as evenly as they allow.
    fn cropped_strips(self, tile: u16, available: u16) -> Vec<Strip> {
        let excess = (self.cells * tile).saturating_sub(available);
        let [max_first, max_last] = self.max_crops(tile);
        let first_crop = (excess / 2).max(excess.saturating_sub(max_last)).min(max_first);
        let last_crop = excess - first_crop;

        let strip = |cell: u16| {
            let cropped = if cell == 0 { first_crop } else { 0 };
            let cropped_at_end = if cell + 1 == self.cells { last_crop } else { 0 };
            let length = tile.saturating_sub(cropped + cropped_at_end);
            Strip { cell, start: cell * tile + cropped - first_crop, length, cropped }
        };
        (0..self.cells).map(strip).collect()
    }
}

fn total_length(strips: &[Strip]) -> u16 {
    strips.last().map_or(0, |last| last.start + last.length)
}
