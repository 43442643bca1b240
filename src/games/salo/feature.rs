//! Lists the mechanics that a room contains.
//!
//! The solver and the generator take shortcuts that are only correct for some mechanics, and choose them with an
//! exhaustive match on [`Feature`]. So a new mechanic does not compile until somebody has decided, for each
//! shortcut, whether it is still safe.

use super::level::{Level, SwitchKind};

/// A mechanic that a room may or may not contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Switch(SwitchKind),
    Walls,
    Crates,
    Paint,
    /// More than one side.
    Sides,
    SeveralSlots,
}

impl Level {
    /// Iterates over the room's features. There is a [`Feature::Switch`] for every switch, so those can repeat.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        // Every field is named, so that adding one to `Level` is a compile error here.
        let Self { sides, switches, walls, crates, paints, slots, about: _, fog: _, claims: _, needs: _ } =
            self;
        let optional = [
            (!walls.is_empty()).then_some(Feature::Walls),
            (!crates.is_empty()).then_some(Feature::Crates),
            (!paints.is_empty()).then_some(Feature::Paint),
            (sides.len() > 1).then_some(Feature::Sides),
            (*slots > 1).then_some(Feature::SeveralSlots),
        ];
        switches.iter().map(|switch| Feature::Switch(switch.kind)).chain(optional.into_iter().flatten())
    }
}
