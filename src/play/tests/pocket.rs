//! The pocket in play: across rooms, processes and players, with undo, parking, damage and hints.

use std::fs;

use proptest::collection::vec;

use super::*;
use crate::games::grid::Pos;
use crate::games::player::Player;
use crate::games::progress::Progress;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::RoomState;
use crate::games::salo::rules::POCKET;
use crate::games::salo::solve::{self, Limits};
use crate::games::search::{Budget, BudgetMeter};
use crate::play::world_map::WorldMapPlay;
use crate::testing::{any_room, check_property};

/// Fills the pocket with Egg Timer's ten-step A, and its cell (3, 1).
const SAVE_THE_TIMER: &str = "rr D s0";

fn pocket_file(data: &Path) -> PathBuf {
    paths(data).profile.join("pocket.ron")
}

fn pocket_cell(play: &SaloPlay) -> Option<(u8, u8)> {
    play.pocket_save().map(|save| save.contents.at.into())
}

fn progress(context: &Context) -> Progress {
    context.store.progress.read_and_repair()
}

#[test]
fn a_save_wins_a_pocket_room_in_another_process_and_outlasts_the_win_and_a_start_over() {
    let data = tempfile::tempdir().unwrap();
    let mut target = start_in_room(data.path(), "hard-boiled");
    let mut donor = start_in_room(data.path(), "egg-timer");
    play_moves(&mut donor, SAVE_THE_TIMER);
    press(&mut donor, &[Action::StartOver]);

    catch_up(&mut target);
    assert!(take_log(&mut target).contains("from 4-1 Egg Timer: you (3, 1), A on 10 steps, a off, a2 on"));
    play_moves(&mut target, "o R llddrrrr R");
    assert!(target.visit().best.is_some());
    assert_eq!(pocket_cell(&start_in_room(data.path(), "walls")), Some((3, 1)));
}

#[test]
fn a_stray_save_is_undone_even_after_leaving_unless_another_window_has_used_it() {
    let data = tempfile::tempdir().unwrap();
    play_moves(&mut start_in_room(data.path(), "egg-timer"), SAVE_THE_TIMER);
    play_moves(&mut start_in_room(data.path(), "the-door"), "s0");

    let mut stray = start_in_room(data.path(), "the-door");
    let stray_cell = pocket_cell(&stray);
    press(&mut stray, &[Action::Undo]);
    assert_eq!(pocket_cell(&stray), Some((3, 1)));
    press(&mut stray, &[Action::Redo]);
    assert_eq!(pocket_cell(&stray), stray_cell);

    play_moves(&mut start_in_room(data.path(), "one-button"), "o0");
    press(&mut stray, &[Action::Undo]);
    assert!(take_log(&mut stray).contains("another window has loaded or written the pocket"));
    assert_eq!(pocket_cell(&stray), stray_cell);
}

#[test]
fn undo_passes_over_a_save_that_a_kill_kept_out_of_the_pocket() {
    let data = tempfile::tempdir().unwrap();
    play_moves(&mut start_in_room(data.path(), "egg-timer"), SAVE_THE_TIMER);
    let before = fs::read(pocket_file(data.path())).unwrap();
    play_moves(&mut start_in_room(data.path(), "the-door"), "r s0");
    fs::write(pocket_file(data.path()), before).unwrap();

    let mut play = start_in_room(data.path(), "the-door");
    press(&mut play, &[Action::Undo, Action::Undo]);
    assert_eq!((play.undo_depth(), pocket_cell(&play)), (0, Some((3, 1))));
}

#[test]
fn what_the_pocket_brought_is_parked_and_saved_whole_and_still_has_no_score() {
    let data = tempfile::tempdir().unwrap();
    // A long count for a button, and then crates for rooms that have none.
    for (donor, save, target) in [
        ("egg-timer", "rr D ll s0", "two-buttons"),
        ("carry-on", "s", "out-of-step"),
        ("carry-on", "s", "one-more-door"),
    ] {
        play_moves(&mut start_in_room(data.path(), donor), save);
        let mut play = start_in_room(data.path(), target);
        play_moves(&mut play, "o0 s");
        let (window, slots) = (play.pane().window.clone(), play.slots());
        assert!(window.is_smuggling(), "{target}");
        drop(play);

        let mut play = start_in_room(data.path(), target);
        assert_eq!((&play.pane().window, play.slots()), (&window, slots));
        assert!(!take_log(&mut play).contains("damaged"));
        play_moves(&mut play, "x o");
        assert!(play.pane().window.is_smuggling());
    }
}

