//! The art of a Salo room, for each size of tile.
//!
//! A [`Sprite`] is a sheet of pixels, two to a row of the terminal, with a sheet of glyphs drawn over it. In both,
//! a dot is transparent. A sheet can hold two [`Variant`]s side by side, and one that holds only the first uses
//! it for both. [`TilePainter`](super::tile_painter::TilePainter) turns the characters below into colors
//! and text.
//!
//! | Pixel | Color |
//! | --- | --- |
//! | `l` `m` `d` `e` | The thing's own: light, main, dark and deep. |
//! | `w` `i` `j` `n` | Iron, from white to dark. |
//! | `g` `b` `c` | Gold, and two shades of wood. |
//! | `s` `k` | Skin and black. |
//! | A capital | The same as its small letter, but omitted from a blue thing, to round its corners. |
//!
//! Glyphs are written square, for red, and the painter rounds them for blue. These are placeholders:
//!
//! | Glyph | Replaced by |
//! | --- | --- |
//! | `K` | The thing's key, such as "A" or "a2". |
//! | `S` | Its state, "on" or "off". |
//! | `N` `T` | A timer's count, as a number ("3") or as a clock ("0:03"). |
//! | `P` | The row of the door's lamps. |
//! | `U` `D` `L` `R` | The player's arrowhead, if they face up, down, left or right. |
//! | `F` | The arrowhead for any direction that has no placeholder of its own. |

use crate::ui::art::{Size, SpriteSheet};

/// The sizes in which tiles can be painted, from the smallest up.
pub const TILE_SIZES: [Size; 7] = [(3, 1), (4, 1), (5, 1), (4, 2), (6, 3), (8, 4), (12, 6)];

/// The picture of one thing at one size.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub pixels: SpriteSheet,
    pub glyphs: SpriteSheet,
}

/// One of the two pictures that stand side by side in a sheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    /// A switch that is off, a door that is not ready, or a red wall.
    First,
    /// A switch that is on, a door that is ready, or a blue wall.
    Second,
}

/// The sprites for one height of tile.
pub struct Sprites {
    pub lever: Sprite,
    pub button: Sprite,
    pub timer: Sprite,
    pub plate: Sprite,
    /// A wall that is on. Only its glyphs are here, since its pixels are computed.
    pub solid_wall: Sprite,
    /// A wall that is off.
    pub open_wall: Sprite,
    pub door: Sprite,
    pub crate_: Sprite,
    pub player: Sprite,
}

/// Returns the sprites for tiles of this size.
pub fn for_size((_, rows): Size) -> &'static Sprites {
    match rows {
        0 | 1 => &ONE_ROW,
        2 => &TWO_ROWS,
        3 => &THREE_ROWS,
        4 | 5 => &FOUR_ROWS,
        _ => &SIX_ROWS,
    }
}

const fn sprite(pixels: &'static str, glyphs: &'static str) -> Sprite {
    Sprite { pixels: SpriteSheet(pixels), glyphs: SpriteSheet(glyphs) }
}

/// These are four columns wide. A tile of three loses the last column, and a tile of five has one spare for a tag.
#[rustfmt::skip]
const ONE_ROW: Sprites = Sprites {
    lever: sprite(".ee. .mm.\n.ee. .mm.", r"[K\] [K/]"),
    button: sprite(".ee. .mm.\n.ee. .mm.", "[K□] [K■]"),
    timer: sprite(".ee. .mm.\n.ee. .mm.", "[Kt] [KN]"),
    plate: sprite(".... .mm.\n.... .mm.", "[K_] [K=]"),
    solid_wall: sprite("", "[K#]"),
    open_wall: sprite("", "[K·]"),
    door: sprite("cccc gggg\ncccc gggg", "║P.║"),
    crate_: sprite("dddd\ndddd", "[XX]"),
    player: sprite("", "[@F]"),
};

