//! Screens as pictures, at every size, and under random keys.

use std::borrow::Cow;
use std::collections::HashSet;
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
use super::board::Board;
use super::games::salo::board::SaloBoard;
use super::games::windup::board::WindupBoard;
use super::input::{Button, Event};
use super::theme::{Abilities, Theme};
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Kind, Piece, Team};
use crate::games::{Game, Level, salo};
use crate::settings::Settings;
use crate::settings::action::ACTIONS;
use crate::settings::keys::Key;
use crate::store::Store;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::lookup;
use crate::testing::{check, room};

fn open(start: Start) -> App {
    let mut app = App::new(&Store::scratch(), Arc::new(|| {}), Abilities::default(), start).unwrap();
    app.shell.settings.animation = false;
    app
}

fn press(app: &mut App, keys: &str) {
    for name in keys.split_whitespace() {
        app.handle(Event::Key(Key::parse(name).unwrap(), name.parse().ok()));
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
    let mut app = after(Start::Edit(Some(id.into()), Game::Salo), keys);
    let started = Instant::now();
    while !picture(&mut app, 80, 24).contains(verdict) {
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

fn screens() -> Vec<(&'static str, App)> {
    vec![
        ("title", after(Start::Title, "")),
        ("picker", after(Start::Title, "s enter")),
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
fn every_screen_draws_at_every_size() {
    for (name, mut app) in screens() {
        for (width, height) in
            (0..=84).chain([120, 250]).flat_map(|w| (0..=26).chain([40, 70]).map(move |h| (w, h)))
        {
            let is_blank = draw(&mut app, width, height).content.iter().all(|cell| cell.symbol() == " ");
            assert_eq!(is_blank, width == 0 || height == 0, "{name} at {width}x{height}");
        }
        assert!(picture(&mut app, 79, 23).contains("too small"));
    }
}

#[test]
fn every_built_in_level_shows_whole_at_the_small_sizes_and_in_two_panes() {
    for entry in Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()) {
        let mut app = open(Start::Play(entry.clone()));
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
fn without_color_everything_looks_different_from_everything_else() {
    let theme = Theme::new(&Settings::default(), Abilities { no_color: true, ascii_only: true });
    let text = |board: &dyn Board, x, size| {
        board.tile(Pos::new(x, 0), size, &theme).iter().map(ToString::to_string).collect::<String>()
    };
    let thing = |kind: &str, color: &str, on: bool| {
        room(&format!(
            "(title: \"\", map: [\"Aa@+.#\"], switches: {{'A': (kind: {kind}, color: {color}, on: {on})}}, walls: {{'a': (switch: 'A', color: {color}, on: {on})}})"
        ))
    };
    for size in SaloBoard::at_start(&thing("Lever", "Red", true), 0).tile_sizes() {
        let mut looks = HashSet::new();
        for (color, on) in [("Red", true), ("Red", false), ("Blue", true), ("Blue", false)] {
            for kind in ["Lever", "Button", "Timer(3)", "Plate"] {
                let level = thing(kind, color, on);
                looks.extend((0..6).map(|x| text(&SaloBoard::at_start(&level, 0), x, *size)));
            }
            let level = thing("Lever", color, on);
            let window =
                salo::rules::Window { color: level.switches[0].color, ..salo::rules::Window::new(&level, 0) };
            looks.extend(Dir::ALL.map(|facing| {
                text(&SaloBoard { window, facing, ..SaloBoard::at_start(&level, 0) }, 2, *size)
            }));
        }
        let level = room(
            r#"(title: "", map: ["@+.A=~a"], switches: {'A': (kind: Plate, color: Red)},
                walls: {'a': (switch: 'A', color: Red)}, paint: {'=': Red, '~': Blue})"#,
        );
        for colors in
            [&[][..], &[salo::level::Color::Red], &[salo::level::Color::Blue], &salo::level::Color::ALL]
        {
            for x in [2, 3, 4, 6] {
                let mut board = SaloBoard::at_start(&level, 0);
                colors.iter().for_each(|color| _ = board.window.things.crates.add(*color, Pos::new(x, 0)));
                board.sight = Cow::Owned(salo::sight::everything(&level, &board.window));
                looks.extend([x, 5].map(|x| text(&board, x, *size)));
            }
        }
        // Switches, walls, the player, the door shut and ready, floor and rock, paint, and three piles on four grounds.
        assert_eq!(looks.len(), 16 + 4 + 8 + 2 + 2 + 2 + 12, "{size:?}: {looks:?}");
    }

    let Level::Windup(level) = built_in::find("first-gust").unwrap().level else { panic!() };
    let plain = Piece::default();
    let mut pieces = vec![
        Piece { team: Team::Bunny, ..plain },
        Piece { support: true, ..plain },
        Piece { auto: true, ..plain },
    ];
    pieces.extend(Kind::ALL.map(|kind| Piece { kind, ..plain }));
    pieces.extend([Dir::Left, Dir::Up, Dir::Down].map(|facing| Piece { facing, ..plain }));
    pieces.extend([-4, -1, 1, 4].map(|charge| Piece { charge, ..plain }));
    pieces.extend(Dir::ALL.map(|side| Piece { knobs: [side].into_iter().collect(), ..plain }));
    for size in WindupBoard::of(&level, &level.start).tile_sizes() {
        let look = |(piece, wind): (&Piece, u8)| {
            let mut state = level.start.clone();
            state.put(Pos::default(), Some(*piece));
            state.wind = Pos::new(wind, 0);
            text(&WindupBoard::of(&level, &state), 0, *size)
        };
        let looks: HashSet<String> =
            pieces.iter().flat_map(|piece| [(piece, 0), (piece, 3)]).map(look).collect();
        assert_eq!(looks.len(), 2 * pieces.len(), "{size:?}");
    }
}

#[test]
fn no_color_sets_no_color_and_ascii_is_pure() {
    for (name, mut app) in screens() {
        app.shell.abilities = Abilities { no_color: true, ascii_only: true };
        let is_plain = |cell: &ratatui::buffer::Cell| {
            cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset)
        };
        assert!(draw(&mut app, 80, 24).content.iter().all(is_plain), "{name}");
    }
}

#[test]
fn fog_names_nothing_unseen() {
    let text = r####"(title: "", fog: true, map: ["+@..", "###.", "K..."], switches: {'K': (kind: Lever, color: Red)})"####;
    let mut app = after(Start::Play(Entry::loose(room(text).into())), "a c v");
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
    let mut app = open(Start::Play(Entry::loose(room(&text).into())));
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
        app.handle(Event::Mouse(
            Button::Left,
            Position::new(row.chars().position(|c| c == 'A').unwrap() as u16, y as u16),
        ));
    }
    assert!(picture(&mut app, 80, 24).contains("Lever A is on"));
}

#[test]
fn a_held_key_does_not_dismiss_a_win_and_a_room_is_kept_for_a_return() {
    assert!(
        picture(&mut playing("out-of-step", "w e c v e d d e e e e"), 80, 24).contains("Solved in 5 acts")
    );
    let mut app = after(Start::Title, "s enter s s s s s enter w e esc enter z");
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
    app.handle(Event::Key(Key::Enter, None));
    assert!(picture(&mut app, 80, 24).contains("Solving..."));
    editing("the-door", "d d d s s enter", "Unsolvable");
}

fn any_event() -> impl Strategy<Value = Event> {
    let keys = ACTIONS.iter().flat_map(|spec| spec.keys.split(' ')).filter_map(Key::parse);
    let keys: Vec<Key> = keys.filter(|key| !matches!(key, Key::Ctrl(_))).collect();
    let buttons = select(vec![Button::Left, Button::Drag, Button::Right]);
    prop_oneof![
        90 => select(keys).prop_map(|key| Event::Key(key, if let Key::Char(c) = key { Some(c) } else { None })),
        4 => (buttons, 0..80_u16, 0..24_u16).prop_map(|(button, x, y)| Event::Mouse(button, Position::new(x, y))),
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
    check(60, (entries, 0..3, events), |(mut entry, start, events)| {
        entry.level.about_mut().title = "日本語 e\u{301}\u{301} 👩‍👩‍👧".repeat(9);
        let mut app = open(match start {
            0 => Start::Title,
            1 => Start::Edit(None, entry.level.game()),
            _ => Start::Play(entry),
        });
        for (event, (width, height)) in events {
            if matches!(app.handle(event), Flow::Quit) {
                break;
            }
            app.advance(Instant::now());
            assert!(!picture(&mut app, width, height).contains('\u{1b}'));
        }
    });
}
