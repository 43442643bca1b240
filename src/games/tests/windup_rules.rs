//! Windup's rules. Each test sets up a small board, makes some moves, and checks the board that they leave.

use proptest::collection::vec;

use crate::games::grid::{Dir, Pos};
use crate::games::search::{Budget, BudgetMeter};
use crate::games::windup::level::{Cell, Piece, State, Team, WindupLevel};
use crate::games::windup::moves::{self, GameEnd, Replay};
use crate::games::windup::rules::{IllegalMove, MAX_STEPS_AND_PULSES, RuleEvent, step};
use crate::games::windup::solve::solve;
use crate::testing::{any_board, any_dir, check_property};
use crate::{format, games};

/// Builds a level with the default rules.
///
/// The rows of `map` are separated by spaces. In them, `@` is the wind, `O` a hole, `_` a rest and `*` a loose
/// knob. Each entry of `pieces` is a letter on the map, a kind, and any other fields in RON, such as
/// `"b Mover charge: 1"`. A capital letter is a wizard, and a small one is a bunny.
fn board(map: &str, pieces: &[&str]) -> WindupLevel {
    board_with(map, pieces, "")
}

/// Builds a level as [`board`] does, with `extra_fields` added to its RON.
fn board_with(map: &str, pieces: &[&str], extra_fields: &str) -> WindupLevel {
    let rows: Vec<&str> = map.split(' ').collect();
    let pieces: String = pieces.iter().map(|piece| piece_to_ron(piece)).collect();
    let text = format!("Windup(title: \"\", map: {rows:?}, pieces: {{{pieces}}}, {extra_fields})");
    let games::Level::Windup(level) = format::level::parse(&text).unwrap() else {
        panic!("not a Windup level")
    };
    level
}

fn piece_to_ron(piece: &str) -> String {
    let (letter, description) = piece.split_once(' ').unwrap();
    let (kind, fields) = description.split_once(' ').unwrap_or((description, ""));
    let team = if letter == letter.to_uppercase() { "Wizard" } else { "Bunny" };
    format!("'{letter}': (team: {team}, kind: {kind}, {fields}),")
}

/// Plays moves, written as `l u r d`, from the start of the level.
fn play(level: &WindupLevel, letters: &str) -> Replay {
    Replay::from_moves(level, &moves::parse(letters).unwrap())
}

fn piece_at(game: &Replay, x: u8, y: u8) -> Piece {
    let (_, piece) = game.state.piece_at(Pos::new(x, y)).expect("no piece there");
    piece
}

#[test]
fn the_wind_winds_up_a_bunny_and_rides_it_into_a_hole() {
    let level = board(".b.O ...@", &["b Mover charge: 1, knobs: [Down]"]);
    assert_eq!(piece_at(&play(&level, "l"), 1, 0).charge, 2);

    let game = play(&level, "lur");
    assert_eq!(game.ending, Some(GameEnd::Won));
    assert_eq!(game.state.wind, Pos::new(3, 0));

    let solution =
        solve(&level, &level.start, 9, &mut BudgetMeter::new(&Budget::default())).unwrap().unwrap();
    assert_eq!(moves::write(&solution.moves), "lur");
    assert_eq!(solution.shortest_count, 1);
}

#[test]
fn a_ridden_piece_merges_into_a_team_mate_which_then_fires() {
    let pieces = ["A Mover charge: 2", "B Attractor facing: Left, charge: -1", "c Mover"];
    let game = play(&board_with("@AB.c", &pieces, "flags: (team_stack: true)"), "r");
    assert!(game.is_won());
    assert_eq!(piece_at(&game, 2, 0).charge, -1);
    assert_eq!(game.state.wind, Pos::new(2, 0));
}

#[test]
fn the_wind_attaches_a_loose_knob_to_a_support_and_fires_it() {
    let pieces =
        ["S Mover facing: Up, charge: 2, support: true", "R Repeller facing: Down", "W Mover", "b Mover"];
    let game = play(&board("..Wb @*SR ..b.", &pieces), "r");
    assert!(game.is_won());

    let support = piece_at(&game, 2, 1);
    assert_eq!(support.charge, 1);
    assert_eq!(support.knobs.sides().collect::<Vec<_>>(), [Dir::Left]);
}

