//! Runs the real binary in a pseudo-terminal, and emulates the screen that it draws. The benchmarks use this too.
//!
//! A thread reads whatever the program writes. The emulator processes that output only while a test waits
//! ([`Terminal::expect`], [`Terminal::wait_until`]), so the screen does not change between two waits.

pub mod keyboard;

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use keyboard::{ESC, KEY_SEPARATOR, Key, LOG, QUIT, bracketed_paste, encode};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// The path of the game's binary.
pub const SALO: &str = env!("CARGO_BIN_EXE_salo");

pub const SIZE: PtySize = PtySize { rows: 24, cols: 80, pixel_width: 0, pixel_height: 0 };

/// The game asks whether the terminal has read this far, and a real one answers. This one leaves that to the test.
pub const RECEIPT_REQUEST: &str = "\x1b[5n";
pub const RECEIPT: &str = "\x1b[0n";

/// How long to wait for anything. Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A program that is running in a pseudo-terminal. Dropping the terminal kills the program.
pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    /// The test's end of the pseudo-terminal.
    pub master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Chunk>,
    emulator: vt100::Parser,
    /// Every byte that the emulator has processed, escape sequences included.
    pub raw: Vec<u8>,
    /// When the last bytes of `raw` were read from the program.
    pub read_at: Instant,
}

/// The program's output from one read.
struct Chunk {
    bytes: Vec<u8>,
    read_at: Instant,
}

/// A cell of the screen, counted from 0 at the top left.
#[derive(Clone, Copy)]
pub struct Position {
    pub row: u16,
    pub column: u16,
}

/// Starting a program.
impl Terminal {
    /// Starts the game in `level`, and waits until the level is drawn.
    pub fn play(data: &Path, level: &str) -> Self {
        let mut terminal = Self::open(data, &["play", level]);
        terminal.wait_for_level();
        terminal
    }

    /// Starts `salo ARGS`, and does not wait for it to draw.
    pub fn open(data: &Path, args: &[&str]) -> Self {
        Self::start(command(data, args))
    }

    /// Starts any program, and does not wait for it to draw.
    pub fn start(command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(SIZE).unwrap();
        let input = pty.master.take_writer().unwrap();
        let output = read_in_background(pty.master.try_clone_reader().unwrap());

        let rows = NonZeroU16::new(SIZE.rows).unwrap();
        let columns = NonZeroU16::new(SIZE.cols).unwrap();
        let emulator = vt100::Parser::new(rows, columns, 0);

        let child = pty.slave.spawn_command(command).unwrap();
        Self { child, master: pty.master, input, output, emulator, raw: Vec::new(), read_at: Instant::now() }
    }
}

/// What the player does. Each call makes one write to the terminal, and does not wait for the game.
impl Terminal {
    /// Presses keys so that they all arrive at the same moment.
    ///
    /// A level plays them all, but a menu takes such a burst for pasted text unless it only moves through the menu.
    /// Use [`Self::press_one_by_one`] there.
    pub fn press_keys(&mut self, keys: &[Key]) -> &mut Self {
        self.send(&encode(keys))
    }

    /// Presses keys so that the game sees each on its own, and never takes them for pasted text.
    /// Keys that are escape sequences, such as Esc and Delete, cannot be pressed this way.
    pub fn press_one_by_one(&mut self, keys: &[Key]) -> &mut Self {
        self.type_one_by_one(&encode(keys))
    }

    /// Types `text` so that the game sees each character on its own, and never takes them for pasted text.
    pub fn type_one_by_one(&mut self, text: &str) -> &mut Self {
        let separated: String = text.chars().map(|character| format!("{character}{KEY_SEPARATOR}")).collect();
        self.send(&separated)
    }

    /// Types `line` and Enter, all at once.
    pub fn type_line(&mut self, line: &str) -> &mut Self {
        self.send(&format!("{line}\r"))
    }

    /// Pastes `text` as a terminal with bracketed paste does.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&bracketed_paste(text))
    }

    /// Presses and releases the left mouse button.
    pub fn click(&mut self, position: Position) -> &mut Self {
        // Mouse reports count from 1.
        let x = position.column + 1;
        let y = position.row + 1;
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    /// Writes `bytes` to the program exactly as they are.
    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.input.write_all(bytes.as_bytes()).unwrap();
        self
    }
}

/// Waiting for the screen. A wait that times out panics, and prints the screen.
impl Terminal {
    /// Waits until [`Self::text`] contains `text`, which it may do already.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits until the title row counts exactly `count` acts.
    #[track_caller]
    pub fn expect_acts(&mut self, count: usize) -> &mut Self {
        self.expect_in_title(&format!(" {count} act"))
    }

    /// Waits until the title row of a Windup level counts exactly `count` moves.
    #[track_caller]
    pub fn expect_moves(&mut self, count: usize) -> &mut Self {
        self.expect_in_title(&format!(" {count} move"))
    }

