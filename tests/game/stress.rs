//! Many real processes on one data directory, saving at once and being killed.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use crate::harness::{
    PlainGame, TWO_BUTTONS_SLOT_FILE, assert_contains, assert_not_contains, path_str, profile_dir, read_file,
    temp_dir,
};

/// The room whose slot all the processes share.
const ROOM: &str = "two-buttons";

/// Opens the shared room and turns blue, so that a save leaves the slot's cell alone and adds to its acts.
fn open_as_blue(data: &Path) -> PlainGame {
    let mut game = PlainGame::play(data, ROOM);
    game.type_line("color");
    game
}

/// Saves once. A save that waits too long for the room's lock says so and does not happen, so it is tried again.
fn save_with_retries(game: &mut PlainGame) {
    while !game.type_line("save").contains("Saved") {}
}

/// Returns the number of acts that the shared slot counts, as a new window sees it on loading.
fn acts_in_slot(data: &Path) -> u64 {
    let reply = PlainGame::play(data, ROOM).type_line("load look");
    let (up_to_the_count, _) = reply.rsplit_once(" acts so far").unwrap();
    let acts: u64 = up_to_the_count.rsplit(' ').next().unwrap().parse().unwrap();
    // The load is an act too.
    acts - 1
}

#[test]
fn concurrent_blue_and_red_saves_lose_no_update() {
    const PROCESSES: u64 = 4;
    const SAVES_PER_PROCESS: u64 = 15;
    let data = temp_dir();
    let data = data.path();

    // Each blue save adds its act to all that the slot already counts, so a lost update would show in the total.
    thread::scope(|scope| {
        for _ in 0..PROCESSES {
            scope.spawn(|| {
                let mut blue = open_as_blue(data);
                for _ in 0..SAVES_PER_PROCESS {
                    save_with_retries(&mut blue);
                }
            });
        }
    });
    assert_eq!(acts_in_slot(data), PROCESSES * SAVES_PER_PROCESS);

    // A blue save that read the cell before a red save wrote it would put the old cell back. The red window would
    // then be told where "you go" on a load, though it has not moved since its save.
    let is_red_done = AtomicBool::new(false);
    let mut descriptions = Vec::new();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let mut blue = open_as_blue(data);
                while !is_red_done.load(Relaxed) {
                    blue.type_line("save");
                }
            });
        }

        let mut red = PlainGame::play(data, ROOM);
        for step in ["left", "right"].repeat(10) {
            red.type_line(step);
            save_with_retries(&mut red);
            descriptions.push(red.type_line("look"));
        }
        is_red_done.store(true, Relaxed);
    });
    for description in descriptions {
        assert_not_contains(&description, "you go");
    }
}

/// Starts one process after another on several threads, and kills each in the middle of its moves. The variable
/// `SALO_TEST_KILLS` sets the number of processes.
#[test]
fn no_acknowledged_save_or_win_is_lost_to_kills() {
    const DEFAULT_KILLS: u64 = 24;
    const CONCURRENT_PROCESSES: usize = 16;
    let kills = std::env::var("SALO_TEST_KILLS").map_or(DEFAULT_KILLS, |kills| kills.parse().unwrap());
    let data = temp_dir();
    let levels_dir = temp_dir();

    let next_number = AtomicU64::new(0);
    let results = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..CONCURRENT_PROCESSES {
            scope.spawn(|| {
                loop {
                    let number = next_number.fetch_add(1, Relaxed);
                    if number >= kills {
                        break;
                    }
                    let acknowledged = play_until_killed(data.path(), levels_dir.path(), number);
                    results.lock().unwrap().push(acknowledged);
                }
            });
        }
    });
    let results = results.into_inner().unwrap();
    let saves: u64 = results.iter().map(|result| result.saves).sum();
    let saved_acts: u64 = results.iter().map(|result| result.saved_acts).sum();
    let won_titles: Vec<&String> = results.iter().filter_map(|result| result.won_title.as_ref()).collect();

    // Without some saves and wins, the checks below would pass trivially.
    assert!(saves >= kills / 2, "only {saves} saves in {kills} processes");
    assert!(!won_titles.is_empty(), "no process won its room");

    let profile = profile_dir(data.path());
    let progress = read_file(profile.join("progress.ron"));
    for title in &won_titles {
        assert_contains(&progress, title);
    }

    // Every save is blue, so the slot has every act that any save has counted. For each window, that is one span
    // from its first act to its last save.
    let slot_file = read_file(profile.join(TWO_BUTTONS_SLOT_FILE));
    let spans = parse_act_spans(&slot_file);
    for span in &spans {
        assert_eq!(span.start, 0, "{slot_file}");
        assert_contains(&slot_file, &format!("acts: {})", span.end));
    }
    let acts_in_file: u64 = spans.iter().map(|span| span.end).sum();
    assert!(acts_in_file >= saved_acts, "{saved_acts} acts were saved, but the slot has {acts_in_file}");

    for dir in [&profile, &profile.join("rooms"), &profile.join("parked")] {
        for file in fs::read_dir(dir).unwrap().flatten() {
            assert_not_contains(&file.file_name().to_string_lossy(), "damaged");
        }
    }
    println!("{kills} kills: {saves} acknowledged saves and {} wins, all kept", won_titles.len());
}

