//! Unlimited undo and redo.

/// `Past` is what undo needs to go back, and `Again` is what redo needs to go forward.
#[derive(Clone, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    New,
    Redo,
}

/// One thing that happens to a window's history. A list of these is all that it takes to make the window again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change<Made, Again> {
    Played(Made, Origin),
    Undone,
    /// Stands for a move that was made and then undone.
    Redoable(Again),
}

impl<Past, Again: Clone> History<Past, Again> {
    pub fn record(&mut self, past: Past, origin: Origin) {
        self.past.push(past);
        match origin {
            Origin::New => self.undone.clear(),
            Origin::Redo => _ = self.undone.pop(),
        }
    }

    pub fn last(&self) -> Option<&Past> {
        self.past.last()
    }

    /// How many moves could be undone.
    pub fn depth(&self) -> usize {
        self.past.len()
    }

    /// The newest first.
    pub fn back(&self) -> impl Iterator<Item = &Past> {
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

    pub fn add_redo(&mut self, again: Again) {
        self.undone.push(again);
    }

    pub fn is_empty(&self) -> bool {
        self.past.is_empty() && self.undone.is_empty()
    }

    pub fn forget_redo(&mut self) {
        self.undone.clear();
    }

    /// The fewest changes that make this history.
    pub fn changes<Made>(&self, made: impl Fn(&Past) -> Made) -> Vec<Change<Made, Again>> {
        let past = self.past.iter().map(|past| Change::Played(made(past), Origin::New));
        past.chain(self.undone.iter().cloned().map(Change::Redoable)).collect()
    }
}
