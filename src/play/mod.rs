//! A level being played: history, sharing, hints and the log. It knows the store, but not the terminal.

pub mod daily;
pub mod demo;
pub mod endless;
mod hint;
pub mod log;
pub mod salo;
#[cfg(test)]
mod tests;
pub mod upkeep;
pub mod windup;

use crate::format;
use crate::games::bookmark::Bookmark;
use crate::games::grid::Pos;
use crate::games::progress::Best;
use crate::games::salo::moves::Turn;
use crate::games::{Fingerprint, Level, Score};
use crate::job::Waker;
use crate::settings::action::Action;
use crate::store::Store;
use crate::store::entry::{Entry, Source};
use crate::store::presence::{self, Neighbor, Status};
use crate::text::count;
use hint::{Hints, Question};
use log::{Log, Tone, Voice};

/// What every level that is played needs from its surroundings.
#[derive(Clone)]
pub struct Context {
    pub store: Store,
    pub voice: Voice,
    pub wake: Waker,
}

pub struct Play {
    pub stage: Stage,
    pub table: Table,
    hints: Hints,
    bookmark: Bookmark,
    /// When the player came in, or `None` while they are away.
    entered: Option<u64>,
    /// This has yet to be noted as the last room, which can wait until after a frame.
    is_last_room_due: bool,
}

pub enum Table {
    Salo(Box<salo::Table>),
    Windup(Box<windup::Table>),
}

/// The part of play that is the same in both games.
pub struct Stage {
    pub context: Context,
    pub entry: Entry,
    pub fingerprint: Fingerprint,
    pub log: Log,
    /// Since the last win, a hint or the solution has been seen, here or in another window on this room.
    pub helped: bool,
    pub best: Option<Best>,
    pub victory: Option<Victory>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Victory {
    pub score: Score,
    /// The best score before this win.
    pub previous: Option<Score>,
    pub helped: bool,
}

impl Stage {
    fn press(&self, action: Action) -> String {
        self.context.voice.press(action)
    }

    fn win(&mut self, score: Score) {
        let level = &self.entry.level;
        self.log.say(Tone::Good, format!("Solved in {}.", level.game().describe(score)));
        if let Err(error) = self.context.store.record_win(level, score, self.helped, self.entry.daily()) {
            self.log
                .say(Tone::Warning, format!("This win is not written yet, and will be tried again: {error}"));
        }
        self.victory = Some(Victory {
            score,
            previous: self.best.as_ref().map(|best| best.score),
            helped: std::mem::take(&mut self.helped),
        });
        self.best = self.context.store.progress().best(self.fingerprint).cloned();
    }
}

impl Victory {
    /// How the score stands against par.
    pub fn verdict(&self, level: &Level) -> String {
        let Some(par) = level.par() else { return "This level states no par.".to_owned() };
        if self.score.windows > par.windows {
            format!("It can be done in {}.", count(par.windows, "window"))
        } else if self.score > par {
            format!("Par is {}: {} over.", par.acts, self.score.acts - par.acts)
        } else if self.score == par {
            format!("That is par {}: it cannot be done in fewer.", par.acts)
        } else {
            format!("That beats the par of {} that the level claims.", par.acts)
        }
    }
}

impl Play {
    pub fn new(entry: Entry, context: &Context) -> Self {
        let (bookmark, fingerprint) = (entry.bookmark(), format::fingerprint(&entry.level));
        let table = match &entry.level {
            Level::Salo(level) => Table::Salo(Box::new(salo::Table::new(level, fingerprint, &context.store))),
            Level::Windup(level) => {
                Table::Windup(Box::new(windup::Table::new(level, fingerprint, &context.store)))
            }
        };
        let (context, log) = (context.clone(), Log::default());
        let stage = Stage { context, entry, fingerprint, log, helped: false, best: None, victory: None };
        Self { stage, table, hints: Hints::default(), bookmark, entered: None, is_last_room_due: false }
    }

    /// The player comes in, for the first time or again. `entry` may be the same room with other words.
    fn enter(&mut self, entry: Entry, context: &Context) {
        if entry.level != self.stage.entry.level {
            // The old windows must give up their numbers before the new ones take theirs.
            if let Table::Salo(table) = &mut self.table {
                table.panes.clear();
            }
            *self = Self::new(entry.clone(), context);
        }
        self.resume();
        self.entered = Some(presence::now());
        if entry != self.stage.entry {
            self.bookmark = entry.bookmark();
        }
        self.stage.best = context.store.progress().best(self.stage.fingerprint).cloned();
        (self.stage.entry, self.stage.context) = (entry, context.clone());
        // A draft is not a room to continue with: the editor brings it back itself.
        self.is_last_room_due = self.stage.entry.source != Source::Draft;
        if let Table::Salo(table) = &mut self.table {
            table.welcome(&mut self.stage);
        }
    }

    /// The player goes back to a menu. The windows keep their numbers, or a return could share one.
    fn leave(&mut self) {
        self.entered = None;
        self.hints = Hints::default();
        self.publish();
    }

