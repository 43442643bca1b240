//! The things that move. They also have a drawing of 2 pixels, for a crowded tile.

use crate::ui::art::Sprite;

#[rustfmt::skip]
pub const PLAYER: Sprite = Sprite(&[
    (2, "
        mm
        ss"),
    (4, "
        .Mm.
        mmmm
        .ss.
        .ss."),
    (6, "
        .LmmM.
        mmmmmm
        sossos
        .ssss.
        .mmmm.
        .d..d."),
    (8, "
        .LlmmmM.
        .mmmmmm.
        .sossos.
        .ssssss.
        ..mmmm..
        .smmmms.
        ..dddd..
        ..d..d.."),
    (12, "
        ..LLlmmmMM..
        ..LlmmmmmM..
        .dddddddddd.
        ..ssssssss..
        ..ssossoss..
        ..ssossoss..
        ...ssssss...
        ..MmmmmmmM..
        .smmmmmmmms.
        ...dddddd...
        ...dd..dd...
        ...nn..nn..."),
    (16, "
        ................
        ....LLlmmmMM....
        ....LlmmmmmM....
        ....mmmmmmmm....
        ...dddddddddd...
        ....ssssssss....
        ....ssossoss....
        ....ssossoss....
        ....ssssssss....
        .....ssssss.....
        ...MMmmmmmmMM...
        ...mdmmmmmmdm...
        ...s.mmmmmm.s...
        .....dddddd.....
        .....dd..dd.....
        .....nn..nn....."),
]);

/// It wears the cap of the color that the player would have.
#[rustfmt::skip]
pub const GHOST: Sprite = Sprite(&[
    (2, "
        pp
        pp"),
    (4, "
        .Mm.
        mmmm
        pppp
        pppp"),
    (6, "
        .LmmM.
        mmmmmm
        pkppkp
        pppppp
        pppppp
        p.pp.p"),
    (8, "
        .LlmmmM.
        .mmmmmm.
        .pkppkp.
        .pppppp.
        .pppppp.
        .pppppp.
        .pppppp.
        .p.pp.p."),
    (12, "
        ..LLlmmmMM..
        ..LlmmmmmM..
        .dddddddddd.
        ..pppppppp..
        ..ppkppkpp..
        ..ppkppkpp..
        ..pppppppp..
        .pppppppppp.
        ..pppppppp..
        ..pppppppp..
        ..pppppppp..
        ..p..pp..p.."),
    (16, "
        ................
        ....LLlmmmMM....
        ....LlmmmmmM....
        ....mmmmmmmm....
        ...dddddddddd...
        ....pppppppp....
        ....ppkppkpp....
        ....ppkppkpp....
        ....pppppppp....
        ...pppppppppp...
        ..pppppppppppp..
        ....pppppppp....
        ....pppppppp....
        ....pppppppp....
        ....pp.pp.pp....
        ....p...p..p...."),
]);

#[rustfmt::skip]
pub const CRATE: Sprite = Sprite(&[
    (2, "
        lL
        md"),
    (4, "
        LllL
        mdmm
        mmdm
        MmmM"),
    (6, "
        LllllL
        mdddmm
        mddmdm
        mdmddm
        mmdddm
        MmmmmM"),
    (8, "
        ........
        .LllllL.
        .mdddmm.
        .mddmdm.
        .mdmddm.
        .mmdddm.
        .MmmmmM.
        ..xxxx.."),
    (12, "
        ............
        .LllllllllL.
        .mmmmmmmmmm.
        .meeeeeemmm.
        .mdddddmmdm.
        .mddddmmddm.
        .mdddmmdddm.
        .mddmmddddm.
        .mdmmdddddm.
        .mmmmmmmmmm.
        .DddddddddD.
        ..xxxxxxxx.."),
    (16, "
        ................
        ................
        ..LllllllllllL..
        ..mmmmmmmmmmmm..
        ..mmeeeeeeemmm..
        ..mmddddddmmmm..
        ..mmdddddmmdmm..
        ..mmddddmmddmm..
        ..mmdddmmdddmm..
        ..mmddmmddddmm..
        ..mmdmmdddddmm..
        ..mmmmddddddmm..
        ..mmmmmmmmmmmm..
        ..MmmmmmmmmmmM..
        ..DddddddddddD..
        ...xxxxxxxxxx..."),
]);

/// The same crate, in a ghost's outline.
#[rustfmt::skip]
pub const GHOST_CRATE: Sprite = Sprite(&[
    (2, "
        pP
        pm"),
    (4, "
        PppP
        pdmp
        pmdp
        PppP"),
    (6, "
        PppppP
        p...mp
        p..m.p
        p.m..p
        pm...p
        PppppP"),
    (8, "
        ........
        .PppppP.
        .peeemp.
        .peemep.
        .pemeep.
        .pmeeep.
        .PppppP.
        ........"),
    (12, "
        ............
        .PppppppppP.
        .peeeeeemmp.
        .peeeeemmep.
        .peeeemmeep.
        .peeemmeeep.
        .peemmeeeep.
        .pemmeeeeep.
        .pmmeeeeeep.
        .PppppppppP.
        ............
        ............"),
    (16, "
        ................
        ................
        ..PppppppppppP..
        ..peeeeeeeemmp..
        ..peeeeeeemmep..
        ..peeeeeemmeep..
        ..peeeeemmeeep..
        ..peeeemmeeeep..
        ..peeemmeeeeep..
        ..peemmeeeeeep..
        ..pemmeeeeeeep..
        ..pmmeeeeeeeep..
        ..pmeeeeeeeeep..
        ..PppppppppppP..
        ................
        ................"),
]);

/// All that shows of somebody who is in a crate or a wall. It is small, or they would seem to be wearing it.
#[rustfmt::skip]
pub const HEAD: Sprite = Sprite(&[
    (4, "
        .mm.
        .ss.
        ....
        ...."),
    (6, "
        .MmmmM
        .sosos
        ......
        ......
        ......
        ......"),
    (8, "
        ..LmmmM.
        ..sosos.
        ..sssss.
        ..mmmmm.
        ........
        ........
        ........
        ........"),
    (12, "
        ....LmmM....
        ..mmmmmmmm..
        ...ssssss...
        ...sossos...
        ...ssssss...
        ...mmmmmm...
        ............
        ............
        ............
        ............
        ............
        ............"),
]);

/// A crate that has room above it for a [`HEAD`], and then its ghost.
#[rustfmt::skip]
pub const OPEN_CRATE: Sprite = Sprite(&[
    (4, "
        .... ....
        .... ....
        llll pppp
        MddM PddP"),
    (6, "
        ...... ......
        ...... ......
        llllll pppppp
        mddmdm peemep
        mdmddm pemeep
        MmmmmM PppppP"),
    (8, "
        ........ ........
        ........ ........
        ........ ........
        llllllll pppppppp
        mddddmmm peeeemmp
        mddmmddm peemmeep
        mmmddddm pmmeeeep
        MmmmmmmM PppppppP"),
    (12, "
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        ............ ............
        llllllllllll pppppppppppp
        mmmmmmmmmmmm peeeeeeeemmp
        meeeeeeemmmm peeeeeemmeep
        mddddmmmdddm peeeemmeeeep
        mdmmmddddddm peemmeeeeeep
        mmmmmmmmmmmm pmmeeeeeeeep
        DddddddddddD PppppppppppP"),
]);

/// It stands where a load that would fail leads.
#[rustfmt::skip]
pub const NO_ENTRY: Sprite = Sprite(&[
    (2, "
        mm
        mm"),
    (4, "
        .mm.
        mwwm
        mwwm
        .mm."),
    (6, "
        .mmmm.
        mmmmmm
        mwwwwm
        mwwwwm
        mmmmmm
        .mmmm."),
    (8, "
        ..mmmm..
        .mmmmmm.
        mmmmmmmm
        mwwwwwwm
        mwwwwwwm
        mmmmmmmm
        .dmmmmd.
        ..dddd.."),
    (12, "
        ............
        ....mmmm....
        ..mmmmmmmm..
        ..mmmmmmmm..
        .mmmmmmmmmm.
        .mwwwwwwwwm.
        .mwwwwwwwwm.
        .mmmmmmmmmm.
        ..mmmmmmmm..
        ..ddmmmmdd..
        ....dddd....
        ............"),
]);
