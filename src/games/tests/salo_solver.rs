//! Holds the solver to a naive search through the real `step`, and the rules to their promises.

use std::collections::{HashSet, VecDeque};

use proptest::collection::vec;
use proptest::prelude::*;

use crate::games::Score;
use crate::games::grid::Dir;
use crate::games::salo::level::{Color, Level};
use crate::games::salo::moves::Position;
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::rules::{Effect, Move, Window, step};
use crate::games::salo::sight::sees;
use crate::games::salo::solve::{Limits, solve, solve_from, solve_within};
use crate::games::search::{Budget, Meter, Verdict};
use crate::testing::{any_move, any_room, check, fitted, room};

/// The fewest acts with exactly these windows, or `Err` if there are too many states to try.
fn naive(level: &Level, start: &Position) -> Result<Option<u32>, ()> {
    let mut moves: Vec<(Move, Color)> = vec![(Move::Restart, Color::Red)];
    moves.extend(
        Dir::ALL.into_iter().flat_map(|dir| [(Move::Step(dir), Color::Red), (Move::Use(dir), Color::Red)]),
    );
    for slot in 0..level.slots {
        moves.extend([
            (Move::Save(slot), Color::Red),
            (Move::Save(slot), Color::Blue),
            (Move::Load(slot), Color::Red),
        ]);
    }
    let mut seen = HashSet::with_hasher(rustc_hash::FxBuildHasher);
    let mut queue = VecDeque::from([(start.windows.clone(), start.slots, 0)]);
    while let Some((windows, slots, acts)) = queue.pop_front() {
        if !seen.insert((windows.clone(), slots)) {
            continue;
        } else if seen.len() > 12_000 {
            return Err(());
        }
        for (index, (mv, color)) in
            (0..windows.len()).flat_map(|index| moves.iter().map(move |mv| (index, *mv)))
        {
            let (mut window, mut slots) = (Window { color, ..windows[index] }, slots);
            let Some(effect) = step(level, &mut window, &mut slots, mv) else { continue };
            if effect == Effect::Won {
                return Ok(Some(acts + 1));
            }
            let mut windows = windows.clone();
            windows[index] = Window { color: Color::Red, ..window };
            windows.sort();
            if effect.is_act() {
                queue.push_back((windows, slots, acts + 1))
            } else {
                queue.push_front((windows, slots, acts))
            }
        }
    }
    Ok(None)
}

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn tiny_room() -> impl Strategy<Value = Level> {
    prop_oneof![any_room((5, 4)), any_room((6, 3)), any_room((7, 3))]
}

#[test]
fn from_the_start_it_agrees_with_a_naive_search() {
    let (mut deep_wins, mut second_window_helped) = (0, 0);
    check(800, tiny_room(), |level| {
        let mut answers = Vec::new();
        for windows in 1..=3 {
            let Ok(expected) = naive(
                &level,
                &Position { windows: vec![Window::new(&level, 0); windows], ..Position::default() },
            ) else {
                break;
            };
            let limits = Limits::windows(windows..=windows);
            let found = solve_within(&level, &limits, &mut meter()).unwrap();
            assert_eq!(
                found.as_ref().map(|found| found.score.acts),
                expected,
                "{windows} windows: {level:?}"
            );
            assert!(found.is_none_or(|found| Replay::of(&level, &found.turns).won));
            answers.push(expected);
        }
        if answers.iter().any(Option::is_some) {
            assert_ne!(solve(&level, &mut meter()), Verdict::Unsolvable, "{level:?}");
        }
        deep_wins += usize::from(answers.iter().flatten().any(|acts| *acts >= 5));
        second_window_helped += usize::from(matches!(answers[..], [one, two, ..] if one != two));
    });
    assert!(
        deep_wins > 30 && second_window_helped > 3,
        "the rooms were too easy: {deep_wins}, {second_window_helped}"
    );
}

