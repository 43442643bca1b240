//! Compares the solver with the reference search on random tiny rooms, and checks the routes that it chooses.
//!
//! - `crates.rs` does the same for the shortcuts that rooms with crates allow.
//! - `bounds.rs` checks what a search reports before it has a proof.

mod bounds;
mod crates;

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::astar::AfterFirstWin;
use super::pruning::Pruning;
use super::reference::{self, Answer, PlayedMove};
use super::space::StateSpace;
use super::window::WindowGraph;
use super::*;
use crate::format;
use crate::games::grid::Pos;
use crate::games::salo::crates::Crates;
use crate::games::salo::explain;
use crate::games::salo::feature::Feature;
use crate::games::salo::level::{Color, SwitchKind};
use crate::games::salo::moves::{self, Replay};
use crate::games::salo::pocket::{Pocket, SwitchState};
use crate::games::salo::rules::{Move, POCKET};
use crate::games::search::Budget;
use crate::testing::{any_move, any_room, check_property, parse_room, with_valid_slot};

#[test]
fn the_solver_agrees_with_the_reference_from_the_start() {
    let mut coverage = Coverage::default();
    check_property(200, tiny_puzzle(), |level| {
        let mut is_winnable = false;
        for windows in window_counts(&level) {
            let answer = assert_matches_reference(&level, &start_state(&level, windows), &[], &mut coverage);
            is_winnable |= matches!(answer, Answer::Fewest(_));
        }
        if is_winnable {
            assert!(solve(&level, &mut default_meter()).solved().is_some());
        }
    });
    coverage.assert_each_at_least(2);
}

#[test]
fn the_solver_agrees_with_the_reference_after_random_moves_and_under_bans() {
    let mut coverage = Coverage::default();
    let any_turns = vec((any::<Index>(), any_move()), 0..60);
    let any_bans = vec(any::<Index>(), 0..=2).prop_flat_map(|bans| prop_oneof![Just(bans), Just(Vec::new())]);
    check_property(
        300,
        (tiny_puzzle(), any::<Index>(), any_turns, any_bans),
        |(level, windows, turns, bans)| {
            let counts: Vec<usize> = window_counts(&level).collect();
            let windows = *windows.get(&counts);
            let mut replay = Replay::from_turns(&level, &[]);
            for (window, mv) in turns {
                replay.play(&level, Turn::Window(window.index(windows)));
                replay.play(&level, Turn::Move(with_valid_slot(mv, &level)));
            }

            let room_state = RoomState { windows: replay.windows[..windows].to_vec(), slots: replay.slots };
            let bans: Vec<Ban> = bans.iter().map(|ban| *ban.get(&explain::possible_bans(&level))).collect();
            assert_matches_reference(&level, &room_state, &bans, &mut coverage);
        },
    );
    coverage.assert_each_at_least(2);
}

#[test]
fn the_solver_agrees_with_the_reference_on_whatever_the_pocket_brings() {
    // These cells may be rock, or outside the map.
    let any_cell = || (0..5_u8, 0..3_u8).prop_map(Pos::from);
    let any_state = prop_oneof![
        Just(SwitchState::Off),
        Just(SwitchState::On),
        (1..=20_u8).prop_map(SwitchState::StepsLeft)
    ];
    let any_pocket =
        (any_cell(), vec(any_state, 3), vec(any_cell(), 0..3)).prop_map(|(at, states, cells)| {
            let mut crates = Crates::default();
            for cell in cells {
                crates.add(Color::Red, cell);
            }
            Pocket { at, switches: ('A'..).zip(states).collect(), walls: BTreeMap::new(), crates }
        });

    let mut coverage = Coverage::default();
    let mut wins_with_a_long_count = 0;
    check_property(200, (tiny_puzzle(), any_pocket, any::<bool>()), |(level, pocket, has_slots)| {
        let level = SaloLevel { slots: if has_slots { level.slots } else { 0 }, ..level };
        let saved = pocket.to_snapshot(&level);
        let mut room_state = start_state(&level, level.sides.len());
        if has_slots {
            // The search leaves the pocket out, but may start from a window that has loaded it.
            room_state.windows[0] =
                room_state.windows[0].after_load(&level, &saved).unwrap_or(room_state.windows[0]);
        } else {
            room_state.slots[POCKET] = Some(saved);
        }
        let answer = assert_matches_reference(&level, &room_state, &[], &mut coverage);
        let is_long = level
            .switches
            .iter()
            .zip(saved.things.counts)
            .any(|(switch, count)| count > switch.kind.full_count());
        wins_with_a_long_count += usize::from(is_long && matches!(answer, Answer::Fewest(_)));
    });
    assert!(wins_with_a_long_count >= 10, "{wins_with_a_long_count}");
}

