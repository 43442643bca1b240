//! Changes a RON text that a person has typed, and leaves their comments and layout alone.
//!
//! The game's own writer says what the text meant before and what it must mean now. Only what differs between
//! those two is changed in the typed text. A comment inside something that is replaced moves to just before it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tokens::{Token, comments, end_of_entry, tokens};

/// `typed`, changed to mean `new`. `old` and `new` are as the game writes them, and `means_new` checks a result.
pub fn rewrite(typed: &str, old: &str, new: &str, means_new: impl Fn(&str) -> bool) -> String {
    let least_change = changed(typed, old, new, usize::MAX);
    if means_new(&least_change) {
        return with_comments_of(typed, least_change);
    }
    // Two fields can depend on each other in ways that the writer would not choose, such as a map and its keys.
    let whole_fields = changed(typed, typed, new, 1);
    with_comments_of(typed, if means_new(&whole_fields) { whole_fields } else { new.to_owned() })
}

/// `text`, under any comments of `typed` that it lacks.
fn with_comments_of(typed: &str, text: String) -> String {
    lost_comments(typed, &text, "") + &text
}

/// Each on a line of its own, with `indent` after it.
fn lost_comments(before: &str, after: &str, indent: &str) -> String {
    let mut kept: BTreeMap<&str, usize> = BTreeMap::new();
    for comment in comments(after) {
        *kept.entry(comment).or_default() += 1;
    }
    let mut lost = String::new();
    for comment in comments(before) {
        match kept.get_mut(comment) {
            Some(copies @ 1..) => *copies -= 1,
            _ => lost += &format!("{comment}\n{indent}"),
        }
    }
    lost
}

/// What stands between a pair of brackets.
struct Group<'a> {
    text: &'a str,
    /// The opening bracket.
    open: Range<usize>,
    entries: Vec<Entry>,
}

/// A field, a key with its value, or an item of a list.
struct Entry {
    /// `None` in a list.
    key: Option<String>,
    start: usize,
    value: Range<usize>,
    /// After its comma, if it has one.
    end: usize,
    has_comma: bool,
}

impl<'a> Group<'a> {
    /// The first one in `text`.
    fn of(text: &'a str) -> Option<Self> {
        let (_, open) = tokens(text, 0).find(|(token, _)| *token == Token::Open)?;
        let (mut entries, mut at) = (Vec::new(), open.end);
        loop {
            let (ending, end) = end_of_entry(text, at)?;
            let inside = Vec::from_iter(tokens(text, at).take_while(|(_, span)| span.start < end));
            let (key, value) = match &inside[..] {
                [(_, key), (Token::Colon, _), value @ ..] => (Some(name_of(&text[key.clone()])), value),
                value => (None, value),
            };
            if let (Some((_, first)), Some((_, last))) = (value.first(), value.last()) {
                let has_comma = ending == Token::Comma;
                let end = if has_comma { end + 1 } else { last.end };
                entries.push(Entry {
                    key,
                    start: inside[0].1.start,
                    value: first.start..last.end,
                    end,
                    has_comma,
                });
            }
            if ending == Token::Close {
                return Some(Self { text, open, entries });
            }
            at = end + 1;
        }
    }

    /// The entry that has the same key as `other`, or in a list the same `index`.
    fn like(&self, other: &Entry, index: usize) -> Option<&Entry> {
        match other.key {
            Some(_) => self.entries.iter().find(|entry| entry.key == other.key),
            None => self.entries.get(index),
        }
    }

    fn value(&self, entry: &Entry) -> &'a str {
        &self.text[entry.value.clone()]
    }

    /// The items of two lists of different lengths cannot be paired by their places.
    fn has_the_shape_of(&self, other: &Self) -> bool {
        let items = |group: &Self| group.entries.iter().filter(|entry| entry.key.is_none()).count();
        self.text[self.open.clone()] == other.text[other.open.clone()] && items(self) == items(other)
    }

    fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_around(offset)];
        &line[..line.len() - line.trim_start().len()]
    }

    /// Where and how to add `entry` after `previous`, or else first.
    fn insertion(&self, previous: Option<&Entry>, entry: &str, usual_indent: &str) -> Edit {
        let at = previous.map_or(self.open.end, |previous| previous.end);
        let line_end = self.line_around(at).end;
        let rest_of_line = self.text[at..line_end].trim();
        if !rest_of_line.is_empty() && !rest_of_line.starts_with("//") {
            return (at..at, format!(" {entry},"));
        }
        let neighbor = previous.or(self.entries.first());
        let indent = neighbor.map_or(usual_indent, |neighbor| self.indent_at(neighbor.start));
        (line_end..line_end, format!("\n{indent}{entry},"))
    }

    /// It takes the entry's line with it, if nothing else is on that.
    fn removal(&self, entry: &Entry) -> Edit {
        let span = entry.start..entry.end;
        let kept = lost_comments(&self.text[span.clone()], "", self.indent_at(entry.start));
        let lines = self.line_around(span.start).start..self.line_around(span.end).end;
        if kept.is_empty() && self.text[lines.clone()].trim() == &self.text[span.clone()] {
            (lines.start..lines.end + 1, kept)
        } else {
            (span, kept)
        }
    }
}

