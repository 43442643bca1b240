//! Makes a double click count as one click.
//!
//! Many people double-click a menu row out of habit. The first click opens another screen, so the second would
//! land on whatever that screen has under the mouse.

use std::time::Duration;

use ratatui::layout::Position;
use web_time::Instant;

use super::Button;

/// The longest time between the two clicks of a double click. It is the usual default of desktops.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);

/// Drops the second click of each double click. `Target` is what a click can land on.
pub struct DoubleClickFilter<Target> {
    /// The latest left click that was accepted, unless a key has been pressed since.
    last_click: Option<Click<Target>>,
    /// Whether the latest left click was dropped. If so, a drag that starts with it is dropped too.
    is_dropping: bool,
}

struct Click<Target> {
    at: Position,
    time: Instant,
    /// What the click landed on, if that is meant to be clicked many times in a row.
    repeatable_target: Option<Target>,
}

impl<Target> Default for DoubleClickFilter<Target> {
    fn default() -> Self {
        Self { last_click: None, is_dropping: false }
    }
}

impl<Target: PartialEq> DoubleClickFilter<Target> {
    /// Records a click or a drag, and returns whether to act on it.
    ///
    /// `repeatable_target` is what is under the mouse, if that is meant to be clicked many times in a row, as
    /// the key hint for undo is. Repeated clicks on such a target are all accepted.
    pub fn accept(
        &mut self,
        button: Button,
        at: Position,
        repeatable_target: Option<Target>,
        now: Instant,
    ) -> bool {
        match button {
            Button::Left => {
                let click = Click { at, time: now, repeatable_target };
                self.is_dropping = self.last_click.as_ref().is_some_and(|last| click.is_double_of(last));
                if !self.is_dropping {
                    self.last_click = Some(click);
                }
                !self.is_dropping
            }
            Button::LeftDrag => !self.is_dropping,
            Button::Right | Button::RightDrag => true,
        }
    }

    /// Forgets the last click's target, since an equal target on a new screen is a different thing.
    pub fn screen_changed(&mut self) {
        if let Some(last_click) = &mut self.last_click {
            last_click.repeatable_target = None;
        }
    }

    /// Forgets the last click, since two clicks with a key between them are not a double click.
    pub fn key_pressed(&mut self) {
        self.last_click = None;
    }
}

impl<Target: PartialEq> Click<Target> {
    /// Whether this is the second half of a double click that began with `first`.
    fn is_double_of(&self, first: &Self) -> bool {
        let is_near = self.at.y == first.at.y && self.at.x.abs_diff(first.at.x) <= 1;
        let is_soon = self.time < first.time + DOUBLE_CLICK_TIME;
        let is_deliberate =
            self.repeatable_target.is_some() && self.repeatable_target == first.repeatable_target;
        is_near && is_soon && !is_deliberate
    }
}
