//! Tests that a painted board explains itself without words: by its ghosts, marks, lamps and wires, and by a peek.

use ratatui::buffer::Cell;

use super::{
    DOWN, LEFT, RIGHT, UP, WIN_OUT_OF_STEP, assert_does_not_show, assert_shows, draw, gallery,
    open_and_perform, painted, perform, play_level, play_room, screen_text, tile_text,
};
use crate::games::grid::Pos;
use crate::settings::action::Action::{self, Hint, Load, NewPane, NextPane, Peek, Save, Slot, Undo, Use};
use crate::ui::StartScreen;
use crate::ui::app::App;
use crate::ui::art::ColorDepth;

const SIDES_THAT_DIFFER: &str = r#"(title: "", map: ["@..+"], other_sides: [["@.#."]])"#;

/// Opens the gallery with a painted board, and performs `actions`.
fn play_gallery(actions: &[Action]) -> App {
    painted(open_and_perform(StartScreen::Play(gallery()), actions), ColorDepth::TrueColor)
}

/// Returns the cells of the first pane whose tiles contain `text`, as (x, y), row by row.
fn cells_with(app: &mut App, text: &str) -> Vec<(u8, u8)> {
    // No board in these tests is larger than this.
    const MAX_WIDTH: u8 = 12;
    const MAX_HEIGHT: u8 = 9;

    draw(app, 80, 24);
    let mut cells = Vec::new();
    for y in 0..MAX_HEIGHT {
        for x in 0..MAX_WIDTH {
            let is_drawn = app.cell_area(0, Pos::new(x, y)).is_some();
            if is_drawn && tile_text(app, 0, (x, y)).contains(text) {
                cells.push((x, y));
            }
        }
    }
    cells
}

/// Returns the tile of one cell of the first pane, with its colors.
fn tile(app: &mut App, (x, y): (u8, u8)) -> Vec<Cell> {
    let buffer = draw(app, 80, 24);
    app.cell_area(0, Pos::new(x, y)).unwrap().positions().map(|at| buffer[at].clone()).collect()
}

#[test]
fn marks_say_what_a_load_would_change() {
    let mut app = play_gallery(&[Save, LEFT, LEFT, LEFT, Use]);
    let lever_and_its_wall = [(0, 1), (2, 1)];
    assert_eq!(cells_with(&mut app, "→"), lever_and_its_wall);
    assert_eq!(cells_with(&mut app, "→□"), lever_and_its_wall);
    perform(&mut app, &[Load]);
    assert_eq!(cells_with(&mut app, "→"), []);
}

#[test]
fn ghosts_stand_where_a_load_would_put_the_player_and_the_crates() {
    let saved_cell = (4, 1);
    let crates_start = (4, 2);
    // This pushes the blue crate one cell to the right, and steps back.
    let push_the_crate = [LEFT, DOWN, RIGHT, LEFT];
    let mut unsaved = play_gallery(&push_the_crate);
    let mut saved = play_gallery(&[Save]);
    perform(&mut saved, &push_the_crate);

    for cell in [saved_cell, crates_start] {
        assert_ne!(tile(&mut saved, cell), tile(&mut unsaved, cell), "{cell:?}");
    }
    assert_eq!(cells_with(&mut saved, "←"), [(5, 2)]);

    // With the player in its cell, the crate has no ghost, and the arrow next door is enough.
    perform(&mut saved, &[Undo]);
    assert_eq!(cells_with(&mut saved, "←"), [(5, 2)]);
    assert_eq!(cells_with(&mut saved, "+()"), []);
}

#[test]
fn a_crate_that_a_load_would_move_around_a_corner_has_a_cross_and_not_an_arrow() {
    let room = r#"(title: "", map: ["....", "@o..", "....", "...+"], crates: {'o': Blue})"#;
    // This pushes the crate right and then down, and walks to the cell that it started in.
    let actions = [Save, RIGHT, UP, RIGHT, DOWN, LEFT];
    let mut app = painted(play_room(room, &actions), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "×"), [(2, 2)]);
    assert_eq!(cells_with(&mut app, "+()"), [(1, 1)]);
}

#[test]
fn only_the_pane_in_play_marks_what_a_load_would_change() {
    let room = r#"(title: "", map: ["@A+"], switches: {'A': (kind: Lever, color: Blue)})"#;
    let mut app = painted(play_room(room, &[Save, Use, NewPane]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "A●"), [(1, 0)]);
    assert_eq!(cells_with(&mut app, "→"), []);
    perform(&mut app, &[NextPane]);
    assert_eq!(cells_with(&mut app, "A●→○"), [(1, 0)]);
}

#[test]
fn an_open_door_has_a_mark_if_a_load_would_shut_it() {
    let lever_and_door = [(2, 2), (5, 3)];
    let mut app = painted(play_level("out-of-step", &[Save, UP, UP]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "→○"), []);
    perform(&mut app, &[Use]);
    assert_eq!(cells_with(&mut app, "→○"), lever_and_door);
}

#[test]
fn two_slots_that_lead_to_one_cell_both_show_their_numbers() {
    let mut app = play_gallery(&[Save, Slot(1), Save, LEFT]);
    assert_eq!(cells_with(&mut app, "12"), [(4, 1)]);
}

#[test]
fn a_peek_shows_the_room_as_a_load_leaves_it_and_changes_nothing() {
    let before_loading = [Save, LEFT, LEFT, LEFT, Use];
    let lever = (0, 1);
    let mut app = play_gallery(&before_loading);
    assert!(tile_text(&mut app, 0, lever).contains("A■"));

    perform(&mut app, &[Peek]);
    assert_shows(&mut app, "how a load of slot 1 would leave the room");
    assert!(tile_text(&mut app, 0, lever).contains("A□"));
    assert_eq!(cells_with(&mut app, "→"), []);

    // The key that ends the peek is not a move.
    perform(&mut app, &[RIGHT]);
    assert_eq!(tile(&mut app, (1, 1)), tile(&mut play_gallery(&before_loading), (1, 1)));
    assert_shows(&mut app, "2 acts");

    perform(&mut app, &[Peek, Load]);
    assert_shows(&mut app, "3 acts");
    assert_does_not_show(&mut app, "Peeking");
}