    #[track_caller]
    fn expect_in_title(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("a title with {text}"), |terminal| {
            terminal.screen().rows(0, SIZE.cols).next().is_some_and(|title| title.contains(text))
        })
    }

    /// Waits until [`Self::text`] does not contain `text`.
    #[track_caller]
    pub fn expect_gone(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("a screen without {text}"), |terminal| !terminal.text().contains(text))
    }

    /// Opens the page with the slots and the log, waits until it contains `text`, and goes back to the level.
    #[track_caller]
    pub fn expect_in_log(&mut self, text: &str) -> &mut Self {
        self.press_keys(&[LOG]).expect("[Slots and log]").expect(text);
        self.press_keys(&[ESC]).wait_for_level()
    }

    /// Waits until a level is drawn, by looking for the key hint that every level shows.
    #[track_caller]
    pub fn wait_for_level(&mut self) -> &mut Self {
        self.expect("? help")
    }

    /// Processes the program's output until `condition` holds. `description` names it in a failure.
    #[track_caller]
    pub fn wait_until(&mut self, description: &str, condition: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !condition(self) {
            let time_left = deadline.saturating_duration_since(Instant::now());
            let Ok(chunk) = self.output.recv_timeout(time_left) else {
                panic!("never saw {description}:\n{}", self.screen().contents());
            };
            self.emulate(chunk);
        }
        self
    }

    /// Processes all the output that has arrived, without waiting for more.
    #[allow(dead_code, reason = "only the benchmark uses it")]
    pub fn drain(&mut self) -> &mut Self {
        while let Ok(chunk) = self.output.try_recv() {
            self.emulate(chunk);
        }
        self
    }

    fn emulate(&mut self, chunk: Chunk) {
        self.emulator.process(&chunk.bytes);
        self.raw.extend(chunk.bytes);
        self.read_at = chunk.read_at;
    }
}

/// Reading the screen, as it was at the end of the last wait.
impl Terminal {
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Returns the screen's words on one line, with single spaces between them and no vertical borders.
    pub fn text(&self) -> String {
        let rows: Vec<String> = self.screen().rows(0, SIZE.cols).collect();
        let without_borders = rows.join(" ").replace(['│', '┃'], " ");
        without_borders.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Returns the `raw` output as a string.
    pub fn raw_text(&self) -> String {
        String::from_utf8_lossy(&self.raw).into_owned()
    }

    /// Returns where `text` first starts on each row that has it, from the top down.
    pub fn positions_of(&self, text: &str) -> Vec<Position> {
        let mut positions = Vec::new();
        for (row, line) in (0..).zip(self.screen().rows(0, SIZE.cols)) {
            if let Some((before, _)) = line.split_once(text) {
                positions.push(Position { row, column: before.chars().count() as u16 });
            }
        }
        positions
    }

    /// Returns the foreground color of the first character of `text`, on the lowest row that has it.
    pub fn color_of(&self, text: &str) -> vt100::Color {
        let lowest = self.positions_of(text).pop().unwrap();
        self.screen().cell(lowest.row, lowest.column).unwrap().fgcolor()
    }

    /// Returns whether the program has ever sent a color of the 256-color palette.
    pub fn has_used_256_colors(&self) -> bool {
        // `38;5;N` sets the foreground, and `48;5;N` the background.
        self.raw_text().contains("8;5;")
    }

    /// Returns whether the program has asked for mouse reports.
    pub fn is_mouse_captured(&self) -> bool {
        self.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }
}

/// Ending the program.
impl Terminal {
    /// Presses the quit key, waits for the game to end, and returns its exit code.
    pub fn quit(mut self) -> u32 {
        self.press_keys(&[QUIT]);
        self.wait_until("the main screen", |terminal| !terminal.screen().alternate_screen());
        self.exit_code()
    }

    /// Kills the program with no chance to clean up, and waits for it to end.
    pub fn kill(mut self) {
        self.signal(Signal::SIGKILL);
        self.exit_code();
    }

    pub fn signal(&self, signal: Signal) {
        let pid = Pid::from_raw(self.child.process_id().unwrap() as i32);
        nix::sys::signal::kill(pid, signal).unwrap();
    }

    /// Waits for the program to end, and returns its exit code.
    pub fn exit_code(&mut self) -> u32 {
        wait_for_exit(&mut *self.child)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::SIGKILL);
            let _ = self.child.wait();
        }
    }
}

/// Builds the command `salo ARGS` for a 256-color UTF-8 terminal, whatever terminal the tests are run from.
pub fn command(data: &Path, args: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(SALO);
    command.args(args);
    command.cwd(env!("CARGO_MANIFEST_DIR"));
    command.env("SALO_DATA_DIR", data);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    for name in ["NO_COLOR", "COLORTERM", "WT_SESSION", "STY", "SSH_CONNECTION"] {
        command.env_remove(name);
    }
    command
}

/// Waits for a process to end, and returns its exit code. After [`TIMEOUT`], kills the process and panics.
pub fn wait_for_exit(child: &mut dyn Child) -> u32 {
    let deadline = Instant::now() + TIMEOUT;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status.exit_code();
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    let _ = child.kill();
    panic!("the process never ended");
}

/// Starts a thread that forwards all that `reader` gives, until it ends or the receiver is dropped.
fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Chunk> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        // A read can report the end just as the program writes its last bytes and exits. The second pass gets those.
        for _ in 0..2 {
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let chunk = Chunk { bytes: buffer[..length].to_vec(), read_at: Instant::now() };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        }
    });
    receiver
}
