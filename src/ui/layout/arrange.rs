//! Decides where a scene's boards go, and how large their tiles are.
//!
//! Several panes are of equal size if that leaves them good tiles. Otherwise the one in play is large, and the others
//! are miniatures. One *extra* miniature, the preview of a load, goes in if there is still room. Miniatures stand in a
//! column to the right of the large boards, or else in a row below them.
//!
//! Every board but a lone large one has a caption, in the row above its [`Placement`].

use ratatui::layout::Rect;

use crate::ui::art::Size;
use crate::ui::board::{DrawableBoard, Placement, fits};
use crate::ui::paint::{centered, columns, padded, rows};

/// Equal panes need tiles of at least this many rows. With fewer, one large pane is better.
const GOOD_TILE_ROWS: u16 = 3;
/// Tiles with more rows than this may shrink, to make room for the extra miniature.
const AMPLE_TILE_ROWS: u16 = 6;
/// The columns that a caption needs.
const CAPTION_WIDTH: u16 = 14;
/// The most columns between the large boards and the miniatures. There are half as many rows.
const MAX_GAP: u16 = 4;

pub struct Arrangement {
    /// Where each pane goes, in their order.
    pub panes: Vec<Placement>,
    pub are_panes_equal: bool,
    pub extra: Option<Placement>,
}

/// The large boards: one by itself, or a grid of equal panes.
#[derive(Clone, Copy)]
struct LargeBoards {
    tile: Size,
    /// The columns and rows of the grid.
    grid: Size,
}

/// How much room miniatures ask for.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// As little as they can do with, since no window may be hidden.
    Tight,
    /// A gap from the large boards, and tiles that are not dwarfed by theirs.
    Ample,
}

/// Miniatures that are yet to be placed.
#[derive(Clone, Copy)]
struct Miniatures {
    count: u16,
    tile: Size,
    /// The columns and rows that each takes, with its caption.
    size: Size,
    /// The columns of its board alone. A miniature has no rim.
    board_width: u16,
}

/// The areas for the large boards and for each miniature.
struct Division {
    large: Rect,
    miniatures: Vec<Placement>,
}

/// Arranges `pane_count` boards that are all shaped like `board`.
pub fn arrange(
    area: Rect,
    board: &dyn DrawableBoard,
    pane_count: usize,
    focus: usize,
    has_extra: bool,
) -> Arrangement {
    let count = pane_count as u16;
    let equal = largest_equal_panes(area, board, count);
    let one_large = largest_beside_miniatures(area, board, count - 1);
    let (mut large, miniature_count) = match (equal, one_large) {
        (Some(equal), Some(one)) if equal.tile.1 < GOOD_TILE_ROWS && one.tile.1 > equal.tile.1 => {
            (one, count - 1)
        }
        (Some(equal), _) => (equal, 0),
        (None, Some(one)) => (one, count - 1),
        (None, None) => (scrolling_panes(area, board, count), 0),
    };

    let mut division = None;
    if has_extra {
        let smaller_tiles =
            board.tile_sizes().iter().rev().filter(|tile| (AMPLE_TILE_ROWS..large.tile.1).contains(&tile.1));
        let choices: Vec<Size> = [large.tile].into_iter().chain(smaller_tiles.copied().take(1)).collect();
        for tile in choices {
            division = divide(area, board, LargeBoards { tile, ..large }, miniature_count + 1, Fit::Ample);
            if division.is_some() {
                large.tile = tile;
                break;
            }
        }
    }
    let Division { large: large_area, mut miniatures } = division
        .or_else(|| divide(area, board, large, miniature_count, Fit::Tight))
        .unwrap_or(Division { large: area, miniatures: Vec::new() });

    let extra = miniatures.split_off(miniature_count.into()).pop();
    let are_panes_equal = large.grid != (1, 1);
    let panes = if are_panes_equal {
        large.placements(large_area, count)
    } else {
        miniatures.insert(focus, Placement::new(large.tile, large_area));
        miniatures
    };
    Arrangement { panes, are_panes_equal, extra }
}

/// Returns the grids in which `count` panes can stand, the best first.
fn grids(count: u16) -> [Size; 3] {
    [(count, 1), (1, count), (count.min(2), count.div_ceil(2))]
}

fn largest_equal_panes(area: Rect, board: &dyn DrawableBoard, count: u16) -> Option<LargeBoards> {
    let tiles = board.tile_sizes().iter().rev();
    tiles
        .flat_map(|tile| grids(count).map(|grid| LargeBoards { tile: *tile, grid }))
        .find(|large| fits(large.needed_size(board), (area.width, area.height)))
}

fn largest_beside_miniatures(area: Rect, board: &dyn DrawableBoard, count: u16) -> Option<LargeBoards> {
    let mut choices = board.tile_sizes().iter().rev().map(|tile| LargeBoards { tile: *tile, grid: (1, 1) });
    choices.find(|large| divide(area, board, *large, count, Fit::Tight).is_some())
}

/// Returns equal panes for boards that fit in no way, and so must scroll.
fn scrolling_panes(area: Rect, board: &dyn DrawableBoard, count: u16) -> LargeBoards {
    let [across, down, two_by_two] = grids(count);
    let is_wide = area.width >= 4 * area.height;
    let grid = match count {
        3.. => two_by_two,
        _ if is_wide => across,
        _ => down,
    };
    LargeBoards { tile: board.tile_sizes()[0], grid }
}

