//! Screens as pictures, at every size, and under random keys.

mod contrast;
mod editing;
mod explaining;
mod in_memory;
mod menus;
mod motion;
mod tiles;

use std::sync::Arc;
use std::time::{Duration, Instant};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::Start;
use super::app::{App, Flow};
use super::art::ColorDepth;
use super::capabilities::{Capabilities, Charset};
use super::input::{Button, Event};
use crate::editor::Subject;
use crate::games::grid::Pos;
use crate::games::{Game, Level};
use crate::play::context::Context;
use crate::settings::action::{ACTIONS, Action};
use crate::settings::keys::Key;
use crate::store::Store;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::lookup;
use crate::testing::{check_property, parse_room};

fn open(start: Start) -> App {
    let context = Context::new(&Store::scratch(), Arc::new(|| {}));
    let mut app = App::new(context, Capabilities::default(), start, Instant::now()).unwrap();
    app.shell.settings.animation = false;
    app
}

/// In a terminal that can be painted in.
fn painted(mut app: App, depth: ColorDepth) -> App {
    app.shell.capabilities.depth = Some(depth);
    app
}

/// A room with every kind of thing in it, in both colors.
fn gallery() -> Entry {
    let text = r#####"(title: "Gallery", slots: 2, map: ["####+####", "A.a.@.b.C", "#.c.o.d.#", "B=~.O.E.D", "####F####"],
        switches: {'A': (kind: Lever, color: Red), 'B': (kind: Button, color: Blue), 'C': (kind: Timer(4), color: Red),
            'D': (kind: Lever, color: Blue, on: true), 'E': (kind: Plate, color: Red), 'F': (kind: Button, color: Red)},
        walls: {'a': (switch: 'A', color: Red), 'b': (switch: 'C', color: Blue),
            'c': (switch: 'B', color: Red, on: true), 'd': (switch: 'D', color: Blue, on: true)},
        crates: {'o': Blue, 'O': Red}, paint: {'=': Red, '~': Blue})"#####;
    Entry::loose(parse_room(text).into())
}

fn press(app: &mut App, keys: &str) {
    for name in keys.split_whitespace() {
        app.handle(Event::Key(Key::parse(name).unwrap(), name.parse().ok()), Instant::now());
        app.advance(Instant::now());
    }
}

fn playing(id: &str, keys: &str) -> App {
    after(Start::Play(built_in::find(id).unwrap()), keys)
}

fn case(name: &str) -> Entry {
    lookup::resolve(format!("{}/tests/cases/more/rules/{name}.ron", env!("CARGO_MANIFEST_DIR")).as_ref())
        .unwrap()
}

fn after(start: Start, keys: &str) -> App {
    let mut app = open(start);
    press(&mut app, keys);
    app
}

/// The editor, once its solver has said `verdict`.
fn editing(id: &str, keys: &str, verdict: &str) -> App {
    let mut app = after(Start::Edit(Subject::named(id.as_ref(), Game::Salo).unwrap()), keys);
    let started = Instant::now();
    while !picture(&mut app, 80, 24).contains(verdict)
        || picture(&mut app, 200, 70).contains("Looking for more")
    {
        assert!(started.elapsed() < Duration::from_secs(30), "{}", picture(&mut app, 80, 24));
        app.advance(Instant::now());
    }
    app
}

fn draw(app: &mut App, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    app.draw(&mut buffer);
    buffer
}

