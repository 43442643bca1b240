//! Carries out a task on the selected row of the library. A task that needs a name first opens a [`Prompt`] for it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::rows::{Row, RowKind, Task};
use super::{LibraryScreen, Mode};
use crate::editor::{EditSubject, blank_level};
use crate::error::Result;
use crate::games::Game;
use crate::games::about::MAX_TITLE_CHARS;
use crate::games::pack::PackContents;
use crate::play::session::Playlist;
use crate::settings::action::Action;
use crate::store::library::LibraryWriter;
use crate::ui::screens::{Destination, Nav};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words::log::Tone;

const MAX_PATH_CHARS: usize = 4096;

/// What the player is asked to type. The three steps of an export each hold the pack that is being exported.
pub enum Prompt {
    Rename,
    Author,
    NewLevel,
    NewWorld,
    NewPack,
    ExportName(PackContents),
    ExportAuthor(PackContents),
    ExportFile(PackContents),
}

impl Prompt {
    /// Returns the title of the prompt's dialog.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Rename => "New name",
            Self::NewLevel => "Name of the level",
            Self::NewWorld => "Name of the world",
            Self::NewPack => "Name of the pack",
            Self::Author => "Author",
            Self::ExportName(_) => "Export: the name that your friend sees",
            Self::ExportAuthor(_) => "Export: the author",
            Self::ExportFile(_) => "Export: the file to write",
        }
    }

    /// Returns whether the answer is a path rather than a name.
    pub fn is_for_path(&self) -> bool {
        matches!(self, Self::ExportFile(_))
    }
}

/// What the screen does after it has changed the library.
struct Outcome {
    /// The level or the folder to select. If it is not in the list, the selection stays where it is.
    path_to_select: PathBuf,
    message: Option<String>,
}

impl Outcome {
    fn new(path_to_select: PathBuf, message: impl Into<String>) -> Self {
        Self { path_to_select, message: Some(message.into()) }
    }

    fn silent(path_to_select: PathBuf) -> Self {
        Self { path_to_select, message: None }
    }
}

impl LibraryScreen {
    /// Starts `task` on the selected row. It does nothing if the task does not apply to that row.
    pub(super) fn start_task(&mut self, task: Task, shell: &mut Shell) -> Nav {
        let row = self.selected_row().clone();
        if !row.tasks().contains(&task) {
            return Nav::Stay;
        }
        match task {
            Task::Edit => return self.edit_selected(shell),
            Task::Play => return self.play_selected(shell),
            Task::Export => self.start_export(shell),
            Task::Rename => self.open_prompt(Prompt::Rename, &row.title),
            Task::SetAuthor => {
                let author = self.selected_pack().author.clone();
                self.open_prompt(Prompt::Author, &author);
            }
            Task::NewLevel => self.open_prompt(Prompt::NewLevel, ""),
            Task::NewWorld => self.open_prompt(Prompt::NewWorld, ""),
            Task::NewPack => self.open_prompt(Prompt::NewPack, ""),
            Task::Copy => {
                self.update_library(shell, |library| Ok(Outcome::new(library.copy(&row.path)?, "Copied.")));
            }
            Task::Reorder => self.mode = Mode::Reordering,
            Task::Move => self.open_move_menu(),
            Task::Delete => self.delete(row, shell),
        }
        Nav::Stay
    }

    fn edit_selected(&self, shell: &mut Shell) -> Nav {
        let row = self.selected_row();
        let RowKind::Level(entry) = &row.kind else { return Nav::Stay };
        let Ok(subject) = EditSubject::from_name(&row.path, entry.level.game()) else { return Nav::Stay };
        Destination::Editor(subject).open_on_top(shell)
    }

    fn play_selected(&self, shell: &mut Shell) -> Nav {
        let RowKind::Level(entry) = &self.selected_row().kind else { return Nav::Stay };
        let playlist = Playlist::Pack(Rc::new(self.selected_pack().to_playable()));
        Destination::level((**entry).clone(), playlist).open_on_top(shell)
    }

    /// Asks the player for a text, starting from `initial_text`.
    pub(super) fn open_prompt(&mut self, prompt: Prompt, initial_text: &str) {
        let max_chars = if prompt.is_for_path() { MAX_PATH_CHARS } else { MAX_TITLE_CHARS };
        self.mode = Mode::Typing(prompt, TextField::new(initial_text, max_chars));
    }