#[test]
fn a_smuggled_win_says_so_twice_records_nothing_and_does_not_use_up_help() {
    let context = in_memory();
    play_moves(&mut open_room(&context, "egg-timer"), SAVE_THE_TIMER);
    let mut play = open_room(&context, "one-button");
    play.mark_helped();
    play_moves(&mut play, "o0");
    assert!(take_log(&mut play).contains("opens the door but records nothing"));
    play_moves(&mut play, "drrrr R");
    assert!(play.visit().victory.as_ref().unwrap().is_unrecorded);
    assert_eq!(progress(&context), Progress::default());

    // A save into the pocket is an ordinary act, and a restart leaves a load behind.
    play.play_again();
    play_moves(&mut play, &format!("o0 x s0 {ONE_BUTTON_SOLUTION}"));
    let best = play.visit().best.clone().unwrap();
    assert_eq!((best.score.acts, best.helped), (6, true));
}

#[test]
fn a_smuggled_win_never_touches_a_score() {
    let any_pocket_key = prop_oneof![Just(Move::Save(POCKET)), Just(Move::Load(POCKET))].prop_map(Key::Move);
    let keys = vec(prop_oneof![8 => any_key(), 1 => any_pocket_key], 0..30);
    let meter = || BudgetMeter::new(&Budget::new(20_000));
    let (mut honest_wins, mut too_good_to_be_honest) = (0, 0);

    check_property(
        400,
        (any_room((4, 2)), any_room((4, 2)), vec(any_key(), 0..12), keys),
        |(room, donor, errand, keys)| {
            let context = in_memory();
            let mut donor = open_entry(&context, LevelEntry::loose(SaloLevel { slots: 0, ..donor }.into()));
            errand.into_iter().chain([Key::Move(Move::Save(POCKET))]).for_each(|key| key.press(&mut donor));
            drop(donor);
            let before = progress(&context).wins;

            let mut play = open_entry(&context, LevelEntry::loose(room.clone().into()));
            keys.iter().for_each(|key| key.press(&mut play));
            // Random keys seldom win, so the solver finishes from wherever they have led.
            let windows: Vec<_> = play.panes().iter().map(|pane| *pane.window.state()).collect();
            let limits = Limits::windows(windows.len()..=windows.len());
            let position = RoomState { windows, slots: play.attempt().snapshots() };
            if let Ok(Some(rest)) = solve::solve_from_within(&room, &position, &limits, &mut meter()) {
                play_moves(&mut play, &format!("@1 {}", moves::write(&rest.turns)));
            }

            let Some(victory) = play.visit().victory.clone() else { return };
            let as_good =
                Limits { windows: 1..=victory.score.windows.into(), ..Limits::from_score(victory.score) };
            let Ok(honest) = solve::score_within(&room, &as_good, &mut meter()) else { return };
            if victory.is_unrecorded {
                assert_eq!(progress(&context).wins, before);
                assert!(keys.iter().any(|key| matches!(key, Key::Move(Move::Load(POCKET)))));
                too_good_to_be_honest += usize::from(honest.is_none());
            } else {
                assert!(honest.is_some(), "{:?} is recorded, and needs the pocket", victory.score);
                assert_eq!(play.visit().best.as_ref().map(|best| best.score), Some(victory.score));
                honest_wins += 1;
            }
        },
    );
    assert!(honest_wins >= 20 && too_good_to_be_honest >= 3, "{honest_wins} and {too_good_to_be_honest}");
}

#[test]
fn the_pocket_is_a_second_way_through_the_final_room() {
    let context = in_memory();
    play_moves(&mut open_room(&context, "forget-me"), "rrrrr R s0");
    let mut play = open_room(&context, "one-more-door");
    play_moves(&mut play, "o0 R");
    assert!(progress(&context).is_final_room_won);
    assert!(!take_log(&mut play).contains("records nothing"));
}

#[test]
fn the_map_gets_its_crates_back_once_the_pocket_is_put_away() {
    let data = tempfile::tempdir().unwrap();
    let mut donor = start_in_room(data.path(), "the-door");
    play_moves(&mut donor, "s0");
    let mut map = WorldMapPlay::open(&donor.visit().context, None).unwrap();
    let crates = map.window().things.crates;
    press(&mut map, &[Action::Pocket, Action::Load]);
    assert_ne!(map.window().things.crates, crates);
    map.salo.write_files();
    drop(map);
    let next_day = WorldMapPlay::open(&host_process(data.path()), None).unwrap();
    assert!(!next_day.salo.is_pocket_chosen());
    assert_eq!(next_day.window().things.crates, crates);
}

