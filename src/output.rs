//! Lines for standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line. If nobody is reading any more, the process ends quietly.
pub fn print_line(line: impl Display) {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            print_error(format!("standard output: {error}"));
            std::process::exit(2);
        }
    }
}

pub fn print_error(message: impl Display) {
    let _ = writeln!(io::stderr(), "salo: {message}");
}
