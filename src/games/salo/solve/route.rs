//! Turns the search's path back into moves, with the shortest walks between its acts.

use std::collections::VecDeque;

use super::expand::{Act, Allowed, Edge, Shape, State, expand};
use super::graph::{FRESH, Graph};
use super::{Position, Solution};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::{Color, Level, Tile};
use crate::games::salo::moves::Turn;
use crate::games::salo::rules::{Move, Slots, Snapshot, Window, step};
use crate::games::salo::things::Things;
use crate::games::search::Interner;

/// One thing that a window must do, wherever it has to walk first.
#[derive(Clone, Copy)]
enum Task {
    Restart,
    Use(Tile, Things),
    Save { slot: usize, things: Things, red_at: Option<Pos> },
    Load(usize, Snapshot),
    Leave,
}

pub fn solution<const N: usize>(
    graph: &mut Graph<N>,
    shape: Shape,
    position: &Position,
    root: State,
    path: &[State],
) -> Option<Solution> {
    let tasks = tasks(graph, shape, root, path)?;
    let mut routes = Vec::new();
    let mut colors = Vec::new();
    for window in 0..shape.windows {
        let start = position.windows.get(window).copied().unwrap_or_else(|| Window::new(graph.level, 0));
        let own: Vec<Task> =
            tasks.iter().filter(|(doer, _)| *doer == window).map(|(_, task)| *task).collect();
        routes.push(route(graph.level, start, &own)?);
        colors.push(start.color);
    }
    let mut turns = Vec::new();
    let mut current = 0;
    for (window, task) in tasks {
        if std::mem::replace(&mut current, window) != window {
            turns.push(Turn::Window(window));
        }
        while let Some(Move::Step(dir)) = routes[window].front() {
            turns.push(Turn::Move(Move::Step(*dir)));
            routes[window].pop_front();
        }
        match task {
            Task::Restart => colors[window] = Color::Red,
            Task::Save { red_at, .. } if red_at.is_some() != (colors[window] == Color::Red) => {
                colors[window] = colors[window].other();
                turns.push(Turn::Move(Move::Color));
            }
            _ => {}
        }
        turns.push(Turn::Move(routes[window].pop_front()?));
    }
    Some(Solution { windows: shape.windows, turns })
}

/// Follows the sorted states of `path` from the unsorted `root`, so that windows and slots keep their numbers.
fn tasks<const N: usize>(
    graph: &mut Graph<N>,
    shape: Shape,
    root: State,
    path: &[State],
) -> Option<Vec<(usize, Task)>> {
    let mut tasks = Vec::new();
    let mut state = root;
    for target in path.iter().skip(1) {
        let mut best: Option<(Edge, State)> = None;
        let cost = |edge: &Edge| (edge.acts(), edge.restart);
        expand(graph, shape, &state, Allowed::ALL, &mut |_, edge, next| {
            if next.sorted(shape) == *target && best.is_none_or(|(best, _)| cost(&edge) < cost(&best)) {
                best = Some((edge, next));
            }
        });
        let (edge, next) = best?;
        let things = graph.things[edge.things];
        let load = |slot: usize| {
            Task::Load(
                slot,
                Snapshot { at: graph.stride.pos(next.slots[slot].cell), things: things.kept(graph.level) },
            )
        };
        if edge.restart {
            tasks.push((edge.window, Task::Restart));
        }
        match edge.act {
            Act::Use { switch } => tasks.push((edge.window, Task::Use(Tile::Switch(switch), things))),
            Act::Load { slot } => tasks.push((edge.window, load(slot))),
            Act::Save { slot, red_at, loaders } => {
                let red_at = red_at.map(|cell| graph.stride.pos(cell));
                tasks.push((edge.window, Task::Save { slot, things, red_at }));
                let loaders = (0..shape.windows).filter(|window| loaders.unwrap_or(0) >> window & 1 == 1);
                tasks.extend(loaders.map(|window| (window, load(slot))));
            }
        }
        state = next;
    }
    let leaver = (0..shape.windows).find(|window| graph.can_leave(state.windows[*window]));
    if leaver.is_none() && graph.can_leave(FRESH) {
        tasks.push((0, Task::Restart));
    }
    tasks.push((leaver.unwrap_or(0), Task::Leave));
    Some(tasks)
}

/// The fewest steps that carry out one window's tasks, found through the real `step`.
fn route(level: &Level, start: Window, tasks: &[Task]) -> Option<VecDeque<Move>> {
    let mut seen = Interner::default();
    seen.intern((0, start));
    let mut came_from = vec![None];
    let mut id = 0;
    while id < seen.len() {
        let (done, window) = seen[id];
        let Some(task) = tasks.get(done) else {
            let back = std::iter::successors(came_from[id as usize], |(id, _)| came_from[*id as usize]);
            let moves: Vec<Move> = back.map(|(_, mv)| mv).collect();
            return Some(moves.into_iter().rev().collect());
        };
        let facing =
            |tile| Dir::ALL.into_iter().find(|dir| level.sides[0].tiles.get(window.at.toward(*dir)) == tile);
        let mut slots = Slots::default();
        let act = match *task {
            Task::Restart => Some(Move::Restart),
            Task::Use(tile, things) => facing(tile).filter(|_| window.things == things).map(Move::Use),
            Task::Save { slot, things, red_at } => (window.things == things
                && red_at.is_none_or(|at| at == window.at))
            .then_some(Move::Save(slot)),
            Task::Load(slot, snapshot) => {
                slots[slot] = Some(snapshot);
                Some(Move::Load(slot))
            }
            Task::Leave => facing(Tile::Door).map(Move::Use),
        };
        let steps = Dir::ALL.map(|dir| (done, Move::Step(dir)));
        for (done, mv) in act.map(|act| (done + 1, act)).into_iter().chain(steps) {
            let mut next = window;
            if step(level, &mut next, &mut slots, mv).is_some() && seen.intern((done, next)).1 {
                came_from.push(Some((id, mv)));
            }
        }
        id += 1;
    }
    None
}
