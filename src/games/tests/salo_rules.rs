//! Properties of Salo's rules that hold in every room.

use proptest::collection::vec;

use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Level, MAX_SLOTS};
use crate::games::salo::rules::{Move, Slots, WindowState, step};
use crate::games::salo::sight::can_see;
use crate::testing::{any_move, any_room, check_property, parse_room, with_valid_slot};

/// Returns the cell in each slot. An empty slot counts as holding the start, which a blue save would put there.
fn slot_cells(level: &Level, slots: &Slots) -> [Pos; MAX_SLOTS] {
    slots.map(|slot| slot.map_or(level.sides[0].start, |saved| saved.at))
}

#[test]
fn a_blue_player_never_changes_the_cell_in_a_slot() {
    let mut blue_saves = 0;
    check_property(200, (any_room((8, 6)), vec(any_move(), 0..400)), |(level, moves)| {
        let mut window = WindowState::new(&level, 0);
        let mut slots = Slots::default();
        for mv in moves {
            let cells_before = slot_cells(&level, &slots);
            let was_blue = window.color == Color::Blue;

            step(&level, &mut window, &mut slots, with_valid_slot(mv, &level));

            if was_blue {
                assert_eq!(slot_cells(&level, &slots), cells_before);
                blue_saves += usize::from(matches!(mv, Move::Save(_)));
            }
        }
    });
    assert!(blue_saves > 1000);
}

/// Returns whether a player who stands at `at` in a new window can see `target`.
fn can_see_from(level: &Level, at: Pos, target: Pos) -> bool {
    can_see(level, &WindowState { at, ..WindowState::new(level, 0) }, target)
}

#[test]
fn sight_is_symmetric() {
    check_property(20, any_room((12, 8)), |level| {
        let tiles = &level.sides[0].tiles;
        for a in tiles.positions() {
            for b in tiles.positions() {
                assert_eq!(can_see_from(&level, a, b), can_see_from(&level, b, a));
            }
        }
    });
}

#[test]
fn rock_is_visible_and_hides_what_is_behind_it() {
    let level = parse_room(r##"(title: "", map: ["@.#+", "#..."])"##);
    let is_visible = |x, y| can_see_from(&level, level.sides[0].start, Pos::new(x, y));
    assert!(is_visible(2, 0), "the rock");
    assert!(!is_visible(3, 0), "the door behind the rock");
    assert!(is_visible(1, 1), "the floor past a corner");
}
