//! What `--with` and `--allow` can name, and how to take each out of a room.

use crate::games::salo::level::{Color, Kind, Level, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    Lever,
    Button,
    Timer,
    Wall,
    Blue,
    Slots,
    Crate,
    Plate,
    Paint,
}

pub const NAMED: [(&str, Mechanic); 9] = [
    ("lever", Mechanic::Lever),
    ("button", Mechanic::Button),
    ("timer", Mechanic::Timer),
    ("wall", Mechanic::Wall),
    ("blue", Mechanic::Blue),
    ("slots", Mechanic::Slots),
    ("crate", Mechanic::Crate),
    ("plate", Mechanic::Plate),
    ("paint", Mechanic::Paint),
];

impl Mechanic {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Lever => Self::Lever,
            Kind::Button => Self::Button,
            Kind::Timer(_) => Self::Timer,
            Kind::Plate => Self::Plate,
        }
    }

    /// The room with this mechanic taken away, in each way that there is.
    pub fn disabled(self, level: &Level) -> Vec<Level> {
        let changed = |change: &dyn Fn(&mut Level)| {
            let mut other = level.clone();
            change(&mut other);
            other
        };
        let as_kind = |kind| {
            changed(&|l| {
                l.switches.iter_mut().filter(|s| Self::of(s.kind) == self).for_each(|s| s.kind = kind)
            })
        };
        let without = |is_it: fn(&Level, Tile) -> bool, filler| {
            changed(&|l| {
                while let Some(tile) = l.keyed().find(|tile| is_it(l, *tile)) {
                    l.remove(tile, filler);
                }
            })
        };
        let as_floor_or_rock = |is_it| vec![without(is_it, Tile::Floor), without(is_it, Tile::Rock)];
        match self {
            Self::Lever => vec![as_kind(Kind::Button)],
            Self::Button => vec![as_kind(Kind::Lever)],
            Self::Timer => vec![as_kind(Kind::Lever), as_kind(Kind::Button)],
            Self::Wall => vec![without(|_, tile| matches!(tile, Tile::Wall(_)), Tile::Floor)],
            Self::Blue => vec![changed(&|l| {
                l.switches.iter_mut().for_each(|switch| switch.color = Color::Red);
                l.walls.iter_mut().for_each(|wall| wall.color = Color::Red);
                l.crates.iter_mut().for_each(|key| key.color = Color::Red);
            })],
            Self::Slots => vec![changed(&|l| l.slots = 1)],
            Self::Crate => as_floor_or_rock(|_, tile| matches!(tile, Tile::Crate(_))),
            Self::Paint => as_floor_or_rock(|_, tile| matches!(tile, Tile::Paint(_))),
            Self::Plate => {
                vec![without(|l, tile| l.plate(tile).is_some(), Tile::Floor), as_kind(Kind::Lever)]
            }
        }
    }
}
