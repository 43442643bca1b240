//! Tests of single tiles, and of which style a terminal gets.
//!
//! The main rule is that no two things differ by color alone, in either style and at any size.

use std::borrow::Cow;
use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::WORLD_COLOR_COUNT;
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::{Color, MAX_SIDES};
use crate::games::salo::rules::WindowState;
use crate::games::salo::sight;
use crate::games::windup::level::{Piece, PieceKind, Team};
use crate::games::{Level, salo};
use crate::settings::Settings;
use crate::store::built_in;
use crate::testing::parse_room;
use crate::ui::art::{ColorDepth, Palette, Scenery, Size};
use crate::ui::board::DrawableBoard;
use crate::ui::capabilities::{Capabilities, Charset, Platform};
use crate::ui::games;
use crate::ui::games::salo::painted::PaintedRoom;
use crate::ui::games::salo::view::RoomView;
use crate::ui::games::windup::view::BoardView;
use crate::ui::paint::{Painter, TilePlace};
use crate::ui::theme::{Theme, to_ascii};

// The columns of the things in the top row of `room_with_switch`.
const SWITCH_X: u8 = 0;
const WALL_X: u8 = 1;
const PLAYER_X: u8 = 2;
const DOOR_X: u8 = 3;
const FLOOR_X: u8 = 4;
const ROCK_X: u8 = 5;

/// Returns a room with one switch and its wall, both of this color and both on or off.
fn room_with_switch(kind: &str, color: Color, is_on: bool) -> salo::level::SaloLevel {
    let switch = format!("{{'A': (kind: {kind}, color: {color:?}, on: {is_on})}}");
    let wall = format!("{{'a': (switch: 'A', color: {color:?}, on: {is_on})}}");
    parse_room(&format!("(title: \"\", map: [\"Aa@+.#\", \"......\"], switches: {switch}, walls: {wall})"))
}

/// Returns the theme of a terminal that has only ASCII and no color, which gets the brackets style.
fn ascii_theme() -> Theme {
    let capabilities =
        Capabilities { no_color: true, charset: Charset::Ascii, depth: None, ..Capabilities::default() };
    Theme::new(&Settings::default(), capabilities)
}

fn painted_theme(depth: ColorDepth) -> Theme {
    let capabilities = Capabilities {
        no_color: false,
        charset: Charset::Unicode,
        depth: Some(depth),
        ..Capabilities::default()
    };
    Theme::new(&Settings::default(), capabilities)
}

/// Returns a board on which only shapes can differ. If it is painted, blue has red's hue.
fn colorless_board<'a>(view: RoomView<'a>, theme: &Theme) -> Box<dyn DrawableBoard + 'a> {
    match theme.palette(Scenery::default()) {
        Some(usual) => Box::new(PaintedRoom::new(view, Palette { blue: usual.red, ..usual })),
        None => games::salo::board(view, 0, theme),
    }
}

/// Draws the tile in column `x` of a board's top row. With the ASCII theme, its styles are removed.
fn render_tile(board: &dyn DrawableBoard, x: u8, size: Size, theme: &Theme) -> Buffer {
    let area = Rect::new(0, 0, size.0, size.1);
    let mut buffer = Buffer::empty(area);
    let mut painter = Painter {
        buffer: &mut buffer,
        theme,
        keymap: &Default::default(),
        click_targets: Vec::new(),
        button_hints: None,
    };
    board.draw_tile(&mut painter, TilePlace { size, area, cropped: (0, 0) }, Pos::new(x, 0));
    if theme.ascii {
        to_ascii(&mut buffer, false);
        buffer.set_style(area, Style::reset());
    }
    buffer
}

