//! Drives an attempt with up to four windows through everything that a player, or a crash, can do to them.
//!
//! `simulation` plays the windows and stands in for their files. `reference` works out the expected positions and
//! scores in a simpler way, which knows nothing of tallies or undo.

mod reference;
mod simulation;

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use self::simulation::{Departure, Operation, Simulation};
use super::*;
use crate::games::grid::Dir;
use crate::games::salo::solve::solve;
use crate::games::search::{Budget, BudgetMeter};
use crate::store::built_in;
use crate::testing::{any_move, check_property, parse_room};

#[test]
fn no_win_scores_fewer_windows_than_the_room_needs_or_less_than_par() {
    let mut games_at_par = 0;
    let mut resumptions = Vec::new();
    let mut pars = BTreeMap::new();
    check_property(200, any_game(), |(id, operations)| {
        let level = built_in_room(id);
        let par = *pars.entry(id).or_insert_with(|| {
            solve(&level, &mut BudgetMeter::new(&Budget::default())).solved().unwrap().score
        });

        let mut simulation = Simulation::new(&level);
        let mut wins = Vec::new();
        for (window, operation) in operations {
            simulation.perform(window, operation);
            // Random play seldom wins, so the solver finishes every position, with one window and with two.
            let live = simulation.live_numbers();
            for numbers in live.chunks(1).chain(live.windows(2)) {
                let mut finished = simulation.clone();
                finished.finish_with(numbers);
                wins.extend(finished.wins);
            }
        }
        assert!(wins.iter().all(|score| *score >= par), "{:?} beats {par:?}", wins.iter().min());

        if par.windows > 1 && wins.contains(&par) {
            games_at_par += 1;
        }
        resumptions.extend(simulation.resumptions);
    });

    assert!(games_at_par > 15, "only {games_at_par} games in two windows came to par");
    for kind in [Resumption::AsParked, Resumption::WithoutLastSave, Resumption::Ended, Resumption::OutOfStep]
    {
        assert!(resumptions.contains(&kind), "{kind:?} never happened");
    }
}

#[test]
fn every_window_and_slot_matches_a_replay_of_the_moves_that_were_not_undone() {
    let mut refused_undos = 0;
    check_property(2000, any_game(), |(id, operations)| {
        let level = built_in_room(id);
        let mut simulation = Simulation::new(&level);
        for (window, operation) in operations {
            simulation.perform(window, operation);

            let reference = simulation.reference();
            assert_eq!(simulation.attempt.snapshots(), reference.slots);
            for window in simulation.live.values() {
                let expected = &reference.windows[&window.id];
                assert_eq!(window.state(), &expected.state);
                assert_eq!(
                    window.tallied().saved_acts.acts() + window.tallied().unsaved_acts,
                    expected.score().acts
                );
            }
        }
        refused_undos += simulation
            .refusals
            .iter()
            .filter(|refusal| matches!(refusal, Refusal::SaveIsTouched { .. }))
            .count();
    });
    assert!(refused_undos > 100, "only {refused_undos} undos were refused, so the games test too little");
}

#[test]
fn restarts_do_not_make_a_slot_grow() {
    const FIRST: WindowNumber = WindowNumber(1);
    const SECOND: WindowNumber = WindowNumber(2);
    use Move::{Load, Restart, Save, ToggleColor};

    const REPEATS: usize = 100;
    let level = built_in_room("spare-slot");
    let rounds: [&[(WindowNumber, Move)]; 4] = [
        &[(FIRST, Restart), (FIRST, Load(0)), (FIRST, Save(0))],
        &[(FIRST, Restart), (FIRST, ToggleColor), (FIRST, Save(0))],
        &[(FIRST, Restart), (FIRST, Save(1)), (FIRST, Load(0)), (FIRST, Save(0))],
        &[(SECOND, Restart), (SECOND, Save(1)), (FIRST, Load(1)), (FIRST, Save(0))],
    ];
    for round in rounds {
        let mut simulation = Simulation::new(&level);
        simulation.open_window();
        simulation.run(FIRST, Command::Move(Save(0)));
        for (number, mv) in round.repeat(REPEATS) {
            simulation.run(number, Command::Move(mv));
        }

        let tally = &simulation.attempt.slots[0].as_ref().unwrap().tally;
        let acts_per_round = round.iter().filter(|(_, mv)| matches!(mv, Save(_) | Load(_))).count() as u32;
        let first_save = 1;
        assert_eq!(tally.acts(), first_save + REPEATS as u32 * acts_per_round, "{round:?}: {tally:?}");
        // One span for each window is enough.
        assert!(tally.spans().count() <= 2, "{round:?}: {tally:?}");
    }
}

#[test]
fn help_lasts_through_a_start_over_and_ends_with_the_win() {
    let level = parse_room(r#"(title: "", map: ["@+"])"#);
    let new_window = |attempt: &Attempt| PlayedWindow::new(&level, attempt.id, WindowId(1), WindowNumber(1));
    let open_door = Command::Move(Move::Use(Dir::Right));

    let mut attempt = Attempt { helped: true, ..Attempt::default() };
    attempt.apply(&level, &new_window(&attempt), Command::StartOver).unwrap();

    let first_win = attempt.apply(&level, &new_window(&attempt), open_door);
    assert!(matches!(first_win, Ok(CommandOutcome::Won { helped: true, .. })));
    let second_win = attempt.apply(&level, &new_window(&attempt), open_door);
    assert!(matches!(second_win, Ok(CommandOutcome::Won { helped: false, .. })));
}

fn built_in_room(id: &str) -> SaloLevel {
    parse_room(&crate::format::level::write(&built_in::find(id).unwrap().level))
}

/// Generates a room's id and a list of operations, each with the live window that it is done to.
///
/// The rooms need one window or two, and have one slot or several.
fn any_game() -> impl Strategy<Value = (&'static str, Vec<(Index, Operation)>)> {
    let ids = [
        "two-buttons",
        "two-buttons",
        "one-button",
        "out-of-step",
        "safe-keeping",
        "pass-it-on",
        "spare-slot",
    ];
    (select(ids.to_vec()), vec((any::<Index>(), any_operation()), 0..70))
}

fn any_operation() -> impl Strategy<Value = Operation> {
    let any_slot = || 0..MAX_SLOTS;
    prop_oneof![
        4 => any_move().prop_map(Operation::Move),
        4 => Just(Operation::Move(Move::ToggleColor)),
        8 => any_slot().prop_map(|slot| Operation::Move(Move::Save(slot))),
        5 => any_slot().prop_map(|slot| Operation::Move(Move::Load(slot))),
        12 => (any::<Index>(), any::<bool>())
            .prop_map(|(thing, should_use)| Operation::WalkTo { thing, should_use }),
        4 => (1..8_usize).prop_map(Operation::Undo),
        2 => Just(Operation::Redo),
        2 => Just(Operation::OpenWindow),
        3 => prop_oneof![
            Just(Operation::Leave(Departure::Park)),
            Just(Operation::Leave(Departure::Kill)),
            Just(Operation::Leave(Departure::Close)),
            Just(Operation::StartOver),
        ],
        3 => prop_oneof![
            any_slot().prop_map(Departure::KillWhileSaving),
            Just(Departure::KillWhileUndoing),
            any::<Index>().prop_map(Departure::LoseWrites),
        ]
        .prop_map(Operation::Leave),
    ]
}
