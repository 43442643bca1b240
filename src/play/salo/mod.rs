//! A room being played: this process's panes, and what it knows of everyone else's.

pub mod hint;
mod moving;
pub mod words;

use std::sync::Arc;

use super::Stage;
use super::log::Tone;
use crate::games::Fingerprint;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::history::{History, Origin};
use crate::games::salo::level::{Color, Level, MAX_WINDOWS, Tile};
use crate::games::salo::moves::Turn;
use crate::games::salo::rules::{self, Move, Window};
use crate::games::salo::sight::{self, Sight};
use crate::settings::action::Action;
use crate::store::presence::{Neighbor, Pose, Seat, StateFile, Status};
use crate::store::room::{Ending, Record, Saved, SharedRoom, Tally};
use crate::store::{Id, Store};
use crate::text::{capitalize, count, list};
use words::Narrator;

pub struct Table {
    pub level: Arc<Level>,
    room: SharedRoom,
    /// The room's file, as last read.
    pub record: Record,
    pub panes: Vec<Pane>,
    pub focus: usize,
    pub others: Vec<Other>,
    /// The slot that saving and loading use.
    pub slot: usize,
    /// What is left of the last hint's way to its act.
    pub route: Option<hint::Route>,
    /// The cells of the focused pane that the last move changed from afar.
    pub flash: Vec<Pos>,
    /// Every act made here, undone or not.
    pub effort: u32,
}

pub struct Pane {
    pub seat: Seat,
    pub now: Moment,
    history: History<Past, Move>,
    pub facing: Dir,
    pub sight: Grid<Sight>,
}

/// All that undo rewinds in a window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub window: Window,
    pub tally: Tally,
    run: Id,
}

struct Past {
    before: Moment,
    mv: Move,
    /// For a save: its stamp, and what the slot held before.
    overwrote: Option<Box<(Id, Option<Saved>)>>,
}

/// A window on this room in another process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Other {
    pub number: u8,
    /// `None` until it has moved.
    pub window: Option<Window>,
}

impl Moment {
    fn new(level: &Level) -> Self {
        Self { window: Window::new(level), tally: Tally::default(), run: Id::random() }
    }
}

impl Pane {
    fn new(level: &Level, seat: Seat) -> Self {
        let now = Moment::new(level);
        Self {
            seat,
            sight: sight::look(level, &now.window, None),
            now,
            history: History::default(),
            facing: Dir::Up,
        }
    }

    /// How many moves could be undone.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    fn go_to(&mut self, level: &Level, moment: Moment) -> Moment {
        self.sight = sight::look(level, &moment.window, Some(&self.sight));
        std::mem::replace(&mut self.now, moment)
    }
}

impl Table {
    pub fn new(level: &Level, fingerprint: Fingerprint, store: &Store) -> Self {
        let level = Arc::new(level.clone());
        let mut room = SharedRoom::new(store, Arc::clone(&level), fingerprint);
        let (record, panes) = (room.read(), vec![Pane::new(&level, store.take_seat(fingerprint, &[]))]);
        Self {
            level,
            room,
            record,
            panes,
            focus: 0,
            others: Vec::new(),
            slot: 0,
            route: None,
            flash: Vec::new(),
            effort: 0,
        }
    }

    pub fn pane(&self) -> &Pane {
        &self.panes[self.focus]
    }

    /// The acts behind this window and behind the slots, which a win would most likely count.
    pub fn acts(&self) -> u32 {
        let mut tally = self.pane().now.tally.clone();
        self.record.slots.iter().flatten().for_each(|saved| tally.merge(&saved.tally));
        tally.score().acts
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator { level: &self.level, sight: &self.pane().sight }
    }

    pub fn act(&mut self, action: Action, stage: &mut Stage) {
        let mv = match action {
            Action::Go(dir) => Move::Step(dir),
            Action::Use => match self.side_to_use() {
                Ok(dir) => Move::Use(dir),
                Err(why) => return stage.log.say(Tone::Plain, why),
            },
            Action::Color => Move::Color,
            Action::Save => Move::Save(self.slot),
            Action::Load => Move::Load(self.slot),
            Action::Restart => Move::Restart,
            Action::Undo => return self.undo(stage),
            Action::Redo => return self.redo(stage),
            Action::StartOver => return self.start_over(stage),
            Action::Slot(slot) => return self.choose_slot(slot, stage),
            Action::NewPane => return self.open_pane(stage),
            Action::NextPane => return self.next_pane(stage),
            Action::ClosePane => return self.close_pane(stage),
            _ => return,
        };
        self.play(mv, Origin::New, stage);
    }

    /// Plays one item of the written notation.
    pub fn take_turn(&mut self, turn: Turn, stage: &mut Stage) {
        match turn {
            Turn::Move(mv) => drop(self.play(mv, Origin::New, stage)),
            Turn::Window(window) => {
                (self.panes.len()..=window).for_each(|_| self.open_pane(stage));
                self.focus = window.min(self.panes.len() - 1);
            }
        }
    }