#[test]
fn from_a_scrambled_position_it_agrees_with_a_naive_search() {
    let mut compared = 0;
    check(
        400,
        (tiny_room(), 1..=2_usize, vec((0..2_usize, any_move()), 0..80)),
        |(level, windows, moves)| {
            let mut replay = Replay::of(&level, &[]);
            for (window, mv) in moves {
                replay.play(&level, Turn::Window(window % windows));
                replay.play(&level, Turn::Move(fitted(mv, &level)));
            }
            let position = Position { windows: replay.windows[..windows].to_vec(), slots: replay.slots };
            let Ok(Some(expected)) = naive(&level, &position) else { return };
            let found = solve_from(&level, &position, windows, &mut meter()).solved().unwrap();
            assert_eq!(
                found.score,
                Score { windows: windows as u8, acts: expected },
                "{level:?} {position:?}"
            );
            let mut replay = Replay::at(&level, &position);
            found.turns.iter().for_each(|turn| _ = replay.play(&level, *turn));
            assert!(replay.won);
            compared += 1;
        },
    );
    assert!(compared > 80, "only {compared} positions could be won");
}

#[test]
fn spare_rock_changes_no_answer_at_any_width_of_bitboard() {
    check(40, any_room((7, 5)), |level| {
        let expected = solve(&level, &mut meter()).map(|found| found.score);
        for (width, height) in [(20, 20), (63, 8), (64, 64)] {
            let mut padded = level.clone();
            for side in &mut padded.sides {
                side.tiles = side.tiles.cropped(Default::default(), width, height);
            }
            assert_eq!(solve(&padded, &mut meter()).map(|found| found.score), expected);
        }
    });
}

#[test]
fn a_room_too_big_for_the_bound_is_still_solved_and_a_spent_budget_proves_nothing() {
    let keys = "ABCDEFGHIJKLMNOP";
    let switches: String = keys.chars().map(|key| format!("'{key}': (kind: Lever, color: Red),")).collect();
    let level =
        room(&format!(r#"(title: "", map: ["{keys}+", "@................"], switches: {{{switches}}})"#));
    let score = |states| solve(&level, &mut Meter::new(&Budget::of(states))).map(|found| found.score);
    assert_eq!(score(60_000), Verdict::Solved(Score { windows: 1, acts: 17 }));
    assert_eq!(score(20), Verdict::GaveUp);
}

#[test]
fn the_blue_player_never_moves_the_slots_cell() {
    let mut blue_saves = 0;
    check(200, (any_room((8, 6)), vec(any_move(), 0..400)), |(level, moves)| {
        let (mut window, mut slots) = (Window::new(&level, 0), Default::default());
        let cells = |slots: &crate::games::salo::rules::Slots| {
            slots.map(|slot| slot.map_or(level.sides[0].start, |saved| saved.at))
        };
        for mv in moves {
            let (mv, before, was_blue) = (fitted(mv, &level), cells(&slots), window.color == Color::Blue);
            step(&level, &mut window, &mut slots, mv);
            assert!(!was_blue || cells(&slots) == before);
            blue_saves += usize::from(was_blue && matches!(mv, Move::Save(_)));
        }
    });
    assert!(blue_saves > 1000);
}

#[test]
fn sight_is_symmetric_and_rock_blocks_it() {
    let sees_from = |level: &Level, at, to| sees(level, &Window { at, ..Window::new(level, 0) }, to);
    check(20, any_room((12, 8)), |level| {
        let cells = || level.sides[0].tiles.positions();
        for (one, other) in cells().flat_map(|one| cells().map(move |other| (one, other))) {
            assert_eq!(sees_from(&level, one, other), sees_from(&level, other, one));
        }
    });
    let level = room(r##"(title: "", map: ["@.#+", "#..."])"##);
    let visible = |x, y| sees_from(&level, level.sides[0].start, (x, y).into());
    assert_eq!([visible(2, 0), visible(3, 0), visible(1, 1)], [true, false, true]);
}
