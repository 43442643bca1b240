//! Reads the text of a pack, one part at a time, and stops at the first error.

use super::{FORMAT, START_TAG, find_start, names};
use crate::format::parse_error::{Location, ParseError};
use crate::format::{MAX_TEXT_BYTES, code};
use crate::games::pack::{
    Edition, MAX_PACK_BYTES, MAX_PACK_FILES, PackContents, WorldContents, pack_too_big_message,
};
use crate::text::{pluralize, quote, sanitize, suggest};

const TAGS: [&str; 6] = ["name", "author", "edition", "world", "level", "end"];
/// A tag is cut to this length, so that an error can quote it.
const MAX_TAG_CHARS: usize = 50;
/// Room for the longest name with every character escaped, however deeply mail has quoted it.
const MAX_NAME_BYTES: usize = 16 << 10;
const MAX_CODE_BYTES: usize = 4 * MAX_TEXT_BYTES;

/// Parses the first pack in `text`, and ignores whatever is before and after it.
pub fn parse(text: &str) -> Result<PackContents, ParseError> {
    let Some(start) = find_start(text) else {
        return Err(ParseError::new(format!("this is not a pack; one has a line with {START_TAG}")));
    };

    let mut builder = PackBuilder::new();
    let mut offset = start;
    for part in text[start + 1..].split('[') {
        let error_here = |cause| ParseError::at(text, offset, cause);
        let (tag, value) = split_part(part).map_err(error_here)?;
        if offset == start {
            check_format(&value)
                .map_err(|error| ParseError { location: Location::from_offset(text, start), ..error })?;
        } else if tag == "end" {
            return builder.finish(&value).map_err(error_here);
        } else {
            builder.add_part(&tag, &value).map_err(error_here)?;
        }
        offset += 1 + part.len();
    }
    let cause = "the pack is cut short, since it has no [end]; copy all of it again";
    Err(ParseError::at(text, text.len(), cause))
}

/// Splits what follows a `[` into a tag in lower case, and a value on one line.
fn split_part(part: &str) -> Result<(String, String), String> {
    let Some((tag, value)) = part.split_once(']') else {
        return Err("this bracket is never closed; in a name, write it as \\u{5b}".to_owned());
    };
    let tag = sanitize(tag, MAX_TAG_CHARS).to_ascii_lowercase();
    let value = match tag.as_str() {
        // Any amount of text may follow a pack.
        "end" => &value[..value.floor_char_boundary(MAX_NAME_BYTES)],
        "level" if value.len() <= MAX_CODE_BYTES => value,
        _ if value.trim().len() <= MAX_NAME_BYTES => value.trim(),
        _ => return Err(format!("{} is far too long; shorten it", quote(&format!("[{tag}]")))),
    };
    Ok((tag, join_lines(value)))
}

/// Joins the words of `value` with single spaces, and drops the `>` marks that a reply puts before each line.
fn join_lines(value: &str) -> String {
    let lines = value.lines().map(|line| line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Checks the value of the first part, which is such as `format 2`.
fn check_format(value: &str) -> Result<(), ParseError> {
    match value.to_ascii_lowercase().strip_prefix("format ").and_then(|format| format.parse::<u64>().ok()) {
        Some(format) if format > u64::from(FORMAT) => Err(ParseError::too_new(format, FORMAT)),
        Some(1..) => Ok(()),
        _ => Err(ParseError::new(format!("`format {FORMAT}` must follow this"))),
    }
}

/// The pack that has been read so far. Its methods fail with a cause, and the caller adds the location.
struct PackBuilder {
    pack: PackContents,
    level_count: usize,
    /// The size of all the levels once decompressed.
    level_bytes: usize,
}

impl PackBuilder {
    fn new() -> Self {
        let pack =
            PackContents { name: String::new(), author: String::new(), worlds: Vec::new(), edition: None };
        Self { pack, level_count: 0, level_bytes: 0 }
    }

    fn add_part(&mut self, tag: &str, value: &str) -> Result<(), String> {
        match tag {
            "name" => self.pack.name = names::parse(value)?,
            "author" => self.pack.author = names::parse(value)?,
            "edition" => {
                let edition =
                    parse_edition(value).ok_or("this is not an id and a time; copy all of the pack again")?;
                self.pack.edition = Some(edition);
            }
            "world" => {
                self.pack.worlds.push(WorldContents { title: names::parse(value)?, levels: Vec::new() })
            }
            "level" => self.add_level(value)?,
            _ => return Err(format!("unknown part {}; {}", quote(tag), suggest(tag, &TAGS))),
        }
        if self.level_count + self.pack.worlds.len() > MAX_PACK_FILES || self.level_bytes > MAX_PACK_BYTES {
            return Err(pack_too_big_message());
        }
        Ok(())
    }

    fn add_level(&mut self, share_code: &str) -> Result<(), String> {
        let world = self.pack.worlds.last_mut().ok_or("add a [world] before this")?;
        let (level, size) = code::decode_with_size(share_code).map_err(|error| error.cause)?;
        world.levels.push(level);
        self.level_count += 1;
        self.level_bytes += size;
        Ok(())
    }

    /// Checks the pack against `end_value`, which starts with the number of levels. Empty worlds are dropped.
    fn finish(self, end_value: &str) -> Result<PackContents, String> {
        let Self { mut pack, level_count, .. } = self;
        pack.worlds.retain(|world| !world.levels.is_empty());

        let stated_count = end_value.split(' ').next().and_then(|number| number.parse().ok());
        if stated_count != Some(level_count) {
            let levels = pluralize(level_count, "level");
            return Err(format!(
                "this does not count the {levels} above it; mend it, or copy all of the pack again"
            ));
        }
        if level_count == 0 {
            return Err("the pack has no levels".to_owned());
        }
        if pack.name.is_empty() || pack.worlds.iter().any(|world| world.title.is_empty()) {
            return Err("the pack needs a [name], and each [world] a title".to_owned());
        }
        Ok(pack)
    }
}

/// Parses a hexadecimal id and a time.
fn parse_edition(value: &str) -> Option<Edition> {
    let (id, time) = value.split_once(' ')?;
    // Mail may wrap the line at a hyphen of the date.
    let time = time.replace(' ', "");
    Some(Edition { id: u64::from_str_radix(id, 16).ok()?, created: time.parse().ok()? })
}
