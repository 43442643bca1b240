//! A Windup board, painted. A tile is built up in layers: ground, the blows' trails, piece, wind and signs.

mod piece;
mod sprites;

use piece::{chip, sign_hue};
use ratatui::text::Line;

use super::view::BoardView;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Team};
use crate::ui::art::{BLACK, Canvas, Depth, Hue, Palette, Size, WHITE, pointer};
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
            chip(&mut canvas, place('K'), "T", palette.gold, palette);
        }
        self.draw_signs(&mut canvas, at);
        if view.advice.is_some_and(|dir| view.state.wind.toward(dir) == at) {
            canvas.outline(palette.hint.main);
        }
        if view.spotlight == Some(at) {
            // Only two bars, since lighting all of it would repaint all of it twice.
            canvas.shade(|_, y, old| if y == 0 || y + 1 == 2 * rows { palette.text } else { old });
        }
        if view.cursor == Some(at) {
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
        let offset = |part: u16, parts: u16| (2.0 * f32::from(part) + 1.0) / f32::from(parts) - 1.0;
        match cells.get(at) {
            Cell::Hole => {
                canvas.shade(|x, y, table| match offset(x, width).hypot(offset(y, 2 * rows)) {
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

    /// The blows that would end here, or else the way that a piece here would carry the wind on, in `room` columns.
    fn draw_blows(&self, canvas: &mut Canvas, at: Pos, place: (u16, u16), room: u16, names_wind: bool) {
        let (wind, stops) = (self.palette.wind, self.view.stops_at(at));
        let trails = self.view.previews.iter().flat_map(|preview| preview.trail.iter().skip(1));
        let onward: String =
            trails.filter(|(cell, _)| *cell == at).map(|(_, dir)| dir.arrow()).take(1).collect();
        let (forms, hue) = if names_wind {
            (vec![format!("you{stops}"), "you".to_owned(), "@".to_owned()], wind)
        } else if let Some(first) = stops.chars().next() {
            let forms = ["stop", "end", ""].map(|word| format!("{word}{stops}"));
            ([forms.to_vec(), vec![first.to_string()]].concat(), Hue { main: wind.light, ..wind })
        } else if !onward.is_empty() {
            (
                vec![format!("ride{onward}"), format!("»{onward}"), onward],
                Hue { main: wind.deep, light: wind.main, ..wind },
            )
        } else {
            return;
        };
        if let Some(text) = forms.iter().find(|text| text.chars().count() <= room.into()) {
            chip(canvas, place, text, hue, &self.palette);
        }
    }

    /// An arrow for each blow that would pass through.
    fn draw_trails(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let trails = self.view.previews.iter().flat_map(|preview| &preview.trail);
        for (_, dir) in trails.filter(|(cell, _)| *cell == at) {
            let (x, row) = (width / 2, (rows - 1) / 2);
            let places = match dir {
                Dir::Left | Dir::Right => [(width / 4, row), (width - 1 - width / 4, row)],
                Dir::Up | Dir::Down => [(x, rows / 4), (x, rows - 1 - rows / 4)],
            };
            places.into_iter().for_each(|(x, row)| canvas.glyph(x, row, dir.arrow(), self.palette.wind.main));
        }
    }

    /// "→+" beside each knob that a blow would wind as it left this cell, toward the way that the blow goes.
    fn draw_signs(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let (middle, center) = ((rows - 1) / 2, width / 2);
        for preview in &self.view.previews {
            for winding in preview.windings.iter().filter(|winding| winding.from == at) {
                let sign = if winding.by > 0 { '+' } else { '-' };
                let text = format!("{}{sign}1", preview.dir.arrow());
                let length = text.chars().count() as u16;
                let x = match (winding.side, preview.dir) {
                    (Dir::Left, _) => 0,
                    (Dir::Right, _) => width - length,
                    (_, Dir::Left) => center - length,
                    _ => center + 1,
                };
                let row = match (winding.side, preview.dir) {
                    (Dir::Up, _) => 0,
                    (Dir::Down, _) => rows - 1,
                    (_, Dir::Up) => middle.saturating_sub(1),
                    _ => middle + 1,
                };
                chip(canvas, (x, row), &text, sign_hue(winding.by, &self.palette), &self.palette);
            }
        }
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
