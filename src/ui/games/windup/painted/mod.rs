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

use super::view::BoardView;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Piece, Team};
use crate::ui::art::{
    BLACK, Canvas, ColorDepth, Palette, Size, WHITE, arrowhead, offset_from_center, vector_length,
};
use crate::ui::board::{DrawableBoard, TilePlace};
use crate::ui::paint::Painter;
use crate::words::windup::board::piece_number;
use crate::words::windup::lesson::Topic;
use piece::PieceCard;
use sprites::{Anchor, Sprites};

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
        &sprites::TILE_SIZES
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        painter.draw_canvas(place.area, &self.render_tile(at, place.size), &self.palette);
    }

    fn palette(&self) -> Option<&Palette> {
        Some(&self.palette)
    }
}

impl PaintedBoard<'_> {
    fn render_tile(&self, at: Pos, size: Size) -> Canvas {
        let state = self.view.state;
        let palette = &self.palette;
        let occupant = state.piece_at(at);
        let has_wind = state.wind == at;

        let mut canvas = self.render_ground(at, size);
        match occupant {
            Some((index, piece)) => self.draw_piece(&mut canvas, index, &piece),
            None if has_wind => self.draw_wind(&mut canvas),
            None => self.draw_empty_cell(&mut canvas, at),
        }
        let hides_loose_knob = state.loose_knobs.has(at) && (has_wind || occupant.is_some());
        if hides_loose_knob {
            canvas.draw_badge(
                Sprites::for_size(size).position(Anchor::LooseKnob),
                "T",
                palette.gold,
                palette,
            );
        }
        self.draw_winding_tags(&mut canvas, at);
        self.draw_highlights(&mut canvas, at);

        // The 256-color palette has no dark shade of the world's stone, so a stipple stands in for one.
        if palette.depth == ColorDepth::Indexed && occupant.is_none() {
            canvas.stipple(palette.table[0], palette.rock, |_, _| true);
        }
        canvas
    }

    /// Returns a tile with only the ground on it. The board is a table, checkered like a chessboard.
    fn render_ground(&self, at: Pos, size: Size) -> Canvas {
        let cells = &self.view.level.cells;
        if cells.get(at) == Cell::Void {
            return Canvas::new(size, self.palette.night);
        }

        let (_, rows) = size;
        let square = usize::from((at.x + at.y) % 2);
        let mut canvas = Canvas::new(size, self.palette.table[square]);
        let is_front_edge = cells.get(at.toward(Dir::Down)) == Cell::Void;
        if is_front_edge && rows > 2 {
            let bottom_y = 2 * rows - 1;
            canvas.map_pixels(|_, y, color| if y == bottom_y { color.mix(BLACK, 40) } else { color });
        }

        match cells.get(at) {
            Cell::Hole => draw_hole(&mut canvas, &self.palette),
            Cell::Rest => draw_rest(&mut canvas, &self.palette),
            Cell::Floor | Cell::Void => {}
        }
        canvas
    }

    fn draw_piece(&self, canvas: &mut Canvas, index: usize, piece: &Piece) {
        let sprites = Sprites::for_size(canvas.size());
        let has_wind = self.view.state.wind == piece.at;
        let number = piece_number(self.view.level, index);
        PieceCard { piece, number, has_wind, sprites, palette: &self.palette }.draw(canvas);

        let position = sprites.position(Anchor::Tag);
        if has_wind {
            self.draw_you_tag(canvas, position, sprites.tag_width);
        } else {
            self.draw_destination_tag(canvas, piece.at, position, sprites.tag_width);
        }
    }

    /// Draws the wind as a cloud, in a cell that has no piece.
    fn draw_wind(&self, canvas: &mut Canvas) {
        let palette = &self.palette;
        let sprites = Sprites::for_size(canvas.size());
        sprites::draw_sprite(canvas, sprites.wind, 0, palette.wind, palette);
        for (x, row, glyph) in sprites.wind_glyphs.marks(0) {
            canvas.set_glyph(x, row, glyph, palette.line_ink_on(canvas.background_at(x, row), palette.wind));
        }
        self.draw_destination_tag(
            canvas,
            self.view.state.wind,
            sprites.position(Anchor::Tag),
            sprites.tag_width,
        );
    }

    /// Draws what is in a cell that has neither a piece nor the wind: previews, and perhaps a loose knob.
    fn draw_empty_cell(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let middle_row = (rows - 1) / 2;
        let word_x = centered_word_x(width);
        let has_loose_knob = self.view.state.loose_knobs.has(at);

        self.draw_trails(canvas, at);
        if has_loose_knob {
            piece::draw_knob(canvas, (width / 2, middle_row.saturating_sub(1)), Dir::Up, &self.palette);
            // With two rows, the word shares its row with the knob and must stand aside.
            let x = if rows == 2 { 0 } else { word_x };
            canvas.draw_text(x, middle_row, "knob", self.palette.gold.main);
        }
        if !self.view.stop_arrows(at).is_empty() {
            let row = if has_loose_knob { middle_row + 1 } else { middle_row };
            self.draw_destination_tag(canvas, at, (word_x, row), width - word_x);
        }
    }

    /// Marks the cell that a hint points to, the cell of the event being animated, and the editor's selection.
    fn draw_highlights(&self, canvas: &mut Canvas, at: Pos) {
        let palette = &self.palette;
        if self.view.is_hinted(at) {
            canvas.highlight(palette.hint.main);
        }
        if self.view.highlight == Some(at) {
            // Draw only a bar at the top and the bottom. Lighting the whole tile would send all of it to the
            // terminal twice, once to light it and once to restore it.
            let (_, rows) = canvas.size();
            let bottom_y = 2 * rows - 1;
            canvas.map_pixels(|_, y, color| if y == 0 || y == bottom_y { palette.text } else { color });
        }
        if self.view.is_selected(at) {
            canvas.highlight(palette.text);
        }
    }
}

