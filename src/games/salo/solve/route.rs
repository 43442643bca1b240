//! Chooses among the cheapest wins the one with the fewest changes of window and then the fewest steps.
//!
//! The search counts only acts, and leaves open which cell each is made in. A player who is shown a detour looks for
//! a reason, and there is none. So this works back from the wins. A *plan* is the rest of a path, with the steps that
//! it takes from wherever each window is, and for whichever cell each slot holds. Along one path that gives the fewest
//! steps there are. Between paths, a few of the best plans are kept at each point.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{Cell, Cells};
use super::distances::{Area, Distances, FAR, Stance};
use super::expand::{Act, Edge, Space};
use super::graph::{Deed, NodeId};
use super::paths::Paths;
use super::settings::KeptId;
use super::state::States;
use crate::games::grid::Dir;
use crate::games::salo::level::{Color, Level, MAX_SLOTS, MAX_WINDOWS, Tile};
use crate::games::salo::moves::{Position, Replay, Turn};
use crate::games::salo::rules::{Move, Window};
use crate::order::sorted_by_key;

const PLANS_PER_POINT: usize = 3;

#[derive(Clone, Default)]
struct Plan {
    /// The window that moves first.
    window: u8,
    /// Its move and the index of the plan that follows, unless it only opens the door.
    next: Option<(Edge, usize)>,
    changes: u32,
    /// The steps that depend on nothing that came before.
    steps: u32,
    /// `None` for a window that will not walk from where it is.
    walks: [Option<Rc<Distances>>; MAX_WINDOWS],
    /// The steps that each cell would cost those who load it. `None` for a slot whose cell nobody will.
    cells: [Option<Rc<FxHashMap<Cell, u32>>>; MAX_SLOTS],
}

impl Plan {
    fn steps_from(&self, window: usize, stance: Stance) -> u32 {
        self.walks[window].as_ref().map_or(0, |walk| walk.from(stance).0)
    }

    fn steps_with(&self, slot: usize, cell: Cell) -> u32 {
        self.cells[slot].as_ref().map_or(0, |cells| cells.get(&cell).copied().unwrap_or(FAR))
    }

    fn fewest_steps(&self) -> u32 {
        let walks = self.walks.iter().flatten().map(|walk| walk.least);
        let cells = self.cells.iter().flatten().map(|cells| cells.values().copied().min().unwrap_or(FAR));
        self.steps + walks.chain(cells).sum::<u32>()
    }

    /// Puts a move of `window` before the rest.
    fn begin_in(&mut self, window: usize) {
        self.changes += u32::from(std::mem::replace(&mut self.window, window as u8) != window as u8);
    }
}

/// The windows that load a save: the saver first, and last the one that moves `next`.
fn loaders_in_order(loaders: u8, saver: u8, next: u8) -> Vec<usize> {
    let loaders = (0..MAX_WINDOWS).filter(|window| loaders >> window & 1 == 1);
    sorted_by_key(loaders, |window| (*window != usize::from(saver), *window == usize::from(next)))
}

struct Router<'s, 'a, const N: usize> {
    space: &'s mut Space<'a, N>,
    areas: FxHashMap<NodeId, Rc<Area>>,
    plans: Vec<Plan>,
}

/// The moves are played through the real `step`. It gives `None`, never a wrong answer, if they should fail to win.
pub fn moves<const N: usize>(
    space: &mut Space<N>,
    paths: &Paths<N>,
    position: &Position,
) -> Option<Vec<Turn>> {
    let mut router = Router { space, areas: FxHashMap::default(), plans: Vec::new() };
    let mut plans_at = vec![0..0; paths.0.len()];
    for (index, point) in paths.0.iter().enumerate().rev() {
        let mut plans = if point.edges.is_empty() { router.leaving(&point.states) } else { Vec::new() };
        for &(edge, target) in &point.edges {
            for rest in plans_at[target].clone() {
                plans.push(router.before(&point.states, edge, &paths.0[target].states, rest));
            }
        }
        let plans =
            plans.into_iter().map(|plan| (plan.fewest_steps(), plan)).filter(|(steps, _)| *steps < FAR);
        let plans = sorted_by_key(plans, |(steps, plan)| (plan.changes, *steps));
        // At the root the windows' places are known, so every plan can be judged exactly.
        let (first, most) = (router.plans.len(), if index == 0 { usize::MAX } else { PLANS_PER_POINT });
        router.plans.extend(plans.into_iter().take(most).map(|(_, plan)| plan));
        plans_at[index] = first..router.plans.len();
    }
    let replay = Replay::at(router.space.graph.settings.level, position);
    let stances = replay.windows.map(|window| router.stance(&window));
    let best = plans_at.first()?.clone().min_by_key(|index| {
        let plan = &router.plans[*index];
        let walks = (0..MAX_WINDOWS).map(|window| {
            plan.walks[window].as_ref().map_or(0, |walk| walk.from(stances[window]).0 - walk.least)
        });
        let steps = plan.fewest_steps() + walks.sum::<u32>();
        (steps >= FAR, plan.changes + u32::from(plan.window != 0), steps)
    })?;
    router.play(replay, best)
}

