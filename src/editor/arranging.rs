//! Selecting, moving, copying, turning and mirroring, and changing the board's edges.

use super::Editor;
use super::area::{Area, Carrying, Reshape, Transfer};
use super::canvas::{Canvas, Refusal};
use super::draft::Draft;
use crate::games::grid::{Dir, Pos, Spot, Symmetry};

/// A selection on its way to another place. The draft shows it as if it were put down where it is.
pub(super) struct Carry {
    before: Draft,
    transfer: Transfer,
    /// It cannot be put down here, so the draft is as it was before.
    is_refused: bool,
}

impl Editor {
    /// From where selecting began to the cursor, or else what is being carried.
    pub fn selection(&self) -> Option<Area> {
        let carried = self.carry.as_ref().map(|carry| carry.transfer.target());
        carried.or(self.anchor.map(|anchor| Area::between(self.cursor, anchor)))
    }

    pub fn carrying(&self) -> Option<Carrying> {
        self.carry.as_ref().map(|carry| carry.transfer.carrying)
    }

    pub fn begin_selection(&mut self) {
        self.anchor = Some(self.cursor.at);
    }

    pub fn end_selection(&mut self) {
        self.anchor = None;
    }

    /// Takes up the selection, or else the cursor's cell. It then goes where the cursor does.
    pub fn pick_up(&mut self, carrying: Carrying) {
        let from = self.selection().unwrap_or(Area { corner: self.cursor, size: (1, 1) });
        let transfer = Transfer { carrying, from, symmetry: Symmetry::default(), to: from.corner };
        self.end_gesture();
        self.begin_gesture();
        self.carry = Some(Carry { before: self.draft.clone(), transfer, is_refused: false });
        (self.cursor, self.anchor) = (from.corner, None);
    }

    /// Shows what is carried at the cursor, or as near to it as it fits.
    pub(super) fn bring_carried(&mut self) {
        let Some(mut carry) = self.carry.take() else { return };
        let (board, size) = (self.size(), carry.transfer.target().size);
        let spare = board.0.checked_sub(size.0).zip(board.1.checked_sub(size.1));
        if let Some((right, down)) = spare {
            self.cursor.at = Pos::new(self.cursor.at.x.min(right), self.cursor.at.y.min(down));
        }
        carry.transfer.to = self.cursor;
        let mut moved = carry.before.clone();
        let outcome = match spare {
            Some(_) => on_canvas!(&mut moved.level, canvas => canvas.transfer(carry.transfer)),
            None => Err(Refusal::DoesNotFit),
        };
        carry.is_refused = outcome.is_err();
        self.edit_draft(|draft| {
            *draft = if carry.is_refused { carry.before.clone() } else { moved };
            Ok(())
        });
        self.events.extend(outcome.err().map(super::Event::Refused));
        self.carry = Some(carry);
    }

    /// It stays in hand if it cannot go here.
    pub fn put_down(&mut self) {
        if self.carry.take_if(|carry| !carry.is_refused).is_some() {
            self.end_gesture();
        }
    }

    pub fn put_back(&mut self) {
        if let Some(carry) = self.carry.take() {
            self.cancel_gesture();
            self.cursor = carry.transfer.from.corner;
        }
    }

    /// Turns or mirrors what is carried, or else the selection, or else the whole level.
    pub fn transform(&mut self, symmetry: Symmetry) {
        let is_in_place = self.carry.is_none() && self.anchor.is_some();
        if is_in_place {
            self.pick_up(Carrying::Move);
        }
        let Some(carry) = &mut self.carry else {
            return self.reshape(Reshape { size: symmetry.size(self.size()), symmetry, shift: (0, 0) });
        };
        carry.transfer.symmetry = carry.transfer.symmetry.then(symmetry);
        self.bring_carried();
        // If it cannot go back where it was, it stays in hand to be put elsewhere.
        if let Some(carry) = self.carry.take_if(|carry| is_in_place && !carry.is_refused) {
            self.end_gesture();
            self.anchor = Some(carry.transfer.target().last().at);
        }
    }

    /// Adds a row or a column on that edge, or with `by` -1 takes one away.
    pub fn move_edge(&mut self, edge: Dir, by: i8) {
        let (width, height) = self.size();
        let (size, shift) = match edge {
            Dir::Left => ((width.saturating_add_signed(by), height), (by, 0)),
            Dir::Right => ((width.saturating_add_signed(by), height), (0, 0)),
            Dir::Up => ((width, height.saturating_add_signed(by)), (0, by)),
            Dir::Down => ((width, height.saturating_add_signed(by)), (0, 0)),
        };
        self.reshape(Reshape { size, symmetry: Symmetry::default(), shift });
    }

    /// The cursor keeps its cell, and the author's solution turns with the level.
    fn reshape(&mut self, reshape: Reshape) {
        let (before, cursor, size) = (self.level().clone(), self.cursor, self.size());
        (self.anchor, self.model) = (None, None);
        self.edit_draft(|draft| {
            draft.solution = draft.solution.as_deref().map(|moves| turned(moves, reshape.symmetry));
            on_canvas!(&mut draft.level, canvas => canvas.reshape(reshape))
        });
        if let Some(at) = reshape.image(cursor.at, size).filter(|_| *self.level() != before) {
            self.point(Spot { at, ..cursor });
        }
    }
}

/// Both games write a direction as its letter, and use those letters for nothing else.
fn turned(moves: &str, symmetry: Symmetry) -> String {
    let turn = |letter: char| match Dir::from_letter(letter.to_ascii_lowercase()) {
        Some(dir) if letter.is_uppercase() => symmetry.dir(dir).letter().to_ascii_uppercase(),
        Some(dir) => symmetry.dir(dir).letter(),
        None => letter,
    };
    moves.chars().map(turn).collect()
}
