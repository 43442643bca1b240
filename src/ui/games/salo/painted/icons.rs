//! Single things, painted as they are on the board, for the legend.

use super::door::Lamp;
use super::figures::{Figure, Surroundings, draw_figures};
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
    let mut draw = |figure| draw_figures(&mut canvas, &[figure], Surroundings::Ground, palette);
    match icon {
        Icon::Player(color) => draw(Figure::Player { color, facing: Dir::Down, is_on_ghost: false }),
        Icon::OtherPlayer(color) => draw(Figure::OtherPlayer(color, WindowNumber(2))),
        Icon::PlayerOnGhost => {
            draw(Figure::Player { color: Color::Red, facing: Dir::Down, is_on_ghost: true })
        }
        Icon::Ghost => draw(Figure::Ghost(Color::Red)),
        Icon::BlockedGhost => draw(Figure::BlockedGhost),
        Icon::Crate(color) => draw(Figure::Crate(color)),
        Icon::GhostCrate(color) => draw(Figure::GhostCrate(color)),
        Icon::LeavingCrate(color, toward) => {
            draw(Figure::Crate(color));
            let now = Appearance { state: 0, pile: Pile::single(color) };
            marks::draw_leaving_crates(&mut canvas, now, Appearance::default(), toward, palette);
        }
        Icon::ArrivingCrate(color) => {
            draw(Figure::Player { color: Color::Red, facing: Dir::Down, is_on_ghost: false });
            let loaded = Appearance { state: 0, pile: Pile::single(color) };
            marks::draw_arriving_crates(&mut canvas, Tile::Floor, Appearance::default(), loaded, palette);
        }
        Icon::Fixture(Tile::Door, 0) => {
            door::draw_door(&mut canvas, false, palette);
            // Fog may hide some of the switches.
            let shown = level.switches.iter().filter(|_| !level.fog);
            let lamps: Vec<_> = shown
                .map(|switch| Some(Lamp { key: switch.key, color: switch.color, is_on: false }))
                .collect();
            door::draw_lamps(&mut canvas, &lamps, palette);
        }
        Icon::Fixture(Tile::Door, _) => door::draw_door(&mut canvas, true, palette),
        Icon::Fixture(tile, state) => draw_fixture(&mut canvas, level, tile, [state; 2], palette),
        Icon::Changing { tile, from, to } => draw_fixture(&mut canvas, level, tile, [from, to], palette),
    }
    canvas
}

/// `states` has the fixture's state now, and after a load.
fn draw_fixture(canvas: &mut Canvas, level: &SaloLevel, tile: Tile, states: [u8; 2], palette: &Palette) {
    things::draw_fixture(canvas, level, tile, states[0], palette);
    things::draw_label(canvas, level, tile, states, false, palette);
}
