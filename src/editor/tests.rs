//! Tests of the editor's tools, its undo history and what it saves, without its screen.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::analysis::Stage;
use super::editable::Editable;
use super::fields::TextKind;
use super::findings::{Finding, WayOrigin};
use super::geometry::{TransferMode, line};
use super::painting::Tool;
use super::{EditSubject, Editor, EditorEvent, Refusal};
use crate::format;
use crate::games::about::Claims;
use crate::games::grid::{Dir, Pos, Spot, Symmetry};
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::explain;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::windup::level::WindupLevel;
use crate::games::{Game, Level, Score};
use crate::job::Jobs;
use crate::policy::Policy;
use crate::store::{Paths, Store};
use crate::testing::{any_board, any_dir, any_room, check_property};
use crate::words::editor::{describe_verdict, remarks};

fn open(subject: EditSubject, store: &Store) -> Editor {
    let jobs = Jobs::on_threads(Arc::new(|| {}), store.policy.max_search_states);
    Editor::open(subject, store, &jobs).unwrap()
}

/// Opens a copy of the level whose file has this text.
fn open_text(text: &str) -> Editor {
    open(EditSubject::Copy(Box::new(format::level::parse(text).unwrap())), &Store::scratch())
}

/// Opens a room with this map. `tables` has any other fields of its file, such as its switches and walls.
fn open_room(rows: &[&str], tables: &str) -> Editor {
    open_text(&format!("Salo(title: \"\", map: {rows:?}, {tables})"))
}

fn open_built_in(id: &str) -> Editor {
    open(EditSubject::from_name(id.as_ref(), Game::Salo).unwrap(), &Store::scratch())
}

fn wait_for_solver(editor: &mut Editor) {
    while editor.analysis().is_none_or(|analysis| analysis.stage == Stage::Working) {
        std::thread::yield_now();
        editor.poll_solver();
    }
}

fn room(editor: &Editor) -> &SaloLevel {
    let Level::Salo(room) = editor.level() else { panic!("not a Salo room") };
    room
}

/// Returns the map of the side that the cursor is on, as a file would have it.
fn map_rows(editor: &Editor) -> Vec<String> {
    room(editor).glyphs(editor.cursor.side).rows()
}

/// Returns a cell of the first side.
fn spot(x: u8, y: u8) -> Spot {
    Spot { side: 0, at: Pos::new(x, y) }
}

fn select_brush(editor: &mut Editor, brush: &str) {
    editor.brush_index = editor.brush_names().iter().position(|name| *name == brush).unwrap();
}

fn paint(editor: &mut Editor, brush: &str, at: Spot) {
    select_brush(editor, brush);
    editor.move_cursor_to(at);
    editor.paint(Tool::Brush);
}

fn select_area(editor: &mut Editor, from: Spot, to: Spot) {
    editor.move_cursor_to(from);
    editor.begin_selection();
    editor.move_cursor_to(to);
}

#[test]
fn the_blank_level_of_each_game_can_be_won() {
    for (game, expected_par) in [(Game::Salo, 1), (Game::Windup, 3)] {
        let mut editor = open(EditSubject::Blank(game), &Store::scratch());
        wait_for_solver(&mut editor);
        assert_eq!(editor.level_with_claims().par().map(|par| par.acts), Some(expected_par), "{game:?}");
    }
}

#[test]
fn the_editor_finds_the_same_needs_as_explain_and_every_way_wins_at_par() {
    for id in ["out-of-step", "two-buttons"] {
        let mut editor = open_built_in(id);
        wait_for_solver(&mut editor);
        let level = editor.level_with_claims();
        let par = level.par().unwrap();
        let explained = explain(room(&editor), par, &Default::default());
        let findings = editor.findings();

        let mut needs = Vec::new();
        for finding in &findings {
            if let Finding::Need { ban, .. } = finding {
                needs.push(*ban);
            }
        }
        assert_eq!(needs, explained.needs, "{id}");

        // Every way that is listed wins at par.
        let scores: Vec<_> =
            findings.iter().filter_map(Finding::moves).map(|way| level.replay_score(way)).collect();
        assert_eq!(scores, vec![Ok(Some(par)); explained.ways.len()], "{id}");
    }
}

#[test]
fn a_claim_is_saved_while_it_holds_and_an_edit_that_breaks_it_is_reported() {
    let button = "switches: {'A': (kind: Button, color: Red)}";
    let mut editor = open_room(&["A@..+", "....."], button);
    wait_for_solver(&mut editor);
    editor.claim_needs();
    assert!(room(&editor).needs.contains(&Ban::BlueSave));
    assert!(editor.analysis().is_some(), "claiming a proved need must not restart the solver");
    assert!(format::level::write(&editor.level_with_claims()).contains("blue-save"));

    // With the door moved next to the start, the room can be won without a blue save.
    paint(&mut editor, "door", spot(1, 1));
    editor.take_events();
    wait_for_solver(&mut editor);
    assert!(
        editor
            .take_events()
            .contains(&EditorEvent::ClaimBroken(Ban::BlueSave, Score { windows: 1, acts: 2 }))
    );
    assert!(!format::level::write(&editor.level_with_claims()).contains("blue-save"));

    // Erasing the button removes the claim that names it.
    paint(&mut editor, "floor", spot(0, 0));
    assert!(editor.take_events().contains(&EditorEvent::ClaimLost(Ban::Use('A'))));
}

