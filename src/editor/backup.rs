//! A draft outlasts its editor, and comes back in the next one.

use super::draft::Draft;
use super::{Editor, Event};
use crate::games::history::Origin;
use crate::store::drafts::Recovered;

impl Editor {
    /// Keeps a copy of the draft that would survive a crash.
    pub fn back_up(&mut self) {
        if self.backed_up != self.draft {
            self.write_backup();
        }
    }

    /// Makes a last try, and says whether closing the editor now would lose nothing.
    pub fn is_backed_up(&mut self) -> bool {
        if self.backed_up != self.draft || self.is_backup_failing {
            self.write_backup();
        }
        !self.is_backup_failing
    }

    fn write_backup(&mut self) {
        self.backed_up = self.draft.clone();
        self.is_backup_failing = false;
        if !self.is_unsaved() {
            self.files.remove_backup();
        } else if let Err(error) = self.files.write_backup(&self.draft.to_backup()) {
            self.is_backup_failing = true;
            self.events.push(Event::NotBackedUp(error));
        }
    }

    pub(super) fn recover(&mut self) {
        let (level, older_text) = match self.files.recover() {
            None => return,
            Some(Recovered::Current(level)) => (level, None),
            Some(Recovered::OfOlderText(level, text)) => (level, Some(text)),
        };
        let draft = Draft::from_backup(level);
        if draft == self.saved {
            self.files.remove_backup();
        } else if draft.level.game() != self.saved.level.game() {
            self.set_aside(&draft);
        } else if let Some(text) = older_text {
            self.older_draft = Some((draft, text));
        } else {
            self.bring_back(draft);
        }
    }

    pub fn has_an_older_draft(&self) -> bool {
        self.older_draft.is_some()
    }

    pub fn decide_on_older_draft(&mut self, is_wanted: bool) {
        let Some((draft, text)) = self.older_draft.take() else { return };
        if is_wanted {
            self.files.rebase_on(text);
            self.bring_back(draft);
        } else {
            self.set_aside(&draft);
        }
    }

    fn bring_back(&mut self, draft: Draft) {
        self.commit(draft, Origin::New);
        self.events.push(Event::Recovered);
    }

    fn set_aside(&mut self, draft: &Draft) {
        self.events.push(Event::SetAside(self.files.set_aside(&draft.to_backup())));
    }
}
