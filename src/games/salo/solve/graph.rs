//! What one window can do by itself, worked out once and only as far as it is asked for.
//!
//! Timers count steps wherever they lead, so after `n` steps the things are the same in every cell that the
//! player might have reached. A *node* is such a state of the things with its set of cells. Which cell the
//! player is really in is left open until a red save needs to know, and that loses nothing: walking is free.

use std::ops::Range;

use super::cells::{Cell, Cells, Stride};
use crate::games::salo::level::{Level, Tile};
use crate::games::salo::rules::Snapshot;
use crate::games::salo::things::Things;
use crate::games::search::{Interner, Meter};

pub type NodeId = u32;
pub type ThingsId = u32;

/// The node of a window that has just been opened or restarted.
pub const FRESH: NodeId = 0;
pub const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<const N: usize> {
    pub things: ThingsId,
    pub cells: Cells<N>,
}

#[derive(Clone)]
pub struct Links {
    /// The node one step later. There is none once every timer has run out, or if the player is shut in.
    pub later: Option<NodeId>,
    /// A range of [`Graph::uses`].
    pub uses: Range<u32>,
    /// The id of the things that a save here would keep.
    pub kept: ThingsId,
    pub wins: bool,
}

/// What is known of one state of the things.
struct Facts<const N: usize> {
    open: Cells<N>,
    /// Nothing is counting, so steps change nothing.
    quiet: bool,
    all_on: bool,
    after_step: ThingsId,
    kept: ThingsId,
    /// The node of a player in each single cell. Empty until first needed.
    standing: Vec<NodeId>,
}

