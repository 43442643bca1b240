//! Carries the player's slot and parked windows over from the first map, which releases 2 and 3 had.
//!
//! The present map has other switches, walls and crates, so what carries over is a place and a color. Each place becomes
//! the nearest cell that the player could walk to, so that none lands inside a secret doorway's puzzle.

use std::sync::Arc;

use super::files::ReplaceMode;
use super::room_copy::RoomCopy;
use super::window_locks::WindowAddress;
use super::{Store, built_in};
use crate::format;
use crate::format::parked::{JournalHeader, salo as entries, write_frame, write_header};
use crate::games::grid::Pos;
use crate::games::history::Origin;
use crate::games::salo::attempt::{Attempt, Change, MoveRecord, SlotSave, Tally};
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::rules::{Move, Snapshot, WindowState, shortest_walk};
use crate::games::{Fingerprint, Level};

/// The fingerprint that the first map's files are named after.
const FIRST_MAP: Fingerprint = Fingerprint(0x1898_a07d_0b28_04e4);

/// The two maps, and where this player's files for each are kept.
struct Migration<'a> {
    store: &'a Store,
    old_map: Arc<SaloLevel>,
    old_room: RoomCopy,
    new_map: &'static SaloLevel,
    new_room: RoomCopy,
}

/// Moves whatever is stored for the first map. A file is deleted only once its successor has been written.
pub fn migrate(store: &Store) {
    let old_room = store.own_room_copy(FIRST_MAP);
    let old_windows = store.parked.in_room(old_room);
    let slot_file = store.play_dir.paths.slots_folder(old_room).join(format!("{old_room}.ron"));
    let files = &store.play_dir.files;
    if old_windows.is_empty() && !files.exists(&slot_file) {
        return;
    }

    let Ok(Level::Salo(old_map)) = format::level::parse(include_str!("../../assets/first-map.ron")) else {
        return;
    };
    let Some((new_map, entry)) = built_in::world_map() else { return };
    let new_room = store.own_room_copy(format::fingerprint(&entry.level));
    let migration =
        Migration { store, old_map: Arc::new(old_map), old_room, new_map: &new_map.level, new_room };

    for address in old_windows {
        if migration.copy_window(address).is_some() {
            let _ = files.remove(&store.parked.path(address));
        }
    }
    if migration.copy_slot().is_some() {
        let _ = files.remove(&slot_file);
    }
}

impl Migration<'_> {
    /// Writes a journal in which the window walks to its old place, unless its number has one already.
    fn copy_window(&self, old: WindowAddress) -> Option<()> {
        let parked = &self.store.parked;
        let contents = parked.peek(old)?;
        let state = *entries::read(&contents.header, &contents.entries, &self.old_map).ok()?.window.state();

        let new = WindowAddress { room_copy: self.new_room, ..old };
        let _lock = self.store.window_locks.try_lock(new)?;
        if parked.with_journals().contains(&new) {
            return Some(());
        }

        let place = self.nearest_open_cell(state.at)?;
        let is_floor = |at| self.new_map.tile(0, at) == Tile::Floor;
        let walk =
            shortest_walk(self.new_map, WindowState::new(self.new_map, 0), is_floor, |at| at == place)?;
        let turn_blue = (state.color == Color::Blue).then_some(Move::ToggleColor);

        let mut journal = entries::write_attempt(
            self.store.rooms.open(self.new_room, Arc::new(self.new_map.clone())).read().id,
        );
        for mv in walk.into_iter().map(Move::Step).chain(turn_blue) {
            journal.extend(entries::write_change(
                &Change::Played(MoveRecord::Local(mv), Origin::New),
                self.new_map,
            ));
        }
        let header = JournalHeader { fingerprint: self.new_room.level, ..contents.header };
        let bytes = [write_header(&header), write_frame(&journal)].concat();
        self.store.play_dir.files.replace(&parked.path(new), &bytes, ReplaceMode::Unlocked).ok()
    }

    /// Gives the new map's slot the old slot's place, unless the new map has been saved in already.
    fn copy_slot(&self) -> Option<()> {
        let old_file = self.store.rooms.open(self.old_room, Arc::clone(&self.old_map));
        if !old_file.is_readable() {
            return None;
        }
        let [Some(old), ..] = old_file.read().slots else { return Some(()) };

        let things = WindowState::new(self.new_map, 0).things.to_saved(self.new_map);
        let snapshot = Snapshot { at: self.nearest_open_cell(old.snapshot.at)?, things };
        // No window has this save in its history, so none may undo it.
        let save = SlotSave { snapshot, tally: Tally::default(), touched: true, ..old };
        let fill = |attempt: &mut Attempt| {
            if *attempt == Attempt::default() {
                attempt.slots[0] = Some(save);
            }
        };
        let new_file = self.store.rooms.open(self.new_room, Arc::new(self.new_map.clone()));
        new_file.transact(fill).ok().map(drop)
    }

    /// Returns the cell nearest to `old` that plain floor leads to from the new map's start.
    fn nearest_open_cell(&self, old: Pos) -> Option<Pos> {
        let side = self.new_map.side(0);
        let reachable =
            side.tiles.map(|_, tile| tile == Tile::Floor).flood_fill(side.start, |is_floor| is_floor);
        let cells = reachable.iter().filter(|(_, is_reachable)| *is_reachable).map(|(at, _)| at);
        cells.min_by_key(|at| at.x.abs_diff(old.x) + at.y.abs_diff(old.y))
    }
}
