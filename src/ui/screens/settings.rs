//! The settings screen: a list of options, followed by the keys of each action.
//!
//! A change applies at once. Only the settings that have changed are written, so the rest of the file stays as it is.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::questions::draw_yes_or_no;
use super::{Nav, Screen, ScreenInput, handle_menu_input};
use crate::editor::cycle_choice;
use crate::games::grid::Dir;
use crate::settings::action::{ACTIONS, Action};
use crate::settings::keys::{Key, Keymap};
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};
use crate::ui::games::salo;
use crate::ui::paint::{Painter, padded, rows};
use crate::ui::shell::Shell;

const MAX_KEYS_PER_ACTION: usize = 8;
const LABEL_WIDTH: usize = 21;

/// The screen on which the player changes the options and the keys.
pub struct SettingsScreen {
    rows: Vec<Row>,
    /// The index of the selected row.
    selected: usize,
    mode: Mode,
    /// The settings as they were when the last change was written.
    last_written: Settings,
    /// The character that the previous input typed, in lower case. It is used to spot the start of a share code.
    previous_letter: Option<char>,
}

/// One row of the list.
#[derive(Clone, Copy, PartialEq)]
enum Row {
    Theme,
    Board,
    Glyphs,
    Animation,
    Mouse,
    ResetKeys,
    /// The keys that are bound to an action.
    Keys(Action),
}

#[derive(Clone, Copy)]
enum Mode {
    Browsing,
    /// Waiting for a key to add to this action, or to remove from it.
    Binding(Action),
    /// Asking whether to reset every key to its default.
    AskingToReset,
}

impl SettingsScreen {
    pub fn new(shell: &Shell) -> Self {
        let mut rows = vec![Row::Theme, Row::Board, Row::Glyphs, Row::Animation, Row::Mouse, Row::ResetKeys];
        let is_known = |action| action != Action::Pocket || shell.context.store.pocket.read().is_some();
        let actions = ACTIONS.iter().map(|spec| spec.action);
        let actions = actions.filter(|action| shell.policy().allows(*action) && is_known(*action));
        rows.extend(actions.map(Row::Keys));
        Self {
            rows,
            selected: 0,
            mode: Mode::Browsing,
            last_written: shell.settings.clone(),
            previous_letter: None,
        }
    }

    fn handle_list_input(&mut self, input: &ScreenInput, shell: &mut Shell) -> Nav {
        let is_picked = input.apply_to_list(&mut self.selected, self.rows.len());
        let row = self.rows[self.selected];
        let step = match input.action() {
            Some(Action::Go(Dir::Left)) if row.is_option() => -1,
            Some(Action::Go(Dir::Right)) if row.is_option() => 1,
            _ if is_picked => 1,
            _ => return handle_menu_input(input, shell),
        };
        self.change_row(row, step, shell);
        Nav::Stay
    }

    /// Gives an option its next value if `step` is 1, or its previous value if it is -1. Other rows open a dialog.
    fn change_row(&mut self, row: Row, step: i32, shell: &mut Shell) {
        let settings = &mut shell.settings;
        match row {
            Row::Theme => {
                let current = shell.capabilities.theme(settings);
                settings.theme = Some(cycle_choice(&ThemeName::ALL, current, step));
            }
            Row::Board => settings.board = cycle_choice(&BoardStyle::ALL, settings.board, step),
            Row::Glyphs => settings.glyphs = cycle_choice(&Glyphs::ALL, settings.glyphs, step),
            Row::Animation => settings.animation = !settings.animation,
            Row::Mouse => settings.mouse = !settings.mouse,
            Row::ResetKeys => self.mode = Mode::AskingToReset,
            Row::Keys(action) => self.mode = Mode::Binding(action),
        }
    }

    /// Writes the settings that have changed since the last write.
    fn write_changes(&mut self, shell: &mut Shell) {
        if self.last_written == shell.settings {
            return;
        }
        let file = &shell.context.store.settings;
        if let Err(error) = file.update(|stored| stored.apply_changes(&self.last_written, &shell.settings)) {
            shell.warn(format!("This change is not saved, and lasts until you quit: {error}"));
        }
        self.last_written = shell.settings.clone();
    }

    fn draw_dialog(&self, painter: &mut Painter, area: Rect) {
        match self.mode {
            Mode::Browsing => {}
            Mode::AskingToReset => {
                let text = "Every key that you have changed goes back to its default.";
                draw_yes_or_no(painter, area, "Reset all keys?", text);
            }
            Mode::Binding(action) => {
                let text = format!(
                    "Press a key to add it to `{}`, or one of its keys to remove it. Esc leaves it as it is.",
                    action.display_name()
                );
                painter.draw_dialog(area, "New key", &[(text, Style::new())], &[]);
            }
        }
    }
}

