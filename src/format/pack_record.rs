//! The hidden file in a pack's folder that says which pack it holds, and which version of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::parse_error::ParseError;
use crate::games::Fingerprint;
use crate::games::pack::{EarlierVersions, Edition};

const FORMAT: u32 = 1;

/// What the game remembers of a pack that was installed or exported.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackRecord {
    /// Whether the pack came from somebody else. If not, the player has exported it.
    pub is_installed: bool,
    /// The hash of the pack's contents when it was installed, or last exported.
    pub content_hash: u64,
    /// The edition that had those contents.
    pub edition: Option<Edition>,
    /// The content hashes of the versions that updates have replaced, oldest first.
    pub replaced_hashes: Vec<u64>,
    /// For each level that an update has changed, the fingerprints that it had before.
    pub earlier_versions: EarlierVersions,
}

/// A [`PackRecord`] with every hash and id in hexadecimal.
#[derive(Serialize, Deserialize)]
struct RecordFile {
    format: u32,
    installed: bool,
    contents: String,
    edition: Option<StoredEdition>,
    replaced: Vec<String>,
    earlier: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct StoredEdition {
    id: String,
    made: jiff::Timestamp,
}

pub fn parse(text: &str) -> Result<PackRecord, ParseError> {
    let file: RecordFile = Document::scan(text, FORMAT)?.deserialize()?;

    let mut earlier = EarlierVersions::default();
    for (level, versions) in &file.earlier {
        let versions = versions.iter().map(|version| parse_hex(version).map(Fingerprint));
        earlier.0.insert(Fingerprint(parse_hex(level)?), versions.collect::<Result<_, _>>()?);
    }
    let edition = match &file.edition {
        Some(entry) => Some(Edition { id: parse_hex(&entry.id)?, created: entry.made }),
        None => None,
    };
    Ok(PackRecord {
        is_installed: file.installed,
        content_hash: parse_hex(&file.contents)?,
        edition,
        replaced_hashes: file.replaced.iter().map(|hash| parse_hex(hash)).collect::<Result<_, _>>()?,
        earlier_versions: earlier,
    })
}

pub fn write(record: &PackRecord) -> String {
    let mut earlier = BTreeMap::new();
    for (level, versions) in &record.earlier_versions.0 {
        earlier.insert(level.to_string(), versions.iter().map(Fingerprint::to_string).collect());
    }
    document::write(&RecordFile {
        format: FORMAT,
        installed: record.is_installed,
        contents: to_hex(record.content_hash),
        edition: record
            .edition
            .map(|edition| StoredEdition { id: to_hex(edition.id), made: edition.created }),
        replaced: record.replaced_hashes.iter().copied().map(to_hex).collect(),
        earlier,
    })
}

fn parse_hex(text: &str) -> Result<u64, ParseError> {
    u64::from_str_radix(text, 16).map_err(|_| ParseError::new("a hash is damaged"))
}

fn to_hex(number: u64) -> String {
    format!("{number:016x}")
}
