//! `salo show`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::json::say_json;
use super::{Answer, Options, path_argument};
use crate::error::Result;
use crate::format::{self, code};
use crate::games::grid::Pos;
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::rules::Window;
use crate::games::{Level, salo, windup};
use crate::output::print_line;
use crate::text::{join_list, pluralize};
use crate::words::salo::room::Narrator;
use crate::words::windup::board::survey;

#[derive(Args)]
pub struct Show {
    /// A built-in id, a level file or a share code
    #[arg(value_parser = path_argument::source())]
    level: PathBuf,
    /// Print the level file
    #[arg(long, conflicts_with = "code")]
    ron: bool,
    /// Print the share code
    #[arg(long)]
    code: bool,
}

impl Show {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let level = options.store().library.resolve(&self.level)?.level;
        let (map, legend) = match &level {
            Level::Salo(level) => whole_room(level),
            Level::Windup(level) => board(level, &level.start),
        };
        let about = level.about();
        if options.json {
            let (ron, code) = (format::level::write(&level), code::encode(&level));
            let (map, other_sides) = match &level {
                Level::Salo(room) => {
                    let rows = |side| room.glyphs(side).rows();
                    (rows(0), room.side_indexes().skip(1).map(rows).collect())
                }
                Level::Windup(_) => (map, Vec::new()),
            };
            say_json(json!({
                "game": level.game().id(),
                "title": about.title,
                "note": about.note,
                "hint": about.hint,
                "map": map,
                "other_sides": other_sides,
                "ron": ron,
                "code": code,
            }));
        } else if self.ron {
            print_line(format::level::write(&level).trim_end());
        } else if self.code {
            print_line(code::encode(&level));
        } else {
            let par = level.par().map(|par| format!("Par: {}.", level.game().describe_score(par)));
            let head = [&about.title, &about.author, &about.note]
                .into_iter()
                .filter(|text| !text.is_empty())
                .cloned();
            head.chain([String::new()])
                .chain(map)
                .chain([String::new()])
                .chain(legend)
                .chain(par)
                .for_each(print_line);
        }
        Ok(Answer::Yes)
    }
}

/// Every side as it starts, each under its number, and a line for each key.
fn whole_room(level: &salo::level::Level) -> (Vec<String>, Vec<String>) {
    if !level.has_several_sides() {
        return room(level, &Window::new(level, 0));
    }
    let side = |side: u8| {
        let gap = (side > 0).then(String::new);
        gap.into_iter().chain([format!("Side {}", side + 1)]).chain(level.glyphs(side).rows())
    };
    (level.side_indexes().flat_map(side).collect(), legend(level, &Window::new(level, 0)))
}

/// A window's map as a level file would write it, and a line for each key.
pub(super) fn room(level: &salo::level::Level, window: &Window) -> (Vec<String>, Vec<String>) {
    let (side, crates) = (level.side(window.side), window.things.crates);
    let crate_key = |at: Pos, color| {
        let own = Some(side.tiles.get(at)).into_iter().chain(level.keyed_tiles());
        let key = own
            .filter(|tile| matches!(tile, Tile::Crate(_)))
            .find(|tile| level.color_of(*tile) == Some(color));
        // Paint can make a color of crate that has no key.
        key.map(|tile| level.glyph(tile)).or(level.crates.first().map(|other| other.key))
    };
    let map = side.tiles.map(|at, _| {
        let pile = Color::ALL
            .into_iter()
            .find(|color| crates.has(*color, at))
            .and_then(|color| crate_key(at, color));
        if at == window.at { '@' } else { pile.unwrap_or(level.glyph(level.tile(window.side, at))) }
    });
    let mut legend = legend(level, window);
    if crates != Crates::at_start(level, window.side) {
        for color in Color::ALL {
            let cells = join_list(crates.cells(color).map(|at| format!("({}, {})", at.x, at.y)), "and");
            legend.push(format!(
                "{} crates: {}",
                color.name(),
                if cells.is_empty() { "none" } else { &cells }
            ));
        }
    }
    (map.rows(), legend)
}

fn legend(level: &salo::level::Level, window: &Window) -> Vec<String> {
    // Fog would keep a wall's switch from being named.
    let (level, sight) =
        (&salo::level::Level { fog: false, ..level.clone() }, &salo::sight::reveal_all(level, window));
    let narrator = Narrator { level, window, sight, knows_other_sides: true };
    let line = |tile| {
        format!(
            "{}  {}; {}",
            level.glyph(tile),
            narrator.describe_thing(tile, window.things.state_of(tile)),
            narrator.describe_behavior(tile)
        )
    };
    level.keyed_tiles().map(line).chain((level.slots > 1).then(|| pluralize(level.slots, "slot"))).collect()
}

pub(super) fn board(
    level: &windup::level::Level,
    state: &windup::level::State,
) -> (Vec<String>, Vec<String>) {
    let now = windup::level::Level { start: state.clone(), ..level.clone() };
    (format::level::windup_map_rows(&now), survey(level, state))
}
