//! Why a move cannot happen.

use super::room::{Narrator, pile_name, slot_name};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::games::salo::rules::{Move, Slots};
use crate::settings::action::Action;
use crate::text::{capitalize, list};
use crate::words::voice::Voice;

impl Narrator<'_> {
    pub fn refusal(&self, mv: Move, slots: &Slots, voice: &Voice) -> String {
        match mv {
            Move::Step(dir) => self.refused_step(dir, voice),
            Move::Use(dir) => self.refused_use(self.window.at.toward(dir)),
            Move::Color => {
                let color = self.window.color.name();
                format!("You are on {color} paint, so you stay {color}. Step off it to change color.")
            }
            Move::Load(slot) => match slots.get(slot).copied().flatten() {
                Some(saved) => format!("Not loaded: {}.", self.blocked_load(saved.at)),
                None => format!(
                    "{} is empty. To save, {}.",
                    capitalize(&slot_name(self.level, slot)),
                    voice.press(Action::Save)
                ),
            },
            Move::Save(_) | Move::Restart => "That cannot be done here.".to_owned(),
        }
    }

    /// What stands in a slot's cell on this side.
    pub(super) fn blocked_load(&self, at: Pos) -> String {
        let thing = self.level.name_of(self.tile(at));
        format!("on this side, {thing} stands in the saved cell, {} from you", at.seen_from(self.window.at))
    }

    fn refused_step(&self, dir: Dir, voice: &Voice) -> String {
        let (things, target) = (&self.window.things, self.window.at.toward(dir));
        let tile = self.tile(target);
        let thing = capitalize(&self.thing(tile, things.state_of(tile)));
        match tile {
            _ if things.is_open(self.level, self.window.side, target) => {
                let behind = target.toward(dir);
                let obstacle = match things.crates.pile(behind) {
                    pile if pile.is_empty() => self.level.name_of(self.tile(behind)),
                    pile => pile_name(pile).to_owned(),
                };
                format!("The crate will not move, with {obstacle} behind it.")
            }
            Tile::Door if things.all_on(self.level) => {
                format!("The door is ready. To open it, {}.", voice.press(Action::Use))
            }
            Tile::Door => self.shut_door(),
            Tile::Switch(_) => format!("{thing}. To use it, {}.", voice.press(Action::Use)),
            Tile::Wall(_) => format!("{thing}. It {}.", self.wiring(tile)),
            _ => "Rock is in the way.".to_owned(),
        }
    }

    fn refused_use(&self, at: Pos) -> String {
        match self.tile(at) {
            Tile::Door => self.shut_door(),
            _ if !self.window.things.crates.pile(at).is_empty() => {
                "A crate cannot be used. Walk into it to push it.".to_owned()
            }
            Tile::Switch(_) => "A plate cannot be used. Step onto it, or push a crate onto it.".to_owned(),
            _ => "There is nothing to use there.".to_owned(),
        }
    }

    fn shut_door(&self) -> String {
        let off = (0..self.level.switches.len() as u8)
            .map(Tile::Switch)
            .filter(|tile| self.window.things.state_of(*tile) == 0);
        let (seen, unseen): (Vec<Tile>, Vec<Tile>) = off.partition(|tile| self.known_state(*tile).is_some());
        let name = |tile| match self.elsewhere(tile) {
            Some(place) => format!("{} (on {place})", self.level.name_of(tile)),
            None => self.level.name_of(tile),
        };
        let mut names: Vec<String> = seen.into_iter().map(name).collect();
        names.extend(unseen.first().map(|_| "something unseen".to_owned()));
        let verb = if names.len() == 1 { "is" } else { "are" };
        format!("The door is shut: {} {verb} off.", list(names, "and"))
    }
}
