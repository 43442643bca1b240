//! Tests that a painted board explains itself, with the tags, lamps and wires on its tiles and without its panels.

use super::{
    DOWN, LEFT, RIGHT, UP, WIN_OUT_OF_STEP, draw, gallery, open_and_perform, painted, perform, play_level,
    play_room, rules_case, screen_text, tile_text,
};
use crate::games::grid::Pos;
use crate::settings::action::Action::{self, Hint, Load, NewPane, NextPane, Save, Use};
use crate::ui::StartScreen;
use crate::ui::app::App;
use crate::ui::art::ColorDepth;
use crate::ui::input::TerminalEvent;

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

#[test]
fn the_ghost_and_the_tags_say_what_a_load_will_do() {
    let mut app = play_gallery(&[Save, LEFT, LEFT, LEFT, Use]);
    let saved_cell = (4, 1);
    let lever_and_its_wall = [(0, 1), (2, 1)];
    assert_eq!(cells_with(&mut app, "load"), [saved_cell]);
    assert_eq!(cells_with(&mut app, "→"), lever_and_its_wall);
    assert_eq!(cells_with(&mut app, "→off"), lever_and_its_wall);
    perform(&mut app, &[Load]);
    assert_eq!(cells_with(&mut app, "→"), []);

    // Push the blue crate one cell to the right. A load would put it back.
    let mut app = play_gallery(&[Save, LEFT, DOWN, RIGHT, LEFT]);
    assert_eq!(cells_with(&mut app, "here"), [(4, 2)]);
    assert_eq!(cells_with(&mut app, "away"), [(5, 2)]);
}

#[test]
fn a_slot_that_this_side_cannot_load_has_no_ghost() {
    let room = r#"(title: "", map: ["@..+"], other_sides: [["@.#."]])"#;
    let mut app = painted(play_room(room, &[RIGHT, RIGHT, Save, NewPane]), ColorDepth::TrueColor);
    assert!(tile_text(&mut app, 1, (2, 0)).contains("no"), "{}", screen_text(&mut app, 80, 24));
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
fn facing_or_pointing_at_a_switch_or_a_wall_lights_its_wire() {
    let wire = "──────";
    let [wall, between, switch] = [(6, 1), (7, 1), (8, 1)];
    let mut app = play_gallery(&[]);
    assert_eq!(cells_with(&mut app, wire), []);
    for end in [switch, wall] {
        let area = app.cell_area(0, Pos::from(end)).unwrap();
        app.handle(TerminalEvent::Hover(area.as_position()), app.shell.now);
        assert_eq!(cells_with(&mut app, wire), [between]);
    }
    perform(&mut app, &[UP]);
    assert_eq!(cells_with(&mut app, wire), []);
    perform(&mut app, &[RIGHT]);
    assert_eq!(cells_with(&mut app, wire), [between]);
}

#[test]
fn fog_hides_other_players_lamps_and_wires() {
    let room = r####"(title: "", fog: true, map: ["+@k.", "###.", "K..."],
        switches: {'K': (kind: Lever, color: Red)}, walls: {'k': (switch: 'K', color: Red)})"####;
    let mut app = painted(play_room(room, &[NewPane, RIGHT, RIGHT]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "2"), [(3, 0)]);
    perform(&mut app, &[DOWN, DOWN, LEFT, NextPane, LEFT, RIGHT]);
    assert_eq!(cells_with(&mut app, "2"), []);
    assert!(tile_text(&mut app, 0, (0, 0)).contains('?'));
    assert_eq!(cells_with(&mut app, "│"), []);
}

#[test]
fn a_player_on_another_side_shows_in_the_same_cell() {
    let mut app = painted(
        open_and_perform(StartScreen::Play(rules_case("sides")), &[NewPane, UP]),
        ColorDepth::TrueColor,
    );
    let before = cells_with(&mut app, "2");
    perform(&mut app, &[RIGHT]);
    assert_eq!(cells_with(&mut app, "2"), [(before[0].0 + 1, before[0].1)]);
}

#[test]
fn each_blow_shows_where_it_stops_and_what_it_gives_a_knob() {
    let mut app = painted(play_level("first-gust", &[]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "stop←"), [(0, 1)]);
    assert_eq!(cells_with(&mut app, "stop↑"), [(3, 0)]);
    assert_eq!(cells_with(&mut app, "←+1"), [(1, 1)]);

    // Here a blow ends beyond the piece that carries it.
    let mut app = painted(play_level("workshop", &[]), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "»→"), [(1, 2)]);
    assert_eq!(cells_with(&mut app, "stop↓"), [(2, 2)]);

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
fn one_row_has_room_for_the_slot_and_for_what_it_would_change() {
    let mut app =
        painted(play_level("out-of-step", &[UP, RIGHT, RIGHT, Save, LEFT, LEFT, Use]), ColorDepth::TrueColor);
    assert!(screen_text(&mut app, 80, 12).contains("[«#→·"), "{}", screen_text(&mut app, 80, 12));
}
