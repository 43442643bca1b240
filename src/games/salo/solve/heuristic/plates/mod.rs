//! A lower bound on the pushes, saves and loads that it takes to have every plate on when the door is opened.
//!
//! A Sokoban solver matches each plate with a crate of its own, and adds up the pushes. That alone would overestimate
//! here, because a load brings blue crates back, keeps red ones, and can leave a red plate on with nothing on it.
//!
//! So cut the main line into *legs* at its loads, and ask what *holds* each plate at the end. It is one of these:
//!
//! - **A crate** that was pushed onto the plate and was not pushed off. The crate is in the window now, or is a blue
//!   one that a load brings back. It lasts into the next leg only if it is red, so a blue one must cross red paint.
//!   A load releases a blue plate, so its crate must last into the final leg. A red plate's crate may vanish.
//! - **The player**, standing on the plate as a leg ends: on a red one at a save, or on any one beside the door.
//!
//! Nothing holds two plates. No push serves two holders either: a red and a blue crate in one cell move together,
//! but only a load parts them, and that removes the blue one. So the cheapest matching of plates with holders, plus
//! two acts for each load, never overestimates.
//!
//! - `pushes.rs` counts the pushes from each cell to a plate, and so finds the dead cells.
//! - `frozen.rs` finds the crates that cannot move until the next load.
//! - `matching.rs` finds the cheapest matching.

mod frozen;
mod matching;
mod pushes;

use smallvec::SmallVec;

use super::{SAVE_AND_LOAD_ACTS, UNWINNABLE};
use crate::games::salo::crates::Crates;
use crate::games::salo::level::Color;
use crate::games::salo::solve::bitboard::Cell;
use crate::games::salo::solve::window::{NodeId, WindowGraph};
use matching::{MAX_PLATES, Matchings, PlateSet};
use pushes::Pushes;

/// What the bound needs to know about the plates of one side.
pub struct Plates {
    /// Any plate after the first [`MAX_PLATES`] is left out, which can only lower the bound.
    plates: Vec<Plate>,
    /// The matchings with the player at the door, who is there whether or not anything is loaded.
    at_door: Matchings,
    /// The matchings with all that one or more loads bring, including the acts of those saves and loads.
    after_loads: Matchings,
}

struct Plate {
    /// The index into `SaloLevel::switches`.
    switch: usize,
    cell: Cell,
    is_red: bool,
    /// Whether the plate is blue and starts on, so that any load turns it on.
    is_restored_by_load: bool,
    pushes: Pushes,
    pushes_over_red_paint: Pushes,
}

impl Plate {
    /// Returns the fewest pushes with which a crate in `cell` holds this plate, if a load is still to come.
    fn pushes_before_a_load(&self, color: Color, cell: Cell) -> u32 {
        let needs_paint = color == Color::Blue && !self.is_red;
        if needs_paint { self.pushes_over_red_paint.count(cell) } else { self.pushes.count(cell) }
    }
}

impl Plates {
    pub fn new<const N: usize>(graph: &WindowGraph<N>, side: u8) -> Self {
        let level = graph.level();
        let stride = graph.boards.stride;
        let terrain = &graph.boards.terrains[usize::from(side)];

        let mut plates = Vec::new();
        for cell in terrain.plates.iter().take(MAX_PLATES) {
            let Some(switch) = level.plate_index(level.tile(side, stride.pos(cell))) else { continue };
            let is_red = level.switches[switch].color == Color::Red;
            let pushes = Pushes::onto(cell, terrain, stride);
            plates.push(Plate {
                switch,
                cell,
                is_red,
                is_restored_by_load: !is_red && level.switches[switch].on,
                pushes_over_red_paint: pushes.over_red_paint(terrain, stride),
                pushes,
            });
        }

        let mut at_door = Matchings::new(plates.len());
        at_door.add_holder(&costs(&plates, |plate| free_if(terrain.beside_door.contains(plate.cell))));
        let blue_crates: Vec<Cell> =
            Crates::at_start(level, side).cells(Color::Blue).map(|at| stride.cell(at)).collect();
        let after_loads = add_loads(&at_door, &plates, &blue_crates);
        Self { plates, at_door, after_loads }
    }