/// Draws one tile for each thing that a room can have, in each of its colors and states.
fn render_every_salo_thing(size: Size, theme: &Theme) -> Vec<Buffer> {
    let mut tiles = Vec::new();
    let mut add = |view: RoomView, x| tiles.push(render_tile(&*colorless_board(view, theme), x, size, theme));

    for color in Color::ALL {
        for is_on in [true, false] {
            for kind in ["Lever", "Button", "Timer(3)", "Plate"] {
                add(RoomView::at_start(&room_with_switch(kind, color, is_on), 0), SWITCH_X);
            }
            add(RoomView::at_start(&room_with_switch("Lever", color, is_on), 0), WALL_X);
        }

        let level = room_with_switch("Lever", color, true);
        let start = RoomView::at_start(&level, 0);
        add(RoomView { window: WindowState { color, ..start.window }, ..start }, PLAYER_X);
    }

    let door_ready = room_with_switch("Lever", Color::Red, true);
    add(RoomView::at_start(&door_ready, 0), DOOR_X);
    let door_shut = room_with_switch("Lever", Color::Red, false);
    for x in [DOOR_X, FLOOR_X, ROCK_X] {
        add(RoomView::at_start(&door_shut, 0), x);
    }

    let level = parse_room(
        r#"(title: "", map: ["@+.A=~a"], switches: {'A': (kind: Plate, color: Red)},
            walls: {'a': (switch: 'A', color: Red)}, paint: {'=': Red, '~': Blue})"#,
    );
    let [floor_x, plate_x, red_paint_x, blue_paint_x, wall_x] = [2, 3, 4, 5, 6];
    for x in [red_paint_x, blue_paint_x] {
        add(RoomView::at_start(&level, 0), x);
    }
    for pile in [&[Color::Red][..], &[Color::Blue], &Color::ALL] {
        for x in [floor_x, plate_x, red_paint_x, wall_x] {
            let mut view = RoomView::at_start(&level, 0);
            for color in pile {
                view.window.things.crates.add(*color, Pos::new(x, 0));
            }
            view.sight = Cow::Owned(sight::reveal_all(&level, &view.window));
            add(view, x);
        }
    }
    tiles
}

#[test]
fn everything_in_a_room_has_a_shape_of_its_own() {
    let colors = Color::ALL.len();
    let switches = 4 * colors * 2; // Four kinds, on and off.
    let walls = colors * 2; // On and off.
    let players = colors;
    let doors = 2; // Shut and ready.
    let floor_and_rock = 2;
    let paints = colors;
    let piles = 3 * 4; // Red, blue and both, on each of four grounds.

    let any_room = room_with_switch("Lever", Color::Red, false);
    for theme in [ascii_theme(), painted_theme(ColorDepth::Indexed), painted_theme(ColorDepth::TrueColor)] {
        for &size in colorless_board(RoomView::at_start(&any_room, 0), &theme).tile_sizes() {
            let tiles = render_every_salo_thing(size, &theme);

            assert_eq!(tiles.len(), switches + walls + players + doors + floor_and_rock + paints + piles);
            for (index, tile) in tiles.iter().enumerate() {
                assert!(!tiles[..index].contains(tile), "{:?} at {size:?}: {tile:?}", theme.paint_options);
            }
        }
    }
}

#[test]
fn whatever_overlaps_stays_legible_on_a_painted_board() {
    let level = parse_room(
        r#"(title: "", map: ["ab.+A@"], slots: 2, switches: {'A': (kind: Lever, color: Red)},
            walls: {'a': (switch: 'A', color: Red, on: true), 'b': (switch: 'A', color: Red)})"#,
    );
    let theme = painted_theme(ColorDepth::TrueColor);
    let [solid_wall_x, open_wall_x, floor_x, door_x] = [0, 1, 2, 3];

    for size in [(6, 3), (8, 4), (12, 6), (16, 8)] {
        let mut tiles = Vec::new();
        for x in [solid_wall_x, open_wall_x, floor_x, door_x] {
            let at = Pos::new(x, 0);
            // Each bit puts one more thing in the cell. Only a crate can be loaded into the door.
            for contents in 0..if x == door_x { 2 } else { 16 } {
                let mut view = RoomView::at_start(&level, 0);
                if contents & 1 != 0 {
                    view.window.things.crates.add(Color::Red, at);
                }
                if contents & 2 != 0 {
                    view.window.at = at;
                }
                let saved = WindowState { at, ..view.window }.snapshot();
                view.slots[0] = (contents & 4 != 0).then_some(saved);
                view.slots[1] = (contents & 8 != 0).then_some(saved);
                view.sight = Cow::Owned(sight::reveal_all(&level, &view.window));

                let tile = render_tile(&*colorless_board(view, &theme), x, size, &theme);
                assert!(!tiles.contains(&tile), "{contents:04b} in column {x} at {size:?}");
                tiles.push(tile);
            }
        }
    }
}

