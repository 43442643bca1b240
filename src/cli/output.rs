//! Results go to standard output; progress and errors go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

use crate::games::search::Budget;
use crate::text::tame;

/// Prints a line. If nobody is reading any more, the process ends quietly.
pub fn say(line: impl Display) {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            complain(format!("standard output: {error}"));
            std::process::exit(2);
        }
    }
}

pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "salo: {message}");
}

/// Ends with clap's help or error. An error echoes the argument, which may be long or hold escapes.
pub fn refuse_arguments(error: &clap::Error) -> ! {
    if error.use_stderr() {
        for line in error.to_string().lines().take(20) {
            let _ = writeln!(io::stderr(), "{}", tame(line, 200));
        }
    } else {
        let _ = error.print();
    }
    std::process::exit(error.exit_code())
}

/// Runs a search, and shows a terminal how far it has got once it takes long enough to wonder.
/// Nothing is hidden or changed on the terminal, so Ctrl+C can simply end the process.
pub fn with_progress<T>(budget: &Budget, search: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return search();
    }
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while waiting.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let (states, limit) = (HumanCount(budget.monitor.states()), HumanCount(budget.states));
                spinner.set_message(format!("searching: {states} of {limit} states (Ctrl+C stops)"));
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        let found = search();
        drop(finished);
        found
    })
}
