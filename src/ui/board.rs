//! Draws a board of either game, tile by tile, and scrolls it if it does not fit.
//!
//! A *cell* here is one square of the game's grid, and a *tile* is its picture, which covers several columns and rows
//! of the terminal. Each game implements [`DrawableBoard`] to draw a single tile. `layout/` chooses the size of the
//! tiles, and [`draw`] decides where each one goes.
//!
//! Only a board's [`Bounds`] must fit. The cells around them, which are usually rock, are cropped to a *rim*, and even
//! that is drawn only as far as there is room.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::art::Size;
use super::paint::{ClickTarget, Painter, TilePlace};
use crate::editor::geometry::Region;
use crate::games::grid::Pos;

/// A board that scrolls keeps this many cells in view beyond the player, if it has room to.
const SCROLL_MARGIN: i32 = 2;

/// The state of a game, ready to be drawn in one style.
pub trait DrawableBoard {
    /// Returns the width and height of the whole grid, in cells.
    fn size(&self) -> Size;

    /// Returns the cells that should all be in view.
    fn bounds(&self) -> Bounds {
        Bounds::whole(self.size())
    }

    /// Returns the sizes of tile for a board that is played on, the smallest first.
    fn tile_sizes(&self) -> &'static [Size];

    /// Returns the sizes of tile for a miniature, the smallest first.
    fn miniature_sizes(&self) -> &'static [Size] {
        &self.tile_sizes()[..1]
    }

    /// Returns the cell to keep in view if the board must scroll.
    fn focus(&self) -> Pos;

    /// Draws the tile for the cell `at`, which may be outside the grid.
    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos);

    /// Returns how many columns and rows are drawn around the bounds, where there is room for them.
    fn rim(&self, _tile: Size) -> Size {
        (2, 1)
    }

    /// Returns the columns and rows that the board needs in order to use tiles of this size.
    fn needed_size(&self, tile: Size) -> Size {
        self.bounds().size_with(tile)
    }

    /// Returns the largest tile with which the board fits in `available`, or `None` if none does.
    fn largest_tile(&self, available: Size) -> Option<Size> {
        self.tile_sizes().iter().copied().rfind(|tile| fits(self.needed_size(*tile), available))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub first: Pos,
    pub last: Pos,
}

impl Bounds {
    /// Returns the smallest bounds that hold `first` and all of `others`.
    pub fn around(first: Pos, others: impl Iterator<Item = Pos>) -> Self {
        others.fold(Self { first, last: first }, |bounds, at| Self {
            first: Pos::new(bounds.first.x.min(at.x), bounds.first.y.min(at.y)),
            last: Pos::new(bounds.last.x.max(at.x), bounds.last.y.max(at.y)),
        })
    }

    /// Returns the bounds of a whole grid, which has at least one cell.
    pub fn whole((width, height): Size) -> Self {
        Self { first: Pos::new(0, 0), last: Pos::new((width - 1) as u8, (height - 1) as u8) }
    }

    pub fn contains(self, at: Pos) -> bool {
        (self.first.x..=self.last.x).contains(&at.x) && (self.first.y..=self.last.y).contains(&at.y)
    }

    /// Returns the columns and rows that these cells cover, with tiles of this size.
    pub fn size_with(self, tile: Size) -> Size {
        let width = u16::from(self.last.x - self.first.x) + 1;
        let height = u16::from(self.last.y - self.first.y) + 1;
        (width * tile.0, height * tile.1)
    }
}

/// Where on the screen a board goes.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub tile: Size,
    /// The board's bounds are centered in this area, or scroll in it.
    pub area: Rect,
    /// Nothing is drawn outside this area.
    pub clip: Rect,
}

impl Placement {
    pub fn new(tile: Size, area: Rect) -> Self {
        Self { tile, area, clip: area }
    }

