//! The effects. Each is a pure function of the position, of what has just happened, and of how far it has got.

use super::ground::origin;
use super::wiring::is_wired_to;
use super::{Keep, PaintedRoom};
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::rules::Window;
use crate::games::salo::sight::Look;
use crate::ui::art::{Canvas, Rgb, Size, length, noise, off_center};
use crate::ui::games::salo::effect::{Cause, Effect};

/// The share of its time in which a pulse gets to the furthest wall, and the door opens. Both are percent.
const PULSE_TIME: u16 = 60;
const DOOR_TIME: u16 = 30;

/// How far a ripple spreads, in tiles.
const SAVE_REACH: f32 = 4.0;
const WIN_REACH: f32 = 12.0;

impl PaintedRoom<'_> {
    pub(super) fn in_motion(&self, at: Pos, size: Size, look: Look, effect: &Effect) -> Canvas {
        let (view, palette, percent) = (&self.view, &self.palette, effect.percent);
        let still = || self.still(at, size, look, Keep::All);
        let ripple = |mut canvas: Canvas, from: Pos, reach: f32, color: Rgb| {
            // It runs under things, and fades as it spreads.
            if !self.is_clear(at, look) {
                return canvas;
            }
            let color = color.mix(palette.floor, 25 + percent / 2);
            ring(&mut canvas, at, from, reach * f32::from(percent) / 100.0, color);
            canvas
        };
        match &effect.cause {
            Cause::Toggle(moved) => self.pulse(at, size, look, &moved.was, percent),
            Cause::Save => {
                ripple(self.stamp(still(), at, look, percent), view.window.at, SAVE_REACH, palette.ghost.main)
            }
            Cause::SaveElsewhere(from) => ripple(still(), *from, SAVE_REACH, palette.ghost.main),
            Cause::Load(moved) => self.dissolve(at, size, look, &moved.was, percent),
            Cause::Win => ripple(still(), view.exit.unwrap_or(view.window.at), WIN_REACH, palette.gold.main),
        }
    }

    fn is_clear(&self, at: Pos, look: Look) -> bool {
        let view = &self.view;
        let has_somebody = at == view.window.at
            || view.figures_at(at).next().is_some()
            || view.slots_at(at).next().is_some();
        matches!(view.tile(at), Tile::Floor | Tile::Rock) && !has_somebody && look.pile.is_empty()
    }

    /// In percent.
    pub(super) fn door_opening(&self) -> u8 {
        match self.view.effect {
            Some(Effect { cause: Cause::Win, percent }) => {
                (100 * u16::from(percent) / DOOR_TIME).min(100) as u8
            }
            _ => 100,
        }
    }

    /// A spark runs along the wire, and each wall turns as it arrives.
    fn pulse(&self, at: Pos, size: Size, look: Look, was: &Window, percent: u8) -> Canvas {
        let (view, spark) = (&self.view, self.palette.gold.light);
        // How long ago the spark was here, in percent of the effect.
        let age = |reach: u8| i16::from(percent) - (u16::from(reach) * PULSE_TIME / 100) as i16;
        let is_passing = |age: i16| (0..28).contains(&age);
        let own = self.live_wires.iter().find(|wire| is_wired_to(wire.switch, view, at));
        if let (Some(wire), Tile::Wall(_)) = (own, view.tile(at)) {
            let age = age(wire.reach(at).unwrap_or(0));
            let state = if age < 0 { was.things.state_of(view.tile(at)) } else { look.state };
            let mut canvas = self.still(at, size, Look { state, ..look }, Keep::All);
            if is_passing(age) {
                canvas.tint(spark, 40);
            }
            return canvas;
        }
        let mut canvas = self.still(at, size, look, Keep::All);
        let is_clear = self.is_clear(at, look);
        for wire in
            self.live_wires.iter().filter(|wire| is_clear && wire.reach(at).map(age).is_some_and(is_passing))
        {
            wire.draw(&mut canvas, at, spark);
            canvas.label(size.0 / 2, size.1 / 2, "*", self.palette.night, spark);
        }
        canvas
    }

    /// What the save has taken flashes.
    fn stamp(&self, mut canvas: Canvas, at: Pos, look: Look, percent: u8) -> Canvas {
        let view = &self.view;
        let is_taken = look.pile.red
            || at == view.window.at && view.window.color == Color::Red
            || self.has_fixture(at, Color::Red);
        if is_taken && percent < 50 {
            canvas.tint(self.palette.red.light, 60);
        }
        canvas
    }

    /// Blue things crumble away and then form again as they began. Red ones stand as the slot has them.
    fn dissolve(&self, at: Pos, size: Size, look: Look, was: &Window, percent: u8) -> Canvas {
        let before = Look::at(self.view.level, was, at);
        if !self.has_fixture(at, Color::Blue) && !before.pile.blue && !look.pile.blue {
            return self.still(at, size, look, Keep::All);
        }
        let mut old = look;
        old.pile.blue = before.pile.blue;
        if self.has_fixture(at, Color::Blue) {
            old.state = before.state;
        }
        let (shown, whole) = if percent < 50 { (old, 100 - 2 * percent) } else { (look, 2 * (percent - 50)) };
        let (left, top) = origin(at, size);
        let grain = |x, row| noise(left + x, top + row);
        let mut canvas = self.still(at, size, look, Keep::RedOnly);
        let dust = self.palette.blue.main;
        for (x, row) in (0..size.1).flat_map(|row| (0..size.0).map(move |x| (x, row))) {
            if at != self.view.window.at && (whole..whole.saturating_add(25)).contains(&grain(x, row)) {
                canvas.glyph(x, row, ':', dust);
            }
        }
        canvas.take_from(&self.still(at, size, shown, Keep::All), |x, row| grain(x, row) < whole);
        canvas
    }
}

/// The part that falls on the tile `at` of a ring round `from`. The radius is in tiles.
fn ring(canvas: &mut Canvas, at: Pos, from: Pos, radius: f32, color: Rgb) {
    let (width, rows) = canvas.size();
    let offset = |tile: u8, from: u8, part: u16, parts: u16| {
        f32::from(tile) - f32::from(from) + off_center(part, parts)
    };
    // Whole cells in one color, which take the fewest bytes.
    canvas.shade(|x, y, old| {
        let distance = length(offset(at.x, from.x, x, width), offset(at.y, from.y, y / 2, rows));
        if (distance - radius).abs() < 0.15 { color } else { old }
    });
}
