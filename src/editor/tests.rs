//! The editor without its screen.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::analysis::Stage;
use super::area::{TransferMode, line};
use super::fields::TextKind;
use super::findings::{Finding, WayOrigin};
use super::painting::Tool;
use super::*;
use crate::games::grid::Symmetry;
use crate::store::Paths;
use crate::testing::{any_board, any_dir, any_room, check_property};

fn open(subject: Subject, store: &Store) -> Editor {
    let jobs = Jobs::on_threads(Arc::new(|| {}), store.policy.max_search_states);
    Editor::open(subject, store, &jobs).unwrap()
}

fn editing(text: &str) -> Editor {
    open(Subject::Copy(Box::new(format::level::parse(text).unwrap())), &Store::scratch())
}

fn of_map(rows: &[&str], tables: &str) -> Editor {
    editing(&format!("Salo(title: \"\", map: {rows:?}, {tables})"))
}

fn built_in(id: &str) -> Editor {
    open(Subject::named(id.as_ref(), Game::Salo).unwrap(), &Store::scratch())
}

fn solve(editor: &mut Editor) {
    while editor.analysis.as_ref().is_none_or(|analysis| analysis.stage == Stage::Working) {
        std::thread::yield_now();
        editor.poll();
    }
}

fn room(editor: &Editor) -> &Room {
    let Level::Salo(room) = editor.level() else { panic!("not a Salo room") };
    room
}

fn map(editor: &Editor) -> Vec<String> {
    room(editor).glyphs(editor.cursor.side).rows()
}

fn spot(x: u8, y: u8) -> Spot {
    Spot { side: 0, at: Pos::new(x, y) }
}

fn choose(editor: &mut Editor, brush: &str) {
    editor.brush = editor.brush_names().iter().position(|name| *name == brush).unwrap();
}

fn paint(editor: &mut Editor, brush: &str, at: Spot) {
    choose(editor, brush);
    editor.point(at);
    editor.paint(Tool::Brush);
}

fn select_area(editor: &mut Editor, from: Spot, to: Spot) {
    editor.point(from);
    editor.begin_selection();
    editor.point(to);
}

#[test]
fn both_templates_can_be_won() {
    for (game, par) in [(Game::Salo, 1), (Game::Windup, 3)] {
        let mut editor = open(Subject::Blank(game), &Store::scratch());
        solve(&mut editor);
        assert_eq!(editor.finished().par().map(|par| par.acts), Some(par));
    }
}

#[test]
fn it_finds_the_needs_that_explain_does_and_every_way_wins_at_par() {
    for id in ["out-of-step", "two-buttons"] {
        let mut editor = built_in(id);
        solve(&mut editor);
        let (level, par) = (editor.finished(), editor.finished().par().unwrap());
        let explained = crate::games::salo::explain::explain(room(&editor), par, &Default::default());
        let findings = editor.findings();
        let need = |found: &Finding| if let Finding::Need { ban, .. } = found { Some(*ban) } else { None };
        assert_eq!(Vec::from_iter(findings.iter().filter_map(need)), explained.needs);
        let scores: Vec<_> =
            findings.iter().filter_map(Finding::moves).map(|way| level.replay_score(way)).collect();
        assert_eq!(scores, vec![Ok(Some(par)); explained.ways.len()]);
    }
}

#[test]
fn a_claim_is_saved_while_it_holds_and_a_change_that_breaks_it_is_told() {
    let button = "switches: {'A': (kind: Button, color: Red)}";
    let mut editor = of_map(&["A@..+", "....."], button);
    solve(&mut editor);
    editor.claim_needs();
    assert!(room(&editor).needs.contains(&Ban::BlueSave) && editor.analysis.is_some());
    assert!(format::level::write(&editor.finished()).contains("blue-save"));

    paint(&mut editor, "door", spot(1, 1));
    editor.take_events();
    solve(&mut editor);
    assert!(editor.take_events().contains(&Event::ClaimBroken(Ban::BlueSave, Score { windows: 1, acts: 2 })));
    assert!(!format::level::write(&editor.finished()).contains("blue-save"));

    paint(&mut editor, "floor", spot(0, 0));
    assert!(editor.take_events().contains(&Event::ClaimLost(Ban::Use('A'))));
}

