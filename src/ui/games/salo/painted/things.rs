//! Paints one thing on a tile: a switch, a wall, paint, the door, a crate or a player.

use super::sprites::{self, Sprite};
use crate::games::grid::Dir;
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Kind, Level, Tile};
use crate::ui::art::{BLACK, Canvas, Hue, Palette, Rgb, WHITE, length, noise, off_center, pointer};

/// How a thing is painted: square if it is red, round if it is blue.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub palette: &'a Palette,
    pub color: Color,
    pub hue: Hue,
    /// Below 100, the ground shows through it.
    pub opacity: u8,
    /// Its wiring is lit, so its key is picked out.
    pub is_lit: bool,
}

impl<'a> Brush<'a> {
    pub fn of(color: Color, palette: &'a Palette) -> Self {
        Self {
            palette,
            color,
            hue: if color == Color::Red { palette.red } else { palette.blue },
            opacity: 100,
            is_lit: false,
        }
    }

    fn pixel(&self, role: char) -> Option<Rgb> {
        let Self { palette: Palette { iron, gold, skin, .. }, hue, .. } = *self;
        if role.is_ascii_uppercase() && self.color == Color::Blue {
            return None;
        }
        Some(match role.to_ascii_lowercase() {
            'l' => hue.light,
            'm' => hue.main,
            'd' => hue.dark,
            'e' => hue.deep,
            'w' => iron.light,
            'i' => iron.main,
            'j' => iron.dark,
            'n' => iron.deep,
            'g' => gold.main,
            'b' => gold.dark,
            'c' => gold.deep,
            's' if self.opacity < 100 => hue.main.mix(hue.light, 30),
            's' => *skin,
            _ => BLACK,
        })
    }

    /// `second` chooses the sheets' second sprite, and `words` gives what stands in for a placeholder.
    fn stamp(
        &self,
        canvas: &mut Canvas,
        sprite: Sprite,
        second: bool,
        words: impl Fn(char) -> Option<String>,
    ) {
        for (x, y, role) in sprite.pixels.marks(second.into()) {
            if let Some(color) = self.pixel(role) {
                canvas.glaze(x, y, color, self.opacity);
            }
        }
        // From the right, so that a word can run over what follows it.
        let glyphs: Vec<_> = sprite.glyphs.marks(second.into()).collect();
        for (x, row, glyph) in glyphs.into_iter().rev() {
            match (words(glyph), glyph) {
                (Some(key), 'K') if self.is_lit => {
                    canvas.label(x, row, &key, self.palette.night, self.palette.gold.main)
                }
                (Some(time), 'T') if !second => canvas.text(x, row, &time, self.palette.iron.dark),
                (Some(words), _) => {
                    canvas.text(x, row, &words, self.palette.ink_on(canvas.ground(x, row), self.hue))
                }
                (None, '•' | '@') => {
                    canvas.glyph(x, row, glyph, self.palette.ink_on(canvas.ground(x, row), self.palette.iron))
                }
                (None, _) => canvas.glyph(
                    x,
                    row,
                    shaped(glyph, self.color),
                    self.palette.line_on(canvas.ground(x, row), self.hue),
                ),
            }
        }
    }
}

/// The form of a square `glyph` for a thing of this color.
fn shaped(glyph: char, color: Color) -> char {
    let round = "[]┏┓┗┛━┃■□".chars().zip("()╭╮╰╯─│●○".chars()).find(|(square, _)| *square == glyph);
    round.filter(|_| color == Color::Blue).map_or(glyph, |(_, round)| round)
}

pub fn lamp(color: Color, is_on: bool) -> char {
    shaped(if is_on { '■' } else { '□' }, color)
}

