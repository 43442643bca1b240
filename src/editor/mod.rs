//! The level editor for both games, without its screen, which is in `ui/screens/editor/`.
//!
//! An [`Editor`] holds a *draft*: the level that the author is working on. The screen calls its methods, and then shows
//! the [`EditorEvent`]s that it has queued. Every edit goes the same way:
//!
//! 1. A tool changes a copy of the draft, or refuses. So a draft is always a legal level, and can be played, shared or
//!    backed up at any moment.
//! 2. The copy becomes the draft, and the previous draft goes into the undo history.
//! 3. If the puzzle has changed, the solver starts on it in the background, unless it has answered for it before.
//! 4. After the next frame, the screen calls [`Editor::back_up`]. The level's own file is written only by a save.
//!
//! Most files add methods to `Editor`:
//!
//! | File | Job |
//! | --- | --- |
//! | `subject.rs` | Says what to open: a blank level, a file or a copy. |
//! | `event.rs` | Lists what the editor reports to its screen. |
//! | `draft.rs` | Defines the draft. |
//! | `edits.rs` | Applies an edit to the draft, and undoes and redoes it. |
//! | `cursor.rs` | Moves the cursor, and adds and removes the sides that it moves between. |
//! | `painting.rs` | Paints cells, strokes, rectangles and fills. |
//! | `arranging.rs` | Selects, moves, copies, turns and resizes. |
//! | `geometry.rs` | Defines the regions, lines and transforms that those tools work with. |
//! | `fields.rs` | Changes the properties of things, and the level's texts. |
//! | `editable.rs` | Defines what the tools need from a game. `salo/` and `windup.rs` implement it. |
//! | `analysis.rs`, `solving.rs` | Run the solver, and remember its answers. |
//! | `findings.rs` | Compares those answers with the author's claims. |
//! | `saving.rs` | Decides which par, solution and needs the file gets, and writes it. |
//! | `backup.rs` | Backs up an unsaved draft, and recovers it in the next editor. |

/// Evaluates `$body` with `$editable` bound to the game's own level inside `$level`, whichever game that is.
macro_rules! with_level {
    ($level:expr, $editable:ident => $body:expr) => {
        match $level {
            $crate::games::Level::Salo($editable) => $body,
            $crate::games::Level::Windup($editable) => $body,
        }
    };
}

pub mod analysis;
mod arranging;
mod backup;
mod cursor;
mod draft;
mod editable;
mod edits;
mod event;
pub mod fields;
pub mod findings;
pub mod geometry;
pub mod painting;
mod salo;
pub mod saving;
mod solving;
mod subject;
#[cfg(test)]
mod tests;
mod windup;

use std::collections::HashMap;

use arranging::Carry;
use backup::OlderDraft;
use draft::Draft;
use editable::Editable;
pub use editable::{Refusal, cycle_choice};
use edits::Gesture;
pub use event::EditorEvent;
use solving::Solver;
pub use subject::{EditSubject, blank_level};

use crate::error::Result;
use crate::games::Level;
use crate::games::grid::{Pos, Spot};
use crate::games::history::History;
use crate::games::salo::level::Color;
use crate::job::Jobs;
use crate::store::Store;
use crate::store::drafts::DraftFiles;

/// The index of the brush that is selected at first: rock in Salo, and void in Windup.
const INITIAL_BRUSH: usize = 1;

/// A level that is open for editing, with its undo history, its solver and its files.
pub struct Editor {
    draft: Draft,
    history: History<Draft, Draft>,
    /// The run of edits that is under way, and will be a single undo step.
    gesture: Option<Gesture>,
    /// What has happened since [`Self::take_events`] was last called.
    events: Vec<EditorEvent>,

    pub cursor: Spot,
    /// The selected brush, as an index into [`Self::brush_names`].
    pub brush_index: usize,
    /// The color of each brush, by its index, for the brushes whose things the author has changed.
    brush_colors: HashMap<usize, Color>,
    /// Whether the next point of a mouse stroke is joined to the cursor by a line. Leaving the board clears it.
    is_brush_down: bool,
    /// The cell of the thing that was last painted or changed. A newly painted thing copies its properties.
    template: Option<Spot>,
    /// The corner at which the selection began. The opposite corner is the cursor.
    selection_anchor: Option<Pos>,
    carry: Option<Carry>,

    solver: Solver,

    files: DraftFiles,
    /// The draft as it was when it was last saved, or else opened.
    saved_draft: Draft,
    /// The level as it was opened, followed by the level that each save wrote. If the solver has no answer, a save
    /// reuses the claims of the newest of these that is the same puzzle.
    saved_versions: Vec<Level>,
    /// The draft as it was at the last save or attempt to back it up.
    backed_up_draft: Draft,
    /// Whether the last attempt to write the backup failed.
    is_backup_failing: bool,
    /// A recovered draft that is waiting for the author to say whether they want it.
    older_draft: Option<OlderDraft>,
}

impl Editor {
    /// Opens `subject` and starts the solver. If an earlier editor left an unsaved draft of it, that is recovered.
    pub fn open(subject: EditSubject, store: &Store, jobs: &Jobs) -> Result<Self> {
        store.policy.check_may_manage_levels()?;
        let (level, files) = subject.load(store)?;
        let draft = Draft::from_file(level.clone());

        let mut editor = Self {
            draft: draft.clone(),
            history: History::default(),
            gesture: None,
            events: Vec::new(),
            cursor: Spot { side: 0, at: Pos::new(1, 1) },
            brush_index: INITIAL_BRUSH,
            brush_colors: HashMap::new(),
            is_brush_down: false,
            template: None,
            selection_anchor: None,
            carry: None,
            solver: Solver::start(&draft.level, jobs),
            files,
            saved_draft: draft.clone(),
            saved_versions: vec![level],
            backed_up_draft: draft,
            is_backup_failing: false,
            older_draft: None,
        };
        // A board of one row or one column has no cell at (1, 1).
        editor.cursor = editor.clamp_to_board(editor.cursor);
        editor.recover_backup();
        Ok(editor)
    }

    /// Returns the draft's level, which has no par or solution. See [`Self::level_with_claims`] for one that has.
    pub fn level(&self) -> &Level {
        &self.draft.level
    }

    /// Returns the number of sides that the level has. A Windup level always has one.
    pub fn side_count(&self) -> u8 {
        match self.level() {
            Level::Salo(room) => room.sides.len() as u8,
            Level::Windup(_) => 1,
        }
    }

    /// Returns the width and the height of the board.
    fn board_size(&self) -> (u8, u8) {
        with_level!(self.level(), editable => Editable::size(editable))
    }

    /// Returns the names of the brushes that this level's game has.
    pub fn brush_names(&self) -> Vec<&'static str> {
        fn names<L: Editable>(_: &L) -> Vec<&'static str> {
            L::BRUSHES.iter().map(|(_, name)| *name).collect()
        }
        with_level!(self.level(), editable => names(editable))
    }

    /// Removes and returns the events that have been queued since the last call.
    pub fn take_events(&mut self) -> Vec<EditorEvent> {
        std::mem::take(&mut self.events)
    }
}
