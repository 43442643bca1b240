//! Leaving a level and coming back to it.

use std::fs;
use std::rc::Rc;

use proptest::collection::vec;
use proptest::sample::select;

use super::*;
use crate::format::parked::{read_entries, read_header, write_frame, write_header};
use crate::games::grid::Dir;
use crate::store::files::DISK;
use crate::testing::{any_damage, any_single_byte_damage, check_property};

/// Returns the files of the host's parked windows, sorted.
fn journals(data: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = DISK.list_or_empty(&paths(data).hosts_parked());
    files.sort();
    files
}

/// Returns everything that must be the same after leaving a room and coming back.
fn parked_state(play: &SaloPlay) -> impl PartialEq + std::fmt::Debug + use<> {
    let pane = |pane: &crate::play::salo::Pane| {
        let history = (pane.window.tallied().clone(), pane.window.changes());
        (pane.number(), history, pane.facing, pane.sight.map(|_, sight| sight.appearance()))
    };
    let panes: Vec<_> = play.panes.iter().map(pane).collect();
    (panes, play.focus, play.selected_slot, play.acts())
}

#[test]
fn panes_history_and_fog_come_back_whenever_the_player_leaves() {
    let rooms = select(vec!["two-buttons", "twice", "spare-slot"]);
    check_property(
        60,
        (rooms, any::<bool>(), vec(vec(any_key(), 0..30), 1..4)),
        |(id, has_files, visits)| {
            let data = tempfile::tempdir().unwrap();
            let memory = in_memory();
            let reopen = || if has_files { start_in_room(data.path(), id) } else { open_room(&memory, id) };
            let mut play = reopen();
            for keys in visits {
                play_moves(&mut play, "q");
                for key in keys {
                    // A terminal that has closed window 1 comes back to window 1, since that number is free.
                    if !matches!(key, Key::Action(Action::ClosePane)) || play.pane().number().0 != 1 {
                        key.press(&mut play);
                    }
                    play.play_again();
                    play.write_files();
                }
                let left = parked_state(&play);
                let has_moved = play.panes.len() > 1 || play.pane().has_moved();
                drop(play);
                play = reopen();
                assert!(!has_moved || parked_state(&play) == left, "{:?}\n{left:?}", parked_state(&play));
            }
        },
    );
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
    assert_eq!((reopen().current().move_count, journals(data.path())), (0, Vec::new()));
}

#[test]
fn a_parked_window_is_continued_once_and_panes_come_back_only_while_their_numbers_are_free() {
    let data = tempfile::tempdir().unwrap();
    // Take a step in each of two panes, and quit.
    play_moves(&mut start_in_room(data.path(), "two-buttons"), "l @2 r");
    let first = start_in_room(data.path(), "two-buttons");
    let second = start_in_room(data.path(), "two-buttons");
    assert_eq!(
        (window_numbers(&first), window_numbers(&second), second.pane().has_moved()),
        (vec![1, 2], vec![3], false)
    );
    drop((first, second));

    let store = host_process(data.path()).store;
    let address = *store.parked.begun().last().unwrap();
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
    assert_eq!(
        (salo.pane().window.state().at, windup.current().move_count),
        (salo.level.sides[0].start.toward(Dir::Left), 1)
    );
}

