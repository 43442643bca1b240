//! Tests of what the editor makes of the solver's answers, and what it saves of them.

use super::*;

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
    let mut level = format::level::parse(include_str!("../../../tests/cases/open-rooms/slow.ron")).unwrap();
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
