//! An in-memory file system. It never blocks and starts no thread.
//!
//! The game plays on it when the data directory cannot be written, when it shows a solution, and on the web page.
//! Clones share their files, so two stores on one `Memory` behave as two processes on one disk do.

#[cfg(any(target_family = "wasm", test))]
pub mod changes;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::{Duration, SystemTime};

use super::{FileEvent, FileKind, Files, Guard, Listener, Metadata, ReplaceMode};

/// An implementation of [`Files`] that holds everything in a map. It has no links.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<Tree>>);

#[derive(Default)]
struct Tree {
    nodes: BTreeMap<PathBuf, Node>,
    watches: Vec<Weak<Watch>>,
    /// Counts the changes so far. It stands in for the clock, and gives each new node its id.
    changes: u64,
    /// The paths that have been made, written or removed since they were last taken.
    changed_paths: BTreeSet<PathBuf>,
}

struct Node {
    /// Distinguishes this node from one that is later created at the same path.
    id: u64,
    /// `None` for a folder.
    bytes: Option<Vec<u8>>,
    last_change: u64,
    /// A weak reference to the token that a lock's guard owns. The file is locked while the token exists.
    lock: Weak<()>,
}

struct Watch {
    folders: Vec<PathBuf>,
    listener: RefCell<Listener>,
}

/// The guard of a lock or a watch. `Held` is what it keeps alive: the lock's token, or the watch.
struct MemoryGuard<Held> {
    memory: Memory,
    path: PathBuf,
    node_id: Option<u64>,
    _held: Held,
}

impl<Held> Guard for MemoryGuard<Held> {
    fn is_lost(&self) -> bool {
        self.memory.node_id(&self.path) != self.node_id
    }
}

