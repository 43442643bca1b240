//! Starts a search: chooses the size of its bitboards, and lets a pocket room pass for a room with one slot.

use super::query::{Outcome, Query};
use super::stages::Stages;
use super::{Report, Solution};
use crate::games::grid::Pos;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::{RoomState, Turn};
use crate::games::salo::rules::{Move, POCKET, Slots};
use crate::games::search::{BudgetMeter, GaveUp};

/// Searches for the best win, using the smallest size of bitboard that the room fits in.
pub fn search(query: Query, meter: &mut BudgetMeter, report: Report) -> Result<Outcome, GaveUp> {
    if query.level.is_pocket_room() {
        return search_pocket_room(query, meter, report);
    }

    let (width, height) = query.level.size();
    // Each row of a bitboard has one spare bit. The largest room, 64 by 64, needs 65 words.
    let bits = (usize::from(width) + 1) * usize::from(height);
    match bits {
        ..=128 => Stages::<2>::run(query, meter, report),
        129..=512 => Stages::<8>::run(query, meter, report),
        _ => Stages::<65>::run(query, meter, report),
    }
}

/// Within one room the pocket is a slot like any other, so this searches the same room with one slot in its place.
fn search_pocket_room(query: Query, meter: &mut BudgetMeter, report: Report) -> Result<Outcome, GaveUp> {
    let Query { level, room_state, .. } = query;
    let mut slots = Slots::default();
    slots[0] = room_state.slots[POCKET];
    let mut with_slot = SaloLevel { slots: 1, ..level.clone() };
    if let Some(saved) = &mut slots[0]
        && !level.contains(saved.at)
    {
        // A bitboard has no bit for a cell outside the map, so one more row or column of rock stands in for it.
        let (width, height) = level.size();
        saved.at = Pos::new(saved.at.x.min(width), saved.at.y.min(height));
        for side in &mut with_slot.sides {
            side.tiles =
                side.tiles.cropped(Pos::default(), width.max(saved.at.x + 1), height.max(saved.at.y + 1));
        }
    }

    let room_state = RoomState { slots, ..room_state.clone() };
    let mut outcome =
        search(Query { level: &with_slot, room_state: &room_state, ..query }, meter, &mut |bounds| {
            let mut bounds = bounds.clone();
            bounds.best_win.iter_mut().for_each(use_pocket_as_slot);
            report(&bounds)
        })?;
    if let Outcome::Won { solutions, .. } = &mut outcome {
        solutions.iter_mut().for_each(use_pocket_as_slot);
    }
    Ok(outcome)
}

fn use_pocket_as_slot(solution: &mut Solution) {
    for turn in &mut solution.turns {
        if let Turn::Move(Move::Save(slot) | Move::Load(slot)) = turn {
            *slot = POCKET;
        }
    }
}
