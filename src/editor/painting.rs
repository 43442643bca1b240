//! The editor's painting tools: a single cell, a stroke of the mouse, a rectangle and a flood fill.

use super::editable::{EditResult, Editable};
use super::geometry::line;
use super::{Editor, EditorEvent};
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::salo::level::Color;

/// What cells are painted with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// The brush that the author has selected.
    Brush,
    Eraser,
}

impl Editor {
    /// Returns the color that the selected brush paints in, or `None` if its things have no color.
    pub fn brush_color(&self) -> Option<Color> {
        fn has_color<L: Editable>(_: &L, brush_index: usize) -> bool {
            L::has_color(L::BRUSHES[brush_index].0)
        }
        let color = self.brush_colors.get(&self.brush_index).copied().unwrap_or_default();
        with_level!(self.level(), editable => has_color(editable, self.brush_index)).then_some(color)
    }

    /// Gives the color of the thing under the cursor to the brush that paints such things.
    pub(super) fn pick_up_color(&mut self) {
        fn brush_and_color<L: Editable>(level: &L, spot: Spot) -> Option<(usize, Color)> {
            let (brush, color) = level.brush_and_color(spot)?;
            Some((L::BRUSHES.iter().position(|(listed, _)| *listed == brush)?, color))
        }
        let picked = with_level!(self.level(), editable => brush_and_color(editable, self.cursor));
        self.brush_colors.extend(picked);
    }

    /// Paints the selection, or the cell under the cursor if nothing is selected.
    pub fn paint(&mut self, tool: Tool) {
        let cells = match self.selection() {
            Some(region) => region.cells().collect(),
            None => vec![self.cursor],
        };
        self.paint_cells(&cells, tool);
    }

    /// Paints the cells along the edge of the selection.
    pub fn paint_outline(&mut self) {
        if let Some(region) = self.selection() {
            let cells: Vec<Spot> = region.outline().collect();
            self.paint_cells(&cells, Tool::Brush);
        }
    }

    /// Paints the cell under the cursor, and every cell like it that is connected to it.
    pub fn flood_fill(&mut self) {
        let side = self.cursor.side;
        let (width, height) = self.board_size();
        let matching = Grid::from_fn(
            width,
            height,
            |at: Pos| with_level!(self.level(), editable => editable.have_same_contents(self.cursor, Spot { side, at })),
        );
        let connected = matching.flood_fill(self.cursor.at, |is_match| is_match);

        let cells: Vec<Spot> = connected
            .iter()
            .filter(|(_, is_connected)| *is_connected)
            .map(|(at, _)| Spot { side, at })
            .collect();
        self.paint_cells(&cells, Tool::Brush);
    }

    /// Begins a stroke at `to`, or continues one by painting a line from the cursor to `to`.
    /// The whole stroke is a single undo step, which lasts until [`Self::end_gesture`].
    pub fn paint_stroke(&mut self, to: Spot, tool: Tool) {
        let from = self.cursor;
        let is_continuing = self.is_brush_down && self.gesture.is_some() && from.side == to.side;
        self.is_brush_down = true;
        self.begin_gesture();
        self.move_cursor_to(to);

        // The cursor stays on the board, even if `to` is off it.
        let to = self.cursor;
        let cells = if is_continuing {
            line(from.at, to.at).into_iter().map(|at| Spot { at, ..to }).collect()
        } else {
            vec![to]
        };
        self.paint_cells(&cells, tool);
    }

    /// Interrupts a stroke because the mouse has left the board, so that no line is drawn to where it comes back.
    pub fn lift_brush(&mut self) {
        self.is_brush_down = false;
    }

    /// Paints `cells` as one edit and clears the selection.
    /// Cells that cannot be painted are skipped, and the first refusal is queued as an event.
    fn paint_cells(&mut self, cells: &[Spot], tool: Tool) {
        if cells.is_empty() {
            return;
        }
        let brush_index = match tool {
            Tool::Brush => Some(self.brush_index),
            Tool::Eraser => None,
        };
        let color = self.brush_color().unwrap_or_default();
        let template = self.template;

        let mut outcome = Ok(());
        self.edit_level(|level| {
            outcome =
                with_level!(level, editable => paint_each(editable, cells, brush_index, color, template));
            // The cells that could be painted stay painted, even if others were refused.
            Ok(())
        });
        if let Err(refusal) = outcome {
            self.events.push(EditorEvent::Refused(refusal));
        }
        self.selection_anchor = None;
    }
}

/// Paints each of `cells` that can be painted, and returns the first refusal. With no `brush_index`, it erases them.
fn paint_each<L: Editable>(
    level: &mut L,
    cells: &[Spot],
    brush_index: Option<usize>,
    color: Color,
    template: Option<Spot>,
) -> EditResult {
    let brush = brush_index.map_or(L::ERASER, |index| L::BRUSHES[index].0);
    let mut outcome = Ok(());
    for &spot in cells {
        // A refused edit may leave the level half changed, so each cell is tried on a copy.
        let mut painted = level.clone();
        let result = painted.apply_brush(spot, brush, color, template);
        if result.is_ok() {
            *level = painted;
        }
        outcome = outcome.and(result);
    }
    outcome
}
