//! Compares a pack that is about to be installed (the *new* pack) with the player's pack of the same name (the
//! *old* pack).
//!
//! Nothing here writes. The caller uses the result to decide whether to update, to ask first or to do nothing, and
//! to tell the player which levels differ.

use std::collections::BTreeSet;

use super::packs::OwnPack;
use super::stamp::is_as_installed;
use super::{Library, record};
use crate::format::fingerprint;
use crate::format::pack::content_hash;
use crate::format::pack_record::PackRecord;
use crate::games::pack::{EarlierVersions, PackContents};
use crate::games::{Fingerprint, Level};
use crate::text::name_to_id;

/// The player's pack that has the same name as a new pack, and how the two compare.
pub struct ExistingPack {
    pub pack: OwnPack,
    pub relation: Relation,
    /// Which levels differ. This is empty unless the two are versions of the same pack.
    pub diff: LevelDiff,
    /// The history that the new pack's record takes over if it replaces this pack.
    pub(super) inherited_record: PackRecord,
}

/// What the old pack is, relative to the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It has exactly the same worlds and levels.
    Same,
    /// It is an earlier version, unedited since it was installed.
    Older,
    /// It is a later version, unedited since it was installed.
    Newer,
    /// The player made it, or has edited it.
    Edited,
    /// It is a different pack that happens to have the same name.
    Unrelated,
}

/// The titles of the levels that differ between two versions of a pack.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LevelDiff {
    pub added: Vec<String>,
    /// Levels that play differently, so that their old scores do not count. Each has its new fingerprint.
    pub changed: Vec<(String, Fingerprint)>,
    /// Levels that play the same, and differ only in their text or their claims.
    pub reworded: Vec<String>,
    pub removed: Vec<String>,
}

impl ExistingPack {
    /// Returns the fingerprints that the new pack's levels had in earlier versions of the pack.
    pub fn earlier_versions(&self) -> &EarlierVersions {
        &self.inherited_record.earlier_versions
    }
}

impl Library {
    /// Finds the player's pack that has the same name as `new`, and compares the two.
    pub fn find_existing_pack(&self, new: &PackContents) -> Option<ExistingPack> {
        let id = name_to_id(&new.name);
        let name =
            self.pack_names().into_iter().find(|pack| !pack.is_loose && name_to_id(&pack.name) == id)?;
        let old = name.read(self.files());
        let old_contents = old.to_contents().ok();
        let record = record::read(self.files(), &old.folder).ok().flatten().unwrap_or_default();

        let is_related = are_versions_of_one_pack(&old, &record, new);
        // Between versions of one pack, a corrected author is an update too.
        let is_identical = old_contents
            .as_ref()
            .is_some_and(|old| old.worlds == new.worlds && (old.author == new.author || !is_related));
        let relation = if is_identical {
            Relation::Same
        } else if !is_as_installed(self.files(), &old.folder) {
            Relation::Edited
        } else if !is_related {
            Relation::Unrelated
        } else if is_downgrade(&record, new) {
            Relation::Newer
        } else {
            Relation::Older
        };

        let mut inherited_record = PackRecord::default();
        let mut diff = LevelDiff::default();
        if is_related {
            diff = diff_levels(&old, new, &mut inherited_record.earlier_versions);
            inherited_record.replaced_hashes = hashes_replaced_by(new, old_contents.as_ref(), record);
        }
        Some(ExistingPack { pack: old, relation, diff, inherited_record })
    }
}

