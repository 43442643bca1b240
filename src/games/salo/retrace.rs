//! Merges the histories of a win's windows into one list of turns, which the editor can record as a solution.
//!
//! A history does not say when its moves were made. But windows affect each other only through the slots, so only
//! saves and loads need to be put in order, and that order can be worked out: saves have serial numbers, and a load
//! records the snapshot that it found. So [`retrace`] takes three steps:
//!
//! 1. It cuts each history into [`Leg`]s, at every save and load.
//! 2. It interleaves the legs of all the windows.
//! 3. It drops each leg that the win can do without.

use std::collections::VecDeque;

use super::attempt::{Change, MoveRecord, PlayedWindow};
use super::level::{MAX_WINDOWS, SaloLevel};
use super::moves::{Replay, Turn};
use super::rules::{Move, POCKET, Slots};

/// [`retrace`] gives up on histories with more legs than this, because dropping legs takes quadratic time.
const MAX_LEGS: usize = 400;

/// A run of one window's moves that ends with a save, a load, or the end of the window's history.
struct Leg {
    /// The window's index, as in [`Turn::Window`].
    window: usize,
    moves: Vec<Move>,
    /// The record of the last of `moves`.
    end: MoveRecord,
}

/// Returns the turns of the win that `winner` has just made, without the legs that did not contribute to it.
///
/// Returns `None` if a window that took part is missing from `others`, if the histories are too long, or if the
/// win came out of the pocket.
pub fn retrace(level: &SaloLevel, winner: &PlayedWindow, others: &[&PlayedWindow]) -> Option<Vec<Turn>> {
    if winner.is_smuggling() {
        return None;
    }
    let mut windows = others.to_vec();
    windows.push(winner);
    windows.sort_by_key(|window| window.number);

    let mut queues = Vec::new();
    let mut winning_leg = None;
    for (rank, window) in windows.into_iter().take(MAX_WINDOWS).enumerate() {
        let index = if level.has_several_sides() { window.number.index() } else { rank };
        let mut legs = split_into_legs(window, index);
        // Moves after a window's last save or load reach no other window, so only the winner's matter.
        let trailing_leg = legs.pop_back_if(|leg| matches!(leg.end, MoveRecord::Local(_)));
        if window.id == winner.id {
            winning_leg = trailing_leg;
        }
        queues.push(legs);
    }
    if queues.iter().map(VecDeque::len).sum::<usize>() > MAX_LEGS {
        return None;
    }

    let mut legs = interleave(level, queues);
    legs.push(winning_leg?);
    drop_needless_legs(level, &mut legs);
    is_win(level, &legs).then(|| to_turns(&legs))
}

/// Cuts a window's history into legs. A restart discards the moves that came before it in the same leg.
fn split_into_legs(window: &PlayedWindow, index: usize) -> VecDeque<Leg> {
    let mut records = window
        .changes()
        .into_iter()
        .filter_map(|change| match change {
            // A save into the pocket does nothing to the room.
            Change::Played(MoveRecord::PocketSave(_), _) => None,
            Change::Played(record, _) => Some(record),
            Change::Undone | Change::Redoable(_) => None,
        })
        .peekable();

    let mut legs = VecDeque::new();
    let mut moves = Vec::new();
    while let Some(record) = records.next() {
        if record.mv() == Move::Restart {
            moves.clear();
        }
        moves.push(record.mv());

        let uses_slot = !matches!(record, MoveRecord::Local(_));
        if uses_slot || records.peek().is_none() {
            legs.push_back(Leg { window: index, moves: std::mem::take(&mut moves), end: record });
        }
    }
    legs
}

/// Merges each window's queue of legs into one list, and stops when no window can go on.
fn interleave(level: &SaloLevel, mut queues: Vec<VecDeque<Leg>>) -> Vec<Leg> {
    let mut legs = Vec::new();
    let mut replay = Replay::from_turns(level, &[]);
    while let Some(leg) = pop_next_leg(&mut queues, &replay.slots) {
        replay.current = leg.window;
        for &mv in &leg.moves {
            replay.play(level, Turn::Move(mv));
        }
        legs.push(leg);
    }
    legs
}

/// Removes the leg that comes next: a load whose slot holds what the load found, or else the oldest save.
fn pop_next_leg(queues: &mut [VecDeque<Leg>], slots: &Slots) -> Option<Leg> {
    let ready = queues.iter_mut().filter_map(|queue| {
        let order = match &queue.front()?.end {
            // Serial numbers start at 1, so this sorts before every save.
            MoveRecord::Load(load) if slots[load.slot] == Some(load.snapshot) => 0,
            // The win does not depend on this load, so whatever it finds will do.
            MoveRecord::Load(load) if load.slot == POCKET => 0,
            MoveRecord::Save(save) => save.serial,
            MoveRecord::Load(_) | MoveRecord::Local(_) | MoveRecord::PocketSave(_) => return None,
        };
        Some((order, queue))
    });
    let (_, queue) = ready.min_by_key(|(order, _)| *order)?;
    queue.pop_front()
}

/// Removes each leg without which the rest still win, latest first. The last leg opens the door, and stays.
fn drop_needless_legs(level: &SaloLevel, legs: &mut Vec<Leg>) {
    for index in (0..legs.len() - 1).rev() {
        let leg = legs.remove(index);
        if !is_win(level, legs) {
            legs.insert(index, leg);
        }
    }
}

fn is_win(level: &SaloLevel, legs: &[Leg]) -> bool {
    Replay::from_turns(level, &to_turns(legs)).won
}

fn to_turns(legs: &[Leg]) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut current = 0;
    let mut has_moved = [false; MAX_WINDOWS];
    for leg in legs {
        if leg.window != current {
            current = leg.window;
            turns.push(Turn::Window(current));
        }

        // A restart does nothing in a window that has not moved yet.
        let moves = leg.moves.iter().skip_while(|mv| !has_moved[current] && **mv == Move::Restart);
        turns.extend(moves.copied().map(Turn::Move));
        has_moved[current] = true;
    }
    turns
}
