//! Tests of the interface. They give events to an [`App`] and read the frames that it draws, with no terminal.
//!
//! This file has the shared helpers, and the tests that go over a sample of every screen.
//!
//! | File | What it tests |
//! | --- | --- |
//! | `play.rs`, `menus.rs`, `editing.rs` | The play screen, the menus and the editor. |
//! | `pocket.rs` | The pocket, from its discovery to the true ending. |
//! | `layout.rs` | Where the boards go, and what the rows of text around them say. |
//! | `explaining.rs` | What a painted board tells the player. |
//! | `tiles.rs`, `contrast.rs`, `motion.rs` | That tiles are distinct and legible, and how effects run. |
//! | `random_input.rs` | That no input makes the interface panic. |
//! | `in_memory.rs` | Two games together, with no disk and no thread. |
//! | `tab.rs` | What differs on the web page. The tests in `web/tests` run the page itself. |

mod contrast;
mod editing;
mod explaining;
mod in_memory;
mod layout;
mod menus;
mod motion;
mod play;
mod pocket;
mod random_input;
mod tab;
mod tiles;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::StartScreen;
use super::app::App;
use super::art::ColorDepth;
use super::capabilities::{Capabilities, Charset};
use super::input::{Button, TerminalEvent};
use crate::editor::EditSubject;
use crate::format;
use crate::games::grid::{Dir, Pos};
use crate::games::progress::Win;
use crate::games::{Game, Score};
use crate::play::context::Context;
use crate::settings::action::Action::{
    self, Help, Load, NewPane, NextPane, NextWorld, Save, Share, Slot, StartOver, Use, WorldMap,
};
use crate::settings::keys::Key;
use crate::store::Store;
use crate::store::built_in;
use crate::store::entry::LevelEntry;
use crate::store::lookup;
use crate::testing::parse_room;

const UP: Action = Action::Go(Dir::Up);
const DOWN: Action = Action::Go(Dir::Down);
const LEFT: Action = Action::Go(Dir::Left);
const RIGHT: Action = Action::Go(Dir::Right);

/// Wins the room "out-of-step" at par.
const WIN_OUT_OF_STEP: &[Action] = &[UP, Use, Save, Load, Use, RIGHT, RIGHT, Use];

/// The width and height of a standard terminal, and of the two smallest that the game supports.
const SMALL_SIZES: [(u16, u16); 3] = [(80, 24), (40, 24), (80, 12)];

/// How many worlds have colors of their own.
const WORLD_COLOR_COUNT: usize = 8;

/// Starts the game with an empty store, and with animation turned off.
fn open(start: StartScreen) -> App {
    let context = Context::new(&Store::scratch(), Arc::new(|| {}));
    let mut app = App::new(context, Capabilities::default(), start, Instant::now()).unwrap();
    app.shell.settings.animation = false;
    app
}

/// Presses the first key of each action in turn.
fn perform(app: &mut App, actions: &[Action]) {
    for action in actions {
        let key = app.shell.settings.keys.keys(*action)[0];
        press_key(app, key);
    }
}

/// Starts the game, and performs `actions`.
fn open_and_perform(start: StartScreen, actions: &[Action]) -> App {
    let mut app = open(start);
    perform(&mut app, actions);
    app
}

/// Opens the built-in level with this id, and performs `actions`.
fn play_level(id: &str, actions: &[Action]) -> App {
    open_and_perform(StartScreen::Play(built_in::find(id).unwrap()), actions)
}

/// Opens the room that `text` describes, and performs `actions`.
fn play_room(text: &str, actions: &[Action]) -> App {
    open_and_perform(StartScreen::Play(LevelEntry::loose(parse_room(text).into())), actions)
}

/// Opens the editor on a level, given by its id or its path.
fn open_editor(level: &str) -> App {
    open(StartScreen::Edit(EditSubject::from_name(level.as_ref(), Game::Salo).unwrap()))
}

/// Waits until the editor shows `verdict`, and its solver has finished.
fn wait_for_verdict(app: &mut App, verdict: &str) {
    let started = Instant::now();
    while !screen_text(app, 80, 24).contains(verdict)
        || screen_text(app, 200, 70).contains("Looking for more")
    {
        assert!(started.elapsed() < Duration::from_secs(30), "{}", screen_text(app, 80, 24));
        app.advance(Instant::now());
    }
}

/// Returns the event for pressing `key`.
fn key_event(key: Key) -> TerminalEvent {
    let typed = if let Key::Char(c) = key { Some(c) } else { None };
    TerminalEvent::Key(key, typed)
}

fn press_key(app: &mut App, key: Key) {
    app.handle(key_event(key), Instant::now());
    app.advance(Instant::now());
}

/// Presses the left mouse button, without releasing it.
fn click(app: &mut App, at: Position) {
    app.handle(TerminalEvent::Mouse(Button::Left, at), Instant::now());
}

