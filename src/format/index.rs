//! The hidden index file in a folder of levels, which holds what the file names cannot.

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pack::normalize_name;
use super::parse_error::{Location, ParseError};

const FORMAT: u32 = 1;

/// The title, author and order of a pack or a world. Each is empty if it has not been given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FolderIndex {
    pub title: String,
    pub author: String,
    /// The names of files and folders, in playing order. Any that are not listed come after these.
    pub order: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "index", deny_unknown_fields, default)]
struct IndexFile {
    format: u32,
    title: String,
    author: String,
    order: Vec<String>,
}

pub fn parse(text: &str) -> Result<FolderIndex, ParseError> {
    Document::scan(text, FORMAT)?.deserialize_and_check(|file: IndexFile| {
        let title = normalize_name(&file.title).map_err(|cause| Location::Field("title").error(cause))?;
        let author = normalize_name(&file.author).map_err(|cause| Location::Field("author").error(cause))?;
        Ok(FolderIndex { title, author, order: file.order })
    })
}

/// Returns the text of a new file for `index`.
pub fn write(index: &FolderIndex) -> String {
    let FolderIndex { title, author, order } = index.clone();
    document::write(&IndexFile { format: FORMAT, title, author, order })
}

/// Returns the existing file `typed`, changed as little as it takes to hold `index`.
pub fn rewrite(typed: &str, index: &FolderIndex) -> Result<String, ParseError> {
    let old = write(&parse(typed)?);
    Ok(document::rewrite(typed, &old, &write(index), |text| parse(text).as_ref() == Ok(index)))
}
