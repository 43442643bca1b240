//! `salo show`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{Answer, Options};
use crate::error::Result;
use crate::format::{self, code};
use crate::games::salo::rules::Window;
use crate::games::{Level, salo, windup};
use crate::output::say;
use crate::store::lookup;
use crate::text::count;
use crate::words::salo::room::Narrator;
use crate::words::windup::board::survey;

#[derive(Args)]
pub struct Show {
    /// A built-in id, a level file or a share code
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
        let level = lookup::resolve(&self.level)?.level;
        let (map, legend) = match &level {
            Level::Salo(level) => room(level, &Window::new(level, 0)),
            Level::Windup(level) => board(level, &level.start),
        };
        let about = level.about();
        if options.json {
            let (ron, code) = (format::level::write(&level), code::encode(&level));
            say(json!({
                "game": level.game().id(),
                "title": about.title,
                "note": about.note,
                "map": map,
                "ron": ron,
                "code": code,
            }));
        } else if self.ron {
            say(format::level::write(&level).trim_end());
        } else if self.code {
            say(code::encode(&level));
        } else {
            let par = level.par().map(|par| format!("Par: {}.", level.game().describe(par)));
            let head = [&about.title, &about.author, &about.note]
                .into_iter()
                .filter(|text| !text.is_empty())
                .cloned();
            head.chain([String::new()])
                .chain(map)
                .chain([String::new()])
                .chain(legend)
                .chain(par)
                .for_each(say);
        }
        Ok(Answer::Yes)
    }
}

/// A window's map as a level file would write it, and a line for each thing.
pub(super) fn room(level: &salo::level::Level, window: &Window) -> (Vec<String>, Vec<String>) {
    let glyphs = level.glyphs(0);
    let mut map = glyphs.clone();
    map.set(level.sides[0].start, '.');
    map.set(window.at, '@');
    let sight = salo::sight::everything(level, window);
    let narrator = Narrator { level, sight: &sight };

    let things = level.things().map(|tile| {
        let key = level.sides[0].cells_of(tile).next().map_or('?', |at| glyphs.get(at));
        format!("{key}  {}; {}", narrator.thing(tile, window.things.state_of(tile)), narrator.wiring(tile))
    });
    (map.rows(), things.chain((level.slots > 1).then(|| count(level.slots, "slot"))).collect())
}

pub(super) fn board(
    level: &windup::level::Level,
    state: &windup::level::State,
) -> (Vec<String>, Vec<String>) {
    let now = windup::level::Level { start: state.clone(), ..level.clone() };
    (format::level::windup_map(&now), survey(level, state))
}
