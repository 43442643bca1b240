//! A *tour*: written moves that may visit other rooms, and carry the pocket between them.
//!
//! `[NAME]` goes to another room, and `[]` comes back to the first, which is the tour's *home*:
//!
//! ```text
//! [egg-timer] rr D s0 [] o U rrrr R
//! ```
//!
//! Each room stays as it was left. Only the door at home opens.

use std::collections::{BTreeMap, BTreeSet};

use super::level::{MAX_SLOTS, SaloLevel};
use super::moves::{self, Replay, Turn};
use super::pocket::Pocket;
use super::rules::{Move, MoveOutcome, POCKET};
use crate::games::Score;
use crate::text::quote;

/// Finds the room that a tour names. The error is a message for the player.
pub type FindRoom<'a> = dyn Fn(&str) -> Result<SaloLevel, String> + 'a;

/// The index of the home room in [`Tour::rooms`].
pub const HOME: usize = 0;

/// The most other rooms that a tour may name. Each has to be looked for, and a tour can come from a stranger.
const MAX_NAMES: usize = 16;

pub struct Tour {
    /// Every room that the tour visits, once each.
    pub rooms: Vec<TourRoom>,
    pub stops: Vec<Stop>,
}

pub struct TourRoom {
    /// The name as it is written. It is empty for the home room.
    pub name: String,
    pub level: SaloLevel,
}

/// The turns that are made in one room before going to the next.
pub struct Stop {
    /// An index into [`Tour::rooms`].
    pub room: usize,
    pub turns: Vec<Turn>,
}

/// What playing a tour from an empty pocket has led to.
pub struct TourReplay {
    /// The state of each of [`Tour::rooms`].
    pub rooms: Vec<Replay>,
    /// The index of the room in which the tour ended.
    pub current: usize,
    /// The tour's stops, without the moves that could not happen.
    pub played: Vec<Stop>,
    /// Each save that was brought home and loaded, in order.
    pub imports: Vec<Import>,
}

/// A save that a tour makes elsewhere and loads at home.
pub struct Import {
    pub pocket: Pocket,
    /// The rooms whose saves went into it, in order. They start with [`HOME`] if it was carried out and back.
    pub made_in: Vec<usize>,
}

impl Tour {
    /// Parses written moves. The error is a message for the player, which says where in `text` the problem is.
    pub fn parse(text: &str, home: &SaloLevel, find_room: &FindRoom) -> Result<Self, String> {
        let home = TourRoom { name: String::new(), level: home.clone() };
        let mut tour = Self { rooms: vec![home], stops: Vec::new() };
        if room_names(text).len() > MAX_NAMES {
            return Err(format!("these moves visit more than {MAX_NAMES} other rooms"));
        }
        let mut room_by_name = BTreeMap::from([("", HOME)]);
        for WrittenStop { name, name_column, moves, moves_column } in split_into_stops(text)? {
            let room = match room_by_name.get(name) {
                Some(room) => *room,
                None => {
                    let level =
                        find_room(name).map_err(|cause| format!("character {name_column}: {cause}"))?;
                    let room = tour.add_room(name, level);
                    room_by_name.insert(name, room);
                    room
                }
            };
            let turns = moves::parse_from_column(moves, moves_column, &tour.rooms[room].level)?;
            tour.stops.push(Stop { room, turns });
        }
        Ok(tour)
    }

    /// Returns the index of `level`, which is added unless the tour has it already, by whatever name.
    fn add_room(&mut self, name: &str, level: SaloLevel) -> usize {
        self.rooms.iter().position(|room| room.level == level).unwrap_or_else(|| {
            self.rooms.push(TourRoom { name: name.to_owned(), level });
            self.rooms.len() - 1
        })
    }

    /// Plays the tour. A move that is not allowed is skipped, and so is everything after the win.
    pub fn replay(&self) -> TourReplay {
        let rooms = self.rooms.iter().map(|room| Replay::from_turns(&room.level, &[])).collect();
        let mut replay = TourReplay { rooms, current: HOME, played: Vec::new(), imports: Vec::new() };
        let mut carried = Carried::default();
        for stop in &self.stops {
            if !replay.is_won() {
                replay.play_stop(stop, &self.rooms[stop.room].level, &mut carried);
            }
        }
        replay
    }
}

/// The pocket during a replay, and where its save has been.
#[derive(Default)]
struct Carried {
    pocket: Option<Pocket>,
    /// See [`Import::made_in`].
    made_in: Vec<usize>,
    /// Whether the save was made elsewhere, and has not been loaded at home yet.
    is_new_import: bool,
}

impl TourReplay {
    pub fn is_won(&self) -> bool {
        self.rooms[HOME].won
    }

