//! Everything that the tests use to run the game and to check what it did.
//!
//! - `process` runs a command to its end.
//! - `plain_game` talks to a running `salo --plain`.
//! - `terminal` runs the game in a pseudo-terminal, and its `keyboard` names the keys.
//! - `routes` has the key sequences that several tests share.
//! - `packs` makes and installs packs of levels.
//! - `daily` wins daily puzzles.
//! - `files` and `assertions` are small helpers for paths and for text.

mod assertions;
pub mod daily;
mod files;
pub mod packs;
mod plain_game;
mod process;
#[cfg(unix)]
pub mod routes;
#[cfg(unix)]
pub mod terminal;

pub use assertions::*;
pub use files::*;
pub use plain_game::PlainGame;
pub use process::*;
#[cfg(unix)]
pub use terminal::{Terminal, keyboard};

/// The words that win `the-door` at par in plain mode.
pub const THROUGH_THE_DOOR: &str = "right down right right right right up use";

/// The file of a room with two sides, which two windows win in 4 acts. The lever is on side 2, and the door on
/// side 1.
pub const TWO_SIDED_ROOM: &str = "tests/cases/crates-and-sides/rules/sides.ron";

/// The file that holds the slot of `two-buttons`, within a profile. It is named after the room's fingerprint.
pub const TWO_BUTTONS_SLOT_FILE: &str = "rooms/d204b36176683d87.ron";
