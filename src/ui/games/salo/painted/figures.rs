//! Paints whoever and whatever stands in a cell: players, crates, and the ghosts of both.
//!
//! A load can put several in one cell. Somebody who shares a cell with a crate looks out from behind it, and two
//! crates are drawn at half size, so that each stays legible.

use super::sprites::{CRATE, GHOST, GHOST_CRATE, PLAYER};
use super::things::{hue_for, stamp_for};
use crate::games::grid::Dir;
use crate::games::salo::level::Color;
use crate::games::window::WindowNumber;
use crate::ui::art::{Canvas, Hue, Palette, Rgb, Square, Stamp};

// Opacities, in percent.
const GHOST_CRATE_OPACITY: u8 = 85;
const AURA_OPACITY: u8 = 80;
const OTHER_PLAYER_OPACITY: u8 = 45;

/// A smaller face has no room for the eyes to move.
const MIN_GAZING_SIDE: u16 = 12;

/// Something that stands in a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    /// This window's player. `is_haunted` says that the ghost is in the same cell, which gives them a halo.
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

/// Draws `figures`. With `is_on_solid`, the cell has a door or a switch to leave in view.
pub fn draw_figures(canvas: &mut Canvas, figures: &[Figure], is_on_solid: bool, palette: &Palette) {
    let whole = Square::filling(canvas);
    let side = if whole.side == 6 { 4 } else { whole.side / 2 };
    let far = whole.side - side;
    let small = |left, top| Square { left, top, side };

    let (crates, people): (Vec<Figure>, Vec<Figure>) = figures.iter().partition(|figure| figure.is_crate());
    for (index, person) in people.iter().enumerate() {
        let is_small = index > 0 || (is_on_solid && *person != Figure::BlockedGhost);
        person.draw(canvas, if is_small { small(far, far) } else { whole }, palette);
    }

    let is_in_front = is_on_solid || !people.is_empty();
    let squares = match (crates.len(), is_in_front) {
        (1, false) => [whole; 2],
        (1, true) => [Square { top: whole.side / 2 - whole.side / 8, ..whole }; 2],
        (_, false) => [small(0, 0), small(far, far)],
        (_, true) => [small(0, far), small(far, far)],
    };
    // The lid is open, and dark, or a crate would look like the shirt of whoever is in it.
    let open = |hue: Hue| Hue { light: hue.deep, ..hue };
    let open_lids = Palette { red: open(palette.red), blue: open(palette.blue), ..*palette };
    for (figure, square) in crates.iter().zip(squares) {
        figure.draw(canvas, square, if people.is_empty() { palette } else { &open_lids });
    }
}

impl Figure {
    /// Whether the figure is really there, so that it hides the fixture beneath it.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Player { .. } | Self::Crate(_))
    }

    fn is_crate(self) -> bool {
        matches!(self, Self::Crate(_) | Self::GhostCrate(_))
    }

    fn draw(self, canvas: &mut Canvas, square: Square, palette: &Palette) {
        let faint = |color, opacity| Stamp { opacity, ..stamp_for(color, palette) };
        match self {
            Self::Player { color, facing, is_haunted } => {
                if is_haunted {
                    draw_halo(canvas, palette);
                }
                let gaze = match facing {
                    _ if square.side < MIN_GAZING_SIDE => 0,
                    Dir::Left => -1,
                    Dir::Right => 1,
                    Dir::Up | Dir::Down => 0,
                };
                Stamp { gaze, ..stamp_for(color, palette) }.draw_in(canvas, square, PLAYER, 0);
            }
            Self::Crate(color) => stamp_for(color, palette).draw_in(canvas, square, CRATE, 0),
            Self::Ghost(color) => stamp_for(color, palette).draw_in(canvas, square, GHOST, 0),
            Self::GhostCrate(color) => {
                faint(color, GHOST_CRATE_OPACITY).draw_in(canvas, square, GHOST_CRATE, 0)
            }
            Self::OtherGhost => draw_dim_ghost(canvas, square, palette.ghost.dark, palette),
            Self::BlockedGhost => {
                draw_dim_ghost(canvas, square, palette.iron.deep, palette);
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

/// Draws a ghost that is all of one color. It is opaque, since one that was seen through would be a smear on paint.
fn draw_dim_ghost(canvas: &mut Canvas, square: Square, color: Rgb, palette: &Palette) {
    let hue = Hue { light: color, main: color, dark: color, deep: color };
    Stamp::new(hue, &Palette { ghost: hue, ..*palette }).draw_in(canvas, square, GHOST, 0);
}

/// Draws a ring of the ghost's color around a tile, and leaves what is within it in view.
fn draw_halo(canvas: &mut Canvas, palette: &Palette) {
    let side = canvas.size().0;
    let corner = (side / 6).max(1);
    canvas.map_pixels(|x, y, old| {
        let (across, down) = (x.min(side - 1 - x), y.min(side - 1 - y));
        let is_ring = across + down == corner || (across.min(down) == 0 && across + down > corner);
        if is_ring { old.mix(palette.ghost.main, AURA_OPACITY) } else { old }
    });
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
