//! Skips the frames that a slow link has no time to carry.
//!
//! A write succeeds long before the player sees it, because SSH and the kernel buffer a great deal. So each frame is
//! followed by a request for a *receipt*, which the terminal answers once it has read that far. While a receipt is
//! late, nothing more is drawn. Keys are still played, and the next frame shows the result of them all.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

/// A receipt is late once it has taken this much longer than the quickest one. Comparing with the quickest means that
/// a link which is far away but fast skips nothing.
const LATE_AFTER: Duration = Duration::from_millis(20);
/// A receipt that has taken this long is presumed lost.
const LOST_AFTER: Duration = Duration::from_secs(3);

/// The receipts that the terminal owes.
#[derive(Default)]
pub struct Pacing {
    /// When each unanswered request was sent, the oldest first.
    requests: VecDeque<Instant>,
    /// The shortest time that a receipt has taken, or `None` if the terminal has yet to send one.
    quickest: Option<Duration>,
}

impl Pacing {
    /// Whether the terminal has shown that it sends receipts. Until then it is asked no more, and gets every frame.
    pub fn is_answered(&self) -> bool {
        self.quickest.is_some()
    }

    pub fn record_request(&mut self, now: Instant) {
        self.requests.push_back(now);
    }

    pub fn record_receipt(&mut self, arrival: Instant) {
        let Some(sent) = self.requests.pop_front() else { return };
        let taken = arrival.saturating_duration_since(sent);
        self.quickest = Some(self.quickest.map_or(taken, |quickest| quickest.min(taken)));
    }

    /// Returns whether a frame may be sent at `now`, and forgets the receipts that are lost.
    pub fn may_draw(&mut self, now: Instant) -> bool {
        if self.wait_deadline().is_some_and(|deadline| deadline <= now) {
            self.requests.clear();
        }
        match (self.requests.front(), self.quickest) {
            (Some(sent), Some(quickest)) => now < *sent + quickest + LATE_AFTER,
            _ => true,
        }
    }

    /// Returns when to stop waiting for the oldest receipt, or `None` if none is expected.
    pub fn wait_deadline(&self) -> Option<Instant> {
        let oldest = *self.requests.front()?;
        self.is_answered().then_some(oldest + LOST_AFTER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Returns the pacing of a link whose first receipt took `round_trip`, and the time at which it came.
    fn link(round_trip: Duration) -> (Pacing, Instant) {
        let start = Instant::now();
        let mut pacing = Pacing::default();
        pacing.record_request(start);
        pacing.record_receipt(start + round_trip);
        (pacing, start + round_trip)
    }

    #[test]
    fn nothing_is_drawn_until_a_late_receipt_comes() {
        let (mut pacing, now) = link(2 * MS);
        pacing.record_request(now);
        assert!(!pacing.may_draw(now + 33 * MS));
        pacing.record_receipt(now + 100 * MS);
        assert!(pacing.may_draw(now + 100 * MS));
        assert_eq!(pacing.wait_deadline(), None);
    }

    #[test]
    fn a_distant_but_fast_link_gets_every_frame() {
        let (mut pacing, now) = link(200 * MS);
        for frame in 0..6 {
            assert!(pacing.may_draw(now + frame * 33 * MS));
            pacing.record_request(now + frame * 33 * MS);
        }
    }

    #[test]
    fn a_terminal_that_never_answers_gets_every_frame() {
        let now = Instant::now();
        let mut pacing = Pacing::default();
        pacing.record_request(now);
        assert!(pacing.may_draw(now + 100 * MS));
        assert_eq!(pacing.wait_deadline(), None);
    }

    #[test]
    fn a_lost_receipt_stops_the_drawing_only_for_a_while() {
        let (mut pacing, now) = link(MS);
        pacing.record_request(now);
        assert_eq!(pacing.wait_deadline(), Some(now + LOST_AFTER));
        assert!(pacing.may_draw(now + LOST_AFTER));
        assert_eq!(pacing.wait_deadline(), None);
    }
}
