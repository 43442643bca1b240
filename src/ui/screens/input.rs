//! The [`ScreenInput`] that a screen gets, and what it means in the lists, dialogs and text fields that many screens have.

use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::ui::input::Button;
use crate::ui::paint::ClickTarget;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;

/// The number of rows that Page Up and Page Down move in a list.
pub const ROWS_PER_PAGE: isize = 10;

/// An event from the terminal, after the app has looked up the key's action or the click's target.
pub enum ScreenInput {
    Press(KeyPress),
    Click(ClickTarget, Button),
    Scroll(Dir),
    /// Text that was pasted while a text field was open.
    Paste(String),
}

/// A key press.
#[derive(Clone, Copy)]
pub struct KeyPress {
    /// The key, after translation from the player's keyboard layout.
    pub key: Key,
    /// The action that the key has on the front screen, if it has one that this player is allowed.
    pub action: Option<Action>,
    /// The character that the key types in a text field.
    pub typed: Option<char>,
}

/// What an input has done to a text field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextOutcome {
    /// The player is still typing.
    Editing,
    /// The player has pressed Enter.
    Accepted,
    /// The player has pressed Esc.
    Cancelled,
}

impl KeyPress {
    /// Whether this is a direction, Enter or Tab. Menus accept a burst of these keys, because over a slow link
    /// several may arrive at once.
    pub fn is_menu_key(self) -> bool {
        matches!(self.action, Some(Action::Go(_))) || matches!(self.key, Key::Enter | Key::Tab)
    }

    /// Whether this key is likely to be pressed in a quick run of moves: it has an action, and not one listed below.
    /// Pasted text nearly always has a letter that fails this test, which tells it apart from a burst of moves.
    pub fn is_level_key(self) -> bool {
        use Action::{Edit, Follow, Hint, Library, Share, Watch};
        !matches!(self.action, None | Some(Hint | Watch | Edit | Share | Follow | Library))
    }
}

impl ScreenInput {
    /// Returns the action of the key, if this is a key press that has one.
    pub fn action(&self) -> Option<Action> {
        if let Self::Press(press) = self { press.action } else { None }
    }

    /// Returns the key, if this is a key press.
    pub fn key(&self) -> Option<Key> {
        if let Self::Press(press) = self { Some(press.key) } else { None }
    }

    /// Whether this key is bound to [`Action::Confirm`]. It checks the key and not the press's action, because that
    /// key can be shared with another action, and the keymap then gives the other one.
    pub fn is_yes(&self, shell: &Shell) -> bool {
        self.key().is_some_and(|key| shell.settings.keys.keys(Action::Confirm).contains(&key))
    }

    /// Whether this closes a menu or a page. [`Action::Back`] does. So do Q and Backspace, whose default actions are
    /// not needed there, unless the player has bound them to something else.
    pub fn is_back(&self) -> bool {
        let Self::Press(press) = self else { return false };
        matches!(
            (press.key, press.action),
            (_, Some(Action::Back))
                | (Key::Char('q'), Some(Action::ToggleColor) | None)
                | (Key::Backspace, Some(Action::Erase) | None)
        )
    }

    /// Returns how many rows this moves the selection down a list. It is negative for up, and 0 for no move.
    pub fn row_delta(&self) -> isize {
        match self {
            Self::Scroll(dir) | Self::Press(KeyPress { action: Some(Action::Go(dir)), .. }) => match dir {
                Dir::Up => -1,
                Dir::Down => 1,
                Dir::Left | Dir::Right => 0,
            },
            // A key with no action does what it does in other programs.
            Self::Press(KeyPress { key, action: None, .. }) => match key {
                Key::Ctrl('p') => -1,
                Key::Ctrl('n') => 1,
                Key::PageUp => -ROWS_PER_PAGE,
                Key::PageDown => ROWS_PER_PAGE,
                Key::Home => -isize::MAX,
                Key::End => isize::MAX,
                _ => 0,
            },
            _ => 0,
        }
    }

    /// Whether this is Page Up or Page Down, and the player has not bound that key to an action.
    pub fn is_page_key(&self) -> bool {
        self.row_delta().abs() == ROWS_PER_PAGE
    }

    /// Moves `selected` within a list of `row_count` rows. Returns `true` if the player has picked that row.
    pub fn apply_to_list(&self, selected: &mut usize, row_count: usize) -> bool {
        let last_row = row_count.saturating_sub(1);
        if let Self::Click(ClickTarget::Item(row), Button::Left) = self {
            *selected = last_row.min(*row);
            return true;
        }

        let delta = match self.action() {
            Some(Action::NextPane) if self.key() == Some(Key::ShiftTab) => -1,
            Some(Action::NextPane) => 1,
            _ => self.row_delta(),
        };
        *selected = selected.saturating_add_signed(delta).min(last_row);
        self.action() == Some(Action::Use)
    }

    /// Applies this input to `field`, and returns whether the player has finished with the field.
    pub fn apply_to_text_field(&self, field: &mut TextField) -> TextOutcome {
        match self {
            Self::Paste(text) => field.insert(text),
            Self::Press(KeyPress { typed: Some(c), .. }) => field.insert(&c.to_string()),
            Self::Press(KeyPress { key: Key::Enter, .. }) => return TextOutcome::Accepted,
            Self::Press(KeyPress { key: Key::Esc, .. }) => return TextOutcome::Cancelled,
            Self::Press(press) => field.handle_key(press.key),
            Self::Click(..) | Self::Scroll(_) => {}
        }
        TextOutcome::Editing
    }
}
