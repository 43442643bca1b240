//! Hints for a room, from wherever its windows and slots really are.

use std::sync::Arc;

use super::{Table, words};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::{Color, Level, MAX_WINDOWS, Tile};
use crate::games::salo::moves::Position;
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::rules::{Move, Slots, Window};
use crate::games::salo::solve::{Solution, solve, solve_from};
use crate::games::search::{Budget, Meter, Verdict};
use crate::play::hint::{self, Hint};
use crate::play::log::Voice;
use crate::settings::action::Action;
use crate::text::{count, list};

#[derive(Clone, PartialEq)]
pub struct Question {
    level: Arc<Level>,
    /// Those that have moved come first. The order is the same in every process, so all get the same plan.
    windows: Vec<Open>,
    slots: Slots,
}

#[derive(Clone, Copy, PartialEq)]
struct Open {
    number: u8,
    /// `None` if it has not moved.
    window: Option<Window>,
    is_here: bool,
}

/// One window's moves up to its next act.
#[derive(Clone)]
pub struct Route {
    pub window: u8,
    /// Each move, with the cell that it ends in or acts on.
    pub moves: Vec<(Move, Pos)>,
}

impl Route {
    /// What is left once `window` has made `mv`. Any other move makes the route stale.
    pub fn after(mut self, window: u8, mv: Move) -> Option<Self> {
        let follows = window == self.window && self.moves.len() > 1 && self.moves.remove(0).0 == mv;
        follows.then_some(self)
    }
}

impl Table {
    pub fn question(&self) -> Question {
        let own = self.panes.iter().map(|pane| Open {
            number: pane.seat.number,
            window: (pane.depth() > 0).then_some(pane.now.window),
            is_here: true,
        });
        let others = self.others.iter().map(|other| Open {
            number: other.number,
            window: other.window,
            is_here: false,
        });
        let mut windows: Vec<Open> = own.chain(others).collect();
        windows.sort_by_key(|open| (open.window.is_none(), open.number));
        windows.truncate(MAX_WINDOWS);
        Question { level: Arc::clone(&self.level), windows, slots: self.record.snapshots() }
    }
}

/// An act of the plan, and the moves of its window that lead up to it.
struct Leg {
    window: usize,
    moves: Vec<(Move, Pos)>,
    /// The window just before the act.
    before: Window,
    act: Move,
}

impl Question {
    pub fn answer(&self, budget: &Budget, voice: &Voice) -> Hint {
        let level = &*self.level;
        let needed = level.claims.windows.map(usize::from);
        let needed =
            needed.or_else(|| solve(level, &mut Meter::new(budget)).solved().map(|found| found.windows));
        // A window that is open but idle is left out, so that hints lead to a win that counts against par.
        let least = self.windows.iter().filter(|open| open.window.is_some()).count().max(needed.unwrap_or(1));
        let windows =
            self.windows.iter().map(|open| open.window.unwrap_or_else(|| Window::new(level))).collect();
        let position = Position { windows, slots: self.slots };
        match solve_from(level, &position, least, &mut Meter::new(budget)) {
            Verdict::Solved(solution) => self.hint(&position, &solution, voice).unwrap_or_else(Hint::gave_up),
            Verdict::Unsolvable => {
                Hint::only("No hint: this room cannot be won, with any number of windows.")
            }
            Verdict::GaveUp => Hint::gave_up(),
        }
    }

    fn hint(&self, position: &Position, solution: &Solution, voice: &Voice) -> Option<Hint> {
        let legs = self.legs(position, solution);
        let first = legs.first()?;
        let restarts = solution.turns.contains(&Turn::Move(Move::Restart));
        let distance = format!(
            "Hint 1 of 3: {} to go, with {} and {} restart. For more, {}.",
            count(legs.len(), "act"),
            count(solution.windows, "window"),
            if restarts { "a" } else { "no" },
            voice.press(Action::Hint),
        );
        let aim = format!("Hint 2 of 3: {}.", self.aim(&legs, solution.windows > 1)?);
        let doer = self.windows.get(first.window);
        let whose = match doer {
            None => format!(
                "open another window ({}, or run salo in a second terminal), and there ",
                voice.press(Action::NewPane)
            ),
            Some(open) if !open.is_here => format!("in window {}, in another terminal, ", open.number),
            Some(open) if self.windows.len() > 1 => format!("in window {}, ", open.number),
            Some(_) => String::new(),
        };
        let next = format!("Hint 3 of 3: {whose}{}.", self.directions(first, voice));
        let route = Route { window: self.number(first.window), moves: first.moves.clone() };
        Some(Hint { grades: vec![distance, aim, next], route: Some(hint::Route::Salo(route)) })
    }

