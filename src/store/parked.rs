//! The windows that are parked: finding them, and letting them go.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::claims::Address;
use super::files::{self, Found};
use super::room::Room;
use super::{Store, built_in};
use crate::error::Result;
use crate::format::ParseError;
use crate::format::parked::{Header, read_entries, read_header};
use crate::games::bookmark::{Bookmark, Series};
use crate::games::player::Player;
use crate::games::window::WindowNumber;
use crate::order::sorted_by_key;
use crate::policy::ParkedLimit;

const EXTENSION: &str = "window";

/// Tens of millions of moves.
const MAX_BYTES: usize = 256 << 20;

/// What a journal holds.
#[derive(Clone)]
pub struct Contents {
    pub header: Header,
    pub entries: Vec<u8>,
}

/// The file's length, or else what is wrong with its end.
type End = std::result::Result<u64, ParseError>;

/// One that cannot be read, or is from a later format, is an error.
pub(super) fn read(path: &Path, address: Address) -> Result<Found<(Contents, End)>> {
    let Some(bytes) = files::read_bytes(path, MAX_BYTES)? else { return Ok(Found::Nothing) };
    let mut rest = &bytes[..];
    let parsed = read_header(&mut rest).and_then(|header| {
        if (header.room, header.number) != (address.room.level, address.number) {
            return Err(ParseError::new("this parked window belongs to another level or number"));
        }
        let (entries, damage) = read_entries(rest);
        Ok((Contents { header, entries }, damage.map_or(Ok(bytes.len() as u64), Err)))
    });
    Found::of(parsed, path)
}

fn header_in(path: &Path) -> Option<std::result::Result<Header, ParseError>> {
    File::open(path).ok().map(|file| read_header(&mut BufReader::new(file)))
}

/// One that cannot be read is the host's to deal with.
fn player_in(path: &Path) -> Player {
    header_in(path).and_then(|header| header.ok()).map_or(Player::Host, |header| header.player)
}

/// Unless it is from a later format.
fn remove(path: &Path) {
    if !header_in(path).is_some_and(|header| header.is_err_and(|fault| fault.later_format)) {
        let _ = fs::remove_file(path);
    }
}

fn newest_first(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    sorted_by_key(paths, |path| Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()))
}

impl Store {
    pub(super) fn parked_file(&self, address: Address) -> Option<PathBuf> {
        self.writable().map(|paths| address.file(paths.parked_of(address.room), EXTENSION))
    }

    fn parked_files(&self) -> Vec<PathBuf> {
        let Some(paths) = self.writable() else { return Vec::new() };
        let mut folders = vec![paths.parked(), paths.own_parked()];
        folders.dedup();
        folders.iter().flat_map(|folder| files::in_no_order(folder)).collect()
    }

    fn journal_files(&self) -> Vec<PathBuf> {
        self.parked_files().into_iter().filter(|path| files::has_extension(path, EXTENSION)).collect()
    }

    /// Every window that has a journal, whether it is live or parked.
    pub fn begun(&self) -> Vec<Address> {
        let mut begun: Vec<Address> =
            self.journal_files().iter().filter_map(|path| Address::of_file(path)).collect();
        begun.extend(self.0.parked_in_memory.borrow().keys());
        let mut begun = sorted_by_key(begun, |address| *address);
        begun.dedup();
        begun
    }

    /// Without this, every journal is the host's, and none need be opened to find that out.
    fn has_had_guests(&self) -> bool {
        self.writable().is_some_and(|paths| paths.guests().exists())
    }

    fn player_at(&self, address: Address) -> Player {
        match self.0.parked_in_memory.borrow().get(&address) {
            Some((contents, _)) => contents.header.player.clone(),
            None => self.parked_file(address).map_or(Player::Host, |path| player_in(&path)),
        }
    }

    /// Those of [`Self::begun`] that are this player's.
    pub fn own_begun(&self) -> Vec<Address> {
        let mut begun = self.begun();
        if self.has_had_guests() {
            begun.retain(|address| self.player_at(*address) == *self.player());
        }
        begun
    }

    /// Whose each journal on a level is. It is empty in a profile that has never had a guest.
    pub fn players_on(&self, room: Room) -> Vec<(WindowNumber, Player)> {
        let begun = if self.has_had_guests() { self.begun() } else { Vec::new() };
        let here = begun.into_iter().filter(|address| address.room == room);
        here.map(|address| (address.number, self.player_at(address))).collect()
    }

