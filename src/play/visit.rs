//! The state that every game has while a level is open: which level it is, in whose room, and whether it is won.
//!
//! Each `Play` owns one [`Visit`]. This file also builds the journal header and the status by which the store's
//! files refer to the visit. The methods that record a win are in `wins.rs`.

use super::context::Context;
use super::guest;
use crate::format::parked::JournalHeader;
use crate::format::status::{StoredSummary, WinStatus, WindowStatus};
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::progress::BestScore;
use crate::games::window::{WindowId, WindowNumber};
use crate::games::{Fingerprint, Game, Score};
use crate::store::Store;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::store::room_copy::RoomCopy;

/// A journal grows with every undo and redo. It is rewritten once it has more than this many entries for each move
/// of the history, plus [`MAX_EXTRA_ENTRIES`].
const MAX_ENTRIES_PER_MOVE: usize = 4;
const MAX_EXTRA_ENTRIES: usize = 1000;

/// The player's stay on one level, from opening it until leaving it. A visit can span several attempts and wins.
pub struct Visit {
    pub context: Context,
    pub entry: LevelEntry,
    pub fingerprint: Fingerprint,
    /// The copy of the level that is in play. The host and each guest have one, with its own slots and parked windows.
    pub room_copy: RoomCopy,
    /// The player's best win of this level, as it was last read.
    pub best: Option<BestScore>,
    /// The win that has just happened. It is cleared when the player plays again.
    pub victory: Option<Victory>,
    /// The moves of the latest win, in move notation. This is set only for a draft that is played from the editor.
    pub route: Option<String>,
    /// How the store's files name this level, so that it can be opened again.
    bookmark: Bookmark,
    /// When the visit began, in milliseconds since the Unix epoch.
    pub(super) entered_at_ms: u64,
    /// When [`Self::victory`] was last set, on the same clock.
    pub(super) won_at_ms: u64,
    /// Whether [`Self::finish_opening`] has done its work.
    has_finished_opening: bool,
}

/// What a front end shows about a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Victory {
    pub score: Score,
    /// The best score before this win, or `None` if this is the first win.
    pub previous: Option<Score>,
    /// Whether the win counts as helped, by the rule in `play::helped`.
    pub helped: bool,
    /// Whether the win is left out of the player's progress, because a load of the pocket is behind it.
    pub is_unrecorded: bool,
    /// How many days in a row have been won, if the level is today's daily puzzle.
    pub streak: Option<usize>,
    pub credit: Credit,
}

/// Who made the winning move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Credit {
    /// This player did. The win also counts for the players in the list.
    Own(Vec<Player>),
    /// The named player did, in an attempt that this player shared.
    Shared(Player),
    /// This player did, in another of their terminals.
    OtherTerminal,
}

impl Visit {
    /// Begins a visit to `entry`, in the room that [`guest::room_for`] picks.
    pub fn new(entry: LevelEntry, context: &Context) -> Self {
        let room = guest::room_for(&entry.level, &context.store);
        Self::in_room(room, entry, context)
    }

    /// Begins a visit to `entry` in a given room.
    pub(super) fn in_room(room: RoomCopy, entry: LevelEntry, context: &Context) -> Self {
        let mut visit = Self {
            context: context.clone(),
            bookmark: entry.bookmark(),
            entry,
            fingerprint: room.level,
            room_copy: room,
            best: None,
            victory: None,
            route: None,
            entered_at_ms: context.clock.now().as_millisecond() as u64,
            won_at_ms: 0,
            has_finished_opening: false,
        };
        visit.reload_best();
        visit
    }

    pub fn store(&self) -> &Store {
        &self.context.store
    }

    /// Reads the player's best win from the store again.
    pub(super) fn reload_best(&mut self) {
        self.best = self.store().progress.read_and_repair().best(self.fingerprint).cloned();
    }

    /// Returns whether the level has a score. The final room and pocket rooms are only solved or not.
    pub fn has_score(&self) -> bool {
        self.entry.source != LevelSource::FinalRoom && self.entry.level.as_pocket_room().is_none()
    }

    /// Returns whether the level has been won with a score, and so with medals.
    pub fn has_scored_win(&self) -> bool {
        self.has_score() && self.victory.as_ref().is_some_and(|victory| !victory.is_unrecorded)
    }

    /// Returns whether the level has just been solved for the first time.
    pub fn is_first_win(&self) -> bool {
        self.victory.as_ref().is_some_and(|victory| victory.previous.is_none() && !victory.is_unrecorded)
    }

    /// Returns whether a win of this level would be lost by loading the pocket. The map cannot be won at all.
    pub fn is_spoiled_by_pocket(&self) -> bool {
        self.has_score() && self.entry.source != LevelSource::WorldMap
    }