impl<const N: usize> Router<'_, '_, N> {
    fn stance(&mut self, window: &Window) -> Stance {
        let settings = &mut self.space.graph.settings;
        (settings.id_of(window.side, window.things), settings.stride.cell(window.at))
    }

    fn distances(
        &mut self,
        node: NodeId,
        goals: impl Iterator<Item = (Stance, u32)>,
    ) -> Option<Rc<Distances>> {
        let area = self.areas.entry(node).or_insert_with(|| Rc::new(Area::of(&mut self.space.graph, node)));
        Some(Rc::new(Distances::to(Rc::clone(area), goals)))
    }

    /// A plan for each window that can walk to the door.
    fn leaving(&mut self, states: &States<N>) -> Vec<Plan> {
        let mut plans = Vec::new();
        for (window, &node) in states.state.windows.iter().enumerate().take(self.space.windows) {
            let Space { graph, walks, .. } = &mut *self.space;
            let mut goals = Vec::new();
            for stop in walks.from(graph, node).map(|stop| walks.stops[stop as usize].node) {
                let stop = Some(stop).filter(|stop| graph.wins(*stop)).map(|stop| graph.nodes[stop]);
                if let Some(stop) = stop {
                    let cells = stop.cells & graph.settings.map(stop.setting).beside_door;
                    goals.extend(cells.iter().map(|cell| ((stop.setting, cell), 0)));
                }
            }
            if !goals.is_empty() {
                let mut plan = Plan { window: window as u8, ..Plan::default() };
                plan.walks[window] = self.distances(node, goals.into_iter());
                plans.push(plan);
            }
        }
        plans
    }

    /// The plan that takes `edge` from the states `from` to the states `to`, and goes on as plan `rest`.
    fn before(&mut self, from: &States<N>, edge: Edge, to: &States<N>, rest: usize) -> Plan {
        let mut plan = Plan { next: Some((edge, rest)), ..self.plans[rest].clone() };
        let (window, node) = (usize::from(edge.window), self.space.graph.nodes[edge.from]);
        let mut goals = Vec::new();
        match edge.act {
            Act::Restart => {
                let fresh =
                    self.stance(&Window::new(self.space.graph.settings.level, self.space.side(window)));
                plan.steps += 1 + plan.steps_from(window, fresh);
            }
            Act::Load { slot } => {
                let slot = usize::from(slot);
                self.load(&mut plan, window, slot, to.state.slots[slot].kept, self.space.cells(to, slot));
            }
            Act::Deed(Deed::Use { switch }, after) => {
                let graph = &self.space.graph;
                let switches = &graph.settings.map(node.setting).switches;
                let beside = switches
                    .iter()
                    .find(|(other, _)| *other == switch)
                    .map_or(Cells::NONE, |(_, cells)| *cells);
                let cost = |cell| plan.steps_from(window, (graph.nodes[after].setting, cell));
                goals.extend((node.cells & beside).iter().map(|cell| (cell, cost(cell))));
            }
            Act::Deed(Deed::Push { from, dir }, _) => {
                let after = self.space.graph.settings.after_push(node.setting, from, dir);
                goals.extend(after.map(|stance| (from, plan.steps_from(window, stance))));
            }
            Act::Save { slot, color, loaders } => {
                let (slot, kept) = (usize::from(slot), self.space.graph.kept(edge.from));
                let written = self.space.cells(to, slot);
                for loader in loaders_in_order(loaders, edge.window, plan.window).into_iter().rev() {
                    self.load(&mut plan, loader, slot, kept, written);
                }
                let cost = |cell| plan.steps_from(window, (node.setting, cell));
                if color == Color::Red {
                    goals.extend(written.iter().map(|cell| (cell, cost(cell) + plan.steps_with(slot, cell))));
                    plan.cells[slot] = None;
                } else {
                    goals.extend(
                        self.space.graph.save_cells(edge.from, color).iter().map(|cell| (cell, cost(cell))),
                    );
                    if let Some(start) =
                        written.first().filter(|_| !self.space.cells(from, slot).meets(written))
                    {
                        plan.steps += plan.steps_with(slot, start);
                        plan.cells[slot] = None;
                    }
                }
            }
        }
        plan.begin_in(window);
        let goals = goals.into_iter().map(|(cell, cost)| ((node.setting, cell), cost));
        plan.walks[window] = match edge.act {
            Act::Restart | Act::Load { .. } => None,
            Act::Deed(..) | Act::Save { .. } => self.distances(from.state.windows[window], goals),
        };
        plan
    }

