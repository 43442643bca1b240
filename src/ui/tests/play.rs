//! Tests of the play screen: its layout, fog, the mouse, and what follows a win.

use ratatui::layout::Position;

use super::{
    DOWN, LEFT, RIGHT, SMALL_SIZES, UP, WIN_OUT_OF_STEP, assert_does_not_show, assert_shows, click, open,
    open_and_perform, perform, play_level, play_room, screen_text,
};
use crate::games::{Game, Level};
use crate::settings::action::Action::{Back, Load, NewPane, Restart, Save, Undo, Use, Watch, WorldMap};
use crate::store::built_in;
use crate::ui::StartScreen;
use crate::ui::art::ColorDepth;

#[test]
fn every_built_in_level_shows_whole_at_the_small_sizes_and_in_two_panes() {
    for entry in Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()) {
        let (cells, panes) = match &entry.level {
            Level::Salo(level) => (level.sides[0].tiles.positions().count(), 2),
            Level::Windup(level) => (level.cells.positions().count(), 1),
        };
        for depth in [None, Some(ColorDepth::TrueColor)] {
            let mut app = open(StartScreen::Play(entry.clone()));
            app.shell.capabilities.depth = depth;
            for (width, height) in SMALL_SIZES {
                let screen = screen_text(&mut app, width, height);
                assert_eq!(app.cells_shown(), cells, "{screen}");
                assert!(screen.contains("Esc back"), "{screen}");
            }

            perform(&mut app, &[NewPane]);
            let screen = screen_text(&mut app, 80, 24);
            assert_eq!(app.cells_shown(), panes * cells, "{screen}");
        }
    }
}

#[test]
fn fog_names_nothing_unseen() {
    let room = r####"(title: "", fog: true, map: ["+@..", "###.", "K..."], switches: {'K': (kind: Lever, color: Red)})"####;
    let mut app = play_room(room, &[LEFT, Save, Load]);
    assert_does_not_show(&mut app, "lever");
    assert_shows(&mut app, "something unseen");

    perform(&mut app, &[RIGHT, RIGHT, DOWN, DOWN, UP, UP]);
    assert_shows(&mut app, "[K\\] red lever");
}

#[test]
fn a_wall_seen_in_fog_does_not_name_its_unseen_switch() {
    let room = r####"(title: "", fog: true, map: ["+@k.", "###.", "K..."],
        switches: {'K': (kind: Lever, color: Red)}, walls: {'k': (switch: 'K', color: Red)})"####;
    let mut app = play_room(room, &[]);
    assert_shows(&mut app, "red wall k, off");

    perform(&mut app, &[RIGHT, RIGHT, DOWN, DOWN]);
    assert_shows(&mut app, "red wall k of K");
}

/// Returns where the board has lever A, which is on the second row that has an "A" in its left half.
fn find_lever(screen: &str) -> Position {
    let mut rows_with_a =
        screen.lines().enumerate().filter(|(_, row)| row.chars().take(40).any(|c| c == 'A'));
    let (y, row) = rows_with_a.nth(1).unwrap();
    let x = row.chars().position(|c| c == 'A').unwrap();
    Position::new(x as u16, y as u16)
}

#[test]
fn a_click_walks_the_shortest_way_and_then_uses_a_switch() {
    let mut app = play_level("out-of-step", &[]);
    for _ in 0..2 {
        let lever = find_lever(&screen_text(&mut app, 80, 24));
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
    assert_shows(&mut unaided, "5 acts. ");

    let mut helped = play_level("out-of-step", WIN_OUT_OF_STEP);
    perform(&mut helped, &[Watch, Back, Restart]);
    perform(&mut helped, WIN_OUT_OF_STEP);
    assert_shows(&mut helped, "with help");
}

#[test]
fn no_part_of_the_log_shows_beside_the_victory_box() {
    let screen = screen_text(&mut play_level("out-of-step", WIN_OUT_OF_STEP), 120, 30);
    let box_rows: Vec<&str> = screen.lines().skip_while(|row| !row.contains(" Solved ━")).collect();
    assert!(!box_rows.is_empty(), "{screen}");
    assert!(box_rows.iter().all(|row| row.trim().starts_with(['┏', '┃', '┗'])), "{screen}");
}
