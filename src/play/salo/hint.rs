//! Hints for a room, from wherever its windows and slots really are.

use std::sync::Arc;

use super::SaloPlay;
use super::taught::Taught;
use crate::games::grid::Pos;
use crate::games::salo::attempt::Summary;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, Level, Tile};
use crate::games::salo::moves::{Position, Replay, Turn};
use crate::games::salo::rules::{Move, Slots, Window};
use crate::games::salo::solve::{Limits, Solution, solve, solve_from, solve_from_within};
use crate::games::search::{Budget, Meter, Verdict};
use crate::games::window::WindowNumber;
use crate::order::sorted_by_key;
use crate::play::hint;

#[derive(Debug)]
pub enum Hint {
    Plan(Plan),
    Unsolvable,
    GaveUp,
}

/// A best way to win from here.
#[derive(Debug)]
pub struct Plan {
    pub acts: usize,
    pub windows: usize,
    pub has_restart: bool,
    /// The sides that it needs and that nobody has open.
    pub unopened: Vec<WindowNumber>,
    pub aim: Aim,
    pub route: Route,
    /// Where the route's window is, and its color at the route's act.
    pub doer: Doer,
    pub color: Color,
}

/// What the uses and pushes that come next are for.
#[derive(Debug)]
pub struct Aim {
    pub number: WindowNumber,
    /// That window, just before it does what is aimed at.
    pub window: Window,
    /// The door, or else the cell that the slot then holds.
    pub cell: Pos,
    pub goal: Goal,
}

#[derive(Debug)]
pub enum Goal {
    Save {
        slot: usize,
    },
    /// A save that the same window loads at once, with the window as that leaves it.
    SaveAndLoad {
        loaded: Window,
    },
    Load {
        slot: usize,
    },
    Door,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doer {
    OnlyWindow,
    Pane,
    OtherTerminal,
    /// It is the next window that would open.
    NextToOpen,
    LaterToOpen,
}

/// One window's moves up to its next act.
#[derive(Clone, Debug)]
pub struct Route {
    pub window: WindowNumber,
    /// Each move, with the cell that it ends in or acts on. If the last is a step, it is a push.
    pub moves: Vec<(Move, Pos)>,
}

impl Route {
    /// What is left once `window` has made `mv`. Any other move makes the route stale.
    pub fn after(mut self, window: WindowNumber, mv: Move) -> Option<Self> {
        let follows = window == self.window && self.moves.len() > 1 && self.moves.remove(0).0 == mv;
        follows.then_some(self)
    }
}

#[derive(Clone, PartialEq)]
pub struct Question {
    level: Arc<Level>,
    /// Live ones that have moved, then other live ones, and then those that would open, which may be parked.
    /// With sides, each has its place by its number. The order is the same in every process, so all get the same plan.
    windows: Vec<Candidate>,
    /// How many live ones have moved.
    moved: usize,
    slots: Slots,
    knows_color: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Candidate {
    number: WindowNumber,
    /// `None` if it has not moved.
    window: Option<Window>,
    doer: Doer,
}

impl SaloPlay {
    pub fn question(&self) -> Question {
        let candidate = |number, summary: Option<&Summary>, doer| {
            let summary = summary.filter(|summary| summary.has_moved && self.attempt.includes(summary));
            Candidate { number, window: summary.map(|summary| summary.now.position), doer }
        };
        let here = if self.panes.len() + self.others.len() == 1 { Doer::OnlyWindow } else { Doer::Pane };
        let own = self.panes.iter().map(|pane| candidate(pane.number(), Some(&pane.summary()), here));
        let others = self
            .others
            .iter()
            .map(|other| candidate(other.number, other.summary.as_ref(), Doer::OtherTerminal));
        let mut windows = sorted_by_key(own.chain(others), |live| (live.window.is_none(), live.number));
        let most = self.level.max_windows();
        windows.truncate(most);
        let moved = windows.iter().filter(|live| live.window.is_some()).count();

        let free = WindowNumber::all().filter(|number| windows.iter().all(|live| live.number != *number));
        let free: Vec<WindowNumber> = free.take(most - windows.len()).collect();
        for (index, number) in free.into_iter().enumerate() {
            let parked = self.parked.iter().find(|parked| parked.number == number);
            windows.push(candidate(
                number,
                parked,
                if index == 0 { Doer::NextToOpen } else { Doer::LaterToOpen },
            ));
        }
        if self.level.has_several_sides() {
            windows = sorted_by_key(windows, |window| window.number);
        }
        Question {
            level: Arc::clone(&self.level),
            windows,
            moved,
            slots: self.attempt.snapshots(),
            knows_color: Taught::in_play(self).color,
        }
    }
}

/// An act of the plan, and the moves of its window that lead up to it.
struct Leg {
    window: usize,
    moves: Vec<(Move, Pos)>,
    /// The window just before the act, and just after.
    before: Window,
    after: Window,
    act: Move,
    /// As the act leaves them.
    slots: Slots,
}

impl hint::Question for Question {
    type Answer = Hint;

