//! Rooms with sides, in real terminals.

use crate::lines::Reader;
use crate::terminal::{ESC, Terminal};
use crate::{folder, salo, text};

const TWO: &str = "tests/cases/more/rules/sides.ron";
const THREE: &str = "tests/cases/more/rules/three-sides.ron";

#[test]
fn two_processes_see_different_rooms_and_win() {
    let data = folder();
    let mut first = Terminal::play(data.path(), TWO);
    first.expect("Side 1 of 2 · 2 not open").expect("Nobody has side 2 open");
    let mut second = Terminal::open(data.path(), &[]);
    second.expect("Join Sides").send("\r").expect("This is side 2 of 2");
    first.wait_until("both sides open", |first| !first.text().contains("2 not open"));
    second.send("wddc").expect("acts 1");
    first.send("v").expect("Not loaded: on this side, rock stands in the saved cell");
    second.send("zdec").expect("lever A on");
    first.send("vde").expect("Solved in 4 acts in 2 windows");
}

#[test]
fn two_panes_win_and_there_is_no_third() {
    let data = folder();
    let mut game = Terminal::play(data.path(), TWO);
    game.send("nn").expect("Every side is taken: this room has 2").expect("Side 2 of 2");
    game.send("wdddec\tvde").expect("Solved in 4 acts in 2 windows");
}

#[test]
fn three_processes_win_and_a_fourth_waits_for_a_side() {
    let data = folder();
    let [mut first, mut second, third] = [1, 2, 3].map(|side| {
        let mut game = Terminal::play(data.path(), THREE);
        game.expect(&format!("Side {side} of 3"));
        game
    });
    let mut fourth = Terminal::play(data.path(), THREE);
    fourth.expect("Every side is taken");
    third.quit();
    fourth.expect("Side 3 of 3");
    second.send("aaeqc").expect("Saved.");
    first.expect("Window 2 saved").send("v").expect("acts 3");
    second.send("wqc").expect("acts 4");
    first.send("eqc").expect("acts 6");
    second.send("ve").expect("Solved in 8 acts in 3 windows");
    fourth.expect("Window 2 opened the door");
}

#[test]
fn a_hint_says_which_side_to_open() {
    let data = folder();
    let mut game = Terminal::play(data.path(), TWO);
    game.send("t").expect("It needs side 2, which nobody has open").send("tt").expect("open side 2");
}

#[test]
fn hints_alone_win_in_a_terminal() {
    let data = folder();
    let mut game = Terminal::play(data.path(), TWO);
    game.send("n").expect("Side 2 of 2");
    let mut focus = '2';
    for left in (1..=4).rev() {
        // The log wraps beside the panels, so the help screen is the place to read it.
        game.send("t")
            .expect(&format!("1 of 3: {left} act"))
            .send("tt?")
            .expect("scroll")
            .send(&"s".repeat(99));
        let latest = |game: &Terminal| {
            let text = game.text();
            let advice =
                text.rsplit_once(&format!("1 of 3: {left} act"))?.1.split_once("3 of 3: in window ")?.1;
            Some(advice.split_once('.')?.0.to_owned())
        };
        let advice = latest(game.wait_until("the third hint", |game| latest(game).is_some())).unwrap();
        game.send(ESC).wait_until("the room", |game| !game.text().contains("scroll"));
        if !advice.starts_with(focus) {
            focus = advice.chars().next().unwrap();
            game.send("\t");
        }
        let key = |word| match word {
            "←" => "a",
            "→" => "d",
            "↑" => "w",
            "↓" => "s",
            "use" => "e",
            "save" => "c",
            "load" => "v",
            "turn" => "q",
            _ => "",
        };
        game.send(&advice.split([' ', ',']).map(key).collect::<String>());
    }
    game.expect("Solved in 4 acts in 2 windows, with help");
}

#[test]
fn plain_mode_names_the_side_and_what_stands_on_the_others() {
    let data = folder();
    let mut reader = Reader::open(data.path(), TWO);
    let said = reader.tell("look");
    for words in [
        "Window 1, side 1 of 2",
        "Red lever A, off, stays as it is left: on side 2",
        "Nobody has side 2 open",
    ] {
        assert!(said.contains(words), "{said}");
    }
    assert!(
        reader
            .tell("new window up right right right use save next window load right use")
            .contains("Solved in 4")
    );
    let refused = salo(&["replay", TWO, "@3"]);
    assert!(refused.code == 2 && refused.err.contains("this room has 2 sides"), "{}", refused.err);
}

#[test]
fn the_editor_shows_every_side_and_tries_the_draft_in_panes() {
    let data = folder();
    let mut editor = Terminal::open(data.path(), &["edit"]);
    editor
        .expect("par 1")
        .send("n")
        .expect("Side 1")
        .expect("Side 2")
        .send("ss]e")
        .expect("2 windows, par 4");
    editor.send("v]]]]]]]wde").expect("brush: crate").send("\td").expect("color: blue").send("\t");
    editor.send("p").expect("Side 1 of 2").expect("Side 2 of 2").send(ESC).expect("EDITOR");
    editor.expect("2 windows, par 4").send("c").expect("Saved with its par");
    let file = data.path().join("levels/my-room.ron");
    let written = std::fs::read_to_string(&file).unwrap();
    assert!(
        ["format: 2", "other_sides", "'o': Blue"].iter().all(|field| written.contains(field)),
        "{written}"
    );
    assert_eq!(salo(&["check", text(&file)]).code, 0);
    editor.send("b").expect("A room needs its start and its door").send("vb").expect("1 window, par 1");
}