/// Presses keys by their names, such as "tab ctrl+u a". Where a key stands for an action, prefer [`perform`].
fn press_keys(app: &mut App, keys: &str) {
    for name in keys.split_whitespace() {
        let typed = if name == "space" { Some(' ') } else { name.parse().ok() };
        app.handle(TerminalEvent::Key(Key::parse(name).unwrap(), typed), Instant::now());
        app.advance(Instant::now());
    }
}

/// Starts the game, and presses the named `keys`.
fn open_with_keys(start: StartScreen, keys: &str) -> App {
    let mut app = open(start);
    press_keys(&mut app, keys);
    app
}

/// Opens the built-in level with this id, and presses the named `keys`.
fn play_with_keys(id: &str, keys: &str) -> App {
    open_with_keys(StartScreen::Play(built_in::find(id).unwrap()), keys)
}

/// Opens the editor on `level`, presses the named `keys`, and waits for the solver to say `verdict`.
fn edit_with_keys(level: &str, keys: &str, verdict: &str) -> App {
    let mut app = open_editor(level);
    press_keys(&mut app, keys);
    wait_for_verdict(&mut app, verdict);
    app
}

/// Gives the app a terminal with enough colors for painted boards.
fn painted(mut app: App, depth: ColorDepth) -> App {
    app.shell.capabilities.depth = Some(depth);
    app
}

/// Returns a room with every kind of thing in it, in both colors.
fn gallery() -> LevelEntry {
    let text = r#####"(title: "Gallery", slots: 2, map: ["####+####", "A.a.@.b.C", "#.c.o.d.#", "B=~.O.E.D", "####F####"],
        switches: {'A': (kind: Lever, color: Red), 'B': (kind: Button, color: Blue), 'C': (kind: Timer(4), color: Red),
            'D': (kind: Lever, color: Blue, on: true), 'E': (kind: Plate, color: Red), 'F': (kind: Button, color: Red)},
        walls: {'a': (switch: 'A', color: Red), 'b': (switch: 'C', color: Blue),
            'c': (switch: 'B', color: Red, on: true), 'd': (switch: 'D', color: Blue, on: true)},
        crates: {'o': Blue, 'O': Red}, paint: {'=': Red, '~': Blue})"#####;
    LevelEntry::loose(parse_room(text).into())
}

/// Reads a room from the test cases for the rules.
fn rules_case(name: &str) -> LevelEntry {
    let path = format!("{}/tests/cases/crates-and-sides/rules/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    lookup::resolve(path.as_ref()).unwrap()
}

fn draw(app: &mut App, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    app.draw(&mut buffer);
    buffer
}

/// Draws a frame, and returns its text, without colors or trailing spaces.
fn screen_text(app: &mut App, width: u16, height: u16) -> String {
    let mut text = String::new();
    for row in draw(app, width, height).content.chunks(width.into()) {
        let line: String = row.iter().map(Cell::symbol).collect();
        text.push_str(line.trim_end());
        text.push('\n');
    }
    text
}

/// Checks that `text` is on the screen at 80x24.
#[track_caller]
fn assert_shows(app: &mut App, text: &str) {
    let screen = screen_text(app, 80, 24);
    assert!(screen.contains(text), "no {text:?} in:\n{screen}");
}

/// Checks that `text` is nowhere on the screen at 80x24.
#[track_caller]
fn assert_does_not_show(app: &mut App, text: &str) {
    let screen = screen_text(app, 80, 24);
    assert!(!screen.contains(text), "unexpected {text:?} in:\n{screen}");
}

/// Returns the glyphs of one cell's tile at 80x24, with its rows run together.
fn tile_text(app: &mut App, pane: usize, (x, y): (u8, u8)) -> String {
    let buffer = draw(app, 80, 24);
    app.cell_area(pane, Pos::new(x, y)).unwrap().positions().map(|at| buffer[at].symbol()).collect()
}

/// Marks `rooms` as solved, well over par.
fn record_wins<'a>(app: &App, rooms: impl Iterator<Item = &'a LevelEntry>) {
    for room in rooms {
        let score = Score { windows: 1, acts: 99 };
        let level = format::fingerprint(&room.level);
        let win = Win { level, score, helped: false, title: room.name(), daily: None, disproved: None };
        app.shell.context.store.progress.record_win(&win).unwrap();
    }
}