#[test]
fn the_authors_solution_is_saved_while_it_is_at_par() {
    let own = "ull U rr U rr R";
    let mut editor = editing(&format!(
        r#####"Salo(title: "", map: ["A#B###", ".....+", "..@..#"], solution: "{own}",
        switches: {{'A': (kind: Lever, color: Red), 'B': (kind: Lever, color: Red)}})"#####
    ));
    let saved = |editor: &mut Editor| {
        solve(editor);
        editor.finished().claims().solution.clone().unwrap()
    };
    paint(&mut editor, "rock", spot(0, 2));
    assert_eq!(saved(&mut editor), own);
    paint(&mut editor, "lever", spot(4, 2));
    assert_ne!(saved(&mut editor), own);
    assert!(
        editor.findings().iter().any(|found| matches!(found, Finding::Way { role: WayOrigin::Solver, .. }))
    );
    editor.undo();
    editor.transform(Symmetry::QUARTER_TURN);
    assert_eq!(saved(&mut editor), "ruu R dd R dd D");
}

#[test]
fn a_recorded_route_and_a_half_typed_text_are_in_the_backup() {
    let data = tempfile::tempdir().unwrap();
    let store = Store::for_play(Paths::find(Some(data.path()), "default"), crate::policy::Policy::host());
    let mut editor = open(Subject::Blank(Game::Windup), &store);
    editor.set_solution("lur");
    editor.set_text(TextKind::Note, "Half a th");
    editor.back_up();
    drop(editor);

    let editor = open(Subject::Blank(Game::Windup), &store);
    assert_eq!(
        (editor.level().about().note.as_str(), editor.draft.solution.as_deref()),
        ("Half a th", Some("lur"))
    );
    assert!(matches!(editor.level(), Level::Windup(board) if board.move_limit().is_none()));
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_undo() {
    let rows = ["######", "######", "@####+"];
    let mut editor = of_map(&rows, "");
    choose(&mut editor, "floor");
    [spot(0, 0), spot(4, 2), spot(4, 0)].into_iter().for_each(|to| editor.paint_stroke(to, Tool::Brush));
    editor.end_gesture();
    assert_eq!(map(&editor), ["..##.#", "#....#", "@##..+"]);
    editor.paint_stroke(spot(2, 0), Tool::Brush);
    editor.end_gesture();
    editor.undo();
    editor.undo();
    assert_eq!(map(&editor), rows);

    check_property(300, [0..64_u8, 0..64, 0..64, 0..64], |[x, y, to_x, to_y]| {
        let (from, to) = (Pos::new(x, y), Pos::new(to_x, to_y));
        let cells = [vec![from], line(from, to)].concat();
        assert!(cells.ends_with(&[to]) && cells.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
    });
}

#[test]
fn a_rectangle_and_a_fill_go_round_the_start() {
    let mut editor = of_map(&["......", ".@....", "......", "......", ".....+"], "");
    select_area(&mut editor, spot(4, 3), spot(1, 1));
    editor.paint_outline();
    assert_eq!(map(&editor), ["......", ".@###.", ".#..#.", ".####.", ".....+"]);
    assert!(editor.take_events().contains(&Event::Refused(Refusal::NeedsStartAndDoor)));
    choose(&mut editor, "paint");
    editor.point(spot(2, 2));
    editor.flood_fill();
    assert_eq!(map(&editor)[2], ".#==#.");
}

const WIRED: &str = "switches: {'A': (kind: Lever, color: Blue)}, walls: {'a': (switch: 'A', color: Red)}";

#[test]
fn a_move_can_pass_where_it_cannot_be_put_down_and_is_one_undo() {
    let rows = ["#######", "#Aa@..+", "#######"];
    let mut editor = of_map(&rows, WIRED);
    select_area(&mut editor, spot(1, 1), spot(2, 1));
    editor.pick_up(TransferMode::Move);
    editor.nudge(Dir::Right);
    editor.put_down();
    assert_eq!(
        (map(&editor), editor.transfer_mode()),
        (rows.map(String::from).into(), Some(TransferMode::Move))
    );
    editor.point(spot(4, 1));
    editor.transform(Symmetry::MIRROR);
    editor.put_down();
    assert_eq!(map(&editor)[1], "#..@aA+");
    editor.undo();
    assert_eq!(map(&editor), rows);
}

#[test]
fn a_copied_switch_is_a_new_one_on_its_own_side_and_the_same_on_another() {
    let mut editor = of_map(&["Aa@..+"], WIRED);
    editor.add_side();
    for (to, expected) in [(spot(3, 0), "Aa@Bb+"), (Spot { side: 1, ..spot(3, 0) }, "#.@Aa#")] {
        select_area(&mut editor, spot(0, 0), spot(1, 0));
        editor.pick_up(TransferMode::Copy);
        editor.point(to);
        editor.put_down();
        assert_eq!(map(&editor), [expected]);
    }
    assert_eq!(room(&editor).name_of(room(&editor).designed_tile(spot(4, 0))), "wall b");
}

#[test]
fn every_edge_can_be_moved_but_not_over_the_start_or_the_door() {
    let mut editor = of_map(&["@+"], "");
    editor.move_edge(Dir::Left, 1);
    editor.move_edge(Dir::Up, 1);
    editor.move_edge(Dir::Down, 1);
    editor.move_edge(Dir::Right, 1);
    assert_eq!(map(&editor), ["####", "#@+#", "####"]);
    Dir::ALL.into_iter().cycle().take(8).for_each(|edge| editor.move_edge(edge, -1));
    assert_eq!(map(&editor), ["@+"]);
}

#[test]
fn a_turned_or_mirrored_level_is_won_by_its_turned_solution() {
    let (turn, mirror, flip) = (Symmetry::QUARTER_TURN, Symmetry::MIRROR, Symmetry::FLIP);
    // A mirror would reverse a board's winding.
    for (mut editor, symmetries) in
        [(built_in("two-buttons"), &[turn, mirror, turn, flip][..]), (built_in("first-gust"), &[turn; 4])]
    {
        let (_, score) = editor.draft.winning_solution().unwrap();
        for symmetry in symmetries {
            let before = editor.level().clone();
            editor.transform(*symmetry);
            assert_ne!(editor.level(), &before);
            assert_eq!(editor.draft.winning_solution().map(|(_, score)| score), Some(score));
        }
    }
    for (one, two) in Symmetry::all().flat_map(|one| Symmetry::all().map(move |two| (one, two))) {
        let (at, size) = (Pos::new(1, 0), (5, 3));
        assert_eq!(
            one.then(two).transform_pos(at, size),
            two.transform_pos(one.transform_pos(at, size), one.transform_size(size))
        );
    }
}

#[derive(Clone, Debug)]
enum Step {
    Point(u8, u8, u8),
    Paint(usize),
    Select,
    Outline,
    Fill,
    /// Picks up, goes to a side and a cell, perhaps turns, and puts down or else back.
    Carry(TransferMode, (u8, u8, u8), bool),
    Transform(Symmetry),
    Edge(Dir, i8),
    Dial(usize),
    AddSide,
}

impl Step {
    fn take(self, editor: &mut Editor) {
        match self {
            Self::Point(side, x, y) => editor.point(Spot { side, ..spot(x, y) }),
            Self::Paint(brush) => {
                editor.brush = brush % editor.brush_names().len();
                editor.paint(Tool::Brush);
            }
            Self::Select => editor.begin_selection(),
            Self::Outline => editor.paint_outline(),
            Self::Fill => editor.flood_fill(),
            Self::Carry(carrying, (side, x, y), turns) => {
                editor.pick_up(carrying);
                Self::Point(side, x, y).take(editor);
                editor.transform(if turns { Symmetry::QUARTER_TURN } else { Symmetry::default() });
                editor.put_down();
            }
            Self::Transform(symmetry) => editor.transform(symmetry),
            Self::Edge(edge, by) => editor.move_edge(edge, by),
            Self::Dial(dial) => editor.turn_dial(dial, 1),
            Self::AddSide => editor.add_side(),
        }
        editor.cancel_carry();
    }
}

#[test]
fn whatever_is_done_a_draft_is_a_level_that_its_file_holds_and_undo_brings_back_the_first() {
    let place = || (0..3_u8, 0..8_u8, 0..7_u8);
    let step = prop_oneof![
        8 => place().prop_map(|(side, x, y)| Step::Point(side, x, y)),
        4 => (0..88_usize).prop_map(Step::Paint),
        4 => Just(Step::Select),
        2 => select(vec![Step::Outline, Step::Fill, Step::AddSide]),
        5 => (select(vec![TransferMode::Move, TransferMode::Copy]), place(), any::<bool>())
            .prop_map(|(carrying, to, turns)| Step::Carry(carrying, to, turns)),
        2 => select(Vec::from_iter(Symmetry::all())).prop_map(Step::Transform),
        2 => (any_dir(), select(vec![-1, 1])).prop_map(|(edge, by)| Step::Edge(edge, by)),
        2 => (0..12_usize).prop_map(Step::Dial),
    ];
    let level =
        prop_oneof![3 => any_room((7, 6)).prop_map(Level::Salo), 1 => any_board().prop_map(Level::Windup)];
    check_property(150, (level, vec(step, 0..40)), |(level, steps)| {
        let mut editor = open(Subject::Copy(Box::new(level)), &Store::scratch());
        let first = editor.level().clone();
        for step in steps.iter().cloned() {
            step.take(&mut editor);
            assert_eq!(
                format::level::parse(&format::level::write(editor.level())).as_ref(),
                Ok(editor.level())
            );
        }
        steps.iter().for_each(|_| editor.undo());
        assert_eq!(editor.level(), &first);
    });
}
