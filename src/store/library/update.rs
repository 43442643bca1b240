//! What installing a pack would do to one that the player has under the same name.

use std::collections::BTreeSet;

use super::packs::{OwnPack, PackName};
use super::stamp::is_as_installed;
use super::{Library, record};
use crate::format::fingerprint;
use crate::format::pack::content_hash;
use crate::format::pack_record::PackRecord;
use crate::games::pack::{EarlierVersions, PackContents};
use crate::games::{Fingerprint, Level};

use crate::text::name_to_id;

/// The player's pack that has a new one's name.
pub struct Namesake {
    pub pack: OwnPack,
    pub standing: Standing,
    /// None, unless the two are versions of one pack.
    pub changes: Changes,
    /// What the new pack's record starts from.
    pub(super) inherited: PackRecord,
}

/// How the player's pack stands to the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Same,
    /// An earlier version, just as it was installed.
    Older,
    /// A later version, just as it was installed.
    Newer,
    /// The player has made it or changed it.
    Changed,
    /// Only the name is the same.
    Unrelated,
}

/// Levels, by their titles.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub added: Vec<String>,
    /// In what affects play, so that the old score does not count for it.
    pub changed: Vec<(String, Fingerprint)>,
    /// Only in its words or claims.
    pub reworded: Vec<String>,
    pub removed: Vec<String>,
}

impl Namesake {
    pub fn earlier_versions(&self) -> &EarlierVersions {
        &self.inherited.earlier_versions
    }
}

impl Library {
    pub fn namesake(&self, new: &PackContents) -> Option<Namesake> {
        let has_its_name =
            |pack: &PackName| !pack.is_loose && name_to_id(&pack.name) == name_to_id(&new.name);
        let pack = self.pack_names().into_iter().find(has_its_name)?.read(self.files());
        let record = record::read(self.files(), &pack.folder).ok().flatten().unwrap_or_default();
        let (is_related, contents) = (is_one_pack(&pack, &record, new), pack.contents().ok());
        let is_going_back = match (record.edition, new.edition) {
            (Some(old), Some(new)) => new.created < old.created,
            _ => record.replaced_hashes.contains(&content_hash(new)),
        };
        let is_same =
            |old: &PackContents| old.worlds == new.worlds && (old.author == new.author || !is_related);
        let standing = if contents.as_ref().is_some_and(is_same) {
            Standing::Same
        } else if !is_as_installed(self.files(), &pack.folder) {
            Standing::Changed
        } else if !is_related {
            Standing::Unrelated
        } else if is_going_back {
            Standing::Newer
        } else {
            Standing::Older
        };
        let (mut changes, mut inherited) = (Changes::default(), PackRecord::default());
        if is_related {
            (changes, inherited.earlier_versions) = compare(&pack, new);
            inherited.replaced_hashes = record.replaced_hashes;
            inherited.replaced_hashes.extend(contents.as_ref().map(content_hash));
            // After a step back, the version that was left is an update again.
            if let Some(place) = inherited.replaced_hashes.iter().position(|old| *old == content_hash(new)) {
                inherited.replaced_hashes.truncate(place);
            }
        }
        Some(Namesake { pack, standing, changes, inherited })
    }
}

/// Ids decide, where they can. A pack may have none, or have been made again in another folder.
fn is_one_pack(old: &OwnPack, record: &PackRecord, new: &PackContents) -> bool {
    let old_levels = || old.levels().map(|level| &level.entry.level);
    let shares_a_title = || {
        let titles = BTreeSet::from_iter(old_levels().map(title));
        new.levels().any(|level| titles.contains(&title(level)))
    };
    let shares_a_level = || {
        let levels = BTreeSet::from_iter(old_levels().map(|level| (title(level), fingerprint(level))));
        new.levels().any(|level| levels.contains(&(title(level), fingerprint(level))))
    };
    let is_signed = !new.author.is_empty();
    match record.edition.zip(new.edition) {
        Some((old, new)) if old.id == new.id => true,
        _ if old.author != new.author => false,
        Some(_) => is_signed && shares_a_level(),
        None if is_signed => shares_a_title(),
        None => shares_a_level(),
    }
}

fn title(level: &Level) -> String {
    level.about().title.clone()
}

/// Pairs the levels that play alike, and then those of the rest that have one title.
fn compare(old: &OwnPack, new: &PackContents) -> (Changes, EarlierVersions) {
    let (mut changes, mut earlier) = (Changes::default(), EarlierVersions::default());
    let mut left = Vec::from_iter(old.levels().map(|own| (fingerprint(&own.entry.level), &own.entry.level)));
    let mut unpaired = Vec::new();
    for level in new.levels() {
        let hash = fingerprint(level);
        let equal = left.iter().position(|(other, before)| *other == hash && *before == level);
        let Some(place) = equal.or_else(|| left.iter().position(|(other, _)| *other == hash)) else {
            unpaired.push((hash, level));
            continue;
        };
        left.remove(place);
        changes.reworded.extend(equal.is_none().then(|| title(level)));
        earlier.add(hash, old.earlier.for_level(hash));
    }
    for (hash, level) in unpaired {
        match left.iter().position(|(_, before)| before.about().title == level.about().title) {
            Some(place) => {
                let (before, _) = left.remove(place);
                earlier.add(hash, old.earlier.for_level(before).chain([before]));
                changes.changed.push((title(level), hash));
            }
            None => changes.added.push(title(level)),
        }
    }
    changes.removed = left.into_iter().map(|(_, level)| title(level)).collect();
    (changes, earlier)
}
