//! Paints one piece: a wizard or a bunny on a card, with its name, facing, charge, marks and knobs.

use super::sprites::{Anchor, Sprites, draw_sprite};
use crate::games::grid::Dir;
use crate::games::windup::level::{Piece, Team};
use crate::ui::art::{BLACK, Canvas, Hue, Palette, Rgb, SpriteSheet, arrowhead, first_that_fits};
use crate::words::windup::board::format_charge;

/// A tile with at least this many rows is large. It has room for a bigger arrowhead and bigger knobs.
const LARGE_TILE_ROWS: u16 = 7;
/// A tile at least this wide has room for a charge of two digits.
const LARGE_TILE_WIDTH: u16 = 15;

/// An arrowhead that points right, in a square of 5 by 5 pixels.
#[rustfmt::skip]
const ARROWHEAD: SpriteSheet = SpriteSheet(
    ".#...
     .##..
     .###.
     .##..
     .#...");

/// A piece that is being drawn.
pub struct PieceCard<'a> {
    pub piece: &'a Piece,
    /// The number that tells the piece apart from others of the same name.
    pub number: Option<usize>,
    /// Whether the wind is on the piece. The card and its margin then have the wind's colors.
    pub has_wind: bool,
    pub sprites: &'a Sprites,
    pub palette: &'a Palette,
}

impl PieceCard<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_background(canvas);
        self.draw_figure(canvas);
        self.draw_name(canvas);
        self.draw_facing(canvas);
        self.draw_charge(canvas);
        self.draw_marks(canvas);
        for side in self.piece.knobs.sides() {
            draw_knob(canvas, self.sprites.position(Anchor::Knob(side)), side, self.palette);
        }
    }

    fn team_hue(&self) -> Hue {
        match self.piece.team {
            Team::Wizard => self.palette.wizard,
            Team::Bunny => self.palette.bunny,
        }
    }

    fn card_color(&self) -> Rgb {
        if self.has_wind { self.palette.wind.dark } else { self.team_hue().deep }
    }

    /// Fills the tile with the card, leaving a margin of one pixel where there is room for it.
    fn draw_background(&self, canvas: &mut Canvas) {
        let (width, rows) = canvas.size();
        let margin_x = u16::from(width > 7);
        let margin_y = u16::from(rows > 3);
        let card_xs = margin_x..width - margin_x;
        let card_ys = margin_y..2 * rows - margin_y;
        let card_color = self.card_color();

        canvas.map_pixels(|x, y, ground| {
            if card_xs.contains(&x) && card_ys.contains(&y) {
                card_color
            } else if self.has_wind {
                self.palette.wind.main
            } else {
                ground
            }
        });
    }

    fn draw_figure(&self, canvas: &mut Canvas) {
        let sprite = self.piece.team as usize;
        draw_sprite(canvas, self.sprites.figure, sprite, self.team_hue(), self.palette);
        for (x, row, eye) in self.sprites.eyes.marks(sprite) {
            canvas.set_glyph(x, row, eye, BLACK);
        }
    }

    fn draw_name(&self, canvas: &mut Canvas) {
        let text = fit_name(self.piece.kind.name(), self.number, self.sprites.name_width());
        let hue = if self.has_wind {
            self.palette.wind
        } else {
            Hue { main: self.card_color(), ..self.team_hue() }
        };
        canvas.draw_badge(self.sprites.position(Anchor::Name), &text, hue, self.palette);
    }

    /// Draws an arrowhead: a glyph, or on a large tile a triangle of pixels.
    fn draw_facing(&self, canvas: &mut Canvas) {
        let (_, rows) = canvas.size();
        let (left, row) = self.sprites.position(Anchor::Facing);
        if rows < LARGE_TILE_ROWS {
            canvas.set_glyph(left, row, arrowhead(self.piece.facing), self.palette.text);
            return;
        }

        for (x, y, _) in ARROWHEAD.marks(0) {
            let (x, y) = match self.piece.facing {
                Dir::Right => (x, y),
                Dir::Down => (4 - y, x),
                Dir::Left => (4 - x, 4 - y),
                Dir::Up => (y, 4 - x),
            };
            canvas.set_pixel(left + x, 2 * row + y, self.palette.text);
        }
    }

    fn draw_charge(&self, canvas: &mut Canvas) {
        let (width, _) = canvas.size();
        let charge = self.piece.charge;
        let text = match charge {
            10.. if width < LARGE_TILE_WIDTH => "++".to_owned(),
            ..=-10 if width < LARGE_TILE_WIDTH => "--".to_owned(),
            _ => format!("{:>2}", format_charge(charge.clamp(-99, 99))),
        };
        canvas.draw_badge(
            self.sprites.position(Anchor::Charge),
            &text,
            charge_hue(charge, self.palette),
            self.palette,
        );
    }

    /// Draws the support and auto marks, in the longest form that fits.
    fn draw_marks(&self, canvas: &mut Canvas) {
        let palette = self.palette;
        let has_both = self.piece.is_support() && self.piece.auto;
        let forms: &[&str] = if has_both {
            &["S auto", "SA", "S"]
        } else if self.piece.is_support() {
            &["support", "sup", "S"]
        } else if self.piece.auto {
            &["auto", "A"]
        } else {
            return;
        };

        if let Some(text) = first_that_fits(forms, self.sprites.marks_width) {
            canvas.draw_badge(self.sprites.position(Anchor::Marks), text, palette.iron, palette);
        }
        if has_both && let Some(position) = self.sprites.find(Anchor::SecondMark) {
            canvas.draw_badge(position, "A", palette.iron, palette);
        }
    }
}

