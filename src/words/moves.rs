//! Formats a sequence of moves, such as a solution, for the player to read.

use super::voice::Voice;
use crate::error::display_path;
use crate::games::Level;
use crate::play::demo::DemoStep;
use crate::play::request::Request;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;

pub const NO_SOLUTION: &str = "The solver found no solution to show.";

/// Returns the lines that a player would type to play `steps`: one for each room's moves, and one to go to each room.
pub fn describe_demo(home: &LevelEntry, steps: impl IntoIterator<Item = DemoStep>) -> Vec<String> {
    let mut lines = Vec::new();
    let mut level = home.level.clone();
    let mut moves = Vec::new();
    for step in steps {
        match step {
            DemoStep::Play(request) => moves.push(request),
            DemoStep::GoTo(room) => {
                lines.push(describe_moves(&level, moves.drain(..), &Voice::Words));
                let file = room.file.as_deref().map(display_path);
                lines.push(format!("play {}", file.unwrap_or_else(|| room.bookmark().level)));
                level = room.level;
            }
        }
    }
    lines.push(describe_moves(&level, moves, &Voice::Words));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Formats `moves` on one line: with arrows for [`Voice::Keys`], or as words between commas for [`Voice::Words`].
pub fn describe_moves(level: &Level, moves: impl IntoIterator<Item = Request>, voice: &Voice) -> String {
    let has_several_slots = matches!(level, Level::Salo(level) if level.slots > 1);
    let is_typed = matches!(voice, Voice::Words);
    let describe_move = |request| match request {
        Request::Action(Action::Go(dir)) => voice.direction(dir),
        Request::Action(action) => action.display_name(),
        Request::UseToward(dir) if is_typed => format!("use {}", dir.name()),
        Request::UseToward(_) => "use".to_owned(),
        Request::SaveTo(slot) if has_several_slots || slot == 0 => format!("save {slot}"),
        Request::SaveTo(_) => "save".to_owned(),
        Request::LoadFrom(slot) if has_several_slots || slot == 0 => format!("load {slot}"),
        Request::LoadFrom(_) => "load".to_owned(),
        Request::Pane(pane) => format!("(window {})", pane + 1),
        Request::Click { at, .. } => format!("({}, {})", at.x, at.y),
    };

    let separator = if is_typed { ", " } else { " " };
    moves.into_iter().map(describe_move).collect::<Vec<_>>().join(separator)
}
