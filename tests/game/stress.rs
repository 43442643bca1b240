//! Many real processes on one data directory.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::lines::Reader;
use crate::{folder, text};

const INSTANCES: u64 = 16;

/// The acts behind the room's slot, as a new window sees them on loading it.
fn acts_in_slot(data: &Path, level: &str) -> u64 {
    let said = Reader::open(data, level).tell("load look");
    said.rsplit_once(" acts so far").unwrap().0.rsplit(' ').next().unwrap().parse::<u64>().unwrap() - 1
}

#[test]
fn concurrent_blue_and_red_saves_lose_no_update() {
    let data = folder();
    let data = data.path();
    // A save that waits too long for the lock says so, and does not happen.
    let save = |reader: &mut Reader| while !reader.tell("save").contains("Saved") {};
    // Each blue save adds its act to all that the slot already counts, so a lost update would show in the total.
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut reader = Reader::open(data, "two-buttons");
                reader.tell("color");
                (0..15).for_each(|_| save(&mut reader));
            });
        }
    });
    assert_eq!(acts_in_slot(data, "two-buttons"), 60);

    // A blue save that read the cell before a red save wrote it would put the old cell back.
    let is_over = std::sync::atomic::AtomicBool::new(false);
    let moved: Vec<String> = std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let mut reader = Reader::open(data, "two-buttons");
                reader.tell("color");
                while !is_over.load(Relaxed) {
                    reader.tell("save");
                }
            });
        }
        let mut red = Reader::open(data, "two-buttons");
        let mut round = |step| {
            red.tell(step);
            save(&mut red);
            red.tell("look")
        };
        let looks = ["left", "right"]
            .repeat(10)
            .into_iter()
            .map(&mut round)
            .filter(|look| look.contains("you go"))
            .collect();
        is_over.store(true, Relaxed);
        looks
    });
    assert_eq!(moved, [""; 0]);
}

/// `SALO_TEST_KILLS` sets the number of kills.
#[test]
fn no_acknowledged_save_or_win_is_lost_to_kills() {
    let kills: u64 = std::env::var("SALO_TEST_KILLS").map_or(24, |kills| kills.parse().unwrap());
    let (data, rooms) = (folder(), folder());
    let (data, rooms) = (data.path(), rooms.path());
    let (lives, saves, wins) = (AtomicU64::new(0), AtomicU64::new(0), Mutex::new(Vec::new()));
    let acknowledged_acts = AtomicU64::new(0);
    let live = |life: u64| {
        // Each life has a room of its own to win, told apart by a row that spells its number.
        let room = rooms.join(format!("{life}.ron"));
        let row = format!("{life:020b}").replace('0', "#").replace('1', ".");
        fs::write(&room, format!("(title: \"life {life}.\", map: [\"@+\", \"#\", \"{row}\"])")).unwrap();
        let mut reader = Reader::open(data, "two-buttons");
        reader.tell("color");
        // Another life may have taken this one's number by the time that it comes back.
        let (away, back) = (format!("play {}", text(&room)), "play two-buttons\nrestart color");
        let script = ["save", "load", "save", &away, "use", back, "save"];
        // A seeded scatter of how far each life gets, and of when in its last move it dies.
        let luck = life.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let (mut acts, mut acknowledged) = (0, 0);
        for words in &script[..2 + (luck % 6) as usize] {
            let said = reader.tell(words);
            assert!(!said.contains("damaged"), "{said}");
            acts += u64::from(said.contains("Saved.") || said.contains("Loaded"));
            if said.contains("Saved.") {
                acknowledged = acts;
                saves.fetch_add(1, Relaxed);
            }
            if said.contains("Solved in") && !said.contains("not written") {
                wins.lock().unwrap().push(life);
            }
        }
        acknowledged_acts.fetch_add(acknowledged, Relaxed);
        std::io::Write::write_all(reader.child.stdin.as_mut().unwrap(), b"save use save save\n").unwrap();
        std::thread::sleep(Duration::from_micros(luck % 20_000));
    };
    std::thread::scope(|scope| {
        for _ in 0..INSTANCES {
            scope.spawn(|| {
                std::iter::repeat_with(|| lives.fetch_add(1, Relaxed))
                    .take_while(|life| *life < kills)
                    .for_each(&live)
            });
        }
    });

    let profile = data.join("profiles/default");
    let (saves, wins) = (saves.into_inner(), wins.into_inner().unwrap());
    let progress = fs::read_to_string(profile.join("progress.ron")).unwrap();
    assert!(!wins.is_empty() && wins.iter().all(|life| progress.contains(&format!("life {life}."))));
    // Every save here is blue, so the slot has every act that any save has counted: one span from 0 for each number.
    let room = fs::read_to_string(profile.join("rooms/d204b36176683d87.ron")).unwrap();
    let spans = room.split("acts: [").nth(1).unwrap().split(']').next().unwrap().split_terminator(')');
    let spans: Vec<Vec<u64>> =
        spans.map(|span| span.split(['(', ',', ' ']).flat_map(str::parse).collect()).collect();
    assert!(spans.iter().all(|span| span[1] == 0 && room.contains(&format!("acts: {})", span[2]))), "{room}");
    assert!(
        saves >= kills / 2 && spans.iter().map(|span| span[2]).sum::<u64>() >= acknowledged_acts.into_inner()
    );
    let files = [profile.clone(), profile.join("rooms"), profile.join("parked")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    assert!(files.flatten().all(|file| !file.file_name().to_string_lossy().contains("damaged")));
    println!("{kills} kills: {saves} acknowledged saves and {} wins, all kept", wins.len());
}
