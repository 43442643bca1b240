//! The map, the ending and the last room, in the real binary.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::terminal::{ESC, Terminal};
use crate::{folder, salo, salo_with_input};

/// The first world's secret, from the doorway of 1-1: mark the doorstep, and send it a pressed button.
const TO_THE_FIRST_SECRET: &str = "sddddddddddddssdddscwaaaaaaaseqcv";

#[test]
fn the_map_leads_into_a_room_and_back_and_the_list_is_one_key_away() {
    let data = folder();
    let mut game = Terminal::open(data.path(), &[]);
    game.expect("Salo rooms").send("s\r").expect("1-1 The Door: main path, par 1.");
    game.send("edsddddwe").expect("Solved in 1 act").send("d").send("e").expect("1-2 Walls acts 0");
    game.send("d").send(ESC).expect("1-2 Walls: main path, par 2, begun.").expect("main 1/8");
    game.send("aa").expect("1-1 The Door: main path, par 1, solved at par.");
    game.send("m").expect("> 1-2 Walls").send("m").expect("World 1").send(ESC).expect("Continue The Map");
}

#[test]
fn a_secret_room_is_hidden_in_the_list_until_its_doorway_has_been_opened() {
    let data = folder();
    let mut game = Terminal::play(data.path(), "map");
    game.send("mdw").expect("in plain view").send("\r").expect("Notice").send("m").expect("World 1");
    game.send(&TO_THE_FIRST_SECRET[..19]).expect("A secret room. It is shut: button A is off.");
    game.send(&TO_THE_FIRST_SECRET[19..]).expect("Loaded").send("e").expect("acts 0 · par");
    game.send("c").expect("Saved").send("mm").expect("begun");
    assert!(!game.text().contains("in plain view"), "{}", game.text());
}

#[test]
fn plain_mode_walks_the_map_and_opens_a_secret_doorway() {
    let word =
        |key| ["up", "left", "down", "right", "use", "color", "save", "load"]["wasdeqcv".find(key).unwrap()];
    let secret: Vec<&str> = TO_THE_FIRST_SECRET.chars().map(word).collect();
    let script = format!("map\n{}\nuse\nmap next world\nuse\n", secret.join("\n"));
    let said = salo_with_input(folder().path(), &["--plain"], &script).out;
    for expected in
        ["1-2 Walls: main path, par 2. Its doorway is at (4, 0)", "Salo: 1-17 ", "World 2", "Salo: 2-1 "]
    {
        assert!(said.contains(expected), "{expected}: {said}");
    }
}

/// Written moves as plain mode's words.
fn spoken(solution: &str) -> String {
    let mut words = Vec::new();
    let (mut window, mut windows) = (1, 1);
    for item in solution.split_whitespace() {
        let dir =
            |letter: char| ["left", "up", "right", "down"]["lurd".find(letter.to_ascii_lowercase()).unwrap()];
        match (item.chars().next().unwrap(), &item[1..]) {
            ('@', number) => {
                let wanted: usize = number.parse().unwrap();
                while windows < wanted {
                    words.push("new window".to_owned());
                    windows += 1;
                    window = windows;
                }
                words.extend(vec!["next window".to_owned(); (wanted + windows - window) % windows]);
                window = wanted;
            }
            (verb @ ('s' | 'o'), slot) => words.push(format!(
                "{} {}",
                if verb == 's' { "save" } else { "load" },
                slot.parse().unwrap_or(1)
            )),
            ('q', _) => words.push("color".to_owned()),
            ('x', _) => words.push("restart".to_owned()),
            (letter @ 'A'..='Z', _) => words.push(format!("use {}", dir(letter))),
            _ => words.extend(item.chars().map(|letter| dir(letter).to_owned())),
        }
    }
    words.join("\n")
}

/// Plays the main path in plain mode, with nothing but `next` between its rooms.
fn solve_the_main_path(data: &Path) -> String {
    let levels = salo(&["levels", "--json"]).json();
    let main = levels.as_array().unwrap().iter().filter(|row| row["game"] == "salo" && row["path"] == "main");
    let script = |row: &serde_json::Value| {
        let solved = salo(&["solve", row["id"].as_str().unwrap(), "--json"]).json();
        format!("{}\nnext\n", spoken(solved["solution"].as_str().unwrap()))
    };
    salo_with_input(data, &["--plain"], &(main.map(script).collect::<String>() + "next\n")).out
}

