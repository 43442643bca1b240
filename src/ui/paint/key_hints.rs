//! Key hints: the reminders, such as `U undo  R restart`, of which key does what on a screen.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{ClickTarget, Painter, centered, columns, padded, rows};
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::settings::keys::Keymap;

/// An action, and the word to show after its key.
///
/// Some actions stand for a group of keys: any `Go` for all four directions, `Slot(n)` for every slot up to `n`, and
/// `NextWorld` for the previous and the next world.
pub type KeyHint = (Action, &'static str);

/// A key hint as a button on a touch screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyButton {
    pub action: Action,
    pub label: String,
}

impl KeyButton {
    /// Returns a button for each key that a hint stands for. A label names its key, because messages say "press N".
    pub fn for_hint((action, word): KeyHint, keymap: &Keymap) -> Vec<Self> {
        let named = |action| Self { action, label: format!("{} {word}", keymap.label(action)) };
        match action {
            Action::Go(_) => ARROW_ORDER
                .map(|dir| Self { action: Action::Go(dir), label: dir.arrow().to_string() })
                .to_vec(),
            Action::Slot(last) => (0..=last).map(Action::Slot).map(named).collect(),
            Action::NextWorld => vec![named(Action::PreviousWorld), named(Action::NextWorld)],
            _ => vec![named(action)],
        }
    }
}

const ARROW_ORDER: [Dir; 4] = [Dir::Left, Dir::Up, Dir::Down, Dir::Right];

/// The number of columns between one hint and the next.
const GAP: u16 = 2;

/// Where a hint goes, counted from the top left of the area for the hints.
struct Placement {
    x: u16,
    y: u16,
    width: u16,
}

impl Painter<'_> {
    /// Draws `hints` at the foot of `area`, and returns the area above them.
    pub fn draw_footer(&mut self, area: Rect, hints: &[KeyHint]) -> Rect {
        let height_above = area.height.saturating_sub(self.key_hints_height(hints, padded(area).width));
        self.draw_key_hints(padded(rows(area, height_above, u16::MAX)), hints);
        rows(area, 0, height_above)
    }

    /// Draws `hints` in the middle of one `row`. The last is always shown, and the others as far as they fit.
    pub fn draw_key_row(&mut self, row: Rect, hints: &[KeyHint]) {
        let mut shown = hints.to_vec();
        while shown.len() > 1 && self.key_hints_height(&shown, row.width) > 1 {
            shown.remove(shown.len() - 2);
        }
        let width = self.place_key_hints(&shown, row.width).last().map_or(0, |last| last.x + last.width);
        self.draw_key_hints(centered(row, width, 1), &shown);
    }

    /// Draws `hints` from the top left of `area`, wrapping them onto further rows, and makes them clickable.
    pub fn draw_key_hints(&mut self, area: Rect, hints: &[KeyHint]) {
        if let Some(button_hints) = &mut self.button_hints {
            button_hints.extend(hints);
            return;
        }
        for (&(action, word), placement) in hints.iter().zip(self.place_key_hints(hints, area.width)) {
            let hint_area = columns(rows(area, placement.y, 1), placement.x, placement.width);
            let key = Span::styled(self.key_label(action), self.theme.accent);
            self.draw_line(hint_area, vec![key, Span::styled(format!(" {word}"), self.theme.quiet)]);

            // A click could not say which direction or which slot it meant.
            if !matches!(action, Action::Go(_) | Action::Slot(_)) {
                self.add_click_target(hint_area, ClickTarget::Action(action));
            }
        }
    }

    /// Returns how many rows `hints` take when they are wrapped to `width`.
    pub fn key_hints_height(&self, hints: &[KeyHint], width: u16) -> u16 {
        if self.button_hints.is_some() {
            return 0;
        }
        self.place_key_hints(hints, width).last().map_or(0, |last| last.y + 1)
    }

    fn place_key_hints(&self, hints: &[KeyHint], max_width: u16) -> Vec<Placement> {
        let mut placements = Vec::with_capacity(hints.len());
        let mut x = 0;
        let mut y = 0;
        for &(action, word) in hints {
            let width = (self.key_label(action).width() + " ".len() + word.len()) as u16;
            if x > 0 && x + width > max_width {
                x = 0;
                y += 1;
            }
            placements.push(Placement { x, y, width });
            x += width + GAP;
        }
        placements
    }

    /// Returns the name of the key, or of the group of keys, that a hint shows for `action`.
    fn key_label(&self, action: Action) -> String {
        let label = |action| self.keymap.label(action);
        match action {
            Action::Go(_) => ARROW_ORDER.map(|dir| label(Action::Go(dir))).concat(),
            Action::Slot(last) => {
                (0..=last).map(|slot| label(Action::Slot(slot))).collect::<Vec<_>>().join("/")
            }
            Action::NextWorld => [Action::PreviousWorld, Action::NextWorld].map(label).join(" "),
            _ => label(action),
        }
    }
}
