//! The help: a scrolling popup with the rules and every key. In a level it also has the note and the recent log.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Nav, ROWS_PER_PAGE, Screen, ScreenInput};
use crate::games::Game;
use crate::games::grid::Dir;
use crate::settings::action::{ACTIONS, Action, ActionSpec, Scope};
use crate::settings::keys::Key;
use crate::store::entry::LevelEntry;
use crate::ui::game_display::GameDisplay;
use crate::ui::games::{DrawnPlay, GameHelp};
use crate::ui::paint::{Painter, centered, rows};
use crate::ui::panel::Panel;
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words::log::Log;
use crate::words::{salo, windup};

const MAX_WIDTH: u16 = 100;
/// The list of keys has two columns if each can be this wide.
const MIN_KEY_COLUMN_WIDTH: u16 = 38;
/// The columns for an action's keys, before its help text.
const KEY_LABELS_WIDTH: usize = 13;
const MAX_LOG_LINES: usize = 12;
/// How many lines an arrow key or a notch of the mouse wheel scrolls.
const LINES_PER_SCROLL: isize = 3;

const EDITOR_HELP: [&str; 6] = [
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

/// The help popup. It shows some panels of text, then the list of keys, and then more panels.
pub struct HelpScreen {
    panels_before_keys: Vec<Panel>,
    /// Which set of keys is listed.
    scope: Scope,
    panels_after_keys: Vec<Panel>,
    /// How many lines have been scrolled off the top.
    scroll: usize,
    /// The furthest that the text can be scrolled. Only drawing knows how the text wraps, so drawing sets it.
    max_scroll: Cell<usize>,
    /// How many lines fit in the popup. Drawing sets this too.
    page_height: Cell<isize>,
}

impl HelpScreen {
    /// Returns the help for the menus, which has the rules of both games.
    pub fn general() -> Self {
        let rules = vec![
            Panel::from_paragraphs(Game::Salo.title(), &salo::lesson::RULES),
            Panel::from_paragraphs(Game::Windup.title(), &windup::lesson::RULES),
        ];
        Self::new(Vec::new(), Scope::Play, rules)
    }

    /// Returns the help for the editor. `solver` is a panel with what the solver says of the draft.
    pub fn for_editor(solver: Panel) -> Self {
        Self::new(Vec::new(), Scope::Editor, vec![Panel::from_paragraphs("Editor", &EDITOR_HELP), solver])
    }

    /// Returns the help for a level in play, or for the map.
    pub fn for_play(display: &GameDisplay<impl DrawnPlay + ?Sized>, shell: &Shell) -> Self {
        let theme = Theme::new(&shell.settings, shell.capabilities);
        let GameHelp { before_keys, mut after_keys } = display.session.game.help(&theme);
        after_keys.push(level_panel(&display.visit().entry));
        after_keys.push(log_panel(&display.log));
        after_keys.retain(|panel| !panel.entries.is_empty());
        Self::new(before_keys, Scope::Play, after_keys)
    }

    fn new(panels_before_keys: Vec<Panel>, scope: Scope, panels_after_keys: Vec<Panel>) -> Self {
        Self {
            panels_before_keys,
            scope,
            panels_after_keys,
            scroll: 0,
            max_scroll: Cell::new(usize::MAX),
            page_height: Cell::new(ROWS_PER_PAGE),
        }
    }

    /// Returns the whole text of the help, wrapped to `width`, with a blank line between its sections.
    fn lines(&self, width: u16, theme: &Theme, shell: &Shell) -> Vec<Line<'static>> {
        let mut sections = Vec::new();
        sections.extend(self.panels_before_keys.iter().map(|panel| panel_section(panel, width, theme)));
        sections.push(self.keys_section(width, theme, shell));
        sections.extend(self.panels_after_keys.iter().map(|panel| panel_section(panel, width, theme)));
        sections.join(&Line::default())
    }

    /// Returns the list of keys, in one or two columns, under its heading.
    fn keys_section(&self, width: u16, theme: &Theme, shell: &Shell) -> Vec<Line<'static>> {
        let specs: Vec<&ActionSpec> =
            ACTIONS.iter().filter(|spec| self.is_listed(spec.action, shell)).collect();
        let column_count = usize::from(width / MIN_KEY_COLUMN_WIDTH).clamp(1, 2);
        let column_width = usize::from(width) / column_count;
        let row_count = specs.len().div_ceil(column_count);

        let mut lines = vec![heading("Keys", theme)];
        for row in 0..row_count {
            let mut line = Line::default();
            for spec in specs.iter().skip(row).step_by(row_count) {
                let keys = format!("{:<KEY_LABELS_WIDTH$} ", shell.settings.keys.labels(spec.action));
                let help_width = column_width.saturating_sub(keys.chars().count());
                line.push_span(Span::styled(keys, theme.accent));
                line.push_span(format!("{:<help_width$}", spec.help_in(self.scope)));
            }
            lines.push(line);
        }
        lines
    }

    /// Whether the list of keys has `action`. The key for yes is left out, because each question names it.
    fn is_listed(&self, action: Action, shell: &Shell) -> bool {
        action != Action::Confirm && action.scope().overlaps(self.scope) && shell.policy().allows(action)
    }
}

