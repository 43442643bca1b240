//! A whole pack as one text.
//!
//! It is ASCII in short lines. Words in square brackets mark its parts and all white space is alike, so mail may wrap
//! it, quote it and write round it. Each level is a share code, whose checksum shows any damage.

use std::borrow::Cow;

pub use super::pack_hash::hash_of;
use super::parse_error::ParseError;
use super::{MAX_TEXT_BYTES, code, decode};
use crate::games::about::MAX_TITLE;
use crate::games::pack::{
    Edition, MAX_PACK_BYTES, MAX_PACK_FILES, PackContents, WorldContents, over_the_limits,
};

use crate::text::{count, is_control, quote, suggest, tame};

/// Format 1 has no edition.
const FORMAT: u32 = 2;
const OPENING: &str = "[salo-pack]";
const PARTS: [&str; 6] = ["name", "author", "edition", "world", "level", "end"];
const WIDTH: usize = 64;
/// Room for the longest name with every character escaped, however deeply it is quoted.
const MAX_NAME_BYTES: usize = 16 << 10;
const MAX_CODE_BYTES: usize = 4 * MAX_TEXT_BYTES;

pub fn write(pack: &PackContents) -> String {
    let mut text =
        format!("A pack for Salo. To play it: salo pack install FILE\n\n{OPENING} format {FORMAT}\n");
    text += &format!("[name] {}\n", escaped(&pack.name));
    if !pack.author.is_empty() {
        text += &format!("[author] {}\n", escaped(&pack.author));
    }
    if let Some(Edition { id, made }) = pack.edition {
        text += &format!("[edition] {id:016x} {made}\n");
    }
    for world in &pack.worlds {
        text += &format!("\n[world] {}\n", escaped(&world.title));
        for level in &world.levels {
            text += "[level]\n";
            for line in code::encode(level).as_bytes().chunks(WIDTH) {
                text += &format!("{}\n", String::from_utf8_lossy(line));
            }
        }
    }
    text + &format!("\n[end] {}\n", count(pack.levels().count(), "level"))
}

/// What mail or an editor could change becomes `\u{...}`, and a backslash ends a line that goes on.
fn escaped(name: &str) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for c in name.chars() {
        if text.len() - line_start > WIDTH - 20 && c != ' ' {
            text += "\\\n";
            line_start = text.len();
        }
        match c {
            ' '..='~' if !"\\[]>".contains(c) => text.push(c),
            _ => text.extend(c.escape_unicode()),
        }
    }
    text
}

/// The text of a file that holds a pack. What is round the pack may be in any encoding.
pub fn text_in(bytes: &[u8]) -> Option<String> {
    let text = decode(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Owned);
    opening_in(&text).map(|_| text.into_owned())
}

/// Where a pack starts in `text`.
pub fn opening_in(text: &str) -> Option<usize> {
    let is_opening =
        |at: &usize| text.get(*at..at + OPENING.len()).is_some_and(|word| word.eq_ignore_ascii_case(OPENING));
    text.match_indices('[').map(|(at, _)| at).find(is_opening)
}

/// Whether the text of a pack goes on to its last part.
pub fn has_its_end(text: &str) -> bool {
    text.to_ascii_lowercase().split_once("[end]").is_some_and(|(_, count)| !count.trim().is_empty())
}

