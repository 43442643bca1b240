//! The Unix side of the terminal: reading its bytes, signals, and job control.
//!
//! A *job* is the group of processes that a shell has started for one command. The shell may stop the job and
//! continue it later, in the foreground or the background. The game must restore the terminal before it stops,
//! and leave the terminal alone while it is in the background.

use std::io;
use std::os::fd::AsRawFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::{Duration, Instant};

use filedescriptor::{POLLIN, pollfd};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use crate::ui::input::TerminalEvent;
use crate::ui::input::decoder::Decoder;
use crate::ui::messages::Message;

/// Unix terminals paste by themselves, so the game has no need to read the clipboard.
pub const READ_CLIPBOARD: Option<fn() -> Option<String>> = None;

const QUIT_SIGNALS: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];

/// How long to wait for a quit signal after being continued in the background. `kill %1` sends its signal and
/// then continues the job, but the signal's handler may run a little later, on another thread.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// How long the input thread pauses when it cannot read, so that it does not spin.
const READ_RETRY_DELAY: Duration = Duration::from_millis(5);

/// The process's signals and job control.
pub struct System {
    /// The signals that have been caught. It is `None` once a thread has taken them over.
    signals: Option<Signals>,
    /// Whether one of [`QUIT_SIGNALS`] has come.
    must_quit: Arc<AtomicBool>,
    /// Whichever of `SIGTSTP` and `SIGCONT` came last.
    last_job_signal: Arc<AtomicUsize>,
}

impl System {
    /// Starts catching signals, so that the terminal can be restored before the process ends or stops.
    pub fn new() -> io::Result<Self> {
        let must_quit = Arc::new(AtomicBool::new(false));
        for signal in QUIT_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&must_quit))?;
        }
        let last_job_signal = Arc::new(AtomicUsize::new(0));
        for signal in [SIGTSTP, SIGCONT] {
            signal_hook::flag::register_usize(signal, Arc::clone(&last_job_signal), signal as usize)?;
        }
        let signals = Signals::new(QUIT_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]))?;
        Ok(Self { signals: Some(signals), must_quit, last_job_signal })
    }

    /// Starts the threads that send signals and input to the event loop. They are never joined.
    pub fn start_listening(&mut self, sender: &SyncSender<Message>) {
        let Some(signals) = self.signals.take() else { return };
        let signal_sender = sender.clone();
        thread::spawn(move || forward_signals(signals, &signal_sender));
        let input_sender = sender.clone();
        thread::spawn(move || forward_input(&input_sender));
    }

    /// Whether a shell started the game as a job. If none did, nothing would continue the game once it stopped.
    pub fn can_suspend(&self) -> bool {
        process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// Stops the whole job, because the shell may be waiting for a script that started the game.
    ///
    /// A single `SIGSTOP`, which cannot be caught, stops the script and the game together. If they stopped one
    /// after the other, an `fg` in between would leave the game stopped.
    pub fn suspend_job(&self) {
        let _ = process::kill_current_process_group(Signal::STOP);
    }

    /// Stops this process for a [`Message::Stop`], and returns once the process has been continued.
    /// It returns at once if a `SIGCONT` has come since the message was sent.
    pub fn stop_process(&self) {
        if self.last_job_signal.load(SeqCst) == SIGTSTP as usize {
            let _ = signal_hook::low_level::raise(SIGSTOP);
        }
    }

    /// Stays stopped until the job is in the foreground. Returns `false` if the process must quit instead.
    pub fn wait_for_foreground(&self) -> bool {
        while !is_in_foreground() {
            thread::sleep(SIGNAL_DELAY);
            if self.must_quit.load(SeqCst) {
                return false;
            }
            if !is_in_foreground() {
                // Stop the whole job, as the kernel would on a write. If only this process stopped, `fg` would
                // not continue it.
                let _ = process::kill_current_process_group(Signal::TTOU);
            }
        }
        true
    }
}

/// Whether the game may use the terminal. A job in the background is stopped if it reads it or sets its modes.
pub fn is_in_foreground() -> bool {
    match rustix::termios::tcgetpgrp(io::stdin()) {
        Ok(foreground_group) => foreground_group == process::getpgrp(),
        // Job control applies only to a process's controlling terminal.
        Err(_) => true,
    }
}

/// Sends a message for each signal, until the event loop has ended.
fn forward_signals(mut signals: Signals, sender: &SyncSender<Message>) {
    for signal in signals.forever() {
        let message = match signal {
            SIGTSTP => Message::Stop,
            SIGCONT => Message::Continue,
            SIGWINCH => Message::Resize,
            _ => Message::Quit,
        };
        if sender.send(message).is_err() {
            return;
        }
    }
}

/// Sends the terminal's input, until the terminal closes or the event loop has ended.
fn forward_input(sender: &SyncSender<Message>) {
    let is_over_ssh = std::env::var_os("SSH_CONNECTION").is_some();
    let mut decoder = Decoder::new(is_over_ssh);
    while let Some(events) = read_events(&mut decoder) {
        if events.is_empty() {
            continue;
        }
        if sender.send(Message::Input(events, Instant::now())).is_err() {
            return;
        }
    }
    // Do not rely on `SIGHUP`, which is sent only if the terminal that closed is the controlling terminal.
    let _ = sender.send(Message::Quit);
}

/// Waits for input or for the decoder's timeout, and returns the events that are complete, which may be none.
/// Returns `None` once the terminal has closed.
fn read_events(decoder: &mut Decoder) -> Option<Vec<TerminalEvent>> {
    let stdin = io::stdin();
    // On macOS this crate uses `select`, since `poll` does not work on every terminal there.
    let mut poll_fds = [pollfd { fd: stdin.as_raw_fd(), events: POLLIN, revents: 0 }];
    match filedescriptor::poll(&mut poll_fds, decoder.timeout()) {
        Ok(0) => return Some(decoder.handle_timeout().into_iter().collect()),
        Ok(_) if is_in_foreground() => {}
        // A signal has interrupted the wait, or the game is in the background and the input is the shell's.
        _ => {
            thread::sleep(READ_RETRY_DELAY);
            return Some(Vec::new());
        }
    }

    // Bypass the buffer of `Stdin`, because `poll` cannot see bytes that are left in it.
    let mut bytes = [0; 4096];
    match rustix::io::read(&stdin, &mut bytes) {
        Ok(0) => None,
        Ok(length) => Some(decoder.feed(&bytes[..length])),
        Err(Errno::INTR | Errno::AGAIN) => Some(Vec::new()),
        Err(_) => None,
    }
}
