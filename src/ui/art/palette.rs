//! Every color of a painted board, named by its role.
//!
//! A [`Palette`] depends on the player's theme, on the terminal's color depth, and on which world and side the board
//! is in. Most colors are listed twice: the 256-color set has so few dark colors that the nearest match to a true
//! color looks wrong, so its colors are picked separately.

use ratatui::style::Style;

use super::color::{BLACK, ColorDepth, Rgb, WHITE};
use crate::games::grid::Pos;
use crate::settings::ThemeName;

/// The theme and the color depth that boards are painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaintOptions {
    pub theme: ThemeName,
    pub depth: ColorDepth,
}

/// The world and the side that a board is in, which decide the color of its rock. Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scenery {
    pub world: usize,
    pub side: u8,
}

/// The four shades of one color, from the lightest to the darkest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hue {
    /// The highlight.
    pub light: Rgb,
    pub main: Rgb,
    /// The shadow.
    pub dark: Rgb,
    /// The glow that a thing of this color casts on the floor.
    pub deep: Rgb,
}

/// The shades of a [`Hue`], lightest first: one set for true color, and then one for 256 colors.
type Shades = [[u32; 4]; 2];

const RED: Shades = [[0xffb0a0, 0xf8584e, 0xa02c30, 0x4c1c22], [0xffafaf, 0xff5f5f, 0xaf0000, 0x5f0000]];
const ORANGE: Shades = [[0xffd2a0, 0xff8a1e, 0xa04c08, 0x4c280e], [0xffd7af, 0xff8700, 0xaf5f00, 0x5f0000]];
const BLUE: Shades = [[0xb4e0ff, 0x54a8ff, 0x2460b0, 0x16305a], [0xafd7ff, 0x5fafff, 0x005faf, 0x00005f]];
const GOLD: Shades = [[0xfff4b8, 0xffcf4a, 0x94601c, 0x44301a], [0xffffaf, 0xffd75f, 0x875f00, 0x3a3a3a]];
const MINT: Shades = [[0xd8fff0, 0x7cf0c0, 0x2c8468, 0x183c34], [0xd7ffd7, 0x87ffd7, 0x00875f, 0x005f5f]];
const SILVER: Shades = [[0xffffff, 0xc4c8d4, 0x70748a, 0x3c3e4c], [0xffffff, 0xc6c6c6, 0x767676, 0x444444]];
const PINK: Shades = [[0xffd8f8, 0xff7ae0, 0xa83c94, 0x50204c], [0xffd7ff, 0xff87d7, 0xaf0087, 0x5f005f]];
const VIOLET: Shades = [[0xe0d0ff, 0xa888ff, 0x5c3cc0, 0x2a2060], [0xd7d7ff, 0xaf87ff, 0x5f00d7, 0x00005f]];
const CYAN: Shades = [[0xe0ffff, 0x60e8f0, 0x1c8c9c, 0x14444e], [0xd7ffff, 0x5fffff, 0x008787, 0x005f5f]];

/// The color of each world's rock, for true color and then for 256 colors.
/// No rock is red or blue, because those colors have a meaning in the rules.
const STONES: [[u32; 2]; 8] = [
    [0x665ca8, 0x5f5f87], // slate
    [0x506c2c, 0x5f875f], // moss
    [0x84509c, 0x875f87], // heather
    [0x846230, 0x87875f], // sandstone
    [0x904c74, 0x875f5f], // wine
    [0x54648c, 0x626262], // granite
    [0x905838, 0xaf875f], // clay
    [0x386c8c, 0x5f8787], // frost
];

/// The darkness behind every screen, for true color and then for 256 colors.
const NIGHT: [u32; 2] = [0x0c0b10, 0x080808];

/// Each side of a room borrows another world's rock color, so that sides can be told apart.
/// These are the offsets into [`STONES`] from the room's own world.
const SIDE_STONE_OFFSETS: [usize; 4] = [0, 1, 3, 6];

/// The colors that one board is painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub depth: ColorDepth,
    /// The darkness behind every screen.
    pub night: Rgb,
    /// The color of the world, of which its floor and its rock are dark shades.
    pub stone: Rgb,
    /// The two colors of the checkered floor.
    pub floor: [Rgb; 2],
    pub rock: Rgb,
    pub text: Rgb,
    /// Text that should not draw the eye.
    pub quiet_text: Rgb,
    pub red: Hue,
    pub blue: Hue,
    /// The color of the door, of knobs and of medals.
    pub gold: Hue,
    /// The color of a saved position, and of the preview of what loading it would change.
    pub ghost: Hue,
    /// The color of a load that would fail, and of warnings.
    pub failure: Hue,
    pub iron: Hue,
    pub hint: Hue,
    pub bunny: Hue,
    pub wizard: Hue,
    pub wind: Hue,
    pub skin: Rgb,
}

