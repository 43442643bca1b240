//! Leaving a level and coming back to it.

use std::fs;
use std::rc::Rc;

use proptest::collection::vec;
use proptest::sample::select;

use super::*;
use crate::format::parked::{read_entries, read_header, write_frame, write_header};
use crate::games::grid::Dir;
use crate::store::entry::LevelSource;
use crate::store::files::DISK;
use crate::testing::{any_damage, any_single_byte_damage, check_property};

/// Returns the files of the host's parked windows, sorted.
fn journals(data: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = DISK.list_or_empty(&paths(data).host_parked_folder());
    files.sort();
    files
}

/// Returns the bytes after the first line, or `None` if there is only one line.
fn after_first_line(bytes: &[u8]) -> Option<&[u8]> {
    bytes.splitn(2, |byte| *byte == b'\n').nth(1)
}

/// Returns a journal with `damage` done to its entries, and with a checksum that matches the damaged entries.
fn damage_entries(journal: &[u8], damage: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut frames = journal;
    let header = write_header(&read_header(&mut frames).unwrap());
    let (entries, _) = read_entries(frames);
    [header, write_frame(&damage(&entries))].concat()
}

/// Returns everything that must be the same after leaving a room and coming back.
fn parked_state(play: &SaloPlay) -> impl PartialEq + std::fmt::Debug + use<> {
    let pane = |pane: &crate::play::salo::Pane| {
        let history = (pane.window.tallied().clone(), pane.window.changes());
        (pane.number(), history, pane.facing, pane.sight.map(|_, sight| sight.appearance()))
    };
    let panes: Vec<_> = play.panes().iter().map(pane).collect();
    (panes, play.focus(), play.selected_slot(), play.acts())
}

#[test]
fn panes_history_and_fog_come_back_whenever_the_player_leaves() {
    let rooms = select(vec!["two-buttons", "twice", "spare-slot"]);
    let keys_per_visit = vec(vec(any_key(), 0..30), 1..4);
    check_property(60, (rooms, any::<bool>(), keys_per_visit), |(id, has_files, visits)| {
        let data = tempfile::tempdir().unwrap();
        let memory = in_memory();
        let reopen = || if has_files { start_in_room(data.path(), id) } else { open_room(&memory, id) };
        let mut play = reopen();
        for keys in visits {
            play_moves(&mut play, "q");
            for key in keys {
                // Never close window 1. Its number would be free, so reopening would give a new window 1.
                let closes_window_1 =
                    matches!(key, Key::Action(Action::ClosePane)) && play.pane().number().0 == 1;
                if !closes_window_1 {
                    key.press(&mut play);
                }
                play.play_again();
                play.write_files();
            }

            let state_on_leaving = parked_state(&play);
            let is_parked = play.panes().len() > 1 || play.pane().has_moved();
            drop(play);
            play = reopen();
            if is_parked {
                assert_eq!(parked_state(&play), state_on_leaving);
            }
        }
    });
}

#[test]
fn a_windup_board_comes_back_with_undo_and_redo_until_it_is_won() {
    let data = tempfile::tempdir().unwrap();
    let reopen = || open_windup(&host_process(data.path()), "the-long-way");
    let [left, up, right] = [Dir::Left, Dir::Up, Dir::Right].map(Action::Go);
    press(&mut reopen(), &[left, up, Action::Undo]);
    let mut play = reopen();
    assert_eq!(play.current().move_count, 1);
    press(&mut play, &[Action::Undo, Action::Redo, Action::Redo, right]);
    assert_eq!(score(&play), Some((1, 3)));
    drop(play);
    let reopened = reopen();
    assert_eq!(reopened.current().move_count, 0);
    assert_eq!(journals(data.path()), [] as [PathBuf; 0]);
}

