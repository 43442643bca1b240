//! Records a win: in the [`Visit`], for the front end to show, and in the progress of each player it counts for.
//!
//! When several players share an attempt, the process that opens the door calls [`Visit::record_win`], which writes
//! the win for all of them. The other players' processes notice it later, and call [`Visit::record_shared_win`].
//! [`helped`] decides for whom the win counts as helped.

use jiff::civil::Date;

use super::helped;
use super::visit::{Credit, Victory, Visit};
use crate::error::Result;
use crate::format::status::WinStatus;
use crate::games::player::Player;
use crate::games::progress::{Win, is_disproved};
use crate::store::entry::LevelSource;
use crate::store::notice::Notice;

impl Visit {
    /// Records a win that this player has made, both for them and for `partners`, who shared the attempt.
    ///
    /// An error means that the win could not be written yet. It still counts, and the store retries the write.
    pub(super) fn record_win(&mut self, win: WinStatus, partners: Vec<Player>) -> Result<()> {
        self.reload_best();

        if self.is_unrecorded(win) {
            return self.set_victory(win, Credit::Own(Vec::new()));
        }

        helped::carry_over_to_host(self, win, &partners);
        if self.entry.source != LevelSource::FinalRoom {
            for partner in &partners {
                self.record_win_for_partner(partner, win);
            }
        }

        let own_win = helped::apply_to_own_win(self, win);
        self.set_victory(own_win, Credit::Own(partners))
    }

    /// Records a win that `winner` has made in an attempt that this player shared.
    ///
    /// This does not reload the best score first. The winner's process has already written the win to this player's
    /// progress, so it would be mistaken for the previous best.
    pub(super) fn record_shared_win(&mut self, win: WinStatus, winner: Player) -> Result<()> {
        // The player's other terminal has already worked out how the win counts for them.
        if winner == *self.store().player() {
            return self.set_victory(win, Credit::OtherTerminal);
        }
        let own_win = if self.is_unrecorded(win) { win } else { helped::apply_to_shared_win(self, win) };
        self.set_victory(own_win, Credit::Shared(winner))
    }

    /// Returns whether `win` must change nothing in any player's progress, nor use up their help.
    fn is_unrecorded(&self, win: WinStatus) -> bool {
        win.smuggled && self.has_score()
    }

    fn record_win_for_partner(&self, partner: &Player, win: WinStatus) {
        let partners_win = self.to_stored_win(helped::apply_to_partners_win(self, win, partner));
        if let Err(error) = self.store().progress.record_win_for(partner, &partners_win) {
            self.store().notices.push(Notice::LeftAlone(error));
        }
    }

    /// Sets [`Self::victory`], and writes the win to this player's progress.
    fn set_victory(&mut self, win: WinStatus, credit: Credit) -> Result<()> {
        let WinStatus { score, helped, .. } = win;
        self.won_at_ms = self.context.clock.now().as_millisecond() as u64;
        let is_unrecorded = self.is_unrecorded(win);
        if is_unrecorded || self.entry.source == LevelSource::FinalRoom {
            self.victory =
                Some(Victory { score, previous: None, helped: false, is_unrecorded, streak: None, credit });
            return if is_unrecorded { Ok(()) } else { self.store().progress.record_final_room_won() };
        }

        // If the stored best is provably impossible, this win replaces it, and it is not shown as the previous best.
        let level = &self.entry.level;
        let stored = self.best.as_ref().map(|best| best.score);
        let disproved = stored.filter(|stored| self.has_score() && is_disproved(level, *stored, score));
        let previous = if disproved.is_some() { None } else { stored };
        let write_result = self.store().progress.record_win(&Win { disproved, ..self.to_stored_win(win) });

        let progress = self.store().progress.read_and_repair();
        let streak = self.streak_date().map(|date| progress.streak(level.game(), date));
        self.victory = Some(Victory { score, previous, helped, is_unrecorded, streak, credit });
        self.best = progress.best(self.fingerprint).cloned();
        write_result
    }

    /// Returns `win` in the form in which a player's progress records it.
    fn to_stored_win(&self, win: WinStatus) -> Win {
        let level = &self.entry.level;
        Win {
            level: self.fingerprint,
            score: win.score,
            helped: win.helped,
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
