//! Play against real files. Each `Store` stands for one process.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::log::Voice;
use super::{Context, Play, Shelf, Table, salo};
use crate::games::grid::Dir;
use crate::games::salo::moves::Position;
use crate::games::salo::moves::{self, Replay, Turn};
use crate::games::salo::rules::Move;
use crate::games::salo::solve::solve_from;
use crate::games::search::{Budget, Meter};
use crate::games::{Game, Score};
use crate::settings::action::Action;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::files::Lock;
use crate::store::{Paths, Store};
use crate::testing::{any_damage, any_move, any_room, check, fitted};

fn context(store: Store) -> Context {
    Context { store, voice: Voice::Words, wake: Arc::new(|| {}) }
}

fn paths(data: &Path) -> Paths {
    Paths::find(Some(data), "default").unwrap()
}

fn open(data: &Path, id: &str) -> Play {
    Shelf::default().enter(built_in::find(id).unwrap(), &context(Store::for_play(Ok(paths(data)))))
}

fn in_memory(entry: Entry) -> Play {
    Shelf::default().enter(entry, &context(Store::scratch()))
}

fn table(play: &Play) -> &salo::Table {
    let Table::Salo(table) = &play.table else { panic!("not a Salo room") };
    table
}

fn run(play: &mut Play, moves: &str) {
    moves::parse(moves, 3).unwrap().into_iter().for_each(|turn| play.take_turn(turn));
}

fn said(play: &mut Play) -> String {
    let notices = play.stage.context.store.take_notices();
    play.stage.log.drain().chain(notices).collect::<Vec<_>>().join("\n")
}

fn score(play: &Play) -> Option<(u8, u32)> {
    play.stage.victory.as_ref().map(|victory| (victory.score.windows, victory.score.acts))
}

fn room_file(data: &Path, play: &Play) -> std::path::PathBuf {
    paths(data).slots().join(format!("{}.ron", play.stage.fingerprint))
}

#[derive(Clone, Copy, Debug)]
enum Key {
    Move(Move),
    Undo,
    Redo,
    StartOver,
}

fn any_key() -> impl Strategy<Value = Key> {
    prop_oneof![33 => any_move().prop_map(Key::Move), 18 => Just(Key::Undo), 8 => Just(Key::Redo), 1 => Just(Key::StartOver)]
}

#[test]
fn play_with_undo_redo_and_start_over_ends_as_the_replay_of_the_moves_that_remain() {
    let mut refused_undos = 0;
    check(300, (any_room((7, 5)), vec((0..3_usize, any_key()), 0..300)), |(level, keys)| {
        let mut play = in_memory(Entry::loose(level.clone().into()));
        let (mut remaining, mut undone): (Vec<(usize, Move)>, [Vec<Move>; 3]) = Default::default();
        for (pane, key) in keys {
            play.take_turn(Turn::Window(pane));
            let depth = |play: &Play| table(play).pane().depth();
            let before = depth(&play);
            match key {
                Key::StartOver => {
                    play.act(Action::StartOver);
                    (remaining, undone) = Default::default();
                }
                Key::Undo => {
                    play.act(Action::Undo);
                    if depth(&play) < before {
                        undone[pane].push(
                            remaining.remove(remaining.iter().rposition(|(by, _)| *by == pane).unwrap()).1,
                        );
                    }
                    refused_undos += usize::from(before > 0 && depth(&play) == before);
                }
                Key::Redo => {
                    play.act(Action::Redo);
                    remaining.extend(undone[pane].pop_if(|_| depth(&play) > before).map(|mv| (pane, mv)));
                }
                Key::Move(mv) => {
                    let mv = fitted(mv, &level);
                    play.take_turn(Turn::Move(mv));
                    if depth(&play) > before {
                        remaining.push((pane, mv));
                        undone[pane].clear();
                    }
                }
            }
            let turns: Vec<Turn> =
                remaining.iter().flat_map(|(pane, mv)| [Turn::Window(*pane), Turn::Move(*mv)]).collect();
            let (replay, table) = (Replay::of(&level, &turns), table(&play));
            assert!(table.panes.iter().zip(replay.windows).all(|(pane, window)| pane.now.window == window));
            assert_eq!((table.record.snapshots(), play.stage.victory.is_some()), (replay.slots, replay.won));
            if replay.won {
                break;
            }
        }
    });
    assert!(refused_undos > 100);
}

