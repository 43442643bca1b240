//! Paints whoever and whatever stands in a cell: players, crates, and the ghosts of both.
//!
//! A load can put several in one cell. Somebody who is in a crate or a wall looks out over it, and two
//! crates are drawn at half size, so that each stays legible.

use super::colors::{hue_for, stamp_for};
use super::sprites::{CRATE, GHOST, GHOST_CRATE, HEAD, NO_ENTRY, OPEN_CRATE, PLAYER};
use crate::games::grid::Dir;
use crate::games::salo::level::Color;
use crate::games::window::WindowNumber;
use crate::ui::art::{Canvas, Hue, Palette, Rgb, Square, Stamp};

// Opacities, in percent.
const GHOST_CRATE_OPACITY: u8 = 85;
const OTHER_PLAYER_OPACITY: u8 = 45;

/// A smaller face has no room for the eyes to move.
const MIN_GAZING_SIDE: u16 = 12;

/// Something that stands in a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    /// This window's player. `is_on_ghost` says that the ghost is in the same cell, so they stand on a mat of its color.
    Player {
        color: Color,
        facing: Dir,
        is_on_ghost: bool,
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

/// What the figures in a cell stand on, or in.
#[derive(Clone, Copy, PartialEq)]
pub enum Surroundings {
    Ground,
    /// A wall that is on.
    Wall,
    /// A switch or the door, which must stay in view.
    Usable,
}

pub fn draw_figures(canvas: &mut Canvas, figures: &[Figure], surroundings: Surroundings, palette: &Palette) {
    let whole = Square::filling(canvas);
    let side = if whole.side == 6 { 4 } else { whole.side / 2 };
    let far = whole.side - side;
    let small = |left, top| Square { left, top, side };

    let (crates, people): (Vec<Figure>, Vec<Figure>) = figures.iter().partition(|figure| figure.is_crate());
    for person in &people {
        let is_inside = surroundings == Surroundings::Wall || !crates.is_empty();
        let square = if surroundings == Surroundings::Usable { small(far, far) } else { whole };
        person.draw(canvas, square, is_inside, palette);
        // The smallest face has no pixels to spare for its eyes.
        if whole.side == 4
            && square.side == 4
            && !is_inside
            && matches!(person, Figure::Player { .. } | Figure::Ghost(_))
        {
            canvas.draw_text(1, 1, "••", palette.night);
        }
    }

    if let [Figure::Crate(color)] = crates[..]
        && !people.is_empty()
    {
        stamp_for(color, palette).draw(canvas, OPEN_CRATE, 0);
        return;
    }
    let is_in_front = surroundings == Surroundings::Usable || !people.is_empty();
    let squares = match (crates.len(), is_in_front) {
        (1, false) => [whole; 2],
        (1, true) => [Square { top: whole.side / 2 - whole.side / 8, ..whole }; 2],
        (_, false) => [small(0, 0), small(far, far)],
        (_, true) => [small(0, far), small(far, far)],
    };
    for (figure, square) in crates.iter().zip(squares) {
        figure.draw(canvas, square, false, palette);
    }
}

impl Figure {
    fn is_crate(self) -> bool {
        matches!(self, Self::Crate(_) | Self::GhostCrate(_))
    }

    /// With `is_inside`, a person is only a head.
    fn draw(self, canvas: &mut Canvas, square: Square, is_inside: bool, palette: &Palette) {
        let faint = |color, opacity| Stamp { opacity, ..stamp_for(color, palette) };
        match self {
            Self::Player { color, facing, is_on_ghost } => {
                if is_on_ghost {
                    let mat_top = square.side - square.side.div_ceil(12);
                    canvas.map_pixels(|_, y, old| if y >= mat_top { palette.ghost.main } else { old });
                }
                let gaze = match facing {
                    _ if square.side < MIN_GAZING_SIDE || is_inside => 0,
                    Dir::Left => -1,
                    Dir::Right => 1,
                    Dir::Up | Dir::Down => 0,
                };
                Stamp { gaze, ..stamp_for(color, palette) }.draw_in(
                    canvas,
                    square,
                    if is_inside { HEAD } else { PLAYER },
                    0,
                );
            }
            Self::Crate(color) => stamp_for(color, palette).draw_in(canvas, square, CRATE, 0),
            Self::Ghost(color) if is_inside => {
                stamp_for(color, &Palette { skin: palette.ghost.main, ..*palette })
                    .draw_in(canvas, square, HEAD, 0)
            }
            Self::Ghost(color) => stamp_for(color, palette).draw_in(canvas, square, GHOST, 0),
            Self::GhostCrate(color) => {
                faint(color, GHOST_CRATE_OPACITY).draw_in(canvas, square, GHOST_CRATE, 0)
            }
            Self::OtherGhost => draw_dim_ghost(canvas, square, palette.ghost.dark, palette),
            Self::BlockedGhost => Stamp::new(palette.failure, palette).draw_in(canvas, square, NO_ENTRY, 0),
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
