//! Open rooms with a few crates, as an author first draws them.
//!
//! If `SALO_BASELINE` is the path of another build of `salo`, that build solves them too.

use std::time::Duration;

use crate::commands::{case_path, run_build_timed, run_timed};
use crate::measure::{median, peak_child_mib, report, time};
use crate::terminal::Terminal;
use crate::terminal::keyboard::*;

const TENFOLD: &str = "a tenth of 0795ff9, 200 MiB";

/// Each room, with the target for proving its par.
const ROOMS: [(&str, &str); 4] =
    [("mint-2", ""), ("mint-3", TENFOLD), ("three-crates", TENFOLD), ("mint-4", "30 s")];

/// A room whose proof takes seconds, so that its first answer is an unproved win.
const SLOW_ROOM: &str = "slower";

const REPEATS: usize = 5;

pub fn measure() {
    let times = ROOMS.map(|(room, target)| measure_solving(room, target));

    for (room, _) in ROOMS {
        measure_editor(room, "par ");
    }
    measure_editor(SLOW_ROOM, "Can be won in");
    measure_hint(SLOW_ROOM);

    // The baseline comes last, or its memory would count toward the peaks above.
    let Some(baseline) = std::env::var_os("SALO_BASELINE") else { return };
    for ((room, _), own_time) in ROOMS.into_iter().zip(times) {
        let run = run_build_timed(&baseline, &["solve", &room_file(room)]);
        let status = run.json["status"].as_str().unwrap();
        let ratio = run.time.div_duration_f64(own_time);
        let measured = format!("{status} in {:.1?}, {ratio:.0} times as long", run.time);
        report(&format!("the baseline on {room}"), measured, "");
    }
}

fn measure_solving(room: &str, target: &str) -> Duration {
    let runs: Vec<_> = (0..REPEATS).map(|_| run_timed(&["solve", &room_file(room)])).collect();
    let par = runs[0].json["par"].as_u64().unwrap();
    let time = median(runs.iter().map(|run| run.time).collect());

    let measured = format!("par {par} in {time:.1?}, {} MiB", peak_child_mib());
    report(&format!("solving {room}"), measured, target);
    time
}

/// Measures from starting the editor until it shows `answer`.
fn measure_editor(room: &str, answer: &str) {
    let open_editor = |_| {
        let data = tempfile::tempdir().unwrap();
        let mut editor = Terminal::open(data.path(), &["edit", &room_file(room)]);
        time(|| _ = editor.expect(answer))
    };
    let time = median((0..REPEATS).map(open_editor).collect());
    report(&format!("the editor's first answer on {room}"), format!("{time:.0?}"), "1 s");
}

/// Measures from the hint key until the first hint.
fn measure_hint(room: &str) {
    let ask = |_| {
        let data = tempfile::tempdir().unwrap();
        let mut game = Terminal::play(data.path(), &room_file(room));
        time(|| _ = game.press_keys(&[HINT]).expect("Hint 1 of"))
    };
    let time = median((0..REPEATS).map(ask).collect());
    report(&format!("a hint on {room}"), format!("{time:.0?}"), "");
}

fn room_file(room: &str) -> String {
    case_path(&format!("open-rooms/{room}.ron")).to_str().unwrap().to_owned()
}
