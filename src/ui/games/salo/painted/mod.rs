//! The painted style: a Salo room as pixel art.
//!
//! Each tile is drawn on a [`Canvas`] of its own. A row of the terminal holds two rows of pixels, so in these
//! files `y` counts pixels and `row` counts rows of the terminal. A tile has these layers, from the bottom up:
//!
//! | Layer | What it shows | Drawn by |
//! | --- | --- | --- |
//! | Ground | Rock, floor or fog. | [`ground`] |
//! | Wires | The lines from each switch to its walls. | [`wiring`] |
//! | Fixture | A switch, a wall, paint or the door: the things that never move. | [`things`], [`door`] |
//! | Figures | Players, crates, and the *ghosts* that stand where a load would put them. | [`figures`] |
//! | Marks | What else a load would change. | [`marks`] |
//! | Route | The way that a hint suggests. | this file |
//! | Effect | The animation after a move. | [`effects`] |
//!
//! The board has no words, only letters and numbers. The art is in [`sprites`]. [`miniature`] draws the tile that is
//! too small for a sprite, and [`icons`] draws single things for the legend.

mod colors;
mod crate_moves;
pub mod door;
mod effects;
mod figures;
pub mod ground;
pub mod icons;
mod marks;
mod miniature;
pub mod sprites;
mod things;
mod wiring;

use crate_moves::CrateMove;
use door::Lamp;
use figures::{Figure, Surroundings};
use wiring::Wire;

use super::brackets;
use super::effect::{Effect, EffectKind};
use super::view::{RoomView, Showing};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::rules::{Move, WindowState};
use crate::games::salo::sight::{Appearance, Sight};
use crate::ui::art::{Canvas, Palette, Size, arrowhead};
use crate::ui::board::{Bounds, DrawableBoard};
use crate::ui::paint::{Painter, TilePlace};

/// The tiles of one row are text, as in the brackets style. They are for a room that would otherwise have to scroll.
const TILE_SIZES: [Size; 8] = [(3, 1), (4, 1), (4, 2), (6, 3), (8, 4), (12, 6), (16, 8), (24, 12)];
const MINIATURE_SIZES: [Size; 4] = [MINIATURE_TILE, (4, 2), (6, 3), (8, 4)];
pub const MINIATURE_TILE: Size = (2, 1);

// Opacities, in percent.
const REMEMBERED_SHADOW_OPACITY: u8 = 35;
/// A fixture is darkened this much behind whatever stands in its cell, which may be of the same color.
const COVERED_SHADOW_OPACITY: u8 = 50;
const ROUTE_TINT_OPACITY: u8 = 25;

/// A Salo room in the painted style. It holds what all the tiles of one frame share.
pub struct PaintedRoom<'a> {
    view: RoomView<'a>,
    palette: Palette,
    /// The window as a load would leave it, or `None` if no load is possible.
    after_load: Option<WindowState>,
    /// The crates that get an arrow.
    crate_moves: Vec<CrateMove>,
    wires: Vec<Wire>,
}

impl DrawableBoard for PaintedRoom<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn bounds(&self) -> Bounds {
        self.view.bounds
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &TILE_SIZES
    }

    fn miniature_sizes(&self) -> &'static [Size] {
        &MINIATURE_SIZES
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        if place.size.1 == 1 && place.size != MINIATURE_TILE {
            brackets::draw_tile(&self.view, painter, place, at);
        } else {
            painter.draw_painted_tile(place, &self.render_tile(at, place.size), &self.palette);
        }
    }

    fn rim(&self, tile: Size) -> Size {
        self.view.rim(tile)
    }

    fn needed_size(&self, tile: Size) -> Size {
        self.view.needed_size(tile)
    }
}

