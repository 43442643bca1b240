//! How far the player has come through the built-in levels, and where each level leads.
//!
//! Salo's campaign has a main path, which must be solved to reach the ending, and optional side and secret rooms. Apart
//! from it is a ninth world of pocket rooms, which has an ending of its own.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::format;
use crate::games::path_kind::PathKind;
use crate::games::progress::{BestScore, Progress};
use crate::games::{Fingerprint, Game};
use crate::play::visit::Visit;
use crate::store::entry::{LevelEntry, LevelSource, Pack};
use crate::store::{Store, built_in};

/// A snapshot of which levels the player has solved or begun.
pub struct Journey {
    pub progress: Progress,
    /// The levels on which the player has a window to come back to.
    pub begun: Vec<Fingerprint>,
    /// The fingerprints worked out so far, by id. The map asks for dozens in every frame.
    fingerprints: RefCell<FxHashMap<&'static str, Fingerprint>>,
}

/// Somewhere that a doorway or a win leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A built-in level. The map and the final room count as levels here.
    Level(&'static LevelEntry),
    Ending(Ending),
}

/// One of the game's two endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The ending of the main path, with the credits.
    Main,
    /// The ending of the ninth world.
    True,
}

/// The point between two worlds, where the main path of one has just been solved.
#[derive(Clone, Copy)]
pub struct WorldEnd {
    /// The index of the world that is solved.
    pub world_index: usize,
    /// The room that the player goes on to.
    pub next_room: &'static LevelEntry,
}

/// How far the player has come with one level, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LevelStatus {
    New,
    /// The level is unsolved, and has a window to come back to.
    Begun,
    Solved,
    AtPar,
}

/// How many levels of a group are solved, as in "3 of 8".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolvedCount {
    pub solved: usize,
    pub total: usize,
}

impl Journey {
    pub fn read(store: &Store) -> Self {
        Self {
            progress: store.progress.read_and_repair(),
            begun: store
                .parked
                .own_with_journals()
                .into_iter()
                .map(|window| window.room_copy.level)
                .collect(),
            fingerprints: RefCell::default(),
        }
    }

    fn fingerprint_of(&self, entry: &LevelEntry) -> Fingerprint {
        let work_out = || format::fingerprint(&entry.level);
        match entry.id() {
            Some(id) => *self.fingerprints.borrow_mut().entry(id).or_insert_with(work_out),
            None => work_out(),
        }
    }

    /// Returns the player's best win of `entry`, or `None` if it is unsolved.
    pub fn best(&self, entry: &LevelEntry) -> Option<&BestScore> {
        self.progress.best(self.fingerprint_of(entry))
    }

    pub fn level_status(&self, entry: &LevelEntry) -> LevelStatus {
        match self.best(entry) {
            Some(best) if entry.level.is_at_par(best.score) == Some(true) => LevelStatus::AtPar,
            Some(_) => LevelStatus::Solved,
            None if self.begun.contains(&self.fingerprint_of(entry)) => LevelStatus::Begun,
            None => LevelStatus::New,
        }
    }

    /// Returns whether `entry` is a secret room that has not been played. Such a room is neither listed nor counted.
    pub fn is_hidden(&self, entry: &LevelEntry) -> bool {
        entry.path_kind() == Some(PathKind::Secret) && self.level_status(entry) == LevelStatus::New
    }

