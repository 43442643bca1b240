//! Lists the mechanics that a room contains.
//!
//! The solver and the generator take shortcuts that are only correct for some mechanics, and choose them with an
//! exhaustive match on [`Feature`]. A new kind of tile, or a new field of [`SaloLevel`], does not compile until it is
//! listed here. Give it a feature, and the compiler then asks, for each shortcut, whether that is still safe.

use super::level::{SaloLevel, SwitchKind, Tile};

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

impl SaloLevel {
    /// Iterates over the room's features. There is one for each key in the room's tables, so they can repeat.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        // Every field is named, so that adding one to `SaloLevel` is a compile error here.
        let Self {
            sides,
            switches,
            slots,
            walls: _,
            crates: _,
            paints: _,
            about: _,
            fog: _,
            claims: _,
            needs: _,
        } = self;
        let tile_features = self.keyed_tiles().filter_map(|tile| match tile {
            Tile::Switch(index) => Some(Feature::Switch(switches[usize::from(index)].kind)),
            Tile::Wall(_) => Some(Feature::Walls),
            Tile::Crate(_) => Some(Feature::Crates),
            Tile::Paint(_) => Some(Feature::Paint),
            // Every room has these.
            Tile::Rock | Tile::Floor | Tile::Door => None,
        });
        let room_features =
            [(sides.len() > 1).then_some(Feature::Sides), (*slots > 1).then_some(Feature::SeveralSlots)];
        tile_features.chain(room_features.into_iter().flatten())
    }
}
