//! Times the frames that animate the latest move.
//!
//! The move has been made in full before its animation starts. An animation can therefore be dropped at any
//! point, and it never delays the handling of a key.

use std::time::Duration;

use web_time::Instant;

/// The timing of one frame. What the frame looks like is up to the game.
#[derive(Clone, Copy)]
pub struct AnimationFrame {
    pub duration: Duration,
    /// Whether the frame shows the game partway through the move. If not, it shows an effect over the move's result.
    pub is_midway: bool,
}

/// A running animation. The default is one that has finished.
#[derive(Default)]
pub struct Animation {
    frames: Vec<AnimationFrame>,
    /// The index of the frame that is showing. It is past the last frame once the animation has finished.
    current: usize,
    /// When the current frame ends, or `None` if the animation has finished.
    frame_end: Option<Instant>,
}

impl Animation {
    pub fn start(frames: Vec<AnimationFrame>, now: Instant) -> Self {
        let frame_end = frames.first().map(|frame| now + frame.duration);
        Self { frames, current: 0, frame_end }
    }

    /// Moves on to the frame for `now`. Frames may be skipped, so an effect lasts no longer on a slow terminal.
    pub fn advance(&mut self, now: Instant) {
        while let Some(end) = self.frame_end
            && end <= now
        {
            self.current += 1;
            self.frame_end = self.frames.get(self.current).map(|frame| end + frame.duration);
        }
    }

    /// Returns when the next frame is due, or `None` if the animation has finished.
    pub fn deadline(&self) -> Option<Instant> {
        self.frame_end
    }

    /// Returns the index of the frame that is showing, or `None` if the animation has finished.
    pub fn frame(&self) -> Option<usize> {
        self.frame_end.is_some().then_some(self.current)
    }

    /// Whether the frame that is showing is partway through the move.
    pub fn is_midway(&self) -> bool {
        self.frames.get(self.current).is_some_and(|frame| frame.is_midway)
    }
}
