//! Unlimited undo and redo, for a window in either game and for the editor.
//!
//! A [`History`] is two stacks. It does not hold the present state, and applies nothing: its owner pushes what it
//! will need to go back, and gets that again from [`History::undo`].

/// The moves that can be undone, and those that can be redone.
///
/// `Past` is what undo needs to go back, such as the position before a move. `Redo` is what redo needs to go
/// forward, such as the move itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<Past, Redo> {
    undo_stack: Vec<Past>,
    redo_stack: Vec<Redo>,
}

/// Whether a move is being made for the first time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The move is new, and leaves nothing to redo.
    New,
    /// The move is the one that was last undone. Any others can still be redone after it.
    Redo,
}

/// One step of a window's history. Applying a window's changes to a new window rebuilds it, undo and redo included.
///
/// `Record` is what it takes to repeat a move exactly, and `Redo` is as in [`History`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change<Record, Redo> {
    /// A move was made or redone.
    Played(Record, Origin),
    /// The last move was undone.
    Undone,
    /// Shorthand for a move that was made and then undone, which leaves only something to redo.
    Redoable(Redo),
}

// Deriving this would require `Past` and `Redo` to have defaults too.
impl<Past, Redo> Default for History<Past, Redo> {
    fn default() -> Self {
        Self { undo_stack: Vec::new(), redo_stack: Vec::new() }
    }
}

impl<Past, Redo: Clone> History<Past, Redo> {
    /// Records that a move has been made. [`Self::undo`] will return `past`.
    pub fn record(&mut self, past: Past, origin: Origin) {
        self.undo_stack.push(past);
        match origin {
            Origin::New => self.redo_stack.clear(),
            Origin::Redo => {
                self.redo_stack.pop();
            }
        }
    }

    /// Removes and returns the newest entry, or `None` if there is nothing to undo.
    ///
    /// `to_redo` works out from that entry what redo will need.
    pub fn undo(&mut self, to_redo: impl FnOnce(&Past) -> Redo) -> Option<Past> {
        let past = self.undo_stack.pop()?;
        self.redo_stack.push(to_redo(&past));
        Some(past)
    }

    /// Returns the entry that [`Self::undo`] would remove.
    pub fn last(&self) -> Option<&Past> {
        self.undo_stack.last()
    }

    /// Returns how many moves could be undone.
    pub fn depth(&self) -> usize {
        self.undo_stack.len()
    }

    /// Iterates over the entries that could be undone, newest first.
    pub fn newest_first(&self) -> impl Iterator<Item = &Past> {
        self.undo_stack.iter().rev()
    }

    /// Returns what is next to be redone. To redo it, apply it and then [`Self::record`] it with [`Origin::Redo`].
    pub fn next_redo(&self) -> Option<&Redo> {
        self.redo_stack.last()
    }

    /// Makes `redo` the next thing to be redone, as a [`Change::Redoable`] asks.
    pub fn add_redo(&mut self, redo: Redo) {
        self.redo_stack.push(redo);
    }

    pub fn forget_redo(&mut self) {
        self.redo_stack.clear();
    }

    /// Returns whether there is nothing to undo and nothing to redo.
    pub fn is_empty(&self) -> bool {
        self.undo_stack.is_empty() && self.redo_stack.is_empty()
    }

    /// Returns the shortest list of changes that rebuilds this history. `to_record` extracts each entry's move.
    pub fn changes<Record>(&self, to_record: impl Fn(&Past) -> Record) -> Vec<Change<Record, Redo>> {
        let played = self.undo_stack.iter().map(|past| Change::Played(to_record(past), Origin::New));
        let redoable = self.redo_stack.iter().cloned().map(Change::Redoable);
        played.chain(redoable).collect()
    }
}
