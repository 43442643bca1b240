//! The part of play that is alike in every game: which level is open, recording its wins, and naming it in files.

use jiff::civil::Date;

use super::context::Context;
use super::guest;
use crate::error::Result;
use crate::format::parked::Header;
use crate::format::status::{SummaryEntry, WinStatus, WindowStatus};
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::progress::{Best, Win, is_disproved};
use crate::games::window::{WindowId, WindowNumber};
use crate::games::{Fingerprint, Game, Score};
use crate::store::Store;
use crate::store::entry::{LevelEntry, Source};
use crate::store::notice::Notice;
use crate::store::room_id::RoomId;

/// A journal grows with every undo and redo. It is rewritten once it has more than this many entries for each move
/// of the history, plus [`MAX_EXTRA_ENTRIES`].
const MAX_ENTRIES_PER_MOVE: usize = 4;
const MAX_EXTRA_ENTRIES: usize = 1000;

/// The player's stay on one level, from opening it until leaving it. A visit can span several attempts and wins.
pub struct Visit {
    pub context: Context,
    pub entry: LevelEntry,
    pub fingerprint: Fingerprint,
    /// Whose slots and parked windows the level is played with: the host's or a guest's.
    pub room: RoomId,
    /// The player's best win of this level, as it was last read.
    pub best: Option<Best>,
    /// The win that has just happened. It is cleared when the player plays again.
    pub victory: Option<Victory>,
    /// The moves of the latest win, in move notation. They are worked out only for a draft.
    pub route: Option<String>,
    bookmark: Bookmark,
    /// When the visit began, in milliseconds since the Unix epoch.
    entered_at_ms: u64,
    /// Whether [`Self::finish_opening`] has done its work.
    has_finished_opening: bool,
}

/// What a front end shows about a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Victory {
    pub score: Score,
    /// The best score before this win, or `None` if this is the first win.
    pub previous: Option<Score>,
    /// Whether the player had a solver's hint or saw the solution.
    pub helped: bool,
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
}

impl Visit {
    /// Begins a visit to `entry`, in the room that [`guest::room_for`] picks.
    pub fn new(entry: LevelEntry, context: &Context) -> Self {
        let room = guest::room_for(&entry.level, &context.store);
        Self::in_room(room, entry, context)
    }

    /// Begins a visit to `entry` in a given room.
    pub(super) fn in_room(room: RoomId, entry: LevelEntry, context: &Context) -> Self {
        let mut visit = Self {
            context: context.clone(),
            bookmark: entry.bookmark(),
            entry,
            fingerprint: room.level,
            room,
            best: None,
            victory: None,
            route: None,
            entered_at_ms: context.clock.now().as_millisecond() as u64,
            has_finished_opening: false,
        };
        visit.reload_best();
        visit
    }

    pub fn store(&self) -> &Store {
        &self.context.store
    }

    /// Returns whether a win of this level records a score. Only the final room's does not.
    pub fn has_score(&self) -> bool {
        self.entry.source != Source::FinalRoom
    }

    /// Returns whether following a window that is in `room` would take the player somewhere new.
    ///
    /// It would if `room` is on another level. It also would for a guest who is playing a Salo level alone, if
    /// `room` is the host's room on the same level.
    pub fn can_follow_to(&self, room: RoomId) -> bool {
        let can_join_host = room.is_hosts() && room != self.room && self.entry.level.game() == Game::Salo;
        room.level != self.fingerprint || can_join_host
    }

    /// Returns whether to offer to add the level to the library, because it came from a code or a file outside it.
    pub fn can_add_to_library(&self) -> bool {
        self.entry.source == Source::Loose && self.store().policy.may_manage_levels
    }

    /// Returns whether this player is a guest in the host's room.
    pub fn is_visiting(&self) -> bool {
        guest::is_visiting(self.room, self.store())
    }

