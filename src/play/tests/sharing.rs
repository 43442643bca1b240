//! Slots, numbers and wins between processes, and when files fail.
//!
//! Each test begins with the map of its room, in which `@` is the start and `+` is the door.

use std::fs;

use super::*;
use crate::games::Score;
use crate::store::files::DISK;
use crate::testing::{any_damage, check_property};

#[test]
fn the_count_of_acts_is_one_total_for_every_window() {
    // ####+####   "two-buttons"
    // #.......#   A and B are red buttons.
    // A...@...B
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut first = start_in_room(data.path(), "two-buttons");
    let mut second = start_in_room(data.path(), "two-buttons");
    // Four uses of a button in one pane, and a save in another.
    play_moves(&mut first, "lll LLLL @2 s");
    assert_eq!(first.acts(), 5);
    play_moves(&mut second, "o");
    for _ in 0..2 {
        catch_up(&mut first);
        catch_up(&mut second);
    }
    assert_eq!(first.acts(), 6);
    assert_eq!(second.acts(), 6);
    drop(first);
    catch_up(&mut second);
    assert_eq!(second.acts(), 6);
}

/// Returns three ways to lose the data directory during play: it is deleted, moved away, or replaced by a copy.
#[cfg(unix)]
fn directory_losses() -> [fn(&Path); 3] {
    fn copy(from: &Path, to: &Path) {
        for entry in
            walkdir::WalkDir::new(from).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let target = to.join(entry.path().strip_prefix(from).unwrap());
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(entry.path(), target).unwrap();
        }
    }
    [
        |data| fs::remove_dir_all(data).unwrap(),
        |data| fs::rename(data, data.with_extension("old")).unwrap(),
        |data| {
            fs::rename(data, data.with_extension("old")).unwrap();
            copy(&data.with_extension("old"), data);
        },
    ]
}

#[cfg(unix)]
#[test]
fn a_window_that_loses_its_directory_keeps_its_number_and_its_place() {
    // #########   "one-button"
    // #.......#   A is a red button.
    // A...@...+
    // #.......#
    // #########
    for lose_directory in directory_losses() {
        let parent = tempfile::tempdir().unwrap();
        let data = parent.path().join("data");
        let mut play = start_in_room(&data, "one-button");
        // Play the first half of the solution now, and the second half after coming back.
        play_moves(&mut play, "rrr s llllll L");
        play.write_files();
        lose_directory(&data);
        play.restore_files();
        assert_eq!(window_numbers(&play), [1]);
        assert_eq!(window_numbers(&start_in_room(&data, "one-button")), [2]);
        drop(play);
        let mut play = start_in_room(&data, "one-button");
        play_moves(&mut play, "q s o R");
        assert_eq!(score(&play), Some((1, 5)));
    }
}

#[cfg(unix)]
#[test]
fn a_window_whose_number_was_taken_meanwhile_takes_a_free_one_before_it_can_save() {
    // ####+####   "two-buttons"
    // #.......#   A and B are red buttons.
    // A...@...B
    // #.......#
    // #########
    for (lose_directory, has_left) in directory_losses()
        .into_iter()
        .flat_map(|lose_directory| [(lose_directory, false), (lose_directory, true)])
    {
        let parent = tempfile::tempdir().unwrap();
        let data = parent.path().join("data");
        let mut first = start_in_room(&data, "two-buttons");
        play_moves(&mut first, "l");
        first.write_files();
        lose_directory(&data);
        let mut second = start_in_room(&data, "two-buttons");
        play_moves(&mut second, "r s");
        assert_eq!(window_numbers(&second), [1]);
        // If the directory was replaced by a copy, the second process has continued the first one's window. The
        // first gets that window back if the second has left and parked it.
        let is_same_window = second.pane().window.id == first.pane().window.id;
        let _still_open = (!has_left).then_some(second);
        play_moves(&mut first, "o s");
        assert_eq!(window_numbers(&first), [if is_same_window && has_left { 1 } else { 2 }]);
        assert_eq!(first.attempt().slots[0].as_ref().unwrap().number, first.pane().number());
    }
}

