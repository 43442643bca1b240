//! How plain mode goes from one level to another, for `play`, `next`, `map` and `follow`.

use super::interpreter::{Interpreter, open_session};
use crate::error::{Error, Result};
use crate::format::fingerprint;
use crate::output::print_line;
use crate::play::guest;
use crate::play::journey::{Ending, Journey, Place};
use crate::play::resume::level_to_follow;
use crate::play::session::{NextLevel, Playlist, Session};
use crate::play::world_map::WorldMapPlay;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::store::{built_in, lookup};
use crate::text::capitalize;
use crate::words::NO_ROOM_TO_HOP_TO;
use crate::words::ending::Page;
use crate::words::voice::Voice;

impl Interpreter {
    /// Opens `entry` and describes it, or prints why it cannot be opened. If `entry` is the level in play, the current
    /// session plays it again.
    pub(super) fn go_to(&mut self, entry: LevelEntry) {
        let store = &self.context.store;
        let entry = store.library.reload(entry);
        let current_room = self.session.game.visit().room_copy;

        // A guest may always stay in the level that they are in, even after the host has left it.
        if fingerprint(&entry.level) != current_room.level
            && let Err(error) = guest::check_may_open(&entry, store)
        {
            print_as_sentence(&error);
            return;
        }

        self.recent_rooms.record(&entry, self.context.is_pocket_chosen.get());
        if guest::room_for(&entry.level, store) == current_room {
            self.session.game.play_again();
        } else {
            let playlist = match std::mem::take(&mut self.session.playlist) {
                Playlist::Pack(pack) if pack.contains(&entry) => Playlist::Pack(pack),
                _ => Playlist::Campaign,
            };
            self.session =
                open_session(entry, playlist, Some(&self.session.game.visit().entry), &self.context);
        }
        self.print_introduction();
    }

    /// Goes to the level that a lookup found, or prints why it found none.
    pub(super) fn go_to_or_report(&mut self, entry: Result<LevelEntry>) {
        match entry {
            Ok(entry) => self.go_to(entry),
            Err(error) => print_as_sentence(&error),
        }
    }

    pub(super) fn go_to_place(&mut self, place: Place) {
        match place {
            Place::Level(entry) => self.go_to(entry.clone()),
            Place::Ending(ending) => self.show_ending(ending),
        }
    }

    pub(super) fn hop(&mut self) {
        match self.recent_rooms.hop_from(&self.session.game.visit().entry) {
            Some(room) => self.go_to(room.clone()),
            None => print_line(NO_ROOM_TO_HOP_TO),
        }
    }

    pub(super) fn go_to_map(&mut self) {
        if let Some(map) = Place::world_map() {
            self.go_to_place(map);
        }
    }

    pub(super) fn go_to_next_level(&mut self) {
        match self.session.next() {
            NextLevel::WithTheHost => {
                let entry = match guest::hosts_level(&self.neighbors) {
                    Some(bookmark) => lookup::from_bookmark(bookmark),
                    None => {
                        Err(Error::new("the host has not opened another room yet. Type next when they have."))
                    }
                };
                self.go_to_or_report(entry);
            }
            NextLevel::Place(place) => self.go_to_place(place),
            NextLevel::InPack(next) if let Some(entry) = self.skip_duplicates(&next) => self.go_to(entry),
            _ => print_line("No level follows this one. Type levels to list them."),
        }
    }

    /// Goes to the level that another running game is in.
    pub(super) fn join_other_process(&mut self) {
        let entry = match level_to_follow(&self.neighbors, Some(self.session.game.visit())) {
            Some(bookmark) => lookup::from_bookmark(bookmark),
            None => Err(Error::new("no other salo is in another room.")),
        };
        self.go_to_or_report(entry);
    }

    /// Returns the first level of the pack, from `next` on, that is not a copy of the level in play.
    ///
    /// Going to a copy only plays the current level again, so typing `next` would never get past it.
    fn skip_duplicates(&self, next: &LevelEntry) -> Option<LevelEntry> {
        let Playlist::Pack(pack) = &self.session.playlist else { return None };
        let current = self.session.game.visit().fingerprint;
        pack.entries()
            .skip_while(|entry| *entry != next)
            .find(|entry| fingerprint(&entry.level) != current)
            .cloned()
    }

    /// Prints an ending. After the main one, a player who may use the map is left on it, at the final room's doorway.
    fn show_ending(&mut self, ending: Ending) {
        self.context.note_ending_shown();
        let journey = Journey::read(&self.context.store);
        for page in Page::all_of(ending) {
            print_line(format!("{}. {}", page.title(), page.paragraphs(&journey, &Voice::Words).join(" ")));
        }
        if ending == Ending::True || !self.context.store.policy.may_open_any_level {
            return;
        }

        if self.session.game.visit().entry.source != LevelSource::WorldMap
            && let Some(map) = WorldMapPlay::open(&self.context, built_in::final_room())
        {
            self.session = Session::new(Box::new(map), Playlist::Campaign);
        }
        print_line("Type next to go to it.");
    }
}

fn print_as_sentence(error: &Error) {
    print_line(capitalize(&error.to_string()));
}
