//! `--plain`: playing by lines.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};

use crate::{command, folder, listed, salo_with_input, text};

/// A running `salo --plain`.
pub struct Reader {
    pub child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Reader {
    pub fn open(data: &Path, level: &str) -> Self {
        Self::start(data, &["play", level, "--plain"])
    }

    pub fn start(data: &Path, args: &[&str]) -> Self {
        let mut child = command(data, args).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    pub fn quit(mut self) {
        self.tell("quit");
        self.child.wait().unwrap();
    }

    /// Types a line, and gives all that is said until it has been carried out. A killed game says less.
    pub fn tell(&mut self, words: &str) -> String {
        let _ = writeln!(self.child.stdin.as_ref().unwrap(), "{words}\nover");
        let said = self.lines.by_ref().map_while(Result::ok).take_while(|line| !line.contains("`over`"));
        said.collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn both_games_are_won_by_words_with_no_cursor_movement() {
    let data = folder();
    let script = "look\nUP use save\nload\nuse undo redo right right use\nplay first-gust\nleft\n";
    let ran = salo_with_input(data.path(), &["play", "out-of-step", "--plain"], script);
    for told in [
        "Blue lever A, off",
        "Saved.",
        "Solved in 5 acts",
        "wound up to +1",
        "falls into a hole",
        "Solved in 1 move",
    ] {
        assert!(ran.out.contains(told), "{told}: {}", ran.out);
    }
    assert!(ran.code == 0 && ran.out.is_ascii() && !ran.out.contains('\x1b'));
    assert_eq!(
        (&listed(data.path(), "out-of-step")["best"], &listed(data.path(), "first-gust")["solved"]),
        (&5.into(), &true.into())
    );
}

#[test]
fn hints_alone_win_a_two_window_room_across_two_processes() {
    let data = folder();
    follow_hints(data.path(), "safe-keeping", "left left color save right", 9);
    let row = listed(data.path(), "safe-keeping");
    assert_eq!((&row["best_windows"], &row["helped"]), (&2.into(), &true.into()));
}

#[test]
fn hints_alone_win_a_room_with_sides_across_two_processes() {
    let said = follow_hints(folder().path(), "tests/cases/more/rules/sides.ron", "down right", 4);
    assert!(said.contains("Solved in 4 acts in 2 windows"), "{said}");
}

/// The first window makes its `opening`, which leaves `acts` to go. It gives what was said of the last move.
fn follow_hints(data: &Path, level: &str, opening: &str, acts: usize) -> String {
    let mut windows = [0, 1].map(|_| {
        let mut reader = Reader::open(data, level);
        reader.tell("look");
        reader
    });
    let mut said = windows[0].tell(opening);
    for left in (1..=acts).rev() {
        let hints = windows[left % 2].tell("hint hint hint");
        assert!(hints.contains(&format!(" {left} act")), "{hints}");
        let advice = hints.split("3 of 3: in window ").nth(1).unwrap().lines().next().unwrap();
        let words = advice[1..].split([' ', ',', '.']).filter_map(|word| match word {
            "left" | "right" | "up" | "down" | "use" | "save" | "load" | "restart" => Some(word),
            "turn" => Some("color"),
            _ => None,
        });
        said = windows[usize::from(advice.starts_with('2'))].tell(&words.collect::<Vec<_>>().join(" "));
    }
    said
}

#[test]
fn without_a_usable_data_directory_play_goes_on_in_memory() {
    let data = folder();
    let blocked = data.path().join("a-file");
    fs::write(&blocked, "").unwrap();
    let ran = salo_with_input(
        &blocked,
        &["play", "out-of-step", "--plain"],
        "up use save load use right right use",
    );
    assert!(ran.out.contains("in memory only") && ran.out.contains(text(&blocked)), "{}", ran.out);
    assert!(
        ran.code == 0 && ran.out.contains("Solved in 5 acts") && !ran.out.contains("Saved"),
        "{}",
        ran.out
    );
}

#[test]
fn profiles_share_nothing_and_an_edited_level_meets_no_old_slot() {
    let data = folder();
    let file = data.path().join("room.ron");
    let load = |map: &str, profile: &str| {
        fs::write(&file, format!("(title: \"\", map: [\"{map}\"])")).unwrap();
        salo_with_input(data.path(), &["play", text(&file), "--plain", "--profile", profile], "load save")
            .out
            .contains("Loaded")
    };
    assert_eq!(
        [load("@.+", "a"), load("@.+", "a"), load("@.+", "b"), load("@..+", "a")],
        [false, true, false, false]
    );
}

#[test]
fn each_game_is_taught_in_its_own_words() {
    let data = folder();
    let taught = |level, word: &str| Reader::open(data.path(), level).tell(word);
    let (salo, windup) = (taught("airlock", "help rules legend"), taught("seance", "help rules legend"));
    for (told, in_salo) in [
        ("save 2", true),
        ("Red things are saved", true),
        ("Lever: a switch", true),
        ("Blows:", false),
        ("Get rid of every bunny", false),
        ("Ghost: plus", false),
    ] {
        assert_eq!((salo.contains(told), windup.contains(told)), (in_salo, !in_salo), "{told}");
    }
    // A legend has only what is in its level.
    assert!(!salo.contains("Crate:") && !windup.contains("Bomb:"));
}

#[test]
fn windup_says_what_stopped_the_wind_and_who_acted_for_whom_under_names_that_last() {
    let data = folder();
    let told = Reader::open(data.path(), "shove").tell("up right down left right up");
    for sentence in [
        "At (3, 0): wizard mover 1,",
        "You blow upward until the edge stops you.",
        "You blow left into wizard mover 2.",
        "Wizard mover 2 makes the bunny attractor go right.",
        "Wizard mover 1 carries you up.",
    ] {
        assert!(told.contains(sentence), "{sentence}: {told}");
    }

    let level = data.path().join("stops.ron");
    let pieces = "'g': (team: Bunny, kind: Ghost, facing: Up, charge: -1), \
        'S': (team: Wizard, kind: Repeller, facing: Right, charge: 1, support: true), \
        'N': (team: Wizard, kind: Bomb, facing: Up), 'b': (team: Bunny, kind: Mover, facing: Up)";
    fs::write(
        &level,
        format!("Windup(title: \"\", map: [\"@_.g\", \"....\", \"#S..\", \".Nb.\"], pieces: {{{pieces}}})"),
    )
    .unwrap();
    let told = Reader::open(data.path(), text(&level)).tell("right right left left down up right down");
    for sentence in [
        "right until a rest stops you.",
        "right until the bunny ghost, which is solid, stops you.",
        "downward until the void stops you.",
        "The wizard repeller makes the wizard bomb push the bunny mover right.",
    ] {
        assert!(told.contains(sentence), "{sentence}: {told}");
    }
}

#[test]
fn a_question_ends_with_its_room_and_with_its_attempt() {
    let data = folder();
    crate::play(data.path(), "two-buttons", "save");
    let said = crate::play(data.path(), "the-door", "start over\nplay two-buttons\nyes\n");
    assert!(!said.contains("Started over"), "{said}");

    let mut asked = Reader::open(data.path(), "two-buttons");
    assert!(asked.tell("look").contains("was saved by"));
    writeln!(asked.child.stdin.as_ref().unwrap(), "start over").unwrap();
    asked.lines.find(|line| line.as_ref().unwrap().contains("Type yes"));
    crate::play(data.path(), "two-buttons", "start over yes save");
    assert!(asked.tell("yes\nlook").contains("was saved by"));
}

/// A model of macOS and Windows, whose watchers hear of a write only when the file is closed.
#[cfg(target_os = "linux")]
#[test]
fn a_move_reaches_a_watcher_that_hears_only_of_closed_files() {
    use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

    let data = folder();
    let mut game = Reader::open(data.path(), "the-door");
    game.tell("look");
    let (sender, events) = std::sync::mpsc::channel();
    let only_closes = Config::default().with_event_kinds(EventKindMask::ACCESS_CLOSE);
    let mut watcher = RecommendedWatcher::new(sender, only_closes).unwrap();
    watcher.watch(&data.path().join("profiles/default/windows"), RecursiveMode::NonRecursive).unwrap();
    game.tell("right");
    let heard = std::iter::from_fn(|| events.recv_timeout(std::time::Duration::from_secs(10)).ok());
    assert!(heard.flatten().flat_map(|event| event.paths).any(|path| text(&path).ends_with(".status")));
}

#[test]
fn one_of_a_thing_is_told_in_the_singular() {
    let said = crate::play(folder().path(), "out-of-step", "save look");
    assert!(said.contains("Window 1, 1 act so far"), "{said}");
}

#[test]
fn a_hint_can_be_typed_as_it_was_printed() {
    for level in ["first-gust", "twice", "out-of-step", "spare-slot", "forget-me"] {
        let data = folder();
        let mut game = Reader::open(data.path(), level);
        let mut said = String::new();
        for _ in 0..40 {
            let hints = game.tell("hint hint hint");
            let Some((_, hint)) = hints.rsplit_once("Hint 3 of 3: ") else { break };
            said = game.tell(hint);
            assert!(!said.contains("I do not know"), "{level}: {hint}: {said}");
        }
        assert!(said.contains("Solved in"), "{level}: {said}");
    }
    let said = |words| crate::play(folder().path(), "twice", words);
    assert_eq!(said("upward downward"), said("up down"));
}

#[test]
fn a_solution_with_two_windows_can_be_typed_as_it_was_printed() {
    let data = folder();
    let mut game = Reader::open(data.path(), "two-buttons");
    let solution = game.tell("watch").lines().last().unwrap().to_owned();
    assert!(solution.contains("(window 2)") && game.tell(&solution).contains("Solved in"), "{solution}");
}
