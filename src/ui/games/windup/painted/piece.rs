//! Paints one piece: a wizard or a bunny on a card, with its facing, charge, name, marks and knobs.

use super::sprites;
use crate::games::grid::Dir;
use crate::games::windup::level::{Piece, Team};
use crate::ui::art::{BLACK, Canvas, Hue, Palette, Sheet, WHITE, first_within, pointer};
use crate::words::windup::board::signed;

/// A knob on each side of a piece, clockwise from the right.
const KEYS: [char; 4] = ['┤', '┴', '├', '┬'];

pub fn hue(team: Team, palette: &Palette) -> Hue {
    if team == Team::Wizard { palette.wizard } else { palette.bunny }
}

/// Green for plus and red for minus, or what stands for them in the theme.
pub fn sign_hue(charge: i32, palette: &Palette) -> Hue {
    match charge {
        1.. => palette.ghost,
        0 => Hue { main: palette.iron.deep, ..palette.iron },
        _ => palette.red,
    }
}

pub fn stamp(canvas: &mut Canvas, sheet: Sheet, sprite: usize, hue: Hue, palette: &Palette) {
    for (x, y, role) in sheet.marks(sprite) {
        let color = match role {
            'l' => hue.light,
            'm' => hue.main,
            'd' => hue.dark,
            'w' => WHITE,
            's' => palette.skin,
            'g' => palette.gold.main,
            _ => BLACK,
        };
        canvas.pixel(x, y, color);
    }
}

/// `number` tells it from others of the same name. With the wind on it, its card has the wind's color.
pub fn draw(canvas: &mut Canvas, piece: &Piece, number: Option<usize>, has_wind: bool, palette: &Palette) {
    let ((width, rows), hue) = (canvas.size(), hue(piece.team, palette));
    let sprites = sprites::of_size((width, rows));
    let card = if has_wind { palette.wind.dark } else { hue.deep };
    let place = |mark| sprites.layout.find(mark).unwrap_or_default();
    let (side_margin, margin) = (u16::from(width > 7), u16::from(rows > 3));
    let is_card =
        |x, y| (side_margin..width - side_margin).contains(&x) && (margin..2 * rows - margin).contains(&y);
    canvas.shade(|x, y, ground| if is_card(x, y) { card } else { ground });

    stamp(canvas, sprites.figure, piece.team as usize, hue, palette);
    for (x, row, eye) in sprites.eyes.marks(piece.team as usize) {
        canvas.glyph(x, row, eye, BLACK);
    }
    name(canvas, piece, number, if has_wind { palette.wind } else { Hue { main: card, ..hue } }, palette);
    facing(canvas, place('F'), piece.facing, palette);
    let charge = match piece.charge {
        10.. if width < 15 => "++".to_owned(),
        ..=-10 if width < 15 => "--".to_owned(),
        charge => format!("{:>2}", signed(charge.clamp(-99, 99))),
    };
    canvas.chip(place('C'), &charge, sign_hue(piece.charge, palette), palette);
    let marks: &[&str] = match (piece.is_support(), piece.auto) {
        (true, true) => &["S auto", "SA", "S"],
        (true, false) => &["support", "sup", "S"],
        (false, true) => &["auto", "A"],
        (false, false) => &[],
    };
    if let Some(marks) = first_within(marks, sprites.marks_room) {
        canvas.chip(place('S'), marks, palette.iron, palette);
    }
    if let Some(second) = sprites.layout.find('A').filter(|_| piece.is_support() && piece.auto) {
        canvas.chip(second, "A", palette.iron, palette);
    }
    for side in piece.knobs.sides() {
        knob(canvas, place(side.letter().to_ascii_uppercase()), side, palette);
    }
}

/// As much of it as fits, with the number kept.
fn name(canvas: &mut Canvas, piece: &Piece, number: Option<usize>, hue: Hue, palette: &Palette) {
    let layout = sprites::of_size(canvas.size()).layout;
    let room = layout.marks(0).filter(|(.., mark)| *mark == 'N').count();
    let (kind, number) = (piece.kind.name(), number.map_or(String::new(), |number| number.to_string()));
    let spaced = format!("{kind} {number}").trim_end().to_owned();
    let text = if spaced.len() <= room {
        format!("{spaced:^room$}")
    } else {
        // "repel" reads better than "repelle".
        kind.trim_end_matches("ler")
            .chars()
            .take(room.saturating_sub(number.len()))
            .chain(number.chars())
            .collect()
    };
    canvas.chip(layout.find('N').unwrap_or_default(), &text, hue, palette);
}

/// An arrowhead: a glyph, or where there is room a triangle of pixels.
fn facing(canvas: &mut Canvas, (left, row): (u16, u16), dir: Dir, palette: &Palette) {
    if canvas.size().1 < 7 {
        return canvas.glyph(left, row, pointer(dir), palette.text);
    }
    for (x, y, _) in Sheet(".#...\n.##..\n.###.\n.##..\n.#...").marks(0) {
        let (x, y) = (0..dir as u8).fold((x, y), |(x, y), _| (4 - y, x));
        canvas.pixel(left + x, 2 * row + y, palette.text);
    }
}

/// A brass key that sticks out of the card on one side.
pub fn knob(canvas: &mut Canvas, (x, row): (u16, u16), side: Dir, palette: &Palette) {
    let (rows, gold) = (canvas.size().1, palette.gold);
    if rows < 4 {
        return canvas.label(x, row, &KEYS[side as usize].to_string(), palette.night, gold.main);
    }
    let reach = if rows < 7 { 1 } else { 2 };
    let (top, bottom) = (2 * row, 2 * row + 1);
    // The bar of the key, and its stem.
    let (xs, ys, stem) = match side {
        Dir::Up => (x - reach..=x + reach, top..=top, [(x, bottom); 2]),
        Dir::Down => (x - reach..=x + reach, bottom..=bottom, [(x, top); 2]),
        Dir::Left => (x..=x, top - reach..=bottom + reach, [(x + 1, top), (x + 1, bottom)]),
        Dir::Right => (x..=x, top - reach..=bottom + reach, [(x - 1, top), (x - 1, bottom)]),
    };
    xs.flat_map(|x| ys.clone().map(move |y| (x, y))).for_each(|(x, y)| canvas.pixel(x, y, gold.main));
    if rows >= 7 || matches!(side, Dir::Up | Dir::Down) {
        stem.into_iter().for_each(|(x, y)| canvas.pixel(x, y, gold.main));
    } else {
        // There is no column for a stem, and two bars that meet would look like one.
        canvas.glyph(x, row, KEYS[side as usize], palette.night);
    }
}
