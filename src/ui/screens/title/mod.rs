//! The title screen: the banner, a tagline and a menu.
//!
//! A submenu is another [`TitleScreen`], opened in front of the main one. `menus.rs` lists the rows of each menu.

mod menus;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::library::LibraryScreen;
use super::picker::PickerScreen;
use super::questions::draw_yes_or_no;
use super::settings::SettingsScreen;
use super::waiting::WaitingScreen;
use super::{Destination, Nav, Screen, ScreenInput, go_to_world_map, handle_menu_input, level_destination};
use crate::editor::EditSubject;
use crate::error::Result;
use crate::format;
use crate::games::Game;
use crate::games::difficulty::Difficulty;
use crate::games::grid::Dir;
use crate::play::daily;
use crate::play::endless::Endless;
use crate::play::resume::{level_to_follow, open_to_continue};
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::store::{PROGRESS_FILE, Store, built_in, lookup};
use crate::ui::art::{Hue, Scenery};
use crate::ui::banner;
use crate::ui::page_request::PageRequest;
use crate::ui::paint::{KeyHint, Painter, centered, columns, rows};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use menus::{Item, Menu, Row};

const MIN_MENU_HEIGHT: usize = 8;
const MAX_MENU_HEIGHT: usize = 12;
const MIN_MENU_WIDTH: u16 = 20;
const MAX_MENU_WIDTH_BESIDE_BANNER: u16 = 38;
/// The columns that a row of the menu needs besides its label, including the mark on the selected row.
const ROW_PADDING: u16 = 3;
/// With fewer rows than this to spare above the menu, the banner goes beside the menu instead.
const MIN_ROWS_ABOVE_MENU: u16 = 12;
/// The tagline, and the blank row between it and the banner.
const TAGLINE_ROWS: u16 = 2;

/// The title screen, showing either the main menu or a submenu.
pub struct TitleScreen {
    menu: Menu,
    rows: Vec<Row>,
    /// The index of the selected row.
    selected: usize,
    /// Whether files may have changed since the rows were listed.
    is_stale: bool,
    /// Whether the player is being asked to confirm discarding the selected endless puzzle for a new one.
    is_asking_to_discard: bool,
}

impl TitleScreen {
    /// Returns the title screen with its main menu.
    pub fn new(shell: &Shell) -> Self {
        Self::with_menu(Menu::Main, shell)
    }

    fn with_menu(menu: Menu, shell: &Shell) -> Self {
        Self { menu, rows: menu.rows(shell), selected: 0, is_stale: false, is_asking_to_discard: false }
    }

    fn selected_item(&self) -> &Item {
        &self.rows[self.selected].item
    }

    fn open_selected_item(&self, shell: &mut Shell) -> Nav {
        match self.selected_item().clone() {
            Item::Join(bookmark) => open_level(lookup::from_bookmark(&bookmark), shell),
            Item::Continue(bookmark) => open_level(open_to_continue(&shell.context.store, &bookmark), shell),
            Item::FirstRoom => match built_in::campaign(Game::Salo).entries().next() {
                Some(first) => open_level(Ok(first.clone()), shell),
                None => Nav::Stay,
            },
            Item::Map => go_to_world_map(),
            Item::Levels(game) => Nav::open(PickerScreen::new(game, shell)),
            Item::Pack(folder) => Nav::open(PickerScreen::at_pack(&folder, shell)),
            Item::Library => Nav::open(LibraryScreen::new(None, shell)),
            Item::Submenu(menu) => Nav::open(Self::with_menu(menu, shell)),
            Item::Daily(game) => open_daily_puzzle(game, shell),
            Item::NewEndless(game, difficulty) => start_endless_run(game, difficulty, shell),
            Item::BegunEndless(entry, _) => open_level(Ok(*entry), shell),
            Item::NewLevel(game) => Destination::Editor(EditSubject::Blank(game)).open_on_top(shell),
            Item::Settings => Nav::open(SettingsScreen::new(shell)),
            Item::ChooseFile => ask_page(PageRequest::ChooseFile, shell),
            Item::DownloadProgress => ask_page(download_progress(&shell.context.store), shell),
            Item::Close => Nav::Back,
        }
    }

