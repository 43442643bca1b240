//! Describes what a move has done, for the log, and what a load would do, for a peek and for the list of slots.
//!
//! A move is described by comparing the window `before` it with the narrator's window, which is as the move left
//! it. Most helpers here return a sentence with a leading space, or an empty string if they have nothing to say,
//! so that their results can simply be joined.

use std::cmp::Ordering;

use super::room::{Narrator, enclosure_name, slot_phrase, state_name};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::{Color, SwitchKind, Tile};
use crate::games::salo::rules::{Move, Slots, Snapshot, WindowState};
use crate::games::salo::things::Things;
use crate::text::{capitalize, join_list, pluralize};
use crate::words::voice::Voice;

/// A save names every red switch and wall if there are no more than this, and otherwise only those that changed.
const MAX_THINGS_NAMED_IN_FULL: usize = 2;

/// Where a save is stored. The message for an in-memory save avoids the word "Saved", since it is lost on exit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveLocation {
    OnDisk,
    InMemory,
}

/// Names a kind of move, as in "Undid a push". A step that counted as an act is a push.
pub fn move_name(mv: Move, was_act: bool) -> &'static str {
    match mv {
        Move::Step(_) if was_act => "a push",
        Move::Step(_) => "a step",
        Move::Use(_) => "a use",
        Move::ToggleColor => "a change of color",
        Move::Save(_) => "a save",
        Move::Load(_) => "a load",
        Move::Restart => "a restart",
    }
}

