//! Holds the fast solver to the reference.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::reference::{self, Answer};
use super::*;
use crate::format;
use crate::games::salo::explain;
use crate::games::salo::feature::Feature;
use crate::games::salo::level::Kind;
use crate::games::salo::moves::{self, Replay};
use crate::games::salo::rules::Move;
use crate::games::search::Budget;
use crate::testing::{any_move, any_room, check, fitted, room};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

/// A scaled run also lets the reference look deeper.
fn reference_states() -> usize {
    if crate::testing::scale() > 1 { 20_000 } else { 3_000 }
}

fn tiny_room() -> impl Strategy<Value = Level> {
    prop_oneof![
        any_room((3, 2)),
        any_room((4, 2)),
        any_room((7, 1)),
        any_room((3, 3)),
        any_room((5, 2)),
        any_room((4, 3))
    ]
}

/// Most tiny rooms are won at once or never, so this is the one of several that the fast search finds hardest.
/// Where that finds none winnable, the reference gets to disagree.
fn tiny_puzzle() -> impl Strategy<Value = Level> {
    let (sides, slots) = (select(&[1, 1, 1, 2, 3, 3][..]), select(&[1, 1, 1, 2, 3][..]));
    (vec(tiny_room(), 1..40), sides, slots).prop_map(|(rooms, sides, slots)| {
        // The reference cannot see as far with more slots.
        let limits = Limits { acts: if slots == 1 { 12 } else { 6 }, ..Limits::windows(1..=3) };
        let par = |level: &Level| {
            let found = (level.sides.len() == sides)
                .then(|| score_within(level, &limits, &mut Meter::new(&Budget::of(1_000))));
            found.map(|found| found.ok().flatten().map(|score| score.acts))
        };
        rooms.into_iter().map(|level| Level { slots, ..level }).max_by_key(par).unwrap()
    })
}

fn window_counts(level: &Level) -> RangeInclusive<usize> {
    if level.has_sides() { level.sides.len()..=level.sides.len() } else { 1..=3 }
}

