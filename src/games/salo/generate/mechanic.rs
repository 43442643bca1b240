//! The mechanics that `--with` and `--allow` can name for a Salo room, and the test of whether one matters.

use crate::games::Score;
use crate::games::salo::judge;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::search::{BudgetMeter, GaveUp};

/// Something that a room can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    Lever,
    Button,
    Timer,
    Wall,
    /// Switches, walls and crates that are blue rather than red.
    Blue,
    /// A second slot.
    Slots,
    Crate,
    Plate,
    Paint,
}

impl Mechanic {
    /// Each name that the command line accepts, with the mechanic that it stands for.
    pub const NAMES: [(&str, Self); 9] = [
        ("lever", Self::Lever),
        ("button", Self::Button),
        ("timer", Self::Timer),
        ("wall", Self::Wall),
        ("blue", Self::Blue),
        ("slots", Self::Slots),
        ("crate", Self::Crate),
        ("plate", Self::Plate),
        ("paint", Self::Paint),
    ];

    pub fn from_switch_kind(kind: SwitchKind) -> Self {
        match kind {
            SwitchKind::Lever => Self::Lever,
            SwitchKind::Button => Self::Button,
            SwitchKind::Timer(_) => Self::Timer,
            SwitchKind::Plate => Self::Plate,
        }
    }

    /// Returns whether the room has this mechanic, and every way of taking it out changes the room's best `score`.
    pub fn matters(self, level: &SaloLevel, score: Score, meter: &mut BudgetMeter) -> Result<bool, GaveUp> {
        for variant in self.variants_without(level) {
            if variant == *level || judge::has_best_score(&variant, score, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns a copy of the room for each way of taking this mechanic out.
    fn variants_without(self, level: &SaloLevel) -> Vec<SaloLevel> {
        let with_kind = |kind| self.replace_switches(level, kind);
        let is_wall = |_: &SaloLevel, tile| matches!(tile, Tile::Wall(_));
        let is_crate = |_: &SaloLevel, tile| matches!(tile, Tile::Crate(_));
        let is_paint = |_: &SaloLevel, tile| matches!(tile, Tile::Paint(_));
        let is_plate = |level: &SaloLevel, tile| level.plate_index(tile).is_some();
        match self {
            Self::Lever => vec![with_kind(SwitchKind::Button)],
            Self::Button => vec![with_kind(SwitchKind::Lever)],
            Self::Timer => vec![with_kind(SwitchKind::Lever), with_kind(SwitchKind::Button)],
            Self::Wall => vec![replace_tiles(level, is_wall, Tile::Floor)],
            Self::Blue => vec![all_red(level)],
            Self::Slots => vec![SaloLevel { slots: 1, ..level.clone() }],
            Self::Crate => {
                vec![replace_tiles(level, is_crate, Tile::Floor), replace_tiles(level, is_crate, Tile::Rock)]
            }
            Self::Paint => {
                vec![replace_tiles(level, is_paint, Tile::Floor), replace_tiles(level, is_paint, Tile::Rock)]
            }
            Self::Plate => vec![replace_tiles(level, is_plate, Tile::Floor), with_kind(SwitchKind::Lever)],
        }
    }

    /// Returns a copy of the room in which the switches that have this mechanic are of `new_kind` instead.
    fn replace_switches(self, level: &SaloLevel, new_kind: SwitchKind) -> SaloLevel {
        let mut variant = level.clone();
        for switch in &mut variant.switches {
            if Self::from_switch_kind(switch.kind) == self {
                switch.kind = new_kind;
            }
        }
        variant
    }
}

/// Returns a copy of the room with `filler` in place of every thing that `should_replace` picks.
fn replace_tiles(level: &SaloLevel, should_replace: fn(&SaloLevel, Tile) -> bool, filler: Tile) -> SaloLevel {
    let mut variant = level.clone();
    // Removing a thing renumbers the others, so the search starts again each time.
    while let Some(tile) = variant.keyed_tiles().find(|tile| should_replace(&variant, *tile)) {
        variant.remove_key(tile, filler);
    }
    variant
}

/// Returns a copy of the room in which every switch, wall and crate is red.
fn all_red(level: &SaloLevel) -> SaloLevel {
    let mut variant = level.clone();
    for switch in &mut variant.switches {
        switch.color = Color::Red;
    }
    for wall in &mut variant.walls {
        wall.color = Color::Red;
    }
    for crate_key in &mut variant.crates {
        crate_key.color = Color::Red;
    }
    variant
}
