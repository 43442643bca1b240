//! A plain search through `step`, which the tests hold the fast one to.
//!
//! It assumes only that no other window sees a free move, that a change of color can be taken back, and that a
//! walk before a load makes no difference to it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::games::grid::Dir;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, Level};
use crate::games::salo::moves::Position;
use crate::games::salo::rules::{Effect, Move, Slots, Window, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Fewest(u32),
    NoWin,
    /// It ran out of states, having proved only this.
    MoreThan(u32),
}

struct Search<'a> {
    level: &'a Level,
    bans: &'a [Ban],
    moves: Vec<Move>,
    /// For a window: each act that it can make after any free moves, and the window just before that act.
    options: FxHashMap<Window, Rc<Vec<(Window, Move)>>>,
}

/// The fewest acts with just the windows of `start`.
pub fn fewest_acts(level: &Level, start: &Position, bans: &[Ban], max_states: usize) -> Answer {
    let mut moves = vec![Move::Color, Move::Restart];
    moves.extend(Dir::ALL.into_iter().flat_map(|dir| [Move::Step(dir), Move::Use(dir)]));
    moves.extend((0..level.slots).flat_map(|slot| [Move::Save(slot), Move::Load(slot)]));
    let mut search = Search { level, bans, moves, options: FxHashMap::default() };
    let (mut seen, mut layer) = (FxHashSet::default(), vec![(start.windows.clone(), start.slots)]);
    for acts in 1.. {
        let mut next_layer = Vec::new();
        for (windows, slots) in &layer {
            for (index, window) in windows.iter().enumerate() {
                for &(mut window, mv) in search.options(*window).iter() {
                    let mut slots = *slots;
                    match step(level, &mut window, &mut slots, mv) {
                        None => continue,
                        Some(Effect::Won) => return Answer::Fewest(acts),
                        Some(Effect::Act | Effect::Free) => {}
                    }
                    if window.color == Color::Blue {
                        step(level, &mut window, &mut slots, Move::Color);
                    }
                    // A window knows its side, so the order of windows says nothing.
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

impl Search<'_> {
    fn options(&mut self, start: Window) -> Rc<Vec<(Window, Move)>> {
        if let Some(options) = self.options.get(&start) {
            return Rc::clone(options);
        }
        let (mut options, mut waiting, mut seen) = (Vec::new(), vec![start], FxHashSet::from_iter([start]));
        while let Some(window) = waiting.pop() {
            for &mv in &self.moves {
                let mut after = window;
                let effect = step(self.level, &mut after, &mut Slots::default(), mv);
                match (mv, effect) {
                    _ if self.bans.iter().any(|ban| self.forbids(*ban, &window, mv, effect)) => {}
                    // Whether it happens depends on the slots, which are not known here.
                    (Move::Load(_), _) if window == start => options.push((window, mv)),
                    (_, Some(Effect::Act | Effect::Won)) => options.push((window, mv)),
                    (_, Some(Effect::Free)) if seen.insert(after) => waiting.push(after),
                    (_, Some(Effect::Free) | None) => {}
                }
            }
        }
        Rc::clone(self.options.entry(start).or_insert(Rc::new(options)))
    }

    fn forbids(&self, ban: Ban, window: &Window, mv: Move, effect: Option<Effect>) -> bool {
        match (ban, mv) {
            (Ban::Restart, Move::Restart) | (Ban::Save, Move::Save(_)) => true,
            (Ban::RedSave, Move::Save(_)) => window.color == Color::Red,
            (Ban::BlueSave, Move::Save(_)) => window.color == Color::Blue,
            (Ban::Push, Move::Step(_)) => effect == Some(Effect::Act),
            (Ban::Use(key), Move::Use(dir)) => {
                self.level.glyph(self.level.tile(window.side, window.at.toward(dir))) == key
            }
            _ => false,
        }
    }
}
