//! Checks that a panic restores the terminal. The test runs a copy of itself in a pseudo-terminal, has that copy
//! panic, and looks at the state in which the terminal is left.

use std::io::Read;
use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use nix::sys::termios::LocalFlags;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

/// The variable that tells the copy of the test which thread is to panic: "this" or "another".
const PANIC_ON: &str = "SALO_TEST_PANIC_ON";

fn set_up_terminal_and_panic(on_this_thread: bool) {
    let mut terminal = Terminal::new().unwrap();
    terminal.set_mouse_capture(true).unwrap();
    if on_this_thread {
        panic!("on purpose");
    }
    thread::spawn(|| panic!("on purpose"));
    // Keep drawing while the other thread panics, but give up if the panic fails to end the process.
    let started = Instant::now();
    for frame in (0_u64..).take_while(|_| started.elapsed() < Duration::from_secs(30)) {
        let text = format!("frame {frame}");
        terminal.draw(|buffer| buffer.set_string(0, 20, text, ratatui::style::Style::new())).unwrap();
    }
}

#[test]
fn a_panic_on_any_thread_gives_the_terminal_back_and_is_shown() {
    if let Ok(thread) = std::env::var(PANIC_ON) {
        set_up_terminal_and_panic(thread == "this");
        return;
    }
    for thread in ["this", "another"] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(PANIC_ON, thread);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut bytes = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut bytes);
        assert_eq!(
            child.wait().unwrap().exit_code(),
            101,
            "the exit code should be the one that Rust gives a panic"
        );

        let written = String::from_utf8_lossy(&bytes);
        assert!(written.contains("\x1b[?1049h"), "the alternate screen was never entered: {written:?}");
        assert!(written.contains("\x1b[?1000h"), "the mouse was never captured: {written:?}");

        let [rows, columns] = [24, 80].map(|size| NonZeroU16::new(size).unwrap());
        let mut parser = vt100::Parser::new(rows, columns, 0);
        parser.process(&bytes);
        let screen = parser.screen();
        assert!(!screen.alternate_screen());
        assert!(!screen.hide_cursor());
        assert!(!screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(screen.contents().contains("on purpose"), "the panic's message is not shown: {written:?}");
        assert!(!screen.contents().contains("frame"), "a frame is still shown: {written:?}");

        let modes = pty.master.get_termios().unwrap().local_flags;
        assert!(modes.contains(LocalFlags::ICANON | LocalFlags::ECHO), "still in raw mode: {modes:?}");
    }
}
