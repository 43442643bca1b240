//! Unlimited undo and redo.

/// `Past` is what undo needs to go back, and `Again` is what redo needs to go forward.
pub struct History<Past, Again> {
    past: Vec<Past>,
    undone: Vec<Again>,
}

impl<Past, Again> Default for History<Past, Again> {
    fn default() -> Self {
        Self { past: Vec::new(), undone: Vec::new() }
    }
}

/// Whether a move is new, which clears what could be redone, or is the redoing of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    New,
    Redo,
}

impl<Past, Again> History<Past, Again> {
    pub fn record(&mut self, past: Past, origin: Origin) {
        self.past.push(past);
        self.undone.truncate(if origin == Origin::Redo { self.undone.len().saturating_sub(1) } else { 0 });
    }

    pub fn last(&self) -> Option<&Past> {
        self.past.last()
    }

    /// The newest first.
    pub fn back(&self) -> impl ExactSizeIterator<Item = &Past> {
        self.past.iter().rev()
    }

    pub fn undo(&mut self, again: impl FnOnce(&Past) -> Again) -> Option<Past> {
        let past = self.past.pop()?;
        self.undone.push(again(&past));
        Some(past)
    }

    pub fn next_redo(&self) -> Option<&Again> {
        self.undone.last()
    }

    pub fn is_empty(&self) -> bool {
        self.past.is_empty() && self.undone.is_empty()
    }
}
