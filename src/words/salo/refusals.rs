//! Explains why the rules refuse a move, and what the player can do instead.

use super::room::{Narrator, pile_name, slot_name};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::games::salo::rules::{Move, Slots};
use crate::settings::action::Action;
use crate::text::{capitalize, join_list};
use crate::words::voice::Voice;

impl Narrator<'_> {
    /// Explains why `mv` cannot be made in the narrator's window. The rules must already have refused it.
    pub fn explain_refusal(&self, mv: Move, slots: &Slots, voice: &Voice) -> String {
        match mv {
            Move::Step(dir) => self.explain_refused_step(dir, voice),
            Move::Use(dir) => self.explain_refused_use(self.window.at.toward(dir)),
            Move::ToggleColor => {
                let color = self.window.color.name();
                format!("You are on {color} paint, so you stay {color}. Step off it to change color.")
            }
            Move::Load(slot) => match slots.get(slot) {
                Some(Some(saved)) => format!("Not loaded: {}.", self.explain_blocked_load(saved.at)),
                _ => {
                    let slot = capitalize(&slot_name(self.level, slot));
                    format!("{slot} is empty. To save, {}.", voice.press(Action::Save))
                }
            },
            Move::Save(_) | Move::Restart => "That cannot be done here.".to_owned(),
        }
    }

    /// Returns a clause that names the obstacle in `saved_cell`. A cell that was saved on one side of the room can be
    /// solid on the player's side, and so can one from another room.
    pub(super) fn explain_blocked_load(&self, saved_cell: Pos) -> String {
        if !self.level.contains(saved_cell) {
            return format!("the saved cell, ({}, {}), is outside this room", saved_cell.x, saved_cell.y);
        }
        let place = if self.level.has_several_sides() { "on this side" } else { "in this room" };
        let obstacle = self.level.name_of(self.tile(saved_cell));
        let offset = saved_cell.describe_offset_from(self.window.at);
        format!("{place}, {obstacle} stands in the saved cell, {offset} from you")
    }

    fn explain_refused_step(&self, dir: Dir, voice: &Voice) -> String {
        let things = &self.window.things;
        let target = self.window.at.toward(dir);
        // A step into an open cell is refused only if the cell has a crate that cannot be pushed.
        if things.is_open(self.level, self.window.side, target) {
            return self.explain_stuck_crate(target.toward(dir));
        }

        let tile = self.tile(target);
        let thing = capitalize(&self.describe_thing(tile, things.state_of(tile)));
        match tile {
            Tile::Door if things.are_all_switches_on(self.level) => {
                format!("The door is ready. To open it, {}.", voice.press(Action::Use))
            }
            Tile::Door => self.explain_shut_door(),
            Tile::Switch(_) => format!("{thing}. To use it, {}.", voice.press(Action::Use)),
            Tile::Wall(_) => format!("{thing}. It {}.", self.describe_behavior(tile)),
            // Of these, only rock is ever solid.
            Tile::Rock | Tile::Floor | Tile::Paint(_) | Tile::Crate(_) => "Rock is in the way.".to_owned(),
        }
    }

    fn explain_stuck_crate(&self, behind_crate: Pos) -> String {
        let pile = self.window.things.crates.pile(behind_crate);
        let obstacle = if pile.is_empty() {
            self.level.name_of(self.tile(behind_crate))
        } else {
            pile_name(pile).to_owned()
        };
        format!("The crate will not move, with {obstacle} behind it.")
    }

    fn explain_refused_use(&self, target: Pos) -> String {
        let has_crate = !self.window.things.crates.pile(target).is_empty();
        match self.tile(target) {
            Tile::Door => self.explain_shut_door(),
            _ if has_crate => "A crate cannot be used. Walk into it to push it.".to_owned(),
            // Plates are the only switches whose use is refused.
            Tile::Switch(_) => "A plate cannot be used. Step onto it, or push a crate onto it.".to_owned(),
            _ => "There is nothing to use there.".to_owned(),
        }
    }

    /// Lists the switches that are off. Those that the player does not know of are only "something unseen".
    fn explain_shut_door(&self) -> String {
        let mut names = Vec::new();
        let mut has_unseen = false;
        for switch in (0..self.level.switches.len() as u8).map(Tile::Switch) {
            if self.window.things.state_of(switch) > 0 {
                continue;
            }
            if self.known_state(switch).is_none() {
                has_unseen = true;
                continue;
            }
            let name = self.level.name_of(switch);
            names.push(match self.other_sides_with(switch) {
                Some(sides) => format!("{name} (on {sides})"),
                None => name,
            });
        }
        if has_unseen {
            names.push("something unseen".to_owned());
        }

        let verb = if names.len() == 1 { "is" } else { "are" };
        format!("The door is shut: {} {verb} off.", join_list(names, "and"))
    }
}
