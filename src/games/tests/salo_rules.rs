//! Holds Salo's rules to their promises.

use proptest::collection::vec;

use crate::games::salo::level::{Color, Level};
use crate::games::salo::rules::{Move, Window, step};
use crate::games::salo::sight::sees;
use crate::testing::{any_move, any_room, check, fitted, room};

#[test]
fn the_blue_player_never_moves_the_slots_cell() {
    let mut blue_saves = 0;
    check(200, (any_room((8, 6)), vec(any_move(), 0..400)), |(level, moves)| {
        let (mut window, mut slots) = (Window::new(&level, 0), Default::default());
        let cells = |slots: &crate::games::salo::rules::Slots| {
            slots.map(|slot| slot.map_or(level.sides[0].start, |saved| saved.at))
        };
        for mv in moves {
            let (mv, before, was_blue) = (fitted(mv, &level), cells(&slots), window.color == Color::Blue);
            step(&level, &mut window, &mut slots, mv);
            assert!(!was_blue || cells(&slots) == before);
            blue_saves += usize::from(was_blue && matches!(mv, Move::Save(_)));
        }
    });
    assert!(blue_saves > 1000);
}

#[test]
fn sight_is_symmetric_and_rock_blocks_it() {
    let sees_from = |level: &Level, at, to| sees(level, &Window { at, ..Window::new(level, 0) }, to);
    check(20, any_room((12, 8)), |level| {
        let cells = || level.sides[0].tiles.positions();
        for (one, other) in cells().flat_map(|one| cells().map(move |other| (one, other))) {
            assert_eq!(sees_from(&level, one, other), sees_from(&level, other, one));
        }
    });
    let level = room(r##"(title: "", map: ["@.#+", "#..."])"##);
    let visible = |x, y| sees_from(&level, level.sides[0].start, (x, y).into());
    assert_eq!([visible(2, 0), visible(3, 0), visible(1, 1)], [true, false, true]);
}
