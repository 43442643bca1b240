//! The editor's screen. It turns keys and clicks into calls on an [`Editor`], and draws that editor's draft.
//!
//! - `input.rs` handles keys, according to the [`Mode`].
//! - `mouse.rs` handles clicks and drags.
//! - `draw.rs` draws the boards and the dialogs.
//! - `panels.rs` makes the lists beside the boards.
//! - `key_hints.rs` chooses the keys to list in the footer.

mod draw;
mod input;
mod key_hints;
mod mouse;
mod panels;

use ratatui::layout::Rect;

use super::{KeyPress, Nav, Screen, ScreenInput};
use crate::editor::{EditSubject, Editor};
use crate::error::Result;
use crate::format::code;
use crate::games::grid::Pos;
use crate::settings::action::Scope;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words;
use crate::words::log::{Log, Tone};

/// The screen on which a level of either game is edited.
pub struct EditorScreen {
    editor: Editor,
    log: Log,
    mode: Mode,
    /// Whether a save is waiting for the solver's first answer, which it needs to fill in the level's claims.
    is_save_pending: bool,
    /// The cell that a board too large for the screen scrolls to. Keys move it to the cursor, but clicks do not.
    in_view: Pos,
}

/// What the keys act on.
enum Mode {
    /// The board.
    Painting,
    /// The list of fields.
    Fields { selected: usize },
    /// The text that is being typed into a field. `field` is an index into [`Editor::fields`].
    Typing { field: usize, text: TextField },
    /// The list of the solver's findings.
    Findings { selected: usize },
    /// The board's edges. A direction key adds a row or a column there if `delta` is 1, and cuts one if it is -1.
    Resizing { delta: i8 },
    /// The question whether to save over a file that has been changed outside the editor.
    AskingToOverwrite,
    /// The question whether to restore an unsaved draft, although the file has changed since.
    AskingToRestore,
}

impl EditorScreen {
    pub fn new(subject: EditSubject, shell: &Shell) -> Result<Self> {
        let editor = Editor::open(subject, &shell.context.store, &shell.context.jobs)?;
        let mode = if editor.has_older_draft() { Mode::AskingToRestore } else { Mode::Painting };
        let mut screen =
            Self { editor, log: Log::default(), mode, is_save_pending: false, in_view: Pos::default() };
        screen.log_events(shell);
        Ok(screen)
    }

    /// Moves the editor's queued events into the log.
    fn log_events(&mut self, shell: &Shell) {
        words::editor::log_events(&mut self.editor, &shell.voice(), &mut self.log);
    }

    /// Adds a line to the log. The queued events go first, since one of them may clear the log.
    fn log_message(&mut self, text: &str, shell: &Shell) {
        self.log_events(shell);
        self.log.push(Tone::Plain, text);
    }

    /// Saves as soon as the solver has answered. A second request saves without waiting.
    fn request_save(&mut self, shell: &Shell) {
        if self.editor.analysis().is_some() || self.is_save_pending {
            self.save_or_ask();
        } else {
            self.is_save_pending = true;
            self.log_message("Waiting for the solver. To save without its answer, save again.", shell);
        }
    }

    /// Saves, or asks first if that would overwrite changes that were made outside the editor.
    fn save_or_ask(&mut self) {
        self.is_save_pending = false;
        if self.editor.was_file_changed_outside() {
            self.mode = Mode::AskingToOverwrite;
        } else {
            self.editor.save();
        }
    }
}

impl Screen for EditorScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        self.draw_scene(painter, area, shell);
        self.draw_dialog(painter, area);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        self.dispatch_input(&input, shell)
    }

    fn on_mouse_up(&mut self) {
        if !self.is_typing() {
            self.editor.end_gesture();
        }
    }

    fn on_drag_off_board(&mut self) {
        self.editor.lift_brush();
    }

    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Typing { .. })
    }

    fn allows_in_burst(&self, _: KeyPress) -> bool {
        true
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.editor.poll_solver();
        if self.is_save_pending && self.editor.analysis().is_some() {
            self.save_or_ask();
        }
        self.log_events(shell);
        Nav::Stay
    }

    fn receive_solution(&mut self, moves: &str) {
        self.editor.set_solution(moves);
    }

    fn after_frame(&mut self) {
        self.editor.back_up();
    }

    fn close(mut self: Box<Self>, shell: &mut Shell) {
        self.editor.cancel_carry();
        let is_backed_up = self.editor.back_up_before_closing();
        if !is_backed_up {
            shell.warn("The draft could not be stored. Its share code is printed when you quit.".to_owned());
            let code = code::encode(&self.editor.level_with_claims());
            let advice = format!("a draft could not be stored; to go on with it: salo edit {code}");
            shell.exit_messages.push(advice);
        } else if self.editor.is_unsaved() {
            shell.warn("The draft is not saved. It comes back when you edit that level again.".to_owned());
        }
    }
}
