//! The states of the search, and the moves between them.
//!
//! Any solution can be rearranged, without adding an act, into a normal form, and only that form is tried:
//!
//! - Color is left out. Changing it is free, and only a save looks at it.
//! - Restarting is free too, so any window may act as a fresh one.
//! - Nobody else sees a use, so a window's uses wait until just before its next save, or the door.
//! - With one slot, a window that will load a save can do nothing that lasts in between. So loads follow their
//!   save at once, as one move, after which only the slot's cell matters.
//! - A save that nothing reads can be left out. With one slot, then, a blue save always has a load, and a red
//!   save without one is followed by a blue save.

use super::cells::Cell;
use super::graph::{FRESH, Graph, NodeId, ThingsId, UNKNOWN};
use crate::games::salo::level::{MAX_SLOTS, MAX_WINDOWS};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// What a load would give, or `UNKNOWN` if the slot is empty or nobody will load it.
    pub kept: ThingsId,
    pub cell: Cell,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State {
    pub windows: [NodeId; MAX_WINDOWS],
    pub slots: [Slot; MAX_SLOTS],
}

impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        hasher.write_u64(pair(self.windows[0], self.windows[1]));
        hasher.write_u64(pair(self.windows[2], self.windows[3]));
        self.slots.iter().for_each(|slot| hasher.write_u64(pair(slot.kept, slot.cell.into())));
    }
}

/// How many windows and slots a search has.
#[derive(Clone, Copy)]
pub struct Shape {
    pub windows: usize,
    pub slots: usize,
}

impl State {
    /// Windows are all alike, and so are slots, so their order is no part of a state.
    #[inline]
    pub fn sorted(mut self, shape: Shape) -> Self {
        self.windows[..shape.windows].sort_unstable();
        self.slots[..shape.slots].sort_unstable();
        self
    }
}

/// Which moves the normal form allows next. It is no part of the state: a best solution reaches each of its
/// states in the fewest acts, so it is enough to allow what any equally cheap way there allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Allowed(u8);

