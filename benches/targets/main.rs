//! Measures the release binary against the project's targets. `docs/performance.md` gives the method.
//!
//! `cargo bench` runs every part, and `cargo bench -- solver` one of them.

#[cfg(target_os = "linux")]
mod in_terminal;
#[cfg(target_os = "linux")]
mod searches;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../../tests/game/terminal.rs"]
mod terminal;

#[cfg(target_os = "linux")]
fn main() {
    let parts: [(&str, fn()); 5] = [
        ("solver", searches::solvers),
        ("generator", searches::generators),
        ("terminal", in_terminal::responsiveness),
        ("scale", in_terminal::scale),
        ("limits", searches::limits),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| w == name))
    {
        println!("\n{name}");
        run();
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("The benchmark reads /proc, so it runs only on Linux.");
}

#[cfg(target_os = "linux")]
fn report(what: &str, measured: String, target: &str) {
    println!("  {what:<52} {measured:<34} {target}");
}

#[cfg(target_os = "linux")]
fn median(mut times: Vec<std::time::Duration>) -> std::time::Duration {
    times.sort();
    times[times.len() / 2]
}
