//! Signals, closed terminals and vanishing folders.

use std::io::Read;
use std::path::Path;

use nix::sys::signal::{Signal, kill};
use nix::sys::termios::LocalFlags;
use nix::unistd::Pid;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::terminal::{SALO, SIZE, Terminal, command, exit_code};
use crate::{folder, listed};

fn is_given_back(game: &Terminal) -> bool {
    let screen = game.screen();
    let mouse_is_off = screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None;
    !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste() && mouse_is_off
}

#[test]
fn the_screen_is_cleared_before_the_first_frame() {
    let data = folder();
    let game = Terminal::play(data.path(), "the-door");
    // Our emulator clears the alternate screen whenever it is entered, which tmux does not.
    assert!(String::from_utf8_lossy(&game.raw).contains("\x1b[?1049h\x1b[0m\x1b[2J"));
}

#[test]
fn the_terminal_is_given_back_after_a_quit_or_a_signal() {
    let data = folder();
    for signal in [None, Some(Signal::SIGTERM), Some(Signal::SIGINT), Some(Signal::SIGHUP)] {
        let mut game = Terminal::play(data.path(), "the-door");
        game.wait_until("the mouse", |game| {
            game.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
        });
        match signal {
            Some(signal) => game.signal(signal),
            None => _ = game.send("\x03"),
        }
        assert_eq!(game.wait_until("the terminal back", is_given_back).exit_code(), 0);
        let is_cooked = |termios: nix::sys::termios::Termios| {
            termios.local_flags.contains(LocalFlags::ICANON | LocalFlags::ECHO)
        };
        assert!(game.master.get_termios().is_none_or(is_cooked));
    }
}

/// A shell with job control, which has been given `line`. In that, `salo` is the game.
fn shell_running(data: &Path, line: &str) -> Terminal {
    let mut shell = CommandBuilder::new("bash");
    shell.args(["--norc", "-i"]);
    for (name, value) in
        [("PS1", "ready> "), ("HISTFILE", ""), ("TERM", "xterm"), ("LC_ALL", "C"), ("SALO", SALO)]
    {
        shell.env(name, value);
    }
    shell.env("SALO_DATA_DIR", data);
    let mut shell = Terminal::start(shell);
    shell.expect("ready>").send(&format!("set -b; {}\r", line.replace("salo", "\"$SALO\"")));
    shell
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_again() {
    for line in ["salo play out-of-step", "sh -c 'salo play out-of-step; true'"] {
        let data = folder();
        let mut game = shell_running(data.path(), line);
        game.expect("acts 0").send("we\x1a").expect("Stopped").expect("ready>");
        assert!(!game.screen().alternate_screen() && !game.screen().hide_cursor());
        let stops = |game: &Terminal| game.text().matches("Stopped").count();
        game.send("bg\r").wait_until("a second stop", |game| stops(game) == 2);
        game.send("fg\r").expect("acts 1").send("c").expect("Saved.");
    }
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back_and_kill_then_ends_the_job() {
    let data = folder();
    let pid_file = data.path().join("pid");
    let line = "sh -c 'echo $$ > \"$SALO_DATA_DIR/pid\"; exec salo play out-of-step'";
    let mut game = shell_running(data.path(), line);
    game.expect("acts 0").send("we").expect("acts 1");
    let pid = Pid::from_raw(std::fs::read_to_string(pid_file).unwrap().trim().parse().unwrap());
    kill(pid, Signal::SIGTSTP).unwrap();
    game.expect("Stopped").expect("ready>");
    assert!(!game.screen().alternate_screen() && !game.screen().hide_cursor());
    game.send("kill %1\r").expect("Done");
    assert!(kill(pid, None).is_err());
    Terminal::play(data.path(), "out-of-step").expect("acts 1");
}

#[test]
fn ctrl_z_with_no_shell_to_go_back_to_says_so() {
    let data = folder();
    Terminal::play(data.path(), "out-of-step").send("\x1a").expect("no shell").send("c").expect("Saved.");
}

#[test]
fn the_process_ends_when_its_terminal_closes() {
    let data = folder();
    // Only the controlling terminal sends a signal as it closes.
    for is_controlling in [true, false] {
        let pty = native_pty_system().openpty(SIZE).unwrap();
        let mut salo = command(data.path(), &[]);
        salo.set_controlling_tty(is_controlling);
        let mut child = pty.slave.spawn_command(salo).unwrap();
        pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 300]).unwrap();
        drop(pty);
        assert_eq!(exit_code(&mut *child), 0);
    }
}

