//! Applies edits to the draft, and undoes and redoes them. Every tool changes the draft through this file.
//!
//! The history holds whole drafts. Each edit is one undo step, unless it is part of a *gesture*: a run of edits that
//! the author sees as one, such as a stroke of the mouse, a carry, or the typing of a text.

use super::draft::Draft;
use super::editable::{EditResult, Editable};
use super::findings::claimed_needs;
use super::{Editor, EditorEvent};
use crate::games::Level;
use crate::games::grid::Spot;
use crate::games::history::Origin;

/// How far a gesture has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gesture {
    /// The gesture has not changed the draft yet.
    Begun,
    /// The gesture has changed the draft and added its undo step, so its further edits add none.
    Recorded,
}

impl Editor {
    /// Applies `edit` to the draft's level. If `edit` refuses, the draft stays as it was.
    pub(super) fn edit_level(&mut self, edit: impl FnOnce(&mut Level) -> EditResult) {
        self.edit_draft(|draft| edit(&mut draft.level));
    }

    /// Applies `edit` to the draft. If `edit` refuses, the draft stays as it was.
    pub(super) fn edit_draft(&mut self, edit: impl FnOnce(&mut Draft) -> EditResult) {
        self.events.push(EditorEvent::EditAttempted);
        let mut edited = self.draft.clone();
        if let Err(refusal) = edit(&mut edited) {
            self.events.push(EditorEvent::Refused(refusal));
            return;
        }

        if edited != self.draft {
            self.report_lost_claims(&edited);
            self.commit(edited, Origin::New);
        }
        if with_level!(self.level(), editable => editable.can_be_template(self.cursor)) {
            self.template = Some(self.cursor);
        }
    }

    /// Queues [`EditorEvent::ClaimLost`] for each need that was claimed before this undo step, and is not in `edited`.
    /// Erasing a switch removes the claims that name it, which the author may not expect.
    fn report_lost_claims(&mut self, edited: &Draft) {
        let before = match self.history.last() {
            Some(before_gesture) if self.gesture == Some(Gesture::Recorded) => before_gesture,
            _ => &self.draft,
        };
        // If the puzzle is the same, any missing claim was withdrawn on purpose.
        if edited.is_same_puzzle(before) {
            return;
        }
        for ban in claimed_needs(&before.level) {
            if !claimed_needs(&edited.level).contains(ban) {
                self.events.push(EditorEvent::ClaimLost(*ban));
            }
        }
    }

    /// Makes `draft` the current draft, and adds an undo step unless the gesture under way has one already.
    pub(super) fn commit(&mut self, draft: Draft, origin: Origin) {
        let previous = self.replace_draft(draft);
        if self.gesture == Some(Gesture::Recorded) {
            return;
        }
        self.history.record(previous, origin);
        if self.gesture.is_some() {
            self.gesture = Some(Gesture::Recorded);
        }
    }

    /// Makes `draft` the current draft without touching the history, and returns the previous draft.
    fn replace_draft(&mut self, draft: Draft) -> Draft {
        let previous = std::mem::replace(&mut self.draft, draft);
        self.update_solver(&previous);

        // The new draft may have a smaller board, or fewer sides.
        self.cursor = self.clamp_to_board(self.cursor);
        self.selection_anchor = self.selection_anchor.map(|at| self.clamp_to_board(Spot { side: 0, at }).at);
        self.template = self.template.filter(|template| template.side < self.side_count());
        previous
    }

    pub fn undo(&mut self) {
        self.events.push(EditorEvent::EditAttempted);
        match self.history.undo(|_| self.draft.clone()) {
            Some(earlier) => {
                self.replace_draft(earlier);
            }
            None => self.events.push(EditorEvent::NothingToUndo),
        }
    }

    pub fn redo(&mut self) {
        self.events.push(EditorEvent::EditAttempted);
        match self.history.next_redo() {
            Some(draft) => self.commit(draft.clone(), Origin::Redo),
            None => self.events.push(EditorEvent::NothingToRedo),
        }
    }

    /// Begins a gesture, unless one is under way.
    pub(super) fn begin_gesture(&mut self) {
        if self.gesture.is_none() {
            self.gesture = Some(Gesture::Begun);
        }
    }

    /// Ends a stroke, or the typing of a text. It does not end a carry, which goes on until it is put down.
    pub fn end_gesture(&mut self) {
        if self.is_carrying() {
            return;
        }
        // A gesture that ends with the draft that it began with should leave no undo step.
        if self.history.last() == Some(&self.draft) {
            self.cancel_gesture();
        }
        self.gesture = None;
    }

    /// Ends the gesture and undoes all of its edits, which cannot then be redone.
    pub fn cancel_gesture(&mut self) {
        let has_edits = self.gesture == Some(Gesture::Recorded);
        self.gesture = None;
        if has_edits {
            self.undo();
            self.history.forget_redo();
        }
    }
}