/// Part of the solution, and then every kind of key at random. Each may come after a key for panes.
fn scramble(play: &mut Play, part: Index, keys: Vec<(Option<Action>, Key)>) {
    let level = Arc::clone(&table(play).level);
    let turns = moves::parse(level.claims.solution.as_ref().unwrap(), level.slots).unwrap();
    turns[..part.index(turns.len())].iter().for_each(|turn| play.take_turn(*turn));
    for (for_panes, key) in keys {
        match for_panes {
            Some(Action::NewPane) if table(play).panes.len() > 1 => {}
            Some(action) => play.act(action),
            None => {}
        }
        match key {
            Key::Move(mv) => play.take_turn(Turn::Move(fitted(mv, &level))),
            Key::Undo => play.act(Action::Undo),
            Key::Redo => play.act(Action::Redo),
            Key::StartOver => play.act(Action::StartOver),
        }
    }
}

#[test]
fn hints_from_anywhere_take_the_fewest_acts_and_no_win_beats_par() {
    let rooms: Vec<&Entry> = built_in::campaign(Game::Salo).entries().collect();
    let for_panes = select(vec![Action::NextPane, Action::NextPane, Action::ClosePane, Action::NewPane]);
    let keys = vec((proptest::option::weighted(0.15, for_panes), any_key()), 0..25);
    check(300, (select(rooms), any::<Index>(), keys), |(entry, part, keys)| {
        let mut play = in_memory(entry.clone());
        scramble(&mut play, part, keys);
        let (level, effort) = (Arc::clone(&table(&play).level), table(&play).effort);
        let moved = table(&play).panes.iter().filter(|pane| pane.depth() > 0).map(|pane| pane.now.window);
        let position = Position { windows: moved.collect(), slots: table(&play).record.snapshots() };
        let least = position.windows.len().max(level.claims.windows.unwrap().into());
        let fewest = solve_from(&level, &position, least, &mut Meter::new(&Budget::default()))
            .solved()
            .unwrap()
            .score()
            .acts;
        let was_won = play.stage.victory.is_some();
        while play.stage.victory.is_none() {
            let hint = table(&play).question().answer(&Budget::default(), &Voice::Words);
            let left = fewest - (table(&play).effort - effort);
            assert!(hint.grades[0].contains(&format!(": {left} act")), "{}: {:?}", entry.name(), hint.grades);
            let Some(super::hint::Route::Salo(route)) = hint.route else { panic!("no route") };
            let pane =
                |play: &Play| table(play).panes.iter().position(|pane| pane.seat.number == route.window);
            while pane(&play).is_none() {
                play.act(Action::NewPane);
            }
            play.take_turn(Turn::Window(pane(&play).unwrap()));
            route.moves.iter().for_each(|(mv, _)| play.take_turn(Turn::Move(*mv)));
        }
        assert!(was_won || table(&play).effort - effort == fewest);
        assert!(Some(play.stage.victory.unwrap().score) >= entry.level.par(), "{}", entry.name());
    });
}

#[test]
fn a_windup_hint_names_the_piece_that_starts_a_chain_and_not_the_one_that_it_sets_off() {
    let Table::Windup(table) = in_memory(built_in::find("gotcha").unwrap()).table else { panic!() };
    let grades = table.question().answer(&Budget::default(), &Voice::Words).grades;
    assert!(grades[1].contains("the bunny mover") && grades[2].contains("downward"), "{grades:?}");
}

#[test]
fn an_old_slot_brings_its_acts_with_it() {
    let data = tempfile::tempdir().unwrap();
    run(&mut open(data.path(), "one-button"), "rrr s llllll L q s");
    let mut later = open(data.path(), "one-button");
    assert!(said(&mut later).contains("type start over"));
    run(&mut later, "o R");
    assert_eq!(score(&later), Some((1, 5)));
}

#[test]
fn a_move_from_an_ended_attempt_is_dropped() {
    let data = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (open(data.path(), "two-buttons"), open(data.path(), "two-buttons"));
    run(&mut first, "lll s rrrrrr R q s o L");
    second.act(Action::StartOver);
    run(&mut first, "s");
    assert!(said(&mut first).contains("Not saved: that attempt had already ended"));
    run(&mut first, "o u U");
    assert_eq!((score(&first), table(&first).record.snapshots()), (None, Default::default()));
}

#[test]
fn undo_stops_at_a_save_that_another_window_wrote_over_even_if_it_undid_that() {
    let data = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (open(data.path(), "two-buttons"), open(data.path(), "two-buttons"));
    run(&mut first, "l s");
    run(&mut second, "s");
    second.act(Action::Undo);
    drop(second);
    first.act(Action::Undo);
    assert!(said(&mut first).contains("Undo stops at this save"));
}

#[test]
fn a_window_whose_player_is_in_a_menu_keeps_its_number() {
    let data = tempfile::tempdir().unwrap();
    let (mut shelf, mut first) = (Shelf::default(), open(data.path(), "two-buttons"));
    first.act(Action::Go(Dir::Left));
    shelf.put(first);
    assert_eq!(table(&open(data.path(), "two-buttons")).pane().seat.number, 2);
    drop(shelf);
    assert_eq!(table(&open(data.path(), "two-buttons")).pane().seat.number, 1);
}

