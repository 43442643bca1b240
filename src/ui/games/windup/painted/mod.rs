//! The painted style: a Windup board in colored pixel art.
//!
//! A tile is built up in layers: the ground, then a piece or the wind, then the previews of the blows, and last
//! any highlight. `piece.rs` paints a piece, `previews.rs` paints the previews, and `sprites.rs` has the art.
//!
//! Each character cell holds two pixels, one above the other. A `row` counts cells, and a `y` counts pixels.

mod piece;
mod previews;
mod sprites;

use ratatui::text::Line;

use super::brackets;
use super::view::{BoardView, has_other_than_movers};
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Piece};
use crate::ui::art::{BLACK, Canvas, Palette, Size, Stamp, offset_from_center, vector_length};
use crate::ui::board::DrawableBoard;
use crate::ui::paint::{Painter, TilePlace};
use crate::words::windup::board::piece_number;
use crate::words::windup::lesson::Topic;
use piece::PieceCard;
use sprites::{LOOSE_KNOB, WIND};

/// The first two sizes are text, as in the brackets style. They are for a board that would otherwise have to scroll.
const TILE_SIZES: [Size; 7] = [(7, 2), (7, 3), SMALLEST_PAINTED_TILE, (10, 5), (12, 6), (16, 8), (24, 12)];
const SMALLEST_PAINTED_TILE: Size = (8, 4);

/// A Windup board in the painted style.
pub struct PaintedBoard<'a> {
    pub view: BoardView<'a>,
    pub palette: Palette,
}

impl DrawableBoard for PaintedBoard<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &TILE_SIZES
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        if place.size.1 < SMALLEST_PAINTED_TILE.1 {
            brackets::draw_tile(&self.view, painter, place, at);
        } else {
            painter.draw_painted_tile(place, &self.render_tile(at, place.size), &self.palette);
        }
    }
}

impl PaintedBoard<'_> {
    fn render_tile(&self, at: Pos, size: Size) -> Canvas {
        let state = self.view.state;
        let palette = &self.palette;
        let occupant = state.piece_at(at);
        let has_wind = state.wind == at;
        let has_loose_knob = state.loose_knobs.has(at);

        let mut canvas = render_ground(self.view.level.cells.get(at), at, size, palette);
        match occupant {
            Some((index, piece)) => {
                let number = piece_number(self.view.level, index);
                let shows_kind =
                    has_other_than_movers(&self.view.level.start) || has_other_than_movers(state);
                PieceCard { piece: &piece, number, has_wind, shows_kind, palette }.draw(&mut canvas);
            }
            None if has_wind => Stamp::new(palette.wind, palette).draw(&mut canvas, WIND, 0),
            None => {
                self.draw_trails(&mut canvas, at);
                self.draw_ghost(&mut canvas, at);
                if has_loose_knob {
                    Stamp::new(palette.gold, palette).draw(&mut canvas, LOOSE_KNOB, 0);
                }
            }
        }
        if has_loose_knob && (has_wind || occupant.is_some()) {
            canvas.draw_badge((0, size.1 - 2), "┬", palette.gold, palette);
        }
        self.draw_destination_mark(&mut canvas, at);
        self.draw_winding_marks(&mut canvas, at);
        self.draw_highlights(&mut canvas, at);
        canvas
    }

    /// Marks the cell that a hint points to, the cell of the event being animated, and the editor's selection.
    fn draw_highlights(&self, canvas: &mut Canvas, at: Pos) {
        let palette = &self.palette;
        if self.view.is_hinted(at) {
            canvas.highlight(palette.hint.main);
        }
        if self.view.highlight == Some(at) {
            // Draw only a bar at the top. Lighting the whole tile would send all of it to the terminal twice, once to
            // light it and once to restore it.
            canvas.map_pixels(|_, y, color| if y == 0 { palette.text } else { color });
        }
        if self.view.is_selected(at) {
            canvas.highlight(palette.text);
        }
    }
}

/// Returns a tile with only the ground on it. The board is checkered, and the void around it is a dark rim.
fn render_ground(cell: Cell, at: Pos, size: Size, palette: &Palette) -> Canvas {
    let color = if cell == Cell::Void { palette.rock } else { palette.floor_at(at) };
    let mut canvas = Canvas::new(size, color);
    match cell {
        Cell::Hole => draw_hole(&mut canvas, palette),
        // Diagonal stripes.
        Cell::Rest => canvas
            .map_pixels(|x, y, floor| if (x + y) * 8 / size.0 % 4 < 2 { palette.gold.dark } else { floor }),
        Cell::Floor | Cell::Void => {}
    }
    canvas
}

/// Draws a black circle with an iron rim. The lower half of the rim is lighter, as if lit from above.
fn draw_hole(canvas: &mut Canvas, palette: &Palette) {
    let (width, rows) = canvas.size();
    canvas.map_pixels(|x, y, color| {
        // The radius is 0 at the center of the tile, and 1 at the middle of each edge.
        let radius = vector_length(2.0 * offset_from_center(x, width), 2.0 * offset_from_center(y, 2 * rows));
        match radius {
            ..0.7 => BLACK,
            ..0.9 if y >= rows => palette.iron.main.mix(palette.iron.dark, 60),
            ..0.9 => palette.iron.dark,
            _ => color,
        }
    });
}

/// Returns the picture that stands beside a line of the legend.
pub fn legend_picture(topic: Topic, palette: &Palette) -> Vec<Line<'static>> {
    let cell = match topic {
        Topic::Hole => Cell::Hole,
        Topic::Rest => Cell::Rest,
        Topic::Void => Cell::Void,
        _ => Cell::Floor,
    };
    let mut canvas = render_ground(cell, Pos::default(), SMALLEST_PAINTED_TILE, palette);
    let plain = Piece::default();
    let piece = match topic {
        Topic::Rule => return Vec::new(),
        Topic::Kind(kind) => Some(Piece { kind, ..plain }),
        Topic::Support => Some(Piece { support: true, ..plain }),
        Topic::Auto => Some(Piece { auto: true, ..plain }),
        Topic::Knob => Some(Piece { knobs: [Dir::Left, Dir::Right].into_iter().collect(), ..plain }),
        Topic::Facing => Some(Piece { charge: -1, ..plain }),
        Topic::Team(team) => Some(Piece { team, ..plain }),
        Topic::LooseKnob | Topic::Wind | Topic::Hole | Topic::Rest | Topic::Void => None,
    };
    match (topic, piece) {
        (_, Some(piece)) => {
            let shows_kind = matches!(topic, Topic::Kind(_));
            PieceCard { piece: &piece, number: None, has_wind: false, shows_kind, palette }.draw(&mut canvas)
        }
        (Topic::LooseKnob, _) => Stamp::new(palette.gold, palette).draw(&mut canvas, LOOSE_KNOB, 0),
        (Topic::Wind, _) => Stamp::new(palette.wind, palette).draw(&mut canvas, WIND, 0),
        _ => {}
    }
    canvas.lines(palette.depth).collect()
}
