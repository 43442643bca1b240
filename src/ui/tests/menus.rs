//! Tests of clicking and pasting in menus and prompts.

use std::time::Instant;

use ratatui::layout::Position;

use super::{click, gallery, open, open_and_perform, open_editor, play_level, screen_text, wait_for_verdict};
use crate::format;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::ui::StartScreen;
use crate::ui::app::App;
use crate::ui::input::{Button, TerminalEvent};

/// Returns where `text` starts on the screen at 80x12.
fn position_of(app: &mut App, text: &str) -> Position {
    let screen = screen_text(app, 80, 12);
    let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(text)).unwrap();
    let (before_text, _) = row.split_once(text).unwrap();
    Position::new(before_text.chars().count() as u16, y as u16)
}

#[test]
fn a_double_click_is_one_click() {
    for label in ["Settings", "Windup Wizards", "Daily puzzle", "Editor"] {
        let mut app = open(StartScreen::Title);
        // With a key that is not the default, a stray click that reset the keys would show.
        app.shell.settings.keys.set(Action::Save, vec![Key::Function(2)]);
        let at = position_of(&mut app, label);

        click(&mut app, at);
        app.handle(TerminalEvent::MouseUp, Instant::now());
        let screen_after_one_click = screen_text(&mut app, 80, 12);
        let settings_after_one_click = app.shell.settings.clone();

        click(&mut app, at);
        assert_eq!(screen_text(&mut app, 80, 12), screen_after_one_click);
        assert_eq!(app.shell.settings, settings_after_one_click);
    }
}

/// Puts the gallery's share code on the clipboard, handles `event`, and returns the screen.
fn screen_after_pasting(mut app: App, event: TerminalEvent) -> String {
    app.shell.capabilities.read_clipboard = Some(|| Some(format::code::encode(&gallery().level)));
    app.handle(event, Instant::now());
    screen_text(&mut app, 80, 24)
}

/// The Windows console is such a terminal: it sends the key or the click, and pastes nothing.
#[test]
fn the_game_pastes_where_the_terminal_leaves_that_to_it() {
    const CTRL_V: TerminalEvent = TerminalEvent::Key(Key::Ctrl('v'), None);
    const RIGHT_CLICK: TerminalEvent = TerminalEvent::Mouse(Button::Right, Position::new(40, 8));

    assert!(screen_after_pasting(play_level("the-door", &[]), CTRL_V).contains("Gallery"));
    assert!(screen_after_pasting(play_level("the-door", &[]), RIGHT_CLICK).contains("Gallery"));

    let code_prompt = open_and_perform(StartScreen::Title, &[Action::Share]);
    assert!(screen_after_pasting(code_prompt, RIGHT_CLICK).contains("salo2-"));

    // In the editor, the right button erases instead.
    let mut editor = open_editor("the-door");
    wait_for_verdict(&mut editor, "par");
    assert!(!screen_after_pasting(editor, RIGHT_CLICK).contains("Gallery"));
}
