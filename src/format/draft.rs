//! The first line of an unsaved draft, which says where it came from. It is a comment, so a draft is a level file.

use serde::{Deserialize, Serialize};

use super::document::{self, Document};

const FORMAT: u32 = 1;
const MARK: &str = "// A draft of ";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// Relative to the data directory, if it is in that.
    pub file: String,
    /// The hash of that file's text when the draft was begun, if that is known.
    pub text: Option<u64>,
}

/// A level with no file yet has no such line, and nor has a draft from before there was one.
pub fn origin(draft: &str) -> Option<Origin> {
    Document::scan(draft.lines().next()?.strip_prefix(MARK)?, FORMAT).ok()?.parse().ok()
}

/// `level` is a level file or a draft.
pub fn with_origin(level: &str, origin: &Origin) -> String {
    let without_origin =
        level.strip_prefix(MARK).and_then(|rest| rest.split_once('\n')).map_or(level, |(_, rest)| rest);
    format!("{MARK}{}\n{without_origin}", document::write_on_one_line(origin))
}
