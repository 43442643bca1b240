//! The layout of the data directory.
//!
//! ```text
//! levels/                      the player's own levels and packs
//! share-code.txt
//! profiles/NAME/
//!     rooms/                   the slots of the host's rooms, and the host's help marks
//!     parked/                  the journals of the windows in the host's rooms
//!     windows/                 a lock and a status for each live window of any player
//!     drafts/                  the editor's backups
//!     progress.ron, settings.ron, last-room.ron, pocket.ron
//!     guests/NAME-HASH/        a guest's own rooms/ and parked/, and their own of those four files
//! ```

use std::path::{Path, PathBuf};

use super::files::Files;
use super::room_copy::{RoomCopy, hash_of_name};
use crate::error::{Error, Result};
use crate::games::player::Player;
use crate::text::{is_windows_device_name, quote, slug};

pub const PROGRESS_FILE: &str = "progress.ron";

/// Where one player's files are, in one profile.
#[derive(Clone, Debug)]
pub struct Paths {
    pub data: PathBuf,
    pub profile: PathBuf,
    player: Player,
}

impl Paths {
    /// Returns the host's paths in `data_dir`, or else in the system's usual place for application data.
    pub fn find(data_dir: Option<&Path>, profile: &str) -> Result<Self> {
        let data = match data_dir {
            Some(folder) => std::path::absolute(folder).map_err(|error| Error::at(folder, error))?,
            None => default_data_dir()?,
        };
        Ok(Self::new(&data, &profile_folder(&data.join("profiles"), profile)))
    }

    /// Returns the paths in the page's memory. The browser stores each file under its path, so these must not change.
    #[cfg(any(target_family = "wasm", test))]
    pub fn on_page() -> Self {
        Self::new(Path::new("salo"), Path::new("salo/profiles/default"))
    }

    pub(super) fn new(data: &Path, profile: &Path) -> Self {
        Self { data: data.to_owned(), profile: profile.to_owned(), player: Player::Host }
    }

    /// Returns the paths of `player` in the same profile.
    pub fn for_player(&self, player: &Player) -> Self {
        Self { player: player.clone(), ..self.clone() }
    }

    /// Returns this player's private folder, which for the host is the profile's. A guest's name is reduced to a slug
    /// and a hash, so that it cannot choose the path.
    pub(super) fn own_folder(&self) -> PathBuf {
        match self.player.guest_name() {
            Some(name) => self.guests().join(format!("{}-{:08x}", slug(name), hash_of_name(name))),
            None => self.profile.clone(),
        }
    }

    pub(super) fn guests(&self) -> PathBuf {
        self.profile.join("guests")
    }

    /// Returns the folder that holds the slots of the host's rooms.
    pub fn host_slots_folder(&self) -> PathBuf {
        self.profile.join("rooms")
    }

    /// Returns the folder that holds this player's help marks, and the slots of their own rooms.
    pub(super) fn own_slots_folder(&self) -> PathBuf {
        self.own_folder().join("rooms")
    }

    /// Returns the folder that holds the slots of `room`. It must be the host's room or this player's own.
    pub(super) fn slots_folder(&self, room: RoomCopy) -> PathBuf {
        if room.belongs_to_host() { self.host_slots_folder() } else { self.own_slots_folder() }
    }

    /// Returns the folder that holds the journals of the windows in the host's rooms.
    pub fn host_parked_folder(&self) -> PathBuf {
        self.profile.join("parked")
    }

    pub(super) fn own_parked_folder(&self) -> PathBuf {
        self.own_folder().join("parked")
    }

    /// Returns the folder that holds the journals of `room`. It must be the host's room or this player's own.
    pub(super) fn parked_folder(&self, room: RoomCopy) -> PathBuf {
        if room.belongs_to_host() { self.host_parked_folder() } else { self.own_parked_folder() }
    }

    pub(super) fn windows(&self) -> PathBuf {
        self.profile.join("windows")
    }

    pub fn progress(&self) -> PathBuf {
        self.own_folder().join(PROGRESS_FILE)
    }

    pub(super) fn pocket(&self) -> PathBuf {
        self.own_folder().join("pocket.ron")
    }

    pub fn settings(&self) -> PathBuf {
        self.own_folder().join("settings.ron")
    }

    pub(super) fn last_played(&self) -> PathBuf {
        self.own_folder().join("last-room.ron")
    }

    pub fn drafts(&self) -> PathBuf {
        self.profile.join("drafts")
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub(super) fn share_code(&self) -> PathBuf {
        self.data.join("share-code.txt")
    }

    pub(super) fn profiles(&self) -> PathBuf {
        self.data.join("profiles")
    }

    /// Returns a path for `file` that is fit to store: links in its folder are resolved, and it is relative to the
    /// data directory if it is inside that. So it stays valid if the directory is moved. Join it to `data` to get the
    /// file.
    pub(super) fn portable_name(&self, files: &dyn Files, file: &Path) -> String {
        // Resolve only the folder. The file may have been deleted, or be a link that counts as a level of its own.
        let real_folder = file.parent().and_then(|folder| files.real_path(folder));
        let real_file = match (real_folder, file.file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => file.to_owned(),
        };
        let real_data = files.real_path(&self.data).unwrap_or_else(|| self.data.clone());
        match real_file.strip_prefix(real_data) {
            Ok(inside) => inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
            Err(_) => real_file.to_string_lossy().into_owned(),
        }
    }
}

fn default_data_dir() -> Result<PathBuf> {
    directories::ProjectDirs::from("", "", "salo")
        .map(|folders| folders.data_local_dir().to_owned())
        .filter(|folder| folder.is_absolute())
        .ok_or_else(|| {
            Error::new("there is no home directory; name a folder with --data-dir or SALO_DATA_DIR")
        })
}

/// Returns the folder of the profile called `name`.
///
/// Windows reserves names such as `CON`, so that profile's folder is `+CON`. No profile's name has a `+`. A folder
/// that an earlier release made under the plain name is still used.
fn profile_folder(profiles: &Path, name: &str) -> PathBuf {
    let plain = profiles.join(name);
    if is_windows_device_name(name) && !plain.is_dir() { profiles.join(format!("+{name}")) } else { plain }
}

/// Fails unless `name` is safe to use in a folder's name on every system.
pub fn check_profile_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ' ' | '.');
    let is_padded = name.starts_with([' ', '.']) || name.ends_with([' ', '.']);
    if (1..=40).contains(&name.chars().count()) && name.chars().all(is_plain) && !is_padded {
        return Ok(());
    }
    Err(Error::new(format!("--profile: {} is not a name; use 1 to 40 letters, digits, - or _", quote(name))))
}
