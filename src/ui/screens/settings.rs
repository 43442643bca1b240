//! The settings screen. Each change applies at once, and is written at once.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Input, Nav, Screen, menu_input};
use crate::editor::cycled;
use crate::games::grid::Dir;
use crate::settings::action::{ACTIONS, Action};
use crate::settings::keys::{Key, Keymap};
use crate::settings::{BoardStyle, Glyphs, Settings, ThemeName};
use crate::ui::games::salo;
use crate::ui::input::bursts::Letters;
use crate::ui::paint::{Painter, padded, rows};
use crate::ui::shell::Shell;

/// The rows before the keys.
const OPTIONS: [&str; 6] = ["theme", "board", "glyphs", "animation", "mouse", "all keys"];

#[derive(Default)]
pub struct SettingsScreen {
    chosen: usize,
    /// The action that is waiting for its new key.
    binding: Option<Action>,
}

fn actions(shell: &Shell) -> Vec<Action> {
    ACTIONS.iter().map(|spec| spec.action).filter(|action| shell.allows(*action)).collect()
}

fn apply(shell: &mut Shell, change: impl Fn(&mut Settings)) {
    change(&mut shell.settings);
    if let Err(error) = shell.context.store.change_settings(change) {
        shell.notices.push(format!("This change is not saved, and lasts until you quit: {error}"));
    }
}

/// Makes `key` the action's first key, or takes it away if the action has it and others.
fn bind(shell: &mut Shell, action: Action, key: Key) {
    let mut keymap = shell.settings.keys.clone();
    let mut keys = keymap.keys(action).to_vec();
    if let Some(rival) = keymap.rival(action, key) {
        let advice = "To free it, choose that action and press the key there.";
        return shell
            .notices
            .push(format!("{key} clashes: it is already the key for `{}`. {advice}", rival.word()));
    } else if keys == [key] {
        return shell
            .notices
            .push(format!("{key} is the only key for `{}`. Add another before removing it.", action.word()));
    } else if keys.contains(&key) {
        keys.retain(|other| *other != key);
    } else {
        keys.insert(0, key);
        keys.truncate(8);
    }
    keymap.set(action, keys);
    apply(shell, |settings| settings.keys = keymap.clone());
}

impl Screen for SettingsScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let (settings, theme, actions) = (&shell.settings, painter.theme, actions(shell));
        let body = painter
            .footer(area, &[(Action::Go(Dir::Up), "move"), (Action::Use, "change"), (Action::Back, "back")]);
        painter.header(rows(body, 0, 1), "SALO", "Settings", "");
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        let row = |index: usize| {
            let (name, value) = match (index, index.checked_sub(OPTIONS.len())) {
                (_, Some(key)) => {
                    (format!("key: {}", actions[key].word()), settings.keys.labels(actions[key]))
                }
                (0, _) => (OPTIONS[0].to_owned(), format!("{:?}", shell.abilities.theme(settings))),
                (1, _) => (OPTIONS[1].to_owned(), format!("{:?}", settings.board)),
                (2, _) => (OPTIONS[2].to_owned(), format!("{:?}", settings.glyphs)),
                (3, _) => (OPTIONS[3].to_owned(), switch(settings.animation)),
                (4, _) => (OPTIONS[4].to_owned(), switch(settings.mouse)),
                _ => (OPTIONS[5].to_owned(), "reset".to_owned()),
            };
            Line::from(vec![Span::raw(format!("{name:<21}")), Span::styled(value, theme.accent)])
        };
        painter.line(padded(rows(body, 1, 1)), salo::sample(theme).right_aligned());
        painter.list(padded(rows(body, 2, u16::MAX)), OPTIONS.len() + actions.len(), self.chosen, row);
        if let Some(action) = self.binding {
            let text = format!(
                "Press a key to add it to `{}`, or one of its keys to remove it. Esc leaves it as it is.",
                action.word()
            );
            painter.dialog(area, "New key", &[(text, Style::new())], &[]);
        }
    }

    fn input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        if let Some(action) = self.binding.take() {
            match input {
                Input::Press(press) if press.key != Key::Esc || action == Action::Back => {
                    bind(shell, action, press.key)
                }
                _ => {}
            }
            return Nav::Stay;
        }
        let actions = actions(shell);
        let picked = input.choose(&mut self.chosen, OPTIONS.len() + actions.len());
        let by = match input.action() {
            Some(Action::Go(Dir::Left)) if self.chosen < OPTIONS.len() - 1 => -1,
            Some(Action::Go(Dir::Right)) if self.chosen < OPTIONS.len() - 1 => 1,
            _ if picked => 1,
            _ => return menu_input(&input, shell),
        };
        let Settings { board, glyphs, animation, mouse, .. } = shell.settings;
        let theme = shell.abilities.theme(&shell.settings);
        match self.chosen {
            0 => apply(shell, |settings| settings.theme = Some(cycled(&ThemeName::ALL, theme, by))),
            1 => apply(shell, |settings| settings.board = cycled(&BoardStyle::ALL, board, by)),
            2 => apply(shell, |settings| settings.glyphs = cycled(&Glyphs::ALL, glyphs, by)),
            3 => apply(shell, |settings| settings.animation = !animation),
            4 => apply(shell, |settings| settings.mouse = !mouse),
            5 => apply(shell, |settings| settings.keys = Keymap::default()),
            row => self.binding = Some(actions[row - OPTIONS.len()]),
        }
        Nav::Stay
    }

    fn letters(&self) -> Letters {
        if self.binding.is_some() { Letters::Text } else { Letters::Choices }
    }
}
