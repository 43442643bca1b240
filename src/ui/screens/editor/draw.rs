//! Draws the editor: a board for each side, a list beside them, and the open dialog on top.

use std::path::Path;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{EditorScreen, Mode, key_hints, panels};
use crate::error::display_path;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::text::sanitize;
use crate::ui::board::Cursor;
use crate::ui::games::board_for_editor;
use crate::ui::layout::{Message, Pane, Scene, TitleRow};
use crate::ui::paint::Painter;
use crate::ui::panel::Panel;
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words::editor::{describe_verdict, remarks, summarize_needs};
use crate::words::voice::Voice;

const MAX_FILE_NAME_CHARS: usize = 30;

impl EditorScreen {
    /// Draws everything except the dialog.
    pub(super) fn draw_scene(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let editor = &self.editor;
        let scene = Scene {
            title: TitleRow {
                name: format!("Editing {}", editor.level().about().title),
                details: self.details(),
                status: self.status(),
            },
            panes: (0..editor.side_count()).map(|side| self.pane(side, painter.theme)).collect(),
            focus: editor.cursor.side.into(),
            load_preview: None,
            shows_load_preview: false,
            pocket: None,
            panel: Some(self.panel(&shell.voice())),
            message: Message::new(&self.log, [self.standing_message()]),
            key_hints: key_hints::for_mode(editor, &self.mode),
        };
        scene.draw(painter, area);
    }

    fn details(&self) -> Vec<String> {
        let cursor = self.editor.cursor;
        let side = (self.editor.side_count() > 1).then(|| format!("Side {}", cursor.side + 1));
        side.into_iter().chain([format!("({}, {})", cursor.at.x, cursor.at.y), self.file_name()]).collect()
    }

    fn status(&self) -> Vec<String> {
        let mut phrases = vec![describe_verdict(&self.editor)];
        if self.editor.broken_claims().next().is_some() {
            phrases.push("a claim is broken".to_owned());
        } else if self.editor.is_unsaved() {
            phrases.push("unsaved".to_owned());
        }
        phrases
    }

    fn pane(&self, side: u8, theme: &Theme) -> Pane<'_> {
        let editor = &self.editor;
        // Every side marks the cursor's cell, because loading another side's save puts the player in that same cell.
        let selection = if editor.cursor.side == side { editor.selection() } else { None };
        let cursor = Cursor { at: editor.cursor.at, selection, in_view: self.in_view };
        Pane {
            board: board_for_editor(editor.level(), side, cursor, theme),
            caption: format!("Side {}", side + 1),
        }
    }

    fn file_name(&self) -> String {
        match self.editor.path().and_then(Path::file_name) {
            Some(name) => sanitize(&display_path(Path::new(name)), MAX_FILE_NAME_CHARS),
            None => "new level".to_owned(),
        }
    }

    fn panel(&self, voice: &Voice) -> Panel {
        let editor = &self.editor;
        match self.mode {
            Mode::Findings { selected } => panels::findings(editor, selected, voice),
            Mode::Fields { selected } | Mode::Typing { field: selected, .. } => {
                panels::fields(editor, selected)
            }
            _ => panels::brushes(editor),
        }
    }

    /// Explains the selected field while the fields have the focus, and otherwise sums up what the solver has found.
    fn standing_message(&self) -> String {
        match self.mode {
            Mode::Fields { selected } => {
                self.editor.fields().get(selected).map_or("", |field| field.help).to_owned()
            }
            Mode::Findings { .. } => String::new(),
            _ => [summarize_needs(&self.editor), remarks(&self.editor)].concat().join(" "),
        }
    }

    /// Draws the dialog of the current mode, if it has one.
    pub(super) fn draw_dialog(&self, painter: &mut Painter, area: Rect) {
        match &self.mode {
            Mode::Typing { field, text } => {
                let label = self.editor.fields().get(*field).map_or("", |field| field.label);
                text.draw(painter, area, label, "Enter keeps it, Ctrl+U clears it, Esc leaves it as it was.");
            }
            Mode::AskingToOverwrite => {
                let text = "The file has changed outside the editor since this draft was begun.";
                let hints = [(Action::Confirm, "replace"), (Action::Back, "keep it")];
                painter.draw_dialog(area, "Replace it?", &[(text.to_owned(), Style::new())], &hints);
            }
            Mode::AskingToRestore => {
                let title = "Bring back an older draft?";
                let text =
                    "You left an unsaved draft, but the file has changed since. The board shows the file.";
                let hints = [(Action::Confirm, "bring the draft back"), (Action::Back, "keep to the file")];
                painter.draw_dialog(area, title, &[(text.to_owned(), Style::new())], &hints);
            }
            Mode::Resizing { delta } => {
                let title = if *delta > 0 { "Add a row or a column" } else { "Cut a row or a column" };
                let hints = [(Action::Go(Dir::Up), "which edge"), (Action::Back, "done")];
                painter.draw_dialog(area, title, &[], &hints);
            }
            Mode::Painting | Mode::Fields { .. } | Mode::Findings { .. } => {}
        }
    }
}
