//! The art of a Windup board, for each size of tile.
//!
//! The art is written as text, in which `.` is transparent. In a sheet of pixels, a letter is a color (see
//! [`draw_sprite`]). In a sheet of glyphs, each character is drawn as it is. In a layout, a letter says where
//! something goes (see [`Anchor`]).

use crate::games::grid::Dir;
use crate::ui::art::{BLACK, Canvas, Hue, Palette, Size, SpriteSheet, WHITE};

/// The sizes of tile that can be painted, as columns and rows.
pub const TILE_SIZES: [Size; 7] = [(9, 2), (7, 3), (9, 3), (9, 4), (11, 5), (15, 7), (19, 9)];

/// The art for one size of tile.
pub struct Sprites {
    /// The pixels of a wizard and of a bunny, side by side.
    pub figure: SpriteSheet,
    /// The glyphs for the faces of figures that are too small to have eyes of pixels.
    pub eyes: SpriteSheet,
    layout: SpriteSheet,
    /// How many columns are free at [`Anchor::Marks`].
    pub marks_width: u16,
    /// How many columns are free at [`Anchor::Tag`].
    pub tag_width: u16,
    /// The pixels of the wind, in a cell that has no piece.
    pub wind: SpriteSheet,
    /// The glyphs that are drawn over the wind.
    pub wind_glyphs: SpriteSheet,
}

/// A place in a tile's layout.
#[derive(Clone, Copy)]
pub enum Anchor {
    /// `U`, `D`, `L` and `R`: the piece's knob on that side.
    Knob(Dir),
    /// `F`: the arrowhead that shows which way the piece faces.
    Facing,
    /// `C`: the piece's charge.
    Charge,
    /// A run of `N`: the piece's kind and number.
    Name,
    /// `S`: the support and auto marks.
    Marks,
    /// `A`: the auto mark, in a layout where the two marks do not fit together.
    SecondMark,
    /// `K`: the sign of a loose knob that is hidden under the piece or the wind.
    LooseKnob,
    /// `W`: the tag that says that the wind is here, or that a blow would bring it here.
    Tag,
}

impl Anchor {
    fn letter(self) -> char {
        match self {
            Self::Knob(side) => side.letter().to_ascii_uppercase(),
            Self::Facing => 'F',
            Self::Charge => 'C',
            Self::Name => 'N',
            Self::Marks => 'S',
            Self::SecondMark => 'A',
            Self::LooseKnob => 'K',
            Self::Tag => 'W',
        }
    }
}

impl Sprites {
    pub fn for_size(size: Size) -> &'static Self {
        match size {
            (_, 0..=2) => &FLAT,
            (0..=7, _) => &NARROW,
            (_, 3) => &SMALL,
            (_, 4) => &MEDIUM,
            (_, 5 | 6) => &ROOMY,
            (_, 7 | 8) => &LARGE,
            _ => &LARGEST,
        }
    }

    /// Returns the column and row of an anchor, or `None` if this layout does not have it.
    pub fn find(&self, anchor: Anchor) -> Option<(u16, u16)> {
        self.layout.find(anchor.letter())
    }

    /// Returns the column and row of an anchor that every layout has, which is any but [`Anchor::SecondMark`].
    pub fn position(&self, anchor: Anchor) -> (u16, u16) {
        self.find(anchor).unwrap_or_default()
    }

    /// Returns how many columns are free at [`Anchor::Name`].
    pub fn name_width(&self) -> usize {
        self.layout.marks(0).filter(|(.., letter)| *letter == Anchor::Name.letter()).count()
    }
}

/// Draws the sprite with this index in a sheet of pixels.
///
/// The letters `l`, `m` and `d` are the light, main and dark shades of `hue`. The others are fixed colors: `w` is
/// white, `s` is skin, `g` is gold, and `k` is black.
pub fn draw_sprite(canvas: &mut Canvas, sheet: SpriteSheet, index: usize, hue: Hue, palette: &Palette) {
    for (x, y, letter) in sheet.marks(index) {
        let color = match letter {
            'l' => hue.light,
            'm' => hue.main,
            'd' => hue.dark,
            'w' => WHITE,
            's' => palette.skin,
            'g' => palette.gold.main,
            _ => BLACK,
        };
        canvas.set_pixel(x, y, color);
    }
}

