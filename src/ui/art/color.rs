//! Colors. They are chosen and mixed in full, and reduced to what the terminal has only at the end.

use ratatui::style::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const BLACK: Rgb = Rgb(0, 0, 0);
pub const WHITE: Rgb = Rgb(255, 255, 255);

/// The least contrast for a line or a shape, and for a letter or a digit, as WCAG counts it.
const SHAPE_CONTRAST: f32 = 3.0;
const TEXT_CONTRAST: f32 = 4.5;

/// What each of red, green and blue can be among the 256 colors.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The light that each value of an sRGB channel gives. `powf` would cost every start the loading of the math library.
const LINEAR: [f32; 256] = {
    let (mut table, mut channel) = ([0.0; 256], 0);
    while channel < 256 {
        let value = channel as f32 / 255.0;
        table[channel] = if value <= 0.04045 { value / 12.92 } else { to_the_2_4((value + 0.055) / 1.055) };
        channel += 1;
    }
    table
};

/// It is the square times the fifth root of the square, which Newton's method finds.
const fn to_the_2_4(value: f32) -> f32 {
    let (square, mut root, mut rounds) = (value * value, 1.0, 20);
    while rounds > 0 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        rounds -= 1;
    }
    square * root
}

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        Self((code >> 16) as u8, (code >> 8) as u8, code as u8)
    }

    /// `percent` of the way to `other`.
    pub fn mix(self, other: Self, percent: u8) -> Self {
        let share = u16::from(percent.min(100));
        let channel = |from, to| ((u16::from(from) * (100 - share) + u16::from(to) * share + 50) / 100) as u8;
        Self(channel(self.0, other.0), channel(self.1, other.1), channel(self.2, other.2))
    }

    /// Whether dark ink is read better on it than light.
    pub fn is_light(self) -> bool {
        self.luminance() > 0.179
    }

    fn luminance(self) -> f32 {
        let linear = |channel: u8| LINEAR[usize::from(channel)];
        0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2)
    }

    /// From 1 for the same color to 21 for black on white.
    pub fn contrast(self, other: Self) -> f32 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    fn distance(self, other: Self) -> u32 {
        let square = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
        square(self.0, other.0) + square(self.1, other.1) + square(self.2, other.2)
    }

    /// The nearest of the 240 colors that are the same in every terminal, and its number.
    fn indexed(self) -> (u8, Self) {
        let step = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        let [red, green, blue] = [self.0, self.1, self.2].map(step);
        let level = |step: u8| CUBE[usize::from(step)];
        let colored = Self(level(red), level(green), level(blue));
        let mean = (u16::from(self.0) + u16::from(self.1) + u16::from(self.2)) / 3;
        let gray_step = (mean.saturating_sub(3) / 10).min(23) as u8;
        let gray = Self(8 + 10 * gray_step, 8 + 10 * gray_step, 8 + 10 * gray_step);
        if self.distance(gray) < self.distance(colored) {
            (232 + gray_step, gray)
        } else {
            (16 + 36 * red + 6 * green + blue, colored)
        }
    }
}

/// How many colors a terminal has, if it has enough for painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Indexed,
    True,
}

impl Depth {
    pub fn color(self, color: Rgb) -> Color {
        match self {
            Self::Indexed => Color::Indexed(color.indexed().0),
            Self::True => Color::Rgb(color.0, color.1, color.2),
        }
    }

    /// What the player sees for `color`.
    pub fn shown(self, color: Rgb) -> Rgb {
        if self == Self::Indexed { color.indexed().1 } else { color }
    }

    /// `ink`, made as much lighter or darker as it takes for `glyph` to be read on `ground`.
    pub fn legible(self, glyph: char, ink: Rgb, ground: Rgb) -> Rgb {
        let least = if glyph.is_alphanumeric() { TEXT_CONTRAST } else { SHAPE_CONTRAST };
        let ground = self.shown(ground);
        let is_legible = |ink: &Rgb| self.shown(*ink).contrast(ground) >= least;
        if is_legible(&ink) {
            return ink;
        }
        // One of the two always has a contrast of 4.58 or more.
        let extreme = if ground.is_light() { BLACK } else { WHITE };
        [15, 30, 50, 75]
            .into_iter()
            .map(|percent| ink.mix(extreme, percent))
            .find(is_legible)
            .unwrap_or(extreme)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_are_reduced_and_compared_as_the_standards_say() {
        let known = [
            (0x000000, 16),
            (0xff0000, 196),
            (0x5f87af, 67),
            (0x303030, 236),
            (0x5a6288, 60),
            (0xffffff, 231),
        ];
        for (code, index) in known {
            assert_eq!(Depth::Indexed.color(Rgb::hex(code)), Color::Indexed(index), "{code:06x}");
        }
        assert_eq!(format!("{:.2}", Rgb::hex(0x767676).contrast(WHITE)), "4.54");
        assert_eq!(format!("{:.2}", Rgb::hex(0x0000ff).contrast(Rgb::hex(0x202020))), "1.90");
        assert_eq!(format!("{:.2}", BLACK.contrast(WHITE)), "21.00");
    }
}
