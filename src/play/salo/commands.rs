//! Runs a [`Command`] (a move, an undo, a redo or a start over) in the window that has the focus.
//!
//! ```text
//!        +-- local, such as a step ---> OpenRoom::apply_local, on this process's copy ----+
//! run ---+                                                                                +--> apply_outcome
//!        +-- shared, such as a save --> OpenRoom::transact, with the room's file locked --+
//! ```
//!
//! [`Command::is_shared`] picks the path. A *local* command affects only its own window, and a *shared* command
//! affects every window. Either way, the attempt applies the rules and leaves the window unchanged. `apply_outcome`
//! then updates the window and queues the events.

use super::aiming::{self, ClickIntent, UseTarget};
use super::event::{SaloEvent, SharedCommand};
use super::{SaloPlay, guests, outcomes, parking};
use crate::error::Error;
use crate::games::grid::Pos;
use crate::games::salo::attempt::{Attempt, Change, Command, CommandOutcome, Refusal};
use crate::games::salo::rules::{Move, MoveOutcome, WindowState};
use crate::store::entry::LevelSource;

impl SaloPlay {
    /// Handles the use key.
    pub(super) fn use_nearest(&mut self) {
        match aiming::aim_use_key(self.level(), self.pane()) {
            UseTarget::Toward(dir) => self.make_move(Move::Use(dir)),
            UseTarget::Nothing => self.events.push(SaloEvent::NothingToUse),
            UseTarget::Several => self.events.push(SaloEvent::SeveralToUse),
        }
    }

    /// Handles a click on a cell of the focused pane.
    pub(super) fn click(&mut self, target: Pos) {
        match aiming::aim_click(self.level(), self.pane(), target) {
            ClickIntent::Move(mv) => self.make_move(mv),
            ClickIntent::Walk(steps) => {
                for dir in steps {
                    self.make_move(Move::Step(dir));
                }
                let pane = self.panes.focused_mut();
                if let Some(dir) = pane.window.state().at.dir_to(target) {
                    pane.facing = dir;
                }
            }
            ClickIntent::Unreachable => self.events.push(SaloEvent::NoWayThere),
        }
    }

    pub(super) fn make_move(&mut self, mv: Move) {
        self.run(Command::Move(mv));
    }

    /// Runs `command`, and queues an event for what it did or for why it was refused.
    pub(super) fn run(&mut self, command: Command) {
        if command == Command::Undo && !self.pane().has_moved() {
            self.events.push(SaloEvent::NothingToUndo);
            return;
        }
        if matches!(command, Command::Move(_))
            && self.open_room.visit().context.is_full(self.pane().window.depth())
        {
            self.events.push(SaloEvent::WindowIsFull);
            return;
        }

        // The player turns toward a move, or selects its slot, whether or not the move turns out to be possible.
        if command != Command::Undo
            && let Some(mv) = command.mv(&self.pane().window)
        {
            self.panes.aim_at(mv);
        }

        if command.is_shared(self.level(), &self.pane().window) {
            self.run_shared(command);
        } else {
            let outcome = self.open_room.apply_local(self.panes.focused(), command);
            self.apply_outcome(command, outcome);
        }
    }

    /// Runs a command for which [`Command::is_shared`] holds.
    fn run_shared(&mut self, command: Command) {
        let kind = SharedCommand::new(command, &self.pane().window);
        if kind == SharedCommand::StartOver {
            // Starting over is the player's way out of an invalid edit to the final room's file.
            self.open_room.file().set_aside_if_mistyped();
        }

        // If the data directory has been replaced, relocking may put a different window in the pane. The command
        // was meant for the old window, so it is dropped. A start over does not depend on the window.
        let window_id = self.pane().window.id;
        self.relock_numbers();
        let was_window_replaced = self.pane().window.id != window_id;
        if was_window_replaced && kind != SharedCommand::StartOver {
            self.events.push(SaloEvent::TooLate(kind));
            return;
        }

        // Write the journals first, so that a crash loses at most this move.
        self.panes.write_journals(&self.open_room);
        match kind {
            SharedCommand::Door => self.open_door(command),
            _ if command.needs_pocket(&self.pane().window) => self.run_pocket_command(command, kind),
            SharedCommand::Save | SharedCommand::Load | SharedCommand::Undo | SharedCommand::StartOver => {
                self.run_slot_command(command, kind);
            }
        }
        // Write them again before the next frame, so that a crash cannot lose a load that the player has seen.
        self.panes.write_journals(&self.open_room);
    }

    /// Saves, loads, undoes a save or starts over. If the transaction fails, the command has no effect.
    fn run_slot_command(&mut self, command: Command, kind: SharedCommand) {
        match self.open_room.transact(self.panes.focused_mut(), command) {
            Ok(transaction) if transaction.result == Err(Refusal::Ended) => {
                self.handle_ended_attempt(transaction.before, kind);
            }
            Ok(transaction) => {
                self.sync_to(transaction.before);
                self.open_room.set_written_attempt(transaction.after);
                self.apply_outcome(command, transaction.result);
            }
            Err(error) => self.report_failure(kind, error),
        }
    }

