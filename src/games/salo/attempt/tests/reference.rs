//! Works out what an attempt's windows and slots should be, by replaying the moves that have not been undone.
//!
//! Acts are counted in *runs*. A run is what one window does from its opening, or from a restart, until its next
//! restart. For each run that a window's state depends on, this records how many of the run's acts it needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::games::Score;
use crate::games::salo::level::{Color, MAX_SLOTS, SaloLevel};
use crate::games::salo::rules::{Move, Slots, WindowState, step};
use crate::games::window::{WindowId, WindowNumber};

/// The moves that one window has made and not undone.
#[derive(Clone)]
pub struct MoveLog {
    pub number: WindowNumber,
    /// Each move, with the time at which it was made.
    pub moves: Vec<(u64, Move)>,
}

/// The expected state of an attempt.
pub struct Reference {
    pub windows: BTreeMap<WindowId, ReferenceWindow>,
    pub slots: Slots,
    slot_runs: [Runs; MAX_SLOTS],
}

pub struct ReferenceWindow {
    pub state: WindowState,
    number: WindowNumber,
    runs: Runs,
    /// The key of the run that this window's next act belongs to.
    current_run: u64,
}

/// The runs that a position depends on, by the time at which each began.
type Runs = BTreeMap<u64, Run>;

#[derive(Clone, Copy)]
struct Run {
    number: WindowNumber,
    acts: u32,
}

impl MoveLog {
    pub fn new(number: WindowNumber) -> Self {
        Self { number, moves: Vec::new() }
    }
}

impl Reference {
    /// Plays the moves of all the windows, in the order in which they were made.
    pub fn replay(level: &SaloLevel, logs: &BTreeMap<WindowId, MoveLog>) -> Self {
        let mut windows = BTreeMap::new();
        let mut moves = Vec::new();
        for (&id, log) in logs {
            let window = ReferenceWindow {
                state: WindowState::new(level, 0),
                number: log.number,
                runs: Runs::new(),
                // The simulation gives a window the time of its opening as its id.
                current_run: id.0,
            };
            windows.insert(id, window);
            moves.extend(log.moves.iter().map(|&(time, mv)| (time, id, mv)));
        }
        moves.sort_by_key(|(time, ..)| *time);

        let mut reference = Self { windows, slots: Slots::default(), slot_runs: Default::default() };
        for (time, id, mv) in moves {
            reference.play(level, time, id, mv);
        }
        reference
    }

    fn play(&mut self, level: &SaloLevel, time: u64, id: WindowId, mv: Move) {
        let window = self.windows.get_mut(&id).unwrap();
        let outcome = step(level, &mut window.state, &mut self.slots, mv)
            .expect("the rules refuse a move that was made and not undone");

        // A load depends on what was in the slot. So does a blue save, which keeps the slot's cell.
        if let (Move::Load(slot), _) | (Move::Save(slot), Color::Blue) = (mv, window.state.color) {
            for (&key, &slot_run) in &self.slot_runs[slot] {
                let run = window.runs.entry(key).or_insert(slot_run);
                run.acts = run.acts.max(slot_run.acts);
            }
        }
        if outcome.is_act() {
            let run = window.runs.entry(window.current_run).or_insert(Run { number: window.number, acts: 0 });
            run.acts += 1;
        }

        if let Move::Save(slot) = mv {
            self.slot_runs[slot] = window.runs.clone();
        } else if mv == Move::Restart {
            window.runs.clear();
            window.current_run = time;
        }
    }
}

impl ReferenceWindow {
    /// Counts the windows and the acts that led to this window's position.
    pub fn score(&self) -> Score {
        let numbers: BTreeSet<WindowNumber> = self.runs.values().map(|run| run.number).collect();
        Score { windows: numbers.len() as u8, acts: self.runs.values().map(|run| run.acts).sum() }
    }
}