#[test]
fn a_peek_at_an_empty_slot_says_that_it_is_empty() {
    let mut app = play_level("out-of-step", &[Peek]);
    assert_shows(&mut app, "The slot is empty");
    assert_does_not_show(&mut app, "Peeking");
}

#[test]
fn a_peek_leaves_fog_where_it_was() {
    let room = r####"(title: "", fog: true, map: ["+@..", "###.", "K..."], switches: {'K': (kind: Lever, color: Red)})"####;
    let mut app = painted(play_room(room, &[Save, Peek]), ColorDepth::TrueColor);
    assert_shows(&mut app, "Peeking");
    assert_does_not_show(&mut app, "K□");
}

#[test]
fn a_load_that_would_fail_looks_like_a_failure() {
    let mut app = play_room(SIDES_THAT_DIFFER, &[RIGHT, RIGHT, Save, NewPane]);
    assert!(tile_text(&mut app, 1, (2, 0)).contains("<×>"));

    let mut app = painted(app, ColorDepth::TrueColor);
    assert_shows(&mut app, "A load fails");
    perform(&mut app, &[Peek]);
    assert_shows(&mut app, "A load would fail");
}

#[test]
fn the_door_has_a_lamp_for_each_switch() {
    let mut app = play_gallery(&[]);
    let door_cell = (4, 0);
    let door = tile_text(&mut app, 0, door_cell);
    assert!(door.contains("□○□●□□"), "{door}");

    perform(&mut app, &[LEFT, LEFT, LEFT, Use]);
    let door = tile_text(&mut app, 0, door_cell);
    assert!(door.contains("■○□●□□"), "{door}");
}

#[test]
fn a_wire_is_always_there_and_is_heavier_while_its_switch_is_on() {
    let between_lever_and_wall = (3, 2);
    let mut app = painted(play_level("out-of-step", &[]), ColorDepth::TrueColor);
    assert!(tile_text(&mut app, 0, between_lever_and_wall).contains("────"));
    perform(&mut app, &[UP, Use]);
    assert!(tile_text(&mut app, 0, between_lever_and_wall).contains("━━━━"));
}

#[test]
fn fog_hides_lamps_and_wires() {
    let room = r####"(title: "", fog: true, map: ["+@k.", "###.", "K..."],
        switches: {'K': (kind: Lever, color: Red)}, walls: {'k': (switch: 'K', color: Red)})"####;
    let mut app = painted(play_room(room, &[]), ColorDepth::TrueColor);
    assert!(tile_text(&mut app, 0, (0, 0)).contains('?'));
    assert_eq!(cells_with(&mut app, "│"), []);

    perform(&mut app, &[RIGHT, RIGHT, DOWN, DOWN]);
    assert_ne!(cells_with(&mut app, "│"), []);
}

#[test]
fn no_player_carries_the_number_of_another_pane() {
    let mut app = painted(play_level("two-buttons", &[NewPane, NextPane]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "2"), []);
}

#[test]
fn each_blow_shows_where_it_stops_and_what_it_gives_a_knob() {
    let mut app = painted(play_level("first-gust", &[]), ColorDepth::TrueColor);
    assert!(tile_text(&mut app, 0, (0, 1)).contains('←'));
    assert!(tile_text(&mut app, 0, (3, 0)).contains('↑'));
    assert_eq!(cells_with(&mut app, "←+1"), [(1, 1)]);

    // Here a blow ends beyond the piece that carries it.
    let mut app = painted(play_level("workshop", &[]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "»→"), [(1, 2)]);
    assert!(tile_text(&mut app, 0, (2, 2)).contains('↓'));

    let mut app = painted(play_level("minefield", &[UP]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "→-1"), [(3, 2)]);
}

#[test]
fn a_win_shows_what_it_has_earned() {
    let cases: [(&[Action], &str); 3] = [
        (&[], "[x] solved [x] at par [x] unaided"),
        (&[Save], "[x] solved [ ] at par [x] unaided"),
        (&[Hint, Hint], "[x] solved [x] at par [ ] unaided"),
    ];
    for (before_winning, medals) in cases {
        let mut app = play_level("out-of-step", before_winning);
        perform(&mut app, WIN_OUT_OF_STEP);
        assert!(screen_text(&mut app, 80, 24).contains(medals), "{before_winning:?}");

        let painted_screen = screen_text(&mut painted(app, ColorDepth::TrueColor), 160, 45);
        assert_eq!(painted_screen.contains('×'), medals.contains("[ ]"));
    }
}

#[test]
fn a_win_with_a_spare_window_is_not_compared_with_par() {
    let mut app = play_level("out-of-step", &[UP, Use, Save, NewPane]);
    assert_shows(&mut app, "par 5 with one window");
    perform(&mut app, &[Load, Use, RIGHT, RIGHT, Use]);
    assert_shows(&mut app, "It can be done with one window.");
    assert_does_not_show(&mut app, "at par");
}

#[test]
fn acts_are_explained_at_the_first_win_only() {
    let mut app = play_level("out-of-step", WIN_OUT_OF_STEP);
    assert_shows(&mut app, "An act is");
    perform(&mut app, &[Action::Restart]);
    perform(&mut app, WIN_OUT_OF_STEP);
    assert_shows(&mut app, "Solved in");
    assert_does_not_show(&mut app, "An act is");
}
