//! The real binary in a real pseudo-terminal. The benchmark uses this too.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const SALO: &str = env!("CARGO_BIN_EXE_salo");
/// The release of a mouse button, which does nothing but keep keys apart.
const GAP: &str = "\x1b[<0;1;1m";
/// With a gap after it, so that it makes no Alt chord with the next key.
pub const ESC: &str = "\x1b\x1b[<0;1;1m";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<(Vec<u8>, Instant)>,
    parser: vt100::Parser,
    /// Everything that the program has written.
    pub raw: Vec<u8>,
    /// When the last of it was read.
    pub read_at: Instant,
}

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

/// Waits for a process to end, but not for ever.
pub fn exit_code(child: &mut dyn Child) -> u32 {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status.exit_code();
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    let _ = child.kill();
    panic!("the process never ended");
}

pub const SIZE: PtySize = PtySize { rows: 24, cols: 80, pixel_width: 0, pixel_height: 0 };

impl Terminal {
    pub fn start(command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(SIZE).unwrap();

        let (mut reader, keys) = (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while reader.read(&mut bytes).is_ok_and(|length| {
                length > 0 && sender.send((bytes[..length].to_vec(), Instant::now())).is_ok()
            }) {}
        });
        let parser =
            vt100::Parser::new(NonZeroU16::new(SIZE.rows).unwrap(), NonZeroU16::new(SIZE.cols).unwrap(), 0);

        let child = pty.slave.spawn_command(command).unwrap();
        Self { child, master: pty.master, keys, output, parser, raw: Vec::new(), read_at: Instant::now() }
    }

    pub fn open(data: &Path, args: &[&str]) -> Self {
        Self::start(command(data, args))
    }

    pub fn play(data: &Path, level: &str) -> Self {
        let mut terminal = Self::open(data, &["play", level]);
        terminal.expect("back");
        terminal
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// The screen's words, with its line breaks and frames taken out.
    pub fn text(&self) -> String {
        let rows: Vec<String> = self.screen().rows(0, SIZE.cols).collect();
        rows.join(" ").replace(['│', '┃', '▌'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The ink of the first letter of `text`, on the lowest row that has it.
    #[allow(dead_code, reason = "the benchmark does not use it")]
    pub fn color_of(&self, text: &str) -> vt100::Color {
        let column_in = |row: &str| row.find(text).map(|start| row[..start].chars().count() as u16);
        let rows = self.screen().rows(0, SIZE.cols).zip(0..);
        let (row, column) = rows.filter_map(|(words, row)| Some((row, column_in(&words)?))).last().unwrap();
        self.screen().cell(row, column).unwrap().fgcolor()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Sends keys as if they were typed one by one, which a menu does not take for a paste.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.send(&String::from_iter(keys.chars().map(|key| format!("{key}{GAP}"))))
    }

    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            let Ok((bytes, read_at)) =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            else {
                panic!("never saw {what}:\n{}", self.screen().contents());
            };
            self.take(bytes, read_at);
        }
        self
    }

    /// Takes in whatever has come, without waiting.
    #[allow(dead_code, reason = "only the benchmark uses it")]
    pub fn drain(&mut self) -> &mut Self {
        while let Ok((bytes, read_at)) = self.output.try_recv() {
            self.take(bytes, read_at);
        }
        self
    }

    fn take(&mut self, bytes: Vec<u8>, read_at: Instant) {
        self.parser.process(&bytes);
        self.raw.extend(bytes);
        self.read_at = read_at;
    }

    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits for the exit code.
    pub fn quit(mut self) -> u32 {
        self.send("\x03").wait_until("the main screen", |terminal| !terminal.screen().alternate_screen());
        self.exit_code()
    }

    pub fn exit_code(&mut self) -> u32 {
        exit_code(&mut *self.child)
    }

    pub fn kill(mut self) {
        self.signal(nix::sys::signal::Signal::SIGKILL);
        self.exit_code();
    }

    pub fn signal(&self, signal: nix::sys::signal::Signal) {
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.child.process_id().unwrap() as i32), signal)
            .unwrap();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(nix::sys::signal::Signal::SIGKILL);
            let _ = self.child.wait();
        }
    }
}
