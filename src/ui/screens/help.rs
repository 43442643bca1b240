//! The help, which has a few pages: the keys of the screen that it was opened from, and whatever else that screen has
//! to explain. A level has a legend, a log and its rules.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Nav, ROWS_PER_PAGE, Screen, ScreenInput};
use crate::games::Game;
use crate::games::grid::Dir;
use crate::settings::action::{ACTIONS, Action, Scope};
use crate::settings::keys::Key;
use crate::store::entry::LevelEntry;
use crate::ui::game_display::GameDisplay;
use crate::ui::games::{DrawnPlay, GameHelp};
use crate::ui::input::Button;
use crate::ui::paint::{ClickTarget, KeyHint, Painter, centered, columns, padded, rows};
use crate::ui::panel::{Panel, PanelEntry};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words::log::Log;
use crate::words::{salo, windup};

const MAX_WIDTH: u16 = 104;
/// The columns for one action's keys, before its help text.
const KEY_LABELS_WIDTH: usize = 13;
const MAX_LOG_LINES: usize = 100;
/// How many lines an arrow key or a notch of the mouse wheel scrolls.
const LINES_PER_SCROLL: isize = 3;

/// The actions that work on every screen that has help.
const ACTIONS_EVERYWHERE: [Action; 4] = [Action::Help, Action::Back, Action::Suspend, Action::Quit];

/// The keys that work in every menu.
const MENU_KEYS: [KeyHint; 5] = [
    (Action::Use, "choose"),
    (Action::WorldMap, "the map"),
    (Action::Follow, "follow another salo"),
    (Action::Share, "open a share code"),
    (Action::Library, "my levels"),
];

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
     draft at par to record one. A level with no file yet goes into My levels.",
];

/// The screen that shows one page of the help at a time.
pub struct HelpScreen {
    pages: Vec<Page>,
    /// The index of the page that is showing.
    page: usize,
    /// How many lines have been scrolled off the top.
    scroll: usize,
    /// The furthest that the text can be scrolled. Only drawing knows how the text wraps, so drawing sets it.
    max_scroll: Cell<usize>,
    /// How many lines fit on the screen. Drawing sets this too.
    page_height: Cell<isize>,
}

struct Page {
    name: &'static str,
    /// The action that opens the help at this page, and closes it again.
    shortcut: Option<Action>,
    panels: Vec<Panel>,
}

impl HelpScreen {
    /// Returns the help for a menu, which has the rules of both games. `own_keys` are that menu's key hints.
    pub fn for_menu(own_keys: &[KeyHint], shell: &Shell) -> Self {
        let mut keys: Vec<KeyHint> =
            [Dir::Up, Dir::Down].map(|dir| with_help(Action::Go(dir), Scope::Play)).to_vec();
        let everywhere = ACTIONS_EVERYWHERE.map(|action| with_help(action, Scope::Both));
        for &(action, words) in own_keys.iter().chain(&MENU_KEYS).chain(&everywhere) {
            if !matches!(action, Action::Go(_)) && keys.iter().all(|(listed, _)| *listed != action) {
                keys.push((action, words));
            }
        }
        let rules = vec![
            Panel::from_paragraphs(Game::Salo.title(), &salo::lesson::RULES),
            Panel::from_paragraphs(Game::Windup.title(), &windup::lesson::RULES),
        ];
        Self::new(vec![keys_page(&keys, shell), Page { name: "Rules", shortcut: None, panels: rules }])
    }

    /// Returns the help for the editor of a `game`. `solver` is a panel with what the solver says of the draft.
    pub fn for_editor(game: Game, solver: Panel, shell: &Shell) -> Self {
        let is_for_sides =
            |action| matches!(action, Action::NEXT_SIDE | Action::ADD_SIDE | Action::REMOVE_SIDE);
        let keys: Vec<KeyHint> = ACTIONS
            .iter()
            .filter(|spec| spec.scope.overlaps(Scope::Editor) && spec.action != Action::Confirm)
            .filter(|spec| game == Game::Salo || !is_for_sides(spec.action))
            .map(|spec| with_help(spec.action, Scope::Editor))
            .collect();
        Self::new(vec![
            keys_page(&keys, shell),
            Page { name: "Editor", shortcut: None, panels: vec![Panel::from_paragraphs("", &EDITOR_HELP)] },
            Page { name: "Solver", shortcut: None, panels: vec![solver] },
        ])
    }

    /// Returns the help for a level in play or for the map, open at the page of `shortcut`.
    /// `screen_actions` are those that the screen adds to the game's own.
    pub fn for_play(
        display: &GameDisplay<impl DrawnPlay + ?Sized>,
        screen_actions: &[Action],
        shortcut: Action,
        shell: &Shell,
    ) -> Self {
        let theme = Theme::new(&shell.settings, shell.capabilities);
        let GameHelp { mut actions, legend, slots, rules } = display.session.game.help(&theme);
        actions.extend(screen_actions);
        actions.extend([Action::Legend, Action::Log]);
        actions.extend(ACTIONS_EVERYWHERE);
        actions.sort_by_key(|action| action.index());
        let keys: Vec<KeyHint> = actions.into_iter().map(|action| with_help(action, Scope::Play)).collect();

        let log_name = if slots.is_some() { "Slots and log" } else { "Log" };
        let mut help = Self::new(vec![
            keys_page(&keys, shell),
            Page { name: "Legend", shortcut: Some(Action::Legend), panels: legend },
            Page {
                name: log_name,
                shortcut: Some(Action::Log),
                panels: slots.into_iter().chain([log_panel(&display.log)]).collect(),
            },
            Page { name: "Rules", shortcut: None, panels: vec![level_panel(&display.visit().entry), rules] },
        ]);
        help.page = help.page_of(shortcut).unwrap_or(0);
        help
    }

