//! Single things, painted at the size of one small tile, to stand beside their names in a panel.

use ratatui::text::Line;

use super::tags::{self, SlotTag, Underneath};
use super::{door, things};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{SaloLevel, Tile};
use crate::ui::art::{Canvas, Palette, Size};

const ICON_SIZE: Size = (4, 1);

/// Returns the icon of a switch, a wall, paint or the door. The door's `state` is 1 if it is ready to open.
pub fn tile_icon(level: &SaloLevel, tile: Tile, state: u8, palette: &Palette) -> Line<'static> {
    render_icon(palette, |canvas| match tile {
        Tile::Door => door::draw_door(canvas, state > 0, &[], palette),
        _ => things::draw_fixture(canvas, level, tile, state, false, palette),
    })
}

pub fn crate_icon(pile: Pile, palette: &Palette) -> Line<'static> {
    render_icon(palette, |canvas| things::draw_pile(canvas, pile, palette))
}

pub fn slot_icon(level: &SaloLevel, slot: usize, is_selected: bool, palette: &Palette) -> Line<'static> {
    let tag = SlotTag { slot, is_selected, underneath: Underneath::Ground, is_blocked: false };
    render_icon(palette, |canvas| tags::draw_slot(canvas, level, tag, palette))
}

fn render_icon(palette: &Palette, draw: impl FnOnce(&mut Canvas)) -> Line<'static> {
    let mut canvas = Canvas::new(ICON_SIZE, palette.floor);
    draw(&mut canvas);
    canvas.lines(palette.depth).next().unwrap_or_default()
}
