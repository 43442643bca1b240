//! Picks out rooms by what they have, from a few typed words.
//!
//! | Typed | Finds a room with |
//! | --- | --- |
//! | `red A` | a red switch A. In lower case, the letter may also be a wall's. |
//! | `blue plate`, `wall a2`, `paint` | such a thing |
//! | `timer 9`, `3 crates` | a timer of at least nine steps, or at least three crates |
//! | `7,3` | ground in that cell |
//! | `egg`, `4-1` | that in its title or its number |
//!
//! A room must match all that is typed. Neighboring words describe one thing, until a word gives it a second color, kind,
//! letter or number. That word starts another thing, so `red A red B` asks for two.

use super::crates::Crates;
use super::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::Level;
use crate::games::grid::Pos;

const KINDS: [&str; 8] = ["lever", "button", "timer", "plate", "switch", "wall", "crate", "paint"];

/// What a room must have. The default accepts every level.
#[derive(Default)]
pub struct RoomFilter {
    things: Vec<WantedThing>,
    cells: Vec<Pos>,
    title_words: Vec<String>,
    /// All that was typed, in lower case. Part of a title can look like a thing: `out of s` is not about a switch S.
    text: String,
}

/// A thing that a room must have. A part that is `None` can be anything.
#[derive(Default)]
struct WantedThing {
    color: Option<Color>,
    /// One of [`KINDS`].
    kind: Option<&'static str>,
    label: Option<String>,
    /// The fewest steps of a timer, or the fewest crates.
    amount: Option<usize>,
}

impl RoomFilter {
    /// Any text is a filter, so that a list can follow each key as it is typed.
    pub fn parse(text: &str) -> Self {
        let mut filter = Self { text: text.trim().to_lowercase(), ..Self::default() };
        let text = text.replace(['(', ')'], " ");
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            // The screen writes a cell as `(7, 3)`, which is two words.
            let is_cell = |next: &&str| word.ends_with(',') && parse_cell(&format!("{word}{next}")).is_some();
            let word = format!("{word}{}", words.next_if(is_cell).unwrap_or_default());
            filter.add_word(word.trim_matches(','));
        }
        filter
    }

    fn add_word(&mut self, word: &str) {
        let lower_case = word.to_lowercase();
        let singular = lower_case.strip_suffix('s').unwrap_or(&lower_case);
        if let Some(cell) = parse_cell(word) {
            self.cells.push(cell);
        } else if let Ok(amount) = word.parse() {
            self.thing_where(|thing| thing.amount.is_none()).amount = Some(amount);
        } else if let Some(color) = Color::ALL.into_iter().find(|color| color.name() == lower_case) {
            // A color comes before the rest of its thing, but may follow a number.
            let is_unnamed = |thing: &WantedThing| thing.kind.is_none() && thing.label.is_none();
            self.thing_where(|thing| thing.color.is_none() && is_unnamed(thing)).color = Some(color);
        } else if let Some(kind) = KINDS.into_iter().find(|kind| *kind == singular) {
            self.thing_where(|thing| thing.kind.is_none() && thing.label.is_none()).kind = Some(kind);
        } else if is_label(word) {
            let can_have_label = |thing: &WantedThing| !matches!(thing.kind, Some("crate" | "paint"));
            self.thing_where(|thing| thing.label.is_none() && can_have_label(thing)).label =
                Some(word.to_owned());
        } else {
            self.title_words.push(lower_case);
        }
    }

    /// Returns the thing that is being described if it `has_room` for one more word, and otherwise starts another.
    fn thing_where(&mut self, has_room: impl Fn(&WantedThing) -> bool) -> &mut WantedThing {
        if !self.things.last().is_some_and(has_room) {
            self.things.push(WantedThing::default());
        }
        let last = self.things.len() - 1;
        &mut self.things[last]
    }

    /// `name` is the level's title, after its number if it has one.
    pub fn accepts(&self, level: &Level, name: &str) -> bool {
        let title = name.to_lowercase();
        if !self.title_words.is_empty() && title.contains(&self.text) {
            return true;
        }
        let has_things = match level {
            Level::Salo(room) => {
                self.things.iter().all(|wanted| room.keyed_tiles().any(|tile| wanted.matches(tile, room)))
                    && self.cells.iter().all(|at| room.is_ground_on_any_side(*at))
            }
            Level::Windup(_) => self.things.is_empty() && self.cells.is_empty(),
        };
        has_things && self.title_words.iter().all(|word| title.contains(word))
    }
}

