//! Tests of painting, carrying, resizing and turning.

use super::*;

#[test]
fn a_switch_that_is_painted_over_with_another_kind_keeps_its_letter_and_its_walls() {
    let tables = "switches: {'Z': (kind: Lever, color: Red)}, walls: {'z': (switch: 'Z', color: Red)}";
    let mut editor = open_room(&["Z@z+"], tables);
    paint(&mut editor, "timer", spot(0, 0));
    assert_eq!(map_rows(&editor), ["Z@z+"]);
    assert_eq!(room(&editor).switches[0].kind.name(), "timer");
}

#[test]
fn a_switch_can_take_any_free_letter() {
    let levers = "switches: {'A': (kind: Lever, color: Red), 'B': (kind: Lever, color: Red)}";
    let mut editor = open_room(&["A@B+"], levers);
    editor.cursor = spot(0, 0);
    let letter = editor.fields().iter().position(|field| field.label == "letter").unwrap();
    editor.turn_dial(letter, -1);
    assert_eq!(map_rows(&editor), ["Z@B+"]);
    editor.turn_dial(letter, 1);
    editor.turn_dial(letter, 1);
    assert_eq!(map_rows(&editor), ["C@B+"]);
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_undo() {
    let rows = ["######", "######", "@####+"];
    let mut editor = open_room(&rows, "");
    select_brush(&mut editor, "floor");
    for to in [spot(0, 0), spot(4, 2), spot(4, 0)] {
        editor.paint_stroke(to, Tool::Brush);
    }
    editor.end_gesture();
    assert_eq!(map_rows(&editor), ["..##.#", "#....#", "@##..+"]);

    // After a second stroke, two undos restore the original.
    editor.paint_stroke(spot(2, 0), Tool::Brush);
    editor.end_gesture();
    editor.undo();
    editor.undo();
    assert_eq!(map_rows(&editor), rows);
}

#[test]
fn a_line_between_any_two_cells_has_no_gaps() {
    check_property(300, [0..64_u8, 0..64, 0..64, 0..64], |[x, y, to_x, to_y]| {
        let from = Pos::new(x, y);
        let to = Pos::new(to_x, to_y);
        let cells = [vec![from], line(from, to)].concat();
        assert_eq!(cells.last(), Some(&to));
        for pair in cells.windows(2) {
            assert_eq!(pair[0].distance(pair[1]), 1, "gap between {:?} and {:?}", pair[0], pair[1]);
        }
    });
}

#[test]
fn an_outline_skips_the_start_and_a_fill_stays_inside_the_outline() {
    let mut editor = open_room(&["......", ".@....", "......", "......", ".....+"], "");
    select_area(&mut editor, spot(4, 3), spot(1, 1));
    editor.paint_outline();
    assert_eq!(map_rows(&editor), ["......", ".@###.", ".#..#.", ".####.", ".....+"]);
    assert!(editor.take_events().contains(&EditorEvent::Refused(Refusal::NeedsStartAndDoor)));
    select_brush(&mut editor, "paint");
    editor.move_cursor_to(spot(2, 2));
    editor.flood_fill();
    assert_eq!(map_rows(&editor)[2], ".#==#.");
}

const LEVER_AND_WALL: &str =
    "switches: {'A': (kind: Lever, color: Blue)}, walls: {'a': (switch: 'A', color: Red)}";

#[test]
fn a_selection_can_be_carried_over_the_start_but_not_put_on_it_and_is_one_undo() {
    let rows = ["#######", "#Aa@..+", "#######"];
    let mut editor = open_room(&rows, LEVER_AND_WALL);
    select_area(&mut editor, spot(1, 1), spot(2, 1));
    editor.pick_up(TransferMode::Move);
    editor.step_cursor(Dir::Right);
    editor.put_down();
    assert_eq!(map_rows(&editor), rows);
    assert_eq!(editor.transfer_mode(), Some(TransferMode::Move));

    // Past the start there is room for it.
    editor.move_cursor_to(spot(4, 1));
    editor.transform(Symmetry::MIRROR);
    editor.put_down();
    assert_eq!(map_rows(&editor)[1], "#..@aA+");
    editor.undo();
    assert_eq!(map_rows(&editor), rows);
}

#[test]
fn copying_a_switch_makes_a_new_switch_on_the_same_side_and_shares_it_with_another_side() {
    let mut editor = open_room(&["Aa@..+"], LEVER_AND_WALL);
    editor.add_side();
    for (to, expected) in [(spot(3, 0), "Aa@Bb+"), (Spot { side: 1, ..spot(3, 0) }, "#.@Aa#")] {
        select_area(&mut editor, spot(0, 0), spot(1, 0));
        editor.pick_up(TransferMode::Copy);
        editor.move_cursor_to(to);
        editor.put_down();
        assert_eq!(map_rows(&editor), [expected]);
    }
    assert_eq!(room(&editor).name_of(room(&editor).designed_tile(spot(4, 0))), "wall b");
}

#[test]
fn every_edge_can_be_moved_but_not_over_the_start_or_the_door() {
    let mut editor = open_room(&["@+"], "");
    editor.move_edge(Dir::Left, 1);
    editor.move_edge(Dir::Up, 1);
    editor.move_edge(Dir::Down, 1);
    editor.move_edge(Dir::Right, 1);
    assert_eq!(map_rows(&editor), ["####", "#@+#", "####"]);

    // The first cut at each edge removes the rock, and the second is refused.
    for edge in Dir::ALL.repeat(2) {
        editor.move_edge(edge, -1);
    }
    assert_eq!(map_rows(&editor), ["@+"]);
}

#[test]
fn a_turned_or_mirrored_level_is_won_by_its_turned_solution() {
    let room_symmetries = [Symmetry::QUARTER_TURN, Symmetry::MIRROR, Symmetry::QUARTER_TURN, Symmetry::FLIP];
    // A Windup board is only turned, since a mirror would reverse its winding.
    let board_symmetries = [Symmetry::QUARTER_TURN; 4];

    for (id, symmetries) in [("two-buttons", room_symmetries), ("first-gust", board_symmetries)] {
        let mut editor = open_built_in(id);
        let (_, score) = editor.draft.winning_solution().unwrap();
        for symmetry in symmetries {
            let before = editor.level().clone();
            editor.transform(symmetry);
            assert_ne!(editor.level(), &before);
            assert_eq!(editor.draft.winning_solution().map(|(_, score)| score), Some(score));
        }
    }
}

#[test]
fn a_combined_symmetry_moves_a_cell_as_its_two_parts_do_in_turn() {
    let at = Pos::new(1, 0);
    let size = (5, 3);
    for first in Symmetry::all() {
        for second in Symmetry::all() {
            assert_eq!(
                first.then(second).transform_pos(at, size),
                second.transform_pos(first.transform_pos(at, size), first.transform_size(size))
            );
        }
    }
}

#[test]
fn each_brush_keeps_the_color_that_its_last_thing_was_given() {
    let mut editor = open_room(&["@.......", "........", ".......+"], "");
    let color_at = |editor: &Editor, at| room(editor).color_of(room(editor).designed_tile(at));
    let brushes = ["lever", "button", "timer", "plate", "wall", "crate", "paint"];
    for (brush, x) in brushes.into_iter().zip(1..) {
        paint(&mut editor, brush, spot(x, 0));
        assert_eq!(color_at(&editor, spot(x, 0)), Some(Color::Red), "{brush}");
        // A thing's first field is its color.
        editor.turn_dial(0, 1);
    }
    for (brush, x) in brushes.into_iter().zip(1..) {
        paint(&mut editor, brush, spot(x, 1));
        assert_eq!(color_at(&editor, spot(x, 1)), Some(Color::Blue), "{brush}");
        assert_eq!(editor.brush_color(), Some(Color::Blue), "{brush}");
    }
    select_brush(&mut editor, "rock");
    assert_eq!(editor.brush_color(), None);
}
