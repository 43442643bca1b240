//! Hints, and what counts as help.

use proptest::collection::vec;
use proptest::sample::{Index, select};

use super::*;
use crate::games::Game;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::moves::{Position, Turn};
use crate::games::salo::rules::Window;
use crate::games::salo::solve::{solve, solve_from};
use crate::games::search::{Budget, Meter};
use crate::play::hint::Question;
use crate::play::request::Request;
use crate::play::salo::hint::{Hint, Plan};
use crate::testing::check_property;

fn plan(play: &SaloPlay) -> Plan {
    let Hint::Plan(plan) = play.question().answer(&Budget::default()) else { panic!("no plan") };
    plan
}

fn follow(plan: &Plan, play: &mut SaloPlay) {
    let pane = |play: &SaloPlay| play.panes.iter().position(|pane| pane.number() == plan.route.window);
    while pane(play).is_none() {
        press(play, &[Action::NewPane]);
    }
    play.handle(Request::Pane(pane(play).unwrap()));
    plan.route.moves.iter().for_each(|(mv, _)| play.handle(Turn::Move(*mv).into()));
}

#[test]
fn hints_from_anywhere_take_the_fewest_acts_and_no_win_beats_par() {
    let rooms: Vec<&Entry> = built_in::campaign(Game::Salo).entries().collect();
    check_property(300, (select(rooms), any::<Index>(), vec(any_key(), 0..25)), |(entry, part, keys)| {
        // Part of the solution, and then every kind of key at random.
        let mut play = enter(&in_memory(), entry.clone());
        let turns = moves::parse(&solution(&play), &play.level).unwrap();
        turns[..part.index(turns.len())].iter().for_each(|turn| play.handle((*turn).into()));
        for key in keys {
            if play.panes.len() == 1 || !matches!(key, Key::Action(Action::NewPane)) {
                key.press(&mut play);
            }
        }
        let mut position = Position { windows: Vec::new(), slots: play.attempt.snapshots() };
        let moved = play.panes.iter().filter(|pane| pane.has_moved()).map(|pane| *pane.window.position());
        if play.level.has_several_sides() {
            position.windows.extend(play.level.side_indexes().map(|side| Window::new(&play.level, side)));
            moved.for_each(|window| position.windows[usize::from(window.side)] = window);
        } else {
            position.windows.extend(moved);
        }
        let least = position.windows.len().max(play.level.claims.windows.unwrap().into());
        let best = solve_from(&play.level, &position, least, &mut Meter::new(&Budget::default()));
        let (fewest, effort, was_won) =
            (best.solved().unwrap().score.acts, play.effort, score(&play).is_some());
        while score(&play).is_none() {
            let plan = plan(&play);
            assert_eq!(plan.acts as u32, fewest - (play.effort - effort), "{}", entry.name());
            follow(&plan, &mut play);
        }
        assert!(was_won || play.effort - effort == fewest);
        assert!(play.visit().victory.as_ref().map(|won| won.score) >= entry.level.par(), "{}", entry.name());
    });
}

#[test]
fn so_do_hints_in_rooms_with_crates_paint_and_sides() {
    let rooms = (1..=50).map(|number| case(&format!("random/random-{number:02}.ron")));
    let rooms: Vec<Entry> = rooms
        .filter(|entry| entry.level.solve(&mut Meter::new(&Budget::default())).solved().is_some())
        .collect();
    let mut pushes = 0;
    check_property(120, (select(rooms), vec(any_key(), 0..40)), |(entry, keys)| {
        let mut play = enter(&in_memory(), entry);
        let windows =
            solve(&play.level, &mut Meter::new(&Budget::default())).solved().unwrap().score.windows.into();
        play.handle(Request::Pane(windows - 1));
        keys.into_iter()
            .filter(|key| !matches!(key, Key::Action(Action::NewPane | Action::ClosePane)))
            .for_each(|key| key.press(&mut play));
        let position = Position {
            windows: play.panes.iter().map(|pane| *pane.window.position()).collect(),
            slots: play.attempt.snapshots(),
        };
        let best = solve_from(&play.level, &position, windows, &mut Meter::new(&Budget::default()))
            .solved()
            .unwrap();
        let (effort, was_won) = (play.effort, score(&play).is_some());
        while score(&play).is_none() {
            let plan = plan(&play);
            assert_eq!(plan.acts as u32, best.score.acts - (play.effort - effort));
            pushes += usize::from(matches!(plan.route.moves.last(), Some((Move::Step(_), _))));
            follow(&plan, &mut play);
        }
        assert!(was_won || play.effort - effort == best.score.acts);
    });
    assert!(pushes > 30, "{pushes}");
}