#[test]
fn a_parked_window_is_continued_once_and_panes_come_back_only_while_their_numbers_are_free() {
    let data = tempfile::tempdir().unwrap();
    // Take a step in each of two panes, and quit.
    play_moves(&mut start_in_room(data.path(), "two-buttons"), "l @2 r");
    let first = start_in_room(data.path(), "two-buttons");
    let second = start_in_room(data.path(), "two-buttons");
    assert_eq!(window_numbers(&first), [1, 2]);
    assert_eq!(window_numbers(&second), [3]);
    assert!(!second.pane().has_moved());
    drop((first, second));

    let store = host_process(data.path()).store;
    let address = *store.parked.with_journals().last().unwrap();
    let _lock_on_window_2 = store.window_locks.try_lock(address).unwrap();
    assert_eq!(window_numbers(&start_in_room(data.path(), "two-buttons")), [1]);
}

#[test]
fn closing_a_pane_discards_its_window_and_ending_the_attempt_discards_them_all() {
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "one-button");
    play_moves(&mut play, "@2 r");
    play.write_files();
    press(&mut play, &[Action::ClosePane, Action::NewPane]);
    assert!(!play.pane().has_moved());
    press(&mut play, &[Action::ClosePane]);
    for ending in ["start over", "win"] {
        play_moves(&mut start_in_room(data.path(), "one-button"), "l");
        assert!(!journals(data.path()).is_empty());
        if ending == "win" {
            play_moves(&mut play, ONE_BUTTON_SOLUTION)
        } else {
            press(&mut play, &[Action::StartOver])
        }
        assert_eq!(journals(data.path()), [] as [PathBuf; 0]);
    }
}

#[test]
fn a_held_restart_is_one_move_to_undo() {
    let mut salo = open_room(&in_memory(), "one-button");
    let mut windup = open_windup(&in_memory(), "the-long-way");
    let keys = [vec![Action::Go(Dir::Left)], vec![Action::Restart; 20], vec![Action::Undo]].concat();
    press(&mut salo, &keys);
    press(&mut windup, &keys);
    assert_eq!(salo.pane().window.state().at, salo.level().sides[0].start.toward(Dir::Left));
    assert_eq!(windup.current().move_count, 1);
}

#[test]
fn a_script_plays_the_same_on_every_run_and_the_player_can_undo_back_to_their_place() {
    let data = tempfile::tempdir().unwrap();
    // The player presses a button in each of two panes, and quits.
    play_moves(&mut start_in_room(data.path(), "two-buttons"), "lll L @2 rrr R @1");
    let run_script = || {
        let context = Context { script: Some(Rc::default()), ..host_process(data.path()) };
        let mut play = open_room(&context, "two-buttons");
        press(&mut play, &[Action::Undo, Action::Redo, Action::NewPane, Action::Go(Dir::Up)]);
        let first_visit = take_log(&mut play) + &play.describe_level().concat();
        drop(play);
        first_visit + &open_room(&context, "two-buttons").describe_level().concat()
    };
    let output = run_script();
    assert_eq!(run_script(), output);
    assert!(output.contains("nothing to undo"), "{output}");
    // Both of the script's visits find the player one step up from the start.
    assert_eq!(output.matches("at (4, 1)").count(), 2, "{output}");

    let mut play = start_in_room(data.path(), "two-buttons");
    play_moves(&mut play, "@1");
    press(&mut play, &[Action::Undo]);
    assert!(play.pane().window.state().things.is_switch_on(0));
}

#[test]
fn a_save_that_reached_the_journal_and_not_the_slot_is_undone() {
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "one-button");
    play_moves(&mut play, "r s r");
    let file = room_file(data.path(), &play);
    let before = play.pane().window.tallied().clone();
    let slots = fs::read(&file).unwrap();
    play_moves(&mut play, "s");
    drop(play);
    // Put the slots back, as if the game had crashed between the two writes.
    fs::write(file, slots).unwrap();
    assert_eq!(start_in_room(data.path(), "one-button").pane().window.tallied(), &before);
}

#[test]
fn a_window_from_before_its_own_save_is_reported_and_not_continued() {
    let data = tempfile::tempdir().unwrap();
    play_moves(&mut start_in_room(data.path(), "one-button"), "lll L");
    let journal = journals(data.path()).remove(0);
    let old = fs::read(&journal).unwrap();
    play_moves(&mut start_in_room(data.path(), "one-button"), "rrrrrr s");
    // Put back the journal from before the save.
    fs::write(&journal, old).unwrap();
    let mut play = start_in_room(data.path(), "one-button");
    assert!(take_log(&mut play).contains("-1.window: this parked window and its room disagree"));
    assert!(!play.pane().has_moved());
    assert!(play.has_any_save());
}