#[test]
fn a_stuck_lock_stops_a_save_but_not_a_win() {
    let data = tempfile::tempdir().unwrap();
    let mut play = open(data.path(), "one-button");
    run(&mut play, "rrr s llllll L q s o");
    said(&mut play);
    let lock = Lock::beside(&room_file(data.path(), &play)).unwrap();
    run(&mut play, "s");
    assert!(said(&mut play).starts_with("Not saved: another salo holds the lock"));
    run(&mut play, "R");
    assert!(score(&play) == Some((1, 5)) && play.is_owing());
    drop(lock);
    play.repair();
    assert_eq!(table(&open(data.path(), "one-button")).record.snapshots(), [None; 3]);
}

#[test]
fn a_failed_write_is_never_called_saved_and_a_win_is_written_later() {
    let data = tempfile::tempdir().unwrap();
    let mut play = open(data.path(), "the-door");
    let obstacles =
        [room_file(data.path(), &play), paths(data.path()).progress()].map(|file| file.with_extension("tmp"));
    obstacles.iter().for_each(|folder| fs::create_dir(folder).unwrap());
    run(&mut play, "s");
    assert!(said(&mut play).starts_with("Not saved") && table(&play).record.snapshots() == [None; 3]);
    let solution = play.stage.entry.level.claims().solution.clone().unwrap();
    run(&mut play, &solution);
    assert!(said(&mut play).contains("not written yet"));
    obstacles.iter().for_each(|folder| fs::remove_dir(folder).unwrap());
    super::upkeep::finish(&play.stage.context.store.clone(), [&mut play].into_iter()).unwrap();
    assert_eq!(
        open(data.path(), "the-door").stage.best.map(|best| best.score),
        Some(Score { windows: 1, acts: 1 })
    );
}

#[test]
fn a_file_from_a_later_format_is_left_alone() {
    let data = tempfile::tempdir().unwrap();
    let mut play = open(data.path(), "the-door");
    let files = [room_file(data.path(), &play), paths(data.path()).progress(), paths(data.path()).settings()];
    files.iter().for_each(|file| fs::write(file, "(format: 9, new: [1])").unwrap());
    let solution = play.stage.entry.level.claims().solution.clone().unwrap();
    run(&mut play, &format!("s {solution}"));
    let store = play.stage.context.store.clone();
    assert!(store.settings().is_ok() && store.change_settings(|settings| settings.mouse = false).is_err());
    let log = said(&mut play);
    for file in files {
        assert!(log.contains(&format!("{}:1:10: format 9", file.display())), "{log}");
        assert_eq!(fs::read_to_string(file).unwrap(), "(format: 9, new: [1])");
    }
}

#[test]
fn fuzzed_saves_are_read_or_else_named_and_kept() {
    let data = tempfile::tempdir().unwrap();
    let mut play = open(data.path(), "forget-me");
    let solution = play.stage.entry.level.claims().solution.clone().unwrap();
    run(&mut play, &solution);
    play.resume();
    run(&mut play, "r s");
    let files = [room_file(data.path(), &play), paths(data.path()).progress()];
    let originals = files.each_ref().map(|file| fs::read(file).unwrap());
    let mut kept = 0;
    check(120, (0..2_usize, any_damage()), |(which, damage)| {
        let (file, damaged) = (&files[which], damage.done_to(&originals[which]));
        fs::write(file, &damaged).unwrap();
        let log = said(&mut open(data.path(), "forget-me"));
        let aside = file.with_extension("ron.damaged-1");
        let is_aside = aside.exists();
        assert_eq!(fs::read(if is_aside { &aside } else { file }).unwrap(), damaged);
        assert_eq!(log.contains("kept aside"), is_aside, "{log}");
        kept += usize::from(fs::remove_file(aside).is_ok());
        fs::write(file, &originals[which]).unwrap();
    });
    assert!(kept > 40);
}

#[test]
fn a_streak_counts_days_in_a_row_and_waits_for_today() {
    let (store, level) = (Store::scratch(), built_in::find("the-door").unwrap().level);
    let day = |day| jiff::civil::date(2027, 1, day);
    for won in [1, 3, 4] {
        store.record_win(&level, Score { windows: 1, acts: 1 }, false, Some(day(won))).unwrap();
    }
    assert_eq!([4, 5, 6].map(|today| store.progress().streak(Game::Salo, day(today))), [2, 2, 0]);
    assert_eq!(store.progress().streak(Game::Windup, day(4)), 0);
}
