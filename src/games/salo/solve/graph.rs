//! What one window can do by itself, worked out once and only as far as it is asked for.
//!
//! A *node* is a setting with a set of cells, in any of which the player could be. Which one it really is stays open
//! until an act needs to know, and that loses nothing: walking is free. One step takes all the cells to one new
//! setting, except on or off a plate. So a node is either a single plate, or has no plate at all.

use std::ops::Range;

use super::cells::{Cell, Cells};
use super::settings::{KeptId, NONE, SettingId, Settings};
use crate::games::grid::Dir;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{Color, Level};
use crate::games::salo::rules::Window;
use crate::games::search::{GaveUp, Interner, Meter};

pub type NodeId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<const N: usize> {
    pub setting: SettingId,
    pub cells: Cells<N>,
}

/// An act that no other window sees.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Deed {
    Use { switch: u8 },
    Push { from: Cell, dir: Dir },
}

/// Ranges of the graph's lists, which start at `NONE` until they are worked out.
#[derive(Clone)]
struct Links {
    steps: Range<u32>,
    deeds: Range<u32>,
    /// The setting's next known region, if this node is one.
    next_region: NodeId,
}

pub struct Graph<'a, const N: usize> {
    pub settings: Settings<'a, N>,
    pub meter: &'a mut Meter,
    pub nodes: Interner<Node<N>>,
    /// The node of a fresh window on each side.
    pub fresh: Vec<NodeId>,
    pub steps: Vec<NodeId>,
    pub deeds: Vec<(Deed, NodeId)>,
    links: Vec<Links>,
    /// For each setting, the first of its known regions. In a region any cell leads to any other with no change.
    regions: Vec<NodeId>,
    may_push: bool,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(level: &'a Level, bans: &[Ban], meter: &'a mut Meter) -> Self {
        let (nodes, fresh, steps, deeds, links, regions) = Default::default();
        let (settings, may_push) = (Settings::new(level, bans), !bans.contains(&Ban::Push));
        let mut graph = Self { settings, meter, nodes, fresh, steps, deeds, links, regions, may_push };
        graph.fresh = level.each_side().map(|side| graph.node_of(&Window::new(level, side))).collect();
        graph
    }

    /// Counts what has been stored against the budget.
    #[inline]
    pub fn check(&mut self) -> Result<(), GaveUp> {
        self.settings.unpaid = self.meter.store_whole(self.settings.unpaid);
        self.meter.check()
    }

    pub fn node_of(&mut self, window: &Window) -> NodeId {
        let setting = self.settings.id_of(window.side, window.things);
        self.node(setting, Cells::one(self.settings.stride.cell(window.at)))
    }

    /// The node of a player in the first of `cells`, and those of them that give the same node.
    #[inline]
    pub fn first_class(&mut self, setting: SettingId, cells: Cells<N>) -> Option<(NodeId, Cells<N>)> {
        let first = Cells::one(cells.first()?);
        let node = self.node(setting, first);
        let is_region = self.settings.facts(setting).is_quiet && self.plain(setting).meets(first);
        Some((node, if is_region { cells & self.nodes[node].cells } else { first }))
    }

    /// Where a player can walk without pressing anything.
    #[inline(always)]
    fn plain(&self, setting: SettingId) -> Cells<N> {
        self.settings.facts(setting).free.without(self.settings.map(setting).plates)
    }

    /// While all is quiet, a node takes in every cell that can be walked to with no change.
    pub fn node(&mut self, setting: SettingId, cells: Cells<N>) -> NodeId {
        if !self.settings.facts(setting).is_quiet || self.settings.map(setting).plates.meets(cells) {
            return self.intern(Node { setting, cells });
        }
        if self.regions.len() <= setting as usize {
            self.regions.resize(setting as usize + 1, NONE);
        }
        let mut region = self.regions[setting as usize];
        while region != NONE {
            if self.nodes[region].cells.covers(cells) {
                return region;
            }
            region = self.links[region as usize].next_region;
        }
        let (plain, mut reached, mut edge) = (self.plain(setting), cells, cells);
        while !edge.is_empty() {
            edge = (edge.beside(self.settings.stride) & plain).without(reached);
            reached = reached | edge;
            self.meter.tried(N / 4);
        }
        let node = self.intern(Node { setting, cells: reached });
        if cells.first().map(Cells::one) == Some(cells) && plain.meets(cells) {
            self.links[node as usize].next_region =
                std::mem::replace(&mut self.regions[setting as usize], node);
        }
        node
    }

    fn intern(&mut self, node: Node<N>) -> NodeId {
        let (id, is_new) = self.nodes.intern(node);
        if is_new {
            self.links.push(Links { steps: NONE..NONE, deeds: NONE..NONE, next_region: NONE });
            // The node, its links, its walks, and its estimate in the bound.
            self.settings.unpaid += 16 * N + 64;
        }
        id
    }

    /// The nodes one step on, as a range of `steps`.
    #[inline]
    pub fn steps_from(&mut self, id: NodeId) -> Range<u32> {
        if self.links[id as usize].steps.start == NONE {
            self.links[id as usize].steps = self.find_steps(id);
        }
        self.links[id as usize].steps.clone()
    }

    fn find_steps(&mut self, id: NodeId) -> Range<u32> {
        let (Node { setting, cells }, first) = (self.nodes[id], self.steps.len() as u32);
        let (facts, plates) = (self.settings.facts(setting), self.settings.map(setting).plates);
        let (targets, left) = (cells.beside(self.settings.stride) & facts.free, (cells & plates).first());
        let off_plates = targets.without(plates);
        let is_taken_in = facts.is_quiet && left.is_none();
        if !off_plates.is_empty() && !is_taken_in {
            let after = self.settings.after_step(setting, left, None);
            let node = self.node(after, off_plates);
            self.steps.push(node);
        }
        for plate in (targets & plates).iter() {
            let after = self.settings.after_step(setting, left, Some(plate));
            let node = self.node(after, Cells::one(plate));
            self.steps.push(node);
        }
        first..self.steps.len() as u32
    }

    /// The uses and pushes that can be made without a step first, as a range of `deeds`.
    #[inline]
    pub fn deeds_from(&mut self, id: NodeId) -> Range<u32> {
        if self.links[id as usize].deeds.start == NONE {
            self.links[id as usize].deeds = self.find_deeds(id);
        }
        self.links[id as usize].deeds.clone()
    }

    fn find_deeds(&mut self, id: NodeId) -> Range<u32> {
        let (Node { setting, cells }, first) = (self.nodes[id], self.deeds.len() as u32);
        for index in 0..self.settings.map(setting).switches.len() {
            let (switch, beside) = self.settings.map(setting).switches[index];
            if cells.meets(beside) {
                let after = self.settings.after_use(setting, switch);
                let node = self.node(after, cells & beside);
                self.deeds.push((Deed::Use { switch }, node));
            }
        }
        let piles = if self.may_push { self.settings.crate_cells(setting) } else { Cells::NONE };
        for pile in piles.iter() {
            for dir in Dir::ALL {
                let from = self.settings.stride.toward(pile, dir.opposite());
                let Some(from) = from.filter(|from| cells.contains(*from)) else { continue };
                if let Some((after, cell)) = self.settings.after_push(setting, from, dir) {
                    let node = self.node(after, Cells::one(cell));
                    self.deeds.push((Deed::Push { from, dir }, node));
                }
            }
        }
        let deeds = first..self.deeds.len() as u32;
        self.settings.unpaid += 12 * deeds.len();
        deeds
    }

    /// Whether the door can be opened without a step first.
    #[inline]
    pub fn wins(&self, id: NodeId) -> bool {
        let Node { setting, cells } = self.nodes[id];
        self.settings.facts(setting).all_on && cells.meets(self.settings.map(setting).beside_door)
    }

    #[inline]
    pub fn kept(&mut self, id: NodeId) -> KeptId {
        self.settings.kept(self.nodes[id].setting)
    }

    /// The node's cells in which the player can save as `color`.
    #[inline]
    pub fn save_cells(&self, id: NodeId, color: Color) -> Cells<N> {
        let Node { setting, cells } = self.nodes[id];
        cells & self.settings.map(setting).saves(color)
    }
}
