//! Painting a cell, a stroke, a rectangle or a region.

use super::area::line;
use super::canvas::{Canvas, Refusal};
use super::{Editor, Event};
use crate::games::grid::{Grid, Pos, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
}

impl Editor {
    /// Paints the selection, or else the cursor's cell.
    pub fn paint(&mut self, tool: Tool) {
        let cells = self.selection().map_or(vec![self.cursor], |area| area.cells().collect());
        self.paint_cells(&cells, tool);
    }

    /// Paints the edge of the selection.
    pub fn outline(&mut self) {
        let cells = Vec::from_iter(self.selection().into_iter().flat_map(|area| area.outline()));
        self.paint_cells(&cells, Tool::Brush);
    }

    /// Paints all that is joined to the cursor's cell and like it.
    pub fn fill(&mut self) {
        let (Spot { side, at }, (width, height)) = (self.cursor, self.size());
        let is_like =
            |at: Pos| on_canvas!(self.level(), canvas => canvas.are_alike(self.cursor, Spot { side, at }));
        let region = Grid::from_fn(width, height, is_like).region(at, |is_like| is_like);
        let cells = region.iter().filter(|(_, is_in)| *is_in).map(|(at, _)| Spot { side, at });
        self.paint_cells(&Vec::from_iter(cells), Tool::Brush);
    }

    /// The mouse has left the board, so the stroke goes on from wherever it comes back.
    pub fn lift_brush(&mut self) {
        self.is_brush_down = false;
    }

    /// Paints on from the cursor to `to`, or begins there. Until [`Self::end_gesture`], it is all one undo.
    pub fn stroke(&mut self, to: Spot, tool: Tool) {
        let goes_on = self.is_brush_down && self.gesture.is_some() && self.cursor.side == to.side;
        let from = goes_on.then_some(self.cursor);
        self.is_brush_down = true;
        self.begin_gesture();
        self.point(to);
        let to = self.cursor;
        let cells = from.map_or(vec![to.at], |from| line(from.at, to.at));
        self.paint_cells(&Vec::from_iter(cells.into_iter().map(|at| Spot { at, ..to })), tool);
    }

    /// A cell that cannot be painted is left out.
    fn paint_cells(&mut self, cells: &[Spot], tool: Tool) {
        if cells.is_empty() {
            return;
        }
        let (brush, model, mut refusal) = ((tool == Tool::Brush).then_some(self.brush), self.model, None);
        self.edit(|level| {
            refusal = on_canvas!(level, canvas => paint_each(canvas, cells, brush, model));
            Ok(())
        });
        self.events.extend(refusal.map(Event::Refused));
        self.anchor = None;
    }
}

/// It gives the first refusal.
fn paint_each<L: Canvas>(
    canvas: &mut L,
    cells: &[Spot],
    brush: Option<usize>,
    model: Option<Spot>,
) -> Option<Refusal> {
    let brush = brush.map_or(L::ERASER, |index| L::BRUSHES[index].0);
    let mut refusal = None;
    for spot in cells {
        let mut painted = canvas.clone();
        match painted.paint(*spot, brush, model) {
            Ok(()) => *canvas = painted,
            Err(why) => _ = refusal.get_or_insert(why),
        }
    }
    refusal
}
