//! Paints whoever and whatever stands in a cell: players, crates, and the ghosts of both.
//!
//! A load can put several in one cell. The most important is then drawn whole, and the others at half size in front
//! of it, so that each stays legible.

use super::sprites::{CRATE, GHOST, GHOST_CRATE, PLAYER};
use super::things::{hue_for, stamp_for};
use crate::games::grid::Dir;
use crate::games::salo::level::Color;
use crate::games::window::WindowNumber;
use crate::ui::art::{Canvas, Hue, Palette, Square, Stamp};

// Opacities, in percent.
const GHOST_OPACITY: u8 = 62;
const GHOST_CRATE_OPACITY: u8 = 70;
const AURA_OPACITY: u8 = 80;
const OTHER_SLOT_OPACITY: u8 = 32;
const OTHER_PLAYER_OPACITY: u8 = 45;

/// Something that stands in a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    /// This window's player. `is_haunted` says that the ghost is in the same cell.
    Player {
        color: Color,
        facing: Dir,
        is_haunted: bool,
    },
    Crate(Color),
    /// The player, as a load of the selected slot would leave them.
    Ghost(Color),
    /// A crate that a load would bring.
    GhostCrate(Color),
    /// The place that another slot leads to.
    OtherGhost,
    /// The place that the selected slot leads to, if the player cannot stand there.
    BlockedGhost,
    OtherPlayer(Color, WindowNumber),
}

/// Draws `figures`, which are in order of importance. With `is_on_solid`, the cell has a door or a switch to leave
/// in view, and even the first is drawn small.
pub fn draw_figures(canvas: &mut Canvas, figures: &[Figure], is_on_solid: bool, palette: &Palette) {
    let whole = Square::filling(canvas);
    let side = if whole.side == 6 { 4 } else { whole.side / 2 };
    let far = whole.side - side;
    let small = [(far, far), (0, far), (0, 0), (far, 0)].map(|(left, top)| Square { left, top, side });

    // Two crates are both small, one behind the other.
    if let [back @ Figure::Crate(_), front @ Figure::Crate(_)] = figures {
        back.draw(canvas, Square { left: 0, top: 0, side }, palette);
        front.draw(canvas, small[0], palette);
        return;
    }

    let squares = [whole].into_iter().chain(small).skip(is_on_solid.into());
    for (figure, square) in figures.iter().zip(squares) {
        if square.side == whole.side || *figure == Figure::BlockedGhost {
            figure.draw(canvas, whole, palette);
        } else {
            figure.draw_small(canvas, square, palette);
        }
    }
}

impl Figure {
    /// Whether the figure is really there, so that it hides the fixture beneath it.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Player { .. } | Self::Crate(_))
    }

    /// Draws the figure opaque and in a frame, which parts it from what is behind. A ghost's frame has its color.
    fn draw_small(self, canvas: &mut Canvas, square: Square, palette: &Palette) {
        let (frame, sprite, color) = match self {
            Self::Crate(color) => (palette.night, CRATE, color),
            Self::GhostCrate(color) => (palette.ghost.main, CRATE, color),
            Self::Ghost(color) => (palette.ghost.deep, GHOST, color),
            _ => return self.draw(canvas, square, palette),
        };
        let edge = u16::from(square.side >= 4);
        canvas.blend_square(
            square.left.wrapping_sub(edge),
            square.top.wrapping_sub(edge),
            square.side + 2 * edge,
            frame,
            100,
        );
        stamp_for(color, palette).draw_in(canvas, square, sprite, 0);
    }

    fn draw(self, canvas: &mut Canvas, square: Square, palette: &Palette) {
        let faint = |color, opacity| Stamp { opacity, ..stamp_for(color, palette) };
        match self {
            Self::Player { color, facing, is_haunted } => {
                if is_haunted {
                    draw_aura(canvas, square, color, palette);
                }
                let gaze = match facing {
                    Dir::Left => -1,
                    Dir::Right => 1,
                    Dir::Up | Dir::Down => 0,
                };
                Stamp { gaze, ..stamp_for(color, palette) }.draw_in(canvas, square, PLAYER, 0);
            }
            Self::Crate(color) => stamp_for(color, palette).draw_in(canvas, square, CRATE, 0),
            Self::Ghost(color) => faint(color, GHOST_OPACITY).draw_in(canvas, square, GHOST, 0),
            Self::GhostCrate(color) => {
                faint(color, GHOST_CRATE_OPACITY).draw_in(canvas, square, GHOST_CRATE, 0)
            }
            Self::OtherGhost => {
                let stamp = Stamp { hue: palette.ghost, ..faint(Color::Red, OTHER_SLOT_OPACITY) };
                stamp.draw_in(canvas, square, GHOST, 0);
            }
            Self::BlockedGhost => {
                let gray = Palette { ghost: palette.iron, ..*palette };
                Stamp { opacity: OTHER_PLAYER_OPACITY, ..Stamp::new(palette.iron, &gray) }
                    .draw_in(canvas, square, GHOST, 0);
                draw_cross(canvas, palette);
            }
            Self::OtherPlayer(color, number) => {
                faint(color, OTHER_PLAYER_OPACITY).draw_in(canvas, square, PLAYER, 0);
                // The number is on the player's own chest, so that it cannot be taken for anybody else's.
                let hue = hue_for(color, palette);
                let chest = (square.left + square.side / 2, (square.top + square.side * 2 / 3) / 2);
                canvas.draw_badge(chest, &number.to_string(), Hue { main: hue.dark, ..hue }, palette);
            }
        }
    }
}

/// Draws the ghost just behind a player, so that it shows on both sides.
fn draw_aura(canvas: &mut Canvas, square: Square, color: Color, palette: &Palette) {
    let sheet = palette.ghost.main;
    let hue = Hue { light: sheet, main: sheet, dark: sheet, deep: sheet };
    let stamp = Stamp { hue, opacity: AURA_OPACITY, ..stamp_for(color, palette) };
    let shift = (square.side / 8).max(1);
    for left in [square.left.wrapping_sub(shift), square.left + shift] {
        stamp.draw_in(canvas, Square { left, ..square }, GHOST, 0);
    }
}

/// Crosses out a whole tile.
fn draw_cross(canvas: &mut Canvas, palette: &Palette) {
    let side = canvas.size().0;
    let thickness = (side / 6).max(1);
    for step in 0..=side - thickness {
        for left in [step, side - thickness - step] {
            canvas.blend_square(left, step, thickness, palette.failure.main, 100);
        }
    }
}