    /// Discards the selected endless puzzle, and starts a new run of the same game and difficulty.
    fn discard_endless_puzzle(&self, shell: &Shell) -> Nav {
        let Item::BegunEndless(entry, difficulty) = self.selected_item() else { return Nav::Stay };
        let store = &shell.context.store;
        store.parked.discard_all(store.own_room_copy(format::fingerprint(&entry.level)));
        start_endless_run(entry.level.game(), *difficulty, shell)
    }

    /// Rebuilds the rows. The Join and Continue rows can appear or disappear above the selection, so the same item is
    /// selected again by value. A selection on the first row stays on the first row.
    fn reload_rows(&mut self, shell: &Shell) {
        let new_rows = self.menu.rows(shell);
        if self.selected > 0
            && let Some(index) = new_rows.iter().position(|row| row.item == *self.selected_item())
        {
            self.selected = index;
        }
        self.selected = self.selected.min(new_rows.len() - 1);
        self.rows = new_rows;
        self.is_stale = false;
    }

    fn key_hints(&self, shell: &Shell) -> Vec<KeyHint> {
        let mut hints = vec![(Action::Go(Dir::Up), "move"), (Action::Use, "choose")];
        if matches!(self.selected_item(), Item::BegunEndless(..)) {
            hints.push((Action::StartOver, "new puzzle"));
        }
        hints.push((Action::Help, "help"));
        if level_to_follow(&shell.neighbors, None).is_some() {
            hints.push((Action::Follow, "follow"));
        }
        if self.menu != Menu::Main {
            hints.push((Action::Back, "back"));
        } else if shell.policy().allows(Action::Quit) {
            hints.push((Action::Quit, "quit"));
        }
        hints
    }

    fn tagline(&self, theme: &Theme, shell: &Shell) -> Line<'static> {
        match self.menu {
            Menu::Main if *self.selected_item() == Item::Levels(Game::Windup) => {
                Line::raw("Be the wind, and wind up clockwork toys")
            }
            Menu::Main => main_tagline(theme),
            Menu::Packs => Line::raw("Your levels, and your friends'"),
            Menu::Daily => Line::raw(format!("Today's puzzles: {}", shell.context.clock.today())),
            Menu::Endless => Line::raw("New puzzles, for as long as you like"),
            Menu::Editor => Line::raw("Draw a level of your own"),
            Menu::Files => Line::raw("This browser keeps your game"),
        }
    }

    /// Splits `area` in two. Returns the area for the banner with its tagline, and the area for the menu.
    fn split_area(&self, area: Rect, theme: &Theme) -> (Rect, Rect) {
        let menu_height = self.rows.len().clamp(MIN_MENU_HEIGHT, MAX_MENU_HEIGHT) as u16;
        if area.height < MIN_ROWS_ABOVE_MENU + menu_height {
            let left = columns(area, 0, area.width / 2);
            let right = columns(area, left.width, u16::MAX);
            let header_height = banner::height(rows(left, 1, u16::MAX), theme) + TAGLINE_ROWS;
            return (
                centered(left, left.width, header_height),
                centered(right, MAX_MENU_WIDTH_BESIDE_BANNER, menu_height),
            );
        }

        // One blank row separates the tagline from the menu.
        let space_for_banner = rows(area, TAGLINE_ROWS + 1 + menu_height, u16::MAX);
        let header_height = banner::height(space_for_banner, theme) + TAGLINE_ROWS;
        let both = centered(area, area.width, header_height + 1 + menu_height);
        (rows(both, 0, header_height), rows(both, header_height + 1, menu_height))
    }

    fn draw_menu(&self, painter: &mut Painter, area: Rect) {
        let widest_row =
            self.rows.iter().map(|row| row.label.width() as u16 + ROW_PADDING).max().unwrap_or(0);
        let area = centered(area, widest_row.max(MIN_MENU_WIDTH), area.height);
        painter.draw_list(area, self.rows.len(), self.selected, |index| {
            Line::raw(self.rows[index].label.clone())
        });
    }
}

