//! What the generator promises about the levels that it produces.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::format;
use crate::games::difficulty::{self, Difficulty};
use crate::games::generate::Generator;
use crate::games::recipe::Criteria;
use crate::games::search::{Budget, BudgetMeter, Verdict};
use crate::games::windup::level::PieceKind;
use crate::games::windup::solve::Solution;
use crate::games::{Game, Level, salo, windup};

/// Generates `count` levels on this thread.
fn generate(criteria: &Criteria, count: usize) -> Vec<Level> {
    let mut levels = Vec::new();
    Generator::new(criteria).unwrap().run(&Arc::default(), collect_into(&mut levels, count)).unwrap();
    levels
}

fn generate_in_parallel(criteria: &Criteria, count: usize, jobs: usize) -> Vec<Level> {
    let mut levels = Vec::new();
    Generator::new(criteria)
        .unwrap()
        .run_in_parallel(jobs, collect_into(&mut levels, count), |_| {})
        .unwrap();
    levels
}

/// Returns a callback that adds each level to `levels`, and stops the generator once there are `count`.
fn collect_into(levels: &mut Vec<Level>, count: usize) -> impl FnMut(Level) -> ControlFlow<()> {
    move |level| {
        levels.push(level);
        if levels.len() == count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn meter() -> BudgetMeter {
    BudgetMeter::new(&Budget::default())
}

#[test]
fn known_seeds_give_known_levels_for_any_number_of_jobs() {
    for game in Game::ALL {
        let criteria = Criteria { game, seed: 7, ..Criteria::default() };
        let levels = generate(&criteria, 3);
        assert_eq!(levels, generate_in_parallel(&criteria, 3, 3));
        insta::assert_snapshot!(game.id(), levels.iter().map(format::level::write).collect::<String>());
    }
}

#[test]
fn generated_rooms_are_proven_and_nothing_in_them_is_decoration() {
    for (windows, mechanic) in [(1, "timer"), (1, "blue"), (2, "button")] {
        let criteria = Criteria {
            windows: Some(windows),
            par: Some(7..=12),
            with: vec![mechanic.to_owned()],
            ..Criteria::default()
        };
        for level in generate(&criteria, 4) {
            let Level::Salo(room) = &level else { panic!("not a Salo level") };
            let score = level.solve(&mut meter()).solved().unwrap().score;
            assert_eq!(level.par(), Some(score));
            assert_eq!(score.windows, windows);
            assert!((7..=12).contains(&score.acts), "{score:?} is outside the requested par");

            assert_eq!(level.replay_score(room.claims.solution.as_ref().unwrap()), Ok(Some(score)));
            assert_eq!(level.describe_idle_parts(score, &mut meter()), Ok(Vec::new()));
            assert_eq!(salo::judge::needs_a_save(room, &mut meter()), Ok(true));
            assert!(format::level::write(&level).to_lowercase().contains(mechanic));
        }
    }
}

#[test]
fn in_a_generated_room_each_thing_that_was_asked_for_matters() {
    let best_score =
        |room: &salo::level::SaloLevel| salo::solve::solve(room, &mut meter()).map(|found| found.score);
    let cases = [(1, "crate"), (1, "plate"), (1, "paint"), (2, "lever"), (2, "crate"), (3, "button")];
    for (sides, mechanic) in cases {
        let criteria = Criteria {
            sides: Some(sides),
            par: Some(6..=10),
            with: vec![mechanic.to_owned()],
            ..Criteria::default()
        };
        for level in generate(&criteria, 2) {
            let Level::Salo(room) = &level else { panic!("not a Salo level") };
            let par = level.par().unwrap();
            assert_eq!(best_score(room), Verdict::Solved(par));
            assert_eq!(room.sides.len(), usize::from(sides));
            assert_eq!(level.replay_score(room.claims.solution.as_ref().unwrap()), Ok(Some(par)));
            assert_eq!(level.describe_idle_parts(par, &mut meter()), Ok(Vec::new()));
            assert_eq!(format::level::parse(&format::level::write(&level)).as_ref(), Ok(&level));

            let asked_for = room.keyed_tiles().find(|tile| room.name_of(*tile).contains(mechanic)).unwrap();
            if room.is_ground(asked_for) {
                let mut without = room.clone();
                without.remove_key(asked_for, salo::level::Tile::Floor);
                assert_ne!(best_score(&without), Verdict::Solved(par));
            }
        }
    }
}

#[test]
fn generated_boards_have_no_flaw_and_need_their_mechanic() {
    let criteria = Criteria {
        game: Game::Windup,
        pieces: Some(4..=5),
        par: Some(6..=10),
        with: vec!["attract".to_owned()],
        ..Criteria::default()
    };
    for level in generate(&criteria, 10) {
        let Level::Windup(board) = level else { panic!("not a Windup level") };
        let solution = windup::solve::solve(&board, &board.start, 10, &mut meter()).unwrap().unwrap();
        let par = solution.moves.len() as u32;
        assert_eq!(board.claims.solution, Some(windup::moves::write(&solution.moves)));
        assert!(par >= 6, "{par} is below the requested par");
        assert!((4..=5).contains(&board.start.pieces.len()));
        assert_eq!(windup::judge::flaws(&board, &solution), []);

        let no_attractors = windup::level::WindupLevel { disabled_kind: Some(PieceKind::Attractor), ..board };
        assert_eq!(windup::solve::solve(&no_attractors, &no_attractors.start, par, &mut meter()), Ok(None));
    }
}

#[test]
fn the_judge_finds_the_flaws_of_dull_solutions() {
    let text = r#"Windup(
        title: "",
        map: ["@....", ".....", ".....", "...Aa"],
        pieces: {'a': (team: Bunny, kind: Mover), 'A': (team: Wizard, kind: Mover)},
    )"#;
    let Ok(Level::Windup(board)) = format::level::parse(text) else { panic!("not a Windup level") };
    let reasons = |letters: &str, shortest_count: u32| -> String {
        let solution = Solution { moves: windup::moves::parse(letters).unwrap(), shortest_count };
        windup::judge::flaws(&board, &solution).iter().map(|flaw| flaw.reason).collect()
    };

    for expected in ["too many", "back and forth", "unused", "idle wizard"] {
        assert!(reasons("rlr", 4).contains(expected), "{expected}");
    }
    assert!(reasons("rdlur", 3).contains("laps"));
    assert!(!reasons("rdlu", 3).contains("laps"));
    assert!(!reasons("rdlu", 3).contains("too many"));
}

#[test]
fn a_rotated_or_mirrored_room_has_the_same_canonical_form() {
    let canonical_form = |rows: &[&str], lever: char| {
        let text =
            format!("(title: \"\", map: {rows:?}, switches: {{'{lever}': (kind: Lever, color: Red)}})");
        format::level::parse(&text).unwrap().canonical_form()
    };
    assert_eq!(canonical_form(&["@.A", ".#+"], 'A'), canonical_form(&["Z+", ".#", "@."], 'Z'));
    assert_ne!(canonical_form(&["@.A", ".#+"], 'A'), canonical_form(&[".@A", ".#+"], 'A'));
}

#[test]
fn every_preset_of_endless_puzzle_can_be_generated() {
    for (game, presets_per_difficulty) in [(Game::Salo, 4), (Game::Windup, 1)] {
        for difficulty in Difficulty::ALL {
            for number in 0..presets_per_difficulty {
                let criteria = difficulty::endless_criteria(game, difficulty, number, 1);
                let par = generate(&criteria, 1)[0].par().unwrap();
                assert!(criteria.par.unwrap().contains(&par.acts));
            }
        }
    }
}

#[test]
fn an_endless_puzzle_does_not_repeat_the_acts_of_one_before() {
    // The seed stays the same, so only the list of seen plots keeps the first level from coming again.
    let criteria = difficulty::endless_criteria(Game::Salo, Difficulty::Easy, 1, 1);
    let mut seen = Vec::new();
    for _ in 0..4 {
        let plot =
            difficulty::generate_unseen_level(&criteria, &seen, &Arc::default()).unwrap().plot().unwrap();
        assert!(!seen.contains(&plot));
        seen.push(plot);
    }
}
