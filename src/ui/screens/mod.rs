//! The screens. They are painted from the back of the stack, and only the front one gets keys.

mod code_choice;
mod code_prompt;
mod editor;
mod ending;
mod help;
mod library;
mod lobby;
mod map;
mod pack_offer;
mod picker;
mod play;
mod preview;
mod questions;
mod settings;
mod share;
mod title;
mod victory;
mod waiting;
mod watch;

use std::path::PathBuf;
use std::time::Instant;

use ratatui::layout::Rect;

use super::Start;
use super::input::Button;
use super::paint::{ClickTarget, Painter};
use super::text_field::TextField;
use crate::editor::Subject;
use crate::error::Result;
use crate::games::Level;
use crate::games::grid::Dir;
use crate::play::endless::Endless;
use crate::play::guest;
use crate::play::journey::Place;
use crate::play::resume::room_to_follow;
use crate::play::session::Sequel;
use crate::play::visit::Visit;
use crate::settings::action::{Action, Scope};
use crate::settings::keys::Key;
use crate::store::entry::{Entry, Source};
use crate::store::lookup;
use crate::text::capitalize;
use crate::ui::shell::Shell;
use crate::words::log::Tone;
pub use code_prompt::pasted;
use play::PlayScreen;

/// The rows that Page Up and Page Down move in a list.
const PAGE: isize = 10;

pub enum Input {
    Press(Press),
    Click(ClickTarget, Button),
    Scroll(Dir),
    Paste(String),
}

#[derive(Clone, Copy)]
pub struct Press {
    pub key: Key,
    pub action: Option<Action>,
    pub typed: Option<char>,
}

impl Press {
    /// Whether this only finds the way through menus, as a player on a slow link may do several keys at a time.
    fn only_navigates(self) -> bool {
        matches!(self.action, Some(Action::Go(_))) || matches!(self.key, Key::Enter | Key::Tab)
    }
}

impl Input {
    pub fn action(&self) -> Option<Action> {
        if let Self::Press(press) = self { press.action } else { None }
    }

    fn confirms(&self, shell: &Shell) -> bool {
        matches!(self, Self::Press(press) if shell.settings.keys.keys(Action::Confirm).contains(&press.key))
    }

    fn key(&self) -> Option<Key> {
        if let Self::Press(press) = self { Some(press.key) } else { None }
    }

    /// A key that the settings give no meaning here has the one that it has in other programs.
    fn unbound_key(&self) -> Option<Key> {
        self.key().filter(|_| self.action().is_none())
    }

    /// How many rows this moves the choice in a list.
    fn rows(&self) -> isize {
        match (self, self.action(), self.unbound_key()) {
            (Self::Scroll(Dir::Up), ..) | (_, Some(Action::Go(Dir::Up)), _) | (.., Some(Key::Ctrl('p'))) => {
                -1
            }
            (Self::Scroll(Dir::Down), ..)
            | (_, Some(Action::Go(Dir::Down)), _)
            | (.., Some(Key::Ctrl('n'))) => 1,
            (.., Some(Key::PageUp)) => -PAGE,
            (.., Some(Key::PageDown)) => PAGE,
            (.., Some(Key::Home)) => -isize::MAX,
            (.., Some(Key::End)) => isize::MAX,
            _ => 0,
        }
    }

    /// Whether it closes a menu or a page. Q and Backspace have nothing else to do there.
    fn goes_back(&self) -> bool {
        self.action() == Some(Action::Back)
            || matches!((self.key(), self.action()), (Some(Key::Char('q')), Some(Action::Color) | None))
            || matches!((self.key(), self.action()), (Some(Key::Backspace), Some(Action::Erase) | None))
    }

    /// Moves the choice in a list of `length` rows, and says whether the chosen row has been picked.
    fn choose(&self, chosen: &mut usize, length: usize) -> bool {
        let clicked =
            if let Self::Click(ClickTarget::Item(index), Button::Left) = self { Some(*index) } else { None };
        let rows = match (self.action(), self.key()) {
            (Some(Action::NextPane), Some(Key::ShiftTab)) => -1,
            (Some(Action::NextPane), _) => 1,
            _ => self.rows(),
        };
        *chosen = clicked.unwrap_or(chosen.saturating_add_signed(rows)).min(length.saturating_sub(1));
        clicked.is_some() || self.action() == Some(Action::Use)
    }