    /// The number that the plan's window has, or would get if it were opened.
    fn number(&self, index: usize) -> u8 {
        let free = (1..=u8::MAX).filter(|number| self.windows.iter().all(|open| open.number != *number));
        self.windows.iter().map(|open| open.number).chain(free).nth(index).unwrap_or(0)
    }

    fn legs(&self, position: &Position, solution: &Solution) -> Vec<Leg> {
        let mut replay = Replay::at(&self.level, position);
        let (mut legs, mut moves) = (Vec::new(), Vec::new());
        for turn in &solution.turns {
            let before = *replay.window();
            replay.play(&self.level, *turn);
            let Turn::Move(mv) = *turn else { continue };
            moves
                .push((mv, if let Move::Use(dir) = mv { before.at.toward(dir) } else { replay.window().at }));
            if mv.is_act() {
                legs.push(Leg { window: replay.current, moves: std::mem::take(&mut moves), before, act: mv });
            }
        }
        legs
    }

    /// What the uses that come next are for: the first save, load or door of the plan.
    fn aim(&self, legs: &[Leg], name_windows: bool) -> Option<String> {
        let level = &*self.level;
        let is_switch = |leg: &&Leg| match leg.act {
            Move::Use(dir) => level.tiles.get(leg.before.at.toward(dir)) != Tile::Door,
            _ => false,
        };
        let leg = legs.iter().find(|leg| !is_switch(leg))?;
        let fresh = Window::new(level).things;
        let kept = leg.before.things.kept(level);
        let unusual = level.things().filter(|tile| kept.state_of(*tile) != fresh.state_of(*tile));
        let unusual = unusual.map(|tile| {
            format!("{} {}", level.name_of(tile), if kept.state_of(tile) > 0 { "on" } else { "off" })
        });
        let state = Some(list(unusual, "and")).filter(|state| !state.is_empty());
        let aim = match leg.act {
            Move::Save(slot) => {
                let slot = words::slot_name(level, slot);
                match (leg.before.color, state) {
                    (Color::Red, None) => format!(
                        "put a cell that you will need later into {slot}: one {}",
                        self.landmark(leg.before.at)
                    ),
                    (Color::Red, Some(state)) => {
                        format!("save {}, with {state}", self.landmark(leg.before.at))
                    }
                    (Color::Blue, None) => {
                        format!("save the red things as they began, without moving the cell in {slot}")
                    }
                    (Color::Blue, Some(state)) => format!("get {state} into {slot}, without moving its cell"),
                }
            }
            Move::Load(slot) => format!("{} already holds what you need", words::slot_name(level, slot)),
            _ => "no more saving is needed: reach the door with every switch on".to_owned(),
        };
        Some(if name_windows { format!("for window {}, {aim}", self.number(leg.window)) } else { aim })
    }

    fn landmark(&self, at: Pos) -> String {
        let things = self.level.tiles.iter().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Rock));
        let rank = |(cell, tile): &(Pos, Tile)| (cell.distance(at), matches!(tile, Tile::Wall(_)));
        things.min_by_key(rank).map_or_else(String::new, |(cell, tile)| {
            let relation = ["in", "beside"].get(cell.distance(at) as usize).unwrap_or(&"near");
            format!("{relation} {}", self.level.name_of(tile))
        })
    }

    fn directions(&self, leg: &Leg, voice: &Voice) -> String {
        let is_step = |(mv, _): &(Move, Pos)| matches!(mv, Move::Step(_));
        let dir = |(mv, _): &(Move, Pos)| if let Move::Step(dir) = mv { Some(*dir) } else { None::<Dir> };
        let phrase = |moves: &[(Move, Pos)]| match moves[0] {
            (Move::Step(_), _) => {
                format!(
                    "walk {}",
                    moves.iter().filter_map(dir).map(|dir| voice.dir(dir)).collect::<Vec<_>>().join(" ")
                )
            }
            (Move::Use(_), at) => format!("use {}", self.level.name_of(self.level.tiles.get(at))),
            (Move::Color, _) => format!("turn {}", leg.before.color.name()),
            (Move::Restart, _) => "restart".to_owned(),
            (Move::Save(_), _) if self.level.slots == 1 => "save".to_owned(),
            (Move::Load(_), _) if self.level.slots == 1 => "load".to_owned(),
            (Move::Save(slot), _) => format!("save to slot {}", slot + 1),
            (Move::Load(slot), _) => format!("load slot {}", slot + 1),
        };
        let phrases: Vec<String> =
            leg.moves.chunk_by(|one, other| is_step(one) && is_step(other)).map(phrase).collect();
        phrases.join(", then ")
    }
}
