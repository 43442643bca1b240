//! Tests of the play screen: fog, the mouse, and what follows a win.

use super::{
    DOWN, LEFT, RIGHT, UP, WIN_OUT_OF_STEP, assert_does_not_show, assert_shows, click, open_and_perform,
    perform, play_level, play_room, screen_text,
};
use crate::games::grid::Pos;
use crate::settings::action::Action::{Back, Legend, Load, Restart, Save, Undo, Use, Watch, WorldMap};
use crate::ui::StartScreen;

#[test]
fn fog_names_nothing_unseen() {
    let room = r####"(title: "", fog: true, map: ["+@..", "###.", "K..."], switches: {'K': (kind: Lever, color: Red)})"####;
    let mut app = play_room(room, &[Save, Load, LEFT]);
    assert_shows(&mut app, "something unseen");
    perform(&mut app, &[Legend]);
    assert_does_not_show(&mut app, "lever");

    perform(&mut app, &[Back, RIGHT, RIGHT, DOWN, DOWN, UP, UP, Legend]);
    assert_shows(&mut app, "Red lever K");
}

#[test]
fn a_wall_seen_in_fog_does_not_name_its_unseen_switch() {
    let room = r####"(title: "", fog: true, map: ["+@k.", "###.", "K..."],
        switches: {'K': (kind: Lever, color: Red)}, walls: {'k': (switch: 'K', color: Red)})"####;
    let mut app = play_room(room, &[Legend]);
    assert_shows(&mut app, "unseen");

    perform(&mut app, &[Back, RIGHT, RIGHT, DOWN, DOWN, Legend]);
    assert_does_not_show(&mut app, "unseen");
}

#[test]
fn a_click_walks_the_shortest_way_and_then_uses_a_switch() {
    let mut app = play_level("out-of-step", &[]);
    for _ in 0..2 {
        // A cell has an area on the screen only once it has been drawn.
        screen_text(&mut app, 80, 24);
        let lever = app.cell_area(0, Pos::new(2, 2)).unwrap().as_position();
        click(&mut app, lever);
    }
    assert_shows(&mut app, "Lever A is on");
}

#[test]
fn a_held_key_does_not_dismiss_a_win() {
    let mut app = play_level("out-of-step", WIN_OUT_OF_STEP);
    perform(&mut app, &[Use, Use, Use]);
    assert_shows(&mut app, "Solved in 5 acts");
}

#[test]
fn a_room_that_is_left_and_opened_again_can_still_be_undone() {
    // From the title to the map, to the list of rooms, and into a room.
    let mut app = open_and_perform(StartScreen::Title, &[DOWN, Use, WorldMap, DOWN, DOWN, DOWN, DOWN, Use]);
    perform(&mut app, &[UP, Use]);

    perform(&mut app, &[Back, Use, Undo]);
    assert_shows(&mut app, "Undid a use");
}

#[test]
fn watching_the_solution_after_one_win_counts_as_help_in_the_next() {
    let mut unaided = play_level("out-of-step", WIN_OUT_OF_STEP);
    perform(&mut unaided, &[Restart]);
    perform(&mut unaided, WIN_OUT_OF_STEP);
    assert_shows(&mut unaided, "Solved in 5 acts.");

    let mut helped = play_level("out-of-step", WIN_OUT_OF_STEP);
    perform(&mut helped, &[Watch, Back, Restart]);
    perform(&mut helped, WIN_OUT_OF_STEP);
    assert_shows(&mut helped, "with help");
}
