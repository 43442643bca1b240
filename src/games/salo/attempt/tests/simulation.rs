//! Plays an attempt as several processes would, with their windows' journals held in memory.

use std::collections::BTreeMap;

use proptest::sample::Index;

use super::reference::{MoveLog, Reference};
use crate::games::Score;
use crate::games::grid::Pos;
use crate::games::salo::attempt::{
    Attempt, Change, Command, CommandOutcome, MoveRecord, PlayedWindow, Refusal, Resumption,
};
use crate::games::salo::level::{MAX_WINDOWS, SaloLevel, Tile};
use crate::games::salo::moves::{RoomState, Turn};
use crate::games::salo::rules::{Move, shortest_walk};
use crate::games::salo::solve::{ignore_reports, solve_from};
use crate::games::search::{Budget, BudgetMeter};
use crate::games::window::{WindowId, WindowNumber};
use crate::testing::with_valid_slot;

/// The shared attempt, and what each window number has in memory and in its journal.
#[derive(Clone)]
pub struct Simulation<'a> {
    level: &'a SaloLevel,
    pub attempt: Attempt,
    pub live: BTreeMap<WindowNumber, PlayedWindow>,
    /// Every version that each number's journal has had, the newest last.
    journals: BTreeMap<WindowNumber, Vec<JournalVersion>>,
    /// The moves of every window that this attempt has had, for the reference to replay.
    logs: BTreeMap<WindowId, MoveLog>,
    /// Counts up, to give each move a time and each window an id.
    clock: u64,
    pub wins: Vec<Score>,
    pub resumptions: Vec<Resumption>,
    pub refusals: Vec<Refusal>,
}

#[derive(Clone)]
struct JournalVersion {
    window: PlayedWindow,
    log: MoveLog,
}

/// Something that happens to a live window.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Move(Move),
    /// Walks up to a switch or the door, and perhaps uses it.
    WalkTo {
        thing: Index,
        should_use: bool,
    },
    /// Undoes this many times.
    Undo(usize),
    Redo,
    StartOver,
    OpenWindow,
    Leave(Departure),
}

/// How a window stops being live.
#[derive(Clone, Copy, Debug)]
pub enum Departure {
    /// The journal is deleted.
    Close,
    /// The journal is brought up to date.
    Park,
    /// The journal has only what was written around the last shared command.
    Kill,
    /// A save into this slot reaches the journal, but not the room's file.
    KillWhileSaving(usize),
    /// The undo of a save reaches the room's file, but not the journal.
    KillWhileUndoing,
    /// The journal goes back to an earlier version, as after a power cut.
    LoseWrites(Index),
}

impl<'a> Simulation<'a> {
    /// Starts an attempt with one window open.
    pub fn new(level: &'a SaloLevel) -> Self {
        let mut simulation = Self {
            level,
            attempt: Attempt::default(),
            live: BTreeMap::new(),
            journals: BTreeMap::new(),
            logs: BTreeMap::new(),
            clock: 0,
            wins: Vec::new(),
            resumptions: Vec::new(),
            refusals: Vec::new(),
        };
        simulation.open_window();
        simulation
    }

    pub fn live_numbers(&self) -> Vec<WindowNumber> {
        self.live.keys().copied().collect()
    }

    pub fn reference(&self) -> Reference {
        Reference::replay(self.level, &self.logs)
    }

    /// Performs `operation` on the live window that `window` selects.
    pub fn perform(&mut self, window: Index, operation: Operation) {
        let number = *window.get(&self.live_numbers());
        match operation {
            Operation::Move(mv) => self.run(number, Command::Move(with_valid_slot(mv, self.level))),
            Operation::WalkTo { thing, should_use } => {
                let target = self.switch_or_door(thing);
                self.walk_next_to(number, target);
                if should_use && let Some(dir) = self.live[&number].state().at.dir_to(target) {
                    self.run(number, Command::Move(Move::Use(dir)));
                }
            }
            Operation::Undo(times) => {
                for _ in 0..times {
                    self.run(number, Command::Undo);
                }
            }
            Operation::Redo => self.run(number, Command::Redo),
            Operation::StartOver => self.run(number, Command::StartOver),
            Operation::OpenWindow if self.live.len() < MAX_WINDOWS => self.open_window(),
            Operation::OpenWindow => {}
            Operation::Leave(departure) => self.leave(number, departure),
        }
    }

    /// Opens the lowest free number, and continues the window that is parked there if the attempt allows it.
    pub fn open_window(&mut self) {
        let number = WindowNumber::all().find(|number| !self.live.contains_key(number)).unwrap();
        let JournalVersion { window, log } = self.resume(number).unwrap_or_else(|| {
            self.journals.remove(&number);
            JournalVersion { window: self.new_window(number), log: MoveLog::new(number) }
        });
        self.logs.insert(window.id, log);
        self.live.insert(number, window);
        self.write_journal(number);
    }

    /// Returns the window that is parked under `number`, if there is one and it can go on.
    fn resume(&mut self, number: WindowNumber) -> Option<JournalVersion> {
        let mut parked = self.journals.get_mut(&number)?.pop()?;
        let resumption = self.attempt.resumption(&parked.window);
        self.resumptions.push(resumption);
        match resumption {
            Resumption::AsParked => Some(parked),
            Resumption::WithoutLastSave => {
                parked.window.apply(self.level, Change::Undone).unwrap();
                parked.log.moves.pop();
                Some(parked)
            }
            Resumption::Ended | Resumption::OutOfStep => None,
        }
    }

