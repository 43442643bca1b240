//! The player's packs, worlds and levels as one list, and what can be done to each.

use std::path::PathBuf;

use crate::store::entry::Entry;
use crate::store::library::packs::OwnPack;

#[derive(Clone)]
pub struct Row {
    pub kind: Kind,
    /// The index of its pack.
    pub pack: usize,
    pub path: PathBuf,
    pub title: String,
    pub depth: usize,
}

#[derive(Clone)]
pub enum Kind {
    LooseLevels,
    Pack,
    World,
    Level(Box<Entry>),
    NewPack,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Edit,
    Play,
    Export,
    Rename,
    Author,
    NewWorld,
    NewPack,
    Copy,
    Reorder,
    Move,
    Delete,
}

impl Task {
    pub fn label(self) -> &'static str {
        match self {
            Self::Edit => "Edit",
            Self::Play => "Play",
            Self::Export => "Export to a file",
            Self::Rename => "Rename",
            Self::Author => "Name the author",
            Self::NewWorld => "New world",
            Self::NewPack => "New pack",
            Self::Copy => "Copy",
            Self::Reorder => "Reorder",
            Self::Move => "Move to...",
            Self::Delete => "Delete",
        }
    }
}

impl Row {
    pub fn tasks(&self) -> &'static [Task] {
        use Task::*;
        match self.kind {
            Kind::LooseLevels => &[Export, NewPack],
            Kind::Pack => &[Export, Rename, Author, NewWorld, Copy, Reorder, Delete],
            Kind::World => &[Rename, Copy, Reorder, Move, Delete],
            Kind::Level(_) => &[Edit, Play, Rename, Copy, Reorder, Move, Delete],
            Kind::NewPack => &[NewPack],
        }
    }

    pub fn can_hold(&self, other: &Self) -> bool {
        let is_there = other.path.parent() == Some(&self.path);
        match (&self.kind, &other.kind) {
            (Kind::LooseLevels | Kind::Pack | Kind::World, Kind::Level(_)) | (Kind::Pack, Kind::World) => {
                !is_there
            }
            _ => false,
        }
    }
}

pub fn of(packs: &[OwnPack]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, pack) in packs.iter().enumerate() {
        for world in &pack.worlds {
            let (kind, depth) = match (world.folder == pack.folder, pack.is_loose) {
                (true, true) => (Kind::LooseLevels, 0),
                (true, false) => (Kind::Pack, 0),
                (false, _) => (Kind::World, 1),
            };
            rows.push(Row {
                kind,
                pack: index,
                path: world.folder.clone(),
                title: world.title.clone(),
                depth,
            });
            rows.extend(world.levels.iter().map(|level| Row {
                kind: Kind::Level(Box::new(level.entry.clone())),
                pack: index,
                path: level.path.clone(),
                title: level.entry.level.about().title.clone(),
                depth: depth + 1,
            }));
        }
    }
    rows.push(Row {
        kind: Kind::NewPack,
        pack: 0,
        path: PathBuf::new(),
        title: "+ New pack".to_owned(),
        depth: 0,
    });
    rows
}