#[test]
fn a_damaged_window_is_reported_and_the_other_windows_survive() {
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "twice");
    // Window 1 saves and loads. Window 2 makes two moves, which must survive any damage to window 1.
    play_moves(&mut play, "uu s q o @2 u o @1");
    drop(play);
    let files = journals(data.path());
    let originals: Vec<Vec<u8>> = files.iter().map(|file| fs::read(file).unwrap()).collect();
    let mut reported = 0;
    let cases = 600;
    check_property(cases, (any_damage(), any::<bool>()), |(damage, has_valid_checksum)| {
        // A valid checksum lets the damage reach the code that parses the entries.
        let damaged = if has_valid_checksum {
            damage_entries(&originals[0], |entries| damage.applied_to(entries))
        } else {
            damage.applied_to(&originals[0])
        };
        fs::write(&files[0], &damaged).unwrap();
        fs::write(&files[1], &originals[1]).unwrap();

        let mut play = start_in_room(data.path(), "twice");
        let is_reported = take_log(&mut play).contains("-1.window: ");
        let aside = files[0].with_extension("window.damaged-1");
        if is_reported {
            reported += 1;
            // The damaged file is preserved, either set aside or in place.
            assert_eq!(fs::read(&aside).or_else(|_| fs::read(&files[0])).unwrap(), damaged);
        } else if !has_valid_checksum {
            // Only the first line has no checksum, so only there can a harmless change pass, such as `format: 01`.
            assert_eq!(after_first_line(&damaged), after_first_line(&originals[0]));
        }

        play_moves(&mut play, "@2");
        assert!(play.has_any_save());
        let window_2 = play.panes().iter().find(|pane| pane.number().0 == 2).unwrap();
        assert_eq!(window_2.window.depth(), 2);
        drop(play);
        let _ = fs::remove_file(aside);
    });
    assert!(reported > cases / 2, "only {reported} cases were reported");
}

#[test]
fn fuzzed_windows_of_either_game_are_reported_or_can_be_played_on() {
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/v2");
    for level in ["levels/samples-of-format-2/1-room.ron", "levels/daily.ron"] {
        let entry = lookup::resolve(&saves.join(level)).unwrap();
        let room = crate::format::fingerprint(&entry.level);
        let sample = fs::read(saves.join(format!("profiles/default/parked/{room}-1.window"))).unwrap();
        let slots = fs::read(saves.join(format!("profiles/default/rooms/{room}.ron")));
        let mut reported = 0;
        let mut continued = 0;
        let cases = 300;
        check_property(cases, prop_oneof![1 => any_damage(), 3 => any_single_byte_damage()], |damage| {
            let data = tempfile::tempdir().unwrap();
            let context = host_process(data.path());
            let journal = paths(data.path()).host_parked_folder().join(format!("{room}-1.window"));
            fs::create_dir_all(paths(data.path()).host_parked_folder()).unwrap();
            fs::create_dir_all(paths(data.path()).host_slots_folder()).unwrap();
            if let Ok(slots) = &slots {
                fs::write(paths(data.path()).host_slots_folder().join(format!("{room}.ron")), slots).unwrap();
            }
            let damaged = damage_entries(&sample, |entries| damage.applied_to(entries));
            fs::write(&journal, damaged).unwrap();

            let mut play = crate::play::open!(entry.clone(), &context => dyn NarratedPlay);
            let is_reported = notices::drain_messages(&context.store).concat().contains("-1.window: ");
            assert_eq!(journal.with_extension("window.damaged-1").exists(), is_reported);
            if is_reported {
                reported += 1;
            } else {
                continued += 1;
            }
            for action in
                [Action::Redo, Action::Undo, Action::Redo].into_iter().flat_map(|action| [action; 20])
            {
                play.handle(action.into());
                play.log_events(&Voice::Words, &mut Log::default());
                assert!(!play.describe_level().is_empty());
            }
        });
        // The test proves little unless both outcomes are common.
        assert!(reported > cases / 10, "only {reported} windows were reported");
        assert!(continued > cases / 10, "only {continued} windows were continued");
    }
}

