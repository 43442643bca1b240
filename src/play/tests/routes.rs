//! The route of a draft's win, which the editor offers to record.

use super::*;
use crate::store::entry::Source;

fn draft(context: &Context, entry: Entry) -> SaloPlay {
    enter(context, Entry { source: Source::Draft, ..entry })
}

#[test]
fn every_built_in_solution_is_retraced_at_par() {
    for entry in built_in::campaign(crate::games::Game::Salo).entries() {
        let mut play = draft(&in_memory(), entry.clone());
        let solution = solution(&play);
        run(&mut play, &solution);
        let route = play.visit().route_to_record().map(|route| entry.level.replay_score(route));
        assert_eq!(route, Some(Ok(entry.level.par())), "{}", entry.name());
    }
}

#[test]
fn what_was_undone_or_abandoned_is_left_out() {
    let mut play = draft(&in_memory(), built_in::find("out-of-step").unwrap());
    run(&mut play, "r s o x u U");
    press(&mut play, &[Action::Undo]);
    run(&mut play, "du U s o U rr R");
    assert_eq!(play.visit().route_to_record(), Some("udu U s o U rr R"));
}

#[test]
fn a_win_over_par_is_not_offered() {
    let mut play = draft(&in_memory(), built_in::find("out-of-step").unwrap());
    run(&mut play, "u U s s o U rr R");
    assert_eq!((score(&play), play.visit().route_to_record()), (Some((1, 6)), None));
}

#[test]
fn another_terminals_moves_are_in_it() {
    let data = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| draft(&process(data.path()), case("rules/sides.ron")));
    run(&mut second, "urrr R s");
    run(&mut first, "o r R");
    assert_eq!(first.visit().route_to_record(), Some("@2 urrr R s @1 o r R"));
}
