//! Runs a [`Command`] in the window that has the focus: first the rule, then the window, then the events.
//!
//! Most commands, such as a step, touch only their own window, and are applied to this process's copy of the
//! attempt. A save, a load, a win and a start over concern every window, so each is one transaction on the room's file.

use std::rc::Rc;

use super::SaloPlay;
use super::event::{Event, LatestEvent, Moved, SharedStep};
use crate::format::status::WinStatus;
use crate::games::salo::attempt::{
    Attempt, Change, Command, CommandOutcome, MoveRecord, PlayedWindow, Refusal,
};
use crate::games::salo::moves;
use crate::games::salo::retrace::retrace;
use crate::games::salo::rules::{Move, WindowState};
use crate::store::entry::Source;

impl SaloPlay {
    pub(super) fn make_move(&mut self, mv: Move) {
        self.run(Command::Move(mv));
    }

    pub(super) fn run(&mut self, command: Command) {
        if command == Command::Undo && !self.pane().has_moved() {
            self.events.push(Event::NothingToUndo);
            return;
        }
        if matches!(command, Command::Move(_)) && self.visit.context.is_full(self.pane().window.depth()) {
            self.events.push(Event::WindowIsFull);
            return;
        }
        self.aim_at(command);

        let window = &self.panes[self.focus].window;
        if command.is_shared(&self.level, window) {
            self.run_shared(command);
        } else {
            let outcome = self.attempt.apply(&self.level, window, command);
            self.apply_outcome(command, outcome);
        }
    }

    /// Turns the player toward a move, or selects its slot, whether or not the move turns out to be possible.
    fn aim_at(&mut self, command: Command) {
        if command == Command::Undo {
            return;
        }
        match command.mv(&self.pane().window) {
            Some(Move::Step(dir) | Move::Use(dir)) => self.panes[self.focus].facing = dir,
            Some(Move::Save(slot) | Move::Load(slot)) => self.selected_slot = slot,
            Some(Move::ToggleColor | Move::Restart) | None => {}
        }
    }

    fn run_shared(&mut self, command: Command) {
        let step = SharedStep::new(command, &self.pane().window);
        if step == SharedStep::StartOver {
            self.room_file.set_aside_if_mistyped();
        }
        // If the data directory has been swapped, another window may take this one's place in the pane.
        let window_id = self.pane().window.id;
        self.relock_numbers();
        if self.pane().window.id != window_id && step != SharedStep::StartOver {
            self.events.push(Event::TooLate(step));
            return;
        }

        // Write the journals first, so that a crash loses at most this move.
        self.write_journals();
        match step {
            SharedStep::Door => self.open_door(command),
            _ => self.use_slots(command, step),
        }
        // Write them again before the frame, so that a crash cannot take back a load that the player has seen.
        self.write_journals();
    }

