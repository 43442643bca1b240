//! How the painted style draws each [`Effect`].
//!
//! Nothing is carried over from one frame to the next. Each tile is a pure function of the room's state, the kind
//! of effect, and the `percent` of the effect that has run.

use std::ops::Range;

use super::PaintedRoom;
use super::wiring::Wire;
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::rules::WindowState;
use crate::games::salo::sight::Appearance;
use crate::ui::art::{Canvas, Rgb, Size, offset_from_center, vector_length};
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
const SAVE_RIPPLE_RADIUS: f32 = 3.0;
const WIN_RIPPLE_RADIUS: f32 = 12.0;
const RIPPLE_HALF_WIDTH: f32 = 0.15;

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
            canvas.map_pixels(|_, y, color| if y < 2 { palette.red.light } else { color });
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
        let tile = self.view.tile(at);
        let has_toggled = |wire: &&Wire| {
            before.things.is_switch_on(wire.switch) != self.view.window.things.is_switch_on(wire.switch)
        };
        let mut sparking_wires = self.wires.iter().filter(has_toggled);
        let time_since_spark = |wire: &Wire| Some(time_since_spark(wire.percent_along(at)?, percent));

        if matches!(tile, Tile::Wall(_)) {
            let own_wire = sparking_wires.find(|wire| self.view.switch_at(at) == Some(wire.switch));
            let is_waiting = own_wire.and_then(time_since_spark).is_some_and(|elapsed| elapsed < 0);
            let state = if is_waiting { before.things.state_of(tile) } else { appearance.state };
            return self.render_still(at, size, Appearance { state, ..appearance });
        }

        let mut canvas = self.render_still(at, size, appearance);
        if self.is_bare_ground(at, appearance) {
            for wire in sparking_wires {
                if time_since_spark(wire).is_some_and(|elapsed| SPARK_VISIBLE.contains(&elapsed)) {
                    wire.draw(&mut canvas, at, self.palette.text, true);
                }
            }
        }
        canvas
    }

    /// Returns a tile during a load. In the first half, the blue things of the window `before` sink into the floor, and
    /// in the second half they rise again as the load has reset them. Red things are as loaded throughout.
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

        let mut without_blue = appearance;
        without_blue.pile.blue = false;
        let fixture = if has_blue_fixture { Tile::Floor } else { self.view.tile(at) };
        let mut canvas = self.render_layers(at, size, without_blue, fixture);

        let (_, rows) = size;
        let sunken_rows = rows - rows * u16::from(percent.abs_diff(HALFWAY)) / u16::from(HALFWAY);
        canvas.copy_cells_from(&self.render_still(at, size, shown), |_, row| row >= sunken_rows);
        canvas
    }

    /// Returns whether a cell has a switch or a wall of this color. Paint does not count, since it is neither
    /// saved nor reset.
    fn has_switch_or_wall(&self, at: Pos, color: Color) -> bool {
        let tile = self.view.tile(at);
        matches!(tile, Tile::Switch(_) | Tile::Wall(_)) && self.view.level.color_of(tile) == Some(color)
    }

    /// Draws the part of a ripple that falls on the tile of the cell `at`. The ripple fades as it spreads.
    fn draw_ripple(&self, canvas: &mut Canvas, at: Pos, ripple: &Ripple, percent: u8) {
        let color = ripple.color.mix(self.palette.floor[0], 35 + percent / 2);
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

    /// Returns whether a cell is floor with nothing on it. Ripples and sparks show only in such cells, so
    /// they seem to pass under things.
    fn is_bare_ground(&self, at: Pos, appearance: Appearance) -> bool {
        let view = &self.view;
        view.tile(at) == Tile::Floor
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