    fn new(pages: Vec<Page>) -> Self {
        Self {
            pages,
            page: 0,
            scroll: 0,
            max_scroll: Cell::new(usize::MAX),
            page_height: Cell::new(ROWS_PER_PAGE),
        }
    }

    fn page_of(&self, shortcut: Action) -> Option<usize> {
        self.pages.iter().position(|page| page.shortcut == Some(shortcut))
    }

    /// Opens a page. An index past the last wraps around.
    fn turn_to(&mut self, page: usize) {
        self.page = page % self.pages.len();
        self.scroll = 0;
    }

    /// Returns the text of the open page, wrapped to `width`.
    fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        for panel in self.pages[self.page].panels.iter().filter(|panel| !panel.entries.is_empty()) {
            if lines.last().is_some_and(|line| line.width() > 0) {
                lines.push(Line::default());
            }
            if !panel.title.is_empty() {
                lines.push(Line::styled(panel.title.clone(), theme.accent));
            }
            lines.extend(panel.page_lines(width));
        }
        lines.pop_if(|line| line.width() == 0);
        lines
    }

    fn draw_tabs(&self, painter: &mut Painter, row: Rect) {
        let mut rest = row;
        for (index, page) in self.pages.iter().enumerate() {
            let is_open = index == self.page;
            let label = if is_open { format!("[{}]", page.name) } else { format!(" {} ", page.name) };
            let tab = columns(rest, 0, label.width() as u16);
            painter.draw_line(
                tab,
                Span::styled(label, if is_open { painter.theme.selected } else { painter.theme.quiet }),
            );
            painter.add_click_target(tab, ClickTarget::Tab(index));
            rest = columns(rest, tab.width, u16::MAX);
        }
    }

    fn scroll_by(&mut self, input: &ScreenInput) {
        let line_delta = if input.key() == Some(Key::Char(' ')) {
            self.page_height.get()
        } else if input.is_page_key() {
            input.row_delta().signum() * self.page_height.get()
        } else {
            input.row_delta().saturating_mul(LINES_PER_SCROLL)
        };
        self.scroll = self.scroll.saturating_add_signed(line_delta).min(self.max_scroll.get());
    }
}

impl Screen for HelpScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = padded(centered(area, MAX_WIDTH, area.height));
        self.draw_tabs(painter, rows(area, 0, 1));
        let key_row = rows(area, area.height.saturating_sub(1), 1);
        painter.draw_key_hints(key_row, &[(Action::NextPane, "next page"), (Action::Back, "back")]);

        let body = rows(area, 2, area.height.saturating_sub(3));
        let lines = self.lines(body.width, painter.theme);
        let max_scroll = lines.len().saturating_sub(body.height.into());
        self.max_scroll.set(max_scroll);
        self.page_height.set(body.height as isize);

        if self.scroll < max_scroll {
            painter
                .draw_line(key_row, Line::from(Span::styled("more ↓", painter.theme.accent)).right_aligned());
        }
        painter.draw_lines(body, lines.into_iter().skip(self.scroll.min(max_scroll)));
    }

    fn handle_input(&mut self, input: ScreenInput, _: &mut Shell) -> Nav {
        let previous_page = self.page + self.pages.len() - 1;
        match (&input, input.action()) {
            (ScreenInput::Click(ClickTarget::Tab(page), Button::Left), _) => self.turn_to(*page),
            // Space turns the page, as it does in a pager, instead of closing the help as other keys for Use do.
            _ if input.key() == Some(Key::Char(' ')) => self.scroll_by(&input),
            _ if input.is_back() => return Nav::Back,
            _ if input.key() == Some(Key::ShiftTab) => self.turn_to(previous_page),
            (_, Some(Action::Use | Action::Help)) => return Nav::Back,
            (_, Some(Action::Go(Dir::Left))) => self.turn_to(previous_page),
            (_, Some(Action::Go(Dir::Right) | Action::NextPane)) => self.turn_to(self.page + 1),
            (_, Some(action)) if let Some(page) = self.page_of(action) => {
                if page == self.page {
                    return Nav::Back;
                }
                self.turn_to(page);
            }
            _ => self.scroll_by(&input),
        }
        Nav::Stay
    }
}

fn with_help(action: Action, scope: Scope) -> KeyHint {
    (action, ACTIONS[action.index()].help_in(scope))
}

/// Returns the page that lists `keys`, without those that this player is not allowed.
fn keys_page(keys: &[KeyHint], shell: &Shell) -> Page {
    let accent = Theme::new(&shell.settings, shell.capabilities).accent;
    let entry = |(action, words): &KeyHint| {
        let labels = format!("{:<KEY_LABELS_WIDTH$}", shell.settings.keys.labels(*action));
        PanelEntry::new(Span::styled(labels, accent), *words)
    };
    let entries = keys.iter().filter(|(action, _)| shell.policy().allows(*action)).map(entry).collect();
    Page { name: "Keys", shortcut: Some(Action::Help), panels: vec![Panel::in_columns(entries)] }
}

/// Returns a panel with the level's note and its author.
fn level_panel(entry: &LevelEntry) -> Panel {
    let about = entry.level.about();
    let mut paragraphs = Vec::new();
    if !about.note.is_empty() {
        paragraphs.push(about.note.clone());
    }
    if !about.author.is_empty() {
        paragraphs.push(format!("By {}.", about.author));
    }
    Panel::from_paragraphs(&entry.name(), &paragraphs)
}

/// Returns a panel with the latest lines of the log, in full.
fn log_panel(log: &Log) -> Panel {
    let recent: Vec<&str> = log.lines().rev().take(MAX_LOG_LINES).map(|line| line.text.as_str()).collect();
    Panel::from_paragraphs("Log, newest first", &recent)
}
