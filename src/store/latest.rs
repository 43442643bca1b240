//! A level as its file has it now, since a menu or a bookmark may be older than an edit or an update.

use std::path::Path;

use super::Store;
use super::entry::Entry;
use super::lookup::read_level;
use super::packs::OwnLevel;
use crate::format::fingerprint;
use crate::games::Level;

impl Store {
    /// A level that has no file, or is nowhere to be found any more, stays as it is.
    pub fn latest(&self, entry: Entry) -> Entry {
        let Some(file) = entry.file.as_deref().filter(|_| self.policy().may_manage_levels) else {
            return entry;
        };
        let in_the_file = read_level(file).ok();
        if in_the_file.as_ref() == Some(&entry.level) {
            return entry;
        }
        match (self.in_its_pack(&entry.level, file), in_the_file) {
            (Some(own), _) => own.entry,
            (None, Some(level)) => Entry { level, ..entry },
            (None, None) => entry,
        }
    }

    /// An update numbers a pack's files afresh, so the level may be in another one.
    fn in_its_pack(&self, level: &Level, file: &Path) -> Option<OwnLevel> {
        let holds_the_file = |folder: &Path| {
            file.starts_with(folder) || folder.canonicalize().is_ok_and(|real| file.starts_with(real))
        };
        let pack =
            self.pack_names().into_iter().find(|pack| !pack.is_loose && holds_the_file(&pack.folder))?;
        let (pack, hash) = (pack.read(), fingerprint(level));
        let has_its_title = |own: &&OwnLevel| own.entry.level.about().title == level.about().title;
        let has_its_file = |own: &&OwnLevel| own.path.file_name() == file.file_name();
        let found = (pack.levels().filter(has_its_title).find(has_its_file))
            .or_else(|| pack.levels().find(has_its_title))
            .or_else(|| pack.levels().find(|own| fingerprint(&own.entry.level) == hash));
        found.cloned()
    }
}
