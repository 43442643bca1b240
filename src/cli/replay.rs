//! `salo replay`: plays written moves from the start of a level, and prints the final position.
//!
//! The moves are played in memory, so the player's slots and progress are not touched.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::diagram::Diagram;
use super::json::print_json;
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::{Error, Result};
use crate::games::salo::level::Color;
use crate::games::salo::rules::WindowState;
use crate::games::salo::tour::Tour;
use crate::games::windup::moves::GameEnd;
use crate::games::{Game, Level, windup};
use crate::output::print_line;
use crate::store::donors;
use crate::store::files::DISK;
use crate::text::{capitalize, pluralize};
use crate::ui::{self, StartScreen};

const NOTATION: &str = "\
Salo:   l u r d step, L U R D use, q color, s s2 s3 save, o o2 o3 load, x restart, @1 to @4 window
Windup: l u r d";

#[derive(Args)]
#[command(after_help = NOTATION)]
pub struct ReplayArgs {
    /// A built-in id, a level file or a share code
    #[arg(value_parser = path_argument::input())]
    level: PathBuf,
    /// The moves; spaces mean nothing
    #[arg(required = true)]
    moves: Vec<String>,
    /// Animate the moves in the terminal first
    #[arg(long)]
    watch: bool,
}

impl ReplayArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let entry = options.store().library.resolve(&self.level)?;
        let moves = self.moves.join(" ");
        let report = match &entry.level {
            Level::Salo(level) => {
                donors::parse_tour(&moves, level, &entry, DISK).map(|tour| replay_salo(&tour))
            }
            Level::Windup(level) => replay_windup(level, &moves),
        };
        let report = report.map_err(|cause| Error::new(format!("moves: {cause}")))?;

        if self.watch {
            ui::require_terminal()?;
            ui::run(&options.store(), StartScreen::Watch(entry, moves))?;
        }

        if options.json {
            print_json(report.json);
        } else {
            report.diagram.print();
            print_line(report.summary);
        }
        Ok(if report.is_won { ExitStatus::Success } else { ExitStatus::Negative })
    }
}

/// How a replay ended, both as JSON and as text.
struct Report {
    is_won: bool,
    json: Value,
    diagram: Diagram,
    /// The last line of the text, such as "Won in 3 acts."
    summary: String,
}

/// Replays a tour, and reports the room in which it ends.
fn replay_salo(tour: &Tour) -> Report {
    let replay = tour.replay();
    let level = &tour.rooms[replay.current].level;
    let window = replay.rooms[replay.current].window();
    let score = replay.score(tour);

    let switches: Value = level
        .switches
        .iter()
        .zip(window.things.counts)
        .map(|(switch, count)| (switch.key.to_string(), count))
        .collect();
    let walls: Value = level
        .walls
        .iter()
        .enumerate()
        .map(|(index, wall)| (wall.key.to_string(), window.things.is_wall_on(index)))
        .collect();
    let json = json!({
        "won": replay.is_won(),
        "acts": score.acts,
        "windows": score.windows,
        "side": window.side + 1,
        "at": [window.at.x, window.at.y],
        "color": capitalize(window.color.name()),
        "switches": switches,
        "walls": walls,
        "crates": { "Red": crate_positions(window, Color::Red), "Blue": crate_positions(window, Color::Blue) },
    });

    let score = Game::Salo.describe_score(score);
    let summary = if replay.is_won() {
        format!("Won in {score}.")
    } else {
        format!("Not won after {score}. The player is {}.", window.color.name())
    };
    Report { is_won: replay.is_won(), json, diagram: Diagram::from_window(level, window), summary }
}

/// Returns the `[x, y]` of each crate of `color`, in ascending order.
fn crate_positions(window: &WindowState, color: Color) -> Value {
    let mut positions: Vec<_> = window.things.crates.cells(color).map(|at| [at.x, at.y]).collect();
    positions.sort();
    json!(positions)
}

/// Replays `moves` in a Windup level. Fails with a message if they do not parse.
fn replay_windup(level: &windup::level::WindupLevel, moves: &str) -> std::result::Result<Report, String> {
    let replay = windup::moves::Replay::from_moves(level, &windup::moves::parse(moves)?);
    let state = &replay.state;
    let json = json!({
        "won": replay.is_won(),
        "lost": replay.is_lost(),
        "moves": replay.move_count,
        "at": [state.wind.x, state.wind.y],
        "bunnies": state.bunny_count(),
    });

    let move_count = pluralize(replay.move_count, "move");
    let summary = match replay.ending {
        Some(GameEnd::Won) => format!("Won in {move_count}."),
        Some(GameEnd::OutOfMoves) => format!("Lost after {move_count}: out of moves."),
        Some(GameEnd::WindDestroyed) => format!("Lost after {move_count}: a bomb destroyed the wind."),
        None => format!("Not won after {move_count}."),
    };
    Ok(Report { is_won: replay.is_won(), json, diagram: Diagram::from_windup_state(level, state), summary })
}