#[test]
fn padding_a_room_with_rock_changes_no_answer_at_any_size_of_bitboard() {
    const MAX_STATES: u64 = 30_000;

    check_property(25, tiny_puzzle(), |level| {
        let expected = score_with_budget(&level, MAX_STATES);
        for (width, height) in [(20, 20), (63, 8), (64, 64)] {
            let mut padded = level.clone();
            for side in &mut padded.sides {
                side.tiles = side.tiles.cropped(Default::default(), width, height);
            }
            // Larger bitboards use up the budget sooner, so a proof that there is no win may not finish.
            let found = score_with_budget(&padded, MAX_STATES);
            let may_give_up = !matches!(expected, Verdict::Solved(_));
            if may_give_up && found == Verdict::GaveUp {
                continue;
            }
            assert_eq!(found, expected, "padded to {width}x{height}");
        }
    });
}

#[test]
fn a_room_too_big_for_the_relaxed_game_is_still_solved_and_a_spent_budget_proves_nothing() {
    let keys = "ABCDEFGHIJKLMNOP";
    let switches: String = keys.chars().map(|key| format!("'{key}': (kind: Lever, color: Red),")).collect();
    let level = parse_room(&format!(
        r#"(title: "", map: ["{keys}+", "@................"], switches: {{{switches}}})"#
    ));
    // The win uses each lever, and then the door.
    let best = Score { windows: 1, acts: keys.len() as u32 + 1 };
    assert_eq!(score_with_budget(&level, 60_000), Verdict::Solved(best));
    assert_eq!(score_with_budget(&level, 20), Verdict::GaveUp);
}

#[test]
fn a_solution_saves_in_the_cell_that_leaves_the_least_walking() {
    let hall = r#"(title: "", map: ["A.@.......", "...+"], switches: {'A': (kind: Button, color: Red)})"#;
    assert_eq!(written_solution(hall), "r s ll L q s o D");
}

#[test]
fn a_solution_pulls_levers_and_pushes_crates_in_the_order_that_walks_least() {
    let lever = "(kind: Lever, color: Red)";
    let levers = format!(
        r#"(title: "", map: ["C#A#D#B+", "@......."], switches: {{'A': {lever}, 'B': {lever}, 'C': {lever}, 'D': {lever}}})"#
    );
    assert_eq!(written_solution(&levers), "U rr U rr U rr U r U");

    let yard = r#"(title: "", map: [".....", "@O...", ".....", "+..A."], switches: {'A': (kind: Plate, color: Blue)}, crates: {'O': Red})"#;
    assert_eq!(written_solution(yard).len(), "rrurddlll D".len());
}

#[test]
fn a_solution_changes_window_no_more_than_it_must() {
    let entry = crate::store::lookup::resolve("two-buttons".as_ref()).unwrap();
    let solution = entry.level.solve(&mut default_meter()).solved().unwrap().solution;
    assert_eq!(solution.matches('@').count(), 2, "{solution}");
}

fn default_meter() -> BudgetMeter {
    BudgetMeter::new(&Budget::default())
}

fn score_with_budget(level: &SaloLevel, max_states: u64) -> Verdict<Score> {
    solve(level, &mut BudgetMeter::new(&Budget::new(max_states))).map(|solution| solution.score)
}

/// Solves the room that `text` describes, and returns the moves in the written notation.
fn written_solution(text: &str) -> String {
    moves::write(&solve(&parse_room(text), &mut default_meter()).solved().unwrap().turns)
}

fn start_state(level: &SaloLevel, windows: usize) -> RoomState {
    RoomState { windows: Replay::from_turns(level, &[]).windows[..windows].to_vec(), ..RoomState::default() }
}

/// Returns the numbers of windows with which to test a room.
fn window_counts(level: &SaloLevel) -> RangeInclusive<usize> {
    if level.has_several_sides() { level.sides.len()..=level.sides.len() } else { 1..=3 }
}

fn tiny_room() -> impl Strategy<Value = SaloLevel> {
    prop_oneof![
        any_room((3, 2)),
        any_room((4, 2)),
        any_room((7, 1)),
        any_room((3, 3)),
        any_room((5, 2)),
        any_room((4, 3))
    ]
}

/// Generates tiny rooms that are worth solving.
///
/// Most random rooms are won at once or never, so this makes a batch and picks the room with the highest par. If the
/// solver can win none of them, one is still picked, in case the reference finds a win that the solver missed.
fn tiny_puzzle() -> impl Strategy<Value = SaloLevel> {
    let any_sides = select(&[1, 1, 1, 2, 3, 3][..]);
    let any_slots = select(&[1, 1, 1, 2, 3][..]);
    (vec(tiny_room(), 1..40), any_sides, any_slots).prop_map(|(rooms, sides, slots)| {
        // The reference cannot search as deep with more slots.
        let limits = Limits { max_acts: if slots == 1 { 12 } else { 6 }, ..Limits::windows(1..=3) };
        // The wrong number of sides ranks lowest, then no win, and then wins by their par.
        let rank = |level: &SaloLevel| {
            if level.sides.len() != sides {
                return None;
            }
            let score =
                score_within(level, &limits, &mut BudgetMeter::new(&Budget::new(1_000))).unwrap_or(None);
            Some(score.map(|score| score.acts))
        };
        rooms.into_iter().map(|level| SaloLevel { slots, ..level }).max_by_key(rank).unwrap()
    })
}

