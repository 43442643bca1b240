//! Measures the release binary against the project's targets. `docs/performance.md` gives the method.
//!
//! `cargo bench` runs every part, and `cargo bench -- solver` one of them. Each line of output has what was
//! measured, the result and the target. A missed target is not an error.
//!
//! | Part | File | Measures |
//! | --- | --- | --- |
//! | `solver` | `searches.rs` | Solving levels, giving hints and opening daily puzzles. |
//! | `open` | `open_rooms.rs` | Solving open rooms with crates, and the first answer in the editor and in a hint. |
//! | `sokoban` | `sokoban.rs` | How many small Sokoban boards the solver answers. |
//! | `generator` | `searches.rs` | Generating levels. |
//! | `terminal` | `responsiveness.rs` | Starting, answering a key, bytes per frame, idling and memory. |
//! | `page` | `page.rs` | Starting the web page, and answering a key there. |
//! | `link` | `slow_link.rs` | Drawing on a slow link. |
//! | `scale` | `scale.rs` | Big packs and long histories. |
//! | `limits` | `searches.rs` | Searches that use up their whole budget. |

#[cfg(target_os = "linux")]
mod commands;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
mod open_rooms;
#[cfg(target_os = "linux")]
mod page;
#[cfg(target_os = "linux")]
mod responsiveness;
#[cfg(target_os = "linux")]
mod scale;
#[cfg(target_os = "linux")]
mod searches;
#[cfg(target_os = "linux")]
mod slow_link;
#[cfg(target_os = "linux")]
mod sokoban;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../../tests/game/harness/terminal/mod.rs"]
mod terminal;

#[cfg(target_os = "linux")]
fn main() {
    let parts: [(&str, fn()); 9] = [
        ("solver", searches::measure_solvers),
        ("open", open_rooms::measure),
        ("sokoban", sokoban::measure),
        ("generator", searches::measure_generators),
        ("terminal", responsiveness::measure),
        ("page", page::measure),
        ("link", slow_link::measure),
        ("scale", scale::measure),
        ("limits", searches::measure_limits),
    ];
    // Cargo passes flags of its own, such as `--bench`.
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();

    for (name, measure_part) in parts {
        if chosen.is_empty() || chosen.iter().any(|part| part == name) {
            println!("\n{name}");
            measure_part();
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("The benchmark reads /proc, so it runs only on Linux.");
}