    /// Counts how many of `entries` are solved. The total leaves out the hidden ones.
    pub fn count_solved<'a>(&self, entries: impl Iterator<Item = &'a LevelEntry>) -> SolvedCount {
        let mut count = SolvedCount { solved: 0, total: 0 };
        for entry in entries.filter(|entry| !self.is_hidden(entry)) {
            count.total += 1;
            if self.best(entry).is_some() {
                count.solved += 1;
            }
        }
        count
    }

    /// Returns the unsolved rooms of Salo's main path, in order.
    pub fn unsolved_main_rooms(&self) -> impl Iterator<Item = &'static LevelEntry> {
        salo_campaign().entries_on_path(PathKind::Main).filter(|entry| self.best(entry).is_none())
    }

    /// Returns whether the player has solved the main path, as it is now or as it was in an earlier release.
    pub fn has_earned_ending(&self) -> bool {
        self.unsolved_main_rooms().next().is_none()
            || built_in::first_main_path().all(|room| self.best(room).is_some())
    }

    /// Returns whether the player has been in any room of the ninth world.
    pub fn has_found_pocket_world(&self) -> bool {
        built_in::pocket_world().entries.iter().any(|room| self.level_status(room) != LevelStatus::New)
    }

    /// Returns the ninth world's first unsolved room after the room numbered `after`, or else one that was skipped, or
    /// else the true ending.
    pub fn next_in_pocket_world(&self, after: usize) -> Place {
        let rooms = built_in::pocket_world().entries.iter();
        let mut in_turn = rooms.clone().skip(after).chain(rooms);
        in_turn.find(|room| self.best(room).is_none()).map_or(Place::Ending(Ending::True), Place::Level)
    }

    /// Returns Salo's built-in rooms as the player knows them: with the secret rooms and the ninth world, once found.
    pub fn known_campaign(&self) -> Pack {
        let mut campaign = salo_campaign().clone();
        for world in &mut campaign.worlds {
            world.entries.retain(|room| !self.is_hidden(room));
        }
        if self.has_found_pocket_world() {
            campaign.worlds.push(built_in::pocket_world().clone());
        }
        campaign
    }

    /// Returns where "next" leads from the visited level, whether or not it has been won.
    ///
    /// Returns `None` if the level is not built in, or is the last of Windup's campaign.
    pub fn next_place(&self, visit: &Visit) -> Option<Place> {
        let entry = &visit.entry;
        match entry.source {
            LevelSource::BuiltIn { .. } if entry.level.game() != Game::Salo => {
                levels_after(entry, PathKind::Main).next().map(Place::Level)
            }
            LevelSource::BuiltIn { path: PathKind::Main, .. } => Some(self.next_on_main_path(visit)),
            LevelSource::BuiltIn { path: PathKind::Side, .. } => {
                match levels_after(entry, PathKind::Side).next() {
                    Some(next) if next.world_index() == entry.world_index() => Some(Place::Level(next)),
                    _ => Place::world_map(),
                }
            }
            LevelSource::BuiltIn { path: PathKind::Secret, .. } | LevelSource::FinalRoom => {
                Place::world_map()
            }
            LevelSource::PocketWorld { number, .. } => Some(self.next_in_pocket_world(number)),
            LevelSource::WorldMap => {
                self.unsolved_main_rooms().next().or_else(built_in::final_room).map(Place::Level)
            }
            LevelSource::Pack { .. }
            | LevelSource::Generated(_)
            | LevelSource::Draft
            | LevelSource::Loose => None,
        }
    }

    /// Returns the end of a world, if the visit's win has completed that world's main path and others are left.
    pub fn world_end(&self, visit: &Visit) -> Option<WorldEnd> {
        let entry = &visit.entry;
        if entry.level.game() != Game::Salo
            || entry.path_kind() != Some(PathKind::Main)
            || !visit.is_first_win()
        {
            return None;
        }
        let world_index = entry.world_index()?;
        let is_solved = self.unsolved_main_rooms().all(|room| room.world_index() != Some(world_index));
        match self.next_on_main_path(visit) {
            Place::Level(next_room) if is_solved => Some(WorldEnd { world_index, next_room }),
            Place::Level(_) | Place::Ending(_) => None,
        }
    }

    /// Returns what follows a room of Salo's main path: a later room, or else one that was skipped, or else the ending.
    fn next_on_main_path(&self, visit: &Visit) -> Place {
        let mut later_rooms = levels_after(&visit.entry, PathKind::Main);
        // After a first win, skip the rooms that are solved. A player who is replaying takes them all in order.
        let later_room = if visit.is_first_win() {
            later_rooms.find(|room| self.best(room).is_none())
        } else {
            later_rooms.next()
        };
        later_room
            .or_else(|| self.unsolved_main_rooms().next())
            .map_or(Place::Ending(Ending::Main), Place::Level)
    }
}

impl Place {
    /// Returns the map as a place to go.
    pub fn world_map() -> Option<Self> {
        built_in::world_map().map(|(_, entry)| Self::Level(entry))
    }
}

/// Returns Salo's built-in rooms.
pub fn salo_campaign() -> &'static Pack {
    built_in::campaign(Game::Salo)
}

/// Returns the levels that come after `entry` on `path`, in its game's campaign.
fn levels_after(entry: &LevelEntry, path: PathKind) -> impl Iterator<Item = &'static LevelEntry> {
    built_in::campaign(entry.level.game())
        .entries_on_path(path)
        .skip_while(move |level| *level != entry)
        .skip(1)
}
