//! The cheapest wins as paths from the root, along which windows and slots keep their numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::astar::Wins;
use super::expand::{Act, Edge, Space};
use super::graph::Deed;
use super::state::States;
use crate::games::search::{GaveUp, Interner};

#[derive(Clone)]
pub struct Point<const N: usize> {
    pub states: States<N>,
    /// Each with the index of the point that it leads to. A point that has none is a win.
    pub edges: Vec<(Edge, usize)>,
}

/// The root is the first point. Every edge leads to a later one, and in the end to a win.
pub struct Paths<const N: usize>(pub Vec<Point<N>>);

impl<const N: usize> Paths<N> {
    /// It has the first win that was found, and others up to `width` points for each number of acts.
    pub fn new(space: &mut Space<N>, root: States<N>, wins: &Wins<N>, width: usize) -> Self {
        // A restart is no act, so the points just after one have a layer of their own.
        let mut layers: Vec<Vec<usize>> = vec![Vec::new(); 2 * wins.acts as usize];
        let mut points = vec![Point { states: root, edges: Vec::new() }];
        let mut known = FxHashMap::default();
        // The latest point of the first win's path, and how far along that it is.
        let mut first = (0, 0);
        let mut successors = Vec::new();
        layers[0].push(0);
        for layer in 0..layers.len() {
            for index in layers[layer].clone() {
                space.expand(&points[index].states, &mut successors);
                for &(edge, states) in &successors {
                    let (acts, sorted) = (layer as u32 / 2 + edge.acts(), space.sorted(states.state));
                    if !wins.all.get(&(sorted, acts)).is_some_and(|cells| cells.meets(states.cells)) {
                        continue;
                    }
                    let is_next_of_first = |(next, its_acts): &(States<N>, u32)| {
                        (next.state, *its_acts) == (sorted, acts) && states.cells.covers(next.cells)
                    };
                    let is_first =
                        index == first.0 && wins.first.get(first.1 + 1).is_some_and(is_next_of_first);
                    let later = 2 * acts as usize + usize::from(matches!(edge.act, Act::Restart));
                    let target = match known.get(&(states, later)) {
                        Some(target) => *target,
                        None if is_first || layers[later].len() < width => {
                            known.insert((states, later), points.len());
                            layers[later].push(points.len());
                            points.push(Point { states, edges: Vec::new() });
                            points.len() - 1
                        }
                        None => continue,
                    };
                    points[index].edges.push((edge, target));
                    if is_first {
                        first = (target, first.1 + 1);
                    }
                }
            }
        }
        Self::without_dead_ends(space, points, &layers.concat())
    }

    fn without_dead_ends(space: &mut Space<N>, mut points: Vec<Point<N>>, order: &[usize]) -> Self {
        let mut is_alive = vec![false; points.len()];
        for &index in order.iter().rev() {
            let is_won = space.is_won(&points[index].states.state);
            points[index].edges.retain(|(_, target)| is_alive[*target] && !is_won);
            is_alive[index] = is_won || !points[index].edges.is_empty();
        }
        let order: Vec<usize> = order.iter().copied().filter(|index| is_alive[*index]).collect();
        let mut places = vec![0; points.len()];
        order.iter().enumerate().for_each(|(place, index)| places[*index] = place);
        let renumbered = |index: &usize| Point {
            states: points[*index].states,
            edges: points[*index].edges.iter().map(|(edge, target)| (*edge, places[*target])).collect(),
        };
        Self(order.iter().map(renumbered).collect())
    }

    /// Up to `most` single paths, no two with the same uses and pushes in the same order.
    pub fn distinct(&self, space: &mut Space<N>, most: usize) -> Result<Vec<Self>, GaveUp> {
        // An order of deeds is numbered by the order before its last deed, and that deed.
        let mut orders: Interner<Option<(u32, Deed)>> = Interner::default();
        orders.intern(None);
        let (mut met, mut won_with, mut found) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
        // The path so far: each point, the order that led to it, and how many of its edges have been tried.
        let mut path = Vec::from_iter(self.0.first().map(|_| (0, 0, 0)));
        while let Some(&(index, order, tried)) = path.last().filter(|_| found.len() < most) {
            let (edges, depth) = (&self.0[index].edges, path.len() - 1);
            if edges.is_empty() && won_with.insert(order) {
                found.push(self.only(&path));
            }
            let Some(&(edge, target)) = edges.get(tried) else {
                path.pop();
                continue;
            };
            path[depth].2 += 1;
            let order =
                if let Act::Deed(deed, _) = edge.act { orders.intern(Some((order, deed))).0 } else { order };
            if met.insert((target, order)) {
                path.push((target, order, 0));
                space.graph.settings.unpaid += 32;
            }
            space.graph.check()?;
        }
        Ok(found)
    }

    fn only(&self, path: &[(usize, u32, usize)]) -> Self {
        let point = |(place, &(index, _, tried)): (usize, &(usize, u32, usize))| {
            let Point { states, edges } = &self.0[index];
            let taken = tried.checked_sub(1).map(|edge| (edges[edge].0, place + 1));
            Point { states: *states, edges: Vec::from_iter(taken) }
        };
        Self(path.iter().enumerate().map(point).collect())
    }
}
