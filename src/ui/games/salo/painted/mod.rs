//! The painted style: a Salo room as pixel art.
//!
//! Each tile is drawn on a [`Canvas`] of its own. A row of the terminal holds two rows of pixels, so in these
//! files `y` counts pixels and `row` counts rows of the terminal. A tile has these layers, from the bottom up:
//!
//! | Layer | What it shows | Drawn by |
//! | --- | --- | --- |
//! | Ground | Rock or floor, lit around the player. | [`ground`] |
//! | Wire | The line from the highlighted switch to its walls. | [`wiring`] |
//! | Fixture | A switch, a wall, paint or the door: the things that never move. | [`things`], [`door`] |
//! | Crates, players | What stands in the cell. | [`things`] |
//! | Tags | Small labels, such as what a load would change. | [`tags`] |
//! | Route | The way that a hint suggests. | this file |
//! | Effect | The animation after a move. | [`effects`] |
//!
//! A *ghost* is a translucent player or crate, in the cell where a load would put the real one. A *faint figure* is
//! anything translucent: a ghost, or another window's player.
//!
//! The art is in [`sprites`], and [`tile_painter`] paints it in a thing's color. [`icons`] draws single things for
//! the panels.

mod door;
mod effects;
mod ground;
pub mod icons;
mod sprites;
mod tags;
mod things;
mod tile_painter;
mod wiring;

use door::Lamp;
use tags::{Crowding, SlotTag, Underneath};
use tile_painter::TilePainter;
pub use tile_painter::{hue_for, lamp_glyph};
use wiring::Wire;

use super::effect::{Effect, EffectKind, toggled_switches};
use super::view::RoomView;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Tile};
use crate::games::salo::rules::{Move, WindowState};
use crate::games::salo::sight::{Appearance, Sight};
use crate::ui::art::{Canvas, Hue, Palette, Size};
use crate::ui::board::{DrawableBoard, TilePlace};
use crate::ui::paint::Painter;

// Opacities, in percent.
const OTHER_PLAYER_OPACITY: u8 = 55;
const GHOST_PLAYER_OPACITY: u8 = 65;
const GHOST_CRATE_OPACITY: u8 = 35;
const REMEMBERED_SHADOW_OPACITY: u8 = 45;
const ROUTE_TINT_OPACITY: u8 = 25;

/// A Salo room in the painted style. It holds what all the tiles of one frame share.
pub struct PaintedRoom<'a> {
    view: RoomView<'a>,
    palette: Palette,
    /// The window as a load would leave it, or `None` if no load is possible.
    after_load: Option<WindowState>,
    /// The wire of the switch or wall that the player faces or points at.
    highlighted_wire: Option<Wire>,
    /// The wires of the switches that have just toggled. A spark runs along each.
    sparking_wires: Vec<Wire>,
}

impl DrawableBoard for PaintedRoom<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &sprites::TILE_SIZES
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        let canvas = self.render_tile(at, place.size).crop_top_left(place.cropped);
        painter.draw_canvas(place.area, &canvas, &self.palette);
    }

    fn is_bare_edge(&self, edge: Dir) -> bool {
        let RoomView { level, sight, cursor, .. } = &self.view;
        // The editor shows every cell whole, since any of them can be edited.
        if cursor.is_some() {
            return false;
        }

        // An edge must be rock on every side of the room, so that all panes are laid out alike.
        let is_rock = |x, y| level.side_indexes().all(|side| level.tile(side, Pos::new(x, y)) == Tile::Rock);
        let right = sight.width() - 1;
        let bottom = sight.height() - 1;
        match edge {
            Dir::Up => (0..=right).all(|x| is_rock(x, 0)),
            Dir::Down => (0..=right).all(|x| is_rock(x, bottom)),
            Dir::Left => (0..=bottom).all(|y| is_rock(0, y)),
            Dir::Right => (0..=bottom).all(|y| is_rock(right, y)),
        }
    }

    fn palette(&self) -> Option<&Palette> {
        Some(&self.palette)
    }
}

impl<'a> PaintedRoom<'a> {
    pub fn new(view: RoomView<'a>, palette: Palette) -> Self {
        let after_load = if view.opened_door.is_some() { None } else { view.after_load() };
        let highlighted_wire = view.highlighted_switch().map(|switch| Wire::new(switch, &view));
        let sparking_wires = match &view.effect {
            Some(Effect { kind: EffectKind::Toggle(moved), .. }) => {
                toggled_switches(moved, view.level).map(|switch| Wire::new(switch, &view)).collect()
            }
            _ => Vec::new(),
        };
        Self { view, palette, after_load, highlighted_wire, sparking_wires }
    }