impl Narrator<'_> {
    /// Describes what `mv` did to the window `before`. `slots` are as the move left them.
    ///
    /// Returns `None` if there is nothing worth saying, as after an ordinary step.
    pub fn describe_move(
        &self,
        before: &WindowState,
        mv: Move,
        slots: &Slots,
        location: SaveLocation,
    ) -> Option<String> {
        let color = self.window.color;
        let text = match mv {
            Move::Step(_) => self.describe_step(before),
            Move::Use(dir) => self.describe_use(before, dir),
            Move::ToggleColor => format!("You are {}: {}.", color.name(), color_meaning(color)),
            Move::Save(slot) => self.describe_save(slot, slots, location),
            Move::Load(slot) => self.describe_load(before, slot),
            Move::Restart => "Restarted this window.".to_owned(),
        };
        let text = text.trim();
        if text.is_empty() { None } else { Some(text.to_owned()) }
    }

    /// Describes what loading `saved` would change: "you go 2 left; lever A on; wall a back off".
    pub fn preview_load(&self, saved: &Snapshot) -> String {
        let current = self.window;
        let Some(loaded) = current.after_load(self.level, saved) else {
            return format!("it fails, since {}", self.explain_blocked_load(saved.at));
        };

        let mut changes = Vec::new();
        if loaded.at != current.at {
            changes.push(format!("you go {}", loaded.at.describe_offset_from(current.at)));
        }
        if loaded.color != current.color {
            changes.push(format!("you turn {}", loaded.color.name()));
        }
        for tile in self.changed_things(current, &loaded) {
            let back = if self.level.color_of(tile) == Some(Color::Blue) { "back " } else { "" };
            changes.push(format!("{} {back}{}", self.level.name_of(tile), self.state_name_in(&loaded, tile)));
        }
        for color in Color::ALL {
            if let Some(change) = self.describe_crate_changes(current, &loaded, color) {
                changes.push(change);
            }
        }
        if changes.is_empty() { "nothing changes".to_owned() } else { changes.join("; ") }
    }

    /// Returns the message that goes with a picture of what loading `slot` would do. The error says that it is empty.
    pub fn describe_peek(&self, slot: usize, slots: &Slots, voice: &Voice) -> Result<String, String> {
        let Some(saved) = &slots[slot] else {
            return Err(self.explain_refusal(Move::Load(slot), slots, voice));
        };
        let Some(loaded) = self.window.after_load(self.level, saved) else {
            return Ok(format!("A load would fail: {}.", self.explain_blocked_load(saved.at)));
        };
        let load = format!("a load{}", slot_phrase("of ", self.level, slot));
        let inside = enclosure_name(self.level, &loaded)
            .map_or(String::new(), |name| format!(", with you inside {name}"));
        Ok(format!("This is how {load} would leave the room{inside}."))
    }

    fn describe_step(&self, before: &WindowState) -> String {
        [
            self.describe_push(before),
            self.describe_switches_after_step(before),
            self.describe_toggled_walls(before),
            self.describe_painted_player(before),
        ]
        .concat()
    }

    fn describe_use(&self, before: &WindowState, dir: Dir) -> String {
        let tile = self.tile(self.window.at.toward(dir));
        // A use of the door is a win, which has a message of its own.
        if !matches!(tile, Tile::Switch(_)) {
            return String::new();
        }
        let name = capitalize(&self.level.name_of(tile));
        format!("{name} is {}.{}", self.state_name_in(self.window, tile), self.describe_toggled_walls(before))
    }

    fn describe_push(&self, before: &WindowState) -> String {
        let at = self.window.at;
        let Some(dir) = before.at.dir_to(at) else { return String::new() };
        let pushed = before.things.crates.pile(at);
        if pushed.is_empty() {
            return String::new();
        }

        let arrived = self.window.things.crates.pile(at.toward(dir));
        let color = if arrived.red { Color::Red } else { Color::Blue }.name();
        let is_both = pushed.red && pushed.blue;
        let is_painted = arrived != pushed;
        match (is_both, is_painted) {
            (false, false) => format!(" Pushed the {color} crate."),
            (false, true) => format!(" Pushed the crate, and the paint turns it {color}."),
            (true, false) => " Pushed both crates.".to_owned(),
            (true, true) => format!(" Pushed both crates, and the paint makes them one {color} crate."),
        }
    }

    /// Describes the plates that a step has pressed or released, and the buttons and timers that have run out.
    fn describe_switches_after_step(&self, before: &WindowState) -> String {
        let mut text = String::new();
        for tile in self.changed_things(before, self.window) {
            let Tile::Switch(index) = tile else { continue };
            let kind = self.level.switches[usize::from(index)].kind;
            let predicate = match (kind, self.window.things.state_of(tile)) {
                (SwitchKind::Plate, 0) => "is off",
                (SwitchKind::Plate, _) => "is on",
                (SwitchKind::Button, 0) => "lets go",
                (_, 0) => "runs out",
                // A timer that is still counting down is not reported.
                _ => continue,
            };
            text += &format!(" {} {predicate}.", capitalize(&self.level.name_of(tile)));
        }
        text
    }

    fn describe_toggled_walls(&self, before: &WindowState) -> String {
        let mut walls = Vec::new();
        for tile in self.changed_things(before, self.window) {
            // In fog, a wall that toggles out of sight is not reported.
            let is_noticed = self.known_state(tile) == Some(self.window.things.state_of(tile));
            if matches!(tile, Tile::Wall(_)) && is_noticed {
                walls.push(self.name_with_state(tile));
            }
        }
        list_sentence("That turns", walls)
    }

    fn describe_painted_player(&self, before: &WindowState) -> String {
        let color = self.window.color;
        if color == before.color {
            return String::new();
        }
        format!(" The paint turns you {}: {}.", color.name(), color_meaning(color))
    }

    /// Describes a save: "Saved. Kept: your place and lever A on. Blue, so not kept: wall a."
    fn describe_save(&self, slot: usize, slots: &Slots, location: SaveLocation) -> String {
        let verb = match location {
            SaveLocation::OnDisk => "Saved",
            SaveLocation::InMemory => "Held in memory",
        };
        let target = slot_phrase("to ", self.level, slot);

        let mut kept = self.names_of_saved_things();
        let mut not_kept = self.names_of_unsaved_things();
        let mut destination = String::new();
        if self.window.color == Color::Red {
            kept.insert(0, "your place".to_owned());
        } else {
            not_kept.insert(0, "your place".to_owned());
            if let Some(saved) = &slots[slot] {
                destination = self.describe_load_destination(saved.at);
            }
        }

        let kept = list_sentence("Kept:", kept);
        let not_kept = list_sentence("Blue, so not kept:", not_kept);
        format!("{verb}{target}.{kept}{not_kept}{destination}")
    }

    /// Names the red things, with their states. Of a long list, only those that differ from the start are named.
    fn names_of_saved_things(&self) -> Vec<String> {
        let red_things: Vec<Tile> = self.known_things_of(Color::Red).collect();
        let at_start = Things::without_crates(self.level);

        let mut names = Vec::new();
        for &tile in &red_things {
            let has_changed = self.window.things.state_of(tile) != at_start.state_of(tile);
            if has_changed || red_things.len() <= MAX_THINGS_NAMED_IN_FULL {
                names.push(self.name_with_state(tile));
            }
        }

        if names.len() < red_things.len() {
            let rest = if names.is_empty() { "every red thing" } else { "the rest of the red things" };
            names.push(rest.to_owned());
        } else if let Some(crates) = self.name_of_crates(Color::Red) {
            names.push(crates);
        }
        names
    }

    fn names_of_unsaved_things(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.known_things_of(Color::Blue).map(|tile| self.level.name_of(tile)).collect();
        if let Some(crates) = self.name_of_crates(Color::Blue) {
            names.push(crates);
        }
        names
    }

    /// Returns "the red crate" or "the red crates", or `None` if the player knows of no crate of this color.
    fn name_of_crates(&self, color: Color) -> Option<String> {
        match self.known_crates(color).len() {
            0 => None,
            1 => Some(format!("the {} crate", color.name())),
            _ => Some(format!("the {} crates", color.name())),
        }
    }

    /// Says where a slot leads after a blue player's save, unless that is where the player stands anyway.
    fn describe_load_destination(&self, saved_cell: Pos) -> String {
        if saved_cell == self.window.at {
            String::new()
        } else if !self.level.is_ground(self.tile(saved_cell)) {
            let place = if self.level.has_several_sides() { "on another side" } else { "of another room" };
            format!(" The slot still leads to a cell {place}.")
        } else if saved_cell == self.side().start {
            " A load will put you at the start.".to_owned()
        } else {
            format!(" A load will put you {} from here.", saved_cell.describe_offset_from(self.window.at))
        }
    }

    /// Describes a load: "Loaded. You go 2 left. From the save: lever A on. Blue, so reset: wall a off."
    fn describe_load(&self, before: &WindowState, slot: usize) -> String {
        let mut text = format!("Loaded{}.", slot_phrase("", self.level, slot));
        if self.window.at != before.at {
            text += &format!(" You go {}.", self.window.at.describe_offset_from(before.at));
        }
        text += &list_sentence("From the save:", self.describe_changes(before, Color::Red));
        text += &list_sentence("Blue, so reset:", self.describe_changes(before, Color::Blue));
        text += &self.describe_painted_player(before);
        text
    }

    /// Returns a phrase for each change since `before` to the known things of one color.
    fn describe_changes(&self, before: &WindowState, color: Color) -> Vec<String> {
        let mut changes: Vec<String> = self
            .changed_things(before, self.window)
            .filter(|tile| self.level.color_of(*tile) == Some(color))
            .map(|tile| self.name_with_state(tile))
            .collect();
        if let Some(change) = self.describe_crate_changes(before, self.window, color) {
            changes.push(change);
        }
        changes
    }

    /// Returns a phrase for how the crates of one color have changed, or `None` if they have not. Only cells
    /// that the player has seen count.
    fn describe_crate_changes(
        &self,
        before: &WindowState,
        after: &WindowState,
        color: Color,
    ) -> Option<String> {
        let crates_only_in = |a: &WindowState, b: &WindowState| -> Vec<Pos> {
            let cells = a.things.crates.cells(color);
            cells.filter(|at| !b.things.crates.has(color, *at) && self.is_seen(*at)).collect()
        };
        let removed = crates_only_in(before, after);
        let added = crates_only_in(after, before);
        if removed.is_empty() && added.is_empty() {
            return None;
        }
        if let ([from], [to]) = (&removed[..], &added[..]) {
            return Some(format!("a {} crate goes {}", color.name(), to.describe_offset_from(*from)));
        }

        let crates = |number: usize| pluralize(number, &format!("{} crate", color.name()));
        let difference = added.len().abs_diff(removed.len());
        let moved_count = added.len().min(removed.len());
        let and_moved = if moved_count > 0 { format!(" (and {moved_count} moved)") } else { String::new() };
        Some(match added.len().cmp(&removed.len()) {
            Ordering::Greater => format!("{} more{and_moved}", crates(difference)),
            Ordering::Less => format!("{} fewer{and_moved}", crates(difference)),
            Ordering::Equal => format!("{} move", crates(moved_count)),
        })
    }

    /// Returns the known switches and walls whose states differ between two windows.
    fn changed_things(&self, a: &WindowState, b: &WindowState) -> impl Iterator<Item = Tile> {
        // Finding out whether a thing is known takes a search of the room, so it is asked last.
        let has_changed = |tile: &Tile| a.things.state_of(*tile) != b.things.state_of(*tile);
        self.level
            .switch_and_wall_tiles()
            .filter(has_changed)
            .filter(|tile| self.known_state(*tile).is_some())
    }

    /// Returns the known switches and walls of one color.
    fn known_things_of(&self, color: Color) -> impl Iterator<Item = Tile> {
        self.known_things().filter(move |tile| self.level.color_of(*tile) == Some(color))
    }

    /// Returns text such as "lever A on".
    fn name_with_state(&self, tile: Tile) -> String {
        format!("{} {}", self.level.name_of(tile), self.state_name_in(self.window, tile))
    }

    fn state_name_in(&self, window: &WindowState, tile: Tile) -> String {
        state_name(self.level, tile, window.things.state_of(tile))
    }
}

/// Returns a sentence such as " Kept: this and that.", or an empty string if there are no items.
fn list_sentence(opening: &str, items: Vec<String>) -> String {
    if items.is_empty() { String::new() } else { format!(" {opening} {}.", join_list(items, "and")) }
}

/// Says what the player's color means for a save.
fn color_meaning(color: Color) -> &'static str {
    match color {
        Color::Red => "a save will keep your place",
        Color::Blue => "a save will not keep your place",
    }
}