#[test]
fn the_authors_solution_is_saved_while_it_is_at_par() {
    let own_solution = "ull U rr U rr R";
    let mut editor = open_text(&format!(
        r#####"Salo(title: "", map: ["A#B###", ".....+", "..@..#"], solution: "{own_solution}",
        switches: {{'A': (kind: Lever, color: Red), 'B': (kind: Lever, color: Red)}})"#####
    ));
    let saved_solution = |editor: &mut Editor| {
        wait_for_solver(editor);
        editor.level_with_claims().claims().solution.clone().unwrap()
    };

    // Rock away from the route does not affect the solution.
    paint(&mut editor, "rock", spot(0, 2));
    assert_eq!(saved_solution(&mut editor), own_solution);

    // The solution does not use this third lever, so the solver's replaces it.
    paint(&mut editor, "lever", spot(4, 2));
    assert_ne!(saved_solution(&mut editor), own_solution);
    assert!(
        editor
            .findings()
            .iter()
            .any(|finding| matches!(finding, Finding::Way { origin: WayOrigin::Solver, .. }))
    );

    // Without that lever the author's solution is back, and it turns with the room.
    editor.undo();
    editor.transform(Symmetry::QUARTER_TURN);
    assert_eq!(saved_solution(&mut editor), "ruu R dd R dd D");
}

#[test]
fn a_recorded_route_and_a_half_typed_text_are_in_the_backup() {
    let data = tempfile::tempdir().unwrap();
    let store = Store::for_play(Paths::find(Some(data.path()), "default"), Policy::host());
    let mut editor = open(EditSubject::Blank(Game::Windup), &store);
    editor.set_solution("lur");
    editor.set_text(TextKind::Note, "Half a th");
    editor.back_up();
    drop(editor);

    let editor = open(EditSubject::Blank(Game::Windup), &store);
    assert_eq!(editor.level().about().note, "Half a th");
    assert_eq!(editor.draft.solution.as_deref(), Some("lur"));
    let Level::Windup(board) = editor.level() else { panic!("not a Windup board") };
    assert_eq!(board.move_limit(), None);
}

#[test]
fn a_room_with_no_slots_is_saved_with_its_route_and_no_par() {
    let mut editor = open_room(&["#####", "#@#.+"], "");
    let slots = editor.fields().iter().position(|field| field.label == "slots").unwrap();
    editor.turn_dial(slots, -1);
    assert_eq!(editor.check_route(), Err("it has no route".to_owned()));

    editor.set_text(TextKind::Route, "[egg-timer] rr s0 [] o");
    assert_eq!(editor.check_route(), Err("its route does not win".to_owned()));
    editor.set_text(TextKind::Route, "[egg-timer] rr s0 [] o R");
    assert_eq!(editor.check_route(), Ok(()));

    wait_for_solver(&mut editor);
    let saved = format::level::parse(&format::level::write(&editor.level_with_claims())).unwrap();
    assert_eq!((saved.par(), saved.claims().solution.as_deref()), (None, Some("[egg-timer] rr s0 [] o R")));

    editor.set_text(TextKind::Route, "[egg");
    assert!(editor.check_route().unwrap_err().contains("cannot be saved"));
    assert!(format::level::parse(&format::level::write(&editor.level_with_claims())).is_ok());
}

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

/// One thing that an author does, for the property test to pick at random.
#[derive(Clone, Debug)]
enum Step {
    MoveCursor(Spot),
    /// Paints with the brush that has this index, modulo the number of brushes.
    Paint(usize),
    Select,
    Outline,
    Fill,
    /// Picks up the selection, carries it and puts it down. If it cannot go there, the carry is cancelled.
    Carry {
        mode: TransferMode,
        to: Spot,
        is_turned: bool,
    },
    Transform(Symmetry),
    MoveEdge(Dir, i8),
    TurnDial(usize),
    AddSide,
}

impl Step {
    fn apply(self, editor: &mut Editor) {
        match self {
            Self::MoveCursor(to) => editor.move_cursor_to(to),
            Self::Paint(brush) => {
                editor.brush_index = brush % editor.brush_names().len();
                editor.paint(Tool::Brush);
            }
            Self::Select => editor.begin_selection(),
            Self::Outline => editor.paint_outline(),
            Self::Fill => editor.flood_fill(),
            Self::Carry { mode, to, is_turned } => {
                editor.pick_up(mode);
                editor.move_cursor_to(to);
                editor.transform(if is_turned { Symmetry::QUARTER_TURN } else { Symmetry::default() });
                editor.put_down();
            }
            Self::Transform(symmetry) => editor.transform(symmetry),
            Self::MoveEdge(edge, delta) => editor.move_edge(edge, delta),
            Self::TurnDial(index) => editor.turn_dial(index, 1),
            Self::AddSide => editor.add_side(),
        }
        editor.cancel_carry();
    }
}