pub fn parse(text: &str) -> Result<PackContents, ParseError> {
    let start = opening_in(text)
        .ok_or_else(|| ParseError::new(format!("this is not a pack; one has a line with {OPENING}")))?;
    let mut pack =
        PackContents { name: String::new(), author: String::new(), worlds: Vec::new(), edition: None };
    let (mut at, mut levels, mut bytes) = (start, 0, 0);
    for (index, part) in text[start + 1..].split('[').enumerate() {
        let offset = at;
        at += part.len() + 1;
        let fault = |cause: String| ParseError::at(text, offset, cause);
        let Some((word, value)) = part.split_once(']') else {
            return Err(fault("this bracket is never closed; in a name, write it as \\u{5b}".to_owned()));
        };
        let word = tame(word, 50).to_ascii_lowercase();
        let value = match word.as_str() {
            // Anything may follow a pack.
            "end" => unquoted(&value[..value.floor_char_boundary(MAX_NAME_BYTES)]),
            "level" if value.len() <= MAX_CODE_BYTES => unquoted(value),
            _ if value.trim().len() <= MAX_NAME_BYTES => unquoted(value.trim()),
            _ => return Err(fault(format!("{} is far too long; shorten it", quote(&format!("[{word}]"))))),
        };
        match word.as_str() {
            _ if index == 0 => {
                check_format(&value).map_err(|why| ParseError { place: fault(String::new()).place, ..why })?
            }
            "name" => pack.name = name(&value).map_err(fault)?,
            "author" => pack.author = name(&value).map_err(fault)?,
            "edition" => pack.edition = Some(edition(&value).map_err(fault)?),
            "world" => {
                pack.worlds.push(WorldContents { title: name(&value).map_err(fault)?, levels: Vec::new() })
            }
            "level" => {
                let world =
                    pack.worlds.last_mut().ok_or_else(|| fault("add a [world] before this".to_owned()))?;
                let (level, size) = code::decode_with_size(&value).map_err(|why| fault(why.cause))?;
                world.levels.push(level);
                (levels, bytes) = (levels + 1, bytes + size);
            }
            "end" => return finished(pack, &value).map_err(fault),
            word => return Err(fault(format!("unknown part {}; {}", quote(word), suggest(word, &PARTS)))),
        }
        if levels + pack.worlds.len() > MAX_PACK_FILES || bytes > MAX_PACK_BYTES {
            return Err(fault(over_the_limits()));
        }
    }
    Err(ParseError::at(
        text,
        text.len(),
        "the pack is cut short, since it has no [end]; copy all of it again",
    ))
}

/// On one line, and without the marks that a reply puts before each line.
fn unquoted(value: &str) -> String {
    let lines = value.lines().map(|line| line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn check_format(value: &str) -> Result<(), ParseError> {
    match value.to_ascii_lowercase().strip_prefix("format ").and_then(|format| format.parse::<u64>().ok()) {
        Some(format) if format > FORMAT.into() => Err(ParseError::later(format, FORMAT)),
        Some(1..) => Ok(()),
        _ => Err(ParseError::new(format!("`format {FORMAT}` must follow this"))),
    }
}

fn edition(value: &str) -> Result<Edition, String> {
    let read = || {
        let (id, made) = value.split_once(' ')?;
        // Mail may wrap the line at a hyphen of the date.
        Some(Edition { id: u64::from_str_radix(id, 16).ok()?, made: made.replace(' ', "").parse().ok()? })
    };
    read().ok_or_else(|| "this is not an id and a time; copy all of the pack again".to_owned())
}

fn name(value: &str) -> Result<String, String> {
    let mut pieces = value.split('\\');
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escape = || {
            let (digits, rest) = piece.strip_prefix("u{")?.split_once('}')?;
            Some(format!("{}{rest}", char::from_u32(u32::from_str_radix(digits, 16).ok()?)?))
        };
        let piece = piece.strip_prefix(' ').map(str::to_owned).or_else(escape);
        name += &piece.ok_or("a backslash must begin an escape such as \\u{e9}")?;
    }
    if name.contains(char::REPLACEMENT_CHARACTER) && value.contains(char::REPLACEMENT_CHARACTER) {
        return Err("this is not UTF-8 or UTF-16 text; save the file as UTF-8".to_owned());
    }
    checked_name(&name)
}

/// A pack's name or author, or a world's title, with its white space evened out.
pub fn checked_name(name: &str) -> Result<String, String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    match name.chars().find(|c| is_control(*c)) {
        Some(c) => Err(format!("this name holds the control character {}; remove it", c.escape_unicode())),
        None if name.chars().count() > MAX_TITLE => {
            Err(format!("this name is over {MAX_TITLE} characters; shorten it"))
        }
        None => Ok(name),
    }
}

