//! Turns requests that leave something open into moves: the use key, which names no direction, and a click.

use super::SaloPlay;
use super::event::Event;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::rules::{self, Move};
use crate::games::salo::sight::Sight;

impl SaloPlay {
    /// Whether there is a switch or a door to use in the next cell that way.
    pub(super) fn can_use(&self, dir: Dir) -> bool {
        self.is_usable(self.pane().window.state().at.toward(dir))
    }

    /// Uses what the player faces, or else the only usable thing beside them.
    pub(super) fn use_nearest(&mut self) {
        let facing = self.pane().facing;
        let usable: Vec<Dir> = Dir::ALL.into_iter().filter(|dir| self.can_use(*dir)).collect();
        match usable[..] {
            _ if usable.contains(&facing) => self.make_move(Move::Use(facing)),
            [dir] => self.make_move(Move::Use(dir)),
            // The rules refuse this, and the refusal explains how plates and crates are worked.
            [] if self.faces_plate_or_crate() => self.make_move(Move::Use(facing)),
            [] => self.events.push(Event::NothingToUse),
            _ => self.events.push(Event::SeveralToUse),
        }
    }

    /// Uses or pushes the clicked thing if it is beside the player, and otherwise walks there.
    pub(super) fn click(&mut self, target: Pos) {
        let player = self.pane().window.state().at;
        let is_usable = self.is_usable(target);
        let sees_crate = self.pane().sight.get(target).appearance().is_some_and(|look| !look.pile.is_empty());
        let is_pushable = sees_crate && target != player;
        match player.dir_to(target) {
            Some(dir) if is_usable => self.make_move(Move::Use(dir)),
            Some(dir) if is_pushable => self.make_move(Move::Step(dir)),
            _ if is_usable || is_pushable => self.walk_near(target, 1),
            _ => self.walk_near(target, 0),
        }
    }

    /// Walks the shortest way to a cell that is `distance` from `target`, and turns to face the target.
    fn walk_near(&mut self, target: Pos, distance: u32) {
        let Some(steps) = self.find_walk(target, distance) else {
            self.events.push(Event::NoWayThere);
            return;
        };
        for dir in steps {
            self.make_move(Move::Step(dir));
        }
        let pane = &mut self.panes[self.focus];
        if let Some(dir) = pane.window.state().at.dir_to(target) {
            pane.facing = dir;
        }
    }

    fn find_walk(&self, target: Pos, distance: u32) -> Option<Vec<Dir>> {
        let level = &*self.level;
        let window = *self.pane().window.state();
        let is_seen = |cell| self.pane().sight.get(cell) != Sight::Unseen;
        let is_goal = |cell: Pos| is_seen(target) && cell.distance(target) == distance;
        // Crossing a plate or paint changes something, so the walk goes round them if it can.
        let is_harmless = |cell| {
            let tile = level.tile(window.side, cell);
            let does_nothing = level.plate_index(tile).is_none() && level.paint_color(tile).is_none();
            is_seen(cell) && (does_nothing || cell == target)
        };
        rules::shortest_walk(level, window, is_harmless, is_goal)
            .or_else(|| rules::shortest_walk(level, window, is_seen, is_goal))
    }

    fn is_usable(&self, at: Pos) -> bool {
        self.level.is_usable(self.level.tile(self.pane().window.state().side, at))
    }

    fn faces_plate_or_crate(&self) -> bool {
        let window = self.pane().window.state();
        let ahead = window.at.toward(self.pane().facing);
        self.level.plate_index(self.level.tile(window.side, ahead)).is_some()
            || !window.things.crates.pile(ahead).is_empty()
    }
}