pub struct Graph<'a, const N: usize> {
    pub level: &'a Level,
    pub stride: Stride,
    pub meter: &'a mut Meter,
    pub things: Interner<Things>,
    pub nodes: Interner<Node<N>>,
    /// A switch, and the node after using it.
    pub uses: Vec<(u8, NodeId)>,
    facts: Vec<Facts<N>>,
    links: Vec<Option<Links>>,
    floor: Cells<N>,
    walls: Vec<Cells<N>>,
    beside_switch: Vec<Cells<N>>,
    beside_door: Cells<N>,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(level: &'a Level, meter: &'a mut Meter) -> Self {
        let stride = Stride(u16::from(level.sides[0].tiles.width()) + 1);
        let mut graph = Self {
            level,
            stride,
            meter,
            things: Interner::default(),
            nodes: Interner::default(),
            uses: Vec::new(),
            facts: Vec::new(),
            links: Vec::new(),
            floor: Cells::NONE,
            walls: vec![Cells::NONE; level.walls.len()],
            beside_switch: vec![Cells::NONE; level.switches.len()],
            beside_door: Cells::NONE,
        };
        for (at, tile) in level.sides[0].tiles.iter() {
            let cell = stride.cell(at);
            match tile {
                Tile::Rock => {}
                Tile::Floor | Tile::Paint(_) | Tile::Crate(_) => graph.floor.insert(cell),
                Tile::Wall(index) => graph.walls[usize::from(index)].insert(cell),
                Tile::Switch(index) => {
                    graph.beside_switch[usize::from(index)] = Cells::one(cell).beside(stride)
                }
                Tile::Door => graph.beside_door = Cells::one(cell).beside(stride),
            }
        }
        graph.node_of(Snapshot { at: level.sides[0].start, things: Things::new(level, 0) });
        graph
    }

    pub fn node_of(&mut self, snapshot: Snapshot) -> NodeId {
        let things = self.things_id(snapshot.things);
        self.standing(things, self.stride.cell(snapshot.at))
    }

    pub fn things_id(&mut self, things: Things) -> ThingsId {
        let (id, is_new) = self.things.intern(things);
        if is_new {
            let off = self.walls.iter().enumerate().filter(|(index, _)| !things.wall_on(*index));
            let open = off.fold(self.floor, |open, (_, cells)| open | *cells);
            let mut later = things;
            later.count_step(self.level);
            let (quiet, all_on) = (later == things, things.all_on(self.level));
            self.facts.push(Facts {
                open,
                quiet,
                all_on,
                after_step: UNKNOWN,
                kept: UNKNOWN,
                standing: Vec::new(),
            });
            // The things, and the facts about them.
            self.meter.store(8 * N + 60);
        }
        id
    }

    /// The node of a player who is known to be in `cell`.
    #[inline]
    pub fn standing(&mut self, things: ThingsId, cell: Cell) -> NodeId {
        match self.facts[things as usize].standing.get(usize::from(cell)) {
            Some(node) if *node != UNKNOWN => *node,
            _ => self.find_standing(things, cell),
        }
    }

    fn find_standing(&mut self, things: ThingsId, cell: Cell) -> NodeId {
        let node = self.node(things, Cells::one(cell));
        let facts = &mut self.facts[things as usize];
        if facts.standing.is_empty() {
            facts.standing =
                vec![UNKNOWN; usize::from(self.stride.0) * usize::from(self.level.sides[0].tiles.height())];
            self.meter.store(4 * facts.standing.len());
        }
        // Steps between open cells can be taken back while all is quiet, so they share one node.
        let shared = facts.quiet && facts.open.contains(cell);
        for cell in if shared { self.nodes[node].cells } else { Cells::one(cell) }.iter() {
            facts.standing[usize::from(cell)] = node;
        }
        node
    }

    fn node(&mut self, things: ThingsId, mut cells: Cells<N>) -> NodeId {
        let facts = &self.facts[things as usize];
        if facts.quiet {
            let mut edge = cells;
            while !edge.is_empty() {
                edge = (edge.beside(self.stride) & facts.open).without(cells);
                cells = cells | edge;
                self.meter.tried(N / 2);
            }
        }
        let (id, is_new) = self.nodes.intern(Node { things, cells });
        if is_new {
            self.links.push(None);
            // The node, its links, and its estimate in the bound.
            self.meter.store(16 * N + 40 + 8 * self.beside_switch.len());
        }
        id
    }

    #[inline]
    pub fn links(&mut self, id: NodeId) -> Links {
        self.links[id as usize].clone().unwrap_or_else(|| self.find_links(id))
    }

    fn find_links(&mut self, id: NodeId) -> Links {
        let Node { things: things_id, cells } = self.nodes[id];
        let (things, index) = (self.things[things_id], things_id as usize);
        if self.facts[index].kept == UNKNOWN {
            let mut later = things;
            later.count_step(self.level);
            self.facts[index].after_step = self.things_id(later);
            self.facts[index].kept = self.things_id(things.kept(self.level));
        }
        let Facts { open, quiet, all_on, after_step, kept, .. } = self.facts[index];
        let stepped = if quiet { Cells::NONE } else { cells.beside(self.stride) & open };
        let later = (!stepped.is_empty()).then(|| self.node(after_step, stepped));

        let first_use = self.uses.len() as u32;
        for switch in 0..self.beside_switch.len() {
            let beside = cells & self.beside_switch[switch];
            if !beside.is_empty() {
                let mut toggled = things;
                toggled.toggle(self.level, switch);
                let toggled = self.things_id(toggled);
                let node = self.node(toggled, beside);
                self.uses.push((switch as u8, node));
            }
        }
        let wins = all_on && !(cells & self.beside_door).is_empty();
        let links = Links { later, uses: first_use..self.uses.len() as u32, kept, wins };
        self.links[id as usize] = Some(links.clone());
        links
    }

    /// Whether the window can walk to the door and open it.
    pub fn can_leave(&mut self, node: NodeId) -> bool {
        let mut next = Some(node);
        // Steps never turn a switch on, so there is no point in walking further once one is off.
        while let Some(node) = next.filter(|node| self.facts[self.nodes[*node].things as usize].all_on) {
            let links = self.links(node);
            if links.wins {
                return true;
            }
            next = links.later;
        }
        false
    }
}
