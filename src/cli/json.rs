//! Prints the output of `--json`.

use serde_json::Value;

use crate::output::print_line;
use crate::text::is_control;

/// Prints `value` on one line of standard output.
///
/// JSON allows some control characters to go unescaped, but a terminal would obey them, so all are escaped here.
pub fn print_json(value: Value) {
    let mut line = String::new();
    for c in value.to_string().chars() {
        if is_control(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    print_line(line);
}
