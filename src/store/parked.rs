//! Lists, reads and deletes windows' journals. A *parked* window is one that has a journal, but that no process has
//! open. `journal.rs` writes the journal of an open window.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::DataDir;
use super::files::{FoundFile, has_extension};
use super::notice::Notices;
use super::room_copy::RoomCopy;
use super::window_locks::{WindowAddress, WindowLocks};
use crate::error::Result;
use crate::format::ParseError;
use crate::format::parked::{JournalHeader, read_entries, read_header};
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::window::WindowNumber;
use crate::policy::{ParkedLimit, Policy};

const EXTENSION: &str = "window";

/// The largest journal that is read. It is enough for tens of millions of moves.
const MAX_JOURNAL_BYTES: usize = 256 << 20;

/// The journals that this player can reach: those in the host's rooms and in their own.
#[derive(Clone)]
pub struct ParkedWindows {
    pub(super) dir: DataDir,
    pub(super) policy: Policy,
    pub(super) notices: Notices,
    locks: WindowLocks,
    /// The windows that were parked while their journals could not be written.
    unwritten: Rc<RefCell<BTreeMap<WindowAddress, Unwritten>>>,
}

/// What a journal holds.
#[derive(Clone)]
pub struct JournalContents {
    pub header: JournalHeader,
    /// The encoded entries, one after another.
    pub entries: Vec<u8>,
}

/// A journal as it was read from its file.
pub(super) struct JournalFile {
    pub contents: JournalContents,
    pub length: u64,
    /// The error for a damaged end of the file. `contents` then holds only the entries before the damage.
    pub damaged_end: Option<ParseError>,
}

/// A parked window that is held in memory, because writing its journal failed.
struct Unwritten {
    contents: JournalContents,
    /// The file's length when the window was parked. If that changes, another process has continued the window.
    file_length: u64,
}

impl ParkedWindows {
    pub(super) fn new(dir: &DataDir, locks: &WindowLocks, policy: &Policy, notices: &Notices) -> Self {
        Self {
            dir: dir.clone(),
            policy: policy.clone(),
            notices: notices.clone(),
            locks: locks.clone(),
            unwritten: Rc::default(),
        }
    }

    /// Returns the address of every window that has a journal, whether live or parked, in sorted order.
    pub fn with_journals(&self) -> Vec<WindowAddress> {
        let mut addresses: Vec<WindowAddress> =
            self.journal_paths().iter().filter_map(|path| WindowAddress::from_path(path)).collect();
        addresses.extend(self.unwritten.borrow().keys());
        addresses.sort_unstable();
        addresses.dedup();
        addresses
    }

    /// Returns the addresses from [`Self::with_journals`] whose journals belong to this player.
    pub fn own_with_journals(&self) -> Vec<WindowAddress> {
        let mut addresses = self.with_journals();
        if self.has_had_guests() {
            addresses.retain(|address| self.owner(*address) == self.policy.player);
        }
        addresses
    }

    /// Returns the number and the owner of each journal in `room`. As a shortcut, returns nothing if the profile has
    /// never had a guest, since the host then owns them all.
    pub fn owners_in(&self, room: RoomCopy) -> Vec<(WindowNumber, Player)> {
        if !self.has_had_guests() {
            return Vec::new();
        }
        let in_room = self.with_journals().into_iter().filter(|address| address.room_copy == room);
        in_room.map(|address| (address.number, self.owner(address))).collect()
    }

    /// Returns the windows in `room` that have a journal, and that nobody has open.
    pub fn in_room(&self, room: RoomCopy) -> Vec<WindowAddress> {
        let mut parked = self.with_journals();
        parked.retain(|address| address.room_copy == room && !self.locks.is_live(*address));
        parked
    }

    /// Reads a journal without locking its number. Damage is not reported or repaired: `Journal::open` does that.
    pub fn peek(&self, address: WindowAddress) -> Option<JournalContents> {
        if let Some(unwritten) = self.unwritten.borrow().get(&address) {
            return Some(unwritten.contents.clone());
        }
        match self.read(address) {
            Ok(FoundFile::Parsed(file)) => Some(file.contents),
            _ => None,
        }
    }

    /// Iterates over the levels of this player's parked windows, the most recently played first. The files' headers
    /// are read lazily.
    pub fn bookmarks(&self) -> impl Iterator<Item = Bookmark> {
        let mut in_memory = Vec::new();
        for (address, unwritten) in self.unwritten.borrow().iter() {
            in_memory.push((*address, unwritten.contents.header.clone()));
        }
        let on_disk = self
            .newest_first(self.journal_paths())
            .into_iter()
            .filter_map(|path| Some((WindowAddress::from_path(&path)?, self.header(&path)?)));
        in_memory
            .into_iter()
            .chain(on_disk)
            .filter(|(address, header)| header.player == self.policy.player && !self.locks.is_live(*address))
            .filter_map(|(_, header)| header.bookmark)
    }

    /// Deletes everyone's parked windows in `room`, because their attempt has ended.
    pub fn discard_all(&self, room: RoomCopy) {
        for address in self.in_room(room) {
            self.discard(address);
        }
    }

