//! The rows of each menu on the title screen. They depend on the player's files, and on other processes.

use std::path::PathBuf;

use crate::games::Game;
use crate::games::bookmark::{Bookmark, Series};
use crate::games::difficulty::Difficulty;
use crate::play::resume::{level_to_continue, level_to_follow, unfinished_endless_puzzles};
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::store::{Store, lookup};
use crate::text::sanitize;
use crate::ui::shell::Shell;

/// If the player has more packs than this, they get a menu of their own.
const MAX_PACKS_IN_MAIN_MENU: usize = 3;
const MAX_PACK_NAME_CHARS: usize = 30;
const MAX_LEVEL_NAME_CHARS: usize = 40;

/// The main menu, or one of the submenus that it leads to.
#[derive(Clone, Copy, PartialEq)]
pub enum Menu {
    Main,
    Packs,
    Daily,
    Endless,
    Editor,
    /// The page's stand-in for the data directory.
    Files,
}

/// One row of a menu.
pub struct Row {
    pub label: String,
    pub item: Item,
}

/// What picking a row does.
#[derive(Clone, PartialEq)]
pub enum Item {
    /// Goes to the level that another process is in.
    Join(Bookmark),
    /// Goes back to a level that the player has left.
    Continue(Bookmark),
    FirstRoom,
    Map,
    /// Lists a game's built-in levels.
    Levels(Game),
    /// Lists the levels of the pack in this folder.
    Pack(PathBuf),
    Library,
    Submenu(Menu),
    Daily(Game),
    NewEndless(Game, Difficulty),
    /// Goes back to an endless puzzle that has been begun and not won.
    BegunEndless(Box<LevelEntry>, Difficulty),
    /// Opens the editor on a blank level.
    NewLevel(Game),
    Settings,
    ChooseFile,
    DownloadProgress,
    /// Closes the menu. Closing the main menu ends the game.
    Close,
}

impl Menu {
    /// Returns the menu's rows. There is always at least one.
    pub fn rows(self, shell: &Shell) -> Vec<Row> {
        let mut rows = match self {
            Self::Main => main_rows(shell),
            Self::Packs => pack_rows(&shell.context.store),
            Self::Daily => daily_rows(shell),
            Self::Endless => endless_rows(&shell.context.store),
            Self::Editor => editor_rows(),
            Self::Files => file_rows(),
        };
        if self != Self::Main {
            rows.push(Row::new("Back", Item::Close));
        } else if shell.policy().allows(Action::Quit) {
            rows.push(Row::new("Quit", Item::Close));
        }
        rows
    }
}

impl Row {
    fn new(label: impl Into<String>, item: Item) -> Self {
        Self { label: label.into(), item }
    }
}

fn main_rows(shell: &Shell) -> Vec<Row> {
    let mut rows = quick_start_rows(shell);
    rows.push(Row::new("Salo rooms", Item::Map));
    rows.push(Row::new("Windup Wizards, a second game", Item::Levels(Game::Windup)));

    let packs = pack_rows(&shell.context.store);
    if packs.len() > MAX_PACKS_IN_MAIN_MENU {
        rows.push(Row::new(format!("My packs ({})", packs.len()), Item::Submenu(Menu::Packs)));
    } else {
        rows.extend(packs);
    }

    rows.push(Row::new("Daily puzzle", Item::Submenu(Menu::Daily)));
    if shell.policy().may_open_any_level {
        rows.push(Row::new("Endless", Item::Submenu(Menu::Endless)));
    }
    if shell.policy().may_manage_levels {
        rows.push(Row::new("Editor", Item::Submenu(Menu::Editor)));
    }
    rows.push(Row::new("Settings", Item::Settings));
    if shell.policy().is_on_page() {
        rows.push(Row::new("Files", Item::Submenu(Menu::Files)));
    }
    rows
}

/// Returns the first rows of the main menu, which go straight into a level: Join and Continue, or else Play.
fn quick_start_rows(shell: &Shell) -> Vec<Row> {
    let mut rows = Vec::new();
    let to_join = level_to_follow(&shell.neighbors, None);
    if let Some(bookmark) = to_join {
        rows.push(Row::new(format!("Join {}", level_name(bookmark)), Item::Join(bookmark.clone())));
    }
    if let Some(bookmark) = level_to_continue(&shell.context.store, to_join) {
        rows.push(Row::new(format!("Continue {}", level_name(&bookmark)), Item::Continue(bookmark)));
    }
    if rows.is_empty() {
        rows.push(Row::new("Play", Item::FirstRoom));
    }
    rows
}

fn level_name(bookmark: &Bookmark) -> String {
    sanitize(&lookup::bookmark_name(bookmark), MAX_LEVEL_NAME_CHARS)
}

fn pack_rows(store: &Store) -> Vec<Row> {
    let packs = store.library.non_empty_pack_names().into_iter();
    packs.map(|pack| Row::new(sanitize(&pack.name, MAX_PACK_NAME_CHARS), Item::Pack(pack.folder))).collect()
}

fn daily_rows(shell: &Shell) -> Vec<Row> {
    let progress = shell.context.store.progress.read_and_repair();
    let today = shell.context.clock.today();
    let mut rows = Vec::new();
    for game in Game::ALL {
        let status = if progress.dailies.contains(&(game, today)) { "won" } else { "not won" };
        let streak = match progress.streak(game, today) {
            0 => String::new(),
            days => format!(" · streak {days}"),
        };
        rows.push(Row::new(format!("{} · {status}{streak}", game.title()), Item::Daily(game)));
    }
    rows
}

fn endless_rows(store: &Store) -> Vec<Row> {
    let begun = unfinished_endless_puzzles(store);
    let mut rows = Vec::new();
    for game in Game::ALL {
        for difficulty in Difficulty::ALL {
            let label = format!("{} · {}", game.title(), difficulty.name());
            let puzzle = begun
                .iter()
                .find(|entry| entry.level.game() == game && endless_difficulty(entry) == Some(difficulty));
            rows.push(match puzzle {
                Some(entry) => Row::new(
                    format!("{label} · begun"),
                    Item::BegunEndless(Box::new(entry.clone()), difficulty),
                ),
                None => Row::new(label, Item::NewEndless(game, difficulty)),
            });
        }
    }
    rows
}

/// Returns the difficulty of an endless puzzle, or `None` for any other level.
fn endless_difficulty(entry: &LevelEntry) -> Option<Difficulty> {
    match entry.series() {
        Some(Series::Endless { difficulty, .. }) => Some(difficulty),
        _ => None,
    }
}

fn editor_rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for game in Game::ALL {
        rows.push(Row::new(format!("New {} level", game.title()), Item::NewLevel(game)));
    }
    rows.push(Row::new("My levels and packs", Item::Library));
    rows
}

fn file_rows() -> Vec<Row> {
    vec![
        Row::new("Open a level, a pack or progress", Item::ChooseFile),
        Row::new("Download your progress", Item::DownloadProgress),
    ]
}
