//! Paints what each blow would do before it is made: its path, where it would stop, and the knobs it would wind.

use super::PaintedBoard;
use super::piece::charge_hue;
use super::sprites::WIND;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::Cell;
use crate::ui::art::{Canvas, Hue, Palette, Stamp};

/// The opacity of the wind's ghost, in percent.
const GHOST_OPACITY: u8 = 22;

impl PaintedBoard<'_> {
    /// Draws the wind's ghost in an empty cell, if a blow would stop there.
    pub(super) fn draw_ghost(&self, canvas: &mut Canvas, at: Pos) {
        // A hole must stay black to look like one.
        if !self.view.stop_arrows(at).is_empty() && self.view.level.cells.get(at) != Cell::Hole {
            // Its eyes are as faint as the rest of it, so that it is not taken for the wind itself.
            let faint = Palette { night: self.palette.floor[0], ..self.palette };
            Stamp { opacity: GHOST_OPACITY, ..Stamp::new(self.palette.wind, &faint) }.draw(canvas, WIND, 0);
        }
    }

    /// Marks the top right of a cell with the blows that would stop in it. On a piece that would carry the wind
    /// away, a fainter mark shows which way.
    pub(super) fn draw_destination_mark(&self, canvas: &mut Canvas, at: Pos) {
        let wind = self.palette.wind;
        let (width, _) = canvas.size();
        let arrows = self.view.stop_arrows(at);
        if !arrows.is_empty() {
            let left = width - arrows.chars().count() as u16 - 1;
            canvas.draw_badge((left, 0), &arrows, Hue { main: wind.light, ..wind }, &self.palette);
        } else if self.view.state.piece_at(at).is_some()
            && let Some(dir) = self.onward_dir(at)
        {
            canvas.draw_label(width - 3, 0, &format!("»{}", dir.arrow()), wind.main, wind.deep);
        }
    }

    /// Returns the direction in which the wind would leave a cell, in the first blow that passes through it.
    fn onward_dir(&self, at: Pos) -> Option<Dir> {
        // Each trail starts in the wind's own cell, which does not count as passing through.
        let mut steps = self.view.previews.iter().flat_map(|preview| preview.trail.iter().skip(1));
        steps.find(|(cell, _)| *cell == at).map(|(_, dir)| *dir)
    }

    /// Draws a pair of arrows for each blow that would pass through a cell.
    pub(super) fn draw_trails(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let middle_x = width / 2;
        let middle_row = (rows - 1) / 2;

        let steps = self.view.previews.iter().flat_map(|preview| &preview.trail);
        for (_, dir) in steps.filter(|(cell, _)| *cell == at) {
            let positions = match dir {
                Dir::Left | Dir::Right => [(width / 4, middle_row), (width - 1 - width / 4, middle_row)],
                Dir::Up | Dir::Down => [(middle_x, rows / 4), (middle_x, rows - 1 - rows / 4)],
            };
            for (x, row) in positions {
                canvas.set_glyph(x, row, dir.arrow(), self.palette.wind.main);
            }
        }
    }

    /// Draws a mark such as "→+1" for each knob that a blow would wind as the wind left this cell.
    ///
    /// The mark is on the edge nearest the knob, and off center toward the way that the blow goes, so that the
    /// marks of opposite blows do not overlap.
    pub(super) fn draw_winding_marks(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let middle_x = width / 2;
        let middle_row = (rows - 1) / 2;

        for preview in &self.view.previews {
            for winding in preview.windings.iter().filter(|winding| winding.from == at) {
                let text = format!("{}{:+}", preview.dir.arrow(), winding.by);
                let text_width = text.chars().count() as u16;
                let x = match (winding.side, preview.dir) {
                    (Dir::Left, _) => 0,
                    (Dir::Right, _) => width - text_width,
                    (_, Dir::Left) => middle_x - text_width,
                    _ => middle_x,
                };
                let row = match (winding.side, preview.dir) {
                    (Dir::Up, _) => 0,
                    (Dir::Down, _) => rows - 1,
                    (_, Dir::Up) => middle_row.saturating_sub(1).max(1),
                    _ => middle_row + 1,
                };
                canvas.draw_badge((x, row), &text, charge_hue(winding.by, &self.palette), &self.palette);
            }
        }
    }
}
