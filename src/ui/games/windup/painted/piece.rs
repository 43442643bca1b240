//! Paints one piece: a wizard or a bunny, with its knobs and its few letters.
//!
//! ```text
//! SA  ▄▄▄▄      support and auto, and a knob
//!    figure
//! Mo2    ►+1    its kind and number, then its facing and charge
//! ```

use super::sprites::FIGURES;
use crate::games::grid::Dir;
use crate::games::windup::level::{Piece, Team};
use crate::ui::art::{Canvas, Hue, Palette, Stamp, arrowhead, pixels_of};
use crate::ui::games::windup::brackets::{abbreviation, short_charge};

/// A piece that is being drawn.
pub struct PieceCard<'a> {
    pub piece: &'a Piece,
    /// The number that tells the piece apart from others of the same name.
    pub number: Option<usize>,
    /// Whether the wind is on the piece, which then stands on a card of the wind's colors.
    pub has_wind: bool,
    pub shows_kind: bool,
    pub palette: &'a Palette,
}

impl PieceCard<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let hue = match self.piece.team {
            Team::Wizard => self.palette.wizard,
            Team::Bunny => self.palette.bunny,
        };
        let card = Hue {
            main: if self.has_wind { self.palette.wind.dark } else { hue.deep },
            light: self.palette.text,
            ..hue
        };

        if self.has_wind {
            self.draw_card(canvas, card);
        }
        Stamp::new(hue, self.palette).draw(canvas, FIGURES, self.piece.team as usize);
        for side in self.piece.knobs.sides() {
            draw_knob(canvas, side, self.palette);
        }
        self.draw_letters(canvas, card);
    }

    fn draw_card(&self, canvas: &mut Canvas, card: Hue) {
        let (width, _) = canvas.size();
        let inside = margin(width)..width - margin(width);
        canvas.map_pixels(|x, y, _| {
            // The card reaches the foot of the tile, where its letters are.
            if inside.contains(&x) && y >= inside.start { card.main } else { self.palette.wind.light }
        });
    }

    fn draw_letters(&self, canvas: &mut Canvas, card: Hue) {
        let Self { piece, palette, .. } = self;
        let (width, rows) = canvas.size();
        // On the smallest tile the letters take the card's margin, to keep clear of a knob.
        let inset = if width > 8 { margin(width) } else { 0 };
        let top = inset / 2;
        let bottom = rows - 1;

        let number =
            self.number.filter(|number| *number < 10).map_or(String::new(), |number| number.to_string());
        let kind = if self.shows_kind { abbreviation(piece.kind) } else { "" };
        canvas.draw_badge((inset, bottom), &format!("{kind}{number}"), card, palette);

        let amount = if piece.charge == 0 { String::new() } else { short_charge(piece.charge) };
        let charge = format!("{}{amount}", arrowhead(piece.facing));
        let left = width - inset - charge.chars().count() as u16;
        let hue = if piece.charge == 0 { card } else { charge_hue(piece.charge, palette) };
        canvas.draw_badge((left, bottom), &charge, hue, palette);

        let marks = [(piece.is_support(), 'S'), (piece.auto, 'A')];
        let marks: String =
            marks.into_iter().filter_map(|(applies, letter)| applies.then_some(letter)).collect();
        canvas.draw_badge((inset, top), &marks, palette.iron, palette);
    }
}

/// Returns the hue for a charge: green for positive and red for negative, or whatever the theme uses for those.
pub fn charge_hue(charge: i32, palette: &Palette) -> Hue {
    if charge > 0 { palette.ghost } else { palette.red }
}

/// Returns the width of the margin around a card, which is one pixel of its drawing.
fn margin(tile_width: u16) -> u16 {
    if tile_width > 16 { 2 } else { 1 }
}

/// Draws a knob in the middle of one side of a card. It is the key of a clockwork toy.
fn draw_knob(canvas: &mut Canvas, side: Dir, palette: &Palette) {
    let (width, _) = canvas.size();
    let pixel = margin(width);
    let count = width / pixel;
    // From the edge of the tile inward, with `m` for the wings and `d` for the stem.
    let (key, key_width) = if count > 10 { ("mm..mm\nmmmmmm\n..dd..", 6) } else { ("mmmm\n.dd.", 4) };
    let first = (count - key_width) / 2;

    for (offset, depth, letter) in pixels_of(key, 0) {
        let along = first + offset;
        let color = if letter == 'm' { palette.gold.main } else { palette.gold.dark };
        let (x, y) = match side {
            Dir::Up => (along, depth),
            Dir::Down => (along, count - 1 - depth),
            Dir::Left => (depth, along),
            Dir::Right => (count - 1 - depth, along),
        };
        canvas.blend_square(x * pixel, y * pixel, pixel, color, 100);
    }
}
