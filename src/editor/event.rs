//! What the editor reports to its screen. `words/editor.rs` turns each event into a line of the log.

use std::path::PathBuf;

use super::Refusal;
use super::saving::SavedSolution;
use crate::error::{Error, Result};
use crate::games::Score;
use crate::games::salo::ban::Ban;

/// Something that has happened in the editor. A [`Ban`] here stands for a need that a room can claim.
#[derive(Debug, PartialEq, Eq)]
pub enum EditorEvent {
    /// An edit, an undo or a redo was attempted, so earlier messages may be out of date.
    EditAttempted,
    /// An edit was not allowed.
    Refused(Refusal),
    /// An unsaved draft from an earlier editor has been restored.
    DraftRecovered,
    /// A recovered draft was not used, and has been moved to the file at this path, unless that failed.
    DraftSetAside(Result<PathBuf>),
    NothingToUndo,
    NothingToRedo,
    /// The author has claimed these needs.
    Claimed(Vec<Ban>),
    /// The author asked to claim every proved need, but there was no unclaimed one.
    NothingToClaim,
    /// The author has withdrawn a claim.
    ClaimWithdrawn(Ban),
    /// The solver has disproved a claim, by a win with this score.
    ClaimBroken(Ban, Score),
    /// An edit has removed a claim, by erasing the switch that the claim named.
    ClaimLost(Ban),
    /// A route has become the author's solution.
    SolutionRecorded,
    /// The draft's backup could not be written.
    BackupFailed(Error),
    /// The level has been written to its file.
    Saved {
        path: PathBuf,
        solution: SavedSolution,
        /// The needs that the draft claims, but that were left out of the file because they are not proved.
        dropped_needs: Vec<Ban>,
    },
    /// The level's file could not be written.
    SaveFailed(Error),
}
