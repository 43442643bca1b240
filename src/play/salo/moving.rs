//! Moves, undo, redo and starts over: each goes through the attempt, under the room's lock if it needs that.

use std::rc::Rc;

use super::SaloPlay;
use super::event::{Event, Latest, Moved, SharedStep};
use crate::format::status::Won;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::attempt::{self, Attempt, Change, Command, Made, PlayedWindow, Refusal};
use crate::games::salo::moves;
use crate::games::salo::retrace::retrace;
use crate::games::salo::rules::{self, Move, Window};
use crate::games::salo::sight::Sight;
use crate::store::entry::Source;

/// A command for whichever window has the focus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Move(Move),
    Undo,
    Redo,
    StartOver,
}

impl Order {
    fn to(self, window: &PlayedWindow) -> Command<'_> {
        match self {
            Self::Move(mv) => Command::Move(window, mv),
            Self::Undo => Command::Undo(window),
            Self::Redo => Command::Redo(window),
            Self::StartOver => Command::StartOver(window),
        }
    }
}

type Outcome = Result<attempt::Event, Refusal>;

/// Whether the move between two positions is an act.
fn is_act(mv: Move, one: &Window, other: &Window) -> bool {
    match mv {
        Move::Step(_) => one.things.crates != other.things.crates,
        Move::Use(_) | Move::Save(_) | Move::Load(_) => true,
        Move::Color | Move::Restart => false,
    }
}

impl SaloPlay {
    pub(super) fn can_use(&self, dir: Dir) -> bool {
        self.is_usable(self.pane().window.position().at.toward(dir))
    }

    fn is_usable(&self, at: Pos) -> bool {
        self.level.is_usable(self.level.tile(self.pane().window.position().side, at))
    }

    /// What the player faces, or else the only thing beside them.
    pub(super) fn use_what_is_meant(&mut self) {
        let (facing, window) = (self.pane().facing, self.pane().window.position());
        let ahead = window.at.toward(facing);
        let is_worked_by_walking = self.level.plate(self.level.tile(window.side, ahead)).is_some()
            || !window.things.crates.pile(ahead).is_empty();
        let dirs: Vec<Dir> = Dir::ALL.into_iter().filter(|dir| self.can_use(*dir)).collect();
        match dirs[..] {
            _ if dirs.contains(&facing) => self.order(Order::Move(Move::Use(facing))),
            [dir] => self.order(Order::Move(Move::Use(dir))),
            // The refusal says how these are worked.
            [] if is_worked_by_walking => self.order(Order::Move(Move::Use(facing))),
            [] => self.events.push(Event::NothingToUse),
            _ => self.events.push(Event::SeveralToUse),
        }
    }

    /// A click uses or pushes what is beside the player, or walks the shortest way.
    pub(super) fn point(&mut self, at: Pos) {
        let (level, window, sight) = (&*self.level, *self.pane().window.position(), &self.pane().sight);
        let has_crate = at != window.at && sight.get(at).look().is_some_and(|look| !look.pile.is_empty());
        let is_usable = self.is_usable(at);
        match window.at.dir_to(at) {
            Some(dir) if is_usable => return self.order(Order::Move(Move::Use(dir))),
            Some(dir) if has_crate => return self.order(Order::Move(Move::Step(dir))),
            _ => {}
        }
        let known = |cell| sight.get(cell) != Sight::Unseen;
        let goal = |cell: Pos| known(at) && cell.distance(at) == u32::from(is_usable || has_crate);
        // Crossing a plate or paint changes something, so the walk goes round them if it can.
        let is_harmless = |cell| {
            let tile = level.tile(window.side, cell);
            known(cell) && (cell == at || level.plate(tile).is_none() && level.paint(tile).is_none())
        };
        let Some(steps) =
            rules::walk(level, window, is_harmless, goal).or_else(|| rules::walk(level, window, known, goal))
        else {
            return self.events.push(Event::NoWayThere);
        };
        for dir in steps {
            self.order(Order::Move(Move::Step(dir)));
        }
        let pane = &mut self.panes[self.focus];
        pane.facing = pane.window.position().at.dir_to(at).unwrap_or(pane.facing);
    }

    pub(super) fn order(&mut self, order: Order) {
        let pane = &mut self.panes[self.focus];
        if order == Order::Undo && !pane.has_moved() {
            return self.events.push(Event::NothingToUndo);
        }
        if matches!(order, Order::Move(_)) && self.visit.context.is_full(pane.window.depth()) {
            return self.events.push(Event::WindowIsFull);
        }
        let command = order.to(&pane.window);
        let (mv, is_shared) = (command.mv(), command.is_shared(&self.level));
        match mv.filter(|_| order != Order::Undo) {
            Some(Move::Step(dir) | Move::Use(dir)) => pane.facing = dir,
            Some(Move::Save(slot) | Move::Load(slot)) => self.slot = slot,
            _ => {}
        }
        if is_shared {
            self.order_under_lock(order, mv);
        } else {
            let outcome = self.attempt.apply(&self.level, order.to(&pane.window));
            self.follow(outcome, mv);
        }
    }

