//! Plain mode (`--plain`), in which the player types words and the game answers in sentences.

use std::fs;
use std::path::Path;

use crate::harness::{
    PlainGame, TWO_SIDED_ROOM, assert_contains, assert_not_contains, level_row, path_str, play,
    run_with_input, temp_dir,
};

#[test]
fn both_games_are_won_by_words_with_no_cursor_movement() {
    let data = temp_dir();
    let script = "look\nUP use save\nload\nuse undo redo right right use\nplay first-gust\nleft\n";

    let game = run_with_input(data.path(), &["play", "out-of-step", "--plain"], script);

    game.assert_code(0);
    assert!(game.stdout.is_ascii());
    assert_not_contains(&game.stdout, "\x1b");

    assert_contains(&game.stdout, "Blue lever A, off");
    assert_contains(&game.stdout, "Saved.");
    assert_contains(&game.stdout, "Solved in 5 acts");
    assert_eq!(level_row(data.path(), "out-of-step")["best"], 5);

    assert_contains(&game.stdout, "wound up to +1");
    assert_contains(&game.stdout, "falls into a hole");
    assert_contains(&game.stdout, "Solved in 1 move");
    assert_eq!(level_row(data.path(), "first-gust")["solved"], true);
}

#[test]
fn hints_alone_win_a_two_window_room_across_two_processes() {
    let data = temp_dir();

    let acts_to_win = 9;
    win_by_hints(data.path(), "safe-keeping", "left left color save right", acts_to_win);

    let progress = level_row(data.path(), "safe-keeping");
    assert_eq!(progress["best_windows"], 2);
    assert_eq!(progress["helped"], true);
}

#[test]
fn hints_alone_win_a_room_with_sides_across_two_processes() {
    let acts_to_win = 4;
    let last_reply = win_by_hints(temp_dir().path(), TWO_SIDED_ROOM, "down right", acts_to_win);

    assert_contains(&last_reply, "Solved in 4 acts in 2 windows");
}

/// Opens `level` in two processes, and types `opening` in the first, which must leave `acts_to_win` acts to go.
/// Then asks for hints in each process by turns, and does what they say. Returns the reply to the last move.
fn win_by_hints(data: &Path, level: &str, opening: &str, acts_to_win: usize) -> String {
    let open_window = || {
        let mut game = PlainGame::play(data, level);
        game.type_line("look");
        game
    };
    let mut windows = [open_window(), open_window()];

    let mut reply = windows[0].type_line(opening);
    for acts_left in (1..=acts_to_win).rev() {
        let hints = windows[acts_left % 2].type_line("hint hint hint");
        assert_contains(&hints, &format!(" {acts_left} act"));

        // The third hint names a window, and then the moves to make in it.
        let advice = hints.split("3 of 3: in window ").nth(1).unwrap().lines().next().unwrap();
        let (window_number, moves) = advice.split_at(1);
        let window = if window_number == "2" { &mut windows[1] } else { &mut windows[0] };
        reply = window.type_line(&commands_in_hint(moves));
    }
    reply
}

/// Picks plain mode's commands out of the sentence of a hint.
fn commands_in_hint(sentence: &str) -> String {
    let mut commands = Vec::new();
    for word in sentence.split([' ', ',', '.']) {
        match word {
            "left" | "right" | "up" | "down" | "use" | "save" | "load" | "restart" => commands.push(word),
            "turn" => commands.push("color"),
            _ => {}
        }
    }
    commands.join(" ")
}

#[test]
fn without_a_usable_data_directory_play_goes_on_in_memory() {
    let parent = temp_dir();
    let not_a_directory = parent.path().join("a-file");
    fs::write(&not_a_directory, "").unwrap();

    let words = "up use save load use right right use";
    let game = run_with_input(&not_a_directory, &["play", "out-of-step", "--plain"], words);

    game.assert_code(0);
    assert_contains(&game.stdout, "in memory only");
    assert_contains(&game.stdout, path_str(&not_a_directory));
    assert_contains(&game.stdout, "Solved in 5 acts");
    assert_not_contains(&game.stdout, "Saved");
}

#[test]
fn a_slot_is_not_shared_with_another_profile_or_with_an_edited_level() {
    let data = temp_dir();
    let file = data.path().join("room.ron");
    let load_then_save = |map: &str, profile: &str| {
        fs::write(&file, format!("(title: \"\", map: [\"{map}\"])")).unwrap();
        run_with_input(data.path(), &["play", path_str(&file), "--plain", "--profile", profile], "load save")
            .stdout
    };

    // The second visit finds the save that the first has left.
    assert_not_contains(&load_then_save("@.+", "a"), "Loaded");
    assert_contains(&load_then_save("@.+", "a"), "Loaded");

    // Another profile does not find it, and nor does another map.
    assert_not_contains(&load_then_save("@.+", "b"), "Loaded");
    assert_not_contains(&load_then_save("@..+", "a"), "Loaded");
}

