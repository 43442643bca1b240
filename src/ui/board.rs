//! A board of either game, drawn with the largest tiles that fit.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::art::{Palette, Size};
use super::paint::{Hit, Painter, centered, scroll};
use crate::editor::area::Area;
use crate::games::grid::{Dir, Pos};

pub trait Board {
    /// In cells.
    fn size(&self) -> Size;
    /// From the smallest up.
    fn tile_sizes(&self) -> &'static [Size];
    /// The cell to keep in view if the board must scroll.
    fn focus(&self) -> Pos;
    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos);
    /// Only a painted board has one.
    fn palette(&self) -> Option<&Palette>;

    /// Whether the outermost cells on this side show nothing, so that most of them can go to make room for larger tiles.
    fn is_bare_edge(&self, _edge: Dir) -> bool {
        false
    }

    /// The largest tile with which all of the board fits in `room`, or else the smallest.
    fn tile_size(&self, room: Size) -> Size {
        let [across, down] = axes(self);
        let fits = |tile: &&Size| across.least(tile.0) <= room.0 && down.least(tile.1) <= room.1;
        *self.tile_sizes().iter().rfind(fits).unwrap_or(&self.tile_sizes()[0])
    }

    /// How much the board takes up, given `room`. It is more than that if the board must scroll.
    fn extent(&self, room: Size) -> Size {
        let ([across, down], tile) = (axes(self), self.tile_size(room));
        (across.extent(tile.0, room.0), down.extent(tile.1, room.1))
    }
}

/// What the editor marks on a board.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: Pos,
    pub selection: Option<Area>,
    /// The cell to keep in view. It stays put under the mouse, or a board that scrolls would run away from it.
    pub in_view: Pos,
}

impl Cursor {
    pub fn marks(&self, at: Pos) -> bool {
        self.at == at || self.selection.is_some_and(|area| area.has(at))
    }
}

#[derive(Clone, Copy)]
pub struct TilePlace {
    /// One of the board's tile sizes.
    pub size: Size,
    /// Less than that for a tile of a bare edge, which may also have columns hidden on its left and rows at its top.
    pub area: Rect,
    pub hidden: Size,
}

/// A board's width or its height.
#[derive(Clone, Copy)]
struct Axis {
    cells: u16,
    /// Whether its first and its last cells are bare edges.
    bare: [bool; 2],
    /// What must be left of a bare edge.
    rim: u16,
}

/// The part of one row or column of tiles that is shown.
#[derive(Clone, Copy)]
struct Strip {
    cell: u16,
    start: u16,
    length: u16,
    hidden: u16,
}

fn axes(board: &(impl Board + ?Sized)) -> [Axis; 2] {
    let axis =
        |cells, edges: [Dir; 2], rim| Axis { cells, bare: edges.map(|edge| board.is_bare_edge(edge)), rim };
    [axis(board.size().0, [Dir::Left, Dir::Right], 2), axis(board.size().1, [Dir::Up, Dir::Down], 1)]
}

impl Axis {
    /// How much can be cut from each end.
    fn spare(self, tile: u16) -> [u16; 2] {
        self.bare.map(|is_bare| if is_bare { tile.saturating_sub(self.rim) } else { 0 })
    }

    fn least(self, tile: u16) -> u16 {
        (self.cells * tile).saturating_sub(self.spare(tile).iter().sum())
    }

    fn extent(self, tile: u16, room: u16) -> u16 {
        if self.least(tile) <= room { room.min(self.cells * tile) } else { self.cells * tile }
    }

    /// All of them if they fit in `room`, or else the whole ones round `focus`.
    fn strips(self, tile: u16, room: u16, focus: u8) -> Vec<Strip> {
        let (first, count, cuts) = if self.least(tile) <= room {
            let (over, [first, last]) = ((self.cells * tile).saturating_sub(room), self.spare(tile));
            let from_first = (over / 2).max(over.saturating_sub(last)).min(first);
            (0, self.cells, [from_first, over - from_first])
        } else {
            (scroll(focus.into(), self.cells.into(), room / tile) as u16, room / tile, [0, 0])
        };
        let strip = |index: u16| {
            let hidden = if index == 0 { cuts[0] } else { 0 };
            let length = tile.saturating_sub(hidden + if index + 1 == count { cuts[1] } else { 0 });
            Strip { cell: first + index, start: index * tile + hidden - cuts[0], length, hidden }
        };
        (0..count).map(strip).collect()
    }
}

pub fn draw(painter: &mut Painter, area: Rect, board: &dyn Board, pane: usize) {
    let ([across, down], size, focus) =
        (axes(board), board.tile_size((area.width, area.height)), board.focus());
    let (columns, rows) =
        (across.strips(size.0, area.width, focus.x), down.strips(size.1, area.height, focus.y));
    let end = |strips: &[Strip]| strips.last().map_or(0, |last| last.start + last.length);
    let whole = centered(area, end(&columns), end(&rows));
    for (column, row) in rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row))) {
        let at = Pos::new(column.cell as u8, row.cell as u8);
        let area = Rect::new(whole.x + column.start, whole.y + row.start, column.length, row.length);
        board.draw_tile(painter, TilePlace { size, area, hidden: (column.hidden, row.hidden) }, at);
        painter.hit(area, Hit::Cell { pane, at });
    }
    let has =
        |strips: &[Strip], cell: u16| strips.is_empty() || strips.iter().any(|strip| strip.cell == cell);
    // Arrows say where the board goes on: on the frame, or on its own edge if it is painted and has none.
    let (edges, style) = match board.palette() {
        Some(palette) => (area, palette.style(palette.text, palette.night)),
        None => (Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area }, Style::new().not_dim()),
    };
    let (middle, last) = (area.y + area.height / 2, edges.right().saturating_sub(1));
    let arrows = [
        (!has(&columns, 0), "←", (edges.x, middle)),
        (!has(&columns, across.cells - 1), "→", (last, middle)),
        (!has(&rows, 0), "↑", (last, area.y)),
        (!has(&rows, down.cells - 1), "↓", (last, area.bottom().saturating_sub(1))),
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
