//! Everything that a Windup board shows, whichever style draws it.

use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{PieceKind, State, WindupLevel};
use crate::games::windup::preview::Preview;
use crate::ui::art::Size;
use crate::ui::board::Cursor;

/// The state of a board, and the markings to draw over it.
pub struct BoardView<'a> {
    pub level: &'a WindupLevel,
    pub state: &'a State,
    /// A preview of each blow that the player can make.
    pub previews: Vec<Preview>,
    /// The cell in which something is happening, during the animation of a move.
    pub highlight: Option<Pos>,
    /// The direction in which a hint has told the player to blow.
    pub hinted_dir: Option<Dir>,
    /// The editor's cursor.
    pub cursor: Option<Cursor>,
}

impl<'a> BoardView<'a> {
    /// Creates a view of `state` with no markings.
    pub fn new(level: &'a WindupLevel, state: &'a State) -> Self {
        Self { level, state, previews: Vec::new(), highlight: None, hinted_dir: None, cursor: None }
    }

    /// Returns the board's width and height in cells.
    pub fn size(&self) -> Size {
        (self.level.cells.width().into(), self.level.cells.height().into())
    }

    /// Returns the cell to keep on screen if the whole board does not fit.
    pub fn focus(&self) -> Pos {
        self.cursor.map(|cursor| cursor.in_view).or(self.highlight).unwrap_or(self.state.wind)
    }

    /// Returns an arrow for each blow that would leave the wind in this cell.
    pub fn stop_arrows(&self, at: Pos) -> String {
        self.previews.iter().filter(|preview| preview.stop == at).map(|preview| preview.dir.arrow()).collect()
    }

    /// Returns whether this is the first cell that the hinted blow would enter.
    pub fn is_hinted(&self, at: Pos) -> bool {
        self.hinted_dir.is_some_and(|dir| self.state.wind.toward(dir) == at)
    }

    /// Returns whether the editor's cursor or selection covers this cell.
    pub fn is_selected(&self, at: Pos) -> bool {
        self.cursor.is_some_and(|cursor| cursor.highlights(at))
    }
}

/// Returns whether pieces need letters for their kinds. A level of movers alone does not.
pub fn has_other_than_movers(state: &State) -> bool {
    PieceKind::ALL.into_iter().any(|kind| kind != PieceKind::Mover && state.has_kind(kind))
}