/// A switch, a wall or paint. Any other tile has nothing of its own here.
pub fn fixture(canvas: &mut Canvas, level: &Level, tile: Tile, state: u8, is_lit: bool, palette: &Palette) {
    let Some(color) = level.color_of(tile) else { return };
    let (brush, sprites, is_on) =
        (Brush { is_lit, ..Brush::of(color, palette) }, sprites::of_size(canvas.size()), state > 0);
    let (width, height) = canvas.size();
    let (sprite, count) = match tile {
        Tile::Switch(index) => match level.switches[usize::from(index)].kind {
            Kind::Lever => (sprites.lever, 0),
            Kind::Button => (sprites.button, 0),
            Kind::Timer(steps) => (sprites.timer, if is_on { state } else { steps }),
            Kind::Plate => (sprites.plate, 0),
        },
        Tile::Wall(_) => (if is_on { sprites.solid_wall } else { sprites.wall }, 0),
        _ => return paint(canvas, brush),
    };
    match tile {
        Tile::Wall(_) if is_on => solid_wall(canvas, brush),
        // It glows on the floor.
        _ if is_on => canvas.shade(|_, _, _| brush.hue.deep),
        _ => {}
    }
    let key = level.label_of(tile);
    let second = if matches!(tile, Tile::Wall(_)) { color == Color::Blue } else { is_on };
    brush.stamp(canvas, sprite, second, |placeholder| match placeholder {
        'K' => Some(key.chars().take(if height == 1 { 1 } else { 3 }).collect()),
        'N' if count >= 10 && width < 4 => Some("+".to_owned()),
        'N' => Some(count.to_string()),
        'T' => Some(format!("0:{count:02}")),
        'S' => Some(" ".repeat(key.len() - 1) + if is_on { "on" } else { "off" }),
        _ => None,
    });
}

/// Red is laid in bricks, and blue is one smooth block. Both fill their tile.
fn solid_wall(canvas: &mut Canvas, brush: Brush) {
    let (width, rows) = canvas.size();
    let (Hue { light, main, dark, .. }, bottom) = (brush.hue, 2 * rows - 1);
    canvas.shade(|x, y, ground| match brush.color {
        _ if rows <= 4 => main,
        Color::Red if y == bottom => dark,
        // The courses that the key is written on have no joints.
        Color::Red if y / 2 == (rows - 1) / 2 && x > 1 && x + 2 < width => main,
        Color::Red if (x + 2 * (y / 2)) % 4 == 3 => dark,
        Color::Red if y % 2 == 1 => main.mix(dark, 35),
        Color::Red => main,
        Color::Blue if (x == 0 || x + 1 == width) && (y == 0 || y == bottom) => ground,
        Color::Blue if y == bottom => dark,
        Color::Blue if y == 0 || x == 0 => light,
        Color::Blue => main,
    });
}

/// A puddle, which is square if it is red and round if it is blue.
fn paint(canvas: &mut Canvas, brush: Brush) {
    let (width, rows) = canvas.size();
    let Hue { light, main, dark, deep } = brush.hue;
    let offset = |part: u16, parts: u16| 2.0 * off_center(part, parts).abs();
    canvas.shade(|x, y, ground| {
        let (across, down) = (offset(x, width), offset(y, 2 * rows));
        let distance = if brush.color == Color::Red { across.max(down) } else { length(across, down) };
        let raggedness = if rows > 3 { f32::from(noise(x, y)) / 500.0 } else { 0.0 };
        match distance + raggedness {
            _ if rows < 3 => deep,
            ..0.9 if rows > 3 && noise(y, x) < 6 => main,
            ..0.9 => dark,
            ..1.05 => deep,
            _ => ground,
        }
    });
    let [open, close] = brush.color.brackets();
    let ripple = format!("{open}~~{close}");
    match rows {
        1 => canvas.text(0, 0, &ripple, main),
        2 => {
            canvas.text(0, 0, "~~~~", main);
            canvas.text(0, 1, &ripple, main);
        }
        _ => canvas.label((width - 5) / 2, rows / 2, "paint", light, dark),
    }
}

