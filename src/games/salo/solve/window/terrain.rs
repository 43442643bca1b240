//! The parts of one side's map that never change, as bitboards.
//!
//! The solver does not track the player's color. No solution is lost, because only a save depends on the color. Off
//! paint the player can change color for free, and on paint the player always has the paint's color. So all that
//! matters is which cells allow a save of each color.

use super::crate_plates;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::solve::bitboard::{CellSet, Stride};

/// The fixed map of one side, without what is banned or out of reach.
pub struct Terrain<const N: usize> {
    /// Every cell that a player could ever stand in, and so every cell that a load can put the player in.
    pub ground: CellSet<N>,
    pub plates: CellSet<N>,
    /// The plates that the player presses. To the player the rest are floor, as `crate_plates.rs` explains.
    pub player_plates: CellSet<N>,
    pub red_paint: CellSet<N>,
    /// `false` if the search bans pushes.
    pub may_push: bool,
    /// The cells of each of the level's walls.
    pub walls: Vec<CellSet<N>>,
    /// The switches on this side that the player may use by hand.
    pub usable_switches: Vec<UsableSwitch<N>>,
    /// A bit for each switch that can be operated on this side: the usable switches and the plates.
    pub operable_switches: u16,
    /// The cells from which the door can be opened. This is empty if the side has no door in reach.
    pub beside_door: CellSet<N>,
    /// The cells in which the player may save, indexed by color.
    save_cells: [CellSet<N>; 2],
}

/// A lever, button or timer.
#[derive(Clone, Copy)]
pub struct UsableSwitch<const N: usize> {
    /// The index into `SaloLevel::switches`.
    pub index: u8,
    /// The cells from which the switch can be used.
    pub beside: CellSet<N>,
}

impl<const N: usize> Terrain<N> {
    pub fn new(level: &SaloLevel, side: u8, stride: Stride, bans: &[Ban], reachable: CellSet<N>) -> Self {
        let save_cells = [Ban::RedSave, Ban::BlueSave].map(|ban| {
            if bans.contains(&ban) || bans.contains(&Ban::Save) { CellSet::EMPTY } else { CellSet::ALL }
        });
        let mut terrain = Self {
            ground: CellSet::EMPTY,
            plates: CellSet::EMPTY,
            player_plates: CellSet::EMPTY,
            red_paint: CellSet::EMPTY,
            may_push: !bans.contains(&Ban::Push),
            walls: vec![CellSet::EMPTY; level.walls.len()],
            usable_switches: Vec::new(),
            operable_switches: 0,
            beside_door: CellSet::EMPTY,
            save_cells,
        };

        for (at, tile) in level.side(side).tiles.iter() {
            let cell = stride.cell(at);
            let beside = || CellSet::single(cell).neighbors(stride) & reachable;
            if level.is_ground(tile) {
                if !reachable.contains(cell) {
                    continue;
                }
                terrain.ground.insert(cell);
            }
            match tile {
                Tile::Rock | Tile::Floor | Tile::Crate(_) => {}
                Tile::Door => terrain.beside_door = beside(),
                Tile::Wall(index) => terrain.walls[usize::from(index)].insert(cell),
                Tile::Switch(index) if level.plate_index(tile).is_some() => {
                    terrain.plates.insert(cell);
                    if !crate_plates::ignores_player(level, side, at, index.into()) {
                        terrain.player_plates.insert(cell);
                    }
                    terrain.operable_switches |= 1 << index;
                }
                Tile::Switch(_) if bans.contains(&Ban::Use(level.glyph(tile))) || beside().is_empty() => {}
                Tile::Switch(index) => {
                    terrain.usable_switches.push(UsableSwitch { index, beside: beside() });
                    terrain.operable_switches |= 1 << index;
                }
                Tile::Paint(index) => {
                    let color = level.paints[usize::from(index)].color;
                    if color == Color::Red {
                        terrain.red_paint.insert(cell);
                    }
                    let allowed = &mut terrain.save_cells[color.opposite() as usize];
                    *allowed = allowed.without(CellSet::single(cell));
                }
            }
        }
        terrain
    }

    /// Returns the cells in which the player may save as `color`.
    #[inline]
    pub fn save_cells(&self, color: Color) -> CellSet<N> {
        self.save_cells[color as usize]
    }

    /// Returns the cells from which a switch can be used, which are none if it is banned or on another side.
    pub fn beside_switch(&self, index: u8) -> CellSet<N> {
        let switch = self.usable_switches.iter().find(|switch| switch.index == index);
        switch.map_or(CellSet::EMPTY, |switch| switch.beside)
    }
}