impl Files for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let bytes = self.0.borrow_mut().bytes_mut(path)?.clone();
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let tree = self.0.borrow();
        let node = tree.nodes.get(path)?;
        Some(Metadata {
            kind: if node.bytes.is_some() { FileKind::File } else { FileKind::Folder },
            length: node.bytes.as_ref().map_or(0, |bytes| bytes.len() as u64),
            modified: Some(SystemTime::UNIX_EPOCH + Duration::from_micros(node.last_change)),
            is_link: false,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let tree = self.0.borrow();
        match tree.nodes.get(folder) {
            None => Err(ErrorKind::NotFound.into()),
            Some(Node { bytes: Some(_), .. }) => Err(ErrorKind::NotADirectory.into()),
            Some(_) => Ok(tree.nodes.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()),
        }
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.node_id(path).map(|_| path.to_owned())
    }

    fn replace(&self, path: &Path, bytes: &[u8], _: ReplaceMode) -> io::Result<()> {
        self.0.borrow_mut().ensure_file(path)?;
        self.change_file(path, |contents| *contents = bytes.to_vec())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.node_id(path).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.overwrite(path, bytes)
    }

    fn overwrite(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().ensure_file(path)?;
        self.change_file(path, |contents| {
            contents.resize(contents.len().max(bytes.len()), 0);
            contents[..bytes.len()].copy_from_slice(bytes);
        })
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change_file(path, |contents| contents.extend(bytes))
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        self.0.borrow_mut().ensure_folder(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.node_id(from).is_none() || to.parent().is_some_and(|folder| self.node_id(folder).is_none()) {
            return Err(ErrorKind::NotFound.into());
        }
        let mut tree = self.0.borrow_mut();
        let moved: Vec<_> = tree.nodes.extract_if(.., |path, _| path.starts_with(from)).collect();
        for (path, node) in moved {
            let inner_parts = path.components().skip(from.components().count());
            let new_path: PathBuf = to.components().chain(inner_parts).collect();
            tree.nodes.insert(new_path.clone(), node);
            tree.changed_paths.extend([path, new_path]);
        }
        drop(tree);
        self.notify(&FileEvent { paths: vec![from.to_owned(), to.to_owned()], is_removal: true });
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if self.list(path).is_ok_and(|inside| !inside.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.0.borrow_mut().nodes.remove(path).ok_or(ErrorKind::NotFound)?;
        self.0.borrow_mut().changed_paths.insert(path.to_owned());
        self.notify(&FileEvent { paths: vec![path.to_owned()], is_removal: true });
        Ok(())
    }

    /// Ignores the timeout. The lock's holder is on this thread, so it could not release the lock during a wait.
    fn lock(&self, path: &Path, _timeout: Duration) -> io::Result<Option<Box<dyn Guard>>> {
        let token = Rc::new(());
        let mut tree = self.0.borrow_mut();
        let node = tree.ensure_file(path)?;
        if node.lock.strong_count() > 0 {
            return Ok(None);
        }
        node.lock = Rc::downgrade(&token);
        drop(tree);
        Ok(Some(self.guard(path, token)))
    }

    /// Records nothing, because callers drop a shared lock before any other code can run on this thread.
    fn lock_shared(&self, path: &Path) -> io::Result<Option<Box<dyn Guard>>> {
        let is_locked = self.0.borrow().nodes.get(path).ok_or(ErrorKind::NotFound)?.lock.strong_count() > 0;
        Ok(if is_locked { None } else { Some(self.guard(path, ())) })
    }

    fn watch(&self, folders: &[PathBuf], listener: Listener) -> io::Result<Box<dyn Guard>> {
        let first_folder = folders.first().ok_or(ErrorKind::InvalidInput)?;
        let watch = Rc::new(Watch { folders: folders.to_vec(), listener: RefCell::new(listener) });
        self.0.borrow_mut().watches.push(Rc::downgrade(&watch));
        Ok(self.guard(first_folder, watch))
    }
}

impl Memory {
    fn node_id(&self, path: &Path) -> Option<u64> {
        self.0.borrow().nodes.get(path).map(|node| node.id)
    }

    fn guard<Held: 'static>(&self, path: &Path, held: Held) -> Box<dyn Guard> {
        Box::new(MemoryGuard {
            memory: self.clone(),
            path: path.to_owned(),
            node_id: self.node_id(path),
            _held: held,
        })
    }

    /// Changes a file that exists, and tells its watchers.
    fn change_file(&self, path: &Path, change: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut tree = self.0.borrow_mut();
        change(tree.bytes_mut(path)?);
        let now = tree.count_change();
        tree.nodes.entry(path.to_owned()).and_modify(|node| node.last_change = now);
        tree.changed_paths.insert(path.to_owned());
        drop(tree);
        self.notify(&FileEvent { paths: vec![path.to_owned()], is_removal: false });
        Ok(())
    }

    fn notify(&self, event: &FileEvent) {
        let watches: Vec<Rc<Watch>> = self.0.borrow().watches.iter().filter_map(Weak::upgrade).collect();
        for watch in watches {
            let mut folders = event.paths.iter().filter_map(|path| path.parent());
            if folders.any(|folder| watch.folders.iter().any(|watched| watched == folder)) {
                watch.listener.borrow_mut()(event);
            }
        }
    }
}

impl Tree {
    fn count_change(&mut self) -> u64 {
        self.changes += 1;
        self.changes
    }

    fn bytes_mut(&mut self, path: &Path) -> io::Result<&mut Vec<u8>> {
        let node = self.nodes.get_mut(path).ok_or(ErrorKind::NotFound)?;
        Ok(node.bytes.as_mut().ok_or(ErrorKind::IsADirectory)?)
    }

    /// Returns the node at `path`, first creating an empty file there if there is none.
    fn ensure_file(&mut self, path: &Path) -> io::Result<&mut Node> {
        if let Some(folder) = path.parent() {
            self.ensure_folder(folder)?;
        }
        Ok(self.ensure_node(path, Some(Vec::new())))
    }

    fn ensure_folder(&mut self, folder: &Path) -> io::Result<()> {
        if let Some(parent) = folder.parent() {
            self.ensure_folder(parent)?;
        }
        match self.ensure_node(folder, None).bytes {
            Some(_) => Err(ErrorKind::NotADirectory.into()),
            None => Ok(()),
        }
    }

    fn ensure_node(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> &mut Node {
        let now = self.count_change();
        if !self.nodes.contains_key(path) {
            self.changed_paths.insert(path.to_owned());
        }
        self.nodes.entry(path.to_owned()).or_insert(Node {
            id: now,
            bytes,
            last_change: now,
            lock: Weak::new(),
        })
    }
}
