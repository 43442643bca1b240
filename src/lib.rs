//! Salo, a terminal puzzle game in which saving and loading are the moves.
//!
//! The library exists for the `salo` binary, and its only public item is [`run`].
//!
//! The modules form layers, and each uses only the ones below it. From the top:
//!
//! - `cli` parses the arguments and runs a command. `web` takes its place in WebAssembly, for the web page.
//! - `ui` and `plain` are the two front ends: full screen, and lines of text.
//! - `words` turns events and positions into sentences.
//! - `play` and `editor` hold a level in play, or a draft of one.
//! - `store` reads, writes, locks and watches files, and `format` defines what is in them.
//! - `settings` has the player's preferences and key bindings.
//! - `games` has the rules, solvers and generators of Salo and Windup Wizards, and does no I/O.
//!
//! `docs/code-map.md` has the whole table of layers, and is the place to start reading.

// Much of the code serves only the commands, plain mode or the disk, none of which the page has.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, clippy::drop_non_drop))]

#[cfg(not(target_family = "wasm"))]
mod cli;
mod clock;
mod editor;
mod error;
mod format;
mod games;
mod job;
mod output;
#[cfg(not(target_family = "wasm"))]
mod plain;
mod play;
mod policy;
mod settings;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod threads;
mod ui;
#[cfg(target_family = "wasm")]
#[warn(dead_code, unused_imports)]
mod web;
mod words;

/// Runs the `salo` command with this process's arguments, and returns its exit code.
#[cfg(not(target_family = "wasm"))]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
