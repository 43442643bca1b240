//! Hints, and what counts as help.

use proptest::collection::vec;
use proptest::sample::{Index, select};

use super::*;
use crate::games::Game;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::moves::{RoomState, Turn};
use crate::games::salo::rules::WindowState;
use crate::games::salo::solve::{Limits, solve, solve_from_within};
use crate::games::search::{Budget, BudgetMeter};
use crate::job::Jobs;
use crate::play::request::Request;
use crate::play::salo::hint::{Hint, Plan};
use crate::testing::check_property;

/// Returns the solver's hint for the current position.
fn next_plan(play: &SaloPlay) -> Plan {
    let Hint::Plan(plan) = play.hint_query().answer(&Budget::default()) else { panic!("no plan") };
    *plan
}

/// Makes the moves that `plan` advises, in the window that it names. Opens panes until that window is in one.
fn play_plan(plan: &Plan, play: &mut SaloPlay) {
    let find_pane = |play: &SaloPlay| play.panes().iter().position(|pane| pane.number() == plan.route.window);
    while find_pane(play).is_none() {
        press(play, &[Action::NewPane]);
    }
    play.handle(Request::Pane(find_pane(play).unwrap()));
    for (mv, _) in plan.route.moves.iter() {
        play.handle(Turn::Move(*mv).into());
    }
}

/// Returns the acts of a best win from `position`, with `min_windows` windows or as few more as are needed.
fn fewest_acts(play: &SaloPlay, position: &RoomState, min_windows: usize) -> u32 {
    let limits = Limits::windows(min_windows..=play.level().max_windows());
    let best = solve_from_within(play.level(), position, &limits, &mut BudgetMeter::new(&Budget::default()));
    best.unwrap().unwrap().score.acts
}

/// Returns the slots and the windows that count toward the score: those that have moved, or one for each side.
fn position_for_solver(play: &SaloPlay) -> RoomState {
    let moved = play.panes().iter().filter(|pane| pane.has_moved()).map(|pane| *pane.window.state());
    let mut windows = Vec::new();
    if play.level().has_several_sides() {
        windows.extend(play.level().side_indexes().map(|side| WindowState::new(play.level(), side)));
        for window in moved {
            windows[usize::from(window.side)] = window;
        }
    } else {
        windows.extend(moved);
    }
    RoomState { windows, slots: play.attempt().snapshots() }
}

#[test]
fn hints_from_anywhere_take_the_fewest_acts_and_no_win_beats_par() {
    let rooms: Vec<&LevelEntry> = built_in::campaign(Game::Salo).entries().collect();
    check_property(300, (select(rooms), any::<Index>(), vec(any_key(), 0..25)), |(entry, part, keys)| {
        // Part of the solution, and then every kind of key at random.
        let mut play = open_entry(&in_memory(), entry.clone());
        let turns = moves::parse(&solution(&play), play.level()).unwrap();
        for &turn in &turns[..part.index(turns.len())] {
            play.handle(turn.into());
        }
        for key in keys {
            if play.panes().len() == 1 || !matches!(key, Key::Action(Action::NewPane)) {
                key.press(&mut play);
            }
        }
        let position = position_for_solver(&play);
        let window_count = position.windows.len().max(play.level().claims.windows.unwrap().into());
        let fewest = fewest_acts(&play, &position, window_count);
        let tried_before = play.acts_tried();
        let was_won = score(&play).is_some();
        while score(&play).is_none() {
            let plan = next_plan(&play);
            assert_eq!(plan.acts as u32, fewest - (play.acts_tried() - tried_before), "{}", entry.name());
            play_plan(&plan, &mut play);
        }
        if !was_won {
            assert_eq!(play.acts_tried() - tried_before, fewest, "{}", entry.name());
        }
        assert!(play.visit().victory.as_ref().map(|won| won.score) >= entry.level.par(), "{}", entry.name());
    });
}

#[test]
fn hints_take_the_fewest_acts_in_rooms_with_crates_paint_and_sides() {
    let rooms = (1..=50).map(|number| load_case(&format!("random/random-{number:02}.ron")));
    let rooms: Vec<LevelEntry> = rooms
        .filter(|entry| entry.level.solve(&mut BudgetMeter::new(&Budget::default())).solved().is_some())
        .collect();
    let mut pushes = 0;
    check_property(120, (select(rooms), vec(any_key(), 0..40)), |(entry, keys)| {
        let mut play = open_entry(&in_memory(), entry);
        let windows = solve(play.level(), &mut BudgetMeter::new(&Budget::default()))
            .solved()
            .unwrap()
            .score
            .windows
            .into();
        play.handle(Request::Pane(windows - 1));
        for key in keys {
            if !matches!(key, Key::Action(Action::NewPane | Action::ClosePane)) {
                key.press(&mut play);
            }
        }
        let position = RoomState {
            windows: play.panes().iter().map(|pane| *pane.window.state()).collect(),
            slots: play.attempt().snapshots(),
        };
        let fewest = fewest_acts(&play, &position, windows);
        let tried_before = play.acts_tried();
        let was_won = score(&play).is_some();
        while score(&play).is_none() {
            let plan = next_plan(&play);
            assert_eq!(plan.acts as u32, fewest - (play.acts_tried() - tried_before));
            pushes += usize::from(matches!(plan.route.moves.last(), Some((Move::Step(_), _))));
            play_plan(&plan, &mut play);
        }
        if !was_won {
            assert_eq!(play.acts_tried() - tried_before, fewest);
        }
    });
    // The test proves little about crates unless many of the hints were pushes.
    assert!(pushes > 30, "only {pushes} hints were pushes");
}

