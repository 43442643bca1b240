//! What each key does in the editor.
//!
//! An open dialog gets every input. Otherwise an action is offered to the list that has the focus, if there is one,
//! then to the actions that work everywhere, and last to the board.

use super::{EditorScreen, Mode, panels};
use crate::editor::fields::{Field, FieldKind};
use crate::editor::geometry::TransferMode;
use crate::editor::painting::Tool;
use crate::games::grid::{Dir, Symmetry};
use crate::play;
use crate::play::session::Playlist;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::ui::screens::help::HelpScreen;
use crate::ui::screens::play::PlayScreen;
use crate::ui::screens::share::ShareScreen;
use crate::ui::screens::watch::WatchScreen;
use crate::ui::screens::{Nav, ScreenInput, TextOutcome};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;

impl EditorScreen {
    /// Passes an input to the handler for the current mode, and then scrolls the board to the cursor.
    pub(super) fn dispatch_input(&mut self, input: &ScreenInput, shell: &mut Shell) -> Nav {
        let mut nav = Nav::Stay;
        match &mut self.mode {
            Mode::Typing { .. } => self.type_into_field(input),
            Mode::AskingToRestore => self.answer_restore(input, shell),
            Mode::AskingToOverwrite => self.answer_overwrite(input, shell),
            Mode::Fields { selected } if input.row_delta() != 0 => {
                input.apply_to_list(selected, self.editor.fields().len());
            }
            Mode::Findings { selected } if input.row_delta() != 0 => {
                input.apply_to_list(selected, self.editor.findings().len());
            }
            Mode::Resizing { delta } => match input.action() {
                Some(Action::Go(edge)) => self.editor.move_edge(edge, *delta),
                Some(action @ (Action::AddEdge | Action::RemoveEdge | Action::Undo)) => {
                    return self.handle_action(action, shell);
                }
                _ => self.mode = Mode::Painting,
            },
            Mode::Painting | Mode::Fields { .. } | Mode::Findings { .. } => match input {
                // Return without updating `in_view`, so that the board does not scroll under the pointer.
                ScreenInput::Click(target, button) => return self.handle_click(*target, *button, shell),
                ScreenInput::Scroll(dir) => self.editor.step_cursor(*dir),
                _ => {
                    if let Some(action) = input.action() {
                        nav = self.handle_action(action, shell);
                    }
                }
            },
        }
        self.in_view = self.editor.cursor.at;
        nav
    }

    /// Edits the open text. The draft gets the text after every key, and Esc undoes all of the typing.
    fn type_into_field(&mut self, input: &ScreenInput) {
        let Mode::Typing { field, text } = &mut self.mode else { return };
        let outcome = input.apply_to_text_field(text);
        if let Some(Field { kind: FieldKind::Text(kind), .. }) = self.editor.fields().get(*field) {
            self.editor.set_text(*kind, text.text());
        }

        match outcome {
            TextOutcome::Editing => return,
            TextOutcome::Accepted => self.editor.end_gesture(),
            TextOutcome::Cancelled => self.editor.cancel_gesture(),
        }
        self.mode = Mode::Fields { selected: *field };
    }

    fn answer_restore(&mut self, input: &ScreenInput, shell: &Shell) {
        self.mode = Mode::Painting;
        if input.is_yes(shell) {
            self.editor.restore_older_draft();
        } else {
            self.editor.set_aside_older_draft();
        }
    }

    fn answer_overwrite(&mut self, input: &ScreenInput, shell: &Shell) {
        self.mode = Mode::Painting;
        if input.is_yes(shell) {
            self.editor.save();
        } else {
            self.log_message("Not saved. The file is as it was.", shell);
        }
    }

    fn handle_action(&mut self, action: Action, shell: &mut Shell) -> Nav {
        self.editor.end_gesture();
        if self.editor.is_carrying() {
            self.handle_carry_action(action);
            return Nav::Stay;
        }
        match self.mode {
            Mode::Fields { selected } => self.handle_fields_action(selected, action, shell),
            Mode::Findings { selected } => self.handle_findings_action(selected, action, shell),
            _ => self.handle_general_action(action, shell),
        }
    }

    /// Handles an action while a selection is being carried. Nothing else can be done until the carry ends.
    fn handle_carry_action(&mut self, action: Action) {
        match action {
            Action::Use | Action::MoveSelection | Action::CopySelection => self.editor.put_down(),
            Action::Back | Action::Undo => self.editor.cancel_carry(),
            _ => self.move_or_transform(action),
        }
    }

    fn handle_fields_action(&mut self, selected: usize, action: Action, shell: &mut Shell) -> Nav {
        match action {
            Action::Go(Dir::Left) => self.change_field(selected, -1),
            Action::Go(Dir::Right) | Action::Use => self.change_field(selected, 1),
            Action::Go(_) => {}
            Action::TOGGLE_FIELDS | Action::Back => self.mode = Mode::Painting,
            _ => return self.handle_general_action(action, shell),
        }
        Nav::Stay
    }

    /// Opens a text field for typing, or turns a dial forward if `step` is 1 and back if it is -1.
    pub(super) fn change_field(&mut self, index: usize, step: i32) {
        let Some(field) = self.editor.fields().into_iter().nth(index) else { return };
        match field.kind {
            FieldKind::Text(kind) => {
                let text = TextField::new(&field.value, kind.max_chars());
                self.mode = Mode::Typing { field: index, text };
            }
            FieldKind::Dial(dial) => {
                self.mode = Mode::Fields { selected: index };
                self.editor.turn_dial(dial, step);
            }
        }
    }

