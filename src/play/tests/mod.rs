//! Tests of play without a front end. Most use real files in a temporary directory, and each `Store` stands for one
//! process. Dropping a level in play stands for quitting.
//!
//! Salo moves are written in the game's move notation (see `docs/salo.md`):
//!
//! | Notation | Move |
//! | --- | --- |
//! | `l` `u` `r` `d` | Step or push left, up, right or down. |
//! | `L` `U` `R` `D` | Use the switch or door in that direction. |
//! | `q` | Change color. |
//! | `s`, `o` | Save, load. |
//! | `s0`, `o0` | Save into the pocket, load it. |
//! | `x` | Restart the window. |
//! | `@2` | Make the following moves in window 2. |

mod crates;
mod final_room;
mod guests;
mod hints;
mod journey;
mod parking;
mod pocket;
mod routes;
mod sharing;
mod streaks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;

use super::Play;
use super::context::Context;
use super::salo::SaloPlay;
use super::visit::Visit;
use super::windup::WindupPlay;
use crate::games::Level;
use crate::games::salo::moves;
use crate::games::salo::rules::Move;
use crate::policy::Policy;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::store::{Paths, Store, built_in, lookup};
use crate::testing::{any_move, with_valid_slot};
use crate::words::log::Log;
use crate::words::voice::Voice;
use crate::words::{NarratedPlay, notices};

/// Wins "one-button" at par. The player saves beside the door, walks back and presses the button, and then turns
/// blue and saves, which keeps the saved cell. A load brings them to the door with the button down.
const ONE_BUTTON_SOLUTION: &str = "rrr s llllll L q s o R";

/// Wins "out-of-step" at par: use the switch, save and load, use the switch again, and walk to the door.
const OUT_OF_STEP_SOLUTION: &str = "u U s o U rr R";

fn paths(data: &Path) -> Paths {
    Paths::find(Some(data), "default").unwrap()
}

/// Returns the context of a new process of the host's, whose data directory is `data`.
fn host_process(data: &Path) -> Context {
    Context::new(&Store::for_play(Ok(paths(data)), Policy::host()), Arc::new(|| {}))
}

/// Returns a context that touches no files.
fn in_memory() -> Context {
    Context::new(&Store::scratch(), Arc::new(|| {}))
}

fn open_entry(context: &Context, entry: LevelEntry) -> SaloPlay {
    let Level::Salo(level) = entry.level.clone() else { panic!("not a Salo room") };
    SaloPlay::open(level, Visit::new(entry, context))
}

/// Opens a built-in Salo room.
fn open_room(context: &Context, id: &str) -> SaloPlay {
    open_entry(context, built_in::find(id).unwrap())
}

/// Opens a built-in Windup level.
fn open_windup(context: &Context, id: &str) -> WindupPlay {
    let entry = built_in::find(id).unwrap();
    let Level::Windup(level) = entry.level.clone() else { panic!("not a Windup level") };
    WindupPlay::open(level, Visit::new(entry, context))
}

/// Loads a room from `tests/cases/crates-and-sides`.
fn load_case(name: &str) -> LevelEntry {
    lookup::resolve(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/crates-and-sides").join(name))
        .unwrap()
}

/// Opens a built-in Salo room in a new process.
fn start_in_room(data: &Path, id: &str) -> SaloPlay {
    open_room(&host_process(data), id)
}

/// Plays `moves`, which are in move notation.
fn play_moves(play: &mut SaloPlay, moves: &str) {
    for turn in moves::parse(moves, play.level()).unwrap() {
        play.handle(turn.into());
    }
}

fn press(play: &mut impl Play, actions: &[Action]) {
    for &action in actions {
        play.handle(action.into());
    }
}

/// Returns all that the player has been told since the last call: the log's lines, and then the store's notices.
fn take_log(play: &mut impl NarratedPlay) -> String {
    let mut log = Log::default();
    play.log_events(&Voice::Words, &mut log);
    let lines = log.lines().map(|line| line.text.clone());
    lines.chain(notices::drain_messages(play.visit().store())).collect::<Vec<_>>().join("\n")
}

/// Does what a front end does when another process has changed the files.
fn catch_up(play: &mut impl Play) {
    let neighbors = play.visit().store().window_locks.neighbors();
    play.catch_up(&neighbors);
    play.write_files();
}

/// Presses the hint key `presses` times, waits for the search, and returns what the hints say.
fn ask_for_hints(play: &mut impl NarratedPlay, presses: usize) -> String {
    take_log(play);
    press(play, &vec![Action::Hint; presses]);
    while play.is_searching_for_hint() {
        std::thread::yield_now();
        play.catch_up(&[]);
    }
    take_log(play)
}

/// Returns the windows and the acts of the win, or `None` if the level has not been won.
fn score(play: &impl Play) -> Option<(u8, u32)> {
    play.visit().victory.as_ref().map(|victory| (victory.score.windows, victory.score.acts))
}

/// Returns the number of the window in each pane.
fn window_numbers(play: &SaloPlay) -> Vec<u8> {
    play.panes().iter().map(|pane| pane.number().0).collect()
}

/// Returns the path of the file that holds the room's slots.
fn room_file(data: &Path, play: &SaloPlay) -> PathBuf {
    paths(data).host_slots_folder().join(format!("{}.ron", play.visit().fingerprint))
}

fn solution(play: &impl Play) -> String {
    play.visit().entry.level.claims().solution.clone().unwrap()
}

/// A key that a property test may press in a Salo room.
#[derive(Clone, Copy, Debug)]
enum Key {
    Move(Move),
    Action(Action),
}

fn any_key() -> impl Strategy<Value = Key> {
    let action = |action| Just(Key::Action(action));
    prop_oneof![
        60 => any_move().prop_map(Key::Move),
        15 => action(Action::Undo),
        6 => action(Action::Redo),
        8 => action(Action::NextPane),
        3 => action(Action::NewPane),
        2 => action(Action::ClosePane),
        1 => action(Action::StartOver),
    ]
}

impl Key {
    fn press(self, play: &mut SaloPlay) {
        play.handle(match self {
            Self::Move(mv) => moves::Turn::Move(with_valid_slot(mv, play.level())).into(),
            Self::Action(action) => action.into(),
        });
    }
}
