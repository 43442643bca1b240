//! Finding one of the player's packs or levels, by name or by what it holds.

use std::path::{Path, PathBuf};

use super::Library;
use super::packs::{OwnLevel, PackName};
use crate::error::{Error, Result, display_path};
use crate::format::fingerprint;
use crate::games::Level;
use crate::store::entry::{LevelEntry, LevelSource, Pack};
use crate::store::{built_in, lookup};
use crate::text::{closest_match, join_list, name_to_id, quote};

impl Library {
    /// Opens a `LEVEL` argument. It may be anything that [`lookup::resolve`] takes, or one of the player's own ids.
    pub fn resolve(&self, name: &Path) -> Result<LevelEntry> {
        if !self.policy.may_open_any_level {
            return built_in::find(&name.to_string_lossy())
                .ok_or_else(|| Error::new("a guest can name only a built-in level; `levels` lists them"));
        }
        let resolved = lookup::resolve(name);
        if resolved.is_err()
            && !self.files.is_file(name)
            && let Some(own) = name.to_str().and_then(|id| self.own_level(id))
        {
            return Ok(own.entry);
        }
        resolved
    }

    /// Like [`Self::resolve`], but also accepts `map`, which can be played but not solved or shown.
    pub fn resolve_to_play(&self, name: &Path) -> Result<LevelEntry> {
        lookup::resolve_world_map(name).map_or_else(|| self.resolve(name), Ok)
    }

    /// Returns the file of the level whose id is `name`. Returns `None` if there is no such level, or if `name` looks
    /// like a path: it has an extension, or something exists there.
    pub fn file_of_id(&self, name: &Path) -> Option<PathBuf> {
        let id = name.to_str()?;
        if !id.contains('/') || name.extension().is_some() || self.files.exists(name) {
            return None;
        }
        Some(self.own_level(id)?.path)
    }

    /// Finds a level by `PACK/LEVEL` or by `PACK/1-2`. A pack's name alone stands for its first level.
    fn own_level(&self, name: &str) -> Option<OwnLevel> {
        let name = name.trim_end_matches('/');
        let (pack_name, level_name) = name.split_once('/').unwrap_or((name, "1-1"));
        let id = format!("{}/{}", name_to_id(pack_name), name_to_id(level_name));
        self.pack_names().into_iter().filter(|pack| name_to_id(&pack.name) == name_to_id(pack_name)).find_map(
            |pack| {
                let pack = pack.read(self.files());
                let by_id = pack.levels().find(|own| own.id == id);
                by_id.or_else(|| pack.levels().find(|own| own.entry.label() == level_name)).cloned()
            },
        )
    }

    /// Finds a pack by its folder's path, its folder's name or its own name, in that order.
    pub fn pack_named(&self, name: &Path) -> Result<PackName> {
        // This drops the slash that a shell puts after a folder's name.
        let name = name.components().as_path();
        let mut all = self.pack_names();
        let has_that_folder = |pack: &PackName| {
            !pack.is_loose
                && (pack.folder.file_name() == Some(name.as_os_str())
                    || self.files.is_same(&pack.folder, name))
        };
        if let Some(index) = all.iter().position(has_that_folder) {
            return Ok(all.swap_remove(index));
        }

        let text = name.to_string_lossy();
        let is_a_path = text.contains(['/', '\\']);
        let (mut named, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|pack| {
            pack.name == text || (!is_a_path && name_to_id(&pack.name) == name_to_id(&text))
        });
        if named.len() > 1 {
            let folders = join_list(named.iter().map(|pack| display_path(&pack.folder)), "or");
            return Err(Error::new(format!(
                "several packs are called {}; give a folder: {folders}",
                quote(&text)
            )));
        }
        named.pop().ok_or_else(|| {
            let advice = match closest_match(&text, others.iter().map(|pack| pack.name.as_str())) {
                Some(name) => format!("did you mean {}?", quote(name)),
                None => "`salo pack list` lists them".to_owned(),
            };
            Error::new(format!("there is no pack called {}; {advice}", quote(&text)))
        })
    }

    /// Returns the player's pack that holds this level, if one does.
    pub fn pack_with(&self, entry: &LevelEntry) -> Option<Pack> {
        if !matches!(entry.source, LevelSource::Pack { .. } | LevelSource::Loose) {
            return None;
        }
        let is_the_level = |own: &OwnLevel| match entry.source {
            LevelSource::Pack { .. } => own.entry == *entry,
            _ => own.entry.level == entry.level,
        };
        let mut packs = self.pack_names().into_iter().map(|name| name.read(self.files()));
        Some(packs.find(|pack| pack.levels().any(is_the_level))?.to_playable())
    }

    /// Rereads a level from its file, since it may have been edited or updated after `entry` was made. Returns
    /// `entry` unchanged if it has no file, or the level cannot be found.
    pub fn reload(&self, entry: LevelEntry) -> LevelEntry {
        let Some(file) = &entry.file else { return entry };
        if !self.policy.may_manage_levels || entry.source == LevelSource::Draft {
            return entry;
        }
        let in_file = lookup::read_level(self.files(), file).ok();
        if in_file.as_ref() == Some(&entry.level) {
            return entry;
        }
        match (self.find_in_updated_pack(&entry.level, file), in_file) {
            (Some(own), _) => own.entry,
            (None, Some(level)) => LevelEntry { level, ..entry },
            (None, None) => entry,
        }
    }

    /// Looks for `level` in the pack that `file` is in. An update numbers a pack's files afresh, so the level may
    /// now be in another file.
    fn find_in_updated_pack(&self, level: &Level, file: &Path) -> Option<OwnLevel> {
        let holds_file = |pack: &PackName| {
            file.starts_with(&pack.folder)
                || self.files.real_path(&pack.folder).is_some_and(|real| file.starts_with(real))
        };
        let pack =
            self.pack_names().into_iter().find(|pack| !pack.is_loose && holds_file(pack))?.read(self.files());

        let has_title = |own: &&OwnLevel| own.entry.level.about().title == level.about().title;
        let by_title_and_file =
            pack.levels().filter(has_title).find(|own| own.path.file_name() == file.file_name());
        by_title_and_file
            .or_else(|| pack.levels().find(has_title))
            .or_else(|| pack.levels().find(|own| fingerprint(&own.entry.level) == fingerprint(level)))
            .cloned()
    }
}
