//! A host and a guest in one profile.

use super::*;
use crate::games::Game;
use crate::games::grid::Dir;
use crate::games::player::Player;
use crate::games::search::{Budget, BudgetMeter};
use crate::play::guest::check_may_open;
use crate::play::visit::Credit;

fn guest_policy() -> Policy {
    Policy::for_player(Player::guest("Ann").unwrap())
}

/// Returns the context of a new process of the guest Ann's.
fn guest_process(data: &Path) -> Context {
    Context::new(&Store::for_play(Ok(paths(data)), guest_policy()), Arc::new(|| {}))
}

/// Opens a room with two sides, and lets other processes see the window.
fn open_two_sided_room(context: &Context) -> SaloPlay {
    let mut play = open_entry(context, load_case("rules/sides.ron"));
    play.write_files();
    play
}

/// Returns whether the player's best win of `entry` had help, or `None` if they have not solved it.
fn best_win_had_help(context: &Context, entry: &LevelEntry) -> Option<bool> {
    context
        .store
        .progress
        .read_and_repair()
        .best(crate::format::fingerprint(&entry.level))
        .map(|best| best.helped)
}

#[test]
fn a_win_counts_for_a_guest_who_is_there_or_whose_save_is_behind_it() {
    for stays in [true, false] {
        let data = tempfile::tempdir().unwrap();
        let mut host = open_two_sided_room(&host_process(data.path()));
        let mut guest = open_two_sided_room(&guest_process(data.path()));
        // The guest pulls the lever on side 2, and saves.
        play_moves(&mut guest, "urrr R s");
        let guest = stays.then_some(guest);
        drop(host);
        host = open_two_sided_room(&host_process(data.path()));
        // The host loads the guest's save, and opens the door.
        play_moves(&mut host, "o r R");
        assert!(take_log(&mut host).contains("It counts for Ann too"));
        assert_eq!(best_win_had_help(&guest_process(data.path()), &host.visit().entry), Some(false));
        if let Some(mut guest) = guest {
            catch_up(&mut guest);
            let victory = guest.visit().victory.clone().unwrap();
            assert_eq!(victory.score.acts, 4);
            assert_eq!(victory.previous, None);
            assert_eq!(victory.credit, Credit::Shared(Player::Host));
        }
    }
}

#[test]
fn what_a_guest_does_alone_leaves_the_hosts_record_as_it_was() {
    let data = tempfile::tempdir().unwrap();
    let host = host_process(data.path());
    let guest = guest_process(data.path());
    let mut alone = open_room(&guest, "out-of-step");
    alone.mark_helped();
    drop(alone);
    let mut hosts_board = open_windup(&host, "first-gust");
    let mut hosts_room = open_room(&host, "out-of-step");
    press(&mut hosts_board, &[Action::Go(Dir::Up)]);
    play_moves(&mut hosts_room, OUT_OF_STEP_SOLUTION);
    drop((hosts_board, hosts_room));
    let entry = built_in::find("out-of-step").unwrap();
    assert_eq!(best_win_had_help(&host, &entry), Some(false));
    assert_eq!(best_win_had_help(&guest, &entry), None);

    play_moves(&mut open_room(&guest, "out-of-step"), OUT_OF_STEP_SOLUTION);
    assert_eq!(best_win_had_help(&guest, &entry), Some(true));
    let mut won = open_windup(&guest, "first-gust");
    press(&mut won, &[Action::Go(Dir::Left)]);
    assert_eq!(score(&won), Some((1, 1)));
    assert_eq!(host.store.parked.own_with_journals().len(), 1, "the host's Windup window should stay parked");
}

#[test]
fn each_player_comes_back_to_their_own_window_and_a_guest_cannot_discard_the_hosts() {
    let data = tempfile::tempdir().unwrap();
    let host = host_process(data.path());
    let guest = guest_process(data.path());
    let entry = built_in::find("two-buttons").unwrap();
    let mut first = open_room(&host, "two-buttons");
    play_moves(&mut first, "u");
    first.write_files();
    play_moves(&mut open_room(&guest, "two-buttons"), "l");
    drop(first);
    assert_eq!(check_may_open(&entry, &guest.store), Ok(()));
    let mut alone = open_room(&guest, "two-buttons");
    press(&mut alone, &[Action::StartOver, Action::NewPane]);
    assert_eq!(window_numbers(&alone), [2, 3]);
    assert!(take_log(&mut alone).contains("not started over"));
    assert!(open_room(&host, "two-buttons").pane().has_moved());
}

#[test]
fn the_host_is_told_of_a_guest_who_has_no_side_and_can_give_them_one() {
    let data = tempfile::tempdir().unwrap();
    let mut host = open_two_sided_room(&host_process(data.path()));
    press(&mut host, &[Action::NewPane]);
    let mut guest = open_two_sided_room(&guest_process(data.path()));
    catch_up(&mut host);
    assert!(
        take_log(&mut host).contains("Ann is waiting for a side. To give them this one, type close window")
    );
    press(&mut host, &[Action::ClosePane]);
    catch_up(&mut guest);
    assert_eq!(window_numbers(&guest), [2]);
}

#[test]
fn a_guests_parked_windows_are_limited_in_size_and_number() {
    /// This allows for twice a full history, plus the `journal_slack` of a guest's policy.
    const MAX_JOURNAL_BYTES: u64 = 120_000;
    /// The `parked_limit` of a guest's policy.
    const MAX_PARKED_WINDOWS: usize = 32;

    let data = tempfile::tempdir().unwrap();
    let guest = guest_process(data.path());
    let journal_sizes = || -> Vec<u64> {
        let files = std::fs::read_dir(paths(data.path()).profile.join("guests/ann-9ff42d18/parked")).unwrap();
        files.map(|file| file.unwrap().metadata().unwrap().len()).collect()
    };
    let max_moves = guest_policy().max_moves;
    let mut play = open_room(&guest, "the-door");
    // Change color more times than a guest's window can hold.
    play_moves(&mut play, &"q".repeat(max_moves + 10));
    assert_eq!(play.pane().window.depth(), max_moves);
    assert!(take_log(&mut play).contains("no more moves"));
    for _ in 0..200 {
        press(&mut play, &[[Action::Undo; 500], [Action::Redo; 500]].concat());
        play.take_events();
        play.write_files();
    }
    assert!(journal_sizes()[0] < MAX_JOURNAL_BYTES, "{:?}", journal_sizes());

    for entry in built_in::campaign(Game::Salo).entries().take(50) {
        let mut play = open_entry(&guest, entry.clone());
        play_moves(&mut play, "q");
        play.write_files();
    }
    // Pruning never deletes a window that is open, so there may be one more than the limit.
    let journal_count = journal_sizes().len();
    assert!(journal_count <= MAX_PARKED_WINDOWS + 1, "{journal_count} journals");
}

#[test]
fn a_quarter_of_a_guests_budget_solves_every_built_in_level() {
    for entry in Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()) {
        let proof = entry
            .level
            .solve(&mut BudgetMeter::new(&Budget::new(guest_policy().max_search_states / 4)))
            .solved();
        assert!(proof.is_some(), "{}", entry.name());
    }
}