    /// Saves into the pocket, loads it or undoes such a save. If the transaction fails, the command has no effect.
    fn run_pocket_command(&mut self, command: Command, kind: SharedCommand) {
        match self.open_room.transact_pocket(self.panes.focused_mut(), command) {
            Ok(outcome) => self.apply_outcome(command, outcome),
            Err(error) => self.report_failure(kind, error),
        }
    }

    fn report_failure(&mut self, kind: SharedCommand, error: Error) {
        if kind == SharedCommand::Save {
            // `write_ahead` may have put the failed save in the journal, which must then be rewritten.
            self.panes.focused_mut().journal.mark_outdated();
        }
        self.events.push(SaloEvent::Failed(kind, error));
    }

    /// Wins the room. Unlike a slot command, the win counts even if no file can be written.
    fn open_door(&mut self, command: Command) {
        let partners = guests::partners(self.open_room.visit().store().player(), &self.panes, &self.others);
        // The editor needs the moves of a draft's win. Read the other windows first, since the win discards them.
        let is_draft = self.open_room.visit().entry.source == LevelSource::Draft;
        let windows_elsewhere =
            if is_draft { parking::read_windows_elsewhere(&self.open_room, &self.panes) } else { Vec::new() };

        let (transaction, write_result) =
            self.open_room.transact_win(self.panes.focused_mut(), command, partners);
        if transaction.result == Err(Refusal::Ended) {
            self.handle_ended_attempt(transaction.before, SharedCommand::Door);
            return;
        }

        // `transaction.after` is the next attempt. It is not used, because the won attempt stays on the screen.
        self.sync_to(transaction.before);
        self.apply_outcome(command, transaction.result);
        if is_draft && self.open_room.is_won() {
            let route = outcomes::winning_route(self.level(), &self.panes, &windows_elsewhere);
            self.open_room.set_winning_route(route);
        }
        if let Err(error) = write_result {
            self.events.push(SaloEvent::WinNotWritten(error));
        }
    }

    /// Handles a command that was refused because another process had already ended the attempt.
    ///
    /// `current` is the attempt that the room's file holds.
    fn handle_ended_attempt(&mut self, current: Attempt, kind: SharedCommand) {
        let has_shared_win = self.try_share_win(&current);
        if !has_shared_win {
            self.sync_to(current);
            self.events.push(SaloEvent::TooLate(kind));
        }
    }

    /// Updates the windows and queues events for `outcome`, which is what [`Attempt::apply`] returned for `command`.
    fn apply_outcome(&mut self, command: Command, outcome: Result<CommandOutcome, Refusal>) {
        match outcome {
            Ok(CommandOutcome::Changed(change)) => self.apply_change(command, change),
            Ok(CommandOutcome::Won { door, score, .. }) => {
                self.apply_change(command, door);
                self.panes.discard_journals();
                self.open_room.discard_parked_windows();
                self.events.push(SaloEvent::Won(score));
            }
            Ok(CommandOutcome::StartedOver) => {
                self.reset_for_new_attempt();
                self.open_room.discard_parked_windows();
                self.events.push(SaloEvent::StartedOver);
            }
            Err(refusal) => match outcomes::describe_refusal(refusal, self.pane(), self.slots()) {
                Some(event) => self.events.push(event),
                None => self.report_move(Move::Restart, MoveOutcome::Free, *self.pane().window.state()),
            },
        }
    }

    /// Applies `change` to the focused window, and reports the move that was made or undone.
    fn apply_change(&mut self, command: Command, change: Change) {
        let pane = self.panes.focused_mut();
        let before = *pane.window.state();
        let mv = command.mv(&pane.window);
        let outcome = pane.apply(change);

        let (Some(mv), Some(outcome)) = (mv, outcome) else { return };
        if command == Command::Undo {
            self.hints.clear_marks();
            self.events.push(SaloEvent::Undid { mv, was_act: outcome.is_act() });
        } else {
            self.report_move(mv, outcome, before);
        }
    }

    /// Queues the events for a move by the focused window, and updates the count of acts tried and the hint's marks.
    fn report_move(&mut self, mv: Move, outcome: MoveOutcome, before: WindowState) {
        if outcome.is_act() {
            self.panes.count_act();
        }
        self.hints.advance_marks(self.panes.focused().number(), mv);
        self.events.push_move(outcomes::describe_move(mv, before, &self.panes, self.slots()));
        if matches!(mv, Move::Load(_)) && self.has_lost_score() {
            self.events.push(SaloEvent::Smuggled);
        }
        if mv == Move::Restart && self.has_any_save() {
            self.events.push(SaloEvent::SlotsInUse);
        }
    }
}