    /// Saves, loads, undoes a save or starts over. If the room's file cannot be written, nothing happens.
    fn use_slots(&mut self, command: Command, step: SharedStep) {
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
                self.arrive_too_late(transaction.before, step)
            }
            Ok(transaction) => {
                self.sync_to(transaction.before);
                self.attempt = transaction.after;
                self.apply_outcome(command, transaction.result);
            }
            Err(error) => {
                if step == SharedStep::Save {
                    // The journal may have the save already.
                    pane.journal.mark_outdated();
                }
                self.events.push(Event::Failed(step, error));
            }
        }
    }

    /// Wins the room. The win counts even if no file can be written.
    fn open_door(&mut self, command: Command) {
        let partners = self.partners();
        // The editor wants the route of a draft's win. Read the other windows now, since the win discards them.
        let is_draft = self.visit.entry.source == Source::Draft;
        let windows_elsewhere = if is_draft { self.windows_elsewhere() } else { Vec::new() };

        let pane = &mut self.panes[self.focus];
        let mut recorded = Ok(());
        let transaction = self.room_file.transact_or_defer(|attempt| {
            let outcome = attempt.apply(&self.level, &pane.window, command);
            // Record the win and publish its score before the attempt ends, so that a crash cannot lose it.
            if let Ok(CommandOutcome::Won { score, helped, .. }) = outcome {
                recorded = self.visit.record_win(WinStatus { score, helped }, partners);
                pane.publish_status(&self.visit);
            }
            outcome
        });
        if transaction.result == Err(Refusal::Ended) {
            self.arrive_too_late(transaction.before, SharedStep::Door);
            return;
        }

        // The attempt that was won stays on the screen, so `transaction.after` is not used.
        self.sync_to(transaction.before);
        self.apply_outcome(command, transaction.result);
        if is_draft && self.is_won() {
            self.visit.route = self.winning_route(&windows_elsewhere);
        }
        if let Err(error) = recorded {
            self.events.push(Event::WinNotWritten(error));
        }
    }

    /// Handles a command that found the attempt ended by another process. `current` is the attempt after that one.
    fn arrive_too_late(&mut self, current: Attempt, step: SharedStep) {
        if !self.join_in_win(&current) {
            self.sync_to(current);
            self.events.push(Event::TooLate(step));
        }
    }

    /// Brings the windows in line with what the attempt said to `command`, and reports it.
    fn apply_outcome(&mut self, command: Command, outcome: Result<CommandOutcome, Refusal>) {
        match outcome {
            Ok(CommandOutcome::Changed(change)) => self.apply_change(command, change),
            Ok(CommandOutcome::Won { door, score, .. }) => {
                self.apply_change(command, door);
                for pane in &mut self.panes {
                    pane.journal.discard();
                }
                self.visit.store().parked.discard_all(self.visit.room);
                self.events.push(Event::Won(score));
            }
            Ok(CommandOutcome::StartedOver) => {
                self.begin_attempt(self.attempt.clone());
                self.visit.store().parked.discard_all(self.visit.room);
                self.events.push(Event::StartedOver);
            }
            Err(refusal) => self.report_refusal(refusal),
        }
    }

    fn apply_change(&mut self, command: Command, change: Change) {
        let pane = &mut self.panes[self.focus];
        let before = *pane.window.state();
        let mv = command.mv(&pane.window);
        pane.apply(change);

        let Some(mv) = mv else { return };
        if command == Command::Undo {
            self.clear_hint_marks();
            let was_act = is_act(mv, &before, self.pane().window.state());
            self.events.push(Event::Undid { mv, was_act });
        } else {
            self.report_move(mv, before);
        }
    }

    fn report_move(&mut self, mv: Move, before: WindowState) {
        let pane = self.pane();
        let moved = Rc::new(Moved {
            mv,
            number: pane.number(),
            before,
            after: *pane.window.state(),
            slots: self.attempt.snapshots(),
            sight: Rc::clone(&pane.sight),
            has_other_panes: self.panes.len() > 1,
        });
        if is_act(mv, &before, &moved.after) {
            self.effort = self.effort.saturating_add(1);
        }
        self.advance_hint_marks(moved.number, mv);
        self.latest_event = Some(LatestEvent::Move(Rc::clone(&moved)));
        self.events.push(Event::Moved(moved));
        if mv == Move::Restart {
            self.report_slots_in_use();
        }
    }

    fn report_refusal(&mut self, refusal: Refusal) {
        let pane = self.pane();
        let window = *pane.window.state();
        let event = match refusal {
            Refusal::AlreadyAtStart => {
                // This adds nothing to undo, but to the player it is a restart like any other.
                self.report_move(Move::Restart, window);
                return;
            }
            Refusal::Impossible(mv) => Event::Impossible {
                mv,
                window,
                slots: Box::new(self.attempt.snapshots()),
                sight: Rc::clone(&pane.sight),
            },
            Refusal::EverySideTaken => Event::EverySideTaken,
            Refusal::NothingToUndo => Event::NothingToUndo,
            Refusal::NothingToRedo => Event::NothingToRedo,
            Refusal::SaveIsTouched { slot } => Event::SaveIsTouched { slot },
            Refusal::Ended => Event::OutOfStep(pane.number()),
        };
        self.events.push(event);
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

/// Whether `mv` counts toward the score, given the positions on either side of it. A step does if it pushes a crate.
fn is_act(mv: Move, before: &WindowState, after: &WindowState) -> bool {
    match mv {
        Move::Step(_) => before.things.crates != after.things.crates,
        Move::Use(_) | Move::Save(_) | Move::Load(_) => true,
        Move::ToggleColor | Move::Restart => false,
    }
}
