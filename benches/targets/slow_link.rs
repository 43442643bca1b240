//! How long a large terminal goes on drawing after a held key is released, when its link is slow.
//!
//! As with SSH, the game's writes never block. Its bytes queue up, and reach the terminal at the link's speed.

use std::thread::sleep;
use std::time::{Duration, Instant};

use portable_pty::PtySize;

use crate::measure::report;
use crate::responsiveness::play_in_true_color;
use crate::terminal::keyboard::*;
use crate::terminal::{RECEIPT, RECEIPT_REQUEST, SIZE, Terminal};

/// 115 kbit/s, at ten bits to a byte.
const BYTES_PER_SECOND: f64 = 11_520.0;
const LARGE: PtySize = PtySize { rows: 48, cols: 160, ..SIZE };

/// A held key repeats 30 times a second.
const KEY_REPEAT: Duration = Duration::from_millis(33);
/// The game has finished drawing once the link has been idle for this long.
const QUIET: Duration = Duration::from_millis(500);

/// A terminal at the far end of a slow link.
struct Link {
    terminal: Terminal,
    /// How many of the game's bytes have arrived. A byte may be part of the way there.
    arrived: f64,
    answered_requests: usize,
    last_arrival: Instant,
}

pub fn measure() {
    let back_and_forth = [[RIGHT; 6], [LEFT; 6]].concat();
    for (name, level, approach, held) in [
        ("walking", "two-buttons", LEFT.times(3), back_and_forth.repeat(5)),
        ("pulling a lever", "out-of-step", UP, vec![USE; 61]),
    ] {
        let data = tempfile::tempdir().unwrap();
        let mut terminal = play_in_true_color(data.path(), level);
        terminal.master.resize(LARGE).unwrap();
        terminal.press_keys(&[approach]);
        let mut link = Link { terminal, arrived: 0.0, answered_requests: 0, last_arrival: Instant::now() };
        link.run_until_quiet();

        for key in held {
            link.terminal.press_keys(&[key]);
            link.run_for(KEY_REPEAT);
        }
        let released_at = Instant::now();
        link.run_until_quiet();

        let lag = link.last_arrival.saturating_duration_since(released_at);
        report(&format!("115 kbit/s at 160x48: drawing after {name}"), format!("{lag:.0?}"), "300 ms");
    }
}

impl Link {
    fn run_until_quiet(&mut self) {
        self.run_for(QUIET);
        while self.last_arrival.elapsed() < QUIET {
            self.run_for(KEY_REPEAT);
        }
    }

    fn run_for(&mut self, duration: Duration) {
        let end = Instant::now() + duration;
        while Instant::now() < end {
            let before = Instant::now();
            sleep(Duration::from_millis(1));
            self.carry(before.elapsed());
        }
    }

    /// Delivers what the link can carry in `duration`, and answers each request for a receipt that arrives.
    fn carry(&mut self, duration: Duration) {
        let sent = self.terminal.drain().raw.len() as f64;
        if self.arrived == sent {
            return;
        }
        self.arrived = sent.min(self.arrived + BYTES_PER_SECOND * duration.as_secs_f64());
        self.last_arrival = Instant::now();

        let arrived = String::from_utf8_lossy(&self.terminal.raw[..self.arrived as usize]);
        let requests = arrived.matches(RECEIPT_REQUEST).count();
        self.terminal.send(&RECEIPT.repeat(requests - self.answered_requests));
        self.answered_requests = requests;
    }
}