#[test]
fn an_old_slot_brings_its_acts_with_it() {
    // #########   "one-button"
    // #.......#   A is a red button.
    // A...@...+
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    // Quit when only the load and the door are left.
    play_moves(&mut start_in_room(data.path(), "one-button"), "rrr s llllll L q s");
    let mut later = start_in_room(data.path(), "one-button");
    assert!(take_log(&mut later).contains("type start over"));
    play_moves(&mut later, "o R");
    assert_eq!(score(&later), Some((1, 5)));
}

#[test]
fn a_move_from_an_ended_attempt_is_dropped() {
    // ####+####   "two-buttons"
    // #.......#   A and B are red buttons.
    // A...@...B
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut first = start_in_room(data.path(), "two-buttons");
    let mut second = start_in_room(data.path(), "two-buttons");
    // The first window gets both buttons pressed. It tries to finish before it has seen the start over.
    play_moves(&mut first, "lll s rrrrrr R q s o L");
    press(&mut second, &[Action::StartOver]);
    play_moves(&mut first, "s");
    assert!(take_log(&mut first).contains("Not saved: that attempt had already ended"));
    play_moves(&mut first, "o u U");
    assert_eq!(score(&first), None);
    assert_eq!(first.attempt().snapshots(), [None; 4]);
}

#[test]
fn undo_stops_at_a_save_that_another_window_wrote_over_even_if_it_undid_that() {
    // ####+####   "two-buttons"
    // #.......#   A and B are red buttons.
    // A...@...B
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut first = start_in_room(data.path(), "two-buttons");
    let mut second = start_in_room(data.path(), "two-buttons");
    play_moves(&mut first, "l s");
    play_moves(&mut second, "s");
    press(&mut second, &[Action::Undo]);
    drop(second);
    press(&mut first, &[Action::Undo]);
    assert!(take_log(&mut first).contains("Undo stops at this save"));
}

#[test]
fn a_stuck_lock_stops_a_save_but_not_a_win() {
    // #########   "one-button"
    // #.......#   A is a red button.
    // A...@...+
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "one-button");
    // Play all of the solution but the door.
    play_moves(&mut play, "rrr s llllll L q s o");
    take_log(&mut play);
    let lock = DISK.lock_beside(&room_file(data.path(), &play)).unwrap();
    play_moves(&mut play, "s");
    assert!(take_log(&mut play).starts_with("Not saved: another salo holds the lock"));
    play_moves(&mut play, "R");
    assert_eq!(score(&play), Some((1, 5)));
    assert!(play.visit().store().rooms.has_unwritten());
    drop(lock);
    play.visit().store().rooms.retry();
    assert_eq!(start_in_room(data.path(), "one-button").attempt().snapshots(), [None; 4]);
}

#[test]
fn a_failed_write_is_never_called_saved_and_a_win_is_written_later() {
    // #########   "the-door"
    // #...#...#
    // #.@.#...+
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "the-door");
    // A folder in the place of each temporary file makes every write fail.
    let obstacles =
        [room_file(data.path(), &play), paths(data.path()).progress()].map(|file| file.with_extension("tmp"));
    for folder in &obstacles {
        fs::create_dir(folder).unwrap();
    }
    play_moves(&mut play, "s");
    assert!(take_log(&mut play).starts_with("Not saved"));
    assert_eq!(play.attempt().snapshots(), [None; 4]);
    let solution = solution(&play);
    play_moves(&mut play, &solution);
    assert!(take_log(&mut play).contains("not written yet"));
    for folder in &obstacles {
        fs::remove_dir(folder).unwrap();
    }
    crate::store::recovery::finish(play.visit().store()).unwrap();
    assert_eq!(
        start_in_room(data.path(), "the-door").visit().best.as_ref().map(|best| best.score),
        Some(Score { windows: 1, acts: 1 })
    );
}

#[test]
fn a_file_from_a_later_format_is_left_alone() {
    // #########   "the-door"
    // #...#...#
    // #.@.#...+
    // #.......#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "the-door");
    let files = [room_file(data.path(), &play), paths(data.path()).progress(), paths(data.path()).settings()];
    for file in &files {
        fs::write(file, "(format: 9, new: [1])").unwrap();
    }
    let solution = solution(&play);
    play_moves(&mut play, &format!("s {solution}"));
    let store = play.visit().store().clone();
    assert!(store.settings.read().is_ok());
    assert!(store.settings.update(|settings| settings.mouse = false).is_err());
    let log = take_log(&mut play);
    for file in files {
        assert!(log.contains(&format!("{}:1:10: format 9", file.display())), "{log}");
        assert_eq!(fs::read_to_string(file).unwrap(), "(format: 9, new: [1])");
    }
}