impl<'a> PaintedRoom<'a> {
    pub fn new(view: RoomView<'a>, palette: Palette) -> Self {
        let palette = match view.showing {
            Showing::AfterLoad => palette.for_preview(view.is_load_blocked()),
            Showing::Room | Showing::BareFloor => palette,
        };
        let after_load = view.after_load();
        let crate_moves = match &after_load {
            Some(loaded) if view.shows_changes => crate_moves::find(&view, loaded),
            _ => Vec::new(),
        };
        Self { after_load, crate_moves, wires: wiring::route_wires(&view), view, palette }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn render_tile(&self, at: Pos, size: Size) -> Canvas {
        let mut canvas = match (self.view.sight.get(at).appearance(), &self.view.effect) {
            (None, _) => self.render_unseen(at, size),
            _ if self.view.showing == Showing::BareFloor => {
                let mut canvas = ground::render_ground(&self.view, at, size, &self.palette);
                canvas.tint(self.palette.night, REMEMBERED_SHADOW_OPACITY);
                canvas
            }
            (Some(appearance), Some(effect)) if size != MINIATURE_TILE => {
                self.render_effect(at, size, appearance, effect)
            }
            (Some(appearance), _) => self.render_still(at, size, appearance),
        };
        if self.view.is_selected(at) {
            canvas.highlight(self.palette.text);
        }
        canvas
    }

    /// Returns the tile of a cell that fog hides, or that is outside the grid.
    fn render_unseen(&self, at: Pos, size: Size) -> Canvas {
        if !self.view.bounds.contains(at) {
            return ground::render_ground(&self.view, at, size, &self.palette);
        }
        let mut canvas = ground::render_fog(at, size, &self.palette);
        // Another window may have saved here.
        let figures = self.figures(at, Appearance::default(), Appearance::default());
        self.draw_figures(&mut canvas, &figures, Surroundings::Ground);
        canvas
    }

    /// Returns the tile of a cell, with every layer but the effect.
    fn render_still(&self, at: Pos, size: Size, appearance: Appearance) -> Canvas {
        self.render_layers(at, size, appearance, self.view.tile(at))
    }

    /// Draws the layers of a cell. `tile` is the fixture to show, which an effect may leave out.
    fn render_layers(&self, at: Pos, size: Size, appearance: Appearance, tile: Tile) -> Canvas {
        let Self { view, palette, .. } = self;
        let loaded = self.appearance_after_load(at).unwrap_or(appearance);
        let figures = self.figures(at, appearance, loaded);

        let mut canvas = ground::render_ground(view, at, size, palette);
        if tile == Tile::Rock && self.wires.iter().any(|wire| wire.percent_along(at).is_some()) {
            // Rock is mostly left out, but a wire must not hang in the dark.
            canvas.map_pixels(|_, _, old| if old == palette.night { palette.rock } else { old });
        }
        if size == MINIATURE_TILE {
            let state = if tile == Tile::Door { view.is_door_ready().into() } else { appearance.state };
            miniature::draw_fixture(&mut canvas, view.level, tile, state, palette);
            let is_wall = matches!(tile, Tile::Wall(_)) && state > 0;
            self.draw_figures(
                &mut canvas,
                &figures,
                if is_wall { Surroundings::Wall } else { Surroundings::Ground },
            );
        } else {
            // Bits of wire would show between the legs.
            if at != view.window.at {
                self.draw_wires(&mut canvas, at);
            }
            self.draw_fixture_and_figures(&mut canvas, at, tile, [appearance.state, loaded.state], &figures);
        }
        if matches!(view.sight.get(at), Sight::Remembered(_)) {
            canvas.tint(palette.night, REMEMBERED_SHADOW_OPACITY);
        }

        if size != MINIATURE_TILE {
            let has_crate_ghost = figures.iter().any(|figure| matches!(figure, Figure::GhostCrate(_)));
            let is_pointed_at = |color| self.crate_moves.iter().any(|moved| moved.steps_into(at, color));
            if !has_crate_ghost && !marks::arriving_crates(appearance, loaded).all(is_pointed_at) {
                marks::draw_arriving_crates(&mut canvas, tile, appearance, loaded, palette);
            }
            self.draw_marks(&mut canvas, at, appearance, loaded);
            self.draw_hint_route(&mut canvas, at, tile == Tile::Floor && figures.is_empty());
        }
        canvas
    }

    /// Returns how a cell would look after a load, or `None` if there is no load to preview.
    fn appearance_after_load(&self, at: Pos) -> Option<Appearance> {
        // The effect of a load draws some cells as they were before it. They must not be marked with changes
        // that the load has already made.
        if matches!(self.view.effect, Some(Effect { kind: EffectKind::Load(_), .. })) {
            return None;
        }
        let after_load = self.after_load.as_ref().filter(|_| self.view.shows_changes)?;
        Some(Appearance::at(self.view.level, after_load, at))
    }

    /// Returns what stands in a cell: a player or a ghost, and then the crates.
    fn figures(&self, at: Pos, now: Appearance, loaded: Appearance) -> Vec<Figure> {
        let view = &self.view;
        let ghost = self.after_load.filter(|window| window.at == at);
        let has_player = at == view.window.at;
        let has_selected_slot = view.slots_at(at).any(|slot| slot == view.selected_slot);

        let mut figures = Vec::new();
        match ghost {
            _ if has_player => {
                figures.push(Figure::Player {
                    color: view.window.color,
                    facing: view.facing,
                    is_on_ghost: ghost.is_some(),
                });
            }
            Some(window) => figures.push(Figure::Ghost(window.color)),
            None if has_selected_slot => figures.push(Figure::BlockedGhost),
            None => {}
        }

        figures.extend(Color::ALL.into_iter().filter(|color| now.pile.has(*color)).map(Figure::Crate));

        // In a crowded cell, a mark stands for a crate's ghost.
        if figures.is_empty() && !view.level.is_usable(view.tile(at)) {
            figures.extend(marks::arriving_crates(now, loaded).map(Figure::GhostCrate));
        }
        if figures.is_empty() && view.slots_at(at).next().is_some() {
            figures.push(Figure::OtherGhost);
        }
        // Another window's player is no part of this window, so they give way to anything that is.
        if figures.is_empty() {
            figures.extend(
                view.other_players_at(at).map(|other| Figure::OtherPlayer(other.color, other.number)),
            );
        }
        figures
    }

    fn draw_figures(&self, canvas: &mut Canvas, figures: &[Figure], surroundings: Surroundings) {
        if canvas.size() == MINIATURE_TILE {
            miniature::draw_figures(canvas, figures, surroundings, &self.palette);
        } else {
            figures::draw_figures(canvas, figures, surroundings, &self.palette);
        }
    }

    fn draw_wires(&self, canvas: &mut Canvas, at: Pos) {
        let Self { view, palette, .. } = self;
        let ends_here =
            |wire: &Wire| matches!(view.tile(at), Tile::Wall(_)) && view.switch_at(at) == Some(wire.switch);
        for wire in self.wires.iter().filter(|wire| !ends_here(wire)) {
            let is_lit = view.window.things.is_switch_on(wire.switch) && view.is_switch_in_sight(wire.switch);
            let ink = if is_lit {
                palette.gold.main
            } else if view.pointed_switch() == Some(wire.switch) {
                palette.text
            } else {
                palette.stone
            };
            wire.draw(canvas, at, ink, is_lit);
        }
    }

    /// `states` has the fixture's state now, and after a load.
    fn draw_fixture_and_figures(
        &self,
        canvas: &mut Canvas,
        at: Pos,
        tile: Tile,
        states @ [state, _]: [u8; 2],
        figures: &[Figure],
    ) {
        let Self { view, palette, .. } = self;
        if tile == Tile::Door {
            door::draw_door(canvas, view.is_door_ready(), palette);
            self.draw_figures(canvas, figures, Surroundings::Usable);
            if !view.is_door_ready() {
                door::draw_lamps(canvas, &self.door_lamps(&view.window), palette);
            }
            if view.opened_door == Some(at) {
                door::draw_opening(canvas, self.door_open_percent(), palette);
            }
            return;
        }

        let is_covered = !figures.is_empty();
        things::draw_fixture(canvas, view.level, tile, state, palette);
        let surroundings = match tile {
            Tile::Wall(_) if state > 0 => Surroundings::Wall,
            _ if view.level.is_usable(tile) => Surroundings::Usable,
            _ => Surroundings::Ground,
        };
        let uncovered = (is_covered && things::fills_tile(view.level, tile, state)).then(|| canvas.clone());
        if uncovered.is_some() {
            canvas.tint(palette.night, COVERED_SHADOW_OPACITY);
        }
        self.draw_figures(canvas, figures, surroundings);
        // The lower part of a wall is in front of a player or their ghost.
        if let (Some(wall), Surroundings::Wall, [Figure::Player { .. } | Figure::Ghost(_)]) =
            (uncovered, surroundings, figures)
        {
            let head_rows = canvas.size().1 / 2;
            canvas.copy_cells_from(&wall, |_, row| row >= head_rows);
        }
        things::draw_label(canvas, view.level, tile, states, is_covered, palette);
        if at == view.window.at {
            self.draw_facing(canvas);
        }
    }

    /// Points from the player to the switch or the door that they face, since that is the one which they would use.
    fn draw_facing(&self, canvas: &mut Canvas) {
        let RoomView { window, facing, level, .. } = &self.view;
        let usable_count =
            window.at.neighbors().into_iter().filter(|at| level.is_usable(self.view.tile(*at))).count();
        if usable_count < 2 || !level.is_usable(self.view.tile(window.at.toward(*facing))) {
            return;
        }
        let (width, rows) = canvas.size();
        let (x, row) = match facing {
            Dir::Left => (0, rows / 2),
            Dir::Right => (width - 1, rows / 2),
            Dir::Up => (width - 1, 0),
            Dir::Down => (width - 1, rows - 1),
        };
        canvas.set_glyph(x, row, arrowhead(*facing), self.palette.text);
    }

    /// Returns the door's lamp for each switch as `window` has it, or `None` for a switch that fog hides.
    fn door_lamps(&self, window: &WindowState) -> Vec<Option<Lamp>> {
        let RoomView { level, cursor, .. } = &self.view;
        let mut lamps = Vec::with_capacity(level.switches.len());
        for (index, switch) in level.switches.iter().enumerate() {
            let mut cells = level.side(window.side).cells_of(Tile::Switch(index as u8));
            let is_known = !level.fog || cursor.is_some() || cells.any(|at| self.view.is_seen(at));
            let lamp =
                Lamp { key: switch.key, color: switch.color, is_on: window.things.is_switch_on(index) };
            lamps.push(is_known.then_some(lamp));
        }
        lamps
    }

    /// Draws the marks that say what a load would change in a cell, and which slots lead to it.
    fn draw_marks(&self, canvas: &mut Canvas, at: Pos, now: Appearance, loaded: Appearance) {
        let Self { view, palette, .. } = self;
        let tile = view.tile(at);
        let toward = self.crate_moves.iter().find(|moved| moved.from == at).map(|moved| moved.dir);
        marks::draw_leaving_crates(canvas, now, loaded, toward, palette);

        if tile == Tile::Door
            && view.shows_changes
            && let Some(after_load) = &self.after_load
            && self.needs_door_mark(after_load)
        {
            let lamps = self.door_lamps(after_load);
            let text = if lamps.iter().all(Option::is_some) {
                door::lamps_text(&lamps, canvas.size().0)
            } else {
                // Fog hides some switches, so one lamp stands for the whole door.
                colors::lamp_glyph(Color::Red, after_load.things.are_all_switches_on(view.level)).to_string()
            };
            marks::draw_corner_mark(canvas, &format!("→{text}"), palette);
        }

        if view.level.slots > 1 {
            let slots: Vec<usize> = view.slots_at(at).collect();
            marks::draw_slot_numbers(canvas, &slots, view.selected_slot, palette);
        }
    }

    /// Whether a load would do something to the door that its lamps and the marks on the switches do not show: shut it,
    /// change a switch on another side, or in fog, make it ready.
    fn needs_door_mark(&self, after_load: &WindowState) -> bool {
        let RoomView { level, window, .. } = &self.view;
        let changes_elsewhere = |index: usize| {
            let would_change = after_load.things.is_switch_on(index) != window.things.is_switch_on(index);
            would_change && !level.fog && !level.side(window.side).has(Tile::Switch(index as u8))
        };
        let is_ready = self.view.is_door_ready();
        (after_load.things.are_all_switches_on(level) != is_ready && (is_ready || level.fog))
            || (0..level.switches.len()).any(changes_elsewhere)
    }

    /// Draws a cell's part of a hint: an outline around the target, and an arrow on each step of the way. A step
    /// whose tile has no room for an arrow is tinted.
    fn draw_hint_route(&self, canvas: &mut Canvas, at: Pos, is_bare_floor: bool) {
        let hue = self.palette.hint;
        if self.view.hint_target() == Some(at) {
            canvas.highlight(hue.main);
            return;
        }

        let hint_route = self.view.hint_route;
        let Some(index) = hint_route.iter().rposition(|(_, cell)| *cell == at) else { return };
        if !is_bare_floor {
            canvas.tint(hue.main, ROUTE_TINT_OPACITY);
            return;
        }
        let arrow = match hint_route.get(index + 1) {
            Some((Move::Step(dir) | Move::Use(dir), _)) => dir.arrow(),
            _ => '•',
        };
        let (width, rows) = canvas.size();
        canvas.draw_label(width / 2 - 1, rows / 2, &format!("{arrow}{arrow}"), hue.light, hue.dark);
    }
}
