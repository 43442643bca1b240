//! The first line of the editor's backup of an unsaved draft, which says what file the draft came from.
//!
//! ```text
//! // A draft of (file: "levels/mine.ron", text: 1234567890)
//! ```
//!
//! The line is a comment, so the backup is an ordinary level file too.

use serde::{Deserialize, Serialize};

use super::document::{self, Document};

const FORMAT: u32 = 1;
const LINE_PREFIX: &str = "// A draft of ";

/// The level file that a draft was started from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DraftOrigin {
    /// The file's path. If the file is in the data directory, the path is relative to that.
    pub file: String,
    /// The hash of the file's text when the draft was started, if that is known.
    #[serde(rename = "text")]
    pub text_hash: Option<u64>,
}

/// Reads the first line of a backup. Returns `None` if the level has no file yet, or an earlier release wrote the
/// backup.
pub fn parse_origin(draft: &str) -> Option<DraftOrigin> {
    let fields = draft.lines().next()?.strip_prefix(LINE_PREFIX)?;
    Document::scan(fields, FORMAT).ok()?.deserialize().ok()
}

/// Returns the text of a level with `origin` as its first line, in place of any origin that it had.
pub fn with_origin(level: &str, origin: &DraftOrigin) -> String {
    let body = match level.split_once('\n') {
        Some((first_line, rest)) if first_line.starts_with(LINE_PREFIX) => rest,
        _ => level,
    };
    format!("{LINE_PREFIX}{}\n{body}", document::write_on_one_line(origin))
}
