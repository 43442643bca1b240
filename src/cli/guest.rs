//! `salo --guest NAME`: the game as a friend gets it over SSH.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::{Answer, Command, Options};
use crate::error::{self, Error, Result};
use crate::output::print_line;
use crate::store::connection::Connection;
use crate::threads;

/// Far more than play takes. It is for a guest who sends input faster than it can be played.
#[cfg(unix)]
const MOST_MEMORY: u64 = 768 << 20;

/// How long a replaced game has to end by itself. It may be stuck writing to a link that has dropped.
const GRACE: Duration = Duration::from_secs(1);

/// Refuses any command but those that play, and holds the process to a guest's limits.
pub(super) fn confine(command: Option<&Command>, options: &mut Options) -> Result<()> {
    error::hide_paths();
    match command {
        None | Some(Command::Play(_) | Command::Daily(_) | Command::Levels(_)) => {}
        Some(_) => return Err(Error::new("a guest can only play")),
    }
    // Without a data directory, there is no host to play with.
    options.paths()?;
    // Whatever else a guest gives `ssh` to run is ignored.
    let asked = std::env::var("SSH_ORIGINAL_COMMAND").unwrap_or_default();
    options.plain |= matches!(asked.trim(), "plain" | "--plain");
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, nice, setrlimit};
        for (resource, most) in [(Resource::Data, MOST_MEMORY), (Resource::Core, 0)] {
            let most = Some(getrlimit(resource).current.map_or(most, |now| now.min(most)));
            let _ = setrlimit(resource, Rlimit { current: most, maximum: most });
        }
        let _ = nice(5);
    }
    Ok(())
}

/// Plays as the guest's one connection.
pub(super) fn connected(options: &Options, play: impl FnOnce() -> Result<Answer>) -> Result<Answer> {
    let connection = Connection::open(&options.paths()?, || threads::spawn(Box::new(end)))?;
    let played = play();
    if connection.is_replaced() && io::stdout().is_terminal() {
        print_line("You have connected again from somewhere else, so your game goes on there.");
    }
    played
}

pub(super) fn needs_a_terminal() -> Error {
    Error::new("a guest can only play; connect with `ssh -t` and no command, or give the command `plain`")
}

/// A window is parked however its game ends.
fn end() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGHUP);
    std::thread::sleep(GRACE);
    std::process::exit(0);
}
