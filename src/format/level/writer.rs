//! Lays a level file out the way a person would type it.

use std::fmt::Write;

use super::FORMAT;
use crate::format::document::string;
use crate::games::about::{About, Claims};

pub struct Writer(String);

impl Writer {
    pub fn new(name: &str, about: &About, map: &[String]) -> Self {
        let mut writer = Self(format!("{name}(\n"));
        writer.field("format", Some(FORMAT));
        writer.field("title", Some(string(&about.title)));
        writer.field("note", (!about.note.is_empty()).then(|| string(&about.note)));
        writer.field("hint", (!about.hint.is_empty()).then(|| string(&about.hint)));
        writer.field("author", (!about.author.is_empty()).then(|| string(&about.author)));
        writer.block("map", ['[', ']'], map.iter().map(|row| string(row)).collect());
        writer
    }

    pub fn field(&mut self, name: &str, value: Option<impl std::fmt::Display>) {
        if let Some(value) = value {
            let _ = writeln!(self.0, "    {name}: {value},");
        }
    }

    pub fn block(&mut self, name: &str, [open, close]: [char; 2], lines: Vec<String>) {
        let body: String = lines.iter().map(|line| format!("        {line},\n")).collect();
        self.field(name, (!lines.is_empty()).then(|| format!("{open}\n{body}    {close}")));
    }

    pub fn finish(mut self, claims: &Claims) -> String {
        self.field("par", claims.par);
        self.field("solution", claims.solution.as_deref().map(string));
        self.0 + ")\n"
    }
}
