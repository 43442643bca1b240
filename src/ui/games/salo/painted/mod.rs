//! A Salo room, painted. A tile is built up in layers: ground, wire, thing, crate, players, tags, and last the effect.

mod ground;
mod motion;
mod sprites;
mod tags;
mod things;
mod wiring;

use ratatui::text::Line;
use tags::{Company, SlotTag, Under};
pub use things::lamp;
use things::{Brush, Lamp};
use wiring::{Wire, is_wired_to};

use super::effect::{Cause, Effect, toggled};
use super::view::RoomView;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Level, Switch, Tile};
use crate::games::salo::rules::{Move, Window};
use crate::games::salo::sight::{Look, Sight};
use crate::ui::art::{Canvas, Hue, Palette, Size};
use crate::ui::board::{Board, TilePlace};
use crate::ui::paint::Painter;

pub struct PaintedRoom<'a> {
    view: RoomView<'a>,
    palette: Palette,
    after_load: Option<Window>,
    /// That of the switch or wall that the player faces or points at.
    lit_wire: Option<Wire>,
    /// Those that a pulse is running along.
    live_wires: Vec<Wire>,
}

impl Board for PaintedRoom<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &sprites::SIZES
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        painter.canvas(place.area, &self.tile(at, place.size).cut(place.hidden), &self.palette);
    }

    fn is_bare_edge(&self, edge: Dir) -> bool {
        let RoomView { level, sight, cursor, .. } = &self.view;
        let is_bare = |at: Pos| level.each_side().all(|side| level.tile(side, at) == Tile::Rock);
        let (right, bottom) = (sight.width() - 1, sight.height() - 1);
        cursor.is_none()
            && match edge {
                Dir::Up => (0..=right).all(|x| is_bare(Pos::new(x, 0))),
                Dir::Down => (0..=right).all(|x| is_bare(Pos::new(x, bottom))),
                Dir::Left => (0..=bottom).all(|y| is_bare(Pos::new(0, y))),
                Dir::Right => (0..=bottom).all(|y| is_bare(Pos::new(right, y))),
            }
    }

    fn palette(&self) -> Option<&Palette> {
        Some(&self.palette)
    }
}

/// Which of a cell's things are drawn. A load takes the blue ones away for a moment.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    All,
    RedOnly,
}

impl<'a> PaintedRoom<'a> {
    pub fn new(view: RoomView<'a>, palette: Palette) -> Self {
        let live_wires = match view.effect.as_ref().map(|effect| &effect.cause) {
            Some(Cause::Toggle(moved)) => {
                toggled(moved, view.level).map(|switch| Wire::of(switch, &view)).collect()
            }
            _ => Vec::new(),
        };
        let lit_wire = view.switch_of_interest().map(|switch| Wire::of(switch, &view));
        let after_load = view.after_load().filter(|_| view.exit.is_none());
        Self { after_load, lit_wire, live_wires, view, palette }
    }

    fn tile(&self, at: Pos, size: Size) -> Canvas {
        let mut canvas = match (self.view.sight.get(at).look(), &self.view.effect) {
            (None, _) => ground::fog(at, size, &self.palette),
            (Some(look), None) => self.still(at, size, look, Keep::All),
            (Some(look), Some(effect)) => self.in_motion(at, size, look, effect),
        };
        if self.view.cursor.is_some_and(|cursor| cursor.marks(at)) {
            canvas.outline(self.palette.text);
        }
        canvas
    }