#[test]
fn a_resized_terminal_is_drawn_again_with_no_key_pressed() {
    let data = folder();
    let mut game = Terminal::play(data.path(), "the-door");
    game.send("c").expect("Saved.").master.resize(PtySize { rows: 10, ..SIZE }).unwrap();
    game.expect("too small: 80x10").master.resize(SIZE).unwrap();
    game.wait_until("the room", |game| game.text().contains("Saved.") && !game.text().contains("too small"));
}

#[test]
fn a_dumb_terminal_is_pointed_to_plain_mode() {
    let data = folder();
    let mut salo = command(data.path(), &[]);
    salo.env("TERM", "dumb");
    assert_eq!(Terminal::start(salo).expect("--plain").exit_code(), 2);
}

#[test]
fn a_deleted_data_directory_is_made_again_and_sharing_goes_on() {
    let parent = folder();
    let data = parent.path().join("data");
    let mut first = Terminal::play(&data, "out-of-step");
    first.send("wecvedde").expect("Solved").send("rac").expect("Saved.").send("d").expect("you go");
    // The game may be writing its position at this very moment, which fails a removal.
    assert!((0..100).any(|_| std::fs::remove_dir_all(&data).is_ok()));
    first.expect("data directory was deleted");
    assert_eq!(listed(&data, "out-of-step")["solved"], true);
    Terminal::play(&data, "out-of-step").expect("saved by window 1").send("c").expect("Saved.");
    first.expect("Window 2 saved");
}

#[test]
fn an_unusable_data_directory_stays_under_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Terminal::play(file.path(), "out-of-step").send("wecvedde").expect("Solved").expect("in memory only");
}

#[test]
fn a_data_directory_that_is_moved_or_swapped_for_a_copy_is_noticed() {
    for is_swapped in [false, true] {
        let parent = folder();
        let (data, old) = (parent.path().join("data"), parent.path().join("data.old"));
        let mut first = Terminal::play(&data, "two-buttons");
        first.send("ac").expect("Saved.").send("a").expect("you go");
        std::fs::rename(&data, &old).unwrap();
        if is_swapped {
            crate::saves::copy(&old, &data);
        }
        first.expect("deleted or replaced");
        Terminal::play(&data, "two-buttons").expect("Window 2").send("c").expect("Saved.");
        first.expect("Window 2 saved").expect("Window 1");
    }
}

#[test]
fn a_stopped_game_whose_directory_is_deleted_takes_a_free_number() {
    let parent = folder();
    let data = parent.path().join("data");
    let mut first = Terminal::play(&data, "two-buttons");
    first.send("aaa").expect("facing button A").send("q").expect("You are blue").signal(Signal::SIGSTOP);
    assert!((0..100).any(|_| std::fs::remove_dir_all(&data).is_ok()));
    let mut second = Terminal::play(&data, "two-buttons");
    second.expect("Window 1");
    first.signal(Signal::SIGCONT);
    first.expect("this is window 2").expect("facing button A");
    second.expect("2 also open").send("c").expect("Saved.");
    first.expect("Window 1 saved");
}

#[test]
fn removing_a_folder_that_holds_no_slot_is_no_alarm() {
    let data = folder();
    let drafts = data.path().join("profiles/default/drafts");
    std::fs::create_dir_all(&drafts).unwrap();
    let mut game = Terminal::play(data.path(), "out-of-step");
    game.send("z").expect("nothing to undo");
    std::fs::remove_dir(drafts).unwrap();
    let windows = data.path().join("profiles/default/windows");
    std::fs::remove_dir_all(&windows).unwrap();
    // The second is heard of only after the first, and is mended without a word.
    let is_mended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        windows.read_dir().is_ok_and(|mut files| files.next().is_some())
    };
    assert!((0..3000).any(is_mended));
    game.send("c").expect("Saved.");
    assert!(!game.text().contains("directory"), "{}", game.text());
}
