//! The editor's screen.

use super::*;
use crate::games::salo::level::MAX_SIDES;

#[test]
fn no_heading_is_clipped_at_100_by_30() {
    let sided = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/more/rules/three-sides.ron");
    for (level, verdict, sides) in
        [("two-buttons", "Solvable: 2 windows, par 9", 1), (sided, "Solvable: 3 windows, par 8", 3)]
    {
        for (keys, heading) in [("", "Brush"), ("tab", "Fields"), ("i", verdict)] {
            let mut app = editing(level, keys, verdict);
            for depth in [None, Some(ColorDepth::TrueColor)] {
                app.shell.capabilities.depth = depth;
                let screen = picture(&mut app, 100, 30);
                // A heading that fits is followed by its rule.
                let is_whole = |title: &str| {
                    let after = screen.lines().find_map(|row| row.split_once(title)).map(|(_, after)| after);
                    after.is_some_and(|after| after.contains(" ─"))
                };
                assert!(is_whole(heading) && is_whole(verdict), "{screen}");
                assert!(sides == 1 || screen.contains("Side 1"), "{screen}");
            }
        }
    }
    let mut app = editing("the-door", &"n ".repeat(MAX_SIDES), "Solvable: 4 windows, par 1");
    assert!(picture(&mut app, 100, 30).contains("Side 4"));
}

#[test]
fn under_two_sides_every_brush_and_the_whole_solution_are_in_view() {
    let sided = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/more/rules/sides.ron");
    let mut app = editing(sided, "", "Needs a red save and lever A");
    for (width, height) in [(80, 24), (100, 30)] {
        let screen = picture(&mut app, width, height);
        assert!(screen.contains("Brush ─") && screen.contains("par 4 ─"), "{screen}");
    }
}

#[test]
fn a_quick_drag_leaves_no_gap_and_one_key_undoes_it() {
    let mut app = editing("the-door", "", "par 1");
    let before = picture(&mut app, 80, 24);
    let [from, to] = [1, 5].map(|x| app.area_of(0, Pos::new(x, 1)).unwrap().as_position());
    let was = tile_text(&mut app, 0, (3, 1));
    for event in [Event::Mouse(Button::Left, from), Event::Mouse(Button::Drag, to), Event::MouseUp] {
        app.handle(event, Instant::now());
    }
    assert!(tile_text(&mut app, 0, (3, 1)) != was && picture(&mut app, 80, 24).contains("unsaved"));
    press(&mut app, "z");
    assert!(!before.contains("unsaved") && !picture(&mut app, 80, 24).contains("unsaved"));
}

#[test]
fn a_text_is_edited_at_its_caret_and_esc_leaves_it_as_it_was() {
    let to_title = "tab s s s s enter";
    let mut app = editing("the-door", &format!("{to_title} home delete a left left x end ! enter"), "par 1");
    assert!(picture(&mut app, 80, 24).contains("EDITOR  xahe Door!"));
    press(&mut app, "enter ctrl+u q esc");
    assert!(picture(&mut app, 80, 24).contains("EDITOR  xahe Door!"));
    press(&mut app, "z");
    assert!(picture(&mut app, 80, 24).contains("EDITOR  The Door"));
}

#[test]
fn a_flag_is_explained_where_it_is_set() {
    let mut app = after(Start::Edit(Subject::Blank(Game::Windup)), "tab s");
    let screen = picture(&mut app, 80, 24);
    assert!(
        screen.contains("> wind fires pieces: yes") && screen.contains("only auto pieces fire"),
        "{screen}"
    );
}

#[test]
fn a_drag_that_leaves_the_board_paints_only_the_cells_that_it_crosses() {
    let mut app = editing("the-door", "", "par 1");
    picture(&mut app, 80, 24);
    let [top, bottom] = [1, 3].map(|y| app.area_of(0, Pos::new(3, y)).unwrap().as_position());
    let tiles = |app: &mut App| [1, 2, 3].map(|y| tile_text(app, 0, (3, y)).contains('░'));
    assert_eq!(tiles(&mut app), [false; 3]);
    let over_the_panel = Position::new(78, 3);
    for (button, at) in [(Button::Left, top), (Button::Drag, over_the_panel), (Button::Drag, bottom)] {
        app.handle(Event::Mouse(button, at), Instant::now());
    }
    app.handle(Event::MouseUp, Instant::now());
    assert_eq!(tiles(&mut app), [true, false, true]);
}
