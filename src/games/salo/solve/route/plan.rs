//! Chooses a path through the cheapest wins, and the cell in which to make each act.
//!
//! The best cell for an act depends on what comes after it, so this is dynamic programming from the wins back to the
//! root. A *plan* is the rest of a path, from some vertex to a win. What came before the vertex is not known yet, so
//! a plan gives its number of steps as a sum of three parts:
//!
//! - a fixed number,
//! - for each window, a number that depends on where its player is, and
//! - for each slot, a number that depends on which cell it holds.
//!
//! Along any one path, that finds the fewest steps there are. The choice between paths is approximate, because only
//! the few most promising plans are retained at each vertex. It never affects the number of acts.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dag::{ROOT, WinDag};
use super::distances::{DistanceMap, Goal, StepGraph, UNREACHABLE};
use crate::games::salo::level::{Color, MAX_SLOTS, MAX_WINDOWS};
use crate::games::salo::rules::WindowState;
use crate::games::salo::solve::bitboard::{Cell, CellSet};
use crate::games::salo::solve::space::{Edge, EdgeKind, StateSet, StateSpace};
use crate::games::salo::solve::window::{LocalAct, NodeId, Placement, SavedBoardId};

const MAX_PLANS_PER_VERTEX: usize = 3;

/// An index into the list of all plans.
pub type PlanId = usize;

/// A way to win from one vertex of a [`WinDag`].
#[derive(Clone, Default)]
pub struct Plan {
    /// The window that moves first.
    pub window: u8,
    /// That window's edge and the plan that follows it, or `None` if the window just walks to the door and opens it.
    pub next: Option<(Edge, PlanId)>,
    /// For each window, the walk to its next act and the steps that depend on where that ends. `None` if the
    /// window's position does not matter, because it next loads or restarts, or never moves again.
    pub walks: [Option<Rc<DistanceMap>>; MAX_WINDOWS],
    /// For each slot, the steps that each cell would cost the windows that load it. `None` if none will.
    slot_steps: [Option<Rc<FxHashMap<Cell, u32>>>; MAX_SLOTS],
    /// The steps that depend on nothing before this plan.
    fixed_steps: u32,
    /// How often the plan switches from one window to another.
    window_changes: u32,
}

impl Plan {
    /// Returns the steps that it costs for the player of `window` to be at `placement` when the plan starts.
    fn steps_for_window(&self, window: usize, placement: Placement) -> u32 {
        self.walks[window].as_ref().map_or(0, |walk| walk.steps_from(placement))
    }

    /// Returns the steps that it costs for `slot` to hold `cell` when the plan starts.
    fn steps_for_slot(&self, slot: usize, cell: Cell) -> u32 {
        let Some(steps) = &self.slot_steps[slot] else { return 0 };
        steps.get(&cell).copied().unwrap_or(UNREACHABLE)
    }

    /// Returns the total steps if every player starts in the best place, and every slot holds the best cell.
    fn min_steps(&self) -> u32 {
        let mut total = self.fixed_steps;
        for walk in self.walks.iter().flatten() {
            total += walk.min_steps;
        }
        for steps in self.slot_steps.iter().flatten() {
            total += steps.values().copied().min().unwrap_or(UNREACHABLE);
        }
        total
    }

    /// Returns the total steps if the players start at `placements`.
    fn steps_from(&self, placements: &[Placement; MAX_WINDOWS]) -> u32 {
        let mut total = self.min_steps();
        for (walk, placement) in self.walks.iter().zip(placements) {
            if let Some(walk) = walk {
                total += walk.steps_from(*placement) - walk.min_steps;
            }
        }
        total
    }

    /// Records that `window` moves before all that the plan has so far.
    fn start_in(&mut self, window: usize) {
        if usize::from(self.window) != window {
            self.window = window as u8;
            self.window_changes += 1;
        }
    }
}

/// Returns the windows in the bit mask `loaders`, in the order that takes the fewest changes of window: the saver
/// first, and the window that moves next last.
pub fn loading_order(loaders: u8, saver: u8, next_window: u8) -> Vec<usize> {
    let mut windows: Vec<usize> = (0..MAX_WINDOWS).filter(|window| loaders >> window & 1 == 1).collect();
    windows.sort_by_key(|window| (*window != usize::from(saver), *window == usize::from(next_window)));
    windows
}

/// Builds the plans for one [`WinDag`].
pub struct Planner<'s, 'a, const N: usize> {
    space: &'s mut StateSpace<'a, N>,
    /// A cache, since many plans walk from the same node.
    step_graphs: FxHashMap<NodeId, Rc<StepGraph>>,
    plans: Vec<Plan>,
}

impl<'s, 'a, const N: usize> Planner<'s, 'a, N> {
    pub fn new(space: &'s mut StateSpace<'a, N>) -> Self {
        Self { space, step_graphs: FxHashMap::default(), plans: Vec::new() }
    }

