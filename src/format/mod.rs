//! Converts everything that the game stores or shares to and from text and bytes. It opens no file: `store` does.
//!
//! # Versions and frozen types
//!
//! Each kind of file has its own format number. Every released format is read, and only the current one is written.
//! A file from a later format is refused, with an error that tells the caller to leave it alone.
//!
//! No file holds the types of the rules. Each file has types of its own, named `...File` for the whole and
//! `Stored...` for a part, which are *frozen*: once released, their fields and variants keep their names and their
//! order. So a change to the rules' types cannot break a player's files. The rules' types derive serde's traits only in
//! WebAssembly, where the web page sends them to its workers, so the usual build fails if a file uses one.
//!
//! # Changing a format
//!
//! To add a field to level files, for example:
//!
//! 1. Copy `level/v2.rs` to `level/v3.rs` and add the field. Make `salo.rs`, `windup.rs` and their `write_*.rs`
//!    use the new types, and make `v2.rs` convert to `v3.rs`, as `v1.rs` converts to `v2.rs`.
//! 2. Raise `FORMAT` in `level/mod.rs`, and parse the new types there. From then on *every* level is written as
//!    format 3, which earlier releases refuse. Say so in `CHANGELOG.md`.
//! 3. A share code holds the same fields, so raise `VERSION` in `code.rs` too. Keep a decoder for version 2, have
//!    `code::upgrade` convert it, and search for `salo2-` in messages.
//! 4. Keep `fingerprint.rs` and `pack/hash.rs` giving the old hashes for any level that does not use the field.
//!    The pack hash encodes the file's type, so it must go on encoding such a level as a `v2` type.
//! 5. Put a sample in a new `saves/vN`, with a test in `tests/game/saves.rs`. A sample's `hashes.txt` pins the
//!    fingerprints of its release's levels. Some tests use 3 as a format from the future, and need 4.
//!
//! Other files need only steps 1, 2 and 5.
//!
//! # From bytes to a value
//!
//! A RON file that a person wrote, such as a level, goes through these steps:
//!
//! 1. [`decode`] turns the bytes into a string with `\n` line endings.
//! 2. `Document::scan` splits the string into tokens, puts names in lower case, notes where each field is, and
//!    checks the format number.
//! 3. `Document::deserialize_and_check` corrects the kind of quotes, and has `ron` build the frozen `...File` type.
//!    The first syntax error ends the reading, and an unknown name counts as one.
//! 4. The file's own module checks what the fields mean, and builds the real value. It gathers every error that it
//!    finds, each with a `Location` such as "the third key of `walls`".
//! 5. The document turns each `Location` into a line and a column, and the caller adds the path with
//!    [`ParseError::in_file`].
//!
//! When the game changes such a file, `document/rewrite.rs` replaces only the values that differ, so that the
//! person's comments and layout stay.
//!
//! # The modules
//!
//! | What people write and share | |
//! | --- | --- |
//! | `level/` | A level file of either game. |
//! | `code`, `code_search` | A share code, which is a level on one line, and finding codes in a message. |
//! | `pack/` | A pack of levels as one text, and the hash of its contents. |
//! | `index` | The title, author and order of a folder of levels. |
//! | `settings` | The settings file. |
//! | `world_map` | The campaign's map. |
//! | `final_room` | The slot of the campaign's final room, which the player edits by hand. |
//! | `original` | The JSON levels of the original Windup Wizards. |
//! | `ssh` | A public key, and a line of `authorized_keys`. |
//!
//! | What only the game writes | |
//! | --- | --- |
//! | `progress` | Best scores, and the daily puzzles that have been won. |
//! | `attempt/` | A room's slots, and the attempt that is under way in it. |
//! | `pocket` | The slot that goes with the player from room to room. |
//! | `parked/` | A window's journal, from which the window is rebuilt. |
//! | `status` | What a live window tells other processes. |
//! | `last_played` | Which level was played last. |
//! | `draft` | The line that says which file an editor's draft came from. |
//! | `pack_record` | Which version of which pack a folder holds. |
//! | `fingerprint` | The hash that a level's scores and slots are stored under. |
//!
//! | Shared by the modules above | |
//! | --- | --- |
//! | `encoding` | Turns bytes into text. |
//! | `document/` | Reads, writes and rewrites RON. |
//! | `frame` | Checksummed binary frames. |
//! | `parse_error` | What is wrong with a text, and where. |
//! | `bookmark`, `stored_saves` | Frozen types that several files hold. |
//! | `frozen_enum`, `pairs` | Helpers for declaring frozen types. |

#[macro_use]
mod frozen_enum;

pub mod attempt;
pub mod bookmark;
pub mod code;
pub mod code_search;
mod document;
pub mod draft;
mod encoding;
pub mod final_room;
mod fingerprint;
mod frame;
pub mod index;
pub mod last_played;
pub mod level;
pub mod original;
pub mod pack;
pub mod pack_record;
mod pairs;
pub mod parked;
mod parse_error;
pub mod pocket;
pub mod progress;
pub mod settings;
pub mod ssh;
pub mod status;
mod stored_saves;
#[cfg(test)]
mod tests;
pub mod world_map;

pub use encoding::decode;
pub use fingerprint::fingerprint;
pub use parse_error::ParseError;

/// The largest level or settings file that is read, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
