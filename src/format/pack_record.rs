//! What the game remembers of a pack, in a hidden file in its folder.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::parse_error::ParseError;
use crate::games::Fingerprint;
use crate::games::pack::{EarlierVersions, Edition};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Whether the pack came from somebody else. If not, the player has exported it.
    pub is_installed: bool,
    /// The hash of its contents when it was installed, or last exported.
    pub contents: u64,
    /// Of those contents.
    pub edition: Option<Edition>,
    /// The hashes of the versions that updates have replaced.
    pub replaced: Vec<u64>,
    pub earlier: EarlierVersions,
}

#[derive(Serialize, Deserialize)]
struct RecordFile {
    format: u32,
    installed: bool,
    contents: String,
    edition: Option<EditionEntry>,
    replaced: Vec<String>,
    earlier: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct EditionEntry {
    id: String,
    made: jiff::Timestamp,
}

pub fn parse(text: &str) -> Result<Record, ParseError> {
    let file: RecordFile = Document::scan(text, FORMAT)?.parse()?;
    let hash =
        |text: &String| u64::from_str_radix(text, 16).map_err(|_| ParseError::new("a hash is damaged"));
    let level = |text: &String| hash(text).map(Fingerprint);
    let mut earlier = EarlierVersions::default();
    for (now, before) in &file.earlier {
        earlier.0.insert(level(now)?, before.iter().map(level).collect::<Result<_, _>>()?);
    }
    let edition = match &file.edition {
        Some(EditionEntry { id, made }) => Some(Edition { id: hash(id)?, made: *made }),
        None => None,
    };
    Ok(Record {
        is_installed: file.installed,
        contents: hash(&file.contents)?,
        edition,
        replaced: file.replaced.iter().map(hash).collect::<Result<_, _>>()?,
        earlier,
    })
}

pub fn write(record: &Record) -> String {
    let hex = |hash: &u64| format!("{hash:016x}");
    let mut earlier = BTreeMap::new();
    for (now, before) in &record.earlier.0 {
        earlier.insert(now.to_string(), before.iter().map(Fingerprint::to_string).collect());
    }
    document::write(&RecordFile {
        format: FORMAT,
        installed: record.is_installed,
        contents: hex(&record.contents),
        edition: record.edition.map(|Edition { id, made }| EditionEntry { id: hex(&id), made }),
        replaced: record.replaced.iter().map(hex).collect(),
        earlier,
    })
}
