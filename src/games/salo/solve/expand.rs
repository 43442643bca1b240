//! The moves between the states of the search.
//!
//! Any solution can be rearranged, without adding an act, into a normal form, and only that form is tried:
//!
//! - Nobody else sees a restart, a use or a push, so they wait until just before the window's next save, or the door.
//! - With one slot, a window that will load a save can do nothing that lasts in between. So loads follow their
//!   save at once, as one move, after which only the slot's cell matters.
//! - A save that nothing reads can be left out. With one slot, then, a blue save has a load, unless it fills an
//!   empty slot with its own side's start.

use rustc_hash::FxHashMap;

use super::bound::{Bound, Estimate};
use super::cells::Cells;
use super::graph::{Deed, Graph, NodeId};
use super::pruning::Pruning;
use super::settings::{KeptId, NONE};
use super::state::{Slot, State, States};
use super::walks::{Stop, Walks};
use crate::games::salo::level::{Color, MAX_SLOTS};
use crate::games::salo::moves::Position;
use crate::games::salo::rules::Window;
use crate::games::search::Interner;

#[derive(Clone, Copy)]
pub enum Act {
    Restart,
    /// With the node that it leads to.
    Deed(Deed, NodeId),
    /// With one slot, `loaders` has a bit for each window that loads it at once.
    Save {
        slot: u8,
        color: Color,
        loaders: u8,
    },
    Load {
        slot: u8,
    },
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub window: u8,
    /// The node that the window walks to first.
    pub from: NodeId,
    pub act: Act,
}

impl Edge {
    #[inline]
    pub fn acts(&self) -> u32 {
        match self.act {
            Act::Restart => 0,
            Act::Deed(..) | Act::Load { .. } => 1,
            Act::Save { loaders, .. } => 1 + loaders.count_ones(),
        }
    }
}

pub type Successors<const N: usize> = Vec<(Edge, States<N>)>;

/// All the states of a room with a number of windows.
pub struct Space<'a, const N: usize> {
    pub graph: Graph<'a, N>,
    pub walks: Walks,
    pub pruning: Pruning,
    pub windows: usize,
    bound: Bound<N>,
    cell_sets: Interner<Cells<N>>,
    /// The least that a win can cost after a load of each slot.
    after_loading: FxHashMap<Slot, u32>,
}

impl<'a, const N: usize> Space<'a, N> {
    pub fn new(graph: Graph<'a, N>, pruning: Pruning) -> Self {
        let (windows, (cell_sets, after_loading)) = (graph.settings.level.max_windows(), Default::default());
        Self {
            graph,
            walks: Walks::new(pruning),
            pruning,
            windows,
            bound: Bound::Crude(Vec::new()),
            cell_sets,
            after_loading,
        }
    }

    pub fn set_bound(&mut self, bound: Bound<N>) {
        self.bound = bound;
        self.after_loading.clear();
    }

    pub fn side(&self, window: usize) -> u8 {
        self.graph.settings.level.side_of(window).unwrap_or(0)
    }

    pub fn root(&mut self, position: &Position) -> States<N> {
        let (level, stride) = (self.graph.settings.level, self.graph.settings.stride);
        let windows = std::array::from_fn(|index| {
            let window =
                position.windows.get(index).copied().unwrap_or_else(|| Window::new(level, self.side(index)));
            let node = self.graph.node_of(&window);
            self.same(node)
        });
        let state = State { windows, slots: [Slot::UNREAD; MAX_SLOTS], busy: None };
        let mut root = States { state, cells: Cells::ALL };
        // The cell that a blue save finds in an empty slot depends on whose save it is.
        let empty = if level.has_sides() { stride.nowhere() } else { stride.cell(level.side(0).start) };
        for (slot, saved) in position.slots.iter().enumerate().take(level.slots) {
            let kept = saved.map_or(NONE, |saved| self.graph.settings.kept_id_of(saved.things));
            self.write(&mut root, slot, kept, Cells::one(saved.map_or(empty, |saved| stride.cell(saved.at))));
        }
        root
    }

