//! Changes the values in a RON text that a person has typed, and preserves their comments and layout.
//!
//! It works like a three-way merge of these texts:
//!
//! ```text
//! typed    (A:1, /* why */ b:2)     the file as it is
//! old      (a: 1, b: 2)             what the file means, as the game would write it
//! new      (a: 1, b: 3)             what the file must come to mean, as the game would write it
//! result   (A:1, /* why */ b:3)     `typed`, with only what differs between `old` and `new` changed
//! ```
//!
//! A comment inside a value that is replaced moves to just before that value's entry.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tokens::{Token, comments, end_of_entry, tokens};

/// Returns `typed`, changed to mean what `new` does. `is_correct` must say whether a text has that meaning.
pub fn rewrite(typed: &str, old: &str, new: &str, is_correct: impl Fn(&str) -> bool) -> String {
    let mut result = merge(typed, old, new, usize::MAX);
    if !is_correct(&result) {
        // Fields can depend on each other in ways that the game would not have written, as a map does on the keys
        // that its author chose. So replace the whole of every field that is not written as in `new`.
        result = merge(typed, typed, new, 1);
        if !is_correct(&result) {
            result = new.to_owned();
        }
    }
    lost_comments(typed, &result, "") + &result
}

/// Merges one value. It descends into at most `depth` levels of brackets, and below that replaces a value whole.
fn merge(typed: &str, old: &str, new: &str, depth: usize) -> String {
    if have_same_tokens(old, new) {
        return typed.to_owned();
    }
    match [typed, old, new].map(Group::parse_first) {
        [Some(typed), Some(old), Some(new)] if depth > 0 && typed.has_same_shape(&new) => {
            apply_edits(typed.text, merge_entries(&typed, &old, &new, depth))
        }
        _ => new.to_owned(),
    }
}

/// Returns the edits that change, add and remove entries of `typed`.
fn merge_entries(typed: &Group, old: &Group, new: &Group, depth: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    // An entry is added after the last one that `typed` and `new` share.
    let mut previous: Option<&GroupEntry> = None;

    for (index, new_entry) in new.entries.iter().enumerate() {
        let new_value = new.value(new_entry);
        let old_value = old.counterpart(new_entry, index).map(|old_entry| old.value(old_entry));

        if let Some(typed_entry) = typed.counterpart(new_entry, index) {
            let typed_value = typed.value(typed_entry);
            // `old` always states the current format, so only the typed text shows that its number must be raised.
            let is_format = new_entry.key.as_deref() == Some("format");
            let old_value = if is_format { typed_value } else { old_value.unwrap_or(typed_value) };

            let merged = merge(typed_value, old_value, new_value, depth - 1);
            let moved_comments = lost_comments(typed_value, &merged, typed.indent_at(typed_entry.start));
            edits.push(Edit::insert(typed_entry.start, moved_comments));
            edits.push(Edit { span: typed_entry.value.clone(), replacement: merged });
            previous = Some(typed_entry);
            continue;
        }

        // The person left this entry out. Unless its value has changed, it can stay out.
        if old_value.is_some_and(|old_value| have_same_tokens(old_value, new_value)) {
            continue;
        }
        if let Some(previous) = previous
            && !previous.has_comma
        {
            let comma = Edit::insert(previous.end, ",".to_owned());
            if !edits.contains(&comma) {
                edits.push(comma);
            }
        }
        let text = &new.text[new_entry.start..new_entry.value.end];
        edits.push(typed.insertion(previous, text, new.indent_at(new_entry.start)));
    }

    // An entry that neither `old` nor `new` has is a default that the person spelled out, and it stays.
    for (index, entry) in typed.entries.iter().enumerate() {
        if old.counterpart(entry, index).is_some() && new.counterpart(entry, index).is_none() {
            edits.push(typed.removal(entry));
        }
    }
    edits
}

/// Returns whether two texts differ only in their white space and comments.
fn have_same_tokens(a: &str, b: &str) -> bool {
    let words = |text| tokens(text, 0).map(move |(_, span)| &text[span]);
    words(a).eq(words(b))
}

