//! What a room contains. Whatever takes a shortcut through the rules matches on all of these, so a new one does
//! not compile until each shortcut has been shown to be safe with it, or turned off.

use super::level::{Kind, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Switch(Kind),
    Walls,
    Crates,
    Paint,
    Sides,
    SeveralSlots,
}

impl Level {
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let Self { sides, switches, walls, crates, paints, slots, about: _, fog: _, claims: _, needs: _ } =
            self;
        let others = [
            (!walls.is_empty(), Feature::Walls),
            (!crates.is_empty(), Feature::Crates),
            (!paints.is_empty(), Feature::Paint),
            (sides.len() > 1, Feature::Sides),
            (*slots > 1, Feature::SeveralSlots),
        ];
        let others = others.into_iter().filter_map(|(is_there, feature)| is_there.then_some(feature));
        switches.iter().map(|switch| Feature::Switch(switch.kind)).chain(others)
    }
}