    #[inline]
    pub fn cells(&self, states: &States<N>, slot: usize) -> Cells<N> {
        if self.pruning.has_one_slot { states.cells } else { self.cell_sets[states.state.slots[slot].cells] }
    }

    #[inline]
    fn write(&mut self, states: &mut States<N>, slot: usize, kept: KeptId, cells: Cells<N>) {
        if self.pruning.has_one_slot {
            (states.state.slots[slot].kept, states.cells) = (kept, cells);
        } else {
            let (id, is_new) = self.cell_sets.intern(cells);
            self.graph.settings.unpaid += usize::from(is_new) * (8 * N + 8);
            states.state.slots[slot] = Slot { kept, cells: id };
        }
    }

    #[inline]
    fn same(&mut self, node: NodeId) -> NodeId {
        self.walks.same(&mut self.graph, node)
    }

    fn fresh(&mut self, window: usize) -> NodeId {
        self.same(self.graph.fresh[usize::from(self.side(window))])
    }

    /// Slots are all alike, and windows may be, so their order is no part of a state.
    #[inline]
    pub fn sorted(&self, mut state: State) -> State {
        if self.pruning.windows_are_alike && self.windows > 1 {
            let busy = state.busy.map(|window| state.windows[usize::from(window)]);
            sort_few(&mut state.windows[..self.windows]);
            state.busy = state.windows.iter().position(|node| Some(*node) == busy).map(|window| window as u8);
        }
        if !self.pruning.has_one_slot {
            sort_few(&mut state.slots[..self.graph.settings.level.slots]);
        }
        state
    }

    #[inline]
    pub fn is_won(&mut self, state: &State) -> bool {
        state.windows[..self.windows].iter().any(|node| self.walks.can_leave(&mut self.graph, *node))
    }

    /// What a line costs that starts with a restart. It is the same in every state.
    pub fn estimate_afresh(&mut self) -> Estimate<N> {
        let mut least = Estimate::NEVER;
        for side in (0..self.graph.fresh.len()).filter(|_| self.pruning.restart_is_free) {
            let fresh = self.graph.fresh[side];
            let Estimate { acts, ready } = self.bound.at(&mut self.graph, fresh);
            least.lower_to(acts, ready);
        }
        least
    }

    /// The winning line starts `afresh`, in some window, or with a load.
    #[inline]
    pub fn estimate(&mut self, states: &States<N>, afresh: Estimate<N>) -> Estimate<N> {
        let mut least = afresh;
        for node in &states.state.windows[..self.windows] {
            let Estimate { acts, ready } = self.bound.at(&mut self.graph, *node);
            least.lower_to(acts, ready);
        }
        for slot in (0..MAX_SLOTS).filter(|slot| states.state.slots[*slot].kept != NONE) {
            least.lower_to(1 + self.estimate_loaded(states, slot), Cells::ALL);
        }
        // An empty slot may hold the very cell that is wanted.
        least.ready.insert(self.graph.settings.stride.nowhere());
        least
    }

    fn estimate_loaded(&mut self, states: &States<N>, index: usize) -> u32 {
        // A room's only slot is read at the root alone, so its cell is the same each time.
        let slot = states.state.slots[index];
        if let Some(acts) = self.after_loading.get(&slot) {
            return *acts;
        }
        let mut least = Estimate::<N>::NEVER.acts;
        for side in self.graph.settings.level.each_side() {
            let mut left = self.cells(states, index);
            while let Some((node, _)) = self.next_load(side, slot.kept, &mut left) {
                least = least.min(self.bound.at(&mut self.graph, node).acts);
            }
        }
        self.graph.settings.unpaid += 24;
        self.after_loading.insert(slot, least);
        least
    }