/// Returns the comments of `before` that `after` lacks. Each is followed by a newline and `indent`.
fn lost_comments(before: &str, after: &str, indent: &str) -> String {
    let mut copies_in_after: BTreeMap<&str, usize> = BTreeMap::new();
    for comment in comments(after) {
        *copies_in_after.entry(comment).or_default() += 1;
    }

    let mut lost = String::new();
    for comment in comments(before) {
        match copies_in_after.get_mut(comment) {
            Some(copies @ 1..) => *copies -= 1,
            _ => lost += &format!("{comment}\n{indent}"),
        }
    }
    lost
}

/// A replacement for one span of the typed text.
#[derive(PartialEq)]
struct Edit {
    span: Range<usize>,
    replacement: String,
}

impl Edit {
    fn insert(offset: usize, text: String) -> Self {
        Self { span: offset..offset, replacement: text }
    }
}

/// Returns `text` with `edits` applied. Edits that start at the same offset are applied in the order given.
fn apply_edits(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span.start);
    let mut edited = String::new();
    let mut copied_to = 0;
    for Edit { span, replacement } in edits {
        edited += text.get(copied_to..span.start).unwrap_or_default();
        edited += &replacement;
        copied_to = copied_to.max(span.end);
    }
    edited + text.get(copied_to..).unwrap_or_default()
}

/// The entries between one pair of brackets: a struct, a table, a list or a tuple.
struct Group<'a> {
    /// The text that all the spans refer to.
    text: &'a str,
    opening_bracket: Range<usize>,
    entries: Vec<GroupEntry>,
}

/// A field with its value, a key with its value, or an item of a list.
struct GroupEntry {
    /// The normalized name or key, or `None` for an item of a list.
    key: Option<String>,
    start: usize,
    value: Range<usize>,
    /// The offset after the entry's comma, or after its value if it has no comma.
    end: usize,
    has_comma: bool,
}

impl<'a> Group<'a> {
    /// Parses the first pair of brackets in `text`. Returns `None` if there is none, or it is not closed.
    fn parse_first(text: &'a str) -> Option<Self> {
        let (_, opening_bracket) = tokens(text, 0).find(|(token, _)| *token == Token::Open)?;
        let mut entries = Vec::new();
        let mut start = opening_bracket.end;
        loop {
            let (terminator, end) = end_of_entry(text, start)?;
            if let Some(entry) = GroupEntry::parse(text, start..end, terminator) {
                entries.push(entry);
            }
            if terminator == Token::Close {
                return Some(Self { text, opening_bracket, entries });
            }
            start = end + 1;
        }
    }

    /// Finds the entry that corresponds to `entry`, which is at `index` in another group. Items of a list are paired
    /// by their index, and other entries by their key.
    fn counterpart(&self, entry: &GroupEntry, index: usize) -> Option<&GroupEntry> {
        match entry.key {
            Some(_) => self.entries.iter().find(|candidate| candidate.key == entry.key),
            None => self.entries.get(index),
        }
    }

    fn value(&self, entry: &GroupEntry) -> &'a str {
        &self.text[entry.value.clone()]
    }

    /// Returns whether the entries of two groups can be paired. Those of lists of different lengths cannot.
    fn has_same_shape(&self, other: &Self) -> bool {
        let item_count = |group: &Self| group.entries.iter().filter(|entry| entry.key.is_none()).count();
        self.text[self.opening_bracket.clone()] == other.text[other.opening_bracket.clone()]
            && item_count(self) == item_count(other)
    }

    /// Returns the span of the line that `offset` is on, without its newline.
    fn line_at(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let end = self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length);
        start..end
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_at(offset)];
        &line[..line.len() - line.trim_start().len()]
    }

    /// Returns the edit that adds `entry` after `previous`, or at the start of the group.
    ///
    /// The entry gets a line of its own, unless the line that it would follow has more code on it.
    fn insertion(&self, previous: Option<&GroupEntry>, entry: &str, default_indent: &str) -> Edit {
        let offset = previous.map_or(self.opening_bracket.end, |previous| previous.end);
        let line_end = self.line_at(offset).end;
        let rest_of_line = self.text[offset..line_end].trim();
        if !rest_of_line.is_empty() && !rest_of_line.starts_with("//") {
            return Edit::insert(offset, format!(" {entry},"));
        }

        let neighbor = previous.or(self.entries.first());
        let indent = neighbor.map_or(default_indent, |neighbor| self.indent_at(neighbor.start));
        Edit::insert(line_end, format!("\n{indent}{entry},"))
    }

    /// Returns the edit that removes all of `entry` but its comments. Lines that would be left empty go too.
    fn removal(&self, entry: &GroupEntry) -> Edit {
        let entry_text = &self.text[entry.start..entry.end];
        let entry_comments = lost_comments(entry_text, "", self.indent_at(entry.start));
        let lines = self.line_at(entry.start).start..self.line_at(entry.end).end;

        let empties_lines = entry_comments.is_empty() && self.text[lines.clone()].trim() == entry_text;
        let span = if empties_lines { lines.start..lines.end + 1 } else { entry.start..entry.end };
        Edit { span, replacement: entry_comments }
    }
}

