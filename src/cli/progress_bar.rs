//! A one-line progress bar on standard error, which is drawn only if that is a terminal.
//!
//! The bar does not change the terminal's modes, so Ctrl+C can end the process with nothing to restore.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use crate::games::search::Budget;
use crate::threads::with_ticks;

/// The width of the whole line. It does not wrap in the narrowest terminal that the game supports.
const LINE_WIDTH: usize = 39;

/// The number of columns between the bar's brackets.
const BAR_WIDTH: usize = 14;

const REDRAW_INTERVAL: Duration = Duration::from_millis(250);

/// Draws a line such as `[#######       ] 5/10 levels` in place of the previous one.
pub fn show(done: u64, total: u64, unit: &str) {
    let filled = (u128::from(done.min(total)) * BAR_WIDTH as u128 / u128::from(total.max(1))) as usize;
    let mut line = format!("[{:<BAR_WIDTH$}] {done}/{total} {unit}", "#".repeat(filled));
    line.truncate(LINE_WIDTH);
    replace_line(&line);
}

/// Erases the bar. Call this before printing anything else.
pub fn hide() {
    replace_line("");
}

/// Runs `search`, and shows how much of `budget` it has used. A quick search ends before the bar is first drawn.
pub fn show_during_search<T>(budget: &Budget, search: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return search();
    }

    let mut is_shown = false;
    let redraw = || {
        show(budget.monitor.states() / 1000, budget.max_states / 1000, "k states");
        is_shown = true;
        ControlFlow::Continue(())
    };
    let result = with_ticks(REDRAW_INTERVAL, redraw, search);
    if is_shown {
        hide();
    }
    result
}

/// Overwrites the cursor's line with spaces, and then with `text`.
fn replace_line(text: &str) {
    let mut stderr = io::stderr();
    if stderr.is_terminal() {
        let _ = write!(stderr, "\r{:<LINE_WIDTH$}\r{text}", "");
    }
}
