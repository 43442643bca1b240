//! Every painted color, named by its role.

use ratatui::style::Style;

use super::color::{BLACK, Depth, Rgb, WHITE};
use crate::settings::ThemeName;

/// How boards are painted in this terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Painting {
    pub theme: ThemeName,
    pub depth: Depth,
}

/// Where a board is. Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scenery {
    pub world: usize,
    pub side: u8,
}

/// One color, from its highlight down to the glow that it throws on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hue {
    pub light: Rgb,
    pub main: Rgb,
    pub dark: Rgb,
    pub deep: Rgb,
}

/// Each shade in true color, and then among the 256, which have few dark ones and must be picked by eye.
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

/// The rock of each world, in true color and among the 256. None is red or blue, which have a meaning.
const STONES: [[u32; 2]; 8] = [
    [0x5a5478, 0x5f5f87], // slate
    [0x4a664c, 0x5f875f], // moss
    [0x6a4e6c, 0x875f87], // heather
    [0x74684a, 0x87875f], // sandstone
    [0x38666a, 0x005f5f], // sea
    [0x5c5e66, 0x626262], // granite
    [0x6c5650, 0x875f5f], // clay
    [0x5c7478, 0x5f8787], // frost
];

/// How many stones further on each side takes its tint from.
const SIDE_TINTS: [usize; 4] = [0, 1, 3, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub depth: Depth,
    /// Around the board, and where nothing has been seen.
    pub night: Rgb,
    pub floor: Rgb,
    /// The floor where the light is brightest.
    pub lit_floor: Rgb,
    /// The light itself, where it catches the rock.
    pub torch: Rgb,
    pub rock: Rgb,
    /// The upright face of the rock.
    pub cliff: Rgb,
    /// The two kinds of square on a Windup board.
    pub table: [Rgb; 2],
    pub text: Rgb,
    pub red: Hue,
    pub blue: Hue,
    /// The door, knobs, and what has been earned.
    pub gold: Hue,
    /// The slot, and all that a load would do.
    pub ghost: Hue,
    pub iron: Hue,
    pub hint: Hue,
    pub bunny: Hue,
    pub wizard: Hue,
    pub wind: Hue,
    pub skin: Rgb,
}

impl Palette {
    pub fn new(Painting { theme, depth }: Painting, scenery: Scenery) -> Self {
        let column = usize::from(depth == Depth::Indexed);
        let hue = |shades: Shades| {
            let [light, main, dark, deep] = shades[column].map(Rgb::hex);
            Hue { light, main, dark, deep }
        };
        let stone = |further: usize| Rgb::hex(STONES[(scenery.world + further) % STONES.len()][column]);
        let tint = stone(SIDE_TINTS[usize::from(scenery.side) % SIDE_TINTS.len()]);
        let standard = Self {
            depth,
            night: Rgb::hex(0x121212),
            floor: Rgb::hex(0x1c1c1c),
            lit_floor: Rgb::hex(0x3a3a3a),
            torch: Rgb::hex(0x9e9e9e),
            rock: tint,
            cliff: Rgb::hex(0x3a3a3a),
            table: [0x3a3a3a, 0x303030].map(Rgb::hex),
            text: Rgb::hex(0xeeeeee),
            red: hue(RED),
            blue: hue(BLUE),
            gold: hue(GOLD),
            ghost: hue(MINT),
            iron: hue(SILVER),
            hint: hue(PINK),
            bunny: hue(PINK),
            wizard: hue(VIOLET),
            wind: hue(CYAN),
            skin: Rgb::hex(0xffd7af),
        };
        let standard =
            if depth == Depth::True { standard.of_stone(stone(0).mix(tint, 75)) } else { standard };
        match theme {
            ThemeName::Standard | ThemeName::Mono => standard,
            // Orange and blue stay apart under every common color deficiency, and white from both.
            ThemeName::ColorBlind => Self {
                red: hue(ORANGE),
                bunny: hue(ORANGE),
                wizard: hue(BLUE),
                ghost: Hue { main: WHITE, ..standard.iron },
                ..standard
            },
            ThemeName::HighContrast => standard.starker(),
        }
    }

    /// For words on a painted ground.
    pub fn style(&self, ink: Rgb, ground: Rgb) -> Style {
        let ink = self.depth.legible('a', ink, ground);
        Style::new().fg(self.depth.color(ink)).bg(self.depth.color(ground))
    }

    /// For the words of a thing of this hue.
    pub fn ink_on(&self, ground: Rgb, hue: Hue) -> Rgb {
        if ground.is_light() { self.night } else { hue.light }
    }

    /// For its lines.
    pub fn line_on(&self, ground: Rgb, hue: Hue) -> Rgb {
        if ground.is_light() { hue.deep } else { hue.main }
    }

    /// With the colors that follow from the rock's, which only true color can tell apart.
    fn of_stone(self, rock: Rgb) -> Self {
        let (floor, torch) = (rock.mix(Rgb::hex(0x0c0c12), 80), Rgb::hex(0xffdcae));
        Self {
            night: rock.mix(Rgb::hex(0x060608), 90),
            floor,
            lit_floor: floor.mix(torch, 18),
            rock,
            torch,
            cliff: rock.mix(BLACK, 42),
            table: [38, 48].map(|percent| rock.mix(BLACK, percent)),
            ..self
        }
    }

    /// A black floor under an even light, pale rock, and lighter things.
    fn starker(self) -> Self {
        let lighter = |hue: Hue| Hue { main: hue.main.mix(hue.light, 30), ..hue };
        let rock = self.rock.mix(WHITE, 35);
        Self {
            night: BLACK,
            floor: BLACK,
            lit_floor: BLACK,
            rock,
            cliff: self.rock,
            table: [0x303030, 0x1c1c1c].map(Rgb::hex),
            text: WHITE,
            red: lighter(self.red),
            blue: lighter(self.blue),
            wizard: lighter(self.wizard),
            ..self
        }
    }
}