impl Palette {
    pub fn new(PaintOptions { theme, depth }: PaintOptions, scenery: Scenery) -> Self {
        let standard = Self::standard(depth, scenery);
        match theme {
            ThemeName::Standard | ThemeName::Mono => standard,
            ThemeName::ColorBlind => standard.for_color_blindness(),
            ThemeName::HighContrast => standard.with_high_contrast(),
        }
    }

    /// Returns the color of the floor in a cell. It is checkered, so that cells can be counted.
    pub fn floor_at(&self, at: Pos) -> Rgb {
        self.floor[usize::from((at.x ^ at.y) & 1)]
    }

    /// Returns a style for text on `background`, with `ink` adjusted if it would be hard to read there.
    pub fn text_style(&self, ink: Rgb, background: Rgb) -> Style {
        let any_letter = 'a';
        let ink = self.depth.legible_ink(any_letter, ink, background);
        Style::new().fg(self.depth.terminal_color(ink)).bg(self.depth.terminal_color(background))
    }

    /// Returns the ink for text that belongs to a thing of `hue`, and is written on `background`.
    pub fn text_ink_on(&self, background: Rgb, hue: Hue) -> Rgb {
        if background.is_light() { self.night } else { hue.light }
    }

    /// Returns the palette for a picture of what a load would do. Its ground has the color of the ghost, or of failure.
    pub fn for_preview(self, would_fail: bool) -> Self {
        let stone = if would_fail { self.failure.dark } else { self.ghost.dark };
        match self.depth {
            ColorDepth::Indexed => Self { stone, ..self },
            ColorDepth::TrueColor => self.tinted_by(stone.mix(self.night, 15)),
        }
    }

    fn standard(depth: ColorDepth, scenery: Scenery) -> Self {
        let hue = |shades| Hue::new(shades, depth);
        let stone = |world: usize| Rgb::from_hex(for_depth(STONES[world % STONES.len()], depth));
        let side_offset = SIDE_STONE_OFFSETS[usize::from(scenery.side) % SIDE_STONE_OFFSETS.len()];
        let world_stone = stone(scenery.world);
        let side_stone = stone(scenery.world + side_offset);

        let palette = Self {
            depth,
            night: Rgb::from_hex(for_depth(NIGHT, depth)),
            stone: side_stone,
            floor: [0x303030, 0x3a3a3a].map(Rgb::from_hex),
            rock: Rgb::from_hex(0x1c1c1c),
            text: Rgb::from_hex(0xeeeeee),
            quiet_text: Rgb::from_hex(for_depth([0x9c9ab0, 0x9e9e9e], depth)),
            failure: hue(ORANGE),
            red: hue(RED),
            blue: hue(BLUE),
            gold: hue(GOLD),
            ghost: hue(MINT),
            iron: hue(SILVER),
            hint: hue(PINK),
            bunny: hue(PINK),
            wizard: hue(VIOLET),
            wind: hue(CYAN),
            skin: Rgb::from_hex(0xffd7af),
        };
        match depth {
            ColorDepth::Indexed => palette,
            ColorDepth::TrueColor => palette.tinted_by(world_stone.mix(side_stone, 75)),
        }
    }

    /// Replaces the neutral grays with shades of `stone`. Only true color has enough dark colors for this.
    fn tinted_by(self, stone: Rgb) -> Self {
        let shade = |percent| stone.mix(self.night, percent);
        Self { stone, floor: [shade(47), shade(39)], rock: shade(70), ..self }
    }

    /// Uses orange, blue and white, which can be told apart with every common color deficiency.
    fn for_color_blindness(self) -> Self {
        let orange = Hue::new(ORANGE, self.depth);
        Self {
            red: orange,
            bunny: orange,
            wizard: self.blue,
            ghost: Hue { main: WHITE, ..self.iron },
            failure: self.hint,
            ..self
        }
    }

    /// Makes the floor black, and lightens the rock and the darker hues.
    fn with_high_contrast(self) -> Self {
        let lighter = |hue: Hue| Hue { main: hue.main.mix(hue.light, 30), ..hue };
        Self {
            night: BLACK,
            floor: [BLACK, Rgb::from_hex(0x1c1c1c)],
            rock: self.stone.mix(WHITE, 35),
            text: WHITE,
            quiet_text: WHITE,
            red: lighter(self.red),
            blue: lighter(self.blue),
            wizard: lighter(self.wizard),
            ..self
        }
    }
}

impl Hue {
    fn new(shades: Shades, depth: ColorDepth) -> Self {
        let [light, main, dark, deep] = for_depth(shades, depth).map(Rgb::from_hex);
        Self { light, main, dark, deep }
    }
}

/// Picks the entry of a color table that suits `depth`.
fn for_depth<T>([true_color, indexed]: [T; 2], depth: ColorDepth) -> T {
    match depth {
        ColorDepth::TrueColor => true_color,
        ColorDepth::Indexed => indexed,
    }
}
