//! A double click is one click. Its second half would land on whatever the first has put under the mouse.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::Button;

/// The usual default of desktops.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

/// `Target` is what a click can land on.
pub struct Clicks<Target> {
    last: Option<Click<Target>>,
    /// The button that is down was the second half of a double click.
    is_ignoring: bool,
}

struct Click<Target> {
    at: Position,
    when: Instant,
    /// What it landed on, if that is meant to be clicked again and again.
    repeatable: Option<Target>,
}

impl<Target> Default for Clicks<Target> {
    fn default() -> Self {
        Self { last: None, is_ignoring: false }
    }
}

impl<Target: PartialEq> Clicks<Target> {
    /// Whether a press or a drag should be acted on.
    pub fn counts(&mut self, button: Button, at: Position, repeatable: Option<Target>, now: Instant) -> bool {
        match button {
            Button::Left => {
                self.is_ignoring = self.last.as_ref().is_some_and(|last| {
                    let is_near = last.at.y == at.y && last.at.x.abs_diff(at.x) <= 1;
                    let is_repeat = repeatable.is_some() && repeatable == last.repeatable;
                    is_near && now < last.when + DOUBLE_CLICK && !is_repeat
                });
                if !self.is_ignoring {
                    self.last = Some(Click { at, when: now, repeatable });
                }
                !self.is_ignoring
            }
            Button::Drag => !self.is_ignoring,
            Button::Right | Button::RightDrag => true,
        }
    }

    /// What looks like the same target on the new screen is another.
    pub fn screen_changed(&mut self) {
        if let Some(last) = &mut self.last {
            last.repeatable = None;
        }
    }

    pub fn key_pressed(&mut self) {
        self.last = None;
    }
}
