//! Lists the edges that lead out of a state.
//!
//! The windows' moves can be interleaved in a great many ways, most of which come to the same thing. Any solution
//! can be rearranged into the following normal form without adding an act, so only that form is tried:
//!
//! 1. No other window can see a restart, a use or a push, so these can be put off until just before the window's
//!    next save, or the door. Once a window has made one, it is the *active window*, and moves alone until it saves.
//! 2. With one slot, nothing that a window does between a save and its own load of that save can last: the load
//!    overwrites the window, and another save would overwrite the slot. So the loads follow the save at once, in the
//!    same edge. After that only the slot's cell matters, for a later blue save to reuse.
//! 3. A save that has no effect on anything later can be left out. A blue save does not change the slot's cell, so
//!    with one slot it must be loaded. The exception is a blue save into an empty slot in a room with sides, which
//!    decides whose start cell the slot holds.

use super::StateSpace;
use super::state::{Slot, State, StateSet};
use crate::games::salo::level::Color;
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::bitboard::CellSet;
use crate::games::salo::solve::window::{LocalAct, NodeId, WalkEnd};

/// A set of windows, with one bit for each.
type WindowMask = u8;

const ALL_WINDOWS: WindowMask = u8::MAX;

/// Edges, each with the states that it leads to.
type Successors<const N: usize> = Vec<(Edge, StateSet<N>)>;

/// An edge of the search: one window walks somewhere, and does something there.
#[derive(Clone, Copy)]
pub struct Edge {
    pub window: u8,
    /// The node that the window walks to first. Before a restart or a load it stays where it is.
    pub node: NodeId,
    pub kind: EdgeKind,
}

/// What the window of an edge does.
#[derive(Clone, Copy)]
pub enum EdgeKind {
    Restart,
    /// A use or a push, which leaves the window in the node `target`.
    Local {
        act: LocalAct,
        target: NodeId,
    },
    /// A save, which each of `loaders` loads at once. With several slots, `loaders` is always empty.
    Save {
        slot: u8,
        color: Color,
        loaders: WindowMask,
    },
    /// A load on its own. With one slot, this only ever loads what the slot held at the root.
    Load {
        slot: u8,
    },
}

impl Edge {
    /// Returns the cost of the edge.
    #[inline]
    pub fn acts(&self) -> u32 {
        match self.kind {
            EdgeKind::Restart => 0,
            EdgeKind::Local { .. } | EdgeKind::Load { .. } => 1,
            EdgeKind::Save { loaders, .. } => 1 + loaders.count_ones(),
        }
    }
}