impl Allowed {
    pub const ALL: Self = Self(u8::MAX);
    /// Below this, one bit for each window that may go on from where it is.
    const NEW_TURN: u8 = 1 << MAX_WINDOWS;
    const RED_SAVE: u8 = Self::NEW_TURN << 1;

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    /// What is allowed once `edge` has led to `next`, which is then stored as `sorted`.
    #[inline]
    pub fn after(self, edge: &Edge, next: &State, sorted: &State) -> Self {
        match edge.act {
            Act::Use { .. } => {
                let node = next.windows[edge.window];
                let window = sorted.windows.iter().position(|other| *other == node).unwrap_or(0);
                Self(self.0 & Self::RED_SAVE | 1 << window)
            }
            Act::Save { loaders: Some(0), .. } => Self(!Self::RED_SAVE),
            Act::Save { .. } | Act::Load { .. } => Self::ALL,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Act {
    Use {
        switch: u8,
    },
    /// A red save names its cell. With one slot, `loaders` has a bit for each window that loads it at once.
    Save {
        slot: usize,
        red_at: Option<Cell>,
        loaders: Option<u8>,
    },
    Load {
        slot: usize,
    },
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub window: usize,
    pub restart: bool,
    /// The state of the window's things when it acts.
    pub things: ThingsId,
    pub act: Act,
}

impl Edge {
    pub fn acts(&self) -> u32 {
        if let Act::Save { loaders: Some(loaders), .. } = self.act { 1 + loaders.count_ones() } else { 1 }
    }
}

/// Calls `visit` with each move from `state`, and the state that it leads to.
pub fn expand<const N: usize>(
    graph: &mut Graph<N>,
    shape: Shape,
    state: &State,
    allowed: Allowed,
    visit: &mut impl FnMut(&mut Graph<N>, Edge, State),
) {
    let windows = &state.windows[..shape.windows];
    // A fresh window has nothing to lose, so while there is one, no other need restart or load.
    let has_fresh = windows.contains(&FRESH);
    let mut from = Expansion { graph, shape, state, allowed, visit };
    for (window, &node) in windows.iter().enumerate() {
        if windows[..window].contains(&node) {
            continue;
        }
        if allowed.has(1 << window) {
            from.walk_and_act(window, node, false);
        }
        if allowed.has(Allowed::NEW_TURN) && (node == FRESH || !has_fresh) {
            from.load(window);
            if node != FRESH {
                from.walk_and_act(window, FRESH, true);
            }
        }
    }
}

struct Expansion<'a, 'g, const N: usize, V> {
    graph: &'a mut Graph<'g, N>,
    shape: Shape,
    state: &'a State,
    allowed: Allowed,
    visit: &'a mut V,
}

impl<const N: usize, V: FnMut(&mut Graph<N>, Edge, State)> Expansion<'_, '_, N, V> {
    fn load(&mut self, window: usize) {
        for (index, slot) in self.state.slots.iter().enumerate().filter(|(_, slot)| slot.kept != UNKNOWN) {
            let mut next = *self.state;
            next.windows[window] = self.graph.standing(slot.kept, slot.cell);
            let edge = Edge { window, restart: false, things: slot.kept, act: Act::Load { slot: index } };
            (self.visit)(self.graph, edge, next);
        }
    }

    fn walk_and_act(&mut self, window: usize, first: NodeId, restart: bool) {
        let mut next = Some(first);
        let mut kept_before = UNKNOWN;
        while let Some(node) = next {
            let links = self.graph.links(node);
            let things = self.graph.nodes[node].things;
            let edge = |act| Edge { window, restart, things, act };
            for index in links.uses {
                let (switch, used) = self.graph.uses[index as usize];
                let mut after = *self.state;
                after.windows[window] = used;
                if self.shape.slots == 1 {
                    after.slots[0].kept = UNKNOWN;
                }
                (self.visit)(self.graph, edge(Act::Use { switch }), after);
            }
            for slot in 0..self.shape.slots {
                if self.state.slots[..slot].contains(&self.state.slots[slot]) {
                    continue;
                }
                let save = |red_at| edge(Act::Save { slot, red_at, loaders: None });
                // Saving the same things a step sooner leaves the window free to take that step afterwards.
                if links.kept != kept_before {
                    self.save(save(None), node, Slot { kept: links.kept, cell: self.state.slots[slot].cell });
                }
                if self.allowed.has(Allowed::RED_SAVE) {
                    for cell in self.graph.nodes[node].cells.iter() {
                        let saver = self.graph.standing(things, cell);
                        self.save(save(Some(cell)), saver, Slot { kept: links.kept, cell });
                    }
                }
            }
            (next, kept_before) = (links.later, links.kept);
        }
    }

    #[inline]
    fn save(&mut self, edge: Edge, saver: NodeId, written: Slot) {
        let Act::Save { slot, red_at, .. } = edge.act else { return };
        let mut saved = *self.state;
        saved.windows[edge.window] = saver;
        if self.shape.slots > 1 {
            saved.slots[slot] = written;
            return (self.visit)(self.graph, edge, saved);
        }
        saved.slots[0] = Slot { kept: UNKNOWN, ..written };
        let loaded = self.graph.standing(written.kept, written.cell);
        let those_at =
            |node| (0..self.shape.windows).fold(0, |bits, i| bits | u8::from(saved.windows[i] == node) << i);
        let (fresh, unchanged) = (those_at(FRESH), those_at(loaded));
        let moves_the_cell = written.cell != self.state.slots[0].cell;
        // A load that gives a fresh window does no more than a free restart.
        let choices = if loaded == FRESH { 1 } else { 1 << self.shape.windows };
        for loaders in u8::from(!moves_the_cell)..choices {
            let spares_a_fresh_window = loaders & !fresh != 0 && fresh & !loaders != 0;
            if spares_a_fresh_window || loaders & unchanged != 0 {
                continue;
            }
            let mut next = saved;
            for window in (0..self.shape.windows).filter(|window| loaders >> window & 1 == 1) {
                next.windows[window] = loaded;
            }
            (self.visit)(
                self.graph,
                Edge { act: Act::Save { slot, red_at, loaders: Some(loaders) }, ..edge },
                next,
            );
        }
    }
}