/// A span of the typed text, and what takes its place.
type Edit = (Range<usize>, String);

/// A name may be in any case and either kind of quotes. A key of one character keeps its case.
fn name_of(key: &str) -> String {
    match key.strip_prefix(['"', '\'']).and_then(|key| key.strip_suffix(['"', '\''])) {
        Some(glyph) if glyph.len() == 1 => glyph.to_owned(),
        name => name.unwrap_or(key).to_lowercase().replace("colour", "color"),
    }
}

fn is_same(one: &str, other: &str) -> bool {
    let words = |text| tokens(text, 0).map(move |(_, span)| &text[span]);
    words(one).eq(words(other))
}

/// One value. It goes into at most `depth` pairs of brackets, and replaces what differs there whole.
fn changed(typed: &str, old: &str, new: &str, depth: usize) -> String {
    if is_same(old, new) {
        return typed.to_owned();
    }
    match [typed, old, new].map(Group::of) {
        [Some(typed), Some(old), Some(new)] if depth > 0 && typed.has_the_shape_of(&new) => {
            with_edits(typed.text, edits(&typed, &old, &new, depth))
        }
        _ => new.to_owned(),
    }
}

fn edits(typed: &Group, old: &Group, new: &Group, depth: usize) -> Vec<Edit> {
    let (mut edits, mut previous): (Vec<Edit>, Option<&Entry>) = (Vec::new(), None);
    for (index, entry) in new.entries.iter().enumerate() {
        let old_value = old.like(entry, index).map(|entry| old.value(entry));
        if let Some(own) = typed.like(entry, index) {
            let own_value = typed.value(own);
            // `old` always states the current format, so only the typed text shows that its number must be raised.
            let is_format = entry.key.as_deref() == Some("format");
            let old_value = if is_format { own_value } else { old_value.unwrap_or(own_value) };
            let value = changed(own_value, old_value, new.value(entry), depth - 1);
            edits.push((own.start..own.start, lost_comments(own_value, &value, typed.indent_at(own.start))));
            edits.push((own.value.clone(), value));
            previous = Some(own);
        } else if !old_value.is_some_and(|old_value| is_same(old_value, new.value(entry))) {
            let comma = previous.filter(|it| !it.has_comma).map(|it| (it.end..it.end, ",".to_owned()));
            edits.extend(comma.filter(|comma| !edits.contains(comma)));
            let text = &new.text[entry.start..entry.value.end];
            edits.push(typed.insertion(previous, text, new.indent_at(entry.start)));
        }
    }
    // What neither `old` nor `new` has is a default that the person has spelled out, and it stays.
    let is_gone =
        |(index, own): &(usize, &Entry)| old.like(own, *index).is_some() && new.like(own, *index).is_none();
    edits.extend(typed.entries.iter().enumerate().filter(is_gone).map(|(_, own)| typed.removal(own)));
    edits
}

fn with_edits(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut edited, mut at) = (String::new(), 0);
    for (span, with) in edits {
        edited += text.get(at..span.start).unwrap_or_default();
        edited += &with;
        at = at.max(span.end);
    }
    edited + text.get(at..).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::format::level;
    use crate::games::Level;
    use crate::testing::{any_board, any_room, check};

    #[test]
    fn only_what_differs_is_changed_and_no_comment_goes() {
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
        check(300, (any_level(), any_level()), |(old, new)| {
            let lines = level::write(&old);
            let typed: String =
                lines.lines().enumerate().map(|(row, line)| format!("{line} // {row}\n")).collect();
            let rewritten = level::rewrite(&typed, &new);
            assert_eq!(level::parse(&rewritten), Ok(new));
            let [mut before, mut after] = [&typed, &rewritten].map(|text| Vec::from_iter(comments(text)));
            before.sort_unstable();
            after.sort_unstable();
            assert_eq!(before, after, "{rewritten}");
        });
    }
}
