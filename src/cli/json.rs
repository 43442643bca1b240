//! What `--json` prints.

use serde_json::Value;

use crate::output::print_line;
use crate::text::is_control;

/// JSON lets some control characters stand as they are, but a terminal would obey them. So all are escaped.
pub fn say_json(value: Value) {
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
