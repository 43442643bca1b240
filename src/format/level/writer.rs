//! Lays out a level file the way a person would type it. Serde's own output would spell out every default.

use std::fmt::{Display, Write};

use super::FORMAT;
use crate::format::document::string_literal;
use crate::games::about::{About, Claims};

/// A level file that is being written, one field at a time. Whatever is absent or empty is left out.
pub struct Writer(String);

impl Writer {
    /// Starts a file with the fields that come first in both games.
    pub fn new(game_name: &str, about: &About, map: &[String]) -> Self {
        let mut writer = Self(format!("{game_name}(\n"));
        writer.field("format", FORMAT);
        writer.field("title", string_literal(&about.title));
        for (name, text) in [("note", &about.note), ("hint", &about.hint), ("author", &about.author)] {
            if !text.is_empty() {
                writer.field(name, string_literal(text));
            }
        }
        writer.block("map", LIST, map.iter().map(|row| string_literal(row)));
        writer
    }

    pub fn field(&mut self, name: &str, value: impl Display) {
        let _ = writeln!(self.0, "    {name}: {value},");
    }

    pub fn optional_field(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.field(name, value);
        }
    }

    /// Writes a field with each of its `items` on a line of its own.
    pub fn block(
        &mut self,
        name: &str,
        Brackets(open, close): Brackets,
        items: impl Iterator<Item = String>,
    ) {
        let lines: String = items.map(|item| format!("        {item},\n")).collect();
        if !lines.is_empty() {
            self.field(name, format!("{open}\n{lines}    {close}"));
        }
    }

    /// Writes a field with all of its `items` on one line.
    pub fn inline(
        &mut self,
        name: &str,
        Brackets(open, close): Brackets,
        items: impl Iterator<Item = String>,
    ) {
        let items: Vec<String> = items.collect();
        if !items.is_empty() {
            self.field(name, format!("{open}{}{close}", items.join(", ")));
        }
    }

    /// Ends the file with the fields that come last in both games, and returns its text.
    pub fn finish(mut self, claims: &Claims) -> String {
        self.optional_field("par", claims.par);
        self.optional_field("solution", claims.solution.as_deref().map(string_literal));
        self.0 + ")\n"
    }
}

/// An opening and a closing bracket.
pub struct Brackets(char, char);

pub const LIST: Brackets = Brackets('[', ']');
pub const TABLE: Brackets = Brackets('{', '}');
pub const STRUCT: Brackets = Brackets('(', ')');