/// Fits the name of a kind, and a piece's number, into `width` columns. If they are too long, the name is cut.
fn fit_name(kind: &str, number: Option<usize>, width: usize) -> String {
    let number = number.map(|number| number.to_string()).unwrap_or_default();
    let full_name = if number.is_empty() { kind.to_owned() } else { format!("{kind} {number}") };
    if full_name.len() <= width {
        return format!("{full_name:^width$}");
    }

    // "repel" reads better than "repelle".
    let stem = kind.trim_end_matches("ler");
    let stem_width = width.saturating_sub(number.len());
    format!("{stem:.stem_width$}{number}")
}

/// Returns the hue for a charge: green for positive and red for negative, or whatever the theme uses for those.
pub fn charge_hue(charge: i32, palette: &Palette) -> Hue {
    match charge {
        1.. => palette.ghost,
        0 => Hue { main: palette.iron.deep, ..palette.iron },
        _ => palette.red,
    }
}

/// Draws a knob that sticks out toward `side`, at a column and row. It looks like the key of a clockwork toy:
/// a bar on a short stem.
pub fn draw_knob(canvas: &mut Canvas, (x, row): (u16, u16), side: Dir, palette: &Palette) {
    let (_, rows) = canvas.size();
    let brass = palette.gold.main;
    if rows < 4 {
        canvas.draw_label(x, row, &knob_glyph(side).to_string(), palette.night, brass);
        return;
    }

    let is_large = rows >= LARGE_TILE_ROWS;
    let bar_overhang = if is_large { 2 } else { 1 };
    let top = 2 * row;
    let bottom = top + 1;
    match side {
        Dir::Up | Dir::Down => {
            let bar_y = if side == Dir::Up { top } else { bottom };
            for bar_x in x - bar_overhang..=x + bar_overhang {
                canvas.set_pixel(bar_x, bar_y, brass);
            }
            let stem_y = if side == Dir::Up { bottom } else { top };
            canvas.set_pixel(x, stem_y, brass);
        }
        Dir::Left | Dir::Right => {
            for bar_y in top - bar_overhang..=bottom + bar_overhang {
                canvas.set_pixel(x, bar_y, brass);
            }
            if is_large {
                let stem_x = if side == Dir::Left { x + 1 } else { x - 1 };
                canvas.set_pixel(stem_x, top, brass);
                canvas.set_pixel(stem_x, bottom, brass);
            } else {
                // There is no column for a stem, and without this glyph the bars of two neighbors would look like one.
                canvas.set_glyph(x, row, knob_glyph(side), palette.night);
            }
        }
    }
}

fn knob_glyph(side: Dir) -> char {
    match side {
        Dir::Right => '┤',
        Dir::Down => '┴',
        Dir::Left => '├',
        Dir::Up => '┬',
    }
}
