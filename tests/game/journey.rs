//! The way through the campaign: the map, the ending and the final room.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::harness::keyboard::*;
use crate::harness::routes::{OPEN_THE_MAP, WIN_THE_DOOR};
use crate::harness::{
    Terminal, assert_contains, assert_not_contains, direction_word, play, profile_dir, read_file,
    run_with_input, salo, solution, temp_dir,
};

#[test]
fn the_map_leads_into_a_room_and_back_and_the_list_is_one_key_away() {
    let data = temp_dir();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").press_keys(OPEN_THE_MAP).expect("1-1 The Door: main path, par 1.");

    // Go through the first doorway, win, and go on to the next room.
    game.press_keys(&[&[USE], WIN_THE_DOOR].concat()).expect("Solved in 1 act");
    game.press_keys(&[RIGHT]).press_keys(&[USE]).expect("1-2 Walls 0 acts");

    // Take one step there, and go back to the map.
    game.press_keys(&[RIGHT]).press_keys(&[ESC]);
    game.expect("1-2 Walls: main path, par 2, begun.").expect("main 1/8");
    game.press_keys(&[LEFT.times(2)]).expect("1-1 The Door: main path, par 1, solved at par.");

    game.press_keys(&[MAP]).expect("> 1-2 Walls");
    game.press_keys(&[MAP]).expect("World 1");
    game.press_keys(&[ESC]).expect("Continue The Map");
}

#[test]
fn a_secret_room_is_neither_drawn_nor_listed_nor_counted_until_it_is_found() {
    let data = temp_dir();
    let mut game = Terminal::play(data.path(), "map");
    assert_not_contains(&game.expect("main 0/8").text(), "secret");
    game.press_keys(&[MAP, RIGHT, UP]).expect("> 1-17 ");
    game.press_keys(&[MAP]).expect("World 1");

    // On the map, walk from the doorway of 1-1 to the lever. Then push the crate through the wall, and wait there for
    // a load to take it home.
    game.press_keys(&[DOWN, RIGHT.times(10), DOWN.times(2), USE]).expect("A doorway opens in the rock");
    game.press_keys(&[DOWN, RIGHT.times(2), SAVE, LOAD]).expect("Loaded");
    game.press_keys(&[RIGHT]).expect("A secret room. To go in");
    game.press_keys(&[USE]).expect("0 acts · par");
    game.press_keys(&[SAVE]).expect("Saved");

    game.press_keys(&[MAP]).expect("secret 0/1");
    game.press_keys(&[MAP]).expect("> 1-18 ");
}

#[test]
fn plain_mode_walks_the_map_and_opens_a_secret_doorway() {
    let to_the_lever = format!("down {}down down", "right ".repeat(10));
    let one_move_a_line = format!("{to_the_lever} use down right right save load right").replace(' ', "\n");
    let script = format!("map\n{one_move_a_line}\nuse\nmap next world\nuse\n");

    let output = run_with_input(temp_dir().path(), &["--plain"], &script).stdout;

    assert_contains(&output, "1-2 Walls: main path, par 2. Its doorway is at (4, 0)");
    let (before_the_lever, after) =
        output.split_once("A doorway opens in the rock, 3 right from you.").unwrap();
    assert_not_contains(before_the_lever, "secret");
    assert_contains(after, "Salo: 1-18 ");
    assert_contains(&output, "World 2");
    assert_contains(&output, "Salo: 2-1 ");
}

/// Translates a written solution, such as `rr s @2 o U`, into lines for plain mode.
fn to_plain_mode_script(solution: &str) -> String {
    let direction = |letter: char| direction_word(letter.to_ascii_lowercase()).unwrap();
    let mut lines = Vec::new();
    let mut open_windows = 1;
    let mut current_window = 1;
    for token in solution.split_whitespace() {
        let letter = token.chars().next().unwrap();
        let number: usize = token[1..].parse().unwrap_or(1);
        match letter {
            '@' => {
                while open_windows < number {
                    lines.push("new window".to_owned());
                    open_windows += 1;
                    current_window = open_windows;
                }
                while current_window != number {
                    lines.push("next window".to_owned());
                    current_window = current_window % open_windows + 1;
                }
            }
            's' => lines.push(format!("save {number}")),
            'o' => lines.push(format!("load {number}")),
            'q' => lines.push("color".to_owned()),
            'x' => lines.push("restart".to_owned()),
            'A'..='Z' => lines.push(format!("use {}", direction(letter))),
            _ => lines.extend(token.chars().map(|step| direction(step).to_owned())),
        }
    }
    lines.join("\n")
}

/// Wins every room of the main path in plain mode, with nothing but `next` between them, and goes on past the
/// ending. Returns all that the game prints.
fn win_the_main_path(data: &Path) -> String {
    let levels = salo(&["levels", "--json"]).json();
    let mut script = String::new();
    for level in levels.as_array().unwrap() {
        if level["game"] == "salo" && level["path"] == "main" {
            script += &to_plain_mode_script(&solution(level["id"].as_str().unwrap()));
            script += "\nnext\n";
        }
    }
    script += "next\n";
    run_with_input(data, &["--plain"], &script).stdout
}

