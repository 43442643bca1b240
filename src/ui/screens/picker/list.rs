//! The rows of the picker's open tab, and the selection among them.

use std::rc::Rc;

use crate::error::Error;
use crate::format;
use crate::games::Fingerprint;
use crate::play::journey::Journey;
use crate::store::entry::{LevelEntry, Pack, World};

/// One pack as a list: each world's heading followed by its levels, and last the files that could not be read.
pub struct LevelList {
    pub pack: Rc<Pack>,
    pub rows: Vec<Row>,
    /// The index of the selected row.
    pub selected: usize,
    /// The fingerprint of each level, by world. They are cached because every frame looks up scores by them.
    pub fingerprints: Vec<Vec<Fingerprint>>,
}

/// One row of the list. The numbers are indices into the pack.
#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    /// The heading of a world.
    World(usize),
    Level {
        world: usize,
        level: usize,
    },
    /// A file that could not be read.
    Skipped(usize),
}

/// A direction through the list.
#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Backward,
}

impl LevelList {
    pub fn new(pack: Rc<Pack>) -> Self {
        let fingerprints_of =
            |world: &World| world.entries.iter().map(|entry| format::fingerprint(&entry.level)).collect();
        let fingerprints = pack.worlds.iter().map(fingerprints_of).collect();
        let mut list = Self { pack, rows: Vec::new(), selected: 0, fingerprints };
        list.show_only(|_| true);
        list
    }

    /// Lists only the levels that `is_wanted` accepts. If the selected one is not among them, selects the first that is.
    pub fn show_only(&mut self, is_wanted: impl Fn(&LevelEntry) -> bool) {
        let selected = self.rows.get(self.selected).copied();
        self.rows.clear();
        for (index, world) in self.pack.worlds.iter().enumerate() {
            let wanted = (0..world.entries.len()).filter(|level| is_wanted(&world.entries[*level]));
            let levels: Vec<Row> = wanted.map(|level| Row::Level { world: index, level }).collect();
            if !levels.is_empty() || world.entries.is_empty() {
                self.rows.push(Row::World(index));
            }
            self.rows.extend(levels);
        }
        self.rows.extend((0..self.pack.skipped.len()).map(Row::Skipped));

        let first_level = || self.rows.iter().position(|row| !matches!(row, Row::World(_)));
        self.selected =
            self.rows.iter().position(|row| Some(*row) == selected).or_else(first_level).unwrap_or(0);
    }

    /// Returns the selected level, or `None` if the selected row is not a level.
    pub fn selected_entry(&self) -> Option<&LevelEntry> {
        self.entry_in(*self.rows.get(self.selected)?)
    }

    /// Returns why the selected file was skipped, or `None` if the selected row is not a skipped file.
    pub fn selected_error(&self) -> Option<&Error> {
        let Row::Skipped(index) = *self.rows.get(self.selected)? else { return None };
        Some(&self.pack.skipped[index])
    }

    fn entry_in(&self, row: Row) -> Option<&LevelEntry> {
        let Row::Level { world, level } = row else { return None };
        Some(&self.pack.worlds[world].entries[level])
    }

    /// Returns the index of the row that shows `entry`.
    pub fn find_row(&self, entry: &LevelEntry) -> Option<usize> {
        self.rows.iter().position(|row| self.entry_in(*row) == Some(entry))
    }

    /// Selects `entry`, if it is in the list.
    pub fn select_entry(&mut self, entry: &LevelEntry) {
        if let Some(row) = self.find_row(entry) {
            self.selected = row;
        }
    }

    /// Moves the selection down by `steps`, or up if that is negative. Headings are passed over.
    pub fn move_selection(&mut self, steps: isize) {
        let direction = if steps > 0 { Direction::Forward } else { Direction::Backward };
        for _ in 0..steps.unsigned_abs().min(self.rows.len()) {
            self.select_nearest(direction, |row| !matches!(row, Row::World(_)));
        }
    }

    /// Selects the nearest level in `direction` that is the first of its world.
    pub fn jump_to_world(&mut self, direction: Direction) {
        self.select_nearest(direction, |row| matches!(row, Row::Level { level: 0, .. }));
    }

    /// Selects the nearest row in `direction` that `is_wanted` accepts, if there is one.
    fn select_nearest(&mut self, direction: Direction, is_wanted: impl Fn(Row) -> bool) {
        let is_wanted_at = |index: &usize| is_wanted(self.rows[*index]);
        let nearest = match direction {
            Direction::Forward => (self.selected + 1..self.rows.len()).find(is_wanted_at),
            Direction::Backward => (0..self.selected).rfind(is_wanted_at),
        };
        self.selected = nearest.unwrap_or(self.selected);
    }

    /// Returns the row of the first unsolved level after the furthest solved one. A level that the player has skipped
    /// is returned only when no later one is left.
    pub fn next_unsolved_row(&self, journey: &Journey) -> Option<usize> {
        // This gives `None` for a row that is not a level.
        let is_solved = |index: usize| match self.rows[index] {
            Row::Level { world, level } => {
                Some(journey.progress.best(self.fingerprints[world][level]).is_some())
            }
            Row::World(_) | Row::Skipped(_) => None,
        };
        let furthest = (0..self.rows.len()).rfind(|index| is_solved(*index) == Some(true)).unwrap_or(0);
        (furthest..self.rows.len()).chain(0..furthest).find(|index| is_solved(*index) == Some(false))
    }

    /// Returns how many levels of the world with this index the player has solved.
    pub fn solved_in_world(&self, world: usize, journey: &Journey) -> usize {
        self.fingerprints[world]
            .iter()
            .filter(|&&fingerprint| journey.progress.best(fingerprint).is_some())
            .count()
    }
}