    /// Returns the acts of all the rooms, and the most windows that any one of them took.
    pub fn score(&self, tour: &Tour) -> Score {
        let scores = || self.rooms.iter().zip(&tour.rooms).map(|(replay, room)| replay.score(&room.level));
        Score {
            windows: scores().map(|score| score.windows).max().unwrap_or(0),
            acts: scores().map(|score| score.acts).sum(),
        }
    }

    fn play_stop(&mut self, stop: &Stop, level: &SaloLevel, carried: &mut Carried) {
        self.current = stop.room;
        let room = &mut self.rooms[stop.room];
        room.slots[POCKET] = carried.pocket.as_ref().map(|pocket| pocket.to_snapshot(level));

        let mut played = Vec::new();
        for &turn in &stop.turns {
            let before = room.clone();
            match room.play(level, turn) {
                Some(MoveOutcome::Won) if stop.room != HOME => {
                    *room = before;
                    continue;
                }
                None if matches!(turn, Turn::Move(_)) => continue,
                Some(_) | None => played.push(turn),
            }
            match (turn, room.slots[POCKET]) {
                (Turn::Move(Move::Save(POCKET)), Some(saved)) => {
                    carried.save(Pocket::from_snapshot(level, &saved), stop.room);
                }
                (Turn::Move(Move::Load(POCKET)), _) if stop.room == HOME => {
                    self.imports.extend(carried.take_import());
                }
                _ => {}
            }
        }
        self.played.push(Stop { room: stop.room, turns: played });
    }
}

impl Carried {
    fn save(&mut self, pocket: Pocket, room: usize) {
        self.pocket = Some(pocket);
        self.is_new_import |= room != HOME;
        if self.made_in.last() != Some(&room) {
            self.made_in.push(room);
        }
    }

    fn take_import(&mut self) -> Option<Import> {
        let made_in = std::mem::take(&mut self.made_in);
        let is_new = std::mem::take(&mut self.is_new_import);
        Some(Import { pocket: self.pocket.clone().filter(|_| is_new)?, made_in })
    }
}

/// Checks that a room's `solution` is well formed, as far as that can be told without the other rooms. Only a pocket
/// room's solution may visit any.
pub fn check_solution(solution: &str, home: &SaloLevel) -> Result<(), String> {
    if home.is_pocket_room() {
        // This stands in for each of the other rooms, and allows every slot and window.
        let sides = home.sides.iter().take(1).cloned().collect();
        let stand_in = SaloLevel { slots: MAX_SLOTS, sides, ..home.clone() };
        return Tour::parse(solution, home, &|_| Ok(stand_in.clone())).map(drop);
    }

    let Err(cause) = moves::parse(solution, home) else { return Ok(()) };
    // If the moves name another room, saying so is clearer than saying that `[` is not a move.
    let refuse = |_: &str| Err("only a room with `slots: 0` can be won by way of another".to_owned());
    Err(Tour::parse(solution, home, &refuse).err().unwrap_or(cause))
}

/// Returns the names of the other rooms that written moves visit.
pub fn room_names(text: &str) -> BTreeSet<&str> {
    let stops = split_into_stops(text).unwrap_or_default();
    stops.into_iter().map(|stop| stop.name).filter(|name| !name.is_empty()).collect()
}

/// Returns written moves with each room's name replaced by the one that `new_name` gives, if it gives one.
pub fn rename_rooms(text: &str, new_name: impl Fn(&str) -> Option<String>) -> String {
    let Ok(stops) = split_into_stops(text) else { return text.to_owned() };
    let mut renamed = String::new();
    for (index, WrittenStop { name, moves, .. }) in stops.into_iter().enumerate() {
        if index > 0 {
            renamed += &format!("[{}]", new_name(name).as_deref().unwrap_or(name));
        }
        renamed += moves;
    }
    renamed
}

/// A stop that has not been parsed. The columns count characters from 1.
struct WrittenStop<'a> {
    name: &'a str,
    name_column: usize,
    moves: &'a str,
    moves_column: usize,
}

/// Cuts `text` at each `[NAME]`. The first stop is always at home, and may have no moves.
fn split_into_stops(text: &str) -> Result<Vec<WrittenStop<'_>>, String> {
    let mut pieces = text.split('[');
    let first = pieces.next().unwrap_or_default();
    let mut stops = vec![WrittenStop { name: "", name_column: 1, moves: first, moves_column: 1 }];
    let mut column = first.chars().count() + 1;
    for piece in pieces {
        let Some((name, moves)) = piece.split_once(']') else {
            return Err(format!("character {column}: {} has no closing ]", quote(&format!("[{piece}"))));
        };
        let moves_column = column + name.chars().count() + "[]".len();
        stops.push(WrittenStop { name: name.trim(), name_column: column, moves, moves_column });
        column = moves_column + moves.chars().count();
    }
    Ok(stops)
}
