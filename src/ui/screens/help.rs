//! Help: the level's note and legend in full, the rules, and every key.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Input, Nav, PAGE, Screen};
use crate::games::Game;
use crate::games::grid::Dir;
use crate::settings::action::{ACTIONS, Action, ActionSpec, Scope};
use crate::settings::keys::Key;
use crate::ui::games::{Drawn, GameHelp};
use crate::ui::paint::{Painter, centered, rows};
use crate::ui::panel::Panel;
use crate::ui::shell::Shell;
use crate::ui::shown::ShownGame;
use crate::ui::theme::Theme;
use crate::words::{salo, windup};

const EDITOR: [&str; 6] = [
    "Paint with the brush, by key or by mouse; the right button erases. A new wall or piece takes after \
     the last thing you painted or changed.",
    "Select, and stretch the selection with the arrows or by dragging. Then paint, outline, erase, move or copy it. \
     Turning and mirroring work on the selection, or with none on the whole level.",
    "Switch to the fields to set up the thing under the cursor, or the level. Left and right change a field.",
    "A Salo room can have up to four sides. To stand one switch on two of them, copy it across, or paint it on \
     each and turn the second one's letter field.",
    "The findings list what the room cannot be won without, and its ways to win at par. Claim a need, and you are \
     warned when a change breaks it.",
    "Saving fills in the par that the solver has proved, and keeps your own solution while it is at par. Win the \
     draft at par to record one. A new level goes into My levels.",
];

pub struct Help {
    panels: Vec<Panel>,
    /// How many of the panels come before the list of keys.
    before_keys: usize,
    /// Whose keys are listed.
    keys: Scope,
    top: usize,
    /// The furthest that the last frame could be scrolled.
    limit: Cell<usize>,
    /// The lines that it showed.
    page: Cell<isize>,
}

impl Help {
    fn of(panels: Vec<Panel>) -> Self {
        Self {
            panels,
            before_keys: 0,
            keys: Scope::Play,
            top: 0,
            limit: Cell::new(usize::MAX),
            page: Cell::new(PAGE),
        }
    }

    pub fn general() -> Self {
        Self::of(vec![
            Panel::from_paragraphs(Game::Salo.title(), &salo::lesson::RULES),
            Panel::from_paragraphs(Game::Windup.title(), &windup::lesson::RULES),
        ])
    }

    pub fn for_editor(solver: Panel) -> Self {
        Self { keys: Scope::Editor, ..Self::of(vec![Panel::from_paragraphs("Editor", &EDITOR), solver]) }
    }

    pub fn for_play(shown: &ShownGame<impl Drawn + ?Sized>, shell: &Shell) -> Self {
        let entry = &shown.session.game.visit().entry;
        let about = entry.level.about();
        let author = if about.author.is_empty() { String::new() } else { format!("By {}.", about.author) };
        let about: Vec<&str> =
            [about.note.as_str(), &author].into_iter().filter(|text| !text.is_empty()).collect();
        let mut recent: Vec<&str> = shown.log.lines().rev().take(12).map(|line| line.text.as_str()).collect();
        recent.reverse();

        let GameHelp { before_keys: mut panels, after_keys } =
            shown.session.game.help(&Theme::new(&shell.settings, shell.capabilities));
        let before_keys = panels.len();
        let more = [Panel::from_paragraphs(&entry.name(), &about), Panel::from_paragraphs("Log", &recent)];
        panels.extend(after_keys.into_iter().chain(more).filter(|panel| !panel.entries.is_empty()));
        Self { before_keys, ..Self::of(panels) }
    }

    /// A question names the key that answers it, so that one is left out.
    fn lists(&self, action: Action) -> bool {
        action != Action::Confirm && action.scope().overlaps(self.keys)
    }
}

impl Screen for Help {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let area = centered(area, 100, area.height);
        let inside = painter.draw_popup(area, "Help");
        let body = painter.draw_footer(inside, &[(Action::Go(Dir::Up), "scroll"), (Action::Back, "back")]);
        let theme = painter.theme;
        let heading = |title: &str| Line::styled(title.to_owned(), theme.accent.bold());
        let columns = usize::from(body.width / 38).clamp(1, 2);
        let width = usize::from(body.width) / columns;
        let key = |spec: &ActionSpec| {
            let keys = format!("{:<13} ", painter.keymap.labels(spec.action));
            let room = width.saturating_sub(keys.chars().count());
            [Span::styled(keys, theme.accent), Span::raw(format!("{:<room$}", spec.help_in(self.keys)))]
        };
        let listed: Vec<&ActionSpec> = ACTIONS
            .iter()
            .filter(|spec| self.lists(spec.action) && shell.policy().allows(spec.action))
            .collect();
        let depth = listed.len().div_ceil(columns);
        let key_rows = (0..depth)
            .map(|row| Line::from_iter(listed.iter().copied().skip(row).step_by(depth).flat_map(key)));
        let section = |panel: &Panel| {
            let lines = panel.entries.iter().flat_map(|entry| entry.lines(body.width));
            [heading(&panel.title)].into_iter().chain(lines).collect::<Vec<_>>()
        };
        let mut sections: Vec<Vec<Line>> = self.panels.iter().map(section).collect();
        sections.insert(self.before_keys, [heading("Keys")].into_iter().chain(key_rows).collect());
        let lines = sections.join(&Line::default());
        self.limit.set(lines.len().saturating_sub(body.height.into()));
        self.page.set(body.height as isize);
        if self.top < self.limit.get() {
            painter.draw_line(
                rows(inside, inside.height.saturating_sub(1), 1),
                Line::from(Span::styled("more ↓", theme.accent)).right_aligned(),
            );
        }
        painter.draw_lines(body, lines.into_iter().skip(self.top.min(self.limit.get())));
    }

    fn handle_input(&mut self, input: Input, _: &mut Shell) -> Nav {
        let is_space = input.key() == Some(Key::Char(' '));
        let lines = match if is_space { PAGE } else { input.rows() } {
            rows if rows.abs() == PAGE => rows.signum() * self.page.get(),
            rows => rows.saturating_mul(3),
        };
        self.top = self.top.saturating_add_signed(lines).min(self.limit.get());
        if input.goes_back() || !is_space && matches!(input.action(), Some(Action::Help | Action::Use)) {
            Nav::Back
        } else {
            Nav::Stay
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