    /// Returns the placement that fills `area` with the largest tiles that fit, or else with the smallest.
    pub fn filling(area: Rect, board: &dyn DrawableBoard) -> Self {
        let tile = board.largest_tile((area.width, area.height)).unwrap_or(board.tile_sizes()[0]);
        Self::new(tile, area)
    }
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

/// Draws `board`, and returns the area that it covers. If it is a `pane`, its cells can be clicked.
pub fn draw(
    painter: &mut Painter,
    board: &dyn DrawableBoard,
    placement: Placement,
    pane: Option<usize>,
) -> Rect {
    let Placement { tile, area, clip } = placement;
    let rim = board.rim(tile);
    let (across, down) = axes(board, placement);
    let columns = across.strips(rim.0, clip.left()..clip.right());

    let grid = Bounds::whole(board.size());
    let mut covered: Option<Rect> = None;
    for row in down.strips(rim.1, clip.top()..clip.bottom()) {
        for column in &columns {
            let at = Pos::new(column.cell, row.cell);
            let area = Rect::new(column.start, row.start, column.length, row.length);
            board.draw_tile(
                painter,
                TilePlace { size: tile, area, cropped: (column.cropped, row.cropped) },
                at,
            );
            covered = Some(covered.map_or(area, |so_far| so_far.union(area)));
            if let Some(pane) = pane
                && grid.contains(at)
            {
                painter.add_click_target(area, ClickTarget::Cell { pane, at });
            }
        }
    }

    let covered = covered.unwrap_or(area);
    draw_scroll_arrows(painter, covered, &across, &down);
    covered
}

/// Numbers the columns and rows of a board that has been drawn. The numbers go on the rim, or over the first tiles if
/// there is no room for a rim.
pub fn draw_coordinates(painter: &mut Painter, board: &dyn DrawableBoard, placement: Placement) {
    let Placement { clip, .. } = placement;
    let (across, down) = axes(board, placement);
    let mut draw_number = |number: u8, x: u16, y: u16| {
        let text = number.to_string();
        let area = Rect::new(x, y, text.len() as u16, 1).intersection(clip);
        painter.clear(area);
        painter.draw_line(area, Line::styled(text, painter.theme.preview));
    };

    let top = (down.start - 1).max(clip.top().into()) as u16;
    let left = (across.start - 2).max(clip.left().into()) as u16;
    for column in across.strips(0, clip.left()..clip.right()) {
        // The middle of a tile has whatever stands in it.
        let is_on_rim = i32::from(top) < down.start;
        draw_number(column.cell, column.start + if is_on_rim { (column.length - 1) / 2 } else { 0 }, top);
    }
    for row in down.strips(0, clip.top()..clip.bottom()) {
        draw_number(row.cell, left, row.start + row.length / 2);
    }
}

/// Returns where a board's columns and its rows are on the screen.
fn axes(board: &dyn DrawableBoard, Placement { tile, area, .. }: Placement) -> (Axis, Axis) {
    let Bounds { first, last } = board.bounds();
    let focus = board.focus();
    (
        Axis::new(first.x..last.x + 1, tile.0, area.left()..area.right(), focus.x),
        Axis::new(first.y..last.y + 1, tile.1, area.top()..area.bottom(), focus.y),
    )
}

/// Draws an arrow in the middle of each edge of `area` beyond which part of the board is out of view.
fn draw_scroll_arrows(painter: &mut Painter, area: Rect, across: &Axis, down: &Axis) {
    if area.is_empty() {
        return;
    }
    let middle_x = area.x + area.width / 2;
    let middle_y = area.y + area.height / 2;
    let arrows = [
        ("←", area.left(), middle_y, across.start < area.left().into()),
        ("→", area.right() - 1, middle_y, across.end() > area.right().into()),
        ("↑", middle_x, area.top(), down.start < area.top().into()),
        ("↓", middle_x, area.bottom() - 1, down.end() > area.bottom().into()),
    ];
    for (arrow, x, y, is_hiding_cells) in arrows {
        if is_hiding_cells {
            let cell = Rect::new(x, y, 1, 1);
            painter.clear(cell);
            painter.draw_line(cell, Line::styled(arrow, painter.theme.accent));
        }
    }
}

pub fn fits(size: Size, available: Size) -> bool {
    size.0 <= available.0 && size.1 <= available.1
}

/// Centers `text` in `width` columns, and pads it on both sides with `fill`.
pub fn pad_centered(text: &str, fill: char, width: u16) -> String {
    let padding = usize::from(width).saturating_sub(text.chars().count());
    let fill = fill.to_string();
    format!("{}{text}{}", fill.repeat(padding / 2), fill.repeat(padding - padding / 2))
}

/// One dimension of a board on the screen, so that the same arithmetic serves for its columns and its rows.
struct Axis {
    /// The cells within the bounds.
    cells: Range<u8>,
    /// The length of a tile.
    tile: i32,
    /// Where on the screen the first of those cells starts. It may be off the screen.
    start: i32,
}

/// The visible part of one row or one column of tiles.
struct Strip {
    /// The strip's coordinate on the game's grid. Before 0 it wraps around, as a [`Pos`] does.
    cell: u8,
    start: u16,
    length: u16,
    /// How much is cropped from the start of its tiles.
    cropped: u16,
}

impl Axis {
    /// Centers `cells` in the `view`, or scrolls them so that the cell `focus` is in it.
    fn new(cells: Range<u8>, tile: u16, view: Range<u16>, focus: u8) -> Self {
        let tile = i32::from(tile);
        let view_length = view.len() as i32;
        let excess = cells.len() as i32 * tile - view_length;
        let offset = if excess <= 0 {
            excess / 2
        } else {
            let focus_start = (i32::from(focus) - i32::from(cells.start)) * tile;
            let centered = focus_start + tile / 2 - view_length / 2;
            let stride = view_length - (2 * SCROLL_MARGIN + 1) * tile;
            // Some of the rim shows, so that the first cells do not touch the edge of the view.
            let rim = tile / 3;
            let paged = page_offset(centered + rim, excess + rim, stride, tile) - rim;
            // A very small view has no room for pages, and follows the focus.
            paged.max(focus_start + tile - view_length).min(focus_start)
        };
        Self { cells, tile, start: i32::from(view.start) - offset }
    }

