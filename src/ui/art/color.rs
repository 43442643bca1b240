//! Mixing colors, measuring their contrast, and reducing them to what the terminal can show.
//!
//! All art is chosen and mixed in 24-bit [`Rgb`]. Only as a cell goes to the screen does [`ColorDepth`] turn its colors
//! into the terminal's.

use ratatui::style::Color;

/// An sRGB color: red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const BLACK: Rgb = Rgb(0, 0, 0);
pub const WHITE: Rgb = Rgb(255, 255, 255);

/// The contrast ratio that the WCAG accessibility guidelines ask of a line or a shape.
const MIN_SHAPE_CONTRAST: f32 = 3.0;
/// The contrast ratio that they ask of a letter or a digit.
const MIN_TEXT_CONTRAST: f32 = 4.5;

/// The luminance that contrasts equally with black and with white. The ratio with each is 4.58.
const MIDDLE_LUMINANCE: f32 = 0.179;

impl Rgb {
    /// Makes a color from a number such as `0xff8700`.
    pub const fn from_hex(code: u32) -> Self {
        Self((code >> 16) as u8, (code >> 8) as u8, code as u8)
    }

    /// Returns the color that is `percent` of the way from this one to `other`.
    pub fn mix(self, other: Self, percent: u8) -> Self {
        let weight = u16::from(percent.min(100));
        let channel =
            |from, to| ((u16::from(from) * (100 - weight) + u16::from(to) * weight + 50) / 100) as u8;
        Self(channel(self.0, other.0), channel(self.1, other.1), channel(self.2, other.2))
    }

    /// Returns whether dark text is easier to read on this color than light text.
    pub fn is_light(self) -> bool {
        self.luminance() > MIDDLE_LUMINANCE
    }

    /// Returns the WCAG contrast ratio, which runs from 1 for equal colors to 21 for black on white.
    pub fn contrast(self, other: Self) -> f32 {
        let a = self.luminance() + 0.05;
        let b = other.luminance() + 0.05;
        a.max(b) / a.min(b)
    }

    /// Returns the WCAG relative luminance, which runs from 0 for black to 1 for white.
    fn luminance(self) -> f32 {
        let linear = |channel: u8| SRGB_TO_LINEAR[usize::from(channel)];
        0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2)
    }

    fn squared_distance(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        square(self.0, other.0) + square(self.1, other.1) + square(self.2, other.2)
    }
}

/// How many colors a terminal has, given that it has enough for painted boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorDepth {
    /// 256 numbered colors.
    Indexed,
    /// 24-bit "true color".
    TrueColor,
}

impl ColorDepth {
    /// Converts `color` to the nearest one that the terminal has.
    pub fn terminal_color(self, color: Rgb) -> Color {
        match self {
            Self::Indexed => Color::Indexed(IndexedColor::nearest(color).index),
            Self::TrueColor => Color::Rgb(color.0, color.1, color.2),
        }
    }

    /// Returns the color that the player really sees when `color` is drawn.
    pub fn quantize(self, color: Rgb) -> Rgb {
        match self {
            Self::Indexed => IndexedColor::nearest(color).rgb,
            Self::TrueColor => color,
        }
    }

    /// Returns `ink`, lightened or darkened as far as is needed for `glyph` to be read on `background`.
    pub fn legible_ink(self, glyph: char, ink: Rgb, background: Rgb) -> Rgb {
        let min_contrast = if glyph.is_alphanumeric() { MIN_TEXT_CONTRAST } else { MIN_SHAPE_CONTRAST };
        let background = self.quantize(background);
        let is_legible = |ink: Rgb| self.quantize(ink).contrast(background) >= min_contrast;
        if is_legible(ink) {
            return ink;
        }

        let extreme = if background.is_light() { BLACK } else { WHITE };
        for percent in [15, 30, 50, 75] {
            let adjusted = ink.mix(extreme, percent);
            if is_legible(adjusted) {
                return adjusted;
            }
        }
        // The better of black and white has a contrast of at least 4.58 on any background.
        extreme
    }
}

/// One of the 240 numbered colors that are the same in every terminal. Numbers 0 to 15 depend on the terminal's theme.
struct IndexedColor {
    index: u8,
    rgb: Rgb,
}

impl IndexedColor {
    fn nearest(color: Rgb) -> Self {
        let gray = Self::nearest_gray(color);
        let in_cube = Self::nearest_in_cube(color);
        if color.squared_distance(gray.rgb) < color.squared_distance(in_cube.rgb) { gray } else { in_cube }
    }

    /// Numbers 16 to 231 are a cube, with six levels for each of red, green and blue.
    fn nearest_in_cube(color: Rgb) -> Self {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

        let nearest_step = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        let [red, green, blue] = [color.0, color.1, color.2].map(nearest_step);
        let level = |step: u8| LEVELS[usize::from(step)];
        Self { index: 16 + 36 * red + 6 * green + blue, rgb: Rgb(level(red), level(green), level(blue)) }
    }

    /// Numbers 232 to 255 are grays, whose levels go from 8 to 238 in steps of 10.
    fn nearest_gray(color: Rgb) -> Self {
        let mean = (u16::from(color.0) + u16::from(color.1) + u16::from(color.2)) / 3;
        let step = (mean.saturating_sub(3) / 10).min(23) as u8;
        let level = 8 + 10 * step;
        Self { index: 232 + step, rgb: Rgb(level, level, level) }
    }
}

/// The linear light, from 0 to 1, that each value of an sRGB channel stands for.
///
/// The table is built at compile time, because calling `powf` would make the program load the math library at
/// every start.
const SRGB_TO_LINEAR: [f32; 256] = {
    let mut table = [0.0; 256];
    let mut channel = 0;
    while channel < 256 {
        let value = channel as f32 / 255.0;
        table[channel] = if value <= 0.04045 { value / 12.92 } else { pow_2_4((value + 0.055) / 1.055) };
        channel += 1;
    }
    table
};

/// Raises `value` to the power 2.4, which is its square times the fifth root of its square.
const fn pow_2_4(value: f32) -> f32 {
    let square = value * value;

    // Newton's method finds the fifth root.
    let mut root = 1.0;
    let mut rounds = 20;
    while rounds > 0 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        rounds -= 1;
    }
    square * root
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
            assert_eq!(
                ColorDepth::Indexed.terminal_color(Rgb::from_hex(code)),
                Color::Indexed(index),
                "{code:06x}"
            );
        }
        assert_eq!(format!("{:.2}", Rgb::from_hex(0x767676).contrast(WHITE)), "4.54");
        assert_eq!(format!("{:.2}", Rgb::from_hex(0x0000ff).contrast(Rgb::from_hex(0x202020))), "1.90");
        assert_eq!(format!("{:.2}", BLACK.contrast(WHITE)), "21.00");
    }
}
