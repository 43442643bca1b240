//! Pairs the crates that a load takes away with those that it brings, so that an arrow can show each pair as a move.

use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Color;
use crate::games::salo::rules::WindowState;
use crate::ui::games::salo::view::RoomView;

/// A crate that a load would seem to slide along its row or its column.
pub struct CrateMove {
    color: Color,
    pub from: Pos,
    to: Pos,
    pub dir: Dir,
}

impl CrateMove {
    /// Returns whether a crate of `color` comes to `at` from the next cell, where its arrow says all that is needed.
    pub fn steps_into(&self, at: Pos, color: Color) -> bool {
        self.color == color && self.to == at && self.from.distance(at) == 1
    }
}

/// Returns the moves between the window that `view` shows and `loaded`. Cells that fog hides take no part.
pub fn find(view: &RoomView, loaded: &WindowState) -> Vec<CrateMove> {
    let before = view.window.things.crates;
    let after = loaded.things.crates;

    let mut moves = Vec::new();
    for color in Color::ALL {
        let mut arrivals: Vec<Pos> =
            after.cells(color).filter(|at| !before.has(color, *at) && view.is_seen(*at)).collect();
        // One arrow cannot speak for both crates of a pile.
        let is_lone = |at: Pos| Color::ALL.into_iter().all(|other| other == color || !before.has(other, at));
        for from in
            before.cells(color).filter(|at| !after.has(color, *at) && is_lone(*at) && view.is_seen(*at))
        {
            let in_line = arrivals.iter().filter_map(|to| Some((*to, straight_dir(from, *to)?)));
            if let Some((to, dir)) = in_line.min_by_key(|(to, _)| from.distance(*to)) {
                arrivals.retain(|at| *at != to);
                moves.push(CrateMove { color, from, to, dir });
            }
        }
    }
    moves
}

/// Returns the direction from one cell to another, if they share a row or a column.
fn straight_dir(from: Pos, to: Pos) -> Option<Dir> {
    let is_in_line = from.x == to.x || from.y == to.y;
    Dir::ALL.into_iter().find(|dir| is_in_line && from.toward(*dir).distance(to) < from.distance(to))
}
