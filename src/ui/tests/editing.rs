//! Tests of the editor's screen: its layout, its text fields and painting with the mouse.

use super::*;
use crate::games::salo::level::MAX_SIDES;

const OPEN_FIELDS: &str = "tab";
const OPEN_FINDINGS: &str = "i";
const ADD_SIDE: &str = "n";
const DOWN: &str = "s";
const UNDO: &str = "z";

#[test]
fn no_heading_is_clipped_at_100_by_30() {
    let three_sides =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/crates-and-sides/rules/three-sides.ron");
    for (level, verdict, sides) in
        [("two-buttons", "Solvable: 2 windows, par 9", 1), (three_sides, "Solvable: 3 windows, par 8", 3)]
    {
        for (keys, heading) in [("", "Brush"), (OPEN_FIELDS, "Fields"), (OPEN_FINDINGS, "Findings")] {
            let mut app = edit_with_keys(level, keys, verdict);
            for depth in [None, Some(ColorDepth::TrueColor)] {
                app.shell.capabilities.depth = depth;
                let screen = screen_text(&mut app, 100, 30);
                // A heading that fits is followed by a line.
                assert!(screen.contains(&format!("{heading} ─")), "{screen}");
                assert!(screen.contains(verdict), "{screen}");
                if sides > 1 {
                    assert!(screen.contains("Side 1"), "{screen}");
                }
            }
        }
    }
}

#[test]
fn the_last_side_is_named_in_a_room_with_the_most_sides() {
    let mut app = edit_with_keys("the-door", &[ADD_SIDE; MAX_SIDES].join(" "), "Solvable: 4 windows, par 1");
    assert!(screen_text(&mut app, 100, 30).contains("Side 4"));
}

#[test]
fn under_two_sides_every_brush_and_the_verdict_are_in_view() {
    let two_sides = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/crates-and-sides/rules/sides.ron");
    let mut app = edit_with_keys(two_sides, "", "Needs a red save and lever A");
    for (width, height) in [(80, 24), (100, 30)] {
        let screen = screen_text(&mut app, width, height);
        // A heading has an arrow before its line if part of its panel is out of view.
        assert!(screen.contains("Brush ─"), "{screen}");
        assert!(screen.contains("par 4"), "{screen}");
    }
}

#[test]
fn a_quick_drag_leaves_no_gap_and_one_key_undoes_it() {
    let mut app = edit_with_keys("the-door", "", "par 1");
    assert_does_not_show(&mut app, "unsaved");
    let [from, to] = [1, 5].map(|x| app.cell_area(0, Pos::new(x, 1)).unwrap().as_position());
    let unpainted = tile_text(&mut app, 0, (3, 1));
    for event in [
        TerminalEvent::Mouse(Button::Left, from),
        TerminalEvent::Mouse(Button::LeftDrag, to),
        TerminalEvent::MouseUp,
    ] {
        app.handle(event, Instant::now());
    }
    assert_ne!(tile_text(&mut app, 0, (3, 1)), unpainted);
    assert_shows(&mut app, "unsaved");

    press_keys(&mut app, UNDO);
    assert_does_not_show(&mut app, "unsaved");
}

#[test]
fn a_text_is_edited_at_its_caret_and_esc_leaves_it_as_it_was() {
    let open_title = format!("{OPEN_FIELDS} {} enter", [DOWN; 4].join(" "));
    let replace_first_letter = "home delete a";
    let insert_at_start = "left left x";
    let append_and_finish = "end ! enter";
    let keys = format!("{open_title} {replace_first_letter} {insert_at_start} {append_and_finish}");
    let mut app = edit_with_keys("the-door", &keys, "par 1");
    assert_shows(&mut app, "Editing xahe Door!");

    let retype_and_cancel = "enter ctrl+u q esc";
    press_keys(&mut app, retype_and_cancel);
    assert_shows(&mut app, "Editing xahe Door!");

    press_keys(&mut app, UNDO);
    assert_shows(&mut app, "Editing The Door");
}

#[test]
fn the_selected_field_is_explained() {
    let mut app =
        open_with_keys(StartScreen::Edit(EditSubject::Blank(Game::Windup)), &format!("{OPEN_FIELDS} {DOWN}"));
    assert_shows(&mut app, "> wind fires pieces: yes");
    assert_shows(&mut app, "only auto pieces fire");
}

#[test]
fn a_drag_that_leaves_the_board_paints_only_the_cells_that_it_crosses() {
    let mut app = edit_with_keys("the-door", "", "par 1");
    // A cell has an area on the screen only once it has been drawn.
    screen_text(&mut app, 80, 24);
    let [top, bottom] = [1, 3].map(|y| app.cell_area(0, Pos::new(3, y)).unwrap().as_position());
    let rock_by_row = |app: &mut App| [1, 2, 3].map(|y| tile_text(app, 0, (3, y)).contains('░'));
    assert_eq!(rock_by_row(&mut app), [false; 3]);
    let over_the_panel = Position::new(78, 3);
    for (button, at) in [(Button::Left, top), (Button::LeftDrag, over_the_panel), (Button::LeftDrag, bottom)]
    {
        app.handle(TerminalEvent::Mouse(button, at), Instant::now());
    }
    app.handle(TerminalEvent::MouseUp, Instant::now());
    assert_eq!(rock_by_row(&mut app), [true, false, true]);
}