fn picture(app: &mut App, width: u16, height: u16) -> String {
    let buffer = draw(app, width, height);
    let row = |row: &[ratatui::buffer::Cell]| {
        row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    buffer.content.chunks(width.into()).map(row).collect()
}

/// The glyphs of one tile at 80x24, with its rows run together.
fn tile_text(app: &mut App, pane: usize, (x, y): (u8, u8)) -> String {
    let buffer = draw(app, 80, 24);
    app.area_of(pane, Pos::new(x, y)).unwrap().positions().map(|at| buffer[at].symbol()).collect()
}

fn screens() -> Vec<(&'static str, App)> {
    vec![
        ("title", after(Start::Title, "")),
        ("map", after(Start::Title, "s enter . d d")),
        ("picker", after(Start::Title, "s enter m")),
        ("settings", after(Start::Title, "s s s s s s enter")),
        ("play", playing("out-of-step", "w e c d d")),
        ("panes", playing("two-buttons", "a c n d")),
        ("crates", after(Start::Play(case("duplicate")), "d d c v a d d")),
        ("sides", after(Start::Play(case("sides")), "n w d d c tab v")),
        ("fog", playing("twice", "w w")),
        ("solved", playing("out-of-step", "w e c v e d d e")),
        ("start_over", playing("out-of-step", "c x")),
        ("help", playing("out-of-step", "?")),
        ("share", playing("the-door", "g")),
        ("windup", playing("first-gust", "w")),
        ("watch", after(Start::Watch(built_in::find("the-door").unwrap(), "rd".to_owned()), "d")),
        ("gallery", after(Start::Play(gallery()), "c a a a e d n 2 d d c d e tab 1")),
        ("editor", editing("out-of-step", "d s tab", "par 5")),
    ]
}

#[test]
fn screens_look_as_they_did() {
    for (name, mut app) in screens() {
        insta::assert_snapshot!(
            name,
            [(80, 24), (40, 24), (80, 12)].map(|(w, h)| picture(&mut app, w, h)).join("\n")
        );
    }
}

#[test]
fn painted_screens_look_as_they_did() {
    for (name, app) in screens()
        .into_iter()
        .filter(|(name, _)| ["title", "map", "solved", "windup", "gallery"].contains(name))
    {
        let mut app = painted(app, ColorDepth::Indexed);
        let pictures = [(80, 24), (40, 24), (80, 12)].map(|(w, h)| picture(&mut app, w, h));
        insta::assert_snapshot!(format!("painted_{name}"), pictures.join("\n"));
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    for (name, mut app) in screens() {
        for (width, height) in
            (0..=84).chain([120, 250]).flat_map(|w| (0..=26).chain([40, 70]).map(move |h| (w, h)))
        {
            app.shell.capabilities.depth = ((width + height) % 2 == 0).then_some(ColorDepth::TrueColor);
            let is_blank = draw(&mut app, width, height).content.iter().all(|cell| cell.symbol() == " ");
            assert_eq!(is_blank, width == 0 || height == 0, "{name} at {width}x{height}");
        }
        assert!(picture(&mut app, 79, 23).contains("too small"));
    }
}

#[test]
fn every_built_in_level_shows_whole_at_the_small_sizes_and_in_two_panes() {
    let entries = Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries());
    for (entry, depth) in entries.flat_map(|entry| [(entry, None), (entry, Some(ColorDepth::TrueColor))]) {
        let mut app = open(Start::Play(entry.clone()));
        app.shell.capabilities.depth = depth;
        let (cells, panes) = match &entry.level {
            Level::Salo(level) => (level.sides[0].tiles.positions().count(), 2),
            Level::Windup(level) => (level.cells.positions().count(), 1),
        };
        for (width, height) in [(40, 24), (80, 12), (80, 24)] {
            let shown = picture(&mut app, width, height);
            assert!(app.cells_shown() == cells && shown.contains("Esc back"), "{shown}");
        }
        press(&mut app, "n");
        let shown = picture(&mut app, 80, 24);
        assert_eq!(app.cells_shown(), panes * cells, "{shown}");
    }
}

#[test]
fn no_color_sets_no_color_and_ascii_is_pure() {
    for (name, mut app) in screens() {
        app.shell.capabilities = Capabilities {
            no_color: true,
            charset: Charset::Ascii,
            depth: Some(ColorDepth::TrueColor),
            ..Capabilities::default()
        };
        let is_plain = |cell: &ratatui::buffer::Cell| {
            cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset)
        };
        assert!(draw(&mut app, 80, 24).content.iter().all(is_plain), "{name}");
    }
}

#[test]
fn fog_names_nothing_unseen() {
    let text = r####"(title: "", fog: true, map: ["+@..", "###.", "K..."], switches: {'K': (kind: Lever, color: Red)})"####;
    let mut app = after(Start::Play(Entry::loose(parse_room(text).into())), "a c v");
    assert!(
        !picture(&mut app, 80, 24).contains("lever")
            && picture(&mut app, 80, 24).contains("something unseen")
    );
    press(&mut app, "d d s s w w");
    assert!(picture(&mut app, 80, 24).contains("[K\\] red lever"));
}

#[test]
fn a_wall_seen_in_fog_does_not_name_its_unseen_switch() {
    let things = "switches: {'K': (kind: Lever, color: Red)}, walls: {'k': (switch: 'K', color: Red)}";
    let text = format!("(title: \"\", fog: true, map: [\"+@k.\", \"###.\", \"K...\"], {things})");
    let mut app = open(Start::Play(Entry::loose(parse_room(&text).into())));
    assert!(picture(&mut app, 80, 24).contains("red wall k, off"));
    press(&mut app, "d d s s");
    assert!(picture(&mut app, 80, 24).contains("red wall k of K"));
}

