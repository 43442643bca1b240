//! The library screen, "My levels and packs", on which the player organizes their own levels, worlds and packs.
//!
//! The screen is one list. Picking a row opens a menu of the *tasks* that apply to it, such as renaming or moving.
//! This file holds the screen's state and handles input.
//!
//! - `rows.rs` builds the list, and says which tasks each row has.
//! - `tasks.rs` carries out the tasks.
//! - `export.rs` carries out the export of a pack to a file, which takes several steps.
//! - `draw.rs` draws the screen.

mod draw;
mod export;
mod rows;
mod tasks;

use std::path::Path;

use export::ExportCheck;
use ratatui::layout::Rect;
use rows::{Row, RowKind, Task};
use tasks::Prompt;

use super::help::HelpScreen;
use super::{Nav, Screen, ScreenInput, TextOutcome, handle_menu_input};
use crate::error::Error;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::library::packs::OwnPack;
use crate::store::typed_path;
use crate::text::capitalize;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words::log::Tone;

/// The screen that lists the player's own packs, worlds and levels.
pub struct LibraryScreen {
    packs: Vec<OwnPack>,
    /// The list. It is never empty, since it ends with the row that makes a new pack.
    rows: Vec<Row>,
    /// The index of the selected row.
    selected: usize,
    mode: Mode,
    /// The outcome of the last task, which is shown until the next input.
    message: Option<(Tone, String)>,
}

/// What the player is doing, which decides what the keys do.
enum Mode {
    /// Moving through the list.
    Browsing,
    /// Choosing a task for the selected row.
    TaskMenu { selected: usize },
    /// Choosing a pack or a world to move the selected row into.
    MoveMenu { selected: usize },
    /// Moving the selected row earlier or later, with up and down.
    Reordering,
    /// Typing a text that a task has asked for.
    Typing(Prompt, TextField),
    /// Waiting for the solver to check a pack before it is exported. Esc cancels, and other input is queued.
    CheckingExport(ExportCheck),
}

impl LibraryScreen {
    /// Opens the library, with the level or the folder at `path` selected if it is in the list.
    pub fn new(path: Option<&Path>, shell: &Shell) -> Self {
        let mut screen =
            Self { packs: Vec::new(), rows: Vec::new(), selected: 0, mode: Mode::Browsing, message: None };
        screen.reload(shell);
        if let Some(path) = path {
            screen.select_path(path);
        }
        screen
    }

    /// Reads the player's packs again, and rebuilds the list.
    fn reload(&mut self, shell: &Shell) {
        self.packs = shell.context.store.library.all_packs();
        self.rows = rows::from_packs(&self.packs);
        self.selected = self.selected.min(self.rows.len() - 1);
    }

    /// Selects the level or the folder at `path`, if it is in the list.
    fn select_path(&mut self, path: &Path) {
        let has_path = |row: &Row| row.path == path && !matches!(row.kind, RowKind::NewPack);
        if let Some(index) = self.rows.iter().position(has_path) {
            self.selected = index;
        }
    }

    fn selected_row(&self) -> &Row {
        &self.rows[self.selected]
    }

    /// Returns the pack that the selected row belongs to. The row that makes a new pack must not be selected.
    fn selected_pack(&self) -> &OwnPack {
        &self.packs[self.selected_row().pack_index]
    }

    fn show_error(&mut self, error: &Error) {
        self.message = Some((Tone::Warning, capitalize(&error.to_string())));
    }

    fn handle_list_input(&mut self, input: &ScreenInput, shell: &mut Shell) -> Nav {
        match input.action() {
            // In other menus this opens the library, which is open already.
            Some(Action::Library) => Nav::Stay,
            Some(Action::Help) => Nav::open(HelpScreen::for_menu(&self.key_hints(), shell)),
            Some(Action::Edit) => self.start_task(Task::Edit, shell),
            Some(Action::Erase) => self.start_task(Task::Delete, shell),
            Some(Action::Undo) => {
                self.undo_delete(shell);
                Nav::Stay
            }
            _ => {
                let is_picked = input.apply_to_list(&mut self.selected, self.rows.len());
                if is_picked { self.open_task_menu(shell) } else { handle_menu_input(input, shell) }
            }
        }
    }

    /// Opens the menu of the selected row's tasks. If the row has only one task, that is started instead.
    fn open_task_menu(&mut self, shell: &mut Shell) -> Nav {
        if let [only_task] = self.selected_row().tasks() {
            return self.start_task(*only_task, shell);
        }
        self.mode = Mode::TaskMenu { selected: 0 };
        Nav::Stay
    }

    fn handle_task_menu_input(&mut self, mut selected: usize, input: &ScreenInput, shell: &mut Shell) -> Nav {
        let tasks = self.selected_row().tasks();
        let is_picked = input.apply_to_list(&mut selected, tasks.len());
        if is_picked {
            return self.start_task(tasks[selected], shell);
        }
        self.mode = Mode::TaskMenu { selected };
        Nav::Stay
    }

    fn handle_move_menu_input(&mut self, mut selected: usize, input: &ScreenInput, shell: &Shell) {
        let is_picked = input.apply_to_list(&mut selected, self.move_targets().len());
        if is_picked {
            self.move_selected_to(selected, shell);
        } else {
            self.mode = Mode::MoveMenu { selected };
        }
    }

    fn handle_typing(
        &mut self,
        prompt: Prompt,
        mut text: TextField,
        input: &ScreenInput,
        shell: &mut Shell,
    ) -> Nav {
        if prompt.is_for_path() && input.key() == Some(Key::Tab) {
            text.insert(&typed_path::completion(text.text_before_caret()));
            self.mode = Mode::Typing(prompt, text);
            return Nav::Stay;
        }
        match input.apply_to_text_field(&mut text) {
            TextOutcome::Editing => self.mode = Mode::Typing(prompt, text),
            TextOutcome::Accepted => return self.submit(prompt, text.text(), shell),
            TextOutcome::Cancelled => self.mode = Mode::Browsing,
        }
        Nav::Stay
    }
}

impl Screen for LibraryScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        self.draw_screen(painter, area);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        self.message = None;
        // Every input leads back to the list, unless its handler sets the mode again.
        let mode = std::mem::replace(&mut self.mode, Mode::Browsing);
        match mode {
            Mode::Browsing => return self.handle_list_input(&input, shell),
            Mode::TaskMenu { .. } | Mode::MoveMenu { .. } if input.is_back() => {}
            Mode::TaskMenu { selected } => return self.handle_task_menu_input(selected, &input, shell),
            Mode::MoveMenu { selected } => self.handle_move_menu_input(selected, &input, shell),
            Mode::Reordering if input.row_delta() == 0 => {}
            Mode::Reordering => {
                self.shift_selected(input.row_delta().signum(), shell);
                self.mode = Mode::Reordering;
            }
            Mode::Typing(prompt, text) => return self.handle_typing(prompt, text, &input, shell),
            Mode::CheckingExport(_) if input.key() == Some(Key::Esc) => {}
            Mode::CheckingExport(mut check) => {
                check.queue_input(input);
                self.mode = Mode::CheckingExport(check);
            }
        }
        Nav::Stay
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.poll_export_check(shell);
        Nav::Stay
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Typing(..) | Mode::CheckingExport(_))
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        let path = self.selected_row().path.clone();
        self.reload(shell);
        self.select_path(&path);
    }
}
