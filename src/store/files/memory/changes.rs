//! Copies a [`Memory`] out change by change, and makes it again from the copy. The web page keeps its files this way.

use std::path::PathBuf;
use std::rc::Weak;

use super::{Memory, Node};

/// What is now at a path that has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileChange {
    pub path: PathBuf,
    /// `None` if the file or the folder has been removed.
    pub contents: Option<NodeContents>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeContents {
    /// `None` for a folder.
    pub bytes: Option<Vec<u8>>,
    /// Stands in for the time of the last change.
    pub last_change: u64,
}

impl Memory {
    /// Returns a memory that has had these changes. None of its files is locked.
    pub fn from_changes(changes: impl IntoIterator<Item = FileChange>) -> Self {
        let memory = Self::default();
        let mut tree = memory.0.borrow_mut();
        for FileChange { path, contents } in changes {
            let Some(NodeContents { bytes, last_change }) = contents else {
                tree.nodes.remove(&path);
                continue;
            };
            tree.changes = tree.changes.max(last_change);
            let id = tree.count_change();
            tree.nodes.insert(path, Node { id, bytes, last_change, lock: Weak::new() });
        }
        drop(tree);
        memory
    }

    /// Returns what has changed since the last call.
    pub fn take_changes(&self) -> Vec<FileChange> {
        let mut tree = self.0.borrow_mut();
        let paths = std::mem::take(&mut tree.changed_paths);
        let change_at = |path| {
            let node = tree.nodes.get(&path);
            let contents =
                node.map(|node| NodeContents { bytes: node.bytes.clone(), last_change: node.last_change });
            FileChange { path, contents }
        };
        paths.into_iter().map(change_at).collect()
    }
}
