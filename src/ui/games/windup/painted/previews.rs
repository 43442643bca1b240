//! Paints what each blow would do before it is made: its path, where it would stop, and the knobs it would wind.
//!
//! A *tag* is a short text on a colored background. Most have several forms, and the longest that fits is used.

use super::PaintedBoard;
use super::piece::charge_hue;
use crate::games::grid::{Dir, Pos};
use crate::ui::art::{Canvas, Hue, first_that_fits};

impl PaintedBoard<'_> {
    /// Tags the piece that the wind is on with "you", and with the arrows of any blows that would end there too.
    pub(super) fn draw_you_tag(&self, canvas: &mut Canvas, position: (u16, u16), max_width: u16) {
        let with_arrows = format!("you{}", self.view.stop_arrows(self.view.state.wind));
        if let Some(text) = first_that_fits(&[with_arrows.as_str(), "you", "@"], max_width) {
            canvas.draw_badge(position, text, self.palette.wind, &self.palette);
        }
    }

    /// Tags a cell with the blows that would stop in it, or else with the way that the wind would go on from it.
    pub(super) fn draw_destination_tag(
        &self,
        canvas: &mut Canvas,
        at: Pos,
        position: (u16, u16),
        max_width: u16,
    ) {
        let wind = self.palette.wind;
        let mut draw_tag = |forms: &[String], hue: Hue| {
            if let Some(text) = first_that_fits(forms, max_width) {
                canvas.draw_badge(position, text, hue, &self.palette);
            }
        };

        let arrows = self.view.stop_arrows(at);
        if let Some(first_arrow) = arrows.chars().next() {
            let forms = [format!("stop{arrows}"), format!("end{arrows}"), arrows, first_arrow.to_string()];
            draw_tag(&forms, Hue { main: wind.light, ..wind });
        } else if let Some(dir) = self.onward_dir(at) {
            let arrow = dir.arrow();
            let forms = [format!("ride{arrow}"), format!("»{arrow}"), arrow.to_string()];
            draw_tag(&forms, Hue { main: wind.deep, light: wind.main, ..wind });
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

    /// Draws a tag such as "→+1" for each knob that a blow would wind as the wind left this cell.
    ///
    /// The tag is on the edge nearest the knob, and off center toward the way that the blow goes, so that the
    /// tags of opposite blows do not overlap.
    pub(super) fn draw_winding_tags(&self, canvas: &mut Canvas, at: Pos) {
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
                    _ => middle_x + 1,
                };
                let row = match (winding.side, preview.dir) {
                    (Dir::Up, _) => 0,
                    (Dir::Down, _) => rows - 1,
                    (_, Dir::Up) => middle_row.saturating_sub(1),
                    _ => middle_row + 1,
                };
                canvas.draw_badge((x, row), &text, charge_hue(winding.by, &self.palette), &self.palette);
            }
        }
    }
}
