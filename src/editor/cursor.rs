//! Moves the editor's cursor over the board and between the sides of a room, and adds and removes those sides.

use super::editable::{EditResult, Refusal};
use super::{Editor, salo};
use crate::games::Level;
use crate::games::grid::{Dir, Pos, Spot};
use crate::games::salo::level::SaloLevel;

impl Editor {
    /// Moves the cursor to `spot`, or to the nearest cell of the board. A carried selection goes with it.
    pub fn move_cursor_to(&mut self, spot: Spot) {
        self.cursor = self.clamp_to_board(spot);
        self.preview_carry();
    }

    /// Moves the cursor by one cell. It stops at the edge of the board.
    pub fn step_cursor(&mut self, dir: Dir) {
        let from = self.cursor.at;
        let next = from.toward(dir);
        // Coordinates are unsigned, so a step off the top or left edge wraps around. Do not move in that case.
        let at = if next.distance(from) == 1 { next } else { from };
        self.move_cursor_to(Spot { at, ..self.cursor });
    }

    /// Moves the cursor to the same cell on another side. An index past the last side wraps around.
    pub fn go_to_side(&mut self, side: usize) {
        let side = (side % usize::from(self.side_count())) as u8;
        self.move_cursor_to(Spot { side, ..self.cursor });
    }

    /// Returns the cell of the level that is nearest to `spot`.
    pub(super) fn clamp_to_board(&self, Spot { side, at }: Spot) -> Spot {
        let (width, height) = self.board_size();
        Spot {
            side: side.min(self.side_count() - 1),
            at: Pos::new(at.x.min(width - 1), at.y.min(height - 1)),
        }
    }

    /// Adds an empty side with the same outline as the cursor's side, and moves the cursor there.
    pub fn add_side(&mut self) {
        let source_side = self.cursor.side;
        let old_count = self.side_count();
        self.edit_sides(|room| salo::add_side(room, source_side));
        if self.side_count() > old_count {
            self.go_to_side(old_count.into());
        }
    }

    /// Removes the side that the cursor is on.
    pub fn remove_side(&mut self) {
        let side = self.cursor.side;
        self.edit_sides(|room| salo::remove_side(room, side));
    }

    /// Applies an edit to a room's sides. It is refused for a Windup level, which has none.
    fn edit_sides(&mut self, edit: impl FnOnce(&mut SaloLevel) -> EditResult) {
        self.edit_level(|level| match level {
            Level::Salo(room) => edit(room),
            Level::Windup(_) => Err(Refusal::SidesAreForSalo),
        });
    }
}