impl Screen for TitleScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let theme = painter.theme;
        let body = painter.draw_footer(area, &self.key_hints(shell));
        let (header, menu_area) = self.split_area(body, theme);

        banner::draw(painter, rows(header, 0, header.height.saturating_sub(TAGLINE_ROWS)));
        painter.draw_line(
            rows(header, header.height.saturating_sub(1), 1),
            self.tagline(theme, shell).centered(),
        );
        self.draw_menu(painter, menu_area);

        if self.is_asking_to_discard {
            draw_yes_or_no(
                painter,
                area,
                "A new puzzle?",
                "The one that you have begun cannot be had again.",
            );
        }
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        if self.is_asking_to_discard {
            self.is_asking_to_discard = false;
            return if input.is_yes(shell) { self.discard_endless_puzzle(shell) } else { Nav::Stay };
        }

        let is_picked = input.apply_to_list(&mut self.selected, self.rows.len());
        if is_picked {
            self.open_selected_item(shell)
        } else if input.action() == Some(Action::StartOver) {
            self.is_asking_to_discard = matches!(self.selected_item(), Item::BegunEndless(..));
            Nav::Stay
        } else if self.menu == Menu::Main && input.is_back() {
            // Back only selects Quit here, so that an accidental extra Esc does not end the game.
            self.selected = self.rows.iter().position(|row| row.item == Item::Close).unwrap_or(self.selected);
            Nav::Stay
        } else {
            handle_menu_input(&input, shell)
        }
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        // Do not reload while the question is open, or a yes could discard a different puzzle.
        if self.is_stale && !self.is_asking_to_discard {
            self.reload_rows(shell);
        }
        Nav::Stay
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        shell.left_room = None;
        self.is_stale = true;
    }

    fn refresh(&mut self, _: &mut Shell) {
        self.is_stale = true;
    }
}

/// Returns the main menu's tagline, with its two colors painted if the theme allows.
fn main_tagline(theme: &Theme) -> Line<'static> {
    let Some(palette) = theme.palette(Scenery::default()) else {
        return Line::raw("Salo: [red] is saved, (blue) is not");
    };
    let colored = |word, hue: Hue| Span::styled(word, palette.text_style(palette.night, hue.main).bold());
    Line::from(vec![
        colored("[red]", palette.red),
        Span::raw(" is saved, "),
        colored("(blue)", palette.blue),
        Span::raw(" is not"),
    ])
}

/// Opens a level that has been looked up, or shows why the lookup failed.
fn open_level(entry: Result<LevelEntry>, shell: &mut Shell) -> Nav {
    level_destination(entry, shell).map_or(Nav::Stay, |destination| destination.open_on_top(shell))
}

fn open_daily_puzzle(game: Game, shell: &mut Shell) -> Nav {
    if let Some(notice) = daily::time_zone_notice(shell.context.clock) {
        shell.context.store.notices.push(notice);
    }
    open_level(daily::puzzle(game, shell.context.clock.today()), shell)
}

fn start_endless_run(game: Game, difficulty: Difficulty, shell: &Shell) -> Nav {
    Nav::open(WaitingScreen::new(Endless::new(game, difficulty, &shell.context.jobs)))
}

fn ask_page(request: PageRequest, shell: &mut Shell) -> Nav {
    shell.page_request = Some(request);
    Nav::Stay
}

fn download_progress(store: &Store) -> PageRequest {
    let text = format::progress::write(&store.progress.read_and_repair());
    PageRequest::Download { name: PROGRESS_FILE.to_owned(), text }
}