#[test]
fn a_guest_has_a_pocket_of_their_own_and_their_smuggling_scores_for_nobody() {
    let data = tempfile::tempdir().unwrap();
    let host_context = host_process(data.path());
    let policy = Policy::for_player(Player::guest("Ann").unwrap());
    let guest_context = Context::new(&Store::for_play(Ok(paths(data.path())), policy), Arc::new(|| {}));
    play_moves(&mut open_room(&guest_context, "egg-timer"), SAVE_THE_TIMER);

    let mut host = open_room(&host_context, "one-button");
    host.write_files();
    let mut guest = open_room(&guest_context, "one-button");
    assert_eq!((pocket_cell(&host), pocket_cell(&guest)), (None, Some((3, 1))));

    play_moves(&mut guest, "o0 s");
    guest.write_files();
    catch_up(&mut host);
    play_moves(&mut host, "o drrrr R");
    catch_up(&mut guest);
    for (play, context) in [(host, host_context), (guest, guest_context)] {
        assert!(play.visit().victory.as_ref().unwrap().is_unrecorded);
        assert_eq!(progress(&context), Progress::default());
    }
}

#[test]
fn a_damaged_or_edited_pocket_is_set_aside_with_its_reason_and_nothing_else_is_harmed() {
    let data = tempfile::tempdir().unwrap();
    let file = pocket_file(data.path());
    play_moves(&mut start_in_room(data.path(), "egg-timer"), "rr D s s0");
    let clean = fs::read_to_string(&file).unwrap();

    fs::write(&file, format!("\u{feff}{}", clean.replace('\n', "\r\n"))).unwrap();
    assert_eq!(pocket_cell(&start_in_room(data.path(), "egg-timer")), Some((3, 1)));

    for (text, reason) in
        [(clean.replace("(3, 1)", "(6, 1)"), "has been edited"), (clean[..40].to_owned(), "pocket.ron:")]
    {
        fs::write(&file, &text).unwrap();
        let mut play = start_in_room(data.path(), "egg-timer");
        let log = take_log(&mut play);
        assert!(log.contains(reason) && log.contains("pocket.ron.damaged-"), "{log}");
        assert_eq!((pocket_cell(&play), play.undo_depth(), play.has_any_save()), (None, 5, true));
    }

    // A game that is running still knows what the pocket held.
    fs::write(&file, &clean).unwrap();
    let mut running = start_in_room(data.path(), "hard-boiled");
    fs::write(&file, "?").unwrap();
    catch_up(&mut running);
    assert_eq!(fs::read_to_string(&file).unwrap(), clean);

    let later_format = clean.replace("format: 1", "format: 99");
    fs::write(&file, &later_format).unwrap();
    play_moves(&mut running, "s");
    assert!(take_log(&mut running).contains("Not saved"));
    assert_eq!(fs::read_to_string(&file).unwrap(), later_format);
}

#[test]
fn hints_give_the_nudge_what_to_bring_and_which_room_until_the_pocket_holds_enough() {
    let context = in_memory();
    let hints = ask_for_hints(&mut open_room(&context, "hard-boiled"), 3);
    let hints: Vec<&str> = hints.lines().collect();
    assert!(hints[0].contains(&built_in::find("hard-boiled").unwrap().level.about().hint));
    assert!(hints[0].ends_with("For more, type hint."), "{hints:?}");
    assert!(hints[1].contains("bring a save with you at (3, 1) and button A on for 10 steps"), "{hints:?}");
    assert!(hints[2].contains("save in 4-1 Egg Timer"), "{hints:?}");
    assert!(ask_for_hints(&mut open_room(&context, "the-last-letter"), 3).contains("no room has it"));

    play_moves(&mut open_room(&context, "egg-timer"), SAVE_THE_TIMER);
    let mut play = open_room(&context, "hard-boiled");
    assert!(ask_for_hints(&mut play, 3).contains("Hint 3 of 3: load."));
    play_moves(&mut play, "o");
    assert!(ask_for_hints(&mut play, 3).contains("use lever B"));
    assert_eq!(play.pane().window.state().at, Pos::new(3, 1));

    // In a room with slots of its own, the hints are as they were.
    assert!(ask_for_hints(&mut open_room(&context, "one-button"), 2).contains("5 acts to go"));
}
