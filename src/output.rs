//! Lines for standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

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

/// Does `work`, and calls `remark` after each `period` that it takes, until that breaks.
pub fn while_slow<T>(
    period: Duration,
    mut remark: impl FnMut() -> ControlFlow<()> + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(period) == Err(RecvTimeoutError::Timeout) && remark().is_continue() {}
        });
        let done = work();
        drop(finished);
        done
    })
}
