//! A slow, plain breadth-first search through the real rules. The tests compare the solver with it, and use it to
//! prove that a room needs its idea.
//!
//! It shares no code with the solver, and assumes only three things:
//!
//! - No other window can see a free move, so free moves can wait until just before the window's next act.
//! - A change of color can be taken back, so a player can be turned red after every act, where paint allows.
//! - Free moves before a load make no difference to its result.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::games::grid::{Dir, Pos};
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::moves::RoomState;
use crate::games::salo::rules::{Move, MoveOutcome, POCKET, Slots, WindowState, step};

/// What the reference search proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The cheapest win takes this many acts.
    Fewest(u32),
    NoWin,
    /// The search ran out of states, having proved only that any win takes more than this many acts.
    MoreThan(u32),
}

/// A move that the rules allow, with the window before and after it.
pub struct PlayedMove<'a> {
    pub level: &'a SaloLevel,
    pub before: WindowState,
    pub mv: Move,
    pub after: WindowState,
}

impl PlayedMove<'_> {
    /// Returns the cell to which this move pushes a crate, or `None` if it is not a push.
    pub fn pushed_to(&self) -> Option<Pos> {
        let Move::Step(dir) = self.mv else { return None };
        self.before.things.crates.has_any(self.after.at).then(|| self.after.at.toward(dir))
    }

    pub fn is_banned_by(&self, ban: Ban) -> bool {
        let Self { level, before, .. } = self;
        match (ban, self.mv) {
            (Ban::Restart, Move::Restart) | (Ban::Save, Move::Save(_)) => true,
            (Ban::RedSave, Move::Save(_)) => before.color == Color::Red,
            (Ban::BlueSave, Move::Save(_)) => before.color == Color::Blue,
            (Ban::Push, _) => self.pushed_to().is_some(),
            (Ban::Use(key), Move::Use(dir)) => {
                level.glyph(level.tile(before.side, before.at.toward(dir))) == key
            }
            _ => false,
        }
    }
}

/// Says whether the search must not make a move.
///
/// For a load it must not read `before`, because the search does not try free moves ahead of a load.
pub type IsForbidden<'a> = &'a dyn Fn(&PlayedMove) -> bool;

/// Finds the fewest acts that win from `start`, using only the windows that it lists.
pub fn fewest_acts(
    level: &SaloLevel,
    start: &RoomState,
    is_forbidden: IsForbidden,
    max_states: usize,
) -> Answer {
    let mut finder = ActFinder::new(level, is_forbidden);
    let mut seen = FxHashSet::default();
    let mut layer = vec![(start.windows.clone(), start.slots)];
    for acts in 1.. {
        let mut next_layer = Vec::new();
        for (windows, slots) in &layer {
            for (index, window) in windows.iter().enumerate() {
                for &(before, mv) in finder.next_acts(*window).iter() {
                    let (mut window, mut slots) = (before, *slots);
                    match step(level, &mut window, &mut slots, mv) {
                        None => continue,
                        Some(_) if is_forbidden(&PlayedMove { level, before, mv, after: window }) => continue,
                        Some(MoveOutcome::Won) => return Answer::Fewest(acts),
                        Some(MoveOutcome::Act | MoveOutcome::Free) => {}
                    }
                    if window.color == Color::Blue {
                        step(level, &mut window, &mut slots, Move::ToggleColor);
                    }

                    // Each window records its own side, so their order does not matter.
                    let mut windows = windows.clone();
                    windows[index] = window;
                    windows.sort();
                    if seen.insert((windows.clone(), slots)) {
                        next_layer.push((windows, slots));
                    }
                }
            }
            if seen.len() > max_states {
                return Answer::MoreThan(acts - 1);
            }
        }
        if next_layer.is_empty() {
            break;
        }
        layer = next_layer;
    }
    Answer::NoWin
}

/// Lists the acts that a window could make next.
struct ActFinder<'a> {
    level: &'a SaloLevel,
    is_forbidden: IsForbidden<'a>,
    all_moves: Vec<Move>,
    cache: FxHashMap<WindowState, Rc<Vec<(WindowState, Move)>>>,
}

impl<'a> ActFinder<'a> {
    fn new(level: &'a SaloLevel, is_forbidden: IsForbidden<'a>) -> Self {
        let mut all_moves = vec![Move::ToggleColor, Move::Restart];
        all_moves.extend(Dir::ALL.into_iter().flat_map(|dir| [Move::Step(dir), Move::Use(dir)]));
        let slots = (0..level.slots).chain(level.is_pocket_room().then_some(POCKET));
        all_moves.extend(slots.flat_map(|slot| [Move::Save(slot), Move::Load(slot)]));
        Self { level, is_forbidden, all_moves, cache: FxHashMap::default() }
    }

    /// Returns each act that `start` can make after any free moves, with the window as it is just before that act.
    fn next_acts(&mut self, start: WindowState) -> Rc<Vec<(WindowState, Move)>> {
        if let Some(acts) = self.cache.get(&start) {
            return Rc::clone(acts);
        }

        let mut acts = Vec::new();
        let mut pending = vec![start];
        let mut seen = FxHashSet::default();
        seen.insert(start);
        while let Some(window) = pending.pop() {
            for &mv in &self.all_moves {
                let mut after = window;
                let outcome = step(self.level, &mut after, &mut Slots::default(), mv);
                // The caller checks the acts, since only it has the slots.
                let played = PlayedMove { level: self.level, before: window, mv, after };
                if outcome == Some(MoveOutcome::Free) && (self.is_forbidden)(&played) {
                    continue;
                }
                match (mv, outcome) {
                    // Whether a load is possible depends on the slots, so that is left to the caller.
                    (Move::Load(_), _) if window == start => acts.push((window, mv)),
                    (_, Some(MoveOutcome::Act | MoveOutcome::Won)) => acts.push((window, mv)),
                    (_, Some(MoveOutcome::Free)) if seen.insert(after) => pending.push(after),
                    (_, Some(MoveOutcome::Free) | None) => {}
                }
            }
        }

        let acts = Rc::new(acts);
        self.cache.insert(start, Rc::clone(&acts));
        acts
    }
}
