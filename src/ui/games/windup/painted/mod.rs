//! A Windup board, painted. A tile is built up in layers: ground, the blows' trails, piece, wind and signs.

mod blows;
mod piece;
mod sprites;

use ratatui::text::Line;

use super::view::BoardView;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Team};
use crate::ui::art::{BLACK, Canvas, Depth, Palette, Size, WHITE, length, off_center, pointer};
use crate::ui::board::{Board, TilePlace};
use crate::ui::paint::Painter;
use crate::words::windup::board::number;
use crate::words::windup::lesson::Topic;

pub struct PaintedBoard<'a> {
    pub view: BoardView<'a>,
    pub palette: Palette,
}

impl Board for PaintedBoard<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &sprites::SIZES
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        painter.canvas(place.area, &self.tile(at, place.size), &self.palette);
    }

    fn palette(&self) -> Option<&Palette> {
        Some(&self.palette)
    }
}

impl PaintedBoard<'_> {
    fn tile(&self, at: Pos, size: Size) -> Canvas {
        let (view, palette) = (&self.view, &self.palette);
        let (sprites, (width, rows)) = (sprites::of_size(size), size);
        let place = |mark| sprites.layout.find(mark).unwrap_or_default();
        let (has_wind, has_knob) = (view.state.wind == at, view.state.loose.has(at));
        let mut canvas = self.ground(at, size);
        if let Some((index, piece)) = view.state.piece_at(at) {
            if has_wind {
                canvas.shade(|_, _, _| palette.wind.main);
            }
            piece::draw(&mut canvas, &piece, number(view.level, index), has_wind, palette);
            self.draw_blows(&mut canvas, at, place('W'), sprites.blows_room, has_wind);
        } else if has_wind {
            piece::stamp(&mut canvas, sprites.wind, 0, palette.wind, palette);
            for (x, row, glyph) in sprites.wind_glyphs.marks(0) {
                canvas.glyph(x, row, glyph, palette.line_on(canvas.ground(x, row), palette.wind));
            }
            self.draw_blows(&mut canvas, at, place('W'), sprites.blows_room, false);
        } else {
            self.draw_trails(&mut canvas, at);
            let middle = (rows - 1) / 2;
            if has_knob {
                piece::knob(&mut canvas, (width / 2, middle.saturating_sub(1)), Dir::Up, palette);
                canvas.text(if rows == 2 { 0 } else { width / 2 - 2 }, middle, "knob", palette.gold.main);
            }
            if !view.stops_at(at).is_empty() {
                let (left, row) = (width / 2 - 2, middle + u16::from(has_knob));
                self.draw_blows(&mut canvas, at, (left, row), width - left, false);
            }
        }
        if has_knob && (has_wind || view.state.piece_at(at).is_some()) {
            canvas.chip(place('K'), "T", palette.gold, palette);
        }
        self.draw_signs(&mut canvas, at);
        if view.advice.is_some_and(|dir| view.state.wind.toward(dir) == at) {
            canvas.outline(palette.hint.main);
        }
        if view.spotlight == Some(at) {
            // Only two bars, since lighting all of it would repaint all of it twice.
            canvas.shade(|_, y, old| if y == 0 || y + 1 == 2 * rows { palette.text } else { old });
        }
        if view.cursor.is_some_and(|cursor| cursor.marks(at)) {
            canvas.outline(palette.text);
        }
        // The 256 colors have no dark shade of the world's stone, so a stipple stands in for one.
        if palette.depth == Depth::Indexed && view.state.piece_at(at).is_none() {
            canvas.stipple(palette.table[0], palette.rock, |_, _| true);
        }
        canvas
    }

    /// A table in the world's stone, squared like a chessboard, with nothing where there is void.
    fn ground(&self, at: Pos, size: Size) -> Canvas {
        let (palette, cells, (width, rows)) = (&self.palette, &self.view.level.cells, size);
        if cells.get(at) == Cell::Void {
            return Canvas::new(size, palette.night);
        }
        let table = palette.table[usize::from((at.x ^ at.y) & 1)];
        let mut canvas = Canvas::new(size, table);
        if cells.get(at.toward(Dir::Down)) == Cell::Void && rows > 2 {
            canvas.shade(|_, y, table| if y + 1 == 2 * rows { table.mix(BLACK, 40) } else { table });
        }
        // From 0 in the middle to 1 at the middle of each edge.
        let offset = |part: u16, parts: u16| 2.0 * off_center(part, parts);
        match cells.get(at) {
            Cell::Hole => {
                canvas.shade(|x, y, table| match length(offset(x, width), offset(y, 2 * rows)) {
                    ..0.7 => BLACK,
                    ..0.9 if y < rows => palette.iron.dark,
                    ..0.9 if rows > 2 => palette.iron.main.mix(palette.iron.dark, 60),
                    ..0.9 => palette.iron.dark,
                    _ => table,
                });
                canvas.text(width / 2 - 2, (rows - 1) / 2 + u16::from(rows != 3), "hole", palette.iron.dark);
            }
            Cell::Rest => {
                canvas.shade(|x, y, table| if (x + y) % 4 < 2 { palette.gold.dark } else { table });
                canvas.label(width / 2 - 2, rows - 1, "rest", palette.gold.light, palette.gold.deep);
            }
            Cell::Floor | Cell::Void => {}
        }
        canvas
    }
}

/// Three cells, to stand beside a thing's name.
pub fn mark(topic: Topic, palette: &Palette) -> Line<'static> {
    let mut canvas = Canvas::new((3, 1), palette.table[0]);
    let (text, ground) = match topic {
        // A piece has its kind written on it.
        Topic::Kind(_) | Topic::Rule => return Line::default(),
        Topic::Support => (" S ".to_owned(), palette.iron.main),
        Topic::Auto => (" A ".to_owned(), palette.iron.main),
        Topic::LooseKnob => (" T ".to_owned(), palette.gold.main),
        Topic::Hole => ("( )".to_owned(), BLACK),
        Topic::Rest => ("///".to_owned(), palette.gold.dark),
        Topic::Knob => (" ┬ ".to_owned(), palette.gold.main),
        Topic::Facing => (format!(" {} ", pointer(Dir::Right)), palette.wizard.deep),
        Topic::Team(Team::Bunny) => ("•v•".to_owned(), WHITE),
        Topic::Team(Team::Wizard) => (" ▲ ".to_owned(), palette.wizard.main),
        Topic::Wind => ("you".to_owned(), palette.wind.main),
        Topic::Void => ("   ".to_owned(), palette.night),
    };
    canvas.label(0, 0, &text, palette.ink_on(ground, palette.iron), ground);
    canvas.lines(palette.depth).next().unwrap_or_default()
}
