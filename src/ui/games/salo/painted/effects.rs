//! How the painted style draws each [`Effect`].
//!
//! Nothing is carried over from one frame to the next. Each tile is a pure function of the room's state, the kind
//! of effect, and the `percent` of the effect that has run.

use std::ops::Range;

use super::PaintedRoom;
use super::ground::tile_origin;
use super::wiring::Wire;
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::rules::WindowState;
use crate::games::salo::sight::Appearance;
use crate::ui::art::{Canvas, Rgb, Size, noise, offset_from_center, vector_length};
use crate::ui::games::salo::effect::{Effect, EffectKind};

// Times, in percent of an effect's length.
/// How long a spark takes to reach the furthest wall.
const SPARK_TRAVEL_TIME: u16 = 60;
/// The times, counted from the spark's arrival, at which a cell shows it.
const SPARK_VISIBLE: Range<i16> = 0..28;
/// How long the door takes to open.
const DOOR_OPENING_TIME: u16 = 30;
const HALFWAY: u8 = 50;

// Distances, in tiles.
const SAVE_RIPPLE_RADIUS: f32 = 4.0;
const WIN_RIPPLE_RADIUS: f32 = 12.0;
const RIPPLE_HALF_WIDTH: f32 = 0.15;

/// The share of a dissolving tile, in percent, that is drawn as dust: what has just gone, or is about to return.
const DUST_SHARE: u8 = 25;

/// A ring that spreads over the ground.
struct Ripple {
    center: Pos,
    /// The radius at the end of the effect, in tiles.
    max_radius: f32,
    color: Rgb,
}