#[test]
fn the_main_path_ends_in_the_record_the_credits_and_one_more_door() {
    let data = folder();
    let said = solve_the_main_path(data.path());
    let end = said.split_once("The whole main path is solved.").unwrap().1;
    for expected in
        ["Side rooms: 0 of", "Ahmet Fırat Usta", "Pandaqi", "Salo: One More Door. A slot is a file."]
    {
        assert!(end.contains(expected), "{expected}: {end}");
    }
    assert!(said.contains("That ends world 1, First steps. On the map it still has"));
    assert!(!salo(&["levels"]).out.contains("one-more-door"));

    let mut game = Terminal::play(data.path(), "map");
    game.expect("One more door").send(".,").expect("The ending. To go in").send("e").expect("The end");
    game.send("e").expect("Your record").send("e").expect("Credits").press("ee").expect("A slot is a file.");
}

#[test]
fn the_last_room_is_won_however_its_file_is_written() {
    const EDIT: &str = "sed 's/at: .*/at: (7, 2),/; s/off/on/'";
    for script in [
        format!("{EDIT} slot > new && mv new slot"),
        format!("mv slot slot~ && {EDIT} slot~ > slot && rm slot~"),
        format!("{EDIT} slot > new && cat new > slot"),
        "echo \"(at: (7, 2), switches: {'A': on})\" > slot".to_owned(),
    ] {
        let data = folder();
        let (rooms, name) = (data.path().join("profiles/default/rooms"), "one-more-door.ron");
        let mut game = Terminal::play(data.path(), "one-more-door");
        game.send("c").expect("Saved to");
        let whole = fs::read_to_string(rooms.join(name)).unwrap();
        fs::write(rooms.join(name), whole.replace("(2, 2)", "(2 2)")).unwrap();
        let as_an_error = game.expect("one-more-door.ron:4:").color_of("▌");
        fs::write(rooms.join(name), whole).unwrap();
        assert_ne!(game.expect("can be read again").color_of("▌"), as_an_error);
        let shell =
            Command::new("sh").args(["-c", &script.replace("slot", name)]).current_dir(rooms).status();
        assert!(shell.unwrap().success());
        game.expect("has been edited").send("ve").expect("did not know about you");
        game.send("d").send("m").expect("One more door: solved.");
    }
}

#[test]
fn the_last_room_stays_solved_through_a_start_over() {
    // The second is how a release with format 1 of the progress left its win.
    let won_before = "(records: (attempt: 5, after: won(1), last_saves: {}, saves_made: 0))";
    for (slot, words) in [("(at: (7, 2), switches: {'A': on})", "load use restart"), (won_before, "")] {
        let data = folder();
        let rooms = data.path().join("profiles/default/rooms");
        fs::create_dir_all(&rooms).unwrap();
        fs::write(rooms.join("one-more-door.ron"), slot).unwrap();
        let said = crate::play(data.path(), "one-more-door", &format!("{words} start over yes map look"));
        assert!(said.contains("One more door: solved."), "{said}");
    }
}

#[test]
fn esc_goes_back_to_the_room_that_the_map_or_the_list_was_opened_from() {
    let data = folder();
    let rooms = salo(&["levels", "--json"]).json();
    let side = rooms.as_array().unwrap().iter().rfind(|room| room["path"] == "side").unwrap();
    let name = format!("{} {}", side["number"].as_str().unwrap(), side["title"].as_str().unwrap());
    let mut game = Terminal::play(data.path(), side["id"].as_str().unwrap());
    game.send("m").expect("World 8").send(ESC).expect(&format!("{name} acts 0"));
    game.press("mm").expect(&format!("> {name}")).send(ESC).expect(&format!("{name} acts 0"));
    game.send(ESC).expect(&format!("Continue {name}"));
}
