//! Numbers the boards of a room, and works out what each move does to a board.
//!
//! A *board* is a side, a *switch state* (the state of every switch and wall), and the positions of the crates.
//! Switch states and crates are numbered separately, because a room has few of each but many combinations.
//!
//! `step_from`, the `after_*` methods and `saved_board` are the solver's form of `rules::step`, and must agree with it.

use super::reach::reachable_cells;
use super::terrain::Terrain;
use crate::games::grid::Dir;
use crate::games::salo::ban::Ban;
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, MAX_SIDES, SaloLevel};
use crate::games::salo::moves::RoomState;
use crate::games::salo::rules::WindowState;
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::bitboard::{Cell, CellSet, Stride};
use crate::games::salo::things::Things;
use crate::games::search::Interner;

pub type BoardId = u32;
pub type SavedBoardId = u32;
type SwitchStateId = u32;
type CratesId = u32;

/// Every board that the search has met, with what is known about each.
pub struct Boards<'a, const N: usize> {
    pub level: &'a SaloLevel,
    pub stride: Stride,
    /// The terrain of each side.
    pub terrains: Vec<Terrain<N>>,

    boards: Interner<Board>,
    board_info: Vec<BoardInfo<N>>,

    /// Each switch state is a `Things` with no crates.
    switch_states: Interner<Things>,
    switch_state_info: Vec<SwitchStateInfo>,
    /// The ground that no wall blocks, in a table with a row for each switch state and a column for each side.
    open_cells: Vec<CellSet<N>>,
    /// The result of toggling a switch, or `NO_ID` until it is computed, in a table with a row for each switch state
    /// and a column for each switch.
    toggled: Vec<SwitchStateId>,

    crates: Interner<Crates>,
    crate_cells: Vec<CellSet<N>>,
    /// The crates that each side starts with.
    start_crates: Vec<Crates>,

    saved_boards: Interner<SavedBoard>,
    /// For each saved board, the board that loading it gives on each side, or `NO_ID` until that is computed.
    loaded_boards: Vec<[BoardId; MAX_SIDES]>,

    /// The bytes that the solver has stored since the meter was last charged. See `WindowGraph::check_budget`.
    pub(super) uncharged_bytes: usize,
}

/// A board with the player in one known cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    pub board: BoardId,
    pub cell: Cell,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    side: u8,
    switches: SwitchStateId,
    crates: CratesId,
}

/// What a save writes of a board: red things as they are, blue switches and walls as they began, and no blue crates.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SavedBoard {
    switches: SwitchStateId,
    red_crates: CratesId,
}

/// What the search often needs to know about a board.
pub struct BoardInfo<const N: usize> {
    pub side: u8,
    /// The cells that the player can step into: ground with no crate, and no wall that is on.
    pub walkable: CellSet<N>,
    /// Whether no button or timer is running, so that a step can change nothing but plates.
    pub is_stable: bool,
    pub all_switches_on: bool,
    /// `NO_ID` until it is computed.
    saved: SavedBoardId,
}

struct SwitchStateInfo {
    is_stable: bool,
    all_switches_on: bool,
    /// The switch state once buttons and timers have counted a step, or `NO_ID` until it is computed.
    after_tick: SwitchStateId,
    /// The switch state that a save writes, or `NO_ID` until it is computed.
    saved: SwitchStateId,
}

impl<'a, const N: usize> Boards<'a, N> {
    const BOARD_BYTES: usize = CellSet::<N>::BYTES + 32;
    /// This leaves out the switch state's rows in `open_cells` and `toggled`, whose size depends on the room.
    const SWITCH_STATE_BYTES: usize = 72;
    const CRATES_BYTES: usize = CellSet::<N>::BYTES + 40;
    /// This includes the three sets of cells that the relaxed heuristic stores for each saved board.
    const SAVED_BOARD_BYTES: usize = 3 * CellSet::<N>::BYTES + 40;

    pub fn new(level: &'a SaloLevel, room_state: &RoomState, bans: &[Ban]) -> Self {
        let (width, _) = level.size();
        let stride = Stride::for_width(width);
        let reachable = reachable_cells(level, room_state, stride);
        Self {
            level,
            stride,
            terrains: level
                .side_indexes()
                .map(|side| Terrain::new(level, side, stride, bans, reachable))
                .collect(),
            boards: Interner::default(),
            board_info: Vec::new(),
            switch_states: Interner::default(),
            switch_state_info: Vec::new(),
            open_cells: Vec::new(),
            toggled: Vec::new(),
            crates: Interner::default(),
            crate_cells: Vec::new(),
            start_crates: level.side_indexes().map(|side| Crates::at_start(level, side)).collect(),
            saved_boards: Interner::default(),
            loaded_boards: Vec::new(),
            uncharged_bytes: 0,
        }
    }

    #[inline(always)]
    pub fn info(&self, id: BoardId) -> &BoardInfo<N> {
        &self.board_info[id as usize]
    }

    /// Returns the terrain of a board's side.
    #[inline(always)]
    pub fn terrain(&self, id: BoardId) -> &Terrain<N> {
        &self.terrains[usize::from(self.info(id).side)]
    }

