//! The level picker. It has a tab for each game's campaign, and then one for each of the player's packs.
//!
//! This file holds the tabs and handles input.
//!
//! - `list.rs` holds the rows of the open tab, and moves the selection among them.
//! - `find.rs` filters the rows by what the player types.
//! - `draw.rs` draws the screen.
//! - `row_text.rs` writes one row, with the player's progress in it.

mod draw;
mod find;
mod list;
mod row_text;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use list::{Direction, LevelList};
use ratatui::layout::Rect;

use super::help::HelpScreen;
use super::library::LibraryScreen;
use super::{Destination, Nav, Screen, ScreenInput, handle_menu_input, return_to_previous_room};
use crate::games::Game;
use crate::games::grid::Dir;
use crate::play::journey::{Journey, Place};
use crate::play::session::{Playlist, would_editing_spoil};
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::built_in;
use crate::store::entry::{LevelEntry, Pack};
use crate::text::pluralize;
use crate::ui::input::Button;
use crate::ui::paint::{ClickTarget, Painter};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;

/// The screen on which the player picks a level from a list.
pub struct PickerScreen {
    /// The pack of each tab: the campaigns in the order of `Game::ALL`, and then the player's own packs.
    packs: Vec<Rc<Pack>>,
    /// The folder of each of the player's own packs.
    own_folders: Vec<PathBuf>,
    /// The open tab, as an index into `packs`.
    tab: usize,
    list: LevelList,
    /// What a level must have to be listed.
    filter: TextField,
    journey: Journey,
    /// Whether the player knows of the pocket, and so has a use for each room's coordinates and letters.
    knows_pocket: bool,
    mode: Mode,
    /// The library's revision when `packs` was read. They are read again if it has changed.
    library_revision: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Browsing,
    /// Typing the filter.
    Typing,
    /// A level that was picked here is open in front of the picker.
    Playing,
    /// Asking whether to edit a copy of an unsolved level, which would show its solution.
    AskingToEdit,
}

impl PickerScreen {
    /// Opens the picker on the campaign of `game`.
    pub fn new(game: Game, shell: &mut Shell) -> Self {
        let own_packs = shell.context.store.library.packs();
        let journey = Journey::read(&shell.context.store);
        let campaigns = Game::ALL.map(|game| match game {
            Game::Salo => journey.known_campaign(),
            Game::Windup => built_in::campaign(game).clone(),
        });
        let packs: Vec<Rc<Pack>> = campaigns
            .into_iter()
            .chain(own_packs.iter().map(|pack| pack.to_playable()))
            .map(Rc::new)
            .collect();
        warn_about_skipped_files(&packs, shell);

        let tab = game as usize;
        let mut picker = Self {
            list: LevelList::new(Rc::clone(&packs[tab])),
            packs,
            own_folders: own_packs.into_iter().map(|pack| pack.folder).collect(),
            tab,
            filter: find::empty_field(),
            journey,
            knows_pocket: shell.context.store.pocket.read().is_some(),
            mode: Mode::Browsing,
            library_revision: shell.context.store.library.revision(),
        };
        picker.select_suggested_row();
        picker
    }

    /// Opens the picker on Salo's campaign, with `room` selected if it is in the campaign.
    pub fn at_room(room: Option<&LevelEntry>, shell: &mut Shell) -> Self {
        let mut picker = Self::new(Game::Salo, shell);
        if let Some(room) = room {
            picker.list.select_entry(room);
        }
        picker
    }

    /// Opens the picker on the player's pack that is in `folder`, or on Salo's campaign if there is no such pack.
    pub fn at_pack(folder: &Path, shell: &mut Shell) -> Self {
        let mut picker = Self::new(Game::Salo, shell);
        if let Some(index) = picker.own_folders.iter().position(|own_folder| own_folder == folder) {
            picker.open_tab(Game::ALL.len() + index);
        }
        picker
    }

    /// Opens a tab. An index past the last tab wraps around.
    fn open_tab(&mut self, index: usize) {
        self.tab = index % self.packs.len();
        self.list = LevelList::new(Rc::clone(&self.packs[self.tab]));
        self.apply_filter();
        self.select_suggested_row();
    }

    /// Returns the folder of the pack in the open tab, or `None` if that tab is a campaign.
    fn own_pack_folder(&self) -> Option<&Path> {
        let index = self.tab.checked_sub(Game::ALL.len())?;
        self.own_folders.get(index).map(PathBuf::as_path)
    }

    /// Returns the row of the level that the player should try next, or `None` if none is left.
    fn suggested_row(&self) -> Option<usize> {
        if self.tab == Game::Salo as usize {
            // The ending is locked until every room on the main path is solved, so suggest skipped rooms first.
            let next_pocket_room = || match self.journey.next_in_pocket_world(0) {
                Place::Level(room) => Some(room),
                Place::Ending(_) => None,
            };
            let room = self.journey.unsolved_main_rooms().next().or_else(next_pocket_room)?;
            self.list.find_row(room)
        } else {
            self.list.next_unsolved_row(&self.journey)
        }
    }

