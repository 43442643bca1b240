//! The art of a Salo room, for each size of tile. Where a sheet has two sprites, they are off and on.
//!
//! Pixels: `l` `m` `d` `e` are the thing's color, from light to deep; `w` `i` `j` `n` are iron, from white to dark;
//! `g` `b` `c` are gold and wood; `s` is skin and `k` black. A capital is a corner that only a red thing has, so red
//! things are square and blue ones round.
//!
//! Glyphs are written for red, and rounded for blue. `K` is the thing's key, `N` a timer's count and `T` that as a clock has it, `S` "on" or "off",
//! `P` the row of the door's lamps, and `U` `D` `L` `R` where the player's facing shows, or else `F`.

use crate::ui::art::{Sheet, Size};

#[derive(Clone, Copy)]
pub struct Sprite {
    pub pixels: Sheet,
    pub glyphs: Sheet,
}

pub struct Sprites {
    pub lever: Sprite,
    pub button: Sprite,
    pub timer: Sprite,
    pub plate: Sprite,
    /// Red and then blue, when it is on. On large tiles it is laid pixel by pixel, and only its words are here.
    pub solid_wall: Sprite,
    /// When it is off.
    pub wall: Sprite,
    pub door: Sprite,
    pub crate_: Sprite,
    pub player: Sprite,
}

pub const SIZES: [Size; 7] = [(3, 1), (4, 1), (5, 1), (4, 2), (6, 3), (8, 4), (12, 6)];

pub fn of_size((_, height): Size) -> &'static Sprites {
    match height {
        0 | 1 => &ONE_ROW,
        2 => &TWO_ROWS,
        3 => &THREE_ROWS,
        4 | 5 => &FOUR_ROWS,
        _ => &SIX_ROWS,
    }
}

const fn sprite(pixels: &'static str, glyphs: &'static str) -> Sprite {
    Sprite { pixels: Sheet(pixels), glyphs: Sheet(glyphs) }
}

/// The narrowest tiles are these without their last column, and the widest have one spare for a tag.
#[rustfmt::skip]
const ONE_ROW: Sprites = Sprites {
    lever: sprite(".ee. .mm.\n.ee. .mm.", r"[K\] [K/]"),
    button: sprite(".ee. .mm.\n.ee. .mm.", "[K□] [K■]"),
    timer: sprite(".ee. .mm.\n.ee. .mm.", "[Kt] [KN]"),
    plate: sprite(".... .mm.\n.... .mm.", "[K_] [K=]"),
    solid_wall: sprite("", "[K#]"),
    wall: sprite("", "[K·]"),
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
    wall: sprite("", "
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
    wall: sprite("", "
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
    wall: sprite("", "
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
    wall: sprite("", "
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