/// The figures for every tile of four rows or fewer.
#[rustfmt::skip]
const SMALL_FIGURE: SpriteSheet = SpriteSheet("
    ..m. .w.w
    .mmm .m.m
    .sss .www
    .sss .www");
const SMALL_EYES: SpriteSheet = SpriteSheet("....\n.•.•");

#[rustfmt::skip]
const FLAT: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: SpriteSheet("
        W.S.UFC.A
        L.K.DNNNR"),
    marks_width: 1,
    tag_width: 1,
    wind: SpriteSheet("
        ..lllll..
        .lllllll.
        .mmmmmmm.
        ..mmmmm.."),
    wind_glyphs: SpriteSheet("
        ...•.•...
        ≈..you..≈"),
};

#[rustfmt::skip]
const NARROW: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: SpriteSheet("
        K...UC.
        L...FWR
        NNNNDS."),
    marks_width: 2,
    tag_width: 1,
    wind: SpriteSheet("
        .......
        ..lll..
        .lllll.
        .lllll.
        .mmmmm.
        ..mmm.."),
    wind_glyphs: SpriteSheet("
        .......
        ≈.•.•.≈
        ..you.."),
};

#[rustfmt::skip]
const SMALL: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: SpriteSheet("
        W...U.S..
        L....FC.R
        NNNND..K."),
    marks_width: 3,
    tag_width: 1,
    wind: SpriteSheet("
        .........
        ...lll...
        .lllllll.
        .lllllll.
        .mmmmmmm.
        ..mmmmm.."),
    wind_glyphs: SpriteSheet("
        .........
        ≈..•.•..≈
        ...you..."),
};

#[rustfmt::skip]
const MEDIUM: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: SpriteSheet("
        ....U.S..
        L....FC.R
        .NNNNNNN.
        W...D..K."),
    marks_width: 3,
    tag_width: 3,
    wind: SpriteSheet("
        .........
        ...lll...
        .llllllm.
        .llllllm.
        .mmmmmmm.
        .mmmmmmm."),
    wind_glyphs: SpriteSheet("
        .........
        ...•.•...
        ≈..you..≈"),
};

#[rustfmt::skip]
const ROOMY: Sprites = Sprites {
    figure: SpriteSheet("
        ...... ..w.w.
        ...m.. ..w.w.
        ..mmm. ..w.w.
        .mmmmm .wwwww
        ..sss. .wwwww
        ..sss. .wwwww"),
    eyes: SpriteSheet("
        ...... ......
        ...... ......
        ..•.•. ..•v•."),
    layout: SpriteSheet("
        .....U.S...
        .......F...
        L......C..R
        .NNNNNNNNN.
        W....D...K."),
    marks_width: 4,
    tag_width: 4,
    wind: SpriteSheet("
        ...........
        ...........
        ....lll....
        ..lllllll..
        .llllllllm.
        .llllllllm.
        .mmmmmmmmm.
        ..mmmmmmm.."),
    wind_glyphs: SpriteSheet("
        ...........
        ...........
        ≈...•.•...≈
        ....you...."),
};

#[rustfmt::skip]
const LARGE: Sprites = Sprites {
    figure: SpriteSheet("
        ......... .........
        ......... .........
        .....m... ...w..w..
        ....mm... ...w..w..
        ...mgmm.. ...w..w..
        ..mmmmmm. ..wwwwww.
        ...ksks.. ..wkwwkw.
        ...ssss.. ..wwmmww.
        ..dwwwwd. ...wwww..
        ..ddwwdd. ..ww..ww."),
    eyes: SpriteSheet(""),
    layout: SpriteSheet("
        .......U..S....
        .........F.....
        ...............
        L.............R
        ..........C....
        ..NNNNNNNNNNN..
        W......D....K.."),
    marks_width: 5,
    tag_width: 5,
    wind: SpriteSheet("
        ...............
        ...............
        ......llll.....
        ....llllllll...
        mm.lllllllllll.
        ...lllklllklll.
        .m.lllllllllll.
        ...mllllkllllm.
        mm.mmmmmmmmmmm.
        ....mmmmmmmmm.."),
    wind_glyphs: SpriteSheet("
        ...............
        ...............
        ...............
        ...............
        .......you....."),
};

#[rustfmt::skip]
const LARGEST: Sprites = Sprites {
    figure: SpriteSheet("
        ........... ...........
        ........... ...........
        .......mm.. ...ww..ww..
        ......mm... ...wm..mw..
        .....mmmm.. ...wm..mw..
        ....mmgmm.. ...wm..mw..
        ....mmmmmm. ...wwwwww..
        ..lllllllll ..wwwwwwww.
        ....sksks.. ..wwkwwkww.
        ....sssss.. ..wwwmmwww.
        ...dwwwwwd. ...wwwwww..
        ..dddwwwddd ..wwwwwwww.
        ..ddddwdddd ..wwwwwwww.
        ..ddddddddd ..www..www."),
    eyes: SpriteSheet(""),
    layout: SpriteSheet("
        .........U..S......
        ...................
        ............F......
        ...................
        L.................R
        .............C.....
        ...................
        ..NNNNNNNNNNNNNNN..
        W........D.....K..."),
    marks_width: 7,
    tag_width: 7,
    wind: SpriteSheet("
        ...................
        ...................
        ...................
        ........lllll......
        ......lllllllll....
        .mmm.lllllllllllll.
        ....llllllllllllll.
        ....lllklllllkllll.
        mmm.lllklllllkllll.
        ....llllllllllllll.
        ....mlllllkklllllm.
        .mm.mmllllkkllllmm.
        ....mmmmmmmmmmmmmm.
        .....mmmmmmmmmmmm.."),
    wind_glyphs: SpriteSheet("
        ...................
        ...................
        ...................
        ...................
        ...................
        ...................
        .........you......."),
};
