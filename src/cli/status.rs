//! What the command line shows on standard error besides its messages: progress, and refused arguments.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use crate::games::search::Budget;
use crate::text::sanitize;
use crate::threads::with_ticks;

/// Ends with clap's help or error. An error echoes the argument, which may be long or hold escapes.
pub fn refuse_arguments(error: &clap::Error) -> ! {
    if error.use_stderr() {
        for line in error.to_string().lines().take(20) {
            let _ = writeln!(io::stderr(), "{}", sanitize(line, 200));
        }
    } else {
        let _ = error.print();
    }
    std::process::exit(error.exit_code())
}

/// Shows one line of progress in place of the last, if there is a terminal to see it. No text wipes it.
/// The terminal's modes are not touched, so Ctrl+C can simply end the process.
fn show_progress(text: &str) {
    let mut terminal = io::stderr();
    if terminal.is_terminal() {
        let _ = write!(terminal, "\r{:<PROGRESS_WIDTH$}\r{text}", "");
    }
}

/// So that it never wraps in the narrowest terminal that the game supports.
const PROGRESS_WIDTH: usize = 39;

pub fn show_bar(done: u64, total: u64, unit: &str) {
    let filled = (u128::from(done.min(total)) * 14 / u128::from(total.max(1))) as usize;
    let bar = format!("[{:<14}] {done}/{total} {unit}", "#".repeat(filled));
    show_progress(&bar[..bar.len().min(PROGRESS_WIDTH)]);
}

pub fn hide_bar() {
    show_progress("");
}

/// Runs a search, and shows how much of its budget it has used once it takes long enough to wonder.
pub fn with_progress<T>(budget: &Budget, search: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return search();
    }
    let mut is_shown = false;
    let show = || {
        show_bar(budget.monitor.states() / 1000, budget.max_states / 1000, "k states");
        is_shown = true;
        ControlFlow::Continue(())
    };
    let found = with_ticks(Duration::from_millis(250), show, search);
    if is_shown {
        hide_bar();
    }
    found
}