#[test]
fn a_hint_counts_on_a_parked_window_being_where_it_was_left() {
    let data = tempfile::tempdir().unwrap();
    let mut first = start_in_room(data.path(), "two-buttons");
    let mut second = start_in_room(data.path(), "two-buttons");
    // The first window saves a button as pressed, and the second loads that. The first then saves elsewhere.
    play_moves(&mut first, "rrr s llllll L q s");
    play_moves(&mut second, "o");
    play_moves(&mut first, "rrru q s");
    drop((first, second));
    let mut play = start_in_room(data.path(), "two-buttons");
    for left in (1..=4).rev() {
        let plan = next_plan(&play);
        assert_eq!(plan.acts, left);
        play_plan(&plan, &mut play);
    }
    assert_eq!(score(&play), Some((2, 9)));
}

#[test]
fn a_windup_hint_names_the_piece_that_starts_a_chain_and_not_the_one_that_it_sets_off() {
    let mut play = open_windup(&in_memory(), "gotcha");
    let log = ask_for_hints(&mut play, 3);
    assert!(log.contains("is the bunny mover"), "{log}");
    assert!(log.contains("blow down."), "{log}");
}

fn was_helped(play: &impl Play) -> bool {
    play.visit().victory.as_ref().unwrap().helped
}

#[test]
fn help_outlasts_a_quit_and_ends_with_the_win() {
    let data = tempfile::tempdir().unwrap();
    press(&mut start_in_room(data.path(), "one-button"), &[Action::Hint; 2]);
    press(&mut open_windup(&host_process(data.path()), "first-gust"), &[Action::Hint]);
    for expected in [true, false] {
        let mut salo = start_in_room(data.path(), "one-button");
        let mut windup = open_windup(&host_process(data.path()), "first-gust");
        play_moves(&mut salo, ONE_BUTTON_SOLUTION);
        press(&mut windup, &[Action::Go(Dir::Left)]);
        assert_eq!(was_helped(&salo), expected);
        assert_eq!(was_helped(&windup), expected);
    }
}

#[test]
fn help_in_one_terminal_counts_in_the_other_even_once_it_has_closed() {
    let data = tempfile::tempdir().unwrap();
    let mut first = start_in_room(data.path(), "one-button");
    start_in_room(data.path(), "one-button").mark_helped();
    play_moves(&mut first, ONE_BUTTON_SOLUTION);
    assert!(was_helped(&first));
}

/// Returns a built-in room, with "Think." as its author's hint.
fn with_hint(id: &str) -> LevelEntry {
    let mut entry = built_in::find(id).unwrap();
    entry.level.about_mut().hint = "Think.".to_owned();
    entry
}

#[test]
fn a_levels_own_hint_is_free_and_says_that_the_next_is_not() {
    for (presses, is_help) in [(1, false), (2, true)] {
        let mut play = open_entry(&in_memory(), with_hint("one-button"));
        let log = ask_for_hints(&mut play, presses);
        assert!(log.starts_with("Hint 1 of 3: Think. For more, which counts as help, type hint."), "{log}");
        // After a move the author's hint comes first again, so the player is always warned before getting help.
        play_moves(&mut play, "r");
        assert!(ask_for_hints(&mut play, 1).contains("Think."));
        // The rest of the solution.
        play_moves(&mut play, "rr s llllll L q s o R");
        assert_eq!(was_helped(&play), is_help);
    }
}

#[test]
fn the_second_hint_says_where_to_be_and_marks_that_cell_until_the_next_save() {
    let mut play = open_entry(&in_memory(), with_hint("one-button"));
    let beside_the_door = Some(Pos::new(7, 2));
    let log = ask_for_hints(&mut play, 2);
    assert!(log.contains("come back to (7, 2), beside the door"), "{log}");
    assert!(log.contains("5 acts to go"), "{log}");
    play_moves(&mut play, "rrr");
    assert_eq!(play.hint_mark(), beside_the_door);
    play_moves(&mut play, "s");
    assert_eq!(play.hint_mark(), None);
    let log = ask_for_hints(&mut play, 2);
    assert!(log.contains("be at (7, 2), beside the door, with button A down"), "{log}");
    assert_eq!(play.hint_mark(), beside_the_door);
}

#[test]
fn a_hint_does_not_turn_blue_before_the_campaign_has_shown_how() {
    let log = ask_for_hints(&mut open_room(&in_memory(), "forget-me"), 2);
    assert!(log.contains("with lever A on and wall a open. A save and a load"), "{log}");
}

#[test]
fn an_aim_has_its_red_and_blue_things_in_one_list() {
    let log = ask_for_hints(&mut open_room(&in_memory(), "airlock"), 2);
    assert!(log.contains("with lever A on, wall a shut and wall a2 shut."), "{log}");
}

#[test]
fn hints_in_a_room_too_large_to_prove_say_so_and_each_leads_nearer_to_the_win() {
    let context = Context { jobs: Jobs::inline(Arc::new(|| {}), 200_000), ..in_memory() };
    let mut play = open_entry(&context, load_case("../open-rooms/slow.ron"));
    let mut hints = Vec::new();
    while score(&play).is_none() {
        hints.push(ask_for_hints(&mut play, 3));
        let route = play.hint_route().unwrap().clone();
        for (mv, _) in route.moves {
            play.handle(Turn::Move(mv).into());
        }
    }

    let acts_to_go = |hint: &String| hint.split(' ').nth(4).unwrap().parse::<u32>().unwrap();
    assert!(hints.iter().map(acts_to_go).is_sorted_by(|earlier, later| earlier > later), "{hints:#?}");
    assert!(hints[0].contains("This way may not be the shortest."), "{}", hints[0]);
    assert!(!hints.last().unwrap().contains("shortest"), "{hints:#?}");
}
