//! All that is shown of a Windup board, whichever style draws it.

use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Level, State};
use crate::games::windup::preview::Preview;
use crate::ui::art::Size;
use crate::ui::board::Cursor;

pub struct BoardView<'a> {
    pub level: &'a Level,
    pub state: &'a State,
    /// One for each blow that can be made now.
    pub previews: Vec<Preview>,
    /// Where something is happening.
    pub spotlight: Option<Pos>,
    pub advice: Option<Dir>,
    pub cursor: Option<Cursor>,
}

impl<'a> BoardView<'a> {
    pub fn of(level: &'a Level, state: &'a State) -> Self {
        Self { level, state, previews: Vec::new(), spotlight: None, advice: None, cursor: None }
    }

    pub fn size(&self) -> Size {
        (self.level.cells.width().into(), self.level.cells.height().into())
    }

    pub fn focus(&self) -> Pos {
        self.cursor.map(|cursor| cursor.in_view).or(self.spotlight).unwrap_or(self.state.wind)
    }

    /// The arrows of the blows that would leave the wind in this cell.
    pub fn stops_at(&self, at: Pos) -> String {
        self.previews.iter().filter(|preview| preview.stop == at).map(|preview| preview.dir.arrow()).collect()
    }
}
