//! What is sent to terminals that have few glyphs or few colors.

use std::path::Path;

use crate::folder;
use crate::terminal::{Terminal, command};

fn play_with(data: &Path, variables: &[(&str, &str)]) -> Terminal {
    let mut salo = command(data, &["play", "out-of-step"]);
    ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().for_each(|name| salo.env_remove(name));
    variables.iter().for_each(|(name, value)| salo.env(name, value));
    let mut game = Terminal::start(salo);
    game.expect("back");
    game
}

fn written(game: &Terminal) -> String {
    String::from_utf8_lossy(&game.raw).into_owned()
}

fn has_color(game: &Terminal) -> bool {
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| game.screen().cell(row, column)));
    cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
}

#[test]
fn a_terminal_that_does_not_answer_gets_only_ascii_if_the_locale_is_not_utf_8() {
    let data = folder();
    assert_eq!(
        written(&play_with(data.path(), &[])).matches(|c: char| !c.is_ascii()).count(),
        1,
        "the test glyph"
    );
    assert!(play_with(data.path(), &[("TERM", "linux")]).raw.is_ascii());
}

#[test]
fn with_no_utf_8_locale_the_terminals_answer_decides() {
    // PuTTY says `xterm`. The cursor is in column 2 after one glyph, and in column 3 after two bytes of Latin-1.
    for (variables, column, is_painted) in [
        (&[][..], 2, true),
        (&[("LANG", "en_IN")], 2, true),
        (&[("TERM", "xterm")], 2, true),
        (&[("LANG", "de_DE.ISO-8859-1")], 3, false),
    ] {
        let data = folder();
        let mut game = play_with(data.path(), variables);
        assert!(written(&game).contains("\x1b[6n"), "{variables:?}");
        game.send(&format!("\x1b[2;{column}Rc")).expect("Saved.");
        game.wait_until("the style", |game| game.screen().contents().contains('▄') == is_painted);
    }
}

#[test]
fn lines_are_drawn_only_where_they_are_one_cell_wide() {
    // The locale is the first guess, and the terminal's answer on where its cursor went is the last word.
    for (locale, column, is_ascii) in
        [("ja_JP.UTF-8", 3, true), ("ja_JP.UTF-8", 2, false), ("C.UTF-8", 3, true)]
    {
        let data = folder();
        let mut game = play_with(data.path(), &[("LANG", locale)]);
        assert_eq!(game.screen().contents().is_ascii(), locale == "ja_JP.UTF-8");
        game.send(&format!("\x1b[2;{column}Rc")).expect("Saved.");
        game.wait_until("the glyphs to change", |game| game.screen().contents().is_ascii() == is_ascii);
    }
}

#[test]
fn a_chosen_theme_wins_over_no_color() {
    let data = folder();
    let variables = [("LANG", "C.UTF-8"), ("NO_COLOR", "1")];
    assert!(!has_color(&play_with(data.path(), &variables)));
    std::fs::write(data.path().join("profiles/default/settings.ron"), "(theme: Standard)").unwrap();
    assert!(has_color(&play_with(data.path(), &variables)));
}

#[test]
fn a_terminal_gets_only_the_color_codes_that_it_has() {
    for theme in ["Standard", "ColorBlind", "HighContrast"] {
        let data = folder();
        assert!(!has_color(&play_with(data.path(), &[("TERM", "vt100")])));
        std::fs::write(data.path().join("profiles/default/settings.ron"), format!("(theme: {theme})"))
            .unwrap();
        let game = play_with(data.path(), &[("TERM", "linux")]);
        assert!(has_color(&game) && !written(&game).contains("8;5;"), "{theme}");
    }
}