    fn select_suggested_row(&mut self) {
        // Row 0 is the heading of the first world.
        const FIRST_LEVEL_ROW: usize = 1;
        let last_row = self.list.rows.len().saturating_sub(1);
        self.list.selected = self.suggested_row().unwrap_or(FIRST_LEVEL_ROW).min(last_row);
    }

    /// Moves the selection or changes the tab. Returns whether the input picks the selected row.
    fn navigate(&mut self, input: &ScreenInput) -> bool {
        match (input, input.action()) {
            (ScreenInput::Click(ClickTarget::Tab(tab), Button::Left), _) => self.open_tab(*tab),
            (ScreenInput::Click(ClickTarget::Item(row), Button::Left), _) if *row < self.list.rows.len() => {
                self.list.selected = *row;
                return true;
            }
            (_, Some(Action::Use)) => return true,
            (_, Some(Action::NextPane)) if input.key() == Some(Key::ShiftTab) => {
                self.open_tab(self.tab + self.packs.len() - 1);
            }
            (_, Some(Action::NextPane)) => self.open_tab(self.tab + 1),
            (_, Some(Action::Go(Dir::Left))) => self.list.jump_to_world(Direction::Backward),
            (_, Some(Action::Go(Dir::Right))) => self.list.jump_to_world(Direction::Forward),
            _ => self.list.move_selection(input.row_delta()),
        }
        false
    }

    /// Plays the selected level, or says why the selected row cannot be played.
    fn play_selected(&mut self, shell: &mut Shell) -> Nav {
        if let Some(error) = self.list.selected_error() {
            shell.warn(error.to_string());
        }
        let Some(entry) = self.list.selected_entry() else { return Nav::Stay };
        let destination = Destination::level(entry.clone(), Playlist::Pack(Rc::clone(&self.list.pack)));
        self.mode = Mode::Playing;
        destination.open_on_top(shell)
    }

    /// Edits a copy of the selected level, or asks first if the player has not solved it.
    fn edit_selected_or_ask(&mut self, shell: &mut Shell) -> Nav {
        let Some(entry) = self.list.selected_entry() else { return Nav::Stay };
        if !would_editing_spoil(entry, self.journey.best(entry).is_some()) {
            return self.edit_selected(shell);
        }
        self.mode = Mode::AskingToEdit;
        Nav::Stay
    }

    fn edit_selected(&self, shell: &mut Shell) -> Nav {
        let Some(entry) = self.list.selected_entry() else { return Nav::Stay };
        Destination::edit_copy(&entry.level, shell).open_on_top(shell)
    }

    /// Reads the packs again. The same tab stays open and the same level selected, if they still exist.
    fn reload(&mut self, shell: &mut Shell) {
        let selected = self.list.selected_entry().cloned();
        *self = match self.own_pack_folder() {
            Some(folder) => Self::at_pack(folder, shell),
            None => Self::new(Game::ALL.get(self.tab).copied().unwrap_or_default(), shell),
        };
        if let Some(entry) = selected {
            self.list.select_entry(&entry);
        }
    }
}

/// Warns of the first level file that could not be read, and says how many more there are.
fn warn_about_skipped_files(packs: &[Rc<Pack>], shell: &mut Shell) {
    let mut errors = packs.iter().flat_map(|pack| &pack.skipped);
    let Some(first) = errors.next() else { return };
    shell.warn(match errors.count() {
        0 => format!("Skipped {first}"),
        others => format!("Skipped {first} (and {})", pluralize(others, "other file")),
    });
}

impl Screen for PickerScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        self.draw_screen(painter, area, shell);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        if self.mode == Mode::Typing {
            return self.handle_typing(&input, shell);
        }
        let was_asking = self.mode == Mode::AskingToEdit;
        self.mode = Mode::Browsing;
        if was_asking {
            return if input.is_yes(shell) { self.edit_selected(shell) } else { Nav::Stay };
        }

        let is_picked = self.navigate(&input);
        if is_picked {
            return self.play_selected(shell);
        }
        match input.action() {
            Some(Action::Help) => Nav::open(HelpScreen::for_menu(&self.key_hints(shell), shell)),
            Some(Action::FIND) => {
                self.mode = Mode::Typing;
                Nav::Stay
            }
            Some(Action::Edit) => self.edit_selected_or_ask(shell),
            Some(Action::Library) => Nav::open(LibraryScreen::new(self.own_pack_folder(), shell)),
            _ if input.is_back() => return_to_previous_room(shell),
            _ => handle_menu_input(&input, shell),
        }
    }

    fn is_typing(&self) -> bool {
        self.mode == Mode::Typing
    }

    fn refresh(&mut self, shell: &mut Shell) {
        // Skip the read while a level covers the picker. `on_uncovered` does it when that level closes.
        if self.mode != Mode::Playing {
            self.journey = Journey::read(&shell.context.store);
        }
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        let was_playing = self.mode == Mode::Playing;
        self.mode = Mode::Browsing;
        if self.library_revision != shell.context.store.library.revision() {
            self.reload(shell);
        }
        self.refresh(shell);

        // The player may have continued to later levels, so select the one that they opened last.
        if was_playing && let Some(last_opened) = &shell.last_opened {
            self.list.select_entry(last_opened);
        }
    }
}