/// Returns the charge of a piece after the wind has blown past its knob. Blowing left passes the knob on the
/// wind's right, and blowing back passes it on the wind's left.
fn charge_after_winding(start_charge: i32, letters: &str, extra_fields: &str) -> i32 {
    let piece = format!("b Mover charge: {start_charge}, knobs: [Down]");
    let level = board_with(".b. ..@ ...", &[&piece], extra_fields);
    piece_at(&play(&level, letters), 1, 0).charge
}

#[test]
fn winding_stops_at_the_cap_but_always_works_toward_zero() {
    assert_eq!(charge_after_winding(3, "l", ""), 4);
    assert_eq!(charge_after_winding(4, "l", ""), 4);
    assert_eq!(charge_after_winding(7, "l", ""), 7);
    assert_eq!(charge_after_winding(7, "lr", ""), 6);

    assert_eq!(charge_after_winding(-4, "l", ""), -3);
    assert_eq!(charge_after_winding(-4, "lr", ""), -4);
    assert_eq!(charge_after_winding(-5, "lr", ""), -4);
}

#[test]
fn flags_lower_the_cap_or_make_both_sides_wind_up() {
    assert_eq!(charge_after_winding(1, "l", "flags: (act_repeat: false)"), 1);
    assert_eq!(charge_after_winding(0, "lr", "flags: (rev_wind: false)"), 2);
    assert_eq!(charge_after_winding(3, "lr", "flags: (rev_wind: false)"), 4);
}

#[test]
fn a_rider_picks_up_knobs_but_a_jump_only_where_it_lands() {
    let mover = board("@b**.", &["b Mover charge: 2"]);
    assert_eq!(play(&mover, "r").state.carried_knobs, 2);

    let jumper = board("@b**.", &["b Jumper charge: 2"]);
    assert_eq!(play(&jumper, "r").state.carried_knobs, 1);

    let no_riding = board_with("@b**.", &["b Mover charge: 2"], "flags: (p_drag: false)");
    assert_eq!(play(&no_riding, "r").state.carried_knobs, 0);
}

#[test]
fn the_wind_can_neither_ride_nor_slide_into_a_solid_ghost() {
    let game = play(&board("@Ag b..", &["A Mover charge: 1", "g Ghost charge: -1", "b Mover"]), "r");
    assert_eq!(game.state.wind, Pos::new(1, 0));
    assert_eq!(piece_at(&game, 2, 0).team, Team::Wizard);

    let level = board("@g", &["g Ghost charge: -1"]);
    assert_eq!(step(&level, &level.start, Dir::Right, |_, _| {}), Err(IllegalMove::Blocked));
}

#[test]
fn a_ghost_that_turns_solid_under_the_wind_leaves_without_it() {
    let pieces =
        ["B Battery charge: -1, support: true, auto: true", "R Repeller charge: 1, auto: true", "g Ghost"];
    let game = play(&board(".B. Rg. .@.", &pieces), "u");
    assert_eq!(game.state.wind, Pos::new(1, 1));
    assert_eq!(piece_at(&game, 2, 1).charge, -1);
}

#[test]
fn an_attractor_carries_on_after_a_capture_and_a_mover_does_not() {
    let attractor = board("@Abb", &["A Attractor charge: 3", "b Mover"]);
    assert!(play(&attractor, "r").is_won());

    let game = play(&board("@Abb", &["A Mover charge: 3", "b Mover"]), "r");
    assert_eq!(game.state.bunny_count(), 1);
    assert_eq!(piece_at(&game, 2, 0).charge, 2);

    let no_stopping = board_with("@Abb", &["A Mover charge: 3", "b Mover"], "flags: (stop_after_enc: false)");
    assert!(play(&no_stopping, "r").is_won());
}

#[test]
fn a_supports_neighbors_act_clockwise_from_the_right() {
    let level = board_with(".b. bSb .b.", &["S Rotator charge: 1, support: true", "b Mover"], "wind: (0, 1)");
    let mut turned = Vec::new();
    let observe = |event, state: &State| {
        if let RuleEvent::Turned { piece } = event {
            turned.push(state.pieces[piece].unwrap().at);
        }
    };
    step(&level, &level.start, Dir::Right, observe).unwrap();
    assert_eq!(turned, [Pos::new(2, 1), Pos::new(1, 2), Pos::new(0, 1), Pos::new(1, 0)]);
}

