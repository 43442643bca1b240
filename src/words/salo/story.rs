//! What a move did, and what a load would do. The narrator's window is as the move left it.

use super::room::{Narrator, slot_name, state_name};
use crate::games::salo::level::{Color, Kind, Tile};
use crate::games::salo::rules::{Move, Slots, Snapshot, Window};
use crate::games::salo::sight::Sight;
use crate::games::salo::things::Things;
use crate::text::{capitalize, count, list};

/// A save that lives only in memory must not be called saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    OnDisk,
    InMemory,
}

pub fn move_name(mv: Move, was_act: bool) -> &'static str {
    match mv {
        Move::Step(_) if was_act => "a push",
        Move::Step(_) => "a step",
        Move::Use(_) => "a use",
        Move::Color => "a change of color",
        Move::Save(_) => "a save",
        Move::Load(_) => "a load",
        Move::Restart => "a restart",
    }
}

/// " Kept: this and that." It is empty if there are no items.
fn sentence(lead: &str, items: Vec<String>) -> String {
    if items.is_empty() { String::new() } else { format!(" {lead} {}.", list(items, "and")) }
}

fn color_meaning(color: Color) -> &'static str {
    match color {
        Color::Red => "a save will keep your place",
        Color::Blue => "a save will not keep your place",
    }
}