    /// Types into `text`. It gives whether to keep the text, once the player has finished.
    fn type_into(&self, text: &mut TextField) -> Option<bool> {
        match self {
            Self::Paste(pasted) => text.insert(pasted),
            Self::Press(Press { typed: Some(c), .. }) => text.insert(&c.to_string()),
            Self::Press(Press { key: Key::Enter, .. }) => return Some(true),
            Self::Press(Press { key: Key::Esc, .. }) => return Some(false),
            Self::Press(press) => text.handle_key(press.key),
            _ => {}
        }
        None
    }
}

pub enum Nav {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Destination),
    /// Replaces all but the title screen, so that going to and fro between the map and the list piles nothing up.
    Jump(Destination),
    Back,
}

impl Nav {
    fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// A screen that opens only once the one that it replaces has closed, and so has freed its window numbers.
pub enum Destination {
    /// With the keys that came early, which belong to it.
    Level {
        entry: Box<Entry>,
        sequel: Sequel,
        early: Vec<Input>,
    },
    Endless(Endless),
    /// Of Salo's rooms, with the cursor on this one.
    List(Option<Box<Entry>>),
    /// Of the levels whose codes were pasted together.
    Choice(Vec<Entry>),
    /// The list of the player's pack that is in this folder.
    Pack(PathBuf),
    Editor(Subject),
    Lobby,
    Ending,
}

impl Destination {
    fn level(entry: Entry, sequel: Sequel) -> Self {
        Self::Level { entry: Box::new(entry), sequel, early: Vec::new() }
    }

    fn from_place(place: Place, sequel: Sequel) -> Self {
        match place {
            Place::Level(entry) => Self::level(entry.clone(), sequel),
            Place::Ending => Self::Ending,
        }
    }

    /// The editor shows the solution, and a copy shares its level's score.
    fn copy_of(level: &Level, shell: &Shell) -> Self {
        crate::play::add_help(level, &shell.context.store);
        Self::Editor(Subject::Copy(Box::new(level.clone())))
    }

    /// If it cannot be opened, a notice says why.
    pub fn open(self, shell: &mut Shell) -> Option<Box<dyn Screen>> {
        self.try_to_open(shell).map_err(|error| shell.warn(capitalize(&error.to_string()))).ok()
    }

    /// Opens it in front of the screen that is up.
    fn open_on_top(self, shell: &mut Shell) -> Nav {
        self.open(shell).map_or(Nav::Stay, Nav::Open)
    }

    fn try_to_open(self, shell: &mut Shell) -> Result<Box<dyn Screen>> {
        Ok(match self {
            Self::Level { entry, sequel, early } => {
                match guest::check_may_open(&entry, &shell.context.store) {
                    Err(_) if entry.source == Source::Map => {
                        return Self::List(shell.last_entry.clone().map(Box::new)).try_to_open(shell);
                    }
                    admitted => admitted?,
                }
                if let Some(map) = (entry.source == Source::Map).then(|| map::MapScreen::new(shell)).flatten()
                {
                    return Ok(Box::new(map));
                }
                let mut screen = PlayScreen::new(shell.context.store.library.reload(*entry), sequel, shell);
                early.into_iter().for_each(|input| drop(screen.handle_input(input, shell)));
                Box::new(screen)
            }
            Self::Endless(endless) => Box::new(waiting::Waiting::new(endless)),
            Self::List(room) => Box::new(picker::Picker::of_rooms(room.as_deref(), shell)),
            Self::Choice(levels) => Box::new(code_choice::CodeChoice::new(levels)),
            Self::Pack(folder) => Box::new(picker::Picker::of_pack(&folder, shell)),
            Self::Editor(subject) => Box::new(editor::EditorScreen::new(subject, shell)?),
            Self::Lobby => Box::new(lobby::Lobby),
            Self::Ending => Box::new(ending::Ending::new(shell)),
        })
    }
}

pub trait Screen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell);
    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav;

    /// Undoes whatever so many of the last keys have stored.
    fn take_back(&mut self, _keys: usize, _shell: &Shell) {}

    fn on_mouse_up(&mut self) {}

    fn on_drag_off_board(&mut self) {}

    /// The screen behind shows around it.
    fn is_overlay(&self) -> bool {
        false
    }

    /// If so, the mouse is left to the terminal. In Terminal.app, selecting is the only way to copy.
    fn has_text_to_select(&self) -> bool {
        false
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    /// Whether letters are taken as text, whatever they are bound to.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether more keys may follow this one at once, without their being taken for a paste.
    fn allows_in_burst(&self, press: Press) -> bool {
        press.only_navigates()
    }

    /// Files may have changed, or a search finished.
    fn refresh(&mut self, _shell: &mut Shell) {}

    /// Called before each frame while it is in front.
    fn advance(&mut self, _shell: &mut Shell) -> Nav {
        Nav::Stay
    }

    /// When it must next advance, even if nothing happens.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Called after each frame, for writes that a key should not wait for.
    fn after_frame(&mut self) {}

    /// The screen in front of it has closed.
    fn on_uncovered(&mut self, _shell: &mut Shell) {}

    /// Files may have been deleted or replaced.
    fn repair(&mut self) {}

    /// It may show them in a way of its own. Those that it leaves are shown in a box.
    fn take_notices(&mut self, _notices: &mut Vec<(Tone, String)>) {}

    fn close(self: Box<Self>, _shell: &mut Shell) {}
}