#[test]
fn a_click_walks_the_shortest_way_and_then_uses_a_switch() {
    let mut app = playing("out-of-step", "");
    for _ in 0..2 {
        let shown = picture(&mut app, 80, 24);
        let (y, row) = shown
            .lines()
            .enumerate()
            .filter(|(_, row)| row.chars().take(40).any(|c| c == 'A'))
            .nth(1)
            .unwrap();
        app.handle(
            Event::Mouse(
                Button::Left,
                Position::new(row.chars().position(|c| c == 'A').unwrap() as u16, y as u16),
            ),
            Instant::now(),
        );
    }
    assert!(picture(&mut app, 80, 24).contains("Lever A is on"));
}

#[test]
fn a_held_key_does_not_dismiss_a_win_and_a_room_is_kept_for_a_return() {
    assert!(
        picture(&mut playing("out-of-step", "w e c v e d d e e e e"), 80, 24).contains("Solved in 5 acts")
    );
    let mut app = after(Start::Title, "s enter m s s s s enter w e esc enter z");
    assert!(picture(&mut app, 80, 24).contains("Undid a use"));
}

#[test]
fn watching_the_solution_after_one_win_counts_as_help_in_the_next() {
    let win = "w e c v e d d e";
    assert!(picture(&mut playing("out-of-step", &format!("{win} r {win}")), 80, 24).contains("5 acts. "));
    assert!(
        picture(&mut playing("out-of-step", &format!("{win} o esc r {win}")), 80, 24).contains("with help")
    );
}

#[test]
fn the_editor_never_shows_an_older_drafts_answer() {
    let mut app = editing("the-door", "", "Solvable: 1 window, par 1");
    press(&mut app, "d d d s s");
    app.handle(Event::Key(Key::Enter, None), Instant::now());
    assert!(picture(&mut app, 80, 24).contains("Solving..."));
    editing("the-door", "d d d s s enter", "Unsolvable");
}

fn any_event() -> impl Strategy<Value = Event> {
    let keys = ACTIONS.iter().flat_map(|spec| spec.keys.split(' ')).filter_map(Key::parse);
    let keys: Vec<Key> = keys.filter(|key| !matches!(key, Key::Ctrl(_))).collect();
    let buttons = select(vec![Button::Left, Button::Drag, Button::Right, Button::RightDrag]);
    prop_oneof![
        90 => select(keys).prop_map(|key| Event::Key(key, if let Key::Char(c) = key { Some(c) } else { None })),
        4 => (buttons, 0..80_u16, 0..24_u16).prop_map(|(button, x, y)| Event::Mouse(button, Position::new(x, y))),
        4 => (0..80_u16, 0..24_u16).prop_map(|(x, y)| Event::Hover(Position::new(x, y))),
        1 => Just(Event::Paste("salo1-\u{1b}x".to_owned())),
    ]
}

#[test]
fn random_keys_clicks_and_sizes_never_panic() {
    let entries: Vec<&Entry> =
        Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()).collect();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/v2/levels/samples-of-format-2/1-room.ron");
    let with_sides = lookup::resolve(sample.as_ref()).unwrap();
    let entries = prop_oneof![3 => select(entries).prop_map(Entry::clone), 1 => Just(with_sides)];
    let events = vec((any_event(), select(vec![(80, 24), (40, 24), (80, 12)])), 0..600);
    check_property(60, (entries, 0..3, any::<bool>(), events), |(mut entry, start, is_painted, events)| {
        entry.level.about_mut().title = "日本語 e\u{301}\u{301} 👩‍👩‍👧".repeat(9);
        let mut app = open(match start {
            0 => Start::Title,
            1 => Start::Edit(Subject::Blank(entry.level.game())),
            _ => Start::Play(entry),
        });
        app.shell.capabilities.depth = is_painted.then_some(ColorDepth::Indexed);
        app.shell.settings.animation = is_painted;
        for (event, (width, height)) in events {
            if matches!(app.handle(event, Instant::now()), Flow::Quit) {
                break;
            }
            app.advance(Instant::now());
            assert!(!picture(&mut app, width, height).contains('\u{1b}'));
        }
    });
}

#[test]
fn no_scrap_of_the_log_shows_beside_the_box_of_a_win() {
    let screen = picture(&mut playing("out-of-step", "w e c v e d d e"), 120, 30);
    let mut rows = screen.lines().skip_while(|row| !row.contains(" Solved ━")).peekable();
    assert!(rows.peek().is_some() && rows.all(|row| row.trim().starts_with(['┏', '┃', '┗'])), "{screen}");
}