/// Counts the wins that both searches found, by what they had in them.
#[derive(Debug, Default)]
struct Coverage(BTreeMap<&'static str, usize>);

impl Coverage {
    /// Holds the fast search to all that the reference can prove from `position`, and gives the reference's answer.
    fn compare(&mut self, level: &Level, position: &Position, bans: &[Ban]) -> Answer {
        let (windows, expected) =
            (position.windows.len(), reference::fewest_acts(level, position, bans, reference_states()));
        let (acts, fewest) = match expected {
            Answer::Fewest(acts) => (u32::MAX, Some(acts)),
            Answer::NoWin => (u32::MAX, None),
            Answer::MoreThan(acts) => (acts, None),
        };
        let limits = Limits { windows: windows..=windows, acts, bans: bans.to_vec() };
        let found =
            stages::search(level, position, &limits, Wanted::Moves, &mut meter()).unwrap().solutions().pop();
        let case = || format!("{bans:?} {position:?}\n{}", format::level::write(&level.clone().into()));
        assert_eq!(found.as_ref().map(|found| found.score.acts), fewest, "{}", case());
        assert_eq!(with_the_crude_bound(level, position, &limits), fewest, "{}", case());
        if let Some(found) = found {
            let mut replay = Replay::at(level, position);
            found.turns.iter().for_each(|turn| _ = replay.play(level, *turn));
            assert!(replay.won && replay.score(level).acts == found.score.acts, "{}", case());
            self.add(level, windows, &found);
        }
        expected
    }

    fn add(&mut self, level: &Level, windows: usize, found: &Solution) {
        if !found.turns.iter().any(|turn| matches!(turn, Turn::Move(Move::Load(_)))) {
            return;
        }
        let has = |feature| level.features().any(|other| other == feature);
        let kinds = [
            ("crates", has(Feature::Crates)),
            ("plates", has(Feature::Switch(Kind::Plate))),
            ("paint", has(Feature::Paint)),
            ("two sides", level.sides.len() == 2),
            ("three sides", level.sides.len() == 3),
            ("three slots", level.slots == 3),
            ("three alike windows", windows == 3 && !level.has_sides()),
            ("a change of window", found.turns.iter().any(|turn| matches!(turn, Turn::Window(_)))),
        ];
        kinds
            .into_iter()
            .for_each(|(kind, is_there)| *self.0.entry(kind).or_default() += usize::from(is_there));
    }

    fn assert_at_least(&self, least: usize) {
        assert!(
            !self.0.is_empty() && self.0.values().all(|wins| *wins >= least),
            "too few wins with a load: {self:?}"
        );
    }
}

/// A tiny room's closure is always done at once, so a whole search would never try this bound.
fn with_the_crude_bound(level: &Level, position: &Position, limits: &Limits) -> Option<u32> {
    let mut meter = meter();
    let graph = graph::Graph::<2>::new(level, &limits.bans, &mut meter);
    let mut space = expand::Space::new(graph, pruning::Pruning::of(level, &limits.bans));
    let root = space.root(position);
    space.windows = position.windows.len();
    match astar::search(&mut space, root, limits.acts, astar::Rivals::Ignore, u64::MAX).unwrap() {
        astar::Ended::Won(wins) => Some(wins.acts),
        astar::Ended::NoWin | astar::Ended::OutOfAllowance => None,
    }
}

fn opening(level: &Level, windows: usize) -> Position {
    Position { windows: Replay::of(level, &[]).windows[..windows].to_vec(), ..Position::default() }
}

#[test]
fn from_the_start_it_agrees_with_the_reference() {
    let mut coverage = Coverage::default();
    check(200, tiny_puzzle(), |level| {
        let answers: Vec<Answer> = window_counts(&level)
            .map(|windows| coverage.compare(&level, &opening(&level, windows), &[]))
            .collect();
        if answers.iter().any(|answer| matches!(answer, Answer::Fewest(_))) {
            assert!(solve(&level, &mut meter()).solved().is_some());
        }
    });
    coverage.assert_at_least(2);
}

#[test]
fn from_a_scrambled_position_and_under_bans_it_agrees_with_the_reference() {
    let mut coverage = Coverage::default();
    let turns = vec((any::<Index>(), any_move()), 0..60);
    check(
        300,
        (
            tiny_puzzle(),
            any::<Index>(),
            turns,
            vec(any::<Index>(), 0..=2).prop_flat_map(|bans| prop_oneof![Just(bans), Just(Vec::new())]),
        ),
        |(level, windows, turns, bans)| {
            let windows = *windows.get(&Vec::from_iter(window_counts(&level)));
            let mut replay = Replay::of(&level, &[]);
            for (window, mv) in turns {
                replay.play(&level, Turn::Window(window.index(windows)));
                replay.play(&level, Turn::Move(fitted(mv, &level)));
            }
            let position = Position { windows: replay.windows[..windows].to_vec(), slots: replay.slots };
            let bans: Vec<Ban> = bans.iter().map(|ban| *ban.get(&explain::possible_bans(&level))).collect();
            coverage.compare(&level, &position, &bans);
        },
    );
    coverage.assert_at_least(2);
}

#[test]
fn spare_rock_changes_no_answer_at_any_width_of_bitboard() {
    check(25, tiny_puzzle(), |level| {
        let answer =
            |level: &Level| solve(level, &mut Meter::new(&Budget::of(30_000))).map(|found| found.score);
        let expected = answer(&level);
        for (width, height) in [(20, 20), (63, 8), (64, 64)] {
            let mut padded = level.clone();
            for side in &mut padded.sides {
                side.tiles = side.tiles.cropped(Default::default(), width, height);
            }
            let found = answer(&padded);
            assert!(found == expected || found == Verdict::GaveUp && expected.clone().solved().is_none());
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

fn solution(text: &str) -> String {
    moves::write(&solve(&room(text), &mut meter()).solved().unwrap().turns)
}

#[test]
fn a_solution_saves_where_it_is_of_most_use() {
    let hall = r#"(title: "", map: ["A.@.......", "...+"], switches: {'A': (kind: Button, color: Red)})"#;
    assert_eq!(solution(hall), "r s ll L q s o D");
}

#[test]
fn a_solution_pulls_levers_and_pushes_crates_in_the_order_that_walks_least() {
    let lever = "(kind: Lever, color: Red)";
    let levers = format!(
        r#"(title: "", map: ["C#A#D#B+", "@......."], switches: {{'A': {lever}, 'B': {lever}, 'C': {lever}, 'D': {lever}}})"#
    );
    assert_eq!(solution(&levers), "U rr U rr U rr U r U");
    let yard = r#"(title: "", map: [".....", "@O...", ".....", "+..A."], switches: {'A': (kind: Plate, color: Blue)}, crates: {'O': Red})"#;
    assert_eq!(solution(yard).len(), "rrurddlll D".len());
}

#[test]
fn a_solution_changes_window_no_more_than_it_must() {
    let Ok(entry) = crate::store::lookup::resolve("two-buttons".as_ref()) else { panic!() };
    let found = entry.level.solve(&mut meter()).solved().unwrap().solution;
    assert_eq!(found.matches('@').count(), 2, "{found}");
}