/// Finds room for `large` and for `count` miniatures, with the largest tiles that are clearly smaller than its own.
fn divide(
    area: Rect,
    board: &dyn DrawableBoard,
    large: LargeBoards,
    count: u16,
    fit: Fit,
) -> Option<Division> {
    let needed = large.needed_size(board);
    if !fits(needed, (area.width, area.height)) {
        return None;
    }
    let wanted = large.size_with_rims(board);
    if count == 0 {
        return Some(Division { large: centered(area, wanted.0, wanted.1), miniatures: Vec::new() });
    }

    let (min_tile_rows, (spare_columns, spare_rows)) = match fit {
        Fit::Tight => (1, (0, 0)),
        Fit::Ample => (large.tile.1.div_ceil(4), (MAX_GAP, 2)),
    };
    let tile_rows = min_tile_rows..=large.tile.1.div_ceil(2);
    board.miniature_sizes().iter().rev().filter(|tile| tile_rows.contains(&tile.1)).find_map(|&tile| {
        let miniatures = Miniatures::new(board, tile, count);
        let (width, height) = miniatures.size;
        let size_if_beside = (needed.0 + spare_columns + width, count * height);
        // A caption right under a board would seem to be part of it, so leave room for a rim above and below.
        let size_if_below = (count * width, needed.1 + 2 + spare_rows + height);

        if fits(size_if_beside, (area.width, area.height)) {
            Some(miniatures.place_beside(area, needed.0, wanted))
        } else if fits(size_if_below, (area.width, area.height)) {
            Some(miniatures.place_below(area, wanted))
        } else {
            None
        }
    })
}

impl Miniatures {
    fn new(board: &dyn DrawableBoard, tile: Size, count: u16) -> Self {
        let (width, height) = board.needed_size(tile);
        let (board_width, _) = board.bounds().size_with(tile);
        Self { count, tile, size: (width.max(CAPTION_WIDTH), height + 1), board_width }
    }

    /// Puts the miniatures in a column at the right. The large boards get at least `needed_width`, and at most `wanted`.
    fn place_beside(self, area: Rect, needed_width: u16, wanted: Size) -> Division {
        let Self { count, size: (width, height), .. } = self;
        // A gap comes before a rim, so that the boards do not run together.
        let gap = ((area.width - needed_width - width) / 2).min(MAX_GAP);
        let large_width = wanted.0.min(area.width - width - gap);
        let both = centered(area, large_width + gap + width, area.height);
        let pitch = (height + 1).min(area.height / count);
        let column = centered(columns(both, large_width + gap, width), width, count * pitch);
        Division {
            large: centered(columns(both, 0, large_width), large_width, wanted.1),
            miniatures: (0..count)
                .map(|index| self.placement(rows(column, index * pitch + 1, height - 1)))
                .collect(),
        }
    }

    /// Puts the miniatures in a row at the foot. The large boards get at most `wanted`.
    fn place_below(self, area: Rect, wanted: Size) -> Division {
        let Self { count, size: (width, height), .. } = self;
        let large_height = wanted.1.min(area.height - height);
        let gap = ((area.height - large_height - height) / 2).min(MAX_GAP / 2);
        let both = centered(area, area.width, large_height + gap + height);
        let pitch = (width + MAX_GAP).min(area.width / count);
        let row = centered(rows(both, large_height + gap + 1, height - 1), count * pitch, height - 1);
        let area_of = |index| centered(columns(row, index * pitch, pitch), width, row.height);
        Division {
            large: centered(rows(both, 0, large_height), wanted.0, large_height),
            miniatures: (0..count).map(|index| self.placement(area_of(index))).collect(),
        }
    }

    /// Returns the placement of one miniature in `area`, which is below its caption.
    fn placement(self, area: Rect) -> Placement {
        Placement { tile: self.tile, area, clip: centered(area, self.board_width, area.height) }
    }
}

impl LargeBoards {
    fn caption_rows(self) -> u16 {
        u16::from(self.grid != (1, 1))
    }

    fn needed_size(self, board: &dyn DrawableBoard) -> Size {
        let (width, height) = board.needed_size(self.tile);
        let gaps = 2 * (self.grid.0 - 1);
        (self.grid.0 * width + gaps, self.grid.1 * (height + self.caption_rows()))
    }

    /// Returns the size at which every board has its whole rim, and equal panes have a gap between them.
    fn size_with_rims(self, board: &dyn DrawableBoard) -> Size {
        let (width, height) = board.bounds().size_with(self.tile);
        let (rim_columns, rim_rows) = board.rim(self.tile);
        let width = (width + 2 * rim_columns + self.caption_rows() * MAX_GAP).max(CAPTION_WIDTH);
        let height = height + 2 * rim_rows + self.caption_rows();
        (self.grid.0 * width, self.grid.1 * height)
    }

    /// Divides `area` equally among `count` panes, each with a row for its caption.
    fn placements(self, area: Rect, count: u16) -> Vec<Placement> {
        let (per_row, row_count) = self.grid;
        let width = area.width / per_row;
        let height = area.height / row_count;
        let place = |index: u16| {
            let band = rows(area, index / per_row * height + 1, height.saturating_sub(1));
            let area = columns(band, index % per_row * width, width);
            // The rims of neighbors must not meet.
            Placement { tile: self.tile, area, clip: if per_row > 1 { padded(area) } else { area } }
        };
        (0..count).map(place).collect()
    }
}
