//! `salo replay`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::json::say_json;
use super::{Answer, Options, path_argument, show};
use crate::error::{Error, Result};
use crate::games::salo::level::Color;
use crate::games::windup::moves::Ending;
use crate::games::{Game, Level, salo, windup};
use crate::order::sorted_by_key;
use crate::output::print_line;
use crate::text::{capitalize, pluralize};
use crate::ui::{self, Start};

const NOTATION: &str = "\
Salo:   l u r d step, L U R D use, q color, s s2 s3 save, o o2 o3 load, x restart, @1 to @4 window
Windup: l u r d";

#[derive(Args)]
#[command(after_help = NOTATION)]
pub struct Replay {
    /// A built-in id, a level file or a share code
    #[arg(value_parser = path_argument::source())]
    level: PathBuf,
    /// The moves; spaces mean nothing
    #[arg(required = true)]
    moves: Vec<String>,
    /// Animate the moves in the terminal first
    #[arg(long)]
    watch: bool,
}

/// How a replay ended, in each of the forms that it is printed in.
struct End {
    won: bool,
    json: Value,
    board: (Vec<String>, Vec<String>),
    summary: String,
}

impl Replay {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let (entry, moves) = (options.store().library.resolve(&self.level)?, self.moves.join(" "));
        let end = match &entry.level {
            Level::Salo(level) => salo_end(level, &moves),
            Level::Windup(level) => windup_end(level, &moves),
        };
        let End { won, json, board: (map, legend), summary } =
            end.map_err(|error| Error::new(format!("moves: {error}")))?;
        if self.watch {
            ui::require_terminal()?;
            ui::run(&options.store(), Start::Watch(entry, moves))?;
        }
        if options.json {
            say_json(json);
        } else {
            map.into_iter().chain([String::new()]).chain(legend).chain([summary]).for_each(print_line);
        }
        Ok(if won { Answer::Yes } else { Answer::No })
    }
}

fn salo_end(level: &salo::level::Level, moves: &str) -> std::result::Result<End, String> {
    let replay = salo::moves::Replay::from_turns(level, &salo::moves::parse(moves, level)?);
    let (window, score) = (replay.window(), replay.score(level));
    let switches = level
        .switches
        .iter()
        .zip(window.things.counts)
        .map(|(switch, count)| (switch.key.to_string(), count));
    let walls = level
        .walls
        .iter()
        .enumerate()
        .map(|(index, wall)| (wall.key.to_string(), window.things.is_wall_on(index)));
    let crates = |color| sorted_by_key(window.things.crates.cells(color).map(|at| [at.x, at.y]), |at| *at);
    let json = json!({
        "won": replay.won,
        "acts": score.acts,
        "windows": score.windows,
        "side": window.side + 1,
        "at": [window.at.x, window.at.y],
        "color": capitalize(window.color.name()),
        "switches": Value::from_iter(switches),
        "walls": Value::from_iter(walls),
        "crates": { "Red": crates(Color::Red), "Blue": crates(Color::Blue) },
    });
    let summary = match (replay.won, Game::Salo.describe_score(score)) {
        (true, score) => format!("Won in {score}."),
        (false, score) => format!("Not won after {score}. The player is {}.", window.color.name()),
    };
    Ok(End { won: replay.won, json, board: show::room(level, window), summary })
}

fn windup_end(level: &windup::level::Level, moves: &str) -> std::result::Result<End, String> {
    let replay = windup::moves::Replay::from_moves(level, &windup::moves::parse(moves)?);
    let (state, made) = (&replay.state, pluralize(replay.move_count, "move"));
    let json = json!({
        "won": replay.is_won(),
        "lost": replay.is_lost(),
        "moves": replay.move_count,
        "at": [state.wind.x, state.wind.y],
        "bunnies": state.bunny_count(),
    });
    let summary = match replay.ending {
        Some(Ending::Won) => format!("Won in {made}."),
        Some(Ending::OutOfMoves) => format!("Lost after {made}: out of moves."),
        Some(Ending::WindDestroyed) => format!("Lost after {made}: a bomb destroyed the wind."),
        None => format!("Not won after {made}."),
    };
    Ok(End { won: replay.is_won(), json, board: show::board(level, state), summary })
}
