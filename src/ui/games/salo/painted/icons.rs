//! Single things, painted as they are on the board, for the legend.

use super::figures::{Figure, draw_figures};
use super::{door, marks, things};
use crate::games::grid::Dir;
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::sight::Appearance;
use crate::games::window::WindowNumber;
use crate::ui::art::{Canvas, Palette, Size};
use crate::ui::games::salo::icon::Icon;

const ICON_SIZE: Size = (8, 4);

pub fn render_icon(icon: Icon, level: &SaloLevel, palette: &Palette) -> Canvas {
    let mut canvas = Canvas::new(ICON_SIZE, palette.floor[0]);
    let mut draw = |figure| draw_figures(&mut canvas, &[figure], false, palette);
    match icon {
        Icon::Player(color) => draw(Figure::Player { color, facing: Dir::Down, is_haunted: false }),
        Icon::OtherPlayer(color) => draw(Figure::OtherPlayer(color, WindowNumber(2))),
        Icon::HauntedPlayer => {
            draw(Figure::Player { color: Color::Red, facing: Dir::Down, is_haunted: true })
        }
        Icon::Ghost => draw(Figure::Ghost(Color::Red)),
        Icon::BlockedGhost => draw(Figure::BlockedGhost),
        Icon::Crate(color) => draw(Figure::Crate(color)),
        Icon::GhostCrate(color) => draw(Figure::GhostCrate(color)),
        Icon::LeavingCrate(color) => {
            draw(Figure::Crate(color));
            let now = Appearance { state: 0, pile: Pile::single(color) };
            marks::draw_changes(&mut canvas, level, Tile::Floor, now, Appearance::default(), palette);
        }
        Icon::ArrivingCrate(color) => {
            draw(Figure::Player { color: Color::Red, facing: Dir::Down, is_haunted: false });
            let loaded = Appearance { state: 0, pile: Pile::single(color) };
            marks::draw_arriving_crates(&mut canvas, Appearance::default(), loaded, palette);
        }
        Icon::Fixture(Tile::Door, state) => door::draw_door(&mut canvas, state > 0, palette),
        Icon::Fixture(tile, state) => draw_fixture(&mut canvas, level, tile, state, palette),
        Icon::Changing { tile, from, to } => {
            draw_fixture(&mut canvas, level, tile, from, palette);
            let [now, loaded] = [from, to].map(|state| Appearance { state, ..Appearance::default() });
            marks::draw_changes(&mut canvas, level, tile, now, loaded, palette);
        }
    }
    canvas
}

fn draw_fixture(canvas: &mut Canvas, level: &SaloLevel, tile: Tile, state: u8, palette: &Palette) {
    things::draw_fixture(canvas, level, tile, state, palette);
    things::draw_label(canvas, level, tile, state, false, palette);
}