    /// A cell that looks like `look`, with nothing happening in it.
    fn still(&self, at: Pos, size: Size, look: Look, keep: Keep) -> Canvas {
        let (view, palette) = (&self.view, &self.palette);
        let is_dropped = keep == Keep::RedOnly && self.has_fixture(at, Color::Blue);
        let tile = if is_dropped { Tile::Floor } else { view.tile(at) };
        let pile = Pile { blue: look.pile.blue && keep == Keep::All, ..look.pile };
        // While a load is being shown, `look` may be of before it, and there is nothing left for it to change.
        let is_loading = matches!(view.effect, Some(Effect { cause: Cause::Load(_), .. }));
        let loaded =
            self.after_load.filter(|_| !is_loading).map_or(look, |window| Look::at(view.level, &window, at));
        let figures: Vec<_> = view.figures_at(at).collect();
        let (has_player, has_ghost) =
            (at == view.window.at, self.after_load.is_some_and(|window| window.at == at));
        let is_taken = has_player || !pile.is_empty();
        // Ghosts and other windows' players stand on a wall or a plate only if a tag has room to say what that is.
        let is_free = !is_taken
            && (matches!(tile, Tile::Floor | Tile::Rock) || size.1 > 2 && view.level.is_ground(tile));
        let has_visitor = is_free && (has_ghost || !figures.is_empty() || !loaded.pile.is_empty());
        let is_covered = is_taken || has_visitor;

        let mut canvas = ground::ground(view, at, size, palette);
        if tile == Tile::Floor && !is_covered {
            ground::grit(&mut canvas, palette);
        }
        self.draw_fixture(&mut canvas, at, tile, look.state, is_covered);
        if !pile.is_empty() {
            things::crates(&mut canvas, pile, palette);
        }
        if has_player {
            things::player(&mut canvas, Brush::of(view.window.color, palette), Some(view.facing));
        } else if has_visitor {
            self.draw_visitor(&mut canvas, at, loaded.pile);
        }
        if matches!(view.sight.get(at), Sight::Remembered(_)) {
            canvas.tint(palette.night, 45);
        }

        if is_covered {
            tags::beneath(&mut canvas, view.level, tile, look.state, palette);
        }
        tags::figures(&mut canvas, &figures, palette);
        self.draw_load_tags(&mut canvas, at, [look, loaded]);
        self.draw_route(
            &mut canvas,
            at,
            tile == Tile::Floor && !is_covered && view.slots_at(at).next().is_none(),
        );
        canvas
    }

    /// What a load would change in a cell that looks like `now`, and whose cell it is.
    fn draw_load_tags(&self, canvas: &mut Canvas, at: Pos, [now, loaded]: [Look; 2]) {
        let (view, palette, tile) = (&self.view, &self.palette, self.view.tile(at));
        let slot = view.slots_at(at).max_by_key(|slot| *slot == view.slot).filter(|_| view.exit.is_none());
        let (has_player, has_crate) = (at == view.window.at, !now.pile.is_empty());
        let company = if slot.is_some() || has_crate && tile != Tile::Floor {
            Company::OtherTags
        } else if has_player {
            Company::Player
        } else {
            Company::Nobody
        };
        tags::change(canvas, view.level, tile, [now, loaded], company, palette);
        if let (Tile::Door, Some(loaded)) = (tile, self.after_load) {
            let is_ready = [view.window, loaded].map(|window| window.things.all_on(view.level));
            tags::door_change(canvas, is_ready, palette);
        }
        if let Some(slot) = slot {
            let under = match tile {
                _ if has_player || has_crate => Under::Body,
                Tile::Floor | Tile::Rock => Under::Ground,
                _ => Under::Fixture,
            };
            let tag =
                SlotTag { slot, is_chosen: slot == view.slot, under, is_blocked: self.after_load.is_none() };
            tags::slot(canvas, view.level, tag, palette);
        }
    }

    /// Another window's player, or else the ghost of this one's, or else that of a crate that a load would put here.
    fn draw_visitor(&self, canvas: &mut Canvas, at: Pos, loaded: Pile) {
        let palette = &self.palette;
        let faint = |color, opacity| Brush { opacity, ..Brush::of(color, palette) };
        if let Some(figure) = self.view.figures_at(at).next() {
            things::player(canvas, faint(figure.color, 55), None);
        } else if let Some(window) = self.after_load.filter(|window| window.at == at) {
            things::player(canvas, Brush { hue: palette.ghost, ..faint(window.color, 65) }, None);
        } else {
            let brush = faint(if loaded.red { Color::Red } else { Color::Blue }, 35);
            things::one_crate(canvas, Brush { hue: Hue { main: brush.hue.dark, ..brush.hue }, ..brush });
        }
    }