impl PaintedRoom<'_> {
    /// Returns the tile of a cell, in one frame of an effect.
    pub(super) fn render_effect(
        &self,
        at: Pos,
        size: Size,
        appearance: Appearance,
        effect: &Effect,
    ) -> Canvas {
        let Self { view, palette, .. } = self;
        let percent = effect.percent;
        let save_ripple =
            |center| Ripple { center, max_radius: SAVE_RIPPLE_RADIUS, color: palette.ghost.main };
        let ripple = match &effect.kind {
            EffectKind::Toggle(moved) => {
                return self.render_spark(at, size, appearance, &moved.before, percent);
            }
            EffectKind::Load(moved) => {
                return self.render_dissolve(at, size, appearance, &moved.before, percent);
            }
            EffectKind::Save => save_ripple(view.window.at),
            EffectKind::SaveElsewhere(saved_cell) => save_ripple(*saved_cell),
            EffectKind::Win => Ripple {
                center: view.opened_door.unwrap_or(view.window.at),
                max_radius: WIN_RIPPLE_RADIUS,
                color: palette.gold.main,
            },
        };

        let mut canvas = self.render_still(at, size, appearance);
        // Red things flash, because they are what the save has stored.
        if matches!(effect.kind, EffectKind::Save) && percent < HALFWAY && self.has_red_thing(at, appearance)
        {
            canvas.tint(palette.red.light, 60);
        }
        if self.is_bare_ground(at, appearance) {
            self.draw_ripple(&mut canvas, at, &ripple, percent);
        }
        canvas
    }

    /// Returns how far the door has opened after a win, in percent.
    pub(super) fn door_open_percent(&self) -> u8 {
        match self.view.effect {
            Some(Effect { kind: EffectKind::Win, percent }) => {
                (100 * u16::from(percent) / DOOR_OPENING_TIME).min(100) as u8
            }
            _ => 100,
        }
    }

    /// Returns a tile while a spark runs along the wire of each toggled switch. A wall stays as it is in the
    /// window `before` until the spark arrives.
    fn render_spark(
        &self,
        at: Pos,
        size: Size,
        appearance: Appearance,
        before: &WindowState,
        percent: u8,
    ) -> Canvas {
        let spark_color = self.palette.gold.light;
        let tile = self.view.tile(at);
        let is_wired_here = |wire: &&Wire| self.view.switch_at(at) == Some(wire.switch);

        if matches!(tile, Tile::Wall(_))
            && let Some(wire) = self.sparking_wires.iter().find(is_wired_here)
        {
            let elapsed = time_since_spark(wire.percent_along(at).unwrap_or(0), percent);
            let state = if elapsed < 0 { before.things.state_of(tile) } else { appearance.state };
            let mut canvas = self.render_still(at, size, Appearance { state, ..appearance });
            if SPARK_VISIBLE.contains(&elapsed) {
                canvas.tint(spark_color, 40);
            }
            return canvas;
        }

        let mut canvas = self.render_still(at, size, appearance);
        if !self.is_bare_ground(at, appearance) {
            return canvas;
        }
        let (width, rows) = size;
        for wire in &self.sparking_wires {
            if let Some(percent_along) = wire.percent_along(at)
                && SPARK_VISIBLE.contains(&time_since_spark(percent_along, percent))
            {
                wire.draw(&mut canvas, at, spark_color);
                canvas.draw_label(width / 2, rows / 2, "*", self.palette.night, spark_color);
            }
        }
        canvas
    }

    /// Returns a tile during a load. In the first half, the blue things of the window `before` crumble away, and
    /// in the second half they form again as the load has reset them. Red things are as loaded throughout.
    fn render_dissolve(
        &self,
        at: Pos,
        size: Size,
        appearance: Appearance,
        before: &WindowState,
        percent: u8,
    ) -> Canvas {
        let appearance_before = Appearance::at(self.view.level, before, at);
        let has_blue_fixture = self.has_switch_or_wall(at, Color::Blue);
        if !has_blue_fixture && !appearance_before.pile.blue && !appearance.pile.blue {
            return self.render_still(at, size, appearance);
        }

        let mut shown = appearance;
        if percent < HALFWAY {
            shown.pile.blue = appearance_before.pile.blue;
            if has_blue_fixture {
                shown.state = appearance_before.state;
            }
        }

        // Each character of the tile has a fixed random threshold, and shows the blue things while
        // `solid_percent` is above that.
        let solid_percent = 2 * percent.abs_diff(HALFWAY);
        let (left, top) = tile_origin(at, size);
        let threshold = |x, row| noise(left + x, top + row);

        let mut canvas = self.render_without_blue(at, size, appearance);
        if at != self.view.window.at {
            let dust_thresholds = solid_percent..solid_percent.saturating_add(DUST_SHARE);
            let (width, rows) = size;
            for row in 0..rows {
                for x in (0..width).filter(|x| dust_thresholds.contains(&threshold(*x, row))) {
                    canvas.set_glyph(x, row, ':', self.palette.blue.main);
                }
            }
        }
        canvas
            .copy_cells_from(&self.render_still(at, size, shown), |x, row| threshold(x, row) < solid_percent);
        canvas
    }

    /// Draws the part of a ripple that falls on the tile of the cell `at`. The ripple fades as it spreads.
    fn draw_ripple(&self, canvas: &mut Canvas, at: Pos, ripple: &Ripple, percent: u8) {
        let color = ripple.color.mix(self.palette.floor, 25 + percent / 2);
        let radius = ripple.max_radius * f32::from(percent) / 100.0;
        let across = f32::from(at.x) - f32::from(ripple.center.x);
        let down = f32::from(at.y) - f32::from(ripple.center.y);

        let (width, rows) = canvas.size();
        canvas.map_pixels(|x, y, old| {
            // Both pixels of a character get the same color, which takes the fewest bytes to send.
            let distance =
                vector_length(across + offset_from_center(x, width), down + offset_from_center(y / 2, rows));
            if (distance - radius).abs() < RIPPLE_HALF_WIDTH { color } else { old }
        });
    }

    /// Returns whether a cell has a red crate, player, switch or wall, which are the things that a save stores.
    fn has_red_thing(&self, at: Pos, appearance: Appearance) -> bool {
        let window = &self.view.window;
        let has_red_player = at == window.at && window.color == Color::Red;
        appearance.pile.red || has_red_player || self.has_switch_or_wall(at, Color::Red)
    }

    /// Returns whether a cell is floor or rock with nothing on it. Ripples and sparks show only in such cells, so
    /// they seem to pass under things.
    fn is_bare_ground(&self, at: Pos, appearance: Appearance) -> bool {
        let view = &self.view;
        matches!(view.tile(at), Tile::Floor | Tile::Rock)
            && appearance.pile.is_empty()
            && at != view.window.at
            && view.other_players_at(at).next().is_none()
            && view.slots_at(at).next().is_none()
    }
}

/// Returns how long ago the spark reached a point `percent_along` its wire, when `effect_percent` of the effect
/// has run. The result is negative if the spark has yet to get there.
fn time_since_spark(percent_along: u8, effect_percent: u8) -> i16 {
    let arrival = u16::from(percent_along) * SPARK_TRAVEL_TIME / 100;
    i16::from(effect_percent) - arrival as i16
}
