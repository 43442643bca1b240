//! What clicks and drags do in the editor.

use super::{EditorScreen, Mode};
use crate::editor::painting::Tool;
use crate::games::grid::Spot;
use crate::settings::action::Action;
use crate::ui::input::Button;
use crate::ui::paint::ClickTarget;
use crate::ui::screens::Nav;
use crate::ui::shell::Shell;

impl EditorScreen {
    /// Handles a click on `target`, or a drag onto it. Only the board responds to a drag.
    pub(super) fn handle_click(&mut self, target: ClickTarget, button: Button, shell: &Shell) -> Nav {
        match target {
            ClickTarget::Cell { pane, at } => self.click_cell(Spot { side: pane as u8, at }, button),
            _ if is_drag(button) => {}
            ClickTarget::Tab(side) => self.editor.go_to_side(side),
            ClickTarget::Item(index) => return self.click_list_row(index, button, shell),
            ClickTarget::Action(_) => {}
        }
        Nav::Stay
    }

    /// Handles a click in whichever list is showing: the findings, the fields or the brushes.
    fn click_list_row(&mut self, index: usize, button: Button, shell: &Shell) -> Nav {
        match &mut self.mode {
            Mode::Findings { selected } => {
                *selected = index;
                return self.act_on_finding(index, Action::Use, shell);
            }
            Mode::Fields { .. } => self.change_field(index, if button == Button::Right { -1 } else { 1 }),
            _ => self.editor.brush_index = index.min(self.editor.brush_names().len() - 1),
        }
        Nav::Stay
    }

    fn click_cell(&mut self, spot: Spot, button: Button) {
        let editor = &mut self.editor;
        if !is_drag(button) {
            // End the previous stroke here too, in case the terminal did not report the button's release.
            editor.end_gesture();
        }

        // While the fields have the focus, a click chooses the thing whose fields are listed.
        if let Mode::Fields { selected } = &mut self.mode {
            *selected = 0;
            editor.move_cursor_to(spot);
            return;
        }
        if editor.is_carrying() {
            editor.move_cursor_to(spot);
            return;
        }

        let has_selection = editor.selection().is_some();
        match button {
            Button::Left if has_selection => {
                editor.move_cursor_to(spot);
                editor.begin_selection();
            }
            Button::LeftDrag if has_selection => editor.move_cursor_to(spot),
            Button::Left | Button::LeftDrag => editor.paint_stroke(spot, Tool::Brush),
            Button::Right | Button::RightDrag => editor.paint_stroke(spot, Tool::Eraser),
        }
    }
}

fn is_drag(button: Button) -> bool {
    matches!(button, Button::LeftDrag | Button::RightDrag)
}
