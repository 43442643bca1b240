//! Salo, a terminal puzzle game in which saving and loading are the moves.
//!
//! The interface is the `salo` command. The library has one function, which is that command.
//! `docs/code-map.md` says what each module is for and what it must not know.

mod cli;
mod clock;
mod editor;
mod error;
mod format;
mod games;
mod job;
mod order;
mod output;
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
mod words;

/// Runs the `salo` command with this process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
