//! Runs the commands that affect every window: a save, a load, undoing a save, opening the door and starting over.
//!
//! Each is one transaction on the room's file, which locks the file, reads the attempt, applies the command and
//! writes the attempt back. The transaction returns three things:
//!
//! - `before`, the attempt as it was read. It may hold changes by other processes, which are reported first.
//! - `after`, the attempt as the command left it.
//! - `result`, the command's outcome, or why the rules refused it.

use super::SaloPlay;
use super::event::{Event, SharedCommand};
use crate::format::status::WinStatus;
use crate::games::salo::attempt::{
    Attempt, Change, Command, CommandOutcome, MoveRecord, PlayedWindow, Refusal,
};
use crate::games::salo::moves;
use crate::games::salo::retrace::retrace;
use crate::store::entry::Source;

impl SaloPlay {
    /// Runs a command for which [`Command::is_shared`] holds.
    pub(super) fn run_shared(&mut self, command: Command) {
        let kind = SharedCommand::new(command, &self.pane().window);
        if kind == SharedCommand::StartOver {
            // Starting over is the player's way out of an invalid edit to the final room's file.
            self.room_file.set_aside_if_mistyped();
        }

        // If the data directory has been replaced, relocking may put a different window in the pane. The command
        // was meant for the old window, so it is dropped. A start over does not depend on the window.
        let window_id = self.pane().window.id;
        self.relock_numbers();
        let was_window_replaced = self.pane().window.id != window_id;
        if was_window_replaced && kind != SharedCommand::StartOver {
            self.events.push(Event::TooLate(kind));
            return;
        }

        // Write the journals first, so that a crash loses at most this move.
        self.write_journals();
        match kind {
            SharedCommand::Door => self.open_door(command),
            SharedCommand::Save | SharedCommand::Load | SharedCommand::Undo | SharedCommand::StartOver => {
                self.run_slot_command(command, kind);
            }
        }
        // Write them again before the next frame, so that a crash cannot lose a load that the player has seen.
        self.write_journals();
    }

    /// Saves, loads, undoes a save or starts over. If the transaction fails, the command has no effect.
    fn run_slot_command(&mut self, command: Command, kind: SharedCommand) {
        let pane = &mut self.panes[self.focus];
        let transaction = self.room_file.transact(|attempt| {
            let outcome = attempt.apply(&self.level, &pane.window, command);
            if let Ok(CommandOutcome::Changed(save @ Change::Played(MoveRecord::Save(_), _))) = &outcome {
                pane.write_ahead(save, &self.visit);
            }
            outcome
        });

        match transaction {
            Ok(transaction) if transaction.result == Err(Refusal::Ended) => {
                self.handle_ended_attempt(transaction.before, kind);
            }
            Ok(transaction) => {
                self.sync_to(transaction.before);
                self.attempt = transaction.after;
                self.apply_outcome(command, transaction.result);
            }
            Err(error) => {
                if kind == SharedCommand::Save {
                    // `write_ahead` may have put the failed save in the journal, which must then be rewritten.
                    pane.journal.mark_outdated();
                }
                self.events.push(Event::Failed(kind, error));
            }
        }
    }

    /// Wins the room. Unlike a slot command, the win counts even if no file can be written.
    fn open_door(&mut self, command: Command) {
        let partners = self.partners();
        // The editor needs the moves of a draft's win. Read the other windows first, since the win discards them.
        let is_draft = self.visit.entry.source == Source::Draft;
        let windows_elsewhere = if is_draft { self.windows_elsewhere() } else { Vec::new() };

        let pane = &mut self.panes[self.focus];
        let mut write_result = Ok(());
        let transaction = self.room_file.transact_or_defer(|attempt| {
            let outcome = attempt.apply(&self.level, &pane.window, command);
            // Record the win and publish its score before the room's file is written, so that a crash in between
            // cannot end the attempt and lose the win.
            if let Ok(CommandOutcome::Won { score, helped, .. }) = outcome {
                write_result = self.visit.record_win(WinStatus { score, helped }, partners);
                pane.publish_status(&self.visit);
            }
            outcome
        });
        if transaction.result == Err(Refusal::Ended) {
            self.handle_ended_attempt(transaction.before, SharedCommand::Door);
            return;
        }

        // `transaction.after` is the next attempt. It is not used, because the won attempt stays on the screen.
        self.sync_to(transaction.before);
        self.apply_outcome(command, transaction.result);
        if is_draft && self.is_won() {
            self.visit.route = self.winning_route(&windows_elsewhere);
        }
        if let Err(error) = write_result {
            self.events.push(Event::WinNotWritten(error));
        }
    }

    /// Handles a command that was refused because another process had already ended the attempt.
    ///
    /// `current` is the attempt that the room's file holds.
    fn handle_ended_attempt(&mut self, current: Attempt, kind: SharedCommand) {
        let has_shared_win = self.try_share_win(&current);
        if !has_shared_win {
            self.sync_to(current);
            self.events.push(Event::TooLate(kind));
        }
    }

    /// Returns the written moves of the win that the focused window has just made, if they can be worked out.
    fn winning_route(&self, windows_elsewhere: &[PlayedWindow]) -> Option<String> {
        let winner = &self.pane().window;
        let others: Vec<&PlayedWindow> = self
            .panes
            .iter()
            .map(|pane| &pane.window)
            .chain(windows_elsewhere)
            .filter(|window| window.attempt == winner.attempt && window.id != winner.id)
            .collect();
        retrace(&self.level, winner, &others).map(|turns| moves::write(&turns))
    }
}
