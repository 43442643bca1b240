//! The last stage of a command: applies the attempt's answer to the focused window, and queues the events.

use std::rc::Rc;

use super::SaloPlay;
use super::event::{Event, LatestEvent, Moved};
use crate::games::salo::attempt::{Change, Command, CommandOutcome, Refusal};
use crate::games::salo::rules::{Move, WindowState};

impl SaloPlay {
    /// Updates the windows and queues events for `outcome`, which is what `Attempt::apply` returned for `command`.
    pub(super) fn apply_outcome(&mut self, command: Command, outcome: Result<CommandOutcome, Refusal>) {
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

    /// Applies `change` to the focused window, and reports the move that was made or undone.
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

    /// Queues the events for a move by the focused window, and updates the effort count and the hint's marks.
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
}

/// Returns whether `mv` is an act, which counts toward the score. A step is an act only if it pushes a crate.
fn is_act(mv: Move, before: &WindowState, after: &WindowState) -> bool {
    match mv {
        Move::Step(_) => before.things.crates != after.things.crates,
        Move::Use(_) | Move::Save(_) | Move::Load(_) => true,
        Move::ToggleColor | Move::Restart => false,
    }
}