/// Returns whether `old`, whose record is `record`, and `new` are versions of the same pack.
///
/// Equal ids prove that they are. But a pack may have no id, and an author who rebuilds a pack in another folder
/// gets a new one. So without equal ids, the authors must match, and the packs must overlap:
///
/// | Ids | Author | What they must have in common |
/// | --- | --- | --- |
/// | different | named | a level, with the same title and fingerprint |
/// | different | empty | (nothing is enough) |
/// | either is missing | named | the title of a level |
/// | either is missing | empty | a level, with the same title and fingerprint |
fn are_versions_of_one_pack(old: &OwnPack, record: &PackRecord, new: &PackContents) -> bool {
    let is_same_author = old.author == new.author;
    let is_author_named = !new.author.is_empty();
    match (record.edition, new.edition) {
        (Some(a), Some(b)) if a.id == b.id => true,
        (Some(_), Some(_)) => is_same_author && is_author_named && have_common_level(old, new),
        _ if is_author_named => is_same_author && have_common_title(old, new),
        _ => is_same_author && have_common_level(old, new),
    }
}

fn have_common_title(old: &OwnPack, new: &PackContents) -> bool {
    let old_titles: BTreeSet<&str> = old.levels().map(|own| title(&own.entry.level)).collect();
    new.levels().any(|level| old_titles.contains(title(level)))
}

fn have_common_level(old: &OwnPack, new: &PackContents) -> bool {
    let old_levels: BTreeSet<(&str, Fingerprint)> =
        old.levels().map(|own| (title(&own.entry.level), fingerprint(&own.entry.level))).collect();
    new.levels().any(|level| old_levels.contains(&(title(level), fingerprint(level))))
}

/// Returns whether `new` is an earlier version than the one that `record` describes.
fn is_downgrade(record: &PackRecord, new: &PackContents) -> bool {
    match (record.edition, new.edition) {
        (Some(installed), Some(offered)) => offered.created < installed.created,
        // Without dates, a version is known to be earlier only if an update has replaced it.
        _ => record.replaced_hashes.contains(&content_hash(new)),
    }
}

/// Returns the `replaced_hashes` for the record of `new`: the content hashes of the earlier versions, oldest first.
fn hashes_replaced_by(new: &PackContents, old: Option<&PackContents>, old_record: PackRecord) -> Vec<u64> {
    let mut hashes = old_record.replaced_hashes;
    if let Some(old) = old {
        hashes.push(content_hash(old));
    }
    // A downgrade forgets the later versions, so that each of them counts as an update again.
    let new_hash = content_hash(new);
    if let Some(position) = hashes.iter().position(|hash| *hash == new_hash) {
        hashes.truncate(position);
    }
    hashes
}

/// Works out which levels differ, and adds the earlier fingerprints of the new levels to `earlier`.
///
/// Each new level is matched with at most one old level: first by fingerprint, and failing that by title.
fn diff_levels(old: &OwnPack, new: &PackContents, earlier: &mut EarlierVersions) -> LevelDiff {
    let mut diff = LevelDiff::default();
    let mut unmatched_old: Vec<(Fingerprint, &Level)> =
        old.levels().map(|own| (fingerprint(&own.entry.level), &own.entry.level)).collect();
    let mut unmatched_new = Vec::new();

    for level in new.levels() {
        let hash = fingerprint(level);
        if let Some(identical) = unmatched_old.iter().position(|old| *old == (hash, level)) {
            unmatched_old.remove(identical);
        } else if let Some(reworded) = unmatched_old.iter().position(|(old_hash, _)| *old_hash == hash) {
            unmatched_old.remove(reworded);
            diff.reworded.push(title(level).to_owned());
        } else {
            unmatched_new.push((hash, level));
            continue;
        }
        earlier.add(hash, old.earlier_versions.for_level(hash));
    }

    for (hash, level) in unmatched_new {
        match unmatched_old.iter().position(|(_, old_level)| title(old_level) == title(level)) {
            Some(position) => {
                let (old_hash, _) = unmatched_old.remove(position);
                earlier.add(hash, old.earlier_versions.for_level(old_hash).chain([old_hash]));
                diff.changed.push((title(level).to_owned(), hash));
            }
            None => diff.added.push(title(level).to_owned()),
        }
    }

    diff.removed = unmatched_old.into_iter().map(|(_, level)| title(level).to_owned()).collect();
    diff
}

fn title(level: &Level) -> &str {
    &level.about().title
}