/// The stack that the game opens with.
pub fn opening(start: Start, shell: &mut Shell) -> Result<Vec<Box<dyn Screen>>> {
    let title = Box::new(title::Title::new(shell));
    Ok(match start {
        Start::Title if shell.policy().is_remote => {
            let first = guest::first_level(&shell.context.store)
                .and_then(|level| destination_for(lookup::from_bookmark(&level), shell));
            vec![title, first.and_then(|level| level.open(shell)).unwrap_or_else(|| Box::new(lobby::Lobby))]
        }
        Start::Title => vec![title],
        Start::Play(entry) => vec![title, Destination::level(entry, Sequel::Campaign).try_to_open(shell)?],
        Start::Pack(pack, entry) => {
            vec![title, Destination::level(entry, Sequel::Pack(pack.into())).try_to_open(shell)?]
        }
        Start::Edit(subject) => vec![title, Destination::Editor(subject).try_to_open(shell)?],
        Start::Watch(entry, moves) => vec![Box::new(watch::Watch::new(&entry, Some(&moves), shell))],
    })
}

/// The way to a level, or else a notice of why it cannot be opened.
fn destination_for(entry: Result<Entry>, shell: &mut Shell) -> Option<Destination> {
    let entry = entry.map_err(|error| shell.warn(capitalize(&error.to_string()))).ok()?;
    let endless =
        if shell.policy().may_open_any_level { Endless::after(&entry, &shell.context.jobs) } else { None };
    let sequel = endless.map_or(Sequel::Campaign, Sequel::Endless);
    Some(Destination::level(entry, sequel))
}

/// The way to the room that another instance is in, unless that is `here`.
fn join_other_instance(here: Option<&Visit>, shell: &mut Shell) -> Option<Destination> {
    let Some(bookmark) = room_to_follow(&shell.neighbors, here) else {
        shell.warn("No other salo is in another room.".to_owned());
        return None;
    };
    destination_for(lookup::from_bookmark(bookmark), shell)
}

fn to_the_map() -> Nav {
    Place::map().map_or(Nav::Stay, |map| Nav::Jump(Destination::from_place(map, Sequel::Map)))
}

/// For the map and the list of rooms.
fn back_to_the_left_room(shell: &mut Shell) -> Nav {
    shell
        .left_room
        .take()
        .map_or(Nav::Back, |(entry, sequel)| Nav::Replace(Destination::level(entry, sequel)))
}

/// What every menu does with the inputs that it has no use for itself.
fn menu_input(input: &Input, shell: &mut Shell) -> Nav {
    let opened = match input.action() {
        Some(Action::Follow) => join_other_instance(None, shell),
        Some(Action::Share) => return code_prompt::empty(shell),
        Some(Action::Help) => return Nav::open(help::Help::general()),
        Some(Action::Map) => return to_the_map(),
        Some(Action::Library) => return Nav::open(library::LibraryScreen::new(None, shell)),
        _ if input.goes_back() => return Nav::Back,
        _ => None,
    };
    opened.map_or(Nav::Stay, |level| level.open_on_top(shell))
}
