//! Which frame of the last move is showing. The move itself is already over, so a key never waits for it.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct AnimationFrame {
    pub length: Duration,
    /// It shows a moment before the move's end, and does not only light up what has changed.
    pub is_midway: bool,
}

#[derive(Default)]
pub struct Animation {
    frames: Vec<AnimationFrame>,
    shown: usize,
    /// When the frame that is showing ends.
    pub until: Option<Instant>,
}

impl Animation {
    pub fn start(frames: Vec<AnimationFrame>, now: Instant) -> Self {
        Self { until: frames.first().map(|frame| now + frame.length), frames, shown: 0 }
    }

    /// Frames whose time has passed are skipped, so a slow terminal makes no effect last longer.
    pub fn advance(&mut self, now: Instant) {
        while let Some(ended) = self.until.filter(|until| *until <= now) {
            self.shown += 1;
            self.until = self.frames.get(self.shown).map(|frame| ended + frame.length);
        }
    }

    /// `None` once it is over.
    pub fn frame(&self) -> Option<usize> {
        self.until.map(|_| self.shown)
    }

    pub fn is_midway(&self) -> bool {
        self.frames.get(self.shown).is_some_and(|frame| frame.is_midway)
    }
}