    /// Continues the task that opened `prompt`, with the `text` that the player has entered.
    pub(super) fn submit(&mut self, prompt: Prompt, text: &str, shell: &mut Shell) -> Nav {
        let path = self.selected_row().path.clone();
        match prompt {
            Prompt::Rename => self.update_library(shell, |library| {
                library.rename(&path, text)?;
                Ok(Outcome::new(path, "Renamed."))
            }),
            Prompt::Author => self.update_library(shell, |library| {
                library.set_author(&path, text)?;
                Ok(Outcome::silent(path))
            }),
            Prompt::NewLevel => return self.create_level(&path, text, shell),
            Prompt::NewWorld => self.create_folder(Some(&path), text, shell),
            Prompt::NewPack => self.create_folder(None, text, shell),
            Prompt::ExportName(pack) => self.submit_export_name(pack, text),
            Prompt::ExportAuthor(pack) => self.submit_export_author(pack, text, shell),
            Prompt::ExportFile(pack) => self.submit_export_file(pack, text, shell),
        }
        Nav::Stay
    }

    /// Creates a blank level at the end of `folder`, and opens it in the editor. It is for the same game as the pack's
    /// last level, or else for Salo.
    fn create_level(&mut self, folder: &Path, title: &str, shell: &mut Shell) -> Nav {
        let game = self.selected_pack().levels().last().map_or(Game::Salo, |last| last.entry.level.game());
        self.update_library(shell, |library| {
            Ok(Outcome::silent(library.create_level(folder, blank_level(game), title)?))
        });
        // If that failed, the folder is still selected, and so nothing opens.
        self.edit_selected(shell)
    }

    /// Creates a world in the pack at `parent`, or a pack if there is no `parent`.
    fn create_folder(&mut self, parent: Option<&Path>, name: &str, shell: &Shell) {
        self.update_library(shell, |library| {
            let folder = library.create_folder(parent, name)?;
            Ok(Outcome::new(folder, "Made. To fill it, choose it for a new level, or move one here."))
        });
    }

    fn open_move_menu(&mut self) {
        if self.move_targets().is_empty() {
            let warning = "There is nowhere else to put it. Make a pack first.";
            self.message = Some((Tone::Warning, warning.to_owned()));
        } else {
            self.mode = Mode::MoveMenu { selected: 0 };
        }
    }

    /// Returns the rows that the selected row can be moved into.
    pub(super) fn move_targets(&self) -> Vec<&Row> {
        self.rows.iter().filter(|target| self.selected_row().can_move_into(target)).collect()
    }

    /// Moves the selected row into the one that has this index among the [`Self::move_targets`].
    pub(super) fn move_selected_to(&mut self, target_index: usize, shell: &Shell) {
        let Some(target) = self.move_targets().into_iter().nth(target_index).cloned() else { return };
        let path = self.selected_row().path.clone();
        self.update_library(shell, |library| {
            let new_path = library.move_into(&path, &target.path)?;
            Ok(Outcome::new(new_path, format!("Moved to {}.", target.title)))
        });
    }

    /// Moves the selected row one place later in the order if `step` is 1, or one place earlier if it is -1.
    pub(super) fn shift_selected(&mut self, step: isize, shell: &Shell) {
        let path = self.selected_row().path.clone();
        self.update_library(shell, |library| {
            library.swap_with_neighbor(&path, step)?;
            Ok(Outcome::silent(path))
        });
    }

    fn delete(&mut self, row: Row, shell: &Shell) {
        let message =
            format!("Deleted {}. To take that back, {}.", row.title, shell.voice().press(Action::Undo));
        self.update_library(shell, |library| {
            library.delete(std::slice::from_ref(&row.path))?;
            Ok(Outcome::new(row.path, message))
        });
    }

    /// Restores what was deleted last, and selects it.
    pub(super) fn undo_delete(&mut self, shell: &Shell) {
        self.update_library(shell, |library| match library.undelete()?.pop() {
            Some(path) => Ok(Outcome::new(path, "It is back.")),
            None => Ok(Outcome::new(PathBuf::new(), "There is no delete to take back.")),
        });
    }

    /// Runs `update` under the library's lock, reloads the list, and shows the outcome or the error.
    fn update_library(&mut self, shell: &Shell, update: impl FnOnce(&LibraryWriter) -> Result<Outcome>) {
        let outcome = shell.context.store.library.lock().and_then(|library| update(&library));
        self.reload(shell);
        match outcome {
            Ok(Outcome { path_to_select, message }) => {
                self.select_path(&path_to_select);
                self.message = message.map(|text| (Tone::Good, text));
            }
            Err(error) => self.show_error(&error),
        }
    }
}
