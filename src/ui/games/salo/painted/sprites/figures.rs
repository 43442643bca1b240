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
        .LmmmM
        .sosos
        .sssss
        ..mmm.
        .smmms
        ..d.d."),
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
        .LmmmM
        .pkpkp
        .ppppp
        .ppppp
        .ppppp
        .p.p.p"),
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
        .LmmmM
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
        ...LlmmmM...
        ..dddddddd..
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
    (16, "
        ....LLlmmmMM....
        ....mmmmmmmm....
        ...dddddddddd...
        ....ssssssss....
        ....ssossoss....
        ....ssossoss....
        ....ssssssss....
        ....mmmmmmmm....
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................"),
]);

/// A crate that has room above it for a [`HEAD`].
#[rustfmt::skip]
pub const OPEN_CRATE: Sprite = Sprite(&[
    (4, "
        ....
        ....
        llll
        MddM"),
    (6, "
        ......
        ......
        llllll
        mddmdm
        mdmddm
        MmmmmM"),
    (8, "
        ........
        ........
        ........
        llllllll
        mddddmmm
        mddmmddm
        mmmddddm
        MmmmmmmM"),
    (12, "
        ............
        ............
        ............
        ............
        ............
        llllllllllll
        mmmmmmmmmmmm
        meeeeeeemmmm
        mddddmmmdddm
        mdmmmddddddm
        mmmmmmmmmmmm
        DddddddddddD"),
    (16, "
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        .llllllllllllll.
        .mmmmmmmmmmmmmm.
        .mmeeeeeeeemmmm.
        .mmddddddmmmdmm.
        .mmddddmmmdddmm.
        .mmddmmmdddddmm.
        .mmmmmdddddddmm.
        .MmmmmmmmmmmmmM.
        .DddddddddddddD."),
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
