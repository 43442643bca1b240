//! A pack as it travels: all that is in it, and nothing of where it is kept.

use super::Level;

/// Files and folders, so a world counts as one.
pub const MAX_PACK_FILES: usize = 10_000;
pub const MAX_PACK_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackContents {
    pub name: String,
    pub author: String,
    pub worlds: Vec<WorldContents>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldContents {
    pub title: String,
    pub levels: Vec<Level>,
}

impl PackContents {
    pub fn of_one(name: &str, level: Level) -> Self {
        let author = level.about().author.clone();
        Self {
            name: name.to_owned(),
            author,
            worlds: vec![WorldContents { title: name.to_owned(), levels: vec![level] }],
        }
    }

    /// Levels that are in no world have the pack's name for their world's, so that changes too.
    pub fn rename(&mut self, name: &str) {
        if let Some(first) = self.worlds.first_mut().filter(|first| first.title == self.name) {
            first.title = name.to_owned();
        }
        self.name = name.to_owned();
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }
}

pub fn over_the_limits() -> String {
    format!("a pack holds at most {MAX_PACK_FILES} files and {} MiB; split it", MAX_PACK_BYTES >> 20)
}
