//! How many steps it is from anywhere that a window can walk to.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cells::Cell;
use super::graph::{Graph, NodeId};
use super::settings::SettingId;
use crate::games::grid::Dir;

/// More steps than any walk has. A few of these can be added up.
pub const FAR: u32 = u32::MAX / 16;

/// A player in one cell of a setting.
pub type Stance = (SettingId, Cell);

/// Every stance that can be walked to from a node.
pub struct Area {
    numbers: FxHashMap<Stance, usize>,
    /// For each stance, the steps that lead into it.
    steps_into: Vec<SmallVec<[(u32, Dir); 4]>>,
}

impl Area {
    pub fn of<const N: usize>(graph: &mut Graph<N>, node: NodeId) -> Self {
        let (node, settings) = (graph.nodes[node], &mut graph.settings);
        let mut stances: Vec<Stance> = node.cells.iter().map(|cell| (node.setting, cell)).collect();
        let numbers = stances.iter().copied().zip(0..).collect();
        let mut area = Self { numbers, steps_into: vec![SmallVec::new(); stances.len()] };
        let mut next = 0;
        while let Some(&(setting, cell)) = stances.get(next) {
            for dir in Dir::ALL {
                let target = settings.stride.toward(cell, dir);
                let Some(target) = target.filter(|cell| settings.facts(setting).free.contains(*cell)) else {
                    continue;
                };
                let stance = (settings.after_step(setting, Some(cell), Some(target)), target);
                let number = *area.numbers.entry(stance).or_insert(stances.len());
                if number == stances.len() {
                    stances.push(stance);
                    area.steps_into.push(SmallVec::new());
                }
                area.steps_into[number].push((next as u32, dir));
            }
            next += 1;
        }
        area
    }
}

/// For each stance of an area, the cost of the cheapest goal with the walk to it, and that walk's first step.
pub struct Distances {
    area: Rc<Area>,
    ways: Vec<(u32, Option<Dir>)>,
    pub least: u32,
}

impl Distances {
    pub fn to(area: Rc<Area>, goals: impl Iterator<Item = (Stance, u32)>) -> Self {
        let (mut ways, mut waiting, mut least) =
            (vec![(FAR, None); area.steps_into.len()], VecDeque::new(), FAR);
        for (stance, cost) in goals.filter(|(_, cost)| *cost < FAR) {
            if let Some(&number) = area.numbers.get(&stance) {
                (ways[number].0, least) = (cost, least.min(cost));
                waiting.push_back(number);
            }
        }
        while let Some(number) = waiting.pop_front() {
            let cost = ways[number].0 + 1;
            for &(from, dir) in &area.steps_into[number] {
                if cost < ways[from as usize].0 {
                    ways[from as usize] = (cost, Some(dir));
                    waiting.push_back(from as usize);
                }
            }
        }
        Self { area, ways, least }
    }

    /// The cost, and the first step unless it is best to stay.
    pub fn from(&self, stance: Stance) -> (u32, Option<Dir>) {
        self.area.numbers.get(&stance).map_or((FAR, None), |number| self.ways[*number])
    }
}