    /// Takes from `left` the next cells with which a load gives one node.
    #[inline]
    fn next_load(&mut self, side: u8, kept: KeptId, left: &mut Cells<N>) -> Option<(NodeId, Cells<N>)> {
        let setting = self.graph.settings.after_load(kept, side);
        let (node, cells) =
            self.graph.first_class(setting, *left & self.graph.settings.map(setting).ground)?;
        *left = left.without(cells);
        Some((self.same(node), cells))
    }

    /// Lists each move from `from`, with the states that it leads to.
    pub fn expand(&mut self, from: &States<N>, out: &mut Successors<N>) {
        out.clear();
        if let Some(window) = from.state.busy {
            return self.walk_and_act(from, window.into(), out);
        }
        let windows = &from.state.windows[..self.windows];
        for (window, &node) in windows.iter().enumerate() {
            let fresh = self.fresh(window);
            if node == fresh && self.pruning.windows_are_alike && windows[..window].contains(&fresh) {
                continue;
            }
            self.walk_and_act(from, window, out);
            if self.spares_a_fresh_window(&from.state, 1 << window) {
                continue;
            }
            self.load(from, window, out);
            if self.pruning.restart_is_free && node != fresh {
                let restarted = self.alone(from, window, fresh);
                out.push((Edge { window: window as u8, from: node, act: Act::Restart }, restarted));
            }
        }
    }

    /// Whether `losers` would give up their nodes while a fresh window, which could stand in, keeps its own.
    /// With two windows both ways are tried, since either may have fewer changes of window.
    #[inline]
    fn spares_a_fresh_window(&mut self, state: &State, losers: u8) -> bool {
        if self.windows < 3 || !self.pruning.windows_are_alike || !self.pruning.restart_is_free {
            return false;
        }
        let node = self.fresh(0);
        let fresh = (0..self.windows)
            .fold(0, |bits, window| bits | u8::from(state.windows[window] == node) << window);
        losers & !fresh != 0 && fresh & !losers != 0
    }

    /// After a window has come to `node` by a move that no other sees.
    #[inline]
    fn alone(&self, from: &States<N>, window: usize, node: NodeId) -> States<N> {
        let mut next = *from;
        next.state.windows[window] = node;
        next.state.busy = (self.windows > 1).then_some(window as u8);
        if self.pruning.has_one_slot {
            next.state.slots[0] = Slot::UNREAD;
        }
        next
    }

    fn load(&mut self, from: &States<N>, window: usize, out: &mut Successors<N>) {
        for (slot, &Slot { kept, .. }) in
            from.state.slots.iter().enumerate().filter(|(_, slot)| slot.kept != NONE)
        {
            let (before, mut left) = (from.state.windows[window], self.cells(from, slot));
            while let Some((node, cells)) = self.next_load(self.side(window), kept, &mut left) {
                if node != before {
                    let mut next = *from;
                    next.state.windows[window] = node;
                    self.write(&mut next, slot, kept, cells);
                    out.push((
                        Edge { window: window as u8, from: before, act: Act::Load { slot: slot as u8 } },
                        next,
                    ));
                }
            }
        }
    }

    fn walk_and_act(&mut self, from: &States<N>, window: usize, out: &mut Successors<N>) {
        for stop in self.walks.from(&mut self.graph, from.state.windows[window]) {
            let Stop { node, has_new_blue_save } = self.walks.stops[stop as usize];
            let edge = |act| Edge { window: window as u8, from: node, act };
            for index in self.graph.deeds_from(node) {
                let (deed, after) = self.graph.deeds[index as usize];
                let same = self.same(after);
                out.push((edge(Act::Deed(deed, after)), self.alone(from, window, same)));
            }
            for slot in 0..self.graph.settings.level.slots {
                if from.state.slots[..slot].contains(&from.state.slots[slot]) {
                    continue;
                }
                let save = |color| edge(Act::Save { slot: slot as u8, color, loaders: 0 });
                if has_new_blue_save {
                    self.save_as_blue(from, save(Color::Blue), slot, out);
                }
                self.save_as_red(from, save(Color::Red), slot, out);
            }
        }
    }

