//! `salo --guest NAME`: runs a restricted game for a friend who connects over SSH.
//!
//! The line that `salo invite` prints makes `sshd` run this on the host's machine, under the host's account.
//! This file limits the commands and the process. [`crate::policy::Policy`] limits what happens in the game.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::{CliCommand, ExitStatus, GlobalOptions};
use crate::error::{self, Error, Result};
use crate::output::print_line;
use crate::store::connection::Connection;
use crate::threads;

/// How long a game has to end by itself once a newer connection replaces it. It may be stuck writing to a link
/// that has dropped.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

/// Sets the process up for a guest. Fails if a guest may not run `command`, or if there is no data directory.
pub(super) fn restrict(command: Option<&CliCommand>, options: &mut GlobalOptions) -> Result<()> {
    error::hide_paths();
    if !is_allowed(command) {
        return Err(Error::new("a guest can only play"));
    }
    // Without a data directory, there is no host to play with.
    options.paths()?;

    // This variable holds the command that the guest gave to `ssh`. Any command but `plain` is ignored.
    let ssh_command = std::env::var("SSH_ORIGINAL_COMMAND").unwrap_or_default();
    if matches!(ssh_command.trim(), "plain" | "--plain") {
        options.plain = true;
    }

    #[cfg(unix)]
    limit_resources();
    Ok(())
}

/// Whether a guest may run `command`. `None` is bare `salo`, which opens the game.
fn is_allowed(command: Option<&CliCommand>) -> bool {
    matches!(command, None | Some(CliCommand::Play(_) | CliCommand::Daily(_) | CliCommand::Levels(_)))
}

/// Caps the process's memory, turns off core dumps and lowers its priority, as far as the system allows.
#[cfg(unix)]
fn limit_resources() {
    use rustix::process::{Resource, Rlimit, getrlimit, nice, setrlimit};

    /// This is far more than play needs. It stops a guest who sends input faster than it can be played.
    const MAX_MEMORY_BYTES: u64 = 768 << 20;
    const NICENESS: i32 = 5;

    for (resource, cap) in [(Resource::Data, MAX_MEMORY_BYTES), (Resource::Core, 0)] {
        let limit = getrlimit(resource).current.map_or(cap, |current| current.min(cap));
        let _ = setrlimit(resource, Rlimit { current: Some(limit), maximum: Some(limit) });
    }
    let _ = nice(NICENESS);
}

/// Registers this process as the guest's only connection, and calls `play`.
///
/// Registering shuts down the guest's previous process. If the guest connects again, this one is shut down in turn.
pub(super) fn with_connection(
    options: &GlobalOptions,
    play: impl FnOnce() -> Result<ExitStatus>,
) -> Result<ExitStatus> {
    let connection = Connection::open(&options.paths()?, || threads::spawn(Box::new(shut_down)))?;
    let result = play();
    if connection.is_replaced() && io::stdout().is_terminal() {
        print_line("You have connected again from somewhere else, so your game goes on there.");
    }
    result
}

/// Asks the game to end as if its terminal had closed, and exits if it does not do so in time.
///
/// Exiting abruptly is safe, because a window's moves are written to disk during play and not on exit.
fn shut_down() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGHUP);
    std::thread::sleep(SHUTDOWN_TIMEOUT);
    std::process::exit(0);
}

/// Returns the error for a guest who has connected without a terminal, and has not asked for plain mode.
pub(super) fn no_terminal_error() -> Error {
    Error::new("a guest can only play; connect with `ssh -t` and no command, or give the command `plain`")
}