fn any_step() -> impl Strategy<Value = Step> {
    // Both games' brush counts divide this, so that every brush is equally likely in either game.
    let brush_indexes = 0..SaloLevel::BRUSHES.len() * WindupLevel::BRUSHES.len();
    let any_spot = || (0..3_u8, 0..8_u8, 0..7_u8).prop_map(|(side, x, y)| Spot { side, ..spot(x, y) });
    prop_oneof![
        8 => any_spot().prop_map(Step::MoveCursor),
        4 => brush_indexes.prop_map(Step::Paint),
        4 => Just(Step::Select),
        2 => select(vec![Step::Outline, Step::Fill, Step::AddSide]),
        5 => (select(vec![TransferMode::Move, TransferMode::Copy]), any_spot(), any::<bool>())
            .prop_map(|(mode, to, is_turned)| Step::Carry { mode, to, is_turned }),
        2 => select(Symmetry::all().collect::<Vec<_>>()).prop_map(Step::Transform),
        2 => (any_dir(), select(vec![-1, 1])).prop_map(|(edge, delta)| Step::MoveEdge(edge, delta)),
        2 => (0..12_usize).prop_map(Step::TurnDial),
    ]
}

#[test]
fn after_any_edits_the_draft_can_be_written_and_read_back_and_undo_restores_the_original() {
    let level =
        prop_oneof![3 => any_room((7, 6)).prop_map(Level::Salo), 1 => any_board().prop_map(Level::Windup)];
    check_property(150, (level, vec(any_step(), 0..40)), |(level, steps)| {
        let mut editor = open(EditSubject::Copy(Box::new(level)), &Store::scratch());
        let original = editor.level().clone();
        for step in steps.iter().cloned() {
            step.apply(&mut editor);
            assert_eq!(
                format::level::parse(&format::level::write(editor.level())).as_ref(),
                Ok(editor.level())
            );
        }
        for _ in &steps {
            editor.undo();
        }
        assert_eq!(editor.level(), &original);
    });
}

/// Opens an editor whose jobs run inline. The counter goes up with each answer that they send.
fn open_counting_answers(subject: EditSubject) -> (Editor, Arc<AtomicUsize>) {
    let answers = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&answers);
    let jobs = Jobs::inline(Arc::new(move || _ = counter.fetch_add(1, Relaxed)), 200_000);
    let mut editor = Editor::open(subject, &Store::scratch(), &jobs).unwrap();
    editor.poll_solver();
    (editor, answers)
}

#[test]
fn an_unproved_win_is_shown_with_the_size_of_the_room_and_is_never_saved_as_par() {
    let mut level = format::level::parse(include_str!("../../tests/cases/open-rooms/slow.ron")).unwrap();
    level.set_claims(None);
    let (mut editor, answers) = open_counting_answers(EditSubject::Copy(Box::new(level)));
    assert_eq!(answers.load(Relaxed), 2, "the win comes first, and then the verdict");
    let win = editor.unproved_win().unwrap().clone();
    assert_eq!(describe_verdict(&editor), format!("Can be won in {} acts; par unknown", win.score.acts));
    assert_eq!(
        remarks(&editor),
        ["Too large to prove: 7 crates on 69 cells of floor.", "No win beats 27 acts."]
    );
    assert_eq!(*editor.level_with_claims().claims(), Claims::default());

    editor.apply_finding(&editor.findings()[0]);
    let expected = Claims { solution: Some(win.solution), ..Claims::default() };
    assert_eq!(*editor.level_with_claims().claims(), expected);
}

#[test]
fn undo_and_redo_bring_back_the_solvers_answers_without_a_search() {
    let subject = EditSubject::from_name("one-button".as_ref(), Game::Salo).unwrap();
    let (mut editor, answers) = open_counting_answers(subject);
    editor.claim_needs();
    let before = (describe_verdict(&editor), editor.findings());
    let button = room(&editor).side(0).cells_of(Tile::Switch(0)).next().unwrap();
    paint(&mut editor, "lever", Spot { side: 0, at: button });
    editor.poll_solver();
    let after = (describe_verdict(&editor), editor.findings());
    assert_ne!(before, after);
    let answers_so_far = answers.load(Relaxed);

    editor.undo();
    assert_eq!((describe_verdict(&editor), editor.findings()), before);
    editor.take_events();
    editor.redo();
    assert_eq!((describe_verdict(&editor), editor.findings()), after);
    assert!(editor.take_events().iter().any(|event| matches!(event, EditorEvent::ClaimBroken(..))));
    assert_eq!(answers.load(Relaxed), answers_so_far);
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
