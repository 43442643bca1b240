//! What each blow would do, drawn before it is made: its way, its stop, and the sign that it gives each knob.

use super::PaintedBoard;
use super::piece::sign_hue;
use crate::games::grid::{Dir, Pos};
use crate::ui::art::{Canvas, Hue, first_within};

impl PaintedBoard<'_> {
    /// The blows that would end here, or else the way that a piece here would carry the wind on, in `room` columns.
    pub(super) fn draw_blows(
        &self,
        canvas: &mut Canvas,
        at: Pos,
        place: (u16, u16),
        room: u16,
        names_wind: bool,
    ) {
        let (wind, stops) = (self.palette.wind, self.view.stops_at(at));
        let trails = self.view.previews.iter().flat_map(|preview| preview.trail.iter().skip(1));
        let onward: String =
            trails.filter(|(cell, _)| *cell == at).map(|(_, dir)| dir.arrow()).take(1).collect();
        let (forms, hue) = if names_wind {
            (vec![format!("you{stops}"), "you".to_owned(), "@".to_owned()], wind)
        } else if let Some(first) = stops.chars().next() {
            let forms = ["stop", "end", ""].map(|word| format!("{word}{stops}"));
            ([forms.to_vec(), vec![first.to_string()]].concat(), Hue { main: wind.light, ..wind })
        } else if !onward.is_empty() {
            (
                vec![format!("ride{onward}"), format!("»{onward}"), onward],
                Hue { main: wind.deep, light: wind.main, ..wind },
            )
        } else {
            return;
        };
        if let Some(text) = first_within(&forms, room) {
            canvas.chip(place, text, hue, &self.palette);
        }
    }

    /// An arrow for each blow that would pass through.
    pub(super) fn draw_trails(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let trails = self.view.previews.iter().flat_map(|preview| &preview.trail);
        for (_, dir) in trails.filter(|(cell, _)| *cell == at) {
            let (x, row) = (width / 2, (rows - 1) / 2);
            let places = match dir {
                Dir::Left | Dir::Right => [(width / 4, row), (width - 1 - width / 4, row)],
                Dir::Up | Dir::Down => [(x, rows / 4), (x, rows - 1 - rows / 4)],
            };
            places.into_iter().for_each(|(x, row)| canvas.glyph(x, row, dir.arrow(), self.palette.wind.main));
        }
    }

    /// "→+" beside each knob that a blow would wind as it left this cell, toward the way that the blow goes.
    pub(super) fn draw_signs(&self, canvas: &mut Canvas, at: Pos) {
        let (width, rows) = canvas.size();
        let (middle, center) = ((rows - 1) / 2, width / 2);
        for preview in &self.view.previews {
            for winding in preview.windings.iter().filter(|winding| winding.from == at) {
                let sign = if winding.by > 0 { '+' } else { '-' };
                let text = format!("{}{sign}1", preview.dir.arrow());
                let length = text.chars().count() as u16;
                let x = match (winding.side, preview.dir) {
                    (Dir::Left, _) => 0,
                    (Dir::Right, _) => width - length,
                    (_, Dir::Left) => center - length,
                    _ => center + 1,
                };
                let row = match (winding.side, preview.dir) {
                    (Dir::Up, _) => 0,
                    (Dir::Down, _) => rows - 1,
                    (_, Dir::Up) => middle.saturating_sub(1),
                    _ => middle + 1,
                };
                canvas.chip((x, row), &text, sign_hue(winding.by, &self.palette), &self.palette);
            }
        }
    }
}
