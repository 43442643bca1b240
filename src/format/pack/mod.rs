//! A whole pack of levels as one text, made to survive being sent by mail or chat.
//!
//! ```text
//! [salo-pack] format 2
//! [name] Gift
//! [author] Ann
//! [edition] 1d99e6a51b8bfeba 2026-12-29T21:22:56.461Z
//!
//! [world] First steps
//! [level]
//! salo2-...
//!
//! [end] 1 level
//! ```
//!
//! Each *part* is a tag in square brackets, and a value that runs to the next tag. The text is ASCII in short lines,
//! and all white space is alike, so mail may wrap it, quote it and add text around it. Each level is a share code,
//! whose checksum reveals any damage, and `[end]` reveals a lost level.
//!
//! This file writes a pack, and finds one in a text. `parser` reads it, `names` escapes and checks the names in it,
//! and `hash` has the hash of its contents.

mod hash;
mod names;
mod parser;
#[cfg(test)]
mod tests;

use super::{code, decode};
use crate::games::pack::{Edition, PackContents};
use crate::text::pluralize;
pub use hash::content_hash;
pub use names::normalize_name;
pub use parser::parse;

/// Format 2 only adds `[edition]`, which is optional, so one parser reads both formats.
const FORMAT: u32 = 2;
const START_TAG: &str = "[salo-pack]";
/// The longest line that is written. Mail programs wrap at 72 columns or more.
const LINE_WIDTH: usize = 64;

pub fn write(pack: &PackContents) -> String {
    let mut text = "A pack for Salo. To play it: salo pack install FILE\n\n".to_owned();
    text += &format!("{START_TAG} format {FORMAT}\n");
    text += &format!("[name] {}\n", names::escape(&pack.name));
    if !pack.author.is_empty() {
        text += &format!("[author] {}\n", names::escape(&pack.author));
    }
    if let Some(Edition { id, created }) = pack.edition {
        text += &format!("[edition] {id:016x} {created}\n");
    }

    for world in &pack.worlds {
        text += &format!("\n[world] {}\n", names::escape(&world.title));
        for level in &world.levels {
            text += "[level]\n";
            for line in code::encode(level).as_bytes().chunks(LINE_WIDTH) {
                text += &format!("{}\n", String::from_utf8_lossy(line));
            }
        }
    }
    text + &format!("\n[end] {}\n", pluralize(pack.levels().count(), "level"))
}

/// Returns the text of a file if it holds a pack. The words around the pack may be in any encoding that extends
/// ASCII, as a mail's often are.
pub fn decode_if_pack(bytes: &[u8]) -> Option<String> {
    let text = decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
    find_start(&text).is_some().then_some(text)
}

/// Returns the offset of the tag that starts a pack, in any letter case.
pub fn find_start(text: &str) -> Option<usize> {
    text.match_indices('[').map(|(offset, _)| offset).find(|&offset| {
        text.get(offset..offset + START_TAG.len()).is_some_and(|tag| tag.eq_ignore_ascii_case(START_TAG))
    })
}

/// Returns whether the text of a pack gets as far as the value of its `[end]`. A long paste may come in pieces.
pub fn is_complete(text: &str) -> bool {
    text.to_ascii_lowercase().split_once("[end]").is_some_and(|(_, value)| !value.trim().is_empty())
}