    pub fn can_use(&self, side: Dir) -> bool {
        matches!(self.level.tiles.get(self.pane().now.window.at.toward(side)), Tile::Door | Tile::Switch(_))
    }

    fn side_to_use(&self) -> Result<Dir, &'static str> {
        let pane = self.pane();
        let usable = |dir: &Dir| self.can_use(*dir);
        match Dir::ALL.into_iter().filter(usable).collect::<Vec<_>>()[..] {
            _ if usable(&pane.facing) => Ok(pane.facing),
            [dir] => Ok(dir),
            [] => Err("There is no switch or door beside you."),
            _ => Err("Several things are beside you. Face the one that you mean."),
        }
    }

    /// A click: it picks a pane, uses what is beside the player, or walks the shortest way.
    pub fn point(&mut self, pane: usize, at: Pos, stage: &mut Stage) {
        if pane != self.focus {
            self.focus = pane.min(self.panes.len() - 1);
            return;
        }
        let (window, sight) = (self.pane().now.window, &self.pane().sight);
        let is_usable = matches!(self.level.tiles.get(at), Tile::Door | Tile::Switch(_));
        if let Some(dir) = window.at.dir_to(at).filter(|_| is_usable) {
            return self.take_turn(Turn::Move(Move::Use(dir)), stage);
        }
        let known = |cell| sight.get(cell) != Sight::Unseen;
        let goal = |cell: Pos| known(at) && cell.distance(at) == u32::from(is_usable);
        let Some(steps) = rules::walk(&self.level, window, known, goal) else {
            return stage.log.say(Tone::Plain, "You see no way to walk there.");
        };
        steps.into_iter().for_each(|dir| self.take_turn(Turn::Move(Move::Step(dir)), stage));
        let pane = &mut self.panes[self.focus];
        pane.facing = pane.now.window.at.dir_to(at).unwrap_or(pane.facing);
    }

    fn choose_slot(&mut self, slot: usize, stage: &mut Stage) {
        if slot < self.level.slots {
            self.slot = slot;
            stage.log.say(Tone::Plain, format!("Saving and loading now use slot {}.", slot + 1));
        } else {
            stage.log.say(Tone::Plain, format!("This room has only {}.", count(self.level.slots, "slot")));
        }
    }

    fn open_pane(&mut self, stage: &mut Stage) {
        if self.panes.len() == MAX_WINDOWS {
            return stage.log.say(Tone::Plain, format!("One terminal holds at most {MAX_WINDOWS} windows."));
        }
        let own: Vec<u8> = self.panes.iter().map(|pane| pane.seat.number).collect();
        let seat = stage.context.store.take_seat(stage.fingerprint, &own);
        let switch = stage.press(Action::NextPane);
        stage.log.say(
            Tone::Plain,
            format!("Window {} is open, and shares the slots. To switch, {switch}.", seat.number),
        );
        self.focus = self.panes.len();
        self.panes.push(Pane::new(&self.level, seat));
    }

    fn next_pane(&mut self, stage: &mut Stage) {
        self.focus = (self.focus + 1) % self.panes.len();
        if self.panes.len() == 1 {
            stage.log.say(
                Tone::Plain,
                format!("There is one window here. For another, {}.", stage.press(Action::NewPane)),
            );
        }
    }

    fn close_pane(&mut self, stage: &mut Stage) {
        if self.panes.len() == 1 {
            return stage.log.say(Tone::Plain, "This is the only window here, so it stays open.");
        }
        stage
            .log
            .say(Tone::Plain, format!("Window {} is closed.", self.panes.remove(self.focus).seat.number));
        self.focus = self.focus.saturating_sub(1);
    }

    fn start_over(&mut self, stage: &mut Stage) {
        let ending = Ending::StartedOver(self.pane().seat.number);
        match self.room.change(|record| *record = Record::new_attempt(ending)) {
            Ok(()) => {
                self.begin_attempt();
                stage.log.say(Tone::Plain, "Started over: the slots are empty, and every window is as new.");
            }
            Err(error) => stage.log.say(Tone::Warning, format!("Could not start over: {error}")),
        }
    }

    /// Makes every pane as new, in the room's present attempt.
    pub fn begin_attempt(&mut self) {
        self.record = self.room.read();
        self.panes = self.panes.drain(..).map(|pane| Pane::new(&self.level, pane.seat)).collect();
        self.others.iter_mut().for_each(|other| other.window = None);
        (self.route, self.flash) = (None, Vec::new());
    }

    /// Catches up with the room as the player comes in, and says what they must know of it.
    pub fn welcome(&mut self, stage: &mut Stage) {
        self.read_room(stage);
        if self.level.fog {
            let fog = "Fog: you see what is in line of sight, and dimly how the rest last looked.";
            stage.log.say(Tone::Plain, fog);
        }
        // The campaign lets the player discover this. Other rooms can be anyone's first.
        if let (Some(needed @ 2..), None) = (self.level.claims.windows, stage.entry.id()) {
            let how = stage.press(Action::NewPane);
            let advice = format!("This room needs {needed} windows: run salo in another terminal, or {how}.");
            stage.log.say(Tone::Plain, advice);
        }
        self.mention_full_slots(stage);
    }

    fn mention_full_slots(&self, stage: &mut Stage) {
        if self.record.slots.iter().any(Option::is_some) {
            let slot = if self.level.slots == 1 { "The slot" } else { "A slot" };
            let how = stage.press(Action::StartOver);
            stage
                .log
                .say(Tone::Plain, format!("{slot} still holds a save. To empty it and start over, {how}."));
        }
    }

    /// Reads the room's file, and tells what other processes have done to it.
    pub fn read_room(&mut self, stage: &mut Stage) {
        let record = self.room.read();
        self.adopt(record, stage);
    }

    fn adopt(&mut self, record: Record, stage: &mut Stage) {
        if record.attempt != self.record.attempt {
            let why = match record.after {
                Some(Ending::Won(window)) => format!("Solved! Window {window} opened the door"),
                Some(Ending::StartedOver(window)) => format!("Window {window} started over"),
                Some(Ending::Damaged) | None => "The room's file was replaced".to_owned(),
            };
            stage
                .log
                .say(Tone::Elsewhere, format!("{why}, so the slots are empty and this window is as new."));
            stage.best = stage.context.store.progress().best(stage.fingerprint).cloned();
            stage.helped &= !matches!(record.after, Some(Ending::Won(_)));
            return self.begin_attempt();
        }
        let stamp = |slot: &Option<Saved>| slot.as_ref().map(|saved| saved.stamp);
        for (index, (old, new)) in self.record.slots.iter().zip(&record.slots).enumerate() {
            let slot = words::slot_name(&self.level, index);
            let news = match new {
                _ if stamp(old) == stamp(new) => continue,
                // Only an undo brings back a save that has been touched, or an empty slot.
                Some(saved) if !saved.touched || old.is_none() => {
                    format!("Window {} saved to {slot}.", saved.window)
                }
                _ => format!("Another window changed {slot}."),
            };
            stage.log.say(Tone::Elsewhere, news);
            self.route = None;
        }
        self.record = record;
    }

    /// Takes note of the windows that other processes have open on this room.
    pub fn meet(&mut self, neighbors: &[Neighbor], stage: &mut Stage) {
        let mut others = Vec::new();
        for neighbor in neighbors.iter().filter(|neighbor| neighbor.is_on(stage.fingerprint)) {
            let Some(status) = neighbor.present() else { continue };
            let pose = status.pose.as_ref().filter(|pose| pose.attempt == self.record.attempt);
            stage.helped |= status.helped && (pose.is_some() || status.pose.is_none());
            let window = pose.and_then(|pose| {
                let rules::Snapshot { at, things } = pose.state.snapshot(&self.level)?;
                Some(Window { at, things, color: if pose.blue { Color::Blue } else { Color::Red } })
            });
            others.push(Other { number: neighbor.number, window });
        }
        let only_in = |these: &[Other], those: &[Other]| {
            let numbers = these
                .iter()
                .map(|other| other.number)
                .filter(|n| those.iter().all(|other| other.number != *n));
            Some(list(numbers.map(|number| format!("window {number}")), "and"))
                .filter(|names| !names.is_empty())
        };
        if let Some(names) = only_in(&others, &self.others) {
            stage.log.say(Tone::Elsewhere, format!("Another terminal has this room open: {names}."));
        }
        if let Some(names) = only_in(&self.others, &others) {
            stage.log.say(Tone::Elsewhere, format!("{} left.", capitalize(&names)));
        }
        self.others = others;
    }

    pub fn publish(&mut self, status: &Status) {
        for pane in &mut self.panes {
            let window = pane.now.window;
            let pose = (pane.depth() > 0).then(|| Pose {
                attempt: self.record.attempt,
                state: StateFile::of(&window.snapshot(), &self.level),
                blue: window.color == Color::Blue,
            });
            pane.seat.tell(Status { pose, ..status.clone() });
        }
    }

    pub fn is_owing(&self) -> bool {
        self.room.is_owing()
    }

    /// Puts back what has been deleted or could not be written. If that fails, it is tried again later.
    pub fn repair(&mut self) {
        let lost_seats = self.panes.iter_mut().map(|pane| pane.seat.repair()).filter(|lost| *lost).count();
        if self.is_owing() || lost_seats > 0 {
            let _ = self.room.change(|_| ());
        }
    }

    pub fn has_history(&self) -> bool {
        self.panes.len() > 1 || !self.pane().history.is_empty()
    }
}
