//! Salo's rules: a table of examples, and then properties that hold in every room.
//!
//! To test a new rule, add an entry to [`EXAMPLES`], and any new kind of tile to [`LEGEND`]. Longer examples, which
//! need a whole level file or the solver's answer, go in `tests/cases` (`tests/game/cases.rs` explains the format).

use std::collections::BTreeMap;

use proptest::collection::vec;

use crate::games::grid::Pos;
use crate::games::salo::level::{Color, MAX_SLOTS, SaloLevel};
use crate::games::salo::moves::{self, Replay};
use crate::games::salo::rules::{Move, Slots, WindowState, step};
use crate::games::salo::sight::can_see;
use crate::testing::{any_move, any_room, check_property, parse_room, with_valid_slot};

/// A room that is one row of cells, some moves, and their outcome.
struct Example {
    /// The rule that the example shows.
    shows: &'static str,
    /// `@` is the player, `.` is floor, `#` is rock and `+` is the door. Every other character is in [`LEGEND`].
    map: &'static str,
    /// The moves, in the notation of [`moves`]. A move that the rules refuse is skipped.
    moves: &'static str,
    expect: Outcome,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    /// The door was opened, with this many acts in all.
    Won { acts: u32 },
    /// The door is still shut, and the player of the last window to move is in this column, counted from 0.
    StoppedAt { x: u8 },
}

/// The keys that an example's map can use. Each has its table in a level file, and its value there.
const LEGEND: &[(char, &str, &str)] = &[
    ('A', "switches", "(kind: Lever, color: Red)"),
    ('K', "switches", "(kind: Lever, color: Blue)"),
    ('B', "switches", "(kind: Button, color: Red)"),
    ('T', "switches", "(kind: Timer(2), color: Red)"),
    ('P', "switches", "(kind: Plate, color: Red)"),
    ('a', "walls", "(switch: 'A', color: Blue, on: false)"),
    ('t', "walls", "(switch: 'T', color: Red, on: true)"),
    ('O', "crates", "Red"),
    ('=', "paint", "Red"),
];

const EXAMPLES: &[Example] = &[
    Example {
        shows: "the door stays shut while a switch is off",
        map: "A@.+",
        moves: "r R",
        expect: Outcome::StoppedAt { x: 2 },
    },
    Example {
        shows: "a lever stays on, and steps are not acts",
        map: "A@.+",
        moves: "L r R",
        expect: Outcome::Won { acts: 2 },
    },
    Example {
        shows: "a button goes off on the next step",
        map: "B@.+",
        moves: "L r R",
        expect: Outcome::StoppedAt { x: 2 },
    },
    Example {
        shows: "a timer's last step can enter the wall that it closes, but no later step can",
        map: "T@.tt.+",
        moves: "L rrr",
        expect: Outcome::StoppedAt { x: 3 },
    },
    Example {
        shows: "a push is an act, and a crate holds a plate down",
        map: "PO@+",
        moves: "l r R",
        expect: Outcome::Won { acts: 2 },
    },
    Example {
        shows: "a lever flips its wall",
        map: "A@a.+",
        moves: "L rr",
        expect: Outcome::StoppedAt { x: 1 },
    },
    Example {
        shows: "a load restores a red lever, and resets its blue wall",
        map: "A@a.+",
        moves: "L s o rr R",
        expect: Outcome::Won { acts: 4 },
    },
    Example {
        shows: "a load resets a blue lever",
        map: "K@+",
        moves: "L s o R",
        expect: Outcome::StoppedAt { x: 1 },
    },
    Example {
        shows: "a blue save keeps the slot's cell, so a load carries a button's state to the door",
        map: "B@.+",
        moves: "r s l L q s o R",
        expect: Outcome::Won { acts: 5 },
    },
    Example {
        shows: "the player cannot turn blue on red paint, so a save there stores their cell",
        map: "@=.+",
        moves: "r q s r o",
        expect: Outcome::StoppedAt { x: 1 },
    },
    Example {
        shows: "one window can load what another has saved",
        map: "A@+",
        moves: "L s @2 o R",
        expect: Outcome::Won { acts: 4 },
    },
];

#[test]
fn every_example_has_its_expected_outcome() {
    for example in EXAMPLES {
        check(example);
    }
}

/// Plays an example's moves from the start of its room, and asserts that they have the expected outcome.
fn check(example: &Example) {
    let Example { shows, map, moves, expect } = example;
    let level = room_from_row(map);
    let replay = Replay::from_turns(&level, &moves::parse(moves, &level).unwrap());

    let outcome = if replay.won {
        Outcome::Won { acts: replay.score(&level).acts }
    } else {
        Outcome::StoppedAt { x: replay.window().at.x }
    };
    assert_eq!(outcome, *expect, "{shows}: `{moves}` in `{map}`");
}

/// Builds a room whose map is `row`, with the entries of [`LEGEND`] that the row uses.
fn room_from_row(row: &str) -> SaloLevel {
    let mut tables: BTreeMap<&str, String> = BTreeMap::new();
    for &(key, table, value) in LEGEND {
        if row.contains(key) {
            *tables.entry(table).or_default() += &format!("'{key}': {value},");
        }
    }
    let fields: String = tables.iter().map(|(table, entries)| format!("{table}: {{{entries}}},")).collect();
    parse_room(&format!(r#"(title: "", map: ["{row}"], {fields})"#))
}

/// Returns the cell in each slot. An empty slot counts as holding the start, which a blue save would put there.
fn slot_cells(level: &SaloLevel, slots: &Slots) -> [Pos; MAX_SLOTS + 1] {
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
    assert!(blue_saves > 1000, "only {blue_saves} blue saves were made, so the moves test too little");
}

/// Returns whether a player who stands at `at` in a new window can see `target`.
fn can_see_from(level: &SaloLevel, at: Pos, target: Pos) -> bool {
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