#[test]
fn a_rest_stops_the_slide_even_under_a_ghost() {
    let rest = board("@_.b", &["b Mover"]);
    assert_eq!(play(&rest, "r").state.wind.x, 1);

    let ghost_on_rest = board_with("@g..", &["g Ghost charge: 1"], "rests: [(1, 0)]");
    assert_eq!(play(&ghost_on_rest, "r").state.wind.x, 1);

    let ghost_on_floor = board("@g..", &["g Ghost charge: 1"]);
    assert_eq!(play(&ghost_on_floor, "r").state.wind.x, 3);
}

#[test]
fn a_negative_bomb_loses_even_with_no_bunny_left() {
    let pieces = ["A Mover charge: 1", "b Mover", "X Bomb charge: -1"];
    let game = play(&board_with("@AbX", &pieces, "flags: (stop_after_enc: false)"), "r");
    assert_eq!(game.ending, Some(GameEnd::WindDestroyed));
    assert_eq!(game.state.bunny_count(), 0);
}

#[test]
fn a_removed_support_finishes_its_pulse_and_gives_no_more() {
    let pieces = ["s Mover charge: 3, support: true", "A Mover", "b Mover"];
    let game = play(&board("..b.. .As.. ..@.. b....", &pieces), "u");
    assert_eq!(piece_at(&game, 2, 1).team, Team::Wizard);
    assert_eq!(piece_at(&game, 3, 0).team, Team::Bunny);
}

#[test]
fn the_game_is_lost_at_the_move_limit_and_a_blocked_move_does_not_count() {
    let level = board_with(".b.O ...@", &["b Mover charge: 1, knobs: [Down]"], "limit: 2");
    let game = play(&level, "rlur");
    assert_eq!(game.ending, Some(GameEnd::OutOfMoves));
    assert_eq!(game.move_count, 2);
}

#[test]
fn a_move_with_too_many_steps_and_pulses_is_illegal() {
    let enter_rotator = |charge: i32| {
        let level = board("@b", &[&format!("b Rotator charge: {charge}")]);
        step(&level, &level.start, Dir::Right, |_, _| {})
    };
    // The wind takes one step into the rotator, which then makes one pulse for each unit of charge.
    let max_pulses = MAX_STEPS_AND_PULSES as i32 - 1;
    assert!(enter_rotator(max_pulses).is_ok());
    assert_eq!(enter_rotator(max_pulses + 1), Err(IllegalMove::Endless));
}

#[test]
fn random_boards_play_with_no_panic_and_no_endless_move() {
    let mut shifts = 0;
    check_property(6000, (any_board(), vec(any_dir(), 0..80)), |(level, dirs)| {
        let mut state = level.start.clone();
        for dir in dirs {
            let mut steps_and_pulses = 0;
            let observe = |event, _: &State| match event {
                RuleEvent::Blew(_) | RuleEvent::SpentCharge { .. } => steps_and_pulses += 1,
                RuleEvent::Shifted { .. } => shifts += 1,
                _ => {}
            };
            if let Ok((next, _)) = step(&level, &state, dir, observe) {
                state = next;
            }
            assert!(steps_and_pulses <= MAX_STEPS_AND_PULSES, "{level:?}");
            assert_state_is_possible(&level, &state);
        }
    });
    assert!(shifts > 3000, "only {shifts} pieces moved, so the boards test too little");
}

/// Asserts that no two pieces share a cell, and that neither a piece nor the wind is in void.
fn assert_state_is_possible(level: &WindupLevel, state: &State) {
    let mut cells: Vec<Pos> = state.pieces_on_board().map(|piece| piece.at).collect();
    cells.sort();
    assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "two pieces share a cell: {level:?}");
    for at in cells {
        assert_ne!(level.cells.get(at), Cell::Void, "a piece is in void at {at:?}: {level:?}");
    }
    assert_ne!(level.cells.get(state.wind), Cell::Void, "the wind is in void: {level:?}");
}