#[test]
fn a_player_between_two_switches_points_at_the_one_they_face() {
    let level = parse_room(
        r#"(title: "", map: ["A@B+"], switches: {'A': (kind: Lever, color: Red), 'B': (kind: Lever, color: Red)})"#,
    );
    let theme = painted_theme(ColorDepth::TrueColor);
    for (facing, arrowhead) in [(Dir::Left, "◄"), (Dir::Right, "►")] {
        let board = colorless_board(RoomView { facing, ..RoomView::at_start(&level, 0) }, &theme);
        assert!(
            render_tile(&*board, 1, (8, 4), &theme).content.iter().any(|cell| cell.symbol() == arrowhead)
        );
    }
}

#[test]
fn every_windup_piece_looks_different_with_the_wind_and_without() {
    let Level::Windup(level) = built_in::find("first-gust").unwrap().level else {
        panic!("not a Windup level")
    };
    let plain = Piece::default();
    let mut pieces = vec![
        Piece { team: Team::Bunny, ..plain },
        Piece { support: true, ..plain },
        Piece { auto: true, ..plain },
    ];
    pieces.extend(PieceKind::ALL.map(|kind| Piece { kind, ..plain }));
    pieces.extend([Dir::Left, Dir::Up, Dir::Down].map(|facing| Piece { facing, ..plain }));
    pieces.extend([-4, -1, 1, 4].map(|charge| Piece { charge, ..plain }));
    pieces.extend(Dir::ALL.map(|side| Piece { knobs: [side].into_iter().collect(), ..plain }));
    let piece_cell = Pos::new(0, 0);
    let other_cell = Pos::new(3, 0);

    for theme in [ascii_theme(), painted_theme(ColorDepth::Indexed)] {
        for &size in games::windup::board(BoardView::new(&level, &level.start), 0, &theme).tile_sizes() {
            let mut tiles = HashSet::new();
            for piece in &pieces {
                for wind in [piece_cell, other_cell] {
                    let mut state = level.start.clone();
                    state.set_piece(piece_cell, Some(*piece));
                    state.wind = wind;
                    let board = games::windup::board(BoardView::new(&level, &state), 0, &theme);
                    tiles.insert(render_tile(&*board, piece_cell.x, size, &theme));
                }
            }
            assert_eq!(tiles.len(), 2 * pieces.len(), "{:?} at {size:?}", theme.paint_options);
        }
    }
}

#[test]
fn a_slots_mark_replaces_a_walls_key_but_not_its_brackets_or_state() {
    let theme = ascii_theme();
    let level = room_with_switch("Lever", Color::Blue, false);
    let mut view = RoomView::at_start(&level, 0);
    view.slots[0] = Some(WindowState { at: Pos::new(WALL_X, 0), ..view.window }.snapshot());
    let board = colorless_board(view, &theme);

    for (size, expected) in [((4, 1), "(1.)"), ((3, 1), "(1.")] {
        let tile = render_tile(&*board, WALL_X, size, &theme);
        let text: String = tile.content.iter().map(|cell| cell.symbol()).collect();
        assert_eq!(text, expected);
    }
}