impl Screen for HelpScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let inside = painter.draw_popup(centered(area, MAX_WIDTH, area.height), "Help");
        let body = painter.draw_footer(inside, &[(Action::Go(Dir::Up), "scroll"), (Action::Back, "back")]);
        let lines = self.lines(body.width, painter.theme, shell);

        let max_scroll = lines.len().saturating_sub(body.height.into());
        self.max_scroll.set(max_scroll);
        self.page_height.set(body.height as isize);

        if self.scroll < max_scroll {
            let last_row = rows(inside, inside.height.saturating_sub(1), 1);
            let more = Line::from(Span::styled("more ↓", painter.theme.accent));
            painter.draw_line(last_row, more.right_aligned());
        }
        painter.draw_lines(body, lines.into_iter().skip(self.scroll.min(max_scroll)));
    }

    fn handle_input(&mut self, input: ScreenInput, _: &mut Shell) -> Nav {
        // Space turns the page, as it does in a pager, instead of closing the help as other keys for Use do.
        let is_space = input.key() == Some(Key::Char(' '));
        let line_delta = if is_space {
            self.page_height.get()
        } else if input.is_page_key() {
            input.row_delta().signum() * self.page_height.get()
        } else {
            input.row_delta().saturating_mul(LINES_PER_SCROLL)
        };
        self.scroll = self.scroll.saturating_add_signed(line_delta).min(self.max_scroll.get());

        let closes = !is_space && matches!(input.action(), Some(Action::Help | Action::Use));
        if closes || input.is_back() { Nav::Back } else { Nav::Stay }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Returns a panel with the level's note and its author.
fn level_panel(entry: &LevelEntry) -> Panel {
    let about = entry.level.about();
    let byline = format!("By {}.", about.author);
    let mut paragraphs = Vec::new();
    if !about.note.is_empty() {
        paragraphs.push(about.note.as_str());
    }
    if !about.author.is_empty() {
        paragraphs.push(&byline);
    }
    Panel::from_paragraphs(&entry.name(), &paragraphs)
}

/// Returns a panel with the latest lines of the log, the oldest first.
fn log_panel(log: &Log) -> Panel {
    let mut recent: Vec<&str> =
        log.lines().rev().take(MAX_LOG_LINES).map(|line| line.text.as_str()).collect();
    recent.reverse();
    Panel::from_paragraphs("Log", &recent)
}

fn panel_section(panel: &Panel, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = vec![heading(&panel.title, theme)];
    lines.extend(panel.entries.iter().flat_map(|entry| entry.lines(width)));
    lines
}

fn heading(title: &str, theme: &Theme) -> Line<'static> {
    Line::styled(title.to_owned(), theme.accent.bold())
}
