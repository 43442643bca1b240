//! What the mouse does in the editor.

use super::{EditorScreen, Mode};
use crate::editor::painting::Tool;
use crate::games::grid::Spot;
use crate::settings::action::Action;
use crate::ui::input::Button;
use crate::ui::paint::ClickTarget;
use crate::ui::screens::Nav;
use crate::ui::shell::Shell;

impl EditorScreen {
    pub(super) fn click(&mut self, hit: ClickTarget, button: Button, shell: &Shell) -> Nav {
        let editor = &mut self.editor;
        match (hit, button, &mut self.mode) {
            (ClickTarget::Cell { pane, at }, ..) => self.click_cell(Spot { side: pane as u8, at }, button),
            (_, Button::Drag | Button::RightDrag, _) | (ClickTarget::Action(_), ..) => {}
            (ClickTarget::Tab(side), ..) => editor.go_to_side(side),
            (ClickTarget::Item(index), _, Mode::Findings(chosen)) => {
                *chosen = index;
                return self.act_on_finding(index, Action::Use, shell);
            }
            (ClickTarget::Item(index), Button::Left, Mode::Fields(_)) => self.change_field(index, 1),
            (ClickTarget::Item(index), Button::Right, Mode::Fields(_)) => self.change_field(index, -1),
            (ClickTarget::Item(brush), ..) => editor.brush = brush.min(editor.brush_names().len() - 1),
        }
        Nav::Stay
    }

    fn click_cell(&mut self, spot: Spot, button: Button) {
        let editor = &mut self.editor;
        if matches!(button, Button::Left | Button::Right) {
            // In case the end of the last stroke was never reported.
            editor.end_gesture();
        }
        match (&mut self.mode, button) {
            // With the fields open, a click picks the thing to set up.
            (Mode::Fields(index), _) => {
                *index = 0;
                editor.point(spot);
            }
            _ if editor.transfer_mode().is_some() => editor.point(spot),
            (_, Button::Left) if editor.selection().is_some() => {
                editor.point(spot);
                editor.begin_selection();
            }
            (_, Button::Drag) if editor.selection().is_some() => editor.point(spot),
            (_, Button::Left | Button::Drag) => editor.paint_stroke(spot, Tool::Brush),
            (_, Button::Right | Button::RightDrag) => editor.paint_stroke(spot, Tool::Eraser),
        }
    }
}