    fn save_as_blue(&mut self, from: &States<N>, edge: Edge, slot: usize, out: &mut Successors<N>) {
        let (node, stands) = (self.graph.nodes[edge.from], self.graph.save_cells(edge.from, Color::Blue));
        if stands.is_empty() {
            return;
        }
        let saver = if stands == node.cells { edge.from } else { self.graph.node(node.setting, stands) };
        let (stride, held) = (self.graph.settings.stride, self.cells(from, slot));
        let was_empty = held.contains(stride.nowhere());
        let start = self.graph.settings.level.side(self.side(edge.window.into())).start;
        let cells = if was_empty { Cells::one(stride.cell(start)) } else { held };
        let saved = self.saved(from, edge, slot, saver, cells);
        if !self.pruning.has_one_slot || was_empty {
            out.push((edge, saved));
        }
        if self.pruning.has_one_slot {
            self.add_loads(&saved, edge, u8::MAX, u8::MAX, out);
        }
    }

    fn save_as_red(&mut self, from: &States<N>, edge: Edge, slot: usize, out: &mut Successors<N>) {
        let (setting, stands) =
            (self.graph.nodes[edge.from].setting, self.graph.save_cells(edge.from, Color::Red));
        let (own, mut left) = (1 << edge.window, stands);
        while let Some((saver, cells)) = self.graph.first_class(setting, left) {
            left = left.without(cells);
            let saved = self.saved(from, edge, slot, saver, cells);
            out.push((edge, saved));
            if self.pruning.has_one_slot {
                self.add_loads(&saved, edge, !own, !own, out);
            }
        }
        if self.pruning.has_one_slot {
            // A saver who loads its own save need not be told apart by where it stood.
            let saved = self.saved(from, edge, slot, edge.from, stands);
            self.add_loads(&saved, edge, own, u8::MAX, out);
        }
    }

    #[inline]
    fn saved(
        &mut self,
        from: &States<N>,
        edge: Edge,
        slot: usize,
        saver: NodeId,
        cells: Cells<N>,
    ) -> States<N> {
        let mut next = *from;
        next.state.windows[usize::from(edge.window)] = self.same(saver);
        next.state.busy = None;
        let kept = if self.pruning.has_one_slot { NONE } else { self.graph.kept(edge.from) };
        self.write(&mut next, slot, kept, cells);
        next
    }

    /// Lists each way in which one of the windows `next`, and then any more of `allowed`, load the save of `edge`.
    fn add_loads(
        &mut self,
        saved: &States<N>,
        edge: Edge,
        next: u8,
        mut allowed: u8,
        out: &mut Successors<N>,
    ) {
        let Act::Save { slot, color, loaders } = edge.act else { return };
        let kept = self.graph.kept(edge.from);
        for window in (0..self.windows).filter(|window| next >> window & 1 == 1) {
            allowed &= !(1 << window);
            let edge = Edge { act: Act::Save { slot, color, loaders: loaders | 1 << window }, ..edge };
            let is_wasteful = self.spares_a_fresh_window(&saved.state, 1 << window);
            let mut left = saved.cells;
            while let Some((node, cells)) = self.next_load(self.side(window), kept, &mut left) {
                if node == saved.state.windows[window] && window != usize::from(edge.window) {
                    continue;
                }
                let mut loaded = States { cells, ..*saved };
                loaded.state.windows[window] = node;
                if !is_wasteful {
                    out.push((edge, loaded));
                }
                self.add_loads(&loaded, edge, allowed, allowed, out);
            }
        }
    }
}

/// For four items or fewer, this is several times as fast as the standard sort.
#[inline(always)]
fn sort_few<T: Ord>(items: &mut [T]) {
    for end in 1..items.len() {
        for index in (0..end).rev() {
            if items[index] > items[index + 1] {
                items.swap(index, index + 1);
            }
        }
    }
}