    /// Puts a load before the plan, which makes the loader's walk a cost of the slot's cell.
    fn load(&mut self, plan: &mut Plan, window: usize, slot: usize, kept: KeptId, cells: Cells<N>) {
        let side = self.space.side(window);
        let setting = self.space.graph.settings.after_load(kept, side);
        let cost = |cell| (plan.steps_with(slot, cell) + plan.steps_from(window, (setting, cell))).min(FAR);
        let costs = cells.iter().map(|cell| (cell, cost(cell))).collect();
        (plan.cells[slot], plan.walks[window]) = (Some(Rc::new(costs)), None);
        plan.begin_in(window);
    }

    fn play(&mut self, replay: Replay, mut index: usize) -> Option<Vec<Turn>> {
        let level = self.space.graph.settings.level;
        let mut played = Played { level, replay, turns: Vec::new() };
        loop {
            let Plan { window, next, walks, .. } = self.plans[index].clone();
            played.go_to(window.into());
            while let Some((_, Some(dir))) =
                walks[usize::from(window)].as_ref().map(|walk| walk.from(self.stance(played.replay.window())))
            {
                played.make(Move::Step(dir))?;
            }
            let Some((edge, rest)) = next else {
                played.use_tile(Tile::Door)?;
                return Some(played.turns);
            };
            match edge.act {
                Act::Restart => played.make(Move::Restart)?,
                Act::Load { slot } => played.make(Move::Load(slot.into()))?,
                Act::Deed(Deed::Use { switch }, _) => played.use_tile(Tile::Switch(switch))?,
                Act::Deed(Deed::Push { dir, .. }, _) => played.make(Move::Step(dir))?,
                Act::Save { slot, color, loaders } => {
                    if played.replay.window().color != color {
                        played.make(Move::Color)?;
                    }
                    played.make(Move::Save(slot.into()))?;
                    for loader in loaders_in_order(loaders, window, self.plans[rest].window) {
                        played.go_to(loader);
                        played.make(Move::Load(slot.into()))?;
                    }
                }
            }
            index = rest;
        }
    }
}

struct Played<'a> {
    level: &'a Level,
    replay: Replay,
    turns: Vec<Turn>,
}

impl Played<'_> {
    fn go_to(&mut self, window: usize) {
        if self.replay.current != window {
            self.replay.play(self.level, Turn::Window(window));
            self.turns.push(Turn::Window(window));
        }
    }

    fn make(&mut self, mv: Move) -> Option<()> {
        self.replay.play(self.level, Turn::Move(mv))?;
        self.turns.push(Turn::Move(mv));
        Some(())
    }

    fn use_tile(&mut self, tile: Tile) -> Option<()> {
        let Window { side, at, .. } = *self.replay.window();
        self.make(Move::Use(Dir::ALL.into_iter().find(|dir| self.level.tile(side, at.toward(*dir)) == tile)?))
    }
}