    /// Returns whether this player is a guest who has won with the host, and so goes on to wherever the host goes.
    pub fn follows_the_host(&self) -> bool {
        self.victory.as_ref().is_some_and(|victory| match &victory.credit {
            Credit::Own(partners) => partners.contains(&Player::Host),
            Credit::Shared(winner) => *winner == Player::Host,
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

/// Recording wins.
impl Visit {
    /// Reads the player's best win from the store again.
    pub(super) fn reload_best(&mut self) {
        self.best = self.store().progress.read().best(self.fingerprint).cloned();
    }

    /// Records a win that this player has made, both for them and for `partners`, who shared the attempt.
    ///
    /// An error means that the win could not be written yet. It still counts, and will be written later.
    pub(super) fn record_win(&mut self, won: WinStatus, partners: Vec<Player>) -> Result<()> {
        self.reload_best();

        // Help is marked on the attempt, which this win ends. If the win does not count for the host, give them a
        // mark of their own, so that the help still counts against their next win.
        if won.helped && self.is_visiting() && !partners.contains(&Player::Host) {
            self.store().help.for_player(&Player::Host).add(self.fingerprint);
        }
        if self.has_score() {
            for partner in &partners {
                self.record_win_for_partner(partner, won);
            }
        }

        let had_own_help = self.store().help.take(self.fingerprint);
        self.set_victory(WinStatus { helped: won.helped || had_own_help, ..won }, Credit::Own(partners))
    }

    /// Records a win that `winner` has made in an attempt that this player shared.
    ///
    /// The winner's process has already written the win for this player. So the best score is not read again first,
    /// or this win would be taken for the previous best.
    pub(super) fn record_shared_win(&mut self, won: WinStatus, winner: Player) -> Result<()> {
        // The winner may have taken this player's help mark, in which case only the written win shows the help.
        let progress = self.store().progress.read();
        let is_written_as_helped =
            progress.best(self.fingerprint).is_some_and(|best| best.score == won.score && best.helped);
        let had_own_help = self.store().help.take(self.fingerprint);

        let helped = won.helped || had_own_help || is_written_as_helped;
        self.set_victory(WinStatus { helped, ..won }, Credit::Shared(winner))
    }

    fn record_win_for_partner(&self, partner: &Player, won: WinStatus) {
        let had_own_help = self.store().help.for_player(partner).take(self.fingerprint);
        let win = self.to_win(WinStatus { helped: won.helped || had_own_help, ..won });
        if let Err(error) = self.store().progress.record_win_for(partner, &win) {
            self.store().notices.push(Notice::LeftAlone(error));
        }
    }

    /// Sets [`Self::victory`], and writes the win to this player's progress.
    fn set_victory(&mut self, won: WinStatus, credit: Credit) -> Result<()> {
        let WinStatus { score, helped } = won;
        if !self.has_score() {
            self.victory = Some(Victory { score, previous: None, helped: false, streak: None, credit });
            return self.store().progress.record_final_room_won();
        }

        // A stored best that is proved impossible gives way to this win, and does not count as a previous best.
        let level = &self.entry.level;
        let stored = self.best.as_ref().map(|best| best.score);
        let disproved = stored.filter(|stored| is_disproved(level, *stored, score));
        let previous = if disproved.is_some() { None } else { stored };
        let written = self.store().progress.record_win(&Win { disproved, ..self.to_win(won) });

        let progress = self.store().progress.read();
        let streak = self.streak_date().map(|date| progress.streak(level.game(), date));
        self.victory = Some(Victory { score, previous, helped, streak, credit });
        self.best = progress.best(self.fingerprint).cloned();
        written
    }

    /// Returns `won` in the form in which a player's progress records it.
    fn to_win(&self, won: WinStatus) -> Win {
        let level = &self.entry.level;
        Win {
            level: self.fingerprint,
            score: won.score,
            helped: won.helped,
            title: level.about().title.clone(),
            daily: self.streak_date().map(|date| (level.game(), date)),
            disproved: None,
        }
    }

    /// Returns today's date if the level is today's daily puzzle. Another day's puzzle does not add to the streak.
    fn streak_date(&self) -> Option<Date> {
        self.entry.daily_date().filter(|date| *date == self.context.clock.today())
    }
}

/// Describing the visit in the store's files.
impl Visit {
    /// Returns the header for the journal of one of this visit's windows.
    pub(super) fn journal_header(&self, number: WindowNumber, window: WindowId) -> Header {
        Header {
            room: self.fingerprint,
            number,
            window,
            bookmark: self.bookmark_to_continue().cloned(),
            player: self.store().player().clone(),
        }
    }

    /// Returns whether a parked window's journal should be rewritten, because its header is out of date or it has
    /// far more entries than its history of `depth` moves needs.
    pub(super) fn should_rewrite_journal(&self, header: &Header, entry_count: usize, depth: usize) -> bool {
        let has_old_bookmark =
            self.bookmark_to_continue().is_some_and(|bookmark| header.bookmark.as_ref() != Some(bookmark));
        let has_old_player = header.player != *self.store().player();
        let is_too_long = entry_count > MAX_ENTRIES_PER_MOVE * depth + MAX_EXTRA_ENTRIES;
        has_old_bookmark || has_old_player || is_too_long
    }

    /// Returns the status that a window publishes to other processes. Only a Salo window has a `summary`.
    pub(super) fn status(&self, summary: Option<SummaryEntry>) -> WindowStatus {
        WindowStatus {
            bookmark: self.bookmark.clone(),
            entered_at_ms: self.entered_at_ms,
            summary,
            player: self.store().player().clone(),
            win: self
                .victory
                .as_ref()
                .map(|victory| WinStatus { score: victory.score, helped: victory.helped }),
        }
    }

    /// Does the housekeeping that the first frame should not wait for. Only the first call does anything.
    pub(super) fn finish_opening(&mut self) {
        if self.has_finished_opening {
            return;
        }
        self.has_finished_opening = true;
        self.record_as_last_played();
        self.store().window_locks.remove_dead();
        self.store().parked.prune();
    }

    fn record_as_last_played(&self) {
        if let Some(bookmark) = self.bookmark_to_continue() {
            self.store().last_played.set(bookmark, self.entry.file.as_deref());
        }
    }

    /// Returns the bookmark by which the player can come back. A draft has none, because the editor reopens it.
    fn bookmark_to_continue(&self) -> Option<&Bookmark> {
        if self.entry.source == Source::Draft { None } else { Some(&self.bookmark) }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        // Another process may have recorded its own level since this visit began.
        self.record_as_last_played();
    }
}
