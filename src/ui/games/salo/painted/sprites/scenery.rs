//! Walls, paint and the door.

use crate::ui::art::Sprite;

/// A wall that is on.
#[rustfmt::skip]
pub const BRICKS: Sprite = Sprite(&[
    (4, "
        LllL
        mdmm
        mmmd
        DddD"),
    (6, "
        LllllL
        mmmmdm
        mmmmdm
        dddddd
        mdmmmm
        DddddD"),
    (8, "
        LllllllL
        mmmmmdmm
        mmmmmdmm
        mmmmmdmm
        dddddddd
        mmdmmmmm
        mmdmmmmm
        DddddddD"),
    (12, "
        LLllllllllLL
        MmmdmmmmmdmM
        mmmdmmmmmdmm
        dddddddddddd
        mdmmmmmmmmdm
        mdmmmmmmmmdm
        mdmmmmmmmmdm
        dddddddddddd
        mmmmdmmmmmmd
        mmmmdmmmmmmd
        DddddddddddD
        EEeeeeeeeeEE"),
    (16, "
        LLllllllllllllLL
        MmmmdmmmmmmmdmmM
        mmmmdmmmmmmmdmmm
        mmmmdmmmmmmmdmmm
        dddddddddddddddd
        mdmmmmmmmmmmmmdm
        mdmmmmmmmmmmmmdm
        mdmmmmmmmmmmmmdm
        mdmmmmmmmmmmmmdm
        dddddddddddddddd
        mmmmmdmmmmmdmmmm
        mmmmmdmmmmmdmmmm
        mmmmmdmmmmmdmmmm
        mmmmmdmmmmmdmmmm
        DddddddddddddddD
        EEeeeeeeeeeeeeEE"),
]);

/// A wall that is off is only its corners.
#[rustfmt::skip]
pub const OPEN_WALL: Sprite = Sprite(&[
    (4, "
        d..d .dd.
        .... ....
        .... ....
        d..d .dd."),
    (6, "
        Dd..dD
        d....d
        ......
        ......
        d....d
        Dd..dD"),
    (8, "
        Dd....dD
        d......d
        ........
        ........
        ........
        ........
        d......d
        Dd....dD"),
    (12, "
        Ddd......ddD
        d..........d
        d..........d
        ............
        ............
        ............
        ............
        ............
        ............
        d..........d
        d..........d
        Ddd......ddD"),
    (16, "
        DDdd........ddDD
        Dd............dD
        d..............d
        d..............d
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        d..............d
        d..............d
        Dd............dD
        DDdd........ddDD"),
]);

/// A puddle: a square one for red, and then a round one for blue.
#[rustfmt::skip]
pub const PAINT: Sprite = Sprite(&[
    (4, "
        .... ....
        mlm. .lm.
        mmmm mmmm
        d.dd .dd."),
    (6, "
        .....m .....m
        .mmm.. .mmm..
        mmlmmm mmlmmm
        mmmmmm mmmmmm
        ddmmdd .dmmd.
        ..dd.m ..dd.."),
    (8, "
        ......m. ......m.
        m.mmm... ..mmm...
        .mmmmmmm .mmmmmm.
        .mlmmmm. mmlmmmmm
        mmmmmlmm mmmmmlmm
        ddmmmmdd .dmmmmd.
        ..dddd.. ..dddd..
        m......m .m......"),
    (12, "
        ............ ............
        .m..dddd..m. ....dddd..m.
        ...dmmmmd... ..ddmmmmd...
        .ddmmmmmmddd .dmmmmmmmdd.
        .dmllmmmmmmd dmmllmmmmmmd
        .dmmmmmmmmd. dmmmmmmmmmmd
        ..dmmmmmlmd. dmmmmmmmlmmd
        ddmmmmmmmmdd .dmmmmmmmmd.
        dmmmmmmmmmmd ..dmmmmmdd..
        ddddmmmmdddd ...ddddd....
        ....dddd..m. .m........m.
        .m.......... ............"),
    (16, "
        ................ ................
        .mm..........m.. ............mm..
        .mm..ddddd...... .....dddd...mm..
        ....dmmmmmdd.... ...ddmmmmdd.....
        ..ddmmmmmmmmddd. ..dmmmmmmmmdd...
        .dmmmllmmmmmmmd. .dmmmllmmmmmmd..
        .dmmlmmmmmmmmmd. .dmmlmmmmmmmmmd.
        .dmmmmmmmmmmmd.. dmmmmmmmmmmmmmmd
        ..dmmmmmmmmmmd.. dmmmmmmmmmmmmmmd
        ..dmmmmmmmllmmdd dmmmmmmmmmllmmmd
        ddmmmmmmmmmmmmmd .dmmmmmmmmmmmmd.
        dmmmmmmmmmmmmmmd ..dmmmmmmmmmdd..
        dddddmmmmmdddddd ...ddmmmmmdd....
        .....ddddd...... .....ddddd...m..
        ..m.........mm.. ..m.............
        ............mm.. ................"),
]);

/// The variants of [`DOOR`], in order.
#[derive(Clone, Copy, PartialEq)]
pub enum DoorVariant {
    Shut,
    /// It stands ajar, with light behind it.
    Ready,
    Open,
}

#[rustfmt::skip]
pub const DOOR: Sprite = Sprite(&[
    (4, "
        .mm. .mm. .mm.
        mddm mdlm mkkm
        mddm mdlm mkkm
        mddm mdlm mkkm"),
    (6, "
        .mmmm. .mmmm. .mmmm.
        mddddm mdlllm mkkkkm
        mddddm mdlllm mkkkkm
        mddddm mdlllm mkkkkm
        mdddlm mdlllm mkkkkm
        mddddm mdlllm mkkkkm"),
    (8, "
        ..mmmm.. ..mmmm.. ..mmmm..
        .mddddm. .mdlllm. .mkkkkm.
        mdeddedm mddllllm mkkkkkkm
        mdeddedm mddllllm mkkkkkkm
        mdeddedm mddllllm mkkkkkkm
        mdeddelm mddllllm mkkkkkkm
        mdeddedm mddllllm mkkkkkkm
        mdeddedm mddllllm mkkkkkkm"),
    (12, "
        ...mmmmmm... ...mmmmmm... ...mmmmmm...
        ..mmddddmm.. ..mmllllmm.. ..mmkkkkmm..
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeldm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        .mddeddeddm. .mddllllllm. .mkkkkkkkkm.
        mmeeeeeeeemm mmddllllllmm mmkkkkkkkkmm"),
    (16, "
        .....mmmmmm..... .....mmmmmm..... .....mmmmmm.....
        ...mmmddddmmm... ...mmmllllmmm... ...mmmkkkkmmm...
        ..mmddeddeddmm.. ..mmdlllllllmm.. ..mmkkkkkkkkmm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedldm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedmdm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        ..mdddeddedddm.. ..mddllllllllm.. ..mkkkkkkkkkkm..
        .mmeeeeeeeeeemm. .mmddllllllllmm. .mmkkkkkkkkkkmm."),
]);

/// It hangs on the wall between the doorways of the map.
#[rustfmt::skip]
pub const TORCH: Sprite = Sprite(&[
    (6, "
        ..m...
        ..lm..
        ..dd..
        ..e...
        ......
        ......"),
    (8, "
        ...m....
        ...mm...
        ..mlm...
        ..mllm..
        ...dd...
        ...ee...
        ........
        ........"),
    (12, "
        ............
        .....m......
        .....mm.....
        ....mmm.....
        ....mlmm....
        ....mllm....
        ....dddd....
        .....dd.....
        .....ee.....
        ............
        ............
        ............"),
]);

/// What lies about on the floor: moss, a crack and pebbles.
#[rustfmt::skip]
pub const LITTER: Sprite = Sprite(&[
    (8, "
        ........ ........ ........
        ........ .....d.. ........
        ........ ....d... ........
        ........ ....dd.. ........
        ........ ........ ........
        ..m..... ........ .....mm.
        .mmm.m.. ........ ..m..dd.
        ........ ........ ........"),
    (12, "
        ............ ............ ............
        ............ ............ ............
        ............ .........d.. ............
        ............ ........d... ............
        ............ ......dd.... ............
        ............ .......d.... ............
        ............ ............ ............
        ............ ............ ............
        ............ ............ .......mm...
        ...mm....... ............ .......dd...
        ..mmmm.m.... ............ ....m.......
        ............ ............ ............"),
]);
