//! End-to-end tests, which run the real `salo` binary as a player or a script would.
//!
//! # How a test works
//!
//! Each test makes a temporary data directory, so tests run in parallel and never see each other's files. Two
//! processes that are given the same directory are two windows of one player. [`harness`] has three ways to run
//! the game:
//!
//! | To test | Use | Which |
//! | --- | --- | --- |
//! | A command | `run`, `salo`, `play` | Runs it to its end, and returns what it printed. |
//! | Plain mode, step by step | `PlainGame` | Types a line at a time, and returns the reply. |
//! | The full-screen game | `Terminal` | Presses keys in a pseudo-terminal, and reads an emulated screen. |
//!
//! A test in a terminal alternates between what the player does and what they then see:
//!
//! ```ignore
//! let data = tempfile::tempdir().unwrap();
//! let mut game = Terminal::play(data.path(), "out-of-step");
//!
//! game.press_keys(&[UP, USE, SAVE]).expect("Saved");
//! game.press_keys(&[LOAD, USE, RIGHT.times(2), USE]).expect("Solved in 5 acts");
//! ```
//!
//! `expect` is both the wait and the assertion. It returns as soon as the text is on the screen, and fails with a
//! copy of the screen if the text never comes. So a test needs no sleeps.
//!
//! # What each file covers
//!
//! | File | Covers |
//! | --- | --- |
//! | **Playing** | |
//! | `playing` | Both games by keys, in one terminal and in two, and the menus. |
//! | `plain_mode` | Playing by typed words, with `--plain`. |
//! | `sides` | Rooms that look different from each window. |
//! | `journey` | The map, the ending and the final room. |
//! | `pocket` | The pocket in plain mode, in `check`, in packs and under kills. |
//! | `parking` | Leaving in the middle of a level, and coming back to it. |
//! | `settings` | The settings screen and its file. |
//! | **Commands** | |
//! | `commands` | Output and exit codes of the commands that need no terminal. |
//! | `cases` | The levels in `tests/cases`, whose answers are known. |
//! | `paths` | Paths with `~`, `-`, quotes or a trailing slash. |
//! | **Making and sharing levels** | |
//! | `editing`, `drafts` | The editor, and the unsaved drafts that it brings back. |
//! | `library` | The "My levels and packs" screen. |
//! | `packs`, `pack_updates` | Exporting and installing packs, and which pack replaces which. |
//! | `pack_files`, `pasted_packs` | Packs that come as a file or an archive, or are pasted into the game. |
//! | **Guests** | |
//! | `guests`, `ssh` | A host and a guest playing together, locally and over SSH. |
//! | `guest_isolation` | What a guest does not share with the host. |
//! | **Stored data** | |
//! | `progress` | Wins, medals and streaks. |
//! | `saves` | Files that earlier releases wrote. |
//! | `data_directory` | A data directory that is deleted, replaced or unusable. |
//! | `stress` | Many processes on one data directory, some of them killed. |
//! | **The terminal** | |
//! | `keys` | Pastes, escape sequences and other alphabets. |
//! | `locales` | Terminals with few glyphs or few colors. |
//! | `terminal_control` | Taking and restoring the terminal: signals, job control and resizing. |

mod harness;

mod cases;
mod commands;
mod guest_isolation;
mod pack_files;
mod pack_updates;
mod packs;
mod plain_mode;
mod pocket;
mod progress;
mod saves;
mod stress;

// These need a pseudo-terminal or signals, which the harness has only on Unix.
#[cfg(unix)]
mod data_directory;
#[cfg(unix)]
mod drafts;
#[cfg(unix)]
mod editing;
#[cfg(unix)]
mod guests;
#[cfg(unix)]
mod journey;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod library;
#[cfg(unix)]
mod locales;
#[cfg(unix)]
mod parking;
#[cfg(unix)]
mod pasted_packs;
#[cfg(unix)]
mod paths;
#[cfg(unix)]
mod playing;
#[cfg(unix)]
mod settings;
#[cfg(unix)]
mod sides;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod terminal_control;