#[test]
fn a_hints_mark_shows_whatever_stands_in_its_cell() {
    let level = parse_room(
        r#"(title: "", map: ["@.o=aA+"], switches: {'A': (kind: Plate, color: Red)},
            walls: {'a': (switch: 'A', color: Red)}, crates: {'o': Blue}, paint: {'=': Red})"#,
    );
    for theme in [ascii_theme(), painted_theme(ColorDepth::Indexed)] {
        let unmarked = colorless_board(RoomView::at_start(&level, 0), &theme);
        for x in 0..level.sides[0].tiles.width() {
            let view = RoomView { hint_mark: Some(Pos::new(x, 0)), ..RoomView::at_start(&level, 0) };
            let marked = colorless_board(view, &theme);
            for &size in unmarked.tile_sizes().iter().filter(|(_, rows)| *rows > 1) {
                let with_mark = render_tile(&*marked, x, size, &theme);
                let without_mark = render_tile(&*unmarked, x, size, &theme);
                assert_ne!(with_mark, without_mark, "{x} {size:?}");
            }
        }
    }
}

#[test]
fn each_world_and_each_side_has_its_own_rock_color() {
    for theme in [ColorDepth::Indexed, ColorDepth::TrueColor].map(painted_theme) {
        let rock_color = |world, side| {
            theme.palette(Scenery { world, side }).map(|palette| palette.depth.terminal_color(palette.stone))
        };

        let world_colors: HashSet<_> = (0..WORLD_COLOR_COUNT).map(|world| rock_color(world, 0)).collect();
        assert_eq!(world_colors.len(), WORLD_COLOR_COUNT);
        for world in 0..WORLD_COLOR_COUNT {
            let side_colors: HashSet<_> = (0..MAX_SIDES as u8).map(|side| rock_color(world, side)).collect();
            assert_eq!(side_colors.len(), MAX_SIDES, "world {world}");
        }
    }
}

/// Looks `name` up in text such as "TERM=xterm NO_COLOR=1". The locale is UTF-8 unless the text sets `LANG`.
fn find_variable(environment: &str, name: &str) -> Option<String> {
    let assignments = environment.split(' ').chain(["LANG=C.UTF-8"]);
    let (_, value) = assignments.filter_map(|text| text.split_once('=')).find(|(key, _)| *key == name)?;
    Some(value.to_owned())
}

#[test]
fn the_style_depends_on_the_terminal_unless_the_settings_choose_one() {
    use crate::settings::BoardStyle::{Auto, Brackets, Painted};
    // The environment, the setting, and the color depth of the painted style, or `None` for brackets.
    let cases = [
        ("TERM=xterm-256color", Auto, Some(ColorDepth::Indexed)),
        ("TERM=xterm-256color COLORTERM=truecolor", Auto, Some(ColorDepth::TrueColor)),
        ("TERM=screen-256color COLORTERM=truecolor STY=1", Auto, Some(ColorDepth::Indexed)),
        ("TERM=xterm-kitty", Auto, Some(ColorDepth::TrueColor)),
        ("TERM=xterm", Auto, Some(ColorDepth::Indexed)),
        ("TERM=putty", Auto, Some(ColorDepth::Indexed)),
        ("TERM=xterm-color", Auto, None),
        ("TERM=linux COLORTERM=truecolor", Auto, None),
        ("TERM=xterm-256color LANG=C", Auto, None),
        ("TERM=xterm-256color NO_COLOR=1", Auto, None),
        ("TERM=xterm-256color", Brackets, None),
        ("TERM=xterm-color", Painted, Some(ColorDepth::Indexed)),
    ];
    for (environment, board, depth) in cases {
        let capabilities =
            Capabilities::from_variables(Platform::Unix, |name| find_variable(environment, name));
        let theme = Theme::new(&Settings { board, ..Settings::default() }, capabilities);
        assert_eq!(theme.paint_options.map(|options| options.depth), depth, "{environment}, {board:?}");
    }
}

/// Neither the Windows console nor Windows Terminal, when it opens as the default terminal, sets any variable.
#[test]
fn a_windows_terminal_that_sets_no_variable_gets_the_painted_style() {
    let theme = Theme::new(&Settings::default(), Capabilities::from_variables(Platform::Windows, |_| None));
    assert_eq!(theme.paint_options.map(|options| options.depth), Some(ColorDepth::TrueColor));
}