    fn handle_findings_action(&mut self, selected: usize, action: Action, shell: &mut Shell) -> Nav {
        match action {
            Action::Use | Action::Claim | Action::Watch => {
                return self.act_on_finding(selected, action, shell);
            }
            Action::Go(_) => {}
            Action::Findings | Action::TOGGLE_FIELDS | Action::Back => self.mode = Mode::Painting,
            _ => return self.handle_general_action(action, shell),
        }
        Nav::Stay
    }

    /// Applies a finding for `Claim`, and plays its moves for `Watch`. `Use` plays them if there are any, and
    /// otherwise applies the finding.
    pub(super) fn act_on_finding(&mut self, index: usize, action: Action, shell: &Shell) -> Nav {
        let Some(finding) = self.editor.findings().into_iter().nth(index) else { return Nav::Stay };
        let moves = finding.moves();
        if action == Action::Claim || (action == Action::Use && moves.is_none()) {
            self.editor.apply_finding(&finding);
            Nav::Stay
        } else {
            self.watch(moves, shell)
        }
    }

    /// Handles the actions that work whether the board or a list has the focus.
    fn handle_general_action(&mut self, action: Action, shell: &mut Shell) -> Nav {
        match action {
            Action::Findings => self.mode = Mode::Findings { selected: 0 },
            Action::TOGGLE_FIELDS => self.mode = Mode::Fields { selected: 0 },
            Action::AddEdge => self.mode = Mode::Resizing { delta: 1 },
            Action::RemoveEdge => self.mode = Mode::Resizing { delta: -1 },
            Action::Claim => self.editor.claim_needs(),
            Action::ADD_SIDE => self.editor.add_side(),
            Action::REMOVE_SIDE => self.editor.remove_side(),
            Action::Undo => self.editor.undo(),
            Action::Redo => self.editor.redo(),
            Action::Save => self.request_save(shell),
            Action::Watch => return self.watch(None, shell),
            Action::TryDraft => return self.play_draft(shell),
            Action::Share => {
                return Nav::open(ShareScreen::for_level(&self.editor.level_with_claims(), shell));
            }
            Action::Help => {
                let solver = panels::solver(&self.editor, &shell.voice());
                return Nav::open(HelpScreen::for_editor(self.editor.level().game(), solver, shell));
            }
            Action::Back if self.editor.selection().is_some() => self.editor.end_selection(),
            Action::Back => return Nav::Back,
            _ => self.handle_board_action(action),
        }
        Nav::Stay
    }

    /// Handles the painting and selecting tools. Using one of them gives the focus back to the board.
    fn handle_board_action(&mut self, action: Action) {
        let editor = &mut self.editor;
        let brush_count = editor.brush_names().len();
        let has_selection = editor.selection().is_some();
        match action {
            Action::Use => editor.paint(Tool::Brush),
            Action::Erase => editor.paint(Tool::Eraser),
            Action::Fill if has_selection => editor.paint(Tool::Brush),
            Action::Fill => editor.flood_fill(),
            Action::Rectangle if has_selection => editor.paint_outline(),
            Action::Select if has_selection => editor.end_selection(),
            Action::Select | Action::Rectangle => editor.begin_selection(),
            Action::MoveSelection => editor.pick_up(TransferMode::Move),
            Action::CopySelection => editor.pick_up(TransferMode::Copy),
            Action::NextBrush => editor.brush_index = (editor.brush_index + 1) % brush_count,
            Action::PreviousBrush => {
                editor.brush_index = (editor.brush_index + brush_count - 1) % brush_count
            }
            _ => {
                self.move_or_transform(action);
                return;
            }
        }
        self.mode = Mode::Painting;
    }

    /// Moves the cursor, or turns or mirrors. These actions work whether or not a selection is being carried.
    fn move_or_transform(&mut self, action: Action) {
        let editor = &mut self.editor;
        match action {
            Action::Go(dir) => editor.step_cursor(dir),
            Action::NEXT_SIDE => editor.go_to_side(usize::from(editor.cursor.side) + 1),
            Action::Rotate => editor.transform(Symmetry::QUARTER_TURN),
            Action::Mirror => editor.transform(Symmetry::MIRROR),
            Action::Flip => editor.transform(Symmetry::FLIP),
            _ => {}
        }
    }

    /// Opens a screen that plays `moves` on the draft, or the draft's solution if there are none.
    fn watch(&self, moves: Option<&str>, shell: &Shell) -> Nav {
        Nav::open(WatchScreen::new(&self.entry_marked_as_helped(shell), moves, shell))
    }

    /// Opens the draft for play, with a pane for each side.
    fn play_draft(&self, shell: &mut Shell) -> Nav {
        let mut screen = PlayScreen::new(self.entry_marked_as_helped(shell), Playlist::Campaign, shell);
        screen.open_panes(self.editor.side_count().into(), shell);
        Nav::open(screen)
    }

    /// Returns the draft as an entry, and records that the player has had help with it. The editor shows the solution,
    /// and a win of the draft counts for any level that is the same puzzle.
    fn entry_marked_as_helped(&self, shell: &Shell) -> LevelEntry {
        let entry = self.editor.to_entry();
        play::mark_helped(&entry.level, &shell.context.store);
        entry
    }
}