#[test]
fn each_game_is_taught_in_its_own_words() {
    let data = temp_dir();
    let salo_help = PlainGame::play(data.path(), "airlock").type_line("help rules legend");
    let windup_help = PlainGame::play(data.path(), "seance").type_line("help rules legend");

    for about_salo in ["save 2", "Red things are saved", "Lever: a switch"] {
        assert_contains(&salo_help, about_salo);
        assert_not_contains(&windup_help, about_salo);
    }
    for about_windup in ["Blows:", "Get rid of every bunny", "Ghost: plus"] {
        assert_contains(&windup_help, about_windup);
        assert_not_contains(&salo_help, about_windup);
    }

    // A legend has only what is in its level.
    assert_not_contains(&salo_help, "Crate:");
    assert_not_contains(&windup_help, "Bomb:");
}

#[test]
fn windup_names_what_stopped_the_wind_and_which_piece_acted_with_stable_numbers() {
    let data = temp_dir();
    let reply = PlainGame::play(data.path(), "shove").type_line("up right down left right up");
    assert_contains(&reply, "At (3, 0): wizard mover 1,");
    assert_contains(&reply, "You blow upward until the edge stops you.");
    assert_contains(&reply, "You blow left into wizard mover 2.");
    assert_contains(&reply, "Wizard mover 2 makes the bunny attractor go right.");
    assert_contains(&reply, "Wizard mover 1 carries you up.");

    let level = r##"Windup(
        title: "",
        map: ["@_.g", "....", "#S..", ".Nb."],
        pieces: {
            'g': (team: Bunny, kind: Ghost, facing: Up, charge: -1),
            'S': (team: Wizard, kind: Repeller, facing: Right, charge: 1, support: true),
            'N': (team: Wizard, kind: Bomb, facing: Up),
            'b': (team: Bunny, kind: Mover, facing: Up),
        },
    )"##;
    let file = data.path().join("stops.ron");
    fs::write(&file, level).unwrap();
    let reply =
        PlainGame::play(data.path(), path_str(&file)).type_line("right right left left down up right down");
    assert_contains(&reply, "right until a rest stops you.");
    assert_contains(&reply, "right until the bunny ghost, which is solid, stops you.");
    assert_contains(&reply, "downward until the void stops you.");
    assert_contains(&reply, "The wizard repeller makes the wizard bomb push the bunny mover right.");
}

#[test]
fn a_question_is_canceled_when_the_room_or_the_attempt_changes() {
    let data = temp_dir();
    play(data.path(), "two-buttons", "save");

    // A yes in one room does not answer a question that was asked in another.
    let output = play(data.path(), "the-door", "start over\nplay two-buttons\nyes\n");
    assert_not_contains(&output, "Started over");

    let mut game = PlainGame::play(data.path(), "two-buttons");
    assert_contains(&game.type_line("look"), "was saved by");
    game.type_line_without_waiting("start over");
    game.skip_past("Type yes");

    // Another process begins a new attempt while the question is open. A late yes must not wipe its save.
    play(data.path(), "two-buttons", "start over yes save");
    assert_contains(&game.type_line("yes\nlook"), "was saved by");
}

/// On macOS and Windows, a file watcher reports a write only when the file is closed. This test imitates them.
#[cfg(target_os = "linux")]
#[test]
fn a_move_reaches_a_watcher_that_reports_only_closed_files() {
    use std::time::Duration;

    use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

    let data = temp_dir();
    let mut game = PlainGame::play(data.path(), "the-door");
    game.type_line("look");

    let (sender, receiver) = std::sync::mpsc::channel();
    let only_closes = Config::default().with_event_kinds(EventKindMask::ACCESS_CLOSE);
    let mut watcher = RecommendedWatcher::new(sender, only_closes).unwrap();
    let windows_dir = crate::harness::profile_dir(data.path()).join("windows");
    watcher.watch(&windows_dir, RecursiveMode::NonRecursive).unwrap();

    game.type_line("right");

    let events = std::iter::from_fn(|| receiver.recv_timeout(Duration::from_secs(10)).ok());
    let mut closed_files = events.flatten().flat_map(|event| event.paths);
    assert!(closed_files.any(|path| path_str(&path).ends_with(".status")));
}

#[test]
fn a_count_of_one_is_in_the_singular() {
    let output = play(temp_dir().path(), "out-of-step", "save look");

    assert_contains(&output, "Window 1, 1 act so far");
}

#[test]
fn a_hint_can_be_typed_as_it_was_printed() {
    const MAX_HINTS: usize = 40;
    for level in ["first-gust", "twice", "out-of-step", "spare-slot", "forget-me"] {
        let data = temp_dir();
        let mut game = PlainGame::play(data.path(), level);
        let mut reply = String::new();
        for _ in 0..MAX_HINTS {
            let hints = game.type_line("hint hint hint");
            let Some((_, hint)) = hints.rsplit_once("Hint 3 of 3: ") else { break };
            reply = game.type_line(hint);
            assert!(!reply.contains("I do not know"), "{level}: {hint}: {reply}");
        }
        assert!(reply.contains("Solved in"), "{level}: {reply}");
    }

    // Windup's hints say "upward" and "downward".
    assert_eq!(
        play(temp_dir().path(), "twice", "upward downward"),
        play(temp_dir().path(), "twice", "up down")
    );
}

#[test]
fn a_solution_with_two_windows_can_be_typed_as_it_was_printed() {
    let data = temp_dir();
    let mut game = PlainGame::play(data.path(), "two-buttons");

    let reply = game.type_line("watch");
    let solution = reply.lines().last().unwrap();
    assert_contains(solution, "(window 2)");

    assert_contains(&game.type_line(solution), "Solved in");
}
