//! Bytes, signals and job control.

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

use crate::ui::input::Event;
use crate::ui::input::decoder::Decoder;
use crate::ui::messages::Message;

/// The terminal does the pasting.
pub const READ_CLIPBOARD: Option<fn() -> Option<String>> = None;

const ENDING_SIGNALS: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];

/// `kill %1` sends its signal and then continues the job, but another thread may be the one to get it.
const TIME_FOR_A_SIGNAL: Duration = Duration::from_millis(100);

pub struct System {
    /// `None` once they are being forwarded.
    signals: Option<Signals>,
    must_end: Arc<AtomicBool>,
    /// Whichever of `SIGTSTP` and `SIGCONT` came last.
    last_order: Arc<AtomicUsize>,
}

impl System {
    /// Holds signals back from the start, so that the terminal is restored before the process ends or stops.
    pub fn new() -> io::Result<Self> {
        let (must_end, last_order) = Default::default();
        for signal in ENDING_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&must_end))?;
        }
        for signal in [SIGTSTP, SIGCONT] {
            signal_hook::flag::register_usize(signal, Arc::clone(&last_order), signal as usize)?;
        }
        let signals = Signals::new(ENDING_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]))?;
        Ok(Self { signals: Some(signals), must_end, last_order })
    }

    /// Starts the threads that send messages. They are never joined.
    pub fn listen(&mut self, messages: &SyncSender<Message>) {
        let (for_signals, for_keys) = (messages.clone(), messages.clone());
        let Some(mut signals) = self.signals.take() else { return };
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                for_signals.send(match signal {
                    SIGTSTP => Message::Stop,
                    SIGCONT => Message::Continue,
                    SIGWINCH => Message::Resize,
                    _ => Message::Quit,
                })
            })
        });
        thread::spawn(move || {
            let mut decoder = Decoder::new(std::env::var_os("SSH_CONNECTION").is_some());
            while let Some(events) = read(&mut decoder) {
                if !events.is_empty() && for_keys.send(Message::Input(events, Instant::now())).is_err() {
                    return;
                }
            }
            // A terminal that is not the controlling one closes without a signal.
            let _ = for_keys.send(Message::Quit);
        });
    }

    /// Whether a shell started this as a job. If none did, nothing would continue it.
    pub fn can_suspend(&self) -> bool {
        process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// Stops the whole job, since the shell waits for a script that has started the game. It is one signal that
    /// nothing can put off, so that no `fg` comes between the script's stop and the game's.
    pub fn suspend_job(&self) {
        let _ = process::kill_current_process_group(Signal::STOP);
    }

    /// Obeys a [`Message::Stop`], unless it has been taken back. Returns once the process has been continued.
    pub fn stop(&self) {
        if self.last_order.load(SeqCst) == SIGTSTP as usize {
            let _ = signal_hook::low_level::raise(SIGSTOP);
        }
    }

    /// Stays stopped while the job is in the background. It gives `false` if the process must end instead.
    pub fn wait_for_the_foreground(&self) -> bool {
        while !is_in_the_foreground() {
            thread::sleep(TIME_FOR_A_SIGNAL);
            if self.must_end.load(SeqCst) {
                return false;
            } else if !is_in_the_foreground() {
                // As the kernel would on a write. If only this process stopped, `fg` would not continue it.
                let _ = process::kill_current_process_group(Signal::TTOU);
            }
        }
        true
    }
}

/// A job in the background is stopped as soon as it reads the terminal or sets its modes.
pub fn is_in_the_foreground() -> bool {
    !rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != process::getpgrp())
}

/// Waits for some bytes, or for the decoder's patience to run out. It gives `None` once the terminal has closed.
fn read(decoder: &mut Decoder) -> Option<Vec<Event>> {
    let stdin = io::stdin();
    // On macOS this uses `select`, since `poll` does not work on every terminal there.
    let mut asked = [pollfd { fd: stdin.as_raw_fd(), events: POLLIN, revents: 0 }];
    match filedescriptor::poll(&mut asked, decoder.timeout()) {
        Ok(0) => return Some(Vec::from_iter(decoder.handle_timeout())),
        Ok(_) if is_in_the_foreground() => {}
        // A signal has come, or the keys are the shell's.
        _ => {
            thread::sleep(Duration::from_millis(5));
            return Some(Vec::new());
        }
    }
    // Not through the buffer of `stdin`, where bytes would wait unseen by `poll`.
    let mut bytes = [0; 4096];
    match rustix::io::read(&stdin, &mut bytes) {
        Ok(0) => None,
        Ok(length) => Some(decoder.feed(&bytes[..length])),
        Err(Errno::INTR | Errno::AGAIN) => Some(Vec::new()),
        Err(_) => None,
    }
}