    /// Returns the best plan for windows that start as `windows`, or `None` if there is no plan at all.
    pub fn choose_plan(&mut self, dag: &WinDag<N>, windows: &[WindowState; MAX_WINDOWS]) -> Option<PlanId> {
        let plans_by_vertex = self.plan_every_vertex(dag);
        let placements = windows.map(|window| self.space.graph.boards.placement(&window));
        plans_by_vertex.get(ROOT)?.clone().min_by_key(|id| {
            let plan = &self.plans[*id];
            let steps = plan.steps_from(&placements);
            // Play begins in the first window, so starting in any other is one more change.
            let window_changes = plan.window_changes + u32::from(plan.window != 0);
            (steps >= UNREACHABLE, window_changes, steps)
        })
    }

    /// Returns all the plans, indexed by [`PlanId`].
    pub fn into_plans(self) -> Vec<Plan> {
        self.plans
    }

    /// Makes plans for every vertex, from the last to the first, and returns the ids of each vertex's plans.
    fn plan_every_vertex(&mut self, dag: &WinDag<N>) -> Vec<Range<PlanId>> {
        let mut plans_by_vertex = vec![0..0; dag.vertices.len()];
        for (index, vertex) in dag.vertices.iter().enumerate().rev() {
            let is_win = vertex.edges.is_empty();
            let mut candidates = if is_win { self.plans_to_open_door(&vertex.states) } else { Vec::new() };
            for &(edge, target) in &vertex.edges {
                for rest in plans_by_vertex[target].clone() {
                    candidates.push(self.prepend_edge(
                        &vertex.states,
                        edge,
                        &dag.vertices[target].states,
                        rest,
                    ));
                }
            }
            // At the root it is known where the players are, so every plan can be judged exactly.
            let max_count = if index == ROOT { usize::MAX } else { MAX_PLANS_PER_VERTEX };
            plans_by_vertex[index] = self.store_best(candidates, max_count);
        }
        plans_by_vertex
    }

    /// Stores up to `max_count` of the most promising `candidates`, and returns their ids.
    fn store_best(&mut self, candidates: Vec<Plan>, max_count: usize) -> Range<PlanId> {
        let mut ranked: Vec<_> = candidates.into_iter().map(|plan| (plan.min_steps(), plan)).collect();
        ranked.retain(|(steps, _)| *steps < UNREACHABLE);
        ranked.sort_by_key(|(steps, plan)| (plan.window_changes, *steps));

        let first = self.plans.len();
        self.plans.extend(ranked.into_iter().take(max_count).map(|(_, plan)| plan));
        first..self.plans.len()
    }

    /// Returns a plan for each window that can walk to the door and open it.
    fn plans_to_open_door(&mut self, states: &StateSet<N>) -> Vec<Plan> {
        let mut plans = Vec::new();
        for (window, &node) in states.state.windows.iter().enumerate().take(self.space.window_count) {
            let goals = self.goals_beside_door(node);
            if !goals.is_empty() {
                let mut plan = Plan { window: window as u8, ..Plan::default() };
                plan.walks[window] = Some(self.distance_map(node, &goals));
                plans.push(plan);
            }
        }
        plans
    }

    /// Returns every placement that can be walked to from `start`, and from which the door can be opened.
    fn goals_beside_door(&mut self, start: NodeId) -> Vec<Goal> {
        let StateSpace { graph, walks, .. } = &mut *self.space;
        let mut goals = Vec::new();
        for index in walks.end_indexes(graph, start) {
            let end = walks.ends[index as usize].node;
            if !graph.can_open_door(end) {
                continue;
            }
            let node = graph.nodes[end];
            for cell in (node.cells & graph.boards.terrain(node.board).beside_door).iter() {
                goals.push(Goal { placement: Placement { board: node.board, cell }, later_steps: 0 });
            }
        }
        goals
    }

    /// Returns the plan that takes `edge` from the states `from` to the states `to`, and then goes on as `rest`.
    fn prepend_edge(&mut self, from: &StateSet<N>, edge: Edge, to: &StateSet<N>, rest: PlanId) -> Plan {
        let mut plan = Plan { next: Some((edge, rest)), ..self.plans[rest].clone() };
        let window = usize::from(edge.window);
        let start = from.state.windows[window];
        match edge.kind {
            EdgeKind::Restart => self.prepend_restart(&mut plan, window),
            EdgeKind::Load { slot } => {
                let slot = usize::from(slot);
                let cells = self.space.slot_cells(to, slot);
                self.prepend_load(&mut plan, window, slot, to.state.slots[slot].saved_board, cells);
            }
            EdgeKind::Local { act, target } => {
                let goals = self.goals_for_local_act(&plan, edge, act, target);
                plan.walks[window] = Some(self.distance_map(start, &goals));
            }
            EdgeKind::Save { slot, color, loaders } => {
                let slot = usize::from(slot);
                let saved_board = self.space.graph.saved_board(edge.node);
                let written = self.space.slot_cells(to, slot);
                for loader in loading_order(loaders, edge.window, plan.window).into_iter().rev() {
                    self.prepend_load(&mut plan, loader, slot, saved_board, written);
                }
                let goals = match color {
                    Color::Red => self.prepend_red_save(&mut plan, edge, slot, written),
                    Color::Blue => self.prepend_blue_save(&mut plan, edge, slot, from, written),
                };
                plan.walks[window] = Some(self.distance_map(start, &goals));
            }
        }
        plan.start_in(window);
        plan
    }