#[test]
fn fuzzed_saves_are_read_or_else_reported_and_set_aside() {
    // ##+######   "forget-me"
    // #...#...#   A is a red lever, which works the blue wall a.
    // #.@.a...A
    // #...#...#
    // #########
    let data = tempfile::tempdir().unwrap();
    let mut play = start_in_room(data.path(), "forget-me");
    let solution = solution(&play);
    play_moves(&mut play, &solution);
    play.play_again();
    play_moves(&mut play, "r s");
    let files = [room_file(data.path(), &play), paths(data.path()).progress()];
    let originals = files.each_ref().map(|file| fs::read(file).unwrap());
    let mut set_aside_count = 0;
    let cases = 120;
    check_property(cases, (0..2_usize, any_damage()), |(which, damage)| {
        let file = &files[which];
        let damaged = damage.applied_to(&originals[which]);
        fs::write(file, &damaged).unwrap();
        let log = take_log(&mut start_in_room(data.path(), "forget-me"));
        let aside = file.with_extension("ron.damaged-1");
        let is_aside = aside.exists();
        assert_eq!(fs::read(if is_aside { &aside } else { file }).unwrap(), damaged);
        assert_eq!(log.contains("kept aside"), is_aside, "{log}");
        set_aside_count += usize::from(fs::remove_file(aside).is_ok());
        fs::write(file, &originals[which]).unwrap();
    });
    assert!(set_aside_count > cases as usize / 3, "only {set_aside_count} files were set aside");
}

#[test]
fn a_real_win_replaces_an_impossible_stored_best() {
    // ####+####   "two-buttons"
    // #.......#   A and B are red buttons.
    // A...@...B
    // #.......#
    // #########
    let two_buttons = built_in::find("two-buttons").unwrap();
    let mut unclaimed = two_buttons.level.clone();
    unclaimed.set_claims(None);
    // Each case is a level, its stored best, and the best after a win of (2, 10). Scores are (windows, acts).
    let cases = [
        (two_buttons.clone(), (1, 9), (2, 10)),
        (two_buttons.clone(), (2, 7), (2, 10)),
        (LevelEntry::loose(unclaimed), (1, 9), (2, 10)),
        (two_buttons.clone(), (2, 9), (2, 9)),
    ];
    for (entry, (windows, acts), expected) in cases {
        let data = tempfile::tempdir().unwrap();
        let context = host_process(data.path());
        let bystander = host_process(data.path()).store;
        let fingerprint = "d204b36176683d87"; // The fingerprint of "two-buttons".
        let win = format!("(windows: {windows}, acts: {acts}, helped: false, title: \"\")");
        fs::write(
            paths(data.path()).progress(),
            format!("(format: 1, wins: {{\"{fingerprint}\": {win}}}, dailies: [])"),
        )
        .unwrap();
        // Another process has read the false best, and must not write it back.
        bystander.progress.read_and_repair();
        play_moves(
            &mut open_entry(&context, entry),
            &format!("s {}", two_buttons.level.claims().solution.as_ref().unwrap()),
        );
        bystander.progress.write().unwrap();
        let best = start_in_room(data.path(), "two-buttons").visit().best.clone().unwrap().score;
        assert_eq!((best.windows, best.acts), expected);
    }
}

#[test]
fn a_real_best_outlasts_a_false_claim() {
    // #########   "one-button"
    // #.......#   A is a red button.
    // A...@...+
    // #.......#
    // #########
    let mut entry = built_in::find("one-button").unwrap();
    let Level::Salo(level) = &mut entry.level else { panic!() };
    level.claims.windows = Some(2);
    let mut play = open_entry(&in_memory(), entry);
    // The level claims to need two windows. Win it with one, and then with two.
    for moves in [ONE_BUTTON_SOLUTION, "@2 rrr s @1 lll L q s o R"] {
        play.play_again();
        play_moves(&mut play, moves);
    }
    assert_eq!(score(&play), Some((2, 5)));
    assert_eq!(play.visit().best.as_ref().unwrap().score.windows, 1);
}
