//! Checks what a search reports before it has a proof.

use super::*;

/// A room whose exact search takes several times the states that the quick one does.
const SLOW_ROOM: &str = include_str!("../../../../../tests/cases/open-rooms/slow.ron");

#[test]
fn every_report_brackets_the_par_and_its_win_is_real() {
    let level = parse_room(SLOW_ROOM);
    let mut reports = Vec::new();
    let verdict = solve_from(&level, &RoomState::default(), 1, &[], &mut default_meter(), &mut |bounds| {
        reports.push(bounds.clone());
        ControlFlow::Continue(())
    });
    let par = verdict.solved().unwrap().score;
    assert_eq!(Some(par.acts), level.claims.par);

    assert!(reports.is_sorted_by_key(|bounds| bounds.lower_bound));
    assert!(reports.iter().all(|bounds| bounds.lower_bound <= par));
    let first_win = reports.into_iter().find_map(|bounds| bounds.best_win).unwrap();
    let replay = Replay::from_turns(&level, &first_win.turns);
    assert!(replay.won);
    assert_eq!(replay.score(&level), first_win.score);
    assert!(first_win.score > par, "this room no longer tells the quick search from the exact one");
}

#[test]
fn a_search_that_is_stopped_at_its_first_win_proves_nothing() {
    let mut stop_at_a_win = |bounds: &Bounds| {
        if bounds.best_win.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let level = parse_room(SLOW_ROOM);
    let verdict = solve_from(&level, &RoomState::default(), 1, &[], &mut default_meter(), &mut stop_at_a_win);
    assert_eq!(verdict, Verdict::GaveUp);
}

#[test]
fn the_lower_bound_is_never_above_par_wherever_the_budget_runs_out() {
    let mut gave_up = 0;
    check_property(150, (tiny_puzzle(), 1..300_u64), |(level, max_states)| {
        let Verdict::Solved(par) = score_with_budget(&level, 30_000) else { return };
        let mut meter = BudgetMeter::new(&Budget::new(max_states));
        let verdict = solve_from(&level, &RoomState::default(), 1, &[], &mut meter, &mut |bounds| {
            assert!(bounds.lower_bound <= par, "{bounds:?} {par:?}");
            ControlFlow::Continue(())
        });
        gave_up += usize::from(verdict == Verdict::GaveUp);
    });
    assert!(gave_up >= 20, "{gave_up}");
}