    fn order_under_lock(&mut self, order: Order, mv: Option<Move>) {
        let step = match (order, mv) {
            (Order::StartOver, _) => SharedStep::StartOver,
            (Order::Undo, _) => SharedStep::Undo,
            (_, Some(Move::Save(_))) => SharedStep::Save,
            (_, Some(Move::Load(_))) => SharedStep::Load,
            _ => SharedStep::Door,
        };
        if step == SharedStep::StartOver {
            self.shared.set_aside_if_mistyped();
        }
        let meant = self.pane().window.id;
        self.reclaim_numbers();
        if self.pane().window.id != meant && step != SharedStep::StartOver {
            return self.events.push(Event::TooLate(step));
        }
        // A kill from here on may cost this move, but none before it.
        self.keep_panes();
        // Read now, since a win discards them.
        let wants_route = step == SharedStep::Door && self.visit.entry.source == Source::Draft;
        let elsewhere = if wants_route { self.windows_elsewhere() } else { Vec::new() };
        let partners = if step == SharedStep::Door { self.partners() } else { Vec::new() };

        let (level, visit, pane) = (&self.level, &mut self.visit, &mut self.panes[self.focus]);
        let mut win_error = None;
        let apply = |attempt: &mut Attempt| {
            let outcome = attempt.apply(level, order.to(&pane.window));
            match &outcome {
                Ok(attempt::Event::Changed(save)) if step == SharedStep::Save => {
                    pane.write_ahead(save, visit)
                }
                // A win is recorded before it ends the attempt.
                Ok(attempt::Event::Won { score, helped, .. }) if visit.victory.is_none() => {
                    win_error = visit.win(Won { score: *score, helped: *helped }, partners.clone()).err();
                    pane.publish(visit);
                }
                _ => {}
            }
            outcome
        };
        let transaction = if step == SharedStep::Door {
            Ok(self.shared.transact_or_defer(apply))
        } else {
            self.shared.transact(apply)
        };
        let (found, outcome, changed) = match transaction {
            Ok(transaction) => (transaction.before, transaction.result, transaction.after),
            Err(error) => {
                if step == SharedStep::Save {
                    pane.journal.mark_outdated();
                }
                return self.events.push(Event::Failed(step, error));
            }
        };
        if outcome == Err(Refusal::Ended) && self.join_in_win(&found) {
            return;
        }
        self.adopt(found);
        match outcome {
            Err(Refusal::Ended) => self.events.push(Event::TooLate(step)),
            // The attempt that was won stays on the screen.
            Ok(attempt::Event::Won { .. }) => {
                self.follow(outcome, mv);
                self.visit.route = wants_route.then(|| self.winning_route(&elsewhere)).flatten();
            }
            _ => {
                self.attempt = changed;
                self.follow(outcome, mv);
            }
        }
        self.events.extend(win_error.map(Event::WinNotWritten));
        // Before the frame, since a kill must not take back a load that has been seen.
        self.keep_panes();
    }

    fn winning_route(&self, elsewhere: &[PlayedWindow]) -> Option<String> {
        let winner = &self.pane().window;
        let others = self.panes.iter().map(|pane| &pane.window).chain(elsewhere);
        let others: Vec<_> =
            others.filter(|other| other.attempt == winner.attempt && other.id != winner.id).collect();
        retrace(&self.level, winner, &others).map(|turns| moves::write(&turns))
    }

    /// Has the window follow what the attempt said to an order that would make or take back `mv`.
    fn follow(&mut self, outcome: Outcome, mv: Option<Move>) {
        match outcome {
            Ok(attempt::Event::Changed(change)) => self.take(change, mv),
            Ok(attempt::Event::Won { door, score, .. }) => {
                self.take(door, mv);
                self.panes.iter_mut().for_each(|pane| pane.journal.discard());
                self.visit.store().parked.discard_all(self.visit.room);
                self.events.push(Event::Won(score));
            }
            Ok(attempt::Event::StartedOver) => {
                self.begin_attempt(self.attempt.clone());
                self.visit.store().parked.discard_all(self.visit.room);
                self.events.push(Event::StartedOver);
            }
            Ok(attempt::Event::Helped) => {}
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn take(&mut self, change: Change, mv: Option<Move>) {
        let pane = &mut self.panes[self.focus];
        let (was, is_undo) = (*pane.window.position(), change == Change::Undone);
        match change {
            Change::Made(Made::Save(_), _) => pane.take_written(change),
            _ => pane.take(change),
        }
        match mv {
            Some(mv) if is_undo => {
                (self.route, self.mark) = (None, None);
                self.events
                    .push(Event::Undid { mv, was_act: is_act(mv, &was, self.pane().window.position()) });
            }
            Some(mv) => self.report(mv, was),
            None => {}
        }
    }

    fn report(&mut self, mv: Move, was: Window) {
        let (pane, number) = (self.pane(), self.pane().number());
        let now = *pane.window.position();
        let moved = Rc::new(Moved {
            mv,
            number,
            was,
            now,
            slots: self.attempt.snapshots(),
            sight: Rc::clone(&pane.sight),
            is_among_panes: self.panes.len() > 1,
        });
        self.effort = self.effort.saturating_add(is_act(mv, &was, &now).into());
        self.route = self.route.take().and_then(|route| route.after(number, mv));
        self.mark.take_if(|_| matches!(mv, Move::Save(_) | Move::Load(_)));
        self.latest = Some(Latest::Move(Rc::clone(&moved)));
        self.events.push(Event::Moved(moved));
        if mv == Move::Restart {
            self.mention_slots_in_use();
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        let (pane, window) = (self.pane(), *self.pane().window.position());
        self.events.push(match refusal {
            // It adds nothing to undo, but to the player it is a restart like any other.
            Refusal::AlreadyNew => return self.report(Move::Restart, window),
            Refusal::Impossible(mv) => {
                let (slots, sight) = (Box::new(self.attempt.snapshots()), Rc::clone(&pane.sight));
                Event::Impossible { mv, window, slots, sight }
            }
            Refusal::EverySideTaken => Event::EverySideTaken,
            Refusal::NothingToUndo => Event::NothingToUndo,
            Refusal::NothingToRedo => Event::NothingToRedo,
            Refusal::SaveIsTouched { slot } => Event::SaveIsTouched { slot },
            Refusal::Ended => Event::OutOfStep(pane.number()),
        });
    }
}