/// Asserts that the solver agrees with all that the reference can prove from `room_state`, and that its moves win.
/// Returns the reference's answer.
fn assert_matches_reference(
    level: &SaloLevel,
    room_state: &RoomState,
    bans: &[Ban],
    coverage: &mut Coverage,
) -> Answer {
    let max_reference_states = if crate::testing::test_scale() > 1 { 20_000 } else { 3_000 };
    let is_banned = |played: &PlayedMove| bans.iter().any(|ban| played.is_banned_by(*ban));
    let answer = reference::fewest_acts(level, room_state, &is_banned, max_reference_states);
    let (max_acts, expected_acts) = match answer {
        Answer::Fewest(acts) => (u32::MAX, Some(acts)),
        Answer::NoWin => (u32::MAX, None),
        Answer::MoreThan(acts) => (acts, None),
    };

    let windows = room_state.windows.len();
    let limits = Limits { windows: windows..=windows, max_acts, bans: bans.to_vec() };
    let solution = solve_from_within(level, room_state, &limits, &mut default_meter()).unwrap();
    let describe_case =
        || format!("{bans:?} {room_state:?}\n{}", format::level::write(&level.clone().into()));
    assert_eq!(solution.as_ref().map(|solution| solution.score.acts), expected_acts, "{}", describe_case());
    if !level.is_pocket_room() {
        assert_eq!(
            acts_with_counting_heuristic(level, room_state, &limits),
            expected_acts,
            "{}",
            describe_case()
        );
    }

    if let Some(solution) = solution {
        let mut replay = Replay::from_room_state(level, room_state);
        for turn in &solution.turns {
            replay.play(level, *turn);
        }
        assert!(replay.won, "the solution does not win: {}", describe_case());
        assert_eq!(replay.score(level).acts, solution.score.acts, "{}", describe_case());
        coverage.record(level, windows, &solution);
    }
    answer
}

/// Runs A* with the counting heuristic alone. The full solver never would in a tiny room, because it finishes the
/// relaxed game in its first turn.
fn acts_with_counting_heuristic(level: &SaloLevel, room_state: &RoomState, limits: &Limits) -> Option<u32> {
    let mut meter = default_meter();
    let graph = WindowGraph::<2>::new(level, room_state, &limits.bans, &mut meter);
    let mut space = StateSpace::new(graph, Pruning::new(level, room_state, &limits.bans));
    let root = space.root(room_state);
    space.set_window_count(room_state.windows.len());
    match astar::Search::new(&mut space, root, limits.max_acts, AfterFirstWin::Stop)
        .run(&mut space, u64::MAX)
        .unwrap()
    {
        astar::Outcome::Won(wins) => Some(wins.acts),
        astar::Outcome::NoWin | astar::Outcome::Paused => None,
    }
}

/// Counts the wins that involved each feature, so that a test fails if its random rooms stop exercising one.
#[derive(Debug, Default)]
struct Coverage(BTreeMap<&'static str, usize>);

impl Coverage {
    /// Counts a win, unless it has no load, and so is too simple to be of interest.
    fn record(&mut self, level: &SaloLevel, windows: usize, solution: &Solution) {
        if !solution.turns.iter().any(|turn| matches!(turn, Turn::Move(Move::Load(_)))) {
            return;
        }
        let has = |wanted| level.features().any(|feature| feature == wanted);
        let features = [
            ("crates", has(Feature::Crates)),
            ("plates", has(Feature::Switch(SwitchKind::Plate))),
            ("paint", has(Feature::Paint)),
            ("two sides", level.sides.len() == 2),
            ("three sides", level.sides.len() == 3),
            ("three slots", level.slots == 3),
            ("three interchangeable windows", windows == 3 && !level.has_several_sides()),
            ("a change of window", solution.turns.iter().any(|turn| matches!(turn, Turn::Window(_)))),
        ];
        for (name, is_present) in features {
            *self.0.entry(name).or_default() += usize::from(is_present);
        }
    }

    fn count(&self, feature: &str) -> usize {
        self.0.get(feature).copied().unwrap_or(0)
    }

    fn assert_each_at_least(&self, min_wins: usize) {
        assert!(!self.0.is_empty(), "no win had a load");
        for (feature, wins) in &self.0 {
            assert!(*wins >= min_wins, "too few wins with a load and {feature}: {self:?}");
        }
    }
}