#[test]
fn a_parked_window_is_left_alone_if_it_or_its_room_has_a_later_format() {
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "one-button");
    play_moves(&mut play, "r s");
    let files = [journals(data.path()).remove(0), room_file(data.path(), &play)];
    drop(play);
    for (file, later) in files.iter().zip(["salo window, format: 9\n", "(format: 9)"]) {
        let original = fs::read(file).unwrap();
        fs::write(file, later).unwrap();
        let journal = fs::read(&files[0]).unwrap();
        let mut play = start_in_room(data.path(), "one-button");
        play_moves(&mut play, "l");
        assert!(take_log(&mut play).contains("format 9 is from a later salo"));
        drop(play);
        assert_eq!(fs::read(&files[0]).unwrap(), journal);
        fs::write(file, original).unwrap();
    }
}

#[test]
fn a_window_that_cannot_be_written_says_so_and_is_kept_until_the_process_ends() {
    let data = tempfile::tempdir().unwrap();
    let context = host_process(data.path());
    fs::write(paths(data.path()).host_parked_folder(), "a file").unwrap();
    let mut play = open_room(&context, "one-button");
    // Play the first half of the solution now, and the second half after coming back.
    play_moves(&mut play, "rrr s llllll L");
    assert!(take_log(&mut play).contains("may not outlast a quit"));
    drop(play);
    let mut play = open_room(&context, "one-button");
    play_moves(&mut play, "q s o R");
    assert_eq!(score(&play), Some((1, 5)));
}

#[test]
fn a_journal_that_is_mostly_undone_moves_is_written_afresh() {
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "one-button");
    play_moves(&mut play, "r");
    play.write_files();
    press(&mut play, &[Action::ToggleColor, Action::Undo].repeat(2000));
    let state_on_leaving = parked_state(&play);
    drop(play);

    // Opening the room rewrites the journal. That drops the thousands of moves that were undone.
    drop(start_in_room(data.path(), "one-button"));
    let max_rewritten_bytes = 200;
    let journal_bytes = fs::read(&journals(data.path())[0]).unwrap().len();
    assert!(journal_bytes < max_rewritten_bytes, "the journal has {journal_bytes} bytes");
    assert_eq!(parked_state(&start_in_room(data.path(), "one-button")), state_on_leaving);
}

/// Returns a tiny room that is different for each `number`, because its second row is that number in binary.
fn numbered_room(number: usize) -> LevelEntry {
    let row = format!("{number:010b}").replace('0', "#").replace('1', ".");
    LevelEntry::loose(crate::testing::parse_room(&format!("(title: \"\", map: [\"@.+\", \"{row}\"])")).into())
}

#[test]
fn only_the_oldest_parked_windows_of_drafts_are_pruned() {
    /// The `parked_limit` of `Policy::host`.
    const MAX_PARKED_DRAFTS: usize = 200;
    const DRAFT_COUNT: usize = MAX_PARKED_DRAFTS + 19;

    let data = tempfile::tempdir().unwrap();
    let context = host_process(data.path());
    let park = |entry| {
        let mut play = open_entry(&context, entry);
        play_moves(&mut play, "r");
        play.write_files();
    };
    let is_parked = |entry| open_entry(&context, entry).pane().has_moved();
    let draft = |number| LevelEntry { source: LevelSource::Draft, ..numbered_room(number) };

    // The two oldest windows are not on drafts.
    let non_drafts = [built_in::find("one-button").unwrap(), numbered_room(0)];
    for entry in non_drafts.clone() {
        park(entry);
    }
    for number in 1..=DRAFT_COUNT {
        park(draft(number));
    }

    assert_eq!(journals(data.path()).len(), MAX_PARKED_DRAFTS + non_drafts.len());
    for entry in non_drafts {
        assert!(is_parked(entry), "only drafts should be pruned");
    }
    assert!(!is_parked(draft(1)), "the oldest draft should be pruned");
    assert!(is_parked(draft(DRAFT_COUNT)), "the newest draft should stay");
}