impl<const N: usize> StateSpace<'_, N> {
    /// Replaces the contents of `out` with every edge that leads out of `from`.
    pub fn expand(&mut self, from: &StateSet<N>, out: &mut Successors<N>) {
        out.clear();
        if let Some(window) = from.state.active_window {
            self.add_local_acts_and_saves(from, window.into(), out);
            return;
        }

        let nodes = &from.state.windows[..self.window_count];
        for (window, &node) in nodes.iter().enumerate() {
            // Whatever a second fresh window could do, the first can do in its place.
            let fresh = self.fresh_node(window);
            if node == fresh && self.pruning.windows_are_interchangeable && nodes[..window].contains(&fresh) {
                continue;
            }

            self.add_local_acts_and_saves(from, window, out);
            if self.fresh_window_can_substitute(&from.state, window) {
                continue;
            }
            self.add_loads(from, window, out);
            if self.pruning.can_restart && node != fresh {
                let edge = Edge { window: window as u8, node, kind: EdgeKind::Restart };
                out.push((edge, self.after_local_move(from, window, fresh)));
            }
        }
    }

    /// Returns whether it would be wasteful for `window` to load or restart, because a fresh window could instead.
    ///
    /// Either move throws away the window's node. If the fresh window makes it, that node survives, and `window` can
    /// still become the fresh one at any time by restarting. So no solution is lost.
    ///
    /// This shortcut is not taken with two windows, where it could drop the route with the fewest changes of window.
    #[inline]
    fn fresh_window_can_substitute(&mut self, state: &State, window: usize) -> bool {
        if self.window_count < 3 || !self.pruning.windows_are_interchangeable || !self.pruning.can_restart {
            return false;
        }
        let fresh = self.fresh_node(0);
        state.windows[window] != fresh && state.windows[..self.window_count].contains(&fresh)
    }

    /// Adds an edge for each way in which `window` can load a slot.
    fn add_loads(&mut self, from: &StateSet<N>, window: usize, out: &mut Successors<N>) {
        let current = from.state.windows[window];
        for (slot, contents) in from.state.slots.iter().enumerate() {
            if !contents.is_loadable() {
                continue;
            }
            let edge =
                Edge { window: window as u8, node: current, kind: EdgeKind::Load { slot: slot as u8 } };
            let mut remaining = self.slot_cells(from, slot);
            while let Some((node, cells)) =
                self.next_load(self.side_of(window), contents.saved_board, &mut remaining)
            {
                // A load that leaves the window as it was is a wasted act.
                if node == current {
                    continue;
                }
                let mut next = *from;
                next.state.windows[window] = node;
                self.write_slot(&mut next, slot, contents.saved_board, cells);
                out.push((edge, next));
            }
        }
    }

    /// Adds an edge for each use, push and save that `window` can make, anywhere that it can walk to.
    fn add_local_acts_and_saves(&mut self, from: &StateSet<N>, window: usize, out: &mut Successors<N>) {
        for end_index in self.walks.end_indexes(&mut self.graph, from.state.windows[window]) {
            let WalkEnd { node, needs_blue_save } = self.walks.ends[end_index as usize];
            let edge = |kind| Edge { window: window as u8, node, kind };

            for index in self.graph.local_act_indexes(node) {
                let (act, target) = self.graph.local_acts[index];
                let canonical = self.canonical_node(target);
                out.push((
                    edge(EdgeKind::Local { act, target }),
                    self.after_local_move(from, window, canonical),
                ));
            }

            for slot in 0..self.graph.level().slots {
                // Slots are interchangeable, so of those with equal contents only the first need be overwritten.
                if from.state.slots[..slot].contains(&from.state.slots[slot]) {
                    continue;
                }
                let save = |color| edge(EdgeKind::Save { slot: slot as u8, color, loaders: 0 });
                if needs_blue_save && !self.pruning.is_blue_room {
                    self.add_blue_saves(from, save(Color::Blue), slot, out);
                }
                self.add_red_saves(from, save(Color::Red), slot, out);
            }
        }
    }

    /// Adds the edges for a blue save, which leaves the slot's cell as it is.
    fn add_blue_saves(&mut self, from: &StateSet<N>, save: Edge, slot: usize, out: &mut Successors<N>) {
        let saver_cells = self.graph.save_cells(save.node, Color::Blue);
        if saver_cells.is_empty() {
            return;
        }
        // Red paint may rule out some of the node's cells, and the saver is then known not to be in those.
        let node = self.graph.nodes[save.node];
        let saver_node =
            if saver_cells == node.cells { save.node } else { self.graph.node_for(node.board, saver_cells) };

        let stride = self.graph.boards.stride;
        let mut slot_cells = self.slot_cells(from, slot);
        let was_marked_empty = slot_cells.contains(stride.spare_cell());
        if was_marked_empty {
            let start = self.graph.level().side(self.side_of(save.window.into())).start;
            slot_cells = CellSet::single(stride.cell(start));
        }

        let saved = self.after_save(from, save, slot, saver_node, slot_cells);
        // Rule 3 of the normal form says when a blue save is of use without a load.
        if !self.pruning.has_one_slot || was_marked_empty {
            out.push((save, saved));
        }
        if self.pruning.has_one_slot {
            self.add_immediate_loads(&saved, save, ALL_WINDOWS, ALL_WINDOWS, out);
        }
    }

    /// Adds the edges for a red save, which writes the saver's cell.
    fn add_red_saves(&mut self, from: &StateSet<N>, save: Edge, slot: usize, out: &mut Successors<N>) {
        let board = self.graph.nodes[save.node].board;
        let saver_cells = self.graph.save_cells(save.node, Color::Red);
        let saver: WindowMask = 1 << save.window;

        // The saver stays in the cell that it wrote, so cells that leave it in different nodes are different edges.
        // In a blue room none of these is needed.
        let mut remaining = if self.pruning.is_blue_room { CellSet::EMPTY } else { saver_cells };
        while let Some((saver_node, cells)) = self.graph.pop_cell_group(board, &mut remaining) {
            let saved = self.after_save(from, save, slot, saver_node, cells);
            out.push((save, saved));
            if self.pruning.has_one_slot {
                self.add_immediate_loads(&saved, save, !saver, !saver, out);
            }
        }

        // If the saver loads its own save, its node is overwritten, so its cells need not be split up first.
        if self.pruning.has_one_slot {
            let saved = self.after_save(from, save, slot, save.node, saver_cells);
            self.add_immediate_loads(&saved, save, saver, ALL_WINDOWS, out);
        }
    }

    /// Adds an edge for each way in which windows can load `save` straight after it, in a room with one slot.
    ///
    /// The next loader is one of `next_loaders`, and any number of `later_loaders` may follow it. `from` is the
    /// result of the save, and of the loads that `save` has so far.
    fn add_immediate_loads(
        &mut self,
        from: &StateSet<N>,
        save: Edge,
        next_loaders: WindowMask,
        mut later_loaders: WindowMask,
        out: &mut Successors<N>,
    ) {
        let EdgeKind::Save { slot, color, loaders } = save.kind else { return };
        let saved_board = self.graph.saved_board(save.node);
        for window in 0..self.window_count {
            let bit = 1 << window;
            if next_loaders & bit == 0 {
                continue;
            }
            // The order of the loads makes no difference, so each set of loaders is listed in one order only.
            later_loaders &= !bit;
            let edge = Edge { kind: EdgeKind::Save { slot, color, loaders: loaders | bit }, ..save };
            let is_wasteful = self.fresh_window_can_substitute(&from.state, window);

            let mut remaining = from.cells;
            while let Some((node, cells)) = self.next_load(self.side_of(window), saved_board, &mut remaining)
            {
                // A load that leaves a window as it was is a wasted act. That cannot be judged for the saver,
                // whose node may not have been narrowed to the cells that it wrote.
                if node == from.state.windows[window] && window != usize::from(save.window) {
                    continue;
                }
                let mut loaded = StateSet { cells, ..*from };
                loaded.state.windows[window] = node;
                if !is_wasteful {
                    out.push((edge, loaded));
                }
                // Recurse even after a wasteful load. If the fresh window loads too, it cannot substitute for this one.
                self.add_immediate_loads(&loaded, edge, later_loaders, later_loaders, out);
            }
        }
    }

    /// Returns the states after a restart, use or push has put `window` in `node`.
    #[inline]
    fn after_local_move(&self, from: &StateSet<N>, window: usize, node: NodeId) -> StateSet<N> {
        let mut next = *from;
        next.state.windows[window] = node;
        next.state.active_window = (self.window_count > 1).then_some(window as u8);
        if self.pruning.has_one_slot {
            // In the normal form, nobody loads the slot again before this window overwrites it.
            next.state.slots[0] = Slot::BLANK;
        }
        if self.pruning.is_blue_room {
            // No blue save will reuse the slot's cell, so states that differ only in that can be merged.
            next.cells = CellSet::ALL;
        }
        next
    }

    /// Returns the states after `save`, which leaves its window in `saver_node` and `cells` in the slot.
    #[inline]
    fn after_save(
        &mut self,
        from: &StateSet<N>,
        save: Edge,
        slot: usize,
        saver_node: NodeId,
        cells: CellSet<N>,
    ) -> StateSet<N> {
        let mut next = *from;
        next.state.windows[usize::from(save.window)] = self.canonical_node(saver_node);
        next.state.active_window = None;
        // With one slot, all the loads are part of this edge. Forgetting the board lets more states be merged.
        let saved_board = if self.pruning.has_one_slot { NO_ID } else { self.graph.saved_board(save.node) };
        self.write_slot(&mut next, slot, saved_board, cells);
        next
    }
}