impl GroupEntry {
    /// Parses the `span` of `text` that `terminator` follows. Returns `None` if it holds no value, as after a
    /// trailing comma.
    fn parse(text: &str, span: Range<usize>, terminator: Token) -> Option<Self> {
        let all_tokens: Vec<_> =
            tokens(text, span.start).take_while(|(_, token)| token.start < span.end).collect();
        let (key, value_tokens) = match &all_tokens[..] {
            [(_, key), (Token::Colon, _), rest @ ..] => (Some(normalize_key(&text[key.clone()])), rest),
            item => (None, item),
        };
        let (_, first) = all_tokens.first()?;
        let (_, value_first) = value_tokens.first()?;
        let (_, value_last) = value_tokens.last()?;

        let has_comma = terminator == Token::Comma;
        let end = if has_comma { span.end + 1 } else { value_last.end };
        Some(Self { key, start: first.start, value: value_first.start..value_last.end, end, has_comma })
    }
}

/// Drops the differences that reading ignores: quotes, letter case, and the spelling of "color". A quoted key of one
/// character is a glyph of the map, and keeps its case.
fn normalize_key(key: &str) -> String {
    let unquoted = key.strip_prefix(['"', '\'']).and_then(|key| key.strip_suffix(['"', '\'']));
    match unquoted {
        Some(glyph) if glyph.len() == 1 => glyph.to_owned(),
        _ => unquoted.unwrap_or(key).to_lowercase().replace("colour", "color"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::format::level;
    use crate::games::Level;
    use crate::testing::{any_board, any_room, check_property};

    #[test]
    fn only_what_differs_is_changed_and_no_comment_is_lost() {
        for (typed, old, new, expected) in [
            ("(A:1, /* b */ b:2)", "(a: 1, b: 2)", "(a: 1, b: 3)", "(A:1, /* b */ b:3)"),
            ("(a: 1, usual: 0)", "(a: 1)", "(a: 2)", "(a: 2, usual: 0)"),
            ("(a: 1)", "(a: 1, usual: 0)", "(a: 1, usual: 0, b: 2, c: 3)", "(a: 1, b: 2, c: 3,)"),
            ("(\n a: 1 // a\n)", "(a: 1)", "(a: 1, b: 2)", "(\n a: 1, // a\n b: 2,\n)"),
            ("(\n a: 1,\n b: 2,\n)", "(a: 1, b: 2)", "(b: 2)", "(\n b: 2,\n)"),
            ("(m: [1, // one\n 2])", "(m: [1, 2])", "(m: [3, 2])", "(m: [3, // one\n 2])"),
            ("(\n m: [1, // one\n 2])", "(m: [1, 2])", "(m: [0, 1, 2])", "(\n // one\n m: [0, 1, 2])"),
        ] {
            assert_eq!(rewrite(typed, old, new, |_| true), expected);
        }
    }

    #[test]
    fn any_level_can_be_rewritten_as_any_other_with_all_its_comments() {
        let any_level =
            || prop_oneof![any_room((5, 4)).prop_map(Level::Salo), any_board().prop_map(Level::Windup)];
        check_property(300, (any_level(), any_level()), |(old, new)| {
            let lines = level::write(&old);
            let typed: String =
                lines.lines().enumerate().map(|(row, line)| format!("{line} // {row}\n")).collect();
            let rewritten = level::rewrite(&typed, &new);
            assert_eq!(level::parse(&rewritten), Ok(new));
            let mut before: Vec<&str> = comments(&typed).collect();
            let mut after: Vec<&str> = comments(&rewritten).collect();
            before.sort_unstable();
            after.sort_unstable();
            assert_eq!(before, after, "{rewritten}");
        });
    }
}
