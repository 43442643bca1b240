//! What the pocket carries from one room to another, and written moves that visit several.

use proptest::collection::vec;

use crate::games::grid::Pos;
use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::pocket::Pocket;
use crate::games::salo::rules::{Move, POCKET, WindowState};
use crate::games::salo::tour::{self, HOME, Tour};
use crate::testing::{any_move, any_room, check_property, parse_room, with_valid_slot};

fn room(map: &[&str], tables: &str) -> SaloLevel {
    parse_room(&format!("(title: \"\", map: {map:?}, {tables})"))
}

/// Parses a tour from `home`, in which every name stands for `donor`.
fn tour(home: &SaloLevel, donor: &SaloLevel, moves: &str) -> Result<Tour, String> {
    Tour::parse(moves, home, &|_| Ok(donor.clone()))
}

/// Returns the window at home after a tour.
fn window_after(home: &SaloLevel, donor: &SaloLevel, moves: &str) -> WindowState {
    *tour(home, donor, moves).unwrap().replay().rooms[HOME].window()
}

#[test]
fn any_kind_of_switch_takes_the_state_of_any_other() {
    let with_switch = |kind: &str, on: bool| {
        room(&["@.+", "A##"], &format!("switches: {{'A': (kind: {kind}, color: Red, on: {on})}}"))
    };
    let homes = ["Lever", "Plate", "Button", "Timer(5)"];
    let counts_at_home = [
        ("Lever", [1, 1, 1, 5]),
        ("Plate", [1, 1, 1, 5]),
        ("Button", [1, 1, 1, 1]),
        ("Timer(9)", [1, 1, 9, 9]),
    ];
    for (donor, counts) in counts_at_home {
        for (home, count) in homes.into_iter().zip(counts) {
            let count_after = |is_donor_on: bool| {
                let window = window_after(
                    &with_switch(home, !is_donor_on),
                    &with_switch(donor, is_donor_on),
                    "[d] s0 [] o0",
                );
                window.things.counts[0]
            };
            assert_eq!((count_after(true), count_after(false)), (count, 0), "{donor} into {home}");
        }
    }
}

#[test]
fn only_what_is_red_in_both_rooms_crosses_and_a_wall_goes_by_its_label() {
    let donor = room(
        &["@+ABC", "pqr.."],
        "switches: {'A': (kind: Lever, color: Red, on: true), 'B': (kind: Lever, color: Blue, on: true),
                    'C': (kind: Lever, color: Red, on: true)},
         walls: {'p': (switch: 'A', color: Blue, on: true), 'q': (switch: 'A', color: Red, on: true),
                 'r': (switch: 'B', color: Red, on: true)}",
    );
    let home = room(
        &["@+ABC", "qrp.."],
        "switches: {'A': (kind: Lever, color: Red), 'B': (kind: Lever, color: Red), 'C': (kind: Lever, color: Blue)},
         walls: {'q': (switch: 'A', color: Red), 'r': (switch: 'A', color: Red), 'p': (switch: 'B', color: Red)}",
    );
    let things = window_after(&home, &donor, "[d] s0 [] o0").things;
    assert_eq!(things.counts[..3], [1, 0, 0]);
    assert_eq!([0, 1, 2].map(|wall| things.is_wall_on(wall)), [false, true, true]);
}

#[test]
fn crates_arrive_even_in_rock_but_not_outside_the_map_and_replace_the_red_ones() {
    let donor = room(&["@oo+o"], "crates: {'o': Red}");
    let home = room(&["@#.+", "ob.."], "crates: {'o': Red, 'b': Blue}");
    let crates = window_after(&home, &donor, "[d] s0 [] o0").things.crates;
    assert_eq!(crates.cells(Color::Red).collect::<Vec<_>>(), [Pos::new(1, 0), Pos::new(2, 0)]);
    assert_eq!(crates.cells(Color::Blue).collect::<Vec<_>>(), [Pos::new(1, 1)]);
}

#[test]
fn a_load_needs_ground_and_a_blue_save_keeps_a_cell_that_its_room_lacks() {
    let donor = room(&["@.....+"], "");
    let home = room(&[".#+~@"], "paint: {'~': Blue}");
    let start = WindowState::new(&home, 0);
    for steps in ["r", "rr", "rrrrr"] {
        assert_eq!(window_after(&home, &donor, &format!("[d] {steps} s0 [] o0")), start);
    }
    assert_eq!(window_after(&home, &donor, "[d] rrr s0 [] o0").color, Color::Blue);

    let ends_at = |moves| tour(&home, &donor, moves).unwrap().replay().rooms[1].window().at;
    assert_eq!(ends_at("[d] rrrrr s0 x [] q s0 [d] o0"), Pos::new(5, 0));
    // In an empty pocket, a blue save leaves the saver's own start.
    assert_eq!(ends_at("q s0 [d] o0"), Pos::new(4, 0));
}

#[test]
fn in_its_own_room_the_pocket_holds_what_a_slot_would() {
    check_property(200, (any_room((5, 3)), vec(any_move(), 0..40)), |(level, moves)| {
        let moves = moves.into_iter().map(|mv| with_valid_slot(mv, &level)).chain([Move::Save(POCKET)]);
        let replay = Replay::from_turns(&level, &moves.map(Turn::Move).collect::<Vec<_>>());
        if let Some(saved) = replay.slots[POCKET] {
            assert_eq!(Pocket::from_snapshot(&level, &saved).to_snapshot(&level), saved);
        }
    });
}

#[test]
fn a_tour_leaves_each_room_as_it_was_counts_every_act_and_opens_only_its_own_door() {
    let donor = room(&["@..+"], "");
    let home = room(&["@#.+"], "slots: 0");
    let tour = tour(&home, &donor, "[d] @2 r s [] [d] r R s0 [] o R [d] l").unwrap();
    let replay = tour.replay();
    assert!(replay.is_won() && !replay.rooms[1].won);
    assert_eq!((replay.current, replay.score(&tour).acts), (HOME, 4));
    assert_eq!(replay.imports.len(), 1);
    assert_eq!((replay.imports[0].pocket.at, &replay.imports[0].made_in[..]), (Pos::new(2, 0), &[1][..]));
}

#[test]
fn a_mistake_in_a_tour_is_reported_at_its_character() {
    let donor = room(&["@..+"], "");
    let home = room(&["@#.+"], "slots: 0");
    let error = |moves| tour(&home, &donor, moves).err().unwrap();
    assert!(error("r [é] s2").starts_with("character 7: there is no slot 2"));
    assert!(error("[d] [] s1").starts_with("character 8: there is no slot 1"));
    assert!(error("rr [d").starts_with("character 4: "));
    assert!(error("rr ]").starts_with("character 4: "));
    assert!(tour::check_solution("[d] s0 [] o0", &donor).unwrap_err().contains("slots: 0"));
}