#[test]
fn a_hint_counts_on_a_parked_window_being_where_it_was_left() {
    let data = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (open(data.path(), "two-buttons"), open(data.path(), "two-buttons"));
    run(&mut first, "rrr s llllll L q s");
    run(&mut second, "o");
    run(&mut first, "rrru q s");
    drop((first, second));
    let mut play = open(data.path(), "two-buttons");
    for left in (1..=4).rev() {
        let plan = plan(&play);
        assert_eq!(plan.acts, left);
        follow(&plan, &mut play);
    }
    assert_eq!(score(&play), Some((2, 9)));
}

#[test]
fn a_windup_hint_names_the_piece_that_starts_a_chain_and_not_the_one_that_it_sets_off() {
    let mut play = board(&in_memory(), "gotcha");
    let hints = hints(&mut play, 3);
    assert!(hints.contains("is the bunny mover") && hints.contains("blow down."), "{hints}");
}

fn was_helped(play: &impl Play) -> bool {
    play.visit().victory.as_ref().unwrap().helped
}

#[test]
fn help_outlasts_a_quit_and_ends_with_the_win() {
    let data = tempfile::tempdir().unwrap();
    press(&mut open(data.path(), "one-button"), &[Action::Hint; 2]);
    press(&mut board(&process(data.path()), "first-gust"), &[Action::Hint]);
    for expected in [true, false] {
        let (mut salo, mut windup) =
            (open(data.path(), "one-button"), board(&process(data.path()), "first-gust"));
        run(&mut salo, "rrr s llllll L q s o R");
        press(&mut windup, &[Action::Go(Dir::Left)]);
        assert_eq!((was_helped(&salo), was_helped(&windup)), (expected, expected));
    }
}

#[test]
fn help_in_one_terminal_counts_in_the_other_even_once_it_has_closed() {
    let data = tempfile::tempdir().unwrap();
    let mut first = open(data.path(), "one-button");
    open(data.path(), "one-button").add_help();
    run(&mut first, "rrr s llllll L q s o R");
    assert!(was_helped(&first));
}

fn with_hint(id: &str) -> Entry {
    let mut entry = built_in::find(id).unwrap();
    entry.level.about_mut().hint = "Think.".to_owned();
    entry
}

#[test]
fn a_levels_own_hint_is_free_and_says_that_the_next_is_not() {
    for (presses, is_help) in [(1, false), (2, true)] {
        let mut play = enter(&in_memory(), with_hint("one-button"));
        let told = hints(&mut play, presses);
        assert!(told.starts_with("Hint 1 of 3: Think. For more, which counts as help, type hint."), "{told}");
        // After a move the free one comes again, so help is never taken unwarned.
        run(&mut play, "r");
        assert!(hints(&mut play, 1).contains("Think."));
        run(&mut play, "rr s llllll L q s o R");
        assert_eq!(was_helped(&play), is_help);
    }
}

#[test]
fn the_second_hint_says_where_to_be_and_marks_that_cell_until_the_next_save() {
    let mut play = enter(&in_memory(), with_hint("one-button"));
    let beside_the_door = Some(Pos::new(7, 2));
    let told = hints(&mut play, 2);
    assert!(told.contains("come back to (7, 2), beside the door") && told.contains("5 acts to go"), "{told}");
    run(&mut play, "rrr");
    assert_eq!(play.mark, beside_the_door);
    run(&mut play, "s");
    assert_eq!(play.mark, None);
    let told = hints(&mut play, 2);
    assert!(told.contains("be at (7, 2), beside the door, with button A down"), "{told}");
    assert_eq!(play.mark, beside_the_door);
}

#[test]
fn a_hint_does_not_turn_blue_before_the_campaign_has_shown_how() {
    let told = hints(&mut room(&in_memory(), "forget-me"), 2);
    assert!(told.contains("with lever A on and wall a open. A save and a load"), "{told}");
}

#[test]
fn an_aim_has_its_red_and_blue_things_in_one_list() {
    let told = hints(&mut room(&in_memory(), "airlock"), 2);
    assert!(told.contains("with lever A on, wall a shut and wall a2 shut."), "{told}");
}
