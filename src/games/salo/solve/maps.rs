//! A side's map as bitboards.
//!
//! The player's color is no part of a state. Only a save looks at it; off paint it can be changed for nothing, and
//! on paint it is always the paint's. So all that counts is which cells allow a save of each color.

use super::cells::{Cells, Stride};
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, Level, Tile};

pub struct Map<const N: usize> {
    /// Where a load can put the player.
    pub ground: Cells<N>,
    pub plates: Cells<N>,
    /// The cells of each wall key.
    pub walls: Vec<Cells<N>>,
    /// Each switch that may be used, with the cells beside it.
    pub switches: Vec<(u8, Cells<N>)>,
    /// A bit for each of those, and for each plate.
    pub workable: u16,
    pub beside_door: Cells<N>,
    saves: [Cells<N>; 2],
}

impl<const N: usize> Map<N> {
    pub fn new(level: &Level, side: u8, stride: Stride, bans: &[Ban]) -> Self {
        let mut map = Self {
            ground: Cells::NONE,
            plates: Cells::NONE,
            walls: vec![Cells::NONE; level.walls.len()],
            switches: Vec::new(),
            workable: 0,
            beside_door: Cells::NONE,
            saves: [Ban::RedSave, Ban::BlueSave].map(|ban| {
                if bans.contains(&ban) || bans.contains(&Ban::Save) { Cells::NONE } else { Cells::ALL }
            }),
        };
        for (at, tile) in level.side(side).tiles.iter() {
            let cell = stride.cell(at);
            if level.is_ground(tile) {
                map.ground.insert(cell);
            }
            match tile {
                Tile::Rock | Tile::Floor | Tile::Crate(_) => {}
                Tile::Door => map.beside_door = Cells::one(cell).beside(stride),
                Tile::Wall(index) => map.walls[usize::from(index)].insert(cell),
                Tile::Switch(index) if level.plate(tile).is_some() => {
                    map.plates.insert(cell);
                    map.workable |= 1 << index;
                }
                Tile::Switch(_) if bans.contains(&Ban::Use(level.glyph(tile))) => {}
                Tile::Switch(index) => {
                    map.switches.push((index, Cells::one(cell).beside(stride)));
                    map.workable |= 1 << index;
                }
                Tile::Paint(index) => {
                    let barred = &mut map.saves[level.paints[usize::from(index)].color.other() as usize];
                    *barred = barred.without(Cells::one(cell));
                }
            }
        }
        map
    }

    /// The cells in which the player can save as `color`.
    #[inline]
    pub fn saves(&self, color: Color) -> Cells<N> {
        self.saves[color as usize]
    }
}
