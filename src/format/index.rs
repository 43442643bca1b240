//! What the game knows of a folder of levels that the names in it do not say.

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pack::checked_name;
use super::parse_error::{ParseError, Place};

const FORMAT: u32 = 1;

/// A text that is empty has not been given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Index {
    pub title: String,
    pub author: String,
    /// The names of files and folders. Those that it leaves out come after them.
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

pub fn parse(text: &str) -> Result<Index, ParseError> {
    Document::scan(text, FORMAT)?.read(|IndexFile { format: _, title, author, order }| {
        let checked = |field, name| checked_name(name).map_err(|cause| Place::Field(field).fault(cause));
        Ok(Index { title: checked("title", &title)?, author: checked("author", &author)?, order })
    })
}

/// The file `typed`, changed as little as it takes to hold `index`.
pub fn rewrite(typed: &str, index: &Index) -> Result<String, ParseError> {
    let old = write(&parse(typed)?);
    Ok(super::rewrite::rewrite(typed, &old, &write(index), |text| parse(text).as_ref() == Ok(index)))
}

pub fn write(index: &Index) -> String {
    let Index { title, author, order } = index.clone();
    document::write(&IndexFile { format: FORMAT, title, author, order })
}
