//! The part of play that is the same in every game: which level it is, and its wins.

use jiff::civil::Date;

use super::context::Context;
use super::guest;
use crate::error::Result;
use crate::format::parked::Header;
use crate::format::status::{Status, SummaryEntry, WinStatus};
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::progress::{Best, Win, is_disproved};

use crate::games::window::{WindowId, WindowNumber};
use crate::games::{Fingerprint, Game, Score};

use crate::store::Store;
use crate::store::entry::{Entry, Source};
use crate::store::notice::Notice;
use crate::store::room_id::RoomId;

/// The player's stay on a level, from coming in until leaving.
pub struct Visit {
    pub context: Context,
    pub entry: Entry,
    pub fingerprint: Fingerprint,
    pub room: RoomId,
    pub best: Option<Best>,
    pub victory: Option<Victory>,
    /// The written moves of the last win, if this is a draft and they are known.
    pub route: Option<String>,
    bookmark: Bookmark,
    entered: u64,
    /// What a first frame should not wait for has been done.
    has_settled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Victory {
    pub score: Score,
    /// The best score before this win.
    pub previous: Option<Score>,
    pub helped: bool,
    /// For today's daily puzzle, how many days in a row have now been won.
    pub streak: Option<usize>,
    pub credit: Credit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Credit {
    /// With the other players whom it counts for.
    Own(Vec<Player>),
    /// Another player opened the door.
    Shared(Player),
}

impl Visit {
    pub fn new(entry: Entry, context: &Context) -> Self {
        let room = guest::room_for(&entry.level, &context.store);
        Self::in_room(room, entry, context)
    }

    pub(super) fn in_room(room: RoomId, entry: Entry, context: &Context) -> Self {
        let mut visit = Self {
            context: context.clone(),
            bookmark: entry.bookmark(),
            entry,
            fingerprint: room.level,
            room,
            best: None,
            victory: None,
            route: None,
            entered: context.clock.now().as_millisecond() as u64,
            has_settled: false,
        };
        visit.read_best();
        visit
    }

    pub fn store(&self) -> &Store {
        &self.context.store
    }

    pub fn has_score(&self) -> bool {
        self.entry.source != Source::FinalRoom
    }

    /// Whether following a window in `room` would lead anywhere new. It does for a guest who is alone in a Salo
    /// room that the host has open too.
    pub fn is_apart_from(&self, room: RoomId) -> bool {
        let can_join = room.is_hosts() && room != self.room && self.entry.level.game() == Game::Salo;
        room.level != self.fingerprint || can_join
    }

    /// Whether it has come from somewhere that the player may not be able to go back to.
    pub fn offers_keeping(&self) -> bool {
        self.entry.source == Source::Loose && self.store().policy.may_manage_levels
    }

    /// Whether this player is a guest in the host's room.
    pub fn is_visiting(&self) -> bool {
        guest::is_visiting(self.room, self.store())
    }

    /// Whether this is a guest who has won with the host, and so goes on to wherever the host does.
    pub fn follows_the_host(&self) -> bool {
        self.victory.as_ref().is_some_and(|victory| match &victory.credit {
            Credit::Own(partners) => partners.contains(&Player::Host),
            Credit::Shared(winner) => *winner == Player::Host,
        })
    }

    /// The route of a win at par, for the editor to keep.
    pub fn route_to_record(&self) -> Option<&str> {
        let (level, route) = (&self.entry.level, self.victory.as_ref().and(self.route.as_deref())?);
        let score = level.replay_score(route).ok()??;
        let is_at_par = |score| level.is_at_par(score) != Some(false);
        (is_at_par(score) && is_at_par(self.victory.as_ref()?.score)).then_some(route)
    }

    pub(super) fn read_best(&mut self) {
        self.best = self.store().progress.read().best(self.fingerprint).cloned();
    }

    /// It counts for `partners` too. After an error the win still counts, and will be written later.
    pub(super) fn win(&mut self, won: WinStatus, partners: Vec<Player>) -> Result<()> {
        self.read_best();
        // The win ends the attempt that held the mark, but the host has yet to win with that help.
        if won.helped && self.is_visiting() && !partners.contains(&Player::Host) {
            self.store().help.for_player(&Player::Host).add(self.fingerprint);
        }
        for partner in partners.iter().filter(|_| self.has_score()) {
            let had_help_alone = self.store().help.for_player(partner).take(self.fingerprint);
            let win = self.to_record(WinStatus { helped: won.helped || had_help_alone, ..won });
            if let Err(error) = self.store().progress.record_win_for(partner, &win) {
                self.store().notices.push(Notice::LeftAlone(error));
            }
        }
        self.record(
            WinStatus { helped: self.store().help.take(self.fingerprint) || won.helped, ..won },
            Credit::Own(partners),
        )
    }

    /// The winner has recorded it for this player already, so the best score is left as it was last read.
    pub(super) fn join_in_win(&mut self, won: WinStatus, winner: Player) -> Result<()> {
        let recorded = self
            .store()
            .progress
            .read()
            .best(self.fingerprint)
            .filter(|best| best.score == won.score)
            .cloned();
        let had_help_alone =
            self.store().help.take(self.fingerprint) || recorded.is_some_and(|best| best.helped);
        self.record(WinStatus { helped: won.helped || had_help_alone, ..won }, Credit::Shared(winner))
    }

    /// A daily puzzle counts toward the streak only on its own day.
    fn day_to_count(&self) -> Option<Date> {
        self.entry.daily().filter(|date| *date == self.context.clock.today())
    }

    fn to_record(&self, WinStatus { score, helped }: WinStatus) -> Win {
        let (level, title) = (&self.entry.level, self.entry.level.about().title.clone());
        let daily = self.day_to_count().map(|date| (level.game(), date));
        Win { level: self.fingerprint, score, helped, title, daily, disproved: None }
    }

    fn record(&mut self, won: WinStatus, credit: Credit) -> Result<()> {
        let WinStatus { score, helped } = won;
        if !self.has_score() {
            self.victory = Some(Victory { score, previous: None, helped: false, streak: None, credit });
            return self.store().progress.record_final_room_won();
        }
        let (level, stored) = (&self.entry.level, self.best.as_ref().map(|best| best.score));
        let disproved = stored.filter(|stored| is_disproved(level, *stored, score));
        let written = self.store().progress.record_win(&Win { disproved, ..self.to_record(won) });
        let progress = self.store().progress.read();
        let streak = self.day_to_count().map(|date| progress.streak(level.game(), date));
        let previous = stored.filter(|_| disproved.is_none());
        self.victory = Some(Victory { score, previous, helped, streak, credit });
        self.best = progress.best(self.fingerprint).cloned();
        written
    }

    /// A draft is not a level to continue with: the editor brings it back itself.
    fn bookmark_to_continue(&self) -> Option<&Bookmark> {
        Some(&self.bookmark).filter(|_| self.entry.source != Source::Draft)
    }

    pub(super) fn header(&self, number: WindowNumber, window: WindowId) -> Header {
        let (bookmark, player) = (self.bookmark_to_continue().cloned(), self.store().player().clone());
        Header { room: self.fingerprint, number, window, bookmark, player }
    }

    /// Whether a journal that has `entries` for a history of `depth` should be written afresh.
    pub(super) fn is_outgrown(&self, header: &Header, entries: usize, depth: usize) -> bool {
        let has_new_name =
            self.bookmark_to_continue().is_some_and(|now| header.bookmark.as_ref() != Some(now));
        has_new_name || header.player != *self.store().player() || entries > 4 * depth + 1000
    }

    pub(super) fn status(&self, summary: Option<SummaryEntry>) -> Status {
        let win =
            self.victory.as_ref().map(|victory| WinStatus { score: victory.score, helped: victory.helped });
        let (bookmark, player) = (self.bookmark.clone(), self.store().player().clone());
        Status { bookmark, entered_at_ms: self.entered, summary, player, win }
    }

    /// Does, once, what the first frame should not wait for.
    pub(super) fn finish_opening(&mut self) {
        if !std::mem::replace(&mut self.has_settled, true) {
            self.record_as_last_played();
            self.store().claims.remove_dead();
            self.store().parked.prune();
        }
    }

    fn record_as_last_played(&self) {
        if let Some(bookmark) = self.bookmark_to_continue() {
            self.store().last_played.set(bookmark, self.entry.file.as_deref());
        }
    }
}

/// Another terminal may have come to a level since this one did.
impl Drop for Visit {
    fn drop(&mut self) {
        self.record_as_last_played();
    }
}