    fn end(&self) -> i32 {
        self.start + self.cells.len() as i32 * self.tile
    }

    /// Returns a strip for each cell of the bounds and their `rim` that is at least partly within `clip`.
    fn strips(&self, rim: u16, clip: Range<u16>) -> Vec<Strip> {
        let mut start = (self.start - i32::from(rim)).max(clip.start.into());
        let end = (self.end() + i32::from(rim)).min(clip.end.into());

        let mut strips = Vec::new();
        while start < end {
            let cell = i32::from(self.cells.start) + (start - self.start).div_euclid(self.tile);
            let cropped = (start - self.start).rem_euclid(self.tile);
            let length = (self.tile - cropped).min(end - start);
            strips.push(Strip {
                cell: cell as u8,
                start: start as u16,
                length: length as u16,
                cropped: cropped as u16,
            });
            start += length;
        }
        strips
    }
}

/// Returns the offset nearest to `wanted`, among a few that run from 0 to at least `excess`, about `stride` apart.
///
/// Scrolling redraws the whole screen, so a board scrolls by pages and not at every step. It moves by whole pairs of
/// tiles, so that the checkered floor need not be sent again.
fn page_offset(wanted: i32, excess: i32, stride: i32, tile: i32) -> i32 {
    let pair = 2 * tile;
    let pair_count = (excess + pair - 1) / pair;
    let excess = pair_count * pair;
    let stride = stride.max(pair);
    let turns = (excess + stride - 1) / stride;
    // This is `wanted / excess * turns`, rounded to the nearest whole page.
    let page = (2 * wanted.clamp(0, excess) * turns + excess) / (2 * excess);
    page * pair_count / turns * pair
}
