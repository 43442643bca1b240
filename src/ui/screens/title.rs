//! The title screen, and the small menus that it leads to.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::library::LibraryScreen;
use super::picker::Picker;
use super::questions::ask_yes_or_no;
use super::settings::SettingsScreen;
use super::waiting::Waiting;
use super::{Destination, Input, Nav, Screen, destination_for, menu_input, to_the_map};
use crate::editor::Subject;
use crate::error::Result;
use crate::format;
use crate::games::Game;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::difficulty::Difficulty;
use crate::games::grid::Dir;
use crate::play::daily;
use crate::play::endless::Endless;
use crate::play::resume::{begun_endless, open_to_continue, room_to_continue, room_to_follow};
use crate::settings::action::Action;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::lookup;
use crate::text::sanitize;
use crate::ui::art::{Hue, Scenery};
use crate::ui::banner;
use crate::ui::paint::{Painter, centered, columns, rows};
use crate::ui::shell::Shell;

/// More than so many have a menu of their own.
const MOST_PACKS_ON_THE_TITLE: usize = 3;

#[derive(Clone, PartialEq)]
enum Item {
    Join(Bookmark),
    Continue(Bookmark),
    Begin,
    Map,
    Levels(Game),
    Pack(PathBuf),
    Library,
    Menu(Menu),
    Daily(Game),
    Endless(Game, Difficulty),
    BegunEndless(Box<Entry>, Difficulty),
    Edit(Game),
    Settings,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Menu {
    Main,
    Packs,
    Daily,
    Endless,
    Editor,
}

pub struct Title {
    menu: Menu,
    items: Vec<(String, Item)>,
    chosen: usize,
    /// Files may have changed since the items were listed.
    is_stale: bool,
    /// Whether to drop the chosen endless puzzle, which has been begun.
    is_asking_to_drop: bool,
}

impl Title {
    pub fn new(shell: &Shell) -> Self {
        Self::of(Menu::Main, shell)
    }

    fn of(menu: Menu, shell: &Shell) -> Self {
        let store = &shell.context.store;
        let mut items = Vec::new();
        let mut add = |label: &str, item| items.push((label.to_owned(), item));
        let packs = || {
            let filled = store.library.filled_pack_names().into_iter();
            Vec::from_iter(filled.map(|pack| (sanitize(&pack.name, 30), Item::Pack(pack.folder))))
        };
        match menu {
            Menu::Packs => packs().into_iter().for_each(|(name, item)| add(&name, item)),
            Menu::Main => {
                let to_join = room_to_follow(&shell.neighbors, None);
                let to_continue = room_to_continue(store, to_join);
                let name_of = |room| sanitize(&lookup::name_of(room), 40);
                if let Some(room) = to_join {
                    add(&format!("Join {}", name_of(room)), Item::Join(room.clone()));
                }
                if let Some(room) = &to_continue {
                    add(&format!("Continue {}", name_of(room)), Item::Continue(room.clone()));
                }
                if to_join.is_none() && to_continue.is_none() {
                    add("Play", Item::Begin);
                }
                add("Salo rooms", Item::Map);
                add("Windup Wizards", Item::Levels(Game::Windup));
                match packs() {
                    packs if packs.len() > MOST_PACKS_ON_THE_TITLE => {
                        add(&format!("My packs ({})", packs.len()), Item::Menu(Menu::Packs))
                    }
                    packs => packs.into_iter().for_each(|(name, item)| add(&name, item)),
                }
                add("Daily puzzle", Item::Menu(Menu::Daily));
                if shell.policy().may_open_any_level {
                    add("Endless", Item::Menu(Menu::Endless));
                }
                if shell.policy().may_manage_levels {
                    add("Editor", Item::Menu(Menu::Editor));
                }
                add("Settings", Item::Settings);
            }
            Menu::Daily => {
                let progress = store.progress.read();
                let today = shell.context.clock.today();
                for game in Game::ALL {
                    let standing = if progress.dailies.contains(&(game, today)) { "won" } else { "not won" };
                    let streak = match progress.streak(game, today) {
                        0 => String::new(),
                        days => format!(" · streak {days}"),
                    };
                    add(&format!("{} · {standing}{streak}", game.title()), Item::Daily(game));
                }
            }
            Menu::Endless => {
                let begun = begun_endless(store);
                for (game, difficulty) in
                    Game::ALL.into_iter().flat_map(|game| Difficulty::ALL.map(|d| (game, d)))
                {
                    let label = format!("{} · {}", game.title(), difficulty.name());
                    let is_of_run = |entry: &&Entry| {
                        entry.level.game() == game
                            && matches!(entry.series(), Some(Series::Endless { difficulty: its, .. }) if its == difficulty)
                    };
                    match begun.iter().find(is_of_run) {
                        Some(entry) => add(
                            &format!("{label} · begun"),
                            Item::BegunEndless(Box::new(entry.clone()), difficulty),
                        ),
                        None => add(&label, Item::Endless(game, difficulty)),
                    }
                }
            }
            Menu::Editor => {
                Game::ALL
                    .into_iter()
                    .for_each(|game| add(&format!("New {} level", game.title()), Item::Edit(game)));
                add("My levels and packs", Item::Library);
            }
        }
        add(if menu == Menu::Main { "Quit" } else { "Back" }, Item::Leave);
        Self { menu, items, chosen: 0, is_stale: false, is_asking_to_drop: false }
    }

