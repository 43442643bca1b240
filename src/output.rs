//! Prints lines on standard output and standard error.
//!
//! Use these functions in place of `println!` and `eprintln!`, which panic if the write fails.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line on standard output, or ends the process if that fails.
///
/// A closed pipe, as in `salo levels | head`, ends it quietly with exit code 0. Any other failure is reported,
/// and gives exit code 2.
pub fn print_line(line: impl Display) {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => {}
        Err(error) if is_closed_pipe(&error) => std::process::exit(0),
        Err(error) => {
            print_error(format!("standard output: {error}"));
            std::process::exit(2);
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    /// Windows has several codes for this, and Rust does not count this one as a broken pipe.
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;

    error.kind() == ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
}

/// Prints an error or a warning on standard error, after the program's name.
pub fn print_error(message: impl Display) {
    let _ = writeln!(io::stderr(), "salo: {message}");
}
