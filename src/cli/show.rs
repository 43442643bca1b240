//! `salo show`: prints a level as a diagram, a level file or a share code.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::diagram::Diagram;
use super::json::print_json;
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::Result;
use crate::format::{self, code};
use crate::games::Level;
use crate::output::print_line;

#[derive(Args)]
pub struct ShowArgs {
    /// A built-in id, a level file or a share code
    #[arg(value_parser = path_argument::input())]
    level: PathBuf,
    /// Print the level file
    #[arg(long, conflicts_with = "code")]
    ron: bool,
    /// Print the share code
    #[arg(long)]
    code: bool,
}

impl ShowArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let level = options.store().library.resolve(&self.level)?.level;
        if options.json {
            print_json(level_to_json(&level));
        } else if self.ron {
            print_line(format::level::write(&level).trim_end());
        } else if self.code {
            print_line(code::encode(&level));
        } else {
            print_level(&level);
        }
        Ok(ExitStatus::Success)
    }
}

fn print_level(level: &Level) {
    let about = level.about();
    for text in [&about.title, &about.author, &about.note] {
        if !text.is_empty() {
            print_line(text);
        }
    }
    print_line("");

    Diagram::from_level(level).print();
    if let Some(par) = level.par() {
        print_line(format!("Par: {}.", level.game().describe_score(par)));
    }
}

fn level_to_json(level: &Level) -> Value {
    let map = match level {
        Level::Salo(room) => room.glyphs(0).rows(),
        Level::Windup(level) => format::level::windup_map_rows(level),
    };
    let other_sides = match level {
        Level::Salo(room) => room.side_indexes().skip(1).map(|side| room.glyphs(side).rows()).collect(),
        Level::Windup(_) => Vec::new(),
    };
    let about = level.about();
    json!({
        "game": level.game().id(),
        "title": about.title,
        "note": about.note,
        "hint": about.hint,
        "map": map,
        "other_sides": other_sides,
        "ron": format::level::write(level),
        "code": code::encode(level),
    })
}