    pub fn is_switch_on(&self, id: BoardId, switch: usize) -> bool {
        self.switch_states[self.boards[id].switches].is_switch_on(switch)
    }

    pub fn crates(&self, id: BoardId) -> Crates {
        self.crates[self.boards[id].crates]
    }

    pub fn crate_cells(&self, id: BoardId) -> CellSet<N> {
        self.crate_cells[self.boards[id].crates as usize]
    }

    /// Converts a window of the real game to the solver's terms.
    pub fn placement(&mut self, window: &WindowState) -> Placement {
        let (switches, crates) = self.intern_things(window.things);
        let mut board = Board { side: window.side, switches, crates };
        let cell = self.stride.cell(window.at);
        let is_player_noticed = self.terrains[usize::from(window.side)].player_plates.contains(cell);
        if !is_player_noticed && !window.things.crates.has_any(window.at) {
            board.switches = self.set_plate(board, cell, false);
        }
        Placement { board: self.intern_board(board), cell }
    }

    /// Converts the things in a slot of the real game to the solver's terms.
    pub fn saved_board_from_things(&mut self, things: Things) -> SavedBoardId {
        let (switches, red_crates) = self.intern_things(things);
        self.intern_saved_board(SavedBoard { switches, red_crates })
    }

    /// Returns the board after the player uses a switch.
    pub fn after_use(&mut self, id: BoardId, switch: u8) -> BoardId {
        let board = self.boards[id];
        let switches = self.toggle(board.switches, switch.into());
        self.intern_board(Board { switches, ..board })
    }

    /// Returns where one step in direction `dir` leads, or `None` if it is blocked or would push a crate.
    ///
    /// This is the solver's definition of a step. Routing calls it for every step, and the search calls it for
    /// every step that is an edge of the window graph. The only shortcut is that the search moves whole sets of
    /// cells onto plain floor at once, as `graph/regions.rs` explains.
    #[inline]
    pub fn step_from(&mut self, from: Placement, dir: Dir) -> Option<Placement> {
        let cell = self.stride.neighbor(from.cell, dir)?;
        if !self.info(from.board).walkable.contains(cell) {
            return None;
        }

        let before = self.boards[from.board];
        let after = self.apply_step(before, from.cell, cell);
        let board = if after == before { from.board } else { self.intern_board(after) };
        Some(Placement { board, cell })
    }

    /// Returns the result of the player in `from` pushing the crate next to them, or `None` if the push is blocked.
    pub fn after_push(&mut self, id: BoardId, from: Cell, dir: Dir) -> Option<Placement> {
        let level = self.level;
        let stride = self.stride;
        let before = self.boards[id];
        let crate_from = stride.pos(from).toward(dir);
        let crate_to = crate_from.toward(dir);
        let is_possible = level.side(before.side).tiles.contains(crate_to)
            && self.info(id).walkable.contains(stride.cell(crate_to))
            && self.open_cells(before).contains(stride.cell(crate_from));
        if !is_possible {
            return None;
        }

        let mut crates = self.crates[before.crates];
        crates.push(crate_from, crate_to, level.paint_color(level.tile(before.side, crate_to)));
        let player_to = stride.cell(crate_from);
        let mut after = self.apply_step(before, from, player_to);
        after.switches = self.set_plate(after, stride.cell(crate_to), true);
        after.crates = self.intern_crates(crates);
        Some(Placement { board: self.intern_board(after), cell: player_to })
    }

    /// Returns what a save writes of a board.
    #[inline(always)]
    pub fn saved_board(&mut self, id: BoardId) -> SavedBoardId {
        if self.info(id).saved == NO_ID {
            self.board_info[id as usize].saved = self.compute_saved_board(id);
        }
        self.info(id).saved
    }

    #[cold]
    fn compute_saved_board(&mut self, id: BoardId) -> SavedBoardId {
        let board = self.boards[id];
        let switches = self.saved_switches(board.switches);
        let all = self.crates[board.crates];
        let red = all.red_only();
        let red_crates = if red == all { board.crates } else { self.intern_crates(red) };
        self.intern_saved_board(SavedBoard { switches, red_crates })
    }

    /// Returns the board of a window on `side` after it loads a saved board.
    #[inline]
    pub fn after_load(&mut self, saved: SavedBoardId, side: u8) -> BoardId {
        let side_index = usize::from(side);
        if self.loaded_boards[saved as usize][side_index] == NO_ID {
            let SavedBoard { switches, red_crates } = self.saved_boards[saved];
            let red = self.crates[red_crates];
            let all = red.with_blue_of(self.start_crates[side_index]);
            let crates = if all == red { red_crates } else { self.intern_crates(all) };
            self.loaded_boards[saved as usize][side_index] =
                self.intern_board(Board { side, switches, crates });
        }
        self.loaded_boards[saved as usize][side_index]
    }