impl WantedThing {
    fn matches(&self, tile: Tile, room: &SaloLevel) -> bool {
        let label = room.label_of(tile);
        let is_kind = |kind| match tile {
            Tile::Switch(_) => kind == "switch" || room.switch_kind(tile).map(SwitchKind::name) == Some(kind),
            Tile::Wall(_) => kind == "wall",
            Tile::Crate(_) => kind == "crate",
            Tile::Paint(_) => kind == "paint",
            Tile::Rock | Tile::Floor | Tile::Door => false,
        };
        let is_labeled = |wanted: &String| {
            *wanted == label
                || wanted.to_uppercase() == label
                || (self.kind.is_some() && wanted.to_lowercase() == label)
        };
        self.color.is_none_or(|color| room.color_of(tile) == Some(color))
            && self.kind.is_none_or(is_kind)
            && self.label.as_ref().is_none_or(is_labeled)
            && self.amount.is_none_or(|amount| self.amount_of(tile, room) >= amount)
    }

    fn amount_of(&self, tile: Tile, room: &SaloLevel) -> usize {
        let colors =
            || Color::ALL.into_iter().filter(|color| self.color.is_none_or(|wanted| wanted == *color));
        let crates_on = |side| colors().map(|color| Crates::at_start(room, side).cells(color).count()).sum();
        match tile {
            Tile::Crate(_) => room.side_indexes().map(crates_on).max().unwrap_or(0),
            _ => room.switch_kind(tile).map_or(1, |kind| kind.full_count().into()),
        }
    }
}

fn parse_cell(word: &str) -> Option<Pos> {
    let (x, y) = word.split_once(',')?;
    Some(Pos::new(x.parse().ok()?, y.parse().ok()?))
}

/// Returns whether `word` is a letter and any digits, such as `A` or `a2`.
fn is_label(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(|c| c.is_ascii_alphabetic()) && chars.all(|c| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: &str = r#"Salo(
        title: "Egg Cup",
        map: ["A@.ax+", "B&&%=."],
        switches: {'A': (kind: Timer(9), color: Red), 'B': (kind: Lever, color: Blue)},
        walls: {'a': (switch: 'A', color: Blue), 'x': (switch: 'A', color: Red)},
        crates: {'&': Red, '%': Blue},
        paint: {'=': Red},
    )"#;

    #[test]
    fn a_room_is_found_by_its_things_its_cells_and_its_title() {
        let room = crate::format::level::parse(ROOM).unwrap();
        let found = [
            "",
            "red A",
            "red a",
            "A B",
            "red A blue B",
            "Timer A 9",
            "timer 8",
            "red wall a2",
            "blue a",
            "2 red crates",
            "3 crates",
            "crate A",
            "red paint",
            "blue switch",
            "2,0",
            "(2, 0), red A",
            "egg",
            "4-1",
            "egg c",
            "gg cu",
            "lever b",
        ];
        let missed = [
            "blue A",
            "red B",
            "red A red B",
            "timer 10",
            "red wall a",
            "a3",
            "3 red crates",
            "blue paint",
            "plate",
            "0,0",
            "(9, 9)",
            "spoon",
            "egg D",
            "999999999999999999999",
        ];
        for text in found {
            assert!(RoomFilter::parse(text).accepts(&room, "4-1 Egg Cup"), "{text}");
        }
        for text in missed {
            assert!(!RoomFilter::parse(text).accepts(&room, "4-1 Egg Cup"), "{text}");
        }
    }
}
