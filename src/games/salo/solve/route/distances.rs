//! Shortest walks, step by step.
//!
//! A step can change the board, so these walks go between placements (a board and a cell), and not between cells.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::games::grid::Dir;
use crate::games::salo::solve::window::{NodeId, Placement, WindowGraph};

/// More steps than any walk has. It is low enough that several can be added up without overflow.
pub const UNREACHABLE: u32 = u32::MAX / 16;

/// Every placement that can be walked to from one node, and the steps between them.
pub struct StepGraph {
    indexes: FxHashMap<Placement, usize>,
    /// For each placement, the steps that lead into it: the index of the placement before, and the direction.
    steps_into: Vec<SmallVec<[(u32, Dir); 4]>>,
}

impl StepGraph {
    /// Searches breadth first from all the cells of `node`.
    pub fn new<const N: usize>(graph: &mut WindowGraph<N>, node: NodeId) -> Self {
        let start = graph.nodes[node];
        let mut placements: Vec<_> =
            start.cells.iter().map(|cell| Placement { board: start.board, cell }).collect();
        let mut indexes: FxHashMap<Placement, usize> = placements.iter().copied().zip(0..).collect();
        let mut steps_into = vec![SmallVec::new(); placements.len()];

        let mut source = 0;
        while let Some(&from) = placements.get(source) {
            for dir in Dir::ALL {
                let Some(to) = graph.boards.step_from(from, dir) else { continue };
                let target = *indexes.entry(to).or_insert(placements.len());
                if target == placements.len() {
                    placements.push(to);
                    steps_into.push(SmallVec::new());
                }
                steps_into[target].push((source as u32, dir));
            }
            source += 1;
        }
        Self { indexes, steps_into }
    }
}

/// A place where a walk may end.
pub struct Goal {
    pub placement: Placement,
    /// The steps that will be needed later on if the walk ends here.
    pub later_steps: u32,
}

/// The best walk to a goal, from each placement of a [`StepGraph`].
pub struct DistanceMap {
    graph: Rc<StepGraph>,
    /// Indexed like the graph's placements.
    walks: Vec<Walk>,
    /// The fewest steps from any placement, which is the least `later_steps` of any goal.
    pub min_steps: u32,
}

#[derive(Clone, Copy)]
struct Walk {
    /// The length of the walk, plus the `later_steps` of its goal.
    steps: u32,
    /// `None` if the walk ends here.
    first_step: Option<Dir>,
}

impl DistanceMap {
    /// Searches backwards from `goals`.
    pub fn new(graph: Rc<StepGraph>, goals: &[Goal]) -> Self {
        let mut walks = vec![Walk { steps: UNREACHABLE, first_step: None }; graph.steps_into.len()];
        let mut min_steps = UNREACHABLE;
        let mut queue = VecDeque::new();
        for goal in goals.iter().filter(|goal| goal.later_steps < UNREACHABLE) {
            if let Some(&index) = graph.indexes.get(&goal.placement) {
                walks[index].steps = goal.later_steps;
                min_steps = min_steps.min(goal.later_steps);
                queue.push_back(index);
            }
        }

        // The goals start at different costs, so a placement may be improved, and queued, more than once.
        while let Some(index) = queue.pop_front() {
            let steps = walks[index].steps + 1;
            for &(source, dir) in &graph.steps_into[index] {
                if steps < walks[source as usize].steps {
                    walks[source as usize] = Walk { steps, first_step: Some(dir) };
                    queue.push_back(source as usize);
                }
            }
        }
        Self { graph, walks, min_steps }
    }

    /// Returns the length of the best walk from `start`, plus the `later_steps` of its goal, or `UNREACHABLE`.
    pub fn steps_from(&self, start: Placement) -> u32 {
        self.graph.indexes.get(&start).map_or(UNREACHABLE, |index| self.walks[*index].steps)
    }

    /// Returns the first step of the best walk from `start`, or `None` if it is best to stay or there is no walk.
    pub fn first_step_from(&self, start: Placement) -> Option<Dir> {
        let index = *self.graph.indexes.get(&start)?;
        self.walks[index].first_step
    }
}