/// The writes that one process reported as done before it was killed.
#[derive(Default)]
struct Acknowledged {
    saves: u64,
    /// The acts that the process made in the shared room, up to and including its last save.
    saved_acts: u64,
    /// The title of the process's own room, if it was won.
    won_title: Option<String>,
}

/// Runs the process with this `number`. It saves in the shared room, wins a room of its own, and comes back.
/// It gets only part of the way through that, and is killed while it makes more moves.
fn play_until_killed(data: &Path, levels_dir: &Path, number: u64) -> Acknowledged {
    // A row that spells the process's number in binary makes its room different from every other.
    let own_room = levels_dir.join(format!("{number}.ron"));
    let title = format!("process {number}.");
    let row = format!("{number:020b}").replace('0', "#").replace('1', ".");
    fs::write(&own_room, format!("(title: \"{title}\", map: [\"@+\", \"#\", \"{row}\"])")).unwrap();

    let go_to_own_room = format!("play {}", path_str(&own_room));
    // Another process may have taken this one's window in the meantime, so it restarts and turns blue again.
    let come_back = format!("play {ROOM}\nrestart color");
    let script = ["save", "load", "save", &go_to_own_room, "use", &come_back, "save"];

    // A hash of the number scatters how far each process gets and when it dies, in the same way in every run.
    let hash = number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    let min_lines = 2;
    let lines_to_type = min_lines + hash as usize % (script.len() - min_lines + 1);
    let max_delay_micros = 20_000;
    let time_until_kill = Duration::from_micros(hash % max_delay_micros);

    let mut game = open_as_blue(data);
    let mut acknowledged = Acknowledged::default();
    let mut acts = 0;
    for line in &script[..lines_to_type] {
        let reply = game.type_line(line);
        assert_not_contains(&reply, "damaged");

        if reply.contains("Saved.") {
            acts += 1;
            acknowledged.saves += 1;
            acknowledged.saved_acts = acts;
        } else if reply.contains("Loaded") {
            acts += 1;
        }
        if reply.contains("Solved in") && !reply.contains("not written") {
            acknowledged.won_title = Some(title.clone());
        }
    }

    game.type_line_without_waiting("save use save save");
    thread::sleep(time_until_kill);
    // Dropping the game kills its process.
    drop(game);
    acknowledged
}

/// Returns the spans of acts that the first slot of a slot file counts. The file lists them as
/// `acts: [(window, start, end), ...]`.
fn parse_act_spans(slot_file: &str) -> Vec<std::ops::Range<u64>> {
    let (_, from_the_list) = slot_file.split_once("acts: [").unwrap();
    let (list, _) = from_the_list.split_once(']').unwrap();

    let mut spans = Vec::new();
    for tuple in list.split_terminator(')') {
        let numbers: Vec<u64> = tuple.split(['(', ',', ' ']).flat_map(str::parse).collect();
        spans.push(numbers[1]..numbers[2]);
    }
    spans
}