    /// Returns the bound for a main line that starts in `node`, and has no load.
    pub fn min_acts_without_load<const N: usize>(&self, graph: &mut WindowGraph<N>, node: NodeId) -> u32 {
        let (on, unheld) = self.on_and_unheld(graph, node);
        let board = graph.nodes[node].board;
        let frozen = frozen::frozen_crates(graph, node);

        let mut matchings = self.at_door.clone();
        for cell in graph.boards.crate_cells(board).iter() {
            let is_frozen = frozen.contains(cell);
            let mut pushes =
                costs(&self.plates, |plate| if is_frozen { UNWINNABLE } else { plate.pushes.count(cell) });
            self.allow_staying(&mut pushes, cell, on);
            graph.meter.charge_tries(matchings.add_holder(&pushes));
        }
        matchings.cost_of_all_but(unheld)
    }

    /// Returns the bound for a main line that starts in `node`, has at least one load, and stays on this side.
    pub fn min_acts_with_load<const N: usize>(&self, graph: &mut WindowGraph<N>, node: NodeId) -> u32 {
        let (on, unheld) = self.on_and_unheld(graph, node);
        let red = self.set_of(|plate| plate.is_red);
        let board = graph.nodes[node].board;
        let crates = graph.boards.crates(board);

        let mut matchings = self.after_loads.clone();
        for cell in graph.boards.crate_cells(board).iter() {
            let is_red = crates.has(Color::Red, graph.boards.stride.pos(cell));
            let color = if is_red { Color::Red } else { Color::Blue };
            let mut pushes = costs(&self.plates, |plate| plate.pushes_before_a_load(color, cell));
            self.allow_staying(&mut pushes, cell, on & red);
            graph.meter.charge_tries(matchings.add_holder(&pushes));
        }
        let on_without_a_holder = (unheld & red) | self.set_of(|plate| plate.is_restored_by_load);
        matchings.cost_of_all_but(on_without_a_holder)
    }

    /// Returns the plates that are on, and those of them that have nothing on them, and so need no holder.
    fn on_and_unheld<const N: usize>(&self, graph: &WindowGraph<N>, node: NodeId) -> (PlateSet, PlateSet) {
        let node = graph.nodes[node];
        let occupied = node.cells | graph.boards.crate_cells(node.board);
        let on = self.set_of(|plate| graph.boards.is_switch_on(node.board, plate.switch));
        (on, on & self.set_of(|plate| !occupied.contains(plate.cell)))
    }

    /// Lets the crate in `cell` hold the plate beneath it for no push, if that plate is one of `pressed`.
    fn allow_staying(&self, pushes: &mut [u32], cell: Cell, pressed: PlateSet) {
        let beneath = self.set_of(|plate| plate.cell == cell) & pressed;
        if beneath != 0 {
            pushes[beneath.trailing_zeros() as usize] = 0;
        }
    }

    fn set_of(&self, is_member: impl Fn(&Plate) -> bool) -> PlateSet {
        self.plates.iter().enumerate().map(|(index, plate)| PlateSet::from(is_member(plate)) << index).sum()
    }
}

/// Adds to `at_door` the holders that loads bring, and returns the cheapest matchings over any number of loads but 0.
fn add_loads(at_door: &Matchings, plates: &[Plate], blue_crates: &[Cell]) -> Matchings {
    let add_load = |matchings: &mut Matchings, is_final: bool| {
        matchings.add_acts(SAVE_AND_LOAD_ACTS);
        matchings.add_holder(&costs(plates, |plate| free_if(plate.is_red)));
        for &cell in blue_crates {
            matchings.add_holder(&costs(plates, |plate| {
                if is_final {
                    plate.pushes.count(cell)
                } else {
                    plate.pushes_before_a_load(Color::Blue, cell)
                }
            }));
        }
    };

    let mut matchings = at_door.clone();
    add_load(&mut matchings, true);
    let mut cheapest = matchings.clone();
    // An earlier load is of use only if it brings a holder, so there are no more of those than plates.
    for _ in plates {
        add_load(&mut matchings, false);
        cheapest.lower_to(&matchings);
    }
    cheapest
}

/// Lists what it costs one holder to hold each of `plates`.
fn costs(plates: &[Plate], cost: impl Fn(&Plate) -> u32) -> SmallVec<[u32; MAX_PLATES]> {
    plates.iter().map(cost).collect()
}

fn free_if(is_possible: bool) -> u32 {
    if is_possible { 0 } else { UNWINNABLE }
}
