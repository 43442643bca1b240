//! What the game sends to terminals that have few glyphs or few colors.
//!
//! The game makes a first guess from the environment. It then prints one test glyph and asks the terminal where
//! the cursor is, which shows how that glyph was drawn. The emulator never answers, so a test answers for it.

use std::fs;
use std::path::Path;

use crate::harness::keyboard::{SAVE, typed};
use crate::harness::terminal::{self, SIZE};
use crate::harness::{Terminal, profile_dir, temp_dir};

const CURSOR_POSITION_QUERY: &str = "\x1b[6n";

/// The cursor's column after a test glyph that was drawn in one cell.
const AFTER_ONE_CELL: u16 = 2;
/// The cursor's column after a test glyph that was drawn twice as wide, or as two characters of Latin-1.
const AFTER_TWO_CELLS: u16 = 3;

/// Opens a room with the environment `variables`, and no locale but the one that they name.
fn play_with(data: &Path, variables: &[(&str, &str)]) -> Terminal {
    let mut command = terminal::command(data, &["play", "out-of-step"]);
    for name in ["LC_ALL", "LC_CTYPE", "LANG"] {
        command.env_remove(name);
    }
    for (name, value) in variables {
        command.env(name, value);
    }

    let mut game = Terminal::start(command);
    game.wait_for_level();
    game
}

/// Answers the game's query with `column`. A save follows the answer, to show when the game has read it.
fn report_cursor_column(game: &mut Terminal, column: u16) {
    let report = format!("\x1b[2;{column}R");
    game.press_keys(&[typed(&report), SAVE]).expect("Saved");
}

fn has_color(game: &Terminal) -> bool {
    let screen = game.screen();
    let mut cells =
        (0..SIZE.rows).flat_map(|row| (0..SIZE.cols).filter_map(move |column| screen.cell(row, column)));
    cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
}

fn choose_theme(data: &Path, theme: &str) {
    fs::write(profile_dir(data).join("settings.ron"), format!("(theme: {theme})")).unwrap();
}

#[test]
fn a_terminal_that_does_not_answer_gets_only_ascii_if_the_locale_is_not_utf_8() {
    let data = temp_dir();

    let output = play_with(data.path(), &[]).raw_text();
    let non_ascii_count = output.chars().filter(|character| !character.is_ascii()).count();
    assert_eq!(non_ascii_count, 1, "only the test glyph");

    assert!(play_with(data.path(), &[("TERM", "linux")]).raw.is_ascii());
}

#[test]
fn with_no_utf_8_locale_the_terminals_answer_decides() {
    for (variables, column, is_painted) in [
        (&[][..], AFTER_ONE_CELL, true),
        (&[("LANG", "en_IN")], AFTER_ONE_CELL, true),
        // PuTTY calls itself `xterm`.
        (&[("TERM", "xterm")], AFTER_ONE_CELL, true),
        (&[("LANG", "de_DE.ISO-8859-1")], AFTER_TWO_CELLS, false),
    ] {
        let data = temp_dir();
        let mut game = play_with(data.path(), variables);
        assert!(game.raw_text().contains(CURSOR_POSITION_QUERY), "{variables:?}");

        report_cursor_column(&mut game, column);

        // The painted style is made of half blocks.
        game.wait_until("the style", |game| game.screen().contents().contains('▄') == is_painted);
    }
}

#[test]
fn lines_are_drawn_only_where_they_are_one_cell_wide() {
    for (locale, column, ends_as_ascii) in [
        ("ja_JP.UTF-8", AFTER_TWO_CELLS, true),
        ("ja_JP.UTF-8", AFTER_ONE_CELL, false),
        ("C.UTF-8", AFTER_TWO_CELLS, true),
    ] {
        let data = temp_dir();
        let mut game = play_with(data.path(), &[("LANG", locale)]);
        // Until the terminal answers, the game guesses that lines are wide in a Japanese locale.
        assert_eq!(game.screen().contents().is_ascii(), locale == "ja_JP.UTF-8");

        report_cursor_column(&mut game, column);

        game.wait_until("the glyphs to change", |game| game.screen().contents().is_ascii() == ends_as_ascii);
    }
}

#[test]
fn a_chosen_theme_wins_over_no_color() {
    let data = temp_dir();
    let variables = [("LANG", "C.UTF-8"), ("NO_COLOR", "1")];
    assert!(!has_color(&play_with(data.path(), &variables)));

    choose_theme(data.path(), "Standard");
    assert!(has_color(&play_with(data.path(), &variables)));
}

#[test]
fn a_terminal_gets_only_the_color_codes_that_it_has() {
    for theme in ["Standard", "ColorBlind", "HighContrast"] {
        let data = temp_dir();
        assert!(!has_color(&play_with(data.path(), &[("TERM", "vt100")])));

        choose_theme(data.path(), theme);
        let linux_console = play_with(data.path(), &[("TERM", "linux")]);
        assert!(has_color(&linux_console), "{theme}");
        assert!(!linux_console.has_used_256_colors(), "{theme}");
    }
}