#[rustfmt::skip]
const TWO_ROWS: Sprites = Sprites {
    lever: sprite("
        .... ....
        .... ....
        dddd mmmm
        dddd mmmm", r"
        ■\.. ../■
        [K□] [K■]"),
    button: sprite("
        .... ....
        .mm. ....
        dddd mmmm
        dddd mmmm", "
        .... .__.
        [K□] [K■]"),
    timer: sprite("
        kkkk kkkk
        kkkk kkkk
        dddd mmmm
        dddd mmmm", "
        T...
        [K□] [K■]"),
    plate: sprite("
        .... ....
        .... ....
        .... ....
        mmmm llll", "
        [K↓] [K■]"),
    solid_wall: sprite("", "
        ┬K─┬ ╭K─╮
        ┴┬─┴ ╰──╯"),
    open_wall: sprite("", "
        ┏K.┓
        ┗..┛"),
    door: sprite("
        .gg. .gg.
        gbbg gggg
        gccg gccg
        gccg gccg", "
        ....
        .P.."),
    crate_: sprite("
        eeee
        eeee
        eeee
        eeee", r"
        ┏\/┓
        ┗/\┛"),
    player: sprite("
        .ss.
        .ss.
        .mm.
        .mm.", "
        L••F
        [..]"),
};

#[rustfmt::skip]
const THREE_ROWS: Sprites = Sprites {
    lever: sprite("
        mm.... ....ll
        mmi... ...ill
        .ii... ...ii.
        ..ii.. ..ii..
        DddddD MmmmmM
        dddddd mmmmmm", "
        ...... ......
        ...... ......
        ..K□.. ..K■.."),
    button: sprite("
        ...... ......
        .MmmM. ......
        .mmmm. .LllL.
        ..jj.. ..jj..
        DddddD MmmmmM
        dddddd mmmmmm", "
        ...... ......
        ...... ......
        ..K□.. ..K■.."),
    timer: sprite("
        ..jj.. ..jj..
        DddddD MmmmmM
        dkkkkd mkkkkm
        dkkkkd mkkkkm
        dddddd mmmmmm
        DddddD MmmmmM", "
        ...... ......
        .T.... .T....
        ..K□.. ..K■.."),
    plate: sprite("
        ...... ......
        ...... ......
        ...... ......
        MmmmmM ......
        nnnnnn LllllL
        nnnnnn llllll", "
        .↓..↓. ......
        ...... ......
        ..K□.. ..K■.."),
    solid_wall: sprite("", "
        ┬──┬── ╭────╮
        ┴┬K┴─┬ │.K..│
        ─┴───┴ ╰────╯"),
    open_wall: sprite("", "
        ┏━..━┓
        ..K...
        ┗━..━┛"),
    door: sprite("
        .gggg. .gggg.
        gbbbbg gggggg
        gccccg gccccg
        gccccg gccccg
        gbbbbg gggggg
        gbbbbg gggggg", "
        ......
        .P....
        ....•."),
    crate_: sprite("
        eeeeee
        eeeeee
        eeeeee
        eeeeee
        eeeeee
        eeeeee", r"
        ┏\━━/┓
        ┃.><.┃
        ┗/━━\┛"),
    player: sprite("
        .MmmM.
        .mmmm.
        .ssss.
        .ssss.
        smmmms
        .d..d.", "
        .....U
        L.••.R
        .....D"),
};

#[rustfmt::skip]
const FOUR_ROWS: Sprites = Sprites {
    lever: sprite("
        MmM..... .....LlL
        mlm..... .....lwl
        Mmi..... .....ilL
        ...i.... ....i...
        ...ji... ...ij...
        ..jjjj.. ..jjjj..
        DddddddD MmmmmmmM
        dddddddd mmmmmmmm", "
        ........ ........
        ........ ........
        ........ ........
        .K.S.... .K.S...."),
    button: sprite("
        ........ ........
        .MmmmmM. ........
        .mlmmmm. ........
        .mmmmmm. .LllllL.
        ...jj... .llllll.
        ..jjjj.. ..jjjj..
        DddddddD MmmmmmmM
        dddddddd mmmmmmmm", "
        ........ ........
        ........ ........
        ........ ........
        .K.S.... .K.S...."),
    timer: sprite("
        Mmmmm... Lllll...
        .nnn.... .ggg....
        ..n..... ..g.....
        ..n..... ..g.....
        .ggg.... .ngn....
        Mmmmm... Lllll...
        DddddddD MmmmmmmM
        dddddddd mmmmmmmm", "
        ........ ........
        .....N.. .....N..
        ........ ........
        .K.S.... .K.S...."),
    plate: sprite("
        ........ ........
        ........ ........
        ........ ........
        ........ ........
        ........ ........
        ........ ........
        MmmmmmmM ........
        njj..jjn LllllllL", "
        ........ ........
        ..↓..↓.. ........
        .K.S.... .K.S...."),
    solid_wall: sprite("", "
        ┬───┬─── ╭──────╮
        ┴K.S..┬─ │K.S...│
        ┬───┬─┴─ │......│
        ┴───┴─── ╰──────╯"),
    open_wall: sprite("", "
        ┏━....━┓
        .K.S....
        ........
        ┗━....━┛"),
    door: sprite("
        ..gggg.. ..gggg..
        .gbbbbg. .gggggg.
        gccccccg gccccccg
        gccccccg gccccccg
        gbbcbbbg gggbgggg
        gbbcbgbg gggbgwgg
        gbbcbbbg gggbgggg
        gbbcbbbg gggbgggg", "
        ........
        .P......"),
    crate_: sprite("
        MmmmmmmM
        mmeeeemm
        memddmem
        medmmdem
        medmmdem
        memddmem
        mmeeeemm
        MmmmmmmM", ""),
    player: sprite("
        ..MmmM..
        .mmmmmm.
        ..ssss..
        ..ssss..
        .MmmmmM.
        .smmmms.
        ..dddd..
        ..d..d..", "
        .......U
        L..••..R
        ...■....
        .......D"),
};

#[rustfmt::skip]
const SIX_ROWS: Sprites = Sprites {
    lever: sprite("
        ............ ............
        MmmM........ ........LllL
        mlmm........ ........lwll
        mmmd........ ........lllm
        Mmdi........ ........ilmL
        ...ii....... .......ii...
        ....ii...... ......ii....
        ....jiij.... ....jiij....
        ...jjjjjj... ...jjjjjj...
        .MmmmmmmmmM. .LllllllllL.
        .dddddddddd. .mmmmmmmmmm.
        .DddddddddD. .MmmmmmmmmM.", "
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ...K.S...... ...K.S......"),
    button: sprite("
        ............ ............
        ............ ............
        ..MMmmmmMM.. ............
        ..Mllmmmmm.. ............
        ..mlmmmmmm.. ............
        ..dddddddd.. ..LLllllLL..
        .....ij..... ..Lwwlllll..
        .....ij..... ..mmmmmmmm..
        ...jjjjjj... ...jjjjjj...
        .MmmmmmmmmM. .LllllllllL.
        .dddddddddd. .mmmmmmmmmm.
        .DddddddddD. .MmmmmmmmmM.", "
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ...K.S...... ...K.S......"),
    timer: sprite("
        .MmmmmmM.... .LlllllL....
        ..innni..... ..igggi.....
        ..innni..... ..igggi.....
        ...ini...... ...igi......
        ....i....... ....g.......
        ...ini...... ...igi......
        ..ingni..... ..ingni.....
        ..igggi..... ..ingni.....
        .MmmmmmM.... .LlllllL....
        .MmmmmmmmmM. .LllllllllL.
        .dddddddddd. .mmmmmmmmmm.
        .DddddddddD. .MmmmmmmmmM.", "
        ............ ............
        ............ ............
        ........N... ........N...
        ............ ............
        ............ ............
        ...K.S...... ...K.S......"),
    plate: sprite("
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        .MmmmmmmmmM. ............
        ...j....j... .LllllllllL.
        nnnnnnnnnnnn nnnnnnnnnnnn
        Nnnnnnnnnnnn Nnnnnnnnnnnn", "
        ............ ............
        ............ ............
        ............ ............
        ...↓....↓... ............
        ............ ............
        ...K.S...... ...K.S......"),
    solid_wall: sprite("", "
        ............
        ............
        ...K.S......"),
    open_wall: sprite("", "
        ┏━━..━━..━━┓
        ┃..........┃
        ...K.S......
        ............
        ┃..........┃
        ┗━━..━━..━━┛"),
    door: sprite("
        ...gggggg... ...gggggg...
        .ggbbbbbbgg. .gggggggggg.
        .gccccccccg. .gccccccccg.
        ggccccccccgg ggccccccccgg
        ggccccccccgg ggccccccccgg
        ggccccccccgg ggccccccccgg
        ggbbcbbcbbgg gbggbggbggbg
        ggbbcbbcbbgg gbggbggbggbg
        ggbbcbbcgbgg gbggbggbwgbg
        ggbbcbbcbbgg gbggbggbggbg
        ggbbcbbcbbgg gbggbggbggbg
        ggbbcbbcbbgg gbggbggbggbg", "
        ............
        ..P........."),
    crate_: sprite("
        ............
        .MllllllllM.
        .mmeeeeeemm.
        .memddddmem.
        .medmddmdem.
        .meddmmddem.
        .meddmmddem.
        .medmddmdem.
        .memddddmem.
        .mmeeeeeemm.
        .MmmmmmmmmM.
        ..kkkkkkkk..", ""),
    player: sprite("
        ...MmmmmM...
        ...mllmmm...
        ..mmmmmmmm..
        ...ssssss...
        ...skssks...
        ...ssssss...
        ..MmmmmmmM..
        ..mmmmmmmm..
        ..smmmmmms..
        ...dddddd...
        ...dd..dd...
        ...nn..nn...", "
        ..........U.
        ............
        L..........R
        .....■......
        ............
        ..........D."),
};