    /// Runs down the buttons and timers, releases any plate in `from`, and presses any plate in `to`.
    fn apply_step(&mut self, mut board: Board, from: Cell, to: Cell) -> Board {
        board.switches = self.tick(board.switches);
        // A load can put the player in the same cell as a crate, which then keeps the plate down.
        let has_crate = self.crate_cells[board.crates as usize].contains(from);
        if !has_crate {
            board.switches = self.set_plate(board, from, false);
        }
        // A plate that ignores the player is released if this step has pushed a crate off it.
        let is_pressed = self.terrains[usize::from(board.side)].player_plates.contains(to);
        board.switches = self.set_plate(board, to, is_pressed);
        board
    }

    /// Returns the switch state once every running button and timer has counted one step.
    #[inline(always)]
    fn tick(&mut self, id: SwitchStateId) -> SwitchStateId {
        if self.switch_state_info[id as usize].after_tick == NO_ID {
            let mut things = self.switch_states[id];
            things.count_step(self.level);
            self.switch_state_info[id as usize].after_tick = self.intern_switch_state(things);
        }
        self.switch_state_info[id as usize].after_tick
    }

    /// Returns the board's switch state with the plate in `cell` turned on or off. Other cells change nothing.
    #[inline]
    fn set_plate(&mut self, Board { side, switches, .. }: Board, cell: Cell, on: bool) -> SwitchStateId {
        if !self.terrains[usize::from(side)].plates.contains(cell) {
            return switches;
        }
        match self.level.plate_index(self.level.tile(side, self.stride.pos(cell))) {
            Some(plate) if self.switch_states[switches].is_switch_on(plate) != on => {
                self.toggle(switches, plate)
            }
            _ => switches,
        }
    }

    #[inline]
    fn toggle(&mut self, id: SwitchStateId, switch: usize) -> SwitchStateId {
        let index = id as usize * self.level.switches.len() + switch;
        if self.toggled[index] == NO_ID {
            let mut things = self.switch_states[id];
            things.toggle_switch(self.level, switch);
            self.toggled[index] = self.intern_switch_state(things);
        }
        self.toggled[index]
    }

    #[inline]
    fn saved_switches(&mut self, id: SwitchStateId) -> SwitchStateId {
        if self.switch_state_info[id as usize].saved == NO_ID {
            let things = self.switch_states[id].to_saved(self.level);
            self.switch_state_info[id as usize].saved = self.intern_switch_state(things);
        }
        self.switch_state_info[id as usize].saved
    }

    fn open_cells(&self, board: Board) -> CellSet<N> {
        self.open_cells[board.switches as usize * self.terrains.len() + usize::from(board.side)]
    }

    fn intern_things(&mut self, mut things: Things) -> (SwitchStateId, CratesId) {
        let crates = std::mem::take(&mut things.crates);
        (self.intern_switch_state(things), self.intern_crates(crates))
    }

    fn intern_board(&mut self, board: Board) -> BoardId {
        let (id, is_new) = self.boards.intern(board);
        if is_new {
            let switches = &self.switch_state_info[board.switches as usize];
            self.board_info.push(BoardInfo {
                side: board.side,
                walkable: self.open_cells(board).without(self.crate_cells[board.crates as usize]),
                is_stable: switches.is_stable,
                all_switches_on: switches.all_switches_on,
                saved: NO_ID,
            });
            self.uncharged_bytes += Self::BOARD_BYTES;
        }
        id
    }

    fn intern_switch_state(&mut self, things: Things) -> SwitchStateId {
        let (id, is_new) = self.switch_states.intern(things);
        if !is_new {
            return id;
        }

        let switches = &self.level.switches;
        let is_counting =
            switches.iter().zip(things.counts).any(|(switch, count)| count > 0 && switch.kind.counts_steps());
        self.switch_state_info.push(SwitchStateInfo {
            is_stable: !is_counting,
            all_switches_on: things.are_all_switches_on(self.level),
            after_tick: NO_ID,
            saved: NO_ID,
        });
        self.toggled.resize(self.toggled.len() + switches.len(), NO_ID);
        for terrain in &self.terrains {
            let mut open = terrain.ground;
            for (index, wall) in terrain.walls.iter().enumerate() {
                if things.is_wall_on(index) {
                    open = open.without(*wall);
                }
            }
            self.open_cells.push(open);
        }

        let row_bytes = 4 * switches.len() + CellSet::<N>::BYTES * self.terrains.len();
        self.uncharged_bytes += Self::SWITCH_STATE_BYTES + row_bytes;
        id
    }

    fn intern_crates(&mut self, crates: Crates) -> CratesId {
        let (id, is_new) = self.crates.intern(crates);
        if is_new {
            let mut cells = CellSet::EMPTY;
            for color in Color::ALL {
                for at in crates.cells(color) {
                    cells.insert(self.stride.cell(at));
                }
            }
            self.crate_cells.push(cells);
            self.uncharged_bytes += Self::CRATES_BYTES;
        }
        id
    }

    fn intern_saved_board(&mut self, saved: SavedBoard) -> SavedBoardId {
        let (id, is_new) = self.saved_boards.intern(saved);
        if is_new {
            self.loaded_boards.push([NO_ID; MAX_SIDES]);
            self.uncharged_bytes += Self::SAVED_BOARD_BYTES;
        }
        id
    }
}
