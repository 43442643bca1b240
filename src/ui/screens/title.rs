//! The title screen, and the small menus that it leads to.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::editor::EditorScreen;
use super::picker::Picker;
use super::settings::SettingsScreen;
use super::waiting::Waiting;
use super::{Input, Nav, Screen, enter, menu_input};
use crate::games::Game;
use crate::games::bookmark::Bookmark;
use crate::games::grades::Difficulty;
use crate::games::grid::Dir;
use crate::play::endless::Endless;
use crate::play::{daily, room_to_follow};
use crate::settings::action::Action;
use crate::store::built_in;
use crate::store::lookup;
use crate::store::random_id;
use crate::text::{count, tame};
use crate::ui::paint::{Painter, centered, columns, rows};
use crate::ui::shell::Shell;

/// The red half and the blue half.
const LOGO: [(&str, &str); 5] = [
    (r" ,---.   ,---.  ", r"|       ,---. "),
    (r"(       |     | ", r"|      |     |"),
    (r" `---.  |-----| ", r"|      |     |"),
    (r"      ) |     | ", r"|      |     |"),
    (r" `---'  '     ' ", r"`-----  `---' "),
];

#[derive(Clone)]
enum Item {
    Room(Bookmark),
    Begin,
    Levels(Game),
    Menu(Menu),
    Daily(Game),
    Endless(Game, Difficulty),
    Edit(Game),
    Settings,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Menu {
    Main,
    Daily,
    Endless,
    Editor,
}

pub struct Title {
    menu: Menu,
    items: Vec<(String, Item)>,
    chosen: usize,
}

impl Title {
    pub fn new(shell: &Shell) -> Self {
        Self::of(Menu::Main, shell)
    }

    fn of(menu: Menu, shell: &Shell) -> Self {
        let store = &shell.context.store;
        let mut items = Vec::new();
        let mut add = |label: &str, item| items.push((label.to_owned(), item));
        match menu {
            Menu::Main => {
                match (room_to_follow(&shell.neighbors, None), store.last_room()) {
                    (Some(room), _) => {
                        add(&format!("Join {}", tame(&room.title, 40)), Item::Room(room.clone()))
                    }
                    (None, Some(room)) => {
                        add(&format!("Continue {}", tame(&room.title, 40)), Item::Room(room))
                    }
                    (None, None) => add("Play", Item::Begin),
                }
                add("Salo rooms", Item::Levels(Game::Salo));
                add("Windup Wizards", Item::Levels(Game::Windup));
                add("Daily puzzle", Item::Menu(Menu::Daily));
                add("Endless", Item::Menu(Menu::Endless));
                add("Editor", Item::Menu(Menu::Editor));
                add("Settings", Item::Settings);
            }
            Menu::Daily => {
                let (progress, today) = (store.progress(), daily::today());
                for game in Game::ALL {
                    add(
                        &format!("{} · streak {}", game.title(), count(progress.streak(game, today), "day")),
                        Item::Daily(game),
                    );
                }
            }
            Menu::Endless => {
                for (game, difficulty) in
                    Game::ALL.into_iter().flat_map(|game| Difficulty::ALL.map(|d| (game, d)))
                {
                    add(
                        &format!("{} · {}", game.title(), difficulty.name()),
                        Item::Endless(game, difficulty),
                    );
                }
            }
            Menu::Editor => Game::ALL
                .into_iter()
                .for_each(|game| add(&format!("New {} level", game.title()), Item::Edit(game))),
        }
        add(if menu == Menu::Main { "Quit" } else { "Back" }, Item::Leave);
        Self { menu, items, chosen: 0 }
    }

    fn pick(&self, shell: &mut Shell) -> Nav {
        match self.items[self.chosen].1.clone() {
            Item::Room(room) => enter(lookup::from_bookmark(&room), shell)
                .map_or(Nav::Stay, |level| Nav::Open(level.open(shell))),
            Item::Begin => {
                let first = built_in::campaign(Game::Salo).entries().next().cloned();
                first
                    .and_then(|entry| enter(Ok(entry), shell))
                    .map_or(Nav::Stay, |level| Nav::Open(level.open(shell)))
            }
            Item::Levels(game) => Nav::open(Picker::new(game, shell)),
            Item::Menu(menu) => Nav::open(Self::of(menu, shell)),
            Item::Daily(game) => Nav::open(Waiting::daily(game, daily::today(), shell)),
            Item::Endless(game, difficulty) => {
                Nav::open(Waiting::endless(Endless::new(game, difficulty, random_id(), &shell.context.wake)))
            }
            Item::Edit(game) => EditorScreen::new(None, game, shell).map(Nav::open).unwrap_or_else(|error| {
                shell.notices.push(error.to_string());
                Nav::Stay
            }),
            Item::Settings => Nav::open(SettingsScreen::default()),
            Item::Leave => Nav::Back,
        }
    }
}

impl Screen for Title {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let theme = painter.theme;
        let mut keys = vec![(Action::Go(Dir::Up), "move"), (Action::Use, "choose"), (Action::Help, "help")];
        keys.extend(room_to_follow(&shell.neighbors, None).map(|_| (Action::Follow, "follow")));
        keys.push(if self.menu == Menu::Main { (Action::Quit, "quit") } else { (Action::Back, "back") });
        let area = painter.footer(area, &keys);

        let halves = |(red, blue)| {
            Line::from(vec![Span::styled(red, theme.red.bold()), Span::styled(blue, theme.blue.bold())])
        };
        let mut banner: Vec<Line> = LOGO.into_iter().map(halves).collect();
        banner.push(Line::default());
        banner.push(match self.menu {
            Menu::Main => halves(("Salo: [red] is saved, ", "(blue) is not")),
            Menu::Daily => Line::raw("Today's puzzle, the same for all"),
            Menu::Endless => Line::raw("New puzzles, for as long as you like"),
            Menu::Editor => Line::raw("Draw a level of your own"),
        });
        let (top, list) = if area.height < 17 {
            (
                centered(columns(area, 0, area.width / 2), 38, 7),
                centered(columns(area, area.width / 2, u16::MAX), 38, 8),
            )
        } else {
            let both = centered(area, 38, 17);
            (rows(both, 0, 7), rows(both, 9, 8))
        };
        painter.lines(top, banner.into_iter().map(Line::centered));
        let width = self.items.iter().map(|(label, _)| label.width() as u16 + 3).max().unwrap_or(0);
        painter.list(centered(list, width.max(20), list.height), self.items.len(), self.chosen, |row| {
            Line::raw(self.items[row].0.clone())
        });
    }

    fn input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        if input.choose(&mut self.chosen, self.items.len()) {
            self.pick(shell)
        } else if self.menu == Menu::Main && input.action() == Some(Action::Back) {
            // One Esc too many must not end the game.
            self.chosen = self.items.len() - 1;
            Nav::Stay
        } else {
            menu_input(&input, shell)
        }
    }

    fn advance(&mut self, _: std::time::Instant, shell: &mut Shell) -> Nav {
        *self = Self { chosen: self.chosen, ..Self::of(self.menu, shell) };
        Nav::Stay
    }
}
