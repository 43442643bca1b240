//! Turns the histories of a win's windows back into one line of written moves.
//!
//! A history does not say when its moves were made. But only saves and loads have an order between windows: saves
//! are numbered, and a load remembers what it found.

use std::collections::VecDeque;

use super::attempt::{Change, MoveRecord, PlayedWindow};
use super::level::{Level, MAX_WINDOWS};
use super::moves::{Replay, Turn};
use super::rules::Move;
use crate::order::sorted_by_key;

/// Trimming replays the whole route for each leg, and nobody wins at par after so many.
const MAX_LEGS: usize = 400;

/// A window's moves up to a save, a load, or the end of its history.
#[derive(Clone)]
struct Leg {
    window: usize,
    moves: Vec<Move>,
    end: MoveRecord,
}

/// A win that leaves out what was abandoned on the way. It is `None` if a window that took part is missing.
pub fn retrace(level: &Level, winner: &PlayedWindow, others: &[&PlayedWindow]) -> Option<Vec<Turn>> {
    let windows = sorted_by_key(others.iter().copied().chain([winner]), |window| window.number);
    let (mut queues, mut last_leg) = (Vec::new(), None);
    for (place, window) in windows.into_iter().take(MAX_WINDOWS).enumerate() {
        let mut legs = legs_of(window, if level.has_several_sides() { window.number.index() } else { place });
        let unsaved = legs.pop_back_if(|leg| matches!(leg.end, MoveRecord::Local(_)));
        if window.id == winner.id {
            last_leg = unsaved;
        }
        queues.push(legs);
    }
    if queues.iter().map(VecDeque::len).sum::<usize>() > MAX_LEGS {
        return None;
    }
    let mut legs = interleaved(level, queues);
    legs.push(last_leg?);
    let wins = |legs: &[Leg]| Replay::from_turns(level, &turns(legs)).won;
    for index in (0..legs.len() - 1).rev() {
        let leg = legs.remove(index);
        if !wins(&legs) {
            legs.insert(index, leg);
        }
    }
    wins(&legs).then(|| turns(&legs))
}

fn legs_of(played: &PlayedWindow, window: usize) -> VecDeque<Leg> {
    let (mut legs, mut moves) = (VecDeque::new(), Vec::new());
    let made = |change| if let Change::Played(made, _) = change { Some(made) } else { None };
    let mut history = played.changes().into_iter().filter_map(made).peekable();
    while let Some(end) = history.next() {
        if end.mv() == Move::Restart {
            moves.clear();
        }
        moves.push(end.mv());
        if !matches!(end, MoveRecord::Local(_)) || history.peek().is_none() {
            legs.push_back(Leg { window, moves: std::mem::take(&mut moves), end });
        }
    }
    legs
}

/// Each load goes as soon as its slot holds what it found, and saves go in their own order.
fn interleaved(level: &Level, mut queues: Vec<VecDeque<Leg>>) -> Vec<Leg> {
    let (mut legs, mut replay) = (Vec::new(), Replay::from_turns(level, &[]));
    loop {
        let turn_of = |queue: &VecDeque<Leg>| match &queue.front()?.end {
            MoveRecord::Load(load) => (replay.slots[load.slot] == Some(load.snapshot)).then_some(0),
            MoveRecord::Save(save) => Some(save.serial),
            MoveRecord::Local(_) => None,
        };
        let ready = queues.iter_mut().filter(|queue| turn_of(queue).is_some());
        let Some(leg) = ready.min_by_key(|queue| turn_of(queue)).and_then(VecDeque::pop_front) else {
            return legs;
        };
        replay.current = leg.window;
        leg.moves.iter().for_each(|mv| _ = replay.play(level, Turn::Move(*mv)));
        legs.push(leg);
    }
}

fn turns(legs: &[Leg]) -> Vec<Turn> {
    let (mut turns, mut current, mut has_moved) = (Vec::new(), 0, [false; MAX_WINDOWS]);
    for Leg { window, moves, .. } in legs {
        if std::mem::replace(&mut current, *window) != *window {
            turns.push(Turn::Window(*window));
        }
        let is_new = !std::mem::replace(&mut has_moved[*window], true);
        turns.extend(moves.iter().skip_while(|mv| is_new && **mv == Move::Restart).map(|mv| Turn::Move(*mv)));
    }
    turns
}