    fn drop_endless_puzzle(&self, shell: &Shell) -> Nav {
        let Item::BegunEndless(entry, difficulty) = &self.items[self.chosen].1 else { return Nav::Stay };
        let store = &shell.context.store;
        store.parked.discard_all(store.own_room(format::fingerprint(&entry.level)));
        new_endless(entry.level.game(), *difficulty, shell)
    }

    fn pick(&self, shell: &mut Shell) -> Nav {
        match self.items[self.chosen].1.clone() {
            Item::Join(room) => play(lookup::from_bookmark(&room), shell),
            Item::Continue(room) => play(open_to_continue(&shell.context.store, &room), shell),
            Item::BegunEndless(entry, _) => play(Ok(*entry), shell),
            Item::Begin => built_in::campaign(Game::Salo)
                .entries()
                .next()
                .map_or(Nav::Stay, |first| play(Ok(first.clone()), shell)),
            Item::Map => to_the_map(),
            Item::Levels(game) => Nav::open(Picker::new(game, shell)),
            Item::Menu(menu) => Nav::open(Self::of(menu, shell)),
            Item::Daily(game) => {
                daily::time_zone_notice(shell.context.clock)
                    .into_iter()
                    .for_each(|doubt| shell.context.store.notices.push(doubt));
                play(daily::puzzle(game, shell.context.clock.today()), shell)
            }
            Item::Endless(game, difficulty) => new_endless(game, difficulty, shell),
            Item::Pack(folder) => Nav::open(Picker::of_pack(&folder, shell)),
            Item::Library => Nav::open(LibraryScreen::new(None, shell)),
            Item::Edit(game) => Destination::Editor(Subject::Blank(game)).open_on_top(shell),
            Item::Settings => Nav::open(SettingsScreen::new(shell)),
            Item::Leave => Nav::Back,
        }
    }
}

fn play(entry: Result<Entry>, shell: &mut Shell) -> Nav {
    destination_for(entry, shell).map_or(Nav::Stay, |level| level.open_on_top(shell))
}

fn new_endless(game: Game, difficulty: Difficulty, shell: &Shell) -> Nav {
    Nav::open(Waiting::new(Endless::new(game, difficulty, &shell.context.jobs)))
}

impl Screen for Title {
    fn draw(&self, painter: &mut Painter, whole: Rect, shell: &Shell) {
        let theme = painter.theme;
        let mut keys = vec![(Action::Go(Dir::Up), "move"), (Action::Use, "choose"), (Action::Help, "help")];
        if let Item::BegunEndless(..) = self.items[self.chosen].1 {
            keys.insert(2, (Action::StartOver, "new puzzle"));
        }
        keys.extend(room_to_follow(&shell.neighbors, None).map(|_| (Action::Follow, "follow")));
        keys.push(if self.menu == Menu::Main { (Action::Quit, "quit") } else { (Action::Back, "back") });
        let area = painter.draw_footer(whole, &keys);

        let tagline = match (self.menu, theme.palette(Scenery::default())) {
            (Menu::Main, Some(palette)) => {
                let word =
                    |word, hue: Hue| Span::styled(word, palette.text_style(palette.night, hue.main).bold());
                let (red, blue) = (word("[red]", palette.red), word("(blue)", palette.blue));
                Line::from(vec![red, Span::raw(" is saved, "), blue, Span::raw(" is not")])
            }
            (Menu::Main, None) => Line::raw("Salo: [red] is saved, (blue) is not"),
            (Menu::Packs, _) => Line::raw("Your levels, and your friends'"),
            (Menu::Daily, _) => Line::raw(format!("Today's puzzles: {}", shell.context.clock.today())),
            (Menu::Endless, _) => Line::raw("New puzzles, for as long as you like"),
            (Menu::Editor, _) => Line::raw("Draw a level of your own"),
        };
        let list_rows = self.items.len().clamp(8, 12) as u16;
        let (top, list) = if area.height < 12 + list_rows {
            let left = columns(area, 0, area.width / 2);
            let height = banner::height(rows(left, 1, u16::MAX), theme) + 2;
            (centered(left, left.width, height), centered(columns(area, left.width, u16::MAX), 38, list_rows))
        } else {
            let height = banner::height(rows(area, list_rows + 3, u16::MAX), theme) + 2;
            let both = centered(area, area.width, height + 1 + list_rows);
            (rows(both, 0, height), rows(both, height + 1, list_rows))
        };
        banner::draw(painter, rows(top, 0, top.height.saturating_sub(2)));
        painter.draw_line(rows(top, top.height.saturating_sub(1), 1), tagline.centered());
        let width = self.items.iter().map(|(label, _)| label.width() as u16 + 3).max().unwrap_or(0);
        painter.draw_list(centered(list, width.max(20), list.height), self.items.len(), self.chosen, |row| {
            Line::raw(self.items[row].0.clone())
        });
        if self.is_asking_to_drop {
            ask_yes_or_no(
                painter,
                whole,
                "A new puzzle?",
                "The one that you have begun cannot be had again.",
            );
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        if std::mem::take(&mut self.is_asking_to_drop) {
            if input.confirms(shell) { self.drop_endless_puzzle(shell) } else { Nav::Stay }
        } else if input.choose(&mut self.chosen, self.items.len()) {
            self.pick(shell)
        } else if input.action() == Some(Action::StartOver) {
            self.is_asking_to_drop = matches!(self.items[self.chosen].1, Item::BegunEndless(..));
            Nav::Stay
        } else if self.menu == Menu::Main && input.goes_back() {
            // One Esc too many must not end the game.
            self.chosen = self.items.len() - 1;
            Nav::Stay
        } else {
            menu_input(&input, shell)
        }
    }

    fn refresh(&mut self, _: &mut Shell) {
        self.is_stale = true;
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        shell.left_room = None;
        self.is_stale = true;
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        if self.is_stale && !self.is_asking_to_drop {
            let now = Self::of(self.menu, shell);
            // Rows come and go at the top. The first row stays chosen, and any other choice keeps its item.
            let same = now
                .items
                .iter()
                .position(|(_, item)| *item == self.items[self.chosen].1)
                .filter(|_| self.chosen > 0);
            *self = Self { chosen: same.unwrap_or(self.chosen).min(now.items.len() - 1), ..now };
        }
        Nav::Stay
    }
}