    fn new_window(&mut self, number: WindowNumber) -> PlayedWindow {
        let id = WindowId(self.tick());
        PlayedWindow::new(self.level, self.attempt.id, id, number)
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    /// Stores a window, and checks that its changes, which are all that a real journal has, rebuild it exactly.
    fn write_journal(&mut self, number: WindowNumber) {
        let window = &self.live[&number];
        let mut rebuilt = PlayedWindow::new(self.level, window.attempt, window.id, number);
        for change in window.changes() {
            rebuilt.apply(self.level, change).unwrap();
        }
        assert_eq!(&rebuilt, window);

        let version = JournalVersion { window: rebuilt, log: self.logs[&window.id].clone() };
        self.journals.entry(number).or_default().push(version);
    }

    /// Runs a command in a live window. As in the game, the journal is written before and after a shared command.
    pub fn run(&mut self, number: WindowNumber, command: Command) {
        let window = self.live[&number].clone();
        let is_shared = command.is_shared(self.level, &window);
        if is_shared {
            self.write_journal(number);
        }

        let attempt_before = self.attempt.clone();
        let outcome = self.attempt.apply(self.level, &window, command);
        if self.attempt != attempt_before {
            assert!(is_shared, "{command:?} changed the attempt, but is not a shared command");
            assert!(outcome.is_ok(), "{command:?} changed the attempt, but was refused: {outcome:?}");
        }

        match outcome {
            Ok(CommandOutcome::Changed(change)) => {
                self.apply_change(number, change);
                if is_shared {
                    self.write_journal(number);
                }
            }
            Ok(CommandOutcome::Won { door, score, .. }) => {
                self.apply_change(number, door);
                assert_eq!(score, self.reference().windows[&window.id].score());
                self.wins.push(score);
                self.begin_attempt();
            }
            Ok(CommandOutcome::StartedOver) => self.begin_attempt(),
            Err(refusal) => self.refusals.push(refusal),
        }
    }

    fn apply_change(&mut self, number: WindowNumber, change: Change) {
        let time = self.tick();
        let window = self.live.get_mut(&number).unwrap();
        let log = self.logs.get_mut(&window.id).unwrap();
        if let Change::Played(record, _) = &change {
            log.moves.push((time, record.mv()));
        } else {
            log.moves.pop();
        }
        window.apply(self.level, change).unwrap();
    }

    /// Replaces every live window. The journals stay, as they do if the winner is killed before it removes them.
    fn begin_attempt(&mut self) {
        self.logs.clear();
        for (number, old_window) in std::mem::take(&mut self.live) {
            let late_save = self.attempt.clone().apply(self.level, &old_window, Command::Move(Move::Save(0)));
            assert_eq!(late_save, Err(Refusal::Ended));

            let window = self.new_window(number);
            self.logs.insert(window.id, MoveLog::new(number));
            self.live.insert(number, window);
        }
    }

    fn switch_or_door(&self, index: Index) -> Pos {
        let cells: Vec<Pos> = self.level.sides[0]
            .tiles
            .iter()
            .filter(|(_, tile)| matches!(tile, Tile::Door | Tile::Switch(_)))
            .map(|(at, _)| at)
            .collect();
        *index.get(&cells)
    }

    /// Walks to a cell beside `target`, if there is a way.
    fn walk_next_to(&mut self, number: WindowNumber, target: Pos) {
        let start = *self.live[&number].state();
        let walk = shortest_walk(self.level, start, |_| true, |at| at.distance(target) == 1);
        for dir in walk.unwrap_or_default() {
            self.run(number, Command::Move(Move::Step(dir)));
        }
    }

    /// Ends a live window. If it was the only one, another is opened.
    fn leave(&mut self, number: WindowNumber, departure: Departure) {
        match departure {
            Departure::Close => {
                self.journals.remove(&number);
            }
            Departure::Park => self.write_journal(number),
            Departure::Kill => {}
            Departure::KillWhileSaving(slot) => {
                let mut after_save = self.clone();
                after_save.run(number, Command::Move(with_valid_slot(Move::Save(slot), self.level)));
                self.journals = after_save.journals;
                self.clock = after_save.clock;
            }
            Departure::KillWhileUndoing => {
                if matches!(self.live[&number].last_move(), Some(MoveRecord::Save(_))) {
                    self.write_journal(number);
                    let journals_before_undo = self.journals.clone();
                    self.run(number, Command::Undo);
                    self.journals = journals_before_undo;
                }
            }
            Departure::LoseWrites(surviving) => {
                let versions = self.journals.entry(number).or_default();
                versions.truncate(surviving.index(versions.len() + 1));
            }
        }

        self.live.remove(&number);
        if self.live.is_empty() {
            self.open_window();
        }
    }

    /// Plays the solver's best win from here with these windows. Does nothing if they cannot win by themselves.
    pub fn finish_with(&mut self, numbers: &[WindowNumber]) {
        let windows = numbers.iter().map(|number| *self.live[number].state()).collect();
        let room_state = RoomState { windows, slots: self.attempt.snapshots() };
        let verdict = solve_from(
            self.level,
            &room_state,
            numbers.len(),
            &[],
            &mut BudgetMeter::new(&Budget::default()),
            &mut ignore_reports,
        );
        let Some(solution) = verdict.solved() else { return };
        if usize::from(solution.score.windows) != numbers.len() {
            return;
        }

        let wins_before = self.wins.len();
        let mut number = numbers[0];
        for turn in solution.turns {
            match turn {
                Turn::Window(index) => number = numbers[index],
                Turn::Move(mv) => self.run(number, Command::Move(mv)),
            }
        }
        assert_eq!(self.wins.len(), wins_before + 1);
    }
}