    fn answer(&self, budget: &Budget) -> Hint {
        let level = &*self.level;
        let needed =
            level.has_several_sides().then_some(level.sides.len()).or(level.claims.windows.map(usize::from));
        let needed = needed.or_else(|| {
            solve(level, &mut Meter::new(budget)).solved().map(|found| found.score.windows.into())
        });
        // A window that is idle or parked is left out, so that hints lead to a win that counts against par.
        let least = self.moved.max(needed.unwrap_or(1));
        let windows = self
            .windows
            .iter()
            .zip(Replay::from_turns(level, &[]).windows)
            .map(|(open, fresh)| open.window.unwrap_or(fresh))
            .collect();
        let position = Position { windows, slots: self.slots };
        match solve_from(level, &position, least, &mut Meter::new(budget)) {
            Verdict::Solved(solution) => {
                let solution = self.without_color(&position, &solution, budget).unwrap_or(solution);
                self.plan(&position, &solution).map_or(Hint::GaveUp, Hint::Plan)
            }
            Verdict::Unsolvable => Hint::Unsolvable,
            Verdict::GaveUp => Hint::GaveUp,
        }
    }
}

impl Question {
    /// A way that is as good as `best`, for a player who has not been shown how to turn blue.
    fn without_color(&self, position: &Position, best: &Solution, budget: &Budget) -> Option<Solution> {
        if self.knows_color {
            return None;
        }
        let limits = Limits { bans: vec![Ban::BlueSave], ..Limits::from_score(best.score) };
        solve_from_within(&self.level, position, &limits, &mut Meter::new(budget)).ok().flatten()
    }

    fn plan(&self, position: &Position, solution: &Solution) -> Option<Plan> {
        let legs = self.legs(position, solution);
        let first = legs.first()?;
        let Candidate { number, doer, .. } = *self.windows.get(first.window)?;
        let is_needed_and_shut = |(index, window): &(usize, &Candidate)| {
            matches!(window.doer, Doer::NextToOpen | Doer::LaterToOpen)
                && legs.iter().any(|leg| leg.window == *index)
        };
        let unopened = self
            .windows
            .iter()
            .enumerate()
            .filter(is_needed_and_shut)
            .filter(|_| self.level.has_several_sides());
        Some(Plan {
            unopened: unopened.map(|(_, window)| window.number).collect(),
            acts: legs.len(),
            windows: solution.score.windows.into(),
            has_restart: solution.turns.contains(&Turn::Move(Move::Restart)),
            aim: (0..legs.len()).find_map(|index| self.aim(&legs[index], legs.get(index + 1)))?,
            route: Route { window: number, moves: first.moves.clone() },
            doer,
            color: first.before.color,
        })
    }

    /// `None` if the leg is only a use or a push on the way.
    fn aim(&self, leg: &Leg, next: Option<&Leg>) -> Option<Aim> {
        let (cell, goal) = match leg.act {
            Move::Save(slot) => {
                let load = next.filter(|next| next.window == leg.window && next.act == Move::Load(slot));
                let is_at_once = |load: &&Leg| load.moves.iter().all(|(mv, _)| !matches!(mv, Move::Step(_)));
                let goal = match load.filter(is_at_once) {
                    Some(load) => Goal::SaveAndLoad { loaded: load.after },
                    None => Goal::Save { slot },
                };
                (leg.slots[slot]?.at, goal)
            }
            Move::Load(slot) => (leg.after.at, Goal::Load { slot }),
            Move::Use(dir) if self.level.tile(leg.before.side, leg.before.at.toward(dir)) == Tile::Door => {
                (leg.before.at.toward(dir), Goal::Door)
            }
            _ => return None,
        };
        Some(Aim { number: self.windows.get(leg.window)?.number, window: leg.before, cell, goal })
    }

    fn legs(&self, position: &Position, solution: &Solution) -> Vec<Leg> {
        let mut replay = Replay::from_position(&self.level, position);
        let (mut legs, mut moves) = (Vec::new(), Vec::new());
        for turn in &solution.turns {
            let before = *replay.window();
            let (Turn::Move(mv), Some(effect)) = (*turn, replay.play(&self.level, *turn)) else { continue };
            moves
                .push((mv, if let Move::Use(dir) = mv { before.at.toward(dir) } else { replay.window().at }));
            if effect.is_act() {
                let (window, after, slots) = (replay.current, *replay.window(), replay.slots);
                legs.push(Leg { window, moves: std::mem::take(&mut moves), before, after, act: mv, slots });
            }
        }
        legs
    }
}