#[test]
fn a_script_plays_the_same_on_every_run_and_the_player_can_undo_back_to_their_place() {
    let data = tempfile::tempdir().unwrap();
    // The player presses a button in each of two panes, and quits.
    play_moves(&mut start_in_room(data.path(), "two-buttons"), "lll L @2 rrr R @1");
    let script = || {
        let context = Context { script: Some(Rc::default()), ..host_process(data.path()) };
        let mut play = open_room(&context, "two-buttons");
        press(&mut play, &[Action::Undo, Action::Redo, Action::NewPane, Action::Go(Dir::Up)]);
        let first_visit = take_log(&mut play) + &play.describe_level().concat();
        drop(play);
        first_visit + &open_room(&context, "two-buttons").describe_level().concat()
    };
    let first = script();
    assert!(
        first == script() && first.contains("nothing to undo") && first.matches("at (4, 1)").count() == 2,
        "{first}"
    );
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
    assert!(!play.pane().has_moved() && play.has_any_save());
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
    // With a true checksum, the damage gets as far as the entries.
    check_property(600, (any_damage(), any::<bool>()), |(damage, has_true_checksum)| {
        let mut frames = &originals[0][..];
        let header = write_header(&read_header(&mut frames).unwrap());
        let resealed = [header, write_frame(&damage.applied_to(&read_entries(frames).0))].concat();
        let damaged = if has_true_checksum { resealed } else { damage.applied_to(&originals[0]) };
        fs::write(&files[0], &damaged).unwrap();
        fs::write(&files[1], &originals[1]).unwrap();

        let mut play = start_in_room(data.path(), "twice");
        let is_reported = take_log(&mut play).contains("-1.window: ");
        let aside = files[0].with_extension("window.damaged-1");
        // The first line has no checksum, and `format: 01` means what `format: 1` does.
        let past_first_line =
            |bytes: &[u8]| bytes.splitn(2, |byte| *byte == b'\n').nth(1).map(<[u8]>::to_vec);
        assert!(
            is_reported || has_true_checksum || past_first_line(&damaged) == past_first_line(&originals[0])
        );
        assert!(!is_reported || fs::read(&aside).or_else(|_| fs::read(&files[0])).unwrap() == damaged);
        reported += usize::from(is_reported);
        play_moves(&mut play, "@2");
        assert!(
            play.has_any_save()
                && play.panes.iter().any(|pane| pane.number().0 == 2 && pane.window.depth() == 2)
        );
        drop(play);
        let _ = fs::remove_file(aside);
    });
    assert!(reported > 300, "{reported}");
}

#[test]
fn fuzzed_windows_of_either_game_are_reported_or_can_be_played_on() {
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/v2");
    for level in ["levels/samples-of-format-2/1-room.ron", "levels/daily.ron"] {
        let entry = lookup::resolve(&saves.join(level)).unwrap();
        let room = crate::format::fingerprint(&entry.level);
        let sample = fs::read(saves.join(format!("profiles/default/parked/{room}-1.window"))).unwrap();
        let slots = fs::read(saves.join(format!("profiles/default/rooms/{room}.ron")));
        let mut frames = &sample[..];
        let header = write_header(&read_header(&mut frames).unwrap());
        let entries = read_entries(frames).0;
        let mut reported = 0;
        let mut continued = 0;
        check_property(300, prop_oneof![1 => any_damage(), 3 => any_single_byte_damage()], |damage| {
            let data = tempfile::tempdir().unwrap();
            let context = host_process(data.path());
            let journal = paths(data.path()).hosts_parked().join(format!("{room}-1.window"));
            fs::create_dir_all(paths(data.path()).hosts_parked()).unwrap();
            fs::create_dir_all(paths(data.path()).hosts_slots()).unwrap();
            if let Ok(slots) = &slots {
                fs::write(paths(data.path()).hosts_slots().join(format!("{room}.ron")), slots).unwrap();
            }
            fs::write(&journal, [&header[..], &write_frame(&damage.applied_to(&entries))].concat()).unwrap();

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
        assert!(reported > 30 && continued > 30, "{reported} and {continued}");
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
    fs::write(paths(data.path()).hosts_parked(), "a file").unwrap();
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
    let left = parked_state(&play);
    drop(play);
    drop(start_in_room(data.path(), "one-button"));
    assert!(
        fs::read(&journals(data.path())[0]).unwrap().len() < 200
            && parked_state(&start_in_room(data.path(), "one-button")) == left
    );
}

#[test]
fn only_the_oldest_parked_windows_of_drafts_are_pruned() {
    let data = tempfile::tempdir().unwrap();
    let context = host_process(data.path());
    // Makes a different level for each number. All but the first are drafts.
    let numbered = |number: usize| {
        let row = format!("{number:010b}").replace('0', "#").replace('1', ".");
        let entry = LevelEntry::loose(
            crate::testing::parse_room(&format!("(title: \"\", map: [\"@.+\", \"{row}\"])")).into(),
        );
        if number == 0 { entry } else { LevelEntry { source: crate::store::entry::Source::Draft, ..entry } }
    };
    play_moves(&mut open_room(&context, "one-button"), "r");
    for number in 0..220 {
        let mut play = open_entry(&context, numbered(number));
        play_moves(&mut play, "r");
        play.write_files();
    }
    assert_eq!(journals(data.path()).len(), 202);
    let is_kept = |play: SaloPlay| play.pane().has_moved();
    assert!(is_kept(open_room(&context, "one-button")));
    assert_eq!(
        [0, 1, 219].map(|number| is_kept(open_entry(&context, numbered(number)))),
        [true, false, true]
    );
}