    /// Deletes this player's parked windows in `room`.
    pub fn discard_own(&self, room: RoomCopy) {
        for address in self.in_room(room) {
            if self.owner(address) == self.policy.player {
                self.discard(address);
            }
        }
    }

    /// Deletes this player's oldest parked windows beyond the policy's limit.
    pub fn prune(&self) {
        let limit = self.policy.parked_limit;
        let (ParkedLimit::Drafts(max) | ParkedLimit::AllWindows(max)) = limit;
        let mut paths = self.journal_paths();
        if paths.len() <= max {
            return;
        }
        paths.retain(|path| {
            let Some(header) = self.header(path) else { return false };
            let is_draft = header.bookmark.is_none();
            header.player == self.policy.player && (is_draft || matches!(limit, ParkedLimit::AllWindows(_)))
        });
        for path in self.newest_first(paths).iter().skip(max) {
            if !WindowAddress::from_path(path).is_some_and(|address| self.locks.is_live(address)) {
                let _ = self.dir.files.remove(path);
            }
        }
    }

    pub(super) fn path(&self, address: WindowAddress) -> PathBuf {
        address.path_in(&self.dir.paths.parked_folder(address.room_copy), EXTENSION)
    }

    /// Reads a journal's file. Fails if it cannot be read, or is from a later release.
    pub(super) fn read(&self, address: WindowAddress) -> Result<FoundFile<JournalFile>> {
        let path = self.path(address);
        let Some(bytes) = self.dir.files.read_bytes(&path, MAX_JOURNAL_BYTES)? else {
            return Ok(FoundFile::Missing);
        };
        FoundFile::from_parsed(parse_journal(&bytes, address), &path)
    }

    /// Reads only the header of a journal's file.
    pub(super) fn header(&self, path: &Path) -> Option<JournalHeader> {
        self.try_header(path)?.ok()
    }

    /// Holds a parked window in memory, because its journal could not be written.
    pub(super) fn remember_unwritten(
        &self,
        address: WindowAddress,
        contents: JournalContents,
        file_length: u64,
    ) {
        self.unwritten.borrow_mut().insert(address, Unwritten { contents, file_length });
    }

    /// Forgets the unwritten window at `address`, and returns it unless its file has changed length meanwhile.
    pub(super) fn take_unwritten(&self, address: WindowAddress, file_length: u64) -> Option<JournalContents> {
        let unwritten = self.unwritten.borrow_mut().remove(&address)?;
        (unwritten.file_length == file_length).then_some(unwritten.contents)
    }

    /// Deletes a journal, unless it is from a later release.
    fn discard(&self, address: WindowAddress) {
        self.unwritten.borrow_mut().remove(&address);
        let path = self.path(address);
        let is_from_later_release =
            matches!(self.try_header(&path), Some(Err(error)) if error.is_later_format);
        if !is_from_later_release {
            let _ = self.dir.files.remove(&path);
        }
    }

    /// Parses the header of a journal's file. Returns `None` if the file cannot be opened.
    fn try_header(&self, path: &Path) -> Option<std::result::Result<JournalHeader, ParseError>> {
        let file = self.dir.files.open(path).ok()?;
        Some(read_header(&mut BufReader::new(file)))
    }

    /// Returns the player whom a journal belongs to. One whose header cannot be read counts as the host's.
    fn owner(&self, address: WindowAddress) -> Player {
        match self.unwritten.borrow().get(&address) {
            Some(unwritten) => unwritten.contents.header.player.clone(),
            None => self.header(&self.path(address)).map_or(Player::Host, |header| header.player),
        }
    }

    /// Returns whether a guest has ever played in this profile. If not, the host owns every journal, so callers can
    /// skip reading the headers.
    fn has_had_guests(&self) -> bool {
        self.dir.files.exists(&self.dir.paths.guests())
    }

    /// Returns the journals in the host's rooms and in this player's own.
    fn journal_paths(&self) -> Vec<PathBuf> {
        let mut folders = vec![self.dir.paths.host_parked_folder(), self.dir.paths.own_parked_folder()];
        folders.dedup();
        let paths = folders.iter().flat_map(|folder| self.dir.files.list_or_empty(folder));
        paths.filter(|path| has_extension(path, EXTENSION)).collect()
    }

    fn newest_first(&self, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
        paths
            .sort_by_cached_key(|path| Reverse(self.dir.files.metadata(path).and_then(|file| file.modified)));
        paths
    }
}

fn parse_journal(bytes: &[u8], address: WindowAddress) -> std::result::Result<JournalFile, ParseError> {
    let mut rest = bytes;
    let header = read_header(&mut rest)?;
    if header.fingerprint != address.room_copy.level || header.number != address.number {
        return Err(ParseError::new("this parked window belongs to another level or number"));
    }
    let (entries, damaged_end) = read_entries(rest);
    Ok(JournalFile { contents: JournalContents { header, entries }, length: bytes.len() as u64, damaged_end })
}
