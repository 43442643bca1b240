//! Backs up an unsaved draft, so that it survives a crash or a quit, and recovers it in the next editor.
//!
//! This file decides when to write a backup and what to do with a recovered one. `store/drafts.rs` does the I/O.

use super::draft::Draft;
use super::{Editor, EditorEvent};
use crate::games::history::Origin;
use crate::store::drafts::{RecoveredDraft, TextHash};

/// A recovered draft whose file has changed since the draft was begun.
pub(super) struct OlderDraft {
    draft: Draft,
    /// The hash of the file's text when the draft was begun.
    base_hash: TextHash,
}

impl Editor {
    /// Brings the backup up to date, if the draft has changed. A failed write is not retried until the next change.
    pub fn back_up(&mut self) {
        if self.backed_up_draft != self.draft {
            self.write_backup();
        }
    }

    /// Brings the backup up to date, retrying a failed write. Returns `false` if closing would lose the draft.
    pub fn back_up_before_closing(&mut self) -> bool {
        if self.backed_up_draft != self.draft || self.is_backup_failing {
            self.write_backup();
        }
        !self.is_backup_failing
    }

    /// Writes the backup, or removes it if the draft has no unsaved changes.
    fn write_backup(&mut self) {
        self.backed_up_draft = self.draft.clone();
        self.is_backup_failing = false;
        if !self.is_unsaved() {
            self.files.remove_backup();
        } else if let Err(error) = self.files.write_backup(&self.draft.to_backup()) {
            self.is_backup_failing = true;
            self.events.push(EditorEvent::BackupFailed(error));
        }
    }

    /// Restores a draft that an earlier editor left unsaved. If the file has changed since, the author is asked first.
    pub(super) fn recover_backup(&mut self) {
        let (level, outdated_hash) = match self.files.recover() {
            None => return,
            Some(RecoveredDraft::Current(level)) => (level, None),
            Some(RecoveredDraft::Outdated(level, base_hash)) => (level, Some(base_hash)),
        };
        let draft = Draft::from_backup(level);

        if draft == self.saved_draft {
            self.files.remove_backup();
        } else if draft.level.game() != self.saved_draft.level.game() {
            // An editor works on one game, so it cannot continue a draft of the other.
            self.set_aside(&draft);
        } else if let Some(base_hash) = outdated_hash {
            self.older_draft = Some(OlderDraft { draft, base_hash });
        } else {
            self.restore(draft);
        }
    }

    /// Returns whether a recovered draft is waiting for [`Self::restore_older_draft`] or
    /// [`Self::set_aside_older_draft`].
    pub fn has_older_draft(&self) -> bool {
        self.older_draft.is_some()
    }

    /// Makes the older draft the current one. The next save asks before it overwrites the file's newer text.
    pub fn restore_older_draft(&mut self) {
        let Some(OlderDraft { draft, base_hash }) = self.older_draft.take() else { return };
        self.files.rebase_on(base_hash);
        self.restore(draft);
    }

    /// Moves the older draft to a separate file, and leaves the current draft as it was loaded.
    pub fn set_aside_older_draft(&mut self) {
        let Some(OlderDraft { draft, .. }) = self.older_draft.take() else { return };
        self.set_aside(&draft);
    }

    /// Makes a recovered draft the current one, as a step that can be undone.
    fn restore(&mut self, draft: Draft) {
        self.commit(draft, Origin::New);
        self.events.push(EditorEvent::DraftRecovered);
    }

    fn set_aside(&mut self, draft: &Draft) {
        let path = self.files.set_aside(&draft.to_backup());
        self.events.push(EditorEvent::DraftSetAside(path));
    }
}