impl Screen for SettingsScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let theme = painter.theme;
        let hints = [(Action::Go(Dir::Up), "move"), (Action::Use, "change"), (Action::Back, "back")];
        let body = painter.draw_footer(area, &hints);
        painter.draw_header(rows(body, 0, 1), "SALO", "Settings", "");
        painter.draw_line(padded(rows(body, 1, 1)), salo::theme_sample(theme).right_aligned());

        painter.draw_list(padded(rows(body, 2, u16::MAX)), self.rows.len(), self.selected, |index| {
            let row = self.rows[index];
            let label = format!("{:<LABEL_WIDTH$}", row.label());
            Line::from(vec![Span::raw(label), Span::styled(row.value(shell), theme.accent)])
        });
        self.draw_dialog(painter, area);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        // Any input closes an open dialog.
        let mode = std::mem::replace(&mut self.mode, Mode::Browsing);
        let mut nav = Nav::Stay;
        match mode {
            Mode::Browsing => nav = self.handle_list_input(&input, shell),
            Mode::Binding(action) => {
                // A clash with the pocket's key can be settled only on its row, so that must show.
                let pocket_row = Row::Keys(Action::Pocket);
                let is_pocket_key =
                    input.key().is_some_and(|key| shell.settings.keys.keys(Action::Pocket).contains(&key));
                if is_pocket_key && !self.rows.contains(&pocket_row) {
                    self.rows.push(pocket_row);
                }
                handle_binding_input(action, &input, shell);
            }
            Mode::AskingToReset if input.is_yes(shell) => shell.settings.keys = Keymap::default(),
            Mode::AskingToReset => {}
        }

        // A share code that is typed slowly arrives as keys. It starts with "sal", and by default S is down, A is left
        // and L is right. So the A changes an option and the L changes it back. Skip the write after "sa", so that
        // this accidental change does not reach the file.
        let letter = typed_letter(&input);
        let may_be_share_code = self.previous_letter == Some('s') && letter == Some('a');
        self.previous_letter = letter;
        if !may_be_share_code {
            self.write_changes(shell);
        }
        nav
    }

    fn close(mut self: Box<Self>, shell: &mut Shell) {
        self.write_changes(shell);
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Binding(_))
    }
}

impl Row {
    /// Returns whether left and right step through the row's values.
    fn is_option(self) -> bool {
        !matches!(self, Self::ResetKeys | Self::Keys(_))
    }

    fn label(self) -> String {
        match self {
            Self::Theme => "theme".to_owned(),
            Self::Board => "board".to_owned(),
            Self::Glyphs => "glyphs".to_owned(),
            Self::Animation => "animation".to_owned(),
            Self::Mouse => "mouse".to_owned(),
            Self::ResetKeys => "all keys".to_owned(),
            Self::Keys(Action::StartOver) => "key: wipe saves".to_owned(),
            Self::Keys(action) => format!("key: {}", action.display_name()),
        }
    }

    fn value(self, shell: &Shell) -> String {
        let settings = &shell.settings;
        let on_or_off = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
        match self {
            Self::Theme => format!("{:?}", shell.capabilities.theme(settings)),
            Self::Board => format!("{:?}", settings.board),
            Self::Glyphs => format!("{:?}", settings.glyphs),
            Self::Animation => on_or_off(settings.animation),
            Self::Mouse => on_or_off(settings.mouse),
            Self::ResetKeys => "reset".to_owned(),
            Self::Keys(action) => settings.keys.labels(action),
        }
    }
}

/// Returns the character that `input` types, in lower case.
fn typed_letter(input: &ScreenInput) -> Option<char> {
    let ScreenInput::Press(press) = input else { return None };
    press.typed.map(|letter| letter.to_ascii_lowercase())
}

/// Handles the key that the player presses for `action`.
/// Esc cancels, unless `action` is `Back`, which Esc may be bound to.
fn handle_binding_input(action: Action, input: &ScreenInput, shell: &mut Shell) {
    let ScreenInput::Press(press) = input else { return };
    if press.key == Key::Esc && action != Action::Back {
        return;
    }
    if let Some(key) = press.key.to_bindable()
        && let Err(reason) = toggle_binding(&mut shell.settings.keys, action, key)
    {
        shell.warn(reason);
    }
}

/// Makes `key` the first key of `action`, or removes it if the action has it already.
/// The error tells the player why that is not allowed.
fn toggle_binding(keymap: &mut Keymap, action: Action, key: Key) -> Result<(), String> {
    if let Some(conflict) = keymap.conflicting_action(action, key) {
        let advice = "To free it, choose that action and press the key there.";
        return Err(format!(
            "{key} clashes: it is already the key for `{}`. {advice}",
            conflict.display_name()
        ));
    }

    let mut keys = keymap.keys(action).to_vec();
    if keys == [key] {
        return Err(format!(
            "{key} is the only key for `{}`. Add another before removing it.",
            action.display_name()
        ));
    }
    if keys.contains(&key) {
        keys.retain(|bound| *bound != key);
    } else if keys.len() == MAX_KEYS_PER_ACTION {
        return Err(format!("`{}` has {MAX_KEYS_PER_ACTION} keys. Remove one first.", action.display_name()));
    } else {
        keys.insert(0, key);
    }
    keymap.set(action, keys);
    Ok(())
}