    pub fn parked_on(&self, room: Room) -> impl Iterator<Item = Address> {
        self.begun().into_iter().filter(move |address| address.room == room && !self.is_live(*address))
    }

    /// Looks without taking the number. Damage is left for whoever takes it to find.
    pub fn peek_parked(&self, address: Address) -> Option<Contents> {
        if let Some((contents, _)) = self.0.parked_in_memory.borrow().get(&address) {
            return Some(contents.clone());
        }
        match read(&self.parked_file(address)?, address) {
            Ok(Found::Whole((contents, _))) => Some(contents),
            _ => None,
        }
    }

    /// The level of each of this player's parked windows, the most recently played first.
    pub fn parked_bookmarks(&self) -> impl Iterator<Item = Bookmark> {
        let in_memory = self.0.parked_in_memory.borrow();
        let in_memory = Vec::from_iter(
            in_memory.iter().map(|(address, (contents, _))| (*address, contents.header.clone())),
        );
        let on_disk = newest_first(self.journal_files())
            .into_iter()
            .filter_map(|path| Some((Address::of_file(&path)?, header_in(&path)?.ok()?)));
        in_memory
            .into_iter()
            .chain(on_disk)
            .filter(|(address, header)| header.player == *self.player() && !self.is_live(*address))
            .filter_map(|(_, header)| header.bookmark)
    }

    /// Everyone's, for an attempt that has ended.
    pub fn discard_parked(&self, room: Room) {
        self.parked_on(room).for_each(|address| self.discard(address));
    }

    pub fn discard_own_parked(&self, room: Room) {
        let own = self.parked_on(room).filter(|address| self.player_at(*address) == *self.player());
        own.for_each(|address| self.discard(address));
    }

    fn discard(&self, address: Address) {
        self.0.parked_in_memory.borrow_mut().remove(&address);
        self.parked_file(address).inspect(|path| remove(path));
    }

    /// Releases before guests had a `parked` folder kept all their windows in the host's rooms. Those on levels
    /// that a guest can open alone move to rooms of their own, each with a copy of its slots.
    pub(super) fn migrate_guests_windows(&self) {
        let Some(paths) = self.writable() else { return };
        if *self.player() == Player::Host || fs::create_dir(paths.own_parked()).is_err() {
            return;
        }
        let opens_alone = |bookmark: Bookmark| {
            matches!(bookmark.series, Some(Series::Daily(_)))
                || built_in::find(&bookmark.level).is_some_and(|entry| entry.path().is_some())
        };
        for old in self.own_begun() {
            let journal = old.file(paths.parked(), EXTENSION);
            let bookmark = header_in(&journal).and_then(|header| header.ok()?.bookmark);
            if self.is_live(old) || !bookmark.is_some_and(opens_alone) {
                continue;
            }
            let new = Address { room: self.own_room(old.room.level), ..old };
            let slots = |room: Room| paths.slots_of(room).join(format!("{room}.ron"));
            let _ = files::create_folder(&paths.own_slots());
            if !slots(old.room).exists() || fs::copy(slots(old.room), slots(new.room)).is_ok() {
                let _ = fs::rename(journal, new.file(paths.own_parked(), EXTENSION));
            }
        }
    }

    /// Lets go of a guest's oldest windows, or of the host's oldest trials of drafts. The host's others all stay.
    pub fn prune_parked(&self) {
        let mut paths = self.journal_files();
        let limit = self.policy().parked_limit;
        let (ParkedLimit::Drafts(most) | ParkedLimit::AllWindows(most)) = limit;
        if paths.len() <= most {
            return;
        }
        let may_go = |header: Header| {
            header.player == *self.player()
                && (matches!(limit, ParkedLimit::AllWindows(_)) || header.bookmark.is_none())
        };
        paths.retain(|path| header_in(path).is_some_and(|header| header.is_ok_and(may_go)));
        let paths = newest_first(paths);
        for path in paths.iter().skip(most) {
            if !Address::of_file(path).is_some_and(|address| self.is_live(address)) {
                remove(path);
            }
        }
    }
}
