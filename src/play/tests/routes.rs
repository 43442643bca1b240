//! The route of a draft's win, which the editor offers to record.

use super::*;
use crate::store::entry::LevelSource;

fn open_as_draft(context: &Context, entry: LevelEntry) -> SaloPlay {
    open_entry(context, LevelEntry { source: LevelSource::Draft, ..entry })
}

#[test]
fn every_built_in_solution_is_retraced_at_par() {
    for entry in built_in::campaign(crate::games::Game::Salo).entries() {
        let mut play = open_as_draft(&in_memory(), entry.clone());
        let solution = solution(&play);
        play_moves(&mut play, &solution);
        let route = play.visit().route_to_record().map(|route| entry.level.replay_score(route));
        assert_eq!(route, Some(Ok(entry.level.par())), "{}", entry.name());
    }
}

#[test]
fn what_was_undone_or_abandoned_is_left_out() {
    let mut play = open_as_draft(&in_memory(), built_in::find("out-of-step").unwrap());
    // A false start that ends in a restart, and then a use of the switch that is undone.
    play_moves(&mut play, "r s o x u U");
    press(&mut play, &[Action::Undo]);
    play_moves(&mut play, "du U s o U rr R");
    assert_eq!(play.visit().route_to_record(), Some("udu U s o U rr R"));
}

#[test]
fn a_win_over_par_is_not_offered() {
    let mut play = open_as_draft(&in_memory(), built_in::find("out-of-step").unwrap());
    // The solution, with one save too many.
    play_moves(&mut play, "u U s s o U rr R");
    assert_eq!(score(&play), Some((1, 6)));
    assert_eq!(play.visit().route_to_record(), None);
}

#[test]
fn the_route_includes_another_terminals_moves() {
    let data = tempfile::tempdir().unwrap();
    let mut first = open_as_draft(&host_process(data.path()), load_case("rules/sides.ron"));
    let mut second = open_as_draft(&host_process(data.path()), load_case("rules/sides.ron"));
    // The second window pulls the lever and saves. The first loads, and opens the door.
    play_moves(&mut second, "urrr R s");
    play_moves(&mut first, "o r R");
    assert_eq!(first.visit().route_to_record(), Some("@2 urrr R s @1 o r R"));
}
