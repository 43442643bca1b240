//! Works out what makes a room large, for an author whose room the solver has given up on.
//!
//! Each cause is weighed by a rough count of the positions that it adds. The weights only rank the causes.

use super::crates::{Crates, MAX_CRATES};
use super::level::{Color, SaloLevel, SwitchKind};

/// A cause is left out if it weighs less than the heaviest divided by this.
const MINOR_CAUSE_DIVISOR: f64 = 3.0;

const MAX_CAUSES: usize = 3;

/// Something that multiplies the positions of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The crates of one side, and the cells of floor that they could be pushed over.
    Crates {
        count: usize,
        cells: usize,
    },
    /// Red paint, with which a load makes more crates out of blue ones.
    CopiedCrates,
    Switches(usize),
    /// The cells that the player, and so a slot, could be in.
    Floor(usize),
    Slots(usize),
    Windows(usize),
}

/// Returns the main causes of the size of a room that needs at least `windows`, with the greatest first.
pub fn main_causes(level: &SaloLevel, windows: usize) -> Vec<Cause> {
    // Each weight is the number of bits that it takes to describe the cause.
    let mut weighed = causes_in_one_window(level);
    let window_bits: f64 = weighed.iter().map(|(_, bits)| bits).sum();
    weighed.push((Cause::Windows(windows), window_bits * windows.saturating_sub(1) as f64));
    // A slot holds only the red part of a window.
    weighed.push((Cause::Slots(level.slots), window_bits / 2.0 * level.slots.saturating_sub(1) as f64));

    weighed.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let threshold = weighed[0].1 / MINOR_CAUSE_DIVISOR;
    weighed
        .into_iter()
        .filter(|(_, bits)| *bits > threshold)
        .take(MAX_CAUSES)
        .map(|(cause, _)| cause)
        .collect()
}

fn causes_in_one_window(level: &SaloLevel) -> Vec<(Cause, f64)> {
    let most_on_a_side = |count: &dyn Fn(u8) -> usize| level.side_indexes().map(count).max().unwrap_or(0);
    let crates_of = |side, color| Crates::at_start(level, side).cells(color).count();
    let cells = most_on_a_side(&|side| {
        level.side(side).tiles.iter().filter(|(_, tile)| level.is_ground(*tile)).count()
    });
    let count = most_on_a_side(&|side| crates_of(side, Color::Red) + crates_of(side, Color::Blue));
    let cell_bits = (cells as f64).log2();

    let mut causes = Vec::new();
    // The floor is named once: with the crates, if there are any.
    if count > 0 {
        causes.push((Cause::Crates { count, cells }, cell_bits * count as f64));
    } else {
        causes.push((Cause::Floor(cells), cell_bits));
    }

    let has_red_paint = level.paints.iter().any(|paint| paint.color == Color::Red);
    if has_red_paint && most_on_a_side(&|side| crates_of(side, Color::Blue)) > 0 {
        // The search is mostly among positions with no more crates than the plates call for.
        let plates = level.switches.iter().filter(|switch| switch.kind == SwitchKind::Plate).count();
        let copies = plates.saturating_sub(count).clamp(1, MAX_CRATES);
        causes.push((Cause::CopiedCrates, cell_bits * copies as f64));
    }

    let switch_bits = level.switches.iter().map(|switch| f64::from(switch.kind.full_count() + 1).log2());
    causes.push((Cause::Switches(level.switches.len()), switch_bits.sum()));
    causes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::parse_room;

    #[test]
    fn the_causes_are_those_that_an_author_should_cut_first() {
        let yard = parse_room(include_str!("../../../tests/cases/open-rooms/three-crates.ron"));
        let crates = Cause::Crates { count: 3, cells: 144 };
        assert_eq!(main_causes(&yard, 1), [crates]);
        assert_eq!(main_causes(&SaloLevel { slots: 3, ..yard.clone() }, 1), [Cause::Slots(3), crates]);
        assert_eq!(main_causes(&yard, 2), [Cause::Windows(2), crates]);

        let mint = parse_room(include_str!("../../../tests/cases/open-rooms/mint-4.ron"));
        assert_eq!(main_causes(&mint, 1)[0], Cause::CopiedCrates);

        let timer = "(kind: Timer(20), color: Red)";
        let hall = parse_room(&format!(
            r#"(title: "", map: ["AB@...+"], switches: {{'A': {timer}, 'B': {timer}}})"#
        ));
        assert_eq!(main_causes(&hall, 1), [Cause::Switches(2)]);
    }
}