fn finished(mut pack: PackContents, end: &str) -> Result<PackContents, String> {
    pack.worlds.retain(|world| !world.levels.is_empty());
    let (levels, stated) =
        (pack.levels().count(), end.split(' ').next().and_then(|number| number.parse().ok()));
    if stated != Some(levels) {
        Err(format!(
            "this does not count the {} above it; mend it, or copy all of the pack again",
            count(levels, "level")
        ))
    } else if levels == 0 {
        Err("the pack has no levels".to_owned())
    } else if pack.name.is_empty() || pack.worlds.iter().any(|world| world.title.is_empty()) {
        Err("the pack needs a [name], and each [world] a title".to_owned())
    } else {
        Ok(pack)
    }
}

#[cfg(test)]
mod tests {
    use super::super::parse_error::Place;
    use super::*;
    use crate::store::built_in;
    use crate::testing::{any_damage, check};

    fn sample() -> PackContents {
        let world = |title: &str, ids: &[&str]| WorldContents {
            title: title.to_owned(),
            levels: ids.iter().map(|id| built_in::find(id).unwrap().level).collect(),
        };
        PackContents {
            name: format!("> [end] \\ “Zoë's” {}", "部屋 ".repeat(20).trim()),
            author: "From a very long name that any mail program would be sure to want to wrap somewhere"
                .to_owned(),
            worlds: vec![world("Two", &["two-buttons", "the-door"]), world("One", &["first-gust"])],
            edition: Some(Edition { id: 0xa11, made: "2026-12-29T10:00:00.123Z".parse().unwrap() }),
        }
    }

    fn read(bytes: &[u8]) -> Result<PackContents, ParseError> {
        parse(&text_in(bytes).unwrap_or_default())
    }

    #[test]
    fn a_pack_survives_notepad_and_mail() {
        let text = write(&sample());
        assert!(text.is_ascii() && text.lines().all(|line| line.len() <= WIDTH));
        let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let quoted = format!("Hi [Ann],\n\n> > {}\n-- \n[Bo]", text.replace('\n', " \n> > "));
        let refilled = textwrap::fill(&text.replace('\n', " "), 72);
        let in_latin_1 = [&b"Voil\xe0:\r\n"[..], text.replace('\n', "\r\n\r\n").as_bytes()].concat();
        for bytes in [utf16, quoted.into(), refilled.into(), text.replace(' ', "\u{a0}").into(), in_latin_1] {
            assert_eq!(read(&bytes), Ok(sample()));
        }
    }

    #[test]
    fn each_fault_has_its_line() {
        let code = code::encode(sample().levels().next().unwrap());
        let text = format!("[salo-pack] format 1\n[name] A\n[world] B\n[level] {code}\n[end] 1 level\n");
        for (good, bad, line, cause) in [
            ("format 1", "format 3", 1, "from a later salo"),
            ("[name]", "[edition] 1 yesterday [name]", 2, "not an id and a time"),
            ("[name]", "[nmae]", 2, "did you mean `name`?"),
            ("] A", "] \\u{1b}[2J", 2, "control character"),
            ("] A", "] a\\b", 2, "backslash"),
            ("[world] B", "", 4, "add a [world]"),
            (&code[20..24], "", 4, "share code is damaged"),
            ("1 level", "2 levels", 5, "does not count the 1 level"),
            ("[end] 1 level", "", 6, "cut short"),
            ("[world] B", &"[world] B".repeat(MAX_PACK_FILES), 4, "at most 10000 files"),
        ] {
            let fault = parse(&text.replacen(good, bad, 1)).unwrap_err();
            let is_placed = matches!(fault.place, Place::Line { line: found, .. } if found == line);
            assert!(is_placed && fault.cause.contains(cause), "{cause}: {fault:?}");
        }
    }

    #[test]
    fn fuzzed_packs() {
        let (text, mut sound) = (write(&sample()), 0);
        check(3000, any_damage(), |damage| match read(&damage.done_to(text.as_bytes())) {
            Ok(pack) => {
                assert!(pack.levels().eq(sample().levels()));
                assert_eq!(parse(&write(&pack)), Ok(pack));
                sound += 1;
            }
            Err(fault) => assert!(fault.cause.len() < 300 && !fault.cause.contains(is_control), "{fault:?}"),
        });
        assert!(sound > 100, "{sound}");
    }
}