    fn render_tile(&self, at: Pos, size: Size) -> Canvas {
        let mut canvas = match (self.view.sight.get(at).appearance(), &self.view.effect) {
            (None, _) => ground::render_fog(at, size, &self.palette),
            (Some(appearance), None) => self.render_still(at, size, appearance),
            (Some(appearance), Some(effect)) => self.render_effect(at, size, appearance, effect),
        };
        if self.view.is_selected(at) {
            canvas.highlight(self.palette.text);
        }
        canvas
    }

    /// Returns the tile of a cell, with every layer but the effect.
    fn render_still(&self, at: Pos, size: Size, appearance: Appearance) -> Canvas {
        self.render_layers(at, size, appearance, self.view.tile(at), appearance.pile)
    }

    /// Like [`Self::render_still`], but leaves out a blue switch, wall or crate.
    fn render_without_blue(&self, at: Pos, size: Size, appearance: Appearance) -> Canvas {
        let tile = if self.has_switch_or_wall(at, Color::Blue) { Tile::Floor } else { self.view.tile(at) };
        self.render_layers(at, size, appearance, tile, Pile { blue: false, ..appearance.pile })
    }

    /// Draws the layers of a cell. `tile` and `pile` are the fixture and the crates to show, which an effect may alter.
    fn render_layers(&self, at: Pos, size: Size, appearance: Appearance, tile: Tile, pile: Pile) -> Canvas {
        let Self { view, palette, .. } = self;
        let (_, rows) = size;
        let appearance_after_load = self.appearance_after_load(at).unwrap_or(appearance);
        let other_players: Vec<_> = view.other_players_at(at).collect();

        let has_player = at == view.window.at;
        let is_occupied = has_player || !pile.is_empty();
        // A faint figure may hide a wall, a plate or paint only if the tile has room for a tag that names it.
        let has_room_for_faint_figure = !is_occupied
            && (matches!(tile, Tile::Floor | Tile::Rock) || rows > 2 && view.level.is_ground(tile));
        let has_faint_figure = has_room_for_faint_figure
            && (!other_players.is_empty()
                || self.ghost_at(at).is_some()
                || !appearance_after_load.pile.is_empty());
        let is_covered = is_occupied || has_faint_figure;
        let is_bare_floor = tile == Tile::Floor && !is_covered;

        let mut canvas = ground::render_ground(view, at, size, palette);
        if is_bare_floor {
            ground::draw_floor_dot(&mut canvas, palette);
        }
        self.draw_wire_and_fixture(&mut canvas, at, tile, appearance.state, is_covered);
        if !pile.is_empty() {
            things::draw_pile(&mut canvas, pile, palette);
        }
        if has_player {
            things::draw_player(&mut canvas, TilePainter::new(view.window.color, palette), Some(view.facing));
        } else if has_faint_figure {
            self.draw_faint_figure(&mut canvas, at, appearance_after_load.pile);
        }
        if matches!(view.sight.get(at), Sight::Remembered(_)) {
            canvas.tint(palette.night, REMEMBERED_SHADOW_OPACITY);
        }

        if is_covered {
            tags::draw_covered_fixture(&mut canvas, view.level, tile, appearance.state, palette);
        }
        tags::draw_window_numbers(&mut canvas, &other_players, palette);
        self.draw_load_tags(&mut canvas, at, appearance, appearance_after_load);
        self.draw_hint_route(&mut canvas, at, is_bare_floor);
        canvas
    }

    /// Returns how a cell would look after a load, or `None` if there is no load to preview.
    fn appearance_after_load(&self, at: Pos) -> Option<Appearance> {
        // The effect of a load draws some cells as they were before it. They must not be tagged with changes
        // that the load has already made.
        if matches!(self.view.effect, Some(Effect { kind: EffectKind::Load(_), .. })) {
            return None;
        }
        Some(Appearance::at(self.view.level, self.after_load.as_ref()?, at))
    }

    /// Returns the player's color after a load, if that load would put the player in this cell.
    fn ghost_at(&self, at: Pos) -> Option<Color> {
        let window = self.after_load.as_ref()?;
        (window.at == at).then_some(window.color)
    }

    /// Returns whether a cell has a switch or a wall of this color. Paint does not count, since it is neither
    /// saved nor reset.
    fn has_switch_or_wall(&self, at: Pos, color: Color) -> bool {
        let tile = self.view.tile(at);
        matches!(tile, Tile::Switch(_) | Tile::Wall(_)) && self.view.level.color_of(tile) == Some(color)
    }