    /// Puts a restart before `plan`. That fixes where the player is, and so the steps of the walk that follows.
    fn prepend_restart(&mut self, plan: &mut Plan, window: usize) {
        let fresh = WindowState::new(self.space.graph.level(), self.space.side_of(window));
        let placement = self.space.graph.boards.placement(&fresh);
        // The restart itself counts as a step, so that a route without one wins a tie.
        plan.fixed_steps += 1 + plan.steps_for_window(window, placement);
        plan.walks[window] = None;
    }

    /// Puts a load before `plan`. The loader's next walk then depends on which of `cells` the slot holds, and not on
    /// where its player was.
    fn prepend_load(
        &mut self,
        plan: &mut Plan,
        window: usize,
        slot: usize,
        saved_board: SavedBoardId,
        cells: CellSet<N>,
    ) {
        let side = self.space.side_of(window);
        let board = self.space.graph.boards.after_load(saved_board, side);
        let steps_by_cell = cells.iter().map(|cell| {
            let steps =
                plan.steps_for_slot(slot, cell) + plan.steps_for_window(window, Placement { board, cell });
            (cell, steps.min(UNREACHABLE))
        });
        plan.slot_steps[slot] = Some(Rc::new(steps_by_cell.collect()));
        plan.walks[window] = None;
        plan.start_in(window);
    }

    /// Puts a red save before `plan`, and returns the places where it can be made. The saver's cell becomes the
    /// slot's, so the steps that depended on the slot move into the goals of the saver's walk.
    fn prepend_red_save(&self, plan: &mut Plan, save: Edge, slot: usize, written: CellSet<N>) -> Vec<Goal> {
        let mut goals = self.goals_for_save(plan, save, written);
        for goal in &mut goals {
            goal.later_steps += plan.steps_for_slot(slot, goal.placement.cell);
        }
        plan.slot_steps[slot] = None;
        goals
    }

    /// Puts a blue save before `plan`, and returns the places where it can be made.
    fn prepend_blue_save(
        &self,
        plan: &mut Plan,
        save: Edge,
        slot: usize,
        from: &StateSet<N>,
        written: CellSet<N>,
    ) -> Vec<Goal> {
        // A blue save changes the slot's cell only if the slot was empty, and then writes the saver's start cell.
        let was_empty = !self.space.slot_cells(from, slot).intersects(written);
        if was_empty {
            plan.fixed_steps += written.first().map_or(0, |start| plan.steps_for_slot(slot, start));
            plan.slot_steps[slot] = None;
        }
        self.goals_for_save(plan, save, self.space.graph.save_cells(save.node, Color::Blue))
    }

    /// Returns a goal for making `save` in each of `cells`, with the steps that the saver then takes in `rest`.
    fn goals_for_save(&self, rest: &Plan, save: Edge, cells: CellSet<N>) -> Vec<Goal> {
        let board = self.space.graph.nodes[save.node].board;
        let goals = cells.iter().map(|cell| {
            let placement = Placement { board, cell };
            Goal { placement, later_steps: rest.steps_for_window(save.window.into(), placement) }
        });
        goals.collect()
    }

    /// Returns a goal for each place where `act` can be made, with the steps that its window then takes in `rest`.
    fn goals_for_local_act(&mut self, rest: &Plan, edge: Edge, act: LocalAct, target: NodeId) -> Vec<Goal> {
        let graph = &mut self.space.graph;
        let node = graph.nodes[edge.node];
        let goal = |cell, after| Goal {
            placement: Placement { board: node.board, cell },
            later_steps: rest.steps_for_window(edge.window.into(), after),
        };
        match act {
            LocalAct::Use { switch } => {
                let board_after = graph.nodes[target].board;
                let cells = node.cells & graph.boards.terrain(node.board).beside_switch(switch);
                cells.iter().map(|cell| goal(cell, Placement { board: board_after, cell })).collect()
            }
            LocalAct::Push { from, dir } => match graph.boards.after_push(node.board, from, dir) {
                Some(after) => vec![goal(from, after)],
                None => Vec::new(),
            },
        }
    }

    /// Returns the best walks to `goals` for a window that is in the node `start`.
    fn distance_map(&mut self, start: NodeId, goals: &[Goal]) -> Rc<DistanceMap> {
        let graph = &mut self.space.graph;
        let step_graph =
            self.step_graphs.entry(start).or_insert_with(|| Rc::new(StepGraph::new(graph, start)));
        Rc::new(DistanceMap::new(Rc::clone(step_graph), goals))
    }
}
