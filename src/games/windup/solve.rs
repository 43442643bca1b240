//! The exact solver: breadth-first search through the real `step`.

use super::level::{Level, State};
use super::rules::{Outcome, step};
use crate::games::grid::Dir;
use crate::games::search::{GaveUp, Interner, Meter};

/// The first shortest win from `from` in at most `max_moves`, or `None` if it is proved that there is none.
pub fn solve(
    level: &Level,
    from: &State,
    max_moves: u32,
    meter: &mut Meter,
) -> Result<Option<Solution>, GaveUp> {
    let mut states = Interner::default();
    states.intern(from.clone());
    let mut all_reached = vec![Reached { came_from: None, ways: 1 }];
    // A state, how it was reached, and its pieces if there are too many to be held inline.
    let bytes = 144 + if from.pieces.len() > 6 { 12 * from.pieces.len() } else { 0 };
    let mut layer = 0..1;
    for moves in 1..=max_moves {
        let mut best: Option<Solution> = None;
        for id in layer.clone() {
            let ways = all_reached[id as usize].ways;
            for dir in Dir::ALL {
                match step(level, &states[id], dir, |_, _| {}) {
                    Ok((_, Outcome::Won)) => {
                        let best = best
                            .get_or_insert_with(|| Solution { moves: path(&all_reached, id, dir), ways: 0 });
                        best.ways = best.ways.saturating_add(ways);
                    }
                    // Once a win is known, the rest of the layer is searched only to count the others.
                    // The last layer is the largest, and nothing follows it, so it is not stored either.
                    Ok((next, Outcome::Playing)) if best.is_none() && moves < max_moves => {
                        match states.intern(next) {
                            (_, true) => {
                                all_reached.push(Reached { came_from: Some((id, dir)), ways });
                                meter.store(bytes);
                            }
                            (known, false) if known >= layer.end => {
                                let known = &mut all_reached[known as usize];
                                known.ways = known.ways.saturating_add(ways);
                            }
                            _ => {}
                        }
                    }
                    _ => {}
                }
            }
            meter.tried(Dir::ALL.len());
            meter.check()?;
        }
        layer = layer.end..states.len();
        if best.is_some() || layer.is_empty() {
            return Ok(best);
        }
    }
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub moves: Vec<Dir>,
    /// How many different strings of moves are as short.
    pub ways: u32,
}

struct Reached {
    came_from: Option<(u32, Dir)>,
    ways: u32,
}

fn path(all_reached: &[Reached], id: u32, last: Dir) -> Vec<Dir> {
    let back = std::iter::successors(Some((id, last)), |(id, _)| all_reached[*id as usize].came_from);
    let mut moves: Vec<Dir> = back.map(|(_, dir)| dir).collect();
    moves.reverse();
    moves
}
