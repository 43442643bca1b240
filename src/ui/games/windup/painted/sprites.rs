//! The art of a Windup board, for each size of tile. Where a sheet has two sprites, they are a wizard and a bunny.
//!
//! Pixels: `l` `m` `d` are the team's or the wind's color, from light to dark; `w` is white, `s` skin, `g` gold and
//! `k` black.
//!
//! A layout says where the rest of a piece goes: `U` `D` `L` `R` its knobs, `F` its facing, `C` its charge, the run of
//! `N` its name, `S` its marks (and `A` the second, if they do not fit together), `K` a loose knob under it, and `W` the wind, or the blows that would stop here.

use crate::ui::art::{Sheet, Size};

pub struct Sprites {
    pub figure: Sheet,
    pub eyes: Sheet,
    pub layout: Sheet,
    /// The columns that are free at `S`, and at `W`.
    pub marks_room: u16,
    pub blows_room: u16,
    /// The wind on an empty cell.
    pub wind: Sheet,
    pub wind_glyphs: Sheet,
}

pub const SIZES: [Size; 7] = [(9, 2), (7, 3), (9, 3), (9, 4), (11, 5), (15, 7), (19, 9)];

pub fn of_size(size: Size) -> &'static Sprites {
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

/// For every tile of four rows or fewer.
#[rustfmt::skip]
const SMALL_FIGURE: Sheet = Sheet("
    ..m. .w.w
    .mmm .m.m
    .sss .www
    .sss .www");
const SMALL_EYES: Sheet = Sheet("....\n.•.•");

#[rustfmt::skip]
const FLAT: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: Sheet("
        W.S.UFC.A
        L.K.DNNNR"),
    marks_room: 1,
    blows_room: 1,
    wind: Sheet("
        ..lllll..
        .lllllll.
        .mmmmmmm.
        ..mmmmm.."),
    wind_glyphs: Sheet("
        ...•.•...
        ≈..you..≈"),
};

#[rustfmt::skip]
const NARROW: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: Sheet("
        K...UC.
        L...FWR
        NNNNDS."),
    marks_room: 2,
    blows_room: 1,
    wind: Sheet("
        .......
        ..lll..
        .lllll.
        .lllll.
        .mmmmm.
        ..mmm.."),
    wind_glyphs: Sheet("
        .......
        ≈.•.•.≈
        ..you.."),
};

#[rustfmt::skip]
const SMALL: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: Sheet("
        W...U.S..
        L....FC.R
        NNNND..K."),
    marks_room: 3,
    blows_room: 1,
    wind: Sheet("
        .........
        ...lll...
        .lllllll.
        .lllllll.
        .mmmmmmm.
        ..mmmmm.."),
    wind_glyphs: Sheet("
        .........
        ≈..•.•..≈
        ...you..."),
};

#[rustfmt::skip]
const MEDIUM: Sprites = Sprites {
    figure: SMALL_FIGURE,
    eyes: SMALL_EYES,
    layout: Sheet("
        ....U.S..
        L....FC.R
        .NNNNNNN.
        W...D..K."),
    marks_room: 3,
    blows_room: 3,
    wind: Sheet("
        .........
        ...lll...
        .llllllm.
        .llllllm.
        .mmmmmmm.
        .mmmmmmm."),
    wind_glyphs: Sheet("
        .........
        ...•.•...
        ≈..you..≈"),
};

#[rustfmt::skip]
const ROOMY: Sprites = Sprites {
    figure: Sheet("
        ...... ..w.w.
        ...m.. ..w.w.
        ..mmm. ..w.w.
        .mmmmm .wwwww
        ..sss. .wwwww
        ..sss. .wwwww"),
    eyes: Sheet("
        ...... ......
        ...... ......
        ..•.•. ..•v•."),
    layout: Sheet("
        .....U.S...
        .......F...
        L......C..R
        .NNNNNNNNN.
        W....D...K."),
    marks_room: 4,
    blows_room: 4,
    wind: Sheet("
        ...........
        ...........
        ....lll....
        ..lllllll..
        .llllllllm.
        .llllllllm.
        .mmmmmmmmm.
        ..mmmmmmm.."),
    wind_glyphs: Sheet("
        ...........
        ...........
        ≈...•.•...≈
        ....you...."),
};

#[rustfmt::skip]
const LARGE: Sprites = Sprites {
    figure: Sheet("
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
    eyes: Sheet(""),
    layout: Sheet("
        .......U..S....
        .........F.....
        ...............
        L.............R
        ..........C....
        ..NNNNNNNNNNN..
        W......D....K.."),
    marks_room: 5,
    blows_room: 5,
    wind: Sheet("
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
    wind_glyphs: Sheet("
        ...............
        ...............
        ...............
        ...............
        .......you....."),
};

#[rustfmt::skip]
const LARGEST: Sprites = Sprites {
    figure: Sheet("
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
    eyes: Sheet(""),
    layout: Sheet("
        .........U..S......
        ...................
        ............F......
        ...................
        L.................R
        .............C.....
        ...................
        ..NNNNNNNNNNNNNNN..
        W........D.....K..."),
    marks_room: 7,
    blows_room: 7,
    wind: Sheet("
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
    wind_glyphs: Sheet("
        ...................
        ...................
        ...................
        ...................
        ...................
        ...................
        .........you......."),
};