/// Draws a black oval with an iron rim. The lower half of the rim is lighter, as if lit from above.
fn draw_hole(canvas: &mut Canvas, palette: &Palette) {
    let (width, rows) = canvas.size();
    canvas.map_pixels(|x, y, color| {
        // The radius is 0 at the center of the tile, and 1 at the middle of each edge.
        let radius = vector_length(2.0 * offset_from_center(x, width), 2.0 * offset_from_center(y, 2 * rows));
        let is_lit = y >= rows && rows > 2;
        match radius {
            ..0.7 => BLACK,
            ..0.9 if is_lit => palette.iron.main.mix(palette.iron.dark, 60),
            ..0.9 => palette.iron.dark,
            _ => color,
        }
    });

    let middle_row = (rows - 1) / 2;
    let row = if rows == 3 { middle_row } else { middle_row + 1 };
    canvas.draw_text(centered_word_x(width), row, "hole", palette.iron.dark);
}

/// Draws diagonal stripes.
fn draw_rest(canvas: &mut Canvas, palette: &Palette) {
    let (width, rows) = canvas.size();
    canvas.map_pixels(|x, y, color| if (x + y) % 4 < 2 { palette.gold.dark } else { color });
    canvas.draw_label(centered_word_x(width), rows - 1, "rest", palette.gold.light, palette.gold.deep);
}

/// Returns the column at which a word of four letters starts, to be centered in a tile of this width.
fn centered_word_x(width: u16) -> u16 {
    width / 2 - 2
}

/// Returns the symbol, three columns wide, that stands beside a line of the legend.
pub fn legend_symbol(topic: Topic, palette: &Palette) -> Line<'static> {
    let (text, background) = match topic {
        // A piece has its kind written on it, and a rule has nothing to show.
        Topic::Kind(_) | Topic::Rule => return Line::default(),
        Topic::Support => (" S ".to_owned(), palette.iron.main),
        Topic::Auto => (" A ".to_owned(), palette.iron.main),
        Topic::LooseKnob => (" T ".to_owned(), palette.gold.main),
        Topic::Hole => ("( )".to_owned(), BLACK),
        Topic::Rest => ("///".to_owned(), palette.gold.dark),
        Topic::Knob => (" ┬ ".to_owned(), palette.gold.main),
        Topic::Facing => (format!(" {} ", arrowhead(Dir::Right)), palette.wizard.deep),
        Topic::Team(Team::Bunny) => ("•v•".to_owned(), WHITE),
        Topic::Team(Team::Wizard) => (" ▲ ".to_owned(), palette.wizard.main),
        Topic::Wind => ("you".to_owned(), palette.wind.main),
        Topic::Void => ("   ".to_owned(), palette.night),
    };
    let mut canvas = Canvas::new((3, 1), palette.table[0]);
    canvas.draw_label(0, 0, &text, palette.text_ink_on(background, palette.iron), background);
    canvas.lines(palette.depth).next().unwrap_or_default()
}
