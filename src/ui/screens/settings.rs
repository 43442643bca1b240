//! The settings screen. Each change applies at once, and only what has changed is written.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::questions::ask_yes_or_no;
use super::{Input, Nav, Screen, menu_input};
use crate::editor::cycle_choice;
use crate::games::grid::Dir;
use crate::settings::action::{ACTIONS, Action};
use crate::settings::keys::{Key, Keymap};
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};
use crate::ui::games::salo;
use crate::ui::paint::{Painter, padded, rows};
use crate::ui::shell::Shell;

/// The rows before the keys.
const OPTIONS: [&str; 6] = ["theme", "board", "glyphs", "animation", "mouse", "all keys"];

const MOST_KEYS: usize = 8;

pub struct SettingsScreen {
    chosen: usize,
    mode: Mode,
    /// The settings as they were when the last change was written.
    written: Settings,
    /// The letters of the last two keys, in lower case.
    last_letters: [Option<char>; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Choosing,
    /// This action is waiting for its new key.
    Binding(Action),
    AskingToReset,
}

impl SettingsScreen {
    pub fn new(shell: &Shell) -> Self {
        Self { chosen: 0, mode: Mode::Choosing, written: shell.settings.clone(), last_letters: [None; 2] }
    }

    fn write_changes(&mut self, shell: &mut Shell) {
        let before = std::mem::replace(&mut self.written, shell.settings.clone());
        if before != shell.settings
            && let Err(error) =
                shell.context.store.settings.update(|file| file.apply_changes(&before, &shell.settings))
        {
            shell.warn(format!("This change is not saved, and lasts until you quit: {error}"));
        }
    }

    fn choose(&mut self, input: &Input, shell: &mut Shell) -> Nav {
        let actions = actions(shell);
        let picked = input.choose(&mut self.chosen, OPTIONS.len() + actions.len());
        let by = match input.action() {
            Some(Action::Go(Dir::Left)) if self.chosen < OPTIONS.len() - 1 => -1,
            Some(Action::Go(Dir::Right)) if self.chosen < OPTIONS.len() - 1 => 1,
            _ if picked => 1,
            _ => return menu_input(input, shell),
        };
        let theme = shell.capabilities.theme(&shell.settings);
        let settings = &mut shell.settings;
        match self.chosen {
            0 => settings.theme = Some(cycle_choice(&ThemeName::ALL, theme, by)),
            1 => settings.board = cycle_choice(&BoardStyle::ALL, settings.board, by),
            2 => settings.glyphs = cycle_choice(&Glyphs::ALL, settings.glyphs, by),
            3 => settings.animation = !settings.animation,
            4 => settings.mouse = !settings.mouse,
            5 => self.mode = Mode::AskingToReset,
            row => self.mode = Mode::Binding(actions[row - OPTIONS.len()]),
        }
        Nav::Stay
    }
}

fn actions(shell: &Shell) -> Vec<Action> {
    ACTIONS.iter().map(|spec| spec.action).filter(|action| shell.policy().allows(*action)).collect()
}

/// Makes `key` the action's first key, or takes it away if the action has it and others.
fn bind(shell: &mut Shell, action: Action, key: Key) {
    let keymap = &mut shell.settings.keys;
    let mut keys = keymap.keys(action).to_vec();
    if let Some(rival) = keymap.conflicting_action(action, key) {
        let advice = "To free it, choose that action and press the key there.";
        return shell.warn(format!("{key} clashes: it is already the key for `{}`. {advice}", rival.word()));
    } else if keys == [key] {
        return shell
            .warn(format!("{key} is the only key for `{}`. Add another before removing it.", action.word()));
    } else if keys.contains(&key) {
        keys.retain(|other| *other != key);
    } else if keys.len() == MOST_KEYS {
        return shell.warn(format!("`{}` has {MOST_KEYS} keys. Remove one first.", action.word()));
    } else {
        keys.insert(0, key);
    }
    keymap.set(action, keys);
}

impl Screen for SettingsScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let (settings, theme, actions) = (&shell.settings, painter.theme, actions(shell));
        let body = painter.draw_footer(
            area,
            &[(Action::Go(Dir::Up), "move"), (Action::Use, "change"), (Action::Back, "back")],
        );
        painter.draw_header(rows(body, 0, 1), "SALO", "Settings", "");
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        let row = |index: usize| {
            let (name, value) = match (index, index.checked_sub(OPTIONS.len())) {
                (_, Some(key)) => {
                    (format!("key: {}", actions[key].word()), settings.keys.labels(actions[key]))
                }
                (0, _) => (OPTIONS[0].to_owned(), format!("{:?}", shell.capabilities.theme(settings))),
                (1, _) => (OPTIONS[1].to_owned(), format!("{:?}", settings.board)),
                (2, _) => (OPTIONS[2].to_owned(), format!("{:?}", settings.glyphs)),
                (3, _) => (OPTIONS[3].to_owned(), switch(settings.animation)),
                (4, _) => (OPTIONS[4].to_owned(), switch(settings.mouse)),
                _ => (OPTIONS[5].to_owned(), "reset".to_owned()),
            };
            Line::from(vec![Span::raw(format!("{name:<21}")), Span::styled(value, theme.accent)])
        };
        painter.draw_line(padded(rows(body, 1, 1)), salo::theme_sample(theme).right_aligned());
        painter.draw_list(padded(rows(body, 2, u16::MAX)), OPTIONS.len() + actions.len(), self.chosen, row);
        if self.mode == Mode::AskingToReset {
            ask_yes_or_no(
                painter,
                area,
                "Reset all keys?",
                "Every key that you have changed goes back to its default.",
            );
        } else if let Mode::Binding(action) = self.mode {
            let text = format!(
                "Press a key to add it to `{}`, or one of its keys to remove it. Esc leaves it as it is.",
                action.word()
            );
            painter.draw_dialog(area, "New key", &[(text, Style::new())], &[]);
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        let mut nav = Nav::Stay;
        match (std::mem::replace(&mut self.mode, Mode::Choosing), &input) {
            (Mode::Choosing, _) => nav = self.choose(&input, shell),
            (Mode::AskingToReset, _) if input.confirms(shell) => shell.settings.keys = Keymap::default(),
            (Mode::Binding(action), Input::Press(press))
                if press.key != Key::Esc || action == Action::Back =>
            {
                if let Some(key) = press.key.to_bindable() {
                    bind(shell, action, key);
                }
            }
            (Mode::AskingToReset | Mode::Binding(_), _) => {}
        }
        let letter =
            if let Input::Press(press) = input { press.typed.map(|c| c.to_ascii_lowercase()) } else { None };
        self.last_letters = [self.last_letters[1], letter];
        // A share code that is typed slowly begins with down, left and right, which together change nothing.
        if self.last_letters != [Some('s'), Some('a')] {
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