/// Returns a sample of every kind of screen, each with the name of its snapshot.
fn sample_screens() -> Vec<(&'static str, App)> {
    let play_case = |name, actions| open_and_perform(StartScreen::Play(rules_case(name)), actions);
    let watch = StartScreen::Watch(built_in::find("the-door").unwrap(), "rd".to_owned());

    let mut gallery = open(StartScreen::Play(gallery()));
    perform(&mut gallery, &[Save, LEFT, LEFT, LEFT, Use, RIGHT]);
    // A second window saves to the second slot. Then the first window gets the focus back.
    perform(&mut gallery, &[NewPane, Slot(1), RIGHT, RIGHT, Save, RIGHT, Use]);
    perform(&mut gallery, &[NextPane, Slot(0)]);

    let mut editor = open_editor("out-of-step");
    perform(&mut editor, &[RIGHT, DOWN, NextPane]);
    wait_for_verdict(&mut editor, "par 5");

    let mut world_end = play_level("the-door", &[]);
    record_wins(&world_end, built_in::campaign(Game::Salo).worlds[0].entries.iter().skip(1));
    world_end.shell.settings.animation = false;
    press_keys(&mut world_end, "right down right right right right up e right e");

    vec![
        ("title", open(StartScreen::Title)),
        ("map", open_and_perform(StartScreen::Title, &[DOWN, Use, NextWorld, RIGHT, RIGHT])),
        ("picker", open_and_perform(StartScreen::Title, &[DOWN, Use, WorldMap])),
        ("settings", open_and_perform(StartScreen::Title, &[DOWN, DOWN, DOWN, DOWN, DOWN, DOWN, Use])),
        ("play", play_level("out-of-step", &[UP, Use, Save, RIGHT, RIGHT])),
        ("panes", play_level("two-buttons", &[LEFT, Save, NewPane, RIGHT])),
        ("crates", play_case("duplicate", &[RIGHT, RIGHT, Save, Load, LEFT, RIGHT, RIGHT])),
        ("sides", play_case("sides", &[NewPane, UP, RIGHT, RIGHT, Save, NextPane, Load])),
        ("fog", play_level("twice", &[UP, UP])),
        ("solved", play_level("out-of-step", WIN_OUT_OF_STEP)),
        ("world_end", world_end),
        ("start_over", play_level("out-of-step", &[Save, StartOver])),
        ("help", play_level("out-of-step", &[Help])),
        ("legend", play_level("out-of-step", &[Action::Legend])),
        ("peek", play_level("out-of-step", &[UP, Use, Save, RIGHT, Action::Peek])),
        ("pocket", play_with_keys("hard-boiled", "m / e g g enter right right down e c -")),
        ("share", play_level("the-door", &[Share])),
        ("windup", play_level("first-gust", &[UP])),
        ("watch", open_and_perform(watch, &[RIGHT])),
        ("gallery", gallery),
        ("editor", editor),
    ]
}

/// Returns the text of the screen at each of the small sizes, one below the other.
fn snapshot_text(app: &mut App) -> String {
    SMALL_SIZES.map(|(width, height)| screen_text(app, width, height)).join("\n")
}

#[test]
fn screens_match_their_snapshots() {
    for (name, mut app) in sample_screens() {
        insta::assert_snapshot!(name, snapshot_text(&mut app));
    }
}

#[test]
fn painted_screens_match_their_snapshots() {
    for (name, app) in sample_screens() {
        if ["title", "map", "solved", "windup", "gallery"].contains(&name) {
            let mut app = painted(app, ColorDepth::Indexed);
            insta::assert_snapshot!(format!("painted_{name}"), snapshot_text(&mut app));
        }
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    for (name, mut app) in sample_screens() {
        for width in (0..=84).chain([120, 250]) {
            for height in (0..=26).chain([40, 70]) {
                let is_painted = (width + height) % 2 == 0;
                app.shell.capabilities.depth = is_painted.then_some(ColorDepth::TrueColor);
                let is_blank = draw(&mut app, width, height).content.iter().all(|cell| cell.symbol() == " ");
                assert_eq!(is_blank, width == 0 || height == 0, "{name} at {width}x{height}");
            }
        }
        assert!(screen_text(&mut app, 79, 23).contains("too small"));
    }
}

#[test]
fn no_color_sets_no_color_and_ascii_is_pure() {
    for (name, mut app) in sample_screens() {
        app.shell.capabilities = Capabilities {
            no_color: true,
            charset: Charset::Ascii,
            depth: Some(ColorDepth::TrueColor),
            ..Capabilities::default()
        };
        if name == "legend" {
            // The help picks its styles as it opens, so close it and open it again.
            press_keys(&mut app, "esc ;");
        }
        for cell in draw(&mut app, 80, 24).content {
            assert!(cell.symbol().is_ascii(), "{name}: {cell:?}");
            assert_eq!(cell.fg, Color::Reset, "{name}: {cell:?}");
            assert_eq!(cell.bg, Color::Reset, "{name}: {cell:?}");
        }
    }
}

#[test]
fn the_editor_never_shows_an_older_drafts_answer() {
    let go_to_the_cell_to_block = [RIGHT, RIGHT, RIGHT, DOWN, DOWN];

    let mut app = open_editor("the-door");
    wait_for_verdict(&mut app, "Solvable: 1 window, par 1");
    perform(&mut app, &go_to_the_cell_to_block);
    // Paint without advancing, so that the solver's new answer cannot have been picked up yet.
    app.handle(key_event(Key::Enter), Instant::now());
    assert_shows(&mut app, "Solving...");

    let mut app = open_editor("the-door");
    perform(&mut app, &go_to_the_cell_to_block);
    perform(&mut app, &[Use]);
    wait_for_verdict(&mut app, "Unsolvable");
}
