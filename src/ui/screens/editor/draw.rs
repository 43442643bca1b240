//! Draws the editor: a board for each side, the panels beside them, and the open dialog on top.

use std::path::Path;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{EditorScreen, Mode, key_hints, panels};
use crate::error::display_path;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::text::sanitize;
use crate::ui::board::Cursor;
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::games::board_for_editor;
use crate::ui::layout::Scene;
use crate::ui::paint::Painter;
use crate::ui::panel::Panel;
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words::voice::Voice;

const MAX_FILE_NAME_CHARS: usize = 30;

impl EditorScreen {
    /// Draws everything except the dialog.
    pub(super) fn draw_scene(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let editor = &self.editor;
        let scene = Scene {
            brand: "EDITOR",
            title: editor.level().about().title.clone(),
            status: self.status().to_owned(),
            panes: (0..editor.side_count()).map(|side| self.framed_board(side, painter.theme)).collect(),
            focus: editor.cursor.side.into(),
            panels: self.panels(&shell.voice()),
            key_hints: key_hints::for_mode(editor, &self.mode),
            note: self.note(),
            log: &self.log,
        };
        scene.draw(painter, area);
    }

    fn status(&self) -> &'static str {
        if self.editor.broken_claims().next().is_some() {
            "a claim is broken"
        } else if self.editor.is_unsaved() {
            "unsaved"
        } else {
            ""
        }
    }

    fn framed_board(&self, side: u8, theme: &Theme) -> FramedBoard<'_> {
        let editor = &self.editor;
        let at = editor.cursor.at;
        let has_focus = editor.cursor.side == side;

        // Every side marks the cursor's cell, because loading another side's save puts the player in that same cell.
        let selection = if has_focus { editor.selection() } else { None };
        let cursor = Cursor { at, selection, in_view: self.in_view };

        let name = format!("Side {}", side + 1);
        let footer = if has_focus {
            vec![
                format!("({}, {})", at.x, at.y),
                format!("brush: {}", editor.brush_names()[editor.brush_index]),
            ]
        } else {
            Vec::new()
        };
        FramedBoard {
            board: board_for_editor(editor.level(), side, cursor, theme),
            title: if editor.side_count() == 1 { self.file_name() } else { name.clone() },
            tab: Some(Tab { name, short_name: (side + 1).to_string() }),
            footer,
        }
    }

    fn file_name(&self) -> String {
        match self.editor.path().and_then(Path::file_name) {
            Some(name) => sanitize(&display_path(Path::new(name)), MAX_FILE_NAME_CHARS),
            None => "new level".to_owned(),
        }
    }

    fn panels(&self, voice: &Voice) -> Vec<Panel> {
        let editor = &self.editor;
        match self.mode {
            Mode::Findings { selected } => vec![panels::findings(editor, selected, voice)],
            Mode::Fields { selected } | Mode::Typing { field: selected, .. } => {
                vec![panels::fields(editor, selected), panels::solver(editor, voice)]
            }
            _ => vec![panels::brushes(editor), panels::solver(editor, voice)],
        }
    }

    /// Returns the explanation of the selected field while the fields have the focus, and otherwise the level's note.
    fn note(&self) -> &str {
        match self.mode {
            Mode::Fields { selected } => self.editor.fields().get(selected).map_or("", |field| field.help),
            _ => &self.editor.level().about().note,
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