#[test]
fn the_main_path_ends_in_the_record_the_credits_and_one_more_door() {
    let data = temp_dir();
    let output = win_the_main_path(data.path());

    let (_, ending) = output.split_once("The whole main path is solved.").unwrap();
    assert_contains(ending, "Side rooms: 0 of");
    assert_contains(ending, "Ahmet Fırat Usta");
    assert_contains(ending, "Pandaqi");
    assert_contains(ending, "Salo: One More Door. No move in this room will open it.");
    assert_contains(&output, "That ends world 1: First steps. You came in thinking");
    assert_contains(&output, "8 rooms solved: 8 at par, and 8 unaided. On the map it still has");
    assert_eq!(output.matches("That ends world").count(), 7, "the last world leads to the ending");
    assert_not_contains(&salo(&["levels"]).stdout, "one-more-door");

    // The ending can be seen again from the map, a page at a time.
    let mut game = Terminal::play(data.path(), "map");
    game.expect("One more door").press_keys(&[NEXT_WORLD, PREVIOUS_WORLD]).expect("The ending. To go in");
    game.press_keys(&[USE]).expect("The end");
    game.press_keys(&[USE]).expect("Your record");
    game.press_keys(&[USE]).expect("Credits");
    game.press_one_by_one(&[USE, USE]).expect("No move in this room will open it.");
}

/// The final room is won by editing its slot file, and editors have many ways to write a file.
#[test]
fn the_final_room_is_won_however_its_file_is_written() {
    const SLOT_FILE: &str = "one-more-door.ron";
    const SED: &str = "sed 's/at: .*/at: (7, 2),/; s/off/on/'";
    let edit_scripts = [
        format!("{SED} slot > new && mv new slot"),
        format!("mv slot slot~ && {SED} slot~ > slot && rm slot~"),
        format!("{SED} slot > new && cat new > slot"),
        "echo \"(at: (7, 2), switches: {'A': on})\" > slot".to_owned(),
    ];
    for script in edit_scripts {
        let data = temp_dir();
        let rooms_dir = profile_dir(data.path()).join("rooms");
        let slot_file = rooms_dir.join(SLOT_FILE);
        let mut game = Terminal::play(data.path(), "one-more-door");
        game.press_keys(&[SAVE]).expect("Saved to");

        // A typo is reported as an error, and its repair is not.
        let saved = read_file(&slot_file);
        fs::write(&slot_file, saved.replace("(2, 2)", "(2 2)")).unwrap();
        let error_color = game.expect("one-more-door.ron:2:").color_of("one-more-door.ron:2:");
        fs::write(&slot_file, saved).unwrap();
        assert_ne!(game.expect("can be read again").color_of("can be read again"), error_color);

        let script = script.replace("slot", SLOT_FILE);
        let status = Command::new("sh").args(["-c", &script]).current_dir(rooms_dir).status().unwrap();
        assert!(status.success());

        game.expect("has been edited").press_keys(&[LOAD, USE]).expect("did not know about you");
        game.press_keys(&[RIGHT]).press_keys(&[MAP]).expect("One more door: solved.");
    }
}

#[test]
fn the_final_room_stays_solved_through_a_start_over() {
    const READY_TO_WIN: &str = "(at: (7, 2), switches: {'A': on})";
    /// A release with format 1 of the progress file recorded this room's win in the slot file.
    const ALREADY_WON: &str = "(records: (attempt: 5, after: won(1), last_saves: {}, saves_made: 0))";
    for (slot_text, words) in [(READY_TO_WIN, "load use restart"), (ALREADY_WON, "")] {
        let data = temp_dir();
        let rooms_dir = profile_dir(data.path()).join("rooms");
        fs::create_dir_all(&rooms_dir).unwrap();
        fs::write(rooms_dir.join("one-more-door.ron"), slot_text).unwrap();

        let output = play(data.path(), "one-more-door", &format!("{words} start over yes map look"));

        assert_contains(&output, "One more door: solved.");
    }
}

#[test]
fn esc_goes_back_to_the_room_that_the_map_or_the_list_was_opened_from() {
    let data = temp_dir();
    let levels = salo(&["levels", "--json"]).json();
    let room = levels.as_array().unwrap().iter().rfind(|level| level["path"] == "side").unwrap();
    let name = format!("{} {}", room["number"].as_str().unwrap(), room["title"].as_str().unwrap());
    let room_header = format!("{name} 0 acts");
    let mut game = Terminal::play(data.path(), room["id"].as_str().unwrap());

    game.press_keys(&[MAP]).expect("World 8");
    game.press_keys(&[ESC]).expect(&room_header);

    game.press_one_by_one(&[MAP, MAP]).expect(&format!("> {name}"));
    game.press_keys(&[ESC]).expect(&room_header);

    game.press_keys(&[ESC]).expect(&format!("Continue {name}"));
}