/// A switch as the door shows it. `None` is one that fog hides.
pub type Lamp = Option<(char, Color, bool)>;

pub fn door(canvas: &mut Canvas, is_ready: bool, lamps: &[Lamp], palette: &Palette) {
    let (sprite, (width, rows)) = (sprites::of_size(canvas.size()).door, canvas.size());
    let brush = Brush { hue: palette.gold, ..Brush::of(Color::Red, palette) };
    brush.stamp(canvas, sprite, is_ready, |placeholder| (placeholder == 'P').then(String::new));
    let Some((edge, row)) = sprite.glyphs.find('P') else { return };
    let (count, ground) = (lamps.len() as u16, palette.gold.deep);
    if count + 2 > width {
        canvas.label(0, row, &" ".repeat(width.into()), ground, ground);
    }
    if count > width {
        let lit = lamps.iter().flatten().filter(|(.., is_on)| *is_on).count();
        let tally = format!("{lit}/{count}");
        let tally = if tally.len() > width.into() { format!("-{}", lamps.len() - lit) } else { tally };
        return canvas.label((width - tally.len() as u16) / 2, row, &tally, palette.text, ground);
    }
    let stride = if 2 * count <= width - 2 * edge && rows > 3 { 2 } else { 1 };
    let first = (width - (stride * count).saturating_sub(stride - 1)) / 2;
    for (switch, x) in lamps.iter().zip((first..).step_by(stride.into())) {
        let Some((key, color, is_on)) = *switch else {
            canvas.label(x, row, "?", palette.iron.main, ground);
            continue;
        };
        let hue = Brush::of(color, palette).hue;
        let (ink, ground) = if is_on { (hue.light, hue.dark) } else { (hue.main, ground) };
        canvas.label(x, row, &lamp(color, is_on).to_string(), ink, ground);
        if rows > 4 {
            canvas.glyph(x, row + 1, key, palette.text);
        }
    }
}

/// Light comes through a gap that widens from the middle until it is `percent` of the door.
pub fn doorway(canvas: &mut Canvas, percent: u8, palette: &Palette) {
    let (width, rows) = canvas.size();
    let frame = if rows > 4 { 2 } else { 1 };
    let reach = (u16::from(percent) * (width / 2).saturating_sub(frame)).div_ceil(100).max(1);
    for x in (width / 2).saturating_sub(reach)..width.div_ceil(2) + reach {
        for y in (if rows > 2 { frame } else { 0 })..2 * rows {
            canvas.pixel(x, y, WHITE.mix(palette.gold.light, (50 * y / rows) as u8));
        }
    }
}

/// One of each color is half of each.
pub fn crates(canvas: &mut Canvas, pile: Pile, palette: &Palette) {
    let mut right = canvas.clone();
    one_crate(canvas, Brush::of(if pile.red { Color::Red } else { Color::Blue }, palette));
    if pile.red && pile.blue {
        one_crate(&mut right, Brush::of(Color::Blue, palette));
        let (width, rows) = canvas.size();
        canvas.take_from(&right, |x, _| 2 * x >= width);
        canvas.label((width - 1) / 2, (rows - 1) / 2, "&", palette.text, palette.night);
    }
}

pub fn one_crate(canvas: &mut Canvas, brush: Brush) {
    brush.stamp(canvas, sprites::of_size(canvas.size()).crate_, false, |_| None);
}

pub fn player(canvas: &mut Canvas, brush: Brush, facing: Option<Dir>) {
    let sprite = sprites::of_size(canvas.size()).player;
    let own_place = facing
        .map(|dir| dir.letter().to_ascii_uppercase())
        .filter(|mark| sprite.glyphs.find(*mark).is_some());
    brush.stamp(canvas, sprite, false, |mark| {
        let arrow = facing.filter(|_| mark == own_place.unwrap_or('F')).map(pointer);
        "UDLRF".contains(mark).then(|| String::from_iter(arrow))
    });
}