    /// Returns whether following a window that is in `room` would take the player somewhere new.
    ///
    /// It would if `room` is on another level. It also would for a guest who is playing a Salo level alone, if
    /// `room` is the host's room on the same level.
    pub fn can_follow_to(&self, room: RoomCopy) -> bool {
        let can_join_host =
            room.belongs_to_host() && room != self.room_copy && self.entry.level.game() == Game::Salo;
        room.level != self.fingerprint || can_join_host
    }

    /// Returns whether to offer to add the level to the library, because it came from a code or a file outside it.
    pub fn can_add_to_library(&self) -> bool {
        self.entry.source == LevelSource::Loose && self.store().policy.may_manage_levels
    }

    /// Returns whether this player is a guest in the host's room.
    pub fn is_visiting(&self) -> bool {
        guest::is_visiting(self.room_copy, self.store())
    }

    /// Returns whether this player is a guest who has won with the host, and so goes on to wherever the host goes.
    pub fn follows_the_host(&self) -> bool {
        self.victory.as_ref().is_some_and(|victory| match &victory.credit {
            Credit::Own(partners) => partners.contains(&Player::Host),
            Credit::Shared(winner) => *winner == Player::Host,
            Credit::OtherTerminal => false,
        })
    }

    /// Returns the moves of the win, for the editor to record as the draft's solution.
    ///
    /// Returns `None` if the moves do not replay to a win, or if the win or its replay misses the level's par.
    pub fn route_to_record(&self) -> Option<&str> {
        let victory = self.victory.as_ref()?;
        let route = self.route.as_deref()?;
        let level = &self.entry.level;
        let Ok(Some(replayed_score)) = level.replay_score(route) else { return None };

        let misses_par = |score| level.is_at_par(score) == Some(false);
        if misses_par(replayed_score) || misses_par(victory.score) { None } else { Some(route) }
    }
}

/// Describing the visit in the store's files.
impl Visit {
    /// Returns the header for the journal of one of this visit's windows.
    pub(super) fn journal_header(&self, number: WindowNumber, window: WindowId) -> JournalHeader {
        JournalHeader {
            fingerprint: self.fingerprint,
            number,
            window,
            bookmark: self.bookmark_to_continue().cloned(),
            player: self.store().player().clone(),
        }
    }

    /// Returns whether a parked window's journal should be rewritten, because its header is out of date or it has
    /// far more entries than its history of `depth` moves needs.
    pub(super) fn should_rewrite_journal(
        &self,
        header: &JournalHeader,
        entry_count: usize,
        depth: usize,
    ) -> bool {
        let has_old_bookmark =
            self.bookmark_to_continue().is_some_and(|bookmark| header.bookmark.as_ref() != Some(bookmark));
        let has_old_player = header.player != *self.store().player();
        let is_too_long = entry_count > MAX_ENTRIES_PER_MOVE * depth + MAX_EXTRA_ENTRIES;
        has_old_bookmark || has_old_player || is_too_long
    }

    /// Returns the status that a window publishes to other processes. Only a Salo window has a `summary`.
    pub(super) fn status(&self, summary: Option<StoredSummary>) -> WindowStatus {
        WindowStatus {
            bookmark: self.bookmark.clone(),
            entered_at_ms: self.entered_at_ms,
            went_on_from: self.context.went_on_from,
            summary,
            player: self.store().player().clone(),
            win: self.victory.as_ref().map(|victory| WinStatus {
                score: victory.score,
                helped: victory.helped,
                smuggled: victory.is_unrecorded,
            }),
        }
    }

    /// Records the level as last played, and deletes dead locks and surplus parked windows.
    ///
    /// This is separate from [`Self::new`] so that the first frame need not wait. Only the first call does anything.
    pub(super) fn finish_opening(&mut self) {
        if self.has_finished_opening {
            return;
        }
        self.has_finished_opening = true;
        self.record_as_last_played();
        self.store().window_locks.remove_stale_files();
        self.store().parked.prune();
    }

    fn record_as_last_played(&self) {
        if let Some(bookmark) = self.bookmark_to_continue() {
            self.store().last_played.set(bookmark, self.entry.file.as_deref());
        }
    }

    /// Returns the bookmark by which the player can come back. A draft has none, because the editor reopens it.
    fn bookmark_to_continue(&self) -> Option<&Bookmark> {
        if self.entry.source == LevelSource::Draft { None } else { Some(&self.bookmark) }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        // Record it again, because another process may have overwritten the last played level in the meantime.
        self.record_as_last_played();
    }
}
