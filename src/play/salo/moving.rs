//! Moves, undo and redo against slots that other processes share, with the acts counted as they go.

use super::{Moment, Past, Table, words};
use crate::games::history::Origin;
use crate::games::salo::level::{Color, Level, Tile};
use crate::games::salo::rules::{Effect, Move, step};
use crate::play::Stage;
use crate::play::log::Tone;
use crate::store::Id;
use crate::store::presence::Seat;
use crate::store::room::{Ending, Record, Saved};

/// A move that has happened.
struct Made {
    after: Moment,
    effect: Effect,
    overwrote: Option<Box<(Id, Option<Saved>)>>,
}

/// One `step`, with the counts and marks that go with it.
fn make(level: &Level, seat: &Seat, before: &Moment, record: &mut Record, mv: Move) -> Option<Made> {
    let mut after = before.clone();
    let mut slots = record.snapshots();
    let effect = step(level, &mut after.window, &mut slots, mv)?;
    if let Move::Save(index) | Move::Load(index) = mv
        && let Some(saved) = &mut record.slots[index]
    {
        saved.touched |= saved.writer != seat.id;
        if matches!(mv, Move::Load(_)) || after.window.color == Color::Blue {
            after.tally.merge(&saved.tally);
        }
    }
    if mv.is_act() {
        after.tally.add_act(after.run, seat.number);
    }
    let mut overwrote = None;
    if let Move::Save(index) = mv {
        let (snapshot, tally, stamp) = (slots[index]?, after.tally.clone(), Id::random());
        let saved = Saved { snapshot, tally, stamp, writer: seat.id, window: seat.number, touched: false };
        overwrote = Some(Box::new((stamp, record.slots[index].replace(saved))));
    } else if mv == Move::Restart {
        after = Moment::new(level);
    }
    Some(Made { after, effect, overwrote })
}

impl Table {
    /// Runs `change` under the room's lock, unless the attempt turns out to have ended. In that case, or if
    /// the lock or the write fails, the log says that the move was not `done`.
    fn under_lock<T>(
        &mut self,
        done: &str,
        stage: &mut Stage,
        change: impl FnOnce(&Self, &mut Record) -> T,
    ) -> Option<T> {
        let mut room = self.room.clone();
        let outcome = room.change(|record| {
            let found = record.clone();
            let changed =
                (record.attempt == self.record.attempt).then(|| (change(self, record), record.clone()));
            (found, changed)
        });
        self.room = room;
        let (found, changed) =
            outcome.map_err(|error| stage.log.say(Tone::Warning, format!("Not {done}: {error}"))).ok()?;
        self.adopt(found, stage);
        let Some((value, record)) = changed else {
            stage.log.say(Tone::Warning, format!("Not {done}: that attempt had already ended."));
            return None;
        };
        self.record = record;
        Some(value)
    }

    /// Plays a move in the focused pane, and says whether it happened.
    pub(super) fn play(&mut self, mv: Move, origin: Origin, stage: &mut Stage) -> bool {
        let try_on = |table: &Self, record: &mut Record| {
            make(&table.level, &table.pane().seat, &table.pane().now, record, mv)
        };
        let made = match mv {
            Move::Save(slot) | Move::Load(slot) => {
                self.slot = slot;
                let done = if mv == Move::Save(slot) { "saved" } else { "loaded" };
                let Some(made) = self.under_lock(done, stage, try_on) else { return false };
                made
            }
            _ => try_on(self, &mut Record::default()),
        };
        if let Move::Step(dir) | Move::Use(dir) = mv {
            self.panes[self.focus].facing = dir;
        }
        let Some(Made { after, effect, overwrote }) = made else {
            stage
                .log
                .say(Tone::Plain, self.narrator().refusal(&self.pane().now.window, mv, &stage.context.voice));
            return false;
        };
        if effect == Effect::Won && !self.win(&after, stage) {
            return false;
        }
        let pane = &mut self.panes[self.focus];
        let before = pane.go_to(&self.level, after);
        let (was, now, number) = (before.window, pane.now.window, pane.seat.number);
        pane.history.record(Past { before, mv, overwrote }, origin);

        self.effort += u32::from(mv.is_act());
        self.route = self.route.take().and_then(|route| route.after(number, mv));
        let changed = |(at, tile): &(_, Tile)| match (mv, tile) {
            (Move::Load(_), _) if *at == now.at => true,
            (Move::Load(_), _) | (Move::Step(_) | Move::Use(_), Tile::Wall(_)) => {
                was.things.state_of(*tile) != now.things.state_of(*tile)
            }
            _ => false,
        };
        self.flash = self.level.tiles.iter().filter(changed).map(|(at, _)| at).collect();
        if let Some(story) = self.narrator().story(&was, &now, mv, &self.record.snapshots()) {
            // A save that lives only in memory must not be called saved.
            let in_memory = stage.context.store.in_memory().is_some();
            let story = if in_memory { story.replacen("Saved", "Held in memory", 1) } else { story };
            stage.log.say(
                Tone::Plain,
                if self.panes.len() > 1 { format!("Window {number}: {story}") } else { story },
            );
        }
        if mv == Move::Restart {
            self.mention_full_slots(stage);
        }
        true
    }

    /// Records the win and then ends the attempt, unless another window has ended it first.
    fn win(&mut self, last: &Moment, stage: &mut Stage) -> bool {
        let (attempt, ending) = (self.record.attempt, Ending::Won(self.pane().seat.number));
        let ended = self.room.change(|record| {
            if record.attempt == attempt {
                stage.win(last.tally.score());
                *record = Record::new_attempt(ending);
            }
        });
        // A stuck lock or a full disk must not cost the player a win.
        if ended.is_err() && self.room.read().attempt == attempt {
            if stage.victory.is_none() {
                stage.win(last.tally.score());
            }
            self.room.owe_ending(attempt, ending);
        }
        if stage.victory.is_none() {
            self.read_room(stage);
            stage.log.say(Tone::Warning, "The door stays shut: that attempt had already ended.");
        }
        stage.victory.is_some()
    }

    pub(super) fn undo(&mut self, stage: &mut Stage) {
        let Some(past) = self.pane().history.last() else {
            return stage.log.say(Tone::Plain, "There is nothing to undo.");
        };
        if let (Move::Save(index), Some((stamp, earlier))) = (past.mv, past.overwrote.as_deref().cloned()) {
            let put_back = |_: &Self, record: &mut Record| {
                let is_untouched =
                    record.slots[index].as_ref().is_some_and(|saved| saved.stamp == stamp && !saved.touched);
                is_untouched.then(|| record.slots[index] = earlier)
            };
            let Some(restored) = self.under_lock("undone", stage, put_back) else { return };
            if restored.is_none() {
                let slot = words::slot_name(&self.level, index);
                let why =
                    format!("Undo stops at this save: another window has loaded or written {slot} since.");
                return stage.log.say(Tone::Warning, why);
            }
        }
        let pane = &mut self.panes[self.focus];
        if let Some(past) = pane.history.undo(|past| past.mv) {
            pane.go_to(&self.level, past.before);
            self.route = None;
            stage.log.say(Tone::Plain, format!("Undid {}.", words::move_name(past.mv)));
        }
    }

    pub(super) fn redo(&mut self, stage: &mut Stage) {
        match self.pane().history.next_redo() {
            Some(mv) => drop(self.play(*mv, Origin::Redo, stage)),
            None => stage.log.say(Tone::Plain, "There is nothing to redo."),
        }
    }
}
