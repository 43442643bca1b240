//! The data directory and its layout.

use std::path::{Path, PathBuf};

use super::room::{Room, hash_of_name};
use crate::error::{Error, Result};
use crate::games::player::Player;
use crate::text::{is_a_device, quote, slug};

/// Where everything lives.
#[derive(Clone, Debug)]
pub struct Paths {
    pub data: PathBuf,
    pub profile: PathBuf,
    pub player: Player,
}

impl Paths {
    pub fn find(data_dir: Option<&Path>, profile: &str) -> Result<Self> {
        let data = match data_dir {
            Some(folder) => std::path::absolute(folder).map_err(|error| Error::at(folder, error))?,
            None => directories::ProjectDirs::from("", "", "salo")
                .map(|folders| folders.data_local_dir().to_owned())
                .filter(|folder| folder.is_absolute())
                .ok_or_else(|| {
                    Error::new("there is no home directory; name a folder with --data-dir or SALO_DATA_DIR")
                })?,
        };
        Ok(Self { profile: profile_folder(&data.join("profiles"), profile), data, player: Player::Host })
    }

    pub fn of(&self, player: &Player) -> Self {
        Self { player: player.clone(), ..self.clone() }
    }

    /// Where the player keeps what they share with nobody. A guest's name is no part of a path but as its slug.
    pub(super) fn own(&self) -> PathBuf {
        match self.player.guest_name() {
            Some(name) => self.guests().join(format!("{}-{:08x}", slug(name), hash_of_name(name))),
            None => self.profile.clone(),
        }
    }

    /// A name for `file` that is the same however it was reached, and in a copy of the data directory.
    /// Joining it to `data` gives the file again.
    pub(super) fn portable(&self, file: &Path) -> String {
        // The file itself may be gone, or be a link that has a place of its own in a pack.
        let real = file.parent().and_then(|folder| folder.canonicalize().ok()).zip(file.file_name());
        let real = real.map_or_else(|| file.to_owned(), |(folder, name)| folder.join(name));
        let data = self.data.canonicalize().unwrap_or_else(|_| self.data.clone());
        match real.strip_prefix(data) {
            Ok(inside) => Vec::from_iter(inside.iter().map(|part| part.to_string_lossy())).join("/"),
            Err(_) => real.to_string_lossy().into_owned(),
        }
    }

    pub(super) fn guests(&self) -> PathBuf {
        self.profile.join("guests")
    }

    pub fn slots(&self) -> PathBuf {
        self.profile.join("rooms")
    }

    /// Where this player's own rooms have their slots, and their help marks are.
    pub(super) fn own_slots(&self) -> PathBuf {
        self.own().join("rooms")
    }

    /// Nobody but its guest opens the files of a room that is not the host's.
    pub(super) fn slots_of(&self, room: Room) -> PathBuf {
        if room.is_the_hosts() { self.slots() } else { self.own_slots() }
    }

    pub(super) fn own_parked(&self) -> PathBuf {
        self.own().join("parked")
    }

    pub(super) fn parked_of(&self, room: Room) -> PathBuf {
        if room.is_the_hosts() { self.parked() } else { self.own_parked() }
    }

    pub fn progress(&self) -> PathBuf {
        self.own().join("progress.ron")
    }

    pub fn settings(&self) -> PathBuf {
        self.own().join("settings.ron")
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub(super) fn share_code(&self) -> PathBuf {
        self.data.join("share-code.txt")
    }

    pub fn drafts(&self) -> PathBuf {
        self.profile.join("drafts")
    }

    pub(super) fn last_room(&self) -> PathBuf {
        self.own().join("last-room.ron")
    }

    pub(super) fn profiles(&self) -> PathBuf {
        self.data.join("profiles")
    }

    pub fn parked(&self) -> PathBuf {
        self.profile.join("parked")
    }

    pub(super) fn windows(&self) -> PathBuf {
        self.profile.join("windows")
    }
}

/// No name has a `+`, so the folder of `CON` is no other profile's. One that an earlier release made is still used.
fn profile_folder(profiles: &Path, name: &str) -> PathBuf {
    let plain = profiles.join(name);
    if is_a_device(name) && !plain.is_dir() { profiles.join(format!("+{name}")) } else { plain }
}

/// Accepts only a name that can be part of a folder's name on every system.
pub fn check_profile_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ' | '.');
    let is_padded = name.starts_with([' ', '.']) || name.ends_with([' ', '.']);
    if (1..=40).contains(&name.chars().count()) && name.chars().all(is_plain) && !is_padded {
        return Ok(());
    }
    Err(Error::new(format!("--profile: {} is not a name; use 1 to 40 letters, digits, - or _", quote(name))))
}
