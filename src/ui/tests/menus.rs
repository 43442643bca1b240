//! Menus, lists and prompts.

use super::*;

/// Clicks on some words at 80x12.
fn click_on(app: &mut App, words: &str) -> Position {
    let screen = picture(app, 80, 12);
    let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(words)).unwrap();
    let at = Position::new(row[..row.find(words).unwrap()].chars().count() as u16, y as u16);
    app.handle(Event::Mouse(Button::Left, at), Instant::now());
    app.handle(Event::MouseUp, Instant::now());
    at
}

#[test]
fn a_double_click_is_one_click() {
    for row in ["Settings", "Windup Wizards", "Daily puzzle", "Editor"] {
        let mut app = open(Start::Title);
        app.shell.settings.keys.set(Action::Save, vec![Key::Function(2)]);
        let at = click_on(&mut app, row);
        let after_one = (picture(&mut app, 80, 12), app.shell.settings.clone());
        app.handle(Event::Mouse(Button::Left, at), Instant::now());
        assert_eq!((picture(&mut app, 80, 12), app.shell.settings.clone()), after_one);
    }
}

/// The model is the Windows console, which sends the key or the click and pastes nothing.
#[test]
fn the_game_pastes_where_the_terminal_leaves_that_to_it() {
    let right_click = || Event::Mouse(Button::Right, Position::new(40, 8));
    let after_pasting = |mut app: App, event| {
        app.shell.capabilities.read_clipboard = Some(|| Some(crate::format::code::encode(&gallery().level)));
        app.handle(event, Instant::now());
        picture(&mut app, 80, 24)
    };
    assert!(after_pasting(playing("the-door", ""), Event::Key(Key::Ctrl('v'), None)).contains("Gallery"));
    assert!(after_pasting(playing("the-door", ""), right_click()).contains("Gallery"));
    assert!(after_pasting(after(Start::Title, "g"), right_click()).contains("salo2-"));
    assert!(!after_pasting(editing("the-door", "", "par"), right_click()).contains("Gallery"));
}