    /// Leaves a win behind, and sets the level up again.
    pub fn resume(&mut self) {
        if self.stage.victory.take().is_some() {
            match &mut self.table {
                Table::Salo(table) => table.begin_attempt(),
                Table::Windup(table) => table.reset(),
            }
        }
    }

    pub fn act(&mut self, action: Action) {
        self.perform(|play| match (&mut play.table, action) {
            (_, Action::Hint) => {
                play.stage.helped = true;
                play.hints.ask(play.question(), &play.stage.context);
            }
            (Table::Salo(table), _) => table.act(action, &mut play.stage),
            (Table::Windup(table), _) => table.act(action, &mut play.stage),
        });
    }

    /// The player points at a cell of one of the panes.
    pub fn point(&mut self, pane: usize, at: Pos) {
        self.perform(|play| match &mut play.table {
            Table::Salo(table) => table.point(pane, at, &mut play.stage),
            Table::Windup(table) => table.point(at, &mut play.stage),
        });
    }

    /// Plays one item of Salo's written notation.
    pub fn take_turn(&mut self, turn: Turn) {
        self.perform(|play| {
            if let Table::Salo(table) = &mut play.table {
                table.take_turn(turn, &mut play.stage);
            }
        });
    }

    fn perform(&mut self, action: impl FnOnce(&mut Self)) {
        if self.stage.victory.is_none() {
            self.stage.log.age();
            action(self);
            self.update_hints();
        }
    }

    /// Catches up with the room's file.
    pub fn read_room(&mut self) {
        if let (Table::Salo(table), None) = (&mut self.table, &self.stage.victory) {
            table.read_room(&mut self.stage);
        }
    }

    /// Catches up with other processes' windows, and with a hint's search.
    pub fn meet(&mut self, neighbors: &[Neighbor]) {
        if let (Table::Salo(table), None) = (&mut self.table, &self.stage.victory) {
            table.meet(neighbors, &mut self.stage);
        }
        self.update_hints();
    }

    fn question(&self) -> Question {
        match &self.table {
            Table::Salo(table) => Question::Salo(table.question()),
            Table::Windup(table) => Question::Windup(table.question()),
        }
    }

    fn update_hints(&mut self) {
        if self.hints.is_active() {
            let route = self.hints.update(&self.question(), &mut self.stage.log);
            match (&mut self.table, route) {
                (Table::Salo(table), Some(hint::Route::Salo(route))) => table.route = Some(route),
                (Table::Windup(table), Some(hint::Route::Windup(dir))) => table.advice = Some(dir),
                _ => {}
            }
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.hints.is_searching()
    }

    /// Tells other processes where this one's windows are.
    pub fn publish(&mut self) {
        if std::mem::take(&mut self.is_last_room_due) {
            self.stage.context.store.set_last_room(&self.bookmark);
        }
        let status = Status {
            bookmark: self.bookmark.clone(),
            entered: self.entered,
            helped: self.stage.helped,
            pose: None,
        };
        match &mut self.table {
            Table::Salo(table) => table.publish(&status),
            Table::Windup(table) => table.seat.tell(status),
        }
    }

    /// Whether a write has failed that [`Self::repair`] must try again.
    pub fn is_owing(&self) -> bool {
        matches!(&self.table, Table::Salo(table) if table.is_owing())
    }

    pub fn repair(&mut self) {
        match &mut self.table {
            Table::Salo(table) => table.repair(),
            Table::Windup(table) => drop(table.seat.repair()),
        }
    }

    /// Whether there is anything to come back to.
    fn is_worth_keeping(&self) -> bool {
        let has_history = match &self.table {
            Table::Salo(table) => table.has_history(),
            Table::Windup(table) => table.has_history(),
        };
        self.is_owing() || self.stage.helped || has_history && self.stage.victory.is_none()
    }
}

/// The room that another process's player has come to most recently, unless it is `here`.
pub fn room_to_follow(neighbors: &[Neighbor], here: Option<Fingerprint>) -> Option<&Bookmark> {
    let elsewhere = neighbors.iter().filter(|neighbor| here.is_none_or(|room| !neighbor.is_on(room)));
    elsewhere.filter_map(Neighbor::present).max_by_key(|status| status.entered).map(|status| &status.bookmark)
}

/// Rooms that the player has stepped out of, kept with their history for a return.
#[derive(Default)]
pub struct Shelf(Vec<Play>);

impl Shelf {
    /// Each window holds a file open, so the oldest room is let go beyond this many.
    const ROOMS: usize = 40;

    pub fn enter(&mut self, entry: Entry, context: &Context) -> Play {
        let fingerprint = format::fingerprint(&entry.level);
        let kept = self.0.extract_if(.., |play| play.stage.fingerprint == fingerprint).next();
        let mut play = kept.unwrap_or_else(|| Play::new(entry.clone(), context));
        play.enter(entry, context);
        play
    }

    pub fn put(&mut self, mut play: Play) {
        play.leave();
        if play.is_worth_keeping() {
            self.0.push(play);
            self.0.drain(..self.0.len().saturating_sub(Self::ROOMS));
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Play> {
        self.0.iter_mut()
    }
}
