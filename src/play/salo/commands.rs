//! Runs a [`Command`] (a move, an undo, a redo or a start over) in the window that has the focus.
//!
//! ```text
//!        +-- local, such as a step ---> Attempt::apply, on this process's copy --------+
//! run ---+                                                                             +--> apply_outcome
//!        +-- shared, such as a save --> Attempt::apply, with the room's file locked ---+
//! ```
//!
//! [`Command::is_shared`] picks the path. A *local* command affects only its own window. A *shared* command affects
//! every window, and is run in `transactions.rs`. Either way, the attempt applies the rules and leaves the window
//! unchanged. `apply_outcome`, in `outcomes.rs`, then updates the window and queues the events.

use super::SaloPlay;
use super::event::Event;
use crate::games::salo::attempt::Command;
use crate::games::salo::rules::Move;

impl SaloPlay {
    pub(super) fn make_move(&mut self, mv: Move) {
        self.run(Command::Move(mv));
    }

    /// Runs `command`, and queues an event for what it did or for why it was refused.
    pub(super) fn run(&mut self, command: Command) {
        if command == Command::Undo && !self.pane().has_moved() {
            self.events.push(Event::NothingToUndo);
            return;
        }
        if matches!(command, Command::Move(_)) && self.visit.context.is_full(self.pane().window.depth()) {
            self.events.push(Event::WindowIsFull);
            return;
        }
        self.update_facing_and_slot(command);

        let window = &self.panes[self.focus].window;
        if command.is_shared(&self.level, window) {
            self.run_shared(command);
        } else {
            let outcome = self.attempt.apply(&self.level, window, command);
            self.apply_outcome(command, outcome);
        }
    }

    /// Turns the player toward a move, or selects its slot, whether or not the move turns out to be possible.
    fn update_facing_and_slot(&mut self, command: Command) {
        if command == Command::Undo {
            return;
        }
        match command.mv(&self.pane().window) {
            Some(Move::Step(dir) | Move::Use(dir)) => self.panes[self.focus].facing = dir,
            Some(Move::Save(slot) | Move::Load(slot)) => self.selected_slot = slot,
            Some(Move::ToggleColor | Move::Restart) | None => {}
        }
    }
}