    /// Draws the highlighted wire, if it crosses the cell, and then the cell's switch, wall, paint or door.
    /// `is_covered` says that a crate or a player will be drawn on top.
    fn draw_wire_and_fixture(&self, canvas: &mut Canvas, at: Pos, tile: Tile, state: u8, is_covered: bool) {
        let Self { view, palette, .. } = self;

        // The wire's own switch and walls have their keys highlighted instead.
        let mut is_highlighted = false;
        if let Some(wire) = &self.highlighted_wire {
            is_highlighted = view.switch_at(at) == Some(wire.switch);
            if !is_highlighted {
                wire.draw(canvas, at, palette.gold.main);
            }
        }

        if tile == Tile::Door {
            door::draw_door(
                canvas,
                view.window.things.are_all_switches_on(view.level),
                &self.door_lamps(),
                palette,
            );
            if view.opened_door == Some(at) {
                door::draw_opening(canvas, self.door_open_percent(), palette);
            }
            return;
        }

        things::draw_fixture(canvas, view.level, tile, state, is_highlighted && !is_covered, palette);
        if is_covered {
            // The fixture's text would show around what covers it, so only its lines stay. A tag names it.
            canvas.remove_glyphs(|glyph| !is_box_drawing(glyph));
        }
    }

    /// Returns the door's lamp for each switch, or `None` for a switch that fog hides.
    fn door_lamps(&self) -> Vec<Option<Lamp>> {
        let RoomView { level, window, cursor, .. } = &self.view;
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

    /// Draws the first of these that a cell has: another window's player, the ghost of this window's player, or
    /// the ghost of a crate in `pile_after_load`.
    fn draw_faint_figure(&self, canvas: &mut Canvas, at: Pos, pile_after_load: Pile) {
        let palette = &self.palette;
        if let Some(other_player) = self.view.other_players_at(at).next() {
            let tile_painter = TilePainter {
                opacity: OTHER_PLAYER_OPACITY,
                ..TilePainter::new(other_player.color, palette)
            };
            things::draw_player(canvas, tile_painter, None);
        } else if let Some(color) = self.ghost_at(at) {
            let tile_painter = TilePainter {
                hue: palette.ghost,
                opacity: GHOST_PLAYER_OPACITY,
                ..TilePainter::new(color, palette)
            };
            things::draw_player(canvas, tile_painter, None);
        } else {
            let tile_painter =
                TilePainter::new(if pile_after_load.red { Color::Red } else { Color::Blue }, palette);
            let hue = Hue { main: tile_painter.hue.dark, ..tile_painter.hue };
            things::draw_crate(canvas, TilePainter { hue, opacity: GHOST_CRATE_OPACITY, ..tile_painter });
        }
    }

    /// Draws the tags that say what a load would change in a cell, and which slot leads to the cell.
    fn draw_load_tags(&self, canvas: &mut Canvas, at: Pos, current: Appearance, after_load: Appearance) {
        let Self { view, palette, .. } = self;
        let tile = view.tile(at);
        let has_player = at == view.window.at;
        let has_crate = !current.pile.is_empty();
        // Only one slot is tagged, and the selected one has priority. None is tagged after a win.
        let slot = match view.opened_door {
            Some(_) => None,
            None => view.slots_at(at).max_by_key(|slot| *slot == view.selected_slot),
        };

        let crowding = if slot.is_some() || has_crate && tile != Tile::Floor {
            Crowding::BottomRowTaken
        } else if has_player {
            Crowding::Player
        } else {
            Crowding::None
        };
        tags::draw_load_preview(canvas, view.level, tile, current, after_load, crowding, palette);

        if tile == Tile::Door
            && let Some(loaded) = &self.after_load
        {
            let will_be_ready = loaded.things.are_all_switches_on(view.level);
            if will_be_ready != view.window.things.are_all_switches_on(view.level) {
                tags::draw_door_preview(canvas, will_be_ready, palette);
            }
        }

        if let Some(slot) = slot {
            let underneath = if has_player || has_crate {
                Underneath::PlayerOrCrate
            } else if matches!(tile, Tile::Floor | Tile::Rock) {
                Underneath::Ground
            } else {
                Underneath::Fixture
            };
            let is_selected = slot == view.selected_slot;
            let tag = SlotTag { slot, is_selected, underneath, is_blocked: self.after_load.is_none() };
            tags::draw_slot(canvas, view.level, tag, palette);
        }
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
        if !is_bare_floor || self.view.slots_at(at).next().is_some() {
            canvas.tint(hue.main, ROUTE_TINT_OPACITY);
            return;
        }
        let arrow = match hint_route.get(index + 1) {
            Some((Move::Step(dir) | Move::Use(dir), _)) => dir.arrow(),
            _ => '•',
        };
        let (width, rows) = canvas.size();
        canvas.draw_label(width / 2, rows / 2, &arrow.to_string(), hue.light, hue.dark);
    }
}

fn is_box_drawing(glyph: char) -> bool {
    matches!(glyph, '─'..='╿')
}
