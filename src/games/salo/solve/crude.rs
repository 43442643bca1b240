//! A lower bound on a line's acts that needs no search, for rooms whose closure is too big.
//!
//! It adds up three kinds of act, and no act is of two kinds: the door, the uses of switches that are off, and the
//! saves, loads and pushes that it takes to get to other sides or to keep a plate down.

use super::graph::{Graph, NodeId};
use super::settings::SettingId;
use crate::games::salo::level::{Color, Kind};

/// What a save and a load cost.
const CARRYING: u32 = 2;

/// `None` if the line can never win.
pub fn acts<const N: usize>(graph: &Graph<N>, node: NodeId) -> Option<u32> {
    let setting = graph.nodes[node].setting;
    let (mut to_use, mut to_press) = (0_u16, 0_u16);
    for (index, switch) in graph.settings.level.switches.iter().enumerate() {
        let comes_back_on = switch.on && switch.color == Color::Blue;
        let bit = u16::from(!graph.settings.wiring(setting).switch_on(index) && !comes_back_on) << index;
        match switch.kind {
            Kind::Lever | Kind::Button | Kind::Timer(_) => to_use |= bit,
            Kind::Plate => to_press |= bit,
        }
    }
    let others = match crossings(graph, setting, to_use | to_press)? {
        0 => to_hold_a_plate(graph, setting, to_press),
        crossings => CARRYING * crossings,
    };
    Some(1 + to_use.count_ones() + others)
}

/// How often the line must change sides, to come to each of `switches` and end at a door.
fn crossings<const N: usize>(graph: &Graph<N>, setting: SettingId, switches: u16) -> Option<u32> {
    let (maps, here) = (&graph.settings.maps, 1 << graph.settings.facts(setting).side);
    let crossings_for = |visited: u8| {
        let sides = || maps.iter().enumerate().filter(move |(side, _)| visited >> side & 1 == 1);
        let workable = sides().fold(0, |bits, (_, map)| bits | map.workable);
        let doors = sides().fold(0, |bits, (side, map)| bits | u8::from(!map.beside_door.is_empty()) << side);
        let must_come_back = doors == here && visited != here;
        (visited & here != 0 && doors != 0 && switches & !workable == 0)
            .then(|| visited.count_ones() - 1 + u32::from(must_come_back))
    };
    (1..1 << maps.len()).filter_map(crossings_for).min()
}

/// The player can stand on one plate at the door. Any other needs a crate, or a load that leaves it on.
fn to_hold_a_plate<const N: usize>(graph: &Graph<N>, setting: SettingId, plates: u16) -> u32 {
    let (settings, map) = (&graph.settings, graph.settings.map(setting));
    let is_off = |cell: &_| {
        let tile = settings.level.tile(settings.facts(setting).side, settings.stride.pos(*cell));
        settings.level.plate(tile).is_some_and(|plate| plates >> plate & 1 == 1)
    };
    let cells = || map.plates.iter().filter(is_off);
    if plates.count_ones() <= 1 && cells().all(|cell| map.beside_door.contains(cell)) {
        return 0;
    }
    let pushes = |plate| {
        settings
            .crate_cells(setting)
            .iter()
            .map(move |pile| settings.stride.pos(pile).distance(settings.stride.pos(plate)))
    };
    cells().flat_map(pushes).min().unwrap_or(CARRYING).clamp(1, CARRYING)
}