impl Narrator<'_> {
    /// What a move did, if it did more than the eye expects.
    pub fn story(&self, was: &Window, mv: Move, slots: &Slots, keeping: Keeping) -> Option<String> {
        let (now, color) = (self.window, self.window.color);
        let story = match mv {
            Move::Step(_) => {
                [self.push(was), self.switches_by_step(was), self.walls(was), self.painted(was)].concat()
            }
            Move::Use(dir) => match self.tile(now.at.toward(dir)) {
                tile @ Tile::Switch(_) => format!(
                    "{} is {}.{}",
                    capitalize(&self.level.name_of(tile)),
                    self.state(tile, now),
                    self.walls(was)
                ),
                _ => String::new(),
            },
            Move::Color => format!("You are {}: {}.", color.name(), color_meaning(color)),
            Move::Save(slot) => self.save(slot, slots, keeping),
            Move::Load(slot) => self.load(was, slot),
            Move::Restart => "Restarted this window.".to_owned(),
        };
        Some(story.trim().to_owned()).filter(|story| !story.is_empty())
    }

    fn state(&self, tile: Tile, window: &Window) -> String {
        state_name(self.level, tile, window.things.state_of(tile))
    }

    fn stated(&self, tile: Tile) -> String {
        format!("{} {}", self.level.name_of(tile), self.state(tile, self.window))
    }

    /// Each known switch and wall that differs between two windows.
    fn changed(&self, one: &Window, other: &Window) -> Vec<Tile> {
        self.seen().filter(|tile| one.things.state_of(*tile) != other.things.state_of(*tile)).collect()
    }

    fn push(&self, was: &Window) -> String {
        let Some(dir) = was.at.dir_to(self.window.at) else { return String::new() };
        let before = was.things.crates.pile(self.window.at);
        let after = self.window.things.crates.pile(self.window.at.toward(dir));
        let color = if after.red { Color::Red } else { Color::Blue }.name();
        match (before.red, before.blue) {
            (false, false) => String::new(),
            (true, true) if after == before => " Pushed both crates.".to_owned(),
            (true, true) => format!(" Pushed both crates, and the paint makes them one {color} crate."),
            _ if after == before => format!(" Pushed the {color} crate."),
            _ => format!(" Pushed the crate, and the paint turns it {color}."),
        }
    }

    fn switches_by_step(&self, was: &Window) -> String {
        let tell = |tile: Tile| {
            let Tile::Switch(index) = tile else { return None };
            let verb = match (self.level.switches[usize::from(index)].kind, self.window.things.state_of(tile))
            {
                (Kind::Plate, 0) => "is off",
                (Kind::Plate, _) => "is on",
                (Kind::Button, 0) => "lets go",
                (_, 0) => "runs out",
                _ => return None,
            };
            Some(format!(" {} {verb}.", capitalize(&self.level.name_of(tile))))
        };
        self.changed(was, self.window).into_iter().filter_map(tell).collect()
    }

    fn walls(&self, was: &Window) -> String {
        // In fog, a wall that toggles out of sight does so unnoticed.
        let is_noticed = |tile: &Tile| {
            matches!(tile, Tile::Wall(_))
                && self.known_state(*tile) == Some(self.window.things.state_of(*tile))
        };
        let walls = self.changed(was, self.window).into_iter().filter(is_noticed);
        sentence("That turns", walls.map(|tile| self.stated(tile)).collect())
    }

    fn painted(&self, was: &Window) -> String {
        let color = self.window.color;
        if color == was.color {
            String::new()
        } else {
            format!(" The paint turns you {}: {}.", color.name(), color_meaning(color))
        }
    }

    fn save(&self, slot: usize, slots: &Slots, keeping: Keeping) -> String {
        let (level, now) = (self.level, self.window);
        let (blue, red): (Vec<Tile>, Vec<Tile>) =
            self.seen().partition(|tile| level.color_of(*tile) == Some(Color::Blue));
        // A long list says less than the things that are not as they began.
        let fresh = Things::without_crates(level);
        let worth_naming =
            red.iter().filter(|tile| red.len() <= 2 || now.things.state_of(**tile) != fresh.state_of(**tile));
        let mut kept: Vec<String> = worth_naming.map(|tile| self.stated(*tile)).collect();
        let crates = |color: Color| match self.known_crates(color).len() {
            0 => None,
            1 => Some(format!("the {} crate", color.name())),
            _ => Some(format!("the {} crates", color.name())),
        };
        if kept.len() < red.len() {
            kept.push(
                if kept.is_empty() { "every red thing" } else { "the rest of the red things" }.to_owned(),
            );
        } else {
            kept.extend(crates(Color::Red));
        }
        let mut lost: Vec<String> =
            blue.iter().map(|tile| level.name_of(*tile)).chain(crates(Color::Blue)).collect();
        if now.color == Color::Red { &mut kept } else { &mut lost }.insert(0, "your place".to_owned());

        let verb = if keeping == Keeping::OnDisk { "Saved" } else { "Held in memory" };
        let target = if level.slots > 1 { format!(" to {}", slot_name(level, slot)) } else { String::new() };
        let stays = slots[slot].filter(|_| now.color == Color::Blue).map(|saved| self.cell_stays(saved));
        let (kept, lost) = (sentence("Kept:", kept), sentence("Blue, so not kept:", lost));
        format!("{verb}{target}.{kept}{lost}{}", stays.unwrap_or_default())
    }

    fn cell_stays(&self, saved: Snapshot) -> String {
        match saved.at {
            at if at == self.window.at => String::new(),
            at if !self.level.is_ground(self.tile(at)) => {
                " The slot still leads to a cell on another side.".to_owned()
            }
            at if at == self.side().start => " A load will put you at the start.".to_owned(),
            at => format!(" A load will put you {} from here.", at.seen_from(self.window.at)),
        }
    }

    fn load(&self, was: &Window, slot: usize) -> String {
        let (level, now) = (self.level, self.window);
        let changes = |color| {
            let things =
                self.changed(was, now).into_iter().filter(|tile| level.color_of(*tile) == Some(color));
            things.map(|tile| self.stated(tile)).chain(self.crate_change(was, now, color)).collect()
        };
        let source = if level.slots > 1 { format!(" {}", slot_name(level, slot)) } else { String::new() };
        let moved = sentence("You go", Vec::from_iter((now.at != was.at).then(|| now.at.seen_from(was.at))));
        let (red, blue) = (
            sentence("From the save:", changes(Color::Red)),
            sentence("Blue, so reset:", changes(Color::Blue)),
        );
        format!("Loaded{source}.{moved}{red}{blue}{}", self.painted(was))
    }

    /// How the crates of one color differ, in the cells that have been seen.
    fn crate_change(&self, from: &Window, to: &Window, color: Color) -> Option<String> {
        let only_in = |one: &Window, other: &Window| {
            let cells = one.things.crates.cells(color).filter(|at| !other.things.crates.has(color, *at));
            Vec::from_iter(cells.filter(|at| self.sight.get(*at) != Sight::Unseen))
        };
        let (gone, come) = (only_in(from, to), only_in(to, from));
        let crates = |number: usize| count(number, &format!("{} crate", color.name()));
        let moved = match gone.len().min(come.len()) {
            0 => String::new(),
            moved => format!(" (and {moved} moved)"),
        };
        Some(match (&gone[..], &come[..]) {
            ([], []) => return None,
            ([gone], [come]) => format!("a {} crate goes {}", color.name(), come.seen_from(*gone)),
            _ if come.len() > gone.len() => format!("{} more{moved}", crates(come.len() - gone.len())),
            _ if come.len() < gone.len() => format!("{} fewer{moved}", crates(gone.len() - come.len())),
            _ => format!("{} move", crates(come.len())),
        })
    }

    /// What loading `saved` would change.
    pub fn preview(&self, saved: &Snapshot) -> String {
        let now = self.window;
        let Some(loaded) = now.after_load(self.level, saved) else {
            return format!("it fails, since {}", self.blocked_load(saved.at));
        };
        let mut changes =
            Vec::from_iter((loaded.at != now.at).then(|| format!("you go {}", loaded.at.seen_from(now.at))));
        changes.extend((loaded.color != now.color).then(|| format!("you turn {}", loaded.color.name())));
        changes.extend(self.changed(now, &loaded).into_iter().map(|tile| {
            let reset = if self.level.color_of(tile) == Some(Color::Blue) { "back " } else { "" };
            format!("{} {reset}{}", self.level.name_of(tile), self.state(tile, &loaded))
        }));
        changes.extend(Color::ALL.into_iter().filter_map(|color| self.crate_change(now, &loaded, color)));
        if changes.is_empty() { "nothing changes".to_owned() } else { changes.join("; ") }
    }
}
