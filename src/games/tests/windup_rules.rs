//! Windup's rules, each as a small board, some moves, and the board that they leave.

use proptest::collection::vec;

use crate::format;
use crate::games::grid::{Dir, Pos};
use crate::games::search::{Budget, Meter};
use crate::games::windup::level::{Level, Piece, Team};
use crate::games::windup::moves::{Ending, Replay, parse, write};
use crate::games::windup::rules::{Event, Illegal, MAX_EFFORT, step};
use crate::games::windup::solve::solve;
use crate::testing::{any_board, any_dir, check};

/// Each piece is `KEY KIND FIELDS`. Capital keys are wizards.
fn board(map: &str, pieces: &[&str], rest: &str) -> Level {
    let piece = |piece: &&str| {
        let (key, piece) = piece.split_once(' ').unwrap();
        let (kind, fields) = piece.split_once(' ').unwrap_or((piece, ""));
        format!(
            "'{key}': (team: {}, kind: {kind}, {fields}),",
            if key == key.to_uppercase() { "Wizard" } else { "Bunny" }
        )
    };
    let (map, pieces): (Vec<&str>, String) = (map.split(' ').collect(), pieces.iter().map(piece).collect());
    let level =
        format::level::parse(&format!("Windup(title: \"\", map: {map:?}, pieces: {{{pieces}}}, {rest})"));
    let crate::games::Level::Windup(level) = level.unwrap() else { panic!("not a Windup level") };
    level
}

fn play(level: &Level, moves: &str) -> Replay {
    Replay::of(level, &parse(moves).unwrap())
}

fn piece(replay: &Replay, x: u8, y: u8) -> Piece {
    replay.state.piece_at(Pos::new(x, y)).expect("no piece there").1
}

#[test]
fn wind_up_and_then_ride() {
    let level = board(".b.O ...@", &["b Mover charge: 1, knobs: [Down]"], "");
    assert_eq!(piece(&play(&level, "l"), 1, 0).charge, 2);
    let end = play(&level, "lur");
    assert_eq!((end.ending, end.state.wind), (Some(Ending::Won), Pos::new(3, 0)));
    let best = solve(&level, &level.start, 9, &mut Meter::new(&Budget::default())).unwrap().unwrap();
    assert_eq!((write(&best.moves).as_str(), best.ways), ("lur", 1));
}

#[test]
fn merge_and_chain() {
    let pieces = ["A Mover charge: 2", "B Attractor facing: Left, charge: -1", "c Mover"];
    let end = play(&board("@AB.c", &pieces, "flags: (team_stack: true)"), "r");
    assert_eq!((end.won(), piece(&end, 2, 0).charge, end.state.wind), (true, -1, Pos::new(2, 0)));
}

#[test]
fn a_loose_knob_and_a_support() {
    let pieces =
        ["S Mover facing: Up, charge: 2, support: true", "R Repeller facing: Down", "W Mover", "b Mover"];
    let end = play(&board("..Wb @*SR ..b.", &pieces, ""), "r");
    assert!(end.won());
    assert_eq!((piece(&end, 2, 1).charge, piece(&end, 2, 1).knobs.sides().collect()), (1, vec![Dir::Left]));
}

#[test]
fn winding_stops_at_the_cap_but_always_works_toward_zero() {
    let charge = |start: i32, moves, flags| {
        piece(
            &play(&board(".b. ..@ ...", &[&format!("b Mover charge: {start}, knobs: [Down]")], flags), moves),
            1,
            0,
        )
        .charge
    };
    assert_eq!(
        [charge(3, "l", ""), charge(4, "l", ""), charge(7, "l", ""), charge(7, "lr", "")],
        [4, 4, 7, 6]
    );
    assert_eq!([charge(-4, "l", ""), charge(-4, "lr", ""), charge(-5, "lr", "")], [-3, -4, -4]);
    assert_eq!(charge(1, "l", "flags: (act_repeat: false)"), 1);
    assert_eq!(
        [charge(0, "lr", "flags: (rev_wind: false)"), charge(3, "lr", "flags: (rev_wind: false)")],
        [2, 4]
    );
}

#[test]
fn a_rider_picks_up_knobs_but_a_jump_only_where_it_lands() {
    assert_eq!(play(&board("@b**.", &["b Mover charge: 2"], ""), "r").state.carried, 2);
    assert_eq!(play(&board("@b**.", &["b Jumper charge: 2"], ""), "r").state.carried, 1);
    assert_eq!(play(&board("@b**.", &["b Mover charge: 2"], "flags: (p_drag: false)"), "r").state.carried, 0);
}

