//! The player's packs, worlds and levels as one indented list, and the tasks that apply to each row.

use std::path::PathBuf;

use crate::store::entry::LevelEntry;
use crate::store::library::packs::OwnPack;

/// One row of the library's list.
#[derive(Clone)]
pub struct Row {
    pub kind: RowKind,
    /// The index of the pack that the row belongs to. It means nothing for [`RowKind::NewPack`].
    pub pack_index: usize,
    /// The level's file, or the folder of the pack or the world. It is empty for [`RowKind::NewPack`].
    pub path: PathBuf,
    pub title: String,
    /// How many steps the row is indented.
    pub depth: usize,
}

/// What a row stands for.
#[derive(Clone)]
pub enum RowKind {
    /// The heading of the levels that are in no pack.
    LooseLevels,
    Pack,
    World,
    Level(Box<LevelEntry>),
    /// The last row, which makes a new pack.
    NewPack,
}

/// Something that the player can do to a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Edit,
    Play,
    Export,
    Rename,
    SetAuthor,
    NewLevel,
    NewWorld,
    NewPack,
    Copy,
    Reorder,
    Move,
    Delete,
}

/// Returns the rows for `packs`, followed by the row that makes a new pack.
pub fn from_packs(packs: &[OwnPack]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (pack_index, pack) in packs.iter().enumerate() {
        for world in &pack.worlds {
            // The levels directly in a pack's folder count as a world, whose heading is the row of the pack itself.
            let kind = if world.folder != pack.folder {
                RowKind::World
            } else if pack.is_loose {
                RowKind::LooseLevels
            } else {
                RowKind::Pack
            };
            let depth = if matches!(kind, RowKind::World) { 1 } else { 0 };

            rows.push(Row {
                kind,
                pack_index,
                path: world.folder.clone(),
                title: world.title.clone(),
                depth,
            });
            rows.extend(world.levels.iter().map(|level| Row {
                kind: RowKind::Level(Box::new(level.entry.clone())),
                pack_index,
                path: level.path.clone(),
                title: level.entry.level.about().title.clone(),
                depth: depth + 1,
            }));
        }
    }
    rows.push(Row {
        kind: RowKind::NewPack,
        pack_index: 0,
        path: PathBuf::new(),
        title: "+ New pack".to_owned(),
        depth: 0,
    });
    rows
}

impl Row {
    /// Returns the tasks that apply to this row, in the order of its menu.
    pub fn tasks(&self) -> &'static [Task] {
        use Task::*;
        match self.kind {
            RowKind::LooseLevels => &[Export, NewLevel, NewPack],
            RowKind::Pack => &[Export, Rename, SetAuthor, NewLevel, NewWorld, Copy, Reorder, Delete],
            RowKind::World => &[Rename, NewLevel, Copy, Reorder, Move, Delete],
            RowKind::Level(_) => &[Edit, Play, Rename, Copy, Reorder, Move, Delete],
            RowKind::NewPack => &[NewPack],
        }
    }

    /// Returns whether this level or world can be moved into `target`, and is not there already.
    pub fn can_move_into(&self, target: &Self) -> bool {
        let is_valid_target = match self.kind {
            RowKind::Level(_) => matches!(target.kind, RowKind::LooseLevels | RowKind::Pack | RowKind::World),
            RowKind::World => matches!(target.kind, RowKind::Pack),
            RowKind::LooseLevels | RowKind::Pack | RowKind::NewPack => false,
        };
        is_valid_target && self.path.parent() != Some(&target.path)
    }
}

impl Task {
    /// Returns the task's name in the menu.
    pub fn label(self) -> &'static str {
        match self {
            Self::Edit => "Edit",
            Self::Play => "Play",
            Self::Export => "Export to a file",
            Self::Rename => "Rename",
            Self::SetAuthor => "Name the author",
            Self::NewLevel => "New level",
            Self::NewWorld => "New world",
            Self::NewPack => "New pack",
            Self::Copy => "Copy",
            Self::Reorder => "Reorder",
            Self::Move => "Move to...",
            Self::Delete => "Delete",
        }
    }
}
