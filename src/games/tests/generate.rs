//! What the generators promise of the levels that they keep.

use std::ops::ControlFlow;

use crate::format;
use crate::games::breeding::Request;
use crate::games::generate::Generator;
use crate::games::grades::{self, Difficulty};
use crate::games::search::{Budget, Meter, Verdict};
use crate::games::windup::level::Kind;
use crate::games::{Game, Level, salo, windup};

fn generate(request: &Request, count: usize, jobs: usize) -> Vec<Level> {
    let mut levels = Vec::new();
    let keep = |level| {
        levels.push(level);
        if levels.len() == count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let generator = Generator::new(request).unwrap();
    match jobs {
        1 => generator.run(&Default::default(), keep).unwrap(),
        _ => generator.run_in_parallel(jobs, keep, |_| {}).unwrap(),
    }
    levels
}

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

#[test]
fn known_seeds_give_known_levels_for_any_number_of_jobs() {
    for game in Game::ALL {
        let request = Request { game, seed: 7, ..Request::default() };
        let levels = generate(&request, 3, 1);
        assert_eq!(levels, generate(&request, 3, 3));
        insta::assert_snapshot!(game.id(), levels.iter().map(format::level::write).collect::<String>());
    }
}

#[test]
fn generated_rooms_are_proven_and_nothing_in_them_is_decoration() {
    for (windows, with) in [(1, "timer"), (1, "blue"), (2, "button")] {
        let request = Request {
            windows: Some(windows),
            par: Some(7..=12),
            with: vec![with.to_owned()],
            ..Request::default()
        };
        for level in generate(&request, 4, 1) {
            let (Level::Salo(room), score) = (&level, level.solve(&mut meter()).solved().unwrap().score)
            else {
                panic!()
            };
            assert!(level.par() == Some(score) && score.windows == windows && (7..=12).contains(&score.acts));
            assert_eq!(level.score_of(room.claims.solution.as_ref().unwrap()), Ok(Some(score)));
            assert_eq!(level.idle_things(score, &mut meter()), Ok(Vec::new()));
            assert_eq!(salo::judge::needs_a_save(room, &mut meter()), Ok(true));
            assert!(format::level::write(&level).to_lowercase().contains(with));
        }
    }
}

#[test]
fn in_a_generated_room_each_thing_that_was_asked_for_matters() {
    for (sides, with) in [(1, "crate"), (1, "plate"), (1, "paint"), (2, "lever"), (2, "crate"), (3, "button")]
    {
        let request = Request {
            sides: Some(sides),
            par: Some(6..=10),
            with: vec![with.to_owned()],
            ..Request::default()
        };
        for level in generate(&request, 2, 1) {
            let (Level::Salo(room), par) = (&level, level.par().unwrap()) else { panic!() };
            let answer =
                |room: &salo::level::Level| salo::solve::solve(room, &mut meter()).map(|found| found.score);
            assert_eq!((answer(room), room.sides.len()), (Verdict::Solved(par), sides.into()));
            assert_eq!(level.score_of(room.claims.solution.as_ref().unwrap()), Ok(Some(par)));
            assert_eq!(level.idle_things(par, &mut meter()), Ok(Vec::new()));
            assert_eq!(format::level::parse(&format::level::write(&level)).as_ref(), Ok(&level));
            let asked_for = room.keyed().find(|tile| room.name_of(*tile).contains(with)).unwrap();
            if room.is_ground(asked_for) {
                let mut without = room.clone();
                without.remove(asked_for, salo::level::Tile::Floor);
                assert_ne!(answer(&without), Verdict::Solved(par));
            }
        }
    }
}

#[test]
fn generated_boards_pass_the_filters_and_need_their_mechanic() {
    let (with, par) = (vec!["attract".to_owned()], Some(6..=10));
    for level in
        generate(&Request { game: Game::Windup, pieces: Some(4..=5), par, with, ..Request::default() }, 10, 1)
    {
        let Level::Windup(board) = level else { panic!() };
        let best = windup::solve::solve(&board, &board.start, 10, &mut meter()).unwrap().unwrap();
        assert_eq!(board.claims.solution, Some(windup::moves::write(&best.moves)));
        assert!(best.moves.len() >= 6 && (4..=5).contains(&board.start.pieces.len()));
        assert_eq!(windup::judge::faults(&board, &best), []);
        let muted = windup::level::Level { muted: Some(Kind::Attractor), ..board };
        assert_eq!(
            windup::solve::solve(&muted, &muted.start, best.moves.len() as u32, &mut meter()),
            Ok(None)
        );
    }
}

#[test]
fn the_filters_catch_dull_solutions() {
    let text = r#"Windup(title: "", map: ["@....", ".....", ".....", "...Aa"], pieces: {'a': (team: Bunny, kind: Mover), 'A': (team: Wizard, kind: Mover)})"#;
    let Ok(Level::Windup(board)) = format::level::parse(text) else { panic!() };
    let faults = |moves, ways| {
        let solution = windup::solve::Solution { moves: windup::moves::parse(moves).unwrap(), ways };
        String::from_iter(windup::judge::faults(&board, &solution).iter().map(|fault| fault.reason))
    };
    assert!(
        ["too many", "back and forth", "unused", "idle wizard"]
            .iter()
            .all(|fault| faults("rlr", 4).contains(fault))
    );
    assert!(
        faults("rdlur", 3).contains("laps")
            && !faults("rdlu", 3).contains("laps")
            && !faults("rdlu", 3).contains("too many")
    );
}

#[test]
fn a_turned_or_mirrored_room_has_the_same_shape() {
    let shape = |map: &str, key: char| {
        let map: Vec<&str> = map.split(' ').collect();
        format::level::parse(&format!(
            "(title: \"\", map: {map:?}, switches: {{'{key}': (kind: Lever, color: Red)}})"
        ))
        .unwrap()
        .shape()
    };
    assert_eq!(shape("@.A .#+", 'A'), shape("Z+ .# @.", 'Z'));
    assert_ne!(shape("@.A .#+", 'A'), shape(".@A .#+", 'A'));
}

#[test]
fn every_endless_request_can_be_met() {
    for (game, turns) in [(Game::Salo, 4), (Game::Windup, 1)] {
        for (difficulty, number) in
            Difficulty::ALL.into_iter().flat_map(|it| (0..turns).map(move |number| (it, number)))
        {
            let request = grades::request(game, difficulty, number, 1);
            assert!(request.par.as_ref().unwrap().contains(&generate(&request, 1, 1)[0].par().unwrap().acts));
        }
    }
}

#[test]
fn an_endless_puzzle_does_not_repeat_the_acts_of_one_before() {
    let (request, mut seen) = (grades::request(Game::Salo, Difficulty::Easy, 1, 1), Vec::new());
    // The seed stays the same, so nothing but what has been seen keeps the first level from coming again.
    for _ in 0..4 {
        let plot = grades::new_level(&request, &seen, &Default::default()).unwrap().plot().unwrap();
        assert!(!seen.contains(&plot));
        seen.push(plot);
    }
}