    /// Whether the cell has a switch or a wall of this color. Paint is the floor's own, and is neither saved nor reset.
    fn has_fixture(&self, at: Pos, color: Color) -> bool {
        let tile = self.view.tile(at);
        matches!(tile, Tile::Switch(_) | Tile::Wall(_)) && self.view.level.color_of(tile) == Some(color)
    }

    /// The switch, wall, paint or door, over any wire that is lit.
    fn draw_fixture(&self, canvas: &mut Canvas, at: Pos, tile: Tile, state: u8, is_covered: bool) {
        let (view, palette) = (&self.view, &self.palette);
        let wire = self.lit_wire.as_ref();
        let is_lit = wire.is_some_and(|wire| is_wired_to(wire.switch, view, at));
        if let Some(wire) = wire.filter(|_| !is_lit) {
            wire.draw(canvas, at, palette.gold.main);
        }
        if tile == Tile::Door {
            things::door(canvas, view.window.things.all_on(view.level), &self.lamps(), palette);
            if view.exit == Some(at) {
                things::doorway(canvas, self.door_opening(), palette);
            }
            return;
        }
        things::fixture(canvas, view.level, tile, state, is_lit && !is_covered, palette);
        if is_covered {
            // A tag stands in for its words, which would show around what covers them.
            canvas.drop_glyphs(|glyph| !matches!(glyph, '─'..='╿'));
        }
    }

    fn lamps(&self) -> Vec<Lamp> {
        let RoomView { level, window, .. } = &self.view;
        let is_known = |index: usize| {
            !level.fog
                || self.view.cursor.is_some()
                || level.side(window.side).cells_of(Tile::Switch(index as u8)).any(|at| self.view.is_seen(at))
        };
        let lamp = |(index, switch): (usize, &Switch)| {
            is_known(index).then_some((switch.key, switch.color, window.things.switch_on(index)))
        };
        level.switches.iter().enumerate().map(lamp).collect()
    }

    /// A hint's way: an arrow on each step, and a frame round the cell of its act.
    fn draw_route(&self, canvas: &mut Canvas, at: Pos, is_bare: bool) {
        let (route, hue, (width, rows)) = (self.view.route, self.palette.hint, canvas.size());
        if self.view.hinted() == Some(at) {
            return canvas.outline(hue.main);
        }
        let Some(index) = route.iter().rposition(|(_, cell)| *cell == at) else { return };
        let onward = match route.get(index + 1) {
            Some((Move::Step(dir) | Move::Use(dir), _)) => dir.arrow(),
            _ => '•',
        };
        if is_bare {
            canvas.label(width / 2, rows / 2, &onward.to_string(), hue.light, hue.dark);
        } else {
            canvas.tint(hue.main, 25);
        }
    }
}

/// One row of four cells, to stand beside a thing's name.
fn swatch(palette: &Palette, draw: impl FnOnce(&mut Canvas)) -> Line<'static> {
    let mut canvas = Canvas::new((4, 1), palette.floor);
    draw(&mut canvas);
    canvas.lines(palette.depth).next().unwrap_or_default()
}

/// A door's state is 1 if it is ready.
pub fn mark(level: &Level, tile: Tile, state: u8, palette: &Palette) -> Line<'static> {
    swatch(palette, |canvas| match tile {
        Tile::Door => things::door(canvas, state > 0, &[], palette),
        _ => things::fixture(canvas, level, tile, state, false, palette),
    })
}

pub fn crate_mark(pile: Pile, palette: &Palette) -> Line<'static> {
    swatch(palette, |canvas| things::crates(canvas, pile, palette))
}

pub fn slot_mark(level: &Level, slot: usize, is_chosen: bool, palette: &Palette) -> Line<'static> {
    let tag = SlotTag { slot, is_chosen, under: Under::Ground, is_blocked: false };
    swatch(palette, |canvas| tags::slot(canvas, level, tag, palette))
}
