//! Selecting part of a board, moving, copying, turning and mirroring it, and adding or removing rows and columns.
//!
//! To move or copy a selection, the author picks it up, *carries* it with the cursor, and puts it down. All the while
//! the draft shows it as if it had been put down at the cursor. The whole carry is a single undo step.

use super::draft::Draft;
use super::editable::{Editable, Refusal};
use super::geometry::{Region, Reshape, Transfer, TransferMode};
use super::{Editor, EditorEvent};
use crate::games::grid::{Dir, Pos, Spot, Symmetry};

/// A selection that has been picked up and not yet put down.
pub(super) struct Carry {
    /// The draft as it was when the selection was picked up.
    original: Draft,
    transfer: Transfer,
    /// Whether the selection cannot be put down where it is. The editor then shows the original draft.
    is_refused: bool,
}

impl Editor {
    /// Returns the region that is being carried, or else the rectangle from where selecting began to the cursor.
    pub fn selection(&self) -> Option<Region> {
        match &self.carry {
            Some(carry) => Some(carry.transfer.target()),
            None => self.selection_anchor.map(|anchor| Region::between(self.cursor, anchor)),
        }
    }

    /// Returns whether a selection has been picked up and not yet put down.
    pub fn is_carrying(&self) -> bool {
        self.carry.is_some()
    }

    /// Returns whether the carried selection is being moved or copied, or `None` if nothing is being carried.
    #[cfg(test)]
    pub(super) fn transfer_mode(&self) -> Option<TransferMode> {
        self.carry.as_ref().map(|carry| carry.transfer.mode)
    }

    /// Starts a selection that has one corner at the cursor. The opposite corner then follows the cursor.
    pub fn begin_selection(&mut self) {
        self.selection_anchor = Some(self.cursor.at);
    }

    pub fn end_selection(&mut self) {
        self.selection_anchor = None;
    }

    /// Starts to carry the selection, or the cell under the cursor if nothing is selected.
    pub fn pick_up(&mut self, mode: TransferMode) {
        let from = self.selection().unwrap_or(Region { top_left: self.cursor, size: (1, 1) });
        let transfer = Transfer { mode, from, symmetry: Symmetry::default(), to: from.top_left };

        self.end_gesture();
        self.begin_gesture();
        self.carry = Some(Carry { original: self.draft.clone(), transfer, is_refused: false });
        self.cursor = from.top_left;
        self.selection_anchor = None;
    }

    /// Updates the draft to show the carried selection at the cursor, or as near to the cursor as it fits.
    pub(super) fn preview_carry(&mut self) {
        let Some(mut carry) = self.carry.take() else { return };

        let max_top_left = self.max_top_left_for(carry.transfer.target().size);
        if let Some(max) = max_top_left {
            self.cursor.at = Pos::new(self.cursor.at.x.min(max.x), self.cursor.at.y.min(max.y));
        }
        carry.transfer.to = self.cursor;

        let mut preview = carry.original.clone();
        let outcome = match max_top_left {
            Some(_) => with_level!(&mut preview.level, editable => editable.transfer(carry.transfer)),
            None => Err(Refusal::DoesNotFit),
        };
        carry.is_refused = outcome.is_err();
        self.edit_draft(|draft| {
            *draft = if carry.is_refused { carry.original.clone() } else { preview };
            Ok(())
        });
        if let Err(refusal) = outcome {
            self.events.push(EditorEvent::Refused(refusal));
        }
        self.carry = Some(carry);
    }

    /// Returns the furthest right and down that the top left cell of a region of this size can be,
    /// or `None` if the region does not fit on the board at all.
    fn max_top_left_for(&self, (width, height): (u8, u8)) -> Option<Pos> {
        let (board_width, board_height) = self.board_size();
        Some(Pos::new(board_width.checked_sub(width)?, board_height.checked_sub(height)?))
    }

    /// Ends the carry, leaving the selection at the cursor. Does nothing if the selection is not allowed there.
    pub fn put_down(&mut self) {
        if self.carry.as_ref().is_some_and(|carry| !carry.is_refused) {
            self.carry = None;
            self.end_gesture();
        }
    }

    /// Cancels the carry, restoring the draft and the cursor.
    pub fn cancel_carry(&mut self) {
        if let Some(carry) = self.carry.take() {
            self.cancel_gesture();
            self.cursor = carry.transfer.from.top_left;
        }
    }

    /// Turns or mirrors what is being carried, or else the selection, or else the whole level.
    pub fn transform(&mut self, symmetry: Symmetry) {
        if self.is_carrying() {
            self.transform_carried(symmetry);
        } else if self.selection_anchor.is_some() {
            self.transform_selection(symmetry);
        } else {
            self.reshape(Reshape {
                size: symmetry.transform_size(self.board_size()),
                symmetry,
                shift: (0, 0),
            });
        }
    }

    fn transform_carried(&mut self, symmetry: Symmetry) {
        if let Some(carry) = &mut self.carry {
            carry.transfer.symmetry = carry.transfer.symmetry.then(symmetry);
        }
        self.preview_carry();
    }

    /// Transforms the selection in place and selects the result.
    /// If the result cannot go there, it is left being carried, so that the author can put it elsewhere.
    fn transform_selection(&mut self, symmetry: Symmetry) {
        self.pick_up(TransferMode::Move);
        self.transform_carried(symmetry);

        let transformed = self.selection();
        self.put_down();
        if !self.is_carrying() {
            self.selection_anchor = transformed.map(|region| region.bottom_right().at);
        }
    }

    /// Adds a row or a column at `edge` if `delta` is 1, or removes one if it is -1.
    pub fn move_edge(&mut self, edge: Dir, delta: i8) {
        let (width, height) = self.board_size();
        let size = match edge {
            Dir::Left | Dir::Right => (width.saturating_add_signed(delta), height),
            Dir::Up | Dir::Down => (width, height.saturating_add_signed(delta)),
        };
        let shift = match edge {
            Dir::Left => (delta, 0),
            Dir::Up => (0, delta),
            Dir::Right | Dir::Down => (0, 0),
        };
        self.reshape(Reshape { size, symmetry: Symmetry::default(), shift });
    }

    /// Reshapes the whole level. The cursor moves with its cell, and the author's solution is turned to match.
    fn reshape(&mut self, reshape: Reshape) {
        let old_level = self.level().clone();
        let old_size = self.board_size();
        let old_cursor = self.cursor;
        self.selection_anchor = None;
        self.template = None;

        self.edit_draft(|draft| {
            draft.solution = draft.solution.as_deref().map(|moves| transform_moves(moves, reshape.symmetry));
            with_level!(&mut draft.level, editable => editable.reshape(reshape))
        });
        if *self.level() != old_level
            && let Some(at) = reshape.new_position(old_cursor.at, old_size)
        {
            self.move_cursor_to(Spot { at, ..old_cursor });
        }
    }
}

/// Turns or mirrors every direction in a written list of moves.
/// This works for both games, because both write a direction as its letter and use those letters for nothing else.
fn transform_moves(moves: &str, symmetry: Symmetry) -> String {
    let transform = |letter: char| match Dir::from_letter(letter.to_ascii_lowercase()) {
        Some(dir) if letter.is_uppercase() => symmetry.transform_dir(dir).letter().to_ascii_uppercase(),
        Some(dir) => symmetry.transform_dir(dir).letter(),
        None => letter,
    };
    moves.chars().map(transform).collect()
}
