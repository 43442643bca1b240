//! A host and a guest in one profile.

use super::*;
use crate::games::player::Player;
use crate::play::guest::check_may_open;
use crate::play::visit::Credit;

fn policy() -> Policy {
    Policy::for_player(Player::guest("Ann").unwrap())
}

fn guest(data: &Path) -> Context {
    Context::new(&Store::for_play(Ok(paths(data)), policy()), Arc::new(|| {}))
}

fn sides(context: &Context) -> SaloPlay {
    let mut play = enter(context, case("rules/sides.ron"));
    play.write_files();
    play
}

fn is_solved(context: &Context, entry: &Entry) -> Option<bool> {
    context.store.progress.read().best(crate::format::fingerprint(&entry.level)).map(|best| best.helped)
}

#[test]
fn a_win_counts_for_a_guest_who_is_there_or_whose_save_is_behind_it() {
    for stays in [true, false] {
        let data = tempfile::tempdir().unwrap();
        let (mut host, mut friend) = (sides(&process(data.path())), sides(&guest(data.path())));
        run(&mut friend, "urrr R s");
        let friend = stays.then_some(friend);
        drop(host);
        host = sides(&process(data.path()));
        run(&mut host, "o r R");
        assert!(said(&mut host).contains("It counts for Ann too"));
        assert_eq!(is_solved(&guest(data.path()), &host.visit().entry), Some(false));
        if let Some(mut friend) = friend {
            catch_up(&mut friend);
            let victory = friend.visit().victory.clone().unwrap();
            assert_eq!(
                (victory.score.acts, victory.previous, victory.credit),
                (4, None, Credit::Shared(Player::Host))
            );
        }
    }
}

#[test]
fn what_a_guest_does_alone_leaves_the_hosts_record_as_it_was() {
    let data = tempfile::tempdir().unwrap();
    let (host, friend) = (process(data.path()), guest(data.path()));
    let mut alone = room(&friend, "out-of-step");
    alone.add_help();
    drop(alone);
    let (mut own, mut theirs) = (board(&host, "first-gust"), room(&host, "out-of-step"));
    press(&mut own, &[Action::Go(crate::games::grid::Dir::Up)]);
    run(&mut theirs, "u U s o U rr R");
    drop((own, theirs));
    let entry = built_in::find("out-of-step").unwrap();
    assert_eq!((is_solved(&host, &entry), is_solved(&friend, &entry)), (Some(false), None));

    run(&mut room(&friend, "out-of-step"), "u U s o U rr R");
    assert_eq!(is_solved(&friend, &entry), Some(true));
    let mut won = board(&friend, "first-gust");
    press(&mut won, &[Action::Go(crate::games::grid::Dir::Left)]);
    assert_eq!((score(&won), host.store.parked.own_begun().len()), (Some((1, 1)), 1));
}

#[test]
fn each_comes_back_to_their_own_window_and_a_guest_spares_the_hosts() {
    let data = tempfile::tempdir().unwrap();
    let (host, friend) = (process(data.path()), guest(data.path()));
    let entry = built_in::find("two-buttons").unwrap();
    let mut first = room(&host, "two-buttons");
    run(&mut first, "u");
    first.write_files();
    run(&mut room(&friend, "two-buttons"), "l");
    drop(first);
    assert_eq!(check_may_open(&entry, &friend.store), Ok(()));
    let mut alone = room(&friend, "two-buttons");
    press(&mut alone, &[Action::StartOver, Action::NewPane]);
    assert!(numbers(&alone) == [2, 3] && said(&mut alone).contains("not started over"));
    assert!(room(&host, "two-buttons").pane().has_moved());
}

#[test]
fn the_host_is_told_of_a_guest_who_has_no_side_and_can_give_them_one() {
    let data = tempfile::tempdir().unwrap();
    let mut host = sides(&process(data.path()));
    press(&mut host, &[Action::NewPane]);
    let mut friend = sides(&guest(data.path()));
    catch_up(&mut host);
    assert!(said(&mut host).contains("Ann is waiting for a side. To give them this one, type close window"));
    press(&mut host, &[Action::ClosePane]);
    catch_up(&mut friend);
    assert_eq!(numbers(&friend), [2]);
}

#[test]
fn what_a_guest_can_have_kept_is_bounded() {
    let data = tempfile::tempdir().unwrap();
    let friend = guest(data.path());
    let stored = || -> Vec<u64> {
        let files = std::fs::read_dir(paths(data.path()).profile.join("guests/ann-9ff42d18/parked")).unwrap();
        files.map(|file| file.unwrap().metadata().unwrap().len()).collect()
    };
    let max_moves = policy().max_moves;
    let mut play = room(&friend, "the-door");
    run(&mut play, &"q".repeat(max_moves + 10));
    assert!(play.pane().window.depth() == max_moves && said(&mut play).contains("no more moves"));
    for _ in 0..200 {
        press(&mut play, &[[Action::Undo; 500], [Action::Redo; 500]].concat());
        play.take_events();
        play.write_files();
    }
    assert!(stored()[0] < 120_000, "{:?}", stored());

    for entry in built_in::campaign(crate::games::Game::Salo).entries().take(50) {
        let mut play = enter(&friend, entry.clone());
        run(&mut play, "q");
        play.write_files();
    }
    assert!(stored().len() <= 33);
}

#[test]
fn a_guests_budget_solves_every_built_in_level() {
    use crate::games::search::{Budget, Meter};
    for entry in crate::games::Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()) {
        let proof = entry.level.solve(&mut Meter::new(&Budget::new(policy().max_search_states / 4))).solved();
        assert!(proof.is_some(), "{}", entry.name());
    }
}
