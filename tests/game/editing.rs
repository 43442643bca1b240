//! The editor, by keys and by mouse.

use std::fs;

use nix::sys::signal::Signal;

use crate::terminal::{ESC, Terminal};
use crate::{folder, salo, text};

/// The code that the game has asked the terminal to copy.
fn copied(game: &mut Terminal) -> String {
    game.wait_until("a copy", |game| game.raw.contains(&7));
    let raw = String::from_utf8_lossy(&game.raw);
    let encoded = raw.rsplit("\x1b]52;c;").next().unwrap().split('\x07').next().unwrap();
    String::from_utf8(data_encoding::BASE64.decode(encoded.as_bytes()).unwrap()).unwrap()
}

#[test]
fn a_room_is_drawn_saved_and_won_from_its_code_in_another_data_directory() {
    let (data, elsewhere) = (folder(), folder());
    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor.expect("par 1").send("ss]e").expect("par 2").expect("Makes no difference: lever A");
    editor.send("\tssd").expect("kind: button").expect("par 5").send("\tc").expect("Saved with its par");
    let file = data.path().join("levels/my-room.ron");
    assert!(fs::read_to_string(&file).unwrap().contains("par: 5") && salo(&["check", text(&file)]).code == 0);
    let code = copied(editor.send("g").expect("salo1-"));

    let mut game = Terminal::open(elsewhere.path(), &[]);
    game.expect("Salo rooms").send("s\rm").expect("solved").send(&format!(
        "\x1b[200~`{}\r{}`\x1b[201~",
        &code[..20],
        &code[20..]
    ));
    game.expect("My Room").send("dddddcaaaaaeqcve").expect("Solved in 5 acts");
}

#[test]
fn a_board_is_drawn_with_the_mouse_played_as_a_draft_and_won_from_its_code() {
    let (data, elsewhere) = (folder(), folder());
    let mut editor = Terminal::open(data.path(), &["edit", "--game", "windup"]);
    editor.expect("Solvable: par 3").expect("brush: void");
    let click = |editor: &mut Terminal, word: &str, right: usize| {
        let rows: Vec<String> = editor.screen().rows(0, 80).collect();
        let y = rows.iter().position(|row| row.contains(word)).unwrap();
        let x = rows[y][..rows[y].find(word).unwrap()].chars().count() + right;
        editor.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1));
    };
    click(&mut editor, "rest", 0);
    editor.expect("brush: rest");
    let [x, y] = [12, 13];
    editor.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")).expect("Makes no difference: rest at");
    editor.send("p").expect("Draft").send("awd").expect("Solved in 3 moves").expect("Record this route");
    let code = copied(
        editor
            .send("c")
            .expect("now the level's solution")
            .send("c")
            .expect("and your solution")
            .send("g")
            .expect("salo1-"),
    );
    Terminal::play(elsewhere.path(), &code).send("awd").expect("Solved in 3 moves");
}

#[test]
fn a_draft_survives_a_kill_and_a_file_changed_outside_is_not_replaced_unasked() {
    let data = folder();
    let file = data.path().join("mine.ron");
    let room = "// Why.\nSalo(title: \"Mine\", map: [\"....\", \"@..+\"])";
    fs::write(&file, room).unwrap();
    let mut editor = Terminal::open(data.path(), &["edit", text(&file)]);
    // The draft is backed up after each frame, so a later frame shows that it has been.
    editor.expect("par 1").send("]e").expect("par 2").send("d").expect("(2, 1)").signal(Signal::SIGKILL);
    editor.exit_code();

    let mut editor = Terminal::open(data.path(), &["edit", text(&file)]);
    editor.expect("An unsaved draft is back").expect("par 2");
    fs::write(&file, "theirs").unwrap();
    editor.send("c").expect("Replace it?").send("n").expect("Not saved");
    assert_eq!(fs::read_to_string(&file).unwrap(), "theirs");
    editor.send("cy").expect("Saved with");
    assert!(
        fs::read_to_string(&file).unwrap().starts_with("// Why.\nSalo(")
            && salo(&["check", text(&file)]).code == 0
    );
}

#[test]
fn a_level_whose_solution_the_editor_has_shown_is_won_with_help() {
    for (id, win) in [("out-of-step", "wecvedde"), ("first-gust", "a")] {
        let data = folder();
        let mut editor = Terminal::open(data.path(), &["edit", id]);
        editor.expect("Solvable").send("o").expect("WATCHING").send(ESC).expect("EDITOR");
        editor.send("p").send(win).expect("with help");
        assert_eq!(crate::listed(data.path(), id)["helped"], true);
    }
}

#[test]
fn a_save_changes_only_what_has_changed_and_keeps_every_comment() {
    let data = folder();
    let file = data.path().join("mine.ron");
    let typed = "\n// Why.\nSalo(\n  title:'Mine', /* for now */\n  // The plan.\n  map: [\n    \"....\", // top\n    \
                 \"@..+\", // the way\n  ],\n  fog: false,\n  windows: 1, par: 1, // easy\n  solution: \"rr R\",\n)\n";
    fs::write(&file, typed.replace('\n', "\r\n")).unwrap();
    let mut editor = Terminal::open(data.path(), &["edit", text(&file)]);
    editor.expect("par 1").send("we").expect("unsaved").expect("par 1").send("c").expect("Saved with");
    assert_eq!(fs::read_to_string(&file).unwrap(), typed.replace("....", ".#..").replace('\n', "\r\n"));

    // Another row leaves the comments on the old rows with no place in the map.
    editor.send("+w").send(ESC).expect("unsaved").send("c");
    editor.wait_until("the save", |editor| !editor.text().contains("unsaved"));
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("// The plan.\r\n  // top\r\n  // the way\r\n  map: ["), "{saved}");
    assert_eq!(salo(&["check", text(&file)]).code, 0);
}

#[test]
fn claims_stay_until_a_change_affects_play_even_if_the_solver_has_no_answer() {
    let data = folder();
    let file = data.path().join("open.ron");
    // It takes the solver far longer than this test does.
    let mut rows = vec!["..............".to_owned(); 14];
    for (row, text) in [
        (0, "@............."),
        (4, "...oQ..o.S...."),
        (5, ".....R........"),
        (7, "...o.o........"),
        (9, ".........P...+"),
    ] {
        rows[row] = text.to_owned();
    }
    let plates = ['P', 'Q', 'R', 'S'].map(|key| format!("'{key}': (kind: Plate, color: Blue)")).join(", ");
    let claims = "needs: [\"push\"], windows: 1, par: 12";
    let typed = format!(
        "Salo(title: \"Open\", map: {rows:?}, switches: {{{plates}}}, crates: {{'o': Blue}}, {claims})\n"
    );
    fs::write(&file, &typed).unwrap();
    let mut editor = Terminal::open(data.path(), &["edit", text(&file)]);
    editor.expect("Solving").send("cc").expect("Saved with");
    assert_eq!(fs::read_to_string(&file).unwrap(), typed);
    editor.send("ecc").expect("no par or solution");
    assert!(!fs::read_to_string(&file).unwrap().contains("par:"));
    editor.send("zcc").expect("the par that it had");
    let restored = fs::read_to_string(&file).unwrap();
    assert!(claims.split(", ").all(|claim| restored.contains(claim)), "{restored}");
}
