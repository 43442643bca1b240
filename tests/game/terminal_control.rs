//! The game takes over the terminal and always restores it: on quitting, on signals and under job control.

use std::io::Read;
use std::path::Path;

use nix::sys::signal::{Signal, kill};
use nix::sys::termios::LocalFlags;
use nix::unistd::Pid;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::harness::keyboard::*;
use crate::harness::terminal::{self, SALO, SIZE, wait_for_exit};
use crate::harness::{Terminal, assert_contains, assert_not_contains, read_file, temp_dir};

/// The prompt of the shell that [`run_in_shell`] starts.
const PROMPT: &str = "ready>";

#[test]
fn the_screen_is_cleared_before_the_first_frame() {
    const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";
    const RESET_STYLE: &str = "\x1b[0m";
    const CLEAR_SCREEN: &str = "\x1b[2J";
    let data = temp_dir();

    let game = Terminal::play(data.path(), "the-door");

    // The emulator clears the alternate screen whenever it is entered, which tmux does not. So look at the bytes.
    assert_contains(&game.raw_text(), &[ENTER_ALTERNATE_SCREEN, RESET_STYLE, CLEAR_SCREEN].concat());
}

/// Returns whether every mode that the game turns on with an escape sequence is off.
fn is_restored(game: &Terminal) -> bool {
    let screen = game.screen();
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.bracketed_paste()
        && !game.is_mouse_captured()
}

#[test]
fn the_terminal_is_given_back_after_a_quit_or_a_signal() {
    let data = temp_dir();
    for signal in [None, Some(Signal::SIGTERM), Some(Signal::SIGINT), Some(Signal::SIGHUP)] {
        let mut game = Terminal::play(data.path(), "the-door");
        game.wait_until("the mouse", Terminal::is_mouse_captured);

        if let Some(signal) = signal {
            game.signal(signal);
        } else {
            game.press_keys(&[QUIT]);
        }

        game.wait_until("the terminal back", is_restored);
        assert_eq!(game.exit_code(), 0);
        // Raw mode is off too, on a system that still reports the terminal's settings.
        if let Some(termios) = game.master.get_termios() {
            assert!(termios.local_flags.contains(LocalFlags::ICANON | LocalFlags::ECHO));
        }
    }
}

/// Starts an interactive shell with job control, and types `line` into it. In `line`, `salo` stands for the game.
fn run_in_shell(data: &Path, line: &str) -> Terminal {
    let mut bash = CommandBuilder::new("bash");
    bash.args(["--norc", "-i"]);
    bash.env("PS1", format!("{PROMPT} "));
    bash.env("HISTFILE", "");
    bash.env("TERM", "xterm");
    bash.env("LC_ALL", "C");
    bash.env("SALO", SALO);
    bash.env("SALO_DATA_DIR", data);

    let mut shell = Terminal::start(bash);
    // `set -b` has the shell report a job that stops or ends at once, and not at its next prompt.
    shell.expect(PROMPT).type_line(&format!("set -b; {}", line.replace("salo", "\"$SALO\"")));
    shell
}

/// Waits until the shell has reported a stopped job, and asserts that its screen and its cursor are showing.
#[track_caller]
fn expect_stopped_job(shell: &mut Terminal) {
    // An earlier prompt is still on the screen, and a line that is typed before the new one can be lost.
    shell.wait_until("a prompt after a stop", |shell| {
        shell.text().rsplit_once("Stopped").is_some_and(|(_, after)| after.contains(PROMPT))
    });
    assert!(!shell.screen().alternate_screen());
    assert!(!shell.screen().hide_cursor());
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_again() {
    // The second runs the game as the child of a script.
    for line in ["salo play out-of-step", "sh -c 'salo play out-of-step; true'"] {
        let data = temp_dir();
        let mut shell = run_in_shell(data.path(), line);

        shell.expect_acts(0).press_keys(&[UP, USE, SUSPEND]);
        expect_stopped_job(&mut shell);

        // The game cannot run in the background, so it stops again.
        shell.type_line("bg");
        shell.wait_until("a second stop", |shell| shell.text().matches("Stopped").count() == 2);

        shell.type_line("fg").expect_acts(1);
        shell.press_keys(&[SAVE]).expect("Saved");
    }
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back_and_kill_then_ends_the_job() {
    let data = temp_dir();
    let line = "sh -c 'echo $$ > \"$SALO_DATA_DIR/pid\"; exec salo play out-of-step'";
    let mut shell = run_in_shell(data.path(), line);
    shell.expect_acts(0).press_keys(&[UP, USE]).expect_acts(1);
    let game_pid = Pid::from_raw(read_file(data.path().join("pid")).trim().parse().unwrap());

    kill(game_pid, Signal::SIGTSTP).unwrap();
    expect_stopped_job(&mut shell);

    shell.type_line("kill %1").expect("Done");
    let is_running = kill(game_pid, None).is_ok();
    assert!(!is_running, "the game survived `kill`");

    Terminal::play(data.path(), "out-of-step").expect_acts(1);
}

#[test]
fn ctrl_z_with_no_shell_to_go_back_to_says_so() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "out-of-step");

    game.press_keys(&[SUSPEND]).expect("no shell");
    game.press_keys(&[SAVE]).expect("Saved");
}

#[test]
fn the_process_ends_when_its_terminal_closes() {
    let data = temp_dir();
    // Only the controlling terminal sends a signal as it closes.
    for is_controlling in [true, false] {
        let pty = native_pty_system().openpty(SIZE).unwrap();
        let mut command = terminal::command(data.path(), &[]);
        command.set_controlling_tty(is_controlling);
        let mut game = pty.slave.spawn_command(command).unwrap();

        // Close the terminal once the game has begun to draw.
        let mut first_output = [0; 300];
        pty.master.try_clone_reader().unwrap().read_exact(&mut first_output).unwrap();
        drop(pty);

        assert_eq!(wait_for_exit(&mut *game), 0);
    }
}

#[test]
fn a_resized_terminal_is_drawn_again_with_no_key_pressed() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "the-door");
    game.press_keys(&[SAVE]).expect("Saved");

    game.master.resize(PtySize { rows: 10, ..SIZE }).unwrap();
    game.expect("too small: 80x10");

    game.master.resize(SIZE).unwrap();
    game.wait_until("the room", |game| game.text().contains("Saved") && !game.text().contains("too small"));
}

#[test]
fn a_dumb_terminal_is_pointed_to_plain_mode() {
    let data = temp_dir();
    let mut command = terminal::command(data.path(), &[]);
    command.env("TERM", "dumb");

    let mut game = Terminal::start(command);

    game.expect("--plain");
    assert_eq!(game.exit_code(), 2);
}

#[test]
fn receipts_are_not_taken_for_keys_and_the_last_frame_is_drawn_when_they_come() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "out-of-step");
    let requests = |game: &Terminal| game.raw_text().matches(terminal::RECEIPT_REQUEST).count();

    // A receipt ends in `n`, which as a key would open a second pane.
    let mut answered = 0;
    game.press_keys(&[UP]);
    while !game.text().contains("20 acts") {
        game.wait_until("a request for a receipt", |game| requests(game) > answered);
        game.send(terminal::RECEIPT);
        answered += 1;
        if answered <= 20 {
            game.press_keys(&[USE]);
        }
    }
    assert_not_contains(&game.text(), "Window");
}