#[test]
fn a_solid_ghost_refuses_a_rider() {
    let onto = play(&board("@Ag b..", &["A Mover charge: 1", "g Ghost charge: -1", "b Mover"], ""), "r");
    assert_eq!((onto.state.wind, piece(&onto, 2, 0).team), (Pos::new(1, 0), Team::Wizard));
    let level = board("@g", &["g Ghost charge: -1"], "");
    assert_eq!(step(&level, &level.start, Dir::Right, |_, _| {}), Err(Illegal::Blocked));
}

#[test]
fn a_ghost_that_turns_solid_under_the_wind_leaves_without_it() {
    let pieces =
        ["B Battery charge: -1, support: true, auto: true", "R Repeller charge: 1, auto: true", "g Ghost"];
    let end = play(&board(".B. Rg. .@.", &pieces, ""), "u");
    assert_eq!((end.state.wind, piece(&end, 2, 1).charge), (Pos::new(1, 1), -1));
}

#[test]
fn a_magnet_carries_on_after_a_capture_and_a_mover_does_not() {
    assert!(play(&board("@Abb", &["A Attractor charge: 3", "b Mover"], ""), "r").won());
    let mover = play(&board("@Abb", &["A Mover charge: 3", "b Mover"], ""), "r");
    assert_eq!((mover.state.bunnies(), piece(&mover, 2, 0).charge), (1, 2));
    assert!(
        play(&board("@Abb", &["A Mover charge: 3", "b Mover"], "flags: (stop_after_enc: false)"), "r").won()
    );
}

#[test]
fn a_supports_neighbors_act_east_south_west_north() {
    let level = board(".b. bSb .b.", &["S Rotator charge: 1, support: true", "b Mover"], "wind: (0, 1)");
    let mut turned = Vec::new();
    let observe = |event, state: &crate::games::windup::level::State| {
        if let Event::Turned { piece } = event {
            turned.push(<(u8, u8)>::from(state.pieces[piece].unwrap().at));
        }
    };
    step(&level, &level.start, Dir::Right, observe).unwrap();
    assert_eq!(turned, [(2, 1), (1, 2), (0, 1), (1, 0)]);
}

#[test]
fn a_rest_stops_the_slide_even_under_a_ghost() {
    assert_eq!(play(&board("@_.b", &["b Mover"], ""), "r").state.wind.x, 1);
    assert_eq!(play(&board("@g..", &["g Ghost charge: 1"], "rests: [(1, 0)]"), "r").state.wind.x, 1);
    assert_eq!(play(&board("@g..", &["g Ghost charge: 1"], ""), "r").state.wind.x, 3);
}

#[test]
fn a_negative_bomb_loses_even_with_no_bunny_left() {
    let pieces = ["A Mover charge: 1", "b Mover", "X Bomb charge: -1"];
    let end = play(&board("@AbX", &pieces, "flags: (stop_after_enc: false)"), "r");
    assert_eq!((end.ending, end.state.bunnies()), (Some(Ending::WindDestroyed), 0));
}

#[test]
fn a_removed_support_finishes_its_pulse_and_gives_no_more() {
    let end = play(
        &board("..b.. .As.. ..@.. b....", &["s Mover charge: 3, support: true", "A Mover", "b Mover"], ""),
        "u",
    );
    assert_eq!((piece(&end, 2, 1).team, piece(&end, 3, 0).team), (Team::Wizard, Team::Bunny));
}

#[test]
fn the_move_limit_binds_play_and_an_overlong_move_is_illegal() {
    let level = board(".b.O ...@", &["b Mover charge: 1, knobs: [Down]"], "limit: 2");
    assert_eq!((play(&level, "rlur").ending, play(&level, "rlur").moves), (Some(Ending::OutOfMoves), 2));
    let spins = |charge| {
        let level = board("@b", &[&format!("b Rotator charge: {charge}")], "");
        step(&level, &level.start, Dir::Right, |_, _| {}).map(drop)
    };
    assert_eq!((spins(255), spins(256)), (Ok(()), Err(Illegal::Endless)));
}

#[test]
fn random_boards_play_with_no_panic_and_no_endless_move() {
    let mut shifts = 0;
    check(6000, (any_board(), vec(any_dir(), 0..80)), |(level, dirs)| {
        let mut state = level.start.clone();
        for dir in dirs {
            let mut effort = 0;
            let observe = |event, _: &_| {
                effort += u32::from(matches!(event, Event::Blew(_) | Event::Paid { .. }));
                shifts += u32::from(matches!(event, Event::Shifted { .. }));
            };
            state = step(&level, &state, dir, observe).map_or(state, |(next, _)| next);
            let mut cells: Vec<Pos> = state.on_board().map(|piece| piece.at).collect();
            cells.sort();
            assert!(effort <= MAX_EFFORT && cells.windows(2).all(|pair| pair[0] != pair[1]), "{level:?}");
            assert!(cells.iter().chain([&state.wind]).all(|at| level.cells.get(*at) != Default::default()));
        }
    });
    assert!(shifts > 3000, "{shifts}");
}
